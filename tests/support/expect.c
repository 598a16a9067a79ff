/* Expectations on a run of the tool. */
#include "support/expect.h"

void expect_run(struct run run, int status, const char *phrase)
{
    const bool found = strstr(run.out, phrase) != NULL || strstr(run.err, phrase) != NULL;
    cr_expect(run.status == status && found, "expected exit %d and '%s', but exit %d:\n%s%s",
              status, phrase, run.status, run.out, run.err);
}

void expect_output(struct run run, const char *out)
{
    cr_expect(run.status == 0 && strcmp(run.out, out) == 0, "expected:\n%s\nbut exit %d:\n%s%s",
              out, run.status, run.out, run.err);
}

json_t *parse_json(const char *text)
{
    json_error_t error;
    json_t *json = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    cr_assert_not_null(json, "%s in:\n%s", error.text, text);
    return json;
}

const char *text_of(const char *path)
{
    return free_later(read_whole_file(path, NULL));
}

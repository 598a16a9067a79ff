/* People store codes, so a later release must read them as this one wrote them. With identical
 * pieces a code depends on choices that no formula fixes, and the fixture is the promise: add lines
 * to it, and never change one. */
#include "support/expect.h"

#include <stdlib.h>

static void expect_same_points(struct run one, struct run other)
{
    json_t *left = parse_json(one.out);
    json_t *right = parse_json(other.out);
    cr_expect(json_equal(json_object_get(left, "points"), json_object_get(right, "points")), "%s%s",
              one.out, other.out);
    json_decref(left);
    json_decref(right);
}

/* A line holds a puzzle with its options, a word and its code, between tabs. */
Test(stored_codes, decode_to_the_positions_of_their_words)
{
    char *lines = free_later(read_whole_file("tests/fixtures/codes/codes.tsv", NULL));
    size_t checked = 0;
    for (char *line = strsep(&lines, "\n"); *line != '\0'; line = strsep(&lines, "\n"), checked++) {
        const char *puzzle = strsep(&line, "\t");
        const char *word = strsep(&line, "\t");
        const char *code = line;
        expect_same_points(run_shell("godnum decode %s %s --format json", puzzle, code),
                           run_shell("godnum apply %s \"%s\" --format json", puzzle, word));
        expect_output(run_shell("godnum encode %s \"%s\"", puzzle, word), formatted("%s\n", code));
    }
    cr_expect_geq(checked, 10);
}

Test(stored_codes, do_not_depend_on_the_options_of_a_search)
{
    const char *code = RUN_TOOL("encode", "rubik-phase1", "R U F").out;
    expect_output(RUN_TOOL("encode", "rubik-phase1", "R U F", "--metric", "qtm", "--threads", "2",
                           "--engine", "hashed"),
                  code);
    expect_run(RUN_TOOL("eval", "pocket", "R", "--metric", "qtm", "--memory", "1G"), 0, "odd");
    expect_run(RUN_TOOL("apply", "pocket", "R", "--metric", "qmt"), 2, "did you mean 'qtm'");
}

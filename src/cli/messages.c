/* Messages quote file names and file contents, so none reaches the terminal unfiltered. */
#include "cli/messages.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void explain(godnum_error *error, godnum_status status, const char *format, ...)
{
    godnum_error next = {.status = status};
    va_list values;
    va_start(values, format);
    (void)vsnprintf(next.message, sizeof next.message, format, values);
    va_end(values);
    *error = next;
}

godnum_status graver(godnum_status one, godnum_status other)
{
    static const int weights[] = {
        [GODNUM_OK] = 0,      [GODNUM_NO_MEMORY] = 1, [GODNUM_IO_FAILED] = 2,
        [GODNUM_INVALID] = 3, [GODNUM_MISMATCH] = 4,  [GODNUM_CANCELLED] = 5};
    return weights[other] > weights[one] ? other : one;
}

static void print_line(const char *prefix, const char *line)
{
    char *plain = NULL;
    const bool quoted = godnum_quote(line, GODNUM_FORMAT_TABLE, &plain, NULL) == GODNUM_OK;
    (void)fprintf(stderr, "%s%s\n", prefix, quoted ? plain : "out of memory");
    godnum_text_free(plain);
}

void complain(const char *format, ...)
{
    char message[2048];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(message, sizeof message, format, values);
    va_end(values);

    char *rest = message;
    print_line("godnum: ", strsep(&rest, "\n"));
    while (rest != NULL)
        print_line("", strsep(&rest, "\n"));
}

struct suggestion suggest(const char *name, const char *const *names, size_t count)
{
    struct suggestion suggestion = {""};
    const char *nearest = godnum_nearest_name(name, names, count);
    if (nearest != NULL)
        (void)snprintf(suggestion.text, sizeof suggestion.text, "; did you mean '%s'?", nearest);
    return suggestion;
}

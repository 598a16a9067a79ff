/* Runs the commands in the manual's `console` blocks, and compares what they print.
 *
 * A command follows "$ " and goes on after a final backslash. The lines below it are its output and
 * its messages; "..." stands for any lines when alone, and for any text within a line. A page's
 * commands run in order in one empty directory. There, `$ cat FILE` with no such file yet writes
 * the lines shown into it, which is how a page introduces a file. */
#include "support/files.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <glob.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static const char *next_line(const char *text)
{
    const char *end = strchrnul(text, '\n');
    return *end == '\0' ? end : end + 1;
}

static bool at_line_end(const char *text)
{
    text += strspn(text, " ");
    return *text == '\n' || *text == '\0';
}

static bool line_matches(const char *shown, const char *printed)
{
    for (; !at_line_end(shown); shown++, printed++) {
        if (starts_with(shown, "...")) {
            while (!line_matches(shown + 3, printed))
                if (at_line_end(printed++))
                    return false;
            return true;
        }
        if (*shown != *printed)
            return false;
    }
    return at_line_end(printed);
}

static bool output_matches(const char *shown, const char *printed)
{
    for (; *shown != '\0'; shown = next_line(shown), printed = next_line(printed)) {
        if (starts_with(shown + strspn(shown, " "), "...\n")) {
            for (; !output_matches(next_line(shown), printed); printed = next_line(printed))
                if (*printed == '\0')
                    return false;
            return true;
        }
        if (!line_matches(shown, printed))
            return false;
    }
    return printed[strspn(printed, "\n")] == '\0';
}

static void run_command(const char *page, const char *directory, const char *command,
                        const char *shown)
{
    if (starts_with(command, "cat ")) {
        const char *file = formatted("%s/%s", directory, command + strlen("cat "));
        if (access(file, F_OK) != 0)
            write_whole_file(file, shown, strlen(shown));
    }
    const struct run run = run_shell("cd '%s' && { %s\n} 2>&1", directory, command);
    cr_expect(output_matches(shown, run.out), "%s shows\n$ %s\n%sbut it prints\n%s", page, command,
              shown, run.out);
}

/* Returns the line after the command's output. */
static const char *check_command(const char *page, const char *directory, const char *prompt)
{
    const char *shown = next_line(prompt);
    while (starts_with(shown - 2, "\\\n"))
        shown = next_line(shown);
    const char *end = shown;
    while (*end != '\0' && !starts_with(end, "$ ") && !starts_with(end, "```"))
        end = next_line(end);
    run_command(page, directory, formatted("%.*s", (int)(shown - prompt - 3), prompt + 2),
                formatted("%.*s", (int)(end - shown), shown));
    return end;
}

/* Returns how many commands it ran. */
static size_t check_page(const char *page, const char *directory)
{
    cr_assert_eq(mkdir(directory, 0700), 0);
    size_t commands = 0;
    const char *line = free_later(read_whole_file(page, NULL));
    while ((line = strstr(line, "```console\n")) != NULL) {
        for (line = next_line(line); starts_with(line, "$ "); commands++)
            line = check_command(page, directory, line);
        cr_expect(starts_with(line, "```"), "%s has a console block without a prompt", page);
    }
    return commands;
}

Test(manual, shows_what_the_tool_prints)
{
    glob_t pages;
    cr_assert_eq(glob("{README,docs/*}.md", GLOB_BRACE, NULL, &pages), 0);
    size_t commands = 0;
    for (size_t i = 0; i < pages.gl_pathc; i++)
        commands += check_page(pages.gl_pathv[i], temporary_path(formatted("page-%zu", i)));
    globfree(&pages);
    cr_assert_gt(commands, 0);
}

Test(manual, is_compared_strictly_but_for_ellipses)
{
    cr_assert(output_matches("a\n...\nd in ... s\n", "a\nb\nc\nd in 0.1 s\n"));
    cr_assert(output_matches("a\n...\n\n", "a \n"));
    cr_assert_not(output_matches("a\n", "a\nb\n"));
    cr_assert_not(output_matches("a\nb\n", "a\n"));
    cr_assert_not(output_matches("1\n", "12\n"));
    cr_assert_not(output_matches("...\nb\n", "a\nb\nc\n"));
    cr_assert_not(output_matches("a ... c\n", "a b\nc\n"));
}

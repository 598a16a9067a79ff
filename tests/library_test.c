/* The library as a program outside the project meets it. */
#include "support/check.h"
#include "support/files.h"
#include "support/published.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <pthread.h>
#include <string.h>

static const char *output_of(struct run run)
{
    cr_assert_eq(run.status, 0, "%s", run.err);
    return run.out;
}

Test(library, exports_what_the_header_declares_and_nothing_else)
{
    const char *declared = output_of(run_shell(
        "cc -E -P include/godnum.h | grep -oE 'godnum_[a-z0-9_]+\\(' | tr -d '(' | sort -u"));
    cr_assert_not_null(strstr(declared, "godnum_count\n"));
    const char *listing = "nm --defined-only %s '%s' | awk 'NF == 3 { print $3 }' | sort -u";
    cr_assert_str_eq(output_of(run_shell(listing, "--dynamic", build_path("libgodnum.so"))),
                     declared);
    cr_assert_str_eq(output_of(run_shell(listing, "--extern-only", build_path("libgodnum.a"))),
                     declared);
}

Test(library, neither_prints_nor_exits)
{
    const char *calls = output_of(run_shell("nm --undefined-only '%s'", build_path("libgodnum.a")));
    static const char *const forbidden[] = {"stdout", "stderr", "printf", "puts",
                                            "perror", "exit",   "_exit"};
    cr_assert_not_null(strstr(calls, " free\n"));
    for (size_t i = 0; i < sizeof forbidden / sizeof *forbidden; i++)
        cr_assert_null(strstr(calls, formatted(" %s\n", forbidden[i])), "it uses %s", forbidden[i]);
}

Test(library, has_a_header_for_strict_c_and_cxx)
{
    const char *source = temporary_file("client", "#include <godnum.h>\n"
                                                  "godnum_options options = GODNUM_OPTIONS_INIT;\n"
                                                  "godnum_style style = GODNUM_STYLE_INIT;\n"
                                                  "int main(void) { return !godnum_version(); }\n");
    static const char *const compilers[] = {"cc -x c -std=c99", "c++ -x c++ -std=c++11"};
    for (size_t i = 0; i < sizeof compilers / sizeof *compilers; i++) {
        const char *object = temporary_path("client.o");
        const char *names = output_of(
            run_shell("%s -Wall -Wextra -Werror -pedantic -Iinclude -c '%s' -o '%s' && nm '%s'",
                      compilers[i], source, object, object));
        cr_assert_not_null(strstr(names, " godnum_version\n"), "%s", names);
    }
}

Test(library, example_counts)
{
    const struct expected_table table = published_case("pyraminx")->table;
    const char *expected = "";
    for (size_t level = 0; level < table.levels; level++)
        expected = formatted("%s%zu %" PRIu64 "\n", expected, level, table.counts[level]);
    cr_assert_str_eq(output_of(run_shell("'%s' pyraminx", build_path("examples/count"))), expected);
    cr_assert_eq(run_shell("'%s' no-such-puzzle", build_path("examples/count")).status, 1);
}

/* The two hardest stacks of six pancakes. */
Test(library, example_walks)
{
    cr_assert_str_eq(output_of(run_shell("'%s' pancake:6 7 | sort", build_path("examples/walk"))),
                     "4 6 2 5 1 3\n5 3 6 1 4 2\n");
}

struct errand {
    const godnum_puzzle *puzzle;
    godnum_engine engine;
    godnum_table *table;
};

static void *run_errand(void *context)
{
    struct errand *errand = context;
    godnum_options options = GODNUM_OPTIONS_INIT;
    options.engine = errand->engine;
    godnum_count(errand->puzzle, &options, &errand->table, NULL);
    return NULL;
}

Test(library, counts_one_puzzle_from_several_threads)
{
    enum {
        CALLERS = 6,
        ENGINES = 3
    };
    const struct expected_table expected = published_case("pancake-9")->table;
    godnum_puzzle *puzzle = open_puzzle("pancake:9");
    struct errand errands[CALLERS];
    pthread_t callers[CALLERS];
    for (unsigned i = 0; i < CALLERS; i++) {
        errands[i] = (struct errand){puzzle, GODNUM_ENGINE_ROWS + i % ENGINES, NULL};
        cr_assert_eq(pthread_create(&callers[i], NULL, run_errand, &errands[i]), 0);
    }
    for (unsigned i = 0; i < CALLERS; i++) {
        cr_assert_eq(pthread_join(callers[i], NULL), 0);
        godnum_table *table = errands[i].table;
        cr_assert(table != NULL && table->levels == expected.levels);
        cr_assert_arr_eq(table->counts, expected.counts, expected.levels * sizeof *expected.counts);
        godnum_table_free(table);
    }
    godnum_puzzle_free(puzzle);
}

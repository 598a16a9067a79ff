/* The writers, saved results and charts, and the results that the repository keeps. */
#include "godnum.h"
#include "support/expect.h"

#include <stdlib.h>

static const char *quoted(const char *string, godnum_format format)
{
    char *text = NULL;
    cr_assert_eq(godnum_quote(string, format, &text, NULL), GODNUM_OK);
    return free_later(text);
}

static const char *written(const godnum_table *const *tables, size_t count, godnum_format format)
{
    godnum_style style = GODNUM_STYLE_INIT;
    style.format = format;
    char *text = NULL;
    cr_assert_eq(godnum_report(tables, count, &style, &text, NULL), GODNUM_OK);
    return free_later(text);
}

Test(report, quotes_names_for_each_format)
{
    cr_expect_str_eq(quoted("a\"\\\n\xFFé", GODNUM_FORMAT_JSON),
                     "\"a\\\"\\\\\\u000a\xEF\xBF\xBDé\"");
    cr_expect_str_eq(quoted("=1,\"2\"", GODNUM_FORMAT_CSV), "\"'=1,\"\"2\"\"\"");
    cr_expect_str_eq(quoted(" @x", GODNUM_FORMAT_CSV), "' @x");
    cr_expect_str_eq(quoted("<b>&\"", GODNUM_FORMAT_SVG), "&lt;b&gt;&amp;&quot;");
    cr_expect_str_eq(quoted("[a](b)|*<i>", GODNUM_FORMAT_MARKDOWN), "\\[a\\](b)\\|\\*&lt;i&gt;");
    cr_expect_str_eq(quoted("\033[2J\xC2\x9B", GODNUM_FORMAT_TABLE), "\xEF\xBF\xBD[2J\xEF\xBF\xBD");
}

Test(report, no_writer_passes_a_name_through)
{
    const char *const names[] = {"<script>\033", "</svg>\n"};
    const godnum_table one = {.puzzle = names[0],
                              .metric = GODNUM_METRIC_HTM,
                              .move_count = 2,
                              .moves = names,
                              .levels = 2,
                              .counts = (const uint64_t[]){1, 2}};
    godnum_table other = one;
    other.puzzle = names[1];
    for (godnum_format format = 0; format <= GODNUM_FORMAT_SVG; format++) {
        for (size_t count = 1; count <= (format == GODNUM_FORMAT_BFILE ? 1 : 2); count++) {
            const char *text = written((const godnum_table *[]){&one, &other}, count, format);
            cr_expect_null(strchr(text, '\033'));
            if (format == GODNUM_FORMAT_SVG || format == GODNUM_FORMAT_MARKDOWN)
                cr_expect_null(strstr(text, "<script"));
            if (format == GODNUM_FORMAT_JSON)
                json_decref(parse_json(text));
        }
    }
}

Test(report, a_chart_of_any_length_stays_small_and_marks_gods_number)
{
    static const size_t lengths[] = {1, 3, 300, 300000};
    uint64_t *counts = free_later(malloc(300000 * sizeof *counts));
    for (size_t level = 0; level < 300000; level++)
        counts[level] = 1 + level % 1000;
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        const godnum_table table = {.puzzle = "p",
                                    .metric = GODNUM_METRIC_QTM,
                                    .complete = true,
                                    .levels = lengths[i],
                                    .counts = counts};
        const char *svg = written((const godnum_table *[]){&table}, 1, GODNUM_FORMAT_SVG);
        cr_expect_lt(strlen(svg), 50000);
        cr_expect_not_null(strstr(svg, formatted(">God's number %zu<", lengths[i] - 1)));
    }
}

Test(report, stored_schema_1_results_read_and_write_back_unchanged)
{
    static const char *const paths[] = {"tests/fixtures/results/schema-1-complete.json",
                                        "tests/fixtures/results/schema-1-partial.json"};
    for (size_t i = 0; i < 2; i++) {
        expect_output(RUN_TOOL("chart", paths[i], "--format", "json"), text_of(paths[i]));
        expect_run(RUN_TOOL("verify", i == 0 ? "pyraminx" : "rubik", "--against", paths[i]), 0,
                   "ok");
    }
    const struct run run =
        RUN_TOOL("chart", paths[0], paths[1], "--scale", "linear", "--title", "A&B");
    expect_run(run, 0, ">A&amp;B<");
    expect_run(run, 0, "rubik qtm, 12 moves: incomplete");
}

Test(report, refuses_results_that_contradict_themselves)
{
    static const char *const edits[][2] = {{"s/\"schema\": 1/\"schema\": 2/", "later"},
                                           {"s/, 32]/, 33]/", "add up"},
                                           {"s/\"diameter\": 11/\"diameter\": 12/", "diameter"},
                                           {"s/\\[1, 8/[1, -8/", "counts[1]"},
                                           {"/\"metric\"/d", "metric"},
                                           {"$d", "JSON"}};
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++)
        expect_run(
            run_shell("sed '%s' tests/fixtures/results/schema-1-complete.json | godnum chart -",
                      edits[i][0]),
            2, edits[i][1]);
}

Test(report, the_kept_results_are_what_the_code_counts_and_draws)
{
    const char *fresh = temporary_path("fresh");
    expect_run(run_shell("grep -E '^(pocket|pyraminx$|skewb|rubik-squares|topspin:10|rings:6)' "
                         "results/quick.jobs | godnum batch - --output-dir %s",
                         fresh),
               0, "pocket");
    expect_output(
        run_shell("for f in %s/*.json; do diff -I '\"run\"' $f results/${f##*/}; done", fresh), "");
    const char *copy = temporary_path("copy");
    expect_output(
        run_shell("cp -r results %s && scripts/index-results.sh %s %s && diff -r results %s", copy,
                  build_path("godnum"), copy, copy),
        "");
}

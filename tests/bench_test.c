/* The benchmark driver must notice a wrong table. A script plays twsearch. */
#include "support/files.h"
#include "support/published.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

static struct run race_pyraminx(size_t levels, uint64_t excess)
{
    const uint64_t *counts = published_case("pyraminx")->table.counts;
    const char *script = "#!/bin/sh\n";
    for (size_t level = 0; level < levels; level++)
        script = formatted("%secho Dist %zu cnt %" PRIu64 " tot 0\n", script, level,
                           counts[level] + (level == 5 ? excess : 0));
    const char *rival = temporary_file("rival", script);
    cr_assert_eq(chmod(rival, 0700), 0);
    return run_shell("TWSEARCH='%s' REPEATS=2 '%s' godnum pyraminx", rival,
                     build_path("bench/bench"));
}

Test(benchmarks, report_a_ratio_for_equal_tables)
{
    const struct run run = race_pyraminx(12, 0);
    cr_assert_eq(run.status, 0, "%s", run.err);
    cr_assert(strstr(run.out, "| pyraminx ") && strstr(run.out, "| >= "), "%s", run.out);
}

Test(benchmarks, refuse_a_wrong_or_short_table)
{
    const struct run runs[] = {race_pyraminx(12, 1), race_pyraminx(11, 0), race_pyraminx(0, 0)};
    for (size_t i = 0; i < sizeof runs / sizeof *runs; i++) {
        cr_assert_eq(runs[i].status, 1);
        cr_assert_not_null(strstr(runs[i].err, "differ"), "%s", runs[i].err);
    }
}

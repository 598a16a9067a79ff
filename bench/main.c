/* The driver of `make bench`: bench GODNUM [NAME...], with TWSEARCH and REPEATS in the environment.
 * It prints Markdown tables. A failed run or a wrong table is exit 1; a missed target is only
 * marked, since times depend on the machine. */
#include "goals.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_WORKLOADS = 64,
    MAX_RUNS = 101,
    /* Unless REPEATS says otherwise, a workload runs until it has met one of these. */
    ENOUGH_RUNS = 31,
    ENOUGH_SECONDS = 12,
};

/* A workload is measured once, however many lines use it. */
struct series {
    const struct workload *workload;
    size_t runs;
    double seconds[MAX_RUNS]; /* in rising order */
    double total_seconds;
    double peak_bytes;
    struct sample last;
};

struct bench {
    const char *godnum;
    const char *twsearch; /* or NULL */
    char **names;         /* the lines asked for, up to a NULL */
    size_t repeats;       /* or 0 */
    bool vbmi;
    struct series series[MAX_WORKLOADS];
    unsigned met;
    unsigned missed;
};

static bool is_chosen(const struct bench *bench, const char *name, bool on_request)
{
    for (char **asked = bench->names; *asked != NULL; asked++)
        if (strcmp(*asked, name) == 0 || strcmp(*asked, "all") == 0)
            return true;
    return *bench->names == NULL && !on_request;
}

/* NULL for a workload that cannot run. */
static struct series *series_of(struct bench *bench, const struct workload *workload)
{
    if (workload == NULL || (workload->rival && bench->twsearch == NULL))
        return NULL;
    struct series *series = bench->series;
    while (series->workload != NULL && series->workload != workload)
        series++;
    series->workload = workload;
    return series;
}

static bool wants_more(const struct bench *bench, const struct series *series)
{
    if (series == NULL)
        return false;
    if (bench->repeats > 0)
        return series->runs < bench->repeats;
    return series->runs < ENOUGH_RUNS && series->total_seconds < ENOUGH_SECONDS;
}

static void run_once(const struct bench *bench, struct series *series)
{
    const struct workload *workload = series->workload;
    if (!measure(workload->rival ? bench->twsearch : bench->godnum, workload, &series->last))
        exit(EXIT_FAILURE);
    size_t place = series->runs++;
    for (; place > 0 && series->seconds[place - 1] > series->last.seconds; place--)
        series->seconds[place] = series->seconds[place - 1];
    series->seconds[place] = series->last.seconds;
    series->total_seconds += series->last.seconds;
    if (series->peak_bytes < series->last.peak_bytes)
        series->peak_bytes = series->last.peak_bytes;
}

static void require_same_table(const struct series *own, const struct series *rival)
{
    if (own->last.levels > 0 && own->last.levels == rival->last.levels &&
        memcmp(own->last.counts, rival->last.counts, sizeof own->last.counts) == 0)
        return;
    fprintf(stderr, "bench: the tables for %s differ\n", own->workload->name);
    exit(EXIT_FAILURE);
}

/* In turn, so that a change in the machine's load falls on both. `other` may be NULL. */
static void run_in_turn(const struct bench *bench, struct series *one, struct series *other,
                        bool same_table)
{
    while (wants_more(bench, one) || wants_more(bench, other)) {
        if (wants_more(bench, one))
            run_once(bench, one);
        if (wants_more(bench, other))
            run_once(bench, other);
        if (same_table && other != NULL)
            require_same_table(one, other);
    }
}

static double median(const struct series *series)
{
    return (series->seconds[(series->runs - 1) / 2] + series->seconds[series->runs / 2]) / 2;
}

static void print_series(const struct series *series)
{
    if (series == NULL)
        printf(" %10s | %8s | %4s |", "", "", "");
    else
        printf(" %10.4f | %8.1f | %4zu |", median(series), series->peak_bytes / 0x1p20,
               series->runs);
}

static void print_verdict(struct bench *bench, double value, double bound, bool at_least)
{
    const bool met = at_least ? value >= bound : value <= bound;
    bench->met += met;
    bench->missed += !met;
    printf(" %7.2f | %s %-4g | %-6s |\n", value, at_least ? ">=" : "<=", bound,
           met ? "met" : "MISSED");
}

static void print_no_verdict(void)
{
    printf(" %7s | %7s | %6s |\n", "", "", "");
}

static void run_race(struct bench *bench, const struct race *race)
{
    struct series *own = series_of(bench, &race->own);
    struct series *rival = series_of(bench, &race->rival);
    run_in_turn(bench, own, rival, true);
    printf("| %-16s |", race->own.name);
    print_series(own);
    print_series(rival);
    if (rival == NULL)
        print_no_verdict();
    else
        print_verdict(bench, median(rival) / median(own),
                      bench->vbmi ? race->ratio : race->ratio_without_vbmi, true);
}

static void run_goal(struct bench *bench, const struct goal *goal)
{
    struct series *subject = series_of(bench, find_workload(goal->subject));
    struct series *reference = series_of(bench, goal->reference);
    if (subject == NULL)
        abort();
    run_in_turn(bench, subject, reference, false);
    printf("| %-16s |", goal->subject);
    print_series(subject);
    printf(" %-31s |", goal->description);
    if (goal->quantity == PEAK_MEMORY)
        print_verdict(bench, subject->peak_bytes / goal->unit, goal->bound, false);
    else if (reference == NULL)
        print_no_verdict();
    else if (goal->quantity == SPEED_UP)
        print_verdict(bench, median(reference) / median(subject), goal->bound, true);
    else
        print_verdict(bench, median(subject) / median(reference), goal->bound, false);
}

static void run_races(struct bench *bench)
{
    const char *heading =
        "\n| Puzzle           |  godnum, s |      MiB | Runs | twsearch, s |     MiB | Runs "
        "|   Ratio | Target  |        |\n|---|--:|--:|--:|--:|--:|--:|--:|---|---|\n";
    const struct race *race = NULL;
    for (size_t i = 0; (race = race_at(i)) != NULL; i++)
        if (is_chosen(bench, race->own.name, false)) {
            fputs(heading, stdout);
            heading = "";
            run_race(bench, race);
        }
}

static void run_goals(struct bench *bench)
{
    const char *heading =
        "\n| Workload         |  godnum, s |      MiB | Runs | Measure                         "
        "|   Value | Target  |        |\n|---|--:|--:|--:|---|--:|---|---|\n";
    const struct goal *goal = NULL;
    for (size_t i = 0; (goal = goal_at(i)) != NULL; i++)
        if (is_chosen(bench, goal->subject, goal->on_request)) {
            fputs(heading, stdout);
            heading = "";
            run_goal(bench, goal);
        }
}

static void describe_processor(struct bench *bench)
{
    char model[256] = "unknown";
    FILE *info = fopen("/proc/cpuinfo", "r");
    char *line = NULL;
    size_t capacity = 0;
    while (info != NULL && getline(&line, &capacity, info) > 1) {
        sscanf(line, "model name : %255[^\n]", model);
        bench->vbmi |= strstr(line, " avx512vbmi") != NULL;
    }
    free(line);
    if (info != NULL)
        fclose(info);
    printf("CPU: %s, %ld online, %s AVX-512 VBMI.\n", model, sysconf(_SC_NPROCESSORS_ONLN),
           bench->vbmi ? "with" : "without");
}

static bool read_settings(struct bench *bench)
{
    const char *twsearch = getenv("TWSEARCH");
    bench->twsearch = twsearch != NULL && *twsearch != '\0' ? twsearch : NULL;
    const char *repeats = getenv("REPEATS");
    if (repeats != NULL && *repeats != '\0') {
        bench->repeats = strtoul(repeats, NULL, 10);
        if (bench->repeats < 1 || bench->repeats > MAX_RUNS) {
            fprintf(stderr, "bench: REPEATS must be from 1 to %d\n", MAX_RUNS);
            return false;
        }
    }
    for (char **name = bench->names; *name != NULL; name++)
        if (strcmp(*name, "all") != 0 && find_workload(*name) == NULL) {
            fprintf(stderr, "bench: no line is called %s; see bench/goals.c\n", *name);
            return false;
        }
    return true;
}

int main(int argc, char **argv)
{
    static struct bench bench;
    if (argc < 2) {
        fputs("usage: bench GODNUM [NAME...]\n", stderr);
        return 2;
    }
    bench.godnum = argv[1];
    bench.names = argv + 2;
    if (!read_settings(&bench))
        return 2;
    setvbuf(stdout, NULL, _IOLBF, 0);
    describe_processor(&bench);
    puts("Whole processes on 2 threads: median seconds and peak resident memory.");
    if (bench.twsearch == NULL)
        puts("Set TWSEARCH to twsearch's path for the ratios.");
    run_races(&bench);
    run_goals(&bench);
    printf("\nTargets: %u met, %u missed.\n", bench.met, bench.missed);
    return EXIT_SUCCESS;
}

/* godnum bench. A time counts only if its table is right: every run is held against the published
 * table where there is one, and against the first run always. */
#include "cli/compare.h"
#include "cli/count.h"
#include "cli/host.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Large enough to leave the caches, and never to be changed: results must stay comparable. */
static const char default_workload[] = "pancake:12";

/* A short run is repeated and the fastest kept, since noise only ever adds time. */
static const double repeat_seconds = 1.0;
enum {
    MOST_REPEATS = 5
};

struct measure {
    uint32_t threads;
    double seconds;
    double bytes_read;
    double streaming_rate;
};

struct benchmark {
    struct arguments arguments;
    godnum_puzzle *puzzle;
    godnum_published *published;
    const godnum_publication *publication; /* or NULL */
    godnum_table *first;
    struct measure measures[MOST_THREAD_COUNTS];
    size_t count;
    struct cell processor;
};

static const godnum_publication *find_publication(const struct benchmark *benchmark)
{
    const struct arguments *arguments = &benchmark->arguments;
    const char *name = arguments->operand_count > 0 ? arguments->operands[0] : default_workload;
    if (arguments->given[OPTION_MOVES] != NULL || arguments->given[OPTION_COLORS] != NULL)
        return NULL;
    for (size_t i = 0; i < benchmark->published->count; i++) {
        const godnum_publication *publication = benchmark->published->publications[i];
        if (strcmp(publication->puzzle, name) == 0 && publication->colors == NULL &&
            publication->claim->metric == benchmark->first->metric)
            return publication;
    }
    return NULL;
}

static godnum_status check_table(const struct benchmark *benchmark, const godnum_table *table,
                                 godnum_error *error)
{
    const godnum_table *first = benchmark->first;
    if (benchmark->publication != NULL && claim_is_refuted(benchmark->publication->claim, table))
        return STOP(error, GODNUM_MISMATCH, "on %u threads the table is not that of %s",
                    table->threads, benchmark->publication->source);
    if (table->levels != first->levels ||
        memcmp(table->counts, first->counts, table->levels * sizeof *table->counts) != 0)
        return STOP(error, GODNUM_MISMATCH, "the tables on %u and %u threads differ",
                    first->threads, table->threads);
    return GODNUM_OK;
}

static godnum_status run_once(struct benchmark *benchmark, struct measure *measure, double *spent,
                              godnum_error *error)
{
    godnum_table *table = NULL;
    benchmark->arguments.search.threads = measure->threads;
    godnum_status status = count_metric(&benchmark->arguments, benchmark->puzzle, 0, &table, error);
    if (status == GODNUM_OK) {
        if (benchmark->first == NULL) {
            benchmark->first = table;
            benchmark->publication = find_publication(benchmark);
        }
        status = check_table(benchmark, table, error);
        *spent += table->seconds;
        measure->seconds = fmin(measure->seconds, fmax(table->seconds, 1e-9));
        measure->bytes_read = (double)table->bytes_read;
    }
    if (table != benchmark->first)
        godnum_table_free(table);
    return status;
}

static godnum_status measure_threads(struct benchmark *benchmark, uint32_t threads,
                                     godnum_error *error)
{
    struct measure *measure = &benchmark->measures[benchmark->count++];
    *measure = (struct measure){.threads = threads, .seconds = INFINITY};
    double spent = 0;
    for (int repeat = 0; repeat < MOST_REPEATS && spent < repeat_seconds; repeat++)
        CHECK(run_once(benchmark, measure, &spent, error));
    const uint64_t memory = benchmark->arguments.search.memory;
    return host_streaming_rate(threads, memory == 0 ? UINT64_MAX : memory, &measure->streaming_rate,
                               error);
}

/* By default: 1, 2, 4 and so on, and last as many as a count would take. */
static godnum_status measure_all(struct benchmark *benchmark, godnum_error *error)
{
    const struct arguments *arguments = &benchmark->arguments;
    for (size_t i = 0; i < arguments->thread_count_count; i++)
        CHECK(measure_threads(benchmark, arguments->thread_counts[i], error));
    if (benchmark->count > 0)
        return GODNUM_OK;
    const uint32_t most = host_threads();
    for (uint32_t threads = 1; threads < most; threads *= 2)
        CHECK(measure_threads(benchmark, threads, error));
    return measure_threads(benchmark, most, error);
}

static double positions_reached(const godnum_table *table)
{
    double reached = 0;
    for (size_t level = 0; level < table->levels; level++)
        reached += (double)table->counts[level];
    return reached;
}

static const char *verified_by(const struct benchmark *benchmark)
{
    return benchmark->publication == NULL ? "the search's own checks"
                                          : benchmark->publication->source;
}

struct rates {
    double positions;
    double speedup;
    double efficiency;
    double bytes;
};

static struct rates rates_of(const struct benchmark *benchmark, const struct measure *measure)
{
    const struct measure *first = benchmark->measures;
    const double speedup = first->seconds / measure->seconds;
    return (struct rates){.positions = positions_reached(benchmark->first) / measure->seconds,
                          .speedup = speedup,
                          .efficiency = speedup * first->threads / measure->threads,
                          .bytes = measure->bytes_read / measure->seconds};
}

/* What was counted, what checked it, and on what. */
static void describe(const struct benchmark *benchmark, struct cell lines[3])
{
    const godnum_table *table = benchmark->first;
    lines[0] = cell_of("%.64s, %s: %s positions", table->puzzle, godnum_metric_name(table->metric),
                       cell_of_count((uint64_t)positions_reached(table)).text);
    lines[1] = cell_of("verified by %s", verified_by(benchmark));
    lines[2] = cell_of("%s; %s engine, %s kernel; %s", benchmark->processor.text,
                       godnum_engine_name(table->engine), godnum_kernel_name(table->kernel),
                       host_compiler());
}

static void print_for_people(const struct benchmark *benchmark, struct output *output)
{
    static const struct sheet_column columns[] = {{"threads", 7, true},      {"seconds", 8, true},
                                                  {"positions/s", 15, true}, {"speed-up", 8, true},
                                                  {"efficiency", 10, true},  {"read GB/s", 9, true},
                                                  {"stream GB/s", 11, true}, {NULL, 0, false}};
    const godnum_format format = benchmark->arguments.style.format;
    struct cell lines[3];
    describe(benchmark, lines);
    for (size_t i = 0; i < 3; i++) {
        (void)fputs(format == GODNUM_FORMAT_MARKDOWN ? "- " : "", output->stream);
        output_quote(output, format, lines[i].text);
        (void)fputs(i < 2 ? "\n" : "\n\n", output->stream);
    }
    struct sheet sheet = sheet_begin(output, format, columns);
    for (size_t i = 0; i < benchmark->count; i++) {
        const struct measure *measure = &benchmark->measures[i];
        const struct rates rates = rates_of(benchmark, measure);
        sheet_row(&sheet, (const char *[]){cell_of("%u", measure->threads).text,
                                           cell_of("%.3f", measure->seconds).text,
                                           cell_of_count((uint64_t)rates.positions).text,
                                           cell_of("%.2f", rates.speedup).text,
                                           cell_of("%.0f%%", 100 * rates.efficiency).text,
                                           cell_of("%.2f", rates.bytes / 1e9).text,
                                           cell_of("%.2f", measure->streaming_rate / 1e9).text});
    }
}

/* CSV has the facts of the whole benchmark in each row; JSON has them once, before the runs. */
static void print_for_programs(const struct benchmark *benchmark, struct output *output)
{
    enum {
        FACTS = 7
    };
    static const struct sheet_column columns[] = {{"puzzle", 0, false},
                                                  {"metric", 0, false},
                                                  {"cpu", 0, false},
                                                  {"engine", 0, false},
                                                  {"kernel", 0, false},
                                                  {"compiler", 0, false},
                                                  {"verified_by", 0, false},
                                                  {"threads", 0, true},
                                                  {"seconds", 0, true},
                                                  {"positions_per_second", 0, true},
                                                  {"speedup", 0, true},
                                                  {"efficiency", 0, true},
                                                  {"bytes_per_second", 0, true},
                                                  {"stream_bytes_per_second", 0, true},
                                                  {NULL, 0, false}};
    const godnum_table *table = benchmark->first;
    const godnum_format format = benchmark->arguments.style.format;
    const size_t skipped = format == GODNUM_FORMAT_JSON ? FACTS : 0;
    const char *cells[2 * FACTS] = {table->puzzle,
                                    godnum_metric_name(table->metric),
                                    benchmark->processor.text,
                                    godnum_engine_name(table->engine),
                                    godnum_kernel_name(table->kernel),
                                    host_compiler(),
                                    verified_by(benchmark)};
    for (size_t i = 0; i < skipped; i++) {
        (void)fprintf(output->stream, "%s\"%s\": ", i == 0 ? "{\"schema\": 1, " : "",
                      columns[i].name);
        output_quote(output, format, cells[i]);
        (void)fputs(i + 1 < skipped ? ", " : ", \"runs\": ", output->stream);
    }
    struct sheet sheet = sheet_begin(output, format, columns + skipped);
    for (size_t i = 0; i < benchmark->count; i++) {
        const struct measure *measure = &benchmark->measures[i];
        const struct rates rates = rates_of(benchmark, measure);
        const struct cell figures[FACTS] = {
            cell_of("%u", measure->threads),         cell_of("%.6f", measure->seconds),
            cell_of("%.0f", rates.positions),        cell_of("%.4f", rates.speedup),
            cell_of("%.4f", rates.efficiency),       cell_of("%.0f", rates.bytes),
            cell_of("%.0f", measure->streaming_rate)};
        for (size_t figure = 0; figure < FACTS; figure++)
            cells[FACTS + figure] = figures[figure].text;
        sheet_row(&sheet, cells + skipped);
    }
    sheet_end(&sheet);
    (void)fputs(skipped > 0 ? "}\n" : "", output->stream);
}

static godnum_status print_plot(const struct benchmark *benchmark, struct output *output,
                                godnum_error *error)
{
    godnum_scaling_run runs[MOST_THREAD_COUNTS] = {0};
    for (size_t i = 0; i < benchmark->count; i++)
        runs[i] = (godnum_scaling_run){benchmark->measures[i].threads,
                                       rates_of(benchmark, &benchmark->measures[i]).speedup};
    struct cell lines[3];
    describe(benchmark, lines);
    const struct cell base = cell_of("a speed-up of 1 is %.3f s", benchmark->measures[0].seconds);
    const char *title = benchmark->arguments.style.title;
    char *text = NULL;
    CHECK(godnum_chart_scaling(
        runs, benchmark->count, title == NULL ? "Thread scaling" : title,
        (const char *[]){lines[0].text, lines[1].text, lines[2].text, base.text}, 4, &text, error));
    (void)fputs(text, output->stream);
    godnum_text_free(text);
    return GODNUM_OK;
}

static godnum_status measure_and_print(struct benchmark *benchmark, struct output *output,
                                       godnum_error *error)
{
    const struct arguments *arguments = &benchmark->arguments;
    CHECK(open_puzzle(arguments,
                      arguments->operand_count > 0 ? arguments->operands[0] : default_workload,
                      &benchmark->puzzle, error));
    CHECK(godnum_published_open(&benchmark->published, error));
    CHECK(measure_all(benchmark, error));
    const godnum_format format = arguments->style.format;
    if (format == GODNUM_FORMAT_SVG)
        return print_plot(benchmark, output, error);
    if (format == GODNUM_FORMAT_CSV || format == GODNUM_FORMAT_JSON)
        print_for_programs(benchmark, output);
    else
        print_for_people(benchmark, output);
    return GODNUM_OK;
}

static godnum_status run_bench(const struct arguments *arguments, godnum_error *error)
{
    struct output output;
    CHECK(output_open(&output, arguments->given[OPTION_OUTPUT], error));
    struct benchmark benchmark = {.arguments = *arguments, .processor = host_processor()};
    const godnum_status status = measure_and_print(&benchmark, &output, error);
    godnum_table_free(benchmark.first);
    godnum_published_free(benchmark.published);
    godnum_puzzle_free(benchmark.puzzle);
    return output_finish(&output, status, error);
}

const struct command bench_command = {
    .name = "bench",
    .operands = "[PUZZLE]",
    .summary = "measure how this machine scales with threads",
    .help = "Counts PUZZLE (default: pancake:12) at each thread count, checks every table,\n"
            "and prints the time, the speed-up over the first count, and the bytes read a\n"
            "second beside the rate at which this machine streams memory. The default thread\n"
            "counts are 1, 2, 4 and so on.\n\n"
            "Example:\n"
            "  godnum bench --threads 1,2,4,8 --output scaling.svg\n",
    .most_operands = 1,
    .options = PUZZLE_OPTIONS | SEARCH_OPTIONS | OUTPUT_OPTIONS | OPTION(DEPTH) | OPTION(TITLE),
    .lists = OPTION(THREADS),
    .formats = SHEET_FORMATS | FORMAT(SVG),
    .run = run_bench,
};

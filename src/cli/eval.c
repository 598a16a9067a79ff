/* godnum eval. */
#include "cli/position.h"

static void print_lengths(FILE *stream, const godnum_cycles *cycles, const char *separator)
{
    for (size_t index = 0; index < cycles->count; index++)
        (void)fprintf(stream, "%s%u", index > 0 ? separator : "", cycles->lengths[index]);
}

static godnum_status evaluate(struct workbench *bench, godnum_error *error)
{
    godnum_cycles *cycles = NULL;
    CHECK(workbench_evaluate(bench, error));
    CHECK(godnum_cycles_find(bench->images, bench->points, &cycles, error));
    FILE *stream = bench->output.stream;
    const char *parity = cycles->odd ? "odd" : "even";
    if (bench->json) {
        (void)fprintf(stream, "{\"cycles\": \"%s\", \"order\": \"%s\", \"cycle_type\": [",
                      cycles->text, cycles->order);
        print_lengths(stream, cycles, ", ");
        (void)fprintf(stream, "], \"parity\": \"%s\"}\n", parity);
    } else {
        (void)fprintf(stream, "cycles      %s\norder       %s\ncycle type  %s", cycles->text,
                      cycles->order, cycles->count == 0 ? "none" : "");
        print_lengths(stream, cycles, " ");
        (void)fprintf(stream, "\nparity      %s\n", parity);
    }
    godnum_cycles_free(cycles);
    return GODNUM_OK;
}

static godnum_status run_eval(const struct arguments *arguments, godnum_error *error)
{
    return workbench_run(arguments, evaluate, error);
}

const struct command eval_command = {
    .name = "eval",
    .operands = "PUZZLE WORD",
    .summary = "write a word as a permutation",
    .help = "Multiplies a word out, left to right, and prints its cycles, order, cycle type\n"
            "and parity. Words may use R U' R2, (R U)3, [R, U], [R: U] and R*U^-1.\n\n"
            "Examples:\n"
            "  godnum eval rubik \"R U\"\n"
            "  godnum eval oval-track \"(R*T)^17\" --format json\n",
    .least_operands = 2,
    .most_operands = SIZE_MAX,
    .options = PUZZLE_OPTIONS | OUTPUT_OPTIONS,
    .idle = SEARCH_OPTIONS,
    .formats = FORMAT(TABLE) | FORMAT(JSON),
    .run = run_eval,
};

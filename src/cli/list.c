/* godnum list. Sizes are computed from the definitions, like any other puzzle's. */
#include "cli/command.h"
#include "cli/sheet.h"

static const struct sheet_column columns[] = {{"name", -17, false},      {"alias", -5, false},
                                              {"positions", 17, false},  {"metric", -6, false},
                                              {"description", 0, false}, {NULL, 0, false}};

static godnum_status measure(const char *name, godnum_info **info, godnum_error *error)
{
    /* The engine with nothing to plan. */
    godnum_options options = GODNUM_OPTIONS_INIT;
    options.engine = GODNUM_ENGINE_HASHED;
    options.symmetry = GODNUM_SYMMETRY_OFF;
    options.threads = 1;
    godnum_puzzle *puzzle = NULL;
    CHECK(godnum_puzzle_open(name, &puzzle, error));
    const godnum_status status = godnum_describe(puzzle, &options, info, error);
    godnum_puzzle_free(puzzle);
    return status;
}

static godnum_status print_builtin(struct sheet *sheet, const godnum_builtin *builtin,
                                   godnum_error *error)
{
    godnum_info *info = NULL;
    if (builtin->size == NULL)
        CHECK(measure(builtin->name, &info, error));
    const char *size = info == NULL ? builtin->size : info->positions;
    struct cell grouped;
    if (info != NULL && size != NULL &&
        (sheet->format == GODNUM_FORMAT_TABLE || sheet->format == GODNUM_FORMAT_MARKDOWN)) {
        grouped = cell_of_digits(size, 13);
        size = grouped.text;
    }
    sheet_row(sheet, (const char *[]){builtin->name, builtin->alias, size,
                                      godnum_metric_name(builtin->metric), builtin->summary});
    godnum_info_free(info);
    return GODNUM_OK;
}

static godnum_status run_list(const struct arguments *arguments, godnum_error *error)
{
    struct output output;
    CHECK(output_open(&output, arguments->given[OPTION_OUTPUT], error));
    struct sheet sheet = sheet_begin(&output, arguments->style.format, columns);
    godnum_status status = GODNUM_OK;
    for (size_t i = 0; status == GODNUM_OK && godnum_builtin_at(i) != NULL; i++)
        status = print_builtin(&sheet, godnum_builtin_at(i), error);
    sheet_end(&sheet);
    return output_finish(&output, status, error);
}

const struct command list_command = {
    .name = "list",
    .operands = "",
    .summary = "name the built-in puzzles",
    .help = "Lists the built-in puzzles and families, each with its number of positions and\n"
            "the metric that it is counted in by default.\n",
    .options = OUTPUT_OPTIONS,
    .formats = SHEET_FORMATS,
    .run = run_list,
};

/* godnum chart. */
#include "cli/command.h"
#include "cli/input.h"
#include "cli/output.h"

#include <stdlib.h>

static godnum_status draw(const struct arguments *arguments, godnum_results *const *files,
                          size_t table_count, godnum_error *error)
{
    const godnum_table **tables = calloc(table_count + 1, sizeof(void *));
    if (tables == NULL)
        return OUT_OF_MEMORY(error);
    size_t count = 0;
    for (size_t file = 0; file < arguments->operand_count; file++)
        for (size_t i = 0; i < files[file]->count; i++)
            tables[count++] = files[file]->tables[i];
    char *text = NULL;
    godnum_status status = godnum_report(tables, count, &arguments->style, &text, error);
    if (status == GODNUM_OK)
        status = output_text(arguments->given[OPTION_OUTPUT], text, error);
    godnum_text_free(text);
    free(tables);
    return status;
}

static godnum_status run_chart(const struct arguments *arguments, godnum_error *error)
{
    godnum_results **files = calloc(arguments->operand_count, sizeof(void *));
    if (files == NULL)
        return OUT_OF_MEMORY(error);
    godnum_status status = GODNUM_OK;
    size_t table_count = 0;
    for (size_t i = 0; status == GODNUM_OK && i < arguments->operand_count; i++) {
        status = read_results(arguments->operands[i], &files[i], error);
        table_count += status == GODNUM_OK ? files[i]->count : 0;
    }
    if (status == GODNUM_OK)
        status = draw(arguments, files, table_count, error);
    for (size_t i = 0; i < arguments->operand_count; i++)
        godnum_results_free(files[i]);
    free(files);
    return status;
}

const struct command chart_command = {
    .name = "chart",
    .operands = "RESULT.json...",
    .summary = "draw saved results",
    .help = "Draws the results that count or batch saved as JSON, all on one plot, without\n"
            "searching again. The default format is svg; the others convert a result.\n\n"
            "Examples:\n"
            "  godnum chart pocket.json pyraminx.json --output both.svg\n"
            "  godnum chart pocket.json --format markdown\n",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .options = OUTPUT_OPTIONS | CHART_OPTIONS,
    .formats = ALL_FORMATS,
    .default_format = GODNUM_FORMAT_SVG,
    .run = run_chart,
};

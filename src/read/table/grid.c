/* Tables in rows. No separator is assumed: under each dialect the rows are the lines that have a
 * distance, in a column whose numbers step by one. The dialect that finds most rows is read. */
#include "read/table/grid.h"

#include <string.h>

enum {
    LAST_DISTANCE_COLUMN = 5,
    TITLE_LINES = 8
};

static const struct dialect dialects[] = {
    {"\t", 0, false}, {";", 0, false}, {"|", 0, false}, {"&", 0, false}, {",", 0, false},
    {":", 0, false},  {"", 2, false},  {"", 1, false},  {",", 0, true},  {"", 1, true}};

enum {
    DIALECT_COUNT = sizeof dialects / sizeof *dialects
};

/* The numbers in one column of the lines that could be rows. */
struct survey {
    size_t rows;
    size_t steps; /* by one, from the row before */
    uint64_t last;
    uint64_t least;
    uint64_t greatest;
    size_t first_line;
    size_t last_line;
};

void grid_cells(const struct grid *grid, size_t line, struct cells *cells)
{
    const struct line *lines = grid->reader->lines;
    split_cells(cells, &lines[line], grid->dialect);
    if (grid->dialect->blanks > 0 && cells->count < grid->model.count)
        align_cells(cells, &lines[line], &grid->model, &lines[grid->widest]);
}

static size_t count_numbers(const struct cells *cells)
{
    size_t numbers = 0;
    for (size_t i = 0; i < cells->count; i++)
        numbers += read_number(cells->at[i], false).kind == NUMBER_WHOLE;
    return numbers;
}

/* Whether the line is the column's next row: it has a second number, or carries on the distances
 * so plainly that a bad count must be reported. */
static bool survey_line(struct survey *survey, const struct cells *cells, size_t column,
                        size_t numbers, size_t line)
{
    const struct number number = read_number(cell_at(cells, column), false);
    if (number.kind != NUMBER_WHOLE)
        return false;
    const bool follows = survey->rows > 0 && number.value == survey->last + 1;
    if (numbers < 2 && !follows && (number.value != 0 || survey->rows > 0 || cells->count < 2))
        return false;
    if (survey->rows++ == 0)
        *survey = (struct survey){.rows = 1, .least = number.value, .first_line = line};
    else
        survey->steps +=
            follows || (number.value + 1 == survey->last && line == survey->last_line + 1);
    survey->last_line = line;
    survey->last = number.value;
    survey->least = number.value < survey->least ? number.value : survey->least;
    survey->greatest = number.value > survey->greatest ? number.value : survey->greatest;
    return true;
}

/* Comments may hold a header, but are not one for sure: it must fit the rows. */
static void find_header(struct grid *grid, size_t first_row)
{
    struct cells first;
    split_cells(&first, &grid->reader->lines[first_row], grid->dialect);
    grid->header.count = 0;
    if (first_row == 0)
        return;
    grid_cells(grid, first_row - 1, &grid->header);
    const bool by_blanks = grid->dialect->blanks > 0;
    const size_t widest = grid->model.count > first.count ? grid->model.count : first.count;
    if (grid->header.count < 2 || (by_blanks && grid->header.count > widest) ||
        (by_blanks && grid->reader->lines[first_row - 1].comment && grid->header.count != widest))
        grid->header.count = 0;
}

/* Higher for a likelier column of distances; 0 for none. Row numbers start from 1. */
static int distance_score(struct grid *grid, const struct survey *survey, size_t column)
{
    if (survey->rows == 0)
        return 0;
    find_header(grid, survey->first_line);
    struct cells first;
    split_cells(&first, &grid->reader->lines[survey->first_line], grid->dialect);
    const bool named = names_distance(cell_at(&grid->header, column));
    const bool tabular = grid->header.count > 0 || first.count == 2;
    const bool stands_first = grid->header.count > 0 || survey->first_line == 0 ||
                              grid->reader->lines[survey->first_line - 1].comment;
    if (survey->rows == 1)
        return survey->least == 0 && tabular && stands_first && column + 1 < first.count
                   ? 2 + 4 * named
                   : 0;
    const bool stepping = 2 * survey->steps >= survey->rows - 1;
    const bool from_zero =
        survey->least == 0 && (stepping || survey->rows > 2) && survey->greatest < 2 * survey->rows;
    if (!(named && tabular) && !from_zero &&
        !(stepping && (survey->least <= 1 ? tabular || survey->rows > 2 : survey->steps > 2)))
        return 0;
    return 1 + (survey->least == 0) + 2 * stepping + 4 * named;
}

/* Returns how many rows the grid's dialect finds, and sets its column of distances. */
static size_t find_distances(struct grid *grid)
{
    struct survey surveys[LAST_DISTANCE_COLUMN + 1] = {0};
    for (size_t line = 0; line < grid->reader->line_count; line++) {
        struct slice rest;
        if (grid->reader->lines[line].comment || is_total_row(&grid->reader->lines[line], &rest))
            continue;
        struct cells cells;
        split_cells(&cells, &grid->reader->lines[line], grid->dialect);
        const size_t numbers = count_numbers(&cells);
        if (line < TITLE_LINES && is_index_line(&grid->reader->lines[line]))
            return 0;
        /* Terms one to a line: "1", and later "1,847". */
        if (surveys[0].rows == 0 && cells.count == 1 && numbers == 1 &&
            read_number(cells.at[0], false).value <= 1)
            return 0;
        for (size_t column = 0; column <= LAST_DISTANCE_COLUMN && column < cells.count; column++)
            (void)survey_line(&surveys[column], &cells, column, numbers, line);
    }
    int best = 0;
    for (size_t column = 0; column <= LAST_DISTANCE_COLUMN; column++) {
        const int score = distance_score(grid, &surveys[column], column);
        if (score > best) {
            best = score;
            grid->distance_column = column;
        }
    }
    return best == 0 ? 0 : surveys[grid->distance_column].rows;
}

/* A title such as "2 x 2 x 2" stands apart from the rows. A first row that did would be a fault. */
static void drop_titles(struct grid *grid)
{
    while (grid->row_count > 2 && grid->rows[1] != grid->rows[0] + 1) {
        struct cells cells;
        split_cells(&cells, &grid->reader->lines[grid->rows[0]], grid->dialect);
        if (read_number(cell_at(&cells, grid->distance_column), false).value <= 1)
            return;
        split_cells(&cells, &grid->reader->lines[grid->rows[1]], grid->dialect);
        if (read_number(cell_at(&cells, grid->distance_column), false).value > 1)
            return;
        grid->rows++;
        grid->row_count--;
    }
}

static void collect_rows(struct grid *grid)
{
    struct survey survey = {0};
    struct cells cells;
    struct slice rest;
    for (size_t line = 0; line < grid->reader->line_count; line++) {
        const struct line *text = &grid->reader->lines[line];
        split_cells(&cells, text, grid->dialect);
        if (!text->comment && !is_total_row(text, &rest) &&
            survey_line(&survey, &cells, grid->distance_column, count_numbers(&cells), line))
            grid->rows[grid->row_count++] = line;
    }
    drop_titles(grid);
    for (size_t row = 0; row < grid->row_count; row++) {
        split_cells(&cells, &grid->reader->lines[grid->rows[row]], grid->dialect);
        if (cells.count > grid->model.count) {
            grid->model = cells;
            grid->widest = grid->rows[row];
        }
    }
}

/* A column such as godnum's own CSV has. */
static godnum_metric metric_of_row(const struct cells *cells, const struct series *series)
{
    for (size_t i = 0; i < cells->count && series->metric == GODNUM_METRIC_DEFAULT; i++) {
        const struct slice cell = slice_trim(cell_at(cells, i), "\" ");
        if (cell.end - cell.begin >= 3 && slice_find(cell, " -_.") == cell.end &&
            slice_has_word(cell, "htm|qtm|forward"))
            return metric_named(cell);
    }
    return series->metric;
}

/* Among several series, the shorter ones end in empty cells. */
static godnum_status read_entry(const struct grid *grid, size_t line, const struct series *series,
                                bool may_be_empty)
{
    struct cells cells;
    grid_cells(grid, line, &cells);
    const size_t number = grid->reader->lines[line].number;
    const struct slice cell = cell_at(&cells, series->column);
    const struct number count = read_number(cell, series->decimals);
    const struct number total =
        read_number(cell_at(&cells, series->cumulative_column), series->decimals);
    if (count.kind == NUMBER_EMPTY && may_be_empty)
        return GODNUM_OK;
    if (count.kind != NUMBER_WHOLE && count.kind != NUMBER_ESTIMATE)
        return refuse_count(grid->reader, number, cell, count.kind);
    const struct entry entry = {
        .distance = read_number(cell_at(&cells, grid->distance_column), false).value,
        .count = count.value,
        .cumulative = total.value,
        .line = number,
        .has_cumulative = total.kind == NUMBER_WHOLE,
        .estimate = count.kind == NUMBER_ESTIMATE};
    return add_entry(grid->reader, metric_of_row(&cells, series), entry);
}

/* The metric of the last row, which a total under it belongs to. */
static godnum_metric metric_of_total(const struct grid *grid, const struct series *series)
{
    struct cells cells;
    grid_cells(grid, grid->rows[grid->row_count - 1], &cells);
    return metric_of_row(&cells, series);
}

static godnum_status read_total(const struct grid *grid, size_t line, struct slice rest,
                                const struct series *series, size_t series_count)
{
    struct cells cells;
    grid_cells(grid, line, &cells);
    const enum number_kind kind = read_number(rest, series->decimals).kind;
    for (size_t i = 0; i < series_count; i++) {
        struct slice cell = cell_at(&cells, series[i].column);
        if ((series_count == 1 && (kind == NUMBER_WHOLE || kind == NUMBER_HUGE)) ||
            !slice_has_digit(cell))
            cell = rest;
        TRY(set_total(grid->reader, metric_of_total(grid, &series[i]),
                      grid->reader->lines[line].number, cell, series[i].decimals));
    }
    return GODNUM_OK;
}

/* The line under the last row may be a total without a label, or a row that is mistyped. */
static godnum_status read_footer(const struct grid *grid, const struct series *series,
                                 size_t series_count)
{
    const size_t line = grid->rows[grid->row_count - 1] + 1;
    if (line == grid->reader->line_count || grid->reader->lines[line].comment)
        return GODNUM_OK;
    const struct line *footer = &grid->reader->lines[line];
    struct slice rest = slice_trim(footer->text, " \t,;|\"*");
    struct cells cells;
    grid_cells(grid, line, &cells);
    if (is_total_row(footer, &rest) || slice_is_empty(rest) || !is_digit(*rest.begin))
        return GODNUM_OK;
    const struct slice distance = cell_at(&cells, grid->distance_column);
    if (slice_is_empty(distance) ||
        (cells.count == 1 && read_number(rest, false).kind == NUMBER_WHOLE))
        return read_total(grid, line, rest, series, series_count);
    if (footer->after_gap ||
        (count_numbers(&cells) < 2 && slice_has_word(rest, "positions|states")))
        return GODNUM_OK;
    return TABLE_FAIL(grid->reader, footer->number, "cannot read '%.*s' as a row of the table",
                      SLICE_SHOWN(footer->text));
}

static godnum_status read_rows(struct grid *grid)
{
    collect_rows(grid);
    if (grid->row_count == 0)
        return GODNUM_OK;
    find_header(grid, grid->rows[0]);
    struct series series[METRIC_SLOTS];
    size_t count = 0;
    TRY(choose_series(grid, series, &count));
    for (size_t i = 0; i < count; i++)
        for (size_t row = 0; row < grid->row_count; row++)
            TRY(read_entry(grid, grid->rows[row], &series[i], count > 1 && row > 0));
    struct slice rest;
    for (size_t line = grid->rows[0]; line < grid->reader->line_count; line++)
        if (is_total_row(&grid->reader->lines[line], &rest))
            TRY(read_total(grid, line, rest, series, count));
    return read_footer(grid, series, count);
}

static void forget_entries(struct table_reader *reader)
{
    for (size_t metric = 0; metric < METRIC_SLOTS; metric++) {
        reader->drafts[metric].count = 0;
        reader->drafts[metric].total = NULL;
    }
}

/* Tries the dialects with most rows, and then those with one fewer, which a line of prose may have
 * cost them. The first failure is the one reported. */
static godnum_status read_best(struct grid *grids, const size_t *found, size_t most)
{
    struct table_reader *reader = grids->reader;
    godnum_error *const error = reader->error;
    godnum_error later = {0};
    godnum_status status = GODNUM_INVALID;
    for (size_t i = 0; i < (size_t)2 * DIALECT_COUNT && status == GODNUM_INVALID; i++) {
        const size_t wanted = most - i / DIALECT_COUNT;
        if (wanted == 0 || found[i % DIALECT_COUNT] != wanted)
            continue;
        forget_entries(reader);
        status = read_rows(&grids[i % DIALECT_COUNT]);
        reader->error = &later;
    }
    reader->error = error;
    return status == GODNUM_NO_MEMORY ? pool_failure(reader->pool, error) : status;
}

godnum_status read_grid(struct table_reader *reader)
{
    size_t *rows = pool_allocate(reader->pool, reader->line_count + 1, sizeof *rows);
    struct grid *grids = pool_allocate(reader->pool, DIALECT_COUNT, sizeof *grids);
    if (rows == NULL || grids == NULL)
        return pool_failure(reader->pool, reader->error);
    size_t found[DIALECT_COUNT];
    size_t most = 0;
    for (size_t i = 0; i < DIALECT_COUNT; i++) {
        grids[i] = (struct grid){.reader = reader, .dialect = &dialects[i], .rows = rows};
        found[i] = find_distances(&grids[i]);
        most = found[i] > most ? found[i] : most;
    }
    return most == 0 ? GODNUM_OK : read_best(grids, found, most);
}

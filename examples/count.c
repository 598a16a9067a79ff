/* Counts a puzzle's positions at each distance, and shows progress on the way.
 *
 *     cc count.c $(pkg-config --cflags --libs godnum) -o count
 *     ./count pancake:12
 */
#include <godnum.h>

#include <inttypes.h>
#include <stdio.h>

static bool show_progress(const godnum_progress *progress, void *context)
{
    uint64_t *levels_shown = context;
    if (progress->levels > *levels_shown) {
        fprintf(stderr, "%.2f s: %" PRIu64 " positions within distance %" PRIu64 "\n",
                progress->seconds, progress->reached, progress->levels - 1);
        *levels_shown = progress->levels;
    }
    return true; /* false would stop the search */
}

int main(int argc, char **argv)
{
    uint64_t levels_shown = 0;
    godnum_options options = GODNUM_OPTIONS_INIT;
    options.progress = show_progress;
    options.context = &levels_shown;

    godnum_puzzle *puzzle = NULL;
    godnum_table *table = NULL;
    godnum_error error;
    godnum_status status = godnum_puzzle_open(argc > 1 ? argv[1] : "pocket", &puzzle, &error);
    if (status == GODNUM_OK)
        status = godnum_count(puzzle, &options, &table, &error);

    /* A search that stopped short still returns the levels that it finished. */
    for (size_t level = 0; table != NULL && level < table->levels; level++)
        printf("%zu %" PRIu64 "\n", level, table->counts[level]);
    if (status != GODNUM_OK)
        fprintf(stderr, "%s\n", error.message);

    godnum_table_free(table);
    godnum_puzzle_free(puzzle);
    return status == GODNUM_OK ? 0 : 1;
}

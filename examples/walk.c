/* Prints every position at one distance, as the color in each slot.
 *
 *     cc walk.c $(pkg-config --cflags --libs godnum) -o walk
 *     ./walk pancake:6 7
 */
#include <godnum.h>

#include <stdio.h>
#include <stdlib.h>

static bool print_position(const uint16_t *colors, size_t points, void *context)
{
    FILE *out = context;
    for (size_t slot = 0; slot < points; slot++)
        fprintf(out, "%d%c", colors[slot] + 1, slot + 1 < points ? ' ' : '\n');
    return !ferror(out);
}

int main(int argc, char **argv)
{
    char *end = NULL;
    const uint64_t distance = argc == 3 ? strtoull(argv[2], &end, 10) : 0;
    if (end == NULL || end == argv[2] || *end != '\0') {
        fputs("usage: walk PUZZLE DISTANCE\n", stderr);
        return 2;
    }

    godnum_puzzle *puzzle = NULL;
    godnum_error error;
    godnum_status status = godnum_puzzle_open(argv[1], &puzzle, &error);
    if (status == GODNUM_OK)
        status = godnum_walk_level(puzzle, NULL, distance, print_position, stdout, &error);
    if (status != GODNUM_OK)
        fprintf(stderr, "%s\n", error.message);

    godnum_puzzle_free(puzzle);
    return status == GODNUM_OK ? 0 : 1;
}

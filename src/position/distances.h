/* A search that remembers how far each position is, and the walk back to the start that this
 * allows. */
#ifndef GODNUM_POSITION_DISTANCES_H
#define GODNUM_POSITION_DISTANCES_H

#include "position/course.h"
#include "search/search.h"

enum {
    MAX_PLANES = 64
};

struct distances {
    struct search search;
    struct pool pool;
    /* False with an engine that has no index, and once the marks cost more than they are worth. The
     * search goes on regardless. */
    bool recording;
    size_t words;
    uint32_t plane_count;
    uint64_t *planes[MAX_PLANES]; /* plane i holds bit i of every position's mark */
};

/* Plans, with no large allocation. It must not move afterwards. Close it whatever the outcome. */
godnum_status distances_open(struct distances *distances, const struct job *job);
void distances_close(struct distances *distances);

/* Whether the budget has room for the marks beside the search. */
bool distances_fit(const struct distances *distances);

/* Adds a level, beginning with level 0, or finds the search complete. */
godnum_status distances_step(struct distances *distances);

/* The rest need `recording`, and are safe on many threads, each with this much `spare`. */
size_t distances_spare_bytes(const struct distances *distances);

bool distances_know(const struct distances *distances, const point *position, void *spare);

/* Writes the first shortest walk along `inward`, whose moves undo the search's, from a position
 * that is known to the start. It has fewer moves than there are levels. False if the marks are
 * wrong. */
bool distances_descend(const struct distances *distances, const struct course *inward,
                       const point *position, uint16_t *moves, size_t *length, void *spare);

#endif

/* The oracle: a textbook breadth-first search over whole positions, with a queue and a hash set.
 * It takes nothing from the library but the names of the metrics. */
#ifndef GODNUM_TESTS_ORACLE_H
#define GODNUM_TESTS_ORACLE_H

#include "godnum.h"
#include "support/plain.h"

/* Zero means no limit, and the puzzle's own start. */
struct oracle_limits {
    uint64_t depth;
    uint64_t positions; /* give up after the level that passes this many */
    const struct plain_position *from;
};

struct oracle {
    size_t levels;
    uint64_t *counts;
    uint64_t positions; /* the sum of the counts */
    bool complete;      /* whether it ran out of positions before it met a limit */

    const struct plain_puzzle *puzzle; /* borrowed */
    uint8_t *queue;                    /* every position found, nearest first */
    uint32_t *buckets;                 /* 1 + a place in the queue, or 0 */
    size_t bucket_count;
};

struct oracle oracle_search(const struct plain_puzzle *puzzle, godnum_metric metric);
struct oracle oracle_search_within(const struct plain_puzzle *puzzle, godnum_metric metric,
                                   struct oracle_limits limits);

/* The fewest moves that lead to `position`, or -1 if the search did not find it. */
int64_t oracle_distance(const struct oracle *oracle, const struct plain_position *position);

/* The positions found, for `index` below oracle->positions, nearest first. */
struct plain_position oracle_position(const struct oracle *oracle, uint64_t index);

/* The fewest moves that lead from `position` back to the start, or -1. It searches afresh, and
 * differs from oracle_distance only where a move cannot be undone by another. */
int64_t oracle_solving_distance(const struct plain_puzzle *puzzle, godnum_metric metric,
                                const struct plain_position *position);

void oracle_free(struct oracle *oracle);

#endif

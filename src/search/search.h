/* The level loop: chooses an engine and takes it from level to level, with checks and saves. */
#ifndef GODNUM_SEARCH_SEARCH_H
#define GODNUM_SEARCH_SEARCH_H

#include "base/watch.h"
#include "search/engine.h"

struct search {
    struct pool pool;
    struct job job;
    const struct engine *engine;
    void *state;
    struct forecast forecast;
    struct checkpoint *checkpoint; /* or NULL */

    uint64_t *counts;
    size_t levels;
    size_t level_capacity;
    uint64_t reached;
    bool complete;
    uint64_t bytes_read;
    uint64_t bytes_moved;
};

/* Copies a caller's options, which may be NULL or from another release, checks them, and fills in
 * the defaults for this puzzle and machine. */
godnum_status options_resolve(godnum_options *resolved, const godnum_options *given,
                              const godnum_puzzle *puzzle, godnum_error *error);

/* Chooses and prepares an engine, with no large allocation. The search must not move afterwards.
 * Close it whatever the outcome. */
godnum_status search_open(struct search *search, const struct job *job);

/* Starts the engine on level 0, or on the checkpoint's. */
godnum_status search_start(struct search *search);

/* Adds a level to the counts, or finds the search complete, or both. */
godnum_status search_step(struct search *search);

void search_close(struct search *search);

#endif

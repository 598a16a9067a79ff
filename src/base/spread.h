/* Holds a team's other threads on cores of their own for a while. A scheduler can take tens of
 * milliseconds to part threads that wake each other, which is longer than many searches last. */
#ifndef GODNUM_BASE_SPREAD_H
#define GODNUM_BASE_SPREAD_H

#include <sched.h>
#include <stdint.h>

struct spread {
    uint32_t threads; /* 0 while nothing is held */
#ifdef __linux__
    cpu_set_t allowed;
#endif
};

/* Does nothing unless the team has exactly one thread for each core that it may use, and OpenMP is
 * not binding threads itself: then no choice of cores can be wrong. */
void spread_begin(struct spread *spread, uint32_t threads);

/* Frees the threads again. Call it on the same thread. */
void spread_end(struct spread *spread);

#endif

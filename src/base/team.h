/* Parallel loops that can fail or be cancelled, and that stay on one thread when they are short. */
#ifndef GODNUM_BASE_TEAM_H
#define GODNUM_BASE_TEAM_H

#include "base/watch.h"

struct team {
    uint32_t threads;
    struct watch *watch; /* NULL for work that must not be interrupted */
};

/* Some consecutive items of a loop. */
struct share {
    uint64_t first;
    uint64_t end;
    uint32_t thread; /* below the team's `threads` */
    godnum_error *error;
};

struct loop {
    uint64_t items;
    double nanoseconds; /* for one item, roughly */
    godnum_status (*body)(void *context, struct share share);
    void *context;
};

/* Returns the first failure, after which no further share begins. */
godnum_status team_run(struct team team, const struct loop *loop, godnum_error *error);

#endif

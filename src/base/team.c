#include "base/team.h"

#include <omp.h>

/* Waking sleeping threads takes some tens of microseconds, and more under a hypervisor. */
static const double least_parallel_nanoseconds = 120e3;
/* Long enough that the shared counter is cold, short enough to cancel at once. */
static const double longest_share_nanoseconds = 1e6;

enum {
    SHARES_A_THREAD = 12
};

struct run {
    struct team team;
    const struct loop *loop;
    uint64_t share_items;
    _Atomic uint64_t next;
    _Atomic godnum_status status;
    godnum_error *error;
};

static void take_shares(struct run *run, uint32_t thread)
{
    const struct loop *loop = run->loop;
    godnum_error error;
    while (run->status == GODNUM_OK) {
        const uint64_t first = atomic_fetch_add(&run->next, run->share_items);
        if (first >= loop->items)
            return;
        const uint64_t end =
            loop->items - first < run->share_items ? loop->items : first + run->share_items;
        godnum_status status =
            loop->body(loop->context, (struct share){first, end, thread, &error});
        if (status == GODNUM_OK && run->team.watch != NULL)
            status = watch_check(run->team.watch, (double)end / (double)loop->items, &error);
        godnum_status none = GODNUM_OK;
        if (status != GODNUM_OK && atomic_compare_exchange_strong(&run->status, &none, status))
            error_set(run->error, status, "%s", error.message);
    }
}

godnum_status team_run(struct team team, const struct loop *loop, godnum_error *error)
{
    if ((double)loop->items * loop->nanoseconds < least_parallel_nanoseconds)
        return loop->body(loop->context, (struct share){0, loop->items, 0, error});
    const double even =
        (double)loop->items / (team.threads > 1 ? SHARES_A_THREAD * team.threads : 1);
    const double brief = longest_share_nanoseconds / loop->nanoseconds;
    struct run run = {team, loop, 1 + (uint64_t)(even < brief ? even : brief), .error = error};
    if (team.threads == 1) {
        take_shares(&run, 0);
        return run.status;
    }
    /* Always the whole team: the runtime ends and restarts threads when the number changes. */
#pragma omp parallel num_threads((int)team.threads) default(none) shared(run)
    take_shares(&run, (uint32_t)omp_get_thread_num());
    return run.status;
}

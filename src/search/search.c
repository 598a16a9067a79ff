/* The level loop. It keeps the counts, and checks them against the size of the space where that is
 * known: the total must reach it exactly, with no empty level on the way. */
#include "search/search.h"

#include "base/units.h"
#include "search/agree.h"
#include "search/choose.h"
#include "search/size.h"

#include <inttypes.h>

/* A level can take less time than reading the clock, and slow ones report from the engine. */
enum {
    LEVELS_A_REPORT = 64
};

godnum_status search_open(struct search *search, const struct job *job)
{
    *search = (struct search){.pool = {.budget = job->budget}, .job = *job};
    godnum_status status = job->describing ? size_find(search, PATIENT_SIZING) : GODNUM_OK;
    status = agree_status(job->options.cluster, status, job->error);
    if (status == GODNUM_OK)
        status = engine_choose(search);
    if (status == GODNUM_OK)
        status = size_find(search, QUICK_SIZING);
    return agree_status(job->options.cluster, status, job->error);
}

static godnum_status reserve_level(struct search *search)
{
    if (search->levels < search->level_capacity)
        return GODNUM_OK;
    uint64_t *counts = pool_grow(&search->pool, search->counts, &search->level_capacity,
                                 search->levels + LEVELS_A_REPORT, sizeof *counts);
    if (counts == NULL)
        return pool_failure(&search->pool, search->job.error);
    search->counts = counts;
    search->job.watch->progress.counts = counts;
    return GODNUM_OK;
}

static void add_level(struct search *search, uint64_t count)
{
    search->counts[search->levels++] = count;
    search->reached += count;
    search->complete = search->reached == search->size;
    search->job.watch->progress.levels = search->levels;
    search->job.watch->progress.reached = search->reached;
}

static godnum_status check_fit(const struct search *search)
{
    const struct job *job = &search->job;
    const godnum_engine kind = search->engine->kind;
    if (kind == GODNUM_ENGINE_HASHED || engine_fits(search))
        return GODNUM_OK;
    const uint64_t needed = search->forecast.memory_bytes;
    const bool disk_helps =
        kind == GODNUM_ENGINE_ROWS && job->options.scratch == NULL && !job->listing;
    return FAIL(job->error, GODNUM_NO_MEMORY,
                "the %s engine needs %s%s of memory, but the budget is %s%s",
                godnum_engine_name(kind), needed == UINT64_MAX ? "more than " : "",
                format_bytes((double)needed).text, format_bytes((double)job->budget->limit).text,
                disk_helps ? "; --scratch DIR lets its tables live on disk" : "");
}

godnum_status search_start(struct search *search)
{
    const struct job *job = &search->job;
    godnum_status status = check_fit(search);
    if (status == GODNUM_OK)
        status = reserve_level(search);
    TRY(agree_status(job->options.cluster, status, job->error));
    TRY(search->engine->start(search->state, NULL));
    add_level(search, 1);
    search->held_levels = 1;
    return GODNUM_OK;
}

static godnum_status check_level(const struct search *search, uint64_t count)
{
    if (search->size == 0 || (count > 0 && count <= search->size - search->reached))
        return GODNUM_OK;
    return FAIL(search->job.error, GODNUM_MISMATCH,
                "the search failed its own check: level %zu has %" PRIu64
                " positions after %" PRIu64 " in the levels before, but the space has %s",
                search->levels, count, search->reached, search->positions);
}

static godnum_status ready_to_step(struct search *search)
{
    const struct job *job = &search->job;
    if (search->held_levels < search->levels)
        return FAIL(job->error, GODNUM_NO_MEMORY,
                    "level %zu was counted, but the budget of %s cannot hold it",
                    search->levels - 1, format_bytes((double)job->budget->limit).text);
    if (search->levels < LEVELS_A_REPORT || search->levels % LEVELS_A_REPORT == 0)
        TRY(watch_check(job->watch, 0, job->error));
    return reserve_level(search);
}

godnum_status search_step(struct search *search)
{
    const struct job *job = &search->job;
    if (search->complete)
        return GODNUM_OK;
    TRY(agree_status(job->options.cluster, ready_to_step(search), job->error));
    struct level level = {.held = true};
    TRY(search->engine->step(search->state, search->levels, &level));
    search->bytes_read += level.bytes_read;
    search->bytes_moved += level.bytes_moved;
    TRY(check_level(search, level.count));
    if (level.count == 0) {
        search->complete = true;
        return GODNUM_OK;
    }
    add_level(search, level.count);
    search->held_levels += level.held;
    return GODNUM_OK;
}

godnum_status search_finish(struct search *search)
{
    while (!search->complete && search->levels <= search->job.options.depth)
        TRY(search_step(search));
    return GODNUM_OK;
}

void search_close(struct search *search)
{
    engine_close(search);
    if (search->counts != NULL) {
        godnum_progress *progress = &search->job.watch->progress;
        *progress = (godnum_progress){.positions = progress->positions};
    }
    pool_release(&search->pool);
    search->counts = NULL;
}

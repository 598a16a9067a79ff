#include "base/pool.h"

#include "base/units.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    CACHE_LINE = 64,
    SMALL_PAGE = 4096,
    HUGE_PAGE = 2 << 20,
    /* From here up, clearing one huge page costs less than a fault for each small one. */
    HUGE_PAGE_THRESHOLD = 384 << 10,
};

/* Sits just before the memory that it describes. */
struct allocation {
    struct allocation *newer;
    struct allocation *older;
    void *origin;
    size_t mapped; /* the length to unmap, or 0 for memory from calloc */
    size_t charge;
};

static size_t round_up(size_t value, size_t unit)
{
    return (value + unit - 1) / unit * unit;
}

static char *align_up(char *address, size_t unit)
{
    return address + (round_up((uintptr_t)address, unit) - (uintptr_t)address);
}

uint64_t budget_left(const struct budget *budget)
{
    const uint64_t used = budget->used;
    return used < budget->limit ? budget->limit - used : 0;
}

static bool budget_claim(struct budget *budget, size_t bytes)
{
    if (budget == NULL)
        return true;
    uint64_t used = budget->used;
    do {
        if (used + bytes > budget->limit) {
            budget->refused = used + bytes;
            return false;
        }
    } while (!atomic_compare_exchange_weak(&budget->used, &used, used + bytes));
    uint64_t peak = budget->peak;
    while (peak < used + bytes && !atomic_compare_exchange_weak(&budget->peak, &peak, used + bytes))
        continue;
    return true;
}

static void budget_return(struct budget *budget, size_t bytes)
{
    if (budget != NULL)
        budget->used -= bytes;
}

static char *map_pages(struct allocation *record, bool huge)
{
    record->mapped = record->charge + (huge ? HUGE_PAGE : 0);
    record->origin =
        mmap(NULL, record->mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (record->origin == MAP_FAILED)
        return NULL;
    char *start = align_up(record->origin, huge ? HUGE_PAGE : SMALL_PAGE);
#ifdef MADV_HUGEPAGE
    /* Only advice: small pages work too. */
    (void)madvise(start, record->charge, huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
#endif
    return start + CACHE_LINE;
}

static char *take_from_heap(struct allocation *record)
{
    record->origin = calloc(1, record->charge);
    if (record->origin == NULL)
        return NULL;
    return align_up((char *)record->origin + sizeof *record, CACHE_LINE);
}

/* Rounding up to huge pages must not be what breaks a tight budget. */
static bool affords_huge_pages(const struct pool *pool, size_t bytes)
{
    return pool->budget == NULL || budget_left(pool->budget) >= bytes + 32 * (size_t)HUGE_PAGE ||
           bytes >= 32 * (size_t)HUGE_PAGE;
}

static void *allocate(struct pool *pool, size_t count, size_t size, bool sparse)
{
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 4)
        return NULL;
    const bool mapped = bytes >= HUGE_PAGE_THRESHOLD;
    const bool huge = mapped && !sparse && affords_huge_pages(pool, bytes);
    struct allocation record = {.older = pool->newest};
    record.charge = mapped ? round_up(bytes + CACHE_LINE, huge ? HUGE_PAGE : SMALL_PAGE)
                           : bytes + sizeof record + CACHE_LINE;
    if (!budget_claim(pool->budget, record.charge))
        return NULL;
    char *items = mapped ? map_pages(&record, huge) : take_from_heap(&record);
    if (items == NULL) {
        budget_return(pool->budget, record.charge);
        return NULL;
    }
    struct allocation *stored = (struct allocation *)(void *)items - 1;
    *stored = record;
    if (pool->newest != NULL)
        pool->newest->newer = stored;
    pool->newest = stored;
    return items;
}

void *pool_allocate(struct pool *pool, size_t count, size_t size)
{
    return allocate(pool, count, size, false);
}

void *pool_allocate_sparse(struct pool *pool, size_t count, size_t size)
{
    return allocate(pool, count, size, true);
}

void *pool_copy(struct pool *pool, const void *items, size_t count, size_t size)
{
    void *copy = pool_allocate(pool, count, size);
    if (copy != NULL && count > 0)
        memcpy(copy, items, count * size);
    return copy;
}

char *pool_copy_text(struct pool *pool, const char *text, size_t length)
{
    char *copy = length < SIZE_MAX ? pool_allocate(pool, length + 1, 1) : NULL;
    if (copy != NULL && length > 0)
        memcpy(copy, text, length);
    return copy;
}

void *pool_grow(struct pool *pool, void *items, size_t *capacity, size_t needed, size_t size)
{
    if (items != NULL && needed <= *capacity)
        return items;
    const size_t larger = needed / 2 < *capacity ? 2 * *capacity : needed;
    void *copy = pool_allocate(pool, larger, size);
    if (copy == NULL)
        return NULL;
    if (items != NULL)
        memcpy(copy, items, *capacity * size);
    pool_free(pool, items);
    *capacity = larger;
    return copy;
}

static void give_back(struct budget *budget, struct allocation record)
{
    budget_return(budget, record.charge);
    if (record.mapped > 0)
        (void)munmap(record.origin, record.mapped);
    else
        free(record.origin);
}

void pool_free(struct pool *pool, void *items)
{
    if (items == NULL)
        return;
    const struct allocation record = *((struct allocation *)items - 1);
    if (record.older != NULL)
        record.older->newer = record.newer;
    if (record.newer != NULL)
        record.newer->older = record.older;
    else
        pool->newest = record.older;
    give_back(pool->budget, record);
}

void pool_release(struct pool *pool)
{
    while (pool->newest != NULL) {
        const struct allocation record = *pool->newest;
        pool->newest = record.older;
        give_back(pool->budget, record);
    }
}

void pool_explain(const struct pool *pool, godnum_error *error)
{
    const struct budget *budget = pool->budget;
    if (budget == NULL || budget->refused == 0)
        (void)out_of_memory(error);
    else
        error_set(error, GODNUM_NO_MEMORY,
                  "needs more memory than the budget of %s, by at least %s",
                  format_bytes((double)budget->limit).text,
                  format_bytes((double)(budget->refused - budget->limit)).text);
}

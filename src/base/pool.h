/* Memory. A pool owns allocations that end together, and charges them to a budget. */
#ifndef GODNUM_BASE_POOL_H
#define GODNUM_BASE_POOL_H

#include "base/error.h"

#include <stdatomic.h>

/* Pools on different threads may share a budget. */
struct budget {
    uint64_t limit;
    _Atomic uint64_t used;
    _Atomic uint64_t peak;
    _Atomic uint64_t refused; /* the total that the last refused request would have made */
};

/* Start one as (struct pool){.budget = budget}; a NULL budget sets no limit. It serves one
 * thread at a time. */
struct pool {
    struct budget *budget;
    struct allocation *newest;
};

uint64_t budget_left(const struct budget *budget);

/* Zeroed memory, or NULL when the size overflows or the budget or the system refuses. A large
 * request gets untouched huge pages, so the threads that first write them decide where they live.
 * The address is a multiple of 64. */
void *pool_allocate(struct pool *pool, size_t count, size_t size);

/* As pool_allocate, but always in small pages: for tables of which little may ever be touched. */
void *pool_allocate_sparse(struct pool *pool, size_t count, size_t size);

void *pool_copy(struct pool *pool, const void *items, size_t count, size_t size);
char *pool_copy_text(struct pool *pool, const char *text, size_t length);

/* Returns `items`, or a larger copy that replaces it, with room for `needed`. On NULL, `items` and
 * *capacity stand as they were. */
void *pool_grow(struct pool *pool, void *items, size_t *capacity, size_t needed, size_t size);

/* Ends one allocation early; accepts NULL. */
void pool_free(struct pool *pool, void *items);

/* Ends them all. The pool may be used again. */
void pool_release(struct pool *pool);

void pool_explain(const struct pool *pool, godnum_error *error);

/* Explains why the pool returned NULL. */
static inline godnum_status pool_failure(const struct pool *pool, godnum_error *error)
{
    pool_explain(pool, error);
    return GODNUM_NO_MEMORY;
}

#endif

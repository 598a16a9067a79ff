/* A hash table from names to indices. It borrows the names. */
#ifndef GODNUM_BASE_NAMES_H
#define GODNUM_BASE_NAMES_H

#include "base/pool.h"

#define NO_NAME UINT32_MAX

/* Start one as {0}. */
struct names {
    struct name_entry *entries;
    size_t capacity; /* a power of two */
    size_t count;
    size_t longest;
};

/* The index stored under a name, or NO_NAME. */
uint32_t names_find(const struct names *names, const char *name, size_t length);

/* Stores an index, in place of any earlier one. False when the pool refuses, which cannot happen
 * for a name that is there already. */
bool names_put(struct names *names, const char *name, size_t length, uint32_t index,
               struct pool *pool);

#endif

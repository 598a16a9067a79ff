/* Open addressing with linear probing, at most half full. */
#include "base/names.h"

#include <string.h>
#include <xxhash.h>

enum {
    FIRST_CAPACITY = 32
};

struct name_entry {
    const char *name; /* NULL while free */
    uint32_t length;
    uint32_t index;
};

static struct name_entry *locate(const struct names *names, const char *name, size_t length)
{
    for (size_t probe = (size_t)XXH3_64bits(name, length);; probe++) {
        struct name_entry *entry = &names->entries[probe & (names->capacity - 1)];
        if (entry->name == NULL ||
            (entry->length == length && memcmp(entry->name, name, length) == 0))
            return entry;
    }
}

static bool grow(struct names *names, struct pool *pool)
{
    struct names larger = *names;
    larger.capacity = names->capacity == 0 ? FIRST_CAPACITY : 2 * names->capacity;
    larger.entries = pool_allocate(pool, larger.capacity, sizeof *larger.entries);
    if (larger.entries == NULL)
        return false;
    for (size_t index = 0; index < names->capacity; index++) {
        const struct name_entry *entry = &names->entries[index];
        if (entry->name != NULL)
            *locate(&larger, entry->name, entry->length) = *entry;
    }
    pool_free(pool, names->entries);
    *names = larger;
    return true;
}

uint32_t names_find(const struct names *names, const char *name, size_t length)
{
    if (names->count == 0 || length > names->longest)
        return NO_NAME;
    const struct name_entry *entry = locate(names, name, length);
    return entry->name == NULL ? NO_NAME : entry->index;
}

bool names_put(struct names *names, const char *name, size_t length, uint32_t index,
               struct pool *pool)
{
    if (names_find(names, name, length) == NO_NAME) {
        if (2 * names->count >= names->capacity && !grow(names, pool))
            return false;
        names->count++;
    }
    *locate(names, name, length) = (struct name_entry){name, (uint32_t)length, index};
    if (length > names->longest)
        names->longest = length;
    return true;
}

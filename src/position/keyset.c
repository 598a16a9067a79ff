#include "position/keyset.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    PAGE_BYTES = 64 << 10,
    FIRST_BUCKETS = 1024,
    REFILL_RUN = 32, /* keys whose buckets are fetched together */
};

/* Tags keep a long probe from touching keys, so the buckets can be this full. */
static const double most_load = 0.8;
static const double planned_load = 0.6;

static size_t entry_bytes(const struct keyset *set)
{
    return set->words * sizeof(uint32_t) + sizeof(uint16_t);
}

struct keyset keyset_empty(uint32_t words, struct budget *budget)
{
    struct keyset set = {.pool = {.budget = budget}, .words = words};
    while (entry_bytes(&set) << (set.page_bits + 1) <= PAGE_BYTES)
        set.page_bits++;
    return set;
}

void keyset_release(struct keyset *set)
{
    pool_release(&set->pool);
}

uint64_t keyset_hash(const struct keyset *set, const uint32_t *key)
{
    return XXH3_64bits(key, set->words * sizeof *key);
}

/* The key's bucket, or the empty one where it would go. */
static uint32_t *bucket_of(const struct keyset *set, const uint32_t *key, uint64_t hash)
{
    uint32_t index = keyset_home(set, hash);
    for (uint32_t bucket = 0; (bucket = set->buckets[index]) != 0;) {
        if (((bucket ^ hash) & set->tag_mask) == 0 &&
            memcmp(keyset_key(set, (bucket & ~set->tag_mask) - 1), key, set->words * sizeof *key) ==
                0)
            break;
        index = index + 1 < set->bucket_count ? index + 1 : 0;
    }
    return &set->buckets[index];
}

static uint32_t bucket_value(const struct keyset *set, uint32_t number, uint64_t hash)
{
    return ((uint32_t)hash & set->tag_mask) | (number + 1);
}

uint32_t keyset_find(const struct keyset *set, const uint32_t *key, uint64_t hash)
{
    const uint32_t bucket = *bucket_of(set, key, hash);
    return bucket == 0 ? NO_KEY : (bucket & ~set->tag_mask) - 1;
}

static void refill(struct keyset *set)
{
    uint64_t hashes[REFILL_RUN];
    for (uint32_t first = 0; first < set->count; first += REFILL_RUN) {
        const uint32_t run = set->count - first < REFILL_RUN ? set->count - first : REFILL_RUN;
        for (uint32_t index = 0; index < run; index++) {
            hashes[index] = keyset_hash(set, keyset_key(set, first + index));
            keyset_prefetch(set, hashes[index]);
        }
        for (uint32_t index = 0; index < run; index++)
            *bucket_of(set, keyset_key(set, first + index), hashes[index]) =
                bucket_value(set, first + index, hashes[index]);
    }
}

/* Gives the buckets room for about `keys`, or leaves them as they were. */
static bool resize(struct keyset *set, double keys)
{
    const double wanted = keys / planned_load + FIRST_BUCKETS;
    const uint32_t count = wanted < UINT32_MAX ? (uint32_t)wanted : UINT32_MAX;
    uint32_t *buckets =
        count != set->bucket_count ? pool_allocate(&set->pool, count, sizeof *buckets) : NULL;
    if (buckets == NULL)
        return false;
    pool_free(&set->pool, set->buckets);
    set->buckets = buckets;
    set->bucket_count = count;
    set->tag_mask = ~(UINT32_MAX >> __builtin_clz(count));
    refill(set);
    return true;
}

static bool add_page(struct keyset *set)
{
    uint32_t **pages = pool_grow(&set->pool, (void *)set->pages, &set->page_capacity,
                                 set->page_count + 1, sizeof *pages);
    if (pages == NULL)
        return false;
    set->pages = pages;
    pages[set->page_count] =
        pool_allocate(&set->pool, (size_t)1 << set->page_bits, entry_bytes(set));
    if (pages[set->page_count] == NULL)
        return false;
    set->page_count++;
    return true;
}

bool keyset_add(struct keyset *set, const uint32_t *key, uint64_t hash, uint16_t note)
{
    if (set->count >= most_load * set->bucket_count && !resize(set, 1.5 * set->count))
        return false;
    uint32_t *bucket = bucket_of(set, key, hash);
    if (*bucket != 0)
        return true;
    if (set->count >> set->page_bits == set->page_count && !add_page(set))
        return false;
    const uint32_t number = set->count++;
    memcpy(keyset_key(set, number), key, set->words * sizeof *key);
    keyset_notes(set, number)[number & ((1U << set->page_bits) - 1)] = note;
    *bucket = bucket_value(set, number, hash);
    return true;
}

bool keyset_expect(struct keyset *set, double more)
{
    /* The estimate may be high, so only a shortfall at three quarters of it is clear. */
    if (0.75 * more * (double)(entry_bytes(set) + sizeof(uint32_t)) >
        (double)budget_left(set->pool.budget))
        return false;
    if (set->count + more > most_load * set->bucket_count)
        (void)resize(set, set->count + more); /* adding finds out whether it was needed */
    return true;
}

void keyset_truncate(struct keyset *set, uint32_t count)
{
    if (count == set->count)
        return;
    set->count = count;
    while (set->page_count > (count >> set->page_bits) + 1)
        pool_free(&set->pool, set->pages[--set->page_count]);
    if (resize(set, count))
        return;
    memset(set->buckets, 0, set->bucket_count * sizeof *set->buckets);
    refill(set);
}

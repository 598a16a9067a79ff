/* A set of keys that remembers the order in which they came, each with a short note. */
#ifndef GODNUM_POSITION_KEYSET_H
#define GODNUM_POSITION_KEYSET_H

#include "base/pool.h"

#define NO_KEY UINT32_MAX

struct keyset {
    struct pool pool;
    uint32_t words; /* of a key */
    uint32_t count;

    /* Pages never move, so growth copies nothing. Each holds its keys, and then their notes. */
    uint32_t page_bits;
    uint32_t **pages;
    size_t page_count;
    size_t page_capacity;

    /* Open addressing. A bucket is 0, or 1 + a key's number below `tag_mask` and hash bits within.
     */
    uint32_t *buckets;
    uint32_t bucket_count;
    uint32_t tag_mask;
};

struct keyset keyset_empty(uint32_t words, struct budget *budget);
void keyset_release(struct keyset *set);

uint64_t keyset_hash(const struct keyset *set, const uint32_t *key);

/* A key's number, or NO_KEY. The set must not be empty. */
uint32_t keyset_find(const struct keyset *set, const uint32_t *key, uint64_t hash);

/* Adds a key unless it is there. False when memory runs out. */
bool keyset_add(struct keyset *set, const uint32_t *key, uint64_t hash, uint16_t note);

/* Prepares for about `more` keys. False if the budget clearly cannot hold them. */
bool keyset_expect(struct keyset *set, double more);

/* Forgets the keys from number `count` on, and returns their memory. */
void keyset_truncate(struct keyset *set, uint32_t count);

static inline uint32_t *keyset_key(const struct keyset *set, uint32_t number)
{
    const size_t place = number & ((1U << set->page_bits) - 1);
    return set->pages[number >> set->page_bits] + place * set->words;
}

static inline uint16_t *keyset_notes(const struct keyset *set, uint32_t number)
{
    return (uint16_t *)(set->pages[number >> set->page_bits] +
                        ((size_t)set->words << set->page_bits));
}

static inline uint16_t keyset_note(const struct keyset *set, uint32_t number)
{
    return keyset_notes(set, number)[number & ((1U << set->page_bits) - 1)];
}

static inline uint32_t keyset_home(const struct keyset *set, uint64_t hash)
{
    return (uint32_t)((hash >> 32) * set->bucket_count >> 32);
}

static inline void keyset_prefetch(const struct keyset *set, uint64_t hash)
{
    __builtin_prefetch(set->buckets + keyset_home(set, hash));
}

#endif

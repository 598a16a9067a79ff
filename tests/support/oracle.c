/* The queue keeps every position, as its labels followed by its twists, so that a level is a range
 * of the queue and a position's place there tells its distance. */
#include "support/oracle.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_BUCKET_COUNT = 256,
    BYTES_PER_SLOT = 3
};

struct steps {
    struct plain_move *moves;
    size_t count;
};

static void *resize(void *items, size_t count, size_t size)
{
    void *resized = realloc(items, count * size + 1);
    if (resized == NULL)
        abort();
    return resized;
}

static bool is_one_step(godnum_metric metric, uint32_t exponent, uint32_t order)
{
    if (metric == GODNUM_METRIC_FORWARD)
        return exponent == 1;
    if (metric == GODNUM_METRIC_QTM)
        return exponent == 1 || exponent == order - 1;
    return true;
}

static struct steps list_steps(const struct plain_puzzle *puzzle, godnum_metric metric)
{
    cr_assert(metric != GODNUM_METRIC_DEFAULT, "a plain puzzle has no metric of its own");
    struct steps steps = {0};
    for (uint32_t generator = 0; generator < puzzle->move_count; generator++) {
        const struct plain_move *move = &puzzle->moves[generator];
        const uint32_t order = plain_order(puzzle, move);
        struct plain_move power = *move;
        for (uint32_t exponent = 1; exponent < order; exponent++) {
            if (is_one_step(metric, exponent, order)) {
                steps.moves = resize(steps.moves, steps.count + 1, sizeof power);
                steps.moves[steps.count++] = power;
            }
            power = plain_product(puzzle, &power, move);
        }
    }
    return steps;
}

static size_t record_size(const struct oracle *oracle)
{
    return (size_t)oracle->puzzle->slots * BYTES_PER_SLOT;
}

static uint8_t *record_at(const struct oracle *oracle, uint64_t index)
{
    return oracle->queue + index * record_size(oracle);
}

static void write_record(const struct oracle *oracle, const struct plain_position *position,
                         uint8_t *record)
{
    const size_t slots = oracle->puzzle->slots;
    memcpy(record, position->label, 2 * slots);
    memcpy(record + 2 * slots, position->twist, slots);
}

struct plain_position oracle_position(const struct oracle *oracle, uint64_t index)
{
    const size_t slots = oracle->puzzle->slots;
    struct plain_position position = {0};
    memcpy(position.label, record_at(oracle, index), 2 * slots);
    memcpy(position.twist, record_at(oracle, index) + 2 * slots, slots);
    return position;
}

/* The bucket that holds this record, or the empty one where it belongs. The hash is FNV-1a. */
static uint32_t *find_bucket(const struct oracle *oracle, const uint8_t *record)
{
    const size_t size = record_size(oracle);
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ record[i]) * 0x100000001b3U;
    for (hash ^= hash >> 32;; hash++) {
        uint32_t *bucket = &oracle->buckets[hash & (oracle->bucket_count - 1)];
        if (*bucket == 0 || memcmp(record_at(oracle, *bucket - 1), record, size) == 0)
            return bucket;
    }
}

static void make_room(struct oracle *oracle, size_t bucket_count)
{
    oracle->bucket_count = bucket_count;
    oracle->queue = resize(oracle->queue, bucket_count / 2, record_size(oracle));
    oracle->buckets = resize(oracle->buckets, bucket_count, sizeof *oracle->buckets);
    memset(oracle->buckets, 0, bucket_count * sizeof *oracle->buckets);
    for (uint32_t index = 0; index < oracle->positions; index++)
        *find_bucket(oracle, record_at(oracle, index)) = index + 1;
}

static void add_if_new(struct oracle *oracle, const struct plain_position *position)
{
    if (oracle->positions == oracle->bucket_count / 2)
        make_room(oracle, 2 * oracle->bucket_count);
    uint8_t *record = record_at(oracle, oracle->positions);
    write_record(oracle, position, record);
    uint32_t *bucket = find_bucket(oracle, record);
    if (*bucket == 0)
        *bucket = (uint32_t)++oracle->positions;
}

static void add_neighbors(struct oracle *oracle, struct steps steps, uint64_t index)
{
    const struct plain_position position = oracle_position(oracle, index);
    struct plain_position neighbor;
    for (size_t step = 0; step < steps.count; step++)
        if (plain_apply(oracle->puzzle, &steps.moves[step], &position, &neighbor))
            add_if_new(oracle, &neighbor);
}

struct oracle oracle_search_within(const struct plain_puzzle *puzzle, godnum_metric metric,
                                   struct oracle_limits limits)
{
    const struct steps steps = list_steps(puzzle, metric);
    struct oracle oracle = {.puzzle = puzzle};
    make_room(&oracle, FIRST_BUCKET_COUNT);
    add_if_new(&oracle, limits.from != NULL ? limits.from : &puzzle->start);
    uint64_t expanded = 0;
    while (expanded < oracle.positions) {
        oracle.counts = resize(oracle.counts, oracle.levels + 1, sizeof *oracle.counts);
        oracle.counts[oracle.levels++] = oracle.positions - expanded;
        if ((limits.depth > 0 && oracle.levels > limits.depth) ||
            (limits.positions > 0 && oracle.positions > limits.positions))
            break;
        for (const uint64_t end = oracle.positions; expanded < end; expanded++)
            add_neighbors(&oracle, steps, expanded);
    }
    oracle.complete = expanded == oracle.positions;
    free(steps.moves);
    return oracle;
}

struct oracle oracle_search(const struct plain_puzzle *puzzle, godnum_metric metric)
{
    return oracle_search_within(puzzle, metric, (struct oracle_limits){0});
}

int64_t oracle_distance(const struct oracle *oracle, const struct plain_position *position)
{
    uint8_t record[PLAIN_MAX_SLOTS * BYTES_PER_SLOT];
    write_record(oracle, position, record);
    const uint64_t place = *find_bucket(oracle, record);
    uint64_t reached = 0;
    for (size_t level = 0; place > 0 && level < oracle->levels; level++) {
        reached += oracle->counts[level];
        if (place <= reached)
            return (int64_t)level;
    }
    return -1;
}

int64_t oracle_solving_distance(const struct plain_puzzle *puzzle, godnum_metric metric,
                                const struct plain_position *position)
{
    struct oracle oracle =
        oracle_search_within(puzzle, metric, (struct oracle_limits){.from = position});
    const int64_t distance = oracle_distance(&oracle, &puzzle->start);
    oracle_free(&oracle);
    return distance;
}

void oracle_free(struct oracle *oracle)
{
    free(oracle->counts);
    free(oracle->queue);
    free(oracle->buckets);
    *oracle = (struct oracle){0};
}

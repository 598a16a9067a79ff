/* The distributed search without MPI: threads stand in for the members. */
#include "support/files.h"
#include "support/published.h"
#include "support/random_puzzle.h"

#include <criterion/criterion.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_MEMBERS = 5
};

struct member {
    struct meeting *meeting;
    godnum_cluster cluster;
    godnum_options options;
    const void *offer;
    const uint64_t *offer_sizes;
    godnum_table *table;
    godnum_status status;
    godnum_error error;
};

struct meeting {
    pthread_barrier_t barrier;
    const godnum_puzzle *puzzle;
    struct member members[MOST_MEMBERS];
};

static void sum(void *context, uint64_t *values, size_t count)
{
    struct member *self = context;
    uint64_t *totals = calloc(count, sizeof *totals);
    if (totals == NULL)
        abort();
    self->offer = values;
    pthread_barrier_wait(&self->meeting->barrier);
    for (uint32_t other = 0; other < self->cluster.members; other++)
        for (size_t index = 0; index < count; index++)
            totals[index] += ((const uint64_t *)self->meeting->members[other].offer)[index];
    pthread_barrier_wait(&self->meeting->barrier);
    memcpy(values, totals, count * sizeof *totals);
    free(totals);
}

static void exchange(void *context, const void *send, const uint64_t *send_sizes, void *receive,
                     const uint64_t *receive_sizes)
{
    struct member *self = context;
    self->offer = send;
    self->offer_sizes = send_sizes;
    pthread_barrier_wait(&self->meeting->barrier);
    char *next = receive;
    for (uint32_t other = 0; other < self->cluster.members; other++) {
        const struct member *sender = &self->meeting->members[other];
        const char *bytes = sender->offer;
        for (uint32_t before = 0; before < self->cluster.member; before++)
            bytes += sender->offer_sizes[before];
        if (sender->offer_sizes[self->cluster.member] != receive_sizes[other])
            abort();
        next = mempcpy(next, bytes, receive_sizes[other]);
    }
    pthread_barrier_wait(&self->meeting->barrier);
}

static void *take_part(void *context)
{
    struct member *self = context;
    self->status = godnum_count(self->meeting->puzzle, &self->options, &self->table, &self->error);
    return NULL;
}

static void check_cluster(const godnum_puzzle *puzzle, godnum_options options, uint32_t members,
                          const uint64_t *counts, size_t levels)
{
    struct meeting meeting = {.puzzle = puzzle};
    pthread_t threads[MOST_MEMBERS];
    cr_assert_eq(pthread_barrier_init(&meeting.barrier, NULL, members), 0);
    for (uint32_t index = 0; index < members; index++) {
        struct member *member = &meeting.members[index];
        *member = (struct member){
            &meeting, {index, members, sum, exchange, member}, options, .table = NULL};
        member->options.cluster = &member->cluster;
        member->options.threads = 1;
        cr_assert_eq(pthread_create(&threads[index], NULL, take_part, member), 0);
    }
    for (uint32_t index = 0; index < members; index++) {
        const struct member *member = &meeting.members[index];
        cr_assert_eq(pthread_join(threads[index], NULL), 0);
        cr_assert_eq(member->status, GODNUM_OK, "%s", member->error.message);
        cr_assert_eq(member->table->levels, levels);
        cr_assert_arr_eq(member->table->counts, counts, levels * sizeof *counts);
        godnum_table_free(member->table);
    }
    pthread_barrier_destroy(&meeting.barrier);
}

Test(cluster, random_puzzles_match_the_oracle)
{
    for (uint64_t seed = 0; seed < seed_count(24); seed++) {
        struct plain_puzzle plain;
        random_puzzle(&plain, seed,
                      (struct puzzle_traits){.twists = seed % 2, .symmetric = seed % 4 > 1});
        godnum_options options = GODNUM_OPTIONS_INIT;
        options.metric = (godnum_metric)(GODNUM_METRIC_HTM + seed % 3);
        options.symmetry = GODNUM_SYMMETRY_ON;
        struct oracle oracle = oracle_search(&plain, options.metric);
        godnum_puzzle *puzzle = read_plain(&plain);
        check_cluster(puzzle, options, 1 + (uint32_t)(seed % MOST_MEMBERS), oracle.counts,
                      oracle.levels);
        godnum_puzzle_free(puzzle);
        oracle_free(&oracle);
    }
}

/* Each stage resumes the last one's save with another number of members, and another budget. */
Test(cluster, scratch_files_and_checkpoints_work_together)
{
    const struct published_case *published = published_case("rubik-ru-qtm");
    godnum_puzzle *puzzle = open_puzzle(published->puzzle);
    for (godnum_symmetry symmetry = GODNUM_SYMMETRY_OFF; symmetry <= GODNUM_SYMMETRY_ON;
         symmetry++) {
        godnum_options options = GODNUM_OPTIONS_INIT;
        options.metric = published->metric;
        options.symmetry = symmetry;
        options.scratch = temporary_path("scratch");
        options.checkpoint = temporary_path(formatted("saves-%d", symmetry));
        for (uint32_t stage = 0; stage < 3; stage++) {
            options.depth = 15 + 5 * stage;
            options.memory = (stage == 1 ? 100U : 5U) << 20;
            check_cluster(puzzle, options, 3 - stage, published->table.counts, options.depth + 1);
        }
    }
    godnum_puzzle_free(puzzle);
}

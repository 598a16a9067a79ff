/* The oracle judges everything else, so it is itself held against formulas and known tables. */
#include "support/files.h"
#include "support/oracle.h"
#include "support/random_puzzle.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <string.h>

static const char *table_of(const struct plain_puzzle *puzzle, godnum_metric metric)
{
    struct oracle oracle = oracle_search(puzzle, metric);
    const char *text = "1";
    for (size_t level = 1; level < oracle.levels; level++)
        text = formatted("%s %" PRIu64, text, oracle.counts[level]);
    oracle_free(&oracle);
    return text;
}

static struct plain_puzzle neighbor_swaps(void)
{
    struct plain_puzzle puzzle = {0};
    plain_add_set(&puzzle, 4, 1);
    plain_add_move(&puzzle, "(1,2)");
    plain_add_move(&puzzle, "(2,3)");
    plain_add_move(&puzzle, "(3,4)");
    return puzzle;
}

Test(oracle, counts_permutations_by_inversions)
{
    const struct plain_puzzle puzzle = neighbor_swaps();
    cr_assert_str_eq(table_of(&puzzle, GODNUM_METRIC_HTM), "1 3 5 6 5 3 1");
}

Test(oracle, counts_identical_pieces_by_the_gaussian_binomial)
{
    struct plain_puzzle puzzle = neighbor_swaps();
    memcpy(puzzle.start.label, (uint16_t[]){0, 0, 1, 1}, 4 * sizeof(uint16_t));
    cr_assert_str_eq(table_of(&puzzle, GODNUM_METRIC_HTM), "1 1 2 1 1");
}

Test(oracle, tells_the_metrics_apart)
{
    struct plain_puzzle puzzle = {0};
    plain_add_set(&puzzle, 3, 2);
    plain_add_move(&puzzle, "(1,2,3)")->twist[0] = 1;
    cr_assert_str_eq(table_of(&puzzle, GODNUM_METRIC_HTM), "1 5");
    cr_assert_str_eq(table_of(&puzzle, GODNUM_METRIC_QTM), "1 2 2 1");
    cr_assert_str_eq(table_of(&puzzle, GODNUM_METRIC_FORWARD), "1 1 1 1 1 1");
    puzzle.hidden[0] = puzzle.hidden[1] = puzzle.hidden[2] = true;
    cr_assert_str_eq(table_of(&puzzle, GODNUM_METRIC_FORWARD), "1 1 1");
}

Test(oracle, obeys_bans_and_glue)
{
    struct plain_puzzle banned = neighbor_swaps();
    banned.bans[banned.ban_count++] = (struct plain_ban){.slot = 2, .label = 0};
    cr_assert_str_eq(table_of(&banned, GODNUM_METRIC_HTM), "1 3 4 3 1");

    struct plain_puzzle glued = neighbor_swaps();
    glued.glue_count = 1;
    glued.glued[0][0] = glued.glued[0][1] = true;
    cr_assert_str_eq(table_of(&glued, GODNUM_METRIC_HTM), "1 2 1");
}

Test(oracle, measures_distances_both_ways)
{
    struct plain_puzzle puzzle = {0};
    plain_add_set(&puzzle, 5, 1);
    plain_add_move(&puzzle, "(1,2,3,4,5)");
    struct plain_position position = puzzle.start;
    cr_assert_eq(plain_apply_word(&puzzle, "A2' A", &position), 2);
    cr_assert_eq(position.label[0], 1);
    struct oracle oracle = oracle_search(&puzzle, GODNUM_METRIC_FORWARD);
    cr_assert_eq(oracle_distance(&oracle, &position), 4);
    cr_assert_eq(oracle_solving_distance(&puzzle, GODNUM_METRIC_FORWARD, &position), 1);
    position.label[0] = 0;
    cr_assert_eq(oracle_distance(&oracle, &position), -1);
    oracle_free(&oracle);
}

Test(oracle, draws_puzzles_within_the_bound)
{
    enum {
        TRAIT_SETS = 64,
        MOST = 1000
    };
    uint64_t total = 0;
    for (uint32_t bits = 0; bits < TRAIT_SETS; bits++) {
        struct plain_puzzle puzzle;
        random_puzzle(&puzzle, bits,
                      (struct puzzle_traits){bits & 1, bits & 2, bits & 4, bits & 8, bits & 16,
                                             bits & 32, MOST});
        struct oracle oracle = oracle_search(&puzzle, GODNUM_METRIC_QTM);
        cr_assert_leq(oracle.positions, MOST);
        total += oracle.positions;
        oracle_free(&oracle);
    }
    cr_assert_geq(total / TRAIT_SETS, MOST / 10);
}

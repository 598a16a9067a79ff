/* Seeded random puzzles against the oracle, on every engine that takes them. GODNUM_TEST_SWEEP
 * multiplies the number of seeds. */
#include "support/files.h"
#include "support/random_puzzle.h"
#include "support/settings.h"

#include <criterion/criterion.h>
#include <inttypes.h>

enum {
    SEEDS = 6
};

/* Most are tiny, so that many fit the time; every sixth has room for several blocks and threads. */
static void draw(struct plain_puzzle *plain, uint64_t seed, struct puzzle_traits traits)
{
    traits.max_positions = seed % SEEDS == SEEDS - 1 ? 30000 : 2000;
    traits.twists |= seed % 2;
    random_puzzle(plain, seed, traits);
}

static struct coverage check_random(struct puzzle_traits traits)
{
    struct coverage coverage = {0};
    for (uint64_t seed = 0; seed < seed_count(SEEDS); seed++) {
        struct plain_puzzle plain;
        draw(&plain, seed, traits);
        const bool as_cycles = !traits.bandaged && seed % 3 == 0;
        godnum_puzzle *puzzle = as_cycles ? read_plain_as_cycles(&plain) : read_plain(&plain);
        check_every_setting(puzzle, &plain, &coverage);
        godnum_puzzle_free(puzzle);
    }
    cr_assert_eq(coverage.accepted[GODNUM_ENGINE_HASHED], coverage.graphs);
    return coverage;
}

static void require_percent(uint64_t count, const struct coverage *coverage, uint64_t percent)
{
    cr_assert_geq(100 * count, percent * coverage->graphs,
                  "only %" PRIu64 " of %" PRIu64 " graphs, not %" PRIu64 "%%", count,
                  coverage->graphs, percent);
}

Test(engines_agree, on_groups)
{
    const struct coverage coverage = check_random((struct puzzle_traits){0});
    require_percent(coverage.accepted[GODNUM_ENGINE_ROWS], &coverage, 100);
    require_percent(coverage.accepted[GODNUM_ENGINE_RANKED], &coverage, 80);
}

Test(engines_agree, on_identical_pieces)
{
    const struct coverage coverage = check_random((struct puzzle_traits){.identical = true});
    require_percent(coverage.accepted[GODNUM_ENGINE_ROWS], &coverage, 15);
    require_percent(coverage.accepted[GODNUM_ENGINE_RANKED], &coverage, 80);
}

Test(engines_agree, on_hidden_twists)
{
    const struct coverage coverage = check_random((struct puzzle_traits){.hidden = true});
    require_percent(coverage.accepted[GODNUM_ENGINE_ROWS], &coverage, 15);
    require_percent(coverage.accepted[GODNUM_ENGINE_RANKED], &coverage, 80);
}

Test(engines_agree, on_identical_pieces_with_hidden_twists)
{
    const struct coverage coverage =
        check_random((struct puzzle_traits){.identical = true, .hidden = true});
    require_percent(coverage.accepted[GODNUM_ENGINE_RANKED], &coverage, 80);
}

Test(engines_agree, on_bandaged_puzzles)
{
    check_random((struct puzzle_traits){.bandaged = true});
    check_random((struct puzzle_traits){.bandaged = true, .identical = true});
}

Test(engines_agree, on_symmetric_groups)
{
    const struct coverage coverage = check_random((struct puzzle_traits){.symmetric = true});
    require_percent(coverage.with_symmetry[GODNUM_ENGINE_ROWS], &coverage, 30);
    require_percent(coverage.with_symmetry[GODNUM_ENGINE_HASHED], &coverage, 50);
}

Test(engines_agree, on_symmetric_puzzles_with_identical_pieces)
{
    const struct coverage coverage =
        check_random((struct puzzle_traits){.symmetric = true, .identical = true, .hidden = true});
    require_percent(coverage.with_symmetry[GODNUM_ENGINE_HASHED], &coverage, 30);
}

Test(engines_agree, on_symmetric_bandaging)
{
    const struct coverage coverage =
        check_random((struct puzzle_traits){.symmetric = true, .bandaged = true});
    require_percent(coverage.with_symmetry[GODNUM_ENGINE_HASHED], &coverage, 30);
}

Test(engines_agree, where_the_start_breaks_the_symmetry)
{
    check_random(
        (struct puzzle_traits){.symmetric = true, .broken_start = true, .identical = true});
    check_random((struct puzzle_traits){.symmetric = true, .broken_start = true, .hidden = true});
}

Test(engines_agree, where_the_bandaging_breaks_the_symmetry)
{
    check_random((struct puzzle_traits){.symmetric = true, .broken_start = true, .bandaged = true});
}

/* Drops one generator and squares another. Returns the list for --moves. */
static const char *narrow(struct plain_puzzle *plain, uint64_t seed)
{
    const uint32_t listed = plain->move_count;
    const char *list = "";
    plain->move_count = 0;
    for (uint32_t move = 0; move < listed; move++) {
        if (listed > 2 && move == seed % listed)
            continue;
        const bool square =
            move == (seed + 1) % listed && plain_order(plain, &plain->moves[move]) > 2;
        plain->moves[plain->move_count++] = plain_power(plain, &plain->moves[move], square ? 2 : 1);
        list = formatted("%s%s%c%s", list, *list ? "," : "", 'A' + move, square ? "2" : "");
    }
    return list;
}

Test(engines_agree, on_subsets_of_the_moves)
{
    struct coverage coverage = {0};
    for (uint64_t seed = 0; seed < seed_count(SEEDS); seed++) {
        struct plain_puzzle plain;
        draw(&plain, seed,
             (struct puzzle_traits){
                 .symmetric = true, .identical = seed % 3 == 1, .bandaged = seed % 5 == 2});
        godnum_puzzle *puzzle = read_plain(&plain);
        godnum_error error;
        cr_assert_eq(godnum_puzzle_select_moves(puzzle, narrow(&plain, seed), &error), GODNUM_OK,
                     "%s", error.message);
        check_every_setting(puzzle, &plain, &coverage);
        godnum_puzzle_free(puzzle);
    }
    require_percent(coverage.accepted[GODNUM_ENGINE_ROWS], &coverage, 50);
}

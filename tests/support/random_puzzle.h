/* Seeded random puzzles, small enough for the oracle. */
#ifndef GODNUM_TESTS_RANDOM_PUZZLE_H
#define GODNUM_TESTS_RANDOM_PUZZLE_H

#include "support/plain.h"

/* With every switch off, the puzzle is a permutation group on distinct points. */
struct puzzle_traits {
    bool twists;
    bool identical;
    bool hidden; /* some twists cannot be seen; implies `twists` */
    bool bandaged;
    bool symmetric;    /* a small dihedral or cyclic group permutes the moves, and keeps the rest */
    bool broken_start; /* with `symmetric`: labels, hidden twists and bandaging ignore the group */
    uint64_t max_positions; /* in any metric; 0 means 5,000. Most come within a factor of 20 */
};

void random_puzzle(struct plain_puzzle *puzzle, uint64_t seed, struct puzzle_traits traits);

/* How many seeds a test should try: `usual`, times the factor in GODNUM_TEST_SWEEP. */
uint64_t seed_count(uint64_t usual);

#endif

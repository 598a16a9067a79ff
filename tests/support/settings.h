/* One puzzle under many settings, none of which may change its table. */
#ifndef GODNUM_TESTS_SETTINGS_H
#define GODNUM_TESTS_SETTINGS_H

#include "support/check.h"

/* How many graphs were tried, and how many each engine took: a test proves nothing about an engine
 * that refused them all. */
struct coverage {
    uint64_t graphs;
    uint64_t accepted[GODNUM_ENGINE_HASHED + 1];
    uint64_t with_symmetry[GODNUM_ENGINE_HASHED + 1];
};

/* Checks `puzzle` against the oracle's search of `plain`, in each metric and on each engine, with
 * symmetry off, automatic and on; the row engine on each kernel and in several layouts too. The
 * thread counts 1, 2 and 5 take turns, and each engine is also stopped at some depth. */
void check_every_setting(const godnum_puzzle *puzzle, const struct plain_puzzle *plain,
                         struct coverage *coverage);

#endif

/* Plain puzzles as definition files. The caller frees each string. */
#ifndef GODNUM_TESTS_SPELL_H
#define GODNUM_TESTS_SPELL_H

#include "support/plain.h"

/* The ksolve and twsearch format, which can say everything. */
char *spell_tws(const struct plain_puzzle *puzzle);

/* The generators in cycle notation, where a piece with m twists is m points. It cannot say
 * bandaging, and leaves the start to spell_colors. */
char *spell_cycles(const struct plain_puzzle *puzzle);

/* The start as a list for --colors, up to the last point that spell_cycles mentions. */
char *spell_colors(const struct plain_puzzle *puzzle);

#endif

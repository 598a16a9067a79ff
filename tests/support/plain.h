/* A puzzle as the tests describe it, in terms that owe nothing to the library's model: sets of
 * slots that hold labeled, twisted pieces. Slots are numbered from 0 through all the sets.
 *
 *     struct plain_puzzle puzzle = {0};
 *     plain_add_set(&puzzle, 4, 1);
 *     plain_add_move(&puzzle, "(1,2)(3,4)");
 *
 * Everything under tests/support/ fails the running test itself when it cannot do its job. */
#ifndef GODNUM_TESTS_PLAIN_H
#define GODNUM_TESTS_PLAIN_H

#include <stdbool.h>
#include <stdint.h>

enum {
    PLAIN_MAX_SLOTS = 320,
    PLAIN_MAX_SETS = 4,
    PLAIN_MAX_MOVES = 24, /* named A, B, C and so on */
    PLAIN_MAX_RULES = 16,
};

struct plain_set {
    uint32_t first; /* slot */
    uint32_t slots;
    uint32_t twists;
};

/* A set's labels run without gaps from its first slot's number, so no two sets share one. */
struct plain_position {
    uint16_t label[PLAIN_MAX_SLOTS];
    uint8_t twist[PLAIN_MAX_SLOTS]; /* 0 where it is hidden */
};

/* Slot i receives the piece from source[i], twisted by twist[i]. In a set without twists, a twist
 * of 1 only marks the slot as touched, for the glue. */
struct plain_move {
    uint16_t source[PLAIN_MAX_SLOTS];
    uint8_t twist[PLAIN_MAX_SLOTS];
};

struct plain_ban {
    uint16_t slot;
    uint16_t label;
};

struct plain_puzzle {
    uint32_t slots;
    uint32_t set_count;
    struct plain_set sets[PLAIN_MAX_SETS];
    struct plain_position start;
    bool hidden[PLAIN_MAX_SLOTS]; /* by label: whether the twist cannot be seen */

    uint32_t move_count;
    struct plain_move moves[PLAIN_MAX_MOVES];

    /* A move must touch all the labels of a glued group, or none. Of identical pieces, one will do.
     */
    uint32_t glue_count;
    bool glued[PLAIN_MAX_RULES][PLAIN_MAX_SLOTS]; /* by group, then label */

    /* No move may end with that label in that slot. */
    uint32_t ban_count;
    struct plain_ban bans[PLAIN_MAX_RULES];
};

/* Adds distinct, untwisted pieces. Add every set before the first move. */
void plain_add_set(struct plain_puzzle *puzzle, uint32_t slots, uint32_t twists);

/* Adds a generator given as cycles of slots numbered from 1; "" is the identity. */
struct plain_move *plain_add_move(struct plain_puzzle *puzzle, const char *cycles);

const struct plain_set *plain_set_of(const struct plain_puzzle *puzzle, uint32_t slot);

struct plain_move plain_identity(void);
struct plain_move plain_product(const struct plain_puzzle *puzzle, const struct plain_move *first,
                                const struct plain_move *second);
uint32_t plain_order(const struct plain_puzzle *puzzle, const struct plain_move *move);

/* The exponent may be negative. */
struct plain_move plain_power(const struct plain_puzzle *puzzle, const struct plain_move *move,
                              int64_t exponent);

/* Stores the result in `after`, and says whether the glue and the bans allow the move. */
bool plain_apply(const struct plain_puzzle *puzzle, const struct plain_move *move,
                 const struct plain_position *before, struct plain_position *after);

/* Applies a word such as "A B2 C' A2'" in place. Returns how many moves it has, or -1 if the
 * bandaging forbids one of them. */
int plain_apply_word(const struct plain_puzzle *puzzle, const char *word,
                     struct plain_position *position);

bool plain_same_position(const struct plain_puzzle *puzzle, const struct plain_position *one,
                         const struct plain_position *other);

#endif

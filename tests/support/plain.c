/* The algebra of plain puzzles, written to be checked by eye. */
#include "support/plain.h"

#include <criterion/criterion.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void plain_add_set(struct plain_puzzle *puzzle, uint32_t slots, uint32_t twists)
{
    cr_assert(puzzle->set_count < PLAIN_MAX_SETS && puzzle->slots + slots <= PLAIN_MAX_SLOTS);
    puzzle->sets[puzzle->set_count++] = (struct plain_set){puzzle->slots, slots, twists};
    for (uint32_t i = 0; i < slots; i++, puzzle->slots++)
        puzzle->start.label[puzzle->slots] = (uint16_t)puzzle->slots;
}

struct plain_move *plain_add_move(struct plain_puzzle *puzzle, const char *cycles)
{
    cr_assert(puzzle->move_count < PLAIN_MAX_MOVES);
    struct plain_move *move = &puzzle->moves[puzzle->move_count++];
    *move = plain_identity();
    while (*cycles == '(') {
        char *end = NULL;
        const unsigned long first = strtoul(cycles + 1, &end, 10) - 1;
        unsigned long from = first;
        while (*end == ',') {
            const unsigned long to = strtoul(end + 1, &end, 10) - 1;
            move->source[to] = (uint16_t)from;
            from = to;
        }
        move->source[first] = (uint16_t)from;
        cycles = end + 1;
    }
    cr_assert(*cycles == '\0', "not cycles: %s", cycles);
    return move;
}

const struct plain_set *plain_set_of(const struct plain_puzzle *puzzle, uint32_t slot)
{
    const struct plain_set *set = puzzle->sets;
    while (slot >= set->first + set->slots)
        set++;
    return set;
}

struct plain_move plain_identity(void)
{
    struct plain_move move = {0};
    for (uint32_t slot = 0; slot < PLAIN_MAX_SLOTS; slot++)
        move.source[slot] = (uint16_t)slot;
    return move;
}

struct plain_move plain_product(const struct plain_puzzle *puzzle, const struct plain_move *first,
                                const struct plain_move *second)
{
    struct plain_move product = plain_identity();
    for (uint32_t slot = 0; slot < puzzle->slots; slot++) {
        const uint32_t twists = plain_set_of(puzzle, slot)->twists;
        const uint32_t sum = (uint32_t)first->twist[second->source[slot]] + second->twist[slot];
        product.source[slot] = first->source[second->source[slot]];
        product.twist[slot] = (uint8_t)(twists == 1 ? sum > 0 : sum % twists);
    }
    return product;
}

static bool does_nothing(const struct plain_puzzle *puzzle, const struct plain_move *move)
{
    for (uint32_t slot = 0; slot < puzzle->slots; slot++)
        if (move->source[slot] != slot || move->twist[slot] % plain_set_of(puzzle, slot)->twists)
            return false;
    return true;
}

uint32_t plain_order(const struct plain_puzzle *puzzle, const struct plain_move *move)
{
    uint32_t order = 1;
    for (struct plain_move power = *move; !does_nothing(puzzle, &power); order++)
        power = plain_product(puzzle, &power, move);
    return order;
}

struct plain_move plain_power(const struct plain_puzzle *puzzle, const struct plain_move *move,
                              int64_t exponent)
{
    const int64_t order = plain_order(puzzle, move);
    struct plain_move power = plain_identity();
    for (int64_t left = (exponent % order + order) % order; left > 0; left--)
        power = plain_product(puzzle, &power, move);
    return power;
}

static bool tears(const struct plain_puzzle *puzzle, const bool *glued,
                  const struct plain_move *move, const struct plain_position *position)
{
    bool touched[PLAIN_MAX_SLOTS] = {false}; /* by label */
    for (uint32_t slot = 0; slot < puzzle->slots; slot++)
        touched[position->label[slot]] |= move->source[slot] != slot || move->twist[slot] != 0;
    bool some_touched = false;
    bool some_left = false;
    for (uint32_t label = 0; label < puzzle->slots; label++) {
        some_touched |= glued[label] && touched[label];
        some_left |= glued[label] && !touched[label];
    }
    return some_touched && some_left;
}

bool plain_apply(const struct plain_puzzle *puzzle, const struct plain_move *move,
                 const struct plain_position *before, struct plain_position *after)
{
    for (const struct plain_set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++)
        for (uint32_t slot = set->first; slot < set->first + set->slots; slot++) {
            const uint16_t label = before->label[move->source[slot]];
            const uint32_t twist = (uint32_t)before->twist[move->source[slot]] + move->twist[slot];
            after->label[slot] = label;
            after->twist[slot] = (uint8_t)(puzzle->hidden[label] ? 0 : twist % set->twists);
        }
    for (uint32_t group = 0; group < puzzle->glue_count; group++)
        if (tears(puzzle, puzzle->glued[group], move, before))
            return false;
    for (uint32_t ban = 0; ban < puzzle->ban_count; ban++)
        if (after->label[puzzle->bans[ban].slot] == puzzle->bans[ban].label)
            return false;
    return true;
}

static struct plain_move read_move(const struct plain_puzzle *puzzle, const char **word)
{
    const uint32_t generator = (uint32_t)(**word - 'A');
    cr_assert(generator < puzzle->move_count, "no move starts \"%s\"", *word);
    int64_t exponent = 1;
    if (isdigit((unsigned char)*++*word)) {
        char *end = NULL;
        exponent = strtol(*word, &end, 10);
        *word = end;
    }
    if (**word == '\'') {
        exponent = -exponent;
        ++*word;
    }
    return plain_power(puzzle, &puzzle->moves[generator], exponent);
}

int plain_apply_word(const struct plain_puzzle *puzzle, const char *word,
                     struct plain_position *position)
{
    int length = 0;
    for (; *(word += strspn(word, " \n")) != '\0'; length++) {
        const struct plain_move move = read_move(puzzle, &word);
        const struct plain_position before = *position;
        if (!plain_apply(puzzle, &move, &before, position))
            return -1;
    }
    return length;
}

bool plain_same_position(const struct plain_puzzle *puzzle, const struct plain_position *one,
                         const struct plain_position *other)
{
    return memcmp(one->label, other->label, puzzle->slots * sizeof one->label[0]) == 0 &&
           memcmp(one->twist, other->twist, puzzle->slots) == 0;
}

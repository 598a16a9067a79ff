/* Writes through stdio's memory streams, and so shares no text handling with the library. */
#include "support/spell.h"

#include <criterion/criterion.h>
#include <stdio.h>

typedef void writer(FILE *out, const struct plain_puzzle *puzzle);

static char *spell(writer *write, const struct plain_puzzle *puzzle)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    cr_assert_not_null(out);
    write(out, puzzle);
    cr_assert(fclose(out) == 0);
    return text;
}

/* Opens a set's part of a block with its name and its first row. */
static void write_row(FILE *out, const struct plain_set *set, const uint16_t *by_slot)
{
    fprintf(out, "S%u\n", set->first);
    for (uint32_t i = 0; i < set->slots; i++)
        fprintf(out, "%s%u", i > 0 ? " " : "", by_slot[set->first + i] - set->first + 1);
    fputc('\n', out);
}

static void write_start(FILE *out, const struct plain_puzzle *puzzle, const struct plain_set *set)
{
    write_row(out, set, puzzle->start.label);
    for (uint32_t slot = set->first; slot < set->first + set->slots; slot++) {
        fputs(slot > set->first ? " " : "", out);
        if (puzzle->hidden[puzzle->start.label[slot]])
            fputc('?', out);
        else
            fprintf(out, "%u", puzzle->start.twist[slot]);
    }
    fputc('\n', out);
}

/* The format lists a twist under the slot that the piece leaves. */
static void write_move(FILE *out, const struct plain_move *move, const struct plain_set *set)
{
    uint8_t leaving[PLAIN_MAX_SLOTS] = {0};
    for (uint32_t slot = set->first; slot < set->first + set->slots; slot++)
        leaving[move->source[slot]] = move->twist[slot];
    write_row(out, set, move->source);
    for (uint32_t i = 0; i < set->slots; i++)
        fprintf(out, "%s%u", i > 0 ? " " : "", leaving[set->first + i]);
    fputc('\n', out);
}

static void write_glue(FILE *out, const bool *glued, const struct plain_set *set)
{
    uint32_t written = 0;
    for (uint32_t i = 0; i < set->slots; i++) {
        if (!glued[set->first + i])
            continue;
        if (written++ == 0)
            fprintf(out, "S%u\n%u", set->first, i + 1);
        else
            fprintf(out, " %u", i + 1);
    }
    fputs(written > 0 ? "\n" : "", out);
}

static void write_tws(FILE *out, const struct plain_puzzle *puzzle)
{
    const struct plain_set *end = puzzle->sets + puzzle->set_count;
    fputs("Name plain\n", out);
    for (const struct plain_set *set = puzzle->sets; set < end; set++)
        fprintf(out, "Set S%u %u %u\n", set->first, set->slots, set->twists);
    fputs("Solved\n", out);
    for (const struct plain_set *set = puzzle->sets; set < end; set++)
        write_start(out, puzzle, set);
    fputs("End\n", out);
    for (uint32_t move = 0; move < puzzle->move_count; move++) {
        fprintf(out, "Move %c\n", 'A' + move);
        for (const struct plain_set *set = puzzle->sets; set < end; set++)
            write_move(out, &puzzle->moves[move], set);
        fputs("End\n", out);
    }
    for (uint32_t group = 0; group < puzzle->glue_count; group++) {
        fputs("Block\n", out);
        for (const struct plain_set *set = puzzle->sets; set < end; set++)
            write_glue(out, puzzle->glued[group], set);
        fputs("End\n", out);
    }
    for (const struct plain_ban *ban = puzzle->bans; ban < puzzle->bans + puzzle->ban_count;
         ban++) {
        const uint32_t first = plain_set_of(puzzle, ban->slot)->first;
        fprintf(out, "Illegal S%u %u %u\n", first, ban->slot - first + 1, ban->label - first + 1);
    }
}

char *spell_tws(const struct plain_puzzle *puzzle)
{
    return spell(write_tws, puzzle);
}

/* One of a slot's points. */
struct face {
    uint32_t slot;
    uint32_t side;
};

static uint32_t point_of(const struct plain_puzzle *puzzle, struct face face)
{
    uint32_t point = face.side + 1;
    for (uint32_t slot = 0; slot < face.slot; slot++)
        point += plain_set_of(puzzle, slot)->twists;
    return point;
}

static struct face next_face(const struct plain_puzzle *puzzle, struct face face)
{
    if (face.side + 1 < plain_set_of(puzzle, face.slot)->twists)
        return (struct face){face.slot, face.side + 1};
    return (struct face){face.slot + 1, 0};
}

static struct face image_of(const struct plain_puzzle *puzzle, const struct plain_move *move,
                            struct face face)
{
    uint32_t slot = 0;
    while (move->source[slot] != face.slot)
        slot++;
    return (struct face){slot,
                         (face.side + move->twist[slot]) % plain_set_of(puzzle, slot)->twists};
}

/* Writes the cycle through `first` if it moves and has no smaller point. */
static bool write_cycle(FILE *out, const struct plain_puzzle *puzzle, const struct plain_move *move,
                        struct face first)
{
    const uint32_t least = point_of(puzzle, first);
    uint32_t length = 1;
    struct face face = image_of(puzzle, move, first);
    for (; point_of(puzzle, face) > least; length++)
        face = image_of(puzzle, move, face);
    if (length == 1 || point_of(puzzle, face) < least)
        return false;
    for (uint32_t i = 0; i < length; i++, face = image_of(puzzle, move, face))
        fprintf(out, "%c%u", i > 0 ? ',' : '(', point_of(puzzle, face));
    fputc(')', out);
    return true;
}

static void write_cycles(FILE *out, const struct plain_puzzle *puzzle)
{
    cr_assert(puzzle->glue_count + puzzle->ban_count == 0, "cycles cannot say bandaging");
    for (uint32_t move = 0; move < puzzle->move_count; move++) {
        bool any = false;
        fprintf(out, "%c := ", 'A' + move);
        for (struct face face = {0}; face.slot < puzzle->slots; face = next_face(puzzle, face))
            any |= write_cycle(out, puzzle, &puzzle->moves[move], face);
        fputs(any ? ";\n" : "();\n", out);
    }
}

char *spell_cycles(const struct plain_puzzle *puzzle)
{
    return spell(write_cycles, puzzle);
}

static uint32_t last_moved_point(const struct plain_puzzle *puzzle)
{
    uint32_t last = 0;
    for (struct face face = {0}; face.slot < puzzle->slots; face = next_face(puzzle, face))
        for (uint32_t move = 0; move < puzzle->move_count; move++) {
            const struct face image = image_of(puzzle, &puzzle->moves[move], face);
            if (image.slot != face.slot || image.side != face.side)
                last = point_of(puzzle, face);
        }
    return last;
}

static void write_colors(FILE *out, const struct plain_puzzle *puzzle)
{
    struct face face = {0};
    for (uint32_t left = last_moved_point(puzzle); left > 0; left--) {
        const uint32_t twists = plain_set_of(puzzle, face.slot)->twists;
        const uint32_t label = puzzle->start.label[face.slot];
        const uint32_t side = (face.side + twists - puzzle->start.twist[face.slot]) % twists;
        fprintf(out, "p%us%u%s", label, puzzle->hidden[label] ? 0 : side, left > 1 ? "," : "");
        face = next_face(puzzle, face);
    }
}

char *spell_colors(const struct plain_puzzle *puzzle)
{
    return spell(write_colors, puzzle);
}

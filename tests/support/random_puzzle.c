/* Draws puzzles until one has a fair size. Every puzzle is built around a group of symmetries,
 * trivial unless asked for: the slots fall into its orbits, and each move, glued group and ban
 * comes with all its images. Shuffling the slots then hides how it was made. */
#include "support/random_puzzle.h"

#include "support/oracle.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_POSITIONS = 5000,
    MAX_ORDER = 12,
    MAX_POWERS = 64, /* of all the generators together */
    MAX_SYMMETRIES = 12,
    MAX_SLOTS = 14
};

struct symmetry {
    uint16_t image[PLAIN_MAX_SLOTS];
    bool mirror; /* whether it reverses twists */
};

struct draft {
    struct plain_puzzle *puzzle;
    struct puzzle_traits traits;
    uint64_t random;
    uint32_t turns; /* symmetry i turns by i % turns, and reflects if i >= turns */
    uint32_t symmetry_count;
    struct symmetry symmetries[MAX_SYMMETRIES];
    uint16_t orbit[PLAIN_MAX_SLOTS]; /* by slot: the first slot of its orbit */
};

/* Knuth's MMIX generator. */
static uint32_t below(struct draft *draft, uint32_t bound)
{
    draft->random = draft->random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((draft->random >> 32) * bound >> 32);
}

static void shuffle(struct draft *draft, uint16_t *items, uint32_t count)
{
    for (; count > 1; count--) {
        const uint32_t chosen = below(draft, count);
        const uint16_t item = items[chosen];
        items[chosen] = items[count - 1];
        items[count - 1] = item;
    }
}

static void draw_group(struct draft *draft)
{
    const bool symmetric = draft->traits.symmetric;
    draft->turns = symmetric ? 2 + below(draft, 5) : 1;
    draft->symmetry_count = symmetric && below(draft, 2) ? 2 * draft->turns : draft->turns;
    const bool mirrors = below(draft, 2);
    for (uint32_t i = 0; i < draft->symmetry_count; i++)
        draft->symmetries[i].mirror = mirrors && i >= draft->turns;
}

/* The corners of a polygon, which the group turns and reflects. Returns how many there are. */
static uint32_t draw_orbit(struct draft *draft, uint32_t first)
{
    uint32_t size = below(draft, 2) ? draft->turns : 1 + below(draft, draft->turns);
    while (draft->turns % size != 0)
        size--;
    const uint32_t axis = below(draft, size);
    for (uint32_t corner = 0; corner < size; corner++) {
        draft->orbit[first + corner] = (uint16_t)first;
        for (uint32_t i = 0; i < draft->symmetry_count; i++) {
            const uint32_t image = i + (i < draft->turns ? corner : size + axis - corner);
            draft->symmetries[i].image[first + corner] = (uint16_t)(first + image % size);
        }
    }
    return size;
}

static void draw_sets(struct draft *draft)
{
    struct plain_puzzle *puzzle = draft->puzzle;
    const bool twists = draft->traits.twists || draft->traits.hidden;
    for (uint32_t sets = 1 + below(draft, 5) / 2; sets > 0; sets--) {
        const uint32_t wanted = 2 + below(draft, MAX_SLOTS - 1);
        uint32_t slots = 0;
        while (slots < wanted)
            slots += draw_orbit(draft, puzzle->slots + slots);
        const bool twisted = twists && (puzzle->set_count == 0 || below(draft, 2));
        plain_add_set(puzzle, slots, twisted ? 2 + below(draft, 5) / 2 : 1);
    }
}

/* Slots that must be treated alike share a leader, which is the first of them. */
static uint32_t leader_of(const struct draft *draft, uint32_t slot)
{
    return draft->traits.broken_start ? slot : draft->orbit[slot];
}

static void merge_labels(struct draft *draft, const struct plain_set *set)
{
    uint16_t *label = draft->puzzle->start.label;
    const uint32_t variety = 2 + below(draft, set->slots);
    uint32_t labels = 0;
    for (uint32_t slot = set->first; slot < set->first + set->slots; slot++) {
        const uint32_t leader = leader_of(draft, slot);
        const uint32_t pick = below(draft, variety);
        if (leader < slot)
            label[slot] = label[leader];
        else
            label[slot] = (uint16_t)(set->first + (pick < labels ? pick : labels++));
    }
}

static void draw_start(struct draft *draft, const struct plain_set *set)
{
    struct plain_puzzle *puzzle = draft->puzzle;
    const uint32_t end = set->first + set->slots;
    if (draft->traits.identical && (set->first == 0 || below(draft, 2)))
        merge_labels(draft, set);
    const bool all_hidden = below(draft, 4) == 0;
    for (uint32_t slot = set->first; slot < end && draft->traits.hidden; slot++) {
        const uint32_t leader = leader_of(draft, slot);
        puzzle->hidden[puzzle->start.label[slot]] =
            leader < slot ? puzzle->hidden[puzzle->start.label[leader]]
                          : set->twists > 1 && (all_hidden || below(draft, 2));
    }
    const bool twisted =
        (!draft->traits.symmetric || draft->traits.broken_start) && below(draft, 2);
    for (uint32_t slot = set->first; slot < end && twisted; slot++)
        if (!puzzle->hidden[puzzle->start.label[slot]])
            puzzle->start.twist[slot] = (uint8_t)below(draft, set->twists);
}

/* How many positions there would be if the moves could do anything. */
static double most_positions(const struct plain_puzzle *puzzle)
{
    uint32_t seen[PLAIN_MAX_SLOTS] = {0};
    double positions = 1;
    for (uint32_t slot = 0; slot < puzzle->slots; slot++) {
        const struct plain_set *set = plain_set_of(puzzle, slot);
        const uint16_t label = puzzle->start.label[slot];
        positions *= (double)(slot - set->first + 1) / ++seen[label];
        positions *= puzzle->hidden[label] ? 1 : set->twists;
    }
    return positions;
}

/* A few cycles of one length, as most puzzles' moves are, or else any permutation. */
static void draw_action(struct draft *draft, const struct plain_set *set, struct plain_move *move)
{
    struct plain_move order = plain_identity();
    uint16_t *slots = order.source + set->first;
    shuffle(draft, slots, set->slots);
    const uint32_t length = 2 + below(draft, set->slots - 1);
    const bool cycles = below(draft, 4) > 0;
    const uint32_t moved = cycles ? length * (1 + below(draft, set->slots / length)) : set->slots;
    const bool twisted = below(draft, 2);
    for (uint32_t i = 0; i < moved; i++) {
        const uint32_t next = i / length * length + (i + 1) % length;
        move->source[slots[i]] = cycles ? slots[next] : (uint16_t)(set->first + i);
        move->twist[slots[i]] = (uint8_t)(twisted ? below(draft, set->twists) : 0);
    }
    if (draft->traits.bandaged && set->twists == 1 && moved < set->slots && below(draft, 4) == 0)
        move->twist[slots[moved]] = 1;
}

static struct plain_move conjugate(const struct plain_puzzle *puzzle, const struct plain_move *move,
                                   const struct symmetry *symmetry)
{
    struct plain_move image = plain_identity();
    for (uint32_t slot = 0; slot < puzzle->slots; slot++) {
        const uint32_t twists = plain_set_of(puzzle, slot)->twists;
        const bool reverse = symmetry->mirror && twists > 1;
        image.source[symmetry->image[slot]] = symmetry->image[move->source[slot]];
        image.twist[symmetry->image[slot]] =
            (uint8_t)(reverse ? (twists - move->twist[slot]) % twists : move->twist[slot]);
    }
    return image;
}

static void add_move_if_new(struct plain_puzzle *puzzle, const struct plain_move *move)
{
    for (uint32_t i = 0; i < puzzle->move_count; i++)
        if (memcmp(&puzzle->moves[i], move, sizeof *move) == 0)
            return;
    puzzle->moves[puzzle->move_count++] = *move;
}

static void draw_move(struct draft *draft)
{
    struct plain_puzzle *puzzle = draft->puzzle;
    struct plain_move move;
    uint32_t order = 0;
    do {
        move = plain_identity();
        for (uint32_t set = 0; set < puzzle->set_count; set++)
            if (below(draft, 6) > 0)
                draw_action(draft, &puzzle->sets[set], &move);
        order = plain_order(puzzle, &move);
    } while (order == 1 || order > MAX_ORDER);
    for (uint32_t i = 0; i < draft->symmetry_count; i++) {
        const struct plain_move image = conjugate(puzzle, &move, &draft->symmetries[i]);
        add_move_if_new(puzzle, &image);
    }
}

static void draw_bandaging(struct draft *draft)
{
    struct plain_puzzle *puzzle = draft->puzzle;
    const uint16_t *label = puzzle->start.label;
    const uint32_t kind = below(draft, 3);
    const uint32_t one = below(draft, puzzle->slots);
    const uint32_t other = (one + 1 + below(draft, puzzle->slots - 1)) % puzzle->slots;
    const struct plain_set *set = plain_set_of(puzzle, other);
    const uint32_t banned = set->first + below(draft, set->slots);
    const uint32_t images = draft->traits.broken_start ? 1 : draft->symmetry_count;
    for (uint32_t i = 0; i < images; i++) {
        const uint16_t *image = draft->symmetries[i].image;
        if (kind != 0) {
            bool *glued = puzzle->glued[puzzle->glue_count++];
            glued[label[image[one]]] = glued[label[image[other]]] = true;
        }
        if (kind != 1)
            puzzle->bans[puzzle->ban_count++] =
                (struct plain_ban){image[other], label[image[banned]]};
    }
}

static void renumber_slots(struct draft *draft)
{
    struct plain_puzzle *puzzle = draft->puzzle;
    struct symmetry renumbering = {0};
    memcpy(renumbering.image, plain_identity().source, sizeof renumbering.image);
    for (uint32_t set = 0; set < puzzle->set_count; set++)
        shuffle(draft, renumbering.image + puzzle->sets[set].first, puzzle->sets[set].slots);
    const struct plain_position start = puzzle->start;
    for (uint32_t slot = 0; slot < puzzle->slots; slot++) {
        puzzle->start.label[renumbering.image[slot]] = start.label[slot];
        puzzle->start.twist[renumbering.image[slot]] = start.twist[slot];
    }
    for (uint32_t move = 0; move < puzzle->move_count; move++)
        puzzle->moves[move] = conjugate(puzzle, &puzzle->moves[move], &renumbering);
    for (uint32_t ban = 0; ban < puzzle->ban_count; ban++)
        puzzle->bans[ban].slot = renumbering.image[puzzle->bans[ban].slot];
}

/* Parities, twist sums and pieces that stay put usually leave a fraction of most_positions. */
static void draw_pieces(struct draft *draft, uint64_t least, uint64_t most)
{
    struct plain_puzzle *puzzle = draft->puzzle;
    do {
        memset(puzzle, 0, sizeof *puzzle);
        draw_group(draft);
        draw_sets(draft);
        for (uint32_t set = 0; set < puzzle->set_count; set++)
            draw_start(draft, &puzzle->sets[set]);
    } while (most_positions(puzzle) < (double)least || most_positions(puzzle) > 12 * (double)most);
}

static uint32_t count_powers(const struct plain_puzzle *puzzle)
{
    uint32_t powers = 0;
    for (uint32_t move = 0; move < puzzle->move_count; move++)
        powers += plain_order(puzzle, &puzzle->moves[move]) - 1;
    return powers;
}

/* Without bandaging every metric reaches the same positions, and forward has the fewest moves. */
static uint64_t size_up_to(const struct draft *draft, uint64_t most)
{
    const godnum_metric metric = draft->traits.bandaged ? GODNUM_METRIC_HTM : GODNUM_METRIC_FORWARD;
    struct oracle oracle =
        oracle_search_within(draft->puzzle, metric, (struct oracle_limits){.positions = most});
    const uint64_t positions = oracle.positions;
    oracle_free(&oracle);
    return positions;
}

void random_puzzle(struct plain_puzzle *puzzle, uint64_t seed, struct puzzle_traits traits)
{
    struct draft draft = {.puzzle = puzzle, .traits = traits, .random = seed * 0x9e3779b97f4a7c15U};
    const uint64_t most = traits.max_positions > 0 ? traits.max_positions : DEFAULT_POSITIONS;
    const uint64_t least = below(&draft, 8) > 0 ? most / 20 : 1;
    uint64_t size = 0;
    do {
        draw_pieces(&draft, least, most);
        for (uint32_t left = traits.symmetric ? 1 + below(&draft, 2) : 2 + below(&draft, 3);
             left > 0; left--)
            draw_move(&draft);
        if (traits.bandaged)
            draw_bandaging(&draft);
        renumber_slots(&draft);
        size = count_powers(puzzle) <= MAX_POWERS ? size_up_to(&draft, most) : UINT64_MAX;
    } while (size < least || size > most);
}

uint64_t seed_count(uint64_t usual)
{
    const char *factor = getenv("GODNUM_TEST_SWEEP");
    return factor == NULL ? usual : usual * strtoull(factor, NULL, 10);
}

/* Codes: inverse on whole spaces, in the stated order, and one-to-one with identical pieces. */
#include "base/random.h"
#include "support/check.h"
#include "support/files.h"
#include "support/random_puzzle.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_POINTS = 1024
};

static godnum_codec *open_codec(const godnum_puzzle *puzzle)
{
    godnum_codec *codec = NULL;
    godnum_error error;
    cr_assert_eq(godnum_codec_open(puzzle, NULL, &codec, &error), GODNUM_OK, "%s", error.message);
    return codec;
}

static int compare_lists(const void *left, const void *right, void *length)
{
    const uint16_t *first = left;
    const uint16_t *second = right;
    for (size_t slot = 0; slot < *(const size_t *)length; slot++)
        if (first[slot] != second[slot])
            return first[slot] - second[slot];
    return 0;
}

static void check_every_code(const char *name, uint64_t size, uint64_t bits)
{
    godnum_puzzle *puzzle = open_puzzle(name);
    godnum_codec *codec = open_codec(puzzle);
    size_t points = godnum_puzzle_points(puzzle);
    cr_assert_eq(strtoull(godnum_codec_size(codec), NULL, 10), size);
    cr_assert_eq(godnum_codec_bits(codec), bits);
    uint16_t position[MOST_POINTS];
    uint16_t images[2][MOST_POINTS] = {0};
    uint64_t code = 0;
    uint64_t back = 0;
    while (godnum_decode64(codec, code, position, images[code % 2], NULL) == GODNUM_OK &&
           godnum_encode64(codec, position, &back, NULL) == GODNUM_OK && back == code &&
           compare_lists(images[(code + 1) % 2], images[code % 2], &points) < 0)
        code++;
    cr_expect_eq(code, size);
    godnum_codec_free(codec);
    godnum_puzzle_free(puzzle);
}

Test(codec, every_pocket_code)
{
    check_every_code("pocket", 3674160, 22);
}

Test(codec, every_pyraminx_code)
{
    check_every_code("pyraminx", 933120, 20);
}

/* The oracle's group as image lists, in sorted order. */
static uint16_t *sorted_group(const struct oracle *oracle, size_t points)
{
    uint16_t *lists = calloc(oracle->positions, points * sizeof *lists);
    cr_assert_not_null(lists);
    for (uint64_t index = 0; index < oracle->positions; index++) {
        const struct plain_position position = oracle_position(oracle, index);
        uint16_t homes[PLAIN_MAX_SLOTS];
        for (size_t slot = 0; slot < points; slot++)
            homes[oracle->puzzle->start.label[slot]] = (uint16_t)slot;
        for (size_t slot = 0; slot < points; slot++)
            lists[index * points + homes[position.label[slot]]] = (uint16_t)slot;
    }
    qsort_r(lists, oracle->positions, points * sizeof *lists, compare_lists, &points);
    return lists;
}

Test(codec, codes_follow_the_sorted_group)
{
    for (uint64_t seed = 0; seed < seed_count(30); seed++) {
        struct plain_puzzle plain;
        random_puzzle(&plain, seed, (struct puzzle_traits){.max_positions = 2000});
        struct oracle oracle = oracle_search(&plain, GODNUM_METRIC_QTM);
        godnum_puzzle *puzzle = read_plain(&plain);
        godnum_codec *codec = open_codec(puzzle);
        uint16_t *lists = sorted_group(&oracle, plain.slots);
        cr_assert_eq(godnum_puzzle_points(puzzle), plain.slots);
        uint64_t rank = 0;
        for (uint64_t code = 0; rank < oracle.positions; rank++) {
            uint16_t position[MOST_POINTS];
            godnum_position_after(puzzle, lists + rank * plain.slots, position);
            if (godnum_encode64(codec, position, &code, NULL) != GODNUM_OK || code != rank)
                break;
        }
        cr_assert_eq(rank, oracle.positions, "seed %lu", seed);
        free(lists);
        godnum_codec_free(codec);
        godnum_puzzle_free(puzzle);
        oracle_free(&oracle);
    }
}

Test(codec, identical_pieces_fill_the_codes)
{
    for (uint64_t seed = 0; seed < seed_count(40); seed++) {
        struct plain_puzzle plain;
        const struct puzzle_traits traits = {
            .twists = seed % 2, .identical = true, .hidden = seed % 3 == 0, .max_positions = 2000};
        random_puzzle(&plain, seed, traits);
        struct oracle oracle = oracle_search(&plain, GODNUM_METRIC_QTM);
        godnum_puzzle *puzzle = read_plain(&plain);
        godnum_codec *codec = open_codec(puzzle);
        cr_assert(godnum_codec_is_exact(codec), "seed %lu", seed);
        uint16_t position[MOST_POINTS];
        uint64_t code = 0;
        uint64_t back = 0;
        while (godnum_decode64(codec, code, position, NULL, NULL) == GODNUM_OK &&
               godnum_encode64(codec, position, &back, NULL) == GODNUM_OK && back == code)
            code++;
        cr_assert_eq(code, oracle.positions, "seed %lu", seed);
        godnum_codec_free(codec);
        godnum_puzzle_free(puzzle);
        oracle_free(&oracle);
    }
}

static void check_random_walk(const godnum_puzzle *puzzle, godnum_codec *codec, const char *moves)
{
    const size_t bytes = godnum_puzzle_points(puzzle) * sizeof(uint16_t);
    uint64_t seed = 9;
    const char *word = "";
    for (int length = 0; length < 60; length++) {
        uint16_t images[MOST_POINTS];
        uint16_t position[MOST_POINTS];
        uint16_t back[MOST_POINTS];
        char *code = NULL;
        cr_assert_eq(godnum_word_evaluate(puzzle, word, images, NULL), GODNUM_OK);
        godnum_position_after(puzzle, images, position);
        cr_assert_eq(godnum_encode(codec, position, &code, NULL), GODNUM_OK);
        cr_assert(length > 0 || strcmp(code, "0") == 0);
        cr_assert_eq(godnum_decode(codec, code, back, images, NULL), GODNUM_OK);
        cr_assert_arr_eq(back, position, bytes);
        godnum_position_after(puzzle, images, back);
        cr_assert_arr_eq(back, position, bytes);
        godnum_text_free(code);
        word = formatted("%s %c", word, moves[random_below(&seed, (uint32_t)strlen(moves))]);
    }
}

Test(codec, codes_beyond_64_bits)
{
    godnum_puzzle *puzzle = open_puzzle("rubik");
    godnum_codec *codec = open_codec(puzzle);
    cr_expect_str_eq(godnum_codec_size(codec), "43252003274489856000");
    cr_expect_eq(godnum_codec_bits(codec), 66);
    uint16_t position[MOST_POINTS];
    cr_expect_eq(godnum_decode64(codec, 0, position, NULL, NULL), GODNUM_INVALID);
    check_random_walk(puzzle, codec, "ULFRBD");
    godnum_codec_free(codec);
    godnum_puzzle_free(puzzle);
}

Test(codec, many_identical_pieces_rank_as_arrangements)
{
    godnum_puzzle *puzzle = open_puzzle("lrx:30");
    cr_assert_eq(godnum_puzzle_set_colors(
                     puzzle, "a,b,c,a,b,c,a,b,c,a,b,c,a,b,c,a,b,c,a,b,c,a,b,c,a,b,c,a,b,c", NULL),
                 GODNUM_OK);
    godnum_codec *codec = open_codec(puzzle);
    cr_expect_not(godnum_codec_is_exact(codec));
    cr_expect_str_eq(godnum_codec_size(codec), "5550996791340", "30! / 10!^3");
    check_random_walk(puzzle, codec, "LX");
    godnum_codec_free(codec);
    godnum_puzzle_free(puzzle);
}

Test(codec, the_tool_encodes_and_names_the_range)
{
    /* (1,2,3) is 2 3 1 4, which follows the six lists that start with 1, 2 1 3 4 and 2 1 4 3. */
    cr_expect_str_eq(
        RUN_TOOL("encode", "tests/data/cases/direction.gap", "A", "--format", "json").out,
        "{\"code\": \"8\", \"bits\": 5}\n");
    cr_expect_str_eq(RUN_TOOL("decode", "tests/data/cases/direction.gap", "8").out,
                     "points  3 1 2 4\ncycles  (1,2,3)\n");
    static const char *const bad[] = {"3674160", "99999999999999999999999", "-1", "12x", "1 2", ""};
    for (size_t index = 0; index < sizeof bad / sizeof *bad; index++) {
        const struct run run = RUN_TOOL("decode", "pocket", "--", bad[index]);
        cr_expect_eq(run.status, 2);
        cr_expect_not_null(strstr(run.err, "0 to 3674159"), "%s", run.err);
    }
    cr_expect_eq(RUN_TOOL("encode", "pocket", "F", "--moves", "R,U").status, 2);
}

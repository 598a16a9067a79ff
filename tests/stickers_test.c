/* Reading stickers back, in the forms that people write, and the reasons for refusing them. */
#include "base/random.h"
#include "support/check.h"
#include "support/files.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <string.h>

enum {
    MOST_POINTS = 48
};

static void expect_read(const godnum_puzzle *puzzle, const char *text, const char *face_colors,
                        const uint16_t *expected)
{
    uint16_t position[MOST_POINTS];
    godnum_error error;
    cr_assert_eq(godnum_position_read(puzzle, text, face_colors, position, &error), GODNUM_OK,
                 "%s\n%s", text, error.message);
    cr_assert_arr_eq(position, expected, godnum_puzzle_points(puzzle) * sizeof *position, "%s",
                     text);
}

static void position_of(const godnum_puzzle *puzzle, const char *word, uint16_t *position)
{
    uint16_t images[MOST_POINTS];
    cr_assert_eq(godnum_word_evaluate(puzzle, word, images, NULL), GODNUM_OK, "%s", word);
    godnum_position_after(puzzle, images, position);
}

static void check_round_trip(const godnum_puzzle *puzzle, const uint16_t *position,
                             const char *face_colors)
{
    godnum_faces *faces = NULL;
    cr_assert_eq(godnum_faces_find(puzzle, position, face_colors, &faces, NULL), GODNUM_OK);
    const char *list = "";
    for (size_t sticker = 0; sticker < faces->count * faces->stickers; sticker++)
        list = formatted("%s %s", list, faces->colors[sticker]);
    expect_read(puzzle, list, face_colors, position);
    expect_read(puzzle, list, NULL, position);
    for (godnum_net_style style = GODNUM_NET_PLAIN; style <= GODNUM_NET_ANSI; style++) {
        char *net = NULL;
        cr_assert_eq(godnum_faces_draw(faces, style, &net, NULL), GODNUM_OK);
        expect_read(puzzle, net, NULL, position);
        godnum_text_free(net);
    }
    godnum_faces_free(faces);
}

Test(stickers, every_body_reads_what_it_shows)
{
    static const char *const bodies[][3] = {
        {"pocket", "URF", "y,b,r,g,o,w"},
        {"pocket", "URF", "1,2,3,4,5,6"},
        {"rubik", "ULFRBD", "U,L,F,R,B,D"},
        {"rubik", "ULFRBD", "pink,teal,gold,gray,lime,navy"},
        {"rubik-ru", "RU", "YBRGOW"},
        {"pyraminx", "ULRB", "G,Y,R,B"},
        {"pyraminx-tips", "ULRBulrb", "W,A,S,D"},
        {"pyraminx-stickers", "ULRBulrb", "green,yellow,red,blue"},
    };
    uint64_t seed = 4;
    for (size_t index = 0; index < sizeof bodies / sizeof *bodies; index++) {
        godnum_puzzle *puzzle = open_puzzle(bodies[index][0]);
        const char *moves = bodies[index][1];
        const char *word = "";
        for (int length = 0; length < 40; length++) {
            uint16_t position[MOST_POINTS];
            position_of(puzzle, word, position);
            check_round_trip(puzzle, position, length % 2 == 0 ? NULL : bodies[index][2]);
            word = formatted("%s %c", word, moves[random_below(&seed, (uint32_t)strlen(moves))]);
        }
        godnum_puzzle_free(puzzle);
    }
}

Test(stickers, forms_that_people_type)
{
    static const char *const forms[] = {
        "WWGWWGWWG OOOOOOOOO GGYGGYGGY RRRRRRRRR WBBWBBWBB YYBYYBYYB",
        "wwgwwgwwgoooooooooggyggyggyrrrrrrrrrwbbwbbwbbyybyybyyb",
        "\ufeffWWGWWGWWG/OOOOOOOOO|GGYGGYGGY;RRRRRRRRR,\r\nWBBWBBWBB\u00a0YYBYYBYYB\r\n",
        "faces WWGWGWWG OOOOOOOO GGYGYGGY RRRRRRRR WBBWBWBB YYBYBYYB",
        "R: RRRRRRRRR\nU: WWGWWGWWG\nfront=GGYGGYGGY\nD: YYBYYBYYB\nL: OOOOOOOOO\nB: WBBWBBWBB",
        "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB",
        "UUFUFUUF LLLLLLLL FFDFDFFD RRRRRRRR UBBUBUBB DDBDBDDB",
        "WWG\nWWG\nWWG\nOOOGGYRRRWBB\nOOOGGYRRRWBB\nOOOGGYRRRWBB\nYYB\nYYB\nYYB\n",
    };
    godnum_puzzle *puzzle = open_puzzle("rubik");
    uint16_t position[MOST_POINTS];
    position_of(puzzle, "R", position);
    for (size_t index = 0; index < sizeof forms / sizeof *forms; index++)
        expect_read(puzzle, forms[index], NULL, position);
    expect_read(puzzle, RUN_TOOL("apply", "rubik", "R").out, NULL, position);
    expect_read(puzzle, RUN_TOOL("apply", "rubik", "R", "--format", "json").out, NULL, position);
    godnum_puzzle_free(puzzle);
}

static void expect_refusal(const char *puzzle, const char *stickers, const char *reason)
{
    /* No search could run in this budget. */
    const struct run run = RUN_TOOL("solve", puzzle, "--stickers", stickers, "--memory", "2M");
    cr_expect_eq(run.status, 2, "%s: %s", stickers, run.err);
    cr_expect_str_empty(run.out);
    cr_expect_not_null(strstr(run.err, reason), "%s: %s", stickers, run.err);
}

Test(stickers, impossible_cubes_get_their_reasons)
{
    static const char *const cases[][2] = {
        {"WWWWWWWWG OOOOOOOOO GGGGGGGGG RRRRRRRRR BBBBBBBBB YYYYYYYYY", "color counts: 8 W, 10 G"},
        {"WWWWWWWWG OOOOOOOOO GGRGGGGGG WRRRRRRRR BBBBBBBBB YYYYYYYYY", "a twisted corner"},
        {"WWWWWWWGW OOOOOOOOO GWGGGGGGG RRRRRRRRR BBBBBBBBB YYYYYYYYY", "a flipped edge"},
        {"WWWWWWWWW OOOOOOOOO GRGGGGGGG RGRRRRRRR BBBBBBBBB YYYYYYYYY", "a lone swap"},
        {"WWWWWWWWW OOOOOOOOO GGRGGGGGG GRRRRRRRR BBBBBBBBB YYYYYYYYY",
         "does not exist: the URF corner shows W G R"},
        {"WWWWWWWWW OOOOOOOOO GRGGGGGGG RRRRRRRGR BBBBBBBBB YYYYYYYYY", "the same piece twice"},
        {"WWWWGWWWW OOOOOOOOO WGGGGGGGG RRRRRRRRR BBBBBBBBB YYYYYYYYY", "two centers"},
        {"WWWWWWWWW OOOOOOOOO GGGGGGGGG RRRRRRRRR BBBBBBBBB YYYYYYY", "expected 54 stickers"},
        {"aaaaaaaa bbbbbbbb cccccccc dddddddd eeeeeeee ffffffff", "include the centers"},
        {"U: WWWWWWWWW U: OOOOOOOOO GGGGGGGGG RRRRRRRRR BBBBBBBBB YYYYYYYYY", "headings"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++)
        expect_refusal("rubik", cases[index][0], cases[index][1]);
    expect_refusal("pocket", "WWWG OOOO GRGG WRRR BBBB YYYY", "a twisted corner");
    expect_refusal("pyraminx", "RYRRRRRRR GGGGGGGGG YRYYYYYYY OOOOOOOOO", "a flipped edge");
    expect_refusal("pyraminx", "RRRYRRRRR GGGGGGGGG YRYYYYYYY OOOOOOOOO", "does not exist");
    expect_refusal("pyraminx", "YRRRRRRRR GGGGGGGGG YYYYOYYYY OOOOOOOOR", "tip");
}

Test(stickers, impossible_labels_get_their_reasons)
{
    const char *even = temporary_file("even.gap", "A := (1,2,3); B := (2,3,4); C := (5,6);");
    expect_refusal(even, "2 1 3 4 5 6", "a lone swap");
    expect_refusal(even, "1 1 3 4 5 6", "wrong color counts: 2 of '1'");
    expect_refusal(even, "5 2 3 4 1 6", "'5' to slot 1");
    expect_refusal(even, "1 2 3 4 5 7", "no such label");
    expect_refusal(even, "1 2 3", "expected 6 labels");
    expect_refusal("burnt-pancake:2", "1 3 2 4", "a piece that does not exist");
    expect_refusal(temporary_file("frobenius.gap", "A := (1,2,3,4,5); B := (2,3,5,4);"),
                   "2 1 3 4 5", "outside the group");
}

Test(stickers, the_tool_solves_them)
{
    cr_expect_str_eq(RUN_TOOL("solve", "pocket", "--stickers", "WGWG OOOO GYGY RRRR WBWB YBYB").out,
                     "R'\n");
    cr_expect_str_eq(RUN_TOOL("solve", "pocket", "--stickers", "GYGY OOOO YBYB RRRR GWGW BWBW").out,
                     "R'\n", "the same cube, held another way");
    cr_expect_str_eq(run_shell("godnum apply rubik 'R U' | godnum solve rubik --stickers -").out,
                     "U' R'\n");
    cr_expect_str_eq(RUN_TOOL("solve", "tests/data/cases/direction.gap", "--colors", "a,a,b,c",
                              "--stickers", "baac")
                         .out,
                     "A'\n");
}

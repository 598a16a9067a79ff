/* Stickers, labels and codes. The first byte picks the puzzle; a second line that starts with '='
 * gives the face colors. Whatever is read must be drawn, and must come back from its code. */
#include "godnum.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum {
    PUZZLES = 4,
    MOST_POINTS = 48,
};

static void draw(const godnum_puzzle *puzzle, const uint16_t *position, const char *face_colors)
{
    godnum_faces *faces = NULL;
    if (godnum_faces_find(puzzle, position, face_colors, &faces, NULL) != GODNUM_OK)
        return;
    for (godnum_net_style style = GODNUM_NET_PLAIN; style <= GODNUM_NET_SVG; style++) {
        char *net = NULL;
        (void)godnum_faces_draw(faces, style, &net, NULL);
        godnum_text_free(net);
    }
    godnum_faces_free(faces);
}

static void round_trip(godnum_codec *codec, const uint16_t *position, size_t points)
{
    char *code = NULL;
    uint16_t back[MOST_POINTS];
    godnum_error error;
    if (godnum_encode(codec, position, &code, &error) == GODNUM_OK &&
        (godnum_decode(codec, code, back, NULL, NULL) != GODNUM_OK ||
         memcmp(back, position, points * sizeof *back) != 0))
        abort();
    godnum_text_free(code);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const names[PUZZLES] = {"pocket", "rubik", "pyraminx", "burnt-pancake:3"};
    static godnum_puzzle *puzzles[PUZZLES];
    static godnum_codec *codecs[PUZZLES];
    if (size == 0)
        return 0;
    const size_t pick = data[0] % PUZZLES;
    if (puzzles[pick] == NULL &&
        (godnum_puzzle_open(names[pick], &puzzles[pick], NULL) != GODNUM_OK ||
         godnum_codec_open(puzzles[pick], NULL, &codecs[pick], NULL) != GODNUM_OK))
        abort();
    char *text = strndup((const char *)data + 1, size - 1);
    if (text == NULL)
        return 0;
    char *face_colors = strstr(text, "\n=");
    if (face_colors != NULL) {
        *face_colors = '\0';
        face_colors += 2;
    }
    uint16_t position[MOST_POINTS];
    godnum_error error;
    if (godnum_position_read(puzzles[pick], text, face_colors, position, &error) == GODNUM_OK ||
        godnum_decode(codecs[pick], text, position, NULL, &error) == GODNUM_OK) {
        draw(puzzles[pick], position, face_colors);
        round_trip(codecs[pick], position, godnum_puzzle_points(puzzles[pick]));
    }
    free(text);
    return 0;
}

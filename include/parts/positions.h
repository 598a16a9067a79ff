/* ---- Single positions ----------------------------------------------------------------------- */

/* Permutations and positions are arrays that the caller provides, with one entry for each of
 * godnum_puzzle_points() slots, numbered from 0. A permutation sends what is in slot a to slot
 * images[a]. A position holds the color now in each slot, as for godnum_visitor. */

/* What the definition calls a color; NULL past the last. */
const char *godnum_puzzle_label(const godnum_puzzle *puzzle, size_t color);

/* Multiplies out a word such as "R U' [R, U]2", left to right. Bandaging plays no part.
 * GODNUM_INVALID: the word is malformed; the message shows it, with a caret under the fault. */
godnum_status godnum_word_evaluate(const godnum_puzzle *puzzle, const char *word, uint16_t *images,
                                   godnum_error *error);

/* Whether the bandaging, if any, allows each move of a word in turn from the start.
 * GODNUM_INVALID: it does not, or the word is malformed or has over a million moves written out. */
godnum_status godnum_word_check(const godnum_puzzle *puzzle, const char *word, godnum_error *error);

typedef struct godnum_cycles {
    const char *text;  /* as in "(1,2)(3,20)", numbered from 1; "()" for the identity */
    const char *order; /* in decimal */
    size_t count;
    const uint32_t *lengths; /* of the cycles, longest first, without fixed points */
    bool odd;
} godnum_cycles;

/* GODNUM_INVALID: `images` is no permutation. */
godnum_status godnum_cycles_find(const uint16_t *images, size_t points, godnum_cycles **cycles,
                                 godnum_error *error);

void godnum_cycles_free(godnum_cycles *cycles);

/* The position to which a permutation takes the start. The arrays must not overlap. */
void godnum_position_after(const godnum_puzzle *puzzle, const uint16_t *images, uint16_t *position);

/* Reads a position from one label a slot or, for a puzzle with faces, from its stickers' colors.
 * `face_colors` is as for godnum_faces_find; with NULL they are worked out from the stickers.
 * GODNUM_INVALID: the text does not fit the puzzle, or shows pieces that it does not have. Whether
 * moves can reach the position is left to the calls that take one. */
godnum_status godnum_position_read(const godnum_puzzle *puzzle, const char *text,
                                   const char *face_colors, uint16_t *position,
                                   godnum_error *error);

/* ---- Faces ---------------------------------------------------------------------------------- */

/* Whether it is a built-in cube or pyraminx, with all its stickers told apart. */
bool godnum_puzzle_has_faces(const godnum_puzzle *puzzle);

typedef struct godnum_faces {
    size_t count;
    size_t stickers;           /* on each face, with its center */
    const char *const *names;  /* by face */
    const char *const *colors; /* by face, then sticker */
} godnum_faces;

/* The stickers of a position. `face_colors` names the faces' colors when solved, as in "R,G,Y,O",
 * or is NULL for the usual ones.
 * GODNUM_INVALID: the puzzle has no faces, or the colors or the position do not fit it. */
godnum_status godnum_faces_find(const godnum_puzzle *puzzle, const uint16_t *position,
                                const char *face_colors, godnum_faces **faces, godnum_error *error);

typedef enum godnum_net_style {
    GODNUM_NET_PLAIN = 0, /* the colors' names */
    GODNUM_NET_ANSI,      /* the names on colored cells, for a terminal */
    GODNUM_NET_SVG
} godnum_net_style;

/* Draws the faces unfolded. GODNUM_INVALID: there is no such style. */
godnum_status godnum_faces_draw(const godnum_faces *faces, godnum_net_style style, char **text,
                                godnum_error *error);

void godnum_faces_free(godnum_faces *faces);

/* ---- Codes ---------------------------------------------------------------------------------- */

/* Numbers a puzzle's positions. The start is 0, and every code is below 2^bits. When all pieces are
 * distinct, the code is the rank of the position's permutation among the group's image lists in
 * lexicographic order. Bandaging plays no part. */
typedef struct godnum_codec godnum_codec;

/* The puzzle must outlive the codec, unchanged. Of the options, which may be NULL, it uses `memory`
 * and `progress`. GODNUM_CANCELLED: the callback asked to stop. */
godnum_status godnum_codec_open(const godnum_puzzle *puzzle, const godnum_options *options,
                                godnum_codec **codec, godnum_error *error);

uint64_t godnum_codec_bits(const godnum_codec *codec);

/* How many codes there are, in decimal. */
const char *godnum_codec_size(const godnum_codec *codec);

/* Whether the codes number exactly the positions that the generators reach. If not, which takes
 * many identical pieces, they number every arrangement of each orbit's labels, and the calls below
 * refuse only those that a twist or parity rules out. */
bool godnum_codec_is_exact(const godnum_codec *codec);

/* A code in decimal. GODNUM_INVALID: no moves reach the position; the message says why. */
godnum_status godnum_encode(godnum_codec *codec, const uint16_t *position, char **code,
                            godnum_error *error);

/* `images` is NULL, or receives a permutation that takes the start to the position.
 * GODNUM_INVALID: the code is no number, or is out of range. */
godnum_status godnum_decode(godnum_codec *codec, const char *code, uint16_t *position,
                            uint16_t *images, godnum_error *error);

/* The same for plain integers. They also fail with GODNUM_INVALID if codes pass 64 bits. */
godnum_status godnum_encode64(godnum_codec *codec, const uint16_t *position, uint64_t *code,
                              godnum_error *error);
godnum_status godnum_decode64(godnum_codec *codec, uint64_t code, uint16_t *position,
                              uint16_t *images, godnum_error *error);

void godnum_codec_free(godnum_codec *codec);

/* ---- Solutions ------------------------------------------------------------------------------ */

/* A solution leads from a position to the start. Of the shortest, it is the first in the order of
 * the moves, whatever the engine, budget and threads. These calls ignore the options' depth,
 * checkpoint, scratch and cluster. */

/* Solves one position. `word` is for godnum_text_free, and is empty for the start.
 * GODNUM_INVALID: no moves solve it, or the engine asked for cannot serve; the message says why.
 * GODNUM_NO_MEMORY, GODNUM_CANCELLED: it stopped short, and *distance is a proven lower bound.
 * GODNUM_MISMATCH: the search failed its own check. */
godnum_status godnum_solve(const godnum_puzzle *puzzle, const godnum_options *options,
                           const uint16_t *position, char **word, uint64_t *distance,
                           godnum_error *error);

/* Keeps what its searches find, so that many positions cost little more than one. */
typedef struct godnum_solver godnum_solver;

/* The puzzle, unchanged, and the options' callback must outlive the solver. `options` may be NULL.
 * GODNUM_INVALID: the options do not fit the puzzle. */
godnum_status godnum_solver_open(const godnum_puzzle *puzzle, const godnum_options *options,
                                 godnum_solver **solver, godnum_error *error);

typedef struct godnum_solution {
    size_t index;         /* of the position, in the call */
    godnum_status status; /* GODNUM_OK; GODNUM_INVALID or GODNUM_NO_MEMORY as for godnum_solve */
    uint64_t distance;    /* after GODNUM_NO_MEMORY, a proven lower bound */
    const char *word;     /* NULL after a failure */
    const char *message;  /* NULL after a success */
} godnum_solution;

/* `solution` lasts until it returns. Return false to stop with GODNUM_CANCELLED. */
typedef bool (*godnum_solution_callback)(const godnum_solution *solution, void *context);

/* Solves `count` positions that lie end to end, on several threads, and answers each in order. One
 * without a solution does not fail the call, which otherwise fails as godnum_solve does. After
 * that the solver can only be freed. */
godnum_status godnum_solver_run(godnum_solver *solver, const uint16_t *positions, size_t count,
                                godnum_solution_callback answer, void *context,
                                godnum_error *error);

void godnum_solver_free(godnum_solver *solver);

/* ---- Antipodes ------------------------------------------------------------------------------ */

#define GODNUM_NO_LIMIT UINT64_MAX

typedef struct godnum_antipodes {
    uint64_t distance; /* the greatest from the start */
    uint64_t count;    /* how many positions lie there */
    size_t word_count;
    const char *const *words; /* a shortest from the start to each */
} godnum_antipodes;

/* Finds the farthest positions, and words for the first `limit` of them in the lexicographic order
 * of their colors. It fails as godnum_count does, and ignores the same options as godnum_solve. */
godnum_status godnum_antipodes_find(const godnum_puzzle *puzzle, const godnum_options *options,
                                    uint64_t limit, godnum_antipodes **antipodes,
                                    godnum_error *error);

void godnum_antipodes_free(godnum_antipodes *antipodes);

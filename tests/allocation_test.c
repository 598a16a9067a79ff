/* Every failed allocation is an error or harmless: never a crash, a leak or a wrong answer. */
#include "support/check.h"
#include "support/files.h"
#include "support/starve.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_POINTS = 64
};

static const char bandaged[] = "Set P 5 2\nSolved\nP\n1 2 3 4 4\n0 0 ? 0 0\nEnd\n"
                               "Move A\nP\n2 3 1 4 5\n1 0 0 0 0\nEnd\nMove B\nP\n1 2 4 5 3\nEnd\n"
                               "Move C\nP\n1 3 4 2 5\nEnd\nBlock\nP\n1 2\nEnd\nIllegal P 5 1\n";
static const char identical[] = "Set P 6 2\nSolved\nP\n1 1 2 2 3 3\n? ? 0 0 0 0\nEnd\n"
                                "Move A\nP\n2 3 4 5 6 1\nEnd\n"
                                "Move B\nP\n2 1 3 4 5 6\n1 1 0 0 0 0\nEnd\n"
                                "MoveSequence S A B\nMoveAlias T A\nIgnore\nEnd\n";
static const char kpuzzle[] =
    "{\"name\": \"a toy with a long name\", \"orbits\": [{\"orbitName\": \"C\", \"numPieces\": 3, "
    "\"numOrientations\": 4}], \"defaultPattern\": {\"C\": {\"pieces\": [0,1,2], \"orientation\": "
    "[0,0,0], \"orientationMod\": [0,2,1]}}, \"moves\": {\"A\": {\"C\": {\"permutation\": [1,2,0], "
    "\"orientationDelta\": [0,1,0]}}}, \"derivedMoves\": {\"S\": \"[A: A2]\"}}";

static godnum_status read_and_show(const void *text, struct outcome *outcome)
{
    godnum_puzzle *puzzle = NULL;
    godnum_error *error = &outcome->error;
    char *shown = NULL;
    godnum_status status = godnum_puzzle_read(text, strlen(text), "test", &puzzle, error);
    if (status == GODNUM_OK)
        status = godnum_puzzle_show(puzzle, &shown, error);
    digest_text(outcome, shown);
    godnum_puzzle_free(puzzle);
    return status;
}

Test(allocation, in_the_readers)
{
    static const char *const definitions[] = {
        bandaged,
        identical,
        kpuzzle,
        "gap> R := (1,2,3)(4,5);;\ngap> T := PermList([2,1]);;\ngap> G := Group(R, T^R * R);",
        "M_A:=(1,2,3,4);\nM_B:=(1,2);\nGen:=[M_A,M_B];\nip:=[[1,2],[3],[4]];\n",
        "sage: S = SymmetricGroup(4)\nsage: r = S([(1,2,3)])\nsage: u = S([4,3,2,1])\n",
        "\uFEFFA = (1 2 3)\r\nB = (3\u00A04)",
    };
    for (size_t i = 0; i < sizeof definitions / sizeof *definitions; i++)
        starve(definitions[i], read_and_show, definitions[i], GODNUM_OK);
}

Test(allocation, while_refusing_a_definition)
{
    static const char *const definitions[] = {"Set P 2 1\nMoev A\nEnd\n", "G := Group((1,2), C);",
                                              "{\"orbits\": [{\"orbitName\": 1}]}"};
    for (size_t i = 0; i < sizeof definitions / sizeof *definitions; i++)
        starve(definitions[i], read_and_show, definitions[i], GODNUM_INVALID);
}

static godnum_status open_and_adjust(const void *name, struct outcome *outcome)
{
    godnum_puzzle *puzzle = NULL;
    godnum_error *error = &outcome->error;
    char *shown = NULL;
    godnum_status status = godnum_puzzle_open(name, &puzzle, error);
    if (status == GODNUM_OK)
        status = godnum_puzzle_select_moves(puzzle, "L2,X", error);
    if (status == GODNUM_OK)
        status = godnum_puzzle_set_colors(puzzle, "a,a,b,b,c", error);
    if (status == GODNUM_OK)
        status = godnum_puzzle_show(puzzle, &shown, error);
    digest_text(outcome, shown);
    godnum_puzzle_free(puzzle);
    return status;
}

Test(allocation, while_opening_and_adjusting)
{
    starve("a family", open_and_adjust, "lrx:5", GODNUM_OK);
    starve("a file", open_and_adjust, temporary_file("lx", "L := (1,2,3,4,5); X := (1,2);"),
           GODNUM_OK);
}

struct job {
    godnum_puzzle *puzzle;
    godnum_options options;
    const char *word;
};

static struct job job_for(const char *source, godnum_engine engine, const char *word)
{
    godnum_puzzle *puzzle = strchr(source, '\n') ? read_puzzle(source) : open_puzzle(source);
    struct job job = {puzzle, GODNUM_OPTIONS_INIT, word};
    job.options.engine = engine;
    job.options.threads = 2;
    return job;
}

static void starve_job(const char *name, scenario *run, struct job job)
{
    starve(formatted("%s, %s, %s", name, godnum_puzzle_name(job.puzzle),
                     godnum_engine_name(job.options.engine)),
           run, &job, GODNUM_OK);
    godnum_puzzle_free(job.puzzle);
}

static godnum_status count(const void *input, struct outcome *outcome)
{
    const struct job *job = input;
    godnum_table *table = NULL;
    const godnum_status status = godnum_count(job->puzzle, &job->options, &table, &outcome->error);
    if (status == GODNUM_OK)
        digest_bytes(outcome, table->counts, table->levels * sizeof *table->counts);
    godnum_table_free(table);
    return status;
}

Test(allocation, in_the_engines)
{
    for (godnum_engine engine = GODNUM_ENGINE_AUTO; engine <= GODNUM_ENGINE_HASHED; engine++)
        starve_job("count", count, job_for("pancake:6", engine, NULL));
    starve_job("count", count, job_for(identical, GODNUM_ENGINE_AUTO, NULL));
    starve_job("count", count, job_for(identical, GODNUM_ENGINE_RANKED, NULL));
    starve_job("count", count, job_for(bandaged, GODNUM_ENGINE_AUTO, NULL));
}

Test(allocation, with_symmetry)
{
    for (godnum_engine engine = GODNUM_ENGINE_ROWS; engine <= GODNUM_ENGINE_HASHED; engine++) {
        struct job job = job_for("topspin:6,4", engine, NULL);
        job.options.symmetry = GODNUM_SYMMETRY_ON;
        starve_job("count", count, job);
    }
}

/* A run that finds a save left by an earlier one would allocate differently. */
static godnum_status count_and_resume(const void *input, struct outcome *outcome)
{
    static unsigned runs;
    struct job job = *(const struct job *)input;
    char directory[1024];
    snprintf(directory, sizeof directory, "%s/%u", job.options.checkpoint, runs++);
    job.options.checkpoint = directory;
    job.options.checkpoint_seconds = 0;
    job.options.depth = 1;
    const godnum_status status = count(&job, outcome);
    job.options.depth = 2;
    return status == GODNUM_OK ? count(&job, outcome) : status;
}

Test(allocation, with_checkpoints)
{
    for (godnum_engine engine = GODNUM_ENGINE_ROWS; engine <= GODNUM_ENGINE_HASHED; engine++) {
        struct job job = job_for("pancake:4", engine, NULL);
        job.options.checkpoint = temporary_path("");
        starve_job("resume", count_and_resume, job);
    }
}

/* A sum, since the order is free. */
static bool add_position(const uint16_t *colors, size_t points, void *sum)
{
    struct outcome one = {0};
    digest_bytes(&one, colors, points * sizeof *colors);
    *(uint64_t *)sum += one.digest;
    return true;
}

static godnum_status describe_and_walk(const void *input, struct outcome *outcome)
{
    const struct job *job = input;
    godnum_info *info = NULL;
    const godnum_status status =
        godnum_describe(job->puzzle, &job->options, &info, &outcome->error);
    godnum_info_free(info);
    if (status != GODNUM_OK)
        return status;
    return godnum_walk_level(job->puzzle, &job->options, 3, add_position, &outcome->digest,
                             &outcome->error);
}

Test(allocation, while_describing_and_walking)
{
    for (godnum_engine engine = GODNUM_ENGINE_ROWS; engine <= GODNUM_ENGINE_HASHED; engine++)
        starve_job("walk", describe_and_walk, job_for("lrx:5", engine, NULL));
}

static godnum_status report(const void *table, struct outcome *outcome)
{
    const godnum_table *tables[] = {table, table};
    godnum_style style = GODNUM_STYLE_INIT;
    godnum_status status = GODNUM_OK;
    for (; style.format <= GODNUM_FORMAT_SVG && status == GODNUM_OK; style.format++) {
        char *text = NULL;
        char *quoted = NULL;
        const size_t shown = style.format == GODNUM_FORMAT_BFILE ? 1 : 2;
        status = godnum_report(tables, shown, &style, &text, &outcome->error);
        if (status == GODNUM_OK)
            status = godnum_quote("=<a, \"b\">", style.format, &quoted, &outcome->error);
        digest_text(outcome, text);
        digest_text(outcome, quoted);
    }
    return status;
}

Test(allocation, in_the_reports)
{
    godnum_puzzle *puzzle = open_puzzle("pancake:5");
    godnum_table *table = NULL;
    cr_assert_eq(godnum_count(puzzle, NULL, &table, NULL), GODNUM_OK);
    starve("reports", report, table, GODNUM_OK);
    godnum_table_free(table);
    godnum_puzzle_free(puzzle);
}

static godnum_status scramble(const struct job *job, uint16_t *images, uint16_t *position,
                              godnum_error *error)
{
    godnum_status status = godnum_word_check(job->puzzle, job->word, error);
    if (status == GODNUM_OK)
        status = godnum_word_evaluate(job->puzzle, job->word, images, error);
    if (status == GODNUM_OK)
        godnum_position_after(job->puzzle, images, position);
    return status;
}

static godnum_status evaluate_and_draw(const void *input, struct outcome *outcome)
{
    const struct job *job = input;
    godnum_error *error = &outcome->error;
    uint16_t images[MAX_POINTS];
    uint16_t position[MAX_POINTS];
    godnum_cycles *cycles = NULL;
    godnum_faces *faces = NULL;
    char *net = NULL;
    godnum_status status = scramble(job, images, position, error);
    if (status == GODNUM_OK)
        status = godnum_cycles_find(images, godnum_puzzle_points(job->puzzle), &cycles, error);
    if (status == GODNUM_OK)
        status = godnum_faces_find(job->puzzle, position, "a,b,c,d,e,f", &faces, error);
    if (status == GODNUM_OK)
        status = godnum_faces_draw(faces, GODNUM_NET_SVG, &net, error);
    if (status == GODNUM_OK)
        status = godnum_position_read(job->puzzle, "aaaa bbbb cccc dddd eeee ffff", "a,b,c,d,e,f",
                                      position, error);
    digest_text(outcome, net);
    godnum_faces_free(faces);
    godnum_cycles_free(cycles);
    return status;
}

static godnum_status encode_and_decode(const void *input, struct outcome *outcome)
{
    const struct job *job = input;
    godnum_error *error = &outcome->error;
    uint16_t images[MAX_POINTS];
    uint16_t position[MAX_POINTS] = {0};
    godnum_codec *codec = NULL;
    char *code = NULL;
    godnum_status status = scramble(job, images, position, error);
    if (status == GODNUM_OK)
        status = godnum_codec_open(job->puzzle, NULL, &codec, error);
    if (status == GODNUM_OK)
        status = godnum_encode(codec, position, &code, error);
    if (status == GODNUM_OK)
        status = godnum_decode(codec, code, position, images, error);
    digest_text(outcome, code);
    digest_bytes(outcome, position, sizeof position);
    godnum_codec_free(codec);
    return status;
}

Test(allocation, with_words_faces_and_codes)
{
    starve_job("draw", evaluate_and_draw, job_for("pocket", GODNUM_ENGINE_AUTO, "[R, U]2 F^-1"));
    starve_job("codes", encode_and_decode, job_for("pocket", GODNUM_ENGINE_AUTO, "R U"));
    starve_job("codes", encode_and_decode, job_for(identical, GODNUM_ENGINE_AUTO, "A B A"));
}

static godnum_status solve(const void *input, struct outcome *outcome)
{
    const struct job *job = input;
    uint16_t images[MAX_POINTS];
    uint16_t position[MAX_POINTS];
    char *word = NULL;
    uint64_t distance = 0;
    godnum_status status = scramble(job, images, position, &outcome->error);
    if (status == GODNUM_OK)
        status =
            godnum_solve(job->puzzle, &job->options, position, &word, &distance, &outcome->error);
    digest_text(outcome, word);
    return status;
}

static godnum_status find_antipodes(const void *input, struct outcome *outcome)
{
    const struct job *job = input;
    godnum_antipodes *antipodes = NULL;
    const godnum_status status =
        godnum_antipodes_find(job->puzzle, &job->options, 2, &antipodes, &outcome->error);
    for (size_t i = 0; status == GODNUM_OK && i < antipodes->word_count; i++)
        digest_bytes(outcome, antipodes->words[i], strlen(antipodes->words[i]));
    godnum_antipodes_free(antipodes);
    return status;
}

Test(allocation, while_solving)
{
    for (godnum_engine engine = GODNUM_ENGINE_AUTO; engine <= GODNUM_ENGINE_HASHED; engine++) {
        starve_job("solve", solve, job_for("lrx:5", engine, "L X L2 X"));
        starve_job("antipodes", find_antipodes, job_for("lrx:5", engine, NULL));
    }
    starve_job("solve", solve, job_for(bandaged, GODNUM_ENGINE_AUTO, "A"));
}

/* Solutions and antipodes in the library, against the oracle, on every way of finding them. */
#include "base/random.h"
#include "support/check.h"
#include "support/files.h"
#include "support/random_puzzle.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

enum {
    SAMPLES = 6,
    MOST_POINTS = 1024,
};

struct trial {
    struct plain_puzzle plain;
    godnum_puzzle *puzzle;
    godnum_options options;
    uint64_t seed;
    struct plain_position scrambled[SAMPLES];
    int64_t distances[SAMPLES];
    const char *words[SAMPLES]; /* the first engine's */
    size_t answered;
};

static void begin_trial(struct trial *trial, uint64_t seed)
{
    const struct puzzle_traits traits = {.twists = seed % 2 == 1,
                                         .identical = seed % 5 >= 3,
                                         .hidden = seed % 11 == 1,
                                         .bandaged = seed % 7 >= 5,
                                         .symmetric = seed % 4 == 2,
                                         .max_positions = 3000};
    *trial = (struct trial){.options = GODNUM_OPTIONS_INIT, .seed = seed};
    random_puzzle(&trial->plain, seed, traits);
    /* The oracle would let no solution end in a banned start. */
    for (uint32_t ban = trial->plain.ban_count; ban-- > 0;)
        if (trial->plain.start.label[trial->plain.bans[ban].slot] == trial->plain.bans[ban].label)
            trial->plain.bans[ban] = trial->plain.bans[--trial->plain.ban_count];
    trial->puzzle = read_plain(&trial->plain);
    trial->options.metric = (godnum_metric)(GODNUM_METRIC_HTM + seed % 3);
    trial->options.symmetry = GODNUM_SYMMETRY_ON;
    trial->options.threads = 1;
}

/* Takes the moves of a random walk that the bandaging allows. */
static void scramble(struct trial *trial, size_t sample, uint16_t *position)
{
    uint64_t seed = trial->seed * SAMPLES + sample;
    const char *word = "";
    trial->scrambled[sample] = trial->plain.start;
    for (size_t step = 0; step < sample * sample * 2; step++) {
        const uint32_t move = random_below(&seed, trial->plain.move_count);
        struct plain_position after;
        if (!plain_apply(&trial->plain, &trial->plain.moves[move], &trial->scrambled[sample],
                         &after))
            continue;
        trial->scrambled[sample] = after;
        word = formatted("%s %c", word, 'A' + move);
    }
    uint16_t images[MOST_POINTS];
    cr_assert_eq(godnum_word_evaluate(trial->puzzle, word, images, NULL), GODNUM_OK);
    cr_assert_eq(godnum_word_check(trial->puzzle, word, NULL), GODNUM_OK);
    godnum_position_after(trial->puzzle, images, position);
    trial->distances[sample] =
        oracle_solving_distance(&trial->plain, trial->options.metric, &trial->scrambled[sample]);
}

static void check_spelling(const struct trial *trial, const char *word)
{
    const godnum_metric metric = trial->options.metric;
    cr_assert(metric == GODNUM_METRIC_HTM || strpbrk(word, "0123456789") == NULL, "%s", word);
    cr_assert(metric != GODNUM_METRIC_FORWARD || strchr(word, '\'') == NULL, "%s", word);
}

static bool check_solution(const godnum_solution *solution, void *context)
{
    struct trial *trial = context;
    const size_t sample = trial->answered++;
    cr_assert_eq(solution->index, sample);
    if (trial->distances[sample] < 0) {
        cr_assert_eq(solution->status, GODNUM_INVALID, "seed %lu", trial->seed);
        return true;
    }
    cr_assert_eq(solution->status, GODNUM_OK, "seed %lu: %s", trial->seed, solution->message);
    cr_assert_eq((int64_t)solution->distance, trial->distances[sample], "seed %lu", trial->seed);
    struct plain_position position = trial->scrambled[sample];
    cr_assert_eq(plain_apply_word(&trial->plain, solution->word, &position),
                 trial->distances[sample], "seed %lu: %s", trial->seed, solution->word);
    cr_assert(plain_same_position(&trial->plain, &position, &trial->plain.start));
    check_spelling(trial, solution->word);
    if (trial->words[sample] == NULL)
        trial->words[sample] = formatted("%s", solution->word);
    cr_assert_str_eq(solution->word, trial->words[sample], "seed %lu", trial->seed);
    return true;
}

/* Counts the trial if the engine takes it. Only a named dense engine may refuse. */
static void tally(uint64_t *served, godnum_engine engine, godnum_status status,
                  const godnum_error *error)
{
    const bool dense = engine == GODNUM_ENGINE_ROWS || engine == GODNUM_ENGINE_RANKED;
    cr_assert(status == GODNUM_OK || (dense && status == GODNUM_INVALID), "%s", error->message);
    served[engine] += status == GODNUM_OK;
}

static void expect_all_served(const uint64_t *served, uint64_t seeds)
{
    for (godnum_engine engine = GODNUM_ENGINE_AUTO; engine <= GODNUM_ENGINE_HASHED; engine++)
        cr_expect_geq(served[engine], seeds / 4, "%s", godnum_engine_name(engine));
}

Test(solve, solutions_are_shortest_and_the_same_on_every_engine)
{
    static struct trial trial;
    static uint16_t positions[SAMPLES * MOST_POINTS];
    uint64_t served[GODNUM_ENGINE_HASHED + 1] = {0};
    for (uint64_t seed = 0; seed < seed_count(90); seed++) {
        begin_trial(&trial, seed);
        for (size_t sample = 0; sample < SAMPLES; sample++)
            scramble(&trial, sample, positions + sample * godnum_puzzle_points(trial.puzzle));
        for (godnum_engine engine = GODNUM_ENGINE_AUTO; engine <= GODNUM_ENGINE_HASHED; engine++) {
            godnum_solver *solver = NULL;
            godnum_error error;
            trial.options.engine = engine;
            trial.answered = 0;
            godnum_status status =
                godnum_solver_open(trial.puzzle, &trial.options, &solver, &error);
            if (status == GODNUM_OK)
                status =
                    godnum_solver_run(solver, positions, SAMPLES, check_solution, &trial, &error);
            tally(served, engine, status, &error);
            cr_assert(status != GODNUM_OK || trial.answered == SAMPLES);
            godnum_solver_free(solver);
        }
        godnum_puzzle_free(trial.puzzle);
    }
    expect_all_served(served, seed_count(90));
}

static void check_antipodes(struct trial *trial, const struct oracle *oracle,
                            const godnum_antipodes *found)
{
    const uint64_t count = oracle->counts[oracle->levels - 1];
    cr_assert_eq(found->distance, oracle->levels - 1, "seed %lu", trial->seed);
    cr_assert_eq(found->count, count, "seed %lu", trial->seed);
    cr_assert_eq(found->word_count, count < SAMPLES ? count : SAMPLES);
    for (size_t index = 0; index < found->word_count; index++) {
        struct plain_position *position = &trial->scrambled[index];
        *position = trial->plain.start;
        cr_assert_eq(plain_apply_word(&trial->plain, found->words[index], position),
                     (int)found->distance, "seed %lu", trial->seed);
        cr_assert_eq(oracle_distance(oracle, position), (int64_t)found->distance);
        check_spelling(trial, found->words[index]);
        for (size_t earlier = 0; earlier < index; earlier++)
            cr_assert_not(plain_same_position(&trial->plain, position, &trial->scrambled[earlier]));
        if (trial->words[index] == NULL)
            trial->words[index] = formatted("%s", found->words[index]);
        cr_assert_str_eq(found->words[index], trial->words[index], "seed %lu", trial->seed);
    }
}

Test(solve, antipodes_match_the_oracle_on_every_engine)
{
    static struct trial trial;
    uint64_t served[GODNUM_ENGINE_HASHED + 1] = {0};
    for (uint64_t seed = 0; seed < seed_count(60); seed++) {
        begin_trial(&trial, seed);
        struct oracle oracle = oracle_search(&trial.plain, trial.options.metric);
        for (godnum_engine engine = GODNUM_ENGINE_AUTO; engine <= GODNUM_ENGINE_HASHED; engine++) {
            godnum_antipodes *found = NULL;
            godnum_error error;
            trial.options.engine = engine;
            tally(served, engine,
                  godnum_antipodes_find(trial.puzzle, &trial.options, SAMPLES, &found, &error),
                  &error);
            if (found != NULL)
                check_antipodes(&trial, &oracle, found);
            godnum_antipodes_free(found);
        }
        oracle_free(&oracle);
        godnum_puzzle_free(trial.puzzle);
    }
    expect_all_served(served, seed_count(60));
}

static int compare_codes(const void *left, const void *right)
{
    const uint64_t first = *(const uint64_t *)left;
    const uint64_t second = *(const uint64_t *)right;
    return (first > second) - (first < second);
}

static void check_distinct(const godnum_puzzle *puzzle, const godnum_antipodes *found)
{
    godnum_codec *codec = NULL;
    cr_assert_eq(godnum_codec_open(puzzle, NULL, &codec, NULL), GODNUM_OK);
    uint64_t *codes = free_later(calloc(found->word_count, sizeof *codes));
    for (size_t index = 0; index < found->word_count; index++) {
        uint16_t images[MOST_POINTS];
        uint16_t position[MOST_POINTS];
        cr_assert_eq(godnum_word_evaluate(puzzle, found->words[index], images, NULL), GODNUM_OK);
        godnum_position_after(puzzle, images, position);
        cr_assert_eq(godnum_encode64(codec, position, &codes[index], NULL), GODNUM_OK);
    }
    qsort(codes, found->word_count, sizeof *codes, compare_codes);
    for (size_t index = 1; index < found->word_count; index++)
        cr_assert_neq(codes[index - 1], codes[index]);
    godnum_codec_free(codec);
}

Test(solve, published_antipodes)
{
    static const struct {
        const char *name;
        godnum_metric metric;
        uint64_t distance;
        uint64_t count;
    } cases[] = {{"pocket", GODNUM_METRIC_QTM, 14, 276},
                 {"pocket", GODNUM_METRIC_HTM, 11, 2644},
                 {"pyraminx", GODNUM_METRIC_HTM, 11, 32}};
    for (size_t index = 0; index < 2 * sizeof cases / sizeof *cases; index++) {
        godnum_puzzle *puzzle = open_puzzle(cases[index / 2].name);
        godnum_options options = GODNUM_OPTIONS_INIT;
        options.metric = cases[index / 2].metric;
        options.symmetry = index % 2 == 0 ? GODNUM_SYMMETRY_OFF : GODNUM_SYMMETRY_ON;
        godnum_antipodes *found = NULL;
        cr_assert_eq(godnum_antipodes_find(puzzle, &options, GODNUM_NO_LIMIT, &found, NULL),
                     GODNUM_OK);
        cr_expect_eq(found->distance, cases[index / 2].distance);
        cr_expect_eq(found->count, cases[index / 2].count);
        cr_expect_eq(found->word_count, found->count);
        check_distinct(puzzle, found);
        godnum_antipodes_free(found);
        godnum_puzzle_free(puzzle);
    }
}

static bool refuse_to_go_on(const godnum_progress *progress, void *context)
{
    (void)context;
    return progress->levels < 5;
}

Test(solve, a_cancelled_search_keeps_its_bound)
{
    godnum_puzzle *puzzle = open_puzzle("rubik");
    uint16_t images[MOST_POINTS];
    uint16_t position[MOST_POINTS];
    static const char superflip[] = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";
    cr_assert_eq(godnum_word_evaluate(puzzle, superflip, images, NULL), GODNUM_OK);
    godnum_position_after(puzzle, images, position);
    godnum_options options = GODNUM_OPTIONS_INIT;
    options.progress = refuse_to_go_on;
    options.memory = 512 << 20;
    char *word = NULL;
    uint64_t bound = 0;
    cr_expect_eq(godnum_solve(puzzle, &options, position, &word, &bound, NULL), GODNUM_CANCELLED);
    cr_expect_null(word);
    cr_expect(bound >= 8 && bound <= 20, "%lu", bound);
    godnum_puzzle_free(puzzle);
}

/* The workloads and targets. Paths are relative to the repository's root. */
#include "goals.h"

#include "base/random.h"

#include <string.h>

#define COUNT "count --quiet --format csv --threads 2 "
#define SOLVE "solve --quiet --format json --threads 2 "
#define TWSEARCH "--nowrite -M 16000 -t 2 -g -a 1 "

#define RACE(title, file, own_options, rival_options, depth)                                       \
    .own = {.name = (title), .arguments = COUNT own_options "bench/" file},                        \
    .rival = {.name = (title),                                                                     \
              .rival = true,                                                                       \
              .arguments = TWSEARCH rival_options "bench/" file,                                   \
              .last_level = (depth)}

/* A whole table in CSV has one line that ends in the total. */
#define TOTAL(positions) .expected = "," #positions "\n", .lines = 1

enum {
    SCRAMBLES = 100000,
    SCRAMBLE_LENGTH = 30,
    POCKET = 0,
    PANCAKE_11 = 5
};

static const struct race races[] = {
    [POCKET] = {RACE("pocket-qtm", "pocket.tws", "--metric qtm ", "-q ", 0), 25, 12.5},
    {RACE("pyraminx", "pyraminx.tws", "", "", 0), 10, 5},
    {RACE("rubik-corners", "rubik-corners.tws", "", "", 0), 200, 100},
    {RACE("rubik-ru", "rubik-ru.tws", "", "", 0), 200, 100},
    {RACE("lrx-11-qtm", "lrx-11.tws", "--metric qtm ", "-q ", 0), 250, 125},
    [PANCAKE_11] = {RACE("pancake-11", "pancake-11.tws", "", "", 0), 450, 225},
    {RACE("six-edges", "six-edges.tws", "", "", 0), 60, 30},
    {RACE("topspin-28-qtm", "topspin-28-two-colour.tws", "--metric qtm ", "-q ", 0), 30, 15},
    {RACE("rubik-depth-7", "rubik.tws", "--depth 7 ", "-F ", 7), 6, 4},
    {RACE("rubik-depth-8", "rubik-rotations.tws", "--depth 8 ", "-F ", 8), 4, 4},
};

static void write_pocket_scrambles(FILE *input)
{
    static const char *const amounts[] = {"", "2", "'"};
    uint64_t random = 1;
    uint32_t face = 0;
    for (uint32_t move = 1; move <= SCRAMBLES * SCRAMBLE_LENGTH; move++) {
        face = (face + 1 + random_below(&random, 2)) % 3;
        fprintf(input, "%c%s%c", "URF"[face], amounts[random_below(&random, 3)],
                move % SCRAMBLE_LENGTH == 0 ? '\n' : ' ');
    }
}

/* twsearch finds no shorter solution. */
static void write_rubik_scramble(FILE *input)
{
    fputs("R U2 F' L D B2 R' F U' L2 B D'\n", input);
}

enum {
    PANCAKE_12,
    PANCAKE_13,
    RUBIK_EDGES
};

static const struct workload workloads[] = {
    [PANCAKE_12] = {"pancake-12", .arguments = COUNT "pancake:12", TOTAL(479001600)},
    [PANCAKE_13] = {"pancake-13", .arguments = COUNT "pancake:13", TOTAL(6227020800)},
    [RUBIK_EDGES] = {"rubik-edges", .arguments = COUNT "rubik-edges", TOTAL(980995276800)},
    {"edges-renumbered", .arguments = COUNT "--metric htm bench/edges-renumbered.gap",
     TOTAL(980995276800)},
    {"rubik-phase1", .arguments = COUNT "rubik-phase1", TOTAL(2217093120)},
    {"scratch", .arguments = COUNT "pancake:13 --memory 512M --scratch build/scratch",
     TOTAL(6227020800)},
    {"long-cycle", .arguments = "count --threads 2 --level 510510 bench/long-cycle.gap",
     .expected = "1\n", .lines = 1},
    {"solve-pocket", .arguments = SOLVE "pocket", .write_input = write_pocket_scrambles,
     .expected = "\"solution\"", .lines = SCRAMBLES},
    {"solve-rubik", .arguments = SOLVE "rubik", .write_input = write_rubik_scramble,
     .expected = "\"distance\": 12,", .lines = 1},
};

static const struct workload one_thread = {"pancake-12 on one thread",
                                           .arguments = "count --format csv --threads 1 pancake:12",
                                           TOTAL(479001600)};

#define GIB 0x1p30

static const struct goal goals[] = {
    {"rubik-depth-7", "bytes a position", PEAK_MEMORY, 16, .unit = 109043123},
    {"pancake-12", "speed on 2 threads over 1", SPEED_UP, 1.7, .reference = &one_thread},
    {"pancake-13", "bits a position", PEAK_MEMORY, 2.35, .unit = 6227020800 / 8.0},
    {"pancake-13", "time over twsearch's pancake-11", TIME_SHARE, 0.6,
     .reference = &races[PANCAKE_11].rival},
    {"rubik-phase1", "time over pancake-13", TIME_SHARE, 2, .reference = &workloads[PANCAKE_13]},
    {"long-cycle", "time over pancake-12", TIME_SHARE, 3, .reference = &workloads[PANCAKE_12]},
    {"solve-pocket", "time over twsearch's pocket-qtm", TIME_SHARE, 10,
     .reference = &races[POCKET].rival},
    {"solve-rubik", "GiB for 12 moves", PEAK_MEMORY, 1, .unit = GIB},
    {"rubik-edges", "GiB", PEAK_MEMORY, 8, .unit = GIB, .on_request = true},
    {"rubik-edges", "time over twsearch's pancake-11", TIME_SHARE, 10,
     .reference = &races[PANCAKE_11].rival, .on_request = true},
    {"edges-renumbered", "time over rubik-edges", TIME_SHARE, 1.1,
     .reference = &workloads[RUBIK_EDGES], .on_request = true},
    {"scratch", "time over pancake-13", TIME_SHARE, 6, .reference = &workloads[PANCAKE_13],
     .on_request = true},
};

const struct race *race_at(size_t index)
{
    return index < sizeof races / sizeof *races ? &races[index] : NULL;
}

const struct goal *goal_at(size_t index)
{
    return index < sizeof goals / sizeof *goals ? &goals[index] : NULL;
}

const struct workload *find_workload(const char *name)
{
    for (size_t i = 0; race_at(i) != NULL; i++)
        if (strcmp(races[i].own.name, name) == 0)
            return &races[i].own;
    for (size_t i = 0; i < sizeof workloads / sizeof *workloads; i++)
        if (strcmp(workloads[i].name, name) == 0)
            return &workloads[i];
    return NULL;
}

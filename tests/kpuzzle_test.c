/* The reader of cubing.js's KPuzzle JSON. */
#include "support/files.h"
#include "support/reading.h"

#include <criterion/criterion.h>

/* Lets the cases write ` for a double quote. */
static const char *json(const char *text)
{
    char *copy = formatted("%s", text);
    for (char *quote = strchr(copy, '`'); quote != NULL; quote = strchr(quote, '`'))
        *quote = '"';
    return copy;
}

#define ORBITS "{`orbits`: [{`orbitName`: `P`, `numPieces`: 4, `numOrientations`: 1}],\n"
#define HEAD ORBITS "`defaultPattern`: {`P`: {`pieces`: [0,1,2,3]}},\n"
#define MOVE(name, row) "`" name "`: {`P`: {`permutation`: [" row "]}}"
#define MOVES HEAD "`moves`: {" MOVE("A", "3,0,1,2") ",\n" MOVE("B", "1,0,2,3") "},\n"
#define DERIVED(members) json(MOVES "`derivedMoves`: {\n" members "}}")
#define BOTH "A=(1,2,3,4) B=(1,2)"

Test(kpuzzle, three_spellings_mean_the_same)
{
    const struct reading readings[] = {
        {json("{`orbits`: {`P`: {`numPieces`: 2, `orientations`: 2}},"
              "`startPieces`: {`P`: {`permutation`: [0,0], `orientation`: [0,1]}},"
              "`moves`: {`A`: {`P`: {`permutation`: [1,0], `orientation`: [1,0]}}}}"),
         "A=(1,3,2,4)", "abba", NULL},
        {json("{`orbits`: {`P`: {`numPieces`: 2, `numOrientations`: 2}},"
              "`startStateData`: {`P`: {`pieces`: [0,0], `orientation`: [0,1]}},"
              "`moves`: {`A`: {`P`: {`permutation`: [1,0], `orientation`: [1,0]}}},"
              "`experimentalDerivedMoves`: {`y`: `A2`}}"),
         "A=(1,3,2,4) | y=(1,2)(3,4)", "abba", "rotations"},
        {json("{`$schema`: 1, `orbits`: [{`orbitName`: `P`, `numPieces`: 2, `numOrientations`: 2}],"
              "`defaultPattern`: {`P`: {`pieces`: [0,0], `orientation`: [0,1]}},"
              "`moves`: {`A`: {`P`: {`permutation`: [1,0], `orientationDelta`: [1,0]}, `Q`: 0}}}"),
         "A=(1,3,2,4)", "abba", "'Q'"},
        {json("{`orbits`: [{`orbitName`: `P`, `numPieces`: 3, `numOrientations`: 4}],"
              "`defaultPattern`: {`P`: {`pieces`: [0,1,2], `orientationMod`: [0,2,1]}},"
              "`moves`: {`A`: {`P`: {`permutation`: [0,1,2], `orientationDelta`: [0,0,2]}}}}"),
         "A=(9,11)(10,12)", "abcdefefgggg", NULL},
    };
    check_readings(readings, COUNT_OF(readings));
}

Test(kpuzzle, derived_moves_are_algorithms)
{
    const struct reading readings[] = {
        {DERIVED("`S`: `[A: B]`"), BOTH " S=(1,4)", NULL, NULL},
        {DERIVED("`S`: `[A, B]`"), BOTH " S=(1,4,2)", NULL, NULL},
        {DERIVED("`S`: `(2T . B)2' // twice`, `2T`: `A2 B A2'`"), BOTH " 2T=(3,4) | S=()", NULL,
         "powers of earlier moves: S"},
        {DERIVED("`S`: `A'`, `T`: `A2`, `B`: `_`"), BOTH " | S=(1,4,3,2) T=(1,3)(2,4)", NULL,
         "S, T"},
        /* The amount comes off first, then the whole token is tried, then its inverse. */
        {DERIVED("`A2`: `A B`, `S`: `A2`"), BOTH " A2=(2,3,4) | S=(1,3)(2,4)", NULL, "S"},
        {DERIVED("`Rw2`: `A B`, `S`: `Rw2'`"), BOTH " Rw2=(2,3,4) | S=(2,4,3)", NULL, "S"},
        {DERIVED("`T'`: `A B`, `S`: `T`"), BOTH " T'=(2,3,4) | S=(2,4,3)", NULL, "S"},
    };
    check_readings(readings, COUNT_OF(readings));
}

Test(kpuzzle, errors_name_the_line_and_the_path)
{
    const struct refusal refusals[] = {
        {json(HEAD "`moves`: {" MOVE("A", "0,1,2,3") ",\n" MOVE("B", "0,0,1,2") "}}"), 4,
         "moves.B.P.permutation: the row is not a permutation: 0 appears twice"},
        {json(HEAD "`moves`: {" MOVE("A", "1,2,3,4") "}}"), 3, "4 is outside 0 to 3"},
        {json(HEAD "`moves`: {" MOVE("A", "1,0") "}}"), 3, "moves.A.P.permutation: the row is too"},
        {json(HEAD "`moves`: {" MOVE("A", "1,0,\n`2`,3") "}}"), 4,
         "permutation[2]: expected a whole"},
        {json(HEAD "`moves`: {" MOVE("A", "1,0,2.5,3") "}}"), 3, "permutation[2]: expected"},
        {json(HEAD "`moves`: {`A`: {`P`: {}}}}"), 3, "moves.A.P.permutation: missing"},
        {json(HEAD "`moves`: {`A`: {},\n`A`: {}}}"), 4, "repeated"},
        {json(HEAD "`moves`: {`A B`: {}}}"), 3, "blank"},
        {json(HEAD "`moves`: []}"), 3, "moves: expected an object"},
        {json(HEAD "`moves`: {}}"), 3, "there are none"},
        {json(HEAD "`moves`: {\n"), 3, "bad JSON"},
        {json(HEAD "`moves` {}}"), 3, "bad JSON"},
        {json(MOVES "`x`: 0}, {}"), 5, "bad JSON"},
        {json(ORBITS "`moves`: {}}"), 1, "defaultPattern: missing"},
        {json(ORBITS
              "`defaultPattern`: {`P`: {`pieces`: [0,1,2,3],\n`orientationMod`: [0,0,0,2]}}}"),
         3, "defaultPattern.P.orientationMod: each must be 0 or a divisor of 1"},
        {json("{`orbits`: [\n{`orbitName`: `P`, `numPieces`: 0, `numOrientations`: 1}]}"), 2,
         "orbits[0]: 'P' needs at least 1 piece"},
        {json("{`P`: {`pieces`: [0,1]}}"), 1, "a pattern"},
        {DERIVED("`S`: `A C`"), 6, "derivedMoves.S: unknown move 'C'"},
        {DERIVED("`S`: `T`,\n`T`: `[A: S]`"), 6, "in terms of itself"},
        {DERIVED("`S`: 3"), 6, "derivedMoves.S: expected an algorithm"},
    };
    check_refusals(refusals, COUNT_OF(refusals));
}

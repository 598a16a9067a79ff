/* godnum: count the positions of a permutation puzzle at each distance from its start.
 *
 * Errors. A call that can fail returns a godnum_status and, when `error` is not NULL, explains the
 * failure there. Every such call can return GODNUM_NO_MEMORY. The library never prints or exits,
 * but GMP and the OpenMP runtime end the process when their own allocations fail.
 *
 * Ownership. An object returned through a pointer to a pointer belongs to the caller, who passes it
 * to the matching _free call; those accept NULL. It is NULL after a failure unless the call says
 * otherwise. Strings and arrays inside an object live as long as the object. The library keeps no
 * pointer to its arguments.
 *
 * Threads. Calls on different objects, and calls that take the same object as const, may run at the
 * same time. Callbacks run on the calling thread.
 *
 * Growth. Later releases add fields only at the end of a struct, so never allocate one that the
 * library returns, and start options from GODNUM_OPTIONS_INIT. */
#ifndef GODNUM_H
#define GODNUM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

#define GODNUM_VERSION "0.1.0"

/* The version of the library in use, which may be later than the header's. */
const char *godnum_version(void);

/* ---- Errors --------------------------------------------------------------------------------- */

typedef enum godnum_status {
    GODNUM_OK = 0,
    GODNUM_MISMATCH,  /* a verification, or the search's own check, failed */
    GODNUM_INVALID,   /* bad input, or a request that this puzzle or machine cannot serve */
    GODNUM_NO_MEMORY, /* the budget or the system's memory ran out */
    GODNUM_IO_FAILED, /* a write failed, or the disk is too small */
    GODNUM_CANCELLED  /* a callback asked to stop */
} godnum_status;

typedef struct godnum_error {
    godnum_status status;
    char message[1024]; /* no final newline; starts with "file:line: " where there is one */
} godnum_error;

/* Releases text that the library returned through a char **. */
void godnum_text_free(char *text);

/* ---- Puzzles -------------------------------------------------------------------------------- */

typedef struct godnum_puzzle godnum_puzzle;

typedef enum godnum_metric {
    GODNUM_METRIC_DEFAULT = 0, /* the puzzle's own */
    GODNUM_METRIC_HTM,         /* every power of a generator is one move */
    GODNUM_METRIC_QTM,         /* a generator or its inverse */
    GODNUM_METRIC_FORWARD      /* generators only: a directed graph */
} godnum_metric;

/* Opens a built-in puzzle by name, a definition file by path, or standard input for "-".
 * GODNUM_INVALID: there is no such puzzle, or its definition is malformed. */
godnum_status godnum_puzzle_open(const char *name, godnum_puzzle **puzzle, godnum_error *error);

/* Reads a definition in any supported format. `name` stands for the file in messages.
 * GODNUM_INVALID: the definition is malformed or passes a limit. */
godnum_status godnum_puzzle_read(const char *text, size_t length, const char *name,
                                 godnum_puzzle **puzzle, godnum_error *error);

/* Keeps only the listed generators, as in "R,U,F2"; a listed power becomes the generator.
 * GODNUM_INVALID: a name is unknown. A failure leaves the puzzle as it was. */
godnum_status godnum_puzzle_select_moves(godnum_puzzle *puzzle, const char *moves,
                                         godnum_error *error);

/* Gives each point a label, as in "a,a,b,b"; points with equal labels are identical.
 * GODNUM_INVALID: the list does not fit the puzzle. A failure leaves the puzzle as it was. */
godnum_status godnum_puzzle_set_colors(godnum_puzzle *puzzle, const char *colors,
                                       godnum_error *error);

/* Writes a definition that godnum_puzzle_read turns back into the same puzzle. */
godnum_status godnum_puzzle_show(const godnum_puzzle *puzzle, char **text, godnum_error *error);

const char *godnum_puzzle_name(const godnum_puzzle *puzzle);
godnum_metric godnum_puzzle_metric(const godnum_puzzle *puzzle);
uint32_t godnum_puzzle_points(const godnum_puzzle *puzzle);

/* What the reader skipped or assumed, one sentence a note; NULL past the last. */
const char *godnum_puzzle_note(const godnum_puzzle *puzzle, size_t index);

void godnum_puzzle_free(godnum_puzzle *puzzle);

typedef struct godnum_builtin {
    const char *name;    /* a family shows its parameters, as in "pancake:N" */
    const char *alias;   /* or NULL */
    const char *summary; /* a few words */
    const char *size;    /* a family's size as a formula, such as "N!"; NULL for a single puzzle */
    godnum_metric metric;
} godnum_builtin;

/* The catalogue, in static storage; NULL past its end. */
const godnum_builtin *godnum_builtin_at(size_t index);

/* ---- Options -------------------------------------------------------------------------------- */

typedef enum godnum_engine {
    GODNUM_ENGINE_AUTO = 0,
    GODNUM_ENGINE_ROWS,
    GODNUM_ENGINE_RANKED,
    GODNUM_ENGINE_HASHED
} godnum_engine;

typedef enum godnum_kernel {
    GODNUM_KERNEL_AUTO = 0,
    GODNUM_KERNEL_PORTABLE,
    GODNUM_KERNEL_AVX2,
    GODNUM_KERNEL_AVX512,
    GODNUM_KERNEL_NEON
} godnum_kernel;

typedef enum godnum_symmetry {
    GODNUM_SYMMETRY_AUTO = 0, /* where it saves time or memory */
    GODNUM_SYMMETRY_OFF,
    GODNUM_SYMMETRY_ON /* as much as the engine can use, even where that is slower */
} godnum_symmetry;

/* The names that the tool uses, such as "htm", "rows" and "avx2"; NULL for no such value. */
const char *godnum_metric_name(godnum_metric metric);
const char *godnum_engine_name(godnum_engine engine);
const char *godnum_kernel_name(godnum_kernel kernel);

typedef struct godnum_progress {
    uint64_t levels;        /* how many are finished; 0 while planning */
    const uint64_t *counts; /* their sizes */
    uint64_t reached;       /* the sum of those */
    double positions;       /* the size of the space, or 0 while unknown */
    double fraction;        /* how much of the level in hand is done, from 0 to 1 */
    double seconds;         /* since the call began */
} godnum_progress;

/* Runs several times a second. Return false to stop the search with GODNUM_CANCELLED. */
typedef bool (*godnum_progress_callback)(const godnum_progress *progress, void *context);

/* Joins processes into one search. Every member makes the same call with the same puzzle and
 * options, and all get the same table. Each operation is collective, runs on the calling thread
 * and must not return after a failure. */
typedef struct godnum_cluster {
    uint32_t member;  /* this process, from 0 */
    uint32_t members; /* how many there are */
    /* Replaces each value by its sum over the members. */
    void (*sum)(void *context, uint64_t *values, size_t count);
    /* Sends each member i the next send_sizes[i] bytes of `send`, and stores the receive_sizes[i]
     * bytes from each in turn in `receive`. Neither total reaches 2^31. */
    void (*exchange)(void *context, const void *send, const uint64_t *send_sizes, void *receive,
                     const uint64_t *receive_sizes);
    void *context;
} godnum_cluster;

#define GODNUM_ALL_LEVELS UINT64_MAX

/* A zero asks for the default in every field after `checkpoint_seconds`. */
typedef struct godnum_options {
    size_t size;               /* sizeof(godnum_options), as the caller was compiled */
    uint64_t depth;            /* the last level to count */
    double checkpoint_seconds; /* the least time between saves; 0 saves every level */
    godnum_metric metric;
    godnum_engine engine;
    godnum_kernel kernel;
    godnum_symmetry symmetry;
    uint32_t threads;       /* default: what OpenMP offers */
    uint32_t layout;        /* the row engine's Nth-best layout, from 1 */
    uint64_t memory;        /* bytes; default: 80% of what is available */
    const char *checkpoint; /* a directory to save in and resume from */
    const char *scratch;    /* a directory for tables beyond `memory` */
    godnum_progress_callback progress;
    void *context; /* handed to `progress` */
    const godnum_cluster *cluster;
} godnum_options;

#define GODNUM_OPTIONS_INIT                                                                        \
    {                                                                                              \
        sizeof(godnum_options), GODNUM_ALL_LEVELS, 300.0, GODNUM_METRIC_DEFAULT,                   \
            GODNUM_ENGINE_AUTO, GODNUM_KERNEL_AUTO, GODNUM_SYMMETRY_AUTO, 0, 0, 0, NULL, NULL,     \
            NULL, NULL, NULL                                                                       \
    }

/* ---- Counting ------------------------------------------------------------------------------- */

typedef struct godnum_table {
    const char *puzzle;
    godnum_metric metric;
    size_t move_count;
    const char *const *moves;
    const char *fingerprint; /* 32 hex digits that identify the moves, start and bandaging */
    const char *positions;   /* the size of the space in decimal, or NULL while unknown */
    bool complete;           /* whether the last level is the farthest */
    size_t levels;
    const uint64_t *counts; /* positions at distance 0 to levels - 1 */

    /* How it was counted. Only these fields depend on the machine. */
    godnum_engine engine;
    godnum_kernel kernel;
    uint32_t threads;
    uint32_t symmetries;
    double seconds;
    uint64_t peak_bytes;
    uint64_t bytes_read;  /* bits of the table that the search read, in bytes */
    uint64_t bytes_moved; /* the part of those that came from scratch files or other members */
} godnum_table;

/* Counts the positions at each distance. `options` may be NULL.
 * GODNUM_INVALID: the engine, kernel, layout or checkpoint cannot serve this puzzle.
 * GODNUM_MISMATCH: the search failed its own check.
 * GODNUM_NO_MEMORY, GODNUM_IO_FAILED, GODNUM_CANCELLED: it stopped short. If it had begun, *table
 * holds the finished levels and must be freed. */
godnum_status godnum_count(const godnum_puzzle *puzzle, const godnum_options *options,
                           godnum_table **table, godnum_error *error);

void godnum_table_free(godnum_table *table);

/* Receives a position: colors[slot] is the color now in that slot, where colors are numbered from 0
 * in order of first appearance in the start. Return false to stop with GODNUM_CANCELLED. */
typedef bool (*godnum_visitor)(const uint16_t *colors, size_t points, void *context);

/* Shows `visit` each position at exactly `distance` once, in no set order. It fails as godnum_count
 * does, and ignores the options' depth, checkpoint, scratch and cluster. */
godnum_status godnum_walk_level(const godnum_puzzle *puzzle, const godnum_options *options,
                                uint64_t distance, godnum_visitor visit, void *context,
                                godnum_error *error);

typedef struct godnum_layout {
    uint64_t blocks;
    uint32_t rows;  /* in a block */
    uint32_t lanes; /* in a row */
    uint32_t symmetries;
    uint64_t memory_bytes;
} godnum_layout;

typedef struct godnum_info {
    const char *puzzle;
    godnum_metric metric;
    size_t move_count;
    const char *const *moves;
    const char *fingerprint;
    const char *positions; /* in decimal, or NULL when only a search can tell */
    godnum_engine engine;
    godnum_kernel kernel;
    uint32_t symmetries;
    uint64_t memory_bytes;  /* what the search would hold; the budget, if it would run that out */
    uint64_t scratch_bytes; /* and on disk */
    uint64_t budget_bytes;
    bool fits; /* whether it is expected to reach the last level asked for */
    size_t layout_count;
    const godnum_layout *const *layouts; /* the row engine's, best first */
} godnum_info;

/* Says what godnum_count would do, without searching. GODNUM_INVALID: as for godnum_count. */
godnum_status godnum_describe(const godnum_puzzle *puzzle, const godnum_options *options,
                              godnum_info **info, godnum_error *error);

void godnum_info_free(godnum_info *info);

#include "parts/positions.h"
#include "parts/reports.h"

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif

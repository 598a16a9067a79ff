/* Times one whole process, from before it starts until it has been reaped. */
#ifndef GODNUM_BENCH_MEASURE_H
#define GODNUM_BENCH_MEASURE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum {
    MAX_LEVELS = 512
};

struct workload {
    const char *name;
    bool rival;            /* whether it runs twsearch, not godnum */
    const char *arguments; /* split at blanks */
    void (*write_input)(FILE *input);
    uint32_t last_level; /* if not 0, the process is stopped once it has printed this level */

    /* If not NULL, exactly `lines` lines of the output must hold this text. */
    const char *expected;
    uint64_t lines;
};

struct sample {
    double seconds;
    double peak_bytes;
    size_t levels; /* of the table, if it printed one */
    uint64_t counts[MAX_LEVELS];
};

/* After a failure it has said why on standard error. */
bool measure(const char *program, const struct workload *workload, struct sample *sample);

#endif

/* The files that commands read whole: tables, results and jobs. */
#ifndef GODNUM_CLI_INPUT_H
#define GODNUM_CLI_INPUT_H

#include "godnum.h"

struct input {
    const char *name; /* for messages */
    char *bytes;      /* for the caller to free; NULL after a failure */
    size_t length;
};

/* "-" is standard input. */
godnum_status input_read(struct input *input, const char *path, godnum_error *error);

godnum_status read_results(const char *path, godnum_results **results, godnum_error *error);

#endif

/* Results go to standard output, or to a file that appears whole or not at all. */
#ifndef GODNUM_CLI_OUTPUT_H
#define GODNUM_CLI_OUTPUT_H

#include "godnum.h"

#include <limits.h>
#include <stdio.h>

struct output {
    FILE *stream; /* print here unchecked: output_close finds any failure */
    const char *path;
    char target[PATH_MAX]; /* the file to replace; empty for a device or a pipe */
    char draft[PATH_MAX];  /* the name of the file being written, while it has one */
    bool out_of_memory;
};

/* `path` is the value of --output; NULL and "-" mean standard output. Open before a long search,
 * so that a bad path is found at once. After a success, call output_close or output_discard. */
godnum_status output_open(struct output *output, const char *path, godnum_error *error);

/* Prints a user's string as plain text in `format`, as godnum_quote spells it. */
void output_quote(struct output *output, godnum_format format, const char *string);

/* Puts the file in place. GODNUM_IO_FAILED: a write failed, and an earlier file is untouched. */
godnum_status output_close(struct output *output, godnum_error *error);

/* Leaves an earlier file as it was. */
void output_discard(struct output *output);

/* Closes after GODNUM_OK; otherwise discards, and returns `status`. */
godnum_status output_finish(struct output *output, godnum_status status, godnum_error *error);

/* For output that is worth having after a failure too, such as a mismatch: closes unless `status`
 * is GODNUM_INVALID, and returns the graver of the two outcomes. */
godnum_status output_conclude(struct output *output, godnum_status status, godnum_error *error);

/* Opens, prints and closes. */
godnum_status output_text(const char *path, const char *text, godnum_error *error);

/* Whether standard output is a terminal whose user has not declined colors. */
bool output_takes_color(void);

#endif

/* Expectations on a run of the tool. Each shows the whole run when it fails. */
#ifndef GODNUM_TESTS_EXPECT_H
#define GODNUM_TESTS_EXPECT_H

#include "support/files.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <jansson.h>
#include <string.h>

/* The run exits with `status`, and has `phrase` in its output or among its messages. */
void expect_run(struct run run, int status, const char *phrase);

/* The run succeeds and prints exactly `out`. */
void expect_output(struct run run, const char *out);

/* Parses text that must be JSON. The caller releases it. */
json_t *parse_json(const char *text);

/* A file's text, which lasts as long as the test. */
const char *text_of(const char *path);

#endif

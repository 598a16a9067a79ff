/* Runs a scenario again and again, failing each of its allocations in turn. */
#ifndef GODNUM_TESTS_STARVE_H
#define GODNUM_TESTS_STARVE_H

#include "godnum.h"

struct outcome {
    godnum_error error;
    uint64_t digest; /* of all that the scenario got back */
};

/* Makes library calls until one fails, frees what they returned, and gives the last status. */
typedef godnum_status scenario(const void *input, struct outcome *outcome);

void digest_bytes(struct outcome *outcome, const void *bytes, size_t length);

/* Frees the text, which may be NULL. */
void digest_text(struct outcome *outcome, char *text);

/* Each run must end in GODNUM_NO_MEMORY with a message, or else just as the run does in which
 * nothing fails, whose status must be `usual`. None may leak. */
void starve(const char *name, scenario *run, const void *input, godnum_status usual);

#endif

/* Errors and notes. A command explains a failure in its godnum_error and returns the status; the
 * dispatcher prints the message and picks the exit code. */
#ifndef GODNUM_CLI_MESSAGES_H
#define GODNUM_CLI_MESSAGES_H

#include "godnum.h"

/* The arguments may quote the message that this one replaces. An empty message prints nothing. */
__attribute__((format(printf, 3, 4))) void explain(godnum_error *error, godnum_status status,
                                                   const char *format, ...);

/* Macros, so that analyzers see that they yield no success. */
#define STOP(error, status, ...) (explain(error, status, __VA_ARGS__), (status))
#define REFUSE(error, ...) STOP(error, GODNUM_INVALID, __VA_ARGS__)
#define OUT_OF_MEMORY(error) STOP(error, GODNUM_NO_MEMORY, "out of memory")

/* Passes a failure up. Only for functions that hold nothing to release. */
#define CHECK(call)                                                                                \
    do {                                                                                           \
        const godnum_status checked = (call);                                                      \
        if (checked != GODNUM_OK)                                                                  \
            return checked;                                                                        \
    } while (0)

/* The status of a command that has done two things: a stop by the user, then a mismatch, then bad
 * input outweigh the rest. */
godnum_status graver(godnum_status one, godnum_status other);

/* Prints "godnum: " and a line on standard error, with control codes made harmless. */
__attribute__((format(printf, 1, 2))) void complain(const char *format, ...);

struct suggestion {
    char text[96];
};

/* "; did you mean 'NEAREST'?", or nothing if no name is near. */
struct suggestion suggest(const char *name, const char *const *names, size_t count);

#endif

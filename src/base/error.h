/* Reporting a failure to the caller. */
#ifndef GODNUM_BASE_ERROR_H
#define GODNUM_BASE_ERROR_H

#include "godnum.h"

/* Records a failure in `error`, which may be NULL. */
__attribute__((format(printf, 3, 4))) void error_set(godnum_error *error, godnum_status status,
                                                     const char *format, ...);

/* Records a failure and yields its status. A macro, so that analysers see that it is no success. */
#define FAIL(error, status, ...) (error_set(error, status, __VA_ARGS__), (status))

static inline godnum_status out_of_memory(godnum_error *error)
{
    return FAIL(error, GODNUM_NO_MEMORY, "out of memory");
}

/* Passes a failure up. Only for functions that hold nothing to release. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const godnum_status tried = (call);                                                        \
        if (tried != GODNUM_OK)                                                                    \
            return tried;                                                                          \
    } while (0)

#endif

/* Shortens the time for which an idle OpenMP thread spins, unless the user has chosen one. By
 * default that is milliseconds, and a spinning thread can hold the very core that the thread it
 * waits for needs. Some 50 microseconds still bridge the gap between one short level and the next.
 *
 * libgomp reads the environment in a constructor, which this one precedes in a static link. As a
 * shared library it has read it already. LLVM's runtime reads it at first use. */
#include <stdlib.h>

__attribute__((constructor(101))) static void shorten_waiting(void)
{
    if (getenv("OMP_WAIT_POLICY") != NULL)
        return;
    (void)setenv("GOMP_SPINCOUNT", "3000", 0);
    (void)setenv("KMP_BLOCKTIME", "1", 0);
}

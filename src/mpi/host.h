/* Ranks that share a machine. */
#ifndef GODNUM_MPI_HOST_H
#define GODNUM_MPI_HOST_H

#include <stdint.h>

/* Lowers this rank's default number of threads to its share of the cores, and returns its share of
 * the default memory budget, or 0 if it has the machine to itself. Collective. */
uint64_t share_host(void);

#endif

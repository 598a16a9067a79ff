/* Standard input, which a launcher gives to the first rank only. */
#ifndef GODNUM_MPI_INPUT_H
#define GODNUM_MPI_INPUT_H

#include <stdbool.h>

/* If the command line names "-" as the puzzle, gives every rank a copy of the first one's standard
 * input as its own. Collective; false with errno on a failure, which must end the job. */
bool share_input(int argc, char **argv);

#endif

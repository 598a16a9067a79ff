/* Counting as the command line asks, for the commands that build on `count`. */
#ifndef GODNUM_CLI_COUNT_H
#define GODNUM_CLI_COUNT_H

#include "cli/command.h"

/* godnum_count in arguments->metrics[index], with progress and signals. With several metrics, each
 * keeps its checkpoints in a directory of its own under --checkpoint. */
godnum_status count_metric(const struct arguments *arguments, const godnum_puzzle *puzzle,
                           size_t index, godnum_table **table, godnum_error *error);

/* Makes --level, if it was given, the depth. */
godnum_status limit_to_level(struct arguments *arguments, godnum_error *error);

#endif

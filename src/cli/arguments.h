/* From words to a struct arguments, in two steps: sort the words, then check and convert them. */
#ifndef GODNUM_CLI_ARGUMENTS_H
#define GODNUM_CLI_ARGUMENTS_H

#include "cli/command.h"

/* Sorts words into options and operands. `operands` needs room for `count` entries. */
godnum_status arguments_sort(struct arguments *arguments, const char *const *words, size_t count,
                             const char **operands, godnum_error *error);

/* Checks sorted arguments against their command, which the caller has set, and converts them. */
godnum_status arguments_convert(struct arguments *arguments, godnum_error *error);

#endif

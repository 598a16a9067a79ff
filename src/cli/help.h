/* The texts of --help. The shell completions read them, so their layout is an interface. */
#ifndef GODNUM_CLI_HELP_H
#define GODNUM_CLI_HELP_H

#include "cli/command.h"

#include <stdio.h>

void print_overview(FILE *stream, const struct command *const *commands, size_t count);
void print_command_help(FILE *stream, const struct command *command);

#endif

/* godnum verify PUZZLE --against FILE. */
#ifndef GODNUM_CLI_AGAINST_H
#define GODNUM_CLI_AGAINST_H

#include "cli/command.h"

godnum_status verify_against(const struct arguments *arguments, godnum_error *error);

#endif

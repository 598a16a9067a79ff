/* The whole tool as one call, for main and for the distributed tool. */
#ifndef GODNUM_CLI_TOOL_H
#define GODNUM_CLI_TOOL_H

#include "godnum.h"

/* Runs a command line and returns the exit code. With a cluster, every member makes this call, the
 * only command is `count`, and only member 0 prints or writes. */
int tool_main(int argc, char **argv, const godnum_cluster *cluster);

#endif

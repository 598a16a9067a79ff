/* The tool on one machine. */
#include "cli/tool.h"

int main(int argc, char **argv)
{
    return tool_main(argc, argv, NULL);
}

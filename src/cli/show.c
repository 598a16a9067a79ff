/* godnum show. */
#include "cli/command.h"
#include "cli/output.h"

static godnum_status run_show(const struct arguments *arguments, godnum_error *error)
{
    godnum_puzzle *puzzle = NULL;
    CHECK(open_puzzle(arguments, arguments->operands[0], &puzzle, error));
    char *text = NULL;
    godnum_status status = godnum_puzzle_show(puzzle, &text, error);
    if (status == GODNUM_OK)
        status = output_text(arguments->given[OPTION_OUTPUT], text, error);
    godnum_text_free(text);
    godnum_puzzle_free(puzzle);
    return status;
}

const struct command show_command = {
    .name = "show",
    .operands = "PUZZLE",
    .summary = "print a puzzle's definition",
    .help = "Prints the puzzle's points, moves and start as a definition that every command\n"
            "reads back. Edit it to make a variant of a built-in puzzle.\n\n"
            "Example:\n"
            "  godnum show rubik --moves R,U --output two-faces.txt\n",
    .least_operands = 1,
    .most_operands = 1,
    .options = PUZZLE_OPTIONS | OPTION(OUTPUT),
    .idle = SEARCH_OPTIONS & ~OPTION(METRIC),
    .run = run_show,
};

/* The copy goes to a nameless temporary file, so that the tool reads it as it would any input. */
#include "mpi/input.h"

#include <mpi.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    PART_BYTES = 1 << 16,
    /* Just past the readers' limit, so that they refuse an endless input. */
    MOST_PARTS = (64 << 20) / PART_BYTES + 1,
};

static bool names_standard_input(int argc, char **argv)
{
    for (int word = 1; word < argc; word++)
        if (strcmp(argv[word], "-") == 0 && strcmp(argv[word - 1], "--output") != 0 &&
            strcmp(argv[word - 1], "-o") != 0)
            return true;
    return false;
}

static bool broadcast_into(FILE *copy)
{
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    char bytes[PART_BYTES];
    int length = PART_BYTES;
    for (int part = 0; part < MOST_PARTS && length == PART_BYTES; part++) {
        if (rank == 0)
            length = (int)fread(bytes, 1, sizeof bytes, stdin);
        MPI_Bcast(&length, 1, MPI_INT, 0, MPI_COMM_WORLD);
        MPI_Bcast(bytes, length, MPI_BYTE, 0, MPI_COMM_WORLD);
        if (ferror(stdin) || fwrite(bytes, 1, (size_t)length, copy) != (size_t)length)
            return false;
    }
    return true;
}

bool share_input(int argc, char **argv)
{
    if (!names_standard_input(argc, argv))
        return true;
    FILE *copy = tmpfile();
    if (copy == NULL)
        return false;
    const bool shared = broadcast_into(copy) && fflush(copy) == 0 &&
                        dup2(fileno(copy), STDIN_FILENO) >= 0 && fseek(stdin, 0, SEEK_SET) == 0;
    return fclose(copy) == 0 && shared;
}

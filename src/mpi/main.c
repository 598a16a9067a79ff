/* The tool on many machines: a godnum_cluster on MPI, under the tool's own `count`. MPI's default
 * error handler ends the whole job when an operation fails, and mpirun does when a rank dies. */
#include "cli/tool.h"
#include "mpi/host.h"
#include "mpi/input.h"

#include <inttypes.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MOST_VALUES_A_CALL = 1 << 20,
    MOST_VOTES = 2,
};

/* A wait this long is worth a nap, and the nap adds little to it. */
static const double patience_seconds = 5e-3;
static const struct timespec nap = {.tv_nsec = 200000};

/* MPI counts bytes in ints: four arrays of them, one entry a rank. */
struct world {
    size_t ranks;
    int *counts;
};

/* Ranks wait at a vote while the first saves or counts alone. A blocking call would spin there, on
 * cores that the first may need. */
static void sum_votes(uint64_t *votes, size_t count)
{
    const double began = MPI_Wtime();
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Iallreduce(MPI_IN_PLACE, votes, (int)count, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD,
                   &request);
    for (int done = 0; !done;) {
        MPI_Request_get_status(request, &done, MPI_STATUS_IGNORE);
        if (!done && MPI_Wtime() - began > patience_seconds)
            (void)nanosleep(&nap, NULL);
    }
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void sum(void *context, uint64_t *values, size_t count)
{
    (void)context;
    if (count <= MOST_VOTES) {
        sum_votes(values, count);
        return;
    }
    for (size_t first = 0; first < count; first += MOST_VALUES_A_CALL) {
        const size_t part = count - first < MOST_VALUES_A_CALL ? count - first : MOST_VALUES_A_CALL;
        MPI_Allreduce(MPI_IN_PLACE, values + first, (int)part, MPI_UINT64_T, MPI_SUM,
                      MPI_COMM_WORLD);
    }
}

/* Writes the sizes, and after them their offsets. */
static void lay_out(int *counts, const uint64_t *sizes, size_t ranks)
{
    int offset = 0;
    for (size_t rank = 0; rank < ranks; rank++) {
        counts[rank] = (int)sizes[rank];
        counts[ranks + rank] = offset;
        offset += counts[rank];
    }
}

static void exchange(void *context, const void *send, const uint64_t *send_sizes, void *receive,
                     const uint64_t *receive_sizes)
{
    const struct world *world = context;
    int *out = world->counts;
    int *in = world->counts + 2 * world->ranks;
    lay_out(out, send_sizes, world->ranks);
    lay_out(in, receive_sizes, world->ranks);
    MPI_Alltoallv(send, out, out + world->ranks, MPI_BYTE, receive, in, in + world->ranks, MPI_BYTE,
                  MPI_COMM_WORLD);
}

static _Noreturn void give_up(void)
{
    perror("godnum-mpi: cannot begin");
    MPI_Abort(MPI_COMM_WORLD, 3);
    abort();
}

/* Runs the tool with `budget` as its --memory, unless the command line has one. */
static int run_within(uint64_t budget, int argc, char **argv, const godnum_cluster *cluster)
{
    bool given = budget == 0 || argc < 2;
    for (int word = 1; word < argc; word++)
        given |= strncmp(argv[word], "--memory", strlen("--memory")) == 0;
    if (given)
        return tool_main(argc, argv, cluster);
    char option[48];
    (void)snprintf(option, sizeof option, "--memory=%" PRIu64 "K", budget >> 10);
    char **words = calloc((size_t)argc + 2, sizeof *words);
    if (words == NULL)
        give_up();
    words[0] = argv[0];
    words[1] = option;
    memcpy(words + 2, argv + 1, ((size_t)argc - 1) * sizeof *words);
    const int code = tool_main(argc + 1, words, cluster);
    free(words);
    return code;
}

static int run(int argc, char **argv)
{
    int rank = 0;
    int ranks = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    struct world world = {(size_t)ranks, calloc(4 * (size_t)ranks, sizeof(int))};
    if (world.counts == NULL || !share_input(argc, argv))
        give_up();
    const godnum_cluster cluster = {.member = (uint32_t)rank,
                                    .members = (uint32_t)ranks,
                                    .sum = sum,
                                    .exchange = exchange,
                                    .context = &world};
    int code = run_within(share_host(), argc, argv, &cluster);
    free(world.counts);
    /* Only the first rank knows whether the output was written, and mpirun reports any rank's code.
     */
    (void)fflush(NULL);
    MPI_Bcast(&code, 1, MPI_INT, 0, MPI_COMM_WORLD);
    return code;
}

int main(int argc, char **argv)
{
    int provided = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    const int code = run(argc, argv);
    MPI_Finalize();
    return code;
}

/* A launcher may bind each rank to cores of its own, or leave them all free to use every core.
 * Either way, a rank's share is its cores divided by the ranks that may run on them. */
#include "mpi/host.h"

#include "godnum.h"

#include <mpi.h>
#include <omp.h>
#include <sched.h>
#include <stdlib.h>

/* The most ranks that may run on any one core of this rank's. */
static int rivals_for_cores(MPI_Comm host, int ranks)
{
#ifdef __linux__
    cpu_set_t mine;
    const int known = sched_getaffinity(0, sizeof mine, &mine) == 0;
    int users[CPU_SETSIZE];
    for (size_t core = 0; core < CPU_SETSIZE; core++)
        users[core] = !known || CPU_ISSET(core, &mine);
    MPI_Allreduce(MPI_IN_PLACE, users, CPU_SETSIZE, MPI_INT, MPI_SUM, host);
    int most = 1;
    for (size_t core = 0; known && core < CPU_SETSIZE; core++)
        if (CPU_ISSET(core, &mine) && users[core] > most)
            most = users[core];
    return known ? most : ranks;
#else
    (void)host;
    return ranks;
#endif
}

/* The library tells its default budget when it describes a search. */
static uint64_t default_budget(void)
{
    godnum_puzzle *puzzle = NULL;
    godnum_info *info = NULL;
    if (godnum_puzzle_open("pancake:3", &puzzle, NULL) == GODNUM_OK)
        (void)godnum_describe(puzzle, NULL, &info, NULL);
    const uint64_t budget = info != NULL ? info->budget_bytes : 0;
    godnum_info_free(info);
    godnum_puzzle_free(puzzle);
    return budget;
}

uint64_t share_host(void)
{
    MPI_Comm host = MPI_COMM_NULL;
    int ranks = 1;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
    MPI_Comm_size(host, &ranks);
    const int threads = omp_get_max_threads() / rivals_for_cores(host, ranks);
    MPI_Comm_free(&host);
    if (getenv("OMP_NUM_THREADS") == NULL)
        omp_set_num_threads(threads > 1 ? threads : 1);
    return ranks > 1 ? default_budget() / (uint64_t)ranks : 0;
}

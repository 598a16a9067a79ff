/* Any bytes as a job file, and its first jobs as count's arguments. No file is opened. */
#include "cli/arguments.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void parse(const godnum_job *job)
{
    const char **operands = calloc(job->word_count, sizeof *operands);
    if (job->word_count == 0 || operands == NULL)
        abort();
    struct arguments arguments;
    godnum_error error;
    if (arguments_sort(&arguments, job->words, job->word_count, operands, &error) == GODNUM_OK) {
        arguments.command = &count_command;
        (void)arguments_convert(&arguments, &error);
    }
    free(operands);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    godnum_jobs *jobs = NULL;
    if (godnum_jobs_read((const char *)data, size, "fuzz", &jobs, NULL) != GODNUM_OK)
        return 0;
    for (size_t i = 0; i < jobs->count && i < 16; i++)
        parse(jobs->jobs[i]);
    godnum_jobs_free(jobs);
    return 0;
}

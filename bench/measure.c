/* No shell stands between the clock and the process, since some runs take two milliseconds. */
#include "measure.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_ARGUMENTS = 32,
    MAX_COMMAND = 1024
};

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* Returns the child's id, or 0. */
static pid_t start(const char *program, const char *arguments, int input, int output)
{
    char words[MAX_COMMAND];
    snprintf(words, sizeof words, "%s", arguments);
    char *command[MAX_ARGUMENTS + 1] = {(char *)program};
    char *rest = words;
    for (size_t count = 1; rest != NULL && count < MAX_ARGUMENTS; count++)
        command[count] = strsep(&rest, " ");

    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0)
        return 0;
    pid_t child = 0;
    const bool started = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO) == 0 &&
                         posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO) == 0 &&
                         posix_spawnp(&child, program, &actions, NULL, command, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    return started ? child : 0;
}

/* In "Dist 2 cnt 9 tot 12", or "... scnt 243 ..." where cnt counts symmetry classes. */
static const char *rival_count(const char *line)
{
    if (strncmp(line, "Dist ", strlen("Dist ")) != 0)
        return NULL;
    const char *count = strstr(line, " scnt ") ? strstr(line, " scnt ") : strstr(line, " cnt ");
    return count != NULL ? strchr(count + 1, ' ') : NULL;
}

/* In the fourth column of godnum's CSV. */
static const char *own_count(const char *line)
{
    for (int column = 1; column < 4; column++) {
        line = strchr(line, ',');
        if (line++ == NULL)
            return NULL;
    }
    return line;
}

static bool has_reached_last_level(const struct workload *workload, const struct sample *sample)
{
    return workload->last_level > 0 && sample->levels > workload->last_level;
}

/* Returns how many lines held the expected text. */
static uint64_t read_output(FILE *output, const struct workload *workload, struct sample *sample)
{
    uint64_t matches = 0;
    char *line = NULL;
    size_t capacity = 0;
    while (!has_reached_last_level(workload, sample) && getline(&line, &capacity, output) >= 0) {
        matches += workload->expected != NULL && strstr(line, workload->expected) != NULL;
        const char *digits = workload->rival ? rival_count(line) : own_count(line);
        const uint64_t count = digits != NULL ? strtoull(digits, NULL, 10) : 0;
        if (count > 0 && sample->levels < MAX_LEVELS)
            sample->counts[sample->levels++] = count;
    }
    free(line);
    return matches;
}

/* Returns what went wrong, or NULL. */
static const char *follow(pid_t child, FILE *output, double started,
                          const struct workload *workload, struct sample *sample)
{
    const uint64_t matches = read_output(output, workload, sample);
    const double output_ended = now();
    const bool stopped = has_reached_last_level(workload, sample);
    if (stopped)
        kill(child, SIGKILL);
    int status = 0;
    struct rusage usage;
    if (wait4(child, &status, 0, &usage) != child)
        return "was lost";
    sample->seconds = (stopped ? output_ended : now()) - started;
    sample->peak_bytes = 1024 * (double)usage.ru_maxrss;
    if (!stopped && status != 0)
        return "failed";
    return matches == workload->lines ? NULL : "gave the wrong answer";
}

static const char *run_on(FILE *input, const char *program, const struct workload *workload,
                          struct sample *sample)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return "got no pipe";
    FILE *output = fdopen(ends[0], "r");
    const double started = now();
    const pid_t child = output ? start(program, workload->arguments, fileno(input), ends[1]) : 0;
    close(ends[1]);
    const char *fault = child ? follow(child, output, started, workload, sample) : "did not start";
    if (output != NULL)
        fclose(output);
    else
        close(ends[0]);
    return fault;
}

bool measure(const char *program, const struct workload *workload, struct sample *sample)
{
    *sample = (struct sample){0};
    const char *fault = "got no input file";
    FILE *input = tmpfile();
    if (input != NULL) {
        if (workload->write_input != NULL)
            workload->write_input(input);
        if (fseek(input, 0, SEEK_SET) == 0)
            fault = run_on(input, program, workload, sample);
        fclose(input);
    }
    if (fault != NULL)
        fprintf(stderr, "bench: `%s %s` %s\n", program, workload->arguments, fault);
    return fault == NULL;
}

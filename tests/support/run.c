/* The child's streams are temporary files, so that no pipe can fill and block it. */
#include "support/run.h"

#include "support/files.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

enum {
    MAX_ARGUMENTS = 64,
    CANNOT_RUN = 127
};

const char *build_path(const char *name)
{
    const char *build = getenv("GODNUM_BUILD");
    if (build == NULL)
        build = free_later(realpath("build", NULL));
    cr_assert_not_null(build, "run the tests from the repository's root");
    return formatted("%s/%s", build, name);
}

static void redirect(int stream, const char *path, int flags)
{
    const int file = open(path, flags, 0600);
    if (file < 0 || dup2(file, stream) < 0)
        _exit(CANNOT_RUN);
    if (file != stream)
        close(file);
}

static struct process start(const char *input, const char *const *command)
{
    static unsigned started;
    started++;
    const char *in_path = input ? temporary_file(formatted(".in%u", started), input) : "/dev/null";
    struct process process = {.out_path = temporary_file(formatted(".out%u", started), ""),
                              .err_path = temporary_file(formatted(".err%u", started), "")};
    process.id = fork();
    if (process.id == 0) {
#ifdef __linux__
        /* A test that fails or overruns must not leave a search running. */
        prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
        /* A shell that runs the tests in the background has them ignore this. */
        signal(SIGINT, SIG_DFL);
        redirect(STDIN_FILENO, in_path, O_RDONLY);
        redirect(STDOUT_FILENO, process.out_path, O_WRONLY);
        redirect(STDERR_FILENO, process.err_path, O_WRONLY);
        execv(command[0], (char *const *)command);
        _exit(CANNOT_RUN);
    }
    cr_assert(process.id > 0, "cannot start %s", command[0]);
    return process;
}

struct process start_tool(const char *input, const char *const *arguments)
{
    const char *command[MAX_ARGUMENTS + 2] = {build_path("godnum")};
    for (size_t i = 0; arguments[i] != NULL; i++) {
        cr_assert(i < MAX_ARGUMENTS);
        command[i + 1] = arguments[i];
    }
    return start(input, command);
}

struct run finish_process(struct process process)
{
    int status = 0;
    cr_assert(waitpid(process.id, &status, 0) == process.id);
    return (struct run){.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
                        .out = free_later(read_whole_file(process.out_path, NULL)),
                        .err = free_later(read_whole_file(process.err_path, NULL))};
}

struct run run_tool(const char *input, const char *const *arguments)
{
    return finish_process(start_tool(input, arguments));
}

struct run run_shell(const char *format, ...)
{
    char *command = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&command, format, arguments);
    va_end(arguments);
    cr_assert(length >= 0);
    const char *script = formatted("PATH=\"$0:$PATH\"; %s", (char *)free_later(command));
    return finish_process(
        start(NULL, (const char *const[]){"/bin/sh", "-c", script, build_path(""), NULL}));
}

/* Runs the tool, or any command, as a user would.
 *
 *     const struct run run = RUN_TOOL("count", "pocket", "--level", "1");
 *     cr_assert_str_eq(run.out, "9\n", "%s", run.err);
 *
 * There is nothing to free: the strings last as long as the test. */
#ifndef GODNUM_TESTS_RUN_H
#define GODNUM_TESTS_RUN_H

#include <sys/types.h>

struct run {
    int status; /* the exit code, or minus the signal that killed it */
    const char *out;
    const char *err;
};

/* For a test that sends signals: start, kill(process.id, ...), finish. */
struct process {
    pid_t id;
    const char *out_path;
    const char *err_path;
};

/* `arguments` ends in NULL and leaves out the tool's name. `input` may be NULL. */
struct run run_tool(const char *input, const char *const *arguments);
struct process start_tool(const char *input, const char *const *arguments);
struct run finish_process(struct process process);

#define RUN_TOOL(...) run_tool(NULL, (const char *const[]){__VA_ARGS__, NULL})
#define RUN_TOOL_ON(input, ...) run_tool(input, (const char *const[]){__VA_ARGS__, NULL})
#define START_TOOL(...) start_tool(NULL, (const char *const[]){__VA_ARGS__, NULL})

/* Runs a command in sh, where `godnum` is the tool under test. */
__attribute__((format(printf, 1, 2))) struct run run_shell(const char *format, ...);

/* The absolute path of a file in the build directory, such as "godnum". */
const char *build_path(const char *name);

#endif

/* Gives every test a time limit, which Criterion's own --timeout does only for tests that already
 * have one. Criterion starts this program again for each test, so a process that inherits the mark
 * is a test. One that overruns dies of SIGALRM and is reported as a crash. */
#include <stdlib.h>
#include <unistd.h>

enum {
    DEFAULT_SECONDS = 300
};

__attribute__((constructor)) static void set_deadline(void)
{
    if (getenv("GODNUM_TEST_STARTED") == NULL) {
        setenv("GODNUM_TEST_STARTED", "1", 1);
        /* Tests run side by side, so an idle thread must not spin. */
        setenv("OMP_WAIT_POLICY", "passive", 0);
        return;
    }
    const char *seconds = getenv("GODNUM_TEST_SECONDS");
    alarm(seconds == NULL ? DEFAULT_SECONDS : (unsigned)strtoul(seconds, NULL, 10));
}

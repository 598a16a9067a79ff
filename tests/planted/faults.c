/* Tests that must fail under the sanitizers. If one passes, so would a real fault. */
#include <criterion/criterion.h>
#include <limits.h>
#include <stdlib.h>

static void *volatile block;
static volatile int number = INT_MAX;

Test(planted, leak)
{
    /* Several, since a stale copy of the last address may linger in a register. */
    for (int i = 0; i < 8; i++)
        block = malloc(1);
    block = NULL;
}

Test(planted, overflow)
{
    number = number + 1;
}

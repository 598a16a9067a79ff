/* A run may survive its failure: some allocations only buy speed. */
#include "support/starve.h"

#include "support/failing.h"

#include <criterion/criterion.h>
#include <string.h>
#include <xxhash.h>

void digest_bytes(struct outcome *outcome, const void *bytes, size_t length)
{
    outcome->digest = XXH3_64bits_withSeed(bytes, length, outcome->digest);
}

void digest_text(struct outcome *outcome, char *text)
{
    if (text != NULL)
        digest_bytes(outcome, text, strlen(text));
    godnum_text_free(text);
}

void starve(const char *name, scenario *run, const void *input, godnum_status usual)
{
    struct outcome expected = {0};
    cr_assert_eq(run(input, &expected), usual, "%s: %s", name, expected.error.message);
    size_t refusals = 0;
    struct allocation_record record = {.failed = true};
    for (size_t index = 0; record.failed; index++) {
        struct outcome outcome = {0};
        fail_allocation(index);
        const godnum_status status = run(input, &outcome);
        record = stop_failing();
        const bool refused = record.failed && status == GODNUM_NO_MEMORY &&
                             outcome.error.status == status && *outcome.error.message != '\0';
        const bool unharmed = status == usual && outcome.digest == expected.digest;
        cr_assert(refused || unharmed, "%s: allocation %zu gave status %d, or a wrong result: %s",
                  name, index, status, outcome.error.message);
        cr_assert_eq(record.leaks, 0, "%s: allocation %zu left %zu leaks", name, index,
                     record.leaks);
        refusals += refused;
    }
    cr_assert_gt(refusals, 0, "%s allocates nothing", name);
}

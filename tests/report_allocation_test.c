/* A failed allocation in the writers, or in the readers of tables, results and jobs, is an error.
 */
#include "support/expect.h"
#include "support/starve.h"

static godnum_status read_claims(const void *text, struct outcome *outcome)
{
    godnum_claims *claims = NULL;
    const godnum_status status =
        godnum_claims_read(text, strlen(text), "test", &claims, &outcome->error);
    for (size_t i = 0; claims != NULL && i < claims->count; i++)
        digest_bytes(outcome, claims->claims[i]->counts,
                     claims->claims[i]->levels * sizeof(uint64_t));
    godnum_claims_free(claims);
    return status;
}

static godnum_status read_jobs(const void *text, struct outcome *outcome)
{
    godnum_jobs *jobs = NULL;
    const godnum_status status =
        godnum_jobs_read(text, strlen(text), "test", &jobs, &outcome->error);
    for (size_t i = 0; jobs != NULL && i < jobs->count; i++)
        for (size_t word = 0; word < jobs->jobs[i]->word_count; word++)
            digest_bytes(outcome, jobs->jobs[i]->words[word], strlen(jobs->jobs[i]->words[word]));
    godnum_jobs_free(jobs);
    return status;
}

static godnum_status read_and_write(const void *text, struct outcome *outcome)
{
    godnum_results *results = NULL;
    godnum_status status =
        godnum_results_read(text, strlen(text), "test", &results, &outcome->error);
    godnum_style style = GODNUM_STYLE_INIT;
    for (; status == GODNUM_OK && style.format <= GODNUM_FORMAT_SVG; style.format++) {
        char *written = NULL;
        const size_t count = style.format == GODNUM_FORMAT_BFILE ? 1 : results->count;
        status = godnum_report(results->tables, count, &style, &written, &outcome->error);
        digest_text(outcome, written);
    }
    godnum_results_free(results);
    return status;
}

Test(report_allocation, in_readers_and_writers)
{
    const char *saved = text_of("tests/fixtures/results/schema-1-partial.json");
    starve("rows", read_claims, "d,count,total\n0,1,1\n1,9,10\nTotal,10\n", GODNUM_OK);
    starve("terms", read_claims, "1, 9, 54\nTotal: 64\n", GODNUM_OK);
    starve("bad rows", read_claims, "0 1 1\n1 9 6\n2 54 27\n", GODNUM_INVALID);
    starve("jobs", read_jobs, "\"pancake:3..4 --metric htm,qtm\"\n", GODNUM_OK);
    starve("results", read_and_write, saved, GODNUM_OK);
}

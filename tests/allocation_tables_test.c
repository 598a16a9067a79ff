/* As allocation_test.c, for the readers of tables, saved results and job files. */
#include "support/check.h"
#include "support/starve.h"

#include <criterion/criterion.h>
#include <string.h>

static void digest_claim(struct outcome *outcome, const godnum_claim *claim)
{
    digest_bytes(outcome, claim->counts, claim->levels * sizeof *claim->counts);
}

static godnum_status read_claims(const void *text, struct outcome *outcome)
{
    godnum_claims *claims = NULL;
    const godnum_status status =
        godnum_claims_read(text, strlen(text), "test", &claims, &outcome->error);
    for (size_t i = 0; status == GODNUM_OK && i < claims->count; i++)
        digest_claim(outcome, claims->claims[i]);
    godnum_claims_free(claims);
    return status;
}

static godnum_status read_results(const void *text, struct outcome *outcome)
{
    godnum_results *results = NULL;
    char *report = NULL;
    godnum_status status =
        godnum_results_read(text, strlen(text), "test", &results, &outcome->error);
    if (status == GODNUM_OK)
        status = godnum_report(results->tables, results->count, NULL, &report, &outcome->error);
    digest_text(outcome, report);
    godnum_results_free(results);
    return status;
}

static godnum_status read_jobs(const void *text, struct outcome *outcome)
{
    godnum_jobs *jobs = NULL;
    const godnum_status status =
        godnum_jobs_read(text, strlen(text), "test", &jobs, &outcome->error);
    for (size_t i = 0; status == GODNUM_OK && i < jobs->count; i++)
        digest_bytes(outcome, jobs->jobs[i]->words[0], strlen(jobs->jobs[i]->words[0]));
    godnum_jobs_free(jobs);
    return status;
}

static godnum_status open_published(const void *unused, struct outcome *outcome)
{
    (void)unused;
    godnum_published *published = NULL;
    const godnum_status status = godnum_published_open(&published, &outcome->error);
    for (size_t i = 0; status == GODNUM_OK && i < published->count; i++)
        digest_claim(outcome, published->publications[i]->claim);
    godnum_published_free(published);
    return status;
}

Test(allocation, in_the_table_readers)
{
    static const char *const tables[] = {
        "1, 3, 6, 11, 3\n",
        "Dist 0 cnt 1 tot 1 in 0\nDist 1 cnt 3 tot 4 in 0\n",
        "<table><tr><td>0</td><td>1</td></tr><tr><td>1</td><td>3</td></tr></table>",
    };
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++)
        starve(tables[i], read_claims, tables[i], GODNUM_OK);
}

Test(allocation, while_reading_reports_back)
{
    godnum_puzzle *puzzle = open_puzzle("pancake:4");
    godnum_table *table = NULL;
    cr_assert_eq(godnum_count(puzzle, NULL, &table, NULL), GODNUM_OK);
    const godnum_table *tables[] = {table};
    godnum_style style = GODNUM_STYLE_INIT;
    for (; style.format <= GODNUM_FORMAT_BFILE; style.format++) {
        char *text = NULL;
        cr_assert_eq(godnum_report(tables, 1, &style, &text, NULL), GODNUM_OK);
        starve(text, read_claims, text, GODNUM_OK);
        if (style.format == GODNUM_FORMAT_JSON)
            starve("a saved result", read_results, text, GODNUM_OK);
        godnum_text_free(text);
    }
    godnum_table_free(table);
    godnum_puzzle_free(puzzle);
}

Test(allocation, in_jobs_and_the_published_tables)
{
    starve("jobs", read_jobs, "# two\npancake:4..6 --metric qtm\n'a file' --depth 2\n", GODNUM_OK);
    starve("published tables", open_published, NULL, GODNUM_OK);
}

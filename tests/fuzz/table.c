/* Any bytes as a table and as a saved result. What is read must be fit to use. */
#include "godnum.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void try_claims(const char *text, size_t size)
{
    godnum_claims *claims = NULL;
    const godnum_status status = godnum_claims_read(text, size, "fuzz", &claims, NULL);
    if (status != GODNUM_OK && status != GODNUM_INVALID)
        abort();
    for (size_t i = 0; claims != NULL && i < claims->count; i++)
        if (claims->claims[i]->levels == 0 ||
            (claims->count > 1 && claims->claims[i]->metric == GODNUM_METRIC_DEFAULT))
            abort();
    godnum_claims_free(claims);
}

static void try_results(const char *text, size_t size)
{
    godnum_results *results = NULL;
    if (godnum_results_read(text, size, "fuzz", &results, NULL) != GODNUM_OK)
        return;
    godnum_style style = GODNUM_STYLE_INIT;
    style.scale = size % 2 == 0 ? GODNUM_SCALE_LOG : GODNUM_SCALE_LINEAR;
    for (; style.format <= GODNUM_FORMAT_SVG; style.format++) {
        char *written = NULL;
        const size_t count = style.format == GODNUM_FORMAT_BFILE ? 1 : results->count;
        if (godnum_report(results->tables, count, &style, &written, NULL) != GODNUM_OK)
            abort();
        godnum_text_free(written);
    }
    godnum_results_free(results);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_claims((const char *)data, size);
    try_results((const char *)data, size);
    return 0;
}

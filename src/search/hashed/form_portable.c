/* Canonical forms in plain C, for any processor and any number of points. */
#include "search/hashed/form.h"

/* The compiler maps this to SSE2 or NEON, which every supported processor has. */
typedef uint8_t byte_vector __attribute__((vector_size(16), may_alias));

uint32_t form_rank_portable(const struct form *form, const struct parent *parent, uint32_t move,
                            uint16_t *views)
{
    byte_vector sums[MAX_VIEWS / sizeof(byte_vector)];
    const uint32_t vectors = form->hash_stride / sizeof(byte_vector);
    memset(sums, 0, form->hash_stride);
    for (uint32_t digit = 0; digit < form->stored_count; digit++) {
        const void *row = form_hash_row(form, parent, form->sources[move], digit);
        for (uint32_t i = 0; i < vectors; i++)
            sums[i] += ((const byte_vector *)row)[i];
    }
    const uint8_t *hashes = (const uint8_t *)sums;
    uint8_t least = UINT8_MAX;
    for (uint32_t view = 0; view < form->view_count; view++)
        least = hashes[view] < least ? hashes[view] : least;
    uint32_t count = 0;
    for (uint32_t view = 0; view < form->view_count; view++) {
        views[count] = (uint16_t)view;
        count += hashes[view] == least;
    }
    return count;
}

void form_write_portable(const struct form *form, const struct parent *parent, uint32_t move,
                         uint32_t view, uint32_t *key)
{
    const struct packing *packing = &form->packing;
    const bool inverted = view >= form->symmetries.count;
    const size_t symmetry = inverted ? view - form->symmetries.count : view;
    const point *reads = form->reads + symmetry * form->stored_count;
    const point *first = inverted ? parent->slots : form->sources[move];
    const point *second = inverted ? form->moves[move] : parent->colors;
    const point *digits = form->digits + symmetry * form->graph->color_count;
    struct key_writer writer = {.next = key};
    for (uint32_t field = 0, begin = 0; field < packing->field_count; field++) {
        const uint32_t end = begin + packing->span;
        uint32_t value = 0;
        for (uint32_t i = end < form->stored_count ? end : form->stored_count; i-- > begin;)
            value = value * packing->digits[i].radix + digits[second[first[reads[i]]]];
        key_append(&writer, value, packing->widths[field]);
        begin = end;
    }
    key_finish(&writer, key + packing->words);
}

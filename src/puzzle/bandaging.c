/* The two rules that make a move depend on the position: glue and bans. */
#include "puzzle/graph.h"

enum {
    TOUCHED = 1,
    UNTOUCHED = 2,
};

bool graph_may_move(const struct graph *graph, const point *position, uint32_t move)
{
    if (graph->touched == NULL)
        return true;
    const uint8_t *touched = graph->touched + (size_t)move * graph->degree;
    uint8_t fates[MAX_POINTS]; /* by color: what the move does to its points */
    memset(fates, 0, graph->color_count);
    for (uint32_t slot = 0; slot < graph->degree; slot++)
        fates[position[slot]] |= touched[slot] != 0 ? TOUCHED : UNTOUCHED;
    for (uint32_t index = 0; index < graph->bandaging.glue_count; index++) {
        const struct glue *glue = &graph->bandaging.glues[index];
        unsigned fate = 0;
        for (uint32_t member = 0; member < glue->count; member++)
            fate |= fates[glue->colors[member]];
        if (fate == (TOUCHED | UNTOUCHED))
            return false;
    }
    return true;
}

bool graph_may_reach(const struct graph *graph, const point *position)
{
    for (uint32_t index = 0; index < graph->bandaging.ban_count; index++) {
        const struct ban *ban = &graph->bandaging.bans[index];
        if (position[ban->slot] == ban->color)
            return false;
    }
    return true;
}

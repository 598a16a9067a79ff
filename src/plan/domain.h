/* The points that the planner works on: a graph's slots, and sets of them as further points. */
#ifndef GODNUM_PLAN_DOMAIN_H
#define GODNUM_PLAN_DOMAIN_H

#include "puzzle/graph.h"

struct domain {
    uint32_t slots;  /* points below this are the graph's own */
    uint32_t degree; /* the rest are sets */
};

#endif

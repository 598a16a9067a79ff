/* The positions of a graph without bandaging, as the cosets of the start's stabilizer.
 *
 * A color class is a set of points, and its images under the group can be treated as further
 * points. The stabilizer then fixes a few points, the features, and the levels of a chain whose
 * base starts with them index the positions exactly. */
#ifndef GODNUM_PLAN_SPACE_H
#define GODNUM_PLAN_SPACE_H

#include "group/chain.h"
#include "plan/domain.h"

struct space {
    struct pool pool;
    const struct graph *graph;
    struct domain domain;
    struct chain chain; /* on the domain */
    uint32_t length;    /* how many of its levels tell positions apart */
};

/* GODNUM_CANCELLED: a limit passed; limits->order_bits bounds the number of positions.
 * GODNUM_INVALID: the graph is bandaged, or a color class has too many images to list.
 * Release the space whatever the outcome. */
godnum_status space_build(struct space *space, const struct graph *graph,
                          const struct chain_limits *limits, struct budget *budget,
                          godnum_error *error);

void space_release(struct space *space);

/* How many positions there are. */
void space_size(mpz_t size, const struct space *space);

/* Finds a group element that takes the start to `position`; false if there is none. `element` has
 * the domain's degree and `spare` twice that. */
bool space_element(const struct space *space, const point *position, point *element, point *spare);

#endif

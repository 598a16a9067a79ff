/* Measures on a few random blocks what no formula gives: how many carries and blocks there are. */
#ifndef GODNUM_PLAN_SAMPLE_H
#define GODNUM_PLAN_SAMPLE_H

#include "plan/cost.h"
#include "plan/plan.h"

/* Fills in the outline of an open layout with these lanes. Adds the time taken, by estimate, to
 * *spent. */
godnum_status sample_outline(struct outline *outline, const struct layout *layout,
                             const struct lanes *lanes, struct permutations moves, double *spent,
                             godnum_error *error);

#endif

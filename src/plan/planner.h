/* Chooses a layout by cost, for a small share of that cost. */
#ifndef GODNUM_PLAN_PLANNER_H
#define GODNUM_PLAN_PLANNER_H

#include "plan/cost.h"
#include "plan/plan.h"

struct choice {
    struct recipe recipe;
    struct outline outline;
    struct cost cost;
};

struct planner_request {
    const struct space *space;
    struct setting setting;
    godnum_symmetry symmetry;
    uint32_t wanted; /* how many choices to find if it can; the first does not depend on this */
    struct watch *watch;
};

struct choices {
    struct pool pool;
    struct domain domain; /* the space's, with the symmetries' images of its sets */
    struct choice *list;  /* best first; one that fits the budget beats any that does not */
    size_t count;         /* may be 0, for a space past all numbering */
};

/* Release the choices whatever the outcome; they must not move. */
godnum_status choices_find(struct choices *choices, const struct planner_request *request,
                           godnum_error *error);
void choices_release(struct choices *choices);

/* Fills in the outline and the cost of a recipe from elsewhere. GODNUM_INVALID: it does not fit the
 * space. */
godnum_status choice_review(struct choice *choice, const struct space *space,
                            const struct setting *setting, godnum_error *error);

#endif

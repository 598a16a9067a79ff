/* What is measured, and what it should come to. */
#ifndef GODNUM_BENCH_GOALS_H
#define GODNUM_BENCH_GOALS_H

#include "measure.h"

/* godnum and twsearch on one file. Their tables must agree. */
struct race {
    struct workload own;
    struct workload rival;
    double ratio; /* the least that twsearch's time over godnum's should be */
    double ratio_without_vbmi;
};

enum quantity {
    SPEED_UP,    /* the reference's time over the subject's, at least `bound` */
    TIME_SHARE,  /* the subject's time over the reference's, at most `bound` */
    PEAK_MEMORY, /* the subject's peak in units of `unit` bytes, at most `bound` */
};

struct goal {
    const char *subject; /* a workload's name, by which the goal is also chosen */
    const char *description;
    enum quantity quantity;
    double bound;
    const struct workload *reference;
    double unit;
    bool on_request; /* it takes minutes, so it runs only when named */
};

/* Each gives NULL past the last. */
const struct race *race_at(size_t index);
const struct goal *goal_at(size_t index);

/* One of godnum's workloads, or NULL. */
const struct workload *find_workload(const char *name);

#endif

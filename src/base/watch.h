/* Progress and cancellation, from inside parallel loops. */
#ifndef GODNUM_BASE_WATCH_H
#define GODNUM_BASE_WATCH_H

#include "base/error.h"

#include <pthread.h>
#include <stdatomic.h>

struct watch {
    godnum_progress_callback callback;
    void *context;
    godnum_progress progress; /* the level loop keeps its levels, counts and totals current */
    pthread_t caller;
    double began;
    double next_report;
    atomic_bool cancelled;
};

/* Seconds on a clock that never steps back. */
double clock_seconds(void);

void watch_begin(struct watch *watch, const godnum_options *options);

/* Whether to stop. Any thread may ask, at the cost of reading the clock; on the thread that began
 * the watch it also reports `fraction` of the level as done, when a report is due. */
bool watch_cancelled(struct watch *watch, double fraction);

/* The same, as a status. */
godnum_status watch_check(struct watch *watch, double fraction, godnum_error *error);

#endif

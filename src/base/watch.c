#include "base/watch.h"

#include <time.h>

/* Often enough that an interrupt feels immediate. */
static const double report_interval = 0.05;

double clock_seconds(void)
{
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void watch_begin(struct watch *watch, const godnum_options *options)
{
    *watch = (struct watch){.callback = options->progress,
                            .context = options->context,
                            .caller = pthread_self(),
                            .began = clock_seconds()};
}

static void report(struct watch *watch, double fraction)
{
    const double now = clock_seconds();
    if (now < watch->next_report)
        return;
    watch->next_report = now + report_interval;
    watch->progress.fraction = fraction;
    watch->progress.seconds = now - watch->began;
    if (!watch->callback(&watch->progress, watch->context))
        watch->cancelled = true;
}

bool watch_cancelled(struct watch *watch, double fraction)
{
    if (watch->callback != NULL && !watch->cancelled &&
        pthread_equal(pthread_self(), watch->caller))
        report(watch, fraction);
    return watch->cancelled;
}

godnum_status watch_check(struct watch *watch, double fraction, godnum_error *error)
{
    return watch_cancelled(watch, fraction) ? FAIL(error, GODNUM_CANCELLED, "stopped on request")
                                            : GODNUM_OK;
}

#include "base/units.h"

#include <stdio.h>

struct quantity format_bytes(double bytes)
{
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    size_t unit = 0;
    for (; bytes >= 999.5 && unit + 1 < sizeof units / sizeof *units; unit++)
        bytes /= 1024;
    struct quantity quantity;
    (void)snprintf(quantity.text, sizeof quantity.text, "%.3g %s", bytes,
                   unit == 0 && bytes == 1 ? "byte" : units[unit]);
    return quantity;
}

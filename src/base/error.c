#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_set(godnum_error *error, godnum_status status, const char *format, ...)
{
    if (error == NULL)
        return;
    /* Format aside first, so that a caller may quote the message that this one replaces. */
    godnum_error replacement = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(replacement.message, sizeof replacement.message, format, arguments);
    va_end(arguments);
    *error = replacement;
}

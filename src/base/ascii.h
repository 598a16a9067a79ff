/* Digits, letters and case. Not <ctype.h> or strncasecmp, whose answers depend on the locale of the
 * program that calls the library. */
#ifndef GODNUM_BASE_ASCII_H
#define GODNUM_BASE_ASCII_H

#include <stdbool.h>
#include <stddef.h>

static inline bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static inline int lower_case(char byte)
{
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

static inline bool is_letter(char byte)
{
    return lower_case(byte) >= 'a' && lower_case(byte) <= 'z';
}

/* Compares at most `length` bytes, and stops at a zero byte. */
static inline bool same_in_any_case(const char *left, const char *right, size_t length)
{
    for (size_t index = 0; index < length; index++) {
        if (lower_case(left[index]) != lower_case(right[index]))
            return false;
        if (left[index] == '\0')
            break;
    }
    return true;
}

#endif

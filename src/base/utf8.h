/* UTF-8, a character at a time. */
#ifndef GODNUM_BASE_UTF8_H
#define GODNUM_BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    UTF8_LONGEST = 4, /* in bytes */
    NO_CHARACTER = 0x110000,
};

/* Whether the byte is a later part of a character. */
static inline bool utf8_continues(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* Whether Unicode allows the value: it is in range, and no surrogate. */
static inline bool utf8_is_character(uint32_t value)
{
    return value < NO_CHARACTER && (value < 0xD800 || value > 0xDFFF);
}

/* The character that `text` starts with, and its *length; or NO_CHARACTER, and 1, for a byte that
 * begins none. It reads at most `available` bytes, at least one, and never past a zero byte. */
uint32_t utf8_decode(const char *text, size_t available, size_t *length);

/* Returns how many bytes it wrote. */
size_t utf8_encode(char *bytes, uint32_t character);

/* The characters in `length` bytes. Each byte that begins none counts as one. */
size_t utf8_count(const char *text, size_t length);

#endif

/* Decoding is strict: an overlong form, a surrogate or a cut sequence is no character. */
#include "base/utf8.h"

uint32_t utf8_decode(const char *text, size_t available, size_t *length)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t lead = (uint8_t)*text;
    *length = 1;
    if (lead < 0x80)
        return lead;
    const size_t size = 2U + (lead >= 0xE0) + (lead >= 0xF0);
    if (lead < 0xC2 || lead > 0xF4 || size > available)
        return NO_CHARACTER;
    uint32_t character = lead & (0x7FU >> size);
    for (size_t index = 1; index < size; index++) {
        if (!utf8_continues(text[index]))
            return NO_CHARACTER;
        character = character << 6 | ((uint8_t)text[index] & 0x3FU);
    }
    if (character < least[size] || !utf8_is_character(character))
        return NO_CHARACTER;
    *length = size;
    return character;
}

size_t utf8_encode(char *bytes, uint32_t character)
{
    static const uint32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    const size_t more = (size_t)(character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    for (size_t index = more; index > 0; index--, character >>= 6)
        bytes[index] = (char)(0x80 | (character & 0x3F));
    bytes[0] = (char)(leads[more] | character);
    return more + 1;
}

size_t utf8_count(const char *text, size_t length)
{
    size_t count = 0;
    for (size_t at = 0, size = 0; at < length; at += size, count++)
        (void)utf8_decode(text + at, length - at, &size);
    return count;
}

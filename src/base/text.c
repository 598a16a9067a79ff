#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool make_room(struct text *text, size_t more)
{
    if (more > SIZE_MAX / 4 - text->length)
        text->failed = true;
    if (text->failed)
        return false;
    if (text->length + more < text->capacity)
        return true;
    const size_t capacity = 2 * (text->length + more) + 64;
    char *bytes = realloc(text->bytes, capacity);
    if (bytes == NULL) {
        text->failed = true;
        return false;
    }
    text->bytes = bytes;
    text->capacity = capacity;
    return true;
}

void text_append(struct text *text, const char *bytes, size_t length)
{
    if (!make_room(text, length))
        return;
    if (length > 0)
        memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_add(struct text *text, const char *string)
{
    text_append(text, string, strlen(string));
}

void text_print(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0)
        text->failed = true;
    if (!make_room(text, (size_t)length))
        return;
    va_start(arguments, format);
    (void)vsnprintf(text->bytes + text->length, (size_t)length + 1, format, arguments);
    va_end(arguments);
    text->length += (size_t)length;
}

godnum_status text_finish(struct text *text, char **string, godnum_error *error)
{
    text_append(text, "", 0);
    if (text->failed) {
        text_discard(text);
        *string = NULL;
        return out_of_memory(error);
    }
    *string = text->bytes;
    *text = (struct text){0};
    return GODNUM_OK;
}

void text_discard(struct text *text)
{
    free(text->bytes);
    *text = (struct text){0};
}

void godnum_text_free(char *text)
{
    free(text);
}

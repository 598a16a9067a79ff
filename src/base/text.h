/* Text built piece by piece. A failed allocation sticks, so check once, in text_finish. */
#ifndef GODNUM_BASE_TEXT_H
#define GODNUM_BASE_TEXT_H

#include "base/error.h"

/* Start one as {0}. */
struct text {
    char *bytes; /* ends in a zero byte, once anything has been added */
    size_t length;
    size_t capacity;
    bool failed;
};

void text_append(struct text *text, const char *bytes, size_t length);
void text_add(struct text *text, const char *string);
__attribute__((format(printf, 2, 3))) void text_print(struct text *text, const char *format, ...);

/* Hands the string to the caller, for godnum_text_free, and empties `text` either way. */
godnum_status text_finish(struct text *text, char **string, godnum_error *error);
void text_discard(struct text *text);

#endif

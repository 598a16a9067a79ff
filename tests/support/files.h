/* Files for tests, which run in the repository's root. */
#ifndef GODNUM_TESTS_FILES_H
#define GODNUM_TESTS_FILES_H

#include <stddef.h>

/* A path in the test's own temporary directory, which is removed when the test ends; "" gives the
 * directory itself. The string lasts as long as the test. */
const char *temporary_path(const char *name);

/* Writes a file there, and returns its path. */
const char *temporary_file(const char *name, const char *text);

void write_whole_file(const char *path, const void *bytes, size_t length);

/* The bytes and a final zero, for the caller to free. `length` may be NULL. */
char *read_whole_file(const char *path, size_t *length);

/* Frees `memory` when the test ends, and returns it. */
void *free_later(void *memory);

/* As sprintf, into a string that lasts as long as the test. */
__attribute__((format(printf, 1, 2))) char *formatted(const char *format, ...);

#endif

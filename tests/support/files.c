/* Each test is a process of its own, so what lasts as long as the test is cleaned up at exit. */
#include "support/files.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct kept {
    struct kept *next;
    void *memory;
};

static struct kept *kept;
static char *directory;
static pid_t directory_owner;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

__attribute__((destructor)) static void clean_up(void)
{
    if (directory != NULL && directory_owner == getpid())
        nftw(directory, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    while (kept != NULL) {
        struct kept *next = kept->next;
        free(kept->memory);
        free(kept);
        kept = next;
    }
}

void *free_later(void *memory)
{
    struct kept *entry = malloc(sizeof *entry);
    if (entry == NULL)
        abort();
    *entry = (struct kept){kept, memory};
    kept = entry;
    return memory;
}

char *formatted(const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        abort();
    return free_later(text);
}

const char *temporary_path(const char *name)
{
    if (directory == NULL) {
        const char *parent = getenv("TMPDIR");
        directory = mkdtemp(formatted("%s/godnum-test-XXXXXX", parent != NULL ? parent : "/tmp"));
        directory_owner = getpid();
        cr_assert_not_null(directory, "cannot make a temporary directory");
    }
    return *name == '\0' ? directory : formatted("%s/%s", directory, name);
}

const char *temporary_file(const char *name, const char *text)
{
    const char *path = temporary_path(name);
    write_whole_file(path, text, strlen(text));
    return path;
}

void write_whole_file(const char *path, const void *bytes, size_t length)
{
    FILE *file = fopen(path, "wb");
    cr_assert_not_null(file, "cannot create %s", path);
    const size_t written = fwrite(bytes, 1, length, file);
    cr_assert(fclose(file) == 0 && written == length, "cannot write %s", path);
}

char *read_whole_file(const char *path, size_t *length)
{
    FILE *file = fopen(path, "rb");
    cr_assert_not_null(file, "cannot open %s", path);
    char *bytes = NULL;
    size_t size = 0;
    FILE *copy = open_memstream(&bytes, &size);
    cr_assert_not_null(copy);
    char buffer[BUFSIZ];
    for (size_t got = 0; (got = fread(buffer, 1, sizeof buffer, file)) > 0;)
        fwrite(buffer, 1, got, copy);
    cr_assert(!ferror(file) && fclose(file) == 0 && fclose(copy) == 0, "cannot read %s", path);
    if (length != NULL)
        *length = size;
    return bytes;
}

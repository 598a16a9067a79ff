/* Reads to the end without asking for a size first, which a pipe could not give. */
#include "cli/input.h"

#include "cli/messages.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const size_t largest_file = (size_t)64 << 20;

static godnum_status read_failed(const struct input *input, godnum_error *error)
{
    if (errno == ENOMEM)
        return OUT_OF_MEMORY(error);
    return REFUSE(error, "cannot read %s: %s", input->name, strerror(errno));
}

static godnum_status read_stream(struct input *input, FILE *stream, godnum_error *error)
{
    for (size_t capacity = 1 << 16;; capacity *= 4) {
        capacity = capacity < largest_file ? capacity : largest_file + 1;
        char *bytes = realloc(input->bytes, capacity);
        if (bytes == NULL)
            return OUT_OF_MEMORY(error);
        input->bytes = bytes;
        input->length += fread(bytes + input->length, 1, capacity - input->length, stream);
        if (input->length > largest_file)
            return REFUSE(error, "%s:1: the file is larger than the limit of 64 MiB", input->name);
        if (input->length < capacity)
            return ferror(stream) == 0 ? GODNUM_OK : read_failed(input, error);
    }
}

godnum_status input_read(struct input *input, const char *path, godnum_error *error)
{
    const bool standard = strcmp(path, "-") == 0;
    *input = (struct input){.name = standard ? "standard input" : path};
    FILE *stream = standard ? stdin : fopen(path, "rb");
    if (stream == NULL)
        return read_failed(input, error);
    const godnum_status status = read_stream(input, stream, error);
    if (!standard)
        (void)fclose(stream);
    if (status != GODNUM_OK) {
        free(input->bytes);
        input->bytes = NULL;
    }
    return status;
}

godnum_status read_results(const char *path, godnum_results **results, godnum_error *error)
{
    struct input input;
    *results = NULL;
    CHECK(input_read(&input, path, error));
    const godnum_status status =
        godnum_results_read(input.bytes, input.length, input.name, results, error);
    free(input.bytes);
    return status;
}

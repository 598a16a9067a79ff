#include "cli/lines.h"

#include "cli/messages.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    BATCH_BYTES = 1 << 20,
    LONGEST_LINE = 64 << 20,
};

static bool input_is_ready(int milliseconds)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    return poll(&input, 1, milliseconds) > 0;
}

/* Keeps a byte free for a final zero. */
static godnum_status make_room(struct line_reader *reader, godnum_error *error)
{
    if (reader->taken > 0)
        memmove(reader->bytes, reader->bytes + reader->taken, reader->filled - reader->taken);
    reader->filled -= reader->taken;
    reader->taken = 0;
    if (reader->filled + 1 < reader->capacity)
        return GODNUM_OK;
    if (reader->capacity >= LONGEST_LINE)
        return REFUSE(error, "<stdin>:%ju: more than 64 MiB for one position",
                      (uintmax_t)reader->number + 1);
    const size_t capacity = reader->capacity == 0 ? BATCH_BYTES : 2 * reader->capacity;
    char *bytes = realloc(reader->bytes, capacity);
    if (bytes == NULL)
        return OUT_OF_MEMORY(error);
    reader->bytes = bytes;
    reader->capacity = capacity;
    return GODNUM_OK;
}

/* Waits for some input, then takes all that is ready and has room. */
static godnum_status fill(struct line_reader *reader, godnum_error *error)
{
    CHECK(make_room(reader, error));
    do {
        const ssize_t length = read(STDIN_FILENO, reader->bytes + reader->filled,
                                    reader->capacity - 1 - reader->filled);
        if (length < 0 && errno != EINTR && errno != EAGAIN)
            return REFUSE(error, "cannot read standard input: %s", strerror(errno));
        if (length < 0)
            (void)input_is_ready(-1);
        reader->ended = length == 0;
        reader->filled += length > 0 ? (size_t)length : 0;
    } while (!reader->ended && reader->filled + 1 < reader->capacity && input_is_ready(0));
    reader->bytes[reader->filled] = '\0';
    if (reader->number == 0 &&
        (strncmp(reader->bytes, "\xff\xfe", 2) == 0 || strncmp(reader->bytes, "\xfe\xff", 2) == 0))
        return REFUSE(error, "standard input is UTF-16; save it as UTF-8, or convert it with "
                             "'iconv -f UTF-16 -t UTF-8'");
    return GODNUM_OK;
}

static bool take_line(struct line_reader *reader, struct line *line)
{
    static const char byte_order_mark[] = "\ufeff";
    if (reader->taken < reader->filled && reader->after_return) {
        reader->taken += reader->bytes[reader->taken] == '\n';
        reader->after_return = false;
    }
    if (reader->taken == reader->filled)
        return false;
    char *text = reader->bytes + reader->taken;
    const size_t left = reader->filled - reader->taken;
    size_t length = strcspn(text, "\r\n");
    const size_t readable = length;
    while (length < left && text[length] == '\0')
        length += 1 + strcspn(text + length + 1, "\r\n");
    if (length == left && !reader->ended)
        return false;
    reader->after_return = text[length] == '\r';
    reader->taken += length + (length < left);
    text[length] = '\0';
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        text += strlen(byte_order_mark);
    *line = (struct line){readable == length ? text : NULL, ++reader->number};
    return true;
}

godnum_status lines_read(struct line_reader *reader, struct line *lines, size_t most, size_t *count,
                         godnum_error *error)
{
    for (*count = 0;;) {
        while (*count < most && take_line(reader, &lines[*count]))
            ++*count;
        if (*count > 0 || reader->ended)
            return GODNUM_OK;
        CHECK(fill(reader, error));
    }
}

godnum_status lines_read_all(struct line_reader *reader, const char **text, godnum_error *error)
{
    do
        CHECK(fill(reader, error));
    while (!reader->ended);
    *text = reader->bytes;
    if (strlen(*text) < reader->filled)
        return REFUSE(error, "standard input holds a zero byte, so it is not UTF-8 text");
    return GODNUM_OK;
}

void lines_release(struct line_reader *reader)
{
    free(reader->bytes);
    *reader = (struct line_reader){0};
}

/* In a transcript, a line without a prompt is the system's answer, unless the statement before it
 * is unfinished or it is plainly an assignment that lost its prompt. */
#include "read/cycles/transcript.h"

#include "read/cycles/lexer.h"

/* GAP wraps long output anywhere, even inside a number. The newlines return after the whole line.
 */
static void join_wrapped_lines(struct source *source)
{
    char *written = strstr(source->text, "\\\n");
    if (written == NULL)
        return;
    const char *line = written;
    while (line > source->text && line[-1] != '\n')
        line--;
    bool in_comment = memchr(line, '#', (size_t)(written - line)) != NULL;
    size_t owed = 0;
    for (const char *cursor = written; *cursor != '\0'; cursor++) {
        in_comment = *cursor == '#' || (in_comment && *cursor != '\n');
        if (cursor[0] == '\\' && cursor[1] == '\n' && !in_comment) {
            cursor++;
            owed++;
            continue;
        }
        for (*written++ = *cursor; *cursor == '\n' && owed > 0; owed--)
            *written++ = '\n';
    }
    *written = '\0';
    source->length = (size_t)(written - source->text);
}

/* Python's strings in triple quotes serve as comments. */
static void blank_long_strings(char *text)
{
    static const char quotes[] = "\"\"\"";
    for (char *opening = strstr(text, quotes); opening != NULL;
         opening = strstr(opening + 1, quotes)) {
        const char *closing = strstr(opening + 3, quotes);
        if (closing == NULL || (opening > text && opening[-1] != '\n' && opening[-1] != ' '))
            continue;
        for (char *byte = opening; byte < closing + 3; byte++)
            *byte = *byte == '\n' ? '\n' : ' ';
    }
}

static size_t prompt_length(const char *line, bool *opens)
{
    static const struct {
        const char *text;
        bool opens;
    } prompts[] = {{"gap>", true},   {"sage:", true}, {">>>", true},
                   {"....:", false}, {"...", false},  {">", false}};
    const size_t indent = strspn(line, " ");
    for (size_t index = 0; index < sizeof prompts / sizeof *prompts; index++) {
        const size_t length = strlen(prompts[index].text);
        *opens = prompts[index].opens;
        if (span_is((struct span){line + indent, length}, prompts[index].text) &&
            line[indent + length] != '=')
            return indent + length;
    }
    *opens = false;
    return 0;
}

static char *next_line(char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static bool has_prompts(char *text)
{
    bool opens = false;
    for (char *line = text; *line != '\0' && !opens; line = next_line(line))
        (void)prompt_length(line, &opens);
    return opens;
}

struct statement {
    bool needs_semicolon;
    bool unfinished;
    size_t depth;
};

static void follow(struct statement *statement, const char *line)
{
    for (struct token token = lexer_next(&line); token.kind != TOKEN_END;
         token = lexer_next(&line)) {
        statement->depth += token_opens(token);
        statement->depth -= token_closes(token) && statement->depth > 0;
        statement->unfinished =
            statement->needs_semicolon ? !token_is(token, ';') : statement->depth > 0;
    }
}

static bool is_assignment(const char *line)
{
    const struct token first = lexer_peek(line);
    return first.kind == TOKEN_NAME && first.span.text == line &&
           lexer_after(first).kind == TOKEN_ASSIGN;
}

static void strip_line(struct statement *statement, char *line, size_t length)
{
    bool opens = false;
    const size_t prompt = prompt_length(line, &opens);
    if (opens)
        *statement =
            (struct statement){.needs_semicolon = strchr("gG", line[strspn(line, " ")]) != NULL};
    const bool typed = prompt > 0 || statement->unfinished || is_assignment(line);
    memset(line, ' ', typed ? prompt : length);
    follow(statement, line);
}

void transcript_strip(struct source *source)
{
    join_wrapped_lines(source);
    blank_long_strings(source->text);
    if (!has_prompts(source->text))
        return;
    struct statement statement = {0};
    for (char *line = source->text; *line != '\0'; line = next_line(line)) {
        /* End the text here for a moment, so that the lexer stays on this line. */
        const size_t length = strcspn(line, "\n");
        const char ending = line[length];
        line[length] = '\0';
        strip_line(&statement, line, length);
        line[length] = ending;
    }
}

/* ---- Reports -------------------------------------------------------------------------------- */

typedef enum godnum_format {
    GODNUM_FORMAT_TABLE = 0, /* columns and bars, for a terminal */
    GODNUM_FORMAT_CSV,
    GODNUM_FORMAT_JSON,
    GODNUM_FORMAT_MARKDOWN,
    GODNUM_FORMAT_BFILE, /* the OEIS's "index term" lines; one table only */
    GODNUM_FORMAT_SVG
} godnum_format;

typedef enum godnum_scale {
    GODNUM_SCALE_LOG = 0,
    GODNUM_SCALE_LINEAR
} godnum_scale;

typedef struct godnum_style {
    size_t size; /* sizeof(godnum_style), as the caller was compiled */
    godnum_format format;
    godnum_scale scale; /* of a chart's counts */
    const char *title;  /* of a chart; NULL takes the puzzles' names */
    bool color;         /* whether a table may use a terminal's escape codes */
} godnum_style;

#define GODNUM_STYLE_INIT                                                                          \
    {                                                                                              \
        sizeof(godnum_style), GODNUM_FORMAT_TABLE, GODNUM_SCALE_LOG, NULL, false                   \
    }

/* Writes `count` tables side by side as UTF-8, whatever the locale, for godnum_text_free. `style`
 * may be NULL. GODNUM_INVALID: there is no table, or the format cannot hold that many. */
godnum_status godnum_report(const godnum_table *const *tables, size_t count,
                            const godnum_style *style, char **text, godnum_error *error);

/* Spells any bytes as plain text within a format, for godnum_text_free: a JSON string with its
 * quotes, a CSV cell that starts no formula, Markdown or SVG without markup, or a line without
 * control codes. Bytes that are not UTF-8 become U+FFFD. */
godnum_status godnum_quote(const char *string, godnum_format format, char **text,
                           godnum_error *error);

/* The one of `count` names that `name` most likely misspells, or NULL if none is near. */
const char *godnum_nearest_name(const char *name, const char *const *names, size_t count);

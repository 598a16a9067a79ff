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

typedef struct godnum_scaling_run {
    uint32_t threads;
    double speedup; /* over the first run */
} godnum_scaling_run;

/* Draws speed-up against threads as SVG, for godnum_text_free. The `note_count` lines of `notes`
 * stand under the plot. GODNUM_INVALID: there is no run. */
godnum_status godnum_chart_scaling(const godnum_scaling_run *runs, size_t count, const char *title,
                                   const char *const *notes, size_t note_count, char **text,
                                   godnum_error *error);

/* ---- Saved results, other people's tables, and job files ------------------------------------ */

/* Each reader takes UTF-8 or UTF-16 with any line ends, and `name` stands for the file in its
 * messages. */

typedef struct godnum_results {
    size_t count; /* at least 1 */
    const godnum_table *const *tables;
} godnum_results;

/* Reads what godnum_report writes as JSON. The tables belong to the results.
 * GODNUM_INVALID: it is no such result, contradicts itself, or has a later schema. */
godnum_status godnum_results_read(const char *text, size_t length, const char *name,
                                  godnum_results **results, godnum_error *error);

void godnum_results_free(godnum_results *results);

/* What somebody's table says of a puzzle. */
typedef struct godnum_claim {
    godnum_metric metric; /* GODNUM_METRIC_DEFAULT if it does not say */
    uint64_t first;       /* the distance of counts[0] */
    size_t levels;        /* at least 1 */
    const uint64_t *counts;
    const uint64_t *cumulative; /* its running totals, or NULL */
    const char *total;          /* in decimal, or NULL */
    bool complete;              /* whether it says that no position lies farther */
    size_t estimates;           /* how many rows of estimates follow the exact ones */
} godnum_claim;

typedef struct godnum_claims {
    size_t count; /* at least 1; several are in different metrics, each stated */
    const godnum_claim *const *claims;
} godnum_claims;

/* Finds the level table in a b-file, a list of terms, CSV, Markdown, HTML, text in columns, a
 * twsearch log or a saved result. GODNUM_INVALID: there is none, or more than one reading. */
godnum_status godnum_claims_read(const char *text, size_t length, const char *name,
                                 godnum_claims **claims, godnum_error *error);

void godnum_claims_free(godnum_claims *claims);

typedef struct godnum_publication {
    const char *id;
    const char *puzzle; /* for godnum_puzzle_open */
    const char *colors; /* for godnum_puzzle_set_colors, or NULL */
    const char *definition;
    const char *source;
    const char *url;
    const char *credit;
    const godnum_claim *claim;
} godnum_publication;

typedef struct godnum_published {
    size_t count;
    const godnum_publication *const *publications;
} godnum_published;

/* The published tables that the library carries, to check a build or a machine against. */
godnum_status godnum_published_open(godnum_published **published, godnum_error *error);

void godnum_published_free(godnum_published *published);

typedef struct godnum_job {
    size_t line;
    size_t word_count; /* at least 1 */
    const char *const *words;
} godnum_job;

typedef struct godnum_jobs {
    size_t count; /* at least 1 */
    const godnum_job *const *jobs;
} godnum_jobs;

/* Splits a job file into words, with one job for each value of a range such as "pancake:4..12".
 * GODNUM_INVALID: there is no job, more than 10,000, an open quote or a range that runs backward.
 */
godnum_status godnum_jobs_read(const char *text, size_t length, const char *name,
                               godnum_jobs **jobs, godnum_error *error);

void godnum_jobs_free(godnum_jobs *jobs);

#include "catalog/plans/sacct.h"

#include "catalog/bills/cells.h"
#include "catalog/plans/sacct_table.h"
#include "core/actuals/draft/jobs.h"
#include "core/base/quantity.h"
#include "core/base/text.h"
#include "core/plan/settings.h"

enum { MOST_MEGABYTES = 128, HOUR_SECONDS = 3600, MOST_SECONDS = 10 * HOURS_A_YEAR * HOUR_SECONDS };
enum { UNIX_TIME_DIGITS = 10, UNIX_EPOCH_DAY = 719163, EARLIEST_YEAR = 2000, LATEST_YEAR = 2200 };

typedef struct {
    JobLog *log;
    Spelling spelling;
    GHashTable *seconds_by_run; /* counted so far */
    Label last_job;             /* the last whose id had no dot */
    bool has_cut_names;
} JobReader;

static void job_reader_clear(JobReader *reader) {
    g_clear_pointer(&reader->log, job_log_free);
    g_clear_pointer(&reader->seconds_by_run, g_hash_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JobReader, job_reader_clear)

/* Without -P, a value that is wider than its column ends in a plus. */
static bool is_cut(const char *cell) {
    return g_str_has_suffix(cell, "+");
}

/* Reads digits and then `mark`; NaN if they are not there. */
static double read_part(const char **text, char mark) {
    size_t length = strspn(*text, G_CSET_DIGITS);
    if (length == 0 || (*text)[length] != mark)
        return NAN;
    double number = (double)g_ascii_strtoull(*text, NULL, 10);
    *text += length + (mark != '\0');
    return number;
}

/* [D-]HH:MM:SS. From ten days on, the default column has no room for the seconds. */
static double seconds_of_elapsed(const char *text) {
    double days = strchr(text, '-') ? read_part(&text, '-') : 0;
    double hours = read_part(&text, ':');
    double minutes = read_part(&text, ':');
    double seconds = g_str_equal(text, "+") ? 0 : strlen(text) == 2 ? read_part(&text, '\0') : NAN;
    return minutes < 60 && seconds < 60 ? ((days * 24 + hours) * 60 + minutes) * 60 + seconds : NAN;
}

/* Seconds are whole, so a mark before three digits can only be a spreadsheet's for thousands. */
static double seconds_of_raw(const char *text) {
    size_t length = 0;
    DecimalMark mark = quantity_decimal_mark(text, &length);
    if (mark == DECIMAL_AMBIGUOUS)
        mark = strchr(text, ',') ? DECIMAL_POINT : DECIMAL_COMMA;
    g_autoptr(GString) plain = g_string_new(NULL);
    return length > 0 && !text[length] && quantity_append_plain(plain, text, length, mark)
               ? g_ascii_strtod(plain->str, NULL)
               : NAN;
}

static bool read_seconds(const char *const *cells, double *seconds, GError **error) {
    const char *raw = cells[SACCT_ELAPSED_RAW];
    *seconds = *raw ? seconds_of_raw(raw) : seconds_of_elapsed(cells[SACCT_ELAPSED]);
    if (*seconds <= MOST_SECONDS)
        return true;
    return *raw
               ? fail(error, "ElapsedRaw: \"%s\" is not a number of seconds under ten years", raw)
               : fail(error, "Elapsed: \"%s\" is not a time such as 1-06:30:00, under ten years", cells[SACCT_ELAPSED]);
}

/* SLURM_TIME_FORMAT=%s gives Unix times. */
static bool read_start(JobReader *reader, const char *text, double *hours, GError **error) {
    gint64 minute = 0;
    if (strspn(text, G_CSET_DIGITS) == UNIX_TIME_DIGITS && !text[UNIX_TIME_DIGITS])
        minute = (gint64)UNIX_EPOCH_DAY * 24 * 60 + g_ascii_strtoll(text, NULL, 10) / 60;
    else if (!spelling_minute(&reader->spelling, text, &minute, error))
        return fail_at(error, "Start");
    *hours = (double)minute / 60;
    return (*hours >= 24.0 * month_first_day(month_of(EARLIEST_YEAR, 1)) &&
            *hours < 24.0 * month_first_day(month_of(LATEST_YEAR, 1))) ||
           fail(error, "Start: \"%s\" is not between the years %d and %d", text, EARLIEST_YEAR, LATEST_YEAR);
}

/* "16", or with a binary prefix "62.50G". `bare` is what a number without one is multiplied by. */
static double amount_of(const char *text, double bare) {
    static const char prefixes[] = "KMGTP";
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    const char *prefix = *end && !end[1] ? strchr(prefixes, g_ascii_toupper(*end)) : NULL;
    if (!g_ascii_isdigit(*text) || !(number < 1e12) || (*end && !prefix))
        return NAN;
    return number * (prefix ? pow(1024, (double)(prefix - prefixes + 1)) : bare);
}

/* "cpu=16,gres/gpu:a100=4,gres/gpu=4,mem=64G,node=1": gres/gpu is the sum of the typed ones, where both are kept. */
static bool read_resources(const char *text, ClusterJob *job, GError **error) {
    if (is_cut(text))
        return fail(error, "AllocTRES is cut to \"%s\", which hides the job's resources; run:\n" SACCT_COMMAND, text);
    double typed_gpus = 0, bytes = 0;
    const struct {
        const char *prefix;
        double *sum;
    } resources[] = {{"cpu=", &job->cpus},
                     {"node=", &job->nodes},
                     {"mem=", &bytes},
                     {"gres/gpu=", &job->gpus},
                     {"gres/gpu:", &typed_gpus}};
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_auto(GStrv) entries = g_strsplit(lower, ",", -1);
    bool is_whole = true;
    for (char **entry = entries; *entry; entry++) {
        const char *sign = strchr(g_strstrip(*entry), '=');
        is_whole &= sign || !**entry;
        for (size_t i = 0; sign && i < G_N_ELEMENTS(resources); i++)
            if (g_str_has_prefix(*entry, resources[i].prefix))
                *resources[i].sum += amount_of(sign + 1, resources[i].sum == &bytes ? 1 << 20 : 1);
    }
    if (!is_whole || !(job->cpus > 0) || isnan(job->nodes + bytes + job->gpus + typed_gpus))
        return fail(error, "AllocTRES: \"%s\" is not a list such as cpu=16,gres/gpu=4,mem=64G,node=1", text);
    job->gpus = job->gpus > 0 ? job->gpus : typed_gpus;
    job->memory_gb = bytes / (1 << 30);
    job->nodes = fmax(job->nodes, 1);
    return true;
}

/* Logs of periods that overlap list a run twice, perhaps first while it ran. A requeued job's runs differ in start. */
static double count_seconds(JobReader *reader, const char *const *cells, double seconds) {
    if (is_cut(cells[SACCT_JOB]))
        return 0;
    char *run = g_strjoin("|", cells[SACCT_CLUSTER], cells[SACCT_JOB], cells[SACCT_START], NULL);
    double counted = GPOINTER_TO_UINT(g_hash_table_lookup(reader->seconds_by_run, run));
    g_hash_table_insert(reader->seconds_by_run, run, GUINT_TO_POINTER((guint)ceil(fmax(counted, seconds))));
    return counted;
}

/* A step, such as 101.batch, runs within its job's allocation. It has no user, which gives it away where its id is cut,
 * or a spreadsheet has made 101 of 101.0. One may as well have made 101.0 of 101: with a user, that is a step only
 * after its job. */
static bool is_step(JobReader *reader, const char *const *cells) {
    const char *id = cells[SACCT_JOB];
    const char *dot = strchr(id, '.');
    Label job = label_printf("%.*s", (int)strcspn(id, "."), id);
    if (!*cells[SACCT_USER] || (dot && (!g_str_equal(dot, ".0") || g_str_equal(job.text, reader->last_job.text))))
        return true;
    if (!dot)
        reader->last_job = job;
    return false;
}

static bool take_job(void *data, const char *const *cells, int line, GError **error) {
    static const char *const no_times[] = {"None", "Unknown", NULL};
    JobReader *reader = data;
    if (is_step(reader, cells) || text_keyword_index(cells[SACCT_START], no_times) >= 0)
        return true;
    ClusterJob job = {.account = cells[SACCT_ACCOUNT], .user = cells[SACCT_USER]};
    double seconds = 0;
    reader->spelling.line = line;
    if (!read_seconds(cells, &seconds, error))
        return false;
    if (seconds == 0)
        return true;
    if (!read_start(reader, cells[SACCT_START], &job.start, error) || !read_resources(cells[SACCT_TRES], &job, error))
        return false;
    double counted = count_seconds(reader, cells, seconds);
    job.start += counted / HOUR_SECONDS;
    job.hours = (seconds - counted) / HOUR_SECONDS;
    reader->has_cut_names |= is_cut(job.account) || is_cut(job.user);
    if (job.hours > 0)
        job_log_add(reader->log, &job);
    return true;
}

static bool read_jobs(JobReader *reader, const char *text, const char *path, const Instance *type, GError **error) {
    job_reader_clear(reader);
    reader->last_job = (Label){""};
    reader->log = job_log_new(type);
    reader->seconds_by_run = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return sacct_table_each(text, path, take_job, reader, error);
}

static const Instance *find_type(const SourceReading *reading, GError **error) {
    if (!reading->answer || !*reading->answer) {
        fail(error,
             "%s: Slurm's log does not name its nodes' type; give that with --instance, such as --instance p5.48xlarge",
             reading->path);
        return NULL;
    }
    const char *name =
        reading->book && catalog_entry(reading->catalog, reading->book, NULL) ? reading->book : DEFAULT_BOOK;
    const Book *book = catalog_book_in(reading->catalog, name, (const char *const[]){NULL}, error);
    if (!book)
        return NULL;
    const Instance *type = book_machine_by_code(book, reading->answer);
    type = type ? type : book_instance(book, reading->answer, error);
    if (type && !(type->gpus > 0) && !(type->vcpus > 0)) {
        fail(error, "the catalog has neither the GPUs nor the vCPUs of %s", type->name);
        return NULL;
    }
    return type;
}

static Document *read_log(SourceReading *reading, GError **error) {
    const Instance *type = find_type(reading, error);
    g_autoptr(Stream) stream = type ? stream_open(reading->path, error) : NULL;
    g_autofree char *text =
        stream ? stream_read_text(stream, MOST_MEGABYTES,
                                  "leave out the job steps with --allocations, or list a shorter period", error)
               : NULL;
    g_auto(JobReader) reader = {0};
    if (!text || !read_jobs(&reader, text, reading->path, type, error) ||
        (spelling_was_misread(&reader.spelling) && !read_jobs(&reader, text, reading->path, type, error)) ||
        !spelling_check(&reader.spelling, reading->path, error))
        return NULL;
    g_autoptr(GPtrArray) checks = g_ptr_array_new_with_free_func(g_free);
    /* The "ml." types of a Slurm cluster are HyperPod's. */
    Document *document =
        job_log_plan(reader.log, instance_name_is_ml(reading->answer) ? "hyperpod" : NULL, checks, error);
    if (!document)
        fail_at(error, "%s", reading->path);
    for (guint i = 0; i < checks->len; i++)
        source_note(reading, "%s", (const char *)checks->pdata[i]);
    if (reader.has_cut_names)
        source_note(reading,
                    "names that end in + were cut by sacct, so two may count as one; --parsable2 keeps them whole");
    return document;
}

static bool recognises(const char *path, const char *head) {
    return sacct_table_resembles(head);
}

static const SourceQuestion question = {
    "--instance TYPE", "Instance type",
    "The type of the cluster's nodes, such as p5.48xlarge; with ml. in front for HyperPod."};

const Source sacct_source = {"the output of Slurm's sacct", SOURCE_TO_PLAN, recognises, read_log, &question};

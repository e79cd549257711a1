#include "catalog/bills/files.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

#include "catalog/bills/manifest.h"
#include "catalog/bills/reply.h"
#include "core/base/portable.h"
#include "core/base/text.h"

/* Every two files of a month are compared, so fewer may be read than listed. */
enum { MOST_ENTRIES = 20000, MOST_READ = 3000 };

typedef struct {
    GPtrArray *files, *manifests;
    GHashTable *seen;      /* device and inode, of folders too: a link may lead in a circle */
    GPtrArray *unreadable; /* the paths of zip and Excel files */
    int entries, found;
} Listing;

static void clear_month(void *month) {
    g_array_unref(((FileMonth *)month)->sample);
}

static void free_file(void *data) {
    BillFile *file = data;
    g_free(file->path);
    g_free(file->stem);
    g_array_unref(file->months);
    g_free(file);
}

static void add_file(Listing *listing, const char *path, const struct stat *status) {
    BillFile *file = g_new(BillFile, 1);
    gint64 modified = (gint64)status->st_mtim.tv_sec * G_USEC_PER_SEC + status->st_mtim.tv_nsec / 1000;
    *file = (BillFile){g_strdup(path), S_ISREG(status->st_mode) ? modified : g_get_real_time(),
                       S_ISREG(status->st_mode), .months = g_array_new(FALSE, FALSE, sizeof(FileMonth))};
    g_array_set_clear_func(file->months, clear_month);
    g_ptr_array_add(listing->files, file);
}

static bool is_named(const char *path, const char *endings) {
    return g_regex_match_simple(endings, path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* A folder may hold any other JSON too. */
static bool is_reply(const char *path) {
    bool is_json = is_named(path, "\\.json$") && g_file_test(path, G_FILE_TEST_IS_REGULAR);
    g_autoptr(Stream) stream = is_json ? stream_open(path, NULL) : NULL;
    return stream && reply_recognise(stream_head(stream));
}

static bool add_path(Listing *listing, const char *path, bool is_in_folder, GError **error);

/* AWS may keep every update of a month, three a day, each in a folder named by its time. Only the last is worth
 * reading. */
static bool is_timed_update(const char *path) {
    return is_named(path, "(^|/)(\\d{8}-\\d{8}|billing_period=[^/]*)/\\d{4}-?\\d\\d-?\\d\\dT\\d\\d[^/]*$") &&
           g_file_test(path, G_FILE_TEST_IS_DIR);
}

static bool add_folder(Listing *listing, const char *path, GError **error) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (!folder)
        return fail(error, "%s: cannot read it: %s", path, g_strerror(errno));
    g_autoptr(GPtrArray) inner = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(folder));) {
        if (++listing->entries > MOST_ENTRIES)
            return fail(error, "%s: the folders pass the limit of %s files; name those of the months that you need",
                        path, format_full(MOST_ENTRIES, UNIT_NONE).text);
        if (*name != '.')
            g_ptr_array_add(inner, g_build_filename(path, name, NULL));
    }
    g_ptr_array_sort(inner, text_compare_at);
    for (guint i = 0; i < inner->len; i++) {
        bool is_replaced =
            i + 1 < inner->len && is_timed_update(inner->pdata[i]) && is_timed_update(inner->pdata[i + 1]);
        if (!is_replaced && !add_path(listing, inner->pdata[i], true, error))
            return false;
    }
    return true;
}

static bool add_path(Listing *listing, const char *path, bool is_in_folder, GError **error) {
    struct stat status = {0};
    bool is_input = strcmp(path, "-") == 0;
    bool is_part = is_named(path, "\\.(csv|tsv|gz|parquet)$") || (is_in_folder && is_reply(path));
    if (!is_input && stat(path, &status) != 0)
        return (is_in_folder && !is_part) || fail(error, "%s: cannot read it: %s", path, g_strerror(errno));
    bool is_folder = S_ISDIR(status.st_mode);
    bool is_manifest = is_named(path, "Manifest\\.json$");
    if (is_manifest && S_ISREG(status.st_mode))
        g_ptr_array_add(listing->manifests, g_strdup(path));
    if (!is_folder && (is_in_folder ? !is_part || !S_ISREG(status.st_mode) : is_manifest)) {
        if (is_named(path, "\\.(zip|xlsx)$"))
            g_ptr_array_add(listing->unreadable, g_strdup(path));
        return true;
    }
    bool is_new =
        g_hash_table_add(listing->seen, g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino));
    listing->found += !is_folder || (!is_new && !is_in_folder);
    if (is_new && !is_folder)
        add_file(listing, path, &status);
    return !is_new || !is_folder || add_folder(listing, path, error);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp((*(BillFile *const *)a)->path, (*(BillFile *const *)b)->path);
}

/* AWS names a report's parts NAME-00001.csv.gz or NAME-00001.snappy.parquet, and in the past NAME-1.csv.gz. */
static void number_reports(GPtrArray *files) {
    g_autoptr(GRegex) numbered = g_regex_new(
        "^(.+)-(0\\d{4}(?=\\.csv(\\.gz)?$|(\\.\\w+)?\\.parquet$)|[1-9]\\d{0,2}(?=\\.csv\\.gz$))", G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < files->len; i++) {
        BillFile *file = files->pdata[i];
        g_autoptr(GMatchInfo) match = NULL;
        file->report = (int)i;
        if (!g_regex_match(numbered, file->path, 0, &match))
            continue;
        g_autofree char *number = g_match_info_fetch(match, 2);
        file->stem = g_match_info_fetch(match, 1);
        file->part_bit = (guint64)1 << g_ascii_strtoull(number, NULL, 10) % 64;
        const BillFile *first = g_hash_table_lookup(firsts, file->stem);
        if (first)
            file->report = first->report;
        else
            g_hash_table_insert(firsts, file->stem, file);
    }
}

GPtrArray *bill_files_list(const char *const *paths, GPtrArray *passed_over, GError **error) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(free_file);
    g_autoptr(GPtrArray) manifests = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const char *const *path = paths; *path; path++) {
        Listing listing = {files, manifests, seen, passed_over};
        guint first = passed_over->len;
        if (!add_path(&listing, *path, false, error))
            return NULL;
        if (!listing.found && passed_over->len > first) /* reading it says what to do instead */
            add_file(&listing, passed_over->pdata[first], &(struct stat){0});
    }
    if (files->len > MOST_READ) {
        fail(error, "%s: the bill passes the limit of %s files; load fewer months at a time", *paths,
             format_full(MOST_READ, UNIT_NONE).text);
        return NULL;
    }
    if (!files->len && manifests->len) /* reading it says what to do instead */
        add_file(&(Listing){files}, manifests->pdata[0], &(struct stat){0});
    if (!manifests_check(manifests, files, error))
        return NULL;
    g_ptr_array_sort(files, compare_paths);
    number_reports(files);
    if (files->len)
        return g_steal_pointer(&files);
    fail(error, "%s: there is no bill here: no .csv, .csv.gz or .parquet file", *paths ? *paths : "--bill");
    return NULL;
}

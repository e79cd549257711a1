#include "catalog/bills/parquet.h"

#include "catalog/bills/parquet_query.h"
#include "catalog/bills/parquet_sums.h"
#include "catalog/bills/repeats.h"
#include "catalog/io/big_csv.h"
#include "catalog/io/duckdb.h"

enum { MOST_COLUMNS = 20000 };

typedef struct {
    BillFile *file;
    const BillFormat *format;
    GPtrArray *names, *types; /* of all its columns */
    GHashTable *even;         /* those of the names that have the same in every line */
    ParquetColumns columns;
    Duckdb *ready; /* started for the next query; or NULL */
} ParquetBill;

typedef bool TakeRow(void *data, const char *const *cells, gint64 line, GError **error);

bool parquet_recognise(const Stream *stream) {
    return g_str_has_prefix(stream_head(stream), "PAR1");
}

static Duckdb *start(const ParquetBill *bill, GError **error) {
    return duckdb_start(bill->file->path, bill->file->reading->progress, error);
}

static bool run(ParquetBill *bill, DuckdbQuery query, GError **error) {
    g_autoptr(Duckdb) duckdb = bill->ready ? g_steal_pointer(&bill->ready) : start(bill, error);
    query.data = bill;
    return duckdb && duckdb_run(duckdb, &query, error);
}

static bool take_any_header(void *data, const bool *has_column, GError **error) {
    return true;
}

static bool read_pairs(ParquetBill *bill, Stream *stream, const char *const *headings, TakeRow *take, GError **error) {
    BigCsv csv = {
        .column_count = 2, .take_header = take_any_header, .take_row = take, .data = bill, .headings = headings};
    return big_csv_read(&csv, bill->file->reading->progress, stream, error);
}

/* ---- Its columns ---- */

static bool take_column(void *data, const char *const *cells, gint64 line, GError **error) {
    ParquetBill *bill = data;
    if (*cells[1]) {
        g_ptr_array_add(bill->names, g_strdup(cells[0]));
        g_ptr_array_add(bill->types, g_strdup(cells[1]));
    } else {
        g_hash_table_add(bill->even, g_strdup(cells[0]));
    }
    return bill->names->len <= MOST_COLUMNS ||
           fail(error, "it passes the limit of %s columns", format_full(MOST_COLUMNS, UNIT_NONE).text);
}

static bool read_columns(Stream *stream, void *bill, GError **error) {
    return read_pairs(bill, stream, (const char *const[]){"name", "type"}, take_column, error);
}

static bool choose_columns(ParquetBill *bill, GError **error) {
    BillFile *file = bill->file;
    if (!run(bill, (DuckdbQuery){.select = parquet_query_columns, read_columns}, error))
        return false;
    SheetRow header = {.cells = (void *)bill->names->pdata, .count = (int)bill->names->len};
    bill->format = lines_recognise(&cur_format, &header) ? &cur_format : &focus_format;
    if (!lines_recognise(bill->format, &header))
        return fail(error, "%s: this Parquet file is not a bill: it lacks the columns of %s or %s", file->path,
                    cur_format.name, focus_format.name);
    if (!lines_place_columns(bill->format, file, &header, bill->columns.headings, error))
        return fail_at(error, "%s", file->path);
    for (int column = 0; column < LINE_COLUMNS; column++) {
        guint at = 0;
        if (g_ptr_array_find(bill->names, bill->columns.headings[column], &at))
            bill->columns.types[column] = bill->types->pdata[at];
        bill->columns.is_even[column] =
            bill->columns.types[column] && g_hash_table_contains(bill->even, bill->columns.headings[column]);
    }
    file->format = bill->columns.headings[LINE_ROLLUP_LINES] ? &sql_result_format : bill->format;
    return true;
}

/* ---- Its lines ---- */

static int score_first_row(const SheetRow *row, const void *data) {
    return row->line == 1;
}

static bool read_lines(Stream *stream, void *data, GError **error) {
    const ParquetBill *bill = data;
    g_autofree char *head = g_utf8_make_valid(stream_head(stream), -1);
    int row = 0;
    g_autoptr(Sheet) sheet = sheet_find_header(head, "", score_first_row, NULL, &row);
    if (!sheet)
        return fail(error, "%s: duckdb gave no rows", bill->file->path);
    bill->file->spelling.separator = ',';
    return lines_read(bill->format, bill->file, &g_array_index(sheet->rows, SheetRow, row), stream, error);
}

static bool read_each_line(ParquetBill *bill, GError **error) {
    const char *select = parquet_query_lines(&bill->columns);
    return run(bill, (DuckdbQuery){.select = select, read_lines}, error);
}

/* If duckdb gives no sums, as for want of memory, the lines will do. Once a sum has been taken they would count twice,
 * and serve only to find the fault's place in the file. */
static bool read_sums(ParquetBill *bill, const char *set_up, const char *select, GError **error) {
    g_autoptr(GError) fault = NULL;
    bill->file->spelling.line = 0;
    if (run(bill, (DuckdbQuery){set_up, select, read_lines}, &fault))
        return true;
    if (bill->file->spelling.line == 0)
        return read_each_line(bill, error);
    if (read_each_line(bill, error))
        g_propagate_error(error, g_steal_pointer(&fault));
    return false;
}

static bool take_hash(void *data, const char *const *cells, gint64 line, GError **error) {
    const ParquetBill *bill = data;
    EACH(FileMonth, month, bill->file->months)
        if (g_str_equal(month_iso(month->month).text, cells[0]))
            repeats_sample(month, g_ascii_strtoull(cells[1], NULL, 10));
    return true;
}

static bool read_sample(Stream *stream, void *bill, GError **error) {
    return read_pairs(bill, stream, (const char *const[]){"month", "hash"}, take_hash, error);
}

static bool take_sums(ParquetBill *bill, GError **error) {
    const BillReading *reading = bill->file->reading;
    const char *set_up = NULL;
    const char *sums =
        reading->sampling == SAMPLE_EACH_LINE ? NULL : parquet_sums_query(&bill->columns, reading->detail, &set_up);
    return sums ? read_sums(bill, set_up, sums, error) : read_each_line(bill, error);
}

static bool take_sample(ParquetBill *bill, GError **error) {
    const char *sample = parquet_query_sample(&bill->columns);
    return run(bill, (DuckdbQuery){.select = sample, read_sample}, error);
}

static bool with_columns(BillFile *file, bool (*take)(ParquetBill *, GError **), GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) types = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) even = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(Arena) arena = arena_new();
    ParquetBill bill = {file, .names = names, .types = types, .even = even,
                        .columns = {arena, .tag = file->reading->tag}};
    g_autoptr(Duckdb) second = start(&bill, error);
    if (!second || !choose_columns(&bill, error))
        return false;
    bill.ready = g_steal_pointer(&second);
    return take(&bill, error);
}

bool parquet_read(BillFile *file, GError **error) {
    if (!file->is_regular)
        return fail(error, "%s: Parquet is read from its end; name a file, not a pipe", file->path);
    return with_columns(file, take_sums, error);
}

bool parquet_sample(GPtrArray *files, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) shared = g_hash_table_new(NULL, NULL);
    EACH_POINTER(const BillFile, file, files)
        EACH(const FileMonth, month, file->months)
            if (!g_hash_table_add(seen, GINT_TO_POINTER(month->month)))
                g_hash_table_add(shared, GINT_TO_POINTER(month->month));
    EACH_POINTER(BillFile, file, files) {
        bool is_wanted = false;
        EACH(const FileMonth, month, file->months)
            is_wanted |= month->sample->len == 0 && g_hash_table_contains(shared, GINT_TO_POINTER(month->month));
        if (is_wanted && !with_columns(file, take_sample, error))
            return false;
    }
    return true;
}

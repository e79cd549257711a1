#include "catalog/bills/parquet_query.h"

#include <string.h>

#include "catalog/bills/repeats.h"
#include "catalog/bills/sql_result.h"
#include "catalog/bills/tags.h"
#include "catalog/io/duckdb.h"

#define HOUR_MICROSECONDS "3600000000"

static const LineColumn amounts[] = {LINE_BILLED,     LINE_NET,       LINE_DISCOUNT,          LINE_EFFECTIVE,
                                     LINE_LIST,       LINE_QUANTITY,  LINE_RI_EFFECTIVE,      LINE_RI_NET,
                                     LINE_RI_UPFRONT, LINE_PLAN_NET,  LINE_RI_UNUSED_UPFRONT, LINE_RI_UNUSED_RECURRING,
                                     LINE_PLAN_TOTAL, LINE_PLAN_USED, LINE_PLAN_EFFECTIVE};

/* A query in steps. Each string is a list, with a comma after every entry. */
typedef struct {
    const ParquetColumns *columns;
    Arena *arena;
    GString *each;   /* worked out for each line */
    GString *keys;   /* those of them that keep lines apart */
    GString *sums;   /* over lines with the same keys */
    GString *firsts; /* read from the file's first line alone */
    GString *result;
} ParquetQuery;

static ParquetQuery query_new(const ParquetColumns *columns) {
    return (ParquetQuery){
        columns,           arena_new(), g_string_new(NULL), g_string_new(NULL), g_string_new(NULL), g_string_new(NULL),
        g_string_new(NULL)};
}

static void query_clear(ParquetQuery *query) {
    arena_free(query->arena);
    g_string_free(query->each, TRUE);
    g_string_free(query->keys, TRUE);
    g_string_free(query->sums, TRUE);
    g_string_free(query->firsts, TRUE);
    g_string_free(query->result, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ParquetQuery, query_clear)

#define SQL(...) arena_printf(query->arena, __VA_ARGS__)

/* ---- Columns ---- */

const char parquet_query_columns[] =
    "SELECT column_name AS name, column_type AS type FROM (DESCRIBE FROM read_parquet(" DUCKDB_FILE ")) UNION ALL "
    "SELECT path_in_schema, NULL FROM parquet_metadata(" DUCKDB_FILE ") GROUP BY path_in_schema HAVING "
    "bool_and(coalesce(stats_null_count = num_values, false)) OR (min(stats_min_value) = max(stats_min_value) AND "
    "bool_and(coalesce(stats_null_count = 0 AND stats_max_value = stats_min_value, false)))";

static bool has_type(const ParquetQuery *query, LineColumn column, const char *pattern) {
    return query->columns->headings[column] && g_regex_match_simple(pattern, query->columns->types[column], 0, 0);
}

static bool is_map(const ParquetQuery *query, LineColumn column) {
    return has_type(query, column, "^MAP\\(VARCHAR, ");
}

static bool is_time(const ParquetQuery *query, LineColumn column) {
    return has_type(query, column, "^(TIMESTAMP[A-Z_ ]*|DATE)$");
}

static bool is_amount(LineColumn column) {
    for (size_t i = 0; i < G_N_ELEMENTS(amounts); i++)
        if (amounts[i] == column)
            return true;
    return false;
}

static const char *name_of(const ParquetQuery *query, LineColumn column) {
    if (!query->columns->headings[column])
        return "NULL";
    g_autofree char *quoted = duckdb_quote_name(query->columns->headings[column]);
    return arena_strdup(query->arena, quoted);
}

/* As a CSV file has it: times in UTC, and maps as JSON. */
static const char *cell_of(const ParquetQuery *query, LineColumn column) {
    const char *name = name_of(query, column);
    if (is_time(query, column) && !has_type(query, column, "^TIMESTAMP$"))
        return SQL("make_timestamp(epoch_us(%s))", name);
    return has_type(query, column, "^(MAP|STRUCT)") ? SQL("to_json(%s)", name) : name;
}

static const char *text_of(const ParquetQuery *query, LineColumn column) {
    return SQL("coalesce(%s::VARCHAR, '')", name_of(query, column));
}

/* True of an empty cell and of "NULL". A length is much quicker to compare than a text. */
static const char *may_be_blank(const ParquetQuery *query, LineColumn column) {
    const char *name = name_of(query, column);
    return SQL("(%s IS NULL OR strlen(%s::VARCHAR) <= 4)", name, name);
}

/* True of every usage type that names an instance or is blank, and of few others. A pattern would take several times as
 * long. */
static const char *may_have_hours(const ParquetQuery *query) {
    const char *usage = SQL("%s::VARCHAR", name_of(query, LINE_USAGE));
    const char *has_size = "false";
    for (const char *const *size = instance_sizes; *size; size++)
        has_size = SQL("%s OR contains(%s, '%s')", has_size, usage, *size);
    return SQL("((contains(%s, '.') AND (%s)) OR %s)", usage, has_size, may_be_blank(query, LINE_USAGE));
}

static const char *literal(const ParquetQuery *query, const char *text) {
    g_autofree char *quoted = duckdb_quote_text(text);
    return arena_strdup(query->arena, quoted);
}

static bool has_map_of_tags(const ParquetQuery *query) {
    return is_map(query, LINE_TAGS) && query->columns->tag;
}

/* The value of the first of the tag's usual keys that a line has, or NULL. */
static const char *usual_tag(const ParquetQuery *query) {
    g_auto(GStrv) keys = tag_usual_keys(query->columns->tag);
    const char *values = "";
    for (char **key = keys; *key; key++)
        values = SQL("%s%s[%s]::VARCHAR, ", values, name_of(query, LINE_TAGS), literal(query, *key));
    return SQL("coalesce(%s NULL)", values);
}

/* Whether the key of the entry `e` has the tag's letters in order. The reader has the last word on those that do. */
static const char *is_likely_key(const ParquetQuery *query) {
    g_autoptr(GString) pattern = g_string_new("%");
    for (const char *at = tag_bare(query->columns->tag); *at; at++)
        if (g_ascii_isalnum(*at))
            g_string_append_printf(pattern, "%c%%", g_ascii_tolower(*at));
    return SQL("lower(e.key) LIKE '%s'", pattern->str);
}

/* ---- Every line ---- */

static void add_result(ParquetQuery *query, LineColumn column, const char *expression) {
    g_string_append_printf(query->result, "%s AS %s, ", expression, name_of(query, column));
}

char *parquet_query_lines(const ParquetColumns *columns) {
    g_auto(ParquetQuery) query = query_new(columns);
    for (LineColumn column = 0; column < LINE_COLUMNS; column++)
        if (columns->headings[column])
            add_result(&query, column, cell_of(&query, column));
    return g_strdup_printf("SELECT %s FROM read_parquet(" DUCKDB_FILE ")", query.result->str);
}

/* ---- Sums ---- */

/* Adds an expression to one of the query's lists, and returns its name. */
static const char *add_named(ParquetQuery *query, GString *list, const char *stem, const char *expression) {
    const char *name = SQL("%s_%zu", stem, list->len);
    g_string_append_printf(list, "%s AS %s, ", expression, name);
    return name;
}

static const char *add_sum(ParquetQuery *query, const char *expression) {
    return add_named(query, query->sums, "sum", expression);
}

static const char *add_first(ParquetQuery *query, const char *expression) {
    return add_named(query, query->firsts, "first", expression);
}

/* Keeps lines apart by an expression, and returns its name in the result. duckdb drops it if nothing uses that. */
static const char *add_key(ParquetQuery *query, const char *expression) {
    const char *name = add_named(query, query->each, "key", expression);
    g_string_append_printf(query->keys, "%s, ", name);
    return add_sum(query, SQL("first(%s)", name));
}

/* An amount's sign or absence changes how a line is read, so unlike lines stay apart. Kahan's sum of doubles of one
 * sign is good to the 15 digits that are printed, which gives back the sum of the decimals that they stand for. */
static void add_amount(ParquetQuery *query, LineColumn column) {
    const char *name = name_of(query, column);
    const char *amount = is_map(query, column) ? SQL("list_sum(map_values(%s))", name) : name;
    bool is_double = has_type(query, column, "DOUBLE");
    const char *sum = NULL;
    if (query->columns->is_even[column] && is_double) {
        sum = SQL("%s * " ROLLUP_LINES, add_first(query, amount));
    } else {
        add_key(query, SQL("sign(%s)", amount));
        sum = add_sum(query, SQL("%s(%s)", is_double ? "fsum" : "sum", amount));
    }
    add_result(query, column, is_double ? SQL("if(%s = 0, '0', printf('%%.15g', %s))", sum, sum) : sum);
}

/* Most lines have the tag under a usual key, which is quick to look up. The others keep every key, for the note that
 * lists a bill's tags, and the values of the likely ones. */
static void add_tags(ParquetQuery *query) {
    const char *map = name_of(query, LINE_TAGS);
    const char *value = add_key(query, "usual_tag");
    const char *others = add_key(query, SQL("CASE WHEN usual_tag IS NULL OR usual_tag = '' THEN "
                                            "to_json(map_from_entries(list_transform(map_entries(%s), "
                                            "lambda e: (e.key, if(%s, e.value, NULL))))) END",
                                            map, is_likely_key(query)));
    g_auto(GStrv) keys = tag_usual_keys(query->columns->tag);
    add_result(query, LINE_TAGS,
               SQL("if(%s != '', json_object(%s, %s), %s)", value, literal(query, keys[0]), value, others));
}

/* The product's attributes are read only where a line's own columns say too little. */
static const char *needs_attributes(const ParquetQuery *query) {
    return SQL("(%s OR %s OR %s OR strlen(%s::VARCHAR) >= %d OR %s::VARCHAR != 'AWS')", may_be_blank(query, LINE_USAGE),
               may_be_blank(query, LINE_REGION), may_be_blank(query, LINE_SERVICE), name_of(query, LINE_SERVICE),
               LEAST_OPAQUE_BYTES, name_of(query, LINE_SELLER));
}

/* They take longer to decode than all the other columns, and a variable that is false spares duckdb that. */
static char *ask_for_attributes(const ParquetQuery *query) {
    if (!is_map(query, LINE_PRODUCT))
        return NULL;
    return g_strdup_printf("SET VARIABLE has_use = EXISTS (FROM read_parquet(" DUCKDB_FILE ") WHERE %s LIMIT 1);",
                           needs_attributes(query));
}

static const char *wanted_product(const ParquetQuery *query) {
    const char *map = name_of(query, LINE_PRODUCT);
    return SQL("CASE WHEN getvariable('has_use') AND %s THEN json_object('region', %s['region'], "
               "'instance_type', %s['instance_type'], 'product_name', %s['product_name']) END",
               needs_attributes(query), map, map, map);
}

static void add_column(ParquetQuery *query, LineColumn column) {
    const char *cell = cell_of(query, column);
    bool is_even = query->columns->is_even[column];
    if (column == LINE_DESCRIPTION && !is_even) /* only a refund's is read */
        cell = SQL("CASE WHEN contains(lower(%s::VARCHAR), 'refund') THEN %s END", name_of(query, LINE_TYPE), cell);
    if (column == LINE_PRODUCT && is_map(query, column) && !is_even)
        cell = wanted_product(query);
    if (is_amount(column))
        add_amount(query, column);
    else if (column == LINE_TAGS && has_map_of_tags(query))
        add_tags(query);
    else if (column != LINE_RESOURCE && column != LINE_START && column != LINE_END)
        add_result(query, column, is_even ? add_first(query, cell) : add_key(query, cell));
}

/* Lines that may be instance-hours stay apart by their quantity, so that a count for each hour gives the profile. Most
 * rows have one line in each hour of their span, and need no count. */
static void add_week(ParquetQuery *query, const char *start, const char *span) {
    const char *has_hours = add_named(query, query->each, "has_hours", may_have_hours(query));
    const char *each = add_key(query, SQL("CASE WHEN %s THEN %s END", has_hours, name_of(query, LINE_QUANTITY)));
    const char *seen = add_sum(query, SQL("bit_count(bitstring_agg(day(%s) * 24 + hour(%s), 24, 767))", start, start));
    const char *hours = add_sum(query, SQL("list(isodow(%s) * 24 + hour(%s)) FILTER (%s)", start, start, has_hours));
    g_string_append_printf(query->result,
                           "CASE WHEN %s IS NULL OR (%s + 1 = " ROLLUP_LINES " AND %s = " ROLLUP_LINES
                           ") THEN '" ROLLUP_EVEN
                           "' ELSE to_json(map_from_entries(list_transform(map_entries(list_histogram(%s)), "
                           "lambda e: (e.key - 24, e.value * %s))))::VARCHAR END AS " ROLLUP_WEEK ", ",
                           each, span, seen, hours, each);
}

/* Lines of one clock hour each are summed by the month or the day, and any others only with those of the same times.
 * A function of one column is quick, as duckdb applies it to the column's dictionary. */
static void add_times(ParquetQuery *query, BillDetail detail) {
    const char *start = cell_of(query, LINE_START);
    const char *end = cell_of(query, LINE_END);
    add_key(query, SQL("year(%s)", start));
    add_key(query, SQL("%s(%s)", detail == BILL_WITH_DAYS ? "dayofyear" : "month", start));
    add_key(query, SQL("CASE WHEN line_length = " HOUR_MICROSECONDS
                       " AND minute(%s) = 0 AND microsecond(%s) = 0 THEN NULL ELSE coalesce(%s, %s) END",
                       start, start, start, end));
    add_key(query, "line_length");
    const char *first = add_sum(query, SQL("min(%s)", start));
    const char *last = add_sum(query, SQL("max(%s)", start));
    add_result(query, LINE_START, first);
    add_result(query, LINE_END, add_sum(query, SQL("min(%s)", end)));
    g_string_append_printf(query->result, "%s AS " ROLLUP_LAST_START ", ", last);
    if (detail >= BILL_WITH_WEEK)
        add_week(query, start, SQL("date_diff('hour', %s, %s)", first, last));
}

static bool can_sum(const ParquetQuery *query) {
    for (size_t i = 0; i < G_N_ELEMENTS(amounts); i++)
        if (query->columns->headings[amounts[i]] &&
            !has_type(query, amounts[i], "^(MAP\\(VARCHAR, )?(DOUBLE|DECIMAL\\([0-9,]+\\)|INTEGER|BIGINT)\\)?$"))
            return false;
    return is_time(query, LINE_START) && is_time(query, LINE_END) && !query->columns->headings[LINE_ROLLUP_LINES];
}

/* The file's lines, with `usual_tag` and a list of other columns that are worked out once. */
static const char *source_of(const ParquetQuery *query, const char *more) {
    return SQL("(SELECT *, %s %s AS usual_tag FROM read_parquet(" DUCKDB_FILE "))", more,
               has_map_of_tags(query) ? usual_tag(query) : "NULL");
}

char *parquet_query_sums(const ParquetColumns *columns, BillDetail detail, char **set_up) {
    g_auto(ParquetQuery) whole = query_new(columns);
    ParquetQuery *query = &whole;
    if (!can_sum(query))
        return NULL;
    for (LineColumn column = 0; column < LINE_COLUMNS; column++)
        if (columns->headings[column])
            add_column(query, column);
    add_times(query, detail);
    /* A net cost that takes nothing off is read as if there were none. */
    if (columns->headings[LINE_RI_NET])
        add_key(query, SQL("%s = %s", name_of(query, LINE_RI_NET), name_of(query, LINE_RI_EFFECTIVE)));
    if (columns->headings[LINE_PLAN_NET])
        add_key(query, SQL("%s = %s", name_of(query, LINE_PLAN_NET), name_of(query, LINE_PLAN_EFFECTIVE)));
    const char *more = SQL("file_row_number AS line_number, epoch_us(%s) - epoch_us(%s) AS line_length,",
                           name_of(query, LINE_END), name_of(query, LINE_START));
    *set_up = ask_for_attributes(query);
    const char *lines = SQL("(SELECT %s * FROM %s)", query->each->str, source_of(query, more));
    /* One hash is much quicker to group by than twenty keys. Of a million rows, two share one once in 30 million bills.
     */
    const char *sums =
        SQL("(SELECT %s count(*) AS " ROLLUP_LINES ", min(line_number) AS first_line FROM %s GROUP BY hash(%s 0))",
            query->sums->str, lines, query->keys->str);
    return g_strdup_printf("SELECT %s " ROLLUP_LINES " FROM %s, (SELECT %s 0 FROM read_parquet(" DUCKDB_FILE
                           ") LIMIT 1) ORDER BY first_line",
                           query->result->str, sums, query->firsts->str);
}

/* ---- A sample ---- */

static const char *tag_of(const ParquetQuery *query) {
    const char *tag = "''";
    if (has_map_of_tags(query))
        tag = SQL("coalesce(nullif(usual_tag, ''), list_filter(map_entries(%s), lambda e: %s)[1].value::VARCHAR, '')",
                  name_of(query, LINE_TAGS), is_likely_key(query));
    else if (query->columns->headings[LINE_TAGS])
        tag = text_of(query, LINE_TAGS);
    for (LineColumn column = LINE_COLUMNS - 1; column >= LINE_TAG; column--)
        tag = SQL("coalesce(nullif(%s, ''), %s)", text_of(query, column), tag);
    return tag;
}

static const char *time_of(const ParquetQuery *query, LineColumn column) {
    return SQL("try_cast(%s AS TIMESTAMP)", cell_of(query, column));
}

char *parquet_query_sample(const ParquetColumns *columns) {
    g_auto(ParquetQuery) whole = query_new(columns);
    ParquetQuery *query = &whole;
    for (size_t i = 0; i < G_N_ELEMENTS(line_identity); i++)
        g_string_append_printf(query->keys, "%s, ", text_of(query, line_identity[i]));
    const char *start = time_of(query, LINE_START);
    return g_strdup_printf(
        "SELECT strftime(month, '%%Y-%%m') AS month, unnest(least) AS hash FROM (SELECT date_trunc('month', "
        "coalesce(%s, %s)) AS month, min(hash(%s %s, %s, try_cast(%s AS DOUBLE)), %d) AS least FROM %s GROUP BY ALL)",
        time_of(query, LINE_PERIOD), start, query->keys->str, tag_of(query), start, name_of(query, LINE_BILLED),
        REPEATS_SAMPLE_LINES, source_of(query, ""));
}

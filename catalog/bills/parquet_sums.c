#include "catalog/bills/parquet_sums.h"

#include <string.h>

#include "catalog/bills/sql_result.h"
#include "catalog/bills/tags.h"
#include "catalog/io/duckdb.h"

#define HOUR_MICROSECONDS "3600000000"
#define SQL(...) arena_printf(query->columns->arena, __VA_ARGS__)

static const LineColumn amounts[] = {LINE_BILLED,     LINE_NET,       LINE_DISCOUNT,          LINE_EFFECTIVE,
                                     LINE_LIST,       LINE_QUANTITY,  LINE_RI_EFFECTIVE,      LINE_RI_NET,
                                     LINE_RI_UPFRONT, LINE_PLAN_NET,  LINE_RI_UNUSED_UPFRONT, LINE_RI_UNUSED_RECURRING,
                                     LINE_PLAN_TOTAL, LINE_PLAN_USED, LINE_PLAN_EFFECTIVE};

/* The query's steps, each a list with a comma after every entry. */
typedef struct {
    const ParquetColumns *columns;
    const char *each;   /* worked out for each line */
    const char *keys;   /* those of them that keep lines apart */
    const char *sums;   /* over lines with the same keys */
    const char *firsts; /* read from the file's first line alone */
    const char *result;
} ParquetQuery;

static bool is_amount(LineColumn column) {
    for (size_t i = 0; i < G_N_ELEMENTS(amounts); i++)
        if (amounts[i] == column)
            return true;
    return false;
}

/* True of an empty cell and of "NULL". A length is much quicker to compare than a text. */
static const char *may_be_blank(const ParquetQuery *query, LineColumn column) {
    const char *name = parquet_name(query->columns, column);
    return SQL("(%s IS NULL OR strlen(%s::VARCHAR) <= 4)", name, name);
}

/* True of every usage type that names an instance or is blank, and of few others. A pattern would take several times as
 * long. */
static const char *may_have_hours(const ParquetQuery *query) {
    const char *usage = SQL("%s::VARCHAR", parquet_name(query->columns, LINE_USAGE));
    const char *has_size = "false";
    for (const char *const *size = instance_sizes; *size; size++)
        has_size = SQL("%s OR contains(%s, '%s')", has_size, usage, *size);
    return SQL("((contains(%s, '.') AND (%s)) OR %s)", usage, has_size, may_be_blank(query, LINE_USAGE));
}

static void add_result(ParquetQuery *query, LineColumn column, const char *expression) {
    query->result = SQL("%s%s AS %s, ", query->result, expression, parquet_name(query->columns, column));
}

/* Adds an expression to one of the query's lists, and returns its name. */
static const char *add_named(ParquetQuery *query, const char **list, const char *stem, const char *expression) {
    const char *name = SQL("%s_%zu", stem, strlen(*list));
    *list = SQL("%s%s AS %s, ", *list, expression, name);
    return name;
}

static const char *add_sum(ParquetQuery *query, const char *expression) {
    return add_named(query, &query->sums, "sum", expression);
}

static const char *add_first(ParquetQuery *query, const char *expression) {
    return add_named(query, &query->firsts, "first", expression);
}

/* Keeps lines apart by an expression, and returns its name in the result. duckdb drops it if nothing uses that. */
static const char *add_key(ParquetQuery *query, const char *expression) {
    const char *name = add_named(query, &query->each, "key", expression);
    query->keys = SQL("%s%s, ", query->keys, name);
    return add_sum(query, SQL("first(%s)", name));
}

/* An amount's sign or absence changes how a line is read, so unlike lines stay apart. Kahan's sum of doubles of one
 * sign is good to the 15 digits that are printed, which gives back the sum of the decimals that they stand for. */
static void add_amount(ParquetQuery *query, LineColumn column) {
    const char *name = parquet_name(query->columns, column);
    const char *amount = parquet_is_map(query->columns, column) ? SQL("list_sum(map_values(%s))", name) : name;
    bool is_double = parquet_has_type(query->columns, column, "DOUBLE");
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
    const char *map = parquet_name(query->columns, LINE_TAGS);
    const char *value = add_key(query, "usual_tag");
    const char *others = add_key(query, SQL("CASE WHEN usual_tag IS NULL OR usual_tag = '' THEN "
                                            "to_json(map_from_entries(list_transform(map_entries(%s), "
                                            "lambda e: (e.key, if(%s, e.value, NULL))))) END",
                                            map, parquet_is_likely_key(query->columns)));
    g_auto(GStrv) keys = tag_usual_keys(query->columns->tag);
    g_autofree char *key = duckdb_quote_text(keys[0]);
    add_result(query, LINE_TAGS, SQL("if(%s != '', json_object(%s, %s), %s)", value, key, value, others));
}

/* The product's attributes are read only where a line's own columns say too little. */
static const char *needs_attributes(const ParquetQuery *query) {
    return SQL("(%s OR %s OR %s OR strlen(%s::VARCHAR) >= %d OR %s::VARCHAR != 'AWS')", may_be_blank(query, LINE_USAGE),
               may_be_blank(query, LINE_REGION), may_be_blank(query, LINE_SERVICE),
               parquet_name(query->columns, LINE_SERVICE), LEAST_OPAQUE_BYTES,
               parquet_name(query->columns, LINE_SELLER));
}

/* They take longer to decode than all the other columns, and a variable that is false spares duckdb that. */
static const char *ask_for_attributes(const ParquetQuery *query) {
    if (!parquet_is_map(query->columns, LINE_PRODUCT))
        return NULL;
    return SQL("SET VARIABLE has_use = EXISTS (FROM read_parquet(" DUCKDB_FILE ") WHERE %s LIMIT 1);",
               needs_attributes(query));
}

static const char *wanted_product(const ParquetQuery *query) {
    const char *map = parquet_name(query->columns, LINE_PRODUCT);
    return SQL("CASE WHEN getvariable('has_use') AND %s THEN json_object('region', %s['region'], "
               "'instance_type', %s['instance_type'], 'product_name', %s['product_name']) END",
               needs_attributes(query), map, map, map);
}

static void add_column(ParquetQuery *query, LineColumn column) {
    const char *cell = parquet_cell(query->columns, column);
    bool is_even = query->columns->is_even[column];
    if (column == LINE_DESCRIPTION && !is_even) /* only a refund's is read */
        cell = SQL("CASE WHEN contains(lower(%s::VARCHAR), 'refund') THEN %s END",
                   parquet_name(query->columns, LINE_TYPE), cell);
    if (column == LINE_PRODUCT && parquet_is_map(query->columns, column) && !is_even)
        cell = wanted_product(query);
    if (is_amount(column))
        add_amount(query, column);
    else if (column == LINE_TAGS && parquet_has_map_of_tags(query->columns))
        add_tags(query);
    else if (column != LINE_RESOURCE && column != LINE_START && column != LINE_END)
        add_result(query, column, is_even ? add_first(query, cell) : add_key(query, cell));
}

/* Lines that may be instance-hours stay apart by their quantity, so that a count for each hour gives the profile. Most
 * rows have one line in each hour of their span, and need no count. */
static void add_week(ParquetQuery *query, const char *start, const char *span) {
    const char *has_hours = add_named(query, &query->each, "has_hours", may_have_hours(query));
    const char *each =
        add_key(query, SQL("CASE WHEN %s THEN %s END", has_hours, parquet_name(query->columns, LINE_QUANTITY)));
    const char *seen = add_sum(query, SQL("bit_count(bitstring_agg(day(%s) * 24 + hour(%s), 24, 767))", start, start));
    const char *hours = add_sum(query, SQL("list(isodow(%s) * 24 + hour(%s)) FILTER (%s)", start, start, has_hours));
    query->result =
        SQL("%sCASE WHEN %s IS NULL OR (%s + 1 = " ROLLUP_LINES " AND %s = " ROLLUP_LINES ") THEN '" ROLLUP_EVEN
            "' ELSE to_json(map_from_entries(list_transform(map_entries(list_histogram(%s)), "
            "lambda e: (e.key - 24, e.value * %s))))::VARCHAR END AS " ROLLUP_WEEK ", ",
            query->result, each, span, seen, hours, each);
}

/* Lines of one clock hour each are summed by the month or the day, and any others only with those of the same times.
 * A function of one column is quick, as duckdb applies it to the column's dictionary. */
static void add_times(ParquetQuery *query, BillDetail detail) {
    const char *start = parquet_cell(query->columns, LINE_START);
    const char *end = parquet_cell(query->columns, LINE_END);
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
    query->result = SQL("%s%s AS " ROLLUP_LAST_START ", ", query->result, last);
    if (detail >= BILL_WITH_WEEK)
        add_week(query, start, SQL("date_diff('hour', %s, %s)", first, last));
}

static bool can_sum(const ParquetQuery *query) {
    for (size_t i = 0; i < G_N_ELEMENTS(amounts); i++)
        if (query->columns->headings[amounts[i]] &&
            !parquet_has_type(query->columns, amounts[i],
                              "^(MAP\\(VARCHAR, )?(DOUBLE|DECIMAL\\([0-9,]+\\)|INTEGER|BIGINT)\\)?$"))
            return false;
    return parquet_is_time(query->columns, LINE_START) && parquet_is_time(query->columns, LINE_END) &&
           !query->columns->headings[LINE_ROLLUP_LINES];
}

const char *parquet_sums_query(const ParquetColumns *columns, BillDetail detail, const char **set_up) {
    ParquetQuery *query = &(ParquetQuery){columns, "", "", "", "", ""};
    if (!can_sum(query))
        return NULL;
    for (LineColumn column = 0; column < LINE_COLUMNS; column++)
        if (columns->headings[column])
            add_column(query, column);
    add_times(query, detail);
    /* A net cost that takes nothing off is read as if there were none. */
    if (columns->headings[LINE_RI_NET])
        add_key(query, SQL("%s = %s", parquet_name(query->columns, LINE_RI_NET),
                           parquet_name(query->columns, LINE_RI_EFFECTIVE)));
    if (columns->headings[LINE_PLAN_NET])
        add_key(query, SQL("%s = %s", parquet_name(query->columns, LINE_PLAN_NET),
                           parquet_name(query->columns, LINE_PLAN_EFFECTIVE)));
    const char *more = SQL("file_row_number AS line_number, epoch_us(%s) - epoch_us(%s) AS line_length,",
                           parquet_name(query->columns, LINE_END), parquet_name(query->columns, LINE_START));
    *set_up = ask_for_attributes(query);
    const char *lines = SQL("(SELECT %s * FROM %s)", query->each, parquet_source(query->columns, more));
    /* One hash is quicker to group by than twenty keys. Two of a million rows share one in 1 bill of 30 million. */
    const char *sums =
        SQL("(SELECT %s count(*) AS " ROLLUP_LINES ", min(line_number) AS first_line FROM %s GROUP BY hash(%s 0))",
            query->sums, lines, query->keys);
    return SQL("SELECT %s " ROLLUP_LINES " FROM %s, (SELECT %s 0 FROM read_parquet(" DUCKDB_FILE
               ") LIMIT 1) ORDER BY first_line",
               query->result, sums, query->firsts);
}

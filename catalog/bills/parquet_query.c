#include "catalog/bills/parquet_query.h"

#include "catalog/bills/repeats.h"
#include "catalog/io/duckdb.h"

#define SQL(...) arena_printf(columns->arena, __VA_ARGS__)

const char parquet_query_columns[] =
    "SELECT column_name AS name, column_type AS type FROM (DESCRIBE FROM read_parquet(" DUCKDB_FILE ")) UNION ALL "
    "SELECT path_in_schema, NULL FROM parquet_metadata(" DUCKDB_FILE ") GROUP BY path_in_schema HAVING "
    "bool_and(coalesce(stats_null_count = num_values, false)) OR (min(stats_min_value) = max(stats_min_value) AND "
    "bool_and(coalesce(stats_null_count = 0 AND stats_max_value = stats_min_value, false)))";

const char *parquet_query_lines(const ParquetColumns *columns) {
    const char *cells = "";
    for (LineColumn column = 0; column < LINE_COLUMNS; column++)
        if (columns->headings[column])
            cells = SQL("%s%s AS %s, ", cells, parquet_cell(columns, column), parquet_name(columns, column));
    return SQL("SELECT %s FROM read_parquet(" DUCKDB_FILE ")", cells);
}

static const char *text_of(const ParquetColumns *columns, LineColumn column) {
    return SQL("coalesce(%s::VARCHAR, '')", parquet_name(columns, column));
}

static const char *tag_of(const ParquetColumns *columns) {
    const char *tag = "''";
    if (parquet_has_map_of_tags(columns))
        tag = SQL("coalesce(nullif(usual_tag, ''), list_filter(map_entries(%s), lambda e: %s)[1].value::VARCHAR, '')",
                  parquet_name(columns, LINE_TAGS), parquet_is_likely_key(columns));
    else if (columns->headings[LINE_TAGS])
        tag = text_of(columns, LINE_TAGS);
    for (LineColumn column = LINE_COLUMNS - 1; column >= LINE_TAG; column--)
        tag = SQL("coalesce(nullif(%s, ''), %s)", text_of(columns, column), tag);
    return tag;
}

static const char *time_of(const ParquetColumns *columns, LineColumn column) {
    return SQL("try_cast(%s AS TIMESTAMP)", parquet_cell(columns, column));
}

const char *parquet_query_sample(const ParquetColumns *columns) {
    const char *words = "";
    for (size_t i = 0; i < G_N_ELEMENTS(line_identity); i++)
        words = SQL("%s%s, ", words, text_of(columns, line_identity[i]));
    const char *start = time_of(columns, LINE_START);
    return SQL(
        "SELECT strftime(month, '%%Y-%%m') AS month, unnest(least) AS hash FROM (SELECT date_trunc('month', "
        "coalesce(%s, %s)) AS month, min(hash(%s %s, %s, try_cast(%s AS DOUBLE)), %d) AS least FROM %s GROUP BY ALL)",
        time_of(columns, LINE_PERIOD), start, words, tag_of(columns), start, parquet_name(columns, LINE_BILLED),
        REPEATS_SAMPLE_LINES, parquet_source(columns, ""));
}

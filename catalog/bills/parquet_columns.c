#include "catalog/bills/parquet_columns.h"

#include "catalog/bills/tags.h"
#include "catalog/io/duckdb.h"

#define SQL(...) arena_printf(columns->arena, __VA_ARGS__)

bool parquet_has_type(const ParquetColumns *columns, LineColumn column, const char *pattern) {
    return columns->headings[column] && g_regex_match_simple(pattern, columns->types[column], 0, 0);
}

bool parquet_is_map(const ParquetColumns *columns, LineColumn column) {
    return parquet_has_type(columns, column, "^MAP\\(VARCHAR, ");
}

bool parquet_is_time(const ParquetColumns *columns, LineColumn column) {
    return parquet_has_type(columns, column, "^(TIMESTAMP[A-Z_ ]*|DATE)$");
}

const char *parquet_name(const ParquetColumns *columns, LineColumn column) {
    if (!columns->headings[column])
        return "NULL";
    g_autofree char *quoted = duckdb_quote_name(columns->headings[column]);
    return arena_strdup(columns->arena, quoted);
}

const char *parquet_cell(const ParquetColumns *columns, LineColumn column) {
    const char *name = parquet_name(columns, column);
    if (parquet_is_time(columns, column) && !parquet_has_type(columns, column, "^TIMESTAMP$"))
        return SQL("make_timestamp(epoch_us(%s))", name);
    return parquet_has_type(columns, column, "^(MAP|STRUCT)") ? SQL("to_json(%s)", name) : name;
}

bool parquet_has_map_of_tags(const ParquetColumns *columns) {
    return parquet_is_map(columns, LINE_TAGS) && columns->tag;
}

/* The value of the first of the tag's usual keys that a line has, or NULL. */
static const char *usual_tag(const ParquetColumns *columns) {
    g_auto(GStrv) keys = tag_usual_keys(columns->tag);
    const char *values = "";
    for (char **key = keys; *key; key++) {
        g_autofree char *literal = duckdb_quote_text(*key);
        values = SQL("%s%s[%s]::VARCHAR, ", values, parquet_name(columns, LINE_TAGS), literal);
    }
    return SQL("coalesce(%s NULL)", values);
}

const char *parquet_is_likely_key(const ParquetColumns *columns) {
    g_autoptr(GString) pattern = g_string_new("%");
    for (const char *at = tag_bare(columns->tag); *at; at++)
        if (g_ascii_isalnum(*at))
            g_string_append_printf(pattern, "%c%%", g_ascii_tolower(*at));
    return SQL("lower(e.key) LIKE '%s'", pattern->str);
}

const char *parquet_source(const ParquetColumns *columns, const char *more) {
    return SQL("(SELECT *, %s %s AS usual_tag FROM read_parquet(" DUCKDB_FILE "))", more,
               parquet_has_map_of_tags(columns) ? usual_tag(columns) : "NULL");
}

/* A Parquet bill's columns, and DuckDB's expressions on them. */
#pragma once

#include "catalog/bills/line.h"

typedef struct {
    Arena *arena;                       /* holds every expression and query that is made from these */
    const char *headings[LINE_COLUMNS]; /* NULL where the file has none, or it is not read */
    const char *types[LINE_COLUMNS];    /* as DuckDB names them */
    bool is_even[LINE_COLUMNS];         /* every line has the same */
    const char *tag;                    /* or NULL */
} ParquetColumns;

bool parquet_has_type(const ParquetColumns *columns, LineColumn column, const char *pattern);
bool parquet_is_map(const ParquetColumns *columns, LineColumn column);
bool parquet_is_time(const ParquetColumns *columns, LineColumn column);

/* Quoted; "NULL" if the file lacks it. */
const char *parquet_name(const ParquetColumns *columns, LineColumn column);

/* As a CSV file has it: times in UTC, and maps as JSON. */
const char *parquet_cell(const ParquetColumns *columns, LineColumn column);

bool parquet_has_map_of_tags(const ParquetColumns *columns);

/* Whether the key of the entry `e` has the tag's letters in order. The reader has the last word on those that do. */
const char *parquet_is_likely_key(const ParquetColumns *columns);

/* The file's lines, with a list of `more` columns and `usual_tag`: the value under one of the tag's usual keys. */
const char *parquet_source(const ParquetColumns *columns, const char *more);

/* DuckDB's queries on a Parquet bill. Their results are bills of the file's own format, with only the columns that are
 * read. */
#pragma once

#include "catalog/bills/line.h"

typedef struct {
    const char *headings[LINE_COLUMNS]; /* NULL where the file has none, or it is not read */
    const char *types[LINE_COLUMNS];    /* as DuckDB names them */
    bool is_even[LINE_COLUMNS];         /* every line has the same */
    const char *tag;                    /* or NULL */
} ParquetColumns;

/* The `name` and `type` of each of the file's columns; and, without a type, the names of those that its statistics show
 * to be even. */
extern const char parquet_query_columns[];

/* Every line, in order. */
char *parquet_query_lines(const ParquetColumns *columns);

/* A row for each month's or day's lines that the reader would treat alike, as in sql_result.h, in the order of their
 * first lines. NULL if amounts or times are kept as text, which only the reader can judge. It needs `set_up` to run
 * first. */
char *parquet_query_sums(const ParquetColumns *columns, BillDetail detail, char **set_up);

/* Rows of a month, as 2027-01, and one of the least hashes of its lines. They compare only with other such hashes. */
char *parquet_query_sample(const ParquetColumns *columns);

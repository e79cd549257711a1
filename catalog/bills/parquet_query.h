/* DuckDB's queries that list a Parquet bill's columns and lines. */
#pragma once

#include "catalog/bills/parquet_columns.h"

/* The `name` and `type` of each of the file's columns; and, without a type, the names of those that its statistics show
 * to be even. */
extern const char parquet_query_columns[];

/* Every line, in order: a bill of the file's own format, with only the columns that are read. */
const char *parquet_query_lines(const ParquetColumns *columns);

/* Rows of a month, as 2027-01, and one of the least hashes of its lines. They compare only with other such hashes. */
const char *parquet_query_sample(const ParquetColumns *columns);

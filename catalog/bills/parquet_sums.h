/* DuckDB's query that sums a Parquet bill's lines where the reader would treat them alike. */
#pragma once

#include "catalog/bills/parquet_columns.h"

/* Its rows are as in sql_result.h, for a month or a day, in the order of their first lines. `set_up` must run first.
 * NULL if amounts or times are kept as text, which only the reader can judge. */
const char *parquet_sums_query(const ParquetColumns *columns, BillDetail detail, const char **set_up);

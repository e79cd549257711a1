/* The result of the query in sql.h: a CUR or FOCUS file whose every row sums lines that are alike but for their time.
 * A row has the start and end of the first of them, and these columns besides. */
#pragma once

#include "catalog/bills/line.h"

#define ROLLUP_LINES "rollup_lines"           /* how many the row stands for */
#define ROLLUP_LAST_START "rollup_last_start" /* of the last of them */
#define ROLLUP_WEEK "rollup_week"             /* JSON: their quantity by the hour of the week, if they are hourly */
#define ROLLUP_ROWS "rollup_rows"             /* in the whole result, so that a missing one shows */
#define ROLLUP_TAG "rollup_tag"               /* the key that the query split by; absent if none */

/* In place of that JSON: the same quantity in every hour from the first start to the last, which is within a month. */
#define ROLLUP_EVEN "even"

/* For a LineLayout. */
#define ROLLUP_HEADINGS                                                               \
    [LINE_ROLLUP_LINES] = ROLLUP_LINES, [LINE_ROLLUP_LAST_START] = ROLLUP_LAST_START, \
    [LINE_ROLLUP_WEEK] = ROLLUP_WEEK, [LINE_ROLLUP_ROWS] = ROLLUP_ROWS, [LINE_ROLLUP_TAG] = ROLLUP_TAG

/* What is known of a result so far. It starts as zeros. */
typedef struct {
    gint64 rows, expected_rows;
} SqlResult;

/* Sets the line's `count` and `span`, once it has its `start`. A reading without a tag takes the query's. */
bool sql_result_take(SqlResult *result, BillLine *line, GError **error);

/* At the end of the file: fails unless it had every row. */
bool sql_result_check(const SqlResult *result, const char *name, GError **error);

/* Adds the row's quantities to a profile of HOURS_A_WEEK. */
bool sql_result_add_week(const BillLine *line, float *week, GError **error);

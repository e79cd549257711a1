#include "catalog/bills/sql_result.h"

#include "catalog/bills/tags.h"
#include "catalog/io/json.h"

static bool read_count(const BillLine *line, LineColumn column, gint64 *count, GError **error) {
    Amount amount = 0;
    if (!line_amount(line, column, &amount, error))
        return false;
    *count = (gint64)(amount / AMOUNT_ONE);
    return (*count > 0 && amount % AMOUNT_ONE == 0) ||
           fail(error, "%s: this must be a whole number from 1", line->headings[column]);
}

/* Not once rows have been added, which would stay unsplit. */
static void adopt_tag(BillReading *reading, const char *tag) {
    if (!reading->tag && *tag && reading->bill->rows->len == 0)
        reading->tag = reading->bill->tag = arena_strdup(reading->bill->arena, tag);
}

bool sql_result_take(SqlResult *result, BillLine *line, GError **error) {
    /* A download may have been cut short. duckdb's sums of a Parquet file need no count: its exit status tells. */
    bool is_counted = line->file->format == &sql_result_format;
    if ((is_counted && !line->headings[LINE_ROLLUP_ROWS]) || !line->headings[LINE_ROLLUP_LAST_START])
        return fail(error, "the query's result lacks its column " ROLLUP_ROWS " or " ROLLUP_LAST_START);
    result->rows += is_counted;
    adopt_tag(line->file->reading, line->cells[LINE_ROLLUP_TAG]);
    if (!read_count(line, LINE_ROLLUP_LINES, &line->count, error) ||
        (is_counted && !read_count(line, LINE_ROLLUP_ROWS, &result->expected_rows, error)) ||
        !line_hour(line, LINE_ROLLUP_LAST_START, false, &line->span, error))
        return false;
    line->span -= line->start;
    return line->span >= 0 || fail(error, ROLLUP_LAST_START ": it is missing, or before the row's first start");
}

bool sql_result_check(const SqlResult *result, const char *name, GError **error) {
    return result->rows == result->expected_rows ||
           fail(error, "%s: it has %s of the %s rows that the query gave; download the whole result again", name,
                format_full((double)result->rows, UNIT_NONE).text,
                format_full((double)result->expected_rows, UNIT_NONE).text);
}

bool sql_result_add_week(const BillLine *line, float *week, GError **error) {
    if (line->span < 31 * 24 && g_str_equal(line->cells[LINE_ROLLUP_WEEK], ROLLUP_EVEN)) {
        for (Hour hour = line->start; hour <= line->start + line->span; hour++)
            week[hour_of_week(hour)] += (float)(line->quantity / (line->span + 1));
        return true;
    }
    g_autoptr(Json) json = json_parse_object(line->cells[LINE_ROLLUP_WEEK]);
    bool is_sound = json != NULL;
    for (const JsonValue *each = json ? json_first(json->root, "") : NULL; each && is_sound; each = json_next(each)) {
        guint64 hour = 0;
        Amount quantity = 0;
        is_sound = g_ascii_string_to_unsigned(each->key, 10, 0, HOURS_A_WEEK - 1, &hour, NULL) &&
                   amount_of_json(each, &quantity, NULL);
        week[hour] += (float)amount_value(quantity);
    }
    return is_sound || fail(error, ROLLUP_WEEK
                            ": this is not a JSON object of hours by the hour of the week, such as {\"9\": 4.0}");
}

static bool recognises(const BillFormat *format, const SheetRow *row) {
    for (int i = 0; i < row->count; i++)
        if (words_are_alike(row->cells[i], ROLLUP_LINES))
            return lines_recognise(&cur_format, row) || lines_recognise(&focus_format, row);
    return false;
}

static bool read_result(const BillFormat *format, BillFile *file, const SheetRow *header, Stream *stream,
                        GError **error) {
    return lines_read(lines_recognise(&cur_format, header) ? &cur_format : &focus_format, file, header, stream, error);
}

/* It has no parts, so that a second result, or the export itself, never doubles a month. */
const BillFormat sql_result_format = {"the result of --sql", recognises, read_result};

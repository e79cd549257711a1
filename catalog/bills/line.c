#include "catalog/bills/line.h"

#include <string.h>

#include "catalog/bills/line_product.h"
#include "catalog/bills/line_totals.h"
#include "catalog/bills/repeats.h"
#include "catalog/bills/sql_result.h"
#include "catalog/bills/tags.h"
#include "catalog/io/big_csv.h"
#include "core/base/hash.h"

const LineColumn line_identity[] = {LINE_TYPE,    LINE_SERVICE,  LINE_USAGE,    LINE_ZONE,
                                    LINE_ACCOUNT, LINE_RESOURCE, LINE_OPERATION};

typedef struct {
    Hour start, end;
    Month month; /* that it is billed in */
    Hour month_start, month_end;
} LineTimes;

typedef struct {
    const LineLayout *layout;
    BillFile *file;
    const char *headings[LINE_COLUMNS];
    Glossary *times, *products, *tags;
    SqlResult result;
} LineReader;

bool line_amount(const BillLine *line, LineColumn column, Amount *amount, GError **error) {
    *amount = 0;
    return !*line->cells[column] || spelling_amount(&line->file->spelling, line->cells[column], amount, error) ||
           fail_at(error, "%s", line->headings[column]);
}

bool line_hour(const BillLine *line, LineColumn column, bool is_end, Hour *hour, GError **error) {
    *hour = 0;
    return !*line->cells[column] || spelling_hour(&line->file->spelling, line->cells[column], is_end, hour, error) ||
           fail_at(error, "%s", line->headings[column]);
}

bool line_is_type(const BillLine *line, const char *type) {
    return g_ascii_strcasecmp(line->cells[LINE_TYPE], type) == 0;
}

bool line_is_of_plans(const BillLine *line) {
    const char *service = line->cells[LINE_SERVICE];
    return strcasestr(service, "SavingsPlans") || strcasestr(service, "Savings Plans") ||
           strcasestr(line->cells[LINE_TYPE], "SavingsPlan");
}

/* ---- The header ---- */

static const char *find_heading(const SheetRow *row, const char *names) {
    g_auto(GStrv) wanted = g_strsplit(names ? names : "", " ", -1);
    const char *heading = NULL;
    for (char **name = wanted; *name && !heading; name++)
        heading = header_find(row, *name);
    return heading;
}

bool lines_recognise(const BillFormat *format, const SheetRow *row) {
    int known = 0;
    for (int column = 0; column < LINE_TAG; column++) {
        known += find_heading(row, format->layout->headings[column]) != NULL;
        if (column == LINE_BILLED && !known)
            return false;
    }
    return known >= 2;
}

/* Where a file lacks the second of a pair, the first is read in its place, and not in its own as well. */
static const LineColumn stand_ins[][2] = {{LINE_EFFECTIVE, LINE_BILLED},
                                          {LINE_RI_NET, LINE_RI_EFFECTIVE},
                                          {LINE_PLAN_NET, LINE_PLAN_EFFECTIVE},
                                          {LINE_SERVICE_NAME, LINE_SERVICE}};

bool lines_place_columns(const BillFormat *format, BillFile *file, const SheetRow *header, const char **headings,
                         GError **error) {
    for (int column = 0; column < LINE_TAG; column++)
        headings[column] = find_heading(header, format->layout->headings[column]);
    if (headings[LINE_NET] == headings[LINE_BILLED] && headings[LINE_NET]) /* its discounts are already off */
        headings[LINE_NET] = headings[LINE_DISCOUNT] = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(stand_ins); i++)
        if (headings[stand_ins[i][0]] == headings[stand_ins[i][1]])
            headings[stand_ins[i][0]] = NULL;
    if (!file->reading->tag && !headings[LINE_ROLLUP_TAG])
        headings[LINE_TAGS] = NULL;
    for (int i = 0, column = LINE_TAG; i < header->count && column < LINE_COLUMNS; i++)
        if (tag_is_heading(header->cells[i]) && bill_file_tag(file, header->cells[i]) &&
            g_strcmp0(headings[column - 1], header->cells[i]) != 0)
            headings[column++] = header->cells[i];
    if (!headings[LINE_BILLED])
        return fail(error, "it has no column of cost: lineItem/UnblendedCost, line_item_unblended_cost or BilledCost");
    return headings[LINE_START] || headings[LINE_PERIOD] ||
           fail(error, "it has no column of dates: lineItem/UsageStartDate, line_item_usage_start_date or "
                       "ChargePeriodStart");
}

static bool take_header(void *data, const bool *has_column, GError **error) {
    const LineReader *reader = data;
    reader->file->reading->bill->has_amortized |= has_column[reader->layout->amortizing];
    return true;
}

/* ---- A line ---- */

/* NULL on failure. They last until the next call. */
static const LineTimes *find_times(Glossary *glossary, const BillLine *line, GError **error) {
    const char *const words[] = {line->cells[LINE_PERIOD], line->cells[LINE_START], line->cells[LINE_END]};
    const LineTimes *known = glossary_find(glossary, words, G_N_ELEMENTS(words));
    if (known)
        return known;
    LineTimes *times = ARENA_NEW(glossary_arena(glossary), LineTimes, 1);
    Hour period = 0;
    spelling_observe_first(&line->file->spelling, line->cells[LINE_PERIOD]);
    if (!line_hour(line, LINE_PERIOD, false, &period, error) ||
        !line_hour(line, LINE_START, false, &times->start, error) ||
        !line_hour(line, LINE_END, true, &times->end, error))
        return NULL;
    if (!period && !times->start) {
        fail(error, "this row has no date; if it is a total, delete it");
        return NULL;
    }
    times->month = month_of_day((period ? period : times->start) / 24);
    times->month_start = month_first_day(times->month) * 24;
    times->month_end = month_first_day(times->month + 1) * 24;
    return glossary_keep(glossary, times, sizeof *times);
}

static const char *choose_tag(BillFile *file, const JsonValue *tags) {
    const JsonValue *chosen = NULL;
    JSON_EACH(tag, tags, "")
        if (bill_file_tag(file, tag->key) && *tag->text &&
            (!chosen || tag_key_comes_before(tag->key, chosen->key, file->reading->tag)))
            chosen = tag;
    return chosen ? chosen->text : "";
}

/* The chosen tag's value in the line's JSON of tags, or "". NULL if that is not an object. */
static const char *tag_in_object(Glossary *glossary, const BillLine *line) {
    const char *known = glossary_find(glossary, &line->cells[LINE_TAGS], 1);
    if (known)
        return known;
    g_autoptr(Json) tags = json_parse_object(line->cells[LINE_TAGS]);
    if (!tags)
        return NULL;
    const char *value = choose_tag(line->file, tags->root);
    return glossary_keep(glossary, arena_strdup(glossary_arena(glossary), value), strlen(value));
}

static bool find_tag(const LineReader *reader, BillLine *line, GError **error) {
    line->key.tag = "";
    for (int column = LINE_TAG; column < LINE_COLUMNS && !*line->key.tag; column++)
        line->key.tag = line->cells[column];
    if (!*line->key.tag && *line->cells[LINE_TAGS])
        line->key.tag = tag_in_object(reader->tags, line);
    return line->key.tag || fail(error, "%s: this is not a JSON object of tags, such as {\"team\": \"vision\"}",
                                 line->headings[LINE_TAGS]);
}

static bool read_costs(const LineReader *reader, BillLine *line, GError **error) {
    Amount quantity = 0;
    if (!*line->cells[LINE_BILLED])
        return fail(error, "%s: the amount is missing", line->headings[LINE_BILLED]);
    if (!bill_file_currency(line->file, line->cells[LINE_CURRENCY], error) ||
        !line_amount(line, LINE_BILLED, &line->billed, error))
        return false;
    line->amortized = line->billed;
    if (!reader->layout->classify(line, error) ||
        (line->is_usage && !line_amount(line, LINE_LIST, &line->list, error)) ||
        ((*line->key.instance || line->key.tokens.has_rate) && !line_amount(line, LINE_QUANTITY, &quantity, error)))
        return false;
    line->quantity = amount_value(quantity);
    if (line->key.charge == BILLED_USAGE && line->meter->is_spot)
        line->key.charge = BILLED_SPOT;
    return true;
}

/* Tax and fees are dated over the whole month from its first day, so only usage shows how far a bill has come. */
static void cover(FileMonth *month, const BillLine *line, const LineTimes *period) {
    if (!line->is_usage || line->start < period->month_start || line->start >= period->month_end)
        return;
    Hour last = MIN(MAX(line->end - 1, line->start), period->month_end - 1);
    if (line->start == period->month_start && (last == period->month_end - 1 || !line->end)) {
        month->month_long_lines += line->count;
    } else {
        last = MIN(last + line->span, period->month_end - 1);
        file_month_cover(month, (line->start - period->month_start) / 24 + 1, (last - period->month_start) / 24 + 1);
        month->dated_lines += line->count - 1;
    }
    if (line->start == period->month_start && !line->end)
        month->first_day = 1;
}

static guint64 line_hash(const BillLine *line) {
    guint64 hash = repeats_mix(repeats_mix((guint64)line->start, (guint64)line->billed), hash_text(0, line->key.tag));
    for (size_t i = 0; i < G_N_ELEMENTS(line_identity); i++)
        hash = repeats_mix(hash, hash_text(0, line->cells[line_identity[i]]));
    return hash;
}

static bool take_row(void *data, const char *const *cells, gint64 number, GError **error) {
    LineReader *reader = data;
    BillLine line = {reader->file, reader->headings, cells, .count = 1, .is_usage = true};
    reader->file->spelling.line = number;
    const LineTimes *times = find_times(reader->times, &line, error);
    if (!times)
        return false;
    line.start = times->start;
    line.end = times->end;
    if (line.headings[LINE_ROLLUP_LINES] && !sql_result_take(&reader->result, &line, error))
        return false;
    FileMonth *month = bill_file_month(reader->file, times->month);
    if (month->is_left_out)
        return true;
    line_find_product(reader->products, &line);
    line.key.month = times->month;
    line.key.account = cells[LINE_ACCOUNT];
    if (!find_tag(reader, &line, error) || !read_costs(reader, &line, error))
        return false;
    if (!month->lines)
        month->width = strlen(cells[LINE_START]) + strlen(cells[LINE_ACCOUNT]);
    month->lines += line.count;
    month->billed += line.billed;
    cover(month, &line, times);
    if (reader->file->reading->sampling == SAMPLE_EACH_LINE)
        repeats_sample(month, line_hash(&line));
    return line_totals_add(reader->file->reading->line_totals, &line, error);
}

bool lines_read(const BillFormat *format, BillFile *file, const SheetRow *header, Stream *stream, GError **error) {
    g_autoptr(Glossary) times = glossary_new();
    g_autoptr(Glossary) products = glossary_new();
    g_autoptr(Glossary) tags = glossary_new();
    LineReader reader = {.layout = format->layout, .file = file, .times = times, .products = products, .tags = tags};
    if (!lines_place_columns(format, file, header, reader.headings, error))
        return fail_at(error, "%s:%d", stream_name(stream), header->line);
    const BigCsv csv = {.column_count = LINE_COLUMNS,
                        .take_header = take_header,
                        .take_row = take_row,
                        .data = &reader,
                        .separator = file->spelling.separator,
                        .headings = reader.headings,
                        .has_nulls = true};
    return big_csv_read(&csv, file->reading->progress, stream, error) &&
           sql_result_check(&reader.result, stream_name(stream), error);
}

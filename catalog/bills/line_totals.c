#include "catalog/bills/line_totals.h"

#include "catalog/bills/blocks.h"
#include "catalog/bills/commitments.h"
#include "catalog/bills/sql_result.h"

/* Profiles are most of a roll-up's memory. */
enum { MOST_WEEKS = 30000 };

struct LineTotals {
    Bill *bill;
    Commitments *commitments;
    int weeks;
    Blocks *blocks;
    Discounts *discounts;
    bool lacks_effective_cost, lacks_unused;
};

LineTotals *line_totals_new(Bill *bill) {
    LineTotals *totals = g_new(LineTotals, 1);
    *totals = (LineTotals){bill, commitments_new(bill), .blocks = blocks_new(bill), .discounts = discounts_new(bill)};
    return totals;
}

void line_totals_free(LineTotals *totals) {
    commitments_free(totals->commitments);
    blocks_free(totals->blocks);
    discounts_free(totals->discounts);
    g_free(totals);
}

static bool add_hours(LineTotals *totals, BillRow *row, const BillLine *line, GError **error) {
    row->hours += line->quantity;
    if (line->end != line->start + 1 || line->file->reading->detail < BILL_WITH_WEEK)
        return true;
    if (!row->week && totals->weeks <= MOST_WEEKS && ++totals->weeks <= MOST_WEEKS)
        row->week = ARENA_NEW(totals->bill->arena, float, HOURS_A_WEEK);
    if (row->week && line->headings[LINE_ROLLUP_LINES])
        return sql_result_add_week(line, row->week, error);
    if (row->week)
        row->week[hour_of_week(line->start)] += (float)line->quantity;
    return true;
}

/* A row of Athena's result sums a month's lines, and says nothing of their days. */
static bool has_days(const BillLine *line) {
    return line->end && line->file->reading->detail == BILL_WITH_DAYS && line->file->format != &sql_result_format;
}

bool line_totals_add(LineTotals *totals, const BillLine *line, GError **error) {
    BillRow *row = bill_file_row(line->file, &line->key, error);
    if (!row)
        return false;
    row->billed += line->billed;
    row->amortized += line->amortized;
    row->list += line->list;
    if (line->is_usage)
        row->tokens += line->quantity * line->meter->tokens.tokens_a_unit;
    if (line->is_usage && has_days(line))
        bill_row_add_days(totals->bill, row, (int)(line->start / 24), (int)((line->end - 1) / 24), line->amortized);
    if (line->is_usage && line->meter->has_hours && !add_hours(totals, row, line, error))
        return false;
    totals->lacks_unused |= line->lacks_unused;
    if ((line->key.charge == BILLED_PLAN || line->key.charge == BILLED_RESERVED) && !line->headings[LINE_EFFECTIVE])
        totals->lacks_effective_cost |=
            !line->headings[line->key.charge == BILLED_PLAN ? LINE_PLAN_EFFECTIVE : LINE_RI_EFFECTIVE];
    return commitments_add(totals->commitments, line, error) && blocks_add(totals->blocks, line, row, error) &&
           discounts_add(totals->discounts, line, row, error);
}

/* A daily bill has some lines of one hour, which are no profile of the rest. */
static bool has_whole_week(const BillRow *row) {
    double hours = 0;
    for (int hour = 0; hour < HOURS_A_WEEK; hour++)
        hours += row->week[hour];
    return fabs(hours - row->hours) <= 0.01 * fabs(row->hours);
}

void line_totals_finish(LineTotals *totals) {
    Bill *bill = totals->bill;
    EACH_POINTER(BillRow, row, bill->rows)
        if (row->week && !has_whole_week(row))
            row->week = NULL;
    if (totals->weeks > MOST_WEEKS)
        bill_note(bill, "Weekly schedules are kept for the first %s combinations of month, instance type and tag only.",
                  format_full(MOST_WEEKS, UNIT_NONE).text);
    if (totals->lacks_effective_cost)
        bill_note(bill, "The bill has no column of effective cost, so its commitments are shown as billed.");
    if (totals->lacks_unused)
        bill_note(bill, "The bill lacks columns that give the unused part of its commitments, so its amortized cost "
                        "may be too low.");
    blocks_finish(totals->blocks, totals->discounts);
    discounts_finish(totals->discounts);
    commitments_finish(totals->commitments);
}

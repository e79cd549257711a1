/* The bill against the forecast: by month, by item, what matched what, and the outlook. */
#include "core/analysis/budget.h"
#include "screens/plan/actuals/report.h"

#define OUTCOME_COLUMNS                                                     \
    {"forecast", "Forecast", UNIT_MONEY}, {"actual", "Actual", UNIT_MONEY}, \
        {"variance", "Variance", UNIT_MONEY, .with_sign = true}, {          \
        "share", "%", UNIT_SHARE, 1, .with_sign = true, .optional = 2       \
    }

static Row *add_outcome_row(Table *table, RowRole role, const char *name, ItemOutcome outcome) {
    Row *row = table_add_named_row(table, role, arena_strdup(table->arena, name));
    row->cells[1] = cell_number(outcome.forecast);
    row->cells[2] = cell_number(outcome.actual);
    row->cells[3] = cell_number(outcome.variance);
    if (num_known(outcome.share))
        row->cells[4] = cell_number(outcome.share);
    return row;
}

/* ---- Charts over the horizon ---- */

static Chart *months_chart(Report *report, const Plan *plan, const char *title) {
    Chart *chart = report_chart(report, CHART_PLOT, (Axis){"month", .min = -0.5, .max = plan->months - 0.5},
                                (Axis){title, UNIT_MONEY});
    report_chart_set_months(chart, report, plan);
    return chart;
}

static double *add_series(Report *report, Chart *chart, const char *name, SeriesStyle style) {
    Series *series = report_chart_add_series(chart, report, name, chart->category_count);
    series->style = style;
    for (int i = 0; i < series->count; i++) {
        series->x[i] = i;
        series->y[i] = NAN;
    }
    return series->y;
}

/* The budget is for the whole plan, and a month's chart shows AWS's bill. So it has the budget less all the rest. */
static void add_budget_by_month(Report *report, Chart *chart, const Comparison *comparison, const Standing *standing) {
    const Plan *plan = comparison->plan;
    double *off_bill = ARENA_NEW(report->arena, double, plan->months);
    double all_off_bill = 0;
    for (int i = 0; i < plan->months; i++) {
        off_bill[i] = comparison_off_bill(comparison, plan->start + i);
        all_off_bill += off_bill[i];
    }
    bool is_cut = fabs(all_off_bill) >= 0.5;
    double budget = budget_in_force(comparison->ledger).value;
    if (!standing && !isnan(budget))
        chart_add_mark(chart, (Mark){.label = is_cut ? "budget left for AWS" : "budget",
                                     .y = (budget - all_off_bill) / plan->months});
    if (!standing)
        return;
    double *approved = add_series(report, chart, is_cut ? "approved, left for AWS" : "approved", SERIES_LINE);
    for (int i = 0; i < plan->months; i++)
        approved[i] =
            approved_sum(standing->approved, (ApprovedFilter){0}, plan->start + i, plan->start + i).value - off_bill[i];
}

/* ---- Tables ---- */

static void fill_months(Report *report, Table *table, const Comparison *comparison, const Standing *standing) {
    static const Column columns[] = {
        {"month", "Month", .is_text = true}, OUTCOME_COLUMNS, {"partial", "Partial", .is_text = true, .optional = 1}};
    const Plan *plan = comparison->plan;
    table_add_columns(table, columns, G_N_ELEMENTS(columns));
    if (standing)
        table_add_column(table, (Column){"approved", "Approved", UNIT_MONEY});
    /* What was approved is for the whole plan, so it stands against the actuals and this together. */
    Num outside = comparison_outside(comparison, comparison->first, comparison->last);
    bool has_outside = standing && outside.value != 0;
    if (has_outside)
        table_add_column(table, (Column){"outside", "Not on bill", UNIT_MONEY});
    table->chart = months_chart(report, plan, "a month");
    double *actual = add_series(report, table->chart, "actual", SERIES_COLUMNS);
    double *forecast = add_series(report, table->chart, "forecast", SERIES_LINE);
    double *partial = NULL;
    for (Month month = plan->start; month <= plan_last_month(plan); month++) {
        const BillMonth *billed = comparison_month(comparison, month);
        forecast[month - plan->start] = comparison_whole_month(comparison, month);
        if (!billed)
            continue;
        ItemOutcome outcome = comparison_outcome(comparison, ALL_LINES, month, month);
        Row *row = add_outcome_row(table, ROW_PLAIN, month_name(month).text, outcome);
        row->cells[5] = cell_text(actuals_coverage(report, billed));
        row->note = comparison_closed(comparison, month) ? "Closed: against the forecast as it stood." : NULL;
        if (standing)
            row->cells[6] = cell_number(standing_approved_between(standing, month, month));
        if (has_outside)
            row->cells[7] = cell_number(comparison_outside(comparison, month, month));
        bool is_partial = bill_month_is_partial(billed);
        if (is_partial && !partial)
            partial = add_series(report, table->chart, "partial month", SERIES_POINTS);
        (is_partial ? partial : actual)[month - plan->start] = outcome.actual.value;
    }
    if (!partial) /* an empty column is the first to make room */
        g_array_index(table->columns, Column, 5).optional = 9;
    Row *total = add_outcome_row(table, ROW_TOTAL, "Total", comparison_to_date(comparison, ALL_LINES));
    add_budget_by_month(report, table->chart, comparison, standing);
    if (!standing)
        return;
    total->cells[6] = cell_number(standing_approved_between(standing, comparison->first, comparison->last));
    if (has_outside)
        total->cells[7] = cell_number(outside);
}

static void fill_items(Report *report, Table *table, const Comparison *comparison) {
    static const Column columns[] = {{"item", "Item", .is_text = true},
                                     OUTCOME_COLUMNS,
                                     {"matched_by", "Matched by", .is_text = true, .optional = 1}};
    const Ledger *ledger = comparison->ledger;
    table_add_columns(table, columns, G_N_ELEMENTS(columns));
    for (int line = 0; line < comparison_line_count(comparison); line++) {
        ItemOutcome outcome = comparison_to_date(comparison, line);
        if (outcome.forecast.value == 0 && outcome.actual.value == 0)
            continue;
        Row *row = add_outcome_row(table, ROW_PLAIN, comparison_line(comparison, line)->name, outcome);
        row->item = line < ledger->item_count ? ledger->lines[line].item->id : 0;
        row->cells[5] = cell_text(report_printf(report, "%s", spending_matched_by(&comparison->spending, line).text));
        row->id = arena_strdup(table->arena, comparison_line(comparison, line)->key);
        if (comparison_is_unplanned(comparison, line)) {
            row->cells[5] = cell_text("unplanned");
            row->note = "Spend that fits no item. The table of matches lists it.";
        }
    }
    add_outcome_row(table, ROW_TOTAL, "Total", comparison_to_date(comparison, ALL_LINES));
}

static void fill_split(Table *table, const Comparison *comparison) {
    static const Column columns[] = {
        {"item", "Item", .is_text = true},
        {"variance", "Variance", UNIT_MONEY, .with_sign = true},
        {"volume", "Volume", UNIT_MONEY, .with_sign = true},
        {"price", "Price", UNIT_MONEY, .with_sign = true},
        {"other", "Other", UNIT_MONEY, .with_sign = true},
        {"forecast_hours", "Hours planned", UNIT_HOURS, NO_DECIMALS, .bare = true, .optional = 1},
        {"hours", "Hours billed", UNIT_HOURS, NO_DECIMALS, .bare = true, .optional = 1}};
    static const Column token_columns[] = {{"forecast_tokens", "M tokens planned", UNIT_NONE, 1, .optional = 1},
                                           {"tokens", "M tokens billed", UNIT_NONE, 1, .optional = 1}};
    table_add_columns(table, columns, G_N_ELEMENTS(columns));
    bool has_tokens = false;
    for (int line = 0; line < comparison_line_count(comparison); line++)
        has_tokens |= comparison_counts(comparison, line, COUNT_TOKENS);
    if (has_tokens)
        table_add_columns(table, token_columns, G_N_ELEMENTS(token_columns));
    int mix_column = table_width(table);
    table_add_column(table, (Column){"mix", "Mix", UNIT_MONEY, .with_sign = true});
    table->empty = "This bill gives no instance-hours or tokens. A Cost and Usage Report or a FOCUS export does.";
    for (int i = 0; comparison->has_quantities && i <= comparison_line_count(comparison); i++) {
        int line = i < comparison_line_count(comparison) ? i : ALL_LINES;
        ItemOutcome outcome = comparison_to_date(comparison, line);
        if (line != ALL_LINES && outcome.forecast.value == 0 && outcome.actual.value == 0)
            continue;
        Variance split = comparison_split(comparison, line);
        Row *row = table_add_row(table, line == ALL_LINES ? ROW_TOTAL : ROW_PLAIN);
        row->cells[0] = cell_text(
            line == ALL_LINES ? "Total" : arena_strdup(table->arena, comparison_line(comparison, line)->name));
        row->cells[1] = cell_number(outcome.variance);
        row->cells[2] = cell_number(split.volume);
        row->cells[3] = cell_number(split.price);
        row->cells[4] = cell_number(comparison_unexplained(comparison, line));
        row->cells[mix_column] = cell_number(split.mix);
        for (BillCount count = COUNT_HOURS; line != ALL_LINES && count <= COUNT_TOKENS; count++)
            for (int is_billed = 0; comparison_counts(comparison, line, count) && is_billed <= 1; is_billed++)
                row->cells[5 + 2 * count + is_billed] =
                    cell_number(comparison_quantity(comparison, line, count, is_billed));
    }
}

static void fill_matches(Report *report, Table *table, const Comparison *comparison) {
    static const Column columns[] = {{"item", "Item", .is_text = true},
                                     {"charge", "On the bill", .is_text = true},
                                     {"actual", "Actual", UNIT_MONEY},
                                     {"matched", "Matched", .is_text = true, .optional = 1}};
    table_add_columns(table, columns, G_N_ELEMENTS(columns));
    /* What matches nothing comes first: it is what needs looking at. */
    for (int i = 0, count = comparison_line_count(comparison); i < count; i++) {
        int line = (i + comparison->ledger->line_count) % count;
        g_auto(Parts) parts = {0};
        spending_parts(&comparison->spending, line, &parts);
        for (guint j = 0; parts.list && j < parts.list->len; j++) {
            const Part *part = &g_array_index(parts.list, Part, j);
            if (part->value == 0)
                continue;
            Row *row = table_add_row(table, ROW_PLAIN);
            row->cells[0] = cell_text(arena_strdup(table->arena, comparison_line(comparison, line)->name));
            row->cells[1] = cell_text(arena_strdup(table->arena, part->name));
            row->cells[2] = cell_number(num_fact(report->trace, part->value, UNIT_MONEY, part->name, part->note));
            row->cells[3] = cell_text(arena_strdup(table->arena, part->note));
            row->note = report_printf(report, "%s: %s.", part->name, part->note);
        }
    }
    Row *total = table_add_named_row(table, ROW_TOTAL, "Total");
    total->cells[2] = cell_number(comparison_to_date(comparison, ALL_LINES).actual);
}

static Row *add_outlook_row(Table *table, RowRole role, const char *name, RollingOutlook outlook, bool is_billed) {
    Row *row = table_add_named_row(table, role, name);
    row->cells[1] = cell_number(outlook.planned);
    row->cells[2] = is_billed ? cell_number(outlook.actual) : (Cell){0};
    row->cells[3] = cell_number(outlook.rest);
    row->cells[4] = cell_number(outlook.total);
    return row;
}

static void fill_outlook(Report *report, Table *table, const Comparison *comparison) {
    static const Column columns[] = {
        {"month", "Month", .is_text = true}, {"plan", "Whole plan", UNIT_MONEY, .optional = 2},
        {"actual", "Actual", UNIT_MONEY},    {"rest", "Still forecast", UNIT_MONEY},
        {"outlook", "Outlook", UNIT_MONEY},  {"so_far", "So far", UNIT_MONEY, .optional = 1}};
    const Plan *plan = comparison->plan;
    table_add_columns(table, columns, G_N_ELEMENTS(columns));
    Chart *chart = table->chart = months_chart(report, plan, "so far");
    double *actual = add_series(report, chart, "actual", SERIES_COLUMNS);
    double *outlook = add_series(report, chart, "outlook", SERIES_LINE);
    double *planned = add_series(report, chart, "whole plan", SERIES_LINE);
    for (int i = 0; i < plan->months; i++) {
        Month month = plan->start + i;
        bool is_billed = comparison_month(comparison, month) != NULL;
        RollingOutlook so_far = comparison_outlook(comparison, plan->start, month);
        add_outlook_row(table, ROW_PLAIN, chart->categories[i], comparison_outlook(comparison, month, month), is_billed)
            ->cells[5] = cell_number(so_far.total);
        actual[i] = is_billed ? so_far.actual.value : NAN;
        outlook[i] = so_far.total.value;
        planned[i] = so_far.planned.value;
        chart->y.min = fmin(chart->y.min, fmin(actual[i], fmin(outlook[i], planned[i])));
        chart->y.max = fmax(chart->y.max, fmax(actual[i], fmax(outlook[i], planned[i])));
    }
    add_outlook_row(table, ROW_TOTAL, "Total", comparison_outlook(comparison, plan->start, plan_last_month(plan)),
                    true);
    Num budget = budget_in_force(comparison->ledger);
    if (num_known(budget))
        chart_add_mark(chart, (Mark){.label = "budget", .y = budget.value});
    /* An axis that ran on to a round number would leave a small screen too few rows to tell these apart. */
    chart->y.max = fmax(chart->y.max, budget.value);
}

void actuals_add_variance_tables(Report *report, const Comparison *comparison, const Standing *standing) {
    Table *table = report_table(report, "variance", "Variance by month");
    if (table)
        fill_months(report, table, comparison, standing);
    if (standing)
        actuals_add_approved_tables(report, standing);
    if ((table = report_table(report, "items", "Variance by item")) != NULL)
        fill_items(report, table, comparison);
    if ((table = report_table(report, "split", "Volume and price")) != NULL)
        fill_split(table, comparison);
    if ((table = report_table(report, "outlook", "Outlook")) != NULL)
        fill_outlook(report, table, comparison);
    if ((table = report_table(report, "matches", "Matches")) != NULL)
        fill_matches(report, table, comparison);
}

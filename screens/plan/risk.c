/* How sure is the total? The spread of the plan's cost over its ranges. */
#include "core/analysis/risk.h"
#include "core/analysis/budget.h"
#include "core/plan/billed.h"
#include "core/plan/settings.h"
#include "screens/report/month_cell.h"
#include "screens/session/screen.h"

enum { MOST_BARS = 12 };
static const double FAN_MARGIN = 0.25;

static const char *const level_keys[RISK_LEVELS] = {"p10", "p50", "p90"};
static const char *const level_names[RISK_LEVELS] = {"P10", "P50", "P90"};
static const char *const level_labels[RISK_LEVELS] = {"Low (P10)", "Middle (P50)", "High (P90)"};

typedef struct {
    Report *report;
    const Plan *plan;
    const Risk *risk;
    Num forecast, budget;
} RiskSheet;

static Label count_text(int count) {
    return format_rounded(count, UNIT_NONE, NULL);
}

static Label money_text(const RiskSheet *sheet, double amount) {
    return amount_words((Num){amount, .estimated = sheet->forecast.estimated}, UNIT_MONEY, sheet->report->currency);
}

/* Every draw uses the forecast's prices, so it is an estimate if the forecast is. */
static Num money_fact(const RiskSheet *sheet, double amount, const char *label, const char *note) {
    Expr leaf = {.op = EXPR_FACT, .value = amount, .unit = UNIT_MONEY, .label = label, .note = note};
    leaf.estimated = sheet->forecast.estimated;
    return sheet->report->trace ? num_leaf(sheet->report->trace, leaf) : (Num){amount, NULL, leaf.estimated};
}

static Num level_amount(const RiskSheet *sheet, const double *levels, RiskLevel level) {
    int draws = sheet->risk->draws;
    const char *note = "the forecast itself, since no field holds a range";
    if (draws > 1 && sheet->report->trace)
        note = report_printf(sheet->report,
                             "number %s from the cheapest of %s costings, each with a new value from every range",
                             count_text(risk_rank(level, draws)).text, count_text(draws).text);
    return money_fact(sheet, levels[level], level_names[level], note);
}

static Num draw_count(const RiskSheet *sheet) {
    return num_fact(sheet->report->trace, sheet->risk->draws, UNIT_NONE, "simulations",
                    sheet->risk->draws > 1 ? "costings of the whole plan, each with one value from every range"
                                           : "no field holds a range");
}

static Num mean(const RiskSheet *sheet) {
    return risk_mean(money_fact(sheet, sheet->risk->sum, "all simulations' totals together", NULL), draw_count(sheet));
}

static Num chance_over_budget(const RiskSheet *sheet) {
    Trace *trace = sheet->report->trace;
    if (!num_known(sheet->budget))
        return num_fact(trace, NAN, UNIT_SHARE, "Budget", "the plan has none");
    bool is_drawn = risk_input_step(sheet->plan, &(RiskInput){0, PLAN_BUDGET}) != NULL;
    const char *note =
        is_drawn ? "the budget is a range too, and each simulation has its own"
                 : report_printf(sheet->report, "their total is above %s",
                                 format_rounded(sheet->budget.value, UNIT_MONEY, sheet->report->currency).text);
    return risk_chance(num_fact(trace, sheet->risk->over_budget, UNIT_NONE, "simulations over budget", note),
                       draw_count(sheet));
}

static void add_figures(const RiskSheet *sheet) {
    Report *report = sheet->report;
    report_money(report, "mean", "Mean", mean(sheet));
    for (RiskLevel level = 0; level < RISK_LEVELS; level++)
        report_money(report, level_keys[level], level_labels[level], level_amount(sheet, sheet->risk->total, level));
    report_figure(report, "chance_over_budget", "Chance of going over budget",
                  cell_amount(chance_over_budget(sheet), UNIT_SHARE));
    report_figure(report, "with_range", "Spend that has a range",
                  cell_amount(coverage_share(sheet->risk->covers, report->trace), UNIT_SHARE));
}

static const char *budget_clause(const RiskSheet *sheet) {
    const Risk *risk = sheet->risk;
    double percent = 100 * chance_over_budget(sheet).value;
    if (isnan(percent))
        return "";
    if (risk->over_budget == 0 || risk->over_budget == risk->draws)
        return risk->over_budget ? ", and every simulation goes over budget" : ", and no simulation goes over budget";
    return report_printf(sheet->report, ", and the chance of going over budget is %s",
                         percent < 1    ? "under 1%"
                         : percent > 99 ? "over 99%"
                                        : label_printf("%.0f%%", round_half_away(percent)).text);
}

static const char *coverage_sentence(const RiskSheet *sheet) {
    double share = coverage_share(sheet->risk->covers, NULL).value;
    /* Rounded down, so that 100% means all of it. */
    double percent = floor(100 * share + 1e-6);
    if (isnan(share))
        return "";
    if (share >= COVERAGE_ENOUGH)
        return report_printf(sheet->report, " Ranges cover %.0f%% of the spend.", percent);
    if (share == 0)
        return " No item's cost has a range.";
    return report_printf(sheet->report, " Ranges cover %s of the spend.",
                         percent < 1 ? "under 1%" : label_printf("only %.0f%%", percent).text);
}

static const char *verdict(const RiskSheet *sheet) {
    const Risk *risk = sheet->risk;
    if (risk->draws == 1)
        return report_printf(sheet->report,
                             "No field holds a range, so the plan says nothing of how far %s may be off.",
                             money_text(sheet, risk->lowest).text);
    if (risk->lowest == risk->highest)
        return report_printf(sheet->report, "The ranges do not move the total from %s%s.%s",
                             money_text(sheet, risk->lowest).text, budget_clause(sheet), coverage_sentence(sheet));
    return report_printf(sheet->report, "Eight times in ten the total is between %s and %s%s.%s",
                         money_text(sheet, risk->total[RISK_P10]).text, money_text(sheet, risk->total[RISK_P90]).text,
                         budget_clause(sheet), coverage_sentence(sheet));
}

static Chart *histogram(const RiskSheet *sheet) {
    const Risk *risk = sheet->risk;
    Axis x = {"total", UNIT_MONEY, .min = risk->lowest, .max = risk->highest};
    /* A budget far outside the draws would squeeze them into one column. */
    double margin = (x.max - x.min) / 2;
    bool shows_budget = sheet->budget.value > x.min - margin && sheet->budget.value < x.max + margin;
    if (shows_budget) {
        x.min = fmin(x.min, sheet->budget.value);
        x.max = fmax(x.max, sheet->budget.value);
    }
    Chart *chart = report_chart(sheet->report, CHART_PLOT, x, (Axis){"chance", UNIT_SHARE});
    Series *series = report_chart_add_series(chart, sheet->report, NULL, RISK_BINS);
    series->style = SERIES_COLUMNS;
    for (int bin = 0; bin < RISK_BINS; bin++) {
        series->x[bin] = risk_bin_middle(risk, bin);
        series->y[bin] = (double)risk->bins[bin] / risk->draws;
    }
    for (RiskLevel level = 0; level < RISK_LEVELS; level++)
        chart_add_mark(chart, (Mark){"P10, P50, P90", risk->total[level], 0, MARK_POINT});
    if (shows_budget)
        chart_add_mark(chart, (Mark){"budget", sheet->budget.value, .type = MARK_HERE});
    return chart;
}

static void add_outcome(const RiskSheet *sheet, Table *table, const char *name, Num amount, const char *note) {
    Row *row = table_add_named_row(table, ROW_PLAIN, name);
    row->note = note;
    row->cells[1] = cell_number(amount);
    row->cells[2] = cell_number(cost_change(amount, sheet->forecast));
    if (num_known(sheet->budget))
        row->cells[3] = cell_number(cost_change(amount, sheet->budget));
}

static void add_spread(const RiskSheet *sheet) {
    static const Column columns[] = {
        {"outcome", "Outcome", .is_text = true},
        {"total", "Total", UNIT_MONEY, NO_DECIMALS},
        {"over_forecast", "vs forecast", UNIT_MONEY, NO_DECIMALS, .with_sign = true},
        {"over_budget", "vs budget", UNIT_MONEY, NO_DECIMALS, .with_sign = true, .optional = 1}};
    static const char *const notes[RISK_LEVELS] = {"One time in ten, it costs this or less.",
                                                   "Half of the time, it costs this or less.",
                                                   "Nine times in ten, it costs this or less."};
    Table *table = report_table(sheet->report, "spread", "Spread");
    if (!table)
        return;
    table_add_columns(table, columns, G_N_ELEMENTS(columns) - !num_known(sheet->budget));
    for (RiskLevel level = 0; level < RISK_LEVELS; level++)
        add_outcome(sheet, table, level_labels[level], level_amount(sheet, sheet->risk->total, level), notes[level]);
    add_outcome(sheet, table, "Mean", mean(sheet),
                "The average of the simulations. A lopsided range moves it off the forecast.");
    table->chart = sheet->risk->lowest < sheet->risk->highest ? histogram(sheet) : NULL;
}

static Chart *fan(const RiskSheet *sheet) {
    Report *report = sheet->report;
    int months = sheet->plan->months;
    Axis x = {report_printf(report, "month (1 is %s)", month_name(sheet->plan->start).text), .min = 1, .max = months};
    Chart *chart = report_chart(report, CHART_PLOT, x, (Axis){"a month", UNIT_MONEY});
    Series *middle = report_chart_add_series(chart, report, "P50", months);
    Series *band = report_chart_add_series(chart, report, "P10 to P90", months);
    band->style = SERIES_BAND;
    band->y_high = ARENA_NEW(report->arena, double, months);
    double lowest = INFINITY;
    double highest = 0;
    for (int month = 0; month < months; month++) {
        middle->x[month] = band->x[month] = month + 1;
        middle->y[month] = sheet->risk->months[month][RISK_P50];
        band->y[month] = sheet->risk->months[month][RISK_P10];
        band->y_high[month] = sheet->risk->months[month][RISK_P90];
        lowest = fmin(lowest, band->y[month]);
        highest = fmax(highest, band->y_high[month]);
    }
    if (sheet->plan->billed)
        chart_add_mark(chart, (Mark){.type = MARK_HERE,
                                     .label = "billed to here",
                                     .x = plan_last_billed(sheet->plan)->month - sheet->plan->start + 1});
    /* From zero, the band would be a row or two high. */
    chart->y.min = fmax(0, lowest - (highest - lowest) * FAN_MARGIN);
    chart->y.max = highest + (highest - lowest) * FAN_MARGIN;
    return chart;
}

static void add_months(const RiskSheet *sheet) {
    Table *table = report_table(sheet->report, "months", "By month");
    if (!table)
        return;
    table_add_column(table, (Column){"month", "Month", .is_text = true});
    for (RiskLevel level = 0; level < RISK_LEVELS; level++)
        table_add_column(table, (Column){level_keys[level], level_names[level], UNIT_MONEY, NO_DECIMALS});
    for (int month = 0; month < sheet->plan->months; month++) {
        Row *row = table_add_row(table, ROW_PLAIN);
        row->note = "Each month is ranked by itself, so the months need not add up to the total's figure.";
        row->cells[0] = cell_month(sheet->report, sheet->plan->start + month);
        for (RiskLevel level = 0; level < RISK_LEVELS; level++)
            row->cells[1 + level] = cell_number(level_amount(sheet, sheet->risk->months[month], level));
    }
    table->chart = fan(sheet);
}

static const char *doubt_text(Report *report, const Doubt *doubt) {
    return report_printf(report, "%.0f%%..%.0f%%..%.0f%% (%s)", 100 * doubt->low, 100 * doubt->likely,
                         100 * doubt->high, doubt->basis);
}

static Row *add_input(const RiskSheet *sheet, Table *table, const RiskInput *input) {
    Report *report = sheet->report;
    const Item *item = &sheet->plan->items[input->item];
    bool is_typed = input->source == INPUT_TYPED;
    const char *field = is_typed ? item->kind->fields[input->field].key : input->doubt.name;
    const char *owner = input->source == INPUT_SPOT ? "All items" : item->name;
    g_autofree char *key = risk_input_key(sheet->plan, input);
    Row *row = table_add_named_row(table, ROW_PLAIN, report_printf(report, "%s: %s", owner, field));
    row->id = arena_strdup(report->arena, key);
    row->item = input->source == INPUT_SPOT ? 0 : item->id;
    row->note = is_typed ? NULL : doubt_text(report, &input->doubt);
    row->cells[1] = cell_number(num_fact(report->trace, input->share, UNIT_SHARE, "share of the variance",
                                         "the squared correlation of this input with the total, over all simulations"));
    row->cells[2] = cell_text(!is_typed ? row->note : item->section ? section_text(item->section, field) : NULL);
    row->cells[3] = cell_text(row->id);
    return row;
}

static void add_inputs(const RiskSheet *sheet) {
    static const Column columns[] = {{"input", "Input", .is_text = true},
                                     {"share", "Share", UNIT_SHARE, 1},
                                     {"range", "Range", .is_text = true, .optional = 1},
                                     {"key", "Key", .is_text = true, .optional = 2}};
    Report *report = sheet->report;
    const GArray *inputs = sheet->risk->inputs;
    Table *table = report_table(report, "inputs", "What drives the spread");
    if (!table)
        return;
    table_add_columns(table, columns, G_N_ELEMENTS(columns));
    table->empty = "No field holds a range.";
    Chart *chart = report_bar_chart(report, (Axis){"share of the variance", UNIT_SHARE}, MOST_BARS);
    for (guint i = 0; i < inputs->len; i++) {
        const RiskInput *input = &g_array_index(inputs, RiskInput, i);
        const Row *row = add_input(sheet, table, input);
        if (i < MOST_BARS)
            report_chart_add_bar(chart, report, row->cells[0].text, label_printf("%.0f%%", 100 * input->share),
                                 input->share);
    }
    table->chart = inputs->len ? chart : NULL;
}

static void add_covers(const RiskSheet *sheet) {
    static const Column columns[] = {{"item", "Item", .is_text = true},
                                     {"spend", "To come", UNIT_MONEY, NO_DECIMALS, .sorted = -1},
                                     {"with_range", "Has a range", UNIT_SHARE, NO_DECIMALS}};
    const GArray *covers = sheet->risk->covers;
    Table *table = report_table(sheet->report, "coverage", "What has a range");
    if (!table)
        return;
    table_add_columns(table, columns, G_N_ELEMENTS(columns));
    table->empty = "No item has any cost to come.";
    for (guint i = 0; i < covers->len; i++) {
        const LineCover *cover = &g_array_index(covers, LineCover, i);
        const Item *item = &sheet->plan->items[cover->item];
        Row *row = table_add_named_row(table, ROW_PLAIN, arena_strdup(sheet->report->arena, item->name));
        row->item = item->id;
        row->note = cover->ranged > 0 ? NULL : "No range moves this item's own cost.";
        row->cells[1] =
            cell_number(money_fact(sheet, cover->spend, "spend to come", "its forecast, less what is billed"));
        row->cells[2] =
            cell_number(num_fact(sheet->report->trace, cover->ranged / cover->spend, UNIT_SHARE, "has a range",
                                 "through its fields, drivers or estimates; or else its hours on spot"));
    }
}

static void *run_draws(const Plan *plan, const gint *cancelled) {
    return risk_run(plan, (RiskOptions){.cancelled = cancelled});
}

static void *improve_draws(const Plan *plan, const void *last, const gint *cancelled) {
    return risk_improve(plan, last, cancelled);
}

static bool is_final(const void *risk) {
    return !((const Risk *)risk)->glanced;
}

static void free_draws(void *risk) {
    risk_free(risk);
}

static bool build(Report *report, const Request *request, GError **error) {
    if (!ledger_check(request->ledger, error))
        return false;
    g_autoptr(Risk) own = request->worked ? NULL : run_draws(request->plan, headway_flag(request->headway));
    const Risk *risk = request->worked ? request->worked : own;
    if (!risk)
        return fail(error, "it was cancelled");
    if (risk->failure && !risk->failures)
        return fail(error, "%s", risk->failure);
    if (risk->failures)
        return fail(error, "%s of %s simulations cannot be costed, so narrow the ranges. In the first, %s",
                    count_text(risk->failures).text, count_text(risk->draws).text, risk->failure);
    RiskSheet sheet = {report, request->plan, risk, ledger_total(request->ledger, VIEW_AMORTIZED)};
    sheet.forecast =
        money_fact(&sheet, sheet.forecast.value, "forecast", "each range at its middle or likeliest value");
    sheet.budget = num_fact(report->trace, budget_in_force(request->ledger).value, UNIT_MONEY, "budget", NULL);
    report->title = "Risk";
    if (risk->draws > 1)
        report->subtitle = report_printf(report, "%s simulations", count_text(risk->draws).text);
    report->verdict = verdict(&sheet);
    if (risk->draws > 1 && coverage_share(risk->covers, NULL).value < COVERAGE_ENOUGH)
        notes_add(&report->notes, NOTE_REMARK, NULL, -1,
                  "The rest of the spend is taken as certain, so the real spread may be wider.");
    if (risk->is_cut_short)
        notes_add(
            &report->notes, NOTE_REMARK, NULL, -1,
            "The plan is too large for more simulations, so the figures may be only as exact as from %s plain draws.",
            count_text(risk->draws).text);
    add_figures(&sheet);
    add_spread(&sheet);
    add_months(&sheet);
    add_inputs(&sheet);
    add_covers(&sheet);
    report_figures_table(report);
    return true;
}

static const SlowWork draws = {risk_has_ranges, run_draws, free_draws, .improve = improve_draws, .is_final = is_final};

const Screen risk_screen = {"risk", "How sure is the total?", .settings = &risk_settings, .build = build,
                            .slow = &draws};

/* The forecast: what the plan costs, by item, by period and by cost centre. */

#include "screens/plan/forecast/forecast.h"
#include "core/analysis/budget.h"
#include "core/analysis/review.h"
#include "core/analysis/volumes.h"
#include "core/billing/group_by.h"
#include "core/plan/billed.h"
#include "core/plan/views.h"
#include "core/prices/option_words.h"
#include "screens/plan/forecast/fleets.h"
#include "screens/plan/forecast/unit_costs.h"
#include "screens/report/month_cell.h"

typedef struct {
    Report *report;
    const Ledger *ledger;
    View view;
    Num *line_totals, total; /* in that view */
    int *series;             /* of each line in the chart, from 1 */
    Chart *chart;
} Forecast;

View forecast_view(const Plan *plan) {
    Scope settings = scope_start(plan, plan_find(plan, &forecast_settings, NULL), NULL);
    return (View)scope_index(&settings, FORECAST_VIEW);
}

static Cell money(Num amount) {
    return cell_amount(amount, UNIT_MONEY);
}

static Num month_count(const Forecast *forecast) {
    return num_fact(forecast->report->trace, forecast->ledger->months, UNIT_NONE, "months", NULL);
}

static Num as_total(Num total) {
    return num_named(total, UNIT_MONEY, "Total");
}

/* The first month by whose end the spend has passed the budget. */
static Cell budget_end(Report *report, const Ledger *ledger, View view, Num budget) {
    Cents spent = 0;
    for (int month = 0; num_known(budget) && !ledger->failure && month < ledger->months; month++) {
        spent += ledger->month_sums[month].cents[view];
        if (spent <= money_cents(budget.value))
            continue;
        Cell cell = cell_month(report, ledger->plan->start + month);
        cell.unit = UNIT_MONEY;
        if (report->trace)
            cell.number =
                cost_above(num_named(ledger_sum(ledger, view, 0, month + 1), UNIT_MONEY, "spent by then"), budget);
        return cell;
    }
    return num_known(budget) && !ledger->failure ? cell_text("never") : money(num(NAN));
}

static void add_unit_costs(Report *report, const Ledger *ledger, Num total) {
    const Plan *plan = ledger->plan;
    Num people = volumes_user_months(plan, report->trace);
    report_money(report, "per_user", "A user a month", cost_per(total, people))->is_minor = people.value == 0;
    unit_costs_add_figures(report, ledger, forecast_view(plan));
}

/* The plan without its actuals, and the part of the total that they make. */
static void add_planned(Report *report, const Ledger *ledger) {
    bool is_minor = !ledger->overlay;
    report_money(report, "planned", "Planned, without actuals",
                 ledger_planned(ledger, VIEW_AMORTIZED, LEDGER_ALL_LINES))
        ->is_minor = is_minor;
    report_money(report, "billed", "Billed so far",
                 ledger_actual(ledger, VIEW_AMORTIZED, LEDGER_ALL_LINES, 0, ledger->months))
        ->is_minor = is_minor;
    for (int line = 0; line < ledger->line_count; line++) {
        const Line *entry = &ledger->lines[line];
        report_money(report, arena_concat(report->arena, "planned.", entry->kind, ".", entry->key, NULL), entry->name,
                     ledger_planned(ledger, VIEW_AMORTIZED, line))
            ->is_minor = true;
    }
}

static void add_figures(const Forecast *forecast) {
    Report *report = forecast->report;
    const Ledger *ledger = forecast->ledger;
    /* What is set against the budget, or divided, is the total of the tables below. */
    Num total = as_total(forecast->total);
    Num amortized = forecast->view == VIEW_AMORTIZED ? total : as_total(ledger_total(ledger, VIEW_AMORTIZED));
    Num budget = budget_in_force(ledger);
    bool has_budget = num_known(budget);
    report_money(report, "total", "Total, amortized", amortized);
    report_money(report, "cash", "Cash", ledger_total(ledger, VIEW_CASH));
    report_money(report, "npv", "Net present value", ledger_npv(ledger));
    report_money(report, "list", "All on demand, at list", ledger_total(ledger, VIEW_LIST));
    report_money(report, "idle", "Idle waste", ledger_total(ledger, VIEW_IDLE));
    report_money(report, "monthly", "A month, on average", cost_per(total, month_count(forecast)));
    report_money(report, "budget", "Budget", budget)->is_minor = !has_budget;
    report_money(report, "over_budget", "Over budget", cost_change(total, budget))->is_minor = !has_budget;
    report_figure(report, "budget_runs_out", "Budget runs out in", budget_end(report, ledger, forecast->view, budget))
        ->is_minor = !has_budget;
    Num utilization = ledger_utilization(ledger);
    report_money(report, "commit.unused", "Commitments unused", ledger_unused(ledger))->is_minor =
        !num_known(utilization);
    report_figure(report, "commit.utilization", "Commitments used", cell_amount(utilization, UNIT_SHARE))->is_minor =
        !num_known(utilization);
    add_unit_costs(report, ledger, total);
    for (int line = 0; line < ledger->line_count; line++) {
        const Line *entry = &ledger->lines[line];
        Num sum = forecast->view == VIEW_AMORTIZED ? forecast->line_totals[line]
                                                   : ledger_line_sum(ledger, VIEW_AMORTIZED, line, 0, ledger->months);
        report_money(report, arena_concat(report->arena, entry->kind, ".", entry->key, NULL), entry->name, sum)
            ->is_minor = true;
    }
    for (int month = 0; month < ledger->months; month++) {
        Month calendar = ledger->plan->start + month;
        report_money(report, report_printf(report, "month.%s", month_iso(calendar).text),
                     report_printf(report, "%s", month_name(calendar).text),
                     ledger_sum(ledger, VIEW_AMORTIZED, month, 1))
            ->is_minor = true;
    }
    add_planned(report, ledger);
}

static bool lacks_series(const Forecast *forecast, int line) {
    return !forecast->series[line] && forecast->line_totals[line].value > 0;
}

static int add_series(const Forecast *forecast, const char *name) {
    report_chart_add_series(forecast->chart, forecast->report, name, forecast->ledger->months);
    return forecast->chart->series_count;
}

/* The largest lines and the selected one get a series each, and the rest share the last. The largest come first, so
 * that their colours stay as the selection moves. */
static void assign_series(Forecast *forecast, const Item *selected) {
    const Ledger *ledger = forecast->ledger;
    Chart *chart = forecast->chart;
    while (chart->series_count < CHART_MOST_SERIES - 2) {
        int largest = -1;
        for (int line = 0; line < ledger->line_count; line++)
            if (lacks_series(forecast, line) &&
                (largest < 0 || forecast->line_totals[line].value > forecast->line_totals[largest].value))
                largest = line;
        if (largest < 0)
            break;
        forecast->series[largest] = add_series(forecast, ledger->lines[largest].name);
    }
    for (int line = 0; selected && !chart->selected && line < ledger->line_count; line++) {
        if (!ledger->lines[line].item || ledger->lines[line].item->id != selected->id)
            continue;
        if (lacks_series(forecast, line))
            forecast->series[line] = add_series(forecast, ledger->lines[line].name);
        chart->selected = forecast->series[line];
    }
    for (int line = 0; line < ledger->line_count; line++) {
        if (!lacks_series(forecast, line))
            continue;
        if (!chart->rest)
            chart->rest = add_series(forecast, "Others");
        forecast->series[line] = chart->rest;
    }
}

static void add_chart(Forecast *forecast, const Item *selected) {
    Report *report = forecast->report;
    const Ledger *ledger = forecast->ledger;
    Chart *chart = forecast->chart = report_chart(report, CHART_STACK, (Axis){"month"}, (Axis){"a month", UNIT_MONEY});
    assign_series(forecast, selected);
    report_chart_set_months(chart, report, ledger->plan);
    for (int month = 0; month < ledger->months; month++) {
        for (int line = 0; line < ledger->line_count; line++) {
            double amount = money_usd(ledger_posting(ledger, line, month)->cents[forecast->view]);
            /* Taken out of a column, credits would shrink every item in it below its real cost. */
            if (amount < 0)
                chart->y.title = "a month, before credits";
            else if (forecast->series[line])
                chart->series[forecast->series[line] - 1].y[month] += amount;
        }
    }
    Num budget = budget_in_force(ledger);
    if (num_known(budget))
        chart_add_mark(chart, (Mark){.label = "budget", .y = cost_per(budget, num(ledger->months)).value});
}

/* A row for a line, or with `line` past the last, for the total. */
static Row *add_line_row(const Forecast *forecast, Table *table, int line) {
    const Ledger *ledger = forecast->ledger;
    bool is_total = line == ledger->line_count;
    Row *row = table_add_row(table, is_total                                 ? ROW_TOTAL
                                    : forecast->line_totals[line].value == 0 ? ROW_MUTED
                                                                             : ROW_PLAIN);
    row->cells[0] = cell_text(is_total ? "Total" : ledger->lines[line].name);
    if (!is_total) {
        row->item = ledger->lines[line].item ? ledger->lines[line].item->id : 0;
        row->series = forecast->series[line];
    }
    return row;
}

static Num block_sum(const Ledger *ledger, View view, int line, int first, int count) {
    return line == ledger->line_count ? as_total(ledger_sum(ledger, view, first, count))
                                      : ledger_line_sum(ledger, view, line, first, count);
}

static void add_items(const Forecast *forecast, Table *table) {
    static const Column columns[] = {
        {"item", "Item", .is_text = true},
        {"monthly", "A month", UNIT_MONEY, .optional = 1},
        {"total", "Total", UNIT_MONEY},
        {"share", "Share", UNIT_SHARE, NO_DECIMALS, .optional = 2},
        {"idle", "Idle waste", UNIT_MONEY, .optional = 3},
        {"cash", "Cash", UNIT_MONEY, .optional = 5},
        {"list", "On demand", UNIT_MONEY, .optional = 4},
        {"kind", "Kind", .is_text = true, .optional = 6},
    };
    const Ledger *ledger = forecast->ledger;
    table_add_columns(table, columns, G_N_ELEMENTS(columns));
    for (int line = 0; ledger->line_count && line <= ledger->line_count; line++) {
        Row *row = add_line_row(forecast, table, line);
        Num total = line < ledger->line_count ? forecast->line_totals[line] : as_total(forecast->total);
        Num share = cost_share(total, as_total(forecast->total));
        share.estimated = false;
        row->cells[1] = cell_number(cost_per(total, month_count(forecast)));
        row->cells[2] = cell_number(total);
        row->cells[3] = num_known(share) ? cell_number(share) : (Cell){0};
        row->cells[4] = cell_number(block_sum(ledger, VIEW_IDLE, line, 0, ledger->months));
        row->cells[5] = cell_number(block_sum(ledger, VIEW_CASH, line, 0, ledger->months));
        row->cells[6] = cell_number(block_sum(ledger, VIEW_LIST, line, 0, ledger->months));
        row->cells[7] = cell_text(line < ledger->line_count ? ledger->lines[line].kind : "");
    }
}

static void add_periods(const Forecast *forecast, Table *table, PeriodSize size) {
    const Ledger *ledger = forecast->ledger;
    g_autoptr(GArray) periods = periods_of(ledger->plan, size);
    table_add_column(table, (Column){"item", "Item", .is_text = true});
    for (guint i = 0; i < periods->len; i++) {
        const Period *period = &g_array_index(periods, Period, i);
        table_add_column(table, (Column){arena_strdup(table->arena, period->key.text),
                                         arena_strdup(table->arena, period->title.text), UNIT_MONEY});
    }
    table_add_column(table, (Column){"total", "Total", UNIT_MONEY});
    for (int line = 0; ledger->line_count && line <= ledger->line_count; line++) {
        Row *row = add_line_row(forecast, table, line);
        for (guint i = 0; i < periods->len; i++) {
            const Period *period = &g_array_index(periods, Period, i);
            row->cells[i + 1] = cell_number(block_sum(ledger, forecast->view, line, period->first, period->count));
        }
        row->cells[periods->len + 1] =
            cell_number(line < ledger->line_count ? forecast->line_totals[line] : forecast->total);
    }
}

static void add_cost_center(const Forecast *forecast, Table *table, RowRole role, const char *name, Num amount) {
    Row *row = table_add_row(table, role);
    Num share = cost_share(num_named(amount, UNIT_MONEY, name), as_total(forecast->total));
    share.estimated = false;
    row->cells[0] = cell_text(name);
    row->cells[1] = cell_number(amount);
    row->cells[2] = cell_number(share);
}

static void add_cost_centers(const Forecast *forecast, Table *table) {
    static const Column columns[] = {{"cost_center", "Cost centre", .is_text = true},
                                     {"total", "Total", UNIT_MONEY},
                                     {"share", "Share", UNIT_SHARE, NO_DECIMALS, .optional = 1}};
    Grouping grouping = {.by = BY_COST_CENTER, .view = forecast->view, .trace = forecast->ledger->trace};
    g_autoptr(GArray) centers = ledger_group_by(forecast->ledger, grouping);
    table_add_columns(table, columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < centers->len; i++) {
        const LedgerGroup *center = &g_array_index(centers, LedgerGroup, i);
        add_cost_center(forecast, table, ROW_PLAIN, center->first.cost_center, center->amount);
    }
    if (centers->len)
        add_cost_center(forecast, table, ROW_TOTAL, "Total", forecast->total);
}

/* What each item uses over the horizon, by meter and pricing option. */
static void add_usage(Table *table, const Plan *plan, Trace *trace) {
    enum { ITEM, METER, OPTION, QUANTITY, GPU_HOURS, PRICE, COST, REGION };
    static const Column columns[] = {
        [ITEM] = {"item", "Item", .is_text = true},
        [METER] = {"meter", "What", .is_text = true},
        [OPTION] = {"option", "Pricing", .is_text = true},
        [QUANTITY] = {"quantity", "Quantity", .decimals = NO_DECIMALS},
        [GPU_HOURS] = {"gpu_hours", "GPU-hours", UNIT_HOURS, NO_DECIMALS, .bare = true},
        [PRICE] = {"price", "Book price", UNIT_PRICE},
        [COST] = {"total", "Total", UNIT_MONEY},
        [REGION] = {"region", "Region", .is_text = true},
    };
    g_autoptr(Ledger) ledger = ledger_evaluate(plan, (LedgerOptions){.rows = true});
    Grouping grouping = {.by = BY_LINE | BY_METER | BY_OPTION | BY_REGION, .trace = trace, .without_fees = true};
    g_autoptr(GArray) groups = ledger_group_by(ledger, grouping);
    table_add_columns(table, columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < groups->len; i++) {
        const LedgerGroup *group = &g_array_index(groups, LedgerGroup, i);
        const LedgerRow *used = &group->first;
        const Item *item = ledger->lines[used->line].item;
        if (!item)
            continue;
        Row *row = table_add_row(table, ROW_PLAIN);
        row->item = item->id;
        row->cells[ITEM] = cell_text(item->name);
        row->cells[METER] = cell_coded(option_title_for(used->meter), used->meter);
        row->cells[OPTION] = cell_coded(option_title_for(ledger_row_pricing(used)), ledger_row_pricing(used));
        row->cells[QUANTITY] = cell_number(group->quantity);
        row->cells[COST] = cell_number(group->amount);
        row->cells[REGION] = cell_text(used->region);
        if (used->price)
            row->cells[PRICE] = cell_number(price_num(used->price, trace));
        if (used->instance && used->instance->gpus > 0)
            row->cells[GPU_HOURS] = cell_number(ledger_group_gpu_hours(group, trace));
    }
}

static void add_tables(const Forecast *forecast) {
    static const char *const periods[][2] = {{"months", "By month"}, {"quarters", "By quarter"}, {"years", "By year"}};
    Report *report = forecast->report;
    Table *table = report_table(report, "items", "By item");
    if (table)
        add_items(forecast, table);
    for (PeriodSize size = PERIOD_MONTH; size <= PERIOD_YEAR; size++)
        if ((table = report_table(report, periods[size][0], periods[size][1])) != NULL)
            add_periods(forecast, table, size);
    for (guint i = 0; i < report->tables->len; i++) {
        table = report->tables->pdata[i];
        table->chart = forecast->chart;
        table->empty = "This plan has nothing that costs money yet.";
    }
    if ((table = report_table(report, "cost_centers", "By cost centre")) != NULL)
        add_cost_centers(forecast, table);
    if ((table = report_table(report, "usage", "Usage")) != NULL)
        add_usage(table, forecast->ledger->plan, report->trace);
    forecast_add_fleets(report, forecast->ledger);
    unit_costs_add_table(report, forecast->ledger, forecast->view);
    report_figures_table(report);
}

static const char *verdict(Report *report, const Plan *plan, View view) {
    Num total = report_number(report, forecast_total_name(view));
    double over = report_number(report, "over_budget").value;
    if (!num_known(total))
        return "The total is unavailable until every item has a price.";
    Label budget = {""};
    if (!isnan(over))
        budget = label_printf(", %s %s budget", format_rounded(fabs(over), UNIT_MONEY, report->currency).text,
                              over > 0 ? "over" : "under");
    Label billed = plan_billed_words(plan);
    Label opening =
        *billed.text ? label_printf("With costs %s, the outlook is", billed.text) : (Label){"The plan costs"};
    return report_printf(report, "%s %s%s%s over %s%s.", opening.text, total.estimated ? "about " : "",
                         format_rounded(total.value, UNIT_MONEY, report->currency).text,
                         view == VIEW_CASH ? " in cash" : "", format_full(plan->months, UNIT_MONTHS).text, budget.text);
}

static bool build(Report *report, const Request *request, GError **error) {
    const Plan *plan = request->plan;
    g_autoptr(Ledger) traced =
        report->trace ? ledger_evaluate(
                            plan, (LedgerOptions){.trace = report->trace, .focus = request->item, .defers_sums = true})
                      : NULL;
    const Ledger *ledger = traced ? traced : request->ledger;
    Forecast forecast = {report, ledger, forecast_view(plan),
                         .line_totals = ARENA_NEW(report->arena, Num, ledger->line_count),
                         .series = ARENA_NEW(report->arena, int, ledger->line_count)};
    for (int line = 0; line < ledger->line_count; line++)
        forecast.line_totals[line] = ledger_line_sum(ledger, forecast.view, line, 0, ledger->months);
    forecast.total = ledger_total(ledger, forecast.view);
    report->title = forecast.view == VIEW_CASH ? "Cash forecast" : "Forecast";
    report->subtitle = report_printf(report, "%s", month_span_name(plan->start, plan_last_month(plan)).text);
    add_figures(&forecast);
    add_chart(&forecast, request->item);
    add_tables(&forecast);
    report->verdict = verdict(report, plan, forecast.view);
    if (!request->wants_no_notes)
        ledger_review(ledger, &report->notes);
    return true;
}

const Screen forecast_screen = {"forecast", "What will the plan cost?", .settings = &forecast_settings, .build = build,
                                .words = {.flags = FLAG_ITEM}};

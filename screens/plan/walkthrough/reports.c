#include "screens/plan/walkthrough/reports.h"

#include <string.h>

#include "core/analysis/baseline.h"
#include "core/analysis/budget.h"
#include "core/analysis/centers.h"
#include "core/plan/views.h"
#include "core/plan/whatif.h"
#include "screens/plan/advice/advice.h"
#include "screens/plan/forecast/forecast.h"
#include "screens/plan/walkthrough/borrow.h"
#include "screens/plan/walkthrough/choices.h"
#include "screens/session/versions.h"

/* `from` and `to` are full names, or "" for the base plan. */
static bool borrow_bridge(Report *report, const Request *request, const char *from, const char *to,
                          const char *const *tables, GError **error) {
    Request aimed = *request;
    aimed.arguments = (const char *const[3]){[BRIDGE_FROM] = from, [BRIDGE_TO] = to};
    return borrow(report, &bridge_screen, &aimed, tables, error);
}

static const char *full_name(Report *report, const char *whatif) {
    return whatif ? report_printf(report, "whatif.%s", whatif) : "";
}

/* ---- The headline ---- */

static void add_headline_rows(Report *report, Table *table) {
    static const Column columns[] = {{"label", "Figure", .is_text = true}, {"value", "Amount"}};
    static const char *const names[] = {"total", "budget", "over_budget", "budget_runs_out", "monthly",
                                        "cash",  "npv",    "idle",        "per_user"};
    table_add_columns(table, columns, G_N_ELEMENTS(columns));
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const Figure *each = report_find_figure(report, names[i], NULL);
        Num amount = each->cell.number;
        bool is_end = strcmp(names[i], "budget_runs_out") == 0;
        bool says_nothing = (strcmp(names[i], "npv") == 0 && amount.value == report_number(report, "cash").value) ||
                            (strcmp(names[i], "idle") == 0 && amount.value == 0) ||
                            (is_end && !budget_end(report).text);
        if (each->is_minor || says_nothing)
            continue;
        if (strcmp(names[i], "over_budget") == 0 && amount.value <= 0)
            table_add_named_row(table, ROW_PLAIN, "Under budget")->cells[1] =
                cell_amount(cost_saved(amount), UNIT_MONEY);
        else
            table_add_named_row(table, ROW_PLAIN, each->label)->cells[1] = is_end ? budget_end(report) : each->cell;
    }
}

static bool build_headline(Report *report, const Request *request, GError **error) {
    if (!borrow_forecast(report, request, NO_TABLES, error))
        return false;
    say_headline(report, request);
    Table *table = report_table(report, "headline", "Headline");
    if (table)
        add_headline_rows(report, table);
    return true;
}

/* ---- Where the money goes ---- */

static int compare_totals(const void *a, const void *b, void *column) {
    const Row *first = *(const Row *const *)a;
    const Row *second = *(const Row *const *)b;
    double x = first->cells[*(int *)column].number.value;
    double y = second->cells[*(int *)column].number.value;
    int last = (first->role == ROW_TOTAL) - (second->role == ROW_TOTAL);
    return last ? last : (x < y) - (x > y);
}

/* Puts the largest first, draws a bar for each, and names the first. */
static void rank_shares(Report *report) {
    enum { MOST_BARS = 15 };
    Table *table = report->tables->pdata[0];
    if (!table_height(table) || !(report_number(report, "total").value > 0))
        return;
    int total = column_of(table, "total");
    int share = column_of(table, "share");
    g_ptr_array_sort_with_data(table->rows, compare_totals, &total);
    Chart *chart = table->chart = report_bar_chart(report, (Axis){report->subtitle, UNIT_MONEY}, MOST_BARS);
    for (int i = 0; i < table_height(table); i++) {
        Row *row = table->rows->pdata[i];
        double amount = row->cells[total].number.value;
        row->series = 0;
        if (row->role == ROW_PLAIN && chart->bar_count < MOST_BARS)
            report_chart_add_bar(chart, report, row->cells[0].text,
                                 format_rounded(amount, UNIT_MONEY, report->currency), amount);
    }
    const Cell *largest = table_row(table, 0)->cells;
    report->verdict = report_printf(report, "The largest cost is %s, at %s or %s of the total.", largest[0].text,
                                    spoken(report, largest[total].number).text,
                                    cell_format(&largest[share], table_column(table, share), NULL, true).text);
}

static bool build_items(Report *report, const Request *request, GError **error) {
    if (!borrow_forecast(report, request, TABLES("items"), error))
        return false;
    /* The columns after the share would repeat the headline. */
    Table *table = report->tables->pdata[0];
    if (table->is_built)
        g_array_set_size(table->columns, (guint)column_of(table, "share") + 1);
    rank_shares(report);
    return true;
}

/* A row for each centre in each period is for a spreadsheet, not for reading. */
static bool build_centers(Report *report, const Request *request, GError **error) {
    bool is_built = centers_screen.build(report, request, error);
    notes_drop_remedies(&report->notes);
    for (guint i = report->tables->len; i-- > 0;)
        if (strcmp(((const Table *)report->tables->pdata[i])->name, "periods") == 0)
            g_ptr_array_remove_index(report->tables, i);
    return is_built;
}

/* ---- When it is spent ---- */

/* The line that stands furthest above its own average in that month. */
static int line_behind_peak(const Ledger *ledger, View view, int month) {
    int found = 0;
    double most = -INFINITY;
    for (int line = 0; line < ledger->line_count; line++) {
        Num usual = cost_per(ledger_line_sum(ledger, view, line, 0, ledger->months), num(ledger->months));
        double excess = cost_above(ledger_line_sum(ledger, view, line, month, 1), usual).value;
        found = excess > most ? line : found;
        most = fmax(most, excess);
    }
    return found;
}

/* The chart draws a month before its credits, so a figure that is after them says so. */
static const char *credit_words(const Ledger *ledger, View view, int month) {
    for (int line = 0; line < ledger->line_count; line++)
        if (ledger_posting(ledger, line, month)->cents[view] < 0)
            return " after credits";
    return "";
}

static void say_peak(Report *report, const Ledger *ledger) {
    View view = forecast_view(ledger->plan);
    Num months[PLAN_MOST_MONTHS] = {0};
    int peak = 0;
    int trough = 0;
    for (int month = 0; month < ledger->months; month++) {
        months[month] = ledger_sum(ledger, view, month, 1);
        peak = months[month].value > months[peak].value ? month : peak;
        trough = months[month].value < months[trough].value ? month : trough;
    }
    if (cost_change(months[peak], months[trough]).value < 1) {
        say_more(report, "No month stands out.");
        return;
    }
    int line = line_behind_peak(ledger, view, peak);
    Num part = ledger_line_sum(ledger, view, line, peak, 1);
    say_more(report, report_printf(report, "The peak is %s%s in %s%s. The lowest month is %s, at %s%s.",
                                   spoken(report, months[peak]).text, credit_words(ledger, view, peak),
                                   month_name(ledger->plan->start + peak).text,
                                   part.value > 0 ? report_printf(report, ", when %s costs %s",
                                                                  ledger->lines[line].name, spoken(report, part).text)
                                                  : "",
                                   month_name(ledger->plan->start + trough).text, spoken(report, months[trough]).text,
                                   months[trough].value < 0 ? " in credit" : credit_words(ledger, view, trough)));
}

static bool build_timing(Report *report, const Request *request, GError **error) {
    const Plan *plan = request->plan;
    if (!borrow_forecast(report, request, TABLES(plan->months > 15 ? "years" : "quarters"), error))
        return false;
    if (!num_known(report_number(report, "total")) || plan->months == 1)
        return true;
    report->verdict =
        report_printf(report, "A month costs %s on average.", spoken(report, report_number(report, "monthly")).text);
    say_peak(report, request->ledger);
    return true;
}

/* A bill that cannot be compared has only tables of its own. */
static bool build_actuals(Report *report, const Request *request, GError **error) {
    const char *wanted = report->wanted;
    report->wanted = wanted ? wanted : "variance\nmonths";
    bool is_built =
        borrow(report, &actuals_screen, request, TABLES("variance", "items", "outlook", "months", "services"), error);
    report->wanted = wanted;
    if (report_find_figure(report, "variance", NULL))
        keep_tables(report, TABLES("variance", "items", "outlook"));
    return is_built;
}

/* ---- What-ifs and baselines ---- */

/* Unavailable without a budget. */
static Num over_budget(const Ledger *ledger) {
    return cost_saved(budget_left(ledger, VIEW_AMORTIZED));
}

static void say_standing(Report *report, const Ledger *ledger) {
    Num over = over_budget(ledger);
    Label budget = spoken(report, budget_in_force(ledger));
    if (over.value > 0)
        say_more(report,
                 report_printf(report, "It exceeds the budget of %s by %s.", budget.text, spoken(report, over).text));
    else if (over.value < 0)
        say_more(report,
                 report_printf(report, "It is %s under the budget of %s.", spoken(report, over).text, budget.text));
    else if (num_known(over))
        say_more(report, report_printf(report, "It uses all of the budget of %s.", budget.text));
}

/* The bridge and the section's note. One that cannot be costed says why, so that the walkthrough goes on. */
static bool tell_bridge(Report *report, const Request *request, const Kind *kind, const char *from, const char *to,
                        const char *const *tables) {
    g_autoptr(GError) failure = NULL;
    if (borrow_bridge(report, request, from, to, tables, &failure)) {
        const char *note = section_text(document_find(request->document, kind, request->arguments[0]), "note");
        if (kind == &whatif_kind)
            say_standing(report, request->ledger);
        const char *stakes = kind == &whatif_kind ? choice_stakes_words(report, request) : NULL;
        if (stakes)
            say_more(report, stakes);
        if (note)
            say_more(report, report_printf(report, "Note: %s", note));
        return true;
    }
    report->verdict = report_printf(report, "This %s cannot be shown: %s",
                                    kind == &whatif_kind ? "what-if" : "baseline", failure->message);
    Table *table = report_table(report, "waterfall", "Waterfall");
    if (table) {
        table_add_column(table, (Column){"step", "Step", .is_text = true});
        table->empty = "The other steps still hold.";
    }
    return true;
}

static bool build_whatif(Report *report, const Request *request, GError **error) {
    return tell_bridge(report, request, &whatif_kind, "", full_name(report, request->arguments[0]),
                       TABLES("waterfall"));
}

static bool build_baseline(Report *report, const Request *request, GError **error) {
    const char *from = report_printf(report, "baseline.%s", request->arguments[0]);
    return tell_bridge(report, request, &baseline_kind, from, full_name(report, request->whatif),
                       TABLES("waterfall", "split"));
}

static void say_extremes(Report *report, const Table *table) {
    int total = column_of(table, "total");
    const Cell *least = NULL;
    const Cell *most = NULL;
    for (int i = 0; i < table_height(table); i++) {
        const Cell *cells = table_row(table, i)->cells;
        if (!table_row(table, i)->id || !num_known(cells[total].number))
            continue;
        least = !least || cells[total].number.value < least[total].number.value ? cells : least;
        most = !most || cells[total].number.value > most[total].number.value ? cells : most;
    }
    if (least && least != most)
        say_more(report, report_printf(report, "The what-ifs range from %s (%s) to %s (%s).",
                                       spoken(report, least[total].number).text, least[0].text,
                                       spoken(report, most[total].number).text, most[0].text));
    else if (least)
        say_more(report,
                 report_printf(report, "%s would cost %s.", least[0].text, spoken(report, least[total].number).text));
}

/* Each version is held against its own budget, which a what-if may change. The column takes the percentage's place. */
static void add_budget_column(Report *report, const Request *request, Table *table) {
    int column = column_of(table, "share");
    g_array_index(table->columns, Column, column) =
        (Column){"over_budget", "Against budget", UNIT_MONEY, NO_DECIMALS, .with_sign = true};
    g_autoptr(GString) over = g_string_new(NULL);
    g_autoptr(Versions) versions = versions_new(request->setting, request->document, VERSIONS_VALUES);
    int count = 0;
    for (int i = 0; i < table_height(table); i++) {
        Row *row = table->rows->pdata[i];
        bool is_version = (i == 0 || row->id) && row->role != ROW_MUTED;
        const Section *whatif = row->id ? document_find(request->document, &whatif_kind, row->id) : NULL;
        g_autoptr(Scenario) version = is_version ? versions_cost(versions, whatif, NULL) : NULL;
        row->cells[column] = (Cell){0};
        if (!version)
            continue;
        Num budget = num_fact(report->trace, budget_in_force(version->ledger).value, UNIT_MONEY, "budget", NULL);
        row->cells[column] = cell_number(cost_change(row->cells[column_of(table, "total")].number, budget));
        if (row->cells[column].number.value > 0)
            g_string_append_printf(over, "%s%s", count++ ? ", " : "", i ? row->id : "the base plan");
    }
    say_more(report, count ? report_printf(report, "Over budget: %s.", over->str) : "None exceeds the budget.");
}

static bool build_versions(Report *report, const Request *request, GError **error) {
    if (!borrow_bridge(report, request, "", "", TABLES("whatifs"), error))
        return false;
    Table *table = report->tables->pdata[0];
    if (!table->is_built)
        return true;
    say_extremes(report, table);
    bool has_note = false;
    for (int i = 0; i < table_height(table); i++)
        has_note |= table_row(table, i)->note != NULL;
    if (!has_note)
        g_array_set_size(table->columns, (guint)column_of(table, "note"));
    Num budget = budget_in_force(request->ledger);
    if (!num_known(budget))
        return true;
    add_budget_column(report, request, table);
    Axis *axis = &table->chart->x;
    chart_bar_range(table->chart, &axis->min, &axis->max);
    axis->max = fmax(axis->max, budget.value);
    chart_add_mark(table->chart, (Mark){"budget", budget.value, .type = MARK_HERE});
    return true;
}

/* ---- Risk and savings ---- */

static bool build_risk(Report *report, const Request *request, GError **error) {
    /* Without ranges, the later tables would only repeat the forecast. */
    bool has_ranges = risk_screen.slow->is_needed(request->plan);
    if (!borrow_finding(report, request, FINDING_RISK,
                        has_ranges ? TABLES("spread", "months", "inputs") : TABLES("spread"), error))
        return false;
    if (!has_ranges)
        report->verdict = NO_RANGES;
    /* A field's key is for whoever edits the plan. */
    Table *inputs = report->tables->pdata[report->tables->len - 1];
    if (has_ranges && inputs->is_built)
        g_array_set_size(inputs->columns, (guint)column_of(inputs, "key"));
    for (int i = 0; has_ranges && i < table_height(inputs); i++) {
        Cell *range = &((Row *)inputs->rows->pdata[i])->cells[column_of(inputs, "range")];
        range->text = without_notation(report, range->text);
    }
    return true;
}

/* Keeps what is proposed, down to its total. The rest are offers to whoever edits the plan. */
static void keep_proposed(Table *table) {
    g_array_set_size(table->columns, STEP_RISK + 1);
    table->empty = "";
    for (guint i = table->rows->len; i-- > 0;) {
        Row *row = table->rows->pdata[i];
        row->note = row->cells[STEP_CATCH].text;
        if (row->role == ROW_MUTED || (row->role == ROW_TOTAL && row->cells[STEP_SAVING].type == CELL_EMPTY))
            g_ptr_array_remove_index(table->rows, i);
    }
}

static bool build_savings(Report *report, const Request *request, GError **error) {
    if (!borrow_finding(report, request, FINDING_SAVINGS, TABLES(ADVICE_PLAN_TABLE), error))
        return false;
    keep_notes(report, NOTE_ERROR);
    report->verdict = brief_savings_words(report, request);
    Table *table = report->tables->pdata[0];
    if (table->is_built)
        keep_proposed(table);
    /* A page has no cursor to bring up a row's catch. */
    for (int i = 0; g_strcmp0(report->wanted, ALL_TABLES) == 0 && i < table_height(table); i++) {
        const Row *row = table_row(table, i);
        if (row->note && row->cells[STEP_ITEM].text)
            notes_add(&report->notes, NOTE_REMARK, NULL, -1, "%s (%s): %s", row->cells[STEP_MOVE].text,
                      row->cells[STEP_ITEM].text, row->note);
    }
    return true;
}

const Screen walkthrough_headline_screen = {"headline", .build = build_headline};
const Screen walkthrough_items_screen = {"items", .build = build_items};
const Screen walkthrough_centers_screen = {"centers", .subject = &centers_settings, .build = build_centers};
const Screen walkthrough_timing_screen = {"timing", .build = build_timing};
const Screen walkthrough_actuals_screen = {"actuals", .build = build_actuals};
const Screen walkthrough_baseline_screen = {"baseline", .build = build_baseline};
const Screen walkthrough_whatif_screen = {"whatif", .build = build_whatif};
const Screen walkthrough_versions_screen = {"versions", .build = build_versions};
const Screen walkthrough_risk_screen = {"risk", .build = build_risk};
const Screen walkthrough_savings_screen = {"savings", .build = build_savings};

/* The opening page, for whoever signs: the outlook, what drives it, the risk, the savings and the decision. */
#include "core/analysis/advice/agenda.h"
#include "core/analysis/coverage.h"
#include "core/plan/settings.h"
#include "screens/plan/advice/advice.h"
#include "screens/plan/forecast/forecast.h"
#include "screens/plan/walkthrough/borrow.h"
#include "screens/plan/walkthrough/choices.h"
#include "screens/plan/walkthrough/reports.h"
#include "screens/report/headline_amount.h"
#include "screens/session/warnings.h"

enum { MOST_COSTS_NAMED = 3 };

typedef struct {
    Cell figure;
    const char *words;
} Point;

/* Amounts are amortized, as the risk's and the advice's are. One that is not known is unavailable. */
typedef struct {
    Report *report;
    const Request *request;
    Num total, budget;
    Num high;    /* what is enough nine times in ten */
    Num after;   /* the savings */
    Num upfront; /* that the savings take */
} Brief;

static Cell money(const Brief *brief, Num amount) {
    Cell cell = cell_amount(amount, UNIT_MONEY);
    if (num_known(amount))
        cell.text = report_printf(brief->report, "%s",
                                  headline_amount(amount, brief->budget.value, brief->report->currency).text);
    return cell;
}

static Point outlook(const Brief *brief) {
    Report *report = brief->report;
    say_headline(report, brief->request);
    if (forecast_view(brief->request->plan) == VIEW_CASH && num_known(brief->total))
        say_more(report, report_printf(report, "Amortized, as on the rest of this page, it is %s.",
                                       spoken(report, brief->total).text));
    g_autoptr(GPtrArray) warnings = warnings_list(brief->request->ledger);
    if (warnings->len)
        say_more(report,
                 report_printf(report, "The appendix has %u warning%s.", warnings->len, warnings->len == 1 ? "" : "s"));
    return (Point){money(brief, brief->total), report->verdict};
}

/* ---- What drives it ---- */

typedef struct {
    const char *name;
    Num amount;
} NamedCost;

static int dearest_first(const void *a, const void *b) {
    double x = ((const NamedCost *)a)->amount.value;
    double y = ((const NamedCost *)b)->amount.value;
    return (x < y) - (x > y);
}

static Point largest_costs(const Brief *brief) {
    Report *report = brief->report;
    const Ledger *ledger = brief->request->ledger;
    g_autoptr(GArray) costs = g_array_new(FALSE, FALSE, sizeof(NamedCost));
    for (int line = 0; brief->total.value > 0 && line < ledger->line_count; line++) {
        NamedCost cost = {ledger->lines[line].name, ledger_line_sum(ledger, VIEW_AMORTIZED, line, 0, ledger->months)};
        if (cost.amount.value > 0)
            g_array_append_val(costs, cost);
    }
    if (!costs->len)
        return (Point){cell_text("–"), "There are no costs to rank."};
    g_array_sort(costs, dearest_first);
    guint count = MIN(costs->len, MOST_COSTS_NAMED);
    g_autoptr(GString) text = g_string_new(NULL);
    Num together = num(0);
    for (guint i = 0; i < count; i++) {
        const NamedCost *cost = &g_array_index(costs, NamedCost, i);
        g_string_append_printf(text, "%s%s (%.0f%%)",
                               !i               ? ""
                               : i + 1 == count ? " and "
                                                : ", ",
                               cost->name, round_half_away(100 * cost_share(cost->amount, brief->total).value));
        Num amount = num_fact(report->trace, cost->amount.value, UNIT_MONEY, cost->name, "its total, amortized");
        together = cost_together(together, cost->amount.estimated ? num_estimate(amount) : amount);
    }
    const Item *driver = plan_find(ledger->plan, &driver_kind, NULL);
    if (driver)
        g_string_append_printf(text, ". The figure for %s", assumptions_driver_words(report, ledger->plan, driver));
    return (Point){money(brief, together), count == 1 ? report_printf(report, "The only cost is %s.", text->str)
                                                      : report_printf(report, "The largest costs, %s together, are %s.",
                                                                      spoken(report, together).text, text->str)};
}

/* ---- Risk and savings ---- */

static Point overrun(Brief *brief) {
    Report *report = brief->report;
    g_autoptr(GError) failure = NULL;
    if (!risk_screen.slow->is_needed(brief->request->plan))
        return (Point){cell_text("not measured"), NO_RANGES};
    if (!borrow_finding(report, brief->request, FINDING_RISK, NO_TABLES, &failure))
        return (Point){cell_text("–"), report_printf(report, "%s", failure->message)};
    brief->high = report_number(report, "p90");
    Cell chance = report_find_figure(report, "chance_over_budget", NULL)->cell;
    double percent = 100 * chance.number.value;
    /* Simulations that leave most of the spend alone cannot show that it is safe. */
    bool is_untried = percent == 0 && report_number(report, "with_range").value < COVERAGE_ENOUGH;
    chance.number = is_untried ? num(NAN) : chance.number;
    chance.text = isnan(percent)                  ? "no budget"
                  : is_untried                    ? "not known"
                  : percent > 0 && percent < 1    ? "under 1%"
                  : percent > 99 && percent < 100 ? "over 99%"
                                                  : report_printf(report, "%.0f%%", round_half_away(percent));
    return (Point){chance, report->verdict};
}

static void say_largest(GString *text, const GArray *steps) {
    const Move *largest = move_at(steps, 0);
    for (guint i = 1; i < steps->len; i++)
        largest = move_saving(move_at(steps, i)) > move_saving(largest) ? move_at(steps, i) : largest;
    g_string_append_printf(text, " %s is \"%s\"%s%s.", steps->len == 1 ? "The change" : "The largest change",
                           largest->title, largest->item ? ", for " : "", largest->item ? largest->name : "");
}

static void say_catches(GString *text, const Agenda *agenda, const Plan *plan) {
    guint untested = 0;
    for (guint i = 0; i < agenda->steps->len; i++)
        untested += move_at(agenda->steps, i)->to_test != NULL;
    guint outlasting = agenda_outlasting(agenda, plan);
    if (outlasting)
        g_string_append_printf(text, " %u purchase%s past the plan's end.", outlasting,
                               outlasting == 1 ? " runs" : "s run");
    if (untested)
        g_string_append_printf(text, " %u must be tested first.", untested);
}

const char *brief_savings_words(Report *report, const Request *request) {
    const Agenda *agenda = ((const Findings *)request->worked)->worked[FINDING_SAVINGS];
    bool is_chosen = agenda && (agenda->source == AGENDA_TICKED || agenda->source == AGENDA_TARGET);
    if (!agenda || !agenda->steps->len)
        return is_chosen ? "The plan of action changes nothing." : "No change was found that lowers the total.";
    guint count = agenda->steps->len;
    Num saving = report_number(report, "plan.saving");
    Num upfront = report_number(report, "plan.upfront");
    g_autoptr(GString) text = g_string_new(is_chosen ? "The plan of action's " : NULL);
    g_string_append_printf(text, "%u %schange%s would %s %s, with %s up front.", count,
                           request->whatif ? "further " : "", count == 1 ? "" : "s", saving.value < 0 ? "add" : "save",
                           spoken(report, saving).text, upfront.value > 0 ? spoken(report, upfront).text : "nothing");
    advice_say_before_buying(agenda, &agenda->taken->covered, text);
    say_largest(text, agenda->steps);
    Num estimated = num(money_usd(agenda_estimated(agenda)));
    if (estimated.value > 0 && estimated.value < saving.value)
        g_string_append_printf(text, " %s of the saving rests on estimates.", spoken(report, estimated).text);
    say_catches(text, agenda, request->plan);
    if (agenda->advice->combined < agenda->after)
        g_string_append_printf(text, " Every change on offer would save %s.",
                               spoken(report, report_number(report, "saving")).text);
    return report_printf(report, "%s", text->str);
}

static Point savings(Brief *brief) {
    Report *report = brief->report;
    g_autoptr(GError) failure = NULL;
    if (!borrow_finding(report, brief->request, FINDING_SAVINGS, NO_TABLES, &failure))
        return (Point){cell_text("–"), report_printf(report, "%s", failure->message)};
    Num saving = report_number(report, "plan.saving");
    brief->upfront = report_number(report, "plan.upfront");
    if (saving.value > 0)
        brief->after = report_number(report, "plan.total");
    return (Point){money(brief, saving), brief_savings_words(report, brief->request)};
}

/* ---- The decision ---- */

/* "the savings", with the cash that agreeing to them takes. */
static const char *savings_asked(const Brief *brief) {
    Report *report = brief->report;
    const char *savings = brief->request->whatif ? "the further savings" : "the savings";
    return brief->upfront.value > 0
               ? report_printf(report, "%s (%s up front)", savings, spoken(report, brief->upfront).text)
               : savings;
}

static const char *close_the_gap(const Brief *brief, Num over) {
    Report *report = brief->report;
    Num still_over = cost_change(brief->after, brief->budget);
    const char *raise = report_printf(report, "Raise the budget by %s", spoken(report, over).text);
    if (!num_known(still_over))
        return report_printf(report, "%s, or cut as much from the plan.", raise);
    if (still_over.value > 0)
        return report_printf(report, "%s, or agree to %s and raise it by %s.", raise, savings_asked(brief),
                             spoken(report, still_over).text);
    return report_printf(report, "%s, or agree to %s, which bring the plan within it at %s.", raise,
                         savings_asked(brief), spoken(report, brief->after).text);
}

static Point decision(const Brief *brief) {
    Report *report = brief->report;
    if (!num_known(brief->total))
        return (Point){cell_text("–"), "None, until every item has a price."};
    Num over = cost_change(brief->total, brief->budget);
    Point point = {cell_text(over.value > 0 ? "Close the gap" : "Approve")};
    if (over.value > 0)
        point.words = close_the_gap(brief, over);
    else if (num_known(over))
        point.words =
            report_printf(report, "Approve the plan within the budget of %s.", spoken(report, brief->budget).text);
    else
        point.words = report_printf(report, "Approve a budget of %s.", spoken(report, brief->total).text);
    if (!(over.value > 0) && num_known(brief->after))
        point.words = report_printf(report, "%s Agree to %s, which would bring the cost to %s.", point.words,
                                    savings_asked(brief), spoken(report, brief->after).text);
    if (brief->high.value > fmax(brief->total.value, brief->budget.value))
        point.words = report_printf(report, "%s Before savings, it takes %s to be covered nine times in ten.",
                                    point.words, spoken(report, brief->high).text);
    const char *adoption = choice_adoption_words(report, brief->request);
    const char *others = brief->request->whatif ? NULL : choice_cheapest_words(report, brief->request);
    if (adoption || others)
        point.words =
            report_printf(report, "%s %s", adoption ? adoption : point.words, adoption ? point.words : others);
    return point;
}

/* ---- The page ---- */

static Chart *running_total(const Brief *brief) {
    const Ledger *ledger = brief->request->ledger;
    Chart *chart =
        report_chart(brief->report, CHART_PLOT, (Axis){.max = ledger->months - 1}, (Axis){"running total", UNIT_MONEY});
    report_chart_set_months(chart, brief->report, ledger->plan);
    Series *series = report_chart_add_series(chart, brief->report, "outlook", ledger->months);
    Num sum = num(0);
    for (int month = 0; month < ledger->months; month++) {
        sum = cost_together(sum, ledger_sum(ledger, VIEW_AMORTIZED, month, 1));
        series->x[month] = month;
        series->y[month] = sum.value;
    }
    if (num_known(brief->budget))
        chart_add_mark(chart, (Mark){"budget", .y = brief->budget.value, .type = MARK_LEVEL});
    return chart;
}

static bool build(Report *report, const Request *request, GError **error) {
    static const Column columns[] = {[BRIEF_TOPIC] = {"topic", "Topic", .is_text = true},
                                     [BRIEF_FIGURE] = {"figure", "Figure"},
                                     [BRIEF_WORDS] = {"words", "In words", .is_text = true}};
    static const char *const topics[] = {"Outlook", "What drives it", "Chance of an overrun", "Savings on offer",
                                         "Decision asked for"};
    if (!borrow_forecast(report, request, NO_TABLES, error))
        return false;
    Brief brief = {report,   request, report_number(report, "total"), report_number(report, "budget"),
                   num(NAN), num(NAN)};
    /* In this order: each borrowed screen replaces the verdict, and the decision rests on the rest. */
    Point points[G_N_ELEMENTS(topics)] = {outlook(&brief)};
    points[1] = largest_costs(&brief);
    points[2] = overrun(&brief);
    points[3] = savings(&brief);
    points[4] = decision(&brief);
    keep_notes(report, NOTE_ERROR);
    report->title = "In brief";
    report->subtitle = NULL;
    report->verdict = points[0].words;
    Table *table = report_table(report, "brief", "In brief");
    if (!table)
        return true;
    table_add_columns(table, columns, G_N_ELEMENTS(columns));
    for (size_t i = 0; i < G_N_ELEMENTS(topics); i++) {
        Row *row = table_add_named_row(table, i + 1 == G_N_ELEMENTS(topics) ? ROW_TOTAL : ROW_PLAIN, topics[i]);
        row->cells[BRIEF_FIGURE] = points[i].figure;
        row->cells[BRIEF_WORDS] = cell_text(points[i].words);
    }
    table->chart = request->plan->months > 1 && brief.total.value > 0 ? running_total(&brief) : NULL;
    return true;
}

const Screen walkthrough_brief_screen = {"brief", .build = build};

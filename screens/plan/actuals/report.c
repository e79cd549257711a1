/* The actuals: what AWS charged, and how that compares with the plan. */
#include "screens/plan/actuals/report.h"

#include "catalog/bills/tags.h"
#include "core/analysis/budget.h"
#include "core/base/text.h"
#include "core/plan/settings.h"
#include "screens/session/actuals.h"

static Label spoken(const Report *report, double amount) {
    return format_rounded(amount, UNIT_MONEY, report->currency);
}

/* ---- The bill by itself ---- */

static const char *bill_verdict(Report *report, const Bill *bill) {
    Label billed = spoken(report, report_number(report, "billed").value);
    Label amortized = spoken(report, report_number(report, "amortized").value);
    bool differ = strcmp(billed.text, amortized.text) != 0;
    return report_printf(report, "AWS billed %s for %s%s%s%s.", billed.text, bill_span_name(bill).text,
                         differ ? ", which is " : "", differ ? amortized.text : "", differ ? " amortized" : "");
}

static void review_bill(Report *report, const Plan *plan, const Bill *bill, const Comparison *comparison) {
    const char *tag = document_get(plan->document, "actuals.tag");
    for (guint i = 0; i < bill->months->len; i++) {
        const BillMonth *month = bill_month_at(bill, i);
        if (bill_month_is_partial(month) &&
            (!comparison || (month->month >= comparison->first && month->month <= comparison->last &&
                             !comparison_closed(comparison, month->month))))
            notes_add(&report->notes, NOTE_WARNING, NULL, -1, "%s is partial: %s%s", month_name(month->month).text,
                      actuals_coverage(report, month), comparison ? ", against the forecast for those days" : "");
    }
    if (tag && !tag_is_same(tag, bill->tag))
        notes_add(&report->notes, NOTE_WARNING, NULL, -1,
                  "The actuals are not split by the tag \"%s\"" REMEDY "; load a report that has it", tag);
    if (!bill->has_amortized)
        notes_add(&report->notes, NOTE_REMARK, NULL, -1,
                  "The bill has one cost only, which stands for both billed and amortized");
}

/* ---- Against the plan ---- */

static void add_minor_figures(Report *report, const char *key, const char *name, ItemOutcome outcome) {
    const struct {
        const char *prefix;
        Num amount;
    } figures[] = {{"forecast", outcome.forecast}, {"actual", outcome.actual}, {"variance", outcome.variance}};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        report_money(report, report_printf(report, "%s.%s", figures[i].prefix, key),
                     report_printf(report, "%s, %s", name, figures[i].prefix), figures[i].amount)
            ->is_minor = true;
}

static void add_figures(Report *report, const Comparison *comparison) {
    const Plan *plan = comparison->plan;
    ItemOutcome outcome = comparison_to_date(comparison, ALL_LINES);
    Variance split = comparison_split(comparison, ALL_LINES);
    Num outlook = comparison_outlook(comparison, plan->start, plan_last_month(plan)).total;
    Num budget = budget_in_force(comparison->ledger);
    Num no_hours = num_fact(report->trace, NAN, UNIT_MONEY, "instance-hours", "the bill gives none");
    report_money(report, "actual", "Actual to date", outcome.actual);
    report_money(report, "forecast", "Forecast to date", outcome.forecast);
    report_money(report, "variance", "Variance", outcome.variance);
    report_figure(report, "variance.share", "Variance, of the forecast", cell_amount(outcome.share, UNIT_SHARE));
    report_money(report, "variance.volume", "From volume",
                 comparison->has_quantities || split.volume.value != 0 ? split.volume : no_hours);
    report_money(report, "variance.price", "From price", comparison->has_quantities ? split.price : no_hours);
    report_money(report, "variance.mix", "From mix", comparison->has_quantities ? split.mix : no_hours);
    report_money(report, "variance.other", "From anything else", comparison_unexplained(comparison, ALL_LINES));
    report_money(report, "unmatched", "Unplanned spend", comparison_unplanned(comparison));
    report_money(report, "outlook", "Outlook", outlook);
    report_money(report, "budget", "Budget", budget)->is_minor = !num_known(budget);
    report_money(report, "over_budget", "Outlook over budget", cost_change(outlook, budget))->is_minor =
        !num_known(budget);
    for (Month month = comparison->first; month <= comparison->last; month++)
        if (comparison_month(comparison, month))
            add_minor_figures(report, month_iso(month).text, month_name(month).text,
                              comparison_outcome(comparison, ALL_LINES, month, month));
    for (int line = 0; line < comparison_line_count(comparison); line++)
        add_minor_figures(report, comparison_line(comparison, line)->key, comparison_line(comparison, line)->name,
                          comparison_to_date(comparison, line));
}

/* The line with the largest variance of that sign, or -1. */
static int furthest_line(const Comparison *comparison, double sign) {
    int found = -1;
    double largest = 0;
    for (int line = 0; line < comparison_line_count(comparison); line++) {
        double own = comparison_to_date(comparison, line).variance.value * copysign(1, sign);
        found = own > largest ? line : found;
        largest = fmax(largest, own);
    }
    return found;
}

/* An overrun or a missing cost is worth a word from this share of the forecast to date. */
static bool is_material(const Report *report, double amount) {
    return amount > 0 && amount >= 0.02 * fabs(report_number(report, "forecast").value);
}

/* A total under forecast can hide overruns, which go on when what made up for them is past. */
static void say_hidden_overruns(GString *text, Report *report, const Comparison *comparison) {
    int line = furthest_line(comparison, 1);
    double over =
        line < 0 || comparison_is_unplanned(comparison, line) ? 0 : comparison_to_date(comparison, line).variance.value;
    double unplanned = report_number(report, "unmatched").value;
    if (is_material(report, over))
        g_string_append_printf(text, ". But %s is %s over", comparison_line(comparison, line)->name,
                               spoken(report, over).text);
    if (is_material(report, unplanned))
        g_string_append_printf(text, "%s %s was unplanned", is_material(report, over) ? ", and" : ". But",
                               spoken(report, unplanned).text);
}

/* The line that does most to move the variance the way that it went, or NULL if there is no other to beat. */
static const char *largest_cause(Report *report, const Comparison *comparison, double variance) {
    int cause = furthest_line(comparison, variance);
    int count = 0;
    for (int line = 0; line < comparison_line_count(comparison); line++)
        count += comparison_to_date(comparison, line).variance.value != 0;
    if (cause >= 0 && comparison_is_unplanned(comparison, cause))
        return report_printf(report, "unplanned spend (%s)", comparison_line(comparison, cause)->name);
    return cause >= 0 && count > 1 ? comparison_line(comparison, cause)->name : NULL;
}

static const char *verdict(Report *report, const Comparison *comparison, const Standing *standing) {
    double variance = report_number(report, "variance").value;
    double share = fabs(report_number(report, "variance.share").value);
    double over = report_number(report, "over_budget").value;
    const char *cause = variance != 0 ? largest_cause(report, comparison, variance) : NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s%s cost %s, ", month_span_name(comparison->first, comparison->last).text,
                    bill_month_is_partial(comparison_month(comparison, comparison->last)) ? " so far" : "",
                    spoken(report, report_number(report, "actual").value).text);
    if (variance == 0)
        g_string_append(text, "as forecast");
    else
        g_string_append_printf(text, "%s%s %s forecast%s%s", spoken(report, fabs(variance)).text,
                               isnan(share) ? ""
                                            : label_printf(" (%s)", format_rounded(share, UNIT_SHARE, NULL).text).text,
                               variance > 0 ? "over" : "under", cause ? ", led by " : "", cause ? cause : "");
    double past_approved = standing ? report_number(report, "variance.approved").value : NAN;
    if (past_approved == 0 && variance != 0)
        g_string_append(text, ", but as approved");
    else if (!isnan(past_approved) && past_approved != variance)
        g_string_append_printf(text, ", and %s %s what was approved", spoken(report, fabs(past_approved)).text,
                               past_approved > 0 ? "over" : "under");
    g_string_append_printf(text, "; the outlook is %s", spoken(report, report_number(report, "outlook").value).text);
    if (!isnan(over))
        g_string_append_printf(text, ", %s %s budget", spoken(report, fabs(over)).text, over > 0 ? "over" : "under");
    if (variance <= 0)
        say_hidden_overruns(text, report, comparison);
    double year = standing ? report_number(report, "variance.approved.year").value : NAN;
    if (fabs(year) >= 0.5 && year != over)
        g_string_append_printf(text, ". The year is heading %s %s what was approved", spoken(report, fabs(year)).text,
                               year > 0 ? "over" : "under");
    return report_printf(report, "%s.", text->str);
}

/* A run that slips is still to be paid for. Where as much is unplanned, the cost may only be unmatched. */
static void review_missing(Report *report, const Comparison *comparison) {
    int line = furthest_line(comparison, -1);
    if (line < 0 || line >= comparison->ledger->item_count)
        return;
    ItemOutcome outcome = comparison_to_date(comparison, line);
    double planned = outcome.forecast.value;
    /* A closed month keeps its forecast after the run is moved out of it. */
    bool is_moved =
        ledger_line_sum(comparison->ledger, comparison->view, line, comparison->first - comparison->plan->start,
                        comparison->last - comparison->first + 1)
            .value == 0;
    if (!is_moved && outcome.actual.value == 0 && is_material(report, planned) &&
        planned > report_number(report, "unmatched").value)
        notes_add(&report->notes, NOTE_WARNING, NULL, -1,
                  "None of %s's %s is billed, and the outlook counts it as saved" REMEDY
                  ". If it is only late, move it in the plan",
                  comparison_line(comparison, line)->name, spoken(report, planned).text);
}

/* What the plan holds beside the forecast. A closed month is fixed, so what the plan now says of it does not count. */
static void review_uncompared(Report *report, const Comparison *comparison) {
    Month first = comparison->first;
    while (first <= comparison->last && comparison_closed(comparison, first))
        first++;
    if (first > comparison->last)
        return;
    bool is_all = first == comparison->first;
    Label open = month_span_name(first, comparison->last);
    double contingency = comparison_contingency(comparison, first, comparison->last).value;
    double outside = comparison_outside(comparison, first, comparison->last).value;
    double variance = comparison_outcome(comparison, ALL_LINES, first, comparison->last).variance.value;
    if (contingency != 0)
        notes_add(&report->notes, NOTE_REMARK, NULL, -1,
                  "The forecast is without the %s of contingency for %s%s; the outlook keeps the rest of it",
                  spoken(report, contingency).text, is_all ? "those days" : open.text,
                  variance <= 0             ? ""
                  : variance <= contingency ? ", which covers the overspend"
                                            : ", which the overspend has used up");
    if (outside != 0)
        notes_add(&report->notes, NOTE_REMARK, NULL, -1,
                  "%s planned for %s is not billed by AWS, so only the outlook has it" REMEDY
                  ". To compare an [other] item, set on_aws_bill to yes",
                  spoken(report, outside).text, is_all ? "those months" : open.text);
}

static void review_comparison(Report *report, const Comparison *comparison) {
    const Bill *bill = comparison->spending.bill;
    Notes *notes = &report->notes;
    int compared = 0;
    for (Month month = comparison->plan->start; month <= comparison->last; month++)
        compared += comparison_month(comparison, month) != NULL;
    int beyond = 0;
    EACH(const BillMonth, month, bill->months)
        beyond += month->month < comparison->plan->start || month->month > plan_last_month(comparison->plan);
    int missing = comparison->last - comparison->plan->start + 1 - compared;
    if (missing)
        notes_add(notes, NOTE_WARNING, NULL, -1,
                  "There is no bill for %s before %s; the outlook takes the forecast there",
                  format_full(missing, UNIT_MONTHS).text, month_name(comparison->last).text);
    if (comparison_awaits_charges(comparison, comparison->last))
        notes_add(notes, NOTE_REMARK, NULL, -1,
                  "Fees, tax and credits come by the month, so in %s they vary only by what exceeds the whole month's "
                  "forecast; the outlook keeps what is not yet billed",
                  month_name(comparison->last).text);
    if (beyond)
        notes_add(notes, NOTE_REMARK, NULL, -1, "Not compared: %s of the bill outside the plan's horizon",
                  format_full(beyond, UNIT_MONTHS).text);
    review_uncompared(report, comparison);
}

/* NULL, with a note that says why unless there is no plan to speak of. */
static Comparison *compare(Report *report, const Request *request, const Bill *kept) {
    g_autoptr(GError) cause = NULL;
    if (request->setting->actuals && request->setting->actuals->is_example) {
        notes_add(&report->notes, NOTE_WARNING, NULL, -1,
                  "The plan is an example, so the bill is not compared with it. Open your own, or save this one");
        return NULL;
    }
    if (!request->ledger->item_count)
        return NULL;
    Comparison *comparison = report->trace ? comparison_new(request->plan, kept, report->trace, request->item, &cause)
                                           : comparison_beside(request->ledger, kept, &cause);
    if (cause)
        notes_add(&report->notes, NOTE_WARNING, NULL, -1, "The plan is not compared: %s", cause->message);
    return comparison;
}

/* NULL if the plan has no approved budget, or with a note that says why it cannot be used. */
static Standing *stand(Report *report, const Comparison *comparison) {
    g_autoptr(GError) cause = NULL;
    if (!comparison || !comparison->outlook || !approved_name(comparison->plan))
        return NULL;
    Standing *standing = standing_new(comparison->outlook, &cause);
    if (cause)
        notes_add(&report->notes, NOTE_WARNING, NULL, -1, "The approved budget is not compared: %s", cause->message);
    return standing;
}

static bool build(Report *report, const Request *request, GError **error) {
    Actuals *actuals = request->setting->actuals;
    const Bill *kept = actuals ? actuals_bill(actuals, error) : NULL;
    bool has_closed = plan_last_closed(request->plan) != NULL;
    if (actuals && !kept)
        return false;
    g_autoptr(Bill) blank = bill_new();
    kept = kept ? kept : blank;
    bool has_bill = kept->months->len > 0;
    if (!has_bill && !has_closed)
        return fail(error, "there are no actuals yet. Load a Cost Explorer download, a Cost and Usage Report or a "
                           "FOCUS export: mlcostui actuals [PLAN] --bill FILE...");
    const Bill *bill = actuals && actuals->named ? actuals->named : kept;
    Counting counting = counting_of(request->plan);
    Label left_out = counting_left_out(&counting);
    g_autoptr(Comparison) comparison = compare(report, request, kept);
    if (!comparison && !has_bill)
        return ledger_check(request->ledger, error) &&
               fail(error, "the plan has no items to compare its closed months with");
    g_autoptr(Standing) standing = stand(report, comparison);
    Label span = comparison ? month_span_name(comparison->first, comparison->last) : bill_span_name(bill);
    report->title = "Actuals";
    report->subtitle = report_printf(report, "%s%s%s%s", span.text,
                                     !comparison          ? ""
                                     : counting.is_billed ? ", billed"
                                                          : ", amortized",
                                     *left_out.text ? ", without " : "", left_out.text);
    report->currency = comparison ? plan_currency(request->plan) : arena_strdup(report->arena, bill->currency);
    if (has_bill) {
        actuals_add_bill_figures(report, bill, &counting);
        review_bill(report, request->plan, comparison ? kept : bill, comparison);
    }
    if (comparison) {
        add_figures(report, comparison);
        if (standing)
            actuals_add_approved_figures(report, standing);
        actuals_add_variance_tables(report, comparison, standing);
        review_missing(report, comparison);
        review_comparison(report, comparison);
    }
    if (comparison && bill->months->len < kept->months->len)
        notes_add(&report->notes, NOTE_REMARK, NULL, -1,
                  "Billed, amortized and the bill's own tables are for the files named: %s", bill_span_name(bill).text);
    report->verdict = comparison ? verdict(report, comparison, standing) : bill_verdict(report, bill);
    if (has_bill)
        actuals_add_bill_tables(report, bill, &counting);
    report_figures_table(report);
    return true;
}

const Screen actuals_screen = {
    "actuals", "How did we do against the forecast?", .settings = &actuals_settings, .build = build,
    .words = {"[PLAN]", .starts_empty = true, .flags = FLAGS_BILL | FLAG_FORGET | FLAG_SQL | FLAG_ITEM}};

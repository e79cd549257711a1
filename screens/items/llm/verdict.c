/* The answer in words, and what to bear in mind beside it. */
#include "core/analysis/review.h"
#include "core/items/llm/margin.h"
#include "core/plan/settings.h"
#include "screens/items/llm/llm.h"
#include "screens/report/exchange.h"

static Label yours(const LlmView *view) {
    return format_compact(view->comparison->requests.value, UNIT_NONE);
}

static Label start_of(const LlmView *view, int stretch) {
    return label_printf("%s%s", llm_view_is_estimate(view) ? "~" : "",
                        format_compact(llm_view_stretch(view, stretch)->from, UNIT_NONE).text);
}

static const char *why_not(const LlmView *view, LlmSide side) {
    Refusal refusal = view->comparison->refusals[side];
    return refusal.brief ? refusal.brief : refusal.text;
}

static bool is_given(const LlmView *view, LlmSide side) {
    return side == LLM_API ? llm_has_api(view->scope) : hosting_is_described(view->scope);
}

/* For the verdict, which is all that a small terminal may show. */
static Label error_words(const LlmView *view) {
    if (!llm_view_is_estimate(view))
        return (Label){""};
    if (llm_view_has_both(view) && llm_is_close(view->comparison, SERVING_P90_ERROR))
        return label_printf(", but throughput is ±%.0f%%, which could reverse that", 100 * SERVING_P90_ERROR);
    return label_printf(" (throughput ±%.0f%%)", 100 * SERVING_P90_ERROR);
}

static const char *one_side(const LlmView *view) {
    Report *report = view->report;
    LlmSide side = view->cheapest;
    LlmSide other = side == LLM_API ? LLM_SELF : LLM_API;
    const char *rest =
        side == LLM_API ? "Name an open_model to compare self-hosting" : "Name a model to compare an API";
    if (is_given(view, other))
        rest = report_printf(report, "%s is ruled out: %s", llm_view_name(view, other), why_not(view, other));
    return report_printf(report, "%s costs %s a month at your %s requests%s. %s%s", llm_view_name(view, side),
                         report_dollars(view->report, view->monthly[side]).text, yours(view).text,
                         error_words(view).text, rest, g_str_has_suffix(rest, "?") ? "" : ".");
}

/* The volumes around the item's own at which the same side wins. */
static const char *winning_range(const LlmView *view) {
    Report *report = view->report;
    int here = view->here;
    bool is_first = llm_view_stretch(view, here)->from <= 1;
    bool is_last = here + 1 == (int)view->stretches->len;
    if (llm_view_stretch(view, here)->winner != (int)view->cheapest || here + 1 == LLM_MOST_STRETCHES)
        return "here, but the lead changes with each instance";
    if (is_first && is_last)
        return "at any volume";
    if (is_first)
        return report_printf(report, "below %s requests a month", start_of(view, here + 1).text);
    if (is_last)
        return report_printf(report, "above %s requests a month", start_of(view, here).text);
    return report_printf(report, "from %s to %s requests a month", start_of(view, here).text,
                         start_of(view, here + 1).text);
}

static Label when_it_turns(const LlmView *view) {
    Month month = view->outlook.turns;
    if (month == MONTH_LATEST)
        return (Label){""};
    bool is_by_growth = view->here + 1 < (int)view->stretches->len &&
                        llm_month_reaching(view->scope, llm_view_stretch(view, view->here + 1)->from) == month;
    return label_printf(is_by_growth ? "; you pass that in %s" : "; that turns in %s", month_name(month).text);
}

static Num marked(const LlmView *view, double value) {
    return llm_view_is_estimate(view) ? num_estimate(num(value)) : num(value);
}

/* Of an amount in the plan's currency, without its sign. */
static Label plan_money(const LlmView *view, Num amount) {
    amount.value = fabs(amount.value);
    return amount_words(amount, UNIT_MONEY, plan_currency(view->scope->plan));
}

static Label months_words(int months) {
    return label_printf("%d month%s", months, months == 1 ? "" : "s");
}

/* The side that is cheaper over the plan, within a sentence. */
static const char *best_name(const LlmView *view) {
    if (view->best == LLM_SELF)
        return "self-hosting";
    return view->comparison->api.model ? llm_view_name(view, LLM_API) : "the API";
}

static const char *over_its_months(const LlmView *view) {
    return report_printf(view->report, "Over %s %s costs %s less.", months_words(view->outlook.months).text,
                         best_name(view), report_dollars(view->report, marked(view, view->outlook.saving)).text);
}

static const char *switching_words(const LlmView *view) {
    double saving = view->switching.total;
    bool is_named = view->best != view->cheapest;
    if (isnan(saving))
        return "";
    return report_printf(view->report, " %s%s%s %s the whole plan %s over %s.",
                         saving < 0 ? "Yet switching" : "Switching", is_named ? " to " : "",
                         is_named ? best_name(view) : "", saving < 0 ? "costs" : "saves",
                         plan_money(view, marked(view, saving)).text, months_words(view->scope->plan->months).text);
}

/* The saving over the plan is seldom the first month's times its months. A side that wins whatever the volume, and has
 * a figure for the whole plan, needs no other. */
static const char *saving_words(const LlmView *view) {
    Report *report = view->report;
    const LlmOutlook *outlook = &view->outlook;
    bool has_plan_figure = !isnan(view->switching.total);
    if (has_plan_figure && view->stretches->len == 1 && outlook->turns == MONTH_LATEST)
        return "";
    Num saving =
        cost_above(view->monthly[view->cheapest == LLM_API ? LLM_SELF : LLM_API], view->monthly[view->cheapest]);
    Label whose = outlook->is_level ? (Label){"your"} : label_printf("%s's", month_name(view->scope->month).text);
    Label in_all = {""};
    if (!outlook->is_level && !has_plan_figure && outlook->cheapest == view->cheapest)
        in_all = label_printf(", and %s over %s", report_dollars(report, marked(view, outlook->saving)).text,
                              months_words(outlook->months).text);
    return report_printf(report, ". At %s %s requests it saves %s a month%s", whose.text, yours(view).text,
                         report_dollars(report, saving).text, in_all.text);
}

/* Where no volume favours self-hosting, a price for its GPUs may. */
static const char *turning_price(const LlmView *view) {
    const Instance *type = view->setup.instance;
    double even = view->outlook.even_gpu_rate;
    if (view->cheapest != LLM_API || view->best != LLM_API || view->here + 1 < (int)view->stretches->len ||
        !isfinite(even) || even < 0.01)
        return "";
    const LlmComparison *comparison = view->comparison;
    Num now = hosting_gpu_rate(&comparison->hosting, &view->setup, comparison->requests, view->monthly[LLM_SELF]);
    return report_printf(view->report, " Self-hosting needs the %s under %s a GPU-hour; you pay %s.", type->chip_name,
                         report_dollars(view->report, marked(view, even)).text, report_dollars(view->report, now).text);
}

const char *llm_view_verdict(const LlmView *view) {
    Report *report = view->report;
    LlmSide best = view->cheapest;
    if (best == LLM_SIDES)
        return report_printf(report, "It cannot be costed: %s.",
                             view->comparison->refusals[is_given(view, LLM_API) ? LLM_API : LLM_SELF].text);
    if (!llm_view_has_both(view))
        return one_side(view);
    /* A first month that misleads does not get the first word. */
    const char *lead = view->best == best ? "" : report_printf(report, "%s ", over_its_months(view));
    return report_printf(report, "%s%s is cheaper %s%s%s%s.%s%s", lead, llm_view_name(view, best), winning_range(view),
                         when_it_turns(view).text, saving_words(view), error_words(view).text, switching_words(view),
                         turning_price(view));
}

static void note_error(const LlmView *view, Notes *notes) {
    Num low = llm_cost_if_off(view->comparison, -SERVING_P90_ERROR);
    Num high = llm_cost_if_off(view->comparison, SERVING_P90_ERROR);
    Label effect = low.value == high.value
                       ? (Label){"the cost is the same either way"}
                       : label_printf("that is %s to %s a month", report_dollars_compact(view->report, low.value).text,
                                      report_dollars_compact(view->report, high.value).text);
    notes_add(notes, NOTE_REMARK, view->scope->item, LLM_TOKENS_PER_SECOND,
              "~ throughput is typically %.0f%% off, and within %.0f%% nine times in ten: %s",
              100 * SERVING_MEDIAN_ERROR, 100 * SERVING_P90_ERROR, effect.text);
}

/* The parts of what the verdict says that switching saves. */
static void note_dearer_side(const LlmView *view, Notes *notes) {
    LlmSwitch saved = view->switching;
    g_autoptr(GString) parts = g_string_new(NULL);
    if (!isnan(saved.total))
        g_string_printf(parts, "; switching %s %s on its own line", saved.own < 0 ? "costs" : "saves",
                        plan_money(view, marked(view, saved.own)).text);
    if (fabs(saved.rest) >= 0.5)
        g_string_append_printf(parts, ", %s %s on the rest of the plan", saved.rest < 0 ? "costs" : "saves",
                               plan_money(view, marked(view, saved.rest)).text);
    if (fabs(saved.unused) >= 0.5)
        g_string_append_printf(
            parts, saved.unused > 0 ? ", and leaves %s of commitments unused" : ", and uses %s of idle commitments",
            plan_money(view, marked(view, saved.unused)).text);
    notes_add(notes, NOTE_WARNING, view->scope->item, LLM_RUN_ON, "the forecast has it on the dearer side, %s%s",
              view->chosen == LLM_API ? "the API" : "self-hosted", parts->str);
}

/* What the two costs leave out, or do not have in common. */
static void note_fairness(const LlmView *view, Notes *notes) {
    const Scope *scope = view->scope;
    const TokenModel *model = view->comparison->api.model;
    const char *weights = view->comparison->hosting.search.workload.model.name;
    if (model && weights && strcmp(model->open_model, weights) != 0)
        notes_add(notes, NOTE_WARNING, NULL, -1, "%s is set against %s: their costs are compared, not their answers",
                  model->label, weights);
    if (llm_view_is_on_dearer_side(view))
        note_dearer_side(view, notes);
    Num elsewhere;
    const TokenModel *host = view->cheapest == LLM_SELF ? llm_view_other_host(view, &elsewhere) : NULL;
    if (host && elsewhere.value < view->monthly[LLM_SELF].value)
        notes_add(notes, NOTE_WARNING, NULL, -1, "%s sells the same model for less than self-hosting: %s a month",
                  host->provider_name, report_dollars(view->report, elsewhere).text);
    if (view->cheapest == LLM_SELF && scope_number(scope, LLM_STAFF).value == 0)
        notes_add(notes, NOTE_REMARK, scope->item, LLM_STAFF, "self-hosting counts nobody to run it; set staff");
}

void llm_view_add_notes(const LlmView *view) {
    Scope plain = {view->scope->plan, view->scope->item, view->scope->month, NULL};
    Notes *notes = &view->report->notes;
    if (llm_view_is_estimate(view))
        note_error(view, notes);
    for (LlmSide side = 0; side < LLM_SIDES; side++) {
        Refusal refusal = view->comparison->refusals[side];
        if (refusal.text && (is_given(view, side) || side == view->chosen))
            notes_add(notes, side == view->chosen ? NOTE_WARNING : NOTE_REMARK, plain.item, refusal.field, "%s",
                      refusal.text);
    }
    if (llm_view_has_both(view))
        note_fairness(view, notes);
    if (view->setup.instance && scope_has(&plain, LLM_PRICING + BUY_ON_FLEET))
        notes_add(notes, NOTE_REMARK, NULL, -1, "Every hour is priced as bought; the forecast counts the fleet's");
    llm_kind.review(&plain, notes);
    review_book(plain.plan, notes);
}

#include "core/items/llm/outlook.h"

#include "core/plan/step_edit.h"
#include "core/plan/sweep.h"

/* What the months so far come to. */
typedef struct {
    LlmOutlook outlook;
    double first[LLM_SIDES], costs[LLM_SIDES];
    LlmSide leader;
    const Instance *type; /* NULL if it cannot be hosted */
    double gpu_hours, staff;
} Walk;

static void add_month(Walk *walk, const LlmComparison *then) {
    LlmOutlook *outlook = &walk->outlook;
    double requests = then->requests.value;
    outlook->months++;
    for (LlmSide side = 0; side < LLM_SIDES; side++) {
        double cost = llm_cost_at(then, side, requests);
        walk->costs[side] += cost;
        outlook->is_level &= cost == walk->first[side];
    }
    LlmSide leader = llm_cheapest(then, requests);
    if (leader != walk->leader && leader != LLM_SIDES)
        outlook->turns = MIN(outlook->turns, then->scope.month);
    walk->gpu_hours += hosting_gpu_hours(&then->hosting, walk->type, requests);
    walk->staff += scope_number(&then->scope, LLM_STAFF).value;
}

LlmOutlook llm_outlook(const LlmComparison *comparison) {
    const Scope *scope = &comparison->scope;
    double requests = comparison->requests.value;
    Walk walk = {.outlook = {.is_level = true, .turns = MONTH_LATEST},
                 .first = {llm_cost_at(comparison, LLM_API, requests), llm_cost_at(comparison, LLM_SELF, requests)},
                 .leader = llm_cheapest(comparison, requests),
                 .type = hosting_setup(&comparison->hosting, requests).instance};
    LlmComparison *then = NULL;
    Steady steady = {0};
    for (Scope later = {scope->plan, scope->item, scope->month, NULL}; later.month <= plan_last_month(scope->plan);
         later.month++) {
        if (!scope_is_active(&later))
            continue;
        bool is_as_before = !month_set_has(scope->item->changes, later.month - scope->plan->start);
        if (!then || !(is_as_before || steady_has(steady, later.month))) {
            llm_close(then);
            then = llm_open(&later, comparison->arena);
            steady = steady_from(&later, LLM_REQUESTS);
        }
        llm_move_to(then, later.month);
        add_month(&walk, then);
    }
    llm_close(then);
    double lead = walk.costs[LLM_SELF] - walk.costs[LLM_API];
    walk.outlook.cheapest = isnan(lead) || walk.outlook.months == 0 ? LLM_SIDES : lead < 0 ? LLM_SELF : LLM_API;
    walk.outlook.saving = fabs(lead);
    walk.outlook.even_gpu_rate = (walk.costs[LLM_API] - walk.staff) / walk.gpu_hours;
    return walk.outlook;
}

static double line_total(const Ledger *ledger, const Item *item) {
    int line = ledger_find_line(ledger, item->id);
    return line < 0 ? 0 : ledger_line_sum(ledger, VIEW_AMORTIZED, line, 0, ledger->months).value;
}

LlmSwitch llm_switch(const Item *item, LlmSide side, const Ledger *ledger) {
    const Plan *plan = ledger->plan;
    g_autoptr(Document) document = document_copy(plan->document);
    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(g_free);
    FieldEdit edit = {item, LLM_RUN_ON, llm_side_keys[side]};
    if (ledger->failure || !step_edit_apply(plan, &edit, 1, document, changes, NULL))
        return (LlmSwitch){NAN};
    g_autoptr(Plan) moved = plan_resolve(document, plan->book, plan->today, NULL);
    g_autoptr(Ledger) after = moved ? ledger_evaluate(moved, (LedgerOptions){.amortized_only = true}) : NULL;
    if (!after || after->failure)
        return (LlmSwitch){NAN};
    LlmSwitch saved = {.total = ledger_total(ledger, VIEW_AMORTIZED).value - ledger_total(after, VIEW_AMORTIZED).value,
                       .own = line_total(ledger, item) - line_total(after, item),
                       .unused = ledger_unused(after).value - ledger_unused(ledger).value};
    saved.rest = saved.total - saved.own + saved.unused;
    return saved;
}

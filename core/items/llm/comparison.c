#include "core/items/llm/comparison.h"

/* How much of a prompt repeats is not known, so caching is shown for a round share. */
static const double TRIED_CACHED = 0.5;

LlmComparison *llm_open(const Scope *scope, Arena *arena) {
    LlmComparison *comparison = ARENA_NEW(arena, LlmComparison, 1);
    *comparison = (LlmComparison){.scope = *scope,
                                  .arena = arena,
                                  .requests = llm_requests(scope),
                                  .api = api_use(scope, api_named_model(scope))};
    comparison->request_usd = api_cost(&comparison->api, num(1), arena, &comparison->refusals[LLM_API]).value;
    hosting_open(&comparison->hosting, &comparison->scope, arena);
    comparison->refusals[LLM_SELF] = comparison->hosting.refusal;
    return comparison;
}

void llm_close(LlmComparison *comparison) {
    if (comparison)
        hosting_clear(&comparison->hosting);
}

void llm_move_to(LlmComparison *comparison, Month month) {
    comparison->scope.month = comparison->api.scope.month = month;
    comparison->requests = llm_requests(&comparison->scope);
    comparison->hosting.load.requests = comparison->requests.value;
}

Num llm_cost(const LlmComparison *comparison, LlmSide side, Num requests) {
    const char *title = llm_side_titles[side];
    if (!llm_can_run(comparison, side))
        return num_fact(comparison->scope.trace, NAN, UNIT_USD, title, comparison->refusals[side].text);
    if (side == LLM_API)
        return num_named(api_cost(&comparison->api, requests, comparison->arena, NULL), UNIT_USD, title);
    Setup setup = hosting_setup(&comparison->hosting, requests.value);
    return num_named(hosting_cost(&comparison->hosting, &setup, requests, comparison->arena), UNIT_USD, title);
}

double llm_cost_at(const LlmComparison *comparison, LlmSide side, double requests) {
    if (!llm_can_run(comparison, side))
        return NAN;
    if (side == LLM_API)
        return requests * comparison->request_usd;
    Scope plain = comparison->scope;
    plain.trace = NULL;
    Hosting hosting = comparison->hosting;
    hosting.scope = hosting.search.buyer.scope = &plain;
    Setup setup = hosting_setup(&hosting, requests);
    return hosting_cost(&hosting, &setup, num(requests), comparison->arena).value;
}

LlmSide llm_cheapest(const LlmComparison *comparison, double requests) {
    if (!llm_can_run(comparison, LLM_SELF))
        return llm_can_run(comparison, LLM_API) ? LLM_API : LLM_SIDES;
    return llm_cost_at(comparison, LLM_API, requests) <= llm_cost_at(comparison, LLM_SELF, requests) ? LLM_API
                                                                                                     : LLM_SELF;
}

LlmSide llm_chosen(const LlmComparison *comparison) {
    LlmSide named = llm_named_side(&comparison->scope);
    return named == LLM_SIDES ? llm_cheapest(comparison, comparison->requests.value) : named;
}

/* ---- Crossovers ---- */

static void costs_at(double requests, double *costs, const void *comparison) {
    for (LlmSide side = 0; side < LLM_SIDES; side++)
        costs[side] = llm_cost_at(comparison, side, requests);
}

double llm_volume_limit(const LlmComparison *comparison) {
    return CLAMP(100 * comparison->requests.value, 1e11, 1e15);
}

GArray *llm_stretches(const LlmComparison *comparison) {
    return crossover_stretches(costs_at, comparison, LLM_SIDES, llm_volume_limit(comparison), LLM_MOST_STRETCHES);
}

Num llm_crossover(const LlmComparison *comparison, double requests) {
    Trace *trace = comparison->scope.trace;
    g_autoptr(GString) note = g_string_new("found by search");
    for (int step = requests > 0 ? -1 : 0; trace && step <= 0; step++)
        g_string_append_printf(note, "; at %s, the API costs %s and self-hosting %s",
                               format_full(requests + step, UNIT_NONE).text,
                               format_full(llm_cost_at(comparison, LLM_API, requests + step), UNIT_PRICE).text,
                               format_full(llm_cost_at(comparison, LLM_SELF, requests + step), UNIT_PRICE).text);
    Num volume = num_fact(trace, requests, UNIT_NONE, "requests a month", note->str);
    return scope_has(&comparison->scope, LLM_TOKENS_PER_SECOND) ? volume : num_estimate(volume);
}

Num llm_breakeven(const LlmComparison *comparison, const GArray *stretches) {
    Trace *trace = comparison->scope.trace;
    for (LlmSide side = 0; side < LLM_SIDES; side++)
        if (!llm_can_run(comparison, side))
            return num_fact(trace, NAN, UNIT_NONE, "requests a month", comparison->refusals[side].text);
    for (guint i = 0; i < stretches->len; i++)
        if (g_array_index(stretches, Stretch, i).winner == LLM_SELF)
            return llm_crossover(comparison, g_array_index(stretches, Stretch, i).from);
    return num_fact(trace, NAN, UNIT_NONE, "requests a month", "the API costs no more at any volume");
}

Month llm_month_reaching(const Scope *scope, double requests) {
    for (Scope later = {scope->plan, scope->item, scope->month, NULL}; later.month <= plan_last_month(scope->plan);
         later.month++)
        if (scope_is_active(&later) && llm_requests(&later).value >= requests)
            return later.month;
    return MONTH_LATEST;
}

/* ---- Caching and batching ---- */

static LlmSaving saving_of(const LlmComparison *comparison, LlmSaving saving, const ApiUse *with,
                           const ApiUse *without) {
    Arena *arena = comparison->arena;
    Num now = llm_cost(comparison, LLM_API, comparison->requests);
    saving.monthly = num_named(api_cost(with, comparison->requests, arena, &saving.refusal), UNIT_USD, "with it");
    saving.saving = num_sub(now, saving.monthly);
    saving.saved =
        num_sub(num_named(api_cost(without, comparison->requests, arena, NULL), UNIT_USD, "without it"), now);
    if (!saving.refusal.text)
        saving.refusal = comparison->refusals[LLM_API];
    return saving;
}

static Num at_least(const LlmComparison *comparison, Num own, double tried, const char *label) {
    return own.value >= tried ? own : num_fact(comparison->scope.trace, tried, UNIT_SHARE, label, "to show the saving");
}

LlmSaving llm_caching(const LlmComparison *comparison) {
    ApiUse with = comparison->api;
    ApiUse without = comparison->api;
    with.cached = at_least(comparison, with.cached, fmin(TRIED_CACHED, 1 - with.written.value), "read from the cache");
    without.cached = without.written = num(0);
    return saving_of(comparison, (LlmSaving){LLM_CACHED, with.cached.value}, &with, &without);
}

LlmSaving llm_batching(const LlmComparison *comparison) {
    ApiUse with = comparison->api;
    ApiUse without = comparison->api;
    with.batch = at_least(comparison, with.batch, 1, "sent in batches");
    without.batch = num(0);
    return saving_of(comparison, (LlmSaving){LLM_BATCH, with.batch.value}, &with, &without);
}

#include "core/analysis/sampler.h"

#include "core/billing/replay.h"
#include "core/plan/clone.h"
#include "core/plan/settings.h"

/* Gives the field that an estimate scales a step for each of its item's, since the estimate may change with any. */
static Doubt *split_by_doubt(Plan *clone, const RiskInput *input) {
    Item *item = &clone->items[input->item];
    Value *value = &item->values[input->field];
    Step steps[PLAN_MOST_MONTHS];
    Doubt doubts[PLAN_MOST_MONTHS];
    int count = 0;
    for (Scope scope = {clone, item, clone->start, NULL}; scope.month <= plan_last_month(clone); scope.month++) {
        if (!month_set_has(item->steps, scope.month - clone->start))
            continue;
        steps[count] = *scope_step(&scope, input->field);
        steps[count].from = count ? scope.month : MONTH_EARLIEST;
        if (!item->kind->doubt(&scope, &doubts[count]) || doubts[count].field != input->field)
            doubts[count] = (Doubt){0};
        count++;
    }
    value->steps = arena_copy(clone->arena, steps, sizeof(Step) * (size_t)count);
    value->count = count;
    return arena_copy(clone->arena, doubts, sizeof(Doubt) * (size_t)count);
}

static void add_multiple(const Sampler *sampler, RiskInput place) {
    const Plan *plan = sampler->plan;
    const Item *item = &plan->items[place.item];
    const Value *value = &item->values[place.field];
    g_array_append_val(sampler->multiples, place);
    for (const Step *step = value->steps; item->kind->role != KIND_DRIVER && step < value->steps + value->count; step++)
        for (int at = 0, driver; (driver = step_next_driver(step, &at)) != NO_DRIVER;)
            if (!sampler->driven[driver])
                sampler->driven[driver] = ARENA_NEW(plan->arena, double, plan->months);
}

Sampler sampler_start(const Plan *plan, GArray *inputs) {
    Plan *clone = plan_clone(plan);
    Sampler sampler = {.original = plan,
                       .plan = clone,
                       .inputs = g_array_ref(inputs),
                       .typed = ARENA_NEW(clone->arena, const Step *, inputs->len),
                       .doubts = ARENA_NEW(clone->arena, Doubt *, inputs->len),
                       .quantiles = ARENA_NEW(clone->arena, double, inputs->len),
                       .multiples = g_array_new(FALSE, FALSE, sizeof(RiskInput)),
                       .driven = ARENA_NEW(clone->arena, double *, plan->item_count)};
    for (guint i = 0; i < inputs->len; i++)
        if (g_array_index(inputs, RiskInput, i).source == INPUT_ESTIMATE)
            sampler.doubts[i] = split_by_doubt(clone, &g_array_index(inputs, RiskInput, i));
    for (guint i = 0; i < inputs->len; i++) {
        const RiskInput *input = &g_array_index(inputs, RiskInput, i);
        if (input->source == INPUT_SPOT)
            continue;
        sampler.typed[i] = clone->items[input->item].values[input->field].steps;
        plan_clone_steps(clone, input->item, input->field);
    }
    for (RiskInput place = {0}; place.item < plan->item_count; place.item++) {
        const Item *item = &plan->items[place.item];
        bool moves_costs = place.item == 0 || item->kind->role != KIND_SETTINGS;
        for (place.field = 0; moves_costs && place.field < item->kind->field_count; place.field++)
            if (value_has_driver(&item->values[place.field]))
                add_multiple(&sampler, place);
    }
    return sampler;
}

void sampler_clear(Sampler *sampler) {
    plan_free(sampler->plan);
    g_array_unref(sampler->inputs);
    g_array_unref(sampler->multiples);
}

/* The steps of an input's field, which are the clone's own. */
static Step *drawn_steps(const Sampler *sampler, const RiskInput *input) {
    return (Step *)sampler->plan->items[input->item].values[input->field].steps;
}

/* Draws a typed range. A field that only an estimate scales goes back to what was typed. */
static void set_typed(const Sampler *sampler, guint index) {
    const RiskInput *input = &g_array_index(sampler->inputs, RiskInput, index);
    if (input->source == INPUT_SPOT || (input->source == INPUT_ESTIMATE && risk_input_step(sampler->original, input)))
        return;
    const Item *item = &sampler->plan->items[input->item];
    double quantile = sampler->quantiles[index];
    for (int i = 0; i < item->values[input->field].count; i++)
        drawn_steps(sampler, input)[i].number =
            risk_step_value(&item->kind->fields[input->field], &sampler->typed[index][i], quantile);
}

static void set_estimate(const Sampler *sampler, guint index) {
    const RiskInput *input = &g_array_index(sampler->inputs, RiskInput, index);
    if (input->source == INPUT_SPOT)
        sampler->plan->spot_shift = risk_doubt_factor(&input->doubt, sampler->quantiles[index]) - 1;
    if (input->source != INPUT_ESTIMATE)
        return;
    for (int i = 0; i < sampler->plan->items[input->item].values[input->field].count; i++) {
        const Doubt *doubt = &sampler->doubts[index][i];
        double factor = doubt->likely > 0 ? risk_doubt_factor(doubt, sampler->quantiles[index]) : 1;
        drawn_steps(sampler, input)[i].number *= doubt->divides ? 1 / factor : factor;
    }
}

/* Once a month, where each of a driver's users would work it out again. */
static void set_drivers(const Sampler *sampler) {
    Plan *plan = sampler->plan;
    for (int i = 0; i < plan->item_count; i++)
        plan->items[i].drawn = NULL;
    for (int i = 0; i < plan->item_count; i++) {
        for (int month = 0; sampler->driven[i] && month < plan->months; month++)
            sampler->driven[i][month] = driver_value(&(Scope){plan, &plan->items[i], plan->start + month, NULL}).value;
        plan->items[i].drawn = sampler->driven[i];
    }
}

/* The ends of a plain range were checked when it was read, but a multiple of a driver only at its forecast value.
 * Estimates come after that check, because the bounds are on what people type. */
bool sampler_apply(const Sampler *sampler, GError **error) {
    for (guint i = 0; i < sampler->inputs->len; i++)
        set_typed(sampler, i);
    set_drivers(sampler);
    for (guint i = 0; i < sampler->multiples->len; i++) {
        const RiskInput *place = &g_array_index(sampler->multiples, RiskInput, i);
        if (!item_check_multiple(sampler->plan, &sampler->plan->items[place->item], place->field, error))
            return false;
    }
    for (guint i = 0; i < sampler->inputs->len; i++)
        set_estimate(sampler, i);
    for (const Kind *const *kind = kinds; *kind; kind++)
        if ((*kind)->choose_again && !(*kind)->choose_again(sampler->plan, error))
            return false;
    return true;
}

bool sampler_set(const Sampler *sampler, int draw, GError **error) {
    for (guint i = 0; i < sampler->inputs->len; i++)
        sampler->quantiles[i] = risk_quantile(&g_array_index(sampler->inputs, RiskInput, i), draw);
    return sampler_apply(sampler, error);
}

bool *sampler_moved_items(const Plan *plan, const GArray *inputs) {
    bool *moved = g_new0(bool, plan->item_count);
    bool spot_moves = false;
    for (guint i = 0; i < inputs->len; i++) {
        const RiskInput *input = &g_array_index(inputs, RiskInput, i);
        if (input->source == INPUT_SPOT)
            spot_moves = true;
        else if (input->item > 0 || input->field != PLAN_BUDGET)
            moved[input->item] = true;
    }
    replay_spread(plan, spot_moves, moved);
    return moved;
}

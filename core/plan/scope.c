/* Reading an item's inputs for one month. The interface is in plan.h. */
#include "core/plan/plan.h"
#include "core/plan/settings.h"
#include "core/plan/value_text.h"

Scope scope_start(const Plan *plan, const Item *item, Trace *trace) {
    return (Scope){plan, item, CLAMP(item->first, plan->start, plan_last_month(plan)), trace};
}

static const char *input_note(const Scope *scope, int field, const Step *step) {
    const Item *item = scope->item;
    const Field *declared = &item->kind->fields[field];
    g_autofree char *key = item_key(item, field);
    const char *note = arena_concat(scope->trace, step->typed ? "" : "the default of ", key, NULL);
    if (step->from != MONTH_EARLIEST)
        note = arena_concat(scope->trace, note, ", from ", month_name(step->from).text, NULL);
    if (step->range != RANGE_NONE)
        note = arena_printf(scope->trace, "%s; the %s of %s to %s", note,
                            step->range == RANGE_UNIFORM ? "middle" : "likeliest",
                            step_format(declared, step, step->low).text, step_format(declared, step, step->high).text);
    return note;
}

static Num input_leaf(const Scope *scope, int field, const Step *step, const char *per) {
    if (!scope->trace)
        return num(step->number);
    const Field *declared = &scope->item->kind->fields[field];
    InputOrigin origin = {scope->item, field, step};
    Label own = step_label(declared, step);
    const char *label = per ? arena_printf(scope->trace, "%s for each of %s", own.text, per) : own.text;
    if (scope->item->kind->role == KIND_DRIVER && field == DRIVER_VALUE && !per)
        label = scope->item->name;
    return num_leaf(scope->trace, (Expr){.op = EXPR_INPUT,
                                         .unit = step_unit(declared, step),
                                         .value = step->number,
                                         .idle = !step->typed,
                                         .label = label,
                                         .note = input_note(scope, field, step),
                                         .origin = arena_copy(scope->trace, &origin, sizeof origin)});
}

Num scope_traced_part(const Scope *scope, int field, int index, Expr leaf) {
    InputOrigin origin = {scope->item, field, scope_step(scope, field), index + 1};
    leaf.op = EXPR_INPUT;
    leaf.origin = arena_copy(scope->trace, &origin, sizeof origin);
    return num_leaf(scope->trace, leaf);
}

static Unit unit_as_typed(const Step *step, Unit unit) {
    return step->currency ? unit_as_local(unit) : unit;
}

static Num driver_number(const Scope *scope, int driver) {
    const Plan *plan = scope->plan;
    const Item *item = &plan->items[driver];
    if (item->drawn && !scope->trace && scope->month >= plan->start && scope->month <= plan_last_month(plan))
        return num(item->drawn[scope->month - plan->start]);
    return driver_value(&(Scope){plan, item, scope->month, scope->trace});
}

/* Each typed number is an input of its own, so that a workbook has a cell for it. */
static Num term_leaf(const Scope *scope, int field, const Step *step, int index) {
    const SumTerm *term = &step->sum->terms[index];
    if (!scope->trace || term->op == EXPR_CONSTANT)
        return num(term->value);
    int place = 0;
    for (int i = 0; i <= index; i++)
        place += step->sum->terms[i].op == EXPR_INPUT;
    InputOrigin origin = {scope->item, field, step, index + 1};
    return num_leaf(scope->trace, (Expr){.op = EXPR_INPUT,
                                         .unit = unit_as_typed(step, term->unit),
                                         .value = term->value,
                                         .label = label_printf("term %d", place).text,
                                         .note = input_note(scope, field, step),
                                         .origin = arena_copy(scope->trace, &origin, sizeof origin)});
}

static Num term_number(const Scope *scope, int field, const Step *step, int index) {
    const SumTerm *term = &step->sum->terms[index];
    if (term->driver != NO_DRIVER)
        return driver_number(scope, term->driver);
    if (term->op == EXPR_INPUT || term->op == EXPR_CONSTANT)
        return term_leaf(scope, field, step, index);
    Num left = term_number(scope, field, step, term->left);
    return sum_apply(term->op, left, term_number(scope, field, step, term->right));
}

static Num sum_number(const Scope *scope, int field, const Step *step) {
    const Field *declared = &scope->item->kind->fields[field];
    Num total = term_number(scope, field, step, step->sum->count - 1);
    if (step->driver != NO_DRIVER && (step->number != 1 || step->range != RANGE_NONE)) {
        const char *per = scope->trace ? step_multiplier(scope->trace, scope->plan, step) : NULL;
        total = num_mul(input_leaf(scope, field, step, per), total);
    } else if (step->driver == NO_DRIVER) {
        if (declared->unit == UNIT_SHARE && !step->sum->has_unit)
            total = num_mul(num(0.01), total);
        /* The number has been moved since it was typed, as a tornado does. */
        if (total.value != step->number)
            return input_leaf(scope, field, step, NULL);
    }
    if (!scope->trace)
        return total;
    return num_noted(total, unit_as_typed(step, declared->unit),
                     arena_strdup(scope->trace, step_label(declared, step).text),
                     arena_printf(scope->trace, "from the sum %s", step->sum->text));
}

Num scope_step_as_typed(const Scope *scope, int field, const Step *step) {
    const Field *declared = &scope->item->kind->fields[field];
    if (step->driver == NO_DRIVER && !(scope->trace && declared->type == FIELD_NUMBER && step->sum))
        return input_leaf(scope, field, step, NULL);
    if (step->sum)
        return sum_number(scope, field, step);
    Num factor = input_leaf(scope, field, step, scope->plan->items[step->driver].name);
    Num product = num_mul(factor, driver_number(scope, step->driver));
    return num_named(product, unit_as_typed(step, declared->unit),
                     NUM_LABEL(product, "%s", step_label(declared, step).text));
}

Num scope_step_number(const Scope *scope, int field, const Step *step) {
    Num typed = scope_step_as_typed(scope, field, step);
    if (!step->currency)
        return typed;
    Scope settings = scope_settings(scope);
    return num_div(typed, scope_number(&settings, PLAN_FX));
}

TRACE_SPECIALIZED Num compound(const Scope *scope, int field, Trace *trace) {
    const Value *growth = &scope->item->values[field];
    int from = kind_role(scope->item->kind, ROLE_FROM);
    Month first = scope_has(scope, from) ? scope_index(scope, from) : scope->plan->start;
    /* Each dated step compounds over its own months, so that a new rate causes no jump. */
    Num factor = num(1);
    for (int i = 0; i < growth->count; i++) {
        Month end = i + 1 < growth->count ? MIN(growth->steps[i + 1].from, scope->month) : scope->month;
        int months = end - MAX(growth->steps[i].from, first);
        if (months <= 0)
            continue;
        Num periods = num_fact(trace, months, UNIT_NONE, "months of growth", NULL);
        if (growth->steps[i].per != PER_MONTH)
            periods = num_div(periods, num(step_period_months(&growth->steps[i])));
        Num rate = scope_step_number_under(trace, scope, field, &growth->steps[i]);
        factor = num_mul(factor, num_pow(num_one_plus(rate), periods));
    }
    return num_named(factor, UNIT_NONE, "growth so far");
}

Num scope_growth(const Scope *scope) {
    int field = kind_role(scope->item->kind, ROLE_GROWTH);
    const Value *growth = &scope->item->values[field];
    if (scope->trace)
        return compound(scope, field, scope->trace);
    return growth->count == 1 && growth->steps->number == 0 ? num(1) : compound(scope, field, NULL);
}

const char *scope_region(const Scope *scope) {
    if (scope->item->kind->role == KIND_ITEM && scope_has(scope, ITEM_REGION))
        return scope_step(scope, ITEM_REGION)->text;
    Scope settings = scope_settings(scope);
    return scope_step(&settings, PLAN_REGION)->text;
}

bool scope_fail(const Scope *scope, int field, GError **error, const char *format, ...) {
    if (!error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fail(error, "%s", cause);
    return item_fail_at(scope->plan, scope->item, field, error);
}

#include "core/plan/on_fleet.h"

#include "core/base/text.h"

enum { NO_FLEET = -1, MOST_FLEETS_NAMED = 5 };

static const Value *role_value(const Item *item, FieldRole role) {
    int field = kind_role(item->kind, role);
    return field < 0 ? NULL : &item->values[field];
}

static bool fail_no_fleet(const Plan *plan, const Item *item, const char *name, GError **error) {
    g_autoptr(GString) names = g_string_new(NULL);
    int count = 0;
    for (const Item *fleet = plan->items; fleet < plan->items + plan->item_count; fleet++)
        if (fleet != item && kind_is_fleet(fleet->kind) && count++ < MOST_FLEETS_NAMED)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", fleet->name);
    if (count)
        fail(error, "there is no fleet \"%s\"; name one of the plan's (%s), or clear on_fleet", name, names->str);
    else
        fail(error, "there is no fleet \"%s\"; add [fleet %s], or clear on_fleet", name, name);
    return item_fail_at(plan, item, kind_role(item->kind, ROLE_ON_FLEET), error);
}

static int find_fleet(const Plan *plan, const char *name) {
    for (const Kind *const *kind = kinds; *kind; kind++) {
        const Item *fleet = kind_is_fleet(*kind) ? plan_find(plan, *kind, name) : NULL;
        if (fleet)
            return (int)(fleet - plan->items);
    }
    return NO_FLEET;
}

static bool is_ever_on(const Item *item) {
    const Value *enabled = &item->values[ITEM_ENABLED];
    return enabled->count > 1 || enabled->steps->index;
}

static bool find_fleets(Plan *plan, Item *item, GError **error) {
    const Value *named = role_value(item, ROLE_ON_FLEET);
    if (!named || (named->count == 1 && !named->steps->present))
        return true;
    int *fleets = ARENA_NEW(plan->arena, int, named->count);
    for (int i = 0; i < named->count; i++) {
        const Step *step = &named->steps[i];
        fleets[i] = step->present ? find_fleet(plan, step->text) : NO_FLEET;
        if (fleets[i] != NO_FLEET) {
            plan->items[fleets[i]].has_spare_hours |= is_ever_on(item);
            item->fleets = fleets;
        } else if (step->present && *step->text && !text_same_keyword(step->text, "none")) {
            return fail_no_fleet(plan, item, step->text, error);
        }
    }
    return true;
}

/* Shares that make 100%, alone or with `idle`, leave nothing unaccounted for. */
static bool has_short_shares(const Item *item) {
    const Value *shares = role_value(item, ROLE_SHARES);
    for (int i = 0; shares && i < shares->count; i++) {
        const Step *step = &shares->steps[i];
        if (!step->present || step->portions->sum > 1 - 1e-9 || !kind_is_fleet(item->kind))
            continue;
        const Value *idle = role_value(item, ROLE_IDLE);
        Month end = i + 1 < shares->count ? step[1].from : MONTH_LATEST;
        for (const Step *at = value_at(idle, step->from); at < idle->steps + idle->count && at->from < end; at++)
            if (step->portions->sum + (at->range ? at->low : at->number) < 1 - 1e-9)
                return true;
    }
    return false;
}

/* The item's own step, unless that leaves the type open. The fleet's platform is not the item's, so "ml." goes. */
static Step instance_step(const Scope *scope, int field) {
    Step step = *scope_step(scope, field);
    const Item *fleet = on_fleet_host(scope);
    if (!fleet || step.instance)
        return step;
    step.instance = value_at(role_value(fleet, ROLE_INSTANCE), scope->month)->instance;
    step.present = true;
    return step;
}

/* The first month after the scope's in which a value has a step, if that is before `next`. */
static Month next_step(const Scope *scope, const Value *value, Month next) {
    const Step *after = value_at(value, scope->month) + 1;
    return after < value->steps + value->count ? MIN(after->from, next) : next;
}

/* A kind that runs on several types names its own. */
static void inherit_instance(Plan *plan, Item *item) {
    int field = kind_role(item->kind, ROLE_INSTANCE);
    if (field < 0)
        return;
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));
    for (Scope scope = {plan, item, MONTH_EARLIEST}; scope.month != MONTH_LATEST;) {
        Step step = instance_step(&scope, field);
        const Step *last = steps->len ? &g_array_index(steps, Step, steps->len - 1) : NULL;
        step.from = scope.month;
        if (!last || last->instance != step.instance || last->is_ml != step.is_ml || last->present != step.present)
            g_array_append_val(steps, step);
        const Item *fleet = on_fleet_host(&scope);
        Month next = next_step(&scope, &item->values[field], MONTH_LATEST);
        next = next_step(&scope, role_value(item, ROLE_ON_FLEET), next);
        scope.month = fleet ? next_step(&scope, role_value(fleet, ROLE_INSTANCE), next) : next;
    }
    item->values[field].steps = arena_copy(plan->arena, steps->data, sizeof(Step) * steps->len);
    item->values[field].count = (int)steps->len;
}

bool on_fleet_link(Plan *plan, GError **error) {
    Item *end = plan->items + plan->item_count;
    for (Item *item = plan->items; item < end; item++) {
        if (!find_fleets(plan, item, error))
            return false;
        item->has_spare_hours |= has_short_shares(item);
    }
    for (Item *item = plan->items; item < end; item++) {
        if (item->fleets && item->has_spare_hours) {
            fail(error, "a fleet that offers its spare hours cannot itself run on a fleet; clear on_fleet");
            return item_fail_at(plan, item, kind_role(item->kind, ROLE_ON_FLEET), error);
        }
        if (item->fleets)
            inherit_instance(plan, item);
    }
    return true;
}

const Item *on_fleet_host(const Scope *scope) {
    if (!scope->item->fleets)
        return NULL;
    const Value *named = role_value(scope->item, ROLE_ON_FLEET);
    int fleet = scope->item->fleets[value_at(named, scope->month) - named->steps];
    return fleet == NO_FLEET ? NULL : &scope->plan->items[fleet];
}

const Item *on_fleet_host_to_leave(const Scope *scope, const Instance *instance) {
    const Item *fleet = on_fleet_host(scope);
    return fleet && !on_fleet_fits(instance, value_at(role_value(fleet, ROLE_INSTANCE), scope->month)->instance) ? fleet
                                                                                                                 : NULL;
}

bool on_fleet_uses(const Plan *plan, const Item *item, const Item *fleet) {
    for (int i = 0; item->fleets && i < role_value(item, ROLE_ON_FLEET)->count; i++)
        if (item->fleets[i] == fleet - plan->items)
            return true;
    return false;
}

void on_fleet_list(const Scope *scope, ChoiceTaker take, void *data) {
    const Plan *plan = scope->plan;
    take(data, "", "none: its hours are bought");
    for (const Item *fleet = plan->items; fleet < plan->items + plan->item_count; fleet++) {
        if (fleet == scope->item || !kind_is_fleet(fleet->kind))
            continue;
        Scope start = scope_start(plan, fleet, NULL);
        take(data, fleet->name, fleet->kind->summary(&start).text);
    }
}

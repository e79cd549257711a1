#include "core/analysis/capacity/capacity.h"

#include "core/items/fleet/fleet.h"
#include "core/plan/billed.h"

static double hourly_usd(const Instance *instance, const char *region) {
    const Price *price = offer_price(instance_hour_offer(instance, region), OPTION_ON_DEMAND);
    return price ? price_usd(price) : INFINITY;
}

static bool has_same_chips(const Instance *a, const Instance *b) {
    return a->gpus > 0 && b->gpus > 0 && *a->chip_name && g_ascii_strcasecmp(a->chip_name, b->chip_name) == 0 &&
           fabs(a->gpu_memory_gb - b->gpu_memory_gb) < 0.05 * a->gpu_memory_gb;
}

const Instance *need_match(const Book *book, const Instance *instance, const char *provider, const char *region) {
    const GPtrArray *all = strcmp(provider, AWS_PROVIDER) == 0 ? book->instances : book->machines;
    const Instance *best = NULL;
    double best_gap = INFINITY;
    for (guint i = 0; i < all->len; i++) {
        const Instance *other = all->pdata[i];
        if (!has_same_chips(instance, other) || strcmp(other->provider, provider) != 0 || other->is_retired ||
            isinf(hourly_usd(other, region)))
            continue;
        double gap = fabs(log(other->gpus / instance->gpus));
        if (gap < best_gap || (gap == best_gap && hourly_usd(other, region) < hourly_usd(best, region))) {
            best = other;
            best_gap = gap;
        }
    }
    return best;
}

const Instance *need_aws_type(const Plan *plan, const Item *item) {
    Scope scope = scope_start(plan, item, NULL);
    const Instance *instance = scope_step(&scope, kind_role(item->kind, ROLE_INSTANCE))->instance;
    Need need;
    if (!instance) /* `auto` chooses it */
        return need_read(&need, plan, item, NULL) ? need.aws_type : NULL;
    if (instance_is_aws(instance))
        return instance;
    return need_match(plan->book, instance, AWS_PROVIDER, scope_region(&scope));
}

bool need_is_quoted(const Scope *scope) {
    Buyer buyer;
    return buyer_find(scope, &buyer) && buying_is_quoted(buyer);
}

bool need_is_one_block(const Scope *scope) {
    return scope->item->kind == &fleet_kind && fleet_is_block(scope) && fleet_has_length(scope);
}

bool need_is_paid(const Scope *scope) {
    return need_is_one_block(scope) && fleet_days(scope).paid < plan_first_unbilled(scope->plan);
}

typedef struct {
    const Usage *first; /* its first line of instance-hours, or NULL */
    double hours, gpu_hours, level;
    double hours_held; /* in which it could run */
} MonthUse;

static MonthUse add_up(const UsageList *list) {
    MonthUse use = {.hours_held = HOURS_A_MONTH};
    double together = 0;
    for (const Usage *usage = list->lines; usage < list->lines + list->count; usage++) {
        if (!usage->instance || charge_is_fee(usage->charge) || !(usage->quantity.value > 0))
            continue;
        int weekly = usage->schedule ? usage->schedule->hours : HOURS_A_WEEK;
        double each = (double)HOURS_A_MONTH * weekly / HOURS_A_WEEK;
        if (usage->hours_each > 0)
            each = fmin(usage->hours_each, HOURS_A_MONTH);
        use.first = use.first ? use.first : usage;
        use.hours += usage->quantity.value;
        use.gpu_hours += usage->quantity.value * usage->instance->gpus;
        use.level += usage->quantity.value / each;
        together += usage->together;
    }
    use.level = fmax(fmax(use.level, together), use.first ? 1 : 0);
    return use;
}

/* A fleet has its instances for some or all of the month. It uses them on its schedule, though a block bills them all.
 */
static MonthUse fleet_use(const Scope *scope, MonthUse billed) {
    double on = (double)scope_step(scope, COMPUTE_SCHEDULE)->schedule->hours / HOURS_A_WEEK;
    double used = fleet_is_block(scope) ? on : 1;
    MonthUse use = {billed.first, billed.hours * used, billed.gpu_hours * used,
                    .hours_held = fleet_hours_held(scope).value};
    use.level = fmax(use.hours / (use.hours_held * on), 1);
    return use;
}

static void start(Need *need, const Scope *scope, const Usage *usage) {
    need->instance = usage->instance;
    need->supplier = usage->supplier;
    need->is_managed = usage->provider == PROVIDER_AWS && usage->service != SERVICE_EC2;
    need->region = scope_region(scope);
    need->is_on_aws = usage->provider == PROVIDER_AWS;
    need->is_quoted = need_is_quoted(scope);
    need->is_paid = need_is_paid(scope);
    need->first = scope->month;
    need->aws_type = instance_is_aws(usage->instance)
                         ? usage->instance
                         : need_match(scope->plan->book, usage->instance, AWS_PROVIDER, need->region);
}

bool need_read(Need *need, const Plan *plan, const Item *item, GError **error) {
    *need = (Need){.plan = plan, .item = item};
    g_autoptr(Arena) arena = arena_new();
    UsageList list = {.arena = arena};
    double hours = 0;
    double most_hours = 0;
    bool has_moved = false;
    for (Scope scope = {plan, item, plan->start, NULL}; scope.month <= plan_last_month(plan); scope.month++) {
        list.count = 0;
        if (scope_is_active(&scope) && !item->kind->usage(&scope, &list, error))
            return false;
        MonthUse use = add_up(&list);
        if (!use.first)
            continue;
        if (item->kind == &fleet_kind)
            use = fleet_use(&scope, use);
        if (need->months++ == 0)
            start(need, &scope, use.first);
        need->gpu_hours += use.gpu_hours;
        need->hours_held += use.hours_held;
        if (item->kind == &fleet_kind && fleet_has_length(&scope))
            need->days += (int)use.hours_held / 24;
        hours += use.hours;
        /* Growth makes a count fractional, but that is a trend and not an instance that is partly idle. */
        bool has_count = kind_role(item->kind, ROLE_INSTANCE_COUNT) >= 0;
        most_hours += (has_count ? use.level : ceil(use.level - 1e-9)) * use.hours_held;
        has_moved |= use.first->instance != need->instance || scope_region(&scope) != need->region;
        if (has_moved)
            continue;
        need->last = scope.month;
        need->levels[scope.month - need->first] = use.level;
    }
    if (need->months == 0)
        return fail(error, "%s uses no instances within the plan, so there is nothing to buy", item->name);
    need->utilization = fmin(hours / most_hours, 1);
    return true;
}

/* One more instance on a term pays if it is used in at least `price_share` of the months. */
double need_steady_level(const Need *need, double price_share) {
    int months = need->last - need->first + 1;
    double best = 0;
    double least = INFINITY;
    for (int i = 0; i < months; i++) {
        int reached = 0;
        for (int j = 0; j < months; j++)
            reached += need->levels[j] >= need->levels[i];
        if (reached >= price_share * months)
            best = fmax(best, need->levels[i]);
        if (need->levels[i] > 0)
            least = fmin(least, need->levels[i]);
    }
    return floor(fmax(best, least) + 1e-9);
}

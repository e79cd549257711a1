#include "core/items/fleet/fleet.h"

#include "core/plan/doubt.h"

static const Field fields[FLEET_FIELD_COUNT] = {
    ITEM_FIELDS,
    [FLEET_COUNT] = {"count", "Instances", "How many instances are on during the schedule.", FIELD_NUMBER,
                     FIELD_DEMAND | FIELD_WHOLE, .max = 1e6, .step = 1, .starter = "1", .role = ROLE_INSTANCE_COUNT},
    [COMPUTE_INSTANCE] = {"instance", "Instance", "The cluster's instance type.", FIELD_INSTANCE, FIELD_TAKES_ML,
                          .starter = "g4dn.12xlarge", .role = ROLE_INSTANCE},
    [COMPUTE_SCHEDULE] = SCHEDULE_FIELD(.fallback = "always"),
    COMPUTE_FIELDS,
    [FLEET_BLOCK_PRICE] = {"block_price", "Block price",
                           "A quote for a whole Capacity Block, paid up front; no discount applies.", FIELD_NUMBER,
                           FIELD_FIXED, UNIT_USD, 0, MOST_USD_A_LINE, 1000, .role = ROLE_BLOCK_PRICE},
    [FLEET_BLOCK_START] = {"block_start", "Block starts",
                           "Its first day, in a block or by the hour, such as 2027-03-15.", FIELD_DAY, FIELD_FIXED,
                           .unset = "first month", .role = ROLE_BLOCK_START},
    [FLEET_BLOCK_DAYS] = {"block_days", "Block days",
                          "The days that it runs; AWS's blocks are 1 to 14, or whole weeks up to 182.", FIELD_NUMBER,
                          FIELD_WHOLE | FIELD_FIXED | FIELD_CERTAIN, UNIT_DAYS, 1, 3660, 7, .unset = "to last month",
                          .role = ROLE_BLOCK_DAYS},
    [FLEET_BLOCK_PAID] = {"block_paid", "Block paid in", "The month in which the block is bought and paid.",
                          FIELD_MONTH, FIELD_FIXED, .unset = "its first month"},
};

Num fleet_instances(const Scope *scope, Num speed) {
    Num count = scope_number(scope, FLEET_COUNT);
    if (speed.value == 1)
        return count;
    return num_named(num_ceil(num_div(count, speed)), UNIT_NONE, "whole instances for the same work");
}

static Num instance_hours(const Scope *scope, Num speed) {
    int weekly = scope_step(scope, COMPUTE_SCHEDULE)->schedule->hours;
    Num hours = fleet_hours_held(scope);
    if (weekly < HOURS_A_WEEK)
        hours =
            num_div(num_mul(hours, num_fact(scope->trace, weekly, UNIT_HOURS, "hours on a week", "from the schedule")),
                    num(HOURS_A_WEEK));
    /* So many days are the same work in a block or by the hour, and a block cannot grow. */
    Num growth = fleet_has_length(scope) ? num(1) : scope_growth(scope);
    return num_named(num_mul(num_mul(fleet_instances(scope, speed), hours), growth), UNIT_HOURS, "instance-hours");
}

/* All of its instances are on for a part of the month, so a smaller commitment cannot cover them by turns. */
static void mark_dated(const Scope *scope, Num speed, Usage *usage) {
    if (fleet_hours_held(scope).value != HOURS_A_MONTH && scope_step(scope, COMPUTE_PRICING)->portions->count == 1)
        usage->together = (int)fleet_instances(scope, speed).value;
    usage->temporary = fleet_has_length(scope) && scope->item->last <= plan_last_month(scope->plan);
}

static bool usage(const Scope *scope, UsageList *list, GError **error) {
    const Instance *instance = scope_step(scope, COMPUTE_INSTANCE)->instance;
    Num speed = num(1);
    if (!buying_check(fleet_buyer(scope), error))
        return false;
    if (fleet_is_block(scope))
        return fleet_add_blocks(scope, list, error);
    if (!compute_speed(scope, instance, &speed, error))
        return false;
    int first = list->count;
    compute_add_usage(scope, instance, instance_hours(scope, speed), list);
    for (int i = first; i < list->count && fleet_is_dated(scope); i++)
        mark_dated(scope, speed, &list->lines[i]);
    return true;
}

static bool prepare(const Plan *plan, Item *item, GError **error) {
    for (int month = 0; month < plan->months; month++) {
        Scope scope = {plan, item, plan->start + month, NULL};
        const Portions *shares = month_set_has(item->steps, month) ? scope_step(&scope, ITEM_SHARES)->portions : NULL;
        double idle = shares ? scope_number(&scope, COMPUTE_IDLE).value : 0;
        if (shares && shares->sum + idle > 1 + 1e-9 && fabs(shares->sum - 1) > 1e-9)
            return scope_fail(
                &scope, ITEM_SHARES, error,
                "the shares (%s) and idle (%s) add up to %s; make that at most 100%%, or the shares alone 100%%",
                format_full(shares->sum, UNIT_SHARE).text, format_full(idle, UNIT_SHARE).text,
                format_full(shares->sum + idle, UNIT_SHARE).text);
    }
    return fleet_check_blocks(plan, item, error) && fleet_prepare_days(plan, item, error);
}

static void review(const Scope *scope, Notes *notes) {
    const Instance *instance = scope_step(scope, COMPUTE_INSTANCE)->instance;
    Num speed = num(1);
    fleet_review_blocks(scope, notes);
    if (!scope_has(scope, FLEET_BLOCK_PRICE) && compute_speed(scope, instance, &speed, NULL))
        compute_review(scope, instance, instance_hours(scope, speed).value, notes);
}

static Label summary(const Scope *scope) {
    return label_printf("%s × %s%s", format_rounded(scope_number(scope, FLEET_COUNT).value, UNIT_NONE, NULL).text,
                        compute_prefix(scope), scope_step(scope, COMPUTE_INSTANCE)->instance->name);
}

static bool doubt(const Scope *scope, Doubt *doubt) {
    return !scope_has(scope, COMPUTE_SPEED) && !scope_has(scope, FLEET_BLOCK_PRICE) &&
           doubt_of_speed(scope_step(scope, COMPUTE_INSTANCE)->instance, scope_step(scope, COMPUTE_SIZED_ON)->instance,
                          FLEET_COUNT, doubt);
}

/* Instances come whole, and by a decision. */
static bool is_fixed(const Scope *scope) {
    return true;
}

static const FormPart form[] = {
    {"What", FORM_FIELDS(FLEET_COUNT, COMPUTE_INSTANCE, COMPUTE_SCHEDULE)},
    {"Bought", FORM_FIELDS(COMPUTE_PRICING)},
    {"Bought", FORM_FIELDS(FLEET_BLOCK_START, FLEET_BLOCK_DAYS, FLEET_BLOCK_PRICE, FLEET_BLOCK_PAID),
     .applies = fleet_is_block},
    BUYING_FORM(COMPUTE_PRICING),
    {"Bought", FORM_MORE(FLEET_BLOCK_PRICE)},
    {"Use", FORM_MORE(COMPUTE_IDLE, COMPUTE_INTERRUPTIBLE)},
    {"Sizing", FORM_MORE(COMPUTE_SIZED_ON, COMPUTE_SPEED)},
    {0},
};

const Kind fleet_kind = {.key = "fleet",
                         .label = "Shared cluster",
                         .help = "Instances that stay on for a schedule, or a Capacity Block.",
                         .role = KIND_ITEM,
                         FIELD_TABLE(fields),
                         .form = form,
                         .prepare = prepare,
                         .anchors = fleet_anchors,
                         .usage = usage,
                         .review = review,
                         .doubt = doubt,
                         .is_fixed = is_fixed,
                         .summary = summary,
                         .formulas_hold = true};

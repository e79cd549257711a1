/* A fleet that is bought in Capacity Blocks. */
#include "core/items/block.h"
#include "core/items/fleet/fleet.h"
#include "core/plan/quotes.h"

/* A block of a stated length or price. Without either, blocks follow each other for as long as the fleet runs. */
static bool is_one_block(const Scope *scope) {
    return scope_has(scope, FLEET_BLOCK_PRICE) ||
           (scope_has(scope, FLEET_BLOCK_DAYS) && buying_is_block(fleet_buyer(scope)));
}

static Num hours_in_all(const Scope *scope, Num count, FleetDays block) {
    return num_mul(num_mul(count, num(24)), num_fact(scope->trace, block.count, UNIT_DAYS, "all its days", NULL));
}

/* The scope in which a block's type, count and region are read. */
static Scope block_scope(const Scope *scope, FleetDays block) {
    return (Scope){scope->plan, scope->item, MAX(month_of_day(block.first), scope->plan->start), scope->trace};
}

/* The price is spread over the block's days, and leaves as cash in one month. */
static void add_quoted_block(const Scope *scope, UsageList *list) {
    FleetDays block = fleet_days(scope);
    Num price = scope_number(scope, FLEET_BLOCK_PRICE);
    Num held = fleet_hours_held(scope);
    if (held.value > 0) {
        Num count = num_max(scope_number(scope, FLEET_COUNT), num(1));
        Num hours = num_named(num_mul(count, held), UNIT_HOURS, "instance-hours");
        Num each = num_div(price, hours_in_all(scope, count, block));
        Usage *usage = buying_add_quoted_block(fleet_buyer(scope), CHARGE_PREPAID, hours,
                                               num_named(each, UNIT_PRICE, "price an instance-hour"), list);
        usage->idle = scope_number(scope, COMPUTE_IDLE);
    }
    if (scope->month == block.paid)
        buying_add_quoted_block(fleet_buyer(scope), CHARGE_UPFRONT, num(1), price, list);
}

static void add_block_hours(const Scope *scope, Num hours, UsageList *list) {
    compute_add_usage(scope, scope_step(scope, COMPUTE_INSTANCE)->instance,
                      num_named(hours, UNIT_HOURS, "instance-hours"), list);
}

static void add_block_fee(const Scope *scope, Num hours, UsageList *list) {
    buying_add_fee(fleet_buyer(scope), scope_step(scope, COMPUTE_INSTANCE)->instance,
                   num_named(hours, UNIT_HOURS, "instance-hours booked"), list);
}

static bool check_count(const Scope *scope, Num count, GError **error) {
    return block_check_count(count.value, error) || item_fail_at(scope->plan, scope->item, FLEET_COUNT, error);
}

static bool add_listed_block(const Scope *scope, UsageList *list, GError **error) {
    FleetDays block = fleet_days(scope);
    Scope first = block_scope(scope, block);
    Num speed = num(1);
    if (!compute_speed(&first, scope_step(&first, COMPUTE_INSTANCE)->instance, &speed, error))
        return false;
    Num count = fleet_instances(&first, speed);
    Num held = fleet_hours_held(scope);
    if (held.value > 0)
        add_block_hours(scope, num_mul(count, held), list);
    if (scope->month == block.paid)
        add_block_fee(&first, hours_in_all(scope, count, block), list);
    return check_count(scope, count, error);
}

/* Each month pays for its own blocks, round the clock whatever the schedule. */
static bool add_rolling_blocks(const Scope *scope, Num speed, UsageList *list, GError **error) {
    Num count = num_ceil(num_mul(fleet_instances(scope, speed), scope_growth(scope)));
    Num hours = num_mul(count, fleet_hours_held(scope));
    add_block_hours(scope, hours, list);
    add_block_fee(scope, hours, list);
    return check_count(scope, count, error);
}

/* Fails if the block's terms have been changed under its price, or if a dated step changes them while it runs. */
static bool check_terms(const Scope *scope, GError **error) {
    FleetDays block = fleet_days(scope);
    Scope first = block_scope(scope, block);
    bool is_quoted = scope_has(scope, FLEET_BLOCK_PRICE);
    bool is_running = scope->month > first.month && scope->month <= month_of_day(block.first + block.count - 1);
    bool is_same = compute_is_same_machine(scope, &first) &&
                   scope_number(scope, FLEET_COUNT).value == scope_number(&first, FLEET_COUNT).value;
    bool has_changed = is_running && !is_same;
    if (!is_quoted)
        return !has_changed || scope_fail(scope, FLEET_BLOCK_DAYS, error,
                                          "a block keeps its type, count and region to its end; make the change a "
                                          "fleet of its own");
    if (!has_changed && !scope->item->section->has_lapsed_quote)
        return true;
    quote_fail_block(error);
    return item_fail_at(scope->plan, scope->item, FLEET_BLOCK_PRICE, error);
}

static bool add_one_block(const Scope *scope, UsageList *list, GError **error) {
    if (!check_terms(scope, error))
        return false;
    bool has_limits = buying_is_block(fleet_buyer(scope));
    if (has_limits && scope_has(scope, FLEET_BLOCK_DAYS) && !block_check_days(fleet_days(scope).count, error))
        return item_fail_at(scope->plan, scope->item, FLEET_BLOCK_DAYS, error);
    if (!scope_has(scope, FLEET_BLOCK_PRICE))
        return add_listed_block(scope, list, error);
    add_quoted_block(scope, list);
    return !has_limits || check_count(scope, scope_number(scope, FLEET_COUNT), error);
}

bool fleet_add_blocks(const Scope *scope, UsageList *list, GError **error) {
    if (is_one_block(scope))
        return add_one_block(scope, list, error);
    Num speed = num(1);
    return compute_speed(scope, scope_step(scope, COMPUTE_INSTANCE)->instance, &speed, error) &&
           add_rolling_blocks(scope, speed, list, error);
}

bool fleet_check_blocks(const Plan *plan, const Item *item, GError **error) {
    const Value *pricing = &item->values[COMPUTE_PRICING];
    for (int i = 0; pricing->count > 1 && i < pricing->count; i++) {
        Scope then = {plan, item, MAX(pricing->steps[i].from, plan->start), NULL};
        if (is_one_block(&then) && !scope_has(&then, FLEET_BLOCK_PRICE))
            return scope_fail(
                &then, COMPUTE_PRICING, error,
                "a block of so many days has one pricing; make it a fleet of its own, or clear block_days");
    }
    return true;
}

static void review_block(const Scope *scope, Notes *notes) {
    FleetDays block = fleet_days(scope);
    if (scope_step(scope, COMPUTE_SCHEDULE)->schedule->hours < HOURS_A_WEEK)
        notes_add(notes, NOTE_WARNING, scope->item, COMPUTE_SCHEDULE,
                  "a block is paid round the clock, whatever the schedule");
    if (is_one_block(scope) && block.first - month_first_day(block.paid + 1) >= BLOCK_MOST_DAYS_AHEAD)
        notes_add(notes, NOTE_WARNING, scope->item, FLEET_BLOCK_PAID, "AWS books a block at most eight weeks ahead");
    if (!is_one_block(scope) && notes_want_remarks(notes, scope->item))
        notes_add(notes, NOTE_REMARK, scope->item, FLEET_BLOCK_DAYS,
                  "without a length it books blocks back to back, at today's rate; AWS promises neither the next one "
                  "nor its price");
}

void fleet_review_blocks(const Scope *scope, Notes *notes) {
    bool is_block = buying_is_block(fleet_buyer(scope));
    if (is_block)
        review_block(scope, notes);
    g_autoptr(GError) unsold = NULL;
    if (scope_has(scope, FLEET_BLOCK_PRICE) && !is_block && !buying_supplier(fleet_buyer(scope)) &&
        scope_has(scope, FLEET_BLOCK_DAYS) && !block_check_days(fleet_days(scope).count, &unsold))
        notes_add(notes, NOTE_WARNING, scope->item, FLEET_BLOCK_DAYS, "%s", unsold->message);
}

/* A fleet that runs on set days, in a block or by the hour. */
#include "core/items/fleet/fleet.h"

FleetDays fleet_days(const Scope *scope) {
    Month first = scope_has(scope, ITEM_FROM) ? scope_index(scope, ITEM_FROM) : scope->plan->start;
    Month last = scope_has(scope, ITEM_TO) ? scope_index(scope, ITEM_TO) : plan_last_month(scope->plan);
    FleetDays days = {scope_has(scope, FLEET_BLOCK_START) ? scope_index(scope, FLEET_BLOCK_START)
                                                          : month_first_day(first)};
    days.count = scope_has(scope, FLEET_BLOCK_DAYS) ? (int)scope_number(scope, FLEET_BLOCK_DAYS).value
                                                    : month_first_day(last + 1) - days.first;
    days.paid = scope_has(scope, FLEET_BLOCK_PAID) ? scope_index(scope, FLEET_BLOCK_PAID) : month_of_day(days.first);
    return days;
}

bool fleet_is_block(const Scope *scope) {
    return scope_has(scope, FLEET_BLOCK_PRICE) || buying_is_block(fleet_buyer(scope));
}

bool fleet_is_dated(const Scope *scope) {
    if (!scope_has(scope, FLEET_BLOCK_START) && !scope_has(scope, FLEET_BLOCK_DAYS))
        return scope_has(scope, FLEET_BLOCK_PRICE);
    if (fleet_is_block(scope))
        return true;
    /* Where another step of its pricing is a block, the dates are that block's. */
    const Value *pricing = &scope->item->values[COMPUTE_PRICING];
    for (int i = 0; i < pricing->count; i++)
        if (fleet_is_block(&(Scope){scope->plan, scope->item, MAX(pricing->steps[i].from, scope->plan->start), NULL}))
            return false;
    return true;
}

bool fleet_has_length(const Scope *scope) {
    return scope_has(scope, FLEET_BLOCK_PRICE) || (scope_has(scope, FLEET_BLOCK_DAYS) && fleet_is_dated(scope));
}

Num fleet_hours_held(const Scope *scope) {
    Num whole = num_fact(scope->trace, HOURS_A_MONTH, UNIT_HOURS, "hours in a month", "8,760 ÷ 12");
    if (!fleet_is_dated(scope))
        return whole;
    FleetDays days = fleet_days(scope);
    int from = month_first_day(scope->month);
    int until = month_first_day(scope->month + 1);
    if (fleet_has_length(scope))
        until = MIN(until, days.first + days.count);
    else if (days.first <= from)
        return whole;
    int count = MAX(until - MAX(from, days.first), 0);
    return num_mul(num(24), num_fact(scope->trace, count, UNIT_DAYS, "its days this month", NULL));
}

bool fleet_prepare_days(const Plan *plan, Item *item, GError **error) {
    Scope scope = scope_start(plan, item, NULL);
    FleetDays days = fleet_days(&scope);
    if (!fleet_has_length(&scope)) {
        if (scope_has(&scope, FLEET_BLOCK_START)) {
            item_mark_step(plan, item, month_of_day(days.first));
            item_mark_step(plan, item, month_of_day(days.first) + 1);
        }
        return true;
    }
    if (days.count < 1)
        return scope_fail(&scope, FLEET_BLOCK_START, error, "the block starts after its last month; set block_days");
    Month paid = fleet_is_block(&scope) ? days.paid : month_of_day(days.first);
    item->first = MIN(paid, month_of_day(days.first));
    item->last = MAX(paid, month_of_day(days.first + days.count - 1));
    for (Month month = item->first; month <= item->last + 1; month++)
        item_mark_step(plan, item, month);
    return true;
}

Anchors fleet_anchors(const Scope *scope) {
    if (!fleet_has_length(scope))
        return ANCHOR_NONE;
    return (scope_has(scope, FLEET_BLOCK_START) ? ANCHOR_NONE : ANCHOR_START) |
           (scope_has(scope, FLEET_BLOCK_DAYS) ? ANCHOR_NONE : ANCHOR_END);
}

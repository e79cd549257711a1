#include "core/billing/unchanged.h"

#include "core/billing/rest.h"
#include "core/plan/on_fleet.h"

/* Settings and drivers may reach any item, and a commitment makes them all compete. */
static bool differ_only_in_items(const Plan *plan, const Plan *before) {
    if (plan->book != before->book || plan->today != before->today || plan->billed || before->billed ||
        plan->item_count != before->item_count)
        return false;
    for (int i = 0; i < plan->item_count; i++) {
        const Item *item = &plan->items[i];
        const Item *old = &before->items[i];
        if (item->kind != old->kind || item->id != old->id || item->kind->billed_as == BILLED_AS_COMMITMENT)
            return false;
        if (item->kind->role != KIND_ITEM && item->section && !section_equal(item->section, old->section))
            return false;
    }
    return true;
}

static bool depends_on_items(const Item *item) {
    return item->reads_others || item->kind->rival || item->fleets || kind_is_fleet(item->kind);
}

const bool *unchanged_take(Ledger *ledger, const Ledger *earlier) {
    if (earlier->failure || !differ_only_in_items(ledger->plan, earlier->plan))
        return NULL;
    bool *is_unchanged = ARENA_NEW(ledger->arena, bool, ledger->item_count);
    for (int index = 0; index < ledger->item_count; index++) {
        Line *line = &ledger->lines[index];
        const Line *old = &earlier->lines[index];
        if (!section_equal(line->item->section, old->item->section) || depends_on_items(line->item) ||
            depends_on_items(old->item) || !rest_can_hold(earlier, index))
            continue;
        is_unchanged[index] = true;
        line->inherited = old->inherited;
        line->instance = old->instance;
    }
    return is_unchanged;
}

#include "core/analysis/stakes.h"

#include "core/base/containers.h"
#include "core/items/commitment/commitment.h"

static Cents upfront_fees(const Ledger *ledger) {
    Cents fees = 0;
    EACH(const LedgerRow, row, ledger->rows)
        fees += row->charge == CHARGE_UPFRONT ? row->cents[VIEW_CASH] : 0;
    return fees;
}

Stakes stakes_of(const Ledger *version, const Ledger *base) {
    const Plan *plan = version->plan;
    Cents more = upfront_fees(version) - upfront_fees(base);
    Stakes stakes = {.upfront = money_usd(MAX(0, more))};
    for (const Item *item = plan->items; item < plan->items + plan->item_count; item++)
        if (item->kind == &commitment_kind && !plan_find(base->plan, &commitment_kind, item->name))
            stakes.last = MAX(stakes.last, item->last);
    return stakes;
}

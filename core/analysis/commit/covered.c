#include "core/analysis/commit/covered.h"

#include "core/analysis/coverage.h"
#include "core/analysis/fleets.h"
#include "core/plan/on_fleet.h"

static bool covers_row(const Commitment *commitment, const Plan *plan, const LedgerRow *row) {
    CoverMeter meter = {row->service, row->region, row->meter, row->instance};
    return row->price && !row->supplier && row->option == OPTION_ON_DEMAND &&
           commitment_in_force(commitment, plan->start + row->month) && commitment_may_cover(commitment, &meter);
}

bool covers_item(const Commitment *commitment, const Plan *plan, const Item *item) {
    g_autoptr(Ledger) ledger = ledger_evaluate(plan, (LedgerOptions){.only = item, .rows = true});
    for (guint i = 0; i < ledger->rows->len; i++) {
        const LedgerRow *row = &g_array_index(ledger->rows, LedgerRow, i);
        if (row->instance && covers_row(commitment, plan, row))
            return true;
    }
    return false;
}

/* For each item's line, the on-demand dollars that any of the purchases can cover. Work on a fleet has none: the fleet
 * is billed for those hours whether the work comes or not. */
static double *coverable_by_line(const Ledger *ledger, const Purchase *purchases, guint count) {
    double *usd = g_new0(double, ledger->line_count);
    for (guint i = 0; i < ledger->rows->len; i++) {
        const LedgerRow *row = &g_array_index(ledger->rows, LedgerRow, i);
        bool is_covered = false;
        for (guint each = 0; each < count && !is_covered && !row->is_on_fleet; each++)
            is_covered = covers_row(&purchases[each].commitment, ledger->plan, row);
        usd[row->line] += is_covered ? row->quantity * price_usd(row->price) : 0;
    }
    return usd;
}

static IdleFleet idlest_fleet(const Ledger *ledger, const double *coverable_usd) {
    IdleFleet found = {0};
    double most = 0;
    for (int i = 0; i < ledger->item_count; i++) {
        const Item *item = ledger->lines[i].item;
        if (coverable_usd[i] <= 0 || !kind_is_fleet(item->kind))
            continue;
        double idle = ledger_line_sum(ledger, VIEW_IDLE, i, 0, ledger->months).value;
        double share = idle > most ? fleet_idle_share(ledger, i) : 0;
        if (share < FLEET_NOTABLY_IDLE)
            continue;
        most = idle;
        found = (IdleFleet){label_printf("%s", item->name), share};
    }
    return found;
}

static double ranged_share(const Ledger *ledger, const double *coverable_usd) {
    g_autoptr(GArray) lines = coverage_of(ledger, NULL);
    double all = 0;
    double ranged = 0;
    for (guint i = 0; i < lines->len; i++) {
        const LineCover *line = &g_array_index(lines, LineCover, i);
        all += coverable_usd[line->line];
        ranged += line->ranged > 0 ? coverable_usd[line->line] : 0;
    }
    return all > 0 ? ranged / all : 0;
}

Covered covered_by(const Plan *plan, const Purchase *purchases, guint count) {
    g_autoptr(Ledger) ledger = count ? ledger_evaluate(plan, (LedgerOptions){.rows = true}) : NULL;
    if (!ledger || ledger->failure)
        return (Covered){0};
    g_autofree double *usd = coverable_by_line(ledger, purchases, count);
    Covered covered = {g_hash_table_new(NULL, NULL), idlest_fleet(ledger, usd), ranged_share(ledger, usd)};
    for (int i = 0; i < ledger->item_count; i++)
        if (usd[i] > 0)
            g_hash_table_add(covered.items, GUINT_TO_POINTER(ledger->lines[i].item->id));
    return covered;
}

void covered_clear(Covered *covered) {
    g_clear_pointer(&covered->items, g_hash_table_unref);
}

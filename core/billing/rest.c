#include "core/billing/rest.h"

#include <string.h>

#include "core/billing/adjustments.h"
#include "core/plan/settings.h"

bool rest_can_hold(const Ledger *ledger, int line) {
    const Line *entry = &ledger->lines[line];
    if (entry->is_coverable || entry->is_pooled || entry->has_outside || ledger->has_uncredited)
        return false;
    for (int month = 0, end = plan_has_support_plan(ledger->plan) ? ledger->months : 0; month < end; month++)
        if (ledger_posting(ledger, line, month)->undiscounted)
            return false;
    return true;
}

void rest_add(Rest *rest, const Ledger *ledger, int line, int sign) {
    for (int month = 0; month < ledger->months; month++) {
        const Posting *posting = ledger_posting(ledger, line, month);
        for (View view = 0; view < VIEW_COUNT; view++)
            rest->cents[month][view] += sign * posting->cents[view];
        rest->estimates[month] += sign * (posting->estimated && posting->cents[VIEW_AMORTIZED]);
    }
}

void rest_enter(const Rest *rest, Ledger *ledger) {
    Ledger part = *ledger;
    int place = ledger->item_count++;
    ledger->line_count++;
    ledger->line_sums = ledger->month_sums = NULL;
    ledger->lines = ARENA_NEW(ledger->arena, Line, ledger->line_count);
    ledger->postings = ARENA_NEW(ledger->arena, Posting, ledger->line_count * ledger->months);
    ledger->lines[place] = (Line){.adjustment = ADJUSTMENT_COUNT, .kind = "", .key = "", .name = "Other items"};
    for (int line = 0; line < part.line_count; line++)
        ledger->lines[line + (line >= place)] = part.lines[line];
    for (int month = 0; month < ledger->months; month++) {
        memcpy(ledger_posting(ledger, 0, month), ledger_posting(&part, 0, month), sizeof(Posting) * (size_t)place);
        Posting *posting = ledger_posting(ledger, place, month);
        memcpy(posting->cents, rest->cents[month], sizeof posting->cents);
        posting->estimated = rest->estimates[month] > 0;
    }
    if (ledger->line_count > ledger->item_count)
        adjustments_apply(ledger, false);
    ledger_close(ledger);
}

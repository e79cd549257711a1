/* The moves that add a commitment. */
#include "core/analysis/advice/move.h"
#include "core/analysis/commit/commit.h"
#include "core/items/commitment/commitment.h"

static Move purchase_move(const Purchase *purchase, const Section *section, Arena *arena) {
    const Commitment *commitment = &purchase->commitment;
    const char *terms = option_table[commitment->option].label;
    Move move = {MOVE_COMMITMENT, .screened = purchase->saving_in_plan, .upfront_usd = purchase->upfront_usd,
                 .term_usd = purchase->saving, .estimated = commitment->estimated};
    move_record(&move, NULL, section, arena);
    move.title = arena_printf(arena, "Buy %s", commitment_words(commitment).text);
    move.label = arena_printf(arena, "%s in %s", move.title, month_name(commitment->first).text);
    move.risk = MOVE_RISK_HIGH;
    move.reason = arena_printf(arena, "%s, from %s: enough usage is steady to pay for it.", terms,
                               month_name(commitment->first).text);
    move.drawback = arena_printf(
        arena, "It is owed through %s, used or not%s. Buy it last: it is sized for the plan after the other moves.",
        month_name(commitment->last).text,
        purchase->upfront_share > 0 ? label_printf(", and %.0f%% is paid up front", 100 * purchase->upfront_share).text
                                    : "");
    return move;
}

void moves_for_commitments(const Plan *plan, const GArray *ladder, Arena *arena, GArray *moves) {
    g_autoptr(Document) bought = document_copy(plan->document);
    for (guint i = 0; i < ladder->len; i++) {
        const Purchase *purchase = &g_array_index(ladder, Purchase, i);
        if (!commit_write(purchase, 1, bought, NULL))
            return;
        Move move = purchase_move(purchase, document_at(bought, document_count(bought) - 1), arena);
        g_array_append_val(moves, move);
    }
}

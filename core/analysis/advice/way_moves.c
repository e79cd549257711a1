#include "core/analysis/advice/way_moves.h"

#include "core/items/buying.h"
#include "core/items/fleet/fleet.h"

/* Each is a costing, for every item with the same chip. */
enum { MOST_FLEETS_TRIED = 8 };

static const WayType way_types[MOVE_TYPE_COUNT] = {
    [MOVE_SPOT] = WAY_SPOT, [MOVE_FLEET] = WAY_FLEET, [MOVE_BLOCK] = WAY_BLOCK, [MOVE_PROVIDER] = WAY_CLOUD};

bool way_moves_are_needed(const Scope *scope) {
    return buying_is_tied(scope) || (scope->item->kind == &fleet_kind && fleet_has_length(scope));
}

/* AWS on demand is one more seller to an item that has a quote, another provider or a block. */
static bool is_of_type(const Scope *scope, const Way *way, MoveType type) {
    if (type == MOVE_PROVIDER && way->type == WAY_ON_DEMAND)
        return buying_is_tied(scope) || (scope->item->kind == &fleet_kind && fleet_is_block(scope));
    return way->type == way_types[type] || (type == MOVE_PROVIDER && way->type == WAY_QUOTE);
}

GArray *way_moves_list(const Scope *scope, MoveType type, Arena *arena) {
    Need need;
    if (kind_role(scope->item->kind, ROLE_ON_FLEET) < 0 || !need_read(&need, scope->plan, scope->item, NULL))
        return NULL;
    g_autoptr(GArray) all = ways_list_some(&need, way_types[type], arena);
    GArray *ways = g_array_new(FALSE, FALSE, sizeof(Way));
    for (guint i = 0; i < all->len && (type != MOVE_FLEET || ways->len < MOST_FLEETS_TRIED); i++) {
        const Way *way = &g_array_index(all, Way, i);
        if (is_of_type(scope, way, type) && way_is_advised(way) && way->edit_count > 0)
            g_array_append_val(ways, *way);
    }
    return ways;
}

void way_moves_word(const Scope *scope, const Way *way, Arena *arena, Move *move) {
    move->drawback =
        arena_printf(arena, "%s%s", way->advice ? way->advice : "Capacity is not assured.",
                     way->leaves_sagemaker ? " You would run what SageMaker runs now, which is not costed." : "");
    if (way->addition_count)
        move->additions = arena_copy(arena, way->additions, sizeof way->additions);
    if (way->type == WAY_FLEET) {
        move->title = arena_printf(arena, "Run on %s", way->host->name);
        move->reason =
            arena_printf(arena, "%s has the same chips, and hours that are paid for and unused.", way->host->name);
        move->drawback = "It waits its turn on the fleet, and hours that do not fit are still bought.";
    } else if (way->type == WAY_BLOCK) {
        move->title = "Book Capacity Blocks";
        move->reason = "A block's hour costs less than it pays now, and the capacity is assured.";
    } else {
        move->title = arena_printf(arena, "%s %s", way->type == WAY_QUOTE ? "Take" : "Move to", way->words);
        move->reason = "The same chips cost less there.";
    }
    if (need_is_one_block(scope))
        move->drawback =
            arena_printf(arena, "%s Decide before booking the block, which cannot be cancelled.", move->drawback);
    if (way->type == WAY_CLOUD)
        move->to_test =
            arena_printf(arena, "Get a quote from %s: this is its list price%s.", way->name,
                         way->moves_data && !way->addition_count ? ", without the cost of moving data" : "");
    if (need_is_quoted(scope))
        move->to_test = move->to_test ? arena_printf(arena, "%s " LEAVING_A_QUOTE, move->to_test) : LEAVING_A_QUOTE;
}

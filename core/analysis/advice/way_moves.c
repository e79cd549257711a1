#include "core/analysis/advice/way_moves.h"

#include "core/items/buying.h"
#include "core/items/fleet/fleet.h"
#include "core/plan/billed.h"

/* Each is a costing, for every item with the same chip. */
enum { MOST_FLEETS_TRIED = 8 };

static bool is_of_type(const Way *way, MoveType type) {
    if (type == MOVE_FLEET) /* A fleet that says nothing of its use is taken to be busy. */
        return way->type == WAY_FLEET && way->host->has_spare_hours;
    return type == MOVE_BLOCK ? way->type == WAY_BLOCK : way->type == WAY_CLOUD || way->type == WAY_QUOTE;
}

static bool is_one_block(const Scope *scope) {
    return scope->item->kind == &fleet_kind && fleet_is_block(scope) && fleet_is_dated(scope);
}

/* A contract, a block that is paid for, a fleet's hours and a measured speed would all be left behind. */
static bool is_free_to_move(const Plan *plan, const Item *item) {
    Scope scope = scope_start(plan, item, NULL);
    if (is_one_block(&scope) && fleet_days(&scope).paid < plan_first_unbilled(plan))
        return false;
    return kind_role(item->kind, ROLE_ON_FLEET) >= 0 && !item->fleets && !buying_is_tied(&scope) &&
           !section_role_text(item->section, ROLE_SPEED);
}

GArray *way_moves_list(const Plan *plan, const Item *item, MoveType type, Arena *arena) {
    Need need;
    if (!is_free_to_move(plan, item) || !need_read(&need, plan, item, NULL))
        return NULL;
    g_autoptr(GArray) all = ways_list_other_sellers(&need,
                                                    type == MOVE_FLEET   ? WAY_FLEET
                                                    : type == MOVE_BLOCK ? WAY_BLOCK
                                                                         : WAY_CLOUD,
                                                    arena);
    GArray *ways = g_array_new(FALSE, FALSE, sizeof(Way));
    for (guint i = 0; i < all->len && (type != MOVE_FLEET || ways->len < MOST_FLEETS_TRIED); i++) {
        const Way *way = &g_array_index(all, Way, i);
        if (is_of_type(way, type) && way_is_advised(way) && way->edit_count > 0)
            g_array_append_val(ways, *way);
    }
    return ways;
}

void way_moves_word(const Scope *scope, const Way *way, Arena *arena, Move *move) {
    move->drawback =
        arena_printf(arena, "%s%s", way->advice,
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
    if (is_one_block(scope))
        move->drawback =
            arena_printf(arena, "%s Decide before booking the block, which cannot be cancelled.", move->drawback);
    if (way->type == WAY_CLOUD)
        move->to_test =
            arena_printf(arena, "Get a quote from %s: this is its list price%s.", way->name,
                         way->moves_data && !way->addition_count ? ", without the cost of moving data" : "");
}

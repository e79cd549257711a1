#include "core/analysis/advice/advice.h"

#include "core/analysis/advice/combination.h"
#include "core/analysis/advice/picks.h"
#include "core/base/cancel.h"

enum { TRIFLES_IN_TOTAL = 1000 };

/* A costing takes time in proportion to the plan's size, so a larger plan gets fewer: each count is for a plan of one
 * item and one year, and is divided among its items and years. */
typedef struct {
    guint routes; /* of each item */
    int listed, costings, sizings;
} Depth;

static const Depth QUICK = {.routes = 1, .listed = 300};
static const Depth THOROUGH = {.routes = 31, .listed = 6000, .costings = 4000, .sizings = 800};

static int share_out(const Plan *plan, int count, int least) {
    int items = 0;
    for (int i = 0; i < plan->item_count; i++)
        items += plan->items[i].kind->role == KIND_ITEM;
    return count ? MAX(least, count * 12 / MAX(items, 3) / MAX(plan->months, 12)) : 0;
}

static int compare_savings(const void *first, const void *second) {
    return (move_saving(first) < move_saving(second)) - (move_saving(first) > move_saving(second));
}

/* Costs a move by itself, and lists it if the whole plan saves. */
static void list_move(Advice *advice, const Plan *plan, Move move) {
    g_autoptr(Document) edited = document_copy(plan->document);
    move_apply(&move, edited);
    Num after = move_total(plan, edited);
    move.before = advice->total;
    move.after = num_known(after) ? money_cents(after.value) : move.before;
    if (move.to_test && num_known(after))
        g_array_append_val(advice->worth_testing, move);
    else if (move_saving(&move) > 0)
        g_array_append_val(advice->moves, move);
    else
        advice->cancelled_out += move.type != MOVE_COMMITMENT;
}

/* The only purchases that are listed are the combination's: others would commit to what its moves leave. */
static void list_moves(Advice *advice, const Plan *plan, const GArray *singles, guint most, const gint *cancelled) {
    guint count = MIN(singles->len, most);
    advice->unlisted = (int)(singles->len - count);
    for (guint i = 0; i < count && !is_cancelled(cancelled); i++)
        list_move(advice, plan, *move_at(singles, i));
    for (guint i = 0; i < advice->steps->len; i++)
        if (move_at(advice->steps, i)->type == MOVE_COMMITMENT)
            list_move(advice, plan, *move_at(advice->steps, i));
    g_array_sort(advice->moves, compare_savings);
    g_array_sort(advice->worth_testing, compare_savings);
}

/* How many steps of a type are costed by themselves. */
static guint steps_singly(const Plan *plan, const Depth *depth) {
    return (guint)share_out(plan, depth->listed / 6, 3);
}

static Advice *search(const Plan *plan, const Depth *depth, const gint *cancelled) {
    Num total = move_total(plan, plan->document);
    g_autoptr(Advice) advice = advice_blank(plan, num_known(total) ? money_cents(total.value) : 0);
    advice->is_final = depth == &THOROUGH;
    if (!num_known(total))
        return g_steal_pointer(&advice);
    g_auto(GStrv) forbidden = rules_list(plan, ADVICE_FORBID);
    Effort effort = {share_out(plan, depth->costings, 8), share_out(plan, depth->sizings, 1)};
    if (rules_have(forbidden, move_names[MOVE_COMMITMENT]))
        effort.sizings = 0;
    g_autoptr(Routes) routes = routes_new(plan, depth->routes, advice->arena, cancelled);
    Cents least = NO_BOUND;
    g_autoptr(GArray) picks = combination_find(plan, routes, effort, cancelled, &least);
    picks_take(advice, plan, (const Pick *)picks->data, picks->len, steps_singly(plan, depth), cancelled);
    /* Ranges may have trimmed the purchases since. */
    advice->is_proved = advice->is_final && advice->combined == least;
    list_moves(advice, plan, routes->singles, (guint)share_out(plan, depth->listed, 20), cancelled);
    return is_cancelled(cancelled) ? NULL : g_steal_pointer(&advice);
}

Advice *advice_new(const Plan *plan, const gint *cancelled) {
    return search(plan, &THOROUGH, cancelled);
}

Advice *advice_first(const Plan *plan, const gint *cancelled) {
    return search(plan, &QUICK, cancelled);
}

Advice *advice_for(const Plan *plan, const Pick *picks, guint count, const gint *cancelled) {
    Num total = move_total(plan, plan->document);
    g_autoptr(Advice) advice = advice_blank(plan, num_known(total) ? money_cents(total.value) : 0);
    if (num_known(total))
        picks_take(advice, plan, picks, count, steps_singly(plan, &THOROUGH), cancelled);
    return is_cancelled(cancelled) ? NULL : g_steal_pointer(&advice);
}

void advice_free(Advice *advice) {
    if (!advice)
        return;
    g_array_unref(advice->moves);
    g_array_unref(advice->worth_testing);
    g_array_unref(advice->steps);
    covered_clear(&advice->covered);
    document_free(advice->moved);
    arena_free(advice->arena);
    g_free(advice);
}

MoveStatus advice_status(const Advice *advice, const Move *move) {
    if (move->to_test)
        return STATUS_WORTH_TESTING;
    return llabs(move_saving(move)) < advice->total / TRIFLES_IN_TOTAL ? STATUS_TRIFLE : STATUS_ADVISED;
}

double advice_most_percent_saved(const Advice *advice) {
    return floor(1000 * (double)(advice->total - advice->combined) / (double)advice->total) / 10;
}

guint advice_count_purchases(const GArray *steps) {
    guint count = 0;
    for (guint i = 0; i < steps->len; i++)
        count += move_at(steps, i)->type == MOVE_COMMITMENT;
    return count;
}

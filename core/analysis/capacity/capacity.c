/* Costs each way on the whole plan, and ranks them. */
#include "core/analysis/capacity/capacity.h"

#include "core/analysis/alone.h"
#include "core/analysis/fleets.h"
#include "core/base/text.h"
#include "core/items/commitment/commitment.h"
#include "core/items/fleet/fleet.h"
#include "core/items/other/other.h"
#include "core/items/training/training.h"
#include "core/plan/quotes.h"

/* The plan as it is. */
typedef struct {
    const Ledger *ledger;
    double item;  /* the item's cost */
    double items; /* that of all items */
    bool is_late;
} Today;

static double line_total(const Ledger *ledger, int line) {
    return ledger_line_sum(ledger, VIEW_AMORTIZED, line, 0, ledger->months).value;
}

static double items_total(const Ledger *ledger) {
    double total = 0;
    for (int line = 0; line < ledger->item_count; line++)
        total += line_total(ledger, line);
    return total;
}

static double adjustment_total(const Ledger *ledger, Adjustment adjustment) {
    for (int line = ledger->item_count; line < ledger->line_count; line++)
        if (ledger->lines[line].adjustment == adjustment)
            return line_total(ledger, line);
    return 0;
}

/* How much more goes unused of the commitments that the plan has already. */
static double commitments_rise(const Ledger *before, const Ledger *after) {
    double rise = 0;
    for (int line = 0; line < before->item_count; line++)
        if (before->lines[line].item->kind == &commitment_kind)
            rise += line_total(after, line) - line_total(before, line);
    return rise;
}

/* Takes other items off the fleet, and says whether there were any. */
static bool send_guests_away(const Plan *plan, const Item *item, Document *document) {
    bool has_guests = false;
    for (const Item *other = plan->items; other < plan->items + plan->item_count; other++) {
        const char *host = other == item ? NULL : section_role_text(other->section, ROLE_ON_FLEET);
        if (!host || !text_same(host, item->name))
            continue;
        section_put_role(document_edit(document, other->id), ROLE_ON_FLEET, NULL);
        has_guests = true;
    }
    return has_guests;
}

/* A fleet's line leaves out the hours that other items carry, but they are part of what it costs to buy. */
static double whole_cost(const Ledger *ledger, const Item *item) {
    const Plan *plan = ledger->plan;
    g_autoptr(Document) alone = document_copy(plan->document);
    g_autoptr(Plan) other =
        send_guests_away(plan, item, alone) ? plan_resolve(alone, plan->book, plan->today, NULL) : NULL;
    g_autoptr(Ledger) apart = other ? ledger_evaluate(other, (LedgerOptions){.amortized_only = true}) : NULL;
    return line_total(apart ? apart : ledger, ledger_find_line(ledger, item->id));
}

static double items_total_of(const Document *document, const Plan *like) {
    g_autoptr(Plan) plan = plan_resolve(document, like->book, like->today, NULL);
    g_autoptr(Ledger) ledger = plan ? ledger_evaluate(plan, (LedgerOptions){.amortized_only = true}) : NULL;
    return ledger ? items_total(ledger) : NAN;
}

/* What switching the item off would save. */
static double avoidable_cost(const Plan *plan, const Item *item) {
    g_autoptr(Document) document = document_copy(plan->document);
    send_guests_away(plan, item, document);
    double with_it = items_total_of(document, plan);
    section_put(document_edit(document, item->id), item->kind->fields[ITEM_ENABLED].key, "no");
    return with_it - items_total_of(document, plan);
}

/* Counts the most that the item pays ahead in any one month. */
static void add_upfront(Way *way, const Plan *plan, const Item *item) {
    g_autoptr(Ledger) ledger = ledger_evaluate(plan, (LedgerOptions){.only = item, .rows = true});
    Cents by_month[PLAN_MOST_MONTHS] = {0};
    Cents largest = 0;
    for (guint i = 0; i < ledger->rows->len; i++) {
        const LedgerRow *row = &g_array_index(ledger->rows, LedgerRow, i);
        if (row->charge == CHARGE_UPFRONT)
            by_month[row->month] += row->cents[VIEW_CASH];
        largest = MAX(largest, by_month[row->month]);
    }
    way->upfront += money_usd(largest);
    way->is_upfront_estimated |= largest > 0 && ledger_line_sum(ledger, VIEW_CASH, 0, 0, ledger->months).estimated;
}

static bool is_late(const Plan *plan, const Item *item) {
    if (item->kind != &training_kind)
        return false;
    g_autoptr(Arena) arena = arena_new();
    Scope scope = training_scope(plan, item, NULL);
    Training training;
    return training_read(&scope, &training, NULL) && training_chosen(&training, arena).fit == FIT_LATE;
}

/* Items that a way adds come after those of the plan as it is. */
static void read_added(Way *way, const Today *today, const Ledger *ledger) {
    for (int line = today->ledger->item_count; line < ledger->item_count; line++) {
        const Item *added = ledger->lines[line].item;
        if (added->kind == &commitment_kind) {
            way->unused += line_total(ledger, line);
            way->fixed += ledger->lines[line].committed;
            add_upfront(way, ledger->plan, added);
        } else if (added->kind == &other_kind) {
            way->unused += line_total(ledger, line);
        } else {
            way->transfer += line_total(ledger, line);
        }
    }
}

/* A term's price is what the item would pay with no other usage to fill it. */
static void read_term_alone(Way *way, const Ledger *ledger, const Item *item) {
    const Plan *plan = ledger->plan;
    g_autoptr(Document) document = alone_document(plan, item, ledger->lines[ledger->item_count - 1].item);
    g_autoptr(Plan) alone = plan_resolve(document, plan->book, plan->today, NULL);
    g_autoptr(Ledger) apart = alone ? ledger_evaluate(alone, (LedgerOptions){.amortized_only = true}) : NULL;
    if (!apart || apart->failure)
        return;
    way->usage = whole_cost(apart, plan_find(alone, item->kind, item->name));
    way->unused = line_total(apart, apart->item_count - 1);
}

static void read_costs(Way *way, const Need *need, const Today *today, const Ledger *ledger) {
    const Item *item = plan_item(ledger->plan, need->item->id);
    double change = items_total(ledger) - today->items;
    read_added(way, today, ledger);
    way->usage = whole_cost(ledger, item);
    if (way->type == WAY_TERM)
        read_term_alone(way, ledger, item);
    way->others = round(100 * (today->item + change - way->usage - way->unused - way->transfer)) / 100;
    /* Work that leaves a fleet idles its hours. Any other rise in other items is cover that this one has taken. */
    way->stranded = need->item->fleets ? way->others : fmin(way->others, commitments_rise(today->ledger, ledger));
    way->fixed += way->transfer + fmax(way->stranded, 0);
    double total = way_total(way, NULL).value;
    way->fixed = way->is_prepaid ? total : fmin(way->fixed, total);
    add_upfront(way, ledger->plan, item);
    for (Adjustment adjustment = 0; adjustment < ADJUSTMENT_COUNT; adjustment++)
        way->adjustments[adjustment] =
            adjustment_total(ledger, adjustment) - adjustment_total(today->ledger, adjustment);
    way->saving =
        num_cents(num_sub(ledger_total(today->ledger, VIEW_AMORTIZED), ledger_total(ledger, VIEW_AMORTIZED))).value;
    if (way->type == WAY_TERM && way->others < 0 && change < 0 && way->saving > 0)
        way->spilled = way->saving * way->others / change;
    way->estimated =
        ledger_line_sum(ledger, VIEW_AMORTIZED, ledger_find_line(ledger, item->id), 0, ledger->months).estimated;
    if (!today->is_late && !way->objection && is_late(ledger->plan, item))
        way->objection = "misses the deadline";
}

static Plan *plan_with(const Way *way, const Plan *plan, const Book *book, GError **error) {
    g_autoptr(Document) document = document_copy(plan->document);
    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(g_free);
    if (!step_edit_apply(plan, way->edits, way->edit_count, document, changes, error) ||
        !step_edit_add(way->additions, document, error) || !quotes_follow(plan->document, document, error))
        return NULL;
    return plan_resolve(document, way->type == WAY_REGION ? book : plan->book, plan->today, error);
}

static void cost_way(Way *way, Capacity *capacity, const Today *today, const Book *book) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Plan) plan = plan_with(way, capacity->need.plan, book, &error);
    if (!plan) {
        way->failure = arena_strdup(capacity->arena, error_brief(error));
        return;
    }
    g_autoptr(Ledger) ledger = ledger_evaluate(plan, (LedgerOptions){.amortized_only = true});
    if (!ledger->failure) {
        read_costs(way, &capacity->need, today, ledger);
        return;
    }
    way->failure = way->advice = arena_strdup(capacity->arena, ledger->failure);
    for (const Line *line = ledger->lines; line < ledger->lines + ledger->item_count; line++) {
        if (!line->failure || !line->brief)
            continue;
        way->failure = line->item->id == capacity->need.item->id
                           ? arena_strdup(capacity->arena, line->brief)
                           : arena_printf(capacity->arena, "%s could not follow: %s", line->item->name, line->brief);
        return;
    }
}

/* On-demand hours that commitments cover are not what a reader means by on demand. */
static void cost_current(Way *way, const Need *need, const Today *today) {
    read_costs(way, need, today, today->ledger);
    if (way->type != WAY_ON_DEMAND ||
        !today->ledger->lines[ledger_find_line(today->ledger, need->item->id)].is_coverable)
        return;
    g_autoptr(Ledger) alone = ledger_evaluate(need->plan, (LedgerOptions){.only = need->item, .amortized_only = true});
    if (way->usage > line_total(alone, 0) - 1)
        return;
    way->type = WAY_NOW;
    way->is_committed = true;
    way->fixed = fmax(way->usage - avoidable_cost(need->plan, need->item), 0);
    way->name = "As committed";
    way->words = "it on the plan's commitments";
    way->drawback = "owed, used or not";
}

static int standing(const Way *way) {
    if (way->failure)
        return 2;
    return way->objection != NULL;
}

/* A saving of a few dollars is rounding, so such ways keep their order: today's first, then the freest. */
static int compare_ways(const void *first, const void *second) {
    const Way *a = first;
    const Way *b = second;
    if (standing(a) != standing(b))
        return standing(a) - standing(b);
    double gap = round(way_own_saving(b) / 100) - round(way_own_saving(a) / 100);
    if (gap == 0 && (a->is_current || b->is_current))
        return b->is_current - a->is_current;
    return (gap > 0) - (gap < 0);
}

void capacity_rank(Capacity *capacity) {
    g_array_sort(capacity->ways, compare_ways);
}

Capacity *capacity_compare(const Plan *plan, const Item *item, const Book *book, const gint *cancelled) {
    g_autoptr(Capacity) capacity = g_new0(Capacity, 1);
    capacity->arena = arena_new();
    g_autoptr(Ledger) ledger = ledger_evaluate(plan, (LedgerOptions){0});
    if (!ledger_check(ledger, &capacity->error) || !need_read(&capacity->need, plan, item, &capacity->error))
        return g_steal_pointer(&capacity);
    Today today = {ledger, whole_cost(ledger, item), items_total(ledger), is_late(plan, item)};
    if (item->kind == &fleet_kind)
        capacity->idle = fleet_idle_share(ledger, ledger_find_line(ledger, item->id));
    capacity->ways = ways_list(&capacity->need, book, capacity->arena);
    for (guint i = 0; i < capacity->ways->len; i++) {
        Way *way = &g_array_index(capacity->ways, Way, i);
        if (cancelled && g_atomic_int_get(cancelled))
            return NULL;
        if (way->is_current)
            cost_current(way, &capacity->need, &today);
        else if (!way->failure)
            cost_way(way, capacity, &today, book);
    }
    capacity_rank(capacity);
    return g_steal_pointer(&capacity);
}

void capacity_free(Capacity *capacity) {
    if (!capacity)
        return;
    g_clear_pointer(&capacity->ways, g_array_unref);
    g_clear_error(&capacity->error);
    arena_free(capacity->arena);
    g_free(capacity);
}

const Way *capacity_current(const Capacity *capacity) {
    guint index = 0;
    while (!capacity_way(capacity, index)->is_current)
        index++;
    return capacity_way(capacity, index);
}

#include "core/analysis/advice/agenda.h"

#include "core/base/cancel.h"
#include "core/base/text.h"
#include "core/plan/billed.h"
#include "core/plan/settings.h"

/* A search with what it was for. Agendas that differ only in their ticks share one. */
typedef struct SharedSearch {
    Advice *advice;
    Document *document; /* without ticks or a target */
    const Book *book;
    double budget_fx;
} SharedSearch;

static void search_clear(void *data) {
    SharedSearch *search = data;
    advice_free(search->advice);
    document_free(search->document);
}

bool agenda_is_set(const Document *document) {
    return document_get(document, "advise.take") || document_get(document, "advise.cut");
}

void agenda_unset(Document *document) {
    const Section *found = document_find(document, &advice_settings, NULL);
    Section *section = found ? document_edit(document, found->id) : NULL;
    if (!section)
        return;
    section_drop(section, advice_settings.fields[ADVICE_TAKE].key);
    section_drop(section, advice_settings.fields[ADVICE_CUT].key);
    if (!section_count(section))
        document_remove(document, section->id);
}

/* A field of the commitment that a move buys; NULL for any other move. */
static const char *bought_text(const Move *move, const char *key) {
    for (int i = 0; move->type == MOVE_COMMITMENT && i < move->edit_count; i++)
        if (g_str_equal(move->edits[i].key, key))
            return move->edits[i].value;
    return NULL;
}

static Month month_bought(const Move *move, Month otherwise) {
    const char *text = bought_text(move, "from");
    Month from = otherwise;
    return text && month_parse_stored(text, &from, NULL) ? from : otherwise;
}

guint agenda_outlasting(const Agenda *agenda, const Plan *plan) {
    guint count = 0;
    for (guint i = 0; i < agenda->steps->len; i++) {
        const Move *step = move_at(agenda->steps, i);
        const char *text = bought_text(step, "option");
        Option option = OPTION_ON_DEMAND;
        if (text && option_parse(text, &option, NULL))
            count += month_bought(step, plan->start) + 12 * option_years(option) - 1 > plan_last_month(plan);
    }
    return count;
}

/* Dollars at the exchange rate of a move's month. */
static double displayed(const Plan *plan, const Move *move, double usd) {
    Scope settings = scope_start(plan, plan->items, NULL);
    settings.month = month_bought(move, plan->start);
    return plan_displayed(&settings, num(usd)).value;
}

double agenda_upfront(const Plan *plan, const Move *moves, guint count) {
    double cash = 0;
    for (const Move *move = moves; count && move < moves + count; move++)
        cash += displayed(plan, move, move->upfront_usd);
    return cash;
}

double agenda_term_saving(const Plan *plan, const Move *purchase) {
    return money_usd(money_cents(displayed(plan, purchase, purchase->term_usd)));
}

PurchaseGap agenda_purchase_gap(const GArray *steps, const Plan *plan) {
    Cents saved = 0;
    double terms = 0;
    double within = 0;
    for (guint i = steps->len; i-- > 0 && move_at(steps, i)->type == MOVE_COMMITMENT;) {
        const Move *step = move_at(steps, i);
        saved = step->before - move_at(steps, steps->len - 1)->after;
        terms += agenda_term_saving(plan, step);
        within += money_usd(money_cents(displayed(plan, step, step->screened)));
    }
    return (PurchaseGap){within - terms, money_usd(saved) - within};
}

/* ---- The ticked steps ---- */

/* The text holds a name with a space for each comma; such a pick needs the item's id. */
static void name_items(GArray *picks, const Plan *plan) {
    for (const Item *item = plan->items; item < plan->items + plan->item_count; item++)
        for (guint i = 0; item->name && strchr(item->name, ',') && i < picks->len; i++) {
            Pick *pick = &g_array_index(picks, Pick, i);
            if (rules_have((char *[]){(char *)pick->name, NULL}, item->name))
                pick->item = item->id;
        }
}

static void tick_steps(GArray *picks, const GArray *steps) {
    for (guint i = 0; i < steps->len; i++)
        ticks_put(picks, tick_of(move_at(steps, i)));
}

static bool take_ticked(Agenda *agenda, const Plan *plan, const char *text, const gint *cancelled) {
    agenda->source = AGENDA_TICKED;
    agenda->picks = ticks_parse(text, NULL);
    name_items(agenda->picks, plan);
    agenda->chosen = advice_for(plan, (const Pick *)agenda->picks->data, agenda->picks->len, cancelled);
    if (!agenda->chosen)
        return false;
    agenda->steps = g_array_ref(agenda->chosen->steps);
    agenda->taken = agenda->chosen;
    g_autoptr(GArray) made = ticks_new();
    tick_steps(made, agenda->steps);
    for (guint i = 0; i < agenda->picks->len; i++)
        if (ticks_find(made, *tick_at(agenda->picks, i)) < 0)
            ticks_put(agenda->unanswered, *tick_at(agenda->picks, i));
    return true;
}

static bool take_advised(Agenda *agenda, const Plan *plan, double target, const gint *cancelled) {
    agenda->target = target;
    if (target > 0 && agenda->advice->is_final) {
        agenda->chosen = advice_for_target(agenda->advice, plan, target, cancelled);
        if (!agenda->chosen)
            return false;
        agenda->source = agenda->chosen->steps->len ? AGENDA_TARGET : AGENDA_OUT_OF_REACH;
    }
    agenda->taken = agenda->source == AGENDA_TARGET ? agenda->chosen : agenda->advice;
    agenda->steps = g_array_ref(agenda->taken->steps);
    agenda->picks = ticks_new();
    tick_steps(agenda->picks, agenda->steps);
    int buying = ticks_find(agenda->picks, (Pick){MOVE_COMMITMENT});
    if (agenda->source == AGENDA_TARGET && buying >= 0)
        g_array_index(agenda->picks, Pick, buying).purchases = advice_count_purchases(agenda->steps);
    return true;
}

/* ---- The lines ---- */

typedef struct {
    Agenda *agenda;
    const Plan *plan;
    GHashTable *positions; /* a key to its line, counted from 1 */
} Listing;

static bool shares_totals(const GArray *steps, guint index, guint other) {
    return other < steps->len && move_at(steps, other)->after == move_at(steps, index)->after &&
           move_at(steps, other)->before == move_at(steps, index)->before;
}

static AgendaLine *add_line(const Listing *listing, const Move *move, const char *key, AgendaPart part) {
    GArray *lines = listing->agenda->lines;
    AgendaLine line = {move, key, part, .rank = part == PART_PURCHASES ? 0 : move_saving(move)};
    g_array_append_val(lines, line);
    return &g_array_index(lines, AgendaLine, lines->len - 1);
}

/* The line with the move's key, which is added to `part` if there is none. Each purchase gets a line of its own. */
static AgendaLine *line_for(const Listing *listing, const Move *move, AgendaPart part) {
    g_autofree char *typed = tick_key(tick_of(move));
    guint position = GPOINTER_TO_UINT(g_hash_table_lookup(listing->positions, typed));
    if (position)
        return &g_array_index(listing->agenda->lines, AgendaLine, position - 1);
    const char *key = arena_strdup(listing->agenda->arena, typed);
    if (move->type == MOVE_COMMITMENT)
        return add_line(listing, move, key, PART_PURCHASES);
    g_hash_table_insert(listing->positions, (char *)key, GUINT_TO_POINTER(listing->agenda->lines->len + 1));
    bool is_trifle = part != PART_TO_TEST && advice_status(listing->agenda->advice, move) == STATUS_TRIFLE;
    return add_line(listing, move, key, is_trifle ? PART_TRIFLES : part);
}

static void list_offers(const Listing *listing) {
    const Advice *advice = listing->agenda->advice;
    const GArray *steps = listing->agenda->steps;
    bool buys = steps->len && move_at(steps, steps->len - 1)->type == MOVE_COMMITMENT;
    for (guint i = 0; i < advice->steps->len; i++) {
        bool is_lumped = shares_totals(advice->steps, i, i + 1) || shares_totals(advice->steps, i, i - 1);
        if (move_at(advice->steps, i)->type != MOVE_COMMITMENT || !buys)
            line_for(listing, move_at(advice->steps, i), is_lumped ? PART_TRIFLES : PART_MOVES);
    }
    for (guint i = 0; i < advice->moves->len; i++)
        if (move_at(advice->moves, i)->type != MOVE_COMMITMENT)
            line_for(listing, move_at(advice->moves, i), PART_OTHERS)->alone = move_at(advice->moves, i);
    for (guint i = 0; i < advice->worth_testing->len; i++)
        line_for(listing, move_at(advice->worth_testing, i), PART_TO_TEST)->alone = move_at(advice->worth_testing, i);
}

static Month start_of(const Listing *listing, const Move *step) {
    const GArray *picks = listing->agenda->picks;
    int index = ticks_find(picks, tick_of(step));
    Month from = index < 0 ? 0 : tick_at(picks, (guint)index)->from;
    return MAX(month_bought(step, from), plan_first_unbilled(listing->plan));
}

static int compare_lines(const void *first, const void *second) {
    const AgendaLine *a = first;
    const AgendaLine *b = second;
    return a->part != b->part ? (int)a->part - (int)b->part : (a->rank < b->rank) - (a->rank > b->rank);
}

static void list_lines(Agenda *agenda, const Plan *plan) {
    g_autoptr(GHashTable) positions = g_hash_table_new(g_str_hash, g_str_equal);
    Listing listing = {agenda, plan, positions};
    list_offers(&listing);
    for (guint i = 0; i < agenda->steps->len; i++) {
        const Move *step = move_at(agenda->steps, i);
        AgendaLine *line = line_for(&listing, step, step->to_test ? PART_TO_TEST : PART_OTHERS);
        if (line->is_ticked)
            line = add_line(&listing, step, line->key, line->part);
        line->move = step;
        line->is_ticked = true;
        line->has_saving = !move_saving(step) || !shares_totals(agenda->steps, i, i + 1);
        line->from = start_of(&listing, step);
    }
    g_array_sort(agenda->lines, compare_lines);
}

Cents agenda_estimated(const Agenda *agenda) {
    Cents cents = 0;
    bool is_estimated = false;
    for (guint i = 0; i < agenda->steps->len; i++) {
        is_estimated |= move_at(agenda->steps, i)->estimated;
        if (shares_totals(agenda->steps, i, i + 1))
            continue;
        cents += is_estimated ? move_saving(move_at(agenda->steps, i)) : 0;
        is_estimated = false;
    }
    return cents;
}

const Move *agenda_move_to_settle(const Agenda *agenda, const Covered *covered) {
    const AgendaLine *largest = NULL;
    for (guint i = 0; i < agenda->lines->len; i++) {
        const AgendaLine *line = agenda_line(agenda, i);
        bool is_open = !line->is_ticked && (line->part == PART_MOVES || line->part == PART_TO_TEST);
        if (is_open && covered_has(covered, line->move->item) && (!largest || line->rank > largest->rank))
            largest = line;
    }
    return largest ? largest->move : NULL;
}

/* ---- Making one ---- */

/* Takes over a reference to the search. */
static Agenda *agenda_on(SharedSearch *search, const Plan *plan, const gint *cancelled) {
    g_autoptr(Agenda) agenda = g_new(Agenda, 1);
    *agenda = (Agenda){arena_new(), search->advice, .unanswered = ticks_new(),
                       .lines = g_array_new(FALSE, FALSE, sizeof(AgendaLine)), .search = search};
    if (!search->advice)
        return NULL;
    Scope settings = scope_start(plan, plan_find(plan, &advice_settings, NULL), NULL);
    double target = scope_has(&settings, ADVICE_CUT) ? scope_number(&settings, ADVICE_CUT).value : 0;
    if (!(scope_has(&settings, ADVICE_TAKE)
              ? take_ticked(agenda, plan, scope_step(&settings, ADVICE_TAKE)->text, cancelled)
              : take_advised(agenda, plan, target, cancelled)))
        return NULL;
    agenda->after = agenda->steps->len ? move_at(agenda->steps, agenda->steps->len - 1)->after : search->advice->total;
    agenda->is_final = search->advice->is_final;
    list_lines(agenda, plan);
    return is_cancelled(cancelled) ? NULL : g_steal_pointer(&agenda);
}

static SharedSearch *search_new(const Plan *plan, Advice *advice) {
    SharedSearch *search = g_atomic_rc_box_new(SharedSearch);
    *search = (SharedSearch){advice, document_copy(plan->document), plan->book, plan->budget_fx};
    agenda_unset(search->document);
    return search;
}

static bool search_suits(const SharedSearch *search, const Plan *plan) {
    g_autoptr(Document) unticked = document_copy(plan->document);
    agenda_unset(unticked);
    return search->book == plan->book && search->budget_fx == plan->budget_fx &&
           document_equal(search->document, unticked);
}

Agenda *agenda_new(const Plan *plan, const gint *cancelled) {
    Agenda *agenda = agenda_on(search_new(plan, advice_new(plan, cancelled)), plan, cancelled);
    if (agenda)
        agenda->is_final = true;
    return agenda;
}

Advice *agenda_advice(const Plan *plan, const gint *cancelled) {
    Scope settings = scope_start(plan, plan_find(plan, &advice_settings, NULL), NULL);
    if (scope_has(&settings, ADVICE_TAKE)) {
        g_autoptr(GArray) picks = ticks_parse(scope_step(&settings, ADVICE_TAKE)->text, NULL);
        name_items(picks, plan);
        return advice_for(plan, (const Pick *)picks->data, picks->len, cancelled);
    }
    g_autoptr(Advice) best = advice_new(plan, cancelled);
    if (!best || !scope_has(&settings, ADVICE_CUT))
        return g_steal_pointer(&best);
    g_autoptr(Advice) fewest = advice_for_target(best, plan, scope_number(&settings, ADVICE_CUT).value, cancelled);
    return !fewest || fewest->steps->len ? g_steal_pointer(&fewest) : g_steal_pointer(&best);
}

Agenda *agenda_improve(const Plan *plan, const Agenda *last, const gint *cancelled) {
    if (!last || !search_suits(last->search, plan))
        return agenda_on(search_new(plan, advice_first(plan, cancelled)), plan, cancelled);
    if (!last->advice->is_final)
        return agenda_new(plan, cancelled);
    return agenda_on(g_atomic_rc_box_acquire(last->search), plan, cancelled);
}

void agenda_free(Agenda *agenda) {
    if (!agenda)
        return;
    g_clear_pointer(&agenda->steps, g_array_unref);
    g_clear_pointer(&agenda->picks, g_array_unref);
    g_array_unref(agenda->unanswered);
    g_array_unref(agenda->lines);
    advice_free(agenda->chosen);
    g_atomic_rc_box_release_full(agenda->search, search_clear);
    arena_free(agenda->arena);
    g_free(agenda);
}

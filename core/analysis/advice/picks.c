#include "core/analysis/advice/picks.h"

#include <string.h>

#include "core/analysis/advice/routes.h"
#include "core/analysis/commit/commit.h"
#include "core/analysis/commit/ladder.h"
#include "core/base/cancel.h"
#include "core/base/text.h"

typedef struct {
    Advice *advice;
    const Plan *plan;
    const gint *cancelled;
    Document *dated;   /* with the steps so far */
    Document *undated; /* the same as if all began at once, which is what the next move is proposed on */
    guint singly;      /* how many steps of a type are costed by themselves */
} Walk;

static int compare_picks(const void *first, const void *second) {
    const Pick *a = first;
    const Pick *b = second;
    if (a->from != b->from)
        return a->from < b->from ? -1 : 1;
    return a->type != b->type ? (int)a->type - (int)b->type : a->is_to_test - b->is_to_test;
}

/* When one step of a field's text begins. */
static Month piece_from(const char *piece) {
    const char *suffix = value_date_suffix(piece);
    Month from = MONTH_EARLIEST;
    return suffix && month_parse_stored(suffix + strlen(" from "), &from, NULL) ? from : MONTH_EARLIEST;
}

/* The text of a field that is `old` until a month, and `new` from then on. Either may be NULL. */
static const char *spliced(const Field *field, const char *old, const char *new, Month from, Arena *arena) {
    g_auto(GStrv) before = g_strsplit(old ? old : "", ";", -1);
    g_auto(GStrv) after = g_strsplit(new ? new : "", ";", -1);
    g_autoptr(GString) text = g_string_new(NULL);
    for (char **piece = before; *piece; piece++)
        if (*g_strstrip(*piece) && piece_from(*piece) < from)
            g_string_append_printf(text, "%s; ", *piece);
    const char *current = field->fallback ? field->fallback : "none";
    char **piece = after;
    for (; *piece && piece_from(g_strstrip(*piece)) <= from; piece++)
        current = **piece ? *piece : current;
    const char *suffix = value_date_suffix(current);
    g_string_append_len(text, current, suffix ? suffix - current : -1);
    g_string_append_printf(text, " from %s", month_iso(from).text);
    for (; *piece; piece++)
        g_string_append_printf(text, "; %s", g_strstrip(*piece));
    return arena_strdup(arena, text->str);
}

/* A move's additions, each item of them with a first month. */
static const char *const *additions_from(const char *const *additions, Month from, Arena *arena) {
    guint count = g_strv_length((char **)additions);
    const char **dated = ARENA_NEW(arena, const char *, 2 * count + 1);
    for (guint i = 0; i < count; i += 2) {
        dated[i] = additions[i];
        dated[i + 1] = additions[i + 1];
        dated[count + i] = arena_printf(arena, "%.*s.from", (int)(strrchr(dated[i], '.') - dated[i]), dated[i]);
        dated[count + i + 1] = arena_strdup(arena, month_iso(from).text);
    }
    dated[2 * (gsize)count] = NULL;
    return dated;
}

/* Gives the move edits that begin in a month. False if one of its fields takes no dates. */
static bool put_off(const Walk *walk, Move *move, Month from) {
    Arena *arena = walk->advice->arena;
    const Section *section = document_section(walk->dated, move->item);
    MoveEdit *edits = arena_copy(arena, move->edits, sizeof(MoveEdit) * (size_t)move->edit_count);
    for (MoveEdit *edit = edits; edit < edits + move->edit_count; edit++) {
        const Field *field = move->kind->fields;
        while (strcmp(field->key, edit->key) != 0)
            field++;
        if (field->flags & FIELD_FIXED)
            return false;
        edit->value = spliced(field, section_text(section, edit->key), edit->value, from, arena);
    }
    move->edits = edits;
    move->additions = move->additions ? additions_from(move->additions, from, arena) : NULL;
    return true;
}

/* Makes moves that are costed together, unless the plan then cannot be costed. */
static void take(Walk *walk, const Move *moves, guint count, Month from) {
    Advice *advice = walk->advice;
    g_autoptr(Document) dated = document_copy(walk->dated);
    g_autoptr(Document) undated = document_copy(walk->undated);
    guint first = advice->steps->len;
    for (guint i = 0; i < count; i++) {
        Move step = moves[i];
        if (from && !put_off(walk, &step, from))
            continue;
        move_apply(&moves[i], undated);
        move_apply(&step, dated);
        g_array_append_val(advice->steps, step);
    }
    Num after = is_cancelled(walk->cancelled) ? num(NAN) : move_total(walk->plan, dated);
    if (!num_known(after)) {
        g_array_set_size(advice->steps, first);
        return;
    }
    for (guint i = first; i < advice->steps->len; i++) {
        g_array_index(advice->steps, Move, i).before = advice->combined;
        g_array_index(advice->steps, Move, i).after = money_cents(after.value);
    }
    advice->combined = money_cents(after.value);
    document_free(walk->dated);
    document_free(walk->undated);
    walk->dated = g_steal_pointer(&dated);
    walk->undated = g_steal_pointer(&undated);
}

static void take_all(Walk *walk, const GArray *moves, Month from) {
    guint singly = MIN(moves->len, walk->singly);
    for (guint i = 0; i < singly; i++)
        take(walk, move_at(moves, i), 1, from);
    if (singly < moves->len)
        take(walk, move_at(moves, singly), moves->len - singly, from);
}

/* The set of their items' ids. */
static GHashTable *picked_items(const Plan *plan, const Pick *picks, guint count) {
    GHashTable *ids = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const Pick *pick = picks; pick < picks + count; pick++)
        if (pick->item)
            g_hash_table_add(ids, GUINT_TO_POINTER(pick->item));
        else
            g_hash_table_add(names, text_fold(pick->name));
    for (int i = 0; g_hash_table_size(names) && i < plan->item_count; i++) {
        g_autofree char *name = text_fold(plan->items[i].name);
        if (g_hash_table_contains(names, name))
            g_hash_table_add(ids, GUINT_TO_POINTER(plan->items[i].id));
    }
    return ids;
}

/* Picks of one type and month. */
static void take_alike(Walk *walk, const Pick *picks, guint count) {
    g_autoptr(Plan) plan = plan_resolve(walk->undated, walk->plan->book, walk->plan->today, NULL);
    if (!plan)
        return;
    g_autoptr(GHashTable) picked = picked_items(plan, picks, count);
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(Move));
    moves_for_items(plan, picks->type, picked, walk->advice->arena, walk->cancelled, moves);
    for (guint i = moves->len; i-- > 0;)
        if ((move_at(moves, i)->to_test != NULL) != picks->is_to_test)
            g_array_remove_index_fast(moves, i);
    g_array_sort(moves, compare_screened);
    take_all(walk, moves, picks->from);
}

static void take_purchases(Walk *walk, const Pick *pick) {
    g_autoptr(Document) document = document_copy(walk->dated);
    if (pick->from)
        section_put(document_ensure(document, &commit_settings, NULL, NULL), commit_settings.fields[COMMIT_FROM].key,
                    month_iso(pick->from).text);
    g_autoptr(Plan) plan = plan_resolve(document, walk->plan->book, walk->plan->today, NULL);
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(Move));
    if (!plan)
        return;
    g_autoptr(GArray) ladder = ladder_of_plan(plan, walk->singly != PICKS_TRIAL, walk->cancelled);
    if (pick->purchases && pick->purchases < ladder->len)
        g_array_set_size(ladder, pick->purchases);
    moves_for_commitments(plan, ladder, walk->advice->arena, moves);
    if (walk->singly != PICKS_TRIAL)
        walk->advice->covered = covered_by(plan, (const Purchase *)(void *)ladder->data, ladder->len);
    take_all(walk, moves, 0);
}

void picks_take(Advice *advice, const Plan *plan, const Pick *picks, guint count, guint singly, const gint *cancelled) {
    g_auto(GStrv) forbidden = rules_list(plan, ADVICE_FORBID);
    g_autoptr(GArray) sorted = g_array_new(FALSE, FALSE, sizeof(Pick));
    const Pick *purchase = NULL;
    for (guint i = 0; i < count; i++) {
        Pick pick = picks[i];
        pick.from = pick.from > plan->start ? pick.from : 0;
        if (rules_have(forbidden, move_names[pick.type]))
            continue;
        if (pick.type == MOVE_COMMITMENT)
            purchase = &picks[i];
        else
            g_array_append_val(sorted, pick);
    }
    g_array_sort(sorted, compare_picks);
    Walk walk = {advice, plan, cancelled, document_copy(plan->document), document_copy(plan->document), singly};
    for (guint first = 0, end = 0; first < sorted->len; first = end) {
        const Pick *pick = &g_array_index(sorted, Pick, first);
        while (end < sorted->len && compare_picks(pick, &g_array_index(sorted, Pick, end)) == 0)
            end++;
        take_alike(&walk, pick, end - first);
    }
    document_free(advice->moved);
    advice->moved = document_copy(walk.dated);
    if (purchase)
        take_purchases(&walk, purchase);
    document_free(walk.dated);
    document_free(walk.undated);
}

Advice *advice_blank(const Plan *plan, Cents total) {
    Advice *advice = g_new(Advice, 1);
    *advice = (Advice){.arena = arena_new(),
                       .total = total,
                       .combined = total,
                       .moves = g_array_new(FALSE, FALSE, sizeof(Move)),
                       .worth_testing = g_array_new(FALSE, FALSE, sizeof(Move)),
                       .steps = g_array_new(FALSE, FALSE, sizeof(Move)),
                       .moved = document_copy(plan->document),
                       .is_final = true};
    return advice;
}

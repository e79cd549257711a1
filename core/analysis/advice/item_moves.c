/* The moves that change one item. Each is tried in a small document that holds that item alone. */
#include <string.h>

#include "core/analysis/advice/fit.h"
#include "core/analysis/advice/move.h"
#include "core/analysis/advice/shrink.h"
#include "core/analysis/advice/way_moves.h"
#include "core/analysis/alone.h"
#include "core/analysis/ready.h"
#include "core/analysis/swap.h"
#include "core/base/cancel.h"
#include "core/items/compute.h"
#include "core/plan/quotes.h"
#include "core/plan/step_edit.h"
#include "core/prices/instance.h"

typedef struct {
    Scope scope;
    Section *section; /* a copy of the item's, to change */
    Arena *arena;
    /* The one to try, for a type of move that has several. */
    const char *region;
    const Fit *fit;
    const Way *way;
} MoveDraft;

/* Edits the draft and words the move, or returns false where it does not apply. */
typedef bool (*Proposer)(const MoveDraft *draft, Move *move);

static void apply_ready(const MoveDraft *draft, const char *name) {
    for (const ReadyWhatif *ready = ready_whatifs; ready->name; ready++)
        if (strcmp(ready->name, name) == 0)
            ready->change(&draft->scope, draft->section, NULL);
}

static bool propose_way(const MoveDraft *draft, Move *move) {
    step_edit_section(draft->scope.plan, draft->way->edits, draft->way->edit_count, draft->section);
    way_moves_word(&draft->scope, draft->way, draft->arena, move);
    return true;
}

/* What the item uses once a document's edits are made. Gives the plan that `need` points into, or NULL. */
static Plan *need_after(const MoveDraft *draft, const Document *edited, Need *need) {
    const Plan *plan = draft->scope.plan;
    const Item *item = draft->scope.item;
    g_autoptr(Plan) moved = plan_resolve(edited, plan->book, plan->today, NULL);
    return moved && need_read(need, moved, plan_find(moved, item->kind, item->name), NULL) ? g_steal_pointer(&moved)
                                                                                           : NULL;
}

/* At other prices `auto` may choose other chips, to which the work would have to be ported. That is a move of its own,
 * with its own catch, so a move that only buys differently names today's type. */
static void keep_type(const MoveDraft *draft, Move *move) {
    const Plan *plan = draft->scope.plan;
    const Item *item = draft->scope.item;
    int field = kind_role(item->kind, ROLE_INSTANCE);
    Need before;
    Need after;
    if (field < 0 || scope_step(&draft->scope, field)->instance)
        return;
    move_record(move, item->section, draft->section, draft->arena);
    if (move->edit_count == 0 || !need_read(&before, plan, item, NULL))
        return;
    g_autoptr(Document) edited = alone_document(plan, item, NULL);
    move_apply(move, edited);
    g_autoptr(Plan) moved = need_after(draft, edited, &after);
    if (moved && after.instance != before.instance)
        step_edit_section(plan, &(FieldEdit){item, field, before.instance->name}, 1, draft->section);
}

static bool propose_platform(const MoveDraft *draft, Move *move) {
    if (quote_key(draft->section))
        return false;
    apply_ready(draft, "Leave SageMaker");
    keep_type(draft, move);
    move->title = "EC2 in place of SageMaker";
    move->reason = "The same instances cost less without SageMaker's markup.";
    move->drawback = "You run the notebooks, images and training jobs yourself, and that work is not costed.";
    return true;
}

static const char SMALLER_CLUSTER[] = "A smaller cluster has less room for peaks, so jobs may queue.";

static bool propose_shrinking(const MoveDraft *draft, Move *move) {
    int count = shrink_to_peak(&draft->scope, draft->section);
    move->title = arena_printf(draft->arena, "Shrink to %d instance%s", count, count == 1 ? "" : "s");
    move->reason = "Its shares and the work on it fit on that many in their busiest month.";
    move->drawback = SMALLER_CLUSTER;
    return count > 0;
}

static bool propose_idle(const MoveDraft *draft, Move *move) {
    if (draft->scope.item->has_spare_hours)
        return propose_shrinking(draft, move);
    int idle = kind_role(draft->section->kind, ROLE_IDLE);
    if (idle < 0)
        return false;
    apply_ready(draft, "Cut idle time");
    move->title = "Stop idle time";
    move->reason = arena_printf(draft->arena, "%s of its paid hours do no work.",
                                format_rounded(scope_number(&draft->scope, idle).value, UNIT_SHARE, NULL).text);
    move->drawback = kind_role(draft->section->kind, ROLE_INSTANCE_COUNT) >= 0
                         ? SMALLER_CLUSTER
                         : "Idle instances must be stopped every time, and people wait for them to start.";
    return true;
}

static bool propose_spot(const MoveDraft *draft, Move *move) {
    const Item *item = draft->scope.item;
    int field = kind_role(item->kind, ROLE_INTERRUPTIBLE);
    if (field < 0)
        return false;
    for (int step = 0; step < item->values[field].count; step++)
        if (!item->values[field].steps[step].index)
            return false;
    if (draft->way)
        return propose_way(draft, move);
    apply_ready(draft, "Move to spot");
    keep_type(draft, move);
    move->title = "Run on spot";
    move->reason = "It is marked interruptible, and spot capacity costs less.";
    move->drawback =
        kind_role(item->kind, ROLE_RESTART_TIME) >= 0
            ? "Lost work is costed, but waiting for capacity is not; a run may take longer."
            : "AWS can take it back at two minutes' notice, the price moves, and repeated work is not costed.";
    return true;
}

static bool word_move(const Suggestion *suggestion, Move *move) {
    move->title = suggestion->title;
    move->reason = suggestion->reason;
    move->drawback = suggestion->drawback;
    return true;
}

static bool propose_suggested(const MoveDraft *draft, bool (*suggest)(const Scope *, Arena *, Suggestion *),
                              Move *move) {
    Suggestion other = {0};
    if (!suggest || !suggest(&draft->scope, draft->arena, &other))
        return false;
    const FieldEdit edits[] = {{draft->scope.item, other.field, other.value ? other.value : ""},
                               {draft->scope.item, other.second_field, other.second_value}};
    step_edit_section(draft->scope.plan, edits, other.second_value ? 2 : 1, draft->section);
    return word_move(&other, move);
}

static bool propose_alternative(const MoveDraft *draft, Move *move) {
    return propose_suggested(draft, draft->section->kind->suggest, move);
}

static const OwnMove *own_move(const MoveDraft *draft, MoveType type) {
    const OwnMove *own = draft->section->kind->own_moves;
    while (own && own->name && strcmp(own->name, move_names[type]) != 0)
        own++;
    return own && own->name ? own : NULL;
}

static bool propose_own(const MoveDraft *draft, Move *move) {
    const OwnMove *own = own_move(draft, move->type);
    return own && propose_suggested(draft, own->suggest, move);
}

/* For an item that could move to an API, any other host is such a move too, and is forbidden with it. */
static bool propose_host(const MoveDraft *draft, Move *move) {
    g_auto(GStrv) forbidden = rules_list(draft->scope.plan, ADVICE_FORBID);
    const OwnMove *api = rules_have(forbidden, move_names[MOVE_API]) ? own_move(draft, MOVE_API) : NULL;
    return !(api && api->suggest(&draft->scope, draft->arena, &(Suggestion){0})) && propose_own(draft, move);
}

static Label speed_words(double speed) {
    return speed >= 2 ? label_printf("%.1f times", speed) : label_printf("%.0f%% of", 100 * speed);
}

static void mark_hopeful(Move *move, SpeedRange speeds, double break_even, Arena *arena) {
    move->break_even = break_even;
    Label range = speeds.low < speeds.high ? label_printf("%.2f to %.2f", speeds.low, speeds.high)
                                           : label_printf("~%.2f", speeds.estimate);
    move->to_test = arena_printf(arena, "Time a job: it breaks even at %.2f times today's speed, and may reach %s.",
                                 break_even, range.text);
}

static const char *fit_reason(const MoveDraft *draft) {
    const Fit *fit = draft->fit;
    double needed_gb = fit_gpu_memory(draft->scope.plan, draft->scope.item);
    Label holds =
        needed_gb > 0 ? label_printf("holds the %g GB needed on a GPU", needed_gb) : (Label){"has no less memory"};
    if (fit->costed_speed < fit->speeds.estimate)
        return arena_printf(draft->arena, "%s %s, and costs less without counting on more speed.", fit->instance->name,
                            holds.text);
    return arena_printf(draft->arena, "%s %s, and does the same work for less %s%s the speed.", fit->instance->name,
                        holds.text, fit->costed_speed > fit->speeds.estimate ? "if it reaches " : "at ~",
                        speed_words(fit->costed_speed).text);
}

static Label speed_catch(const Fit *fit) {
    if (fit->break_even == 0 && fit->speeds.low < fit->costed_speed)
        return label_printf("It saves less, but still saves, at the low end: %s the speed.",
                            speed_words(fit->speeds.low).text);
    if (fit->costed_speed > 1)
        return (Label){"The work must use all of that speed."};
    return label_printf("%s", fit->costed_speed < 1 ? "Work takes longer or needs more instances."
                                                    : "Some work runs slower on it.");
}

static bool propose_fit(const MoveDraft *draft, Move *move) {
    const Fit *fit = draft->fit;
    const Instance *other = fit->instance;
    const Instance *current = swap_current(draft->scope.plan, draft->scope.item);
    fit_apply(draft->scope.plan, draft->scope.item, fit, draft->section);
    move->title = arena_printf(draft->arena, "%s → %s", current->name, other->name);
    move->reason = fit_reason(draft);
    move->estimated = true;
    move->drawback =
        arena_printf(draft->arena, "%s%s", speed_catch(fit).text,
                     other->memory_gb < current->memory_gb
                         ? label_printf(" RAM falls from %g to %g GB.", current->memory_gb, other->memory_gb).text
                         : "");
    if (fit->break_even > 0)
        mark_hopeful(move, fit->speeds, fit->break_even, draft->arena);
    return true;
}

static bool propose_instance(const MoveDraft *draft, Move *move) {
    if (draft->fit)
        return propose_fit(draft, move);
    const Item *item = draft->scope.item;
    const Suggestion *own = item->kind->other_instance;
    /* With a measured speed, the move would trade that for an estimate, and count the gap as a saving. */
    if (!own || section_role_text(item->section, ROLE_SPEED))
        return false;
    section_put(draft->section, item->kind->fields[own->field].key, own->value);
    return word_move(own, move);
}

static bool propose_region(const MoveDraft *draft, Move *move) {
    const char *now = scope_region(&draft->scope);
    if (draft->region == now || quote_key(draft->section))
        return false;
    section_put(draft->section, "region", draft->region);
    move->title = arena_printf(draft->arena, "Move to %s", draft->region);
    move->reason = arena_printf(draft->arena, "Its prices are lower in %s than in %s.", draft->region, now);
    move->drawback = "Moving its data, and traffic to what stays behind, are not costed; check quotas there.";
    return true;
}

/* Batching and caching are proposed only where the item does not say what share is possible. */
static const struct {
    Proposer propose;
    MoveRisk risk;
    const char *to_test;
} move_types[MOVE_TYPE_COUNT] = {
    [MOVE_PLATFORM] = {propose_platform, MOVE_RISK_MEDIUM},
    [MOVE_IDLE] = {propose_idle, MOVE_RISK_LOW},
    [MOVE_SPOT] = {propose_spot, MOVE_RISK_MEDIUM},
    [MOVE_ALTERNATIVE] = {propose_alternative, MOVE_RISK_MEDIUM},
    [MOVE_API] = {propose_own, MOVE_RISK_MEDIUM},
    [MOVE_HOST] = {propose_host, MOVE_RISK_HIGH},
    [MOVE_PROFILE] = {propose_own, MOVE_RISK_LOW},
    [MOVE_BATCHING] = {propose_own, MOVE_RISK_MEDIUM,
                       "Find out what share of requests can wait a day, and set batch to it."},
    [MOVE_CACHING] = {propose_own, MOVE_RISK_LOW, "Measure what share of the input repeats, and set cached to it."},
    [MOVE_INSTANCE] = {propose_instance, MOVE_RISK_MEDIUM},
    [MOVE_REGION] = {propose_region, MOVE_RISK_HIGH},
    [MOVE_FLEET] = {propose_way, MOVE_RISK_LOW},
    [MOVE_BLOCK] = {propose_way, MOVE_RISK_HIGH},
    [MOVE_PROVIDER] = {propose_way, MOVE_RISK_HIGH},
};

static bool has_term_pricing(const Item *item) {
    int field = kind_role(item->kind, ROLE_PRICING);
    for (int step = 0; field >= 0 && step < item->values[field].count; step++) {
        const Portions *mix = item->values[field].steps[step].portions;
        if (mix && compute_term_share(mix) > 0)
            return true;
    }
    return false;
}

static double hourly_usd(const Need *need) {
    Scope scope = scope_start(need->plan, need->item, NULL);
    const Portions *mix = scope_step(&scope, kind_role(need->item->kind, ROLE_PRICING))->portions;
    return compute_mix_price(mix, instance_hour_offer(need->instance, need->region), NULL).value;
}

/* A kind that picks its own type does so by a model of each chip's speed. The same work costs less only while the new
 * type's speed makes up for its price, so the move is in doubt if that takes more than the low end. */
static void check_speed(const MoveDraft *draft, const Document *edited, Move *move) {
    const Plan *plan = draft->scope.plan;
    const Item *item = draft->scope.item;
    Need before;
    Need after;
    if (draft->fit || (move->type != MOVE_ALTERNATIVE && move->type != MOVE_INSTANCE) ||
        kind_role(item->kind, ROLE_ON_FLEET) < 0 || !need_read(&before, plan, item, NULL))
        return;
    g_autoptr(Plan) moved = need_after(draft, edited, &after);
    if (!moved || before.instance->chip == after.instance->chip)
        return;
    SpeedRange speeds = instance_speed_range(after.instance, before.instance);
    double break_even = hourly_usd(&after) / hourly_usd(&before);
    if (isnan(speeds.low) || isnan(break_even))
        move->to_test = "Time a job: nothing compares the two chips' speeds.";
    else if (break_even >= speeds.low)
        mark_hopeful(move, speeds, break_even, draft->arena);
}

/* Of rivals only one is paid for, and costing each of the others with all the rest would take their number squared. */
static bool is_unpaid_rival(const Plan *plan, const Item *item) {
    if (!item->kind->rival)
        return false;
    g_autoptr(Ledger) ledger = ledger_evaluate(plan, (LedgerOptions){.only = item, .amortized_only = true});
    return ledger_line_sum(ledger, VIEW_AMORTIZED, 0, 0, plan->months).value == 0;
}

/* The move's `screened` stays 0 if it does not apply or does not save. */
static Move try_move(MoveType type, MoveDraft draft) {
    const Plan *plan = draft.scope.plan;
    const Item *item = draft.scope.item;
    Move move = {type, .risk = move_types[type].risk, .to_test = move_types[type].to_test};
    g_autoptr(Document) scratch = document_new();
    draft.section = alone_copy(scratch, item->section);
    if (!move_types[type].propose(&draft, &move))
        return move;
    move_record(&move, item->section, draft.section, draft.arena);
    if (move.edit_count == 0 || is_unpaid_rival(plan, item))
        return move;
    g_autoptr(Document) alone = alone_document(plan, item, draft.way ? draft.way->host : NULL);
    g_autoptr(Document) edited = document_copy(alone);
    move_apply(&move, edited);
    Num before = move_total(plan, alone);
    Num after = move_total(plan, edited);
    move.screened = fmax(0, before.value - after.value);
    if (move.screened == 0)
        return move;
    move.estimated |= before.estimated || after.estimated;
    move.label = arena_printf(draft.arena, "%s: %s", item->name, move.title);
    check_speed(&draft, edited, &move);
    if (has_term_pricing(item))
        move.drawback = arena_printf(draft.arena, "%s Its reserved hours are taken as not yet bought.", move.drawback);
    return move;
}

/* The best of an item's moves of one type. */
typedef struct {
    MoveType type;
    Move sure, hopeful;
} BestMoves;

static void consider(BestMoves *best, MoveDraft draft) {
    Move move = try_move(best->type, draft);
    Move *kept = move.to_test ? &best->hopeful : &best->sure;
    if (move.screened > kept->screened)
        *kept = move;
}

static void consider_regions(BestMoves *best, MoveDraft draft) {
    g_auto(GStrv) regions = rules_list(draft.scope.plan, ADVICE_REGIONS);
    for (char **region = regions; *region; region++) {
        draft.region = book_region(draft.scope.plan->book, *region, NULL);
        if (draft.region)
            consider(best, draft);
    }
}

static void consider_fits(BestMoves *best, MoveDraft draft) {
    Fits fits = fit_cheapest(draft.scope.plan, draft.scope.item);
    const Fit *both[] = {&fits.sure, &fits.hopeful};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        draft.fit = both[i];
        if (draft.fit->instance)
            consider(best, draft);
    }
}

static void consider_ways(BestMoves *best, MoveDraft draft) {
    g_autoptr(GArray) ways = way_moves_list(&draft.scope, best->type, draft.arena);
    for (guint i = 0; ways && i < ways->len; i++) {
        draft.way = &g_array_index(ways, Way, i);
        consider(best, draft);
    }
}

void moves_for_item(const Plan *plan, const Item *item, MoveType type, Arena *arena, GArray *moves) {
    if (item->kind->role != KIND_ITEM || item->kind->billed_as == BILLED_AS_COMMITMENT || !move_types[type].propose)
        return;
    BestMoves best = {type};
    MoveDraft draft = {scope_start(plan, item, NULL), .arena = arena};
    if (need_is_paid(&draft.scope))
        return;
    if (type == MOVE_REGION)
        consider_regions(&best, draft);
    else if (type == MOVE_INSTANCE && compute_kind(item->kind))
        consider_fits(&best, draft);
    else if (move_types[type].propose == propose_way || (type == MOVE_SPOT && way_moves_are_needed(&draft.scope)))
        consider_ways(&best, draft);
    else
        consider(&best, draft);
    if (best.sure.screened > 0)
        g_array_append_val(moves, best.sure);
    if (best.hopeful.screened > best.sure.screened)
        g_array_append_val(moves, best.hopeful);
}

void moves_for_items(const Plan *plan, MoveType type, GHashTable *only, Arena *arena, const gint *cancelled,
                     GArray *moves) {
    g_auto(GStrv) pinned = rules_list(plan, ADVICE_PIN);
    g_auto(GStrv) regions = rules_list(plan, ADVICE_REGIONS);
    if (type == MOVE_REGION && !*regions)
        return;
    for (const Item *item = plan->items; item < plan->items + plan->item_count && !is_cancelled(cancelled); item++)
        if ((!only || g_hash_table_contains(only, GUINT_TO_POINTER(item->id))) && !rules_have(pinned, item->name))
            moves_for_item(plan, item, type, arena, moves);
}

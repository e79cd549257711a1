/* Fills a ledger: each item's usage, month by month, through billing, and then the adjustments. */
#include <string.h>

#include "core/billing/adjustments.h"
#include "core/billing/coverage.h"
#include "core/billing/fleet_use.h"
#include "core/billing/ledger.h"
#include "core/billing/overlay.h"
#include "core/billing/replay.h"
#include "core/billing/unchanged.h"
#include "core/plan/settings.h"

/* Formulas take some kilobytes an item and month, and nobody reads thousands. */
enum { MOST_TRACED_ITEMS = 40 };

/* A commitment can split each line in two, and work on a fleet carries the fleet's lines too. */
enum { MOST_LINES_AN_ITEM = 4 * MOST_USAGE_LINES };

typedef struct {
    Ledger *ledger;
    LedgerOptions options;
    UsageList *usage;    /* each item's, for the month in hand */
    UsageList *bought;   /* the same less what runs on a fleet */
    UsageList *billed;   /* that after commitments */
    FleetUse *fleet_use; /* NULL unless a fleet has spare hours */
    bool has_commitments, has_support_plan, has_credits;
    const bool *is_unchanged; /* by line: it is as in the earlier ledger; or NULL */
    bool *is_pooled;
    int pooled_count;
    int *changed; /* room for a list of lines */
    Biller biller;
} Evaluation;

static void list_lines(Ledger *ledger, LedgerOptions options) {
    const Plan *plan = ledger->plan;
    const Item *items = options.only ? options.only : plan->items;
    int count = options.only ? 1 : plan->item_count;
    const Gone *gone = options.planned ? NULL : plan->gone;
    ledger->lines = ARENA_NEW(ledger->arena, Line, count + (gone ? gone->stand_in_count : 0) + ADJUSTMENT_COUNT);
    for (const Item *item = items; item < items + count; item++)
        if (item->kind->role == KIND_ITEM)
            ledger->lines[ledger->line_count++] =
                (Line){.item = item, .kind = item->kind->key, .key = item->name, .name = item->name};
    if (gone)
        overlay_start(ledger, options.only);
    ledger->item_count = ledger->line_count;
    if (!options.only)
        adjustments_list(ledger, options.every_month);
}

static Scope scope_of(const Evaluation *evaluation, int line, int month) {
    const Ledger *ledger = evaluation->ledger;
    const Item *item = ledger->lines[line].item;
    bool is_traced = evaluation->options.every_month || line < MOST_TRACED_ITEMS || item == evaluation->options.focus;
    return (Scope){ledger->plan, item, ledger->plan->start + month, is_traced ? ledger->trace : NULL};
}

static void fail_line(Evaluation *evaluation, int index, int field, GError *error) {
    Ledger *ledger = evaluation->ledger;
    Line *line = &ledger->lines[index];
    line->failure = error ? arena_strdup(ledger->arena, error->message) : "it has no price";
    line->brief = error ? arena_strdup(ledger->arena, error_brief(error)) : "no price";
    line->failed_field = field;
    if (ledger->failure_count++ == 0)
        ledger->failure = line->failure;
    evaluation->usage[index].count = 0;
    g_clear_error(&error);
}

/* Wording a failure is the slow part of costing an item on every instance type, and nobody reads it there. */
static GError **wanted(const Evaluation *evaluation, GError **error) {
    return evaluation->options.only && !evaluation->options.trace ? NULL : error;
}

static bool list_usage(const Scope *scope, UsageList *list, GError **error) {
    bool has_new_step = month_set_has(scope->item->steps, scope->month - scope->plan->start);
    if (has_new_step && !usage_check_platform(scope, error))
        return false;
    return scope->item->kind->usage(scope, list, error);
}

static bool find_usage(const Evaluation *evaluation, int line, const Scope *scope, UsageList *list, GError **error) {
    const LedgerOptions *options = &evaluation->options;
    if (!options->replay || evaluation->ledger->lines[line].is_unplanned)
        return !scope_is_active(scope) || list_usage(scope, list, error);
    int item = (int)(scope->item - scope->plan->items);
    int month = scope->month - scope->plan->start;
    bool is_active = scope_is_active(scope);
    if (is_active && options->moved && !options->moved[item] && replay_recall(options->replay, item, month, list))
        return true;
    if (is_active && !list_usage(scope, list, error))
        return false;
    if (!options->moved)
        replay_keep(options->replay, item, month, list);
    return true;
}

static bool is_unchanged(const Evaluation *evaluation, int line) {
    return evaluation->is_unchanged && evaluation->is_unchanged[line];
}

static void refresh_usage(Evaluation *evaluation, int line, int month) {
    UsageList *list = &evaluation->usage[line];
    Scope scope = scope_of(evaluation, line, month);
    GError *error = NULL;
    list->arena = evaluation->ledger->arena;
    list->count = 0;
    if (!find_usage(evaluation, line, &scope, list, wanted(evaluation, &error)))
        fail_line(evaluation, line, -1, error);
    g_assert(list->count <= MOST_USAGE_LINES);
    evaluation->has_commitments |= list->count && list->lines->commitment && !evaluation->options.only;
    bool is_pooled = false;
    for (int i = 0; i < list->count; i++)
        is_pooled |= usage_is_pooled(&list->lines[i]);
    evaluation->pooled_count += is_pooled - evaluation->is_pooled[line];
    evaluation->is_pooled[line] = is_pooled;
    evaluation->ledger->lines[line].is_pooled |= is_pooled;
}

static const char *unit_of(const Usage *usage, const Price *price) {
    if (price)
        return price->offer->unit;
    if (usage->charge == CHARGE_UPFRONT)
        return "fee";
    const char *unit = service_table[usage->service].unit;
    return unit ? unit : "hour";
}

static void add_rows(Ledger *ledger, int line, int month, const UsageList *list, const Charge *charges) {
    Cents cents[VIEW_COUNT][MOST_LINES_AN_ITEM];
    for (View view = 0; view <= ledger->last_view; view++) {
        double amounts[MOST_LINES_AN_ITEM];
        for (int i = 0; i < list->count; i++)
            amounts[i] = charges[i].amounts[view].value;
        money_share(ledger_posting(ledger, line, month)->cents[view], amounts, list->count, cents[view]);
    }
    LedgerRow blank = ledger_blank_row(ledger, line, month);
    for (int i = 0; i < list->count; i++) {
        const Usage *usage = &list->lines[i];
        const Price *price = charges[i].price;
        LedgerRow row = {.line = line,
                         .month = month,
                         .charge = usage->charge,
                         .provider = usage->provider,
                         .supplier = usage->supplier,
                         .service = usage->service,
                         .cost_center = blank.cost_center,
                         .project = blank.project,
                         .region = usage->region,
                         .meter = usage->meter,
                         .unit = unit_of(usage, price),
                         .instance = usage->instance,
                         .option = price ? price->option : usage->option,
                         .price = price,
                         .quantity = usage->quantity.value,
                         .is_on_fleet = usage->is_on_fleet,
                         .unit_price = charges[i].unit_price,
                         .estimated = charges[i].amounts[VIEW_AMORTIZED].estimated};
        for (View view = 0; view <= ledger->last_view; view++)
            row.cents[view] = cents[view][i];
        g_array_append_val(ledger->rows, row);
    }
}

TRACE_SPECIALIZED Num sum_charges(const UsageList *list, const Charge *charges, View view, Trace *trace) {
    Num sum = num(0);
    for (int i = 0; i < list->count; i++) {
        Num part = num_under(trace, charges[i].amounts[view]);
        if (part.tree && list->count > 1)
            part = num_named(part, UNIT_MONEY, NUM_LABEL(part, "%s part", charge_label(list, i, &charges[i]).text));
        sum = num_add(sum, part);
    }
    return sum;
}

/* Notes how much of the line's posting AWS does not bill. Only the adjustments ask. */
static void post_outside(Ledger *ledger, int line, int month, const UsageList *list, const Charge *charges) {
    int count = 0;
    for (int i = 0; i < list->count; i++)
        count += !usage_has_term(&list->lines[i], TERM_SPEND);
    if (count == 0)
        return;
    OutsidePart *part = ARENA_NEW(ledger->arena, OutsidePart, 1);
    part->is_whole = count == list->count;
    for (View view = 0; !part->is_whole && view <= MIN(VIEW_CASH, ledger->last_view); view++)
        for (int i = 0; i < list->count; i++)
            if (!usage_has_term(&list->lines[i], TERM_SPEND))
                part->amounts[view] = num_add(part->amounts[view], charges[i].amounts[view]);
    ledger_posting(ledger, line, month)->outside = part;
    ledger->lines[line].has_outside = true;
}

/* AWS's credits pay no upfront fee and no Marketplace charge. A pricing mix is shown as paid by the hour, but an
 * option in it that names an upfront payment holds such a fee. */
static Num uncredited_share(const Usage *usage, const Charge *charge) {
    if (!usage_has_term(usage, TERM_SPEND))
        return num(0);
    if (usage->charge == CHARGE_UPFRONT || !usage_has_term(usage, TERM_CREDITS))
        return num(1);
    if (charge->price && option_has_term(usage->option) && option_is_exact(usage->option))
        return num(commitment_upfront_share(charge->price->option, charge->price, NULL).value);
    return num(0);
}

static void post_uncredited(Ledger *ledger, int line, int month, const UsageList *list, const Charge *charges) {
    OutsidePart *part = NULL;
    for (int i = 0; i < list->count; i++) {
        const Usage *usage = &list->lines[i];
        Num share = uncredited_share(usage, &charges[i]);
        ledger->has_uncredited |=
            share.value > 0 || (usage->charge != CHARGE_USAGE && usage_has_term(usage, TERM_SPEND));
        if (share.value == 0)
            continue;
        if (!part)
            part = ARENA_NEW(ledger->arena, OutsidePart, 1);
        part->amounts[VIEW_CASH] = num_add(part->amounts[VIEW_CASH], num_mul(charges[i].amounts[VIEW_CASH], share));
    }
    ledger_posting(ledger, line, month)->uncredited = part;
}

static const FleetUser *fleet_user(const Evaluation *evaluation, int line) {
    return evaluation->fleet_use ? evaluation->fleet_use->by_line[line] : NULL;
}

static void bill_item(Evaluation *evaluation, int line, int month) {
    Ledger *ledger = evaluation->ledger;
    if (is_unchanged(evaluation, line)) {
        *ledger_posting(ledger, line, month) = *ledger_posting(evaluation->options.earlier, line, month);
        return;
    }
    const FleetUser *user = fleet_user(evaluation, line);
    const UsageList *list = user ? &user->carried : &evaluation->billed[line];
    *ledger_posting(ledger, line, month) = (Posting){0};
    for (View view = 0; ledger->trees && view < VIEW_COUNT; view++)
        ledger_set_tree(ledger, view, line, month, NULL);
    if (ledger->lines[line].failure)
        return;
    Scope scope = scope_of(evaluation, line, month);
    Charge charges[MOST_LINES_AN_ITEM];
    GError *error = NULL;
    for (int i = 0; i < list->count; i++) {
        const Usage *usage = &list->lines[i];
        if (!biller_charge(&evaluation->biller, &scope, usage, &charges[i], wanted(evaluation, &error))) {
            fail_line(evaluation, line, usage->field, error);
            return;
        }
        if (charges[i].price && charges[i].price->is_inherited)
            ledger->lines[line].inherited = charges[i].price;
        if (usage->instance)
            ledger->lines[line].instance = usage->instance;
    }
    for (View view = 0; view <= ledger->last_view; view++) {
        Num sum = scope.trace ? sum_charges(list, charges, view, scope.trace) : sum_charges(list, charges, view, NULL);
        if (!(fabs(sum.value) <= MOST_USD_A_LINE)) {
            scope_fail(&scope, -1, &error, "its cost in %s is past the limit of %s a month",
                       month_name(scope.month).text, format_compact(MOST_USD_A_LINE, UNIT_USD).text);
            fail_line(evaluation, line, -1, error);
            return;
        }
        ledger_post(ledger, line, month, view, sum);
        if (user && user->is_priced)
            ledger_posting(ledger, line, month)->cents[view] = user->cents[view];
    }
    if (ledger->line_count > ledger->item_count)
        post_outside(ledger, line, month, list, charges);
    if (evaluation->has_credits)
        post_uncredited(ledger, line, month, list, charges);
    if (evaluation->has_support_plan)
        adjustments_note_support(ledger, line, month, list, charges);
    if (ledger->rows)
        add_rows(ledger, line, month, list, charges);
}

/* Every item starts a month as it ended the last, and is billed again only if something moves it. */
static void repeat_postings(Ledger *ledger, int month) {
    size_t count = (size_t)ledger->item_count;
    memcpy(ledger_posting(ledger, 0, month), ledger_posting(ledger, 0, month - 1), sizeof(Posting) * count);
    for (int line = 0; ledger->trees && line < ledger->item_count; line++)
        for (View view = 0; ledger->trees[line] && view < VIEW_COUNT; view++)
            ledger_set_tree(ledger, view, line, month, ledger_tree(ledger, view, line, month - 1));
}

/* Lists the lines whose own usage may differ from last month's, and returns how many there are. */
static int list_changes(const Evaluation *evaluation, int month, int *changed) {
    const Line *lines = evaluation->ledger->lines;
    bool every_month = evaluation->options.every_month;
    int count = 0;
    for (int line = 0, end = evaluation->ledger->item_count; line < end; line++)
        if ((month_set_has(lines[line].item->changes, month) || every_month) && !lines[line].failure)
            changed[count++] = line;
    return count;
}

static void note_committed(const Evaluation *evaluation) {
    for (int line = 0; line < evaluation->ledger->item_count; line++) {
        const UsageList *list = &evaluation->bought[line];
        for (int i = 0; i < list->count; i++)
            evaluation->ledger->lines[line].is_coverable |= usage_is_coverable(&list->lines[i]);
        if (list->count && list->lines->commitment)
            evaluation->ledger->lines[line].committed +=
                round_half_away(100 * list->lines->quantity.value * list->lines->own_price.value *
                                evaluation->biller.discount_factor.value * evaluation->biller.fx.value) /
                100;
    }
}

/* Returns whether every item has to be billed again. */
static bool apply_commitments(Evaluation *evaluation, int month, bool has_changes) {
    Ledger *ledger = evaluation->ledger;
    if (evaluation->has_commitments && evaluation->billed == evaluation->bought) {
        evaluation->billed = ARENA_NEW(ledger->arena, UsageList, ledger->item_count);
        ledger->demand = evaluation->options.demand ? NULL : demand_new(ledger->plan);
    }
    Demand *demand = evaluation->options.demand ? evaluation->options.demand : ledger->demand;
    if (!demand)
        return false;
    demand->by_month[month] = has_changes || month == 0 ? demand_collect(demand, evaluation->bought, ledger->item_count,
                                                                         evaluation->biller.discount_factor.value)
                                                        : demand->by_month[month - 1];
    if (!evaluation->has_commitments)
        return false;
    note_committed(evaluation);
    if (has_changes)
        coverage_apply(demand, demand->by_month[month], evaluation->bought, ledger->item_count,
                       ledger->sums_are_leaves ? ledger->trace : NULL, evaluation->billed);
    return has_changes;
}

static void place_on_fleets(Evaluation *evaluation, int month) {
    FleetUse *use = evaluation->fleet_use;
    fleet_use_place(use, evaluation->usage, month);
    for (FleetUser *user = use->users; user < use->users + use->count; user++) {
        const Kind *kind = evaluation->ledger->lines[user->line].item->kind;
        if (user->error)
            fail_line(evaluation, user->line, kind_role(kind, ROLE_ON_FLEET), g_steal_pointer(&user->error));
    }
}

static void evaluate_month(Evaluation *evaluation, int month) {
    Ledger *ledger = evaluation->ledger;
    int *changed = evaluation->changed;
    int count = list_changes(evaluation, month, changed);
    for (int i = 0; i < count; i++)
        if (!is_unchanged(evaluation, changed[i]))
            refresh_usage(evaluation, changed[i], month);
    if (count) {
        Scope scope = {ledger->plan, &ledger->plan->items[0], ledger->plan->start + month, ledger->trace};
        biller_start(&evaluation->biller, &scope, ledger->arena);
    }
    bool fleets_move = count && evaluation->fleet_use;
    if (fleets_move)
        place_on_fleets(evaluation, month);
    bool all_move = apply_commitments(evaluation, month, count > 0) || ledger->rows;
    bool pools_move = count && evaluation->pooled_count;
    if (pools_move)
        biller_pool(&evaluation->biller, evaluation->billed, ledger->item_count);
    if (fleets_move)
        fleet_use_carry(evaluation->fleet_use, evaluation->billed, &evaluation->biller, month);
    if (evaluation->fleet_use)
        fleet_use_record(evaluation->fleet_use, month);
    if (month)
        repeat_postings(ledger, month);
    if (!pools_move && !all_move && !fleets_move) {
        for (int i = 0; i < count; i++)
            bill_item(evaluation, changed[i], month);
        return;
    }
    for (int line = 0, next = 0; line < ledger->item_count; line++) {
        bool has_changed = next < count && changed[next] == line;
        next += has_changed;
        if (has_changed || all_move || evaluation->is_pooled[line] || fleet_user(evaluation, line))
            bill_item(evaluation, line, month);
    }
}

/* The rows take their places month by month, but have amounts only once every item is costed. */
static void reserve_adjustment_rows(Ledger *ledger, int month) {
    for (int line = ledger->item_count; ledger->rows && line < ledger->line_count; line++) {
        LedgerRow row = ledger_blank_row(ledger, line, month);
        g_array_append_val(ledger->rows, row);
    }
}

static void fill_adjustment_rows(Ledger *ledger) {
    for (guint i = 0; ledger->rows && i < ledger->rows->len; i++) {
        LedgerRow *row = &g_array_index(ledger->rows, LedgerRow, i);
        if (row->line < ledger->item_count)
            continue;
        const Posting *posting = ledger_posting(ledger, row->line, row->month);
        memcpy(row->cents, posting->cents, sizeof row->cents);
        row->estimated = posting->estimated;
    }
}

/* Credits and a spend commitment carry from month to month, so the adjustments are worked out again on the way. */
static void lay_actuals_over(Ledger *ledger) {
    overlay_keep_planned(ledger);
    adjustments_apply(ledger, true);
    for (int month = 0; ledger->last_view >= VIEW_LIST && month < ledger->months; month++)
        overlay_month(ledger, VIEW_LIST, month);
}

Ledger *ledger_evaluate(const Plan *plan, LedgerOptions options) {
    Arena *arena = options.defers_sums ? options.trace : arena_new();
    Ledger *ledger = ARENA_NEW(arena, Ledger, 1);
    *ledger = (Ledger){.plan = plan,
                       .arena = arena,
                       .months = plan->months,
                       .trace = options.trace,
                       .defers_sums = options.defers_sums};
    ledger->sums_are_leaves = options.trace && options.every_month;
    /* What credits may pay, and what a support plan costs, are known from the cash. */
    bool has_credits = !options.only && (plan->items[0].values[PLAN_CREDITS].steps->present || options.every_month);
    bool has_support_plan = !options.only && plan_has_support_plan(plan);
    options.amortized_only &= !has_credits && !has_support_plan;
    ledger->last_view = options.amortized_only ? VIEW_AMORTIZED : VIEW_COUNT - 1;
    list_lines(ledger, options);
    int postings = ledger->line_count * ledger->months;
    ledger->postings = ARENA_NEW(arena, Posting, postings);
    ledger->trees = options.trace ? ARENA_NEW(arena, const Expr **, ledger->line_count) : NULL;
    ledger->rows = options.rows ? g_array_new(FALSE, FALSE, sizeof(LedgerRow)) : NULL;
    Evaluation evaluation = {
        .ledger = ledger,
        .options = options,
        .has_credits = has_credits,
        .has_support_plan = has_support_plan,
        .usage = ARENA_NEW(arena, UsageList, ledger->item_count),
        .is_unchanged = options.earlier ? unchanged_take(ledger, options.earlier) : NULL,
        .is_pooled = ARENA_NEW(arena, bool, ledger->item_count),
        .changed = ARENA_NEW(arena, int, ledger->item_count),
        .biller = {.amortized_only = options.amortized_only, .every_tier = ledger->sums_are_leaves}};
    evaluation.fleet_use = options.only ? NULL : fleet_use_new(ledger);
    evaluation.bought = evaluation.fleet_use ? evaluation.fleet_use->bought : evaluation.usage;
    evaluation.billed = evaluation.bought;
    for (int month = 0; month < ledger->months; month++) {
        evaluate_month(&evaluation, month);
        reserve_adjustment_rows(ledger, month);
    }
    if (!ledger->failure && ledger->line_count > ledger->item_count)
        adjustments_apply(ledger, false);
    if (ledger->overlay && !ledger->failure)
        lay_actuals_over(ledger);
    ledger_close(ledger);
    fill_adjustment_rows(ledger);
    if (ledger->overlay && ledger->rows && !ledger->failure)
        overlay_rows(ledger);
    for (int line = ledger->item_count; line < ledger->line_count; line++)
        ledger->lines[line].failure = ledger->failure;
    return ledger;
}

#include "core/billing/group_by.h"

#include <string.h>

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/billing/payers.h"
#include "core/plan/on_fleet.h"

enum { KEYS_OF_ROWS = BY_PROVIDER | BY_SERVICE | BY_METER | BY_OPTION | BY_REGION };
enum { KEYS_OF_PAYERS = BY_COST_CENTER | BY_PROJECT };

/* What a group's rows have in common. The parts that are not grouped by stay zero, and texts are interned. */
typedef struct {
    gintptr line, period, provider, service;
    const char *kind, *cost_center, *project, *meter, *option, *region;
} GroupKey;

/* How a line divides over some months in which nothing about that changes. */
typedef struct {
    int count; /* of its shares and then the rest; 0 if it has no shares */
    const char *names[MOST_PORTIONS + 1];
    Num shares[MOST_PORTIONS + 1];
    Cents whole, parts[MOST_PORTIONS + 1]; /* so far */
    /* The rest is what the shares leave, or the whole of a line without any. */
    bool rest_is_overhead;
    Payers rest_payers; /* if others pay for it */
    Cents spread;       /* among those so far */
} Split;

typedef struct {
    const Ledger *ledger;
    Grouping grouping;
    GArray *groups;
    GHashTable *positions; /* a GroupKey to its group's index + 1 */
    GStringChunk *texts;
    const Payers *overhead_payers; /* by month; NULL unless overhead is spread */
    int period_of[PLAN_MOST_MONTHS];
} Grouper;

static guint key_hash(const void *key) {
    guintptr words[sizeof(GroupKey) / sizeof(guintptr)];
    memcpy(words, key, sizeof words);
    guint64 hash = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        hash = hash_mix(hash, words[i]);
    return hash_finish(hash);
}

static gboolean key_equal(const void *first, const void *second) {
    return memcmp(first, second, sizeof(GroupKey)) == 0;
}

static const char *key_text(const Grouper *grouper, GroupingKeys part, const char *text) {
    if (!(grouper->grouping.by & part) || !text)
        return NULL;
    g_autofree char *folded = part & (BY_COST_CENTER | BY_PROJECT) ? text_fold(text) : NULL;
    return g_string_chunk_insert_const(grouper->texts, folded ? folded : text);
}

static void add_to_group(Grouper *grouper, const LedgerRow *row, Num amount, Num quantity) {
    GroupingKeys by = grouper->grouping.by;
    GroupKey key = {.line = by & BY_LINE ? row->line : 0,
                    .period = grouper->period_of[row->month],
                    .provider = by & BY_PROVIDER ? (gintptr)row->provider : 0,
                    .service = by & BY_SERVICE ? (gintptr)row->service : 0,
                    .kind = key_text(grouper, BY_KIND, grouper->ledger->lines[row->line].kind),
                    .cost_center = key_text(grouper, BY_COST_CENTER, row->cost_center),
                    .project = key_text(grouper, BY_PROJECT, row->project),
                    .meter = key_text(grouper, BY_METER, row->meter),
                    .option = key_text(grouper, BY_OPTION, ledger_row_pricing(row)),
                    .region = key_text(grouper, BY_REGION, row->region)};
    guint position = GPOINTER_TO_UINT(g_hash_table_lookup(grouper->positions, &key));
    if (!position) {
        LedgerGroup added = {.first = *row, .period = (int)key.period};
        position = g_array_append_val(grouper->groups, added)->len;
        g_hash_table_insert(grouper->positions, g_memdup2(&key, sizeof key), GUINT_TO_POINTER(position));
    }
    LedgerGroup *group = &g_array_index(grouper->groups, LedgerGroup, position - 1);
    group->quantity = num_add(group->quantity, quantity);
    group->amount = num_add(group->amount, amount);
    if (!num_known(group->amount))
        return;
    group->cents += money_cents(amount.value);
    group->amount.value = money_usd(group->cents);
}

/* Of the cost that stays with a shared item. */
static Num idle_share(const Scope *scope, const Line *line) {
    if (line->fleet_hours && line->item->has_spare_hours) {
        const FleetHours *hours = &line->fleet_hours[scope->month - scope->plan->start];
        double kept = hours->given.value + hours->idle.value;
        return num_fact(scope->trace, kept > 0 ? hours->idle.value / kept : 0, UNIT_SHARE, "idle",
                        "of the hours that no other item takes");
    }
    int field = kind_role(line->item->kind, ROLE_IDLE);
    return field < 0 ? num(0) : scope_number(scope, field);
}

/* A cluster's idle time is nobody's, so it is a cost centre of its own and the shares divide the rest. Of any other
 * item, what the shares leave stays with its own cost centre. */
static void split_by_shares(Split *split, const Grouper *grouper, int line, int month) {
    const Ledger *ledger = grouper->ledger;
    const Line *entry = &ledger->lines[line];
    Scope scope = {ledger->plan, entry->item, ledger->plan->start + month, grouper->grouping.trace};
    const Portions *shares = entry->item ? scope_step(&scope, ITEM_SHARES)->portions : NULL;
    if (!shares)
        return;
    bool is_fleet = kind_is_fleet(entry->item->kind);
    Num rest = is_fleet ? idle_share(&scope, entry)
                        : num_fact(scope.trace, shares->sum < 1 - 1e-9 ? 1 - shares->sum : 0, UNIT_SHARE, "share",
                                   "what the other shares leave");
    split->count = shares->count + 1;
    for (int i = 0; i < shares->count; i++) {
        double share = shares->sum > 0 ? shares->parts[i].share / shares->sum * (1 - rest.value) : 0;
        split->names[i] = shares->parts[i].name;
        split->shares[i] = num_fact(scope.trace, share, UNIT_SHARE, "share",
                                    is_fleet ? "of the whole, idle time included" : "of the whole");
    }
    split->names[shares->count] = is_fleet ? IDLE_CENTER : ledger_blank_row(ledger, line, month).cost_center;
    split->shares[shares->count] = rest;
    split->rest_is_overhead = is_fleet;
}

static void split_start(Split *split, const Grouper *grouper, int line, int month) {
    if (!(grouper->grouping.by & KEYS_OF_PAYERS))
        return;
    *split = (Split){.rest_payers = payers_as_closed(grouper->ledger, line, month)};
    if (split->rest_payers.count)
        return;
    split->rest_is_overhead = payers_is_overhead(grouper->ledger, line, month);
    split_by_shares(split, grouper, line, month);
    if (split->rest_is_overhead && grouper->overhead_payers)
        split->rest_payers = grouper->overhead_payers[month];
}

static double weight_sum(Payers payers, View view) {
    double sum = 0;
    for (int i = 0; i < payers.count; i++)
        sum += (double)payers.payers[i].cents[view];
    return sum;
}

/* Each payer gets the step between two rounded running sums, so the parts add up however many there are. */
static void add_rest(Grouper *grouper, Split *split, LedgerRow row, Num amount, Num quantity) {
    if (split->rest_is_overhead && grouper->grouping.without_overhead)
        return;
    Payers payers = split->rest_payers;
    View view = grouper->grouping.view == VIEW_CASH && weight_sum(payers, VIEW_CASH) != 0 ? VIEW_CASH : VIEW_AMORTIZED;
    double all = weight_sum(payers, view);
    if (all == 0 || !num_known(amount)) {
        add_to_group(grouper, &row, amount, quantity);
        return;
    }
    Cents before = split->spread;
    split->spread += money_cents(amount.value);
    double weights = 0;
    Cents given = 0;
    for (const Payer *payer = payers.payers; payer < payers.payers + payers.count; payer++) {
        weights += (double)payer->cents[view];
        Cents so_far =
            money_cents(money_usd(split->spread) * (weights / all)) - money_cents(money_usd(before) * (weights / all));
        Num share = num_fact(grouper->grouping.trace, (double)payer->cents[view] / all, UNIT_SHARE, "share",
                             split->rest_is_overhead ? "of the month's direct cost" : "as the month was closed");
        Num part = num_mul(amount, share);
        part.value = money_usd(so_far - given);
        given = so_far;
        row.cost_center = payer->cost_center;
        row.project = payer->project;
        const char *label = NUM_LABEL(part, "part of %s", grouper->ledger->lines[row.line].name);
        add_to_group(grouper, &row, num_named(part, UNIT_MONEY, label), num_mul(quantity, share));
    }
}

/* The running total is what gets rounded, so a cost centre's sum is the same however finely it is grouped. */
static void add_split(Grouper *grouper, Split *split, LedgerRow row, Num amount, Num quantity) {
    if (!split->count || !num_known(amount)) {
        add_rest(grouper, split, row, amount, quantity);
        return;
    }
    double exact[MOST_PORTIONS + 1];
    Cents rounded[MOST_PORTIONS + 1];
    split->whole += money_cents(amount.value);
    for (int i = 0; i < split->count; i++)
        exact[i] = money_usd(split->whole) * split->shares[i].value;
    money_share(split->whole, exact, split->count, rounded);
    for (int i = 0; i < split->count; i++) {
        Num part = num_mul(amount, split->shares[i]);
        Num used = num_mul(quantity, split->shares[i]);
        part.value = money_usd(rounded[i] - split->parts[i]);
        split->parts[i] = rounded[i];
        bool is_rest = i == split->count - 1;
        if (is_rest && part.value == 0 && used.value == 0)
            continue;
        row.cost_center = split->names[i];
        const char *label = NUM_LABEL(part, "part of %s", grouper->ledger->lines[row.line].name);
        part = num_named(part, UNIT_MONEY, label);
        if (is_rest)
            add_rest(grouper, split, row, part, used);
        else
            add_to_group(grouper, &row, part, used);
    }
}

static void add_row(Grouper *grouper, Split *split, const LedgerRow *row) {
    const Grouping *grouping = &grouper->grouping;
    if (grouping->without_fees && charge_is_fee(row->charge))
        return;
    Label month = grouping->trace ? month_name(grouper->ledger->plan->start + row->month) : (Label){""};
    Num amount = num_fact(grouping->trace, money_usd(row->cents[grouping->view]), UNIT_MONEY, month.text, NULL);
    Num quantity = num_fact(grouping->trace, row->quantity, UNIT_NONE, month.text, NULL);
    amount.estimated = row->estimated;
    add_split(grouper, split, *row, amount, quantity);
}

/* Adds some months of a whole line as one term, which keeps the line's formula. */
static void add_months(Grouper *grouper, Split *split, int line, int first, int count) {
    const Ledger *ledger = grouper->ledger;
    LedgerRow row = ledger_blank_row(ledger, line, first);
    View view = grouper->grouping.view;
    Num amount = grouper->grouping.actual_only ? ledger_actual(ledger, view, line, first, count)
                                               : ledger_line_sum(ledger, view, line, first, count);
    if (split->count || amount.value != 0 || line >= ledger->item_count)
        add_split(grouper, split, row, amount, num(0));
}

/* Whether the line may divide otherwise than in the month before. A fleet's idle time moves with the work on it, and
 * overhead with everyone's cost. A billed month stands alone, so that closing it moves no cent. */
static bool has_step(const Grouper *grouper, const Line *line, int month) {
    const Plan *plan = grouper->ledger->plan;
    bool is_billed = grouper->ledger->overlay && (plan_billed(plan, month) || (month && plan_billed(plan, month - 1)));
    if (grouper->grouping.by & KEYS_OF_PAYERS && (grouper->overhead_payers || is_billed))
        return true;
    return line->item && (line->item->has_spare_hours || month_set_has(line->item->steps, month));
}

/* `rows` are the line's own, by month. */
static void add_line(Grouper *grouper, int line, const GSList *rows) {
    const Ledger *ledger = grouper->ledger;
    const Line *entry = &ledger->lines[line];
    Split split = {0};
    for (int first = 0, end = 1; first < ledger->months; first = end++) {
        while (end < ledger->months && grouper->period_of[end] == grouper->period_of[first] &&
               !has_step(grouper, entry, end))
            end++;
        if (first == 0 || has_step(grouper, entry, first))
            split_start(&split, grouper, line, first);
        if (!(grouper->grouping.by & KEYS_OF_ROWS))
            add_months(grouper, &split, line, first, end - first);
        for (; rows && ((const LedgerRow *)rows->data)->month < end; rows = rows->next)
            add_row(grouper, &split, rows->data);
    }
}

GArray *ledger_group_by(const Ledger *ledger, Grouping grouping) {
    g_autoptr(GHashTable) positions = g_hash_table_new_full(key_hash, key_equal, g_free, NULL);
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1024);
    Grouper grouper = {.ledger = ledger,
                       .grouping = grouping,
                       .groups = g_array_new(FALSE, FALSE, sizeof(LedgerGroup)),
                       .positions = positions,
                       .texts = texts};
    g_autoptr(Arena) arena = arena_new();
    if (grouping.by & KEYS_OF_PAYERS && !grouping.without_overhead && plan_allocates(ledger->plan))
        grouper.overhead_payers = payers_by_cost(ledger, arena);
    g_autoptr(GArray) periods = periods_of(ledger->plan, grouping.period);
    for (guint i = 0; grouping.by & BY_PERIOD && i < periods->len; i++) {
        const Period *period = &g_array_index(periods, Period, i);
        for (int month = period->first; month < period->first + period->count; month++)
            grouper.period_of[month] = (int)i;
    }
    g_autofree GSList **rows_of = g_new0(GSList *, (gsize)ledger->line_count);
    for (guint i = grouping.by & KEYS_OF_ROWS ? ledger->rows->len : 0; i > 0; i--) {
        LedgerRow *row = &g_array_index(ledger->rows, LedgerRow, i - 1);
        rows_of[row->line] = g_slist_prepend(rows_of[row->line], row);
    }
    for (int line = 0; line < ledger->line_count; line++) {
        add_line(&grouper, line, rows_of[line]);
        g_slist_free(rows_of[line]);
    }
    return grouper.groups;
}

Num ledger_group_gpu_hours(const LedgerGroup *group, Trace *trace) {
    Num gpus = num_fact(trace, group->first.instance->gpus, UNIT_NONE, "GPUs", "specification");
    return num_mul(num_named(group->quantity, UNIT_HOURS, "instance-hours"), gpus);
}

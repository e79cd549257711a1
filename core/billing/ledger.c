/* Sums over a ledger. evaluate.c fills it. */
#include "core/billing/ledger.h"

#include <string.h>

#include "core/base/currency.h"
#include "core/billing/demand.h"
#include "core/plan/billed.h"
#include "core/plan/settings.h"

void ledger_free(Ledger *ledger) {
    if (!ledger)
        return;
    if (ledger->rows)
        g_array_unref(ledger->rows);
    demand_free(ledger->demand);
    if (!ledger->defers_sums)
        arena_free(ledger->arena);
}

bool ledger_check(const Ledger *ledger, GError **error) {
    return !ledger->failure || fail(error, "%s", ledger->failure);
}

int ledger_find_line(const Ledger *ledger, SectionId id) {
    for (int line = 0; line < ledger->item_count; line++)
        if (ledger->lines[line].item->id == id)
            return line;
    return -1;
}

static bool is_too_large(const Ledger *ledger) {
    double cents = 0;
    for (size_t i = 0; i < (size_t)ledger->line_count * (size_t)ledger->months; i++) {
        const Cents *posted = ledger->postings[i].cents;
        cents += (double)MAX(MAX(ABS(posted[VIEW_AMORTIZED]), posted[VIEW_CASH]), posted[VIEW_LIST]);
    }
    return cents > MOST_USD_A_PLAN * 100;
}

static void sum_add(PostingSum *sum, const Posting *posting) {
    for (View view = 0; view < VIEW_COUNT; view++)
        sum->cents[view] += posting->cents[view];
    for (View view = 0; posting->estimated && view < VIEW_COUNT; view++)
        sum->estimated[view] |= posting->cents[view] != 0;
}

void ledger_close(Ledger *ledger) {
    if (is_too_large(ledger)) {
        memset(ledger->postings, 0, sizeof(Posting) * (size_t)ledger->line_count * (size_t)ledger->months);
        g_autofree char *limit =
            currency_name_dollars(format_compact(MOST_USD_A_PLAN, UNIT_USD).text, plan_currency(ledger->plan));
        ledger->failure = arena_printf(ledger->arena, "the plan's total is past the limit of %s", limit);
        ledger->failure_count++;
    }
    ledger->line_sums = ARENA_NEW(ledger->arena, PostingSum, ledger->line_count);
    ledger->month_sums = ARENA_NEW(ledger->arena, PostingSum, ledger->months);
    const Posting *posting = ledger->postings;
    for (int month = 0; month < ledger->months; month++)
        for (int line = 0; line < ledger->line_count; line++, posting++) {
            sum_add(&ledger->line_sums[line], posting);
            sum_add(&ledger->month_sums[month], posting);
        }
}

LedgerRow ledger_blank_row(const Ledger *ledger, int line, int month) {
    const Line *entry = &ledger->lines[line];
    LedgerRow row = {.line = line, .month = month, .service = SERVICE_NONE, .cost_center = entry->name, .project = ""};
    if (!entry->item) {
        bool is_from_aws = entry->adjustment != ADJUSTMENT_TAX && entry->adjustment != ADJUSTMENT_CONTINGENCY;
        row.provider = is_from_aws ? PROVIDER_AWS : PROVIDER_OTHER;
        return row;
    }
    Scope scope = {.plan = ledger->plan, .item = entry->item, .month = ledger->plan->start + month};
    const char *center = scope_step(&scope, ITEM_COST_CENTER)->text;
    const char *project = scope_step(&scope, ITEM_PROJECT)->text;
    row.cost_center = center ? center : NO_CENTER;
    row.project = project ? project : "";
    return row;
}

const char *ledger_row_pricing(const LedgerRow *row) {
    if (row->is_actual)
        return "billed";
    if (row->is_on_fleet)
        return "on fleet";
    if (row->price)
        return option_names[row->option];
    return row->charge == CHARGE_USAGE ? "own price" : charge_names[row->charge];
}

const Expr *ledger_tree(const Ledger *ledger, View view, int line, int month) {
    return ledger->trees[line] ? ledger->trees[line][month * VIEW_COUNT + (int)view] : NULL;
}

void ledger_set_tree(Ledger *ledger, View view, int line, int month, const Expr *tree) {
    if (tree && !ledger->trees[line])
        ledger->trees[line] = ARENA_NEW(ledger->arena, const Expr *, ledger->months *VIEW_COUNT);
    if (ledger->trees[line])
        ledger->trees[line][month * VIEW_COUNT + (int)view] = tree;
}

static Num block_leaf(const Ledger *ledger, LedgerBlock block, Num sum) {
    if (block.lines == 0)
        return sum;
    return num_leaf(ledger->trace, (Expr){.op = EXPR_POSTINGS,
                                          .unit = UNIT_MONEY,
                                          .value = sum.value,
                                          .estimated = sum.estimated,
                                          .origin = arena_copy(ledger->trace, &block, sizeof block)});
}

/* A run of months that were costed once, as one named term. */
static Num traced_run(const Ledger *ledger, View view, int line, int first, int count) {
    const Posting *posting = ledger_posting(ledger, line, first);
    Month month = ledger->plan->start + first;
    Label label = month_span_name(month, month + count - 1);
    Num each = {money_usd(posting->cents[view]), ledger_tree(ledger, view, line, first), posting->estimated};
    if (!each.tree)
        return num_fact(ledger->trace, each.value * count, UNIT_MONEY, label.text, NULL);
    each.tree = expr_in(ledger->trace, each.tree);
    if (count > 1)
        each = num_mul(num_fact(ledger->trace, count, UNIT_NONE, "months", NULL),
                       num_named(each, UNIT_MONEY, "each month"));
    return num_named(each, UNIT_MONEY, label.text);
}

static const Expr *line_tree(const Ledger *ledger, View view, int line, int first, int count, Num sum) {
    const Line *named = &ledger->lines[line];
    if (named->failure)
        return num_fact(ledger->trace, NAN, UNIT_MONEY, named->name, named->failure).tree;
    Num runs = num(0);
    int run_count = 0;
    bool has_formula = false;
    for (int month = first, end = first; ledger->trees[line] && month < first + count; month = end) {
        const Expr *tree = ledger_tree(ledger, view, line, month);
        Cents cents = ledger_posting(ledger, line, month)->cents[view];
        while (end < first + count && ledger_tree(ledger, view, line, end) == tree &&
               ledger_posting(ledger, line, end)->cents[view] == cents)
            end++;
        has_formula |= tree != NULL;
        if (tree || cents) {
            runs = num_add(runs, traced_run(ledger, view, line, month, end - month));
            run_count++;
        }
    }
    if (!has_formula || !runs.tree)
        return num_leaf(ledger->trace, (Expr){.op = EXPR_FACT,
                                              .unit = UNIT_MONEY,
                                              .value = sum.value,
                                              .estimated = sum.estimated,
                                              .label = named->name})
            .tree;
    sum.tree = run_count == 1 && runs.tree->left ? runs.tree->left : runs.tree;
    return num_noted(sum, UNIT_MONEY, named->name, run_count == 1 ? runs.tree->label : NULL).tree;
}

static Cents line_cents(const Ledger *ledger, View view, int line, int first, int count, bool *estimated) {
    if (ledger->line_sums && count == ledger->months) {
        *estimated |= ledger->line_sums[line].estimated[view];
        return ledger->line_sums[line].cents[view];
    }
    Cents cents = 0;
    for (int month = first; month < first + count; month++) {
        const Posting *posting = ledger_posting(ledger, line, month);
        cents += posting->cents[view];
        *estimated |= posting->estimated && posting->cents[view] != 0;
    }
    return cents;
}

Num ledger_line_sum(const Ledger *ledger, View view, int line, int first, int count) {
    Num sum = num(0);
    sum.value = money_usd(line_cents(ledger, view, line, first, count, &sum.estimated));
    if (ledger->lines[line].failure)
        sum.value = NAN;
    if (ledger->sums_are_leaves)
        return block_leaf(ledger, (LedgerBlock){view, line, 1, first, count}, sum);
    if (ledger->trace)
        sum.tree = line_tree(ledger, view, line, first, count, sum);
    return sum;
}

static Num sum_lines(const Ledger *ledger, LedgerBlock block) {
    Num sum = num(0);
    for (int line = 0; line < block.lines; line++) {
        if (ledger->lines[line].failure ||
            line_cents(ledger, block.view, line, block.first_month, block.months, &(bool){false}) != 0)
            sum = num_add(sum, ledger_line_sum(ledger, block.view, line, block.first_month, block.months));
    }
    return sum;
}

typedef struct {
    Deferred deferred;
    const Ledger *ledger;
    LedgerBlock block;
} DeferredSum;

static const Expr *open_sum(const Deferred *deferred, Trace *scratch) {
    const DeferredSum *sum = (const DeferredSum *)deferred;
    Ledger ledger = *sum->ledger;
    ledger.trace = scratch;
    return sum_lines(&ledger, sum->block).tree;
}

/* A sum of one line is that line's formula. The postings of a billed month change after the adjustments have summed
 * them, so that sum can wait only once the ledger is closed. */
static bool can_defer(const Ledger *ledger, LedgerBlock block) {
    bool may_change = !ledger->month_sums && block.months == 1 && plan_billed(ledger->plan, block.first_month);
    if (!ledger->defers_sums || ledger->failure || may_change)
        return false;
    int parts = 0;
    for (int line = 0; line < block.lines && parts < 2; line++)
        parts += line_cents(ledger, block.view, line, block.first_month, block.months, &(bool){false}) != 0;
    return parts == 2;
}

static const Expr *block_tree(const Ledger *ledger, LedgerBlock block, double value) {
    if (!can_defer(ledger, block))
        return sum_lines(ledger, block).tree;
    DeferredSum sum = {{open_sum}, ledger, block};
    return num_leaf(ledger->trace,
                    (Expr){.op = EXPR_DEFERRED, .value = value, .origin = arena_copy(ledger->trace, &sum, sizeof sum)})
        .tree;
}

static Cents month_cents(const Ledger *ledger, View view, int lines, int month, bool *estimated) {
    if (ledger->month_sums && lines == ledger->line_count) {
        *estimated |= ledger->month_sums[month].estimated[view];
        return ledger->month_sums[month].cents[view];
    }
    Cents cents = 0;
    bool has_estimate = false;
    const Posting *posting = ledger_posting(ledger, 0, month);
    for (int line = 0; line < lines; line++, posting++) {
        cents += posting->cents[view];
        has_estimate |= posting->estimated & (posting->cents[view] != 0);
    }
    *estimated |= has_estimate;
    return cents;
}

static Num sum_block(const Ledger *ledger, View view, int lines, int first, int count) {
    Cents cents = 0;
    bool estimated = false;
    for (int month = first; month < first + count; month++)
        cents += month_cents(ledger, view, lines, month, &estimated);
    Num sum = {ledger->failure ? NAN : money_usd(cents), .estimated = estimated};
    LedgerBlock block = {view, 0, lines, first, count};
    if (ledger->sums_are_leaves)
        return block_leaf(ledger, block, sum);
    if (ledger->trace)
        sum.tree = block_tree(ledger, block, sum.value);
    return sum;
}

Num ledger_sum(const Ledger *ledger, View view, int first, int count) {
    return sum_block(ledger, view, ledger->line_count, first, count);
}

Num ledger_total(const Ledger *ledger, View view) {
    return ledger_sum(ledger, view, 0, ledger->months);
}

Num ledger_total_without(const Ledger *ledger, View view, const int *lines, int count) {
    Num rest = ledger_total(ledger, view);
    for (int i = 0; i < count; i++)
        rest = num_sub(rest, ledger_line_sum(ledger, view, lines[i], 0, ledger->months));
    return num_cents(rest);
}

Num ledger_month_sum(const Ledger *ledger, View view, int lines, int month) {
    return sum_block(ledger, view, lines, month, 1);
}

Num ledger_npv(const Ledger *ledger) {
    Num npv = num(0);
    Num factor = num(1);
    for (int month = 0; month < ledger->months; month++) {
        Scope settings = {ledger->plan, &ledger->plan->items[0], ledger->plan->start + month, ledger->trace};
        Num rate = scope_number(&settings, PLAN_COST_OF_CAPITAL);
        Num divisor = num_pow(num_one_plus(rate),
                              num_div(num_fact(ledger->trace, month, UNIT_NONE, "months away", NULL), num(12)));
        /* A rate that changes compounds month by month instead. */
        const Value *rates = &settings.item->values[PLAN_COST_OF_CAPITAL];
        if (rates->count > 1 || rates->steps->driver != NO_DRIVER) {
            divisor = num_carried(factor, UNIT_NONE, "cost of capital so far");
            factor = num_mul(divisor, num_pow(num_one_plus(rate), num(1.0 / 12)));
        }
        Num cash = ledger_sum(ledger, VIEW_CASH, month, 1);
        Num present = num_div(num_named(cash, UNIT_MONEY, "cash"), divisor);
        npv = num_add(npv, num_named(present, UNIT_MONEY, present.tree ? month_name(settings.month).text : NULL));
    }
    return num_cents(npv);
}

Num ledger_budget(const Ledger *ledger) {
    return plan_budget(ledger->plan, ledger->trace);
}

Num ledger_unused(const Ledger *ledger) {
    Num unused = num(0);
    for (int line = 0; line < ledger->item_count; line++)
        if (ledger->lines[line].committed > 0)
            unused = num_add(unused, ledger_line_sum(ledger, VIEW_AMORTIZED, line, 0, ledger->months));
    return num_named(num_cents(unused), UNIT_MONEY, "unused");
}

Num ledger_utilization(const Ledger *ledger) {
    Num committed = num(0);
    for (const Line *line = ledger->lines; line < ledger->lines + ledger->item_count; line++)
        if (line->committed > 0)
            committed = num_add(committed, num_fact(ledger->trace, line->committed, UNIT_MONEY, line->name,
                                                    "its whole cost within the horizon"));
    return num_one_minus(num_div(ledger_unused(ledger), num_named(committed, UNIT_MONEY, "committed")));
}

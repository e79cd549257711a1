#include "core/actuals/outlook.h"

#include "core/actuals/causes.h"
#include "core/plan/settings.h"

/* Enters one view of one line. Contingency is released for the days gone. Anything else that no bill shows is taken
 * to have cost what was forecast. */
static void enter_line(BilledLine *entry, Arena *arena, const Comparison *comparison, int line,
                       const BilledMonth *month) {
    const Ledger *ledger = comparison->ledger;
    View view = comparison->view;
    ItemOutcome outcome = comparison_outcome(comparison, line, month->month, month->month);
    double left = billed_month_left(month);
    entry->actual[view] = money_cents(outcome.actual.value);
    entry->forecast[view] = money_cents(outcome.forecast.value);
    entry->left[view] = left;
    if (line >= ledger->line_count) {
        entry->cost_center = arena_strdup(arena, spending_center(&comparison->spending, line));
        return;
    }
    Variance split = comparison_split_between(comparison, line, month->month, month->month);
    entry->causes[CAUSE_VOLUME][view] = money_cents(split.volume.value);
    entry->causes[CAUSE_PRICE][view] = money_cents(split.price.value);
    entry->causes[CAUSE_MIX][view] = money_cents(split.mix.value);
    for (int i = 0; i < 2 * COUNT_KINDS; i++)
        entry->quantities[i / 2][i % 2] = comparison_quantity_in(comparison, line, i / 2, i % 2, month->month);
    if (!ledger->lines[line].item && ledger->lines[line].adjustment == ADJUSTMENT_CONTINGENCY)
        return;
    Cents whole = ledger_posting(ledger, line, month->month - ledger->plan->start)->cents[view];
    Cents unbilled = whole - money_cents(comparison_whole_line(comparison, line, month->month));
    entry->assumed[view] = money_cents(money_usd(unbilled) * (1 - left));
    if (whole && left > 0)
        entry->left[view] = (double)(whole - entry->forecast[view] - entry->assumed[view]) / (double)whole;
}

static bool says_nothing(const BilledLine *line, double left) {
    for (int view = 0; view < BILLED_VIEWS; view++)
        if (line->actual[view] || line->assumed[view] || line->forecast[view] || line->left[view] != left)
            return false;
    return true;
}

/* `views` have the same lines but for those of unplanned spend, which one of them may lack. */
static void enter_lines(BilledMonth *month, Arena *arena, const Comparison *const *views) {
    BilledLine *lines = ARENA_NEW(arena, BilledLine, comparison_line_count(views[0]) + comparison_line_count(views[1]));
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    double left = billed_month_left(month);
    int count = 0;
    for (int view = 0; view < BILLED_VIEWS; view++)
        for (int line = 0; line < comparison_line_count(views[view]); line++) {
            const Ledger *ledger = views[view]->ledger;
            const char *key = comparison_line(views[view], line)->key;
            BilledLine *entry = g_hash_table_lookup(by_key, key);
            if (!entry) {
                entry = &lines[count++];
                *entry = (BilledLine){arena_strdup(arena, key), .left = {left, left}};
                g_hash_table_insert(by_key, (void *)key, entry);
            }
            if (view == 0 && line < ledger->item_count) {
                Scope scope = {ledger->plan, ledger->lines[line].item, month->month, NULL};
                entry->cost_center = arena_strdup(arena, scope_step(&scope, ITEM_COST_CENTER)->text);
            }
            enter_line(entry, arena, views[view], line, month);
        }
    month->lines = lines;
    for (int i = 0; i < count; i++)
        if (!says_nothing(&lines[i], left))
            lines[month->count++] = lines[i];
    billed_index(month, arena);
}

BilledMonths *outlook_match(const Plan *plan, const Bill *bill, GError **error) {
    g_autoptr(Comparison) amortized = NULL;
    g_autoptr(Comparison) cash = NULL;
    if (!comparison_of_views(plan, bill, &amortized, &cash, error))
        return NULL;
    BilledMonths *months = billed_months_new(plan->months);
    for (Month month = cash->first; month <= cash->last; month++) {
        const BillMonth *billed = bill_find_month(bill, month);
        if (!billed)
            continue;
        Scope settings = {plan, &plan->items[0], month, NULL};
        BilledMonth *entry = &months->months[months->count++];
        *entry = (BilledMonth){.month = month,
                               .days = bill_month_days(billed),
                               .currency = arena_strdup(months->arena, plan_currency(plan)),
                               .fx = scope_number(&settings, PLAN_FX).value};
        enter_lines(entry, months->arena, (const Comparison *[]){amortized, cash});
    }
    return months;
}

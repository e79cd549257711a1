#include "core/analysis/makeup.h"

#include "core/billing/overlay.h"
#include "core/plan/settings.h"

enum { MOST_POSTINGS_COSTED_AGAIN = 3000 };

/* Rows of one unit, and perhaps of one price. */
typedef struct {
    MakeupTerm term;
    Cents cents;
    double discount; /* NaN unless each row is its quantity times its price, less this share */
} Sum;

Ledger *makeup_ledger(const Ledger *ledger, View view, int line) {
    if (ledger->lines[line].failure)
        return NULL;
    g_autoptr(Ledger) alone =
        ledger_evaluate(ledger->plan, (LedgerOptions){.only = ledger->lines[line].item, .rows = true});
    bool agrees = !alone->failure;
    for (int month = 0; agrees && month < ledger->months; month++)
        agrees = ledger_posting(alone, 0, month)->cents[view] == ledger_posting(ledger, line, month)->cents[view];
    if (agrees)
        return g_steal_pointer(&alone);
    if (ledger->line_count * ledger->months > MOST_POSTINGS_COSTED_AGAIN)
        return NULL;
    return ledger_evaluate(ledger->plan, (LedgerOptions){.rows = true});
}

static Sum sum_of(const Ledger *ledger, View view, const LedgerRow *row) {
    Scope settings = {ledger->plan, &ledger->plan->items[0], ledger->plan->start + row->month};
    double price = plan_displayed(&settings, num(row->unit_price)).value;
    Sum sum = {{row->unit, row->quantity, price}, row->cents[view], NAN};
    const double discounts[] = {scope_number(&settings, PLAN_DISCOUNT).value, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(discounts) && isnan(sum.discount); i++)
        if (fabs(row->quantity * price * (1 - discounts[i]) - money_usd(sum.cents)) < 0.015)
            sum.discount = discounts[i];
    return sum;
}

static void add_sum(GArray *sums, Sum added, bool is_by_price) {
    for (guint i = 0; i < sums->len; i++) {
        Sum *sum = &g_array_index(sums, Sum, i);
        bool is_same_price = sum->term.price == added.term.price;
        if (g_strcmp0(sum->term.unit, added.term.unit) != 0 || (is_by_price && !is_same_price))
            continue;
        sum->term.quantity += added.term.quantity;
        sum->term.is_average |= !is_same_price;
        sum->cents += added.cents;
        sum->discount = sum->discount == added.discount ? sum->discount : NAN;
        return;
    }
    g_array_append_val(sums, added);
}

static int dearest_first(const void *a, const void *b) {
    Cents first = ABS(((const Sum *)a)->cents);
    Cents second = ABS(((const Sum *)b)->cents);
    return (first < second) - (first > second);
}

/* It stops early once there are more than `most` prices. */
static GArray *sums_of(const Ledger *ledger, View view, int line, bool is_by_price, guint most) {
    GArray *sums = g_array_new(FALSE, FALSE, sizeof(Sum));
    for (guint i = 0; i < ledger->rows->len && (!is_by_price || sums->len <= most); i++) {
        const LedgerRow *row = &g_array_index(ledger->rows, LedgerRow, i);
        if (row->line == line && !row->is_actual && row->quantity > 0 && row->cents[view] != 0)
            add_sum(sums, sum_of(ledger, view, row), is_by_price);
    }
    g_array_sort(sums, dearest_first);
    return sums;
}

/* The rows for days gone have no quantity. */
static Cents assumed_of(const Ledger *ledger, View view, int line) {
    Cents cents = 0;
    for (guint i = 0; i < ledger->rows->len; i++) {
        const LedgerRow *row = &g_array_index(ledger->rows, LedgerRow, i);
        if (row->line == line && !row->is_actual && row->quantity == 0 && overlay_amount(ledger, line, row->month))
            cents += row->cents[view];
    }
    return cents;
}

Makeup makeup_of(const Ledger *ledger, View view, const Item *item, int most_terms) {
    int line = ledger_find_line(ledger, item->id);
    g_autoptr(GArray) by_price = sums_of(ledger, view, line, true, (guint)most_terms);
    g_autoptr(GArray) by_unit = sums_of(ledger, view, line, false, 0);
    const GArray *chosen = (int)by_price->len <= most_terms ? by_price : by_unit;
    const Sum *sums = (const Sum *)chosen->data;
    Makeup makeup = {.count = MIN((int)chosen->len, most_terms),
                     .billed = ledger_actual(ledger, view, line, 0, ledger->months),
                     .total = ledger_line_sum(ledger, view, line, 0, ledger->months)};
    for (int i = 0; i < makeup.count; i++)
        makeup.discount = sums[i].discount == sums[0].discount && (!i || makeup.discount) ? sums[0].discount : 0;
    Cents assumed = assumed_of(ledger, view, line);
    makeup.assumed = num(money_usd(assumed));
    Cents rest = money_cents(makeup.total.value) - money_cents(makeup.billed.value) - assumed;
    for (int i = 0; i < makeup.count; i++) {
        MakeupTerm *term = &makeup.terms[i];
        *term = sums[i].term;
        term->is_average |= sums[i].discount != makeup.discount;
        if (term->is_average)
            term->price = money_usd(sums[i].cents) / (1 - makeup.discount) / term->quantity;
        rest -= sums[i].cents;
    }
    makeup.rest = num(money_usd(rest));
    return makeup;
}

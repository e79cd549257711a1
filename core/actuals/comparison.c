#include "core/actuals/comparison.h"

static Num money_named(Num amount, const char *label) {
    return num_named(amount, UNIT_MONEY, label);
}

/* Adds a term under a name, unless it is nothing. */
static Num add_term(Num sum, Num term, const char *label) {
    return term.value == 0 ? sum : num_cents(num_add(sum, money_named(term, label)));
}

/* `table` is by month, then item. */
static Cents cents_in(const Comparison *comparison, const Cents *table, int line, int index) {
    const Cents *month = table + (size_t)index * (size_t)comparison->ledger->item_count;
    Cents cents = 0;
    for (int each = line == ALL_LINES ? 0 : line;
         each < (line == ALL_LINES ? comparison->ledger->item_count : line + 1); each++)
        cents += month[each];
    return cents;
}

static bool is_adjustment(const Ledger *ledger, int line, Adjustment adjustment) {
    return line >= ledger->item_count && line < ledger->line_count && ledger->lines[line].adjustment == adjustment;
}

static bool is_left_out(const Comparison *comparison, int line) {
    const bool *leaves_out = comparison->counting.leaves_out;
    return (leaves_out[BILLED_CREDIT] && is_adjustment(comparison->ledger, line, ADJUSTMENT_CREDITS)) ||
           (leaves_out[BILLED_TAX] && is_adjustment(comparison->ledger, line, ADJUSTMENT_TAX));
}

static Num for_days_billed(const Comparison *comparison, Num amount, int index) {
    const BillMonth *month = comparison->billed[index];
    Trace *trace = comparison->ledger->trace;
    if (!bill_month_is_partial(month))
        return amount;
    return num_div(num_mul(amount, num_fact(trace, bill_month_days(month), UNIT_NONE, "days billed", NULL)),
                   num_fact(trace, month_days(month->month), UNIT_NONE, "days in the month", NULL));
}

/* What of a line's posting is bought elsewhere; for tax, of all that it is charged on. */
static Cents elsewhere(const Comparison *comparison, int line, int index) {
    if (is_adjustment(comparison->ledger, line, ADJUSTMENT_TAX))
        return cents_in(comparison, comparison->outside, ALL_LINES, index);
    return line < comparison->ledger->item_count ? cents_in(comparison, comparison->outside, line, index) : 0;
}

static Num whole_forecast(const Comparison *comparison, int line, int index) {
    const Ledger *ledger = comparison->ledger;
    Num amount = ledger_line_sum(ledger, comparison->view, line, index, 1);
    Num outside =
        num_fact(ledger->trace, money_usd(elsewhere(comparison, line, index)), UNIT_MONEY, "not on AWS's bill", NULL);
    if (outside.value != 0 && line < ledger->item_count) {
        amount = num_sub(amount, outside);
    } else if (outside.value != 0 && amount.value != 0) {
        Num taxed = money_named(ledger_month_sum(ledger, comparison->view, line, index), "all that is taxed");
        amount = num_mul(amount, num_one_minus(num_div(outside, taxed)));
    }
    return amount;
}

static bool is_compared(const Comparison *comparison, int line) {
    return line < comparison->ledger->line_count && comparison->billed_lines[line] && !is_left_out(comparison, line);
}

double comparison_whole_line(const Comparison *comparison, int line, Month month) {
    return is_compared(comparison, line) ? whole_forecast(comparison, line, month - comparison->plan->start).value : 0;
}

double comparison_whole_month(const Comparison *comparison, Month month) {
    if (comparison_closed(comparison, month))
        return comparison_outcome(comparison, ALL_LINES, month, month).forecast.value;
    double sum = 0;
    for (int line = 0; line < comparison->ledger->line_count; line++)
        sum += comparison_whole_line(comparison, line, month);
    return sum;
}

/* What a partial month has been billed of a line's monthly charges, between nothing and its whole forecast. */
static Num charged_so_far(const Comparison *comparison, int line, int index, Num whole) {
    Month month = comparison->plan->start + index;
    double share =
        comparison->is_monthly[line] ? 1 : comparison->monthly[index * comparison->ledger->line_count + line];
    double billed = share != 0 ? share * spending_sum(&comparison->spending, line, month, month).value : 0;
    if (billed * whole.value > 0 && fabs(billed) >= fabs(whole.value))
        return whole;
    return num_fact(comparison->ledger->trace, billed * whole.value > 0 ? billed : 0, UNIT_MONEY, "billed so far",
                    "charged by the month, and within the month's forecast");
}

static Num month_forecast(const Comparison *comparison, int line, int index) {
    const Ledger *ledger = comparison->ledger;
    Num whole = whole_forecast(comparison, line, index);
    if (!bill_month_is_partial(comparison->billed[index]))
        return num_cents(whole);
    Num at_once = charged_so_far(comparison, line, index, whole);
    if (comparison->is_monthly[line])
        return num_cents(at_once);
    Cents upfront = line < ledger->item_count ? cents_in(comparison, comparison->upfront, line, index) : 0;
    if (upfront)
        at_once = num_fact(ledger->trace, money_usd(upfront), UNIT_MONEY, "paid up front", NULL);
    return num_cents(at_once.value != 0 ? num_add(at_once, for_days_billed(comparison, num_sub(whole, at_once), index))
                                        : for_days_billed(comparison, whole, index));
}

bool comparison_awaits_charges(const Comparison *comparison, Month month) {
    int index = month - comparison->plan->start;
    for (int line = 0; bill_month_is_partial(comparison->billed[index]) && line < comparison->ledger->line_count;
         line++)
        if (comparison->is_monthly[line] && is_compared(comparison, line) &&
            whole_forecast(comparison, line, index).value != 0)
            return true;
    return false;
}

static bool is_as_posted(const Comparison *comparison, int line, int index) {
    return comparison->billed[index] && !bill_month_is_partial(comparison->billed[index]) &&
           elsewhere(comparison, line, index) == 0;
}

/* A run of months that need no adjusting is one term. */
static Num line_forecast(const Comparison *comparison, int line, Month first, Month last) {
    const Ledger *ledger = comparison->ledger;
    Month start = comparison->plan->start;
    Num sum = num(0);
    for (int index = first - start, end = 0; index <= last - start; index = MAX(end, index + 1)) {
        for (end = index; end <= last - start && is_as_posted(comparison, line, end);)
            end++;
        if (end == last - start + 1 && index == first - start)
            return ledger_line_sum(ledger, comparison->view, line, index, end - index);
        if (comparison->billed[index])
            sum = add_term(sum,
                           end > index ? ledger_line_sum(ledger, comparison->view, line, index, end - index)
                                       : month_forecast(comparison, line, index),
                           ledger->trace ? month_span_name(start + index, start + MAX(end - 1, index)).text : NULL);
    }
    return sum;
}

static Num closed_forecast(const Comparison *comparison, int line, Month month) {
    const BilledLine *closed = comparison_closed_line(comparison, line, month);
    Cents cents = closed ? closed->forecast[comparison->view] : 0;
    cents = billed_displayed(comparison->plan, comparison_closed(comparison, month), cents);
    return num_fact(comparison->ledger->trace, money_usd(cents), UNIT_MONEY, "the forecast as it stood", NULL);
}

/* Each closed month is a term, and so is each run of open ones. */
static Num forecast_of_line(const Comparison *comparison, int line, Month first, Month last) {
    Num sum = num(0);
    for (Month month = first, end = first; month <= last; month = ++end) {
        bool is_closed = comparison_closed(comparison, month) != NULL;
        while (!is_closed && end < last && !comparison_closed(comparison, end + 1))
            end++;
        Num term = is_closed                       ? closed_forecast(comparison, line, month)
                   : is_compared(comparison, line) ? line_forecast(comparison, line, month, end)
                                                   : num(0);
        if (month == first && end == last)
            return term;
        sum = add_term(sum, term, comparison->ledger->trace ? month_span_name(month, end).text : NULL);
    }
    return sum;
}

static Num forecast_of(const Comparison *comparison, int line, Month first, Month last) {
    Num sum = line == ALL_LINES ? num(0) : forecast_of_line(comparison, line, first, last);
    for (int each = 0; line == ALL_LINES && each < comparison_line_count(comparison); each++)
        sum = add_term(sum, forecast_of(comparison, each, first, last), comparison_line(comparison, each)->name);
    return sum.tree || sum.value != 0 ? sum
                                      : num_fact(comparison->ledger->trace, 0, UNIT_MONEY, "nothing planned", NULL);
}

typedef struct {
    bool has_hours, has_tokens;
} Counted;

/* By month of the horizon. A plan's bills may be of several formats. */
static const Counted *months_counted(Comparison *comparison) {
    Counted *counted = ARENA_NEW(comparison->arena, Counted, comparison->plan->months);
    EACH(const Piece, piece, comparison->spending.pieces) {
        Counted *month = &counted[piece->row->key.month - comparison->plan->start];
        month->has_hours |= piece->hours > 0;
        comparison->has_hours[piece->row->key.month - comparison->plan->start] = month->has_hours;
        month->has_tokens |= piece->tokens > 0;
        comparison->has_quantities |= month->has_hours || month->has_tokens;
    }
    return counted;
}

/* The meter under which the bill counts what a row of the ledger is for, or "". */
static Label counted_meter(const Counted *counted, const LedgerRow *row) {
    TokenMeter tokens;
    if (counted->has_tokens && match_row_tokens(row, &tokens))
        return match_token_meter(tokens.rate);
    return counted->has_hours && row->instance ? label_printf("%s", row->instance->name) : (Label){""};
}

/* An [other] item is also known by its spend, such as a subscription's fee. */
static void find_monthly(Comparison *comparison) {
    const Ledger *ledger = comparison->ledger;
    int lines = ledger->line_count;
    double *all = ARENA_NEW(comparison->arena, double, lines * ledger->months);
    bool *has_daily = ARENA_NEW(comparison->arena, bool, lines);
    comparison->monthly = ARENA_NEW(comparison->arena, double, lines * ledger->months);
    comparison->is_monthly = ARENA_NEW(comparison->arena, bool, lines);
    EACH(const Piece, piece, comparison->spending.pieces) {
        if (piece->line >= ledger->item_count || ledger->lines[piece->line].item->kind->billed_as != BILLED_AS_NAMED)
            continue;
        int at = (piece->row->key.month - ledger->plan->start) * lines + piece->line;
        bool is_monthly = match_is_monthly(&piece->row->key);
        all[at] += piece->cost;
        comparison->monthly[at] += is_monthly ? piece->cost : 0;
        comparison->is_monthly[piece->line] |= is_monthly;
        has_daily[piece->line] |= !is_monthly;
    }
    for (int at = 0; at < lines * ledger->months; at++)
        comparison->monthly[at] = all[at] != 0 ? comparison->monthly[at] / all[at] : 0;
    for (int line = 0; line < lines; line++)
        comparison->is_monthly[line] =
            !has_daily[line] && (comparison->is_monthly[line] || match_line_is_monthly(ledger, line));
}

static void enter_rows(Comparison *comparison) {
    const Ledger *ledger = comparison->ledger;
    const Counted *counted = months_counted(comparison);
    EACH(const LedgerRow, row, ledger->rows) {
        if (row->line >= ledger->item_count)
            continue;
        if (!match_row_is_billed(ledger, comparison->billed_lines, row)) {
            comparison->outside[row->month * ledger->item_count + row->line] += row->cents[comparison->view];
            continue;
        }
        if (row->charge == CHARGE_UPFRONT)
            comparison->upfront[row->month * ledger->item_count + row->line] += row->cents[comparison->view];
        Label name = counted_meter(&counted[row->month], row);
        if (!*name.text || ledger->lines[row->line].item->kind->billed_as == BILLED_AS_COMMITMENT)
            continue;
        int index = ledger->plan->start + row->month - comparison->first;
        double share = row->charge == CHARGE_UPFRONT ? 1 : for_days_billed(comparison, num(1), row->month).value;
        TallyMeter *meter = tally_meter(comparison->expected, comparison->expected->items->pdata[row->line], name.text);
        meter->cents[index] += money_cents(money_usd(row->cents[comparison->view]) * share);
        meter->quantity[index] += charge_is_fee(row->charge) ? 0 : row->quantity * share;
    }
    for (int line = 0; line < comparison_line_count(comparison); line++)
        for (Month month = comparison->first; month <= comparison->last; month++)
            comparison_line(comparison, line)->cents[month - comparison->first] =
                money_cents(forecast_of(comparison, line, month, month).value);
}

static void find_closed_lines(Comparison *comparison) {
    int count = comparison_line_count(comparison);
    comparison->closed = ARENA_NEW(comparison->arena, const BilledLine *, comparison->expected->months *count);
    for (Month month = comparison->first; month <= comparison->last; month++) {
        const BilledMonth *closed = comparison_closed(comparison, month);
        for (int i = 0; closed && i < closed->count; i++) {
            const BilledLine *line = &closed->lines[i];
            comparison
                ->closed[(month - comparison->first) * count + tally_find(comparison->expected, line->key)->line] =
                line;
            comparison->has_quantities |= line->quantities[COUNT_HOURS][1] > 0 || line->quantities[COUNT_TOKENS][1] > 0;
        }
    }
}

/* A closed month is whole, whatever the bill has of it. */
static void find_months(Comparison *comparison, const Bill *bill) {
    const Plan *plan = comparison->plan;
    for (Month month = plan->start; month <= plan_last_month(plan); month++) {
        const BillMonth *billed =
            comparison_closed(comparison, month)
                ? arena_copy(comparison->arena, &(BillMonth){.month = month, .source = ""}, sizeof(BillMonth))
                : bill_find_month(bill, month);
        if (!billed)
            continue;
        comparison->billed[month - plan->start] = billed;
        comparison->first = MIN(comparison->first, month);
        comparison->last = month;
    }
}

static Comparison *open_comparison(const Plan *plan, const Bill *bill, Counting counting, GError **error) {
    Arena *arena = arena_new();
    g_autoptr(Comparison) comparison = ARENA_NEW(arena, Comparison, 1);
    *comparison = (Comparison){arena,
                               plan,
                               .counting = counting,
                               .first = MONTH_LATEST,
                               .last = -1,
                               .billed = ARENA_NEW(arena, const BillMonth *, plan->months)};
    comparison->view = counting.is_billed ? VIEW_CASH : VIEW_AMORTIZED;
    find_months(comparison, bill);
    if (comparison->last < comparison->first) {
        fail(error, "it covers %s, and the bill has none of those months",
             month_span_name(plan->start, plan_last_month(plan)).text);
        return NULL;
    }
    return g_steal_pointer(&comparison);
}

/* Sets the forecast beside the spending. */
static void enter_forecast(Comparison *comparison) {
    const Ledger *ledger = comparison->ledger;
    Arena *arena = comparison->arena;
    comparison->billed_lines = comparison->spending.billed_lines;
    comparison->outside = ARENA_NEW(arena, Cents, ledger->item_count * ledger->months);
    comparison->upfront = ARENA_NEW(arena, Cents, ledger->item_count * ledger->months);
    spending_take_closed(&comparison->spending, comparison->view);
    const Tally *spent = comparison->spending.tally;
    comparison->expected = tally_new(spent->start, spent->months, spent->currency, ledger->trace);
    EACH_POINTER(const TallyItem, item, spent->items)
        tally_item(comparison->expected, item->key, item->name);
    find_closed_lines(comparison);
    find_monthly(comparison);
    enter_rows(comparison);
}

/* `twin` is the same in the other view, or NULL. */
static bool fill(Comparison *comparison, Comparison *twin, const Bill *bill, LedgerOptions options, GError **error) {
    options.rows = options.planned = true;
    comparison->ledger = comparison->own_ledger = ledger_evaluate(comparison->plan, options);
    Spending *views[BILLED_VIEWS] = {0};
    views[comparison->view] = &comparison->spending;
    if (twin) {
        twin->ledger = comparison->ledger;
        views[twin->view] = &twin->spending;
    }
    if (!spending_match(views, comparison->ledger, bill, &comparison->counting, comparison->first, comparison->last,
                        error))
        return false;
    enter_forecast(comparison);
    if (twin)
        enter_forecast(twin);
    return true;
}

static Comparison *compare(const Plan *plan, const Bill *bill, LedgerOptions options, GError **error) {
    g_autoptr(Comparison) comparison = open_comparison(plan, bill, counting_of(plan), error);
    return comparison && fill(comparison, NULL, bill, options, error) ? g_steal_pointer(&comparison) : NULL;
}

Comparison *comparison_new(const Plan *plan, const Bill *bill, Trace *trace, const Item *focus, GError **error) {
    LedgerOptions options = {.trace = trace, .focus = focus, .defers_sums = trace};
    Comparison *comparison = compare(plan, bill, options, error);
    if (comparison && plan_last_billed(plan))
        comparison->outlook = comparison->own_outlook = ledger_evaluate(plan, options);
    return comparison;
}

Comparison *comparison_beside(const Ledger *costed, const Bill *bill, GError **error) {
    Comparison *comparison = compare(costed->plan, bill, (LedgerOptions){0}, error);
    if (comparison && plan_last_billed(costed->plan))
        comparison->outlook = costed;
    return comparison;
}

bool comparison_of_views(const Plan *plan, const Bill *bill, Comparison **amortized, Comparison **cash,
                         GError **error) {
    Counting counting = counting_of(plan);
    counting.is_billed = false;
    *amortized = open_comparison(plan, bill, counting, error);
    counting.is_billed = true;
    *cash = *amortized ? open_comparison(plan, bill, counting, error) : NULL;
    return *cash && fill(*amortized, *cash, bill, (LedgerOptions){0}, error);
}

void comparison_free(Comparison *comparison) {
    if (!comparison)
        return;
    spending_clear(&comparison->spending);
    tally_free(comparison->expected);
    ledger_free(comparison->own_ledger);
    ledger_free(comparison->own_outlook);
    arena_free(comparison->arena);
}

ItemOutcome comparison_outcome(const Comparison *comparison, int line, Month first, Month last) {
    ItemOutcome outcome = {money_named(forecast_of(comparison, line, first, last), "forecast"),
                           money_named(spending_sum(&comparison->spending, line, first, last), "actual")};
    outcome.variance = money_named(num_cents(num_sub(outcome.actual, outcome.forecast)), "variance");
    outcome.share = num_div(outcome.variance, outcome.forecast.value > 0 ? outcome.forecast : num(0));
    return outcome;
}

Num comparison_unplanned(const Comparison *comparison) {
    Num sum = num(0);
    for (int line = comparison->ledger->line_count; line < comparison_line_count(comparison); line++)
        if (comparison_is_unplanned(comparison, line))
            sum = add_term(sum, spending_sum(&comparison->spending, line, comparison->first, comparison->last),
                           comparison_line(comparison, line)->name);
    return sum.tree || sum.value != 0 ? sum
                                      : num_fact(comparison->ledger->trace, 0, UNIT_MONEY, "nothing unplanned", NULL);
}

Num comparison_contingency(const Comparison *comparison, Month first, Month last) {
    int line = comparison->ledger->line_count - 1;
    return is_adjustment(comparison->ledger, line, ADJUSTMENT_CONTINGENCY)
               ? line_forecast(comparison, line, first, last)
               : num(0);
}

Num comparison_outside(const Comparison *comparison, Month first, Month last) {
    Cents cents = 0;
    for (int index = first - comparison->plan->start; index <= last - comparison->plan->start; index++)
        cents += comparison->billed[index] ? cents_in(comparison, comparison->outside, ALL_LINES, index) : 0;
    return num(money_usd(cents));
}

RollingOutlook comparison_outlook(const Comparison *comparison, Month first, Month last) {
    const Ledger *ledger = comparison->ledger;
    int index = first - comparison->plan->start;
    Num planned = ledger_sum(ledger, comparison->view, index, last - first + 1);
    for (int line = ledger->item_count; line < ledger->line_count; line++)
        if (is_left_out(comparison, line))
            planned = num_cents(num_sub(money_named(planned, "all lines"),
                                        ledger_line_sum(ledger, comparison->view, line, index, last - first + 1)));
    ItemOutcome outcome = comparison_outcome(comparison, ALL_LINES, first, last);
    RollingOutlook outlook = {money_named(planned, "whole plan"), outcome.actual};
    if (comparison->outlook) {
        outlook.total =
            money_named(ledger_sum(comparison->outlook, comparison->view, index, last - first + 1), "outlook");
        outlook.rest = money_named(num_cents(num_sub(outlook.total, outlook.actual)), "still forecast");
        return outlook;
    }
    Num contingency = money_named(comparison_contingency(comparison, first, last), "contingency for those days");
    Num rest = num_sub(outlook.planned,
                       money_named(forecast_of(comparison, ALL_LINES, first, last), "forecast for the days billed"));
    outlook.rest = money_named(num_cents(num_sub(rest, contingency)), "still forecast");
    outlook.total = money_named(num_cents(num_add(outlook.actual, outlook.rest)), "outlook");
    return outlook;
}

double comparison_off_bill(const Comparison *comparison, Month month) {
    if (comparison_month(comparison, month))
        return comparison_outside(comparison, month, month).value;
    return comparison_outlook(comparison, month, month).total.value - comparison_whole_month(comparison, month);
}

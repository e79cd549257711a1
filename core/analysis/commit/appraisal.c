#include "core/analysis/commit/appraisal.h"

#include "core/items/commitment/commitment.h"

/* The cap is on all that an account ever sells: EC2 User Guide, "Sell in the Reserved Instance Marketplace". */
static const double MARKETPLACE_FEE = 0.12, MARKETPLACE_CAP_USD = 50000;

Num billed_usd(double usd, bool estimated, const char *label, Trace *trace) {
    Expr leaf = {.op = EXPR_FACT, .value = usd, .unit = UNIT_USD, .label = label, .note = "billed hour by hour"};
    leaf.estimated = estimated;
    return trace ? num_leaf(trace, leaf) : (Num){usd, NULL, estimated};
}

Appraisal appraise_outcome(Outcome outcome, bool estimated, Trace *trace) {
    Num listed = billed_usd(outcome.listed_usd, false, "coverable usage, all on demand", trace);
    Num before = billed_usd(outcome.before_usd, false, "on demand without the purchase", trace);
    Num after = billed_usd(outcome.after_usd, estimated, "on demand with the purchase", trace);
    Num cost = billed_usd(outcome.cost_usd, estimated, "the purchase over its term", trace);
    Num owned = billed_usd(outcome.owned_usd, false, "commitments already owned", trace);
    Num saving = num_sub(num_sub(before, after), cost);
    if (outcome.shortfall_usd != 0)
        saving =
            num_sub(saving, billed_usd(outcome.shortfall_usd, estimated, "more short of the minimum spend", trace));
    return (Appraisal){num_cents(saving), num_one_minus(num_div(after, listed)),
                       num_div(billed_usd(outcome.used_usd, estimated, "the part that is used", trace), cost),
                       num_one_minus(num_div(num_add(num_add(after, cost), owned), listed))};
}

static Num traced_factor(double discount_factor, Trace *trace) {
    return discount_factor == 1 ? num(1)
                                : num_fact(trace, discount_factor, UNIT_SHARE, "left after the discount", NULL);
}

Holding holding_of_purchase(const Purchase *purchase, double discount_factor, Trace *trace) {
    const Commitment *commitment = &purchase->commitment;
    Num hourly = num_fact(trace, commitment->size, commitment->instance ? UNIT_NONE : UNIT_PRICE, "size",
                          "found by search, as the one that saves the most within the limits");
    if (commitment->instance)
        hourly = num_mul(hourly, num_fact(trace, commitment->usd_each, UNIT_PRICE, "effective rate", "the book's"));
    hourly.estimated = commitment->estimated;
    return (Holding){NULL, *commitment, hourly,
                     num_fact(trace, purchase->upfront_share, UNIT_SHARE, "share up front", NULL),
                     traced_factor(discount_factor, trace)};
}

GArray *holdings_of_plan(const Plan *plan, double discount_factor, Trace *trace) {
    GArray *holdings = g_array_new(FALSE, FALSE, sizeof(Holding));
    for (const Item *item = plan->items; item < plan->items + plan->item_count; item++) {
        if (item->kind != &commitment_kind || item->last < plan->start)
            continue;
        Scope scope = scope_start(plan, item, trace);
        Holding holding = {item, .discount_factor = traced_factor(discount_factor, trace)};
        const Commitment *commitment = &holding.commitment;
        if (!scope_index(&scope, ITEM_ENABLED) || !commitment_read(&scope, &holding.commitment, &holding.hourly, NULL))
            continue;
        const Offer *offer = commitment->instance && !scope_has(&scope, COMMITMENT_RATE)
                                 ? instance_hour_offer(commitment->instance, commitment->region)
                                 : NULL;
        holding.upfront_share =
            commitment_upfront_share(commitment->option, offer_price(offer, commitment->option), trace);
        g_array_append_val(holdings, holding);
    }
    return holdings;
}

/* Only a standard reservation can be sold. Its buyer takes over the monthly charges, and is assumed to pay the
 * unexpired part of the upfront fee. What the Marketplace's cap leaves unsold is lost, and its charges are still owed.
 */
Remainder holding_remainder(const Holding *holding, Month from, Trace *trace) {
    const Commitment *commitment = &holding->commitment;
    int left = CLAMP(commitment->last - from + 1, 0, commitment_months(commitment));
    Num hours = num_mul(num_fact(trace, left, UNIT_NONE, "months left", NULL), num_month_hours(trace));
    Num rest =
        num_named(num_mul(num_mul(holding->hourly, hours), holding->discount_factor), UNIT_USD, "rest of the term");
    Num owed = num_cents(num_mul(rest, num_one_minus(holding->upfront_share)));
    Num prepaid = num_cents(num_mul(rest, holding->upfront_share));
    if (!program_table[option_program(commitment->option)].can_resell)
        return (Remainder){owed, prepaid, num_fact(trace, 0, UNIT_USD, "resale", "only standard reservations sell"),
                           num_cents(rest)};
    Num fee = num_fact(trace, MARKETPLACE_FEE, UNIT_SHARE, "Marketplace fee", "if a buyer pays the unexpired fee");
    Num cap = num_fact(trace, MARKETPLACE_CAP_USD, UNIT_USD, "Marketplace's lifetime cap", "if nothing else is sold");
    Num resale = num_cents(num_mul(num_min(prepaid, cap), num_one_minus(fee)));
    Num lost = num_sub(prepaid, resale);
    if (prepaid.value > cap.value)
        lost = num_add(lost, num_mul(owed, num_one_minus(num_div(cap, prepaid))));
    return (Remainder){owed, prepaid, resale, num_cents(lost)};
}

double holdings_hourly(const GArray *holdings, Month month) {
    double usd = 0;
    for (guint i = 0; i < holdings->len; i++) {
        const Holding *holding = &g_array_index(holdings, Holding, i);
        if (commitment_in_force(&holding->commitment, month))
            usd += holding->hourly.value;
    }
    return usd;
}

Num purchase_saving(const Purchase *purchase, Trace *trace) {
    return num_cents(billed_usd(purchase->saving, purchase->commitment.estimated, "saving over the term", trace));
}

Num purchases_upfront(const Purchase *purchases, guint count) {
    Num cash = num(0);
    for (const Purchase *each = purchases; each < purchases + count; each++)
        if (each->upfront_usd > 0)
            cash = num_add(cash, billed_usd(each->upfront_usd, each->commitment.estimated, "up front", NULL));
    return cash;
}

Num purchase_worth(const Purchase *purchase, Trace *trace) {
    return num_cents(billed_usd(purchase->worth, purchase->commitment.estimated,
                                "saving at the cost of capital, after credits", trace));
}

Num purchase_yearly_saving(const Purchase *purchase, Trace *trace) {
    Num years = num_fact(trace, option_years(purchase->commitment.option), UNIT_NONE, "years", NULL);
    return num_cents(num_div(purchase_saving(purchase, trace), years));
}

static Num worth_a_year(const Purchase *purchase, Trace *trace) {
    return num_div(purchase_worth(purchase, trace),
                   num_fact(trace, option_years(purchase->commitment.option), UNIT_NONE, "years", NULL));
}

Num purchase_gives_up(const Purchase *best, const Purchase *other, Trace *trace) {
    Num worth = worth_a_year(best, trace);
    return num_cents(other->commitment.size > 0 ? num_sub(worth, worth_a_year(other, trace)) : worth);
}

Remainder holdings_remainder(const GArray *holdings, Month from, Trace *trace) {
    Remainder sum = {0};
    for (guint i = 0; i < holdings->len; i++) {
        const Holding *holding = &g_array_index(holdings, Holding, i);
        Remainder rest = holding_remainder(holding, from, trace);
        sum.owed = num_add(sum.owed, num_named(rest.owed, UNIT_USD, holding->item->name));
        sum.prepaid = num_add(sum.prepaid, num_named(rest.prepaid, UNIT_USD, holding->item->name));
    }
    return sum;
}

/* A costed way's figures, with their explanations. */
#include "core/analysis/capacity/capacity.h"
#include "core/plan/settings.h"

static Num with_part(Num sum, Trace *trace, double amount, const char *label, const char *note) {
    return amount == 0 ? sum : num_add(sum, num_fact(trace, amount, UNIT_MONEY, label, note));
}

/* What a way takes off other items is in its saving, but not in its price, which could otherwise fall below zero. */
Num way_total(const Way *way, Trace *trace) {
    if (way->failure)
        return num_fact(trace, NAN, UNIT_MONEY, way->name, way->failure);
    Num sum =
        num_fact(trace, way->usage, UNIT_MONEY, "its instance-hours", "its line in the forecast, bought this way");
    sum = with_part(sum, trace, way->unused, "commitment that goes unused", "a term is paid for every hour");
    sum = with_part(sum, trace, way->transfer, "data sent out", "at the book's transfer prices");
    sum = with_part(sum, trace, fmax(way->others, 0), "added to other items",
                    "what it leaves idle, or the cover that it takes from them");
    return way->estimated ? num_estimate(sum) : sum;
}

Num way_monthly(const Way *way, const Need *need, Trace *trace) {
    return num_cents(
        num_div(way_total(way, trace), num_fact(trace, need->months, UNIT_NONE, "months in which it runs", NULL)));
}

Num way_gpu_hour(const Way *way, const Need *need, Trace *trace) {
    Scope settings = {need->plan, &need->plan->items[0], need->first, trace};
    Num usd = num_div(way_total(way, trace), scope_number(&settings, PLAN_FX));
    return num_div(usd, num_fact(trace, need->gpu_hours, UNIT_HOURS, "GPU-hours used", NULL));
}

Num way_upfront(const Way *way, Trace *trace) {
    Num cash = num_fact(trace, way->failure ? NAN : way->upfront, UNIT_MONEY, "paid up front",
                        "the largest such payment in one month of the plan");
    return way->is_upfront_estimated && way->upfront > 0 ? num_estimate(cash) : cash;
}

Num way_saving(const Way *way, const Capacity *capacity, Trace *trace) {
    if (way->is_current)
        return num_fact(trace, 0, UNIT_MONEY, "fall in the plan's total", "it is bought this way now");
    Num gap = way_gap(way, capacity, trace);
    Num knock_on = num_named(way_knock_on(way, trace), UNIT_MONEY, "knock-on effects");
    return num_cents(knock_on.value == 0 ? gap : num_add(gap, knock_on));
}

Num way_gap(const Way *way, const Capacity *capacity, Trace *trace) {
    return num_sub(num_named(way_total(capacity_current(capacity), trace), UNIT_MONEY, "its cost today"),
                   num_named(way_total(way, trace), UNIT_MONEY, "its cost this way"));
}

int way_knock_ons(const Way *way, KnockOn parts[WAY_MOST_KNOCK_ONS]) {
    static const char *const names[ADJUSTMENT_COUNT] = {[ADJUSTMENT_SUPPORT] = "support",
                                                        [ADJUSTMENT_SHORTFALL] = "the minimum spend",
                                                        [ADJUSTMENT_CREDITS] = "credits",
                                                        [ADJUSTMENT_TAX] = "tax",
                                                        [ADJUSTMENT_CONTINGENCY] = "contingency"};
    int count = 0;
    if (way->others < 0)
        parts[count++] = (KnockOn){"other items and commitments", -way->others};
    for (Adjustment adjustment = 0; adjustment < ADJUSTMENT_COUNT; adjustment++)
        if (fabs(way->adjustments[adjustment]) >= 0.005)
            parts[count++] = (KnockOn){names[adjustment], -way->adjustments[adjustment]};
    return count;
}

Num way_knock_on(const Way *way, Trace *trace) {
    KnockOn parts[WAY_MOST_KNOCK_ONS];
    int count = way_knock_ons(way, parts);
    Num sum = num(0);
    for (int i = 0; i < count; i++)
        sum = with_part(sum, trace, parts[i].saving, parts[i].name, "the fall in the forecast, bought this way");
    return way->estimated && count ? num_estimate(sum) : sum;
}

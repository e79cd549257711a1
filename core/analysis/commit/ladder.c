#include "core/analysis/commit/ladder.h"

#include "core/analysis/commit/commit.h"
#include "core/analysis/size.h"
#include "core/base/cancel.h"
#include "core/plan/settings.h"

enum { RUNG_MONTHS = 3, MOST_IN_A_MONTH = 6, EXACT_PURCHASES = 2 };

/* A further purchase is not worth signing for less than this share of the largest so far. */
static const double LEAST_SHARE = 0.02;

/* Nor is any purchase for less than these shares of what it owes, and of a year of the plan. */
static const double LEAST_OF_OWED = 0.01, LEAST_OF_YEAR = 0.0001;

/* A rise in usage, from one month to the next, that does not wait for the quarter. */
static const double STEP_UP = 1.15;

Purchaser *purchaser_new(const Plan *plan, bool over_draws, const gint *cancelled, GError **error) {
    g_autoptr(Purchaser) purchaser = g_new0(Purchaser, 1);
    *purchaser = (Purchaser){.demand = demand_new(plan), .cancelled = cancelled};
    const Value *credits = &plan->items[0].values[PLAN_CREDITS];
    bool has_credits = credits->count > 1 || credits->steps->typed || plan->billed;
    g_autoptr(Ledger) ledger =
        ledger_evaluate(plan, (LedgerOptions){.amortized_only = !has_credits, .demand = purchaser->demand});
    if (!ledger_check(ledger, error) || !commit_terms(plan, &purchaser->terms, error))
        return NULL;
    purchaser->treasury = treasury_of(ledger);
    Scope settings = scope_start(plan, plan->items, NULL);
    double total_usd =
        ledger_sum(ledger, VIEW_AMORTIZED, 0, plan->months).value / plan_displayed(&settings, num(1)).value;
    purchaser->least_usd = MAX(0.005, LEAST_OF_YEAR * total_usd * 12 / MAX(plan->months, 12));
    purchaser->draws = over_draws ? draws_new(plan, COMMIT_DRAWS, cancelled, error) : NULL;
    return purchaser->draws || !over_draws ? g_steal_pointer(&purchaser) : NULL;
}

void purchaser_free(Purchaser *purchaser) {
    g_clear_pointer(&purchaser->draws, draws_free);
    demand_free(purchaser->demand);
    g_free(purchaser);
}

static Outlook forecast_outlook(const Purchaser *purchaser) {
    return (Outlook){(const Demand *const *)&purchaser->demand, 1, .cancelled = purchaser->cancelled,
                     .treasury = &purchaser->treasury};
}

Outlook purchaser_outlook(const Purchaser *purchaser) {
    Outlook outlook = forecast_outlook(purchaser);
    if (purchaser->draws && purchaser->draws->demands->len) {
        outlook.demands = (const Demand *const *)purchaser->draws->demands->pdata;
        outlook.demand_count = (int)purchaser->draws->demands->len;
    }
    return outlook;
}

PurchaseTerms purchaser_terms_in(const Purchaser *purchaser, PurchaseTerms terms, Month month) {
    terms.is_month_fixed &= terms.from == month;
    terms.from = month;
    if (!terms.most_years)
        terms.most_years = purchaser->demand->start + purchaser->demand->months - month >= 36 ? 3 : 1;
    return terms;
}

static void hold_in_force(GArray *held, const Commitment *commitments, int count, Month month) {
    for (int i = 0; i < count; i++) {
        Commitment each = commitments[i];
        if (each.first > month || each.last < month)
            continue;
        each.last = MONTH_LATEST - 1;
        g_array_append_val(held, each);
    }
}

/* What would be bought if usage and commitments stayed as they are in the month of the purchase. */
static GArray *size_for_now(const Outlook *outlook, PurchaseTerms terms) {
    Demand still = *outlook->demands[0];
    DemandMonth month = *still.by_month[terms.from - still.start];
    if (month.lasting)
        month = *month.lasting;
    g_autoptr(GArray) held = g_array_new(FALSE, FALSE, sizeof(Commitment));
    hold_in_force(held, month.commitments, month.commitment_count, terms.from);
    hold_in_force(held, outlook->bought, outlook->bought_count, terms.from);
    month.commitments = (Commitment *)held->data;
    month.commitment_count = (int)held->len;
    still.months = 1;
    still.by_month[0] = &month;
    Outlook now = {(const Demand *[]){&still}, 1, .cancelled = outlook->cancelled, .treasury = outlook->treasury};
    return sizing_purchases(&now, terms, 0);
}

static bool is_worth(const GArray *options, double least) {
    return options->len && g_array_index(options, Purchase, 0).worth >= least;
}

GArray *purchaser_options(const Purchaser *purchaser, const Outlook *outlook, PurchaseTerms terms, double least) {
    if (terms.is_month_fixed)
        return sizing_purchases(outlook, terms, EXACT_PURCHASES);
    Outlook forecast = *outlook;
    forecast.demands = (const Demand *const *)&purchaser->demand;
    g_autoptr(GArray) for_now = size_for_now(&forecast, terms);
    if (least > 0 && !is_worth(for_now, least))
        return g_array_set_size(g_steal_pointer(&for_now), 0);
    terms.caps = for_now;
    terms.only_worthwhile = least > 0;
    /* The forecast tells quickly where the draws are not worth going through. */
    forecast.demand_count = 1;
    g_autoptr(GArray) quick = least > 0 && outlook->demand_count > 1 ? sizing_purchases(&forecast, terms, 0) : NULL;
    if (quick && !is_worth(quick, least))
        return g_array_set_size(g_steal_pointer(&quick), 0);
    return sizing_purchases(outlook, terms, EXACT_PURCHASES);
}

/* A ladder as it is built. */
typedef struct {
    const Purchaser *purchaser;
    PurchaseTerms terms; /* with the cash that is left */
    Treasury treasury;   /* with the slack and room that are left */
    GArray *rungs, *bought;
    double least; /* that a further purchase must be worth */
} Climb;

static Outlook after_rungs(const Climb *climb, Outlook outlook) {
    outlook.bought = (const Commitment *)climb->bought->data;
    outlook.bought_count = (int)climb->bought->len;
    outlook.treasury = &climb->treasury;
    return outlook;
}

static bool add_rung(Climb *climb, Month month) {
    PurchaseTerms terms = purchaser_terms_in(climb->purchaser, climb->terms, month);
    terms.is_month_fixed &= climb->rungs->len == 0;
    Outlook outlook = after_rungs(climb, purchaser_outlook(climb->purchaser));
    g_autoptr(GArray) options = purchaser_options(climb->purchaser, &outlook, terms, climb->least);
    if (!is_worth(options, climb->least))
        return false;
    Purchase rung = g_array_index(options, Purchase, 0);
    Outcome outcome = sizing_appraise(&outlook, &rung);
    if (rung.worth < MAX(climb->least, LEAST_OF_OWED * outcome.cost_usd))
        return false;
    climb->least = MAX(climb->least, LEAST_SHARE * rung.worth / option_years(rung.commitment.option));
    climb->terms.most_upfront = MAX(0, climb->terms.most_upfront - rung.upfront_usd);
    climb->treasury.slack_usd = MAX(0, climb->treasury.slack_usd - outcome.credited_fall_usd);
    treasury_take_room(&climb->treasury, month, &rung.saved);
    g_array_append_val(climb->rungs, rung);
    g_array_append_val(climb->bought, rung.commitment);
    return true;
}

static double usage_usd(const Demand *demand, const DemandMonth *month) {
    month = month->lasting ? month->lasting : month;
    double usd = 0;
    for (const Load *load = month->loads; load < month->loads + month->load_count; load++)
        usd += load->level * g_array_index(demand->meters, CoverMeter, load->meter).usd *
               (load->schedule ? load->schedule->hours : HOURS_A_WEEK);
    return usd;
}

static bool any_ends(const Commitment *commitments, int count, Month month) {
    for (int i = 0; i < count; i++)
        if (commitments[i].last == month)
            return true;
    return false;
}

static bool is_time_to_look(const Climb *climb, Month month) {
    const Demand *demand = climb->purchaser->demand;
    int index = month - demand->start;
    if ((month - climb->terms.from) % RUNG_MONTHS == 0 || index == climb->treasury.free_months)
        return true;
    const DemandMonth *before = demand->by_month[index - 1];
    return any_ends(before->commitments, before->commitment_count, month - 1) ||
           any_ends((const Commitment *)climb->bought->data, (int)climb->bought->len, month - 1) ||
           usage_usd(demand, demand->by_month[index]) > STEP_UP * usage_usd(demand, before);
}

GArray *ladder_build(const Purchaser *purchaser, PurchaseTerms terms) {
    g_autoptr(GArray) bought = g_array_new(FALSE, FALSE, sizeof(Commitment));
    Climb climb = {purchaser,           terms, purchaser->treasury, g_array_new(FALSE, FALSE, sizeof(Purchase)), bought,
                   purchaser->least_usd};
    const Demand *demand = purchaser->demand;
    /* While credits pay for everything, a purchase would only use up its term. */
    Month first = terms.is_month_fixed ? terms.from : MAX(terms.from, demand->start + purchaser->treasury.free_months);
    for (Month month = first; month < demand->start + demand->months && !is_cancelled(purchaser->cancelled); month++) {
        int left = is_time_to_look(&climb, month) ? MOST_IN_A_MONTH : 0;
        while (left > 0 && add_rung(&climb, month))
            left--;
    }
    return climb.rungs;
}

GArray *ladder_of_plan(const Plan *plan, bool over_draws, const gint *cancelled) {
    g_autoptr(Purchaser) purchaser = purchaser_new(plan, over_draws && size_check_draws(plan, NULL), cancelled, NULL);
    return purchaser ? ladder_build(purchaser, purchaser->terms) : g_array_new(FALSE, FALSE, sizeof(Purchase));
}

Purchase ladder_total(const GArray *ladder) {
    Purchase total = {0};
    for (guint i = 0; i < ladder->len; i++) {
        total.commitment.estimated |= g_array_index(ladder, Purchase, i).commitment.estimated;
        total.saving += g_array_index(ladder, Purchase, i).saving;
        total.upfront_usd += g_array_index(ladder, Purchase, i).upfront_usd;
    }
    return total;
}

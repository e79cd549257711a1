#include "core/analysis/commit/commit.h"

#include "core/analysis/commit/appraisal.h"
#include "core/analysis/commit/ladder.h"
#include "core/base/cancel.h"
#include "core/items/buying.h"
#include "core/items/commitment/commitment.h"
#include "core/plan/billed.h"
#include "core/plan/edits.h"

static const char *const year_choices[] = {"1", "3", NULL};

enum { BASIS_OF_ADVICE, BASIS_OF_PLAN };
static const char *const basis_choices[] = {"advice", "plan", NULL};

static const Field fields[COMMIT_FIELD_COUNT] = {
    [COMMIT_OPTION] = {"option", "Option", "The one option to size, such as csp-1y-no, or all.", FIELD_TEXT,
                       FIELD_FIXED, .fallback = "all"},
    [COMMIT_YEARS] = {"years", "Longest term",
                      "The longest term to consider, in years; or else the longest that the plan covers.", FIELD_CHOICE,
                      FIELD_FIXED, .unset = "within plan", .choices = year_choices},
    [COMMIT_UPFRONT] = {"upfront", "Most up front", "The most dollars to pay up front.", FIELD_NUMBER,
                        FIELD_FIXED | FIELD_CERTAIN, UNIT_USD, 0, 1e12, 1000, .unset = "no limit"},
    [COMMIT_FROM] = {"from", "Month", "The month of the first purchase, within the plan.", FIELD_MONTH, FIELD_FIXED,
                     .unset = "best"},
    [COMMIT_MSP_DISCOUNT] = MSP_DISCOUNT_FIELD(FIELD_FIXED | FIELD_CERTAIN),
    [COMMIT_BASIS] = {"basis", "Sized on", "The usage to buy for: after Advice's moves, or the plan's as it stands.",
                      FIELD_CHOICE, FIELD_FIXED, .fallback = "advice", .choices = basis_choices},
};

static bool read_terms(const Plan *plan, const Item *settings, PurchaseTerms *terms, GError **error) {
    Scope scope = scope_start(plan, settings, NULL);
    *terms =
        (PurchaseTerms){ANY_OPTION, scope_has(&scope, COMMIT_FROM) ? scope_index(&scope, COMMIT_FROM) : plan->start,
                        !scope_has(&scope, COMMIT_YEARS)    ? 0
                        : scope_index(&scope, COMMIT_YEARS) ? 3
                                                            : 1,
                        scope_has(&scope, COMMIT_UPFRONT) ? scope_number(&scope, COMMIT_UPFRONT).value : INFINITY};
    terms->msp_discount = scope_number(&scope, COMMIT_MSP_DISCOUNT).value;
    terms->is_month_fixed = scope_has(&scope, COMMIT_FROM);
    /* A month that was saved with the plan may since have been billed, or have fallen outside it. */
    terms->from = MIN(MAX(terms->from, plan_first_unbilled(plan)), plan_last_month(plan));
    const char *option = scope_step(&scope, COMMIT_OPTION)->text;
    if (g_ascii_strcasecmp(option, "all") == 0)
        return true;
    if (!option_parse(option, &terms->option, error))
        return item_fail_at(plan, settings, COMMIT_OPTION, error);
    terms->most_years = terms->most_years ? terms->most_years : option_years(terms->option);
    return option_has_term(terms->option) ||
           scope_fail(&scope, COMMIT_OPTION, error, "%s is not a commitment; try csp-1y-no, or all", option);
}

bool commit_terms(const Plan *plan, PurchaseTerms *terms, GError **error) {
    return read_terms(plan, plan_find(plan, &commit_settings, NULL), terms, error);
}

bool commit_follows_moves(const Plan *plan) {
    Scope scope = scope_start(plan, plan_find(plan, &commit_settings, NULL), NULL);
    return scope_index(&scope, COMMIT_BASIS) == BASIS_OF_ADVICE;
}

static bool prepare(const Plan *plan, Item *item, GError **error) {
    PurchaseTerms terms;
    return read_terms(plan, item, &terms, error);
}

const Kind commit_settings = {.key = "commit",
                              .label = "What to buy",
                              .help = "Limits on the commitment that is recommended.",
                              .role = KIND_SETTINGS,
                              FIELD_TABLE(fields),
                              .prepare = prepare};

const Purchase *commit_best(const CommitAdvice *advice) {
    const Purchase *first = advice->purchases->len ? &g_array_index(advice->purchases, Purchase, 0) : NULL;
    return first && first->commitment.size > 0 ? first : NULL;
}

static int break_even(const Outlook *outlook, const Commitment *commitment, double cost_usd) {
    double avoided_usd = 0;
    for (int month = 0; month < commitment_months(commitment); month++) {
        Outcome outcome = sizing_outcome(outlook, commitment, commitment->first + month, 1, 1);
        avoided_usd += outcome.before_usd - outcome.after_usd;
        if (avoided_usd >= cost_usd - 0.005)
            return month + 1;
    }
    return 0;
}

/* The saving is a line with a few bends in the drop, so each step aims where the line between its bounds meets zero. */
static double safe_drop(const CommitAdvice *advice, const Outlook *outlook, const Commitment *best) {
    enum { MOST_TRIES = 16 };
    struct {
        double drop, saving;
    } gains = {0, outcome_saving(advice->outcome)}, loses = {NAN}, next;
    if (gains.saving <= 0)
        return 0;
    for (int i = 0; i <= COMMIT_DROPS + MOST_TRIES; i++) {
        bool is_known = i < COMMIT_DROPS && isnan(loses.drop);
        next.drop = is_known ? commit_drop(i)
                    : isnan(loses.drop)
                        ? 1
                        : gains.drop + (loses.drop - gains.drop) * gains.saving / (gains.saving - loses.saving);
        next.saving = outcome_saving(
            is_known ? advice->dropped[i]
                     : sizing_outcome(outlook, best, best->first, commitment_months(best), 1 - next.drop));
        if (next.drop == 1 && next.saving >= 0)
            return NAN;
        if (fabs(next.saving) < 1e-4 * advice->outcome.cost_usd)
            break;
        *(next.saving > 0 ? &gains : &loses) = next;
    }
    return next.drop;
}

static void try_best(CommitAdvice *advice, const Outlook *outlook) {
    const Commitment *best = &g_array_index(advice->purchases, Purchase, 0).commitment;
    int months = commitment_months(best);
    advice->outcome = sizing_outcome(outlook, best, best->first, months, 1);
    if (!commit_best(advice))
        return;
    advice->break_even = break_even(outlook, best, advice->outcome.cost_usd);
    for (int i = 0; i < COMMIT_DROPS; i++)
        advice->dropped[i] = sizing_outcome(outlook, best, best->first, months, 1 - commit_drop(i));
    advice->safe_drop = safe_drop(advice, outlook, best);
    for (int i = 0; advice->draws > 1 && i < advice->draws; i++) {
        Outlook one = *outlook;
        one.demands += i;
        one.demand_count = 1;
        advice->losing_draws += outcome_saving(sizing_outcome(&one, best, best->first, months, 1)) < -0.005;
    }
}

/* The loads that are on in one hour, as if they always were. Returns whether they differ from the hour before's. */
static bool list_loads(const DemandMonth *month, int hour, GArray *loads) {
    bool has_changed = hour == 0;
    g_array_set_size(loads, 0);
    for (int i = 0; i < month->load_count; i++) {
        Load load = month->loads[i];
        const Schedule *schedule = g_steal_pointer(&load.schedule);
        has_changed = has_changed || (schedule && schedule->on[hour] != schedule->on[hour - 1]);
        if (!schedule || schedule->on[hour])
            g_array_append_val(loads, load);
    }
    return has_changed;
}

static void fill_week(CommitAdvice *advice, const Demand *demand) {
    const DemandMonth *month = demand->by_month[advice->terms.from - demand->start];
    g_autoptr(GArray) loads = g_array_new(FALSE, FALSE, sizeof(Load));
    g_autoptr(GArray) commitments = g_array_new(FALSE, FALSE, sizeof(Commitment));
    g_array_append_vals(commitments, month->commitments, (guint)month->commitment_count);
    const Purchase *ladder = commit_best(advice) ? (const Purchase *)(void *)advice->ladder->data : NULL;
    for (guint i = 0; ladder && i <= advice->lead && i < advice->ladder->len; i++) {
        if (commitment_in_force(&ladder[i].commitment, advice->terms.from))
            g_array_append_val(commitments, ladder[i].commitment);
    }
    for (int hour = 0; hour < HOURS_A_WEEK; hour++) {
        if (!list_loads(month, hour, loads)) {
            advice->week[hour] = advice->week[hour - 1];
            continue;
        }
        Hours hours = demand_hours(demand, month);
        hours.loads = (const Load *)loads->data;
        hours.load_count = (int)loads->len;
        g_auto(Cover) before = hours_cover(&hours, 1, NULL, NULL);
        hours.commitments = (const Commitment *)commitments->data;
        hours.commitment_count = (int)commitments->len;
        g_auto(Cover) after = hours_cover(&hours, 1, NULL, NULL);
        double each = month->discount_factor / HOURS_A_MONTH;
        advice->week[hour] = (WeekHour){each * after.listed_usd, each * (before.listed_usd - before.left_usd),
                                        each * (after.listed_usd - after.left_usd)};
    }
}

static guint most_valuable(const GArray *ladder) {
    guint lead = 0;
    for (guint i = 1; i < ladder->len; i++)
        if (g_array_index(ladder, Purchase, i).worth > g_array_index(ladder, Purchase, lead).worth + 0.005)
            lead = i;
    return lead;
}

/* Everything that could be bought in place of `lead`, which comes first. Without one, nothing is worth buying. */
static GArray *list_options(const Purchaser *purchaser, const Outlook *outlook, PurchaseTerms terms,
                            const Purchase *lead) {
    GArray *purchases = purchaser_options(purchaser, outlook, terms, 0);
    for (guint i = purchases->len; i-- > 0;) {
        Purchase *each = &g_array_index(purchases, Purchase, i);
        if (!lead)
            each->commitment.size = each->saving = each->worth = 0;
        else if (commitments_alike(&each->commitment, &lead->commitment))
            g_array_remove_index(purchases, i);
    }
    return lead ? g_array_prepend_val(purchases, *lead) : purchases;
}

/* The best purchase within other terms; of size 0 if there is none. */
static Purchase best_within(const Purchaser *purchaser, const Outlook *outlook, PurchaseTerms terms) {
    g_autoptr(GArray) purchases = purchaser_options(purchaser, outlook, terms, 0);
    return purchases->len ? g_array_index(purchases, Purchase, 0) : (Purchase){0};
}

/* Whether the book has rates for `other` to cover all that `best` does. */
static bool covers_as_much(const Demand *demand, const Commitment *other, const Commitment *best) {
    for (guint i = 0; i < demand->meters->len; i++) {
        const CoverMeter *meter = &g_array_index(demand->meters, CoverMeter, i);
        Claim claim;
        if (commitment_claims(best, meter, 1, &claim) > commitment_claims(other, meter, 1, &claim))
            return false;
    }
    return true;
}

static void find_alternatives(CommitAdvice *advice, const Purchaser *purchaser, const Outlook *outlook) {
    PurchaseTerms terms = advice->terms;
    terms.only_flexible = true;
    const Purchase *best = &g_array_index(advice->purchases, Purchase, 0);
    advice->flexible = option_is_flexible(best->commitment.option) ? *best : best_within(purchaser, outlook, terms);
    for (guint i = 1; i < advice->purchases->len; i++)
        if (commitments_alike(&g_array_index(advice->purchases, Purchase, i).commitment, &advice->flexible.commitment))
            g_array_index(advice->purchases, Purchase, i) = advice->flexible;
    advice->flexible_lacks_rates = advice->flexible.commitment.size > 0 &&
                                   !covers_as_much(purchaser->demand, &advice->flexible.commitment, &best->commitment);
    if (purchaser->terms.most_years || terms.most_years == 3)
        return;
    terms = advice->terms;
    terms.most_years = 3;
    Purchase longer = best_within(purchaser, outlook, terms);
    if (option_years(longer.commitment.option) == 3)
        advice->longer = longer;
}

static void describe_usage(CommitAdvice *advice, const Purchaser *purchaser) {
    const Demand *demand = purchaser->demand;
    Outlook outlook = purchaser_outlook(purchaser);
    advice->draws = outlook.demand_count;
    advice->has_usage = outlook.demands[0]->meters->len > 0;
    for (guint i = 0; i < demand->meters->len; i++)
        advice->has_sagemaker |= service_table[g_array_index(demand->meters, CoverMeter, i).service].is_ml;
    advice->discount_factor = demand->by_month[demand->months - 1]->discount_factor;
    advice->is_on_credits = purchaser->treasury.free_months >= demand->months;
}

static bool minimum_binds(const Purchaser *purchaser, const GArray *ladder) {
    Treasury left = purchaser->treasury;
    for (guint i = 0; i < ladder->len; i++) {
        const Purchase *rung = &g_array_index(ladder, Purchase, i);
        treasury_take_room(&left, rung->commitment.first, &rung->saved);
    }
    for (int year = 0; year < left.years; year++)
        if (left.room_usd[year] < 1)
            return true;
    return false;
}

static bool work_out(CommitAdvice *advice, const Plan *plan, const gint *cancelled, GError **error) {
    g_autoptr(Purchaser) purchaser = purchaser_new(plan, true, cancelled, error);
    if (!purchaser)
        return false;
    describe_usage(advice, purchaser);
    advice->ladder = ladder_build(purchaser, purchaser->terms);
    /* A month that is asked for leads with its own best purchase, if it has one. */
    advice->lead = purchaser->terms.is_month_fixed ? 0 : most_valuable(advice->ladder);
    const Purchase *lead = advice->ladder->len ? &g_array_index(advice->ladder, Purchase, advice->lead) : NULL;
    if (lead && purchaser->terms.is_month_fixed && lead->commitment.first != purchaser->terms.from)
        lead = NULL;
    advice->terms =
        purchaser_terms_in(purchaser, purchaser->terms, lead ? lead->commitment.first : purchaser->terms.from);
    g_autofree Commitment *earlier = g_new(Commitment, advice->lead + 1);
    Treasury treasury = purchaser->treasury;
    for (guint i = 0; lead && i < advice->lead; i++) {
        const Purchase *rung = &g_array_index(advice->ladder, Purchase, i);
        earlier[i] = rung->commitment;
        treasury_take_room(&treasury, rung->commitment.first, &rung->saved);
        advice->terms.most_upfront = MAX(0, advice->terms.most_upfront - rung->upfront_usd);
    }
    Outlook outlook = purchaser_outlook(purchaser);
    outlook.treasury = &treasury;
    outlook.bought = earlier;
    outlook.bought_count = (int)advice->lead;
    advice->purchases = list_options(purchaser, &outlook, advice->terms, lead);
    if (advice->purchases->len)
        try_best(advice, &outlook);
    if (lead)
        find_alternatives(advice, purchaser, &outlook);
    fill_week(advice, purchaser->demand);
    advice->minimum_binds = minimum_binds(purchaser, advice->ladder);
    advice->covered = covered_by(plan, (const Purchase *)(void *)advice->ladder->data, advice->ladder->len);
    g_auto(Covered) by_lead = advice->ladder->len > 1 ? covered_by(plan, lead, lead != NULL) : (Covered){0};
    advice->ranged_share = advice->ladder->len > 1 ? by_lead.ranged_share : advice->covered.ranged_share;
    return true;
}

CommitAdvice *commit_run(const Plan *plan, const gint *cancelled) {
    g_autoptr(CommitAdvice) advice = g_new0(CommitAdvice, 1);
    g_autoptr(GError) error = NULL;
    if (!work_out(advice, plan, cancelled, &error))
        advice->failure = g_strdup(error->message);
    return is_cancelled(cancelled) ? NULL : g_steal_pointer(&advice);
}

void commit_free(CommitAdvice *advice) {
    if (!advice)
        return;
    g_clear_pointer(&advice->purchases, g_array_unref);
    g_clear_pointer(&advice->ladder, g_array_unref);
    covered_clear(&advice->covered);
    g_free(advice->failure);
    g_free(advice);
}

bool commit_write(const Purchase *purchases, int count, Document *document, GError **error) {
    for (int i = 0; i < count; i++) {
        const Commitment *commitment = &purchases[i].commitment;
        Label wanted = label_printf("%s %s", commitment_sort(commitment).text, month_name(commitment->first).text);
        g_autofree char *name = edit_free_name(document, &commitment_kind, wanted.text);
        Section *section = document_add(document, &commitment_kind, name, error);
        if (!section)
            return false;
        commitment_write(commitment, section);
    }
    return true;
}

Num commit_chance_of_loss(const CommitAdvice *advice, Trace *trace) {
    bool is_untried = commit_best(advice) && !advice->losing_draws && advice->ranged_share < 0.5;
    const char *why_none = advice->draws <= 1 ? "no field holds a range"
                           : is_untried       ? "the plan gives no range to all or most of the usage that it covers"
                                              : NULL;
    Num draws = num_fact(trace, why_none ? NAN : (double)advice->draws, UNIT_NONE, "simulations", why_none);
    return num_div(num_fact(trace, advice->losing_draws, UNIT_NONE, "simulations that lose money", NULL), draws);
}

Num commit_flexibility_cost(const CommitAdvice *advice, Trace *trace) {
    const Purchase *best = commit_best(advice);
    if (!best)
        return num_fact(trace, 0, UNIT_USD, "cost of flexibility", "nothing is worth buying");
    return purchase_gives_up(best, &advice->flexible, trace);
}

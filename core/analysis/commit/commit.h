/* What to buy: the slow part of the answer, worked out once for a plan and its [commit] settings. */
#pragma once

#include "core/analysis/commit/covered.h"
#include "core/analysis/commit/sizing.h"

enum {
    COMMIT_OPTION,
    COMMIT_YEARS,
    COMMIT_UPFRONT,
    COMMIT_FROM,
    COMMIT_MSP_DISCOUNT,
    COMMIT_BASIS,
    COMMIT_FIELD_COUNT
};
enum { COMMIT_DRAWS = 200, COMMIT_DROPS = 2 };

extern const Kind commit_settings;

/* The plan's [commit] settings. */
bool commit_terms(const Plan *plan, PurchaseTerms *terms, GError **error);

/* Whether they ask for purchases that suit the plan after Advice's moves. */
bool commit_follows_moves(const Plan *plan);

/* One hour of the week, in on-demand dollars. */
typedef struct {
    double usage_usd;
    double owned_usd, covered_usd; /* what is covered without the purchase and with it */
} WeekHour;

typedef struct {
    char *failure;             /* if set, nothing else is */
    PurchaseTerms terms;       /* of the best purchase */
    bool is_on_credits;        /* they pay for the whole plan */
    bool minimum_binds;        /* after the ladder, some year is at the minimum spend or below it */
    Covered covered;           /* by the ladder */
    bool has_sagemaker;        /* on-demand usage there */
    bool has_usage;            /* that some commitment could cover */
    int draws;                 /* 1 for a plan without ranges */
    int losing_draws;          /* those in which the best purchase costs more than it saves */
    GArray *purchases;         /* Purchase, the best first; empty if the book has no rate */
    GArray *ladder;            /* Purchase; each saving is on top of the earlier rungs */
    guint lead;                /* the rung that is the best purchase: the one that is worth the most */
    Purchase flexible, longer; /* in its place: the least binding, and a term past the horizon; size 0 for none */
    bool flexible_lacks_rates; /* for some of the usage that the best covers */
    Outcome outcome;           /* of the best, over its term */
    Outcome dropped[COMMIT_DROPS];
    double safe_drop;       /* the share by which usage can fall before the best loses money; NaN if it never does */
    double ranged_share;    /* of the usage that the best can cover: see Covered */
    int break_even;         /* months until what it takes off the bill has repaid its whole term; 0 for never */
    double discount_factor; /* 1 − the plan's discount, at the horizon */
    WeekHour week[HOURS_A_WEEK];
} CommitAdvice;

/* By how much usage falls in each of `dropped`: a quarter, then a half. */
static inline double commit_drop(int index) {
    return 0.25 * (index + 1);
}

/* NULL if it was cancelled. `cancelled` may be NULL. The result points into the plan's book. */
CommitAdvice *commit_run(const Plan *plan, const gint *cancelled);
void commit_free(CommitAdvice *advice);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CommitAdvice, commit_free)

/* NULL when nothing is worth buying. */
const Purchase *commit_best(const CommitAdvice *advice);

/* Adds a [commitment] item for each purchase, under a name that is free. */
bool commit_write(const Purchase *purchases, int count, Document *document, GError **error);

/* Of the best purchase. Simulations cannot lose on usage that they never move, so a chance of none is given only if
 * most of the usage that it covers has a range. Otherwise it is unavailable. */
Num commit_chance_of_loss(const CommitAdvice *advice, Trace *trace);

/* The worth that the most flexible option gives up against the best, for each year of its term. Where no
 * flexible plan saves, that option is to stay on demand. */
Num commit_flexibility_cost(const CommitAdvice *advice, Trace *trace);

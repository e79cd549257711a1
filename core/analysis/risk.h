/* How far the total can move: the whole plan, costed once for each of many draws from its ranges. */
#pragma once

#include "core/analysis/coverage.h"

enum {
    RISK_DRAWS = 10000, /* the levels and the chance over budget are as exact as from so many plain draws */
    RISK_BINS = 30,
};

typedef enum { RISK_P10, RISK_P50, RISK_P90, RISK_LEVELS } RiskLevel;

/* Which draw each level is, counting from the cheapest as 1. */
static inline int risk_rank(RiskLevel level, int draws) {
    return (draws * (10 + 40 * (int)level) + 99) / 100;
}

/* Amounts are amortized, in the display currency. */
typedef struct {
    int draws;         /* that were costed; 1 for a plan without ranges */
    bool is_cut_short; /* the plan is too large for as many draws as its figures need */
    GArray *inputs;    /* RiskInput, the largest share first */
    GArray *covers;    /* LineCover, unless there is a failure */
    int failures;      /* draws that could not be costed */
    char *failure;     /* why the first of them could not, or none was tried. Nothing below is then filled in */
    int over_budget;   /* draws that pass their own draw of the budget */
    double sum, lowest, highest;
    double total[RISK_LEVELS];
    double months[PLAN_MOST_MONTHS][RISK_LEVELS]; /* each month ranked by itself */
    int bins[RISK_BINS];                          /* draws, in equal steps from `lowest` to `highest` */
    Document *glanced;                            /* of a first look, which has few draws: what it was for. Else NULL */
} Risk;

typedef struct {
    int threads;           /* 0 for one on each core; the result does not depend on it */
    const gint *busy;      /* or NULL: how many of those cores other work holds now. It is read atomically */
    int plain_draws;       /* if not 0: just so many, taken in their own order */
    const gint *cancelled; /* or NULL. Any thread may set it, atomically */
} RiskOptions;

/* NULL if it was cancelled. */
Risk *risk_run(const Plan *plan, RiskOptions options);

/* A quick first look, unless `last` is one at this plan; then the full result. `last` may be NULL. */
Risk *risk_improve(const Plan *plan, const Risk *last, const gint *cancelled);
void risk_free(Risk *risk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Risk, risk_free)

/* The total that stands for a bin of the histogram: its middle. */
static inline double risk_bin_middle(const Risk *risk, int bin) {
    return risk->lowest + (risk->highest - risk->lowest) * (bin + 0.5) / RISK_BINS;
}

static inline Num risk_mean(Num sum, Num draws) {
    return num_cents(num_div(sum, draws));
}

/* The chance of whatever happens in `count` of the draws. */
static inline Num risk_chance(Num count, Num draws) {
    return num_div(count, draws);
}

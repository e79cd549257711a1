/* A quick guess at any draw's total, from a few costings called probes. Each input is probed by itself along its range,
 * and then once together with the leader, the input that moves the total most. That is often a driver which others
 * multiply, so their effects grow with its own. */
#pragma once

#include "core/analysis/risk_inputs.h"

typedef struct {
    const Plan *plan;
    const GArray *inputs; /* RiskInput */
    int knots;            /* probes of each input by itself */
    int single_count;     /* those of all inputs, which come first; 0 where the inputs are too many for probes to pay */
    int probe_count;      /* with those of pairs */
    double *probed;       /* each probe's total, for the caller to fill in; NaN if it could not be costed */
    struct Effect *effects; /* of each input */
    guint leader;
} Guess;

Guess guess_start(const Plan *plan, const GArray *inputs);
void guess_clear(Guess *guess);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Guess, guess_clear)

/* Moves the probe's inputs from their middles, where the caller has put all. Those of pairs are known only after
 * guess_fit_singles(). */
void guess_probe(const Guess *guess, int probe, double *quantiles);

/* False if there are no probes or one is missing. There is then no guess. */
bool guess_fit_singles(Guess *guess);
void guess_fit_pairs(Guess *guess);

/* How far above the mean a draw's total is guessed to be. */
double guess_total(const Guess *guess, int draw);

/* Of an input's departure with the guess. */
double guess_covariance(const Guess *guess, guint input);

/* A copy of a plan that takes on the numbers of one draw after another. Each thread needs its own. */
#pragma once

#include "core/analysis/risk_inputs.h"

typedef struct {
    const Plan *original;
    Plan *plan;
    GArray *inputs;     /* RiskInput */
    const Step **typed; /* of each input: its field's steps in `plan`, before any draw */
    Doubt **doubts;     /* of each estimate, for each of those steps; `likely` is 0 where there is none */
    double *quantiles;  /* of each input: where it falls in its range */
    GArray *multiples;  /* RiskInput: the fields that are multiples of a driver */
    double **driven;    /* of each driver that those of other items name: room for its `drawn`. Else NULL */
} Sampler;

/* The plan must outlive it. */
Sampler sampler_start(const Plan *plan, GArray *inputs);
void sampler_clear(Sampler *sampler);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sampler, sampler_clear)

/* Gives its plan one draw's numbers, and the choices that follow from them. Fails if they make it invalid. */
bool sampler_set(const Sampler *sampler, int draw, GError **error);

/* The same for quantiles that the caller has filled in. */
bool sampler_apply(const Sampler *sampler, GError **error);

/* Of each item, whether a draw may change its usage. */
bool *sampler_moved_items(const Plan *plan, const GArray *inputs);

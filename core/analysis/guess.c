#include "core/analysis/guess.h"

enum {
    CELLS = 1024, /* an input's range is cut into so many, all equally likely */
    USUAL_PROBES = 240,
    MOST_KNOTS = 24,
    MOST_PAIRED = 120, /* with more inputs, what the pairs add mostly cancels out */
    MOST_INPUTS = 2000,
};

typedef struct Effect {
    float cells[CELLS]; /* what the input by itself adds to `mean` */
    double mean;        /* of the total over its range, with the others at their middles */
    double variance;
    double covariance; /* with the input's departure */
    int far_knot;      /* where the total is furthest from the mean */
    double gain;       /* by which the others, on average, scale its effect */
    double pairing;    /* times its effect and the leader's: what the two add together beyond their sum */
} Effect;

Guess guess_start(const Plan *plan, const GArray *inputs) {
    int count = inputs->len <= MOST_INPUTS ? (int)inputs->len : 0;
    int knots = count ? CLAMP(USUAL_PROBES / count, 2, MOST_KNOTS) : 0;
    return (Guess){.plan = plan,
                   .inputs = inputs,
                   .knots = knots,
                   .single_count = knots * count,
                   .probe_count = knots * count + (count <= MOST_PAIRED ? count : 0),
                   .probed = g_new0(double, (knots + 1) * count),
                   .effects = g_new0(Effect, count)};
}

void guess_clear(Guess *guess) {
    g_free(guess->probed);
    g_free(guess->effects);
}

static double cell_middle(int cell) {
    return (cell + 0.5) / CELLS;
}

/* Knots are evenly spread, from the first cell to the last. */
static int knot_cell(const Guess *guess, int knot) {
    return knot * (CELLS - 1) / (guess->knots - 1);
}

static void set_knot(const Guess *guess, guint input, int knot, double *quantiles) {
    quantiles[input] = cell_middle(knot_cell(guess, knot));
}

/* The leader needs no pairing with itself, so that probe has every input at its middle. */
void guess_probe(const Guess *guess, int probe, double *quantiles) {
    if (probe < guess->single_count) {
        set_knot(guess, (guint)(probe / guess->knots), probe % guess->knots, quantiles);
        return;
    }
    guint input = (guint)(probe - guess->single_count);
    if (input == guess->leader)
        return;
    set_knot(guess, input, guess->effects[input].far_knot, quantiles);
    set_knot(guess, guess->leader, guess->effects[guess->leader].far_knot, quantiles);
}

static const double *singles_of(const Guess *guess, guint input) {
    return guess->probed + (size_t)input * (size_t)guess->knots;
}

/* Straight lines from knot to knot, against the input's value. */
static void fit_single(const Guess *guess, guint input, Effect *effect) {
    const double *totals = singles_of(guess, input);
    double values[CELLS];
    double rises[CELLS];
    double mean_rise = 0;
    for (int cell = 0; cell < CELLS; cell++)
        values[cell] = risk_departure(guess->plan, &g_array_index(guess->inputs, RiskInput, input), cell_middle(cell));
    for (int cell = 0, knot = 0; cell < CELLS; cell++) {
        knot += cell > knot_cell(guess, knot + 1);
        double from = values[knot_cell(guess, knot)];
        double to = values[knot_cell(guess, knot + 1)];
        double way = to != from ? (values[cell] - from) / (to - from) : 0;
        rises[cell] = totals[knot] - totals[0] + way * (totals[knot + 1] - totals[knot]);
        mean_rise += rises[cell] / CELLS;
    }
    *effect = (Effect){.mean = totals[0] + mean_rise, .gain = 1};
    for (int cell = 0; cell < CELLS; cell++) {
        double rise = rises[cell] - mean_rise;
        effect->cells[cell] = (float)rise;
        effect->variance += rise * rise / CELLS;
        effect->covariance += rise * values[cell] / CELLS;
    }
    for (int knot = 1; knot < guess->knots; knot++)
        if (fabs(totals[knot] - effect->mean) > fabs(totals[effect->far_knot] - effect->mean))
            effect->far_knot = knot;
}

bool guess_fit_singles(Guess *guess) {
    for (int probe = 0; probe < guess->single_count; probe++)
        if (isnan(guess->probed[probe]))
            return false;
    for (guint i = 0; guess->single_count && i < guess->inputs->len; i++) {
        fit_single(guess, i, &guess->effects[i]);
        if (guess->effects[i].variance > guess->effects[guess->leader].variance)
            guess->leader = i;
    }
    return guess->single_count > 0;
}

/* A pair's extra cost is taken to go with the product of how far each moves the total from the middle. Measured from
 * their means instead, that product has a part which goes with each alone: the gains. */
void guess_fit_pairs(Guess *guess) {
    if (guess->probe_count == guess->single_count)
        return;
    const double *pairs = guess->probed + guess->single_count;
    double middle = pairs[guess->leader];
    Effect *leader = &guess->effects[guess->leader];
    double led = singles_of(guess, guess->leader)[leader->far_knot] - middle;
    for (guint i = 0; i < guess->inputs->len; i++) {
        Effect *effect = &guess->effects[i];
        double own = singles_of(guess, i)[effect->far_knot] - middle;
        double extra = pairs[i] - middle - led - own;
        if (effect == leader || isnan(extra) || led == 0 || own == 0)
            continue;
        effect->pairing = extra / led / own;
        effect->gain += effect->pairing * (leader->mean - middle);
        leader->gain += effect->pairing * (effect->mean - middle);
    }
}

static double effect_in(const Guess *guess, guint input, int draw) {
    return guess->effects[input]
        .cells[(int)(risk_quantile(&g_array_index(guess->inputs, RiskInput, input), draw) * CELLS)];
}

double guess_total(const Guess *guess, int draw) {
    double led = effect_in(guess, guess->leader, draw);
    double total = 0;
    for (guint i = 0; i < guess->inputs->len; i++)
        total += effect_in(guess, i, draw) * (guess->effects[i].gain + guess->effects[i].pairing * led);
    return total;
}

double guess_covariance(const Guess *guess, guint input) {
    return guess->effects[input].covariance * guess->effects[input].gain;
}

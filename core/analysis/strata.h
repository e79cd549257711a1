/* Which draws to cost, so that a few tell as much as many. A large pool of draws is ranked by a guess at their totals
 * and cut into equal strata, and a round takes one draw from each. The guess only chooses draws: a poor one means more
 * rounds, not a bias. */
#pragma once

#include "core/analysis/guess.h"

enum { STRATA_COUNT = 500, STRATA_POOL = 100000 };

typedef struct Strata Strata;

/* The guess must be fitted. Free them with g_free(). */
Strata *strata_new(const Guess *guess);

/* The draw to cost in a turn. Turns count from 0, round after round. */
int strata_draw(const Strata *strata, int turn);

/* How many plain draws would tell the chance of something as exactly as these turns do, which are two or more whole
 * rounds. `happens` has a row of `turns` flags for each of `events` like events, which steady the estimate. */
double strata_worth(const bool *happens, int events, int turns);

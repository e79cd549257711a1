/* How large a plan may be for the analyses that cost it many times over. A larger one still opens, and is forecast
 * and compared. */
#pragma once

#include "core/plan/plan.h"

/* Each fails past its limit, and names it. */
bool size_check_draws(const Plan *plan, GError **error);
bool size_check_search(const Plan *plan, GError **error);

/* How many draws there is time for, in a plan that passes size_check_draws(). */
int size_most_draws(const Plan *plan);

/* The tornado also costs the whole plan for each driver. */
bool size_check_tornado(const Plan *plan, GError **error);

/* For a file with the monthly ledger of that many versions of the plan. */
bool size_check_ledgers(const Plan *plan, int versions, GError **error);

bool size_allows_search(const Plan *plan);
/* The same, for a search that needs some items. */
bool size_suits_search(const Plan *plan);

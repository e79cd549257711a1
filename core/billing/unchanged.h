/* An edit to one item of a large plan leaves most lines of its ledger as they were. */
#pragma once

#include "core/billing/ledger.h"

/* For the code that fills `ledger`, once its lines are listed. Says for each whether its postings are those of
 * `earlier`, and gives it the rest of that line; NULL if the plans differ in something that may reach every line. */
const bool *unchanged_take(Ledger *ledger, const Ledger *earlier);

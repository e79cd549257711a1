/* What a version of a plan asks for beyond another, which an amortized total does not show. */
#pragma once

#include "core/billing/ledger.h"

typedef struct {
    double upfront; /* more cash in upfront fees within the horizon, in the plan's currency; never below zero */
    Month last;     /* the last month of any commitment that only it has; 0 without one */
} Stakes;

/* Both ledgers need their rows. */
Stakes stakes_of(const Ledger *version, const Ledger *base);

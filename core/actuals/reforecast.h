/* Bringing an item's forecast to what it has lately cost. */
#pragma once

#include "core/billing/ledger.h"

/* Amounts are amortized, a month, and in the plan's currency. */
typedef struct {
    char *key;         /* KIND.NAME */
    int line;          /* in the ledger */
    Month first, last; /* the latest whole months billed, at most three; one if its cost has a trend */
    Month from;        /* the first month without a bill */
    double recent;     /* its mean over those months */
    double planned;    /* in the month `from` */
} Reforecast;

/* The items that go on running and are off their forecast by a hundredth or more, and the unplanned services: an array
 * of Reforecast, the furthest off first. The ledger is the outlook. */
GArray *reforecast_offers(const Ledger *ledger);

/* The plan's document with one of those costing its recent mean in the first month without a bill. Later steps and
 * growth keep their proportion to that. An unplanned service becomes an [other] item, as does a difference that no
 * field can make. `note` says what was done. */
Document *reforecast_apply(const Plan *plan, const char *key, char **note, GError **error);

/* How full a plan's fleets are, and what is worth telling about that. */
#pragma once

#include "core/billing/ledger.h"
#include "core/plan/notes.h"

static inline bool line_has_spare_hours(const Line *line) {
    return line->fleet_hours && line->item->has_spare_hours;
}

/* A line's hours over the horizon. It must have `fleet_hours`. With `fleet`, only the months in which it runs there. */
FleetHours fleet_hours_total(const Ledger *ledger, const Line *line, const Item *fleet);

/* The hours that some lines' work takes on a fleet in one month of the horizon, or in all if `month` is the horizon's
 * length. Unavailable if none of it runs there. */
Num fleet_hours_taken(const Ledger *ledger, const Line *const *work, int count, const Item *fleet, int month);

/* The part of a price that is still paid, as that share of an item's work does not fit on its fleet. The item must be
 * on one, in a ledger of the whole plan. */
Num fleet_price_bought(const Ledger *ledger, const Item *work, const Item *fleet, Num price);

/* The share of a fleet's hours that its shares and other items take. Unavailable while it is off. */
Num fleet_hours_used(const FleetHours *hours);

/* The share of a fleet's hours that do no work, over the horizon. The ledger must have its idle view. */
double fleet_idle_share(const Ledger *ledger, int line);

#define FLEET_NOTABLY_IDLE 0.1

/* Adds a sentence to a verdict that commits to a fleet, if so much of it is idle. */
void idle_fleet_say(const char *name, double share, GString *text);

/* Tells of work that does not fit on its fleet, and of hours bought beside an idle fleet with the same chips. */
void fleets_review(const Ledger *ledger, Notes *notes);

/* The figures by which a commitment is judged, with their formulas. Amounts are dollars after the plan's discount. */
#pragma once

#include "core/analysis/commit/sizing.h"

typedef struct {
    Num saving;
    Num coverage;     /* of coverable usage, by all commitments together */
    Num utilization;  /* of the purchase */
    Num savings_rate; /* of all commitments together, against on-demand */
} Appraisal;

Appraisal appraise_outcome(Outcome outcome, bool estimated, Trace *trace);

/* A commitment that is owned or on offer. */
typedef struct {
    const Item *item; /* NULL for one on offer */
    Commitment commitment;
    Num hourly; /* before the discount */
    Num upfront_share, discount_factor;
} Holding;

Holding holding_of_purchase(const Purchase *purchase, double discount_factor, Trace *trace);

/* An array of Holding: the plan's commitments that are switched on and have not ended before it starts. */
GArray *holdings_of_plan(const Plan *plan, double discount_factor, Trace *trace);

/* The part of a term from some month on. */
typedef struct {
    Num owed, prepaid;
    Num resale;    /* within the Marketplace's cap and after its fee; 0 for what cannot be sold there */
    Num exit_cost; /* of giving it up then */
} Remainder;

Remainder holding_remainder(const Holding *holding, Month from, Trace *trace);

/* The dollars an hour of those in force, before the discount. */
double holdings_hourly(const GArray *holdings, Month month);

Num purchase_saving(const Purchase *purchase, Trace *trace);
Num purchases_upfront(const Purchase *purchases, guint count);
Num purchase_worth(const Purchase *purchase, Trace *trace);
Num purchase_yearly_saving(const Purchase *purchase, Trace *trace);

/* The worth a year that is lost by making another purchase, which may be of size 0, in place of the best. */
Num purchase_gives_up(const Purchase *best, const Purchase *other, Trace *trace);

/* A result of billing by the hour. */
Num billed_usd(double usd, bool estimated, const char *label, Trace *trace);

/* Of an array of Holding together; only `owed` and `prepaid` are set. */
Remainder holdings_remainder(const GArray *holdings, Month from, Trace *trace);

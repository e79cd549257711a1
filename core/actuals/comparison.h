/* A plan's forecast against its actuals, over the months that both have.
 *
 * Only what AWS would bill is compared: no contingency, and nothing that is bought elsewhere. A partial month is
 * compared with the forecast for its days, and with all that it pays up front. What is charged by the month may be
 * on it in full, in part or not yet, so that is expected as far as it is billed, up to the whole month's forecast.
 * A closed month is read from the plan: its actuals, and the forecast as it stood. */
#pragma once

#include "core/actuals/spend.h"
#include "core/analysis/variance.h"

typedef struct {
    Arena *arena;
    const Plan *plan;
    Ledger *ledger;                   /* of the plan without actuals */
    const Ledger *outlook;            /* with them; NULL if the plan carries none */
    Ledger *own_ledger, *own_outlook; /* each of those, unless it is borrowed */
    Counting counting;
    View view;
    Month first, last;        /* of the months compared; some between may have no bill */
    const BillMonth **billed; /* by month of the horizon; NULL where there is no bill */
    const bool *billed_lines;
    Cents *outside;            /* by month, then item: what AWS would not bill of its posting */
    Cents *upfront;            /* the same: what it would bill on the month's first day */
    double *monthly;           /* by month, then line: the share of its spend that is charged by the month */
    bool *is_monthly;          /* by line: it has no others */
    const BilledLine **closed; /* by month compared, then line */
    Spending spending;
    Tally *expected;                  /* the forecast, as the spending's tally has the bill */
    bool has_hours[PLAN_MOST_MONTHS]; /* by month of the horizon: its bill counts some */
    bool has_quantities;              /* the bill counts some hours or tokens */
} Comparison;

/* Fails, saying why, if the two cannot be compared. The plan and the bill must outlive it. */
Comparison *comparison_new(const Plan *plan, const Bill *bill, Trace *trace, const Item *focus, GError **error);
/* The same without formulas, for a plan that has been costed. It borrows that ledger. */
Comparison *comparison_beside(const Ledger *costed, const Bill *bill, GError **error);
/* The same in both views, whatever basis the plan names. The second borrows the first's ledger. Free both whatever the
 * result. */
bool comparison_of_views(const Plan *plan, const Bill *bill, Comparison **amortized, Comparison **cash, GError **error);
void comparison_free(Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)

/* The ledger's lines, and then those that only the bill or a closed month has. */
static inline int comparison_line_count(const Comparison *comparison) {
    return (int)comparison->expected->items->len;
}

static inline const TallyItem *comparison_line(const Comparison *comparison, int line) {
    return comparison->expected->items->pdata[line];
}

/* NULL unless that month of the horizon is billed. */
static inline const BillMonth *comparison_month(const Comparison *comparison, Month month) {
    return comparison->billed[month - comparison->plan->start];
}

/* All in the display currency, and whole cents. */
typedef struct {
    Num forecast, actual;
    Num variance; /* above zero for an overspend */
    Num share;    /* of the forecast; unavailable without one */
} ItemOutcome;

/* For one line or ALL_LINES, over the billed months from `first` to `last`. */
ItemOutcome comparison_outcome(const Comparison *comparison, int line, Month first, Month last);

static inline ItemOutcome comparison_to_date(const Comparison *comparison, int line) {
    return comparison_outcome(comparison, line, comparison->first, comparison->last);
}

/* The forecast of any month's whole bill. */
double comparison_whole_line(const Comparison *comparison, int line, Month month);
double comparison_whole_month(const Comparison *comparison, Month month);

/* NULL unless that month of the horizon is closed. */
static inline const BilledMonth *comparison_closed(const Comparison *comparison, Month month) {
    const BilledMonth *billed = plan_billed(comparison->plan, month - comparison->plan->start);
    return billed && billed->is_closed ? billed : NULL;
}

/* A line's entry in a closed month, or NULL. */
static inline const BilledLine *comparison_closed_line(const Comparison *comparison, int line, Month month) {
    return comparison->closed[(month - comparison->first) * comparison_line_count(comparison) + line];
}

/* Whether a line is for spend that no item planned. */
static inline bool comparison_is_unplanned(const Comparison *comparison, int line) {
    return g_str_has_prefix(comparison_line(comparison, line)->key, UNPLANNED_KIND ".");
}

/* All such spend, to date. */
Num comparison_unplanned(const Comparison *comparison);

/* The contingency that the plan held for the days billed. */
Num comparison_contingency(const Comparison *comparison, Month first, Month last);

/* Whether a month's forecast follows the bill for some charge that comes once a month. */
bool comparison_awaits_charges(const Comparison *comparison, Month month);

/* What is bought elsewhere in those of some months that are billed, and so is not compared. */
Num comparison_outside(const Comparison *comparison, Month first, Month last);

/* Some months of the horizon. The contingency of days that are billed is released. */
typedef struct {
    Num planned; /* the whole forecast, but for credits or tax that are left out */
    Num actual;
    Num rest; /* still taken from the forecast: days without a bill, and what is bought elsewhere */
    Num total;
} RollingOutlook;

RollingOutlook comparison_outlook(const Comparison *comparison, Month first, Month last);

/* The part of any month's outlook that AWS's bill will not show: what is bought elsewhere, and contingency. */
double comparison_off_bill(const Comparison *comparison, Month month);

/* A bill's months in a plan's terms: by its lines, in its display currency, and to the cent. */
#pragma once

#include "core/actuals/match.h"
#include "core/actuals/parts.h"
#include "core/actuals/totals.h"
#include "core/analysis/tally.h"
#include "core/plan/billed.h"

typedef struct {
    const Ledger *ledger;
    const Bill *bill;
    bool *billed_lines; /* as match_billed_lines() gives them */
    GArray *pieces;
    guint *by_line, *line_starts; /* the pieces' indexes, line by line, and where each line's begin */
    Arena *arena;
    /* An item for each line of the ledger, in order. Then come those that only closed months have, and one for each
     * unplanned service and the cost centre that it is tagged with. */
    Tally *tally;
    bool lacks_rows[PLAN_MOST_MONTHS]; /* by month of the tally: it is closed, and the bill no longer explains it */
} Spending;

/* Fills `views`, which has a Spending for the amortized view and one for cash; either may be NULL. Fails if the bill's
 * currency cannot be turned into the plan's. The ledger needs its rows, and lends its trace. */
bool spending_match(Spending *const *views, const Ledger *ledger, const Bill *bill, const Counting *counting,
                    Month first, Month last, GError **error);
void spending_clear(Spending *spending);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Spending, spending_clear)

/* Puts the plan's closed months in place of what the bill says of them. Their rows stay only while they agree. */
void spending_take_closed(Spending *spending, View view);

/* Of a line that the ledger lacks; or NULL. */
const char *spending_center(const Spending *spending, int line);

enum { ALL_LINES = -1 };

/* One line's cost over some months, explained by the bill's rows; or all lines', explained by the lines. */
Num spending_sum(const Spending *spending, int line, Month first, Month last);

/* One line's rows of the bill over all the months, each with a note of how it matched. They add up to the cent. */
void spending_parts(const Spending *spending, int line, Parts *parts);

/* "tag, instance type": how a line's spend was matched, the most first. */
Label spending_matched_by(const Spending *spending, int line);

/* Adds the bill's latest run of whole months to the document as a baseline, no longer than the plan's horizon. Its
 * cost is amortized, as a bridge's is. Returns its id, or 0. */
SectionId spending_freeze(Document *document, const char *name, const Plan *plan, const Bill *bill, GError **error);

/* What a plan's items expect to be billed for in one month, and which of them claim a row of the bill. */
#pragma once

#include "core/actuals/match.h"

typedef struct Claims Claims;

/* The ledger and `billed_lines` must outlast them. */
Claims *claims_new(const Ledger *ledger, const bool *billed_lines);
void claims_free(Claims *claims);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Claims, claims_free)

/* Turns to a month, by its index in the horizon. `rows` are its BillRows, which say what tags are in use. */
void claims_open_month(Claims *claims, int month, const GPtrArray *rows);

/* Turns to some spend of that month. False if no item claims it. */
bool claims_open_spend(Claims *claims, const BillKey *key);

/* Appends `whole`, shared among the items that claim the spend in hand: cost by their forecast cost in a view, and
 * hours by their forecast hours. */
void claims_share(const Claims *claims, View view, Piece whole, GArray *pieces);

/* The cost centre that a row's tag or account names, in the plan's spelling; or NULL. */
const char *claims_center(Claims *claims, const BillKey *key);

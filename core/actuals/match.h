/* Which line of a plan each row of a bill belongs to. */
#pragma once

#include "core/actuals/settings.h"
#include "core/billing/ledger.h"
#include "core/prices/token_meters.h"

typedef enum {
    MATCH_TAG,
    MATCH_INSTANCE,
    MATCH_LIKE,
    MATCH_MODEL,
    MATCH_SERVICE,
    MATCH_CHARGE,
    MATCH_REST,
    MATCH_NONE
} MatchRule;

/* Indexed by Match. */
extern const char *const match_names[];

/* One line's part of one row. A month's pieces add up to all that is counted of it. */
typedef struct {
    const BillRow *row;
    int line; /* in the ledger; its `line_count` for spend that matches nothing */
    MatchRule by;
    bool is_shared, is_discounted;
    double cost; /* in the bill's currency, with its share of any discount that the bill lists apart */
    double hours, tokens;
    const char *center; /* of spend that matches nothing: the cost centre that its tag names, or NULL */
} Piece;

/* For each line, whether AWS bills any of it. An [other] item that the bill names counts, whatever it says itself. */
bool *match_billed_lines(const Ledger *ledger, const Bill *bill, Arena *arena);

/* Whether a row of the ledger would show on the bill, given those lines. */
bool match_row_is_billed(const Ledger *ledger, const bool *billed_lines, const LedgerRow *row);

/* Reads the model and rate of a ledger's row; false unless it is tokens on Bedrock. */
bool match_row_tokens(const LedgerRow *row, TokenMeter *meter);

#define TOKEN_METER_SUFFIX " tokens"

/* The name under which a forecast's tokens and a bill's meet in a tally: "input tokens". */
Label match_token_meter(TokenRate rate);

/* Whether such a charge comes once a month, and not by the day: a fee, support, tax, a credit or a refund. */
bool match_is_monthly(const BillKey *key);

/* Whether a line stands for such charges alone, or is a reservation, whose fee is one too. */
bool match_line_is_monthly(const Ledger *ledger, int line);

/* Appends pieces for the bill's months from `first` to `last` to `pieces`, which has an array for the amortized view
 * and one for cash; either may be NULL. That says which views count, whatever `counting` does. The ledger needs its
 * rows. A month outside the horizon is matched as the nearest one in it is. Fails if there are too many. */
bool match_bill(const Ledger *ledger, const bool *billed_lines, const Bill *bill, const Counting *counting, Month first,
                Month last, GArray *const *pieces, GError **error);

/* What to call spend that fits no item: its service, or "Tax", "Credits" or "Refunds"; "" if the bill does not say. */
const char *match_unplanned_name(const BillKey *key);

/* Whether a bill's name for a service is that of AWS Support. */
bool match_is_support(const char *service);

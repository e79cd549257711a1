/* The forecast in cents: a line for each item and each of finance's adjustments, month by month. */
#pragma once

#include "core/billing/billing.h"

typedef enum {
    ADJUSTMENT_SUPPORT,
    ADJUSTMENT_SHORTFALL,
    ADJUSTMENT_CREDITS,
    ADJUSTMENT_TAX,
    ADJUSTMENT_CONTINGENCY,
    ADJUSTMENT_COUNT
} Adjustment;

/* One month of a fleet with spare hours, or of work that runs on one, in hours of the fleet's instances. */
typedef struct {
    const Item *fleet;     /* of work: where it runs this month, or NULL */
    Num paid, given, idle; /* of a fleet: paid = given to its shares + taken + idle */
    Num taken, bought;     /* by the work, or by all of a fleet's: what fits, and what does not */
    bool is_too_large;     /* the work needs more instances at once than the fleet has */
} FleetHours;

typedef struct {
    const Item *item;      /* NULL for an adjustment */
    Adjustment adjustment; /* only then */
    const char *kind;      /* the item's kind, or "plan" */
    const char *key;       /* the item's name, or the adjustment's field */
    const char *name;      /* for people */
    const char *failure;   /* why the line has no figures, or NULL */
    const char *brief;     /* the same without its place and advice; may be NULL even so */
    int failed_field;
    const Price *inherited;   /* one of its prices that comes from a base of the book, or NULL */
    bool is_unplanned;        /* only a bill has it: its `item` is a stand-in, which the plan does not list */
    bool is_coverable;        /* it has usage that the plan's commitments compete for */
    bool is_pooled;           /* it has usage that shares a price tier or an allowance with the others' */
    bool has_outside;         /* some posting of its has an OutsidePart */
    double committed;         /* of a commitment: its whole amortized cost within the horizon, used or not */
    FleetHours *fleet_hours;  /* by month; NULL unless it has spare hours or runs on a fleet */
    const Instance *instance; /* the last type that it is billed for, or NULL */
} Line;

/* A part of a posting that some of AWS's terms do not reach. */
typedef struct {
    bool is_whole;
    Num amounts[VIEW_CASH + 1]; /* if not; unrounded */
} OutsidePart;

/* One line in one month. */
typedef struct {
    Cents cents[VIEW_COUNT];
    const OutsidePart *outside;    /* what AWS does not bill; NULL if there is none, or no adjustment */
    const OutsidePart *uncredited; /* of its cash, what AWS bills but takes no credits for; NULL if there is none */
    /* Of its cash, in a plan with a support plan. Each is NULL if there is none. */
    const OutsidePart *undiscounted; /* what AWS bills without the discount */
    const OutsidePart *marketplace;  /* the part of that which the support fee leaves out */
    bool estimated;
} Posting;

/* The postings of one line, or of one month, added up. */
typedef struct {
    Cents cents[VIEW_COUNT];
    bool estimated[VIEW_COUNT];
} PostingSum;

#define NO_CENTER "Unassigned"

/* One usage line, or one adjustment, in one month. A line's rows add up to its posting. */
typedef struct {
    int line, month; /* indexes */
    ChargeKind charge;
    Provider provider;
    const char *supplier; /* the name of a cloud other than AWS; otherwise NULL */
    Service service;
    const char *cost_center; /* ledger_group_by() splits a shared item's rows among those in its shares instead */
    const char *project;
    const char *region, *meter, *unit;
    const Instance *instance;
    Option option;
    const Price *price; /* NULL for a line with its own */
    double quantity, unit_price;
    bool estimated, is_on_fleet;
    bool is_actual; /* from the bill, and not the forecast */
    Cents cents[VIEW_COUNT];
} LedgerRow;

/* What the adjustments carry out of a month into the next. */
typedef struct {
    double credits_used;    /* in dollars */
    double spent_this_year; /* towards the minimum spend, in the plan's currency */
} Carried;

typedef struct {
    const Plan *plan;
    Arena *arena;
    Line *lines; /* items, then the adjustments that the plan sets */
    int line_count, item_count, months;
    View last_view;                     /* those after it are not filled in */
    Posting *postings;                  /* by month, then line */
    PostingSum *line_sums, *month_sums; /* NULL until it is closed */
    const Expr ***trees; /* by line, then month and view; NULL without a trace, and for a line without a formula */
    Carried *carried;    /* by month; NULL in a plan without adjustments */
    Trace *trace;
    bool sums_are_leaves;  /* a sum's tree is one EXPR_POSTINGS, for a spreadsheet to point at the cells */
    bool defers_sums;      /* as in its options */
    struct Demand *demand; /* what commitments were applied to; NULL in a plan without any */
    GArray *rows;          /* LedgerRow, by month and then line; NULL unless asked for */
    const char *failure;   /* the first line's failure, or the whole plan's */
    int failure_count;
    struct Overlay *overlay; /* the actuals that are laid over it; NULL if there are none */
    bool has_uncredited;     /* the plan has credits, and charges that were prepaid or that credits may not pay */
} Ledger;

/* What an EXPR_POSTINGS leaf adds up. */
typedef struct {
    View view;
    int first_line, lines, first_month, months;
} LedgerBlock;

typedef struct {
    Trace *trace;      /* keeps the formula of each posting */
    const Item *focus; /* in a plan too large to trace whole, the item that is traced in any case */
    bool every_month;  /* trace every item in every month, with every adjustment, as a spreadsheet needs */
    /* A sum of many lines gets its formula only when that is explained. The ledger's figures then live as long as the
     * trace, and the plan must too. */
    bool defers_sums;
    bool rows;
    bool planned;          /* the plan without its actuals, and not the outlook */
    struct Demand *demand; /* to be filled, with or without commitments; it stays the caller's */
    /* Filled with each item's usage. With `moved` it is read instead: the plan is then a clone of the one that filled
     * it, and replay_spread() has said which items differ. */
    struct Replay *replay;
    const bool *moved;
    const Ledger *earlier; /* of the plan before an edit, costed without options; see core/billing/unchanged.h */
    bool amortized_only;   /* the other views are not needed, which is quicker */
    const Item *only; /* cost this one item by itself, without adjustments or a fleet; it need not be in the plan */
} LedgerOptions;

/* Pure: no I/O, and safe on any thread. The plan must outlive the ledger. A line that cannot be costed gets a
 * `failure`, and every sum that includes it is unavailable. */
Ledger *ledger_evaluate(const Plan *plan, LedgerOptions options);
void ledger_free(Ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_free)

/* Fails with the ledger's first failure, if it has one. */
bool ledger_check(const Ledger *ledger, GError **error);

static inline Posting *ledger_posting(const Ledger *ledger, int line, int month) {
    return &ledger->postings[(size_t)month * (size_t)ledger->line_count + (size_t)line];
}

/* For the code that fills a ledger: adds up its lines and months, and fails it if its total is past the limit. No
 * posting may change afterwards. */
void ledger_close(Ledger *ledger);

/* For the code that fills a traced ledger. */
void ledger_set_tree(Ledger *ledger, View view, int line, int month, const Expr *tree);

/* Rounds an amount to the cent and enters it. For the code that fills the ledger. */
static inline void ledger_post(Ledger *ledger, int line, int month, View view, Num amount) {
    Posting *posting = ledger_posting(ledger, line, month);
    posting->cents[view] = fabs(amount.value) <= MOST_USD_A_PLAN ? money_cents(amount.value) : 0;
    posting->estimated |= amount.estimated && posting->cents[view] != 0;
    if (ledger->trees)
        ledger_set_tree(ledger, view, line, month, num_cents(amount).tree);
}

/* A row without usage or cost, with what all of a line's rows have in common in that month. */
LedgerRow ledger_blank_row(const Ledger *ledger, int line, int month);

/* How a row is bought: its pricing option, "own price", "on fleet", or its kind of charge. */
const char *ledger_row_pricing(const LedgerRow *row);

/* The formula of one posting in a traced ledger; NULL where nothing is posted. */
const Expr *ledger_tree(const Ledger *ledger, View view, int line, int month);

/* The line of the item with this id, or -1. */
int ledger_find_line(const Ledger *ledger, SectionId id);

/* Sums of cents, with their formulas if the ledger was traced. `first` and `count` are months of the horizon. */
Num ledger_line_sum(const Ledger *ledger, View view, int line, int first, int count);
Num ledger_sum(const Ledger *ledger, View view, int first, int count);
Num ledger_total(const Ledger *ledger, View view);

/* The total less some lines. */
Num ledger_total_without(const Ledger *ledger, View view, const int *lines, int count);

/* The first `lines` lines in one month. */
Num ledger_month_sum(const Ledger *ledger, View view, int lines, int month);

enum { LEDGER_ALL_LINES = -1 };

/* The part of a line's sum, or of all lines', that is from the bill. */
Num ledger_actual(const Ledger *ledger, View view, int line, int first, int count);

/* What a line, or all lines, would cost over the horizon in the plan without actuals. */
Num ledger_planned(const Ledger *ledger, View view, int line);

/* Cash, discounted month by month at the plan's cost of capital. */
Num ledger_npv(const Ledger *ledger);

/* What commitments cost unused, and the share of them that is used; that is unavailable without any. */
Num ledger_unused(const Ledger *ledger);
Num ledger_utilization(const Ledger *ledger);

/* The budget in the display currency; unavailable if the plan has none. */
Num ledger_budget(const Ledger *ledger);

/* Every way of buying the chips that one fleet, group or training run uses.
 *
 * A way is a set of edits. It is costed by making them and evaluating the whole plan, so that taking it moves the
 * forecast by exactly what was shown. */
#pragma once

#include "core/billing/ledger.h"
#include "core/plan/step_edit.h"

enum {
    CAPACITY_QUOTE,
    CAPACITY_QUOTED_BY,
    CAPACITY_QUOTE_TERM,
    CAPACITY_DATA_ONCE,
    CAPACITY_DATA_MONTHLY,
    CAPACITY_FIELD_COUNT
};
extern const Kind capacity_settings;

/* What the item uses, for as long as it keeps its first type and region. */
typedef struct {
    const Plan *plan;
    const Item *item;
    const Instance *instance; /* the one that it runs on, at any provider */
    const Instance *aws_type; /* AWS's with the same hardware, or NULL */
    const char *region;
    const char *supplier; /* or NULL for AWS */
    bool is_on_aws;
    bool is_managed; /* it runs on a part of SageMaker */
    bool is_quoted;  /* see need_is_quoted() */
    bool is_paid;    /* see need_is_paid() */
    int days;        /* of a fleet that runs for so many, which every way keeps: those in the plan; else 0 */
    Month first, last;
    int months;                      /* in which it runs, on whatever type */
    double levels[PLAN_MOST_MONTHS]; /* instances that are on together, from `first` to `last` */
    double gpu_hours;                /* in all of its months */
    double hours_held;               /* in all of its months: 730 each, or those of its days */
    double utilization;              /* of those hours, for the instances that it has on together */
} Need;

typedef enum {
    WAY_NOW, /* the item as it is, where that is none of the others */
    WAY_ON_DEMAND,
    WAY_SPOT,
    WAY_TERM,
    WAY_BLOCK,
    WAY_MANAGED,
    WAY_FLEET,
    WAY_REGION,
    WAY_CLOUD,
    WAY_QUOTE,
} WayType;

#define LEAVING_A_QUOTE "Check that no contract holds you to today's rate."

enum { WAY_MOST_EDITS = 16, WAY_MOST_ADDITIONS = 24 };

typedef struct {
    WayType type;
    const char *key;   /* in its figures' names */
    const char *name;  /* for a table */
    const char *words; /* for a sentence: "a Capacity Block" */
    Option option;
    int term_months;
    const Item *host;      /* of WAY_FLEET */
    bool is_prepaid;       /* all of its hours are paid for ahead, used or not */
    bool leaves_aws;       /* someone else bills it */
    bool moves_data;       /* it is in another place than the item is now */
    bool leaves_sagemaker; /* the team would run for itself what SageMaker runs now */
    const char *drawback;  /* a few words */
    const char *advice;    /* the same in full, or NULL */
    const char *objection; /* why it is not advised though it has a cost, or NULL */
    const char *failure;   /* why it has no cost, or NULL */
    bool is_overruled;     /* the objection is Commit's: it would suit the item as it stands */

    FieldEdit edits[WAY_MOST_EDITS];
    int edit_count;
    const char *additions[2 * WAY_MOST_ADDITIONS + 1]; /* see step_edit_add() */
    int addition_count;
    bool is_current;
    bool is_committed; /* it is the current one, and commitments in the plan cover some of it */

    /* In the plan's currency, over its horizon. The first four make up its cost. */
    double usage;                         /* the item's own line */
    double unused;                        /* of the commitment that it adds, or of a quote's term */
    double transfer;                      /* of the data that it moves */
    double others;                        /* the change in other items: commitments and fleets that it frees or fills */
    double fixed;                         /* the part of the cost that is owed however little it runs */
    double upfront;                       /* the largest payment ahead in any one month */
    double stranded;                      /* the part of `others` that is paid for and left idle */
    double adjustments[ADJUSTMENT_COUNT]; /* the rise in each, against the plan as it is */
    double saving;                        /* off the plan's total, with support, credits, tax and the rest */
    double spilled;                       /* of a term: the part of that saving which falls on other items */
    bool estimated, is_upfront_estimated;
} Way;

typedef struct {
    Arena *arena;
    Need need;
    GArray *ways;     /* Way: those that are advised, by their own saving; then the marked; then those without a cost */
    double idle;      /* of a fleet: the share of its hours that do no work */
    const char *hold; /* why nothing should be committed to for the item now, as a sentence; or NULL */
    GError *error;    /* if the item cannot be compared at all */
} Capacity;

/* `book` is the plan's with the prices of any other regions to try. NULL once `cancelled`, which may be NULL, is set.
 */
Capacity *capacity_compare(const Plan *plan, const Item *item, const Book *book, const gint *cancelled);
void capacity_free(Capacity *capacity);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Capacity, capacity_free)

static inline const Way *capacity_way(const Capacity *capacity, guint index) {
    return &g_array_index(capacity->ways, Way, index);
}

static inline bool way_is_advised(const Way *way) {
    return !way->failure && !way->objection;
}

static inline double way_own_saving(const Way *way) {
    return way->saving - way->spilled;
}

/* Sorts the ways again, after some were objected to. */
void capacity_rank(Capacity *capacity);

/* The item as it is; there always is one. */
const Way *capacity_current(const Capacity *capacity);

/* ---- A costed way's figures (capacity/figures.c) ---- */

/* Its cost within the plan; the mean of a month in which the item runs; and dollars for each GPU-hour that it uses. */
Num way_total(const Way *way, Trace *trace);
Num way_monthly(const Way *way, const Need *need, Trace *trace);
Num way_gpu_hour(const Way *way, const Need *need, Trace *trace);

Num way_upfront(const Way *way, Trace *trace);

/* The fall in the plan's total is today's cost less the way's, plus what follows for the rest of the plan. */
Num way_saving(const Way *way, const Capacity *capacity, Trace *trace);
Num way_gap(const Way *way, const Capacity *capacity, Trace *trace);
Num way_knock_on(const Way *way, Trace *trace);

typedef struct {
    const char *name; /* "support" */
    double saving;
} KnockOn;

enum { WAY_MOST_KNOCK_ONS = ADJUSTMENT_COUNT + 1 };

/* Writes the parts of way_knock_on() that are not zero, and returns how many. */
int way_knock_ons(const Way *way, KnockOn parts[WAY_MOST_KNOCK_ONS]);

/* ---- What it uses (capacity/need.c) ---- */

bool need_read(Need *need, const Plan *plan, const Item *item, GError **error);

/* Whether the item has a rate of its own, which may come with a contract that the plan knows nothing of. */
bool need_is_quoted(const Scope *scope);

/* Whether the item is one block of set days; and whether that was paid for before the first month in which anything can
 * still be bought. Its money is then spent, and no change to the item gets any back. */
bool need_is_one_block(const Scope *scope);
bool need_is_paid(const Scope *scope);

/* AWS's type with the same chips as the item's, or NULL. */
const Instance *need_aws_type(const Plan *plan, const Item *item);

/* The type or machine with the instance's chip and memory that comes nearest to its count of them, and of those the
 * cheapest; or NULL. */
const Instance *need_match(const Book *book, const Instance *instance, const char *provider, const char *region);

/* The instances worth a term at that share of the on-demand price; at least one. */
double need_steady_level(const Need *need, double price_share);

/* ---- The ways (capacity/ways.c) ---- */

/* Way, not yet costed. */
GArray *ways_list(const Need *need, const Book *book, Arena *arena);

/* Only the ways that go with one type: WAY_SPOT, and on demand; WAY_FLEET; WAY_BLOCK, and SageMaker's; or WAY_CLOUD,
 * with the quote and AWS by the hour. */
GArray *ways_list_some(const Need *need, WayType type, Arena *arena);

/* ---- Cost against utilization (capacity/curves.c) ---- */

/* Its cost if the same instances were used for that share of the hours held. */
double way_cost_at(const Way *way, const Need *need, double utilization);

typedef struct {
    double utilization;
    const Way *below, *above; /* the cheapest on each side */
} WayCrossover;

/* Writes where the cheapest of the ways changes between 0 and 100%, and returns how often: fewer times than `count`. */
int ways_crossovers(const Way *const *ways, int count, const Need *need, WayCrossover *crossovers);

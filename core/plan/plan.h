/* A document resolved against a price book: numbers in place of text, checked, and never changed afterwards. */
#pragma once

#include "core/plan/document.h"
#include "core/plan/value.h"

enum { PLAN_MOST_MONTHS = 120 };

/* Months of the horizon, by their index in it. */
typedef struct {
    guint64 bits[2];
} MonthSet;

#define EVERY_MONTH ((MonthSet){{G_MAXUINT64, G_MAXUINT64}})

struct Item {
    SectionId id; /* 0 for settings that the document lacks */
    const Kind *kind;
    const char *name; /* of settings: the kind's key */
    const Section *section;
    Value *values;        /* one for each field */
    Month first, last;    /* when it can have usage */
    MonthSet steps;       /* months in which a dated step begins, and its first */
    MonthSet changes;     /* those, and months in which growth or a driver moves it */
    const int *fleets;    /* with on_fleet: for each of its steps, the index of the fleet; else NULL */
    const double *drawn;  /* of a driver in a risk draw: its value in each month of the horizon. May be NULL */
    bool reads_others;    /* its usage depends on items other than its drivers and rivals */
    bool has_spare_hours; /* a fleet that work runs on, or whose shares and idle time fall short of 100% */
};

typedef struct BilledMonth BilledMonth;
typedef struct Gone Gone;

struct Plan {
    Arena *arena;
    Document *document;
    const Book *book;
    Month start, today;
    int months;
    Item *items; /* the plan's own settings first, then the document's order, then reports' default settings */
    int item_count;
    const BilledMonth **billed; /* by month; NULL in a plan without actuals. See billed.h */
    const Gone *gone;           /* the same by item */
    double budget_fx;           /* the base plan's first exchange rate, which no what-if, draw or swing moves */
    double spot_shift;          /* in a risk draw, the share by which spot prices are above the book's; else 0 */
};

/* The book must outlive the plan. `today` places the default start and dates the book. */
Plan *plan_resolve(const Document *document, const Book *book, Month today, GError **error);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

static inline Month plan_last_month(const Plan *plan) {
    return plan->start + plan->months - 1;
}

/* NULL when there is none. For settings, which always exist, `name` is NULL; for other kinds that finds the first. */
const Item *plan_item(const Plan *plan, SectionId id);
const Item *plan_find(const Plan *plan, const Kind *kind, const char *name);

/* Whether it has anything that costs money. */
bool plan_has_items(const Plan *plan);

static inline bool month_set_has(MonthSet set, int index) {
    return (index < 64 ? set.bits[0] : set.bits[1]) >> (index & 63) & 1;
}

static inline void month_set_join(MonthSet *set, MonthSet other) {
    set->bits[0] |= other.bits[0];
    set->bits[1] |= other.bits[1];
}

/* For a kind's prepare(): the item's usage may differ from `month` on. */
void item_mark_step(const Plan *plan, Item *item, Month month);

/* Puts the file, line and key of a field in front of an error, and returns false. `field` may be -1. */
bool item_fail_at(const Plan *plan, const Item *item, int field, GError **error);

/* Checks a field against its bounds in each month in which it is a multiple of a driver. */
bool item_check_multiple(const Plan *plan, const Item *item, int field, GError **error);
/* The same for all of its fields. */
bool item_check_multiples(const Plan *plan, const Item *item, GError **error);

/* The full key of one of its fields. */
char *item_key(const Item *item, int field);

/* One item in one month: what a model reads its inputs through. */
struct Scope {
    const Plan *plan;
    const Item *item;
    Month month;
    Trace *trace; /* NULL unless the result is to be explained */
};

/* The item in its first month within the horizon. */
Scope scope_start(const Plan *plan, const Item *item, Trace *trace);

/* The plan's own settings in the same month. */
static inline Scope scope_settings(const Scope *scope) {
    return (Scope){scope->plan, &scope->plan->items[0], scope->month, scope->trace};
}

static inline const Step *scope_step(const Scope *scope, int field) {
    return value_at(&scope->item->values[field], scope->month);
}

static inline bool scope_has(const Scope *scope, int field) {
    return scope_step(scope, field)->present;
}

/* Whether the item has a field with the role, and a value in it. */
static inline bool scope_has_role(const Scope *scope, FieldRole role) {
    int field = kind_role(scope->item->kind, role);
    return field >= 0 && scope_has(scope, field);
}

/* A choice, a switch, a month or a day. */
static inline int scope_index(const Scope *scope, int field) {
    return scope_step(scope, field)->index;
}

/* What the leaf of an input points to. Two leaves with equal origins are the same input. */
typedef struct {
    const Item *item;
    int field;
    const Step *step;
    int part; /* 0 for the step's number; from 1, a share in its mix or one of its hires */
} InputOrigin;

/* The leaf for one entry in a field that holds a list. `leaf` gives its value, unit, label and note. */
Num scope_traced_part(const Scope *scope, int field, int index, Expr leaf);

/* The step's value as typed: an amount in the plan's currency stays in it. */
Num scope_step_as_typed(const Scope *scope, int field, const Step *step);

/* The same with any amount in dollars, at the month's exchange rate. */
Num scope_step_number(const Scope *scope, int field, const Step *step);

/* The same for a hot path. `trace` is the scope's. */
TRACE_SPECIALIZED Num scope_step_number_under(const Trace *trace, const Scope *scope, int field, const Step *step) {
    if (G_LIKELY(!trace && step->driver == NO_DRIVER && !step->currency))
        return num(step->number);
    return num_under(trace, scope_step_number(scope, field, step));
}

/* A numeric field's value, with its driver applied. An absent one is 0. */
static inline Num scope_number(const Scope *scope, int field) {
    return scope_step_number_under(scope->trace, scope, field, scope_step(scope, field));
}

/* The factor by which the item's `growth` has scaled its volume by this month. */
Num scope_growth(const Scope *scope);

/* The item's region, or else the plan's. */
const char *scope_region(const Scope *scope);

/* Whether the item is switched on and within its dates. */
static inline bool scope_is_active(const Scope *scope) {
    return scope->month >= scope->item->first && scope->month <= scope->item->last && scope_index(scope, ITEM_ENABLED);
}

/* Fails with a message about one field of the scope's item. */
bool scope_fail(const Scope *scope, int field, GError **error, const char *format, ...) G_GNUC_PRINTF(4, 5);

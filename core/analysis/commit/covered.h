/* Which of a plan's items its purchases would pay for. */
#pragma once

#include "core/analysis/commit/sizing.h"
#include "core/base/format.h"

/* Whether a commitment can cover the type that an item runs on demand, in a month in which both last. */
bool covers_item(const Commitment *commitment, const Plan *plan, const Item *item);

typedef struct {
    Label name;
    double share; /* of its hours; 0 for no fleet */
} IdleFleet;

/* The on-demand usage that some purchases can cover. */
typedef struct {
    GHashTable *items;   /* the ids of those that have any; NULL without a purchase */
    IdleFleet idle;      /* of the fleets among them, the one whose idle hours cost the most */
    double ranged_share; /* of its cost: that of items which the plan gives a range, or a driver with one */
} Covered;

Covered covered_by(const Plan *plan, const Purchase *purchases, guint count);
void covered_clear(Covered *covered);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Covered, covered_clear)

static inline bool covered_has(const Covered *covered, SectionId item) {
    return covered->items && g_hash_table_contains(covered->items, GUINT_TO_POINTER(item));
}

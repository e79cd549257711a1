/* [fleet NAME]: a shared cluster that is on during its schedule, or a block of capacity bought in advance. */
#pragma once

#include "core/items/compute.h"

enum {
    FLEET_COUNT = ITEM_FIELD_COUNT,
    FLEET_BLOCK_PAID,
    FLEET_BLOCK_PRICE = COMPUTE_FIELD_COUNT,
    FLEET_BLOCK_START,
    FLEET_BLOCK_DAYS,
    FLEET_FIELD_COUNT
};

extern const Kind fleet_kind;

static inline Buyer fleet_buyer(const Scope *scope) {
    return (Buyer){scope, COMPUTE_PRICING, COMPUTE_INSTANCE, .takes_blocks = true};
}

/* Its count, divided by the speed and rounded up. */
Num fleet_instances(const Scope *scope, Num speed);

/* ---- Set days, however they are bought (fleet/days.c) ---- */

typedef struct {
    int first, count; /* without dates of its own, those of the item's months */
    Month paid;       /* if it is a block */
} FleetDays;

FleetDays fleet_days(const Scope *scope);

/* Whether it has a `block_price`, or its pricing is a block. */
bool fleet_is_block(const Scope *scope);

/* Whether it starts on a set day or runs for so many; and whether it does the latter. */
bool fleet_is_dated(const Scope *scope);
bool fleet_has_length(const Scope *scope);

/* The month's hours in which it has its instances, whatever the schedule: 730, or those of its days. */
Num fleet_hours_held(const Scope *scope);

/* Sets the months in which it is active, which for a length may differ from the item's own. */
bool fleet_prepare_days(const Plan *plan, Item *item, GError **error);

/* One block that has no dates of its own runs from the plan's start to its end. */
Anchors fleet_anchors(const Scope *scope);

/* ---- Capacity Blocks (fleet/blocks.c) ---- */

/* Fails if one block is only a step of the pricing. */
bool fleet_check_blocks(const Plan *plan, const Item *item, GError **error);

/* The month's lines of a fleet that has a `block_price`, or whose pricing is a block. */
bool fleet_add_blocks(const Scope *scope, UsageList *list, GError **error);

void fleet_review_blocks(const Scope *scope, Notes *notes);

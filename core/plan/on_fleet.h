/* Which work runs on which fleet. Billing moves the hours and their cost (core/billing/fleet_use.h). */
#pragma once

#include "core/plan/plan.h"

/* Whether items of a kind are clusters that others can run on. */
static inline bool kind_is_fleet(const Kind *kind) {
    return kind_role(kind, ROLE_INSTANCE_COUNT) >= 0 && kind_role(kind, ROLE_IDLE) >= 0;
}

/* For plan_resolve(), once values are read: finds the fleets that are named, and gives work that names no instance
 * type its fleet's. */
bool on_fleet_link(Plan *plan, GError **error);

/* The fleet that the item runs on in the scope's month, or NULL. */
const Item *on_fleet_host(const Scope *scope);

/* The same if work on that type could not stay there, as it is other hardware; else NULL. */
const Item *on_fleet_host_to_leave(const Scope *scope, const Instance *instance);

/* Whether one item runs on the other in any month. */
bool on_fleet_uses(const Plan *plan, const Item *item, const Item *fleet);

/* The choices of an on_fleet field: none, and the plan's fleets. */
void on_fleet_list(const Scope *scope, ChoiceTaker take, void *data);

/* Whether work sized for one type can take hours of the other: they have the same chip, or are one type. */
static inline bool on_fleet_fits(const Instance *work, const Instance *fleet) {
    return work == fleet || (work->chip && work->chip == fleet->chip && work->gpus > 0 && fleet->gpus > 0);
}

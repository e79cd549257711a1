/* An item's requests on instances that it rents: from its fields to a set-up, and from that to instance-hours. */
#pragma once

#include "core/items/llm/llm.h"
#include "core/items/llm/setups.h"

/* One item in one month, at any volume. */
typedef struct {
    const Scope *scope;
    SetupSearch search;  /* for setups_find(); its model has no parameters if there is only a measurement */
    Load load;           /* the item's own */
    const Setup *setups; /* those that work; none if it is refused */
    int setup_count;
    GArray *owned; /* holds them, until they move to an arena */
    Refusal refusal;
} Hosting;

/* Whether the item has weights to serve, or a measurement in their place. */
bool hosting_is_described(const Scope *scope);

/* `scope` must outlive it. */
void hosting_open(Hosting *hosting, const Scope *scope, Arena *arena);
void hosting_clear(Hosting *hosting);

/* Readies it to be asked about many volumes, and moves what it owns to `arena`, so that it need not be cleared. */
void hosting_keep(Hosting *hosting, Arena *arena);

/* Fails with its refusal. */
bool hosting_fail(const Hosting *hosting, GError **error);

/* The cheapest set-up at a volume, with its deployment. There must be no refusal. */
Setup hosting_setup(const Hosting *hosting, double requests);

/* These take any set-up that works, and show their work. They are estimates unless its throughput was measured. */
Num hosting_throughput(const Hosting *hosting, const Setup *setup);
Num hosting_replicas(const Hosting *hosting, const Setup *setup, Num requests);
Num hosting_instances(const Hosting *hosting, const Setup *setup, Num requests);

/* Dollars a month for its instances, after the plan's discount, and for `staff`. */
Num hosting_cost(const Hosting *hosting, const Setup *setup, Num requests, Arena *arena);

/* The GPU-hours a month of that type's best set-up; NAN if it has none that works. */
double hosting_gpu_hours(const Hosting *hosting, const Instance *type, double requests);

/* What a GPU-hour costs, after the plan's discount, if the set-up costs `monthly` with its staff. */
Num hosting_gpu_rate(const Hosting *hosting, const Setup *setup, Num requests, Num monthly);

/* Its cost as usage lines. Autoscaled instances carry the hours of the week in which they are up. */
void hosting_add_usage(const Hosting *hosting, const Setup *setup, Num requests, UsageList *list);

void hosting_review(const Hosting *hosting, const Setup *setup, Notes *notes);

/* The instances that could serve a model, and what each costs at a volume. */
#pragma once

#include "core/items/buying.h"
#include "core/items/llm/serving.h"
#include "core/items/llm/traffic.h"

typedef struct {
    Workload workload;
    Buyer buyer;              /* gives the book, the region and each type's price */
    const Instance *instance; /* NULL to search */
    const Cloud *cloud;       /* whose machines to search; NULL for AWS's types */
    int gpus;                 /* to a replica; 0 to search, or with a measurement the whole instance */
} SetupSearch;

/* How much is served, and with what reserve. */
typedef struct {
    double requests;        /* a month */
    const Traffic *traffic; /* NULL for flat */
    double peak;            /* the busiest moment over the mean; the curve's own if that is higher */
    double utilization;     /* at the peak */
    double min_replicas;
    bool autoscale;
} Load;

typedef struct {
    double replicas, instances; /* at the peak */
    double mean_instances;      /* over the week; × HOURS_A_MONTH gives the instance-hours */
    double monthly;             /* dollars for those hours, before the plan's discount */
} Deployment;

typedef struct {
    const Instance *instance;
    Replica replica;       /* its `obstacle` says whether the set-up is ruled out */
    double per_instance;   /* replicas; below 1 for one that spans instances, which it then takes whole */
    double hourly;         /* dollars an instance-hour; NaN without a price */
    Deployment deployment; /* set by setups_rank(); NaN if ruled out */
} Setup;

/* An array of Setup: every type with every size of replica, those ruled out too. It does not depend on the volume, so
 * find it once and ask it about many. Free it with g_array_unref(). */
GArray *setups_find(const SetupSearch *search);

/* Replicas packed on whole instances. */
Deployment setup_deploy(const Setup *setup, const Load *load);

/* Fills in the instances for each of the TRAFFIC_HOURS of a load that has a curve. */
void setup_instances_by_hour(const Setup *setup, const Load *load, double *instances);

/* The requests a month that so many instances serve, with the load's peak and reserve. */
double setup_capacity(const Setup *setup, const Load *load, double instances);

/* Copies out the cheapest at this load, with its deployment. False if all are ruled out. */
bool setups_cheapest(const Setup *setups, int count, const Load *load, Setup *cheapest);

/* Of set-ups that work, drops those that cannot be the cheapest at any load. */
void setups_keep_contenders(GArray *setups);

/* Deploys each and keeps each type's best: the cheapest first, and then those ruled out, the nearest miss first. */
void setups_rank(GArray *setups, const Load *load);

/* Says why none works, by the nearest miss, and returns false. */
bool setups_fail(const SetupSearch *search, const GArray *setups, GError **error);

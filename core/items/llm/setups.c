#include "core/items/llm/setups.h"

#include "core/prices/instance.h"

#define SECONDS_A_MONTH (HOURS_A_MONTH * 3600.0)

enum { HOURS_A_DAY = 24 };

/* ---- Finding ---- */

static void add_setup(const SetupSearch *search, const Instance *instance, int gpus, GArray *setups) {
    Setup setup = {.instance = instance, .replica = serving_replica(&search->workload, instance, gpus)};
    double share = (instance->gpus > 1 ? instance->gpus : 1) / setup.replica.gpus;
    setup.per_instance = share >= 1 ? floor(share) : 1 / ceil(1 / share);
    Obstacle *obstacle = &setup.replica.obstacle;
    /* Weights that a chip must unpack run only on some engines, so the search does not count on them. */
    if (!search->instance && *obstacle < OBSTACLE_UNMEASURED &&
        !serving_is_native(instance->chip, search->workload.precision))
        *obstacle = OBSTACLE_PRECISION;
    g_array_append_val(setups, setup);
}

static void add_type(const SetupSearch *search, const Instance *instance, GArray *setups) {
    int all = instance->gpus > 1 ? (int)instance->gpus : 1;
    if (search->gpus > 0 || search->workload.measured > 0) {
        add_setup(search, instance, search->gpus > 0 ? search->gpus : all, setups);
        return;
    }
    for (int gpus = 1; gpus <= all && serving_splits_evenly(&search->workload.model, gpus); gpus *= 2)
        add_setup(search, instance, gpus, setups);
}

static bool is_candidate(const SetupSearch *search, const Instance *instance) {
    return instance->chip && instance->gpus > 0 && ceil(instance->gpus) >= search->gpus && !instance->is_retired &&
           (!search->cloud || g_str_equal(instance->provider, search->cloud->key));
}

static GBytes *search_catalog(const SetupSearch *search, const Book *book) {
    GArray *setups = g_array_new(false, false, sizeof(Setup));
    const GPtrArray *types = search->cloud ? book->machines : book->instances;
    for (guint i = 0; i < types->len; i++)
        if (is_candidate(search, types->pdata[i]))
            add_type(search, types->pdata[i], setups);
    size_t size = setups->len * sizeof(Setup);
    return g_bytes_new_take(g_array_free(setups, false), size);
}

/* Numbers only: a struct's padding is undefined, and a typed model's name lives in the plan. */
static GBytes *key_of(const SetupSearch *search) {
    static const char owner = 0;
    const Workload *workload = &search->workload;
    const guintptr places[] = {(guintptr)&owner, (guintptr)search->cloud};
    const double numbers[] = {search->gpus,
                              workload->precision,
                              workload->model.precision,
                              workload->kv_bits,
                              workload->input_tokens,
                              workload->output_tokens,
                              workload->concurrency,
                              workload->longest_input,
                              workload->token_latency,
                              workload->model.shares_embeddings};
    GByteArray *key = g_byte_array_sized_new(256);
    g_byte_array_append(key, (const guint8 *)places, sizeof places);
    g_byte_array_append(key, (const guint8 *)numbers, sizeof numbers);
    g_byte_array_append(key, (const guint8 *)&workload->model + offsetof(OpenModel, parameters),
                        offsetof(OpenModel, precision) - offsetof(OpenModel, parameters));
    return g_byte_array_free_to_bytes(key);
}

/* Replicas do not depend on prices or volume, so one search serves every month and pricing. */
static void add_catalog(const SetupSearch *search, GArray *setups) {
    const Book *book = search->buyer.scope->plan->book;
    g_autoptr(GBytes) key = key_of(search);
    g_autoptr(GBytes) found = memo_recall(book->sweeps, key);
    if (!found) {
        found = search_catalog(search, book);
        memo_keep(book->sweeps, key, found);
    }
    g_array_append_vals(setups, g_bytes_get_data(found, NULL), (guint)(g_bytes_get_size(found) / sizeof(Setup)));
}

static void add_prices(Buyer buyer, GArray *setups) {
    for (guint i = 0; i < setups->len; i++) {
        Setup *setup = &g_array_index(setups, Setup, i);
        bool is_same_type = i > 0 && setup[-1].instance == setup->instance;
        setup->hourly = is_same_type ? setup[-1].hourly : buying_price(buyer, setup->instance);
        setup->deployment = (Deployment){NAN, NAN, NAN, NAN};
        if (setup->replica.obstacle == OBSTACLE_NONE && isnan(setup->hourly))
            setup->replica.obstacle = OBSTACLE_NO_PRICE;
    }
}

GArray *setups_find(const SetupSearch *search) {
    GArray *setups = g_array_new(false, false, sizeof(Setup));
    if (search->instance)
        add_type(search, search->instance, setups);
    else if (!(search->workload.measured > 0))
        add_catalog(search, setups);
    add_prices(search->buyer, setups);
    return setups;
}

/* ---- Sizing ---- */

/* Up, but not from a value that is above a whole number by rounding error alone. */
static double round_up(double number) {
    return ceil(number * (1 - 1e-12));
}

static double curve_peak(const Load *load) {
    return load->traffic ? load->traffic->peak : 1;
}

/* The requests a month that one replica serves. */
static double replica_capacity(const Setup *setup, const Load *load) {
    return setup->replica.requests_per_second * SECONDS_A_MONTH * load->utilization /
           fmax(load->peak, curve_peak(load));
}

static double replicas_for(double needed, const Load *load) {
    return fmax(round_up(needed), load->min_replicas);
}

static double instances_for(double needed, double each, const Load *load) {
    return round_up(replicas_for(needed, load) / each);
}

static bool is_same_day(const double *one, const double *other) {
    for (int hour = 0; hour < HOURS_A_DAY; hour++)
        if (one[hour] != other[hour])
            return false;
    return true;
}

static double instances_of_day(const double *hours, double needed, double each, const Load *load) {
    double sum = 0;
    for (int hour = 0; hour < HOURS_A_DAY; hour++)
        sum += instances_for(needed * hours[hour], each, load);
    return sum;
}

/* A peak above the curve's is a burst that may come in any hour, so each hour keeps that much in reserve. */
static double mean_instances(double needed_at_peak, double each, const Load *load) {
    const double *hours = load->traffic->hours;
    double needed = needed_at_peak / load->traffic->peak;
    double sum = 0;
    double day = 0;
    for (const double *from = hours; from < hours + TRAFFIC_HOURS; from += HOURS_A_DAY) {
        bool is_like_last = from > hours && is_same_day(from, from - HOURS_A_DAY);
        day = is_like_last ? day : instances_of_day(from, needed, each, load);
        sum += day;
    }
    return sum / TRAFFIC_HOURS;
}

Deployment setup_deploy(const Setup *setup, const Load *load) {
    if (setup->replica.obstacle > OBSTACLE_NO_PRICE)
        return (Deployment){NAN, NAN, NAN, NAN};
    double needed = load->requests / replica_capacity(setup, load);
    double each = setup->per_instance;
    Deployment deployment = {.replicas = replicas_for(needed, load)};
    deployment.instances = instances_for(needed, each, load);
    deployment.mean_instances =
        load->autoscale && load->traffic ? mean_instances(needed, each, load) : deployment.instances;
    deployment.monthly = deployment.mean_instances * HOURS_A_MONTH * setup->hourly;
    return deployment;
}

void setup_instances_by_hour(const Setup *setup, const Load *load, double *instances) {
    double needed = load->requests / replica_capacity(setup, load) / load->traffic->peak;
    double each = setup->per_instance;
    for (int hour = 0; hour < TRAFFIC_HOURS; hour++)
        instances[hour] = instances_for(needed * load->traffic->hours[hour], each, load);
}

double setup_capacity(const Setup *setup, const Load *load, double instances) {
    return floor(instances * setup->per_instance + 1e-9) * replica_capacity(setup, load);
}

/* ---- Choosing ---- */

static int order(double a, double b) {
    return (a > b) - (a < b);
}

static double instance_throughput(const Setup *setup) {
    return setup->replica.requests_per_second * setup->per_instance;
}

/* At one cost, the set-up with more room to grow is better. Among those ruled out alike, the nearer miss is. */
static int compare_alike(const Setup *a, const Setup *b) {
    switch (a->replica.obstacle) {
    case OBSTACLE_NONE: {
        int by_cost = order(a->deployment.monthly, b->deployment.monthly);
        int by_price = by_cost ? by_cost : order(a->hourly, b->hourly) * (a->deployment.instances == 0);
        return by_price ? by_price
                        : order(instance_throughput(b) * b->deployment.instances,
                                instance_throughput(a) * a->deployment.instances);
    }
    case OBSTACLE_NO_PRICE:
        return order(instance_throughput(b), instance_throughput(a));
    case OBSTACLE_LATENCY:
        return order(a->replica.token_latency, b->replica.token_latency);
    default:
        return order(fmax(b->replica.usable_gb, 0), fmax(a->replica.usable_gb, 0));
    }
}

static int compare(const void *first, const void *second) {
    const Setup *a = first;
    const Setup *b = second;
    if (a->replica.obstacle != b->replica.obstacle)
        return order(a->replica.obstacle, b->replica.obstacle);
    int result = compare_alike(a, b);
    if (result != 0)
        return result;
    return a->instance == b->instance ? a->replica.gpus - b->replica.gpus : instance_compare(a->instance, b->instance);
}

/* The requests a second that the instances which run must have room for, on average. */
static double mean_rate(const Load *load) {
    return load->requests * fmax(load->peak, curve_peak(load)) / (load->autoscale ? curve_peak(load) : 1) /
           (SECONDS_A_MONTH * load->utilization);
}

/* What it would cost if, above those kept up, instances came in fractions and followed the traffic exactly. */
static double least_monthly(const Setup *setup, double rate, double min_replicas) {
    double instances = rate / (setup->replica.requests_per_second * setup->per_instance);
    double kept_up =
        min_replicas > setup->per_instance ? round_up(min_replicas / setup->per_instance) : min_replicas > 0;
    return MAX(instances, kept_up) * HOURS_A_MONTH * setup->hourly;
}

/* Following a curve hour by hour is slow, so the most promising goes first, and its cost rules out most others. */
bool setups_cheapest(const Setup *setups, int count, const Load *load, Setup *cheapest) {
    g_autofree double *least = g_new(double, count);
    double rate = mean_rate(load);
    int first = -1;
    for (int i = 0; i < count; i++) {
        least[i] =
            setups[i].replica.obstacle == OBSTACLE_NONE ? least_monthly(&setups[i], rate, load->min_replicas) : NAN;
        if (setups[i].replica.obstacle == OBSTACLE_NONE && (first < 0 || least[i] < least[first]))
            first = i;
    }
    if (first < 0)
        return false;
    *cheapest = setups[first];
    cheapest->deployment = setup_deploy(cheapest, load);
    for (int i = 0; i < count; i++) {
        if (i == first || !(least[i] <= cheapest->deployment.monthly * (1 + 1e-9)))
            continue;
        Setup setup = setups[i];
        setup.deployment = setup_deploy(&setup, load);
        if (compare(&setup, cheapest) < 0)
            *cheapest = setup;
    }
    return true;
}

static bool outdoes(const Setup *a, const Setup *b) {
    return a->hourly < b->hourly && a->replica.requests_per_second >= b->replica.requests_per_second &&
           a->per_instance >= b->per_instance;
}

void setups_keep_contenders(GArray *setups) {
    for (guint i = setups->len; i-- > 0;)
        for (guint other = 0; other < setups->len; other++)
            if (outdoes(&g_array_index(setups, Setup, other), &g_array_index(setups, Setup, i))) {
                g_array_remove_index_fast(setups, i);
                break;
            }
}

void setups_rank(GArray *setups, const Load *load) {
    Setup *all = (Setup *)setups->data;
    guint kept = 0;
    for (guint i = 0; i < setups->len; i++) {
        all[i].deployment = setup_deploy(&all[i], load);
        if (kept == 0 || all[kept - 1].instance != all[i].instance)
            all[kept++] = all[i];
        else if (compare(&all[i], &all[kept - 1]) < 0)
            all[kept - 1] = all[i];
    }
    g_array_set_size(setups, kept);
    g_array_sort(setups, compare);
}

static const Setup *nearest_miss(const GArray *setups) {
    const Setup *nearest = NULL;
    for (guint i = 0; i < setups->len; i++)
        if (!nearest || compare(&g_array_index(setups, Setup, i), nearest) < 0)
            nearest = &g_array_index(setups, Setup, i);
    return nearest;
}

bool setups_fail(const SetupSearch *search, const GArray *setups, GError **error) {
    const Setup *nearest = nearest_miss(setups);
    if (!nearest && search->workload.measured > 0)
        return fail(error, "a measurement holds for one type: name the instance that it was made on");
    const char *seller = search->cloud ? search->cloud->name : "AWS";
    if (!nearest)
        return fail(error, "%s has no type with %d or more GPUs in the book", seller, MAX(search->gpus, 1));
    g_autofree char *reason = serving_obstacle_text(&search->workload, nearest->instance, &nearest->replica);
    if (search->instance || nearest->replica.obstacle == OBSTACLE_CONTEXT)
        fail(error, "%s", reason);
    else if (nearest->replica.obstacle == OBSTACLE_NO_PRICE)
        fail(error, "the types that could serve this, such as %s, have no price at this pricing in %s",
             nearest->instance->name, search->cloud ? seller : scope_region(search->buyer.scope));
    else
        fail(error, "no set-up at %s can serve this. The nearest: %s", seller, reason);
    return fail_in_brief(error, serving_obstacle_brief(&search->workload, nearest->instance, &nearest->replica).text);
}

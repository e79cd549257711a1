/* The CPUs and GPUs that each way of serving needs. */
#include "core/items/inference/inference.h"

enum { ARRIVALS_STAGGERED = 1 };

Num inference_clients(const Scope *scope) {
    Num clients = scope_number(scope, INFERENCE_CLIENTS);
    Num growth = scope_growth(scope);
    if (growth.value == 1 && clients.value == ceil(clients.value))
        return clients;
    return num_named(num_max(num_ceil(num_mul(clients, growth)), num(1)), UNIT_NONE, "clients");
}

void inference_open(InferenceModel *model, const Scope *scope, UsageList *scratch) {
    Num clients = inference_clients(scope);
    Num batch = scope_number(scope, INFERENCE_BATCH_SIZE);
    Num gpus = scope_number(scope, INFERENCE_GPUS);
    /* A multiple of a driver may not be whole. */
    *model = (InferenceModel){*scope,
                              clients,
                              batch.value == ceil(batch.value) ? batch : num_ceil(batch),
                              gpus.value == ceil(gpus.value) ? gpus : num_ceil(gpus),
                              inference_nodes(scope),
                              scratch};
}

Num inference_overhead_ms(const InferenceModel *model, Serving serving) {
    Num around = scope_number(&model->scope, INFERENCE_CPU_TIME);
    return serving == SERVING_SHARED ? num_add(around, scope_number(&model->scope, INFERENCE_NETWORK_HOP)) : around;
}

static Num alone_ms(const InferenceModel *model, Serving serving) {
    return scope_number(&model->scope, serving == SERVING_CPU ? INFERENCE_CPU_MODEL_TIME : INFERENCE_GPU_TIME);
}

Num inference_service_ms(const InferenceModel *model, Serving serving) {
    if (serving != SERVING_SHARED || model->batch.value == 1)
        return alone_ms(model, serving);
    Num extra = num_mul(num_sub(model->batch, num(1)), scope_number(&model->scope, INFERENCE_BATCH_COST));
    return num_named(num_mul(alone_ms(model, serving), num_one_plus(extra)), UNIT_MS, "a batch on a GPU");
}

Num inference_gap_ms(const InferenceModel *model) {
    Num gap = num_div(scope_number(&model->scope, INFERENCE_INTERVAL), model->clients);
    return num_named(num_mul(gap, inference_pools(model, SERVING_SHARED)), UNIT_MS, "time between requests");
}

Num inference_busy_gpus(const InferenceModel *model) {
    Num between = num_mul(inference_gap_ms(model), model->batch);
    return num_named(num_div(inference_service_ms(model, SERVING_SHARED), between), UNIT_NONE, "GPUs kept busy");
}

Traffic inference_traffic(const InferenceModel *model, Serving serving) {
    InferenceModel plain = *model;
    plain.scope.trace = NULL;
    bool is_shared = serving == SERVING_SHARED;
    return (Traffic){is_shared ? inference_gap_ms(&plain).value : 1, inference_service_ms(&plain, serving).value,
                     scope_number(&plain.scope, INFERENCE_VARIATION).value, is_shared ? model->batch.value : 1,
                     scope_index(&plain.scope, INFERENCE_ARRIVALS) == ARRIVALS_STAGGERED};
}

double inference_pool_gpus(const InferenceModel *model, double gpus) {
    return floor(gpus / inference_pools(model, SERVING_SHARED).value);
}

/* What the latency target leaves for waiting and the model. */
static double allowed_ms(const InferenceModel *model, Serving serving) {
    return scope_number(&model->scope, INFERENCE_TARGET).value - inference_overhead_ms(model, serving).value;
}

/* A client holds a device for that long in each interval, and paces itself, so nothing queues. */
static Num devices_for(const InferenceModel *model, Num ms, const char *label) {
    Num each = num_ceil(num_div(ms, scope_number(&model->scope, INFERENCE_INTERVAL)));
    return num_mul(model->clients, num_named(each, UNIT_NONE, label));
}

/* The search is most of what costing this item takes, and an edit elsewhere asks for the same one again. */
static double fewest_within(const InferenceModel *model, Traffic traffic, double ms) {
    const double inputs[] = {traffic.gap_ms, traffic.service_ms, traffic.variation, traffic.batch, traffic.is_even, ms};
    Memo *memo = model->scope.plan->book->sweeps;
    g_autoptr(GBytes) key = g_bytes_new(inputs, sizeof inputs);
    g_autoptr(GBytes) fewest = memo_recall(memo, key);
    if (!fewest) {
        fewest = g_bytes_new(&(double){queue_fewest_within(traffic, ms)}, sizeof(double));
        memo_keep(memo, key, fewest);
    }
    return *(const double *)g_bytes_get_data(fewest, NULL);
}

static Num fewest_gpus(const InferenceModel *model, Traffic traffic) {
    bool has_target = scope_has(&model->scope, INFERENCE_TARGET);
    double each =
        has_target ? fewest_within(model, traffic, allowed_ms(model, SERVING_SHARED)) : queue_fewest_stable(traffic);
    Num least = num_ceil(inference_busy_gpus(model));
    Num spare = num_fact(model->scope.trace, each - least.value, UNIT_NONE, "headroom",
                         has_target ? "the fewest more GPUs with which the P99 meets its target"
                                    : "with anything random in it, a pool must stay below 100% load");
    return num_mul(num_add(least, spare), inference_pools(model, SERVING_SHARED));
}

static Flaw size_pool(const InferenceModel *model, Deployment *shared) {
    Traffic traffic = shared->queue.traffic;
    double stable = queue_fewest_stable(traffic);
    if (stable > INFERENCE_MOST_DEVICES)
        return FLAW_PAST_LIMIT;
    shared->gpus = model->gpus.value > 0 ? model->gpus : num_named(fewest_gpus(model, traffic), UNIT_NONE, "GPUs");
    if (!num_known(shared->gpus))
        return FLAW_UNREACHABLE;
    double each = inference_pool_gpus(model, shared->gpus.value);
    if (each < stable)
        return each < 1 ? FLAW_CROWDED : FLAW_OVERLOADED;
    if (!model->is_for_cost || model->gpus.value > 0)
        shared->queue = queue_of(traffic, each);
    return FLAW_NONE;
}

static Flaw size_devices(const InferenceModel *model, Deployment *deployment) {
    Serving serving = deployment->serving;
    if (!(inference_models_each(model, serving).value >= 1))
        return FLAW_TOO_LARGE;
    Num held_ms = num_add(scope_number(&model->scope, INFERENCE_CPU_TIME), alone_ms(model, serving));
    deployment->cpus = num_named(devices_for(model, held_ms, "CPUs a client"), UNIT_NONE, "CPUs");
    deployment->queue = (Queue){inference_traffic(model, serving)};
    if (deployment->cpus.value > INFERENCE_MOST_DEVICES)
        return FLAW_PAST_LIMIT;
    if (serving == SERVING_SHARED)
        return size_pool(model, deployment);
    if (serving == SERVING_CPU) {
        deployment->gpus = num_fact(model->scope.trace, 0, UNIT_NONE, "GPUs", "the model runs on CPUs");
        return FLAW_NONE;
    }
    Num gpus = devices_for(model, alone_ms(model, serving), "GPUs a client");
    Num pools = inference_pools(model, serving);
    deployment->gpus = num_named(pools.value > gpus.value ? pools : gpus, UNIT_NONE, "GPUs");
    return FLAW_NONE;
}

static bool is_slow(const InferenceModel *model, const Deployment *deployment) {
    bool is_sized_for_it = deployment->serving == SERVING_SHARED && model->gpus.value == 0;
    return scope_has(&model->scope, INFERENCE_TARGET) && !is_sized_for_it &&
           !queue_meets(&deployment->queue, allowed_ms(model, deployment->serving));
}

/* It gets nodes and a cost unless it has a flaw past `worst`. */
static Deployment deploy(const InferenceModel *model, Serving serving, Flaw worst) {
    const Num open = num(NAN);
    Deployment deployment = {serving, FLAW_NONE, open, open, open, open, open};
    deployment.flaw = size_devices(model, &deployment);
    if (!deployment.flaw && is_slow(model, &deployment))
        deployment.flaw = FLAW_SLOW;
    if (deployment.flaw <= worst && !inference_rent(model, &deployment, NULL))
        deployment.flaw = FLAW_NO_PRICE;
    return deployment;
}

Deployment inference_deploy(const InferenceModel *model, Serving serving) {
    return deploy(model, serving, FLAW_OVERLOADED);
}

/* The forecast has no use for the cost of an option that it cannot choose. */
Serving inference_compare(const InferenceModel *model, Deployment *all) {
    Serving cheapest = SERVING_COUNT;
    double least = INFINITY;
    for (Serving serving = 0; serving < SERVING_COUNT; serving++) {
        all[serving] = deploy(model, serving, model->is_for_cost ? FLAW_NONE : FLAW_OVERLOADED);
        /* A tie goes to the simpler option, and rounding error must not break it. */
        if (!all[serving].flaw && all[serving].hourly.value < least * (1 - 1e-12)) {
            least = all[serving].hourly.value;
            cheapest = serving;
        }
    }
    return cheapest;
}

Serving inference_chosen(const InferenceModel *model, Serving cheapest) {
    int named = scope_index(&model->scope, INFERENCE_RUN_ON);
    return named ? (Serving)(named - 1) : cheapest;
}

#include "core/items/llm/hosting.h"

#include "core/billing/billing.h"
#include "core/items/llm/api.h"

/* Above the instances that always run, an autoscaled deployment is cut into at most so many bands. */
enum { MOST_BANDS = 7 };

/* ---- From fields to a search ---- */

static double value_of(const Scope *scope, int field) {
    return scope_number(&(Scope){scope->plan, scope->item, scope->month, NULL}, field).value;
}

static const OpenModel *named_weights(const Scope *scope) {
    if (scope_has(scope, LLM_OPEN_MODEL))
        return open_model_find(scope_step(scope, LLM_OPEN_MODEL)->text, NULL);
    const TokenModel *model = api_named_model(scope);
    return model && *model->open_model ? open_model_find(model->open_model, NULL) : NULL;
}

bool hosting_is_described(const Scope *scope) {
    return scope_has(scope, LLM_PARAMETERS) || scope_has(scope, LLM_TOKENS_PER_SECOND) || named_weights(scope);
}

static OpenModel weights_of(const Scope *scope) {
    if (!scope_has(scope, LLM_PARAMETERS)) {
        const OpenModel *named = named_weights(scope);
        return named ? *named : (OpenModel){.name = "the model"};
    }
    OpenModel typed = {.parameters = value_of(scope, LLM_PARAMETERS),
                       .active_parameters = value_of(scope, LLM_ACTIVE_PARAMETERS),
                       .experts = value_of(scope, LLM_EXPERTS),
                       .active_experts = value_of(scope, LLM_ACTIVE_EXPERTS),
                       .layers = value_of(scope, LLM_LAYERS),
                       .hidden = value_of(scope, LLM_HIDDEN_SIZE),
                       .heads = value_of(scope, LLM_HEADS),
                       .kv_heads = value_of(scope, LLM_KV_HEADS),
                       .head_size = value_of(scope, LLM_HEAD_SIZE)};
    open_model_complete(&typed);
    return typed;
}

static Workload workload_of(const Scope *scope) {
    Workload workload = {.model = weights_of(scope),
                         .kv_bits = scope_index(scope, LLM_KV_BITS) ? 8 : 16,
                         .input_tokens = llm_mean_input(scope).value,
                         .output_tokens = value_of(scope, LLM_OUTPUT_TOKENS),
                         .longest_input = value_of(scope, llm_longest_prompt_field(scope)),
                         .token_latency = value_of(scope, LLM_TOKEN_LATENCY) / 1000,
                         .concurrency = value_of(scope, LLM_CONCURRENCY),
                         .measured = value_of(scope, LLM_TOKENS_PER_SECOND)};
    workload.precision =
        scope_has(scope, LLM_PRECISION) ? (Precision)scope_index(scope, LLM_PRECISION) : workload.model.precision;
    if (scope_has(scope, LLM_CONTEXT))
        workload.model.context = value_of(scope, LLM_CONTEXT);
    return workload;
}

/* A curve has a peak of its own, which only a typed `peak` may raise. */
static Load load_of(const Scope *scope, Arena *arena) {
    Traffic *traffic = ARENA_NEW(arena, Traffic, 1);
    const Step *curve = scope_step(scope, LLM_TRAFFIC);
    bool has_curve = curve->typed && curve->present && traffic_parse(curve->text, traffic, NULL) && traffic->peak > 1;
    return (Load){.requests = llm_requests(scope).value,
                  .traffic = has_curve ? traffic : NULL,
                  .peak = has_curve && !scope_step(scope, LLM_PEAK)->typed ? 0 : value_of(scope, LLM_PEAK),
                  .utilization = value_of(scope, LLM_UTILIZATION),
                  .min_replicas = value_of(scope, LLM_MIN_REPLICAS),
                  .autoscale = scope_index(scope, LLM_AUTOSCALE)};
}

/* The cloud whose machines are searched: one that the book prices, for an item that leaves its type open. */
static const Cloud *searched_cloud(Buyer buyer) {
    const char *supplier = buying_supplier(buyer);
    bool is_open = !scope_step(buyer.scope, LLM_INSTANCE)->instance && !buying_is_quoted(buyer) &&
                   buying_platform(buyer) == PLATFORM_EC2;
    return supplier && is_open ? book_cloud(buyer.scope->plan->book, supplier) : NULL;
}

static int field_to_blame(const Scope *scope, const GArray *setups) {
    Obstacle nearest = OBSTACLE_CONTEXT;
    for (guint i = 0; i < setups->len; i++)
        nearest = MIN(nearest, g_array_index(setups, Setup, i).replica.obstacle);
    if (setups->len == 0)
        return scope_has(scope, LLM_TOKENS_PER_SECOND) ? LLM_INSTANCE : LLM_GPUS_PER_REPLICA;
    switch (nearest) {
    case OBSTACLE_NO_PRICE:
        return LLM_PRICING;
    case OBSTACLE_LATENCY:
        return LLM_TOKEN_LATENCY;
    case OBSTACLE_UNMEASURED:
        return LLM_TOKENS_PER_SECOND;
    case OBSTACLE_CONTEXT:
        return llm_longest_prompt_field(scope);
    case OBSTACLE_MEMORY:
        if (scope_has(scope, LLM_GPUS_PER_REPLICA))
            return LLM_GPUS_PER_REPLICA;
        return scope_step(scope, LLM_INSTANCE)->instance ? LLM_INSTANCE : LLM_PRECISION;
    default:
        return LLM_PRECISION;
    }
}

static Refusal refusal_from(const GError *error, int field, Arena *arena) {
    return (Refusal){field, arena_strdup(arena, error_cause(error)), arena_strdup(arena, error_brief(error))};
}

/* A search of a cloud's machines needs no type named, which is all that the usual check could find wrong with it. */
static bool check_buying(const Hosting *hosting, GError **error) {
    const Scope *scope = hosting->scope;
    const char *supplier = buying_supplier(hosting->search.buyer);
    if (hosting->search.cloud)
        return true;
    if (supplier && !hosting->search.instance && !book_cloud(scope->plan->book, supplier) &&
        !buying_is_quoted(hosting->search.buyer))
        return buying_fail_unquoted(hosting->search.buyer, supplier, error);
    return buying_check(hosting->search.buyer, error);
}

bool hosting_fail(const Hosting *hosting, GError **error) {
    return check_buying(hosting, error) && llm_fail(hosting->scope, hosting->refusal, error);
}

static void find_setups(Hosting *hosting, Arena *arena) {
    g_autoptr(GError) error = NULL;
    if (!check_buying(hosting, &error)) {
        hosting->refusal = refusal_from(error, LLM_PRICING, arena);
        return;
    }
    g_autoptr(GArray) all = setups_find(&hosting->search);
    g_autoptr(GArray) working = g_array_sized_new(FALSE, FALSE, sizeof(Setup), all->len);
    for (guint i = 0; i < all->len; i++)
        if (g_array_index(all, Setup, i).replica.obstacle == OBSTACLE_NONE)
            g_array_append_val(working, g_array_index(all, Setup, i));
    if (working->len > 0) {
        hosting->setups = (const Setup *)working->data;
        hosting->setup_count = (int)working->len;
        hosting->owned = g_steal_pointer(&working);
        return;
    }
    setups_fail(&hosting->search, all, &error);
    hosting->refusal = refusal_from(error, field_to_blame(hosting->scope, all), arena);
}

void hosting_open(Hosting *hosting, const Scope *scope, Arena *arena) {
    Buyer buyer = llm_buyer(scope);
    *hosting = (Hosting){.scope = scope,
                         .search = {.workload = workload_of(scope),
                                    .buyer = buyer,
                                    .instance = scope_step(scope, LLM_INSTANCE)->instance,
                                    .cloud = searched_cloud(buyer),
                                    .gpus = (int)value_of(scope, LLM_GPUS_PER_REPLICA)},
                         .load = load_of(scope, arena)};
    if (hosting_is_described(scope))
        find_setups(hosting, arena);
    else
        hosting->refusal = (Refusal){LLM_OPEN_MODEL,
                                     scope_has(scope, LLM_MODEL)
                                         ? "its model's weights are not open; to host another, name it in open_model"
                                         : "name a model: set model for an API, or open_model for weights to host",
                                     "no open weights"};
}

void hosting_clear(Hosting *hosting) {
    g_clear_pointer(&hosting->owned, g_array_unref);
}

void hosting_keep(Hosting *hosting, Arena *arena) {
    if (!hosting->owned)
        return;
    setups_keep_contenders(hosting->owned);
    hosting->setup_count = (int)hosting->owned->len;
    hosting->setups = arena_copy(arena, hosting->owned->data, sizeof(Setup) * hosting->owned->len);
    hosting_clear(hosting);
}

/* ---- Sizing ---- */

static Load load_at(const Hosting *hosting, double requests) {
    Load load = hosting->load;
    load.requests = requests;
    return load;
}

Setup hosting_setup(const Hosting *hosting, double requests) {
    Load load = load_at(hosting, requests);
    Setup setup = {0};
    setups_cheapest(hosting->setups, hosting->setup_count, &load, &setup);
    return setup;
}

/* For a spreadsheet to follow. An explanation quotes the estimate as a fact. */
static const Expr *throughput_formula(const Hosting *hosting, const Setup *setup) {
    const Scope *scope = hosting->scope;
    if (setup->replica.obstacle != OBSTACLE_NONE)
        return NULL;
    WorkloadTerms terms = {llm_mean_input(scope), scope_number(scope, LLM_OUTPUT_TOKENS),
                           num_div(scope_number(scope, LLM_TOKEN_LATENCY), num(1000)),
                           scope_number(scope, LLM_CONCURRENCY)};
    Num requests = serving_formula(&hosting->search.workload, setup->instance, &setup->replica, terms);
    return num_mul(requests, terms.output_tokens.value > 0 ? terms.output_tokens : terms.input_tokens).tree;
}

Num hosting_throughput(const Hosting *hosting, const Setup *setup) {
    const Scope *scope = hosting->scope;
    if (scope_has(scope, LLM_TOKENS_PER_SECOND))
        return scope_number(scope, LLM_TOKENS_PER_SECOND);
    const Workload *workload = &hosting->search.workload;
    const Replica *replica = &setup->replica;
    double tokens = workload->output_tokens > 0 ? workload->output_tokens : workload->input_tokens;
    Num throughput = num(replica->requests_per_second * tokens);
    if (!scope->trace)
        return num_estimate(throughput);
    const char *note =
        arena_printf(scope->trace,
                     "estimated for %s at %s on %d GPU%s of %s, %.0f requests at once; "
                     "typically %.0f%% off, so set tokens_per_second to a measurement",
                     workload->model.name, precision_names[workload->precision], replica->gpus,
                     replica->gpus == 1 ? "" : "s", setup->instance->name, replica->batch, 100 * SERVING_MEDIAN_ERROR);
    return num_estimate(num_leaf(scope->trace, (Expr){.op = EXPR_FACT,
                                                      .value = throughput.value,
                                                      .left = throughput_formula(hosting, setup),
                                                      .label = "a replica's tokens a second",
                                                      .note = note}));
}

static Num peak_to_mean(const Hosting *hosting) {
    const Traffic *curve = hosting->load.traffic;
    if (!curve || hosting->load.peak > curve->peak)
        return scope_number(hosting->scope, LLM_PEAK);
    return num_fact(hosting->scope->trace, curve->peak, UNIT_NONE, "peak to mean", "the traffic curve's busiest hour");
}

Num hosting_replicas(const Hosting *hosting, const Setup *setup, Num requests) {
    const Scope *scope = hosting->scope;
    Num each = scope_number(scope, LLM_OUTPUT_TOKENS);
    Num seconds = num_fact(scope->trace, HOURS_A_MONTH * 3600.0, UNIT_NONE, "seconds in a month", NULL);
    Num mean = num_div(num_mul(requests, each.value > 0 ? each : llm_mean_input(scope)), seconds);
    Num peak = num_named(num_mul(mean, peak_to_mean(hosting)), UNIT_NONE, "tokens a second at the peak");
    Num needed =
        num_ceil(num_div(num_div(peak, scope_number(scope, LLM_UTILIZATION)), hosting_throughput(hosting, setup)));
    return num_named(num_max(needed, scope_number(scope, LLM_MIN_REPLICAS)), UNIT_NONE, "replicas");
}

Num hosting_instances(const Hosting *hosting, const Setup *setup, Num requests) {
    Trace *trace = hosting->scope->trace;
    Num replicas = hosting_replicas(hosting, setup, requests);
    double each = setup->per_instance;
    Num instances =
        each >= 1 ? num_ceil(num_div(replicas, num_fact(trace, each, UNIT_NONE, "replicas on each", NULL)))
                  : num_mul(replicas, num_fact(trace, round(1 / each), UNIT_NONE, "instances to a replica", NULL));
    return num_named(instances, UNIT_NONE, NUM_LABEL(instances, "%s instances", setup->instance->name));
}

/* ---- Hours ---- */

static bool follows_curve(const Hosting *hosting) {
    return hosting->load.autoscale && hosting->load.traffic;
}

/* Instance-hours a month for a mean count that the traffic curve decided, shown as a share of those at the peak. */
static Num scaled_hours(const Hosting *hosting, Num at_peak, double mean, const char *label, const char *note) {
    Trace *trace = hosting->scope->trace;
    Num share = num_fact(trace, at_peak.value > 0 ? mean / at_peak.value : 0, UNIT_SHARE, label, note);
    return num_mul(num_mul(at_peak, share), num_month_hours(trace));
}

static Num all_hours(const Hosting *hosting, const Setup *setup, Num requests) {
    Num instances = hosting_instances(hosting, setup, requests);
    if (!follows_curve(hosting))
        return num_mul(instances, num_month_hours(hosting->scope->trace));
    Load load = load_at(hosting, requests.value);
    return scaled_hours(hosting, instances, setup_deploy(setup, &load).mean_instances, "share of their hours",
                        "whole instances in each hour of the traffic curve");
}

/* An autoscaled deployment's instances in each hour of the week. */
typedef struct {
    const Instance *type;
    Num at_peak;
    double instances[HOURS_A_WEEK];
} Week;

/* The instances above `low` and up to `high`, in the hours that have any. */
static void add_band(const Hosting *hosting, const Week *week, double low, double high, UsageList *list) {
    const double *instances = week->instances;
    Schedule up = {0};
    double sum = 0;
    for (int i = 0; i < HOURS_A_WEEK; i++) {
        up.on[i] = instances[i] > low;
        up.hours += up.on[i];
        sum += CLAMP(instances[i], low, high) - low;
    }
    if (sum == 0)
        return;
    Trace *trace = hosting->scope->trace;
    Label label = {0};
    Label note = {0};
    if (trace) {
        label = high == low + 1 ? label_printf("share for instance %.0f", high)
                                : label_printf("share for instances %.0f to %.0f", low + 1, high);
        note = label_printf("of all their hours; by the traffic curve, up in %d hours of the week", up.hours);
    }
    int first = list->count;
    Num hours = scaled_hours(hosting, week->at_peak, sum / HOURS_A_WEEK, label.text, note.text);
    buying_add_hours(hosting->search.buyer, week->type, hours, list);
    const Schedule *schedule = up.hours < HOURS_A_WEEK ? arena_copy(list->arena, &up, sizeof up) : NULL;
    for (int i = first; i < list->count; i++)
        list->lines[i].schedule = schedule;
}

/* Commitments cover hours, not means, so they must see how few instances the night needs. */
static void add_bands(const Hosting *hosting, const Setup *setup, Num requests, UsageList *list) {
    Week week = {setup->instance, hosting_instances(hosting, setup, requests)};
    Load load = load_at(hosting, requests.value);
    setup_instances_by_hour(setup, &load, week.instances);
    double least = INFINITY;
    double most = 0;
    for (int i = 0; i < HOURS_A_WEEK; i++) {
        least = fmin(least, week.instances[i]);
        most = fmax(most, week.instances[i]);
    }
    add_band(hosting, &week, 0, least, list);
    int portions = scope_step(hosting->scope, LLM_PRICING)->portions->count;
    int bands = MIN(MOST_BANDS, (MOST_USAGE_LINES - 1) / portions - 1);
    double height = ceil((most - least) / bands);
    for (int band = 0; band < bands; band++)
        add_band(hosting, &week, least + band * height, fmin(least + (band + 1) * height, most), list);
}

static void add_staff(const Scope *scope, UsageList *list) {
    Num staff = scope_number(scope, LLM_STAFF);
    if (staff.value > 0)
        usage_add_other(list, scope, "staff", num(1), staff);
}

void hosting_add_usage(const Hosting *hosting, const Setup *setup, Num requests, UsageList *list) {
    if (follows_curve(hosting))
        add_bands(hosting, setup, requests, list);
    else
        buying_add_hours(hosting->search.buyer, setup->instance, all_hours(hosting, setup, requests), list);
    add_staff(hosting->scope, list);
}

Num hosting_cost(const Hosting *hosting, const Setup *setup, Num requests, Arena *arena) {
    Usage lines[MOST_PORTIONS + 1];
    UsageList list = {.arena = arena, .lines = lines, .capacity = G_N_ELEMENTS(lines)};
    buying_add_hours(hosting->search.buyer, setup->instance, all_hours(hosting, setup, requests), &list);
    add_staff(hosting->scope, &list);
    return billing_quote(hosting->scope, &list, NULL);
}

double hosting_gpu_hours(const Hosting *hosting, const Instance *type, double requests) {
    Load load = load_at(hosting, requests);
    double least = NAN;
    for (int i = 0; i < hosting->setup_count; i++)
        if (hosting->setups[i].instance == type)
            least = fmin(least, setup_deploy(&hosting->setups[i], &load).mean_instances * type->gpus * HOURS_A_MONTH);
    return least;
}

Num hosting_gpu_rate(const Hosting *hosting, const Setup *setup, Num requests, Num monthly) {
    const Scope *scope = hosting->scope;
    Num gpus = num_fact(scope->trace, setup->instance->gpus, UNIT_NONE, "GPUs an instance", NULL);
    return num_div(num_sub(monthly, scope_number(scope, LLM_STAFF)),
                   num_mul(all_hours(hosting, setup, requests), gpus));
}

/* A measurement holds for one type, size of replica, precision and model. */
static void review_measurement(const Scope *scope, Notes *notes) {
    if (!scope_has(scope, LLM_TOKENS_PER_SECOND)) {
        if (scope->item->section->has_lapsed_speed)
            notes_add(notes, NOTE_WARNING, scope->item, LLM_TOKENS_PER_SECOND,
                      "its measurement was for another set-up, so this one's throughput is estimated");
        return;
    }
    Scope measured = scope_start(scope->plan, scope->item, NULL);
    measured.month = MAX(measured.month, scope_step(scope, LLM_TOKENS_PER_SECOND)->from);
    Workload now = workload_of(scope), then = workload_of(&measured);
    if (now.precision != then.precision || now.model.parameters != then.model.parameters ||
        scope_step(scope, LLM_INSTANCE)->instance != scope_step(&measured, LLM_INSTANCE)->instance ||
        value_of(scope, LLM_GPUS_PER_REPLICA) != value_of(&measured, LLM_GPUS_PER_REPLICA))
        notes_add(notes, NOTE_WARNING, scope->item, LLM_TOKENS_PER_SECOND,
                  "one measurement stands for two set-ups" REMEDY
                  "; add \"; none from %s\" for an estimate, or the new figure",
                  month_iso(scope->month).text);
}

void hosting_review(const Hosting *hosting, const Setup *setup, Notes *notes) {
    const Scope *scope = hosting->scope;
    const Portions *mix = scope_step(scope, LLM_PRICING)->portions;
    buying_review(hosting->search.buyer, setup->instance, notes);
    review_measurement(scope, notes);
    if (compute_spot_share(mix) > 0)
        compute_review_spot(scope, LLM_INTERRUPTIBLE, notes);
    if (compute_term_share(mix) > 0 && follows_curve(hosting))
        notes_add(notes, NOTE_WARNING, scope->item, LLM_PRICING,
                  "reserved hours cannot all be filled by replicas that scale down" REMEDY
                  "; buy a [commitment] for the floor");
    double heads = hosting->search.workload.model.heads;
    if (!scope_has(scope, LLM_TOKENS_PER_SECOND) && fmod(heads, setup->replica.gpus) != 0)
        notes_add(notes, NOTE_WARNING, scope->item, LLM_GPUS_PER_REPLICA,
                  "engines share out whole attention heads, and %d GPUs do not divide the model's %.0f",
                  setup->replica.gpus, heads);
    if (hosting->load.autoscale && !hosting->load.traffic)
        notes_add(notes, NOTE_WARNING, scope->item, LLM_AUTOSCALE,
                  "flat traffic has no curve to follow, so it stays sized for the peak" REMEDY "; set traffic");
    if (!scope_has(scope, LLM_TOKENS_PER_SECOND))
        notes_add(notes, NOTE_REMARK, scope->item, LLM_TOKENS_PER_SECOND,
                  "its throughput is an estimate (~), typically %.0f%% off" REMEDY "; a measurement replaces it",
                  100 * SERVING_MEDIAN_ERROR);
}

/* The self-hosted side: the item's weights on every type, and under other latency targets. */
#include "screens/items/llm/llm.h"

static const double TARGETS_MS[] = {5, 10, 15, 20, 30, 40, 50, 75, 100};

static Num estimated(const LlmView *view, double value, Unit unit, const char *label, const char *note) {
    return num_estimate(num_fact(view->report->trace, value, unit, label, note));
}

static Num batch_of(const LlmView *view, const Replica *replica) {
    const char *note =
        view->report->trace ? report_printf(view->report, "bound by %s", serving_bound_name(replica->bound)) : NULL;
    return estimated(view, replica->batch, UNIT_NONE, "requests at once", note);
}

static Num latency_of(const LlmView *view, const Replica *replica) {
    return estimated(view, replica->token_latency * 1000, UNIT_MS, "mean time between tokens",
                     "a step of the whole batch, and the other requests' prompts");
}

const char *llm_view_setup_text(const LlmView *view, const Setup *setup) {
    double replicas = setup->deployment.replicas;
    return report_printf(view->report, "%s × %s: %s replica%s of %d GPU%s",
                         format_full(setup->deployment.instances, UNIT_NONE).text, setup->instance->name,
                         format_full(replicas, UNIT_NONE).text, replicas == 1 ? "" : "s", setup->replica.gpus,
                         setup->replica.gpus == 1 ? "" : "s");
}

void llm_view_add_setup_figures(const LlmView *view) {
    Report *report = view->report;
    const Hosting *hosting = &view->comparison->hosting;
    const Setup *setup = &view->setup;
    const Instance *type = setup->instance;
    Num requests = view->comparison->requests;
    Num monthly = view->monthly[LLM_SELF]; /* without a set-up it is unavailable, and says why */
    report_figure(report, "self.instance", "Instance", cell_word(type ? type->name : NULL, monthly, UNIT_USD));
    report_figure(report, "self.instances", "Instances at the peak",
                  cell_number(type ? hosting_instances(hosting, setup, requests) : monthly));
    report_figure(report, "self.replicas", "Replicas at the peak",
                  cell_number(type ? hosting_replicas(hosting, setup, requests) : monthly));
    report_figure(report, "replica.gpus", "GPUs to a replica",
                  cell_number(type ? num_fact(report->trace, setup->replica.gpus, UNIT_NONE, "GPUs",
                                              "as typed, or else the cheapest that work")
                                   : monthly));
    report_figure(report, "replica.tokens_per_second", "A replica's tokens a second",
                  cell_number(type ? hosting_throughput(hosting, setup) : monthly));
    report_figure(report, "replica.token_latency_ms", "Time between tokens",
                  cell_amount(type ? latency_of(view, &setup->replica) : monthly, UNIT_MS));
    report_figure(report, "replica.batch", "Requests at once",
                  cell_number(type ? batch_of(view, &setup->replica) : monthly));
}

/* Why there is nothing to search; or NULL. */
static const char *no_search(const LlmView *view) {
    const Hosting *hosting = &view->comparison->hosting;
    bool can_buy = hosting->search.cloud || buying_check(hosting->search.buyer, NULL);
    if (!hosting_is_described(view->scope) || !can_buy)
        return hosting->refusal.text;
    if (scope_has(view->scope, LLM_TOKENS_PER_SECOND))
        return "A measurement holds for one set-up. Clear tokens_per_second to estimate others.";
    return NULL;
}

/* ---- Every type ---- */

enum { INSTANCE, CHIP, GPUS, COUNT, MONTHLY, PER_MILLION, THROUGHPUT, BATCH, LATENCY, REMARK };

static bool is_in_use(const LlmView *view, const Setup *setup) {
    return setup->instance == view->setup.instance && setup->replica.gpus == view->setup.replica.gpus;
}

/* A quote is for the type that the item names, and must not follow it to another. */
static void take_setup(const LlmView *view, Table *table, Row *row, const Setup *setup) {
    const SetupSearch *search = &view->comparison->hosting.search;
    row_add_edit(table, row, view->scope->item, LLM_INSTANCE, setup->instance->name);
    row_add_edit(table, row, view->scope->item, LLM_GPUS_PER_REPLICA, label_printf("%d", setup->replica.gpus).text);
    llm_view_run_on(view, table, row, LLM_SELF);
    if (on_fleet_host_to_leave(view->scope, setup->instance))
        llm_view_clear(view, table, row, LLM_PRICING + BUY_ON_FLEET);
    if (!search->instance || search->instance == setup->instance)
        return;
    llm_view_clear(view, table, row, LLM_PRICING + BUY_RATE);
    llm_view_clear(view, table, row, LLM_PRICING + BUY_GPU_RATE);
    llm_view_clear(view, table, row, LLM_PRICING + BUY_PROVIDER);
}

static void add_setup(const LlmView *view, Table *table, const Setup *setup) {
    Report *report = view->report;
    const Hosting *hosting = &view->comparison->hosting;
    const Workload *workload = &hosting->search.workload;
    const Replica *replica = &setup->replica;
    bool is_out = replica->obstacle != OBSTACLE_NONE;
    Row *row = table_add_named_row(table, row_role(is_in_use(view, setup), is_out), setup->instance->name);
    row->id = setup->instance->name;
    row->cells[CHIP] = cell_text(setup->instance->accelerator);
    if (is_out) {
        g_autofree char *reason = serving_obstacle_text(workload, setup->instance, replica);
        row->cells[REMARK] =
            cell_text(report_printf(report, "%s", serving_obstacle_brief(workload, setup->instance, replica).text));
        row->note = report_printf(report, "%s", reason);
        return;
    }
    Num requests = view->comparison->requests;
    Num monthly = hosting_cost(hosting, setup, requests, report->arena);
    row->cells[GPUS] = cell_number(num_fact(report->trace, replica->gpus, UNIT_NONE, "GPUs to a replica", NULL));
    row->cells[COUNT] = cell_number(hosting_instances(hosting, setup, requests));
    row->cells[MONTHLY] = cell_number(monthly);
    row->cells[PER_MILLION] = cell_number(llm_per_million(view->scope, monthly, requests));
    row->cells[THROUGHPUT] = cell_number(hosting_throughput(hosting, setup));
    row->cells[BATCH] = cell_number(batch_of(view, replica));
    row->cells[LATENCY] = cell_number(latency_of(view, replica));
    row->note =
        report_printf(report, "%s, bound by %s", llm_view_setup_text(view, setup), serving_bound_name(replica->bound));
    take_setup(view, table, row, setup);
}

void llm_view_add_setups(const LlmView *view, Table *table) {
    const Column columns[] = {{"instance", "Instance", .is_text = true},
                              {"chip", "Chip", .is_text = true, .optional = 5},
                              {"gpus_per_replica", "GPUs", .optional = 2},
                              {"count", "Count", .optional = 1},
                              {"monthly", "A month", UNIT_USD, NO_DECIMALS},
                              {"per_million", llm_view_million_title(view), UNIT_USD, .optional = 3},
                              {"tokens_per_second", "Tokens/s", .decimals = NO_DECIMALS, .optional = 4},
                              {"batch", "Batch", .decimals = NO_DECIMALS, .optional = 7},
                              {"token_latency", "ms/token", UNIT_MS, NO_DECIMALS, .bare = true, .optional = 6},
                              {"reason", "Why not", .is_text = true}};
    const Hosting *hosting = &view->comparison->hosting;
    table_add_columns(table, columns, G_N_ELEMENTS(columns));
    table->empty = no_search(view);
    bool is_own_due = view->setup.instance;
    SetupSearch search = hosting->search;
    search.instance = NULL;
    search.gpus = 0;
    g_autoptr(GArray) setups = table->empty ? g_array_new(FALSE, FALSE, sizeof(Setup)) : setups_find(&search);
    setups_rank(setups, &hosting->load);
    /* A typed set-up need not be its type's best, so it takes its own place in the ranking. */
    for (guint i = 0; i < setups->len; i++) {
        const Setup *setup = &g_array_index(setups, Setup, i);
        if (is_own_due &&
            !(setup->deployment.monthly < view->setup.deployment.monthly && setup->replica.obstacle == OBSTACLE_NONE)) {
            add_setup(view, table, &view->setup);
            is_own_due = false;
        }
        if (!is_in_use(view, setup))
            add_setup(view, table, setup);
    }
    if (is_own_due)
        add_setup(view, table, &view->setup);
}

/* ---- Other latency targets ---- */

enum { AT_TARGET, AT_MONTHLY, AT_PER_MILLION, AT_FULL, AT_BATCH, AT_SETUP };

static void add_target(const LlmView *view, Table *table, double ms) {
    Report *report = view->report;
    Hosting hosting = view->comparison->hosting;
    Workload *workload = &hosting.search.workload;
    bool is_own = workload->concurrency == 0 && workload->token_latency == ms / 1000;
    workload->token_latency = ms / 1000;
    workload->concurrency = 0;
    g_autoptr(GArray) setups = setups_find(&hosting.search);
    Setup setup;
    bool is_met = setups_cheapest((Setup *)setups->data, (int)setups->len, &hosting.load, &setup);
    Row *row = table_add_row(table, row_role(is_own, !is_met));
    row->cells[AT_TARGET] = cell_number(num_fact(report->trace, ms, UNIT_MS, "target", NULL));
    if (!is_met) {
        g_autoptr(GError) error = NULL;
        setups_fail(&hosting.search, setups, &error);
        row->cells[AT_SETUP] = cell_text(report_printf(report, "%s", error_brief(error)));
        row->note = report_printf(report, "%s", error->message);
        return;
    }
    Num requests = view->comparison->requests;
    Num monthly = hosting_cost(&hosting, &setup, requests, report->arena);
    Num most = estimated(view, floor(setup_capacity(&setup, &hosting.load, setup.deployment.instances)), UNIT_NONE,
                         "requests a month", "the most that these instances serve");
    row->cells[AT_MONTHLY] = cell_number(monthly);
    row->cells[AT_PER_MILLION] = cell_number(llm_per_million(view->scope, monthly, requests));
    row->cells[AT_FULL] =
        cell_number(llm_per_million(view->scope, hosting_cost(&hosting, &setup, most, report->arena), most));
    row->cells[AT_BATCH] = cell_number(batch_of(view, &setup.replica));
    row->cells[AT_SETUP] = cell_text(row->note = llm_view_setup_text(view, &setup));
    row_add_edit(table, row, view->scope->item, LLM_TOKEN_LATENCY,
                 label_printf("%s ms", format_plain(ms, UNIT_MS).text).text);
    llm_view_clear(view, table, row, LLM_CONCURRENCY);
    llm_view_run_on(view, table, row, LLM_SELF);
}

static Chart *latency_chart(const LlmView *view, const Table *table, double own_ms) {
    Report *report = view->report;
    double slowest = table_row(table, table_height(table) - 1)->cells[AT_TARGET].number.value;
    Chart *chart = report_chart(report, CHART_PLOT, (Axis){"time between tokens", UNIT_MS, false, 0, slowest},
                                (Axis){"Per 1M output tokens", UNIT_USD, true});
    Series *yours = report_chart_add_series(chart, report, "your volume", table_height(table));
    Series *full = report_chart_add_series(chart, report, "when full", table_height(table));
    bool has_point = false;
    for (int i = 0; i < table_height(table); i++) {
        const Cell *cells = table_row(table, i)->cells;
        bool is_met = cells[AT_MONTHLY].type == CELL_NUMBER;
        yours->x[i] = full->x[i] = cells[AT_TARGET].number.value;
        yours->y[i] = is_met ? cells[AT_PER_MILLION].number.value : NAN;
        full->y[i] = is_met ? cells[AT_FULL].number.value : NAN;
        has_point |= full->y[i] > 0;
    }
    chart_add_mark(chart, (Mark){"target", own_ms, .type = MARK_HERE});
    double api = llm_per_million(view->scope, view->monthly[LLM_API], view->comparison->requests).value;
    if (api > 0)
        chart_add_mark(chart, (Mark){"API", .y = api, .type = MARK_LEVEL});
    return has_point ? chart : NULL;
}

void llm_view_add_latencies(const LlmView *view, Table *table) {
    const Column columns[] = {{"token_latency", "Target", UNIT_MS, NO_DECIMALS},
                              {"monthly", "A month", UNIT_USD, NO_DECIMALS},
                              {"per_million", llm_view_million_title(view), UNIT_USD, .optional = 1},
                              {"per_million_full", "When full", UNIT_USD, .optional = 2},
                              {"batch", "Batch", .decimals = NO_DECIMALS, .optional = 3},
                              {"setup", "Set-up, or why not", .is_text = true}};
    table_add_columns(table, columns, G_N_ELEMENTS(columns));
    table->empty = scope_number(view->scope, LLM_OUTPUT_TOKENS).value > 0
                       ? no_search(view)
                       : "With no output there is no time between tokens.";
    if (table->empty)
        return;
    double own_ms = scope_number(view->scope, LLM_TOKEN_LATENCY).value;
    size_t next = 0;
    for (; next < G_N_ELEMENTS(TARGETS_MS) && TARGETS_MS[next] < own_ms; next++)
        add_target(view, table, TARGETS_MS[next]);
    add_target(view, table, own_ms);
    for (; next < G_N_ELEMENTS(TARGETS_MS); next++)
        if (TARGETS_MS[next] > own_ms)
            add_target(view, table, TARGETS_MS[next]);
    table->chart = latency_chart(view, table, own_ms);
}

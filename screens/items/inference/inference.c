/* Is a GPU worth it: the three ways to serve a model, ranked, and their figures. */
#include "screens/items/inference/inference.h"
#include "screens/report/exchange.h"

#include "core/analysis/review.h"

Num servings_or_reason(Report *report, Num number, const char *reason) {
    return num_known(number) || !reason ? number : num_fact(report->trace, NAN, UNIT_NONE, "ruled out", reason);
}

static Label counted(double count, const char *noun) {
    return label_printf("%s %s%s", format_rounded(count, UNIT_NONE, NULL).text, noun, count == 1 ? "" : "s");
}

static Label nodes_text(Num count, const Instance *type) {
    return label_printf("%s × %s", format_rounded(count.value, UNIT_NONE, NULL).text, type->name);
}

const char *servings_setup(Report *report, const InferenceModel *model, const Deployment *deployment) {
    const Instance *gpu = inference_gpu_node(model, deployment->serving);
    const Instance *cpu = inference_cpu_node(model, deployment->serving);
    double loose = deployment->cpus.value - (gpu ? deployment->gpu_nodes.value * gpu->vcpus : 0);
    Label gpus = gpu ? nodes_text(deployment->gpu_nodes, gpu) : counted(deployment->gpus.value, "GPU");
    Label cpus = cpu ? nodes_text(deployment->cpu_nodes, cpu) : counted(loose, "vCPU");
    if (deployment->serving == SERVING_CPU)
        return report_printf(report, "%s", cpus.text);
    return loose > 1e-6 ? report_printf(report, "%s + %s", gpus.text, cpus.text)
                        : report_printf(report, "%s", gpus.text);
}

static bool ranks_before(const Servings *servings, Serving a, Serving b) {
    const Deployment *all = servings->all;
    if (a == servings->cheapest || b == servings->cheapest)
        return a == servings->cheapest;
    return all[a].flaw != all[b].flaw ? all[a].flaw < all[b].flaw : all[a].hourly.value < all[b].hourly.value;
}

static void compare(Servings *servings) {
    const InferenceModel *model = &servings->model;
    servings->cheapest = inference_compare(model, servings->all);
    servings->chosen = inference_chosen(model, servings->cheapest);
    for (Serving serving = 0; serving < SERVING_COUNT; serving++) {
        servings->latency[serving] = inference_latency(model, &servings->all[serving]);
        servings->reasons[serving] = inference_reason(model, &servings->all[serving], servings->report->arena);
        Serving place = serving;
        for (; place > 0 && ranks_before(servings, serving, servings->ranked[place - 1]); place--)
            servings->ranked[place] = servings->ranked[place - 1];
        servings->ranked[place] = serving;
    }
    servings->takeoff = inference_takeoff(model, servings->all[SERVING_SHARED].gpus.value);
}

static const char *verdict(const Servings *servings) {
    static const char *const rivals[] = {"a GPU each", "CPUs alone", "shared GPUs"};
    Report *report = servings->report;
    Serving best = servings->cheapest;
    Serving next = servings->ranked[1];
    if (best == SERVING_COUNT)
        return report_printf(report, "No option will do: with a GPU each, %s.", servings->reasons[SERVING_DEDICATED]);
    double gpus = servings->all[best].gpus.value;
    double usd = servings->all[best].hourly.value;
    double other = servings->all[next].hourly.value;
    Label what = best == SERVING_CPU
                     ? (Label){"No: CPUs alone serve"}
                     : label_printf("Yes: %s serve%s",
                                    counted(gpus, best == SERVING_SHARED ? "shared GPU" : "dedicated GPU").text,
                                    gpus == 1 ? "s" : "");
    Label against =
        servings->reasons[next] ? (Label){"and nothing else will do"}
        : other <= usd * 1.0005
            ? label_printf("the same as %s", rivals[next])
            : label_printf("%s less than %s",
                           format_rounded(cost_share_saved(num(usd), num(other)).value, UNIT_SHARE, NULL).text,
                           rivals[next]);
    return report_printf(report, "%s %s at a P99 of %s for %s%s an hour, %s.", what.text,
                         counted(servings->model.clients.value, "client").text,
                         format_rounded(servings->latency[best].p99_ms.value, UNIT_MS, NULL).text,
                         servings->all[best].hourly.estimated ? "~" : "", report_dollars(report, num(usd)).text,
                         against.text);
}

enum { HOURLY, MONTHLY, PER_MILLION, MEAN, P99, CPUS, GPUS, STRANDED_CPUS, STRANDED_GPUS, MEASURE_COUNT };

static const struct {
    const char *name, *label;
    Unit unit;
} measures[] = {{"hourly", "an hour", UNIT_USD},
                {"monthly", "a month", UNIT_USD},
                {"per_million", "per million requests", UNIT_USD},
                {"latency_ms", "mean latency", UNIT_MS},
                {"p99_ms", "P99 latency", UNIT_MS},
                {"cpus", "CPUs"},
                {"gpus", "GPUs"},
                {"stranded_cpus", "stranded CPUs"},
                {"stranded_gpus", "stranded GPUs"}};

static void measure(const Servings *servings, Serving serving, Cell *cells) {
    const InferenceModel *model = &servings->model;
    const Deployment *deployment = &servings->all[serving];

    Num numbers[] = {deployment->hourly,
                     cost_a_month(deployment->hourly, servings->report->trace),
                     deployment->flaw == FLAW_OVERLOADED ? num(NAN) : inference_per_million(model, deployment->hourly),
                     servings->latency[serving].mean_ms,
                     servings->latency[serving].p99_ms,
                     deployment->cpus,
                     deployment->gpus,
                     inference_stranded_cpus(model, deployment),
                     inference_stranded_gpus(model, deployment)};
    for (int i = 0; i < MEASURE_COUNT; i++)
        cells[i] =
            cell_amount(servings_or_reason(servings->report, numbers[i], servings->reasons[serving]), measures[i].unit);
}

static void add_pool_figures(const Servings *servings) {
    Report *report = servings->report;
    const InferenceModel *model = &servings->model;
    const Latency *shared = &servings->latency[SERVING_SHARED];
    const char *reason = servings->reasons[SERVING_SHARED];
    report_figure(report, "shared.wait_ms", "Shared mean wait", cell_amount(shared->wait_ms, UNIT_MS));
    report_figure(report, "shared.wait_p99_ms", "Shared P99 wait",
                  cell_amount(inference_wait_p99(model, &servings->all[SERVING_SHARED]), UNIT_MS));
    report_figure(report, "shared.fill_ms", "Mean wait for a batch", cell_amount(shared->fill_ms, UNIT_MS));
    report_figure(report, "shared.load", "Shared GPUs' load", cell_amount(shared->load, UNIT_SHARE));
    Num takeoff = num_fact(report->trace, servings->takeoff, UNIT_NONE, "clients",
                           "the fewest at which a request queues for these GPUs as long as it then runs");
    report_figure(report, "takeoff_clients", "Waiting takes off at",
                  cell_number(servings_or_reason(report, takeoff, reason)));
    report_figure(report, "models_per_gpu", "Models on one GPU",
                  cell_number(inference_models_each(model, SERVING_SHARED)));
}

static void add_figures(const Servings *servings) {
    Report *report = servings->report;
    const InferenceModel *model = &servings->model;
    bool has_winner = servings->cheapest != SERVING_COUNT;
    Num least = has_winner
                    ? num_named(servings->all[servings->cheapest].hourly, UNIT_USD, serving_titles[servings->cheapest])
                    : servings_or_reason(report, num(NAN), report->verdict);
    for (int place = 1; place < SERVING_COUNT && !servings->reasons[servings->ranked[place]]; place++)
        least = cost_least(least, num_named(servings->all[servings->ranked[place]].hourly, UNIT_USD,
                                            serving_titles[servings->ranked[place]]));
    report_figure(report, "cheapest", "Cheapest",
                  cell_word(has_winner ? serving_keys[servings->cheapest] : NULL, least, UNIT_USD));
    report_figure(report, "gpu_saving", "GPU cost saved by sharing",
                  cell_amount(inference_gpu_saving(model, servings->all), UNIT_SHARE));
    for (Serving serving = 0; serving < SERVING_COUNT; serving++) {
        Cell cells[MEASURE_COUNT];
        measure(servings, serving, cells);
        for (int i = 0; i < MEASURE_COUNT; i++)
            report_figure(report, report_printf(report, "%s.%s", serving_keys[serving], measures[i].name),
                          report_printf(report, "%s: %s", serving_titles[serving], measures[i].label), cells[i]);
    }
    add_pool_figures(servings);
    const Instance *gpu = inference_gpu_node(model, SERVING_SHARED);
    const Instance *cpu = inference_cpu_node(model, SERVING_CPU);
    Num gpu_price = inference_gpu_price(model);
    Num cpu_price = inference_cpu_price(model);
    report_figure(report, "gpu_price", "A GPU-hour", cell_amount(gpu_price, UNIT_PRICE));
    report_figure(report, "cpu_price", "A vCPU-hour", cell_amount(cpu_price, UNIT_PRICE));
    report_figure(report, "gpu_instance", "GPU instance", cell_word(gpu ? gpu->name : NULL, gpu_price, UNIT_PRICE));
    report_figure(report, "cpu_instance", "CPU instance", cell_word(cpu ? cpu->name : NULL, cpu_price, UNIT_PRICE));
}

static const char *stranded_text(Report *report, const Cell *cells) {
    double cpus = cells[STRANDED_CPUS].number.value;
    double gpus = cells[STRANDED_GPUS].number.value;
    if (!(cpus > 0 || gpus > 0))
        return "";
    return report_printf(report, "; %s%s%s stranded", gpus > 0 ? counted(gpus, "GPU").text : "",
                         cpus > 0 && gpus > 0 ? " and " : "", cpus > 0 ? counted(cpus, "vCPU").text : "");
}

static void add_options(const Servings *servings, Table *table) {
    static const Column columns[] = {{"option", "Option", .is_text = true},
                                     {"hourly", "An hour", UNIT_USD, 2},
                                     {"monthly", "A month", UNIT_USD, .optional = 3},
                                     {"per_million", "Per 1M requests", UNIT_USD, .optional = 2},
                                     {"latency", "Mean ms", UNIT_MS, 1, .bare = true, .optional = 1},
                                     {"p99", "P99 ms", UNIT_MS, 1, .bare = true},
                                     {"cpus", "CPUs", .optional = 5},
                                     {"gpus", "GPUs", .optional = 4},
                                     {"stranded_cpus", "Spare CPUs", .optional = 7},
                                     {"stranded_gpus", "Spare GPUs", .optional = 6},
                                     {"setup", "Set-up, or why not", .is_text = true}};
    Report *report = servings->report;
    table_add_columns(table, columns, G_N_ELEMENTS(columns));
    for (int place = 0; place < SERVING_COUNT; place++) {
        Serving serving = servings->ranked[place];
        const char *reason = servings->reasons[serving];
        bool is_chosen = serving == servings->chosen;
        Row *row = table_add_named_row(table, row_role(is_chosen, reason), serving_titles[serving]);
        row->id = serving_keys[serving];
        measure(servings, serving, row->cells + 1);
        const char *setup =
            reason ? reason
                   : report_printf(report, "%s%s", servings_setup(report, &servings->model, &servings->all[serving]),
                                   stranded_text(report, row->cells + 1));
        row->cells[1 + MEASURE_COUNT] = cell_text(setup);
        row->note = report_printf(report, "%s: %s%s", serving_titles[serving], setup,
                                  is_chosen && !reason ? ". It is the line in the forecast." : "");
        if (servings->all[serving].flaw <= FLAW_SLOW)
            row_add_edit(table, row, servings->model.scope.item, INFERENCE_RUN_ON, serving_keys[serving]);
    }
}

static void add_ranges(const Servings *servings, const InferenceScale *scale, Table *table) {
    static const Column columns[] = {{"cheapest", "Cheapest", .is_text = true},
                                     {"from", "From", .unit_name = "clients"},
                                     {"to", "To", .unit_name = "clients"},
                                     {"hourly", "An hour at first", UNIT_USD, 2}};
    Trace *trace = servings->report->trace;
    InferenceModel model = servings->model;
    table_add_columns(table, columns, G_N_ELEMENTS(columns));
    for (int i = 0; i < scale->range_count; i++) {
        bool is_last = i + 1 == scale->range_count;
        double to = is_last ? scale->searched : scale->ranges[i + 1].from - 1;
        Serving winner = scale->ranges[i].winner;
        model.clients =
            num_fact(trace, scale->ranges[i].from, UNIT_NONE, "clients", "the fewest at which it is cheapest");
        double yours = servings->model.clients.value;
        Row *row = table_add_row(table, yours >= model.clients.value && yours <= to ? ROW_CURRENT : ROW_PLAIN);
        row->cells[0] = cell_text(winner == SERVING_COUNT ? "None will do" : serving_titles[winner]);
        row->cells[1] = cell_number(model.clients);
        row->cells[2] = cell_number(num_fact(trace, to, UNIT_NONE, "clients",
                                             is_last ? "where the search ends" : "the most at which it is cheapest"));
        if (winner != SERVING_COUNT)
            row->cells[3] = cell_number(inference_deploy(&model, winner).hourly);
    }
}

static void add_notes(const Servings *servings, bool has_room) {
    const InferenceModel *model = &servings->model;
    Scope plain = {model->scope.plan, model->scope.item, model->scope.month, NULL};
    Notes *notes = &servings->report->notes;
    servings_point_to_llm(&plain, notes);
    inference_kind.review(&plain, notes);
    for (Serving serving = 0; serving < SERVING_COUNT; serving++) {
        bool is_told = serving == servings->chosen
                           ? servings->all[serving].flaw == FLAW_SLOW
                           : serving == SERVING_DEDICATED && servings->cheapest == SERVING_COUNT;
        if (servings->reasons[serving] && !is_told)
            notes_add(notes, serving == servings->chosen ? NOTE_WARNING : NOTE_REMARK, NULL, -1, "%s: %s",
                      serving_titles[serving], servings->reasons[serving]);
    }
    const Instance *gpu = inference_gpu_node(model, SERVING_SHARED);
    if (gpu && has_room && !scope_step(&plain, INFERENCE_GPU_INSTANCE)->instance)
        notes_add(notes, NOTE_REMARK, NULL, -1, "The GPU time is taken to hold on a %s's %s", gpu->name,
                  gpu->accelerator);
    review_book(plain.plan, notes);
}

static bool build(Report *report, const Request *request, GError **error) {
    Scope scope = scope_start(request->plan, request->item, report->trace);
    Servings servings = {report};
    inference_open(&servings.model, &scope, &(UsageList){report->arena});
    compare(&servings);
    report->title = "Is a GPU worth it?";
    report->subtitle = request->item->name;
    report->verdict = verdict(&servings);
    add_figures(&servings);
    Table *options = report_table(report, "options", "Options");
    Table *pools = report_table(report, "latency", "Latency by pool size");
    Table *ranges = report_table(report, "ranges", "Winner by clients");
    Table *batches = report_table(report, "batches", "Batch sizes");
    Table *nodes = report_table(report, "nodes", "Instance sizes");
    add_notes(&servings, options || !pools);
    InferenceScale scale;
    if (options || ranges)
        inference_scale(&servings.model, &scale);
    if (options) {
        add_options(&servings, options);
        options->chart = servings_cost_chart(&servings, &scale);
    }
    if (ranges) {
        add_ranges(&servings, &scale, ranges);
        ranges->chart = servings_cost_chart(&servings, &scale);
    }
    if (pools) {
        servings_add_pools(&servings, pools);
        pools->chart = servings_latency_chart(&servings);
    }
    if (batches)
        servings_add_batches(&servings, batches);
    if (nodes)
        servings_add_nodes(&servings, nodes);
    report_figures_table(report);
    return true;
}

const Screen inference_screen = {"inference", "Is a GPU worth it for inference?", &inference_kind, .build = build,
                                 .example = "[inference Vision model]\nclients = 20\ninterval = 200 ms\n"
                                            "cpu_time = 40 ms\ngpu_time = 15 ms\ncpu_model_time = 600 ms\n"
                                            "latency_target = 1 s\nvariation = 20%\nnetwork_hop = 2 ms\n"};

/* Lambda, Fargate or EC2: the three options ranked, and their figures. */
#include "screens/items/service/service.h"

#include "core/analysis/review.h"

static const char *setup_of(const ServiceComparison *comparison, Host host) {
    const ServiceModel *model = &comparison->model;
    Report *report = comparison->report;
    if (comparison->reasons[host])
        return comparison->reasons[host];
    if (host == HOST_LAMBDA) {
        double mb = lambda_memory_mb(&model->scope).value;
        return report_printf(report, "%s MB, %.2f vCPUs", format_full(mb, UNIT_NONE).text, mb / LAMBDA_MB_A_VCPU);
    }
    if (host == HOST_FARGATE) {
        Label count =
            fargate_is_per_job(&model->scope)
                ? (Label){"a task a job:"}
                : label_printf("%s ×", format_full(fargate_tasks(model, comparison->requests).value, UNIT_NONE).text);
        return report_printf(report, "%s %g vCPU, %g GB%s", count.text, model->task_vcpus, model->task_memory_gb,
                             fargate_is_spot(model) ? ", Spot" : "");
    }
    return report_printf(
        report, "%s × %s",
        format_full(ec2_instances(model, comparison->fleet, comparison->requests).value, UNIT_NONE).text,
        comparison->fleet->instance->name);
}

static void rank_hosts(ServiceComparison *comparison) {
    for (Host host = 0; host < HOST_COUNT; host++) {
        g_autoptr(GError) reason = NULL;
        Num cost = comparison->monthly[host] = service_cost(&comparison->model, host, comparison->requests, &reason);
        comparison->reasons[host] = reason ? arena_strdup(comparison->report->arena, reason->message) : NULL;
        Host place = host;
        for (;
             place > 0 && num_known(cost) && !(comparison->monthly[comparison->ranked[place - 1]].value <= cost.value);
             place--)
            comparison->ranked[place] = comparison->ranked[place - 1];
        comparison->ranked[place] = host;
    }
}

static void add_options(const ServiceComparison *comparison, Table *table) {
    static const Column columns[] = {{"option", "Option", .is_text = true},
                                     {"monthly", "A month", UNIT_USD},
                                     {"extra", "Extra", UNIT_USD, .with_sign = true, .optional = 1},
                                     {"hourly", "Worker-hour", UNIT_PRICE, 4, .optional = 3},
                                     {"per_million", "Per 1M requests", UNIT_USD, .optional = 2},
                                     {"setup", "Set-up, or why not", .is_text = true}};
    const ServiceModel *model = &comparison->model;
    Host chosen = service_chosen(model, comparison->requests.value);
    table_add_columns(table, columns, G_N_ELEMENTS(columns));
    for (int place = 0; place < HOST_COUNT; place++) {
        Host host = comparison->ranked[place];
        Num monthly = comparison->monthly[host];
        Row *row = table_add_row(table, comparison->reasons[host] ? ROW_MUTED
                                        : host == chosen          ? ROW_CURRENT
                                                                  : ROW_PLAIN);
        row->id = host_keys[host];
        row->cells[0] = cell_text(host_titles[host]);
        row->cells[1] = cell_number(monthly);
        row->cells[5] = cell_text(setup_of(comparison, host));
        row->note = report_printf(comparison->report, "%s: %s%s", host_titles[host], row->cells[5].text,
                                  host == chosen ? ". It is the line in the forecast." : "");
        if (comparison->reasons[host])
            continue;
        row_add_edit(table, row, model->scope.item, SERVICE_RUN_ON, host_keys[host]);
        if (place > 0)
            row->cells[2] = cell_number(cost_above(monthly, comparison->monthly[comparison->ranked[0]]));
        row->cells[3] = cell_number(service_hourly(model, host, comparison->requests));
        row->cells[4] = cell_number(service_per_million(monthly, comparison->requests));
    }
}

static void add_host_figure(Report *report, Host host, const char *name, const char *label, Cell cell) {
    report_figure(report, report_printf(report, "%s.%s", host_keys[host], name),
                  report_printf(report, "%s %s", host_titles[host], label), cell);
}

static void add_figures(const ServiceComparison *comparison) {
    Report *report = comparison->report;
    const ServiceModel *model = &comparison->model;
    const Num *monthly = comparison->monthly;
    const Host *ranked = comparison->ranked;
    Num least = monthly[ranked[0]];
    for (int place = 1; place < HOST_COUNT && !comparison->reasons[ranked[place]]; place++)
        least = cost_least(least, monthly[ranked[place]]);
    report_figure(report, "cheapest", "Cheapest",
                  cell_word(num_known(least) ? host_keys[ranked[0]] : NULL, least, UNIT_USD));
    report_usd(report, "saving", "Saving on the next best", cost_above(monthly[ranked[1]], monthly[ranked[0]]));
    for (Host host = 0; host < HOST_COUNT; host++) {
        add_host_figure(report, host, "monthly", "a month", cell_amount(monthly[host], UNIT_USD));
        add_host_figure(report, host, "hourly", "a worker-hour",
                        cell_amount(service_hourly(model, host, comparison->requests), UNIT_USD));
    }
    for (Host host = HOST_FARGATE; host < HOST_COUNT; host++)
        report_figure(report, report_printf(report, "breakeven.%s", host_keys[host]),
                      report_printf(report, "Lambda costs more than %s from", host_titles[host]),
                      cell_number(service_breakeven(model, host)));
    Num mb = lambda_memory_mb(&model->scope);
    Num vcpus = lambda_vcpus(&model->scope);
    add_host_figure(report, HOST_LAMBDA, "vcpus", "vCPUs",
                    cell_number(mb.value > LAMBDA_MOST_MB ? monthly[HOST_LAMBDA] : vcpus));
    report_figure(report, "workers", "Workers", cell_number(service_workers(model, comparison->requests)));
    const Ec2Type *type = comparison->fleet;
    add_host_figure(report, HOST_EC2, "instance", "instance",
                    cell_word(type ? type->instance->name : NULL, monthly[HOST_EC2], UNIT_USD));
    add_host_figure(report, HOST_EC2, "count", "instances",
                    cell_number(type ? ec2_instances(model, type, comparison->requests) : monthly[HOST_EC2]));
    add_host_figure(
        report, HOST_EC2, "load", "CPU load",
        cell_amount(type ? ec2_cpu_load(model, type, comparison->requests) : monthly[HOST_EC2], UNIT_SHARE));
}

static void add_notes(const ServiceComparison *comparison) {
    const Scope *scope = &comparison->model.scope;
    Notes *notes = &comparison->report->notes;
    Scope plain = {scope->plan, scope->item, scope->month, NULL};
    service_kind.review(&plain, notes);
    Host chosen = service_chosen(&comparison->model, comparison->requests.value);
    for (Host host = 0; host < HOST_COUNT; host++)
        if (comparison->reasons[host])
            notes_add(notes, NOTE_WARNING, host == chosen ? scope->item : NULL, host == chosen ? SERVICE_RUN_ON : -1,
                      "%s", comparison->reasons[host]);
    if (scope_index(scope, SERVICE_INTERRUPTIBLE) && !comparison->reasons[HOST_FARGATE] &&
        !fargate_is_spot(&comparison->model))
        notes_add(notes, NOTE_WARNING, scope->item, SERVICE_SPOT_DISCOUNT,
                  "the book has no Fargate Spot price; set spot_discount to count on one");
    review_book(scope->plan, notes);
}

static bool build(Report *report, const Request *request, GError **error) {
    Scope scope = scope_start(request->plan, request->item, report->trace);
    ServiceComparison comparison = {report, .requests = service_requests(&scope)};
    service_model_open(&comparison.model, &scope, report->arena);
    comparison.fleet = ec2_cheapest(&comparison.model, comparison.model.types, comparison.model.type_count,
                                    comparison.requests.value, FLEET_ANY);
    g_autoptr(GArray) stretches = service_stretches(&comparison.model);
    comparison.stretches = stretches;
    while (comparison.here + 1 < (int)stretches->len &&
           comparison_stretch(&comparison, comparison.here + 1)->from <= comparison.requests.value)
        comparison.here++;
    rank_hosts(&comparison);
    report->title = "Lambda, Fargate or EC2";
    report->subtitle = request->item->name;
    report->verdict = service_verdict(&comparison);
    add_figures(&comparison);
    add_notes(&comparison);
    service_add_burst_figures(&comparison);
    Table *table = report_table(report, "options", "Options");
    if (table) {
        add_options(&comparison, table);
        table->chart = service_volume_chart(&comparison);
    }
    if ((table = report_table(report, "ranges", "Winner by volume")) != NULL)
        service_add_ranges(&comparison, table);
    if ((table = report_table(report, "memory", "Lambda sizes")) != NULL)
        service_add_memory(&comparison, table);
    if ((table = report_table(report, "fleets", "EC2 fleets")) != NULL)
        service_add_fleets(&comparison, table);
    report_figures_table(report);
    return true;
}

const Screen service_screen = {
    "serverless", "Lambda, Fargate or EC2?", &service_kind, .build = build,
    .example = "[service Model API]\nrequests = 3M\nduration = 400 ms\nmemory = 2 GB\ncpu_bound = 70%\n"};

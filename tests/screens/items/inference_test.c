/* In the 2021 book a g4dn.xlarge (4 vCPUs, one 16 GB T4) costs $0.526 an hour, and a g4dn.12xlarge (48, four) $3.912.
 * In the 2026 book those are the same, and a c6a.large (2 vCPUs) costs $0.0765. */
#include "catalog/plans/plan_csv.h"
#include "screens/export/export.h"
#include "tests/support/costs.h"
#include "tests/support/driver.h"

#define PLAN "[plan]\nstart = 2027-01\n"
#define MODEL(clients) \
    "[inference M]\nclients = " clients "\ninterval = 100\ncpu_time = 90\ngpu_time = 10\ncpu_model_time = 210\n"
#define UNITS "cpu_price = 1\ngpu_price = 5\n"
#define STAGGERED "arrivals = staggered\n"

/* Exafunction's published example: 60, 30 and 15 an hour. */
#define PUBLISHED PLAN MODEL("10") UNITS STAGGERED

#define assert_word(plan, name, expected) \
    assert_string_equal(test_figure(&inference_screen, plan, NULL, name).text, expected)
#define assert_figure(text, name, expected) assert_near(figure(&inference_screen, text, name), expected, 1e-6)

static double figure(const Screen *screen, const char *text, const char *name) {
    Label printed = test_figure(screen, text, NULL, name);
    assert_string_not_equal(printed.text, "unavailable");
    return g_ascii_strtod(printed.text, NULL);
}

static Request request_of(const Scenario *scenario) {
    return (Request){test_setting(),   scenario->plan->document, NULL,           scenario->plan,
                     scenario->ledger, .table = ALL_TABLES,      .explain = true};
}

static void assert_explained(const char *text, const char *name, const char *part) {
    g_autoptr(Scenario) scenario = test_scenario(text);
    Request request = request_of(scenario);
    g_autoptr(Report) report = screen_report(&inference_screen, &request, NULL);
    g_autofree char *working = report_explain_figure(report, report_find_figure(report, name, NULL), G_MAXSIZE);
    assert_contains(working, part);
}

static void the_published_example(void **state) {
    assert_figure(PUBLISHED, "dedicated.hourly", 60);
    assert_figure(PUBLISHED, "cpu.hourly", 30);
    assert_figure(PUBLISHED, "shared.hourly", 15);
    assert_figure(PUBLISHED, "cpu.latency_ms", 300);
    assert_figure(PUBLISHED, "shared.p99_ms", 100);
    assert_figure(PUBLISHED, "gpu_saving", 90);
    assert_figure(PUBLISHED, "shared.per_million", 15 / 0.36);
    assert_figure(PUBLISHED, "takeoff_clients", 11);
    assert_word(PUBLISHED, "cheapest", "shared");
    assert_word(PLAN MODEL("1") UNITS, "cheapest", "cpu");
    assert_int_equal(total_cents(PUBLISHED), 15 * 8760 * 100);
    assert_int_equal(total_cents(PUBLISHED "run_on = cpu\n"), 30 * 8760 * 100);
}

static void random_arrivals_wait(void **state) {
    /* M/D/1 waits load ÷ (1 − load) × 5 ms, which passes the model's 10 ms between 6 and 7 clients. */
    assert_figure(PLAN MODEL("5") UNITS "network_hop = 2\n", "shared.latency_ms", 90 + 2 + 5 + 10);
    assert_figure(PLAN MODEL("5") UNITS "network_hop = 2\n", "dedicated.latency_ms", 100);
    assert_figure(PLAN MODEL("5") UNITS, "takeoff_clients", 7);
    assert_figure(PLAN MODEL("10") UNITS, "shared.gpus", 2);
    /* Exponential times: the P99 is ln 100 times the mean, which in M/M/1 at half load is 20 ms. */
    const char *varied = PLAN MODEL("5") UNITS "variation = 100%\n";
    assert_near(figure(&inference_screen, varied, "shared.p99_ms"), 90 + 20 * log(100), 0.5);
    assert_near(figure(&inference_screen, varied, "cpu.p99_ms"), 90 + 210 * log(100), 0.01);
}

static void a_target_sizes_the_pool_and_rules_out_the_slow(void **state) {
    /* Erlang's formula for M/D/1 at half load puts the P99 of the wait at 33.4 ms. */
    assert_figure(PLAN MODEL("5") UNITS "latency_target = 135\n", "shared.gpus", 1);
    assert_figure(PLAN MODEL("5") UNITS "latency_target = 132\n", "shared.gpus", 2);
    assert_figure(PUBLISHED "latency_target = 100\n", "shared.gpus", 1);
    assert_word(PLAN MODEL("1") UNITS STAGGERED "latency_target = 299\n", "cheapest", "dedicated");
    assert_int_equal(total_cents(PUBLISHED "latency_target = 299\nrun_on = cpu\n"), 30 * 8760 * 100);
}

static void batches_save_gpus_and_add_waiting(void **state) {
    /* Four requests take 17.5 ms and come 5 ms apart, so one GPU does the work of two. */
    const char *text = PLAN MODEL("20") UNITS STAGGERED "batch_size = 4\nbatch_cost = 25%\n";
    assert_figure(text, "shared.gpus", 1);
    assert_figure(text, "shared.load", 87.5);
    assert_figure(text, "shared.latency_ms", 90 + 7.5 + 17.5);
    assert_figure(text, "shared.p99_ms", 90 + 15 + 17.5);
}

static void whole_nodes_strand_capacity(void **state) {
    const char *text = PLAN MODEL("9") "gpu_instance = g4dn.xlarge\ncpu_instance = c6a.large\n";
    assert_figure(text, "shared.hourly", 0.526 + 3 * 0.0765);
    assert_figure(text, "shared.stranded_cpus", 1);
    assert_figure(text, "dedicated.stranded_cpus", 27);
    assert_figure(text, "cpu.hourly", 14 * 0.0765);
    assert_figure(text, "gpu_price", 0.526 - 2 * 0.0765);
    assert_figure(PLAN MODEL("9") "gpu_instance = g4dn.12xlarge\n", "dedicated.hourly", 3 * 3.912);
    assert_figure(PLAN MODEL("9") "gpu_instance = g4dn.12xlarge\n", "shared.stranded_gpus", 3);
    assert_figure(PLAN MODEL("9") "gpu_instance = g4dn.12xlarge\nwhole_nodes = no\n", "shared.hourly", 3.912 / 4);
    assert_figure(PLAN MODEL("9") "gpu_instance = g4dn.xlarge\ncpu_price = 0.01\n", "shared.hourly", 0.526 + 0.05);
    /* With no CPU type in the book, or only a huge one, the CPUs come from more GPU nodes. */
    assert_figure(YEAR_2027 MODEL("9"), "shared.hourly", 3 * 0.526);
    assert_figure(PLAN MODEL("5") "gpu_instance = g4dn.xlarge\ncpu_instance = c6a.48xlarge\n", "shared.hourly",
                  2 * 0.526);
}

static void many_models_share_memory(void **state) {
    const char *text = PUBLISHED "models = 12\nmodel_size = 3\ngpu_memory = 16\n";
    assert_figure(text, "models_per_gpu", 5);
    assert_figure(text, "shared.gpus", 3);
    assert_figure(text, "shared.load", 100.0 / 3);
    assert_figure(PUBLISHED "models = 20\nmodel_size = 0.1\nbase_size = 14\ngpu_memory = 16\n", "shared.gpus", 1);
    assert_figure(PUBLISHED "models = 30\nmodel_size = 9\ngpu_memory = 16\n", "dedicated.gpus", 30);
    assert_word(YEAR_2027 MODEL("9") "model_size = 20\n", "gpu_instance", "p3dn.24xlarge");
}

static void what_cannot_work_says_why(void **state) {
    const char *full = PLAN MODEL("10") UNITS "gpus = 1\n";
    assert_word(full, "shared.latency_ms", "unavailable");
    assert_word(full, "cheapest", "cpu");
    assert_explained(full, "shared.p99_ms", "at 100% load the queue grows without end; keeping up takes 2 GPUs");
    assert_refused(PUBLISHED "gpus = 1\nrun_on = shared\ngrowth = 10%\n", "in Feb 2027. Shared: at 110% load");
    assert_refused(PUBLISHED "latency_target = 5\n", "the 5 ms target is below the model's own time, 10 ms");
    assert_refused(PUBLISHED "latency_target = 50\n", "a request takes 100 ms without any wait");
    assert_refused(PUBLISHED "latency_target = 120\nbatch_size = 4\nrun_on = shared\n", "batches of 4 fill too slowly");
    assert_refused(PLAN MODEL("1") "model_size = 90000\n", "a 90,000 GB model fits on no GPU");
    assert_refused(PUBLISHED "model_size = 20\ngpu_memory = 16\nrun_on = shared\n", "does not fit in the 16 GB");
    assert_refused(PUBLISHED "models = 4\nmodel_size = 9\ngpu_memory = 16\ngpus = 3\nrun_on = shared\n",
                   "the memory of 4 GPUs");
    assert_refused(PUBLISHED "gpu_instance = c6a.large\n", "c6a.large has no GPU");
    assert_refused(YEAR_2027 MODEL("1") "run_on = cpu\n", "type a cpu_price");
    assert_refused(PLAN "[inference M]\nclients = 1M\ninterval = 0.001\ngpu_time = 9 s\ncpu_model_time = 9 s\n",
                   "a billion");
}

static void the_charts_mark_the_winner_and_the_takeoff(void **state) {
    g_autoptr(Scenario) scenario = test_scenario(PUBLISHED);
    Request request = request_of(scenario);
    g_autoptr(Report) report = screen_report(&inference_screen, &request, NULL);
    /* CPUs cost 3 a client, and sharing 5 plus 1 a client: 8 against 9 at three clients. */
    const Chart *cost = ((const Table *)report->tables->pdata[0])->chart;
    assert_int_equal(cost->mark_count, 2);
    assert_near(cost->marks[1].x, 3, 0);
    assert_near(cost->marks[1].y, 8, 1e-9);
    assert_near(((const Table *)report->tables->pdata[1])->chart->marks[1].x, 11, 0);
    assert_explained(PUBLISHED, "shared.hourly", "inference.M.gpu_price");
    assert_explained(PLAN MODEL("5") UNITS, "shared.wait_ms", "M/D/1 at 50% load");
}

static void the_analyses_work_on_it(void **state) {
    /* Twice the clients in the thirteenth month. */
    assert_near(
        figure(&forecast_screen, PLAN "months = 13\n" MODEL("10") UNITS STAGGERED "growth = 100%\n", "month.2028-01"),
        30 * 730, 0.005);
    const char *whatif = PUBLISHED "[whatif More]\ninference.M.clients = 20\n[bridge]\nto = More\n";
    assert_near(figure(&bridge_screen, whatif, "delta.volume"), 15 * 8760, 0.005);
    /* 11 to 19 clients all take two GPUs, and average 15. */
    assert_near(figure(&risk_screen, PLAN MODEL("11..19") UNITS STAGGERED, "mean"), 25 * 8760, 0.01 * 25 * 8760);
    assert_near(
        figure(&seek_screen, PUBLISHED "[seek]\nvary = inference.M.clients\nuntil = shared.hourly=29\n", "value"), 19,
        0);
    assert_near(figure(&advice_screen, PUBLISHED "run_on = dedicated\n", "saving"), 45 * 8760, 0.005);
    assert_near(figure(&advice_screen, PUBLISHED "gpus = 3\n", "saving"), 10 * 8760, 0.005);
    assert_near(figure(&sensitivity_screen, PUBLISHED, "inference.M.cpu_price"), 10 * 0.4 * 8760, 0.005);
    /* One p3.2xlarge all year, reserved at $1.99. */
    assert_int_equal(
        total_cents(YEAR_2027 MODEL("5") "gpu_instance = p3.2xlarge\n"
                                         "[commitment C]\noption = ri-1y\ninstance = p3.2xlarge\ncount = 1\n"),
        199 * 8760);
}

static void it_is_exported_and_read_back(void **state) {
    g_autoptr(Scenario) scenario = test_scenario(PUBLISHED);
    Request request = {test_setting(), scenario->plan->document, NULL, scenario->plan, scenario->ledger};
    g_autofree char *csv = test_file("plan.csv", NULL);
    g_autofree char *page = test_file("plan.html", NULL);
    g_autofree char *workbook = test_file("plan.xlsx", NULL);
    assert_true(export_plan(&request, csv, NULL) && export_plan(&request, page, NULL) &&
                export_plan(&request, workbook, NULL));
    g_autofree char *html = read_text(page);
    assert_contains(html, "$131,400");
    g_autoptr(GString) ignored = g_string_new(NULL);
    g_autoptr(Document) document = plan_csv_import(csv, NULL, ignored, NULL);
    g_autoptr(Plan) plan = scenario_resolve(test_setting(), document, NULL, NULL);
    g_autoptr(Ledger) ledger = ledger_evaluate(plan, (LedgerOptions){0});
    assert_near(ledger_total(ledger, VIEW_AMORTIZED).value, 131400, 0.005);
}

static void the_compare_page_shows_it(void **state) {
    g_autoptr(App) app = driver_start(PUBLISHED, 80, 24);
    driver_keys(app, "Down 3");
    assert_shows(app, "Yes: 1 shared GPU serves 10 clients");
    assert_shows(app, "winner changes");
    driver_keys(app, "t");
    assert_shows(app, "waiting takes off at 11");
    driver_keys(app, "Tab Down Enter");
    assert_shows(app, "GPUs to 2");
    assert_shows(app, "Yes: 2 shared GPUs");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_published_example),
        cmocka_unit_test(random_arrivals_wait),
        cmocka_unit_test(a_target_sizes_the_pool_and_rules_out_the_slow),
        cmocka_unit_test(batches_save_gpus_and_add_waiting),
        cmocka_unit_test(whole_nodes_strand_capacity),
        cmocka_unit_test(many_models_share_memory),
        cmocka_unit_test(what_cannot_work_says_why),
        cmocka_unit_test(the_charts_mark_the_winner_and_the_takeoff),
        cmocka_unit_test(the_analyses_work_on_it),
        cmocka_unit_test(it_is_exported_and_read_back),
        cmocka_unit_test(the_compare_page_shows_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

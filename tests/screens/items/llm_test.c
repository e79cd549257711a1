/* Claude Opus 5 costs $5 a million tokens in, $25 out, $0.50 from the cache, and half in a batch. Bedrock's
 * Llama 3.3 70B costs $0.72 both ways, and DeepInfra's $0.13 and $0.39. */
#include "core/plan/plan_file.h"
#include "tests/support/driver.h"

extern const Screen llm_screen;

#define PLAN "[plan]\nprices = aws-2026-12\nstart = 2027-01\nmonths = 12\n"
#define ITEM(requests) PLAN "[llm M]\nrequests = " requests "\ninput_tokens = 2000\noutput_tokens = 500\n"

/* $0.0225 a request. */
#define OPUS ITEM("1M") "model = anthropic/claude-opus-5\n"
#define LLAMA ITEM("20M") "model = bedrock/meta.llama3-3-70b-instruct-v1:0\nprecision = fp8\n"

/* An instance costs $7,300 a month and serves 1,000 tokens a second: 5,256,000 requests. */
#define MEASURED                                                                                             \
    "open_model = llama-3.3-70b\nprecision = fp8\ninstance = p5.48xlarge\ngpus_per_replica = 8\nrate = 10\n" \
    "tokens_per_second = 1000\npeak = 1\nutilization = 100%\n"

/* $0.005 a request, so the API passes one instance at 1,460,000 and is never cheaper again. */
#define DEAR_API "input_price = 2\noutput_price = 2\n"

/* $0.002 a request: it passes one instance at 3,650,000, and two at 7,300,000. */
#define NEAR_API "input_price = 0.8\noutput_price = 0.8\n"

typedef struct {
    Scenario *scenario;
    Report *report;
    const Table *table;
} Shown;

static void shown_clear(Shown *shown) {
    report_free(shown->report);
    scenario_free(shown->scenario);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Shown, shown_clear)

static Shown show(const char *text, const char *table) {
    Scenario *scenario = test_scenario(text);
    Request request = {test_setting(),   scenario->plan->document, NULL,           scenario->plan,
                       scenario->ledger, .table = table,           .explain = true};
    Report *report = screen_report(&llm_screen, &request, NULL);
    assert_non_null(report);
    return (Shown){scenario, report, report_shown_table(report, NULL)};
}

static const Row *row_of(const Shown *shown, const char *id) {
    for (int i = 0; i < table_height(shown->table); i++)
        if (g_strcmp0(table_row(shown->table, i)->id, id) == 0)
            return table_row(shown->table, i);
    fail_msg("no row %s", id);
}

static const Cell *cell_of(const Shown *shown, const Row *row, const char *key) {
    for (int i = 0; i < table_width(shown->table); i++)
        if (strcmp(table_column(shown->table, i)->key, key) == 0)
            return &row->cells[i];
    fail_msg("no column %s", key);
}

static double figure(const char *text, const char *name) {
    g_auto(Shown) shown = show(text, NULL);
    return report_number(shown.report, name).value;
}

static void assert_verdict(const char *text, const char *part) {
    g_auto(Shown) shown = show(text, NULL);
    assert_contains(shown.report->verdict, part);
}

static void an_api_alone_shows_what_caching_and_batching_save(void **state) {
    assert_verdict(OPUS, "Anthropic costs $22,500 a month at your 1M requests.");
    assert_near(figure(OPUS, "api.per_million"), 45, 1e-9);
    assert_near(figure(OPUS, "caching.saving"), 1000 * 4.5, 1e-6);
    assert_near(figure(OPUS, "batching.saving"), 11250, 1e-6);
    assert_near(figure(OPUS "cached = 80%\n", "caching.saved"), 1600 * 4.5, 1e-6);
    assert_true(isnan(figure(OPUS, "self.monthly")));
    assert_true(isnan(figure(OPUS, "breakeven")));
    g_auto(Shown) bill = show(OPUS "cached = 80%\n", "tokens");
    assert_near(table_column_total(bill.table, 3).value, 400 * 5 + 1600 * 0.5 + 500 * 25, 1e-6);
}

static void hosting_alone_shows_its_replicas(void **state) {
    assert_verdict(ITEM("11M") MEASURED, "Self-hosting costs $21,900 a month at your 11M requests. Name a model");
    assert_near(figure(ITEM("11M") MEASURED, "self.instances"), 3, 0);
    assert_near(figure(ITEM("11M") MEASURED, "self.per_million"), 21900 / 5500.0, 1e-9);
    assert_near(figure(ITEM("11M") MEASURED, "replica.tokens_per_second"), 1000, 0);
    const char *fixed = ITEM("1") "open_model = llama-3.3-70b\ninstance = p5.48xlarge\ngpus_per_replica = 8\n"
                                  "concurrency = 16\n";
    assert_near(figure(fixed, "replica.batch"), 16, 0);
    assert_verdict(fixed, "(throughput ±");
}

static void the_verdict_gives_the_crossover_and_its_month(void **state) {
    assert_near(figure(ITEM("1M") MEASURED DEAR_API, "breakeven"), 1460000, 1);
    /* 1.1³ is 1.33, and 1.1⁴ is 1.464. */
    assert_verdict(ITEM("1M") MEASURED DEAR_API "growth = 10% a month\n",
                   "requests a month; you pass that in May 2027. At Jan 2027's 1M requests it saves $2,300 a month.");
    assert_verdict(ITEM("1M") MEASURED DEAR_API, "The API is cheaper below 1.");
    assert_verdict(ITEM("2M") MEASURED DEAR_API, "Self-hosting is cheaper above 1.");
    assert_verdict(ITEM("6M") MEASURED NEAR_API,
                   "to 7.3M requests a month. At your 6M requests it saves $2,600 a month.");
    assert_verdict(ITEM("6M") MEASURED "input_price = 0.1\noutput_price = 0.1\n", "cheaper at any volume");
}

/* 5M requests in January fill one instance, and 6M from February need two: 23 instance-months, or 134,320 GPU-hours.
 * At $0.001 a request the API is $5,000 + 11 × $6,000 = $71,000, which is $0.5286 for each. January alone gives $0.86.
 */
static void the_turning_price_holds_for_the_whole_plan(void **state) {
    const char *text = ITEM("5M; 6M from 2027-02") MEASURED "input_price = 0.4\noutput_price = 0.4\n";
    assert_verdict(text, "$2,300 a month, and $96,900 over 12 months. Self-hosting needs the H100 under $0.5286");
}

/* At $0.002 a request January is $10,000 against $7,300, and each later month $12,000 against $14,600. */
static void the_dearer_side_is_that_of_the_whole_plan(void **state) {
    g_auto(Shown) api = show(ITEM("5M; 6M from 2027-02") MEASURED NEAR_API, NULL);
    assert_true(g_str_has_prefix(api.report->verdict, "Over 12 months the API costs $25,900 less. Self-hosting is"));
    for (int i = 0; i < notes_count(&api.report->notes); i++)
        assert_lacks(notes_at(&api.report->notes, i)->text, "dearer");
    g_auto(Shown) self = show(ITEM("5M; 6M from 2027-02") MEASURED NEAR_API "run_on = self\n", NULL);
    assert_contains(self.report->verdict, "Switching to the API saves the whole plan $25,900 over 12 months.");
    assert_contains(notes_at(&self.report->notes, 0)->text, "dearer side, self-hosted");
}

static void what_cannot_run_has_a_reason_and_no_cost(void **state) {
    const char *slow = LLAMA "token_latency = 1 ms\n";
    assert_verdict(slow, "Self-hosting is ruled out: too slow");
    assert_true(isnan(figure(slow, "self.monthly")));
    assert_verdict(ITEM("1M") "open_model = llama-3.3-70b\ninstance = g5.xlarge\n", "It cannot be costed");
    g_auto(Shown) options = show(LLAMA, NULL);
    assert_contains(cell_of(&options, row_of(&options, "cached"), "setup")->text, "no cache-read price");
    g_auto(Shown) setups = show(LLAMA, "setups");
    const Row *small = row_of(&setups, "g6.xlarge");
    assert_int_equal(small->role, ROW_MUTED);
    assert_null(small->edits);
    assert_true(*cell_of(&setups, small, "reason")->text);
}

static void hosts_of_the_same_weights_rank_first(void **state) {
    g_auto(Shown) shown = show(LLAMA, "models");
    const Row *first = table_row(shown.table, 0);
    assert_contains(first->id, "deepinfra/meta-llama/Llama-3.3-70B");
    assert_near(cell_of(&shown, first, "monthly")->number.value, 40000 * 0.13 + 10000 * 0.39, 1e-6);
    assert_contains(row_of(&shown, "bedrock/meta.llama3-1-70b-instruct-v1:0")->note, "another model");
    assert_int_equal(row_of(&shown, "bedrock/amazon.titan-embed-text-v2:0")->role, ROW_MUTED);
}

static void assert_rows_keep_their_word(const char *text, const char *table) {
    g_auto(Shown) shown = show(text, table);
    int taken = 0;
    for (int i = 0; i < table_height(shown.table); i++) {
        const Row *row = table_row(shown.table, i);
        if (!row->edits)
            continue;
        g_autoptr(Document) draft = document_copy(shown.scenario->plan->document);
        g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(g_free);
        assert_true(step_edit_apply(shown.scenario->plan, row->edits, row->edit_count, draft, changes, NULL));
        g_autofree char *saved = plan_file_text(draft);
        g_autoptr(Scenario) after = test_scenario(saved);
        assert_near(ledger_total(after->ledger, VIEW_AMORTIZED).value / 12,
                    cell_of(&shown, row, "monthly")->number.value, 0.05);
        taken++;
    }
    assert_true(taken > 0);
}

static void taking_a_row_puts_its_cost_in_the_forecast(void **state) {
    static const char *const tables[] = {"options", "models", "setups", "latency"};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        assert_rows_keep_their_word(LLAMA "traffic = business\nautoscale = yes\nstaff = 900\n", tables[i]);
        assert_rows_keep_their_word(LLAMA "run_on = self\ninstance = p5.48xlarge\nrate = 20\nconcurrency = 8\n"
                                          "input_price = 0.5\ndiscount = 10%\n",
                                    tables[i]);
    }
    assert_rows_keep_their_word(LLAMA "provider = runpod\n", "setups");
    assert_rows_keep_their_word(OPUS, "options");
}

/* ---- Crossovers, held to the forecast itself ---- */

static double forecast_on(const char *fields, const char *side, double requests) {
    g_autofree char *text =
        g_strdup_printf("[plan]\nprices = aws-2026-12\nstart = 2027-01\nmonths = 1\ndiscount = 7%%\n"
                        "[llm M]\nrequests = %.0f\nrun_on = %s\n%s",
                        requests, side, fields);
    g_autoptr(Scenario) scenario = test_scenario(text);
    assert_null(scenario->ledger->failure);
    return ledger_total(scenario->ledger, VIEW_AMORTIZED).value;
}

/* To within `slack`, a share of the cost, and the cents to which the ledger rounds its lines. */
static void assert_wins(const char *fields, bool is_self, double requests, double slack) {
    double api = forecast_on(fields, "api", requests);
    double lead = api - forecast_on(fields, "self", requests);
    if ((is_self ? lead : -lead) < -0.1 - slack * api)
        fail_msg("%s loses by %g at %.0f requests:\n%s", is_self ? "self" : "api", fabs(lead), requests, fields);
}

static char *random_fields(GRand *random) {
    static const char *const models[] = {"llama-3.1-8b", "llama-3.3-70b", "qwen3-32b", "gpt-oss-120b", "mixtral-8x7b"};
    static const char *const curves[] = {"flat", "business", "consumer"};
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "open_model = %s\n", models[g_rand_int_range(random, 0, G_N_ELEMENTS(models))]);
    g_string_append_printf(text, "traffic = %s\n", curves[g_rand_int_range(random, 0, G_N_ELEMENTS(curves))]);
    g_string_append_printf(text, "autoscale = %s\n", g_rand_boolean(random) ? "yes" : "no");
    static const struct {
        const char *key;
        int least, most;
    } numbers[] = {{"input_tokens", 100, 6000}, {"output_tokens", 50, 1500}, {"token_latency", 25, 120},
                   {"min_replicas", 1, 4},      {"staff", 0, 5000},          {"output_price", 1, 12}};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        g_string_append_printf(text, "%s = %d\n", numbers[i].key,
                               g_rand_int_range(random, numbers[i].least, numbers[i].most));
    g_string_append_printf(text, "input_price = %d / 100\n", g_rand_int_range(random, 5, 150));
    return g_string_free(text, FALSE);
}

static void the_winner_changes_at_each_crossover(void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(15);
    int to_self = 0;
    int to_api = 0;
    for (int item = 0; item < 40; item++) {
        g_autofree char *fields = random_fields(random);
        g_autofree char *text = g_strconcat(PLAN "discount = 7%\n[llm M]\nrequests = 1M\n", fields, NULL);
        g_auto(Shown) shown = show(text, "ranges");
        for (int i = 1; i < table_height(shown.table); i++) {
            const Cell *before = table_row(shown.table, i - 1)->cells;
            const Cell *cells = table_row(shown.table, i)->cells;
            bool is_self = strcmp(cells[0].text, "Self-hosted") == 0;
            double from = cells[1].number.value;
            assert_string_not_equal(cells[0].text, before[0].text);
            assert_wins(fields, is_self, from, 0);
            assert_wins(fields, !is_self, from - 1, 0);
            /* The search may pass over a lead that lasts for under 0.5% of the volume. */
            assert_wins(fields, !is_self, floor((before[1].number.value + from) / 2), 0.005);
            if (i == 1)
                assert_near(report_number(shown.report, "breakeven").value, from, 0);
            to_self += is_self;
            to_api += !is_self;
        }
    }
    assert_true(to_self >= 20 && to_api >= 10);
}

/* ---- In the explorer ---- */

static void enter_takes_a_row(void **state) {
    g_autoptr(App) app = driver_start(ITEM("2M") MEASURED DEAR_API, 160, 45);
    driver_keys(app, ":");
    driver_answer(app, "self-host");
    assert_shows(app, "crossover");
    assert_shows(app, "dearer side");
    driver_keys(app, "Tab Home Enter");
    assert_shows(app, "Run on to self");
    assert_hides(app, "dearer side");
}

static void advice_ranks_the_verdicts_api_behind_a_cheaper_host(void **state) {
    g_autoptr(App) app = driver_start(LLAMA "run_on = self\n", 160, 45);
    driver_keys(app, "8");
    driver_settle(app);
    assert_shows(app, "✓Self-hosted → DeepInfra");
    assert_shows(app, "Second best");
    assert_contains(strstr(driver_screen(app), "Second best"), "Self-hosted → Bedrock");
}

static bool points_here(const char *item) {
    g_autofree char *text = g_strconcat(PLAN, item, "clients = 50\ninterval = 9 s\ncpu_model_time = 99 s\n", NULL);
    g_autoptr(Scenario) scenario = test_scenario(text);
    Request request = {test_setting(), scenario->plan->document, NULL, scenario->plan, scenario->ledger};
    g_autoptr(Report) report = screen_report(&inference_screen, &request, NULL);
    return notes_count(&report->notes) > 0 && strstr(notes_at(&report->notes, 0)->text, "[llm]");
}

static void the_inference_screen_points_here(void **state) {
    assert_true(points_here("[inference Chat]\nmodel_size = 140 GB\ngpu_time = 100 ms\n"));
    assert_true(points_here("[inference Chat]\nmodel_size = 16 GB\ngpu_time = 4 s\n"));
    assert_true(points_here("[inference Llama3]\ngpu_time = 4 s\n"));
    assert_true(points_here("[inference Our 70B]\ngpu_time = 4 s\n"));
    assert_false(points_here("[inference Fulfillment]\nmodel_size = 2 GB\ngpu_time = 4 s\n"));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_api_alone_shows_what_caching_and_batching_save),
                                       cmocka_unit_test(hosting_alone_shows_its_replicas),
                                       cmocka_unit_test(the_verdict_gives_the_crossover_and_its_month),
                                       cmocka_unit_test(the_turning_price_holds_for_the_whole_plan),
                                       cmocka_unit_test(the_dearer_side_is_that_of_the_whole_plan),
                                       cmocka_unit_test(what_cannot_run_has_a_reason_and_no_cost),
                                       cmocka_unit_test(hosts_of_the_same_weights_rank_first),
                                       cmocka_unit_test(taking_a_row_puts_its_cost_in_the_forecast),
                                       cmocka_unit_test(the_winner_changes_at_each_crossover),
                                       cmocka_unit_test(enter_takes_a_row),
                                       cmocka_unit_test(advice_ranks_the_verdicts_api_behind_a_cheaper_host),
                                       cmocka_unit_test(the_inference_screen_points_here)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

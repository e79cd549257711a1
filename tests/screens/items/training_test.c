/* Training runs in a plan: their months, commitments, analyses, exports and screen. */
#include "catalog/plans/plan_csv.h"
#include "core/analysis/advice/advice.h"
#include "core/items/training/training.h"
#include "core/plan/edits.h"
#include "core/plan/quotes.h"
#include "screens/export/export.h"
#include "tests/support/costs.h"
#include "tests/support/driver.h"
#include "tui/pages/compare_page.h"
#include "tui/widgets/report_pane.h"

/* Made-up prices for one type, whose "5-10%" of interruptions is stored as its low end. */
static const char PRICES[] = "service,region,instance,option,usd_per_hour\n"
                             "ec2,us-west-2,p3dn.24xlarge,on-demand,10\n"
                             "ec2,us-west-2,p3dn.24xlarge,spot,4\n"
                             "ec2,us-west-2,p3dn.24xlarge,ri-1y-no,6\n"
                             "spot-interruptions,us-west-2,p3dn.24xlarge,spot,0.05\n";

#define PLAN "[plan]\nstart = 2027-01\nmonths = 12\nregion = us-west-2\n"
/* Ten instances at $10 are $100 an hour. */
#define RUN(hours)                 \
    "[training T]\nhours = " hours \
    "\nsized_on = p3dn.24xlarge\nsized_count = 10\ninstance = p3dn.24xlarge\ncount = 10\n"
/* In a region with only real prices. */
#define BASE                    \
    "[plan]\nstart = 2027-01\n" \
    "[training Base]\nparameters = 7B\ntokens = 1T\ndeadline = 30 days\n"

static double figure(const Screen *screen, const char *text, const char *name) {
    return g_ascii_strtod(test_figure(screen, text, NULL, name).text, NULL);
}

/* In cluster-hours. */
static void assert_months(const char *text, const double hours[12]) {
    g_autoptr(Scenario) scenario = test_scenario(text);
    assert_null(scenario->ledger->failure);
    for (int month = 0; month < 12; month++)
        assert_near(ledger_sum(scenario->ledger, VIEW_AMORTIZED, month, 1).value, 100 * hours[month], 0.005);
}

static void assert_note(const char *text, const char *part) {
    g_autoptr(Scenario) scenario = test_scenario(text);
    Request request = {.plan = scenario->plan, .ledger = scenario->ledger};
    g_autoptr(Report) report = screen_report(&forecast_screen, &request, NULL);
    g_autoptr(GString) all = g_string_new(NULL);
    for (int i = 0; i < notes_count(&report->notes); i++)
        g_string_append(all, notes_at(&report->notes, i)->text);
    assert_contains(all->str, part);
}

static void a_one_off_lands_in_its_months(void **state) {
    assert_months(PLAN RUN("72") "from = 2027-03\n", (double[12]){[2] = 72});
    assert_months(PLAN RUN("730"), (double[12]){730});
    assert_months(PLAN RUN("1600") "from = 2027-03\nto = 2027-03\n", (double[12]){[2] = 730, 730, 140});
    assert_months(PLAN RUN("1600") "from = 2026-12\n", (double[12]){730, 140});
    assert_months(PLAN RUN("72") "enabled = no; yes from 2027-05\n", (double[12]){[4] = 72});
    assert_note(PLAN RUN("72") "from = 2026-06\n", "it ends in Jun 2026, before the plan");
}

static void repeats_land_in_theirs(void **state) {
    assert_months(PLAN RUN("50") "runs = 4\nfrom = 2027-02\nto = 2027-04\n", (double[12]){0, 200, 200, 200});
    assert_months(PLAN RUN("1000") "runs = 2\nto = 2027-03\n", (double[12]){1460, 2000, 2000, 540});
    assert_months(PLAN RUN("800") "every = 5\nfrom = 2026-12\n", (double[12]){70, [4] = 730, 70, [9] = 730, 70});
    assert_months(PLAN RUN("50") "runs = 0; 3 from 2027-11\n", (double[12]){[10] = 150, 150});
    /* January's run keeps its length when February's are shorter. */
    assert_months(PLAN RUN("1000; 100 from 2027-02") "runs = 1\nto = 2027-03\n", (double[12]){730, 370, 100});
    assert_months(PLAN RUN("10 * data") "runs = 1\nfrom = 2027-11\n[driver data]\nvalue = 1; 3 from 2027-12\n",
                  (double[12]){[10] = 10, 30});
    assert_near(figure(&forecast_screen, PLAN RUN("50") "runs = 2\ngrowth = 300%\n", "month.2027-07"), 2 * 2 * 50 * 100,
                0.005);
}

static void passing_the_horizon_is_said(void **state) {
    const char *text = PLAN RUN("1600") "from = 2027-12\n";
    assert_note(text, "it runs to Feb 2028, so $87,000 falls after the plan's end");
    assert_near(figure(&training_screen, text, "after_horizon"), (1600 - 730) * 100, 1e-6);
    assert_string_equal(test_figure(&training_screen, text, NULL, "ends").text, "2028-02");
    assert_near(figure(&training_screen, PLAN RUN("9000") "enabled = yes; no from 2027-06\n", "after_horizon"), 0, 0);
    assert_note(PLAN RUN("100") "deadline = 2\n", "past the deadline of 2 days");
}

static void a_commitment_covers_only_the_hours_of_a_run(void **state) {
#define RESERVED "[commitment R]\noption = ri-1y-no\ninstance = p3dn.24xlarge\ncount = 1\n"
    /* Ten instances for 73 hours, of which the reservation covers one; as a steady load it would cover them all. */
    const char *text = PLAN RUN("73") "runs = 1\n" RESERVED;
    assert_near(figure(&forecast_screen, text, "total"), 12 * (730 * 6 + 9 * 73 * 10), 0.005);
    assert_near(figure(&forecast_screen, text, "commit.utilization"), 10, 1e-6);
}

static void only_steady_training_is_worth_a_commitment(void **state) {
#define BUY "[commit]\noption = ri-1y-no\n"
    assert_near(figure(&commit_screen, PLAN RUN("73") "runs = 3\n" BUY, "best.saving"), 0, 0);
    assert_near(figure(&commit_screen, PLAN RUN("73") "runs = 10\n" BUY, "best.saving"), 10 * 8760 * 4, 0.01);
    /* A one-off that fills the last month is not held for the rest of the term, and monthly runs are. */
#define ONE_MONTH "[plan]\nstart = 2027-01\nmonths = 1\nregion = us-west-2\n"
    assert_near(figure(&commit_screen, ONE_MONTH RUN("730") BUY, "best.saving"), 0, 0);
    assert_near(figure(&commit_screen, ONE_MONTH RUN("730") "runs = 1\n" BUY, "best.saving"), 10 * 8760 * 4, 0.01);
}

static void interruptions_are_typed_or_the_book_s_or_assumed(void **state) {
#define ON_SPOT PLAN RUN("73") "pricing = spot\ncheckpoint_interval = 100\nrestart_time = 0\n"
    /* Without checkpoints or restart time, a run that sees x stops on average is stopped e^x − 1 times. */
    assert_near(figure(&training_screen, ON_SPOT, "spot.interruptions"), expm1(0.075), 1e-9);
    assert_near(figure(&training_screen, ON_SPOT "region = us-east-1\n", "spot.interruptions"), expm1(0.2), 1e-9);
    assert_near(figure(&forecast_screen, ON_SPOT "interruptions = 100%\n", "total"), 73 * expm1(1) * 40, 0.005);
    assert_near(figure(&forecast_screen, ON_SPOT "interruptions = 0%\n", "total"), 73 * 40, 0.005);
}

static void the_analyses_follow_it(void **state) {
    const char *whatif = PLAN RUN("100") "[bridge]\nto = W\n[whatif W]\ntraining.T.runs = 1\n";
    assert_near(figure(&bridge_screen, whatif, "delta.volume"), 11 * 10000, 1e-6);
    /* Most draws run into months that the forecast's own run does not reach. */
    assert_near(figure(&risk_screen, PLAN RUN("100..400..4000"), "mean"), 1500 * 100, 2500);
    assert_near(figure(&sensitivity_screen, PLAN RUN("700"), "training.T.hours.up"), 140 * 100, 0.005);
    assert_near(figure(&seek_screen, PLAN RUN("100") "[seek]\nvary = training.T.hours\nuntil = total=250k\n", "value"),
                2500, 0.01);
}

static double advised_total(const char *text, MoveType type) {
    g_autoptr(Scenario) scenario = test_scenario(text);
    g_autoptr(Advice) advice = advice_new(scenario->plan, NULL);
    for (guint i = 0; i < advice->moves->len; i++)
        if (move_at(advice->moves, i)->type == type)
            return ledger_total(scenario->ledger, VIEW_AMORTIZED).value - move_at(advice->moves, i)->screened;
    return 0;
}

/* 6 × 7B × 1T operations on seven p5.48xlarge at $55.04, the fewest that take under 30 days. */
static double base_usd(void) {
    return 4.2e22 / (8 * 989e12 * 0.464 / 1.4 * pow(0.984, log2(7))) / 3600 * 55.04;
}

static void advice_offers_a_cheaper_cluster_and_spot(void **state) {
    assert_near(advised_total(BASE "instance = p4d.24xlarge\ncount = 32\n", MOVE_ALTERNATIVE), base_usd(), 0.01);
    assert_near(advised_total(BASE, MOVE_ALTERNATIVE), 0, 0);
    assert_near(advised_total(PLAN RUN("100") "interruptible = yes\ninterruptions = 0%\n", MOVE_SPOT), 4000, 0.005);
}

static void every_figure_and_cell_is_explained(void **state) {
    g_autoptr(Scenario) scenario = test_scenario(BASE "pricing = spot\n");
    Request request = {.plan = scenario->plan, .ledger = scenario->ledger, .table = ALL_TABLES, .explain = true};
    g_autoptr(Report) report = screen_report(&training_screen, &request, NULL);
    g_autofree char *cost = report_explain_figure(report, report_find_figure(report, "spot.cost", NULL), G_MAXSIZE);
    assert_contains(cost, "6 × 7,000,000,000 × 1,000,000,000,000");
    assert_contains(cost, "20%  (assumed");
    assert_null(strstr(strstr(cost, "hours of work: ") + 1, "hours of work: "));
    for (guint i = 0; i < report->tables->len; i++) {
        const Table *table = report->tables->pdata[i];
        for (int cell = 0; cell < table_height(table) * table_width(table); cell++) {
            const Cell *each = &table_row(table, cell / table_width(table))->cells[cell % table_width(table)];
            assert_true(each->type != CELL_NUMBER || each->number.tree);
        }
    }
}

static void the_frontier_has_nothing_both_faster_and_cheaper(void **state) {
    g_autoptr(Scenario) scenario = test_scenario(BASE);
    g_autoptr(Report) report = screen_report(&training_screen, &(Request){.plan = scenario->plan}, NULL);
    const Table *table = report_shown_table(report, NULL);
    int marked = 0;
    for (int i = 0; i < table_height(table) && num_known(table_row(table, i)->cells[1].number); i++) {
        const Cell *own = table_row(table, i)->cells;
        bool is_beaten = false;
        for (int j = 0; j < table_height(table); j++) {
            const Cell *other = table_row(table, j)->cells;
            is_beaten |= j != i && other[1].number.value <= own[1].number.value + 1e-4 &&
                         other[2].number.value <= own[2].number.value + 1e-9;
        }
        assert_int_equal(table_row(table, i)->series, !is_beaten);
        marked += !is_beaten;
    }
    assert_true(marked > 1);
    assert_int_equal(table->chart->series[0].count, marked);
}

static void it_is_exported_and_read_back(void **state) {
    g_autoptr(Document) document = test_document(BASE);
    g_autoptr(Scenario) scenario = scenario_new(test_setting(), document, NULL, NULL);
    Request request = {test_setting(), document, NULL, scenario->plan, scenario->ledger};
    g_autofree char *csv = test_file("plan.csv", NULL);
    g_autofree char *html = test_file("plan.html", NULL);
    g_autofree char *workbook = test_file("plan.xlsx", NULL);
    assert_true(export_plan(&request, csv, NULL) && export_plan(&request, html, NULL) &&
                export_plan(&request, workbook, NULL));
    g_autofree char *page = read_text(html);
    assert_contains(page, format_rounded(base_usd(), UNIT_USD, NULL).text);
    g_autoptr(GString) ignored = g_string_new(NULL);
    g_autoptr(Document) read = plan_csv_import(csv, NULL, ignored, NULL);
    g_autoptr(Scenario) again = scenario_new(test_setting(), read, NULL, NULL);
    assert_near(ledger_total(again->ledger, VIEW_AMORTIZED).value, base_usd(), 0.005);
}

static void a_new_item_costs(void **state) {
    g_autoptr(Document) document = test_document("[plan]\nstart = 2027-01\n");
    assert_true(edit_add(document, &training_kind, "New", NULL));
    g_autoptr(Scenario) scenario = scenario_new(test_setting(), document, NULL, NULL);
    /* 7B × 10B on one p5.48xlarge. */
    assert_near(ledger_total(scenario->ledger, VIEW_AMORTIZED).value,
                4.2e20 / (8 * 989e12 * 0.464 / 1.4) / 3600 * 55.04, 0.005);
}

static void the_screen_ranks_and_enter_takes_a_cluster(void **state) {
    g_autoptr(App) app = driver_start(BASE, 80, 24);
    driver_keys(app, "3");
    driver_snapshots(app, "training");
    driver_keys(app, "Tab Down Enter");
    assert_contains(driver_line(app, "Instances "), " 8 ");
    driver_keys(app, "t t");
    assert_shows(app, "On spot, 8 × p5.48xlarge");
    driver_snapshots(app, "training-spot");
}

static double total_of(App *app) {
    return ledger_total(session_scenario(app->session)->ledger, VIEW_AMORTIZED).value;
}

/* In us-east-1 a p5.48xlarge is $55.04 an hour, and a p5en.48xlarge $63.296. The run is 100 hours of one p5. */
#define P5_RUN                                                                                  \
    "[plan]\nprices = aws-2026-12\nstart = 2027-01\nmonths = 1\n[training T]\nchips = nvidia\n" \
    "sized_on = p5.48xlarge\ngpu_memory_total = 600\nmax_gpus = 8\n"
#define ON_H200S "on_fleet = F\n[fleet F]\ninstance = p5en.48xlarge\ncount = 1\n"

static const Row *row_of(const Report *report, const char *id) {
    const Table *table = report_shown_table(report, NULL);
    int index = 0;
    while (strcmp(table_row(table, index)->id, id) != 0)
        assert_true(++index < table_height(table));
    return table_row(table, index);
}

static Report *report_of(const Scenario *scenario, const char *table) {
    Request request = {.plan = scenario->plan, .ledger = scenario->ledger, .table = table};
    return screen_report(&training_screen, &request, NULL);
}

static double total_after_taking(const char *text, const char *table, const char *id) {
    g_autoptr(Scenario) before = test_scenario(text);
    g_autoptr(Report) report = report_of(before, table);
    const Row *row = row_of(report, id);
    g_autoptr(Document) document = document_copy(before->plan->document);
    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(g_free);
    assert_true(step_edit_apply(before->plan, row->edits, row->edit_count, document, changes, NULL));
    assert_true(quotes_follow(before->plan->document, document, NULL));
    g_autoptr(Scenario) after = scenario_new(test_setting(), document, NULL, NULL);
    assert_null(after->ledger->failure);
    return ledger_total(after->ledger, VIEW_AMORTIZED).value;
}

static void other_hardware_takes_the_run_off_its_fleet(void **state) {
    g_autoptr(App) app = driver_start(P5_RUN "hours = 100\n" ON_H200S, 160, 45);
    assert_near(total_of(app), 730 * 63.296, 0.005);
    compare_page_show(app, &training_screen);
    driver_keys(app, "Tab Home");
    for (int i = 0; i < 10 && strcmp(report_pane_row(app, app->report)->id, "1 × p5.48xlarge") != 0; i++)
        driver_keys(app, "Down");
    assert_shows(app, "Takes the run off F, whose hours are still paid for.");
    driver_keys(app, "Enter");
    assert_shows(app, "Runs on fleet to none");
    assert_near(total_of(app), 730 * 63.296 + 100 * 55.04, 0.005);
}

static void another_type_leaves_its_provider_behind(void **state) {
    const char *text = P5_RUN "hours = 100\ninstance = p5en.48xlarge\nprovider = A cloud\ngpu_rate = 9\n";
    assert_near(total_after_taking(text, NULL, "1 × p5.48xlarge"), 100 * 55.04, 0.005);
}

/* Of ten runs of 100 hours in a month, 730 hours fit: 27 × $55.04 are bought for each. */
static void the_verdict_counts_only_hours_that_the_fleet_lacks(void **state) {
    static const struct {
        const char *text, *words;
    } cases[] = {
        {P5_RUN "hours = 100\n" ON_H200S, "Keep it on F, which is paid for: 1 × p5en.48xlarge adds nothing"},
        {P5_RUN "hours = 100\nruns = 10\non_fleet = F\n[fleet F]\ninstance = p5.48xlarge\ncount = 1\n",
         "adds $1,486 a run and takes 4.17 days. Bought apart,"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Scenario) scenario = test_scenario(cases[i].text);
        g_autoptr(Report) report = report_of(scenario, NULL);
        assert_contains(report->verdict, cases[i].words);
    }
}

/* On spot `auto` would choose Trainium. */
static void a_spot_row_keeps_its_cluster(void **state) {
    const char *text = "[plan]\nprices = aws-2026-12\nstart = 2027-01\n"
                       "[training T]\nparameters = 7B\ntokens = 10B\ninterruptions = 0%\n";
    g_autoptr(Scenario) scenario = test_scenario(text);
    const Instance *p5 = book_instance(scenario->plan->book, "p5.48xlarge", NULL);
    double spot = price_usd(
        offer_price(instance_hour_offer(p5, book_region(scenario->plan->book, "us-east-1", NULL)), OPTION_SPOT));
    /* 6 × parameters × tokens, on eight H100s of 989 TFLOPS at 46.4% ÷ 1.4. */
    double hours = 6 * 7e9 * 1e10 / (8 * 989e12 * 0.464 / 1.4) / 3600;
    assert_near(total_after_taking(text, "spot", "Spot, none: best"), hours * spot, 1);
}

int main(void) {
    g_autofree char *prices = test_file("round.csv", PRICES);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_one_off_lands_in_its_months),
        cmocka_unit_test(repeats_land_in_theirs),
        cmocka_unit_test(passing_the_horizon_is_said),
        cmocka_unit_test(a_commitment_covers_only_the_hours_of_a_run),
        cmocka_unit_test(only_steady_training_is_worth_a_commitment),
        cmocka_unit_test(interruptions_are_typed_or_the_book_s_or_assumed),
        cmocka_unit_test(the_analyses_follow_it),
        cmocka_unit_test(advice_offers_a_cheaper_cluster_and_spot),
        cmocka_unit_test(every_figure_and_cell_is_explained),
        cmocka_unit_test(the_frontier_has_nothing_both_faster_and_cheaper),
        cmocka_unit_test(it_is_exported_and_read_back),
        cmocka_unit_test(a_new_item_costs),
        cmocka_unit_test(other_hardware_takes_the_run_off_its_fleet),
        cmocka_unit_test(another_type_leaves_its_provider_behind),
        cmocka_unit_test(the_verdict_counts_only_hours_that_the_fleet_lacks),
        cmocka_unit_test(a_spot_row_keeps_its_cluster),
        cmocka_unit_test(the_screen_ranks_and_enter_takes_a_cluster),
    };
    catalog_overlay(test_setting()->catalog, prices);
    return cmocka_run_group_tests(tests, NULL, NULL);
}

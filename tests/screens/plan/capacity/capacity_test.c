/* In us-east-1 a p5.48xlarge, with 8 H100s, is $55.04 an hour on demand, $47.757 in a block, $43.344 on a one-year
 * Compute Savings Plan and $34.6752 on an Instance one. Lambda Cloud's machine with as many is $31.92. */
#include "core/items/fleet/fleet.h"
#include "screens/plan/capacity/capacity.h"
#include "tests/support/driver.h"
#include "tui/pages/compare_page.h"
#include "tui/pages/pages.h"
#include "tui/widgets/report_pane.h"

#define YEAR "[plan]\nprices = aws-2026-12\nstart = 2027-01\nmonths = 12\n"
#define FLEET "[fleet H100s]\ninstance = p5.48xlarge\ncount = 4\n"
#define QUOTE "[capacity]\nquote = 2.10\n"

static double figure(const char *text, const char *name) {
    return g_ascii_strtod(test_figure(&capacity_screen, text, NULL, name).text, NULL);
}

static Report *report_of(const Scenario *scenario, const char *item) {
    const Plan *plan = scenario->plan;
    Request request = {test_setting(), plan->document, .plan = plan, .ledger = scenario->ledger, .table = "ways"};
    for (int i = 0; item && i < plan->item_count; i++)
        if (strcmp(plan->items[i].name, item) == 0)
            request.item = &plan->items[i];
    Report *report = screen_report(&capacity_screen, &request, NULL);
    assert_non_null(report);
    return report;
}

static void assert_says(const char *text, const char *option, const char *words) {
    g_autoptr(Scenario) scenario = test_scenario(text);
    g_autoptr(Report) report = report_of(scenario, NULL);
    const Table *table = report_shown_table(report, NULL);
    const char *said = report->verdict;
    for (int i = 0; option && i < table_height(table); i++)
        if (strcmp(table_row(table, i)->id, option) == 0)
            said = table_row(table, i)->note;
    assert_contains(said, words);
}

static void each_way_has_its_own_price(void **state) {
    const char *text = YEAR FLEET QUOTE;
    assert_near(figure(text, "on-demand.monthly"), 4 * 730 * 55.04, 0.01);
    assert_near(figure(text, "capacity-block.monthly"), 4 * 730 * 47.757, 0.01);
    assert_near(figure(text, "csp-1y-no.monthly"), 4 * 730 * 43.344, 1);
    assert_near(figure(text, "isp-1y-no.monthly"), 4 * 730 * 34.6752, 1);
    assert_near(figure(text, "lambda-cloud.monthly"), 4 * 730 * 31.92, 0.01);
    assert_near(figure(text, "quote.monthly"), 32 * 730 * 2.10, 0.01);
    assert_near(figure(text, "cri-1y-all.upfront"), 4 * 8760 * 40.454452, 200);
    assert_near(figure(text, "saving"), 8760 * (4 * 55.04 - 32 * 2.10), 0.01);
    assert_says(text, NULL, "Use the $2.10 quote: $588,672 for 12 months, not today's $1,928,602, saving $1,339,930;");
    assert_says(text, NULL, "nothing up front, no term. How much data would leave? None is counted.");
}

static void the_discount_reaches_only_aws(void **state) {
    const char *text = YEAR "discount = 10%\n" FLEET QUOTE;
    assert_near(figure(text, "on-demand.monthly"), 0.9 * 4 * 730 * 55.04, 0.01);
    assert_near(figure(text, "quote.monthly"), 32 * 730 * 2.10, 0.01);
}

/* The plan's spare hours cover the other fleet. The total gains, but this one would pay for hours that it never uses.
 */
static void a_gain_on_other_items_is_no_part_of_the_price(void **state) {
    const char *text = YEAR FLEET "schedule = Mon-Sat 08-22\n[fleet Other]\ninstance = p5.48xlarge\ncount = 4\n"
                                  "[advise]\nforbid = instance, block\n";
    assert_near(figure(text, "csp-1y-no.monthly"), 4 * 730 * 43.344, 1);
    assert_near(figure(text, "csp-1y-no.saving"), 4 * 8760 * (55.04 - 43.344), 12);
    assert_says(text, "csp-1y-no", "saves only on other items");
    assert_near(figure(text, "upfront"), 0, 0);
}

static void a_term_is_paid_for_every_hour(void **state) {
    const char *text = YEAR FLEET "schedule = Mon-Sat 08-22\n";
    assert_near(figure(text, "utilization"), 50, 1e-9);
    assert_near(figure(text, "on-demand.monthly"), 4 * 365 * 55.04, 0.01);
    assert_near(figure(text, "csp-1y-no.monthly"), 4 * 730 * 43.344, 1);
    assert_near(figure(text, "capacity-block.monthly"), 4 * 730 * 47.757, 0.01);
}

static void unsuitable_ways_are_marked(void **state) {
    assert_says(YEAR FLEET, "spot", "Not advised: work is not interruptible");
    assert_says(YEAR FLEET "interruptible = yes\n", "spot", "Catch: can be reclaimed. Nothing up front, no term.");
    assert_says(YEAR FLEET "pricing = spot\n", NULL, "Today's spot is not advised");
    assert_says(YEAR FLEET, "isp-3y-all", "Not advised: outlasts the plan by 24 mo");
    assert_says(YEAR FLEET "to = 2027-06\n", "csp-1y-no", "Not advised: outlasts the need by 6 mo");
    assert_says(YEAR FLEET QUOTE "quote_term = 24\n", "quote", "Not advised: outlasts the plan by 12 mo");
    assert_near(figure(YEAR FLEET "to = 2027-02\n" QUOTE "quote_term = 6\n", "quote.saving"),
                32 * 730 * (2 * 6.88 - 6 * 2.10), 0.01);
}

static void a_minimum_spend_keeps_it_on_aws(void **state) {
    const char *text = YEAR "minimum_spend = 2M\n" FLEET QUOTE;
    assert_says(text, NULL, "Keep AWS on demand");
    assert_says(text, "quote", "short of the minimum spend");
    assert_near(figure(text, "quote.saving"), -32 * 8760 * 2.10, 0.01);
    assert_says(YEAR "credits = 250000\n" FLEET QUOTE, NULL, "leaves $250,000 of credits unused");
}

/* The first 100 GB are free, and the rest $0.09 each. */
static void a_move_pays_for_its_data(void **state) {
    assert_near(figure(YEAR FLEET QUOTE "data_monthly = 1100\n", "quote.monthly"), 49056 + 90, 0.01);
    assert_near(figure(YEAR FLEET QUOTE "data_once = 1300\n", "quote.monthly"), 49056 + 108.0 / 12, 0.01);
}

/* Oregon lists the type at Virginia's price, and the plan names neither it nor Ohio. */
static void other_regions_are_priced(void **state) {
    assert_near(figure(YEAR FLEET, "us-west-2.monthly"), 4 * 730 * 55.04, 0.01);
    assert_near(figure(YEAR FLEET "region = ap-northeast-1\n", "us-east-1.monthly"), 4 * 730 * 55.04, 0.01);
}

#define RUN "[training T]\nparameters = 7B\ntokens = 10B\nruns = 1\n"

static void a_run_on_auto_is_compared(void **state) {
    assert_near(figure(YEAR RUN, "on-demand.saving"), 0, 0);
    assert_true(figure(YEAR RUN, "us-east-2.monthly") > 0);
}

static void a_run_keeps_its_chips_on_leaving_a_fleet(void **state) {
    g_autoptr(Scenario) scenario = test_scenario(YEAR FLEET RUN "on_fleet = H100s\n");
    g_autoptr(Report) report = report_of(scenario, "T");
    const Table *table = report_shown_table(report, NULL);
    int pinned = 0;
    for (int i = 0; i < table_height(table); i++) {
        const Row *row = table_row(table, i);
        for (int j = 0; strcmp(row->id, "capacity-block") == 0 && j < row->edit_count; j++)
            pinned += strcmp(row->edits[j].value, "p5.48xlarge") == 0;
    }
    assert_int_equal(pinned, 1);
}

static void work_that_cannot_follow_its_fleet_is_named(void **state) {
    assert_says(YEAR FLEET RUN "on_fleet = H100s\n", "us-west-2", "T could not follow");
}

#define BLOCK FLEET "pricing = capacity-block\nblock_start = 2027-03-01\nblock_days = 56\n"

/* 56 days are 1,344 hours. A term is owed for its own months: a reservation's year, or a quote's three. */
static void every_way_runs_for_a_blocks_hours(void **state) {
    const char *text = YEAR BLOCK "growth = 50%\n" QUOTE;
    assert_near(figure(text, "on-demand.total"), 4 * 1344 * 55.04, 0.02);
    assert_near(figure(text, "on-demand.saving"), 4 * 1344 * (47.757 - 55.04), 0.02);
    assert_near(figure(text, "us-west-2.total"), 4 * 1344 * 55.04, 0.02);
    assert_near(figure(text, "lambda-cloud.total"), 4 * 1344 * 31.92, 0.02);
    assert_near(figure(text, "quote.total"), 32 * 1344 * 2.10, 0.02);
    assert_near(figure(text, "cri-1y-all.upfront"), 4 * 8760 * 40.454452, 200);
    assert_near(figure(YEAR BLOCK QUOTE "quote_term = 3\n", "quote.total"), 32 * 3 * 730 * 2.10, 0.02);
    assert_near(figure(YEAR BLOCK QUOTE "quote_term = 2\n", "quote.total"), 32 * 2 * 730 * 2.10, 0.02);
    assert_near(figure(YEAR BLOCK QUOTE "quote_term = 1\n", "quote.total"), 32 * 1344 * 2.10, 0.02);
    assert_says(text, NULL, "Use the $2.10 quote: $90,317 for 56 days, not today's $256,742, saving $166,425;");
}

static void every_sort_of_set_days_is_kept(void **state) {
    static const struct {
        const char *fields;
        double hours, block_hours;
    } cases[] = {
        /* A quote for February, whose days are those of its month. */
        {"block_price = 100000\nfrom = 2027-02\nto = 2027-02\n", 28 * 24, 28 * 24},
        /* Blocks back to back from 22 November: nine days, and a month. */
        {"pricing = capacity-block\nblock_start = 2027-11-22\n", 9 * 24 + 730, 9 * 24 + 730},
        /* Only twelve of its days are in the plan. */
        {"pricing = capacity-block\nblock_start = 2027-12-20\nblock_days = 28\n", 12 * 24, 12 * 24},
        /* On demand for 17 days, for which three weeks would be booked. */
        {"block_start = 2027-03-25\nblock_days = 17\n", 17 * 24, 21 * 24},
        /* Work for half of the week, in a block that is paid round the clock. */
        {"pricing = capacity-block\nblock_days = 14\nschedule = Mon-Sat 08-22\n", 14 * 12, 14 * 24},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat(YEAR FLEET, cases[i].fields, NULL);
        assert_near(figure(text, "on-demand.total"), 4 * cases[i].hours * 55.04, 0.02);
        assert_near(figure(text, "capacity-block.total"), 4 * cases[i].block_hours * 47.757, 0.02);
    }
}

/* January to September are 273 days. Blocks back to back would count 730 hours a month, and not those days'. */
static void no_block_is_set_against_more_days_than_aws_sells(void **state) {
    const char *const texts[] = {YEAR FLEET "block_days = 273\n", YEAR FLEET "block_price = 2M\nto = 2027-09\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        assert_near(figure(texts[i], "on-demand.total"), 4 * 273 * 24 * 55.04, 0.05);
        assert_says(texts[i], "capacity-block", "Ruled out: AWS sells no block of 273 days; to compare blocks, split");
        assert_says(texts[i], "training-plan", "Ruled out: AWS sells no block of 273 days");
    }
}

static void a_paid_block_is_kept(void **state) {
    const char *text = YEAR BLOCK "block_paid = 2026-12\n" QUOTE;
    assert_says(text, NULL, "Keep the block, at $256,742 for 56 days: it is paid for and cannot be cancelled");
    assert_near(figure(text, "capacity-block.total"), 4 * 1344 * 47.757, 0.02);
    assert_near(figure(text, "saving"), 0, 0);
    assert_says(text, "quote", "Ruled out: the block is paid for");
    assert_says(text, "capacity-block", "Paid for already.");
    assert_near(figure(YEAR BLOCK "block_paid = 2027-01\n" QUOTE, "saving"), 1344 * (4 * 47.757 - 32 * 2.10), 0.02);
}

static void no_block_is_booked_in_the_past(void **state) {
    assert_says(YEAR FLEET "block_start = 2026-12-21\nblock_days = 28\n", "capacity-block", "too late to book");
    assert_near(figure(YEAR FLEET "block_start = 2027-03-01\nblock_days = 56\nblock_paid = 2026-12\n",
                       "capacity-block.upfront"),
                4 * 1344 * 47.757, 0.02);
}

/* The speed would lapse on another machine, and the estimate's gap to it is no saving. */
static void a_measured_speed_keeps_its_type(void **state) {
    const char *text = YEAR FLEET "sized_on = p4d.24xlarge\nspeed = 100%\n" QUOTE;
    assert_says(text, "lambda-cloud", "Not advised: speed is not measured");
    assert_near(figure(text, "saving"), 8760 * (4 * 55.04 - 32 * 2.10), 0.01);
}

static double plan_total(const char *text) {
    g_autoptr(Scenario) scenario = test_scenario(text);
    return ledger_total(scenario->ledger, VIEW_AMORTIZED).value;
}

/* A plan for one instance covers one of the four, though its month has more hours than their week. */
static void a_commitment_covers_set_days_hour_by_hour(void **state) {
    assert_near(plan_total(YEAR FLEET "block_start = 2027-03-01\nblock_days = 7\n"
                                      "[commitment C]\noption = csp-1y-no\nhourly = 43.344\nfrom = 2027-01\n"),
                8760 * 43.344 + 3 * 168 * 55.04, 1);
}

static void a_later_blocks_start_leaves_earlier_months_alone(void **state) {
    assert_near(plan_total(YEAR FLEET "pricing = on-demand; capacity-block from 2027-12\nblock_start = 2027-12-22\n"),
                4 * (11 * 730 * 55.04 + 10 * 24 * 47.757), 0.1);
}

/* A block is flat, and on demand meets it at 47.757 ÷ 55.04 = 87% of its days' hours. */
static void a_dated_block_has_a_chart(void **state) {
    g_autoptr(Scenario) scenario = test_scenario(YEAR BLOCK);
    Request request = {test_setting(), scenario->plan->document, .plan = scenario->plan, .ledger = scenario->ledger};
    g_autoptr(Report) report = screen_report(&capacity_screen, &request, NULL);
    const Chart *chart = report_shown_table(report, NULL)->chart;
    assert_non_null(chart);
    assert_string_equal(chart->series[0].name, "On demand");
    assert_near(chart->series[0].y[0], 0, 0);
    assert_near(chart->series[0].y[1], 4 * 1344 * 55.04, 0.02);
    assert_near(chart->marks[0].x, 47.757 / 55.04, 1e-6);
    assert_near(chart->marks[0].y, 4 * 1344 * 47.757, 0.02);
}

/* Leaving AWS takes the block's $256,742 out of what bears 10% support. Contingency is 5% of both falls. */
static void the_saving_is_the_gap_and_its_knock_on_effects(void **state) {
    const char *text = YEAR "support = 10%\ncontingency = 5%\n" BLOCK;
    double block = 4 * 1344 * 47.757;
    double gap = block - 4 * 1344 * 31.92;
    assert_near(figure(text, "knock_on"), 0.1 * block + 0.05 * (gap + 0.1 * block), 0.05);
    assert_near(figure(text, "saving"), 1.05 * (gap + 0.1 * block), 0.05);
    assert_says(text, NULL,
                "$171,602 for 56 days, not today's $256,742, saving $85,140, or $116,355 with knock-on effects");
    assert_says(text, "lambda-cloud", "$85,140 on its price + $25,674 on support + $5,541 on contingency.");
}

static void another_clouds_machine_is_set_against_aws(void **state) {
    const char *text = YEAR "[fleet F]\nprovider = coreweave\ninstance = HGX H100\ncount = 4\n";
    assert_near(figure(text, "coreweave.saving"), 0, 0);
    assert_near(figure(text, "on-demand.monthly"), 4 * 730 * 55.04, 0.01);
    assert_near(figure(text, "lambda-cloud.monthly"), 4 * 730 * 31.92, 0.01);
}

static void leaving_sagemaker_is_said(void **state) {
    assert_says(YEAR FLEET "platform = hyperpod\n", NULL, "without SageMaker");
}

/* AWS's published example: a day of one trn2.48xlarge in Ohio. */
static void the_published_block_costs_what_aws_says(void **state) {
    const char *text = YEAR "[fleet B]\ninstance = trn2.48xlarge\nregion = us-east-2\ncount = 1\n"
                            "pricing = capacity-block\nblock_start = 2027-03-01\nblock_days = 1\n";
    assert_near(figure(text, "capacity-block.monthly"), 858.26, 0.005);
    assert_near(figure(text, "capacity-block.upfront"), 858.26, 0.005);
}

static void check_rows(const char *text, const char *item) {
    g_autoptr(Scenario) before = test_scenario(text);
    g_autoptr(Report) report = report_of(before, item);
    const Table *table = report_shown_table(report, NULL);
    int taken = 0;
    for (int i = 0; i < table_height(table); i++) {
        const Row *row = table_row(table, i);
        if (!row->edits && !row->additions)
            continue;
        g_autoptr(Document) document = document_copy(before->plan->document);
        g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(g_free);
        assert_true(step_edit_apply(before->plan, row->edits, row->edit_count, document, changes, NULL));
        assert_true(step_edit_add(row->additions, document, NULL));
        g_autoptr(Scenario) after = scenario_new(test_setting(), document, NULL, NULL);
        double fall =
            ledger_total(before->ledger, VIEW_AMORTIZED).value - ledger_total(after->ledger, VIEW_AMORTIZED).value;
        assert_near(report_number(report, label_printf("%s.saving", row->id).text).value, fall, 0.011);
        taken++;
    }
    assert_true(taken > 15);
}

static void taking_a_row_saves_what_it_showed(void **state) {
    const char *text = YEAR "discount = 9%\nsupport = 7%\ncredits = 100000\n"
                            "[fleet F]\ninstance = p5.48xlarge\ncount = 2; 4 from 2027-07\n"
                            "[group G]\nusers = 3\nhours = 200\ninstance = p5.48xlarge\n"
                            "[training T]\nparameters = 7B\ntokens = 100B\nruns = 1\ninstance = p5.48xlarge\n"
                            "count = 2\n" QUOTE "data_monthly = 5 TB\n";
    check_rows(text, "F");
    check_rows(text, "G");
    check_rows(text, "T");
    check_rows(YEAR "support = 7%\ntax = 20%\n" BLOCK QUOTE "quote_term = 3\ndata_once = 5 TB\n", "H100s");
    check_rows(YEAR FLEET "block_price = 200000\nfrom = 2027-03\nto = 2027-04\n" QUOTE, "H100s");
}

static const Way *cheapest_at(const Way *const *ways, int count, const Need *need, double utilization) {
    const Way *best = ways[0];
    for (int i = 1; i < count; i++)
        if (way_cost_at(ways[i], need, utilization) < way_cost_at(best, need, utilization))
            best = ways[i];
    return best;
}

static void the_winner_changes_at_each_crossover(void **state) {
    g_autoptr(Scenario) scenario = test_scenario(YEAR FLEET);
    Need need = {scenario->plan, .months = 1, .utilization = 1};
    g_autoptr(GRand) random = g_rand_new_with_seed(14);
    for (int round = 0; round < 500; round++) {
        Way ways[5];
        const Way *listed[5];
        for (int i = 0; i < 5; i++) {
            ways[i] = (Way){.usage = g_rand_int_range(random, 10000, 90000)};
            ways[i].fixed = ways[i].usage * CLAMP(g_rand_double_range(random, -0.5, 1.5), 0, 1);
            listed[i] = &ways[i];
        }
        WayCrossover crossovers[5];
        int count = ways_crossovers(listed, 5, &need, crossovers);
        for (int i = 0; i < count; i++) {
            assert_ptr_equal(cheapest_at(listed, 5, &need, crossovers[i].utilization - 1e-7), crossovers[i].below);
            assert_ptr_equal(cheapest_at(listed, 5, &need, crossovers[i].utilization + 1e-7), crossovers[i].above);
        }
        assert_ptr_equal(cheapest_at(listed, 5, &need, 1),
                         count ? crossovers[count - 1].above : cheapest_at(listed, 5, &need, 1e-4));
    }
}

/* A plan covers two of the four instances, and is owed however little they run. */
static void a_commitment_is_owed_at_any_utilization(void **state) {
    g_autoptr(Scenario) scenario =
        test_scenario(YEAR FLEET "[commitment C]\noption = csp-1y-no\nhourly = 86.688\nfrom = 2027-01\n");
    const Plan *plan = scenario->plan;
    g_autoptr(Capacity) capacity = capacity_compare(plan, plan_find(plan, &fleet_kind, NULL), plan->book, NULL);
    const Way *way = capacity_current(capacity);
    assert_near(way_cost_at(way, &capacity->need, 0), 2 * 8760 * 43.344, 12);
    assert_near(way_cost_at(way, &capacity->need, 1), 2 * 8760 * (43.344 + 55.04), 12);
}

/* The engine agrees with the chart: a plan at 34.6752 ÷ 55.04 = 63% of on demand wins from 106 hours a week. */
static void the_crossover_holds_in_the_forecast(void **state) {
    assert_true(figure(YEAR FLEET "schedule = Mon-Sun 00-15\n", "isp-1y-no.saving") < 0);
    assert_true(figure(YEAR FLEET "schedule = Mon-Sat 00-18\n", "isp-1y-no.saving") > 0);
}

/* No other provider has this type, and it is always on. */
#define STEADY "[advise]\nforbid = instance\n[fleet Pool]\ninstance = r5.4xlarge\ncount = 4\n"

static void a_quote_is_typed_and_taken_on_the_screen(void **state) {
    g_autoptr(App) app = driver_start(YEAR FLEET, 80, 24);
    compare_page_show(app, &capacity_screen);
    driver_keys(app, "Tab 2 . 1 0 Enter Down Down Down Down 1 1 0 0 Enter");
    driver_settle(app);
    assert_shows(app, "Use the $2.10 quote");
    driver_snapshots(app, "capacity");
    driver_keys(app, "Tab Enter");
    driver_settle(app);
    assert_near(ledger_total(session_scenario(app->session)->ledger, VIEW_AMORTIZED).value, 12 * (49056 + 90), 0.01);
    assert_shows(app, "Keep the $2.10 quote");
}

static void a_row_taken_for_a_block_keeps_its_days(void **state) {
    g_autoptr(App) app = driver_start(YEAR BLOCK, 80, 24);
    compare_page_show(app, &capacity_screen);
    driver_keys(app, "Tab Tab");
    driver_settle(app);
    driver_keys(app, "Enter");
    driver_settle(app);
    assert_near(ledger_total(session_scenario(app->session)->ledger, VIEW_AMORTIZED).value, 4 * 1344 * 31.92, 0.02);
    assert_shows(app, "Set Pricing to on-demand, Instance to gpu_8x_h100_sxm5, Provider to");
    assert_shows(app, "Keep Lambda Cloud, at $171,602 for 56 days");
}

/* The column has a few words for a long catch, and the status line has all of it. */
static void the_selected_rows_catch_is_whole(void **state) {
    static const int sizes[][2] = {{80, 24}, {160, 45}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(App) app = driver_start(YEAR "credits = 100000\n" FLEET QUOTE, sizes[i][0], sizes[i][1]);
        compare_page_show(app, &capacity_screen);
        driver_keys(app, "Tab Tab");
        driver_settle(app);
        assert_shows(app, "Catch: leaves $100,000 of credits unused.");
        if (sizes[i][0] > 80)
            assert_shows(app, "leaves credits unused");
    }
}

static void a_long_note_leaves_its_row_in_view(void **state) {
    g_autoptr(App) app = driver_start(YEAR "support = 7%\ncontingency = 5%\ncredits = 100000\n" BLOCK QUOTE, 80, 24);
    compare_page_show(app, &capacity_screen);
    driver_keys(app, "Tab Tab");
    driver_settle(app);
    for (int i = 0; i < table_height(report_pane_table(app, app->report)); i++) {
        assert_shows(app, "┃▸");
        driver_keys(app, "Down");
    }
}

/* Other regions are read by the job, into a catalog of its own. */
static void the_main_thread_reads_no_other_region(void **state) {
    Catalog *catalog = catalog_open_at(NULL, NULL);
    g_autoptr(Document) document = test_document(YEAR FLEET);
    App *app =
        app_new(&explorer_pages, session_new(&(Setting){catalog, test_setting()->today}, document, NULL, NULL, NULL));
    app_draw(app, 160, 45);
    compare_page_show(app, &capacity_screen);
    driver_keys(app, "Tab");
    driver_settle(app);
    assert_shows(app, "us-east-2");
    /* Had its catalog read them, it would give that wider book for Ohio. */
    const char *ohio[] = {"us-east-2", NULL};
    const Book *book = catalog_book_in(catalog, "aws-2026-12", ohio, NULL);
    assert_null(instance_hour_offer(book_instance(book, "p5.48xlarge", NULL), "us-west-2"));
    app_free(app);
    catalog_free(catalog);
}

static void no_term_is_advised_for_what_advice_changes(void **state) {
    const char *text = YEAR STEADY "idle = 50%\n";
    assert_says(text, NULL, "Take no term here: Advice changes it first (Stop idle time)");
    assert_says(text, "isp-1y-all", "Not advised: Advice changes it first");
    assert_near(figure(text, "upfront"), 0, 0);
    assert_says(YEAR STEADY "idle = 50%\n[commit]\nbasis = plan\n", NULL, "commits to Pool, which is 50% idle");
}

static void the_term_is_the_one_that_commit_buys(void **state) {
    const char *const texts[] = {YEAR STEADY, YEAR STEADY "[commit]\nupfront = 0\n",
                                 YEAR "cost_of_capital = 40%\n" STEADY, YEAR STEADY "[commit]\noption = csp-1y-no\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        assert_string_equal(test_figure(&capacity_screen, texts[i], NULL, "cheapest").text,
                            test_figure(&commit_screen, texts[i], NULL, "best.option").text);
    assert_says(YEAR STEADY "[commit]\nfrom = 2027-04\n", NULL, "in Apr 2027");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_way_has_its_own_price),
        cmocka_unit_test(the_discount_reaches_only_aws),
        cmocka_unit_test(a_gain_on_other_items_is_no_part_of_the_price),
        cmocka_unit_test(a_term_is_paid_for_every_hour),
        cmocka_unit_test(unsuitable_ways_are_marked),
        cmocka_unit_test(a_minimum_spend_keeps_it_on_aws),
        cmocka_unit_test(a_move_pays_for_its_data),
        cmocka_unit_test(other_regions_are_priced),
        cmocka_unit_test(a_run_on_auto_is_compared),
        cmocka_unit_test(a_run_keeps_its_chips_on_leaving_a_fleet),
        cmocka_unit_test(work_that_cannot_follow_its_fleet_is_named),
        cmocka_unit_test(every_way_runs_for_a_blocks_hours),
        cmocka_unit_test(every_sort_of_set_days_is_kept),
        cmocka_unit_test(a_commitment_covers_set_days_hour_by_hour),
        cmocka_unit_test(a_later_blocks_start_leaves_earlier_months_alone),
        cmocka_unit_test(no_block_is_set_against_more_days_than_aws_sells),
        cmocka_unit_test(a_paid_block_is_kept),
        cmocka_unit_test(no_block_is_booked_in_the_past),
        cmocka_unit_test(a_measured_speed_keeps_its_type),
        cmocka_unit_test(a_dated_block_has_a_chart),
        cmocka_unit_test(the_saving_is_the_gap_and_its_knock_on_effects),
        cmocka_unit_test(a_row_taken_for_a_block_keeps_its_days),
        cmocka_unit_test(the_selected_rows_catch_is_whole),
        cmocka_unit_test(a_long_note_leaves_its_row_in_view),
        cmocka_unit_test(the_main_thread_reads_no_other_region),
        cmocka_unit_test(another_clouds_machine_is_set_against_aws),
        cmocka_unit_test(leaving_sagemaker_is_said),
        cmocka_unit_test(the_published_block_costs_what_aws_says),
        cmocka_unit_test(taking_a_row_saves_what_it_showed),
        cmocka_unit_test(the_winner_changes_at_each_crossover),
        cmocka_unit_test(a_commitment_is_owed_at_any_utilization),
        cmocka_unit_test(the_crossover_holds_in_the_forecast),
        cmocka_unit_test(a_quote_is_typed_and_taken_on_the_screen),
        cmocka_unit_test(no_term_is_advised_for_what_advice_changes),
        cmocka_unit_test(the_term_is_the_one_that_commit_buys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

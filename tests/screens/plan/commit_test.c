#include "tests/support/driver.h"

#include "core/analysis/capacity/capacity.h"
#include "core/analysis/commit/commit.h"
#include "core/items/commitment/commitment.h"
#include "core/items/fleet/fleet.h"
#include "screens/plan/advice/advice.h"

/* Made-up prices: $1 on demand, $0.70 under a Compute plan, and at best $0.60 or $0.50 reserved. */
static const char PRICES[] = "service,region,instance,option,usd_per_hour\n"
                             "ec2,us-east-1,r5.4xlarge,on-demand,1.00\n"
                             "ec2,us-east-1,r5.4xlarge,csp-1y-no,0.70\n"
                             "ec2,us-east-1,r5.4xlarge,ri-1y-all,0.60\n"
                             "ec2,us-east-1,r5.4xlarge,ri-3y-no,0.50\n"
                             "ec2,us-east-1,r5.4xlarge,ri-1y-no,0.90\n"
                             "ec2,us-east-1,r5.4xlarge,ri-3y-all,0.80\n";

#define OFFICE "[group day]\nusers = 10\nhours = 170\nschedule = office\ninstance = r5.4xlarge\n"

/* A year of `users` instances that are always on, and then `rest`. Good until the next call. */
static const char *plan_text(const char *users, const char *rest) {
    static char text[1000];
    g_snprintf(text, sizeof text,
               "[advise]\nforbid = instance\n[plan]\nstart = 2027-01\nmonths = 12\nprices = aws-2026\n"
               "[group steady]\nusers = %s\nhours = 730\ninstance = r5.4xlarge\n%s",
               users, rest);
    return text;
}

static double figure(const char *plan, const char *name) {
    return g_ascii_strtod(test_figure(&commit_screen, plan, NULL, name).text, NULL);
}

static double report_value(const char *plan, const char *name) {
    g_autoptr(Scenario) scenario = test_scenario(plan);
    Request request = {.plan = scenario->plan, .ledger = scenario->ledger};
    g_autoptr(Report) report = screen_report(&commit_screen, &request, NULL);
    return report_number(report, name).value;
}

static void assert_verdict(const char *plan, const char *part) {
    g_autoptr(Scenario) scenario = test_scenario(plan);
    Request request = {.plan = scenario->plan, .ledger = scenario->ledger, .table = ALL_TABLES, .explain = true};
    g_autoptr(Report) report = screen_report(&commit_screen, &request, NULL);
    assert_contains(report->verdict, part);
}

static void assert_advice_says(const char *plan, const char *part) {
    g_autoptr(Scenario) scenario = test_scenario(plan);
    Request request = {.plan = scenario->plan, .ledger = scenario->ledger};
    g_autoptr(Report) report = screen_report(&advice_screen, &request, NULL);
    assert_contains(report->verdict, part);
}

static void assert_remark(const char *plan, const char *part) {
    g_autoptr(Scenario) scenario = test_scenario(plan);
    Request request = {.plan = scenario->plan, .ledger = scenario->ledger};
    g_autoptr(Report) report = screen_report(&commit_screen, &request, NULL);
    g_autoptr(GString) all = g_string_new(NULL);
    for (int i = 0; i < (int)report->notes.list->len; i++)
        g_string_append(all, notes_at(&report->notes, i)->text);
    assert_contains(all->str, part);
}

static void a_plan_covers_the_steady_load_and_not_the_peak(void **state) {
    const char *plan = plan_text("4", OFFICE "[commit]\noption = csp-1y-no\n");
    assert_near(figure(plan, "best.hourly"), 4 * 0.7, 1e-9);
    assert_near(figure(plan, "best.count"), 0, 0);
    assert_near(figure(plan, "best.saving"), 4 * 0.3 * 8760, 0.005);
    /* A month has 2,920 steady hours and 1,700 in the office. */
    assert_near(figure(plan, "coverage"), 100 * 2920.0 / 4620, 1e-6);
    assert_near(figure(plan, "savings_rate"), 100 * 0.3 * 2920 / 4620, 1e-6);
    assert_near(figure(plan, "utilization"), 100, 1e-6);
    /* 70% of 12 months is 8.4. */
    assert_near(figure(plan, "break_even"), 9, 0);
    assert_near(figure(plan, "exit.resale"), 0, 0);
    assert_near(figure(plan, "exit.cost"), 2.8 * 4380, 0.005);
}

static void assert_word(const char *plan, const char *name, const char *word) {
    assert_string_equal(test_figure(&commit_screen, plan, NULL, name).text, word);
}

/* Four instances that are always on, with more [plan] settings. Good until the next call. */
static const char *plan_with(const char *settings, const char *rest) {
    static char text[1000];
    g_snprintf(text, sizeof text,
               "[advise]\nforbid = instance\n[plan]\nstart = 2027-01\nprices = aws-2026\n%s\n"
               "[group steady]\nusers = 4\nhours = 730\ninstance = r5.4xlarge\n%s",
               settings, rest);
    return text;
}

static void the_term_fits_the_horizon_and_the_others_stand_beside_it(void **state) {
    const char *plan = plan_text("4", "");
    assert_word(plan, "best.option", "ri-1y-all");
    assert_verdict(plan, "with $21,024 up front");
    assert_word(plan, "longer.option", "ri-3y-no");
    assert_near(figure(plan, "longer.owed"), 2 * 2 * 8760, 0.005);
    assert_remark(plan, "$35,040 still owed");
    assert_word(plan, "flexible.option", "csp-1y-no");
    assert_near(figure(plan, "flexible.cost"), 4 * (0.7 - 0.6) * 8760, 0.005);
    assert_word(plan_with("months = 35", ""), "best.option", "ri-1y-all");
    assert_word(plan_with("months = 36", ""), "best.option", "ri-3y-no");
}

static void the_next_plan_starts_when_the_old_one_ends(void **state) {
    const char *plan = plan_text("4", "[commitment old]\noption = csp-1y-no\nhourly = 2.1\nfrom = 2026-06\n");
    /* One instance is uncovered from January, and three more from June. */
    assert_word(plan, "best.from", "2027-06");
    assert_near(figure(plan, "best.saving"), 3 * 0.4 * 8760, 0.005);
    assert_verdict(plan, "2 purchases save $14,016");
}

static void flexibility_without_a_rate_says_so(void **state) {
    const char *plan = plan_text("4", "[group gpu]\nusers = 1\nhours = 730\ninstance = p5en.48xlarge\n");
    assert_remark(plan, "no rate for some of this usage");
}

static void dear_money_is_not_paid_up_front(void **state) {
    double months = 0;
    for (int month = 0; month < 12; month++)
        months += pow(1.6, -month / 12.0);
    /* That is 9.76: $0.70 in each of them is less than $0.60 in 12 at once. */
    const char *plan = plan_with("cost_of_capital = 60%", "");
    assert_word(plan, "best.option", "csp-1y-no");
    assert_near(figure(plan, "best.worth"), 4 * 0.3 * 730 * months, 0.005);
    assert_word(plan_with("cost_of_capital = 10%", ""), "best.option", "ri-1y-all");
}

static void credits_are_not_thrown_away(void **state) {
    assert_verdict(plan_with("credits = 100000", ""), "credits pay for this usage");
    assert_word(plan_with("credits = 100000\ncredits_expire = 2027-04", ""), "best.from", "2027-05");
    /* Credits leave $15,040 of $35,040 to pay. Four reservations would cost $21,024, and strand them all. */
    const char *plan = plan_with("credits = 20000", "");
    assert_word(plan, "best.option", "csp-1y-no");
    assert_near(figure(plan, "best.worth"), 4 * 0.3 * 8760, 0.005);
}

static void resale_stops_at_the_marketplace_s_cap(void **state) {
    const char *plan = plan_text("40", "");
    assert_near(figure(plan, "exit.resale"), 50000 * 0.88, 0.005);
    assert_near(figure(plan, "exit.cost"), 24 * 4380 - 50000 * 0.88, 0.005);
}

static void nothing_is_bought_for_what_a_move_leaves(void **state) {
    /* Advice leaves SageMaker, where the book has no rate, for EC2. */
    const char *plan = plan_text("4", "platform = sagemaker\nmarkup = 25%\n");
    assert_verdict(plan, "First make Advice's move. Buy 4 × r5.4xlarge reservations");
    assert_word(plan_text("4", "platform = sagemaker\nmarkup = 25%\n[commit]\nbasis = plan\n"), "best.option", "none");
}

static void the_longest_term_wins_if_asked_and_is_still_owed(void **state) {
    const char *plan = plan_text("4", "[commit]\nyears = 3\n");
    assert_string_equal(test_figure(&commit_screen, plan, NULL, "best.option").text, "ri-3y-no");
    assert_near(figure(plan, "best.count"), 4, 0);
    assert_near(figure(plan, "best.hourly"), 2, 1e-9);
    assert_near(figure(plan, "best.saving"), 2 * 3 * 8760, 0.005);
    assert_near(figure(plan, "best.owed"), 2 * 2 * 8760, 0.005);
    assert_verdict(plan, "24 of them past the plan's end");
}

static void a_drop_in_usage_and_an_early_exit(void **state) {
    const char *plan = plan_text("4", "[commit]\nyears = 1\n");
    /* Four reservations cost $2.40 an hour, and then replace $3 or $2. */
    assert_near(figure(plan, "drop25.saving"), 0.6 * 8760, 0.005);
    assert_near(figure(plan, "drop50.saving"), -0.4 * 8760, 0.005);
    assert_near(figure(plan, "drop50.lost"), 2 * 8760, 0.005);
    assert_near(figure(plan, "exit.resale"), 2.4 * 4380 * 0.88, 0.005);
    assert_near(figure(plan, "exit.cost"), 2.4 * 4380 * 0.12, 0.005);
}

static void upfront_cash_limits_the_purchase(void **state) {
    /* One reservation is $5,256 up front. */
    assert_near(figure(plan_text("4", "[commit]\noption = ri-1y-all\nupfront = 11000\n"), "best.count"), 2, 0);
    assert_near(figure(plan_text("4", "[commit]\nyears = 1\nupfront = 0\n"), "best.hourly"), 2.8, 1e-9);
}

static void what_is_owned_comes_first(void **state) {
    const char *plan =
        plan_text("4", "[commitment old]\noption = ri-3y-no\ninstance = r5.4xlarge\ncount = 3\nfrom = 2026-01\n"
                       "[commit]\nyears = 1\n");
    assert_near(figure(plan, "best.count"), 1, 0);
    /* It runs through 2028. */
    assert_near(figure(plan, "owned.owed"), 3 * 0.5 * 8760, 0.005);
}

static void ranges_are_sized_against_draws(void **state) {
    /* With usage even over 0 to 100, the last reservation must be busy 60% of the time: 40 of them. They lose money
     * below 24 instances. Each tolerance is three standard errors of 200 draws. */
    const char *plan = plan_text("0..100", "[commit]\noption = ri-1y-all\n");
    assert_near(figure(plan, "best.count"), 40, 10.4);
    assert_near(figure(plan, "chance_of_loss"), 0.6 * figure(plan, "best.count"), 9);
    assert_verdict(plan, "% chance of a loss");
}

static void a_chance_is_given_only_where_the_covered_usage_has_a_range(void **state) {
    /* Reserved at 60% of the price, so it loses below 60% of the usage. The range is on something else. */
    const char *plan = plan_text("4", "[other Labels]\namount = 100..900\n");
    assert_false(isfinite(report_value(plan, "chance_of_loss")));
    assert_near(figure(plan, "safe_drop"), 40, 0.02);
    assert_verdict(plan, "loses money if usage falls by over 40%; the plan gives that usage no range");

    plan = plan_text("40", "[group few]\nusers = 1..2\nhours = 730\ninstance = r5.4xlarge\n");
    assert_false(isfinite(report_value(plan, "chance_of_loss")));
    assert_verdict(plan, "gives most of that usage no range");

    plan = plan_text("90..100", "");
    assert_near(report_value(plan, "chance_of_loss"), 0, 0);
    assert_verdict(plan, "in none of 200 simulations");

    /* At 90% of the price the margin is a tenth, and at 50% a half. */
    assert_near(figure(plan_text("4", "[commit]\noption = ri-1y-no\n"), "safe_drop"), 10, 0.02);
    assert_near(figure(plan_text("4", "[commit]\noption = ri-3y-no\n"), "safe_drop"), 50, 0.02);
}

static void a_move_that_is_still_open_comes_before_the_purchase(void **state) {
    static const char plan[] = "[plan]\nstart = 2027-01\nprices = aws-2026\n"
                               "[group Lab]\nusers = 10\nhours = 730\nidle = 50%\ninstance = r5.4xlarge\n"
                               "[advise]\nforbid = instance\n";
    g_autofree char *unticked = g_strconcat(plan, "take = commitment\n", NULL);
    g_autofree char *as_it_stands = g_strconcat(plan, "[commit]\nbasis = plan\n", NULL);
    assert_verdict(plan, "First make Advice's move.");
    assert_verdict(unticked, "Before buying, decide on \"Stop idle time\" for Lab");
    assert_advice_says(unticked, "Before buying, decide on \"Stop idle time\" for Lab");
    assert_verdict(as_it_stands, "make any of Advice's moves before buying");
}

static void advice_lists_the_cloud_that_capacity_advises_for_a_block(void **state) {
    const char *plan =
        "[plan]\nstart = 2027-01\nprices = aws-2026-12\ntax = 10%\n[fleet Run]\ncount = 4\ninstance = p5.48xlarge\n"
        "pricing = capacity-block\nblock_start = 2027-03-01\nblock_days = 56\n";
    g_autoptr(Scenario) scenario = test_scenario(plan);
    g_autoptr(Advice) advice = advice_new(scenario->plan, NULL);
    g_autoptr(Capacity) capacity =
        capacity_compare(scenario->plan, plan_find(scenario->plan, &fleet_kind, "Run"), scenario->plan->book, NULL);
    const Move *move = move_at(advice->worth_testing, 0);
    assert_contains(move->title, capacity_way(capacity, 0)->name);
    assert_near(money_usd(move_saving(move)), capacity_way(capacity, 0)->saving, 0.005);
    Request request = {.plan = scenario->plan, .ledger = scenario->ledger, .table = "testing"};
    g_autoptr(Report) report = screen_report(&advice_screen, &request, NULL);
    assert_int_equal(table_row(report_shown_table(report, NULL), 0)->cells[2].number.estimated,
                     capacity_way(capacity, 0)->estimated);
}

static void estimated_cash_is_marked_on_both_screens(void **state) {
    const char *plan = "[plan]\nprices = aws-2026\n[advise]\nforbid = instance, provider\n"
                       "[group a]\nusers = 1\nhours = 730\ninstance = g5.xlarge\n";
    assert_verdict(plan, "with ~$");
    assert_advice_says(plan, "with ~$");
    assert_verdict(plan_text("4", ""), "with $21,024 up front");
    assert_advice_says(plan_text("4", ""), "with $21,024 up front");
}

static void a_missing_or_estimated_rate_is_named(void **state) {
    const char *plan = plan_text("4", "[commit]\noption = csp-3y-all\n");
    assert_verdict(plan, "has no rate for Compute Savings Plan, 3 years, all up front");
    assert_near(figure(plan, "best.hourly"), 0, 0);
    assert_verdict("[plan]\nprices = aws-2026\n[group a]\nusers = 1\nhours = 730\ninstance = g5.xlarge\n",
                   "at an estimated rate");
    g_autofree char *error = test_plan_error("[commit]\noption = spot\n");
    assert_contains(error, "spot is not a commitment");
}

static void the_ladder_follows_a_step_in_usage(void **state) {
    g_autoptr(Scenario) scenario = test_scenario(plan_text("4; 10 from 2027-07", "[commit]\nyears = 1\n"));
    g_autoptr(CommitAdvice) advice = commit_run(scenario->plan, NULL);
    const Purchase *rungs = (const Purchase *)advice->ladder->data;
    assert_int_equal(advice->ladder->len, 2);
    assert_near(rungs[0].commitment.size, 4, 0);
    assert_int_equal(rungs[1].commitment.first, month_of(2027, 7));
    assert_near(rungs[1].commitment.size, 6, 0);
    assert_near(rungs[1].saving, 6 * 0.4 * 8760, 0.005);
}

static void the_week_follows_the_schedule(void **state) {
    g_autoptr(Scenario) scenario = test_scenario(plan_text("4", OFFICE));
    g_autoptr(CommitAdvice) advice = commit_run(scenario->plan, NULL);
    assert_near(advice->week[3].usage_usd, 4, 1e-9);
    /* 1,700 hours over the office's 40 in every 168. */
    assert_near(advice->week[10].usage_usd, 4 + 1700 / (730 * 40.0 / 168), 1e-9);
    assert_near(advice->week[10].covered_usd, 4, 1e-9);
}

static App *open_on(const char *plan) {
    App *app = driver_start(plan, 80, 24);
    app_open_page(app, &commit_page);
    app_draw(app, 80, 24);
    driver_settle(app);
    return app;
}

static double total_of(const App *app) {
    return ledger_total(session_scenario(app->session)->ledger, VIEW_AMORTIZED).value;
}

static void enter_adds_the_purchase_and_undo_removes_it(void **state) {
    g_autoptr(App) app = open_on(plan_text("4", OFFICE));
    double before = total_of(app);
    driver_snapshots(app, "commit");
    driver_keys(app, "Enter");
    driver_settle(app);
    assert_near(before - total_of(app), 4 * 0.4 * 8760, 0.1);
    assert_shows(app, "Buy nothing");
    driver_keys(app, "u");
    assert_near(total_of(app), before, 0);
}

static void enter_makes_the_moves_that_the_purchase_counts_on(void **state) {
    g_autoptr(App) app = open_on(plan_text("4", "platform = sagemaker\nmarkup = 25%\n"));
    driver_keys(app, "Enter");
    assert_near(total_of(app), 4 * 0.6 * 8760, 0.1);
}

static void a_ladder_is_one_edit(void **state) {
    g_autoptr(App) app = open_on(plan_text("4; 10 from 2027-07", "[commit]\nyears = 1\n"));
    double before = total_of(app);
    driver_keys(app, "t Enter");
    assert_near(before - total_of(app), 0.4 * (4 * 8760 + 6 * 4380), 0.1);
    driver_keys(app, "u");
    assert_null(plan_find(app_plan(app), &commitment_kind, NULL));
}

static void an_empty_plan_says_what_the_page_is_for(void **state) {
    g_autoptr(App) app = open_on("[plan]\n");
    assert_shows(app, "This page finds");
}

static void the_plan_s_own_limit_can_be_lifted(void **state) {
    g_autoptr(App) app = driver_start(plan_text("4", "[commit]\nupfront = 11000\n"), 80, 24);
    driver_keys(app, "7");
    assert_shows(app, "up front 11000");
    driver_keys(app, "c ^U Enter");
    assert_hides(app, "up front 11000");
}

static void a_minimum_spend_caps_the_saving(void **state) {
    /* On demand is $35,040, so $5,040 can be saved: by a plan for 5,040 ÷ (0.3 × 8,760) instances, without cash. */
    const char *plan = plan_with("minimum_spend = 30000", "");
    assert_near(figure(plan, "best.saving"), 5040, 0.005);
    assert_near(figure(plan, "best.hourly"), 0.7 * 5040 / (0.3 * 8760), 0.001);
    assert_near(figure(plan, "drop25.saving"), 0, 0.005);
    assert_verdict(plan, "over 12 months. The minimum spend caps the saving.");
    /* Support counts towards the minimum: 35,040 − 33,000 ÷ 1.1. */
    assert_near(figure(plan_with("minimum_spend = 33000\nsupport = 10%", ""), "best.saving"), 5040, 0.005);
    assert_near(figure(plan_with("minimum_spend = 30000\nmonths = 36", ""), "best.saving"), 3 * 5040, 0.005);
    assert_near(figure(plan_with("minimum_spend = 30000\nmonths = 6", ""), "best.saving"), 5040, 0.005);
    assert_near(figure(plan_with("minimum_spend = 20000", ""), "best.saving"), 4 * 0.4 * 8760, 0.005);
    assert_verdict(plan_with("minimum_spend = 40000", ""), "Buy nothing: the plan is short of its minimum spend");
}

static void without_a_flexible_plan_the_alternative_is_on_demand(void **state) {
    /* Busy for 108 hours of 168, four instances repay $0.60 an hour, but not $0.70. */
    const char *plan = "[advise]\nforbid = instance\n[plan]\nstart = 2027-01\nprices = aws-2026\n"
                       "[fleet F]\ncount = 4\nschedule = Mon-Sat 00-18\ninstance = r5.4xlarge\n";
    assert_word(plan, "flexible.option", "on-demand");
    assert_near(figure(plan, "flexible.cost"), 4 * (108.0 / 168 - 0.6) * 8760, 0.005);
    assert_remark(plan, "Staying on demand gives up $1,502 a year");
}

static void an_idle_cluster_is_named_before_it_is_paid_for(void **state) {
    /* Of its 730 hours a month, its share takes 365 and the group 73. */
    const char *plan = "[advise]\nforbid = instance\n[plan]\nstart = 2027-01\nprices = aws-2026\n"
                       "[fleet Pool]\ncount = 1\ninstance = r5.4xlarge\nshares = 50% Vision\n"
                       "[group G]\nusers = 1\nhours = 73\non_fleet = Pool\n";
    assert_verdict(plan, "commits to Pool, which is 40% idle");
    assert_advice_says(plan, "commits to Pool, which is 40% idle");
}

static void advice_gives_a_purchase_the_same_saving(void **state) {
    /* Four reservations save $14,016 in their year: half of it within the plan, and 10% tax on that. */
    const char *plan = plan_with("months = 6\ntax = 10%", "");
    assert_near(figure(plan, "best.saving"), 14016, 0.005);
    g_autoptr(Scenario) scenario = test_scenario(plan);
    Request request = {.plan = scenario->plan, .ledger = scenario->ledger, .table = ADVICE_PLAN_TABLE};
    g_autoptr(Report) report = screen_report(&advice_screen, &request, NULL);
    const Table *table = report_shown_table(report, NULL);
    const double savings[] = {14016, -7008, 700.8, 7708.8};
    assert_int_equal(table_height(table), G_N_ELEMENTS(savings));
    for (int i = 0; i < table_height(table); i++)
        assert_near(table_row(table, i)->cells[STEP_SAVING].number.value, savings[i], 0.05);
    request.table = "combination";
    g_autoptr(Report) steps = screen_report(&advice_screen, &request, NULL);
    table = report_shown_table(steps, NULL);
    assert_int_equal(table_height(table), 3);
    for (int i = 0; i < table_height(table); i++)
        assert_near(table_row(table, i)->cells[2].number.value, savings[i], 0.05);
    request.is_for_script = true;
    g_autoptr(Report) for_script = screen_report(&advice_screen, &request, NULL);
    assert_near(table_row(report_shown_table(for_script, NULL), 0)->cells[2].number.value, 7708.8, 0.05);
}

static void assert_takes(const char *plan, const char *ticks) {
    assert_string_equal(test_figure(&advice_screen, plan, NULL, "plan.take").text, ticks);
}

#define ADVISE(fields) "[plan]\nstart = 2027-01\nprices = aws-2026\n[advise]\nforbid = instance\n" fields "\n"
#define STEPPED \
    "[commit]\noption = csp-1y-no\n[group A]\nusers = 10; 20 from 2027-07\nhours = 730\ninstance = r5.4xlarge\n"
#define IDLING(name) "[group " name "]\nusers = 10\nhours = 730\nidle = 20%\ninstance = r5.4xlarge\n"

static void a_target_buys_only_what_it_needs(void **state) {
    /* Of 180 instance-months at 30% off, January's purchase covers 120 and saves 20%, and July's 60 for 10% more. */
    assert_takes(ADVISE("cut = 15%") STEPPED, "commitment 1");
    assert_takes(ADVISE("cut = 25%") STEPPED, "commitment 2");
    /* 120 × 730 h × $0.30. */
    assert_string_equal(test_figure(&advice_screen, ADVISE("take = commitment 1") STEPPED, NULL, "plan.saving").text,
                        "26280.00");
    /* One purchase would do, but so do two moves that bind nobody. */
    assert_takes(ADVISE("cut = 15%") IDLING("A") IDLING("B"), "idle A, idle B");
}

static void a_trifling_purchase_is_left_out(void **state) {
    /* On average it covers $513 a month for $511, which saves 0.4% of what is owed. */
    const char *thin = ADVISE("") "[commit]\noption = csp-1y-no\n[group A]\nusers = 1\nhours = 730; 296 from 2027-07\n"
                                  "instance = r5.4xlarge\n";
    assert_verdict(thin, "Buy nothing");
    assert_takes(thin, "none");
    /* At most $3,504 a year, of $60M. */
    const char *vast = plan_text("1", "[other Data]\namount = 5M\n");
    assert_verdict(vast, "enough to be worth signing");
    assert_takes(vast, "none");
}

int main(void) {
    g_autofree char *prices = test_file("round.csv", PRICES);
    catalog_overlay(test_setting()->catalog, prices);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plan_covers_the_steady_load_and_not_the_peak),
        cmocka_unit_test(the_term_fits_the_horizon_and_the_others_stand_beside_it),
        cmocka_unit_test(the_next_plan_starts_when_the_old_one_ends),
        cmocka_unit_test(flexibility_without_a_rate_says_so),
        cmocka_unit_test(dear_money_is_not_paid_up_front),
        cmocka_unit_test(credits_are_not_thrown_away),
        cmocka_unit_test(resale_stops_at_the_marketplace_s_cap),
        cmocka_unit_test(nothing_is_bought_for_what_a_move_leaves),
        cmocka_unit_test(the_longest_term_wins_if_asked_and_is_still_owed),
        cmocka_unit_test(a_drop_in_usage_and_an_early_exit),
        cmocka_unit_test(upfront_cash_limits_the_purchase),
        cmocka_unit_test(what_is_owned_comes_first),
        cmocka_unit_test(ranges_are_sized_against_draws),
        cmocka_unit_test(a_chance_is_given_only_where_the_covered_usage_has_a_range),
        cmocka_unit_test(a_move_that_is_still_open_comes_before_the_purchase),
        cmocka_unit_test(advice_lists_the_cloud_that_capacity_advises_for_a_block),
        cmocka_unit_test(estimated_cash_is_marked_on_both_screens),
        cmocka_unit_test(a_missing_or_estimated_rate_is_named),
        cmocka_unit_test(the_ladder_follows_a_step_in_usage),
        cmocka_unit_test(the_week_follows_the_schedule),
        cmocka_unit_test(enter_adds_the_purchase_and_undo_removes_it),
        cmocka_unit_test(enter_makes_the_moves_that_the_purchase_counts_on),
        cmocka_unit_test(a_ladder_is_one_edit),
        cmocka_unit_test(an_empty_plan_says_what_the_page_is_for),
        cmocka_unit_test(the_plan_s_own_limit_can_be_lifted),
        cmocka_unit_test(a_minimum_spend_caps_the_saving),
        cmocka_unit_test(without_a_flexible_plan_the_alternative_is_on_demand),
        cmocka_unit_test(an_idle_cluster_is_named_before_it_is_paid_for),
        cmocka_unit_test(advice_gives_a_purchase_the_same_saving),
        cmocka_unit_test(a_target_buys_only_what_it_needs),
        cmocka_unit_test(a_trifling_purchase_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* One user on p3.2xlarge, at $3.06 an hour for 12 months, costs $36.72 for each hour a month.
 *
 * Tolerances are four standard errors of 10,000 draws. For a quantile p that is 4 × √(p(1 − p)) ÷ 100 ÷ density. */
#include "core/analysis/risk.h"

#include "core/items/group/group.h"
#include "tests/support/costs.h"

#define GROUP(name, users, hours) "[group " name "]\nusers = " users "\nhours = " hours "\ninstance = p3.2xlarge\n"

static const double USD_AN_HOUR = 36.72;

static Risk *drawn_on(const char *text, int threads) {
    g_autoptr(Scenario) scenario = test_scenario(text);
    return risk_run(scenario->plan, (RiskOptions){.threads = threads});
}

static Risk *drawn(const char *text) {
    return drawn_on(text, 0);
}

static double share_of(const Risk *risk, int draws) {
    return (double)draws / risk->draws;
}

/* F(x) is (x − 700)² ÷ (700 × 200) up to the peak, and 1 − (1400 − x)² ÷ (700 × 500) after it. */
static void a_quantile_inverts_the_distribution(void **state) {
    const Field *hours = &group_kind.fields[GROUP_HOURS];
    Step step = {.range = RANGE_TRIANGULAR, .driver = NO_DRIVER, .low = 700, .number = 900, .high = 1400};
    assert_near(risk_step_value(hours, &step, 1.0 / 14), 800, 1e-9);
    assert_near(risk_step_value(hours, &step, 2.0 / 7), 900, 1e-9);
    assert_near(risk_step_value(hours, &step, 31.0 / 35), 1200, 1e-9);
    step.range = RANGE_UNIFORM;
    assert_near(risk_step_value(hours, &step, 0.25), 875, 1e-9);
}

static void a_uniform_range(void **state) {
    g_autoptr(Risk) risk = drawn(YEAR_2027 GROUP("A", "1", "100..200"));
    assert_near(risk->total[RISK_P10] / USD_AN_HOUR, 110, 1.2);
    assert_near(risk->total[RISK_P50] / USD_AN_HOUR, 150, 2);
    assert_near(risk->total[RISK_P90] / USD_AN_HOUR, 190, 1.2);
    /* One draw holds all year; drawn anew each month, the total would be far narrower than the months. */
    assert_near(risk->months[7][RISK_P90] * 12, risk->total[RISK_P90], 1e-6);
    for (int bin = 0; bin < RISK_BINS; bin++)
        assert_near(share_of(risk, risk->bins[bin]), 1.0 / RISK_BINS, 0.0072);
}

/* P10 = 700 + √14,000; P90 = 1400 − √35,000; the mean is (700 + 900 + 1400) ÷ 3. */
static void a_triangular_range(void **state) {
    g_autoptr(Risk) risk = drawn(YEAR_2027 GROUP("A", "1", "700..900..1400"));
    assert_near(risk->total[RISK_P10] / USD_AN_HOUR, 818.32, 7.1);
    assert_near(risk->total[RISK_P90] / USD_AN_HOUR, 1212.92, 11.3);
    assert_near(risk->sum / risk->draws / USD_AN_HOUR, 1000, 5.9);
}

/* A third of the draws each. */
static void whole_numbers_are_equally_likely(void **state) {
    g_autoptr(Risk) risk = drawn(YEAR_2027 GROUP("A", "1..3", "100"));
    for (int level = 0; level < RISK_LEVELS; level++)
        assert_near(risk->total[level], 3672 * (level + 1), 1e-6);
    assert_near(share_of(risk, risk->bins[0]), 1.0 / 3, 0.0189);
    assert_near(share_of(risk, risk->bins[RISK_BINS - 1]), 1.0 / 3, 0.0189);
}

/* Either way the hours are uniform on 200..400. Two independent halves would put P90 at 400 − √2,000 = 355. */
static void dated_steps_and_a_driver_s_users_move_together(void **state) {
    g_autoptr(Risk) steps = drawn(YEAR_2027 GROUP("A", "1", "100..200; 300..600 from 2027-07"));
    g_autoptr(Risk) driven =
        drawn(YEAR_2027 "[driver d]\nvalue = 1..2\n" GROUP("A", "1", "100 * d") GROUP("B", "1", "100 * d"));
    g_autoptr(Risk) apart = drawn(YEAR_2027 GROUP("A", "1", "100..200") GROUP("B", "1", "100..200"));
    assert_near(steps->total[RISK_P90] / USD_AN_HOUR, 380, 2.4);
    assert_near(driven->total[RISK_P90] / USD_AN_HOUR, 380, 2.4);
    assert_near(apart->total[RISK_P90] / USD_AN_HOUR, 355.28, 2.7);
}

/* Another item, placed first and with a range of its own that costs nothing, shifts every level by its $3,672. */
static void a_field_draws_the_same_whatever_else_is_in_the_plan(void **state) {
    g_autoptr(Risk) base = drawn(YEAR_2027 GROUP("A", "1", "100..200"));
    g_autoptr(Risk) more = drawn(YEAR_2027 GROUP("B", "1", "100") "idle = 10%..50%\n" GROUP("a", "1", "100..200"));
    for (int level = 0; level < RISK_LEVELS; level++)
        assert_near(more->total[level] - base->total[level], 3672, 1e-6);
}

static void the_thread_count_changes_nothing(void **state) {
    const char *plan = YEAR_2027 GROUP("A", "1..9", "100..200") "growth = 0%..50%\n";
    g_autoptr(Risk) one = drawn_on(plan, 1);
    g_autoptr(Risk) many = drawn_on(plan, 7);
    assert_true(one->sum == many->sum);
    assert_memory_equal(one->months, many->months, sizeof one->months);
    assert_memory_equal(one->bins, many->bins, sizeof one->bins);
}

/* Variances go with the square of the width: 200² to 100², or 80% to 20%. */
static void the_wider_range_drives_the_spread(void **state) {
    g_autoptr(Risk) risk = drawn(YEAR_2027 GROUP("A", "1", "100..200") GROUP("B", "1", "100..300"));
    const RiskInput *inputs = &g_array_index(risk->inputs, RiskInput, 0);
    assert_int_equal(inputs[0].item, 2);
    assert_near(inputs[0].share, 0.8, 0.015);
    assert_near(inputs[1].share, 0.2, 0.03);
}

/* A sure $3,672 passes a budget drawn from 3,000..4,000 in 67.2% of draws, and never passes one that it equals. */
static void the_budget_may_be_a_range(void **state) {
    g_autoptr(Risk) ranged = drawn(YEAR_2027 "budget = 3000..4000\n" GROUP("A", "1", "100"));
    g_autoptr(Risk) met = drawn(YEAR_2027 "budget = 3672\n" GROUP("A", "1", "100"));
    assert_near(share_of(ranged, ranged->over_budget), 0.672, 0.0188);
    assert_int_equal(met->over_budget, 0);
    assert_int_equal(met->draws, 1);
}

/* 10% × d passes 100% when d is above 10: a quarter of 4..12. */
static void draws_out_of_bounds_are_counted(void **state) {
    g_autoptr(Risk) risk = drawn(YEAR_2027 "discount = 10% * d\n[driver d]\nvalue = 4..12\n" GROUP("A", "1", "100"));
    assert_near(share_of(risk, risk->failures), 0.25, 0.0174);
    assert_contains(risk->failure, "plan.discount");
}

/* No GPU in the 2021 book that auto can take has more than 32 GB, and a third of 10..43 asks for more. */
static void draws_without_a_price_are_counted(void **state) {
    g_autoptr(Risk) risk = drawn(YEAR_2027 "[group A]\nusers = 1\nhours = 1\ninstance = auto\ngpu_memory = 10..43\n");
    assert_near(share_of(risk, risk->failures), 1.0 / 3, 0.0189);
    assert_contains(risk->failure, "auto finds no");
}

/* A vCPU-hour on Arm is $0.03238, so 1,000 runs a month cost $388.56 a year for each. A wins the forecast at 2 hours,
 * but B takes over in the quarter of the draws where A needs more than 2.5. */
static void each_draw_pays_for_its_own_cheapest_algorithm(void **state) {
    g_autoptr(Risk) risk = drawn("[plan]\nstart = 2027-01\n"
                                 "[algorithm A]\nvcpu_hours = 1..3\nmemory = 0\nruns = 1000\n"
                                 "[algorithm B]\nvcpu_hours = 2.5\nmemory = 0\n");
    assert_near(risk->total[RISK_P10] / 388.56, 1.2, 0.024);
    assert_near(risk->total[RISK_P90], 971.40, 1e-6);
}

/* A month of `hours` on one machine, with a budget of 210 hours. Each name gives other draws. */
static Risk *drawn_product(int name, const char *hours) {
    g_autoptr(GString) plan =
        g_string_new("[plan]\nstart = 2027-01\nmonths = 1\nprices = aws-2021\nbudget = 642.60\n"
                     "[driver d#]\nvalue = 0..1\n[driver e#]\nvalue = 0..1\n" GROUP("G#", "1", "@"));
    g_string_replace(plan, "@", hours, 0);
    g_string_replace(plan, "#", label_printf("%d", name).text, 0);
    return drawn(plan->str);
}

/* The chance that a product of two or three draws from 0..1 is at most x. */
static double product_below(int factors, double x) {
    return x * (1 - log(x) + (factors == 3 ? pow(log(x), 2) / 2 : 0));
}

/* The figures' mean squared error, in standard errors of 10,000 plain draws. For such draws it is 1. */
static double squared_error(const Risk *risk, int factors) {
    double over = 1 - product_below(factors, 0.3);
    double squares = pow(share_of(risk, risk->over_budget) - over, 2) / (over * (1 - over));
    for (int level = 0; level < RISK_LEVELS; level++) {
        double wanted = 0.1 + 0.4 * level;
        squares += pow(product_below(factors, risk->total[level] / (700 * 3.06)) - wanted, 2) / (wanted * (1 - wanted));
    }
    return squares * 10000 / (RISK_LEVELS + 1);
}

/* The guess knows what two inputs do together, but not three. A mean of 1 would be known here to about 0.2. */
static void a_product_is_more_exact_than_from_ten_thousand_draws(void **state) {
    enum { NAMES = 12 };
    double of_two = 0;
    double of_three = 0;
    for (int name = 0; name < NAMES; name++) {
        g_autoptr(Risk) two = drawn_product(name, "0..700 * d#");
        g_autoptr(Risk) three = drawn_product(name, "0..700 * d# * e#");
        assert_int_equal(two->draws, 1000);
        assert_in_range(three->draws, 1500, 10000);
        of_two += squared_error(two, 2) / NAMES;
        of_three += squared_error(three, 3) / NAMES;
    }
    assert_true(of_two < 0.6);
    assert_true(of_three < 0.9);
}

/* With x and y from 0..1, xy has the variance 1/9 − 1/16 = 7/144, and each explains (1/2)² × 1/12 = 3/144 of it. */
static void each_of_two_factors_has_three_sevenths_of_the_spread(void **state) {
    g_autoptr(Risk) risk = drawn_product(1, "0..700 * d#");
    for (int i = 0; i < 2; i++)
        assert_near(g_array_index(risk->inputs, RiskInput, i).share, 3.0 / 7, 0.01);
}

/* A sum is guessed exactly, so the fewest draws do. A budget that is drawn is not in the guess at all. */
static void draws_go_on_until_the_figures_are_settled(void **state) {
    g_autoptr(Risk) sum = drawn(YEAR_2027 GROUP("A", "1", "100..200") GROUP("B", "1", "100..300"));
    g_autoptr(Risk) budget = drawn(YEAR_2027 "budget = 3000..4000\n" GROUP("A", "1", "100"));
    assert_int_equal(sum->draws, 1000);
    assert_int_equal(budget->draws, 10000);
    assert_false(sum->is_cut_short || budget->is_cut_short);
}

/* 24 million item-months are 4,000 draws of 50 items over 120 months, which cost $1,836,000. */
static void a_large_plan_stops_short(void **state) {
    g_autoptr(GString) plan =
        g_string_new("[plan]\nstart = 2027-01\nmonths = 120\nprices = aws-2021\nbudget = 1.5M..2M\n");
    for (int i = 0; i < 50; i++)
        g_string_append_printf(plan, GROUP("G%d", "1", "100"), i);
    g_autoptr(Risk) risk = drawn(plan->str);
    assert_int_equal(risk->draws, 4000);
    assert_true(risk->is_cut_short);
    assert_near(share_of(risk, risk->over_budget), 0.672, 0.019);
}

static void a_first_look_comes_before_each_plan_s_result(void **state) {
    g_autoptr(Scenario) one = test_scenario(YEAR_2027 GROUP("A", "1", "100..200"));
    g_autoptr(Scenario) other = test_scenario(YEAR_2027 GROUP("A", "1", "100..300"));
    g_autoptr(Risk) first = risk_improve(one->plan, NULL, NULL);
    g_autoptr(Risk) final = risk_improve(one->plan, first, NULL);
    g_autoptr(Risk) edited = risk_improve(other->plan, first, NULL);
    g_autoptr(Risk) direct = risk_run(one->plan, (RiskOptions){0});
    assert_int_equal(first->draws, 100);
    assert_near(first->total[RISK_P50] / USD_AN_HOUR, 150, 20);
    assert_non_null(edited->glanced);
    assert_null(final->glanced);
    assert_memory_equal(final->total, direct->total, sizeof direct->total);
}

static void a_cancelled_run_has_no_result(void **state) {
    g_autoptr(Scenario) scenario = test_scenario(YEAR_2027 GROUP("A", "1", "100..200"));
    gint cancelled = true;
    assert_null(risk_run(scenario->plan, (RiskOptions){.cancelled = &cancelled}));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_quantile_inverts_the_distribution),
                                       cmocka_unit_test(a_uniform_range),
                                       cmocka_unit_test(a_triangular_range),
                                       cmocka_unit_test(whole_numbers_are_equally_likely),
                                       cmocka_unit_test(dated_steps_and_a_driver_s_users_move_together),
                                       cmocka_unit_test(a_field_draws_the_same_whatever_else_is_in_the_plan),
                                       cmocka_unit_test(the_thread_count_changes_nothing),
                                       cmocka_unit_test(the_wider_range_drives_the_spread),
                                       cmocka_unit_test(the_budget_may_be_a_range),
                                       cmocka_unit_test(draws_out_of_bounds_are_counted),
                                       cmocka_unit_test(draws_without_a_price_are_counted),
                                       cmocka_unit_test(each_draw_pays_for_its_own_cheapest_algorithm),
                                       cmocka_unit_test(a_product_is_more_exact_than_from_ten_thousand_draws),
                                       cmocka_unit_test(each_of_two_factors_has_three_sevenths_of_the_spread),
                                       cmocka_unit_test(a_large_plan_stops_short),
                                       cmocka_unit_test(draws_go_on_until_the_figures_are_settled),
                                       cmocka_unit_test(a_first_look_comes_before_each_plan_s_result),
                                       cmocka_unit_test(a_cancelled_run_has_no_result)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

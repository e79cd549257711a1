/* Why the bill differs from the forecast. */
#include "tests/support/comparisons.h"

/* ---- Volume and price ---- */

/* 100 more hours at $2, and $0.50 more on all 400. */
static void hours_split_the_variance(void **state) {
    charge(SEP, (Billing){NULL, "g5.xlarge", 400, 2.5});
    pay(BILLED_USAGE, "AmazonS3", 30);
    compare(PLAN VISION GROUP("Unused", 1, "g6.xlarge"));
    assert_split("Vision", 200, 200, 0, 0);
    assert_split("Unused", -200, 0, 0, 0);
    assert_split(NULL, 0, 200, 0, 30);
    assert_near(comparison_to_date(comparison, ALL_LINES).share.value, 230.0 / 800, 1e-12);
}

static void another_type_is_mix(void **state) {
    charge(SEP, (Billing){"Vision", "g6e.xlarge", 300, 3});
    compare(PLAN VISION);
    assert_split("Vision", 0, 0, 300, 0);
}

static void a_month_without_hours_is_not_split(void **state) {
    charge(OCT, (Billing){"Vision", NULL, 1, 650});
    compare(PLAN VISION);
    assert_false(comparison->has_quantities);
    assert_split(NULL, 0, 0, 0, 50);
    charge(SEP, (Billing){"Vision", "g5.xlarge", 310, 2});
    compare(PLAN VISION);
    assert_split("Vision", 20, 0, 0, 50);
    assert_cents(comparison_quantity(comparison, line_of("Vision"), COUNT_HOURS, false), 300);
}

/* ---- Other types, slips and unplanned spend ---- */

static void a_type_beats_a_tag_that_only_names_a_cost_centre(void **state) {
    charge(SEP, (Billing){"Research", "g5.xlarge", 300, 2});
    charge(SEP, (Billing){"Research", "p5.48xlarge", 70, 50});
    charge(SEP, (Billing){"Platform", "p5.48xlarge", 30, 50});
    compare(PLAN VISION "cost_center = Research\n" GROUP("Cluster", 1, "p5.48xlarge") "cost_center = Platform\n");
    assert_actual("Vision", 600);
    assert_actual("Cluster", 5000);
}

static void a_shared_item_takes_its_part_of_a_centres_hours(void **state) {
    charge(SEP, (Billing){"Audio", "g5.xlarge", 175, 2});
    compare(PLAN VISION "shares = 25% Audio, 75% Video\n" SPEECH "cost_center = Audio\n");
    assert_actual("Vision", 150);
    assert_actual("Speech", 200);
}

static void unplanned_services_have_lines_of_their_own(void **state) {
    charge(SEP, (Billing){"Research", "g5.xlarge", 300, 2});
    charge(SEP, (Billing){"research", NULL, 1, 900, .service = "AmazonBedrock"});
    pay(BILLED_USAGE, "AmazonRDS", 30);
    charge(OCT, (Billing){NULL, NULL, 1, 12, .service = "Relational Database Service"});
    compare(PLAN VISION "cost_center = Research\n");
    assert_actual("Vision", 600);
    assert_actual("AmazonBedrock (Research)", 900);
    assert_string_equal(spending_center(&comparison->spending, line_of("AmazonBedrock (Research)")), "Research");
    assert_actual("AmazonRDS", 42);
}

static void a_run_that_slips_is_volume_in_both_months(void **state) {
    charge(SEP, (Billing){"Research", "g5.xlarge", 300, 2});
    charge(OCT, (Billing){"Research", "g5.xlarge", 300, 2});
    charge(OCT, (Billing){"Research", "p5.48xlarge", 100, 2});
    compare(PLAN VISION "cost_center = Research\n" GROUP("Run", 1, "p5.48xlarge") "to = 2026-09\n");
    assert_actual("Vision", 1200);
    assert_cents(comparison_split_between(comparison, line_of("Run"), SEP, SEP).volume, -200);
    assert_cents(comparison_split_between(comparison, line_of("Run"), OCT, OCT).volume, 200);
}

static void a_run_that_left_only_disks_is_volume(void **state) {
    charge(SEP, (Billing){"Vision", NULL, 1, 7, .service = "AmazonEC2"});
    charge(SEP, (Billing){"Speech", "g5.xlarge", 100, 2});
    compare(PLAN VISION SPEECH);
    assert_split("Vision", -600, 0, 0, 7);
}

static void an_untagged_type_of_the_same_class_is_mix(void **state) {
    charge(SEP, (Billing){NULL, "g6e.xlarge", 310, 3});
    charge(SEP, (Billing){NULL, "m5.large", 10, 1});
    compare(PLAN VISION);
    assert_split("Vision", 20, 0, 310, 0);
    assert_matched("Vision", "like type");
    assert_cents(comparison_unplanned(comparison), 10);
}

static void a_linked_account_stands_for_an_item_or_a_centre(void **state) {
    const char *const accounts[] = {"011122223333", "444455556666"};
    for (int i = 0; i < 2; i++)
        bill_row(bill, &(BillKey){SEP, BILLED_USAGE, SERVICE_EC2, "AmazonEC2", "", "g5.xlarge", "", accounts[i]})
            ->amortized = (100 + 400 * i) * AMOUNT_ONE;
    compare(PLAN VISION SPEECH
            "cost_center = Audio\n[actuals]\naccounts = 11122223333: vision, 4444-5555-6666: Audio\n");
    assert_actual("Vision", 100);
    assert_actual("Speech", 500);
}

static void an_item_that_has_not_changed_its_type_still_shares_it(void **state) {
    charge(OCT, (Billing){NULL, "g5.xlarge", 400, 2});
    const char *plan = PLAN GROUP("Vision", 3, "g5.xlarge; g5.2xlarge from 2026-10") SPEECH;
    compare(plan);
    assert_actual("Vision", 600);
    assert_actual("Speech", 200);
    /* Once its new type is billed, the old one is the other item's. */
    charge(OCT, (Billing){NULL, "g5.2xlarge", 250, 2});
    compare(plan);
    assert_actual("Vision", 500);
    assert_actual("Speech", 800);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(hours_split_the_variance),
        TEST(another_type_is_mix),
        TEST(a_month_without_hours_is_not_split),
        TEST(a_type_beats_a_tag_that_only_names_a_cost_centre),
        TEST(a_shared_item_takes_its_part_of_a_centres_hours),
        TEST(unplanned_services_have_lines_of_their_own),
        TEST(a_run_that_slips_is_volume_in_both_months),
        TEST(a_run_that_left_only_disks_is_volume),
        TEST(an_untagged_type_of_the_same_class_is_mix),
        TEST(a_linked_account_stands_for_an_item_or_a_centre),
        TEST(an_item_that_has_not_changed_its_type_still_shares_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

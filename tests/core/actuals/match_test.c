/* Which item each row of a bill goes to. */
#include "tests/support/comparisons.h"

static void a_tag_names_an_item_or_its_cost_centre(void **state) {
    charge(SEP, (Billing){"VISION", "g5.xlarge", 100, 2});
    charge(SEP, (Billing){"audio", "g5.xlarge", 350, 2});
    compare(PLAN VISION SPEECH "cost_center = Audio\n");
    assert_actual("Vision", 200);
    assert_actual("Speech", 700);
    assert_matched("Speech", "tag");
}

static void work_on_a_fleet_gets_its_part_of_the_fleets_tag(void **state) {
    charge(SEP, (Billing){"Pool", "g5.xlarge", 730, 2});
    compare(PLAN "[fleet Pool]\ncount = 1\ninstance = g5.xlarge\nrate = 2\n" VISION "on_fleet = Pool\n");
    assert_actual("Vision", 600);
    assert_actual("Pool", 860);
}

static void untagged_hours_are_shared_by_forecast(void **state) {
    charge(SEP, (Billing){NULL, "g5.xlarge", 500, 2});
    compare(PLAN VISION SPEECH);
    assert_actual("Vision", 750);
    assert_actual("Speech", 250);
    assert_cents(comparison_quantity(comparison, line_of("Speech"), COUNT_HOURS, true), 125);
    assert_matched("Vision", "instance type (shared)");
}

static void untagged_hours_go_first_to_items_without_a_tag(void **state) {
    charge(SEP, (Billing){"Vision", "g5.xlarge", 100, 2});
    charge(SEP, (Billing){NULL, "g5.xlarge", 50, 2});
    compare(PLAN VISION SPEECH);
    assert_actual("Vision", 200);
    assert_actual("Speech", 100);
}

static void a_tagged_item_takes_no_other_teams_spend(void **state) {
    charge(SEP, (Billing){"Vision", "g5.xlarge", 100, 2});
    charge(SEP, (Billing){"Marketing", "g5.xlarge", 50, 2});
    charge(SEP, (Billing){NULL, "p5.48xlarge", 1, 55});
    compare(PLAN VISION);
    assert_actual("Vision", 200);
    assert_cents(comparison_unplanned(comparison), 155);
    assert_actual(NULL, 355);
}

static void the_region_decides_between_like_items(void **state) {
    charge(SEP, (Billing){NULL, "g5.xlarge", 50, 2, .region = "us-west-2"});
    compare(PLAN VISION SPEECH "region = us-west-2\n");
    assert_actual("Vision", 0);
    assert_actual("Speech", 100);
}

static void knows_ec2s_parts_and_what_is_not_support(void **state) {
    pay(BILLED_USAGE, "Linux with support", 9);
    pay(BILLED_USAGE, "AmazonEC2 Capacity Blocks", 500);
    compare(PLAN "support = 10%\n"
                 "[other Machines]\namount = 400\nservice = EC2\n[other Images]\namount = 9\n"
                 "service = Linux with support\n");
    assert_actual("Images", 9);
    assert_actual("Machines", 500);
    pay(BILLED_USAGE, "EC2-Other", 80);
    compare(PLAN "[storage Disks]\nclass = gp3\nsize = 1000 GB\n");
    assert_actual("Disks", 80);
}

static void a_service_comes_before_a_tag_alone(void **state) {
    charge(SEP, (Billing){"Vision", NULL, 1, 70, .service = "AmazonS3"});
    charge(SEP, (Billing){"Vision", NULL, 1, 9, .service = "AmazonRDS"});
    pay(BILLED_USAGE, "Datadog", 40);
    compare(PLAN VISION "[other Data]\namount = 60\nservice = amazons3\n[other Datadog]\namount = 45\n");
    assert_actual("Data", 70);
    assert_matched("Data", "service");
    assert_actual("Vision", 9);
    assert_actual("Datadog", 40);
    assert_forecast("Datadog", 45);
}

static void the_platform_decides_between_like_items(void **state) {
    const Service meters[] = {SERVICE_SAGEMAKER_TRAINING, SERVICE_SAGEMAKER_HOSTING, SERVICE_NONE};
    for (size_t i = 0; i < G_N_ELEMENTS(meters); i++)
        bill_row(bill, &(BillKey){SEP, BILLED_USAGE, meters[i], "", "", "g5.xlarge", "ml"})->amortized =
            10 * AMOUNT_ONE;
    charge(SEP, (Billing){"ml", "g5.xlarge", 100, 2});
    compare(PLAN VISION "cost_center = ml\n" SPEECH "cost_center = ml\nplatform = sagemaker\n");
    assert_actual("Vision", 200);
    assert_actual("Speech", 30);
}

static void each_commitment_has_its_own_fees(void **state) {
    charge(SEP, (Billing){NULL, "g5.xlarge", 1, 70, BILLED_COMMITMENT});
    pay(BILLED_COMMITMENT, "ComputeSavingsPlans", 500);
    pay(BILLED_COMMITMENT, "Savings Plans for AWS Machine Learning", 30);
    pay(BILLED_COMMITMENT, "AmazonRDS", 4);
    compare(PLAN VISION "[commitment G5]\noption = ri-1y\ninstance = g5.xlarge\nrate = 1\n"
                        "[commitment M5]\noption = ri-1y\ninstance = m5.large\nrate = 1\n"
                        "[commitment Compute]\noption = csp-1y-no\nhourly = 1\n"
                        "[commitment ML]\noption = msp-1y\nhourly = 1\ndiscount = 20%\n");
    assert_actual("G5", 70);
    assert_actual("M5", 0);
    assert_actual("Compute", 500);
    assert_actual("ML", 30);
    assert_cents(comparison_unplanned(comparison), 4);
}

static void a_service_matches_in_any_formats_spelling(void **state) {
    const char *const names[] = {
        "AmazonS3",  "S3",        "Amazon Simple Storage Service", "AmazonCloudWatch", "CloudWatch",
        "AmazonEC2", "EC2-Other", "AmazonS3GlacierDeepArchive"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        pay(BILLED_USAGE, names[i], 1 << i);
    compare(PLAN "[other Data]\namount = 1\nservice = Simple Storage Service\n[other Amazon CloudWatch]\namount = 1\n"
                 "[other Disks]\namount = 1\nservice = Amazon Elastic Compute Cloud\n");
    assert_actual("Data", 1 + 2 + 4);
    assert_actual("Amazon CloudWatch", 8 + 16);
    assert_actual("Disks", 32 + 64);
    assert_cents(comparison_unplanned(comparison), 128);
    compare(PLAN "[other EC2-Instances]\namount = 1\n[other EC2-Other]\namount = 1\n");
    assert_actual("EC2-Other", 32 + 64);
}

static void a_sum_for_sagemaker_goes_to_what_runs_there(void **state) {
    pay(BILLED_USAGE, "SageMaker", 500);
    compare(PLAN VISION "platform = sagemaker-notebook\n" SPEECH);
    assert_actual("Vision", 500);
    assert_actual("Speech", 0);
    assert_cents(comparison_unplanned(comparison), 0);
}

static void a_star_takes_what_is_left_but_for_credits(void **state) {
    charge(SEP, (Billing){"Vision", NULL, 1, 70, .service = ""});
    pay(BILLED_USAGE, "", 20);
    pay(BILLED_USAGE, "AmazonRDS", 3);
    pay(BILLED_CREDIT, "AmazonRDS", -1);
    compare(PLAN VISION "[other Rest]\namount = 25\nservice = *\n");
    assert_actual("Vision", 70);
    assert_actual("Rest", 23);
    assert_matched("Rest", "remainder");
    assert_cents(comparison_unplanned(comparison), -1);
}

/* EC2's $100 is a tenth of its $1,000; the $55 of no service is a twentieth of all $1,100. */
static void discounts_go_to_the_usage_that_earned_them(void **state) {
    charge(SEP, (Billing){NULL, "g5.xlarge", 500, 2});
    pay(BILLED_USAGE, "AmazonS3", 100);
    pay(BILLED_DISCOUNT, "AmazonEC2", -100);
    pay(BILLED_DISCOUNT, "EDP", -55);
    compare(PLAN VISION);
    assert_actual("Vision", 850);
    assert_cents(comparison_unplanned(comparison), 95);
}

/* A tenth off a plan's $1,000, of which $800 covered usage. */
static void a_savings_plans_discount_reaches_what_it_covered(void **state) {
    charge(SEP, (Billing){NULL, "g5.xlarge", 400, 2, BILLED_PLAN});
    pay(BILLED_COMMITMENT, "ComputeSavingsPlans", 200);
    pay(BILLED_DISCOUNT, "ComputeSavingsPlans", -100);
    compare(PLAN VISION "[commitment Deal]\noption = csp-1y-no\nhourly = 1\n");
    assert_actual("Vision", 720);
    assert_actual("Deal", 180);
}

static void a_term_may_start_in_the_month_before(void **state) {
    pay(BILLED_COMMITMENT, "ComputeSavingsPlans", 200);
    compare(PLAN "[commitment Deal]\noption = csp-1y-no\nhourly = 1\nfrom = 2026-10\n");
    assert_actual("Deal", 200);
    compare(PLAN "[commitment Deal]\noption = csp-1y-no\nhourly = 1\nfrom = 2026-11\n");
    assert_cents(comparison_unplanned(comparison), 200);
}

static void shared_cents_add_up(void **state) {
    charge(SEP, (Billing){NULL, "g5.xlarge", 1, 1});
    compare(PLAN GROUP("A", 1, "g5.xlarge") GROUP("B", 1, "g5.xlarge") GROUP("C", 1, "g5.xlarge"));
    assert_actual(NULL, 1);
    for (int line = 0; line < 3; line++)
        assert_near(comparison_to_date(comparison, line).actual.value, 0.335, 0.0051);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_tag_names_an_item_or_its_cost_centre),
        TEST(work_on_a_fleet_gets_its_part_of_the_fleets_tag),
        TEST(untagged_hours_are_shared_by_forecast),
        TEST(untagged_hours_go_first_to_items_without_a_tag),
        TEST(a_tagged_item_takes_no_other_teams_spend),
        TEST(the_region_decides_between_like_items),
        TEST(knows_ec2s_parts_and_what_is_not_support),
        TEST(a_service_comes_before_a_tag_alone),
        TEST(the_platform_decides_between_like_items),
        TEST(each_commitment_has_its_own_fees),
        TEST(a_service_matches_in_any_formats_spelling),
        TEST(a_sum_for_sagemaker_goes_to_what_runs_there),
        TEST(a_star_takes_what_is_left_but_for_credits),
        TEST(discounts_go_to_the_usage_that_earned_them),
        TEST(a_savings_plans_discount_reaches_what_it_covered),
        TEST(a_term_may_start_in_the_month_before),
        TEST(shared_cents_add_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Two things that an ML lead does with a finance partner, key by key, in a scratch working directory. */
#include <unistd.h>

#include "tests/support/command.h"
#include "tests/support/driver.h"
#include "tui/widgets/report_pane.h"

static void answer(App *app, const char *keys, const char *text) {
    driver_keys(app, keys);
    driver_answer(app, text);
    driver_settle(app);
}

/* Pair is 2 × 100 h × 12 × $3.06 × 1.5 = $11,016, of which $3,672 is markup. Half the hours save $5,508.
 * Prepay adds a plan of $1 an hour, which is $8,760 at once and runs from July 2027 through June 2028. */
#define CHOICES                                                                                                 \
    "[plan]\nname = Choices\nprices = " TEST_BOOK "\nstart = 2027-01\nbudget = 20k\n"                           \
    "[group Pair]\nusers = 2\nhours = 100\ninstance = p3.2xlarge\nplatform = sagemaker\nmarkup = 50%\n"         \
    "[advise]\nforbid = instance\n[whatif Half]\ngroup.Pair.hours = 50\n"                                       \
    "[whatif Prepay]\ngroup.Pair.hours = 10\ncommitment.Plan.option = csp-1y-all\ncommitment.Plan.hourly = 1\n" \
    "commitment.Plan.from = 2027-07\n"

static void cut_a_quarter_and_put_three_choices(void **state) {
    g_autoptr(App) app = driver_start(CHOICES, 160, 45);
    driver_keys(app, "8");
    driver_settle(app);
    answer(app, "c", "25");
    driver_keys(app, "Enter Enter p");
    driver_settle(app);
    assert_shows(app, "Adopt Cut 25%, which costs $3,672 less than the base plan. Approve");
    driver_keys(app, "End Esc 4 Home p");
    driver_settle(app);
    assert_shows(app, "Step 1 of");
    assert_shows(app, "cost least:");
    driver_keys(app, "Right Right Right Right Right");
    assert_shows(app, "What if: Prepay");
    assert_shows(app, "pays $8,760 more");
    driver_keys(app, "x p e Enter");
    driver_settle(app);
    g_autofree char *page = read_text("choices.html");
    assert_contains(page, "It pays $8,760 more up front, and commits us through Jun 2028.");
    /* A tenth of the hours is $1,101.60, and the plan goes unused for 6 × 730 h. */
    assert_contains(page, "The what-ifs that cost least: Prepay, $5,482 with $8,760 more up front; Half, $5,508; "
                          "Cut 25%, $7,344.");
}

/* A year is 12 × $1,000 + $6,000 + 12 × $500 + 12 × $200 + 4 × $900 = $30,000. Of the first quarter's $12,000, AWS
 * would bill all but the $600 of Labels. It billed $6,000 + $1,500 + $900 + $700 = $9,100, or $2,300 less: the run
 * slipped (-$6,000), Agent grew (+$3,000) and a search service is new (+$700). */
#define YEAR                                                                                            \
    "[plan]\nname = Year\nprices = " TEST_BOOK "\nstart = 2027-01\n"                                    \
    "[other Agent]\namount = 1000\nservice = Bedrock\n"                                                 \
    "[other Run]\namount = 6000\nservice = Batch\nfrom = 2027-03\nto = 2027-03\n"                       \
    "[other Lake]\namount = 500\nservice = Glue\n[other Labels]\namount = 200\n"                        \
    "[other Audit]\nservice = Athena\namount = 900; 0 from 2027-02; 900 from 2027-04; 0 from 2027-07\n" \
    "[whatif Lean]\nother.Labels.amount = 100\n"

#define FIRST_QUARTER                                                             \
    "Service,Bedrock($),Glue($),Athena($),OpenSearch Service($),Total costs($)\n" \
    "Service total,6000,1500,900,700,9100\n2027-01-01,1500,500,900,0,2900\n"      \
    "2027-02-01,2000,500,0,300,2800\n2027-03-01,2500,500,0,400,3400\n"

static void approve_and_close_a_quarter(App *app) {
    g_free(test_file("q1.csv", FIRST_QUARTER));
    driver_keys(app, "4 b Enter 9");
    answer(app, "i", "q1.csv");
    assert_shows(app, "Jan–Mar 2027 cost $9,100, $2,300 (20.2%) under forecast, led by Run");
    assert_shows(app, "Agent is $3,000 over");
    assert_shows(app, "$700");
    assert_shows(app, "None of Run's $6,000 is billed");
    assert_contains(driver_line(app, "$12,000"), "$600");
    answer(app, "i", "q1.csv");
    assert_hides(app, "Loaded, but note");
    assert_shows(app, "C close  F reforecast");
    driver_keys(app, "C Enter 4");
    assert_shows(app, "1 of 3");
    driver_keys(app, "Down Down");
    assert_null(app->session->whatif);
    assert_shows(app, "The plan costs $27,700, $2,300 (7.7%) less");
}

/* Agent at March's $2,500 adds 9 × $1,500, which makes $41,200; the search service 9 × $400, which makes $44,800. */
static void close_a_quarter_reforecast_and_send_the_file(void **state) {
    g_autoptr(App) app = driver_start(YEAR, 80, 24);
    approve_and_close_a_quarter(app);
    driver_keys(app, "9 F");
    assert_contains(driver_line(app, "▸Agent"), "$2,500 a month lately, $1,000 planned");
    assert_hides(app, "$900 planned"); /* Audit is on course, although it did not run last month */
    driver_keys(app, "Enter");
    assert_shows(app, "$41,200");
    /* Of April's approved $2,600, Labels' $200 is not for AWS. */
    assert_near(report_pane_table(app, app->report)->chart->series[2].y[3], 2400, 0);
    driver_keys(app, "^S Enter");
    /* The program that the test starts has never seen the bill. */
    assert_near(run_number("actuals year.plan --get variance"), -2300, 0);
    assert_near(run_number("actuals year.plan --get variance.approved"), -2300, 0);
    assert_near(run_number("actuals year.plan --whatif 'Reforecast Agent' --get outlook"), 41200, 0);
    assert_contains(run_messages, "None of Run's");
    assert_contains(run(0, "actuals year.plan --set plan.budget=50k"), "$2,300 under what was approved");
    assert_near(run_number("actuals year.plan --set other.Run.from=2027-04 --set other.Run.to=2027-04 --get outlook"),
                27700 + 6000, 0);
    assert_lacks(run_messages, "None of Run's");
    assert_contains(run(1, "reforecast year.plan Lake"), "off their forecast: Agent, OpenSearch Service");
    assert_contains(run(2, "reforecast year.plan"), "needs a plan and the name of an item");
    run(0, "reforecast year.plan 'opensearch service' --whatif 'Reforecast Agent'");
    assert_near(run_number("forecast year.plan --whatif 'Reforecast OpenSearch Service' --get total"), 44800, 0);
}

/* One server is 730 h × $3.06 = $2,233.80 a month, and a second would overshoot the $2,500 billed. */
static void a_cost_that_moves_in_steps_is_reforecast_by_a_line(void **state) {
    g_free(test_file("steps.plan",
                     "[plan]\nprices = " TEST_BOOK "\nstart = 2027-01\n"
                     "[fleet Server]\ninstance = p3.2xlarge\ncount = 1\nto = 2027-06\ncost_center = Lab\n"));
    g_free(test_file("steps.csv",
                     "lineItem/UsageStartDate,lineItem/UsageEndDate,lineItem/UsageType,lineItem/UnblendedCost\n"
                     "2027-01-01,2027-02-01,BoxUsage:p3.2xlarge,2500\n"));
    run(0, "actuals steps.plan --bill steps.csv");
    run(0, "reforecast steps.plan Server");
    assert_near(run_number("forecast steps.plan --whatif 'Reforecast Server' --get total"), 6 * 2500, 0.01);
    assert_lacks(run(0, "centers steps.plan --whatif 'Reforecast Server'"), "Unassigned");
    assert_contains(run(1, "reforecast steps.plan Server --whatif 'Reforecast Server'"), "there are none");
}

static void the_palette_finds_the_years_tasks_from_any_page(void **state) {
    g_autoptr(App) app = driver_start(YEAR, 80, 24);
    answer(app, ":", "approve");
    driver_keys(app, "Enter");
    assert_string_equal(document_get(app->session->document, "plan.approved"), "Approved budget");
    answer(app, ":", "reforecast an item");
    assert_shows(app, "Press i to load");
}

static void a_bill_that_cannot_be_read_is_refused_at_once(void **state) {
    g_autoptr(App) app = driver_start(YEAR, 80, 24);
    g_free(test_file("invoice.pdf", "%PDF-1.4\n"));
    g_free(test_file("azure.csv", "MeterCategory,MeterId,Cost\nStorage,1,2\n"));
    answer(app, "O", "invoice.pdf");
    assert_shows(app, "this is a PDF");
    driver_answer(app, "azure.csv");
    assert_shows(app, "this is a bill from Azure");
}

int main(void) {
    g_autofree char *folder = test_file(".", NULL);
    if (chdir(folder) != 0)
        return 1;
    const struct CMUnitTest tests[] = {cmocka_unit_test(cut_a_quarter_and_put_three_choices),
                                       cmocka_unit_test(close_a_quarter_reforecast_and_send_the_file),
                                       cmocka_unit_test(a_cost_that_moves_in_steps_is_reforecast_by_a_line),
                                       cmocka_unit_test(the_palette_finds_the_years_tasks_from_any_page),
                                       cmocka_unit_test(a_bill_that_cannot_be_read_is_refused_at_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

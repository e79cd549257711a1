/* What of a plan and a bill is compared, and for which days. */
#include "tests/support/comparisons.h"

/* ---- What counts ---- */

/* $600, $60 of support, $160 of credit, and a fifth of the remaining $500. */
static void credits_tax_and_refunds_can_be_left_out(void **state) {
#define TERMS PLAN "support = 10%\ncredits = 160\ntax = 20%\n" VISION
    charge(SEP, (Billing){NULL, "g5.xlarge", 300, 2});
    pay(BILLED_FEE, "AWSSupportBusiness", 100);
    pay(BILLED_CREDIT, "AmazonEC2", -150);
    pay(BILLED_TAX, "AmazonEC2", 110);
    pay(BILLED_REFUND, "AmazonEC2", -7);
    compare(TERMS);
    assert_actual("Vision", 600);
    assert_actual("Support fee", 100);
    assert_actual("Credits", -150);
    assert_actual("Tax", 110);
    assert_cents(comparison_unplanned(comparison), -7);
    assert_forecast(NULL, 600);
    compare(TERMS "[actuals]\ncredits = no\n");
    assert_actual(NULL, 803);
    assert_forecast(NULL, 760);
    compare(TERMS "[actuals]\ncredits = no\ntax = no\nrefunds = no\n");
    assert_actual(NULL, 700);
    assert_forecast(NULL, 660);
    assert_cents(comparison_outlook(comparison, SEP, DEC).total, 700 + 3 * 660);
}

static void only_what_aws_bills_is_compared(void **state) {
    charge(SEP, (Billing){NULL, "g5.xlarge", 300, 2});
    compare(PLAN "tax = 10%\ncontingency = 50%\n" VISION "[other Labelling]\namount = 400\n");
    assert_forecast(NULL, 660);
    assert_cents(comparison_outside(comparison, comparison->first, comparison->last), 400);
    assert_cents(comparison_contingency(comparison, SEP, SEP), 550);
    assert_cents(comparison_outlook(comparison, SEP, SEP).rest, 440);
}

static void dollars_are_turned_at_each_months_rate(void **state) {
    charge(SEP, (Billing){NULL, "g5.xlarge", 350, 2});
    charge(OCT, (Billing){NULL, "g5.xlarge", 350, 2});
    compare(PLAN "currency = EUR\nfx = 0.5; 0.8 from 2026-10\n" VISION);
    assert_actual(NULL, 350 + 560);
    assert_forecast(NULL, 300 + 480);
    bill->currency = "EUR";
    compare(PLAN "currency = EUR\nfx = 0.5\n" VISION);
    assert_actual(NULL, 1400);
}

static void another_currency_or_year_is_refused(void **state) {
    g_autoptr(GError) error = NULL;
    pay(BILLED_USAGE, "AmazonS3", 1);
    assert_false(try_to_compare("[plan]\nstart = 2027-01\n" VISION, &error));
    assert_contains(error->message, "it covers Jan–Dec 2027");
    g_clear_error(&error);
    bill->currency = "CNY";
    assert_false(try_to_compare(PLAN VISION, &error));
    assert_contains(error->message, "the bill is in CNY and the plan in USD");
}

/* ---- Partial months and the outlook ---- */

static void a_partial_month_meets_the_forecast_for_its_days(void **state) {
    charge(SEP, (Billing){NULL, "g5.xlarge", 125, 2});
    end_on(SEP, 10);
    compare(PLAN VISION);
    assert_forecast(NULL, 200);
    assert_split("Vision", 50, 0, 0, 0);
    assert_near(comparison_whole_month(comparison, SEP), 600, 0);
    assert_cents(comparison_outlook(comparison, SEP, SEP).total, 250 + 400);
}

/* $1 an hour for a year is $8,760 on the first day, and is not expected again in the month's other twenty. */
static void a_partial_month_pays_all_of_its_upfront_fee(void **state) {
    bill_row(bill, &(BillKey){SEP, BILLED_COMMITMENT, SERVICE_NONE, "ComputeSavingsPlans"})->billed = 8760 * AMOUNT_ONE;
    bill_row(bill, &(BillKey){SEP, BILLED_USAGE, SERVICE_NONE, "Data"})->billed = 100 * AMOUNT_ONE;
    bill_row(bill, &(BillKey){SEP, BILLED_TAX, SERVICE_NONE, "Tax"})->billed = 886 * AMOUNT_ONE;
    end_on(SEP, 10);
    compare(PLAN "tax = 10%\n[commitment Deal]\noption = csp-1y-all\nhourly = 1\n[other Data]\namount = 300\n"
                 "[actuals]\nbasis = billed\n");
    assert_actual("Deal", 8760);
    assert_forecast("Deal", 8760);
    assert_forecast("Tax", 886);
    assert_cents(comparison_outlook(comparison, SEP, SEP).rest, 220);
}

/* A month is $600, $60 of support, -$160 of credit and $100 of tax. Ten days in, the bill has all of the credit, a
 * third of the tax and none of the support. */
static void monthly_charges_are_expected_as_far_as_they_are_billed(void **state) {
    charge(SEP, (Billing){NULL, "g5.xlarge", 100, 2});
    pay(BILLED_CREDIT, "AmazonEC2", -160);
    pay(BILLED_TAX, "AmazonEC2", 33);
    end_on(SEP, 10);
    compare(TERMS);
    assert_cents(comparison_to_date(comparison, ALL_LINES).variance, 0);
    assert_cents(comparison_outlook(comparison, SEP, SEP).total, 600);
    assert_true(comparison_awaits_charges(comparison, SEP));
    pay(BILLED_FEE, "AWSSupportBusiness", 100);
    compare(TERMS);
    assert_forecast("Support fee", 60);
    assert_cents(comparison_outlook(comparison, SEP, SEP).total, 640);
}

/* Of the $400 for Tools, $100 is a fee, and a third of the rest is $100 more. */
static void an_items_fee_is_not_spread_over_the_days(void **state) {
    pay(BILLED_FEE, "Licence", 90);
    pay(BILLED_FEE, "Tools", 100);
    pay(BILLED_USAGE, "Tools", 150);
    end_on(SEP, 10);
    compare(PLAN "[other Licence]\namount = 90\n[other Tools]\namount = 400\n"
                 "[other Help]\namount = 30\nservice = AWS Support (Business)\n");
    assert_forecast("Licence", 90);
    assert_forecast("Tools", 200);
    assert_forecast("Help", 0);
    assert_cents(comparison_outlook(comparison, SEP, SEP).total, 90 + 450 + 30);
}

static void the_outlook_takes_the_forecast_where_there_is_no_bill(void **state) {
    charge(SEP - 1, (Billing){NULL, "g5.xlarge", 9000, 2});
    charge(SEP, (Billing){NULL, "g5.xlarge", 350, 2});
    charge(NOV, (Billing){NULL, "g5.xlarge", 400, 2});
    compare(PLAN "contingency = 10%\n" VISION);
    RollingOutlook outlook = comparison_outlook(comparison, SEP, DEC);
    assert_forecast(NULL, 1200);
    assert_cents(outlook.planned, 4 * 660);
    assert_cents(outlook.actual, 1500);
    assert_cents(outlook.total, 700 + 660 + 800 + 660);
}

/* ---- Baselines ---- */

static void a_baseline_is_the_latest_run_of_whole_months(void **state) {
    for (Month month = SEP - 2; month <= NOV; month++)
        if (month != SEP - 1)
            charge(month, (Billing){NULL, "g5.xlarge", 350, 2});
    end_on(NOV, 3);
    scenario = test_scenario("[plan]\nstart = 2027-09\n" VISION);
    g_autoptr(Document) document = document_copy(scenario->plan->document);
    assert_true(spending_freeze(document, "Real", scenario->plan, bill, NULL));
    assert_string_equal(document_get(document, "baseline.Real.start"), "2026-09");
    assert_string_equal(document_get(document, "baseline.Real.months"), "2");
}

static void a_partial_month_is_no_baseline(void **state) {
    g_autoptr(GError) error = NULL;
    pay(BILLED_USAGE, "AmazonS3", 1);
    end_on(SEP, 29);
    scenario = test_scenario(PLAN VISION);
    g_autoptr(Document) document = document_copy(scenario->plan->document);
    assert_false(spending_freeze(document, "Real", scenario->plan, bill, &error));
    assert_contains(error->message, "needs a whole month");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(credits_tax_and_refunds_can_be_left_out),
        TEST(only_what_aws_bills_is_compared),
        TEST(dollars_are_turned_at_each_months_rate),
        TEST(another_currency_or_year_is_refused),
        TEST(a_partial_month_meets_the_forecast_for_its_days),
        TEST(a_partial_month_pays_all_of_its_upfront_fee),
        TEST(monthly_charges_are_expected_as_far_as_they_are_billed),
        TEST(an_items_fee_is_not_spread_over_the_days),
        TEST(the_outlook_takes_the_forecast_where_there_is_no_bill),
        TEST(a_baseline_is_the_latest_run_of_whole_months),
        TEST(a_partial_month_is_no_baseline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

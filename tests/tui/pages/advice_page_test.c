#include "tests/support/costs.h"
#include "tests/support/driver.h"
#include "tui/app/jobs.h"

/* $612 × 12 × 1.25 = $9,180. Half of that is idle, and $1,836 is markup; without both it is $3,672. */
#define WASTEFUL YEAR_2027 PAIR "platform = sagemaker\nmarkup = 25%\nidle = 50%\n[advise]\nforbid = instance\n"

static App *start(const char *plan) {
    App *app = driver_start(plan, 80, 24);
    app_open_page(app, &advice_page);
    app_draw(app, 80, 24);
    driver_settle(app);
    return app;
}

static Cents total_of(const App *app) {
    return money_cents(ledger_total(session_scenario(app->session)->ledger, VIEW_AMORTIZED).value);
}

static void the_reason_and_catch_follow_the_cursor(void **state) {
    g_autoptr(App) app = start(WASTEFUL);
    driver_snapshot(app, "advice");
    driver_keys(app, "Down");
    assert_shows(app, "You run the notebooks");
    assert_shows(app, "EC2 in place of SageMaker, medium risk");
    driver_keys(app, "Home Right Right Right e");
    assert_shows(app, "forecast before");
}

static void a_move_or_the_combination_becomes_a_whatif(void **state) {
    g_autoptr(App) app = start(WASTEFUL);
    driver_keys(app, "t Enter");
    assert_contains(app->session->whatif, "Stop idle time");
    assert_int_equal(total_of(app), 459000);
    driver_keys(app, "Enter");
    assert_shows(app, "still being worked out");
    driver_keys(app, "u");
    driver_settle(app);
    assert_false(session_is_modified(app->session));
    driver_keys(app, "b");
    assert_int_equal(total_of(app), 367200);
    assert_string_equal(document_get(app->session->document, "group.Pair.platform"), "sagemaker");
}

static void ticks_and_months_become_a_whatif(void **state) {
    g_autoptr(App) app = start(WASTEFUL);
    driver_keys(app, "Down Space");
    assert_hides(app, "✓EC2 in place");
    driver_settle(app);
    assert_shows(app, "As ticked, 1 move saves $4,590 of $9,180 (50.0%), leaving $4,590, with no");
    assert_contains(driver_line(app, "▸EC2 in place of SageMaker"), "$1,836");
    driver_keys(app, "Up m");
    driver_answer(app, "2027-07");
    driver_settle(app);
    /* Half of $765 for six months. */
    assert_contains(driver_line(app, "✓Stop idle time"), "Jul 2027");
    assert_contains(driver_line(app, "Together"), "$2,295");
    driver_keys(app, "Enter");
    driver_answer(app, "From July");
    assert_string_equal(app->session->whatif, "From July");
    assert_int_equal(total_of(app), 918000 - 229500);
    assert_null(document_get(app->session->document, "advise.take"));
}

static void a_first_answer_shows_before_the_final_one(void **state) {
    g_autoptr(App) app = driver_start(WASTEFUL, 80, 24);
    app_open_page(app, &advice_page);
    app_draw(app, 80, 24);
    assert_true(jobs_wait());
    app_settle(app);
    app_draw(app, 80, 24);
    assert_shows(app, "Stop idle time");
    assert_shows(app, "first answer");
    driver_settle(app);
    assert_hides(app, "first answer");
    /* Ticking keeps the search. */
    driver_keys(app, "n");
    assert_true(jobs_wait());
    app_settle(app);
    app_draw(app, 80, 24);
    assert_shows(app, "As ticked, nothing changes. All the advice saves $5,508.");
}

static void trifles_fold_into_one_row(void **state) {
    /* Each saves 12 h × $3.06 × 10% = $3.67, under a thousandth of the total. */
#define TINY(name) "[group " name "]\nusers = 1\nhours = 1\ninstance = p3.2xlarge\nidle = 10%\n"
    g_autoptr(App) app = start(WASTEFUL TINY("Ann") TINY("Bo"));
    assert_contains(driver_line(app, "✓2 small moves"), "$7");
    assert_hides(app, "Ann");
    driver_keys(app, "Down Down Space z");
    driver_settle(app);
    assert_shows(app, "As ticked, 2 moves save $5,508");
    assert_lacks(driver_line(app, "Ann"), "✓");
}

static void a_wide_screen_has_every_reason_and_catch(void **state) {
    g_autoptr(App) app = start(WASTEFUL);
    app_draw(app, 160, 45);
    assert_shows(app, "Pair: Stop idle time");
    assert_shows(app, "You run the notebooks");
}

static void the_walkthrough_shows_what_is_kept(void **state) {
    g_autoptr(App) app = start(WASTEFUL "take = idle Pair from 2027-07\n");
    driver_keys(app, "Enter");
    driver_answer(app, "Thrift");
    driver_keys(app, "p End Left Left Left Left");
    driver_settle(app);
    assert_shows(app, "What if: Thrift");
    assert_shows(app, "$2,295");
    assert_shows(app, "Note: Stop idle");
}

static void pinning_and_forbidding_start_on_the_row(void **state) {
    g_autoptr(App) app = start(WASTEFUL);
    driver_keys(app, "f Enter Esc");
    assert_string_equal(document_get(app->session->document, "advise.forbid"), "instance, idle");
    driver_settle(app);
    assert_hides(app, "Stop idle time");
    driver_keys(app, "i Enter Esc");
    driver_settle(app);
    assert_shows(app, "pinned or forbidden");
    driver_keys(app, "i Enter Esc r Enter Esc");
    assert_null(document_get(app->session->document, "advise.pin"));
    assert_string_equal(document_get(app->session->document, "advise.regions"), "us-east-1");
}

static void an_empty_plan_says_why_there_is_no_advice(void **state) {
    g_autoptr(App) app = start(YEAR_2027);
    assert_shows(app, "nothing to save");
    driver_keys(app, "b");
    assert_shows(app, "no move here");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reason_and_catch_follow_the_cursor),
        cmocka_unit_test(a_move_or_the_combination_becomes_a_whatif),
        cmocka_unit_test(ticks_and_months_become_a_whatif),
        cmocka_unit_test(a_first_answer_shows_before_the_final_one),
        cmocka_unit_test(trifles_fold_into_one_row),
        cmocka_unit_test(a_wide_screen_has_every_reason_and_catch),
        cmocka_unit_test(the_walkthrough_shows_what_is_kept),
        cmocka_unit_test(pinning_and_forbidding_start_on_the_row),
        cmocka_unit_test(an_empty_plan_says_why_there_is_no_advice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

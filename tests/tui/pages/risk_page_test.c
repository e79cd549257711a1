/* A job's result shows only after driver_settle(), so nothing here depends on how fast the draws are. */
#include "tests/support/costs.h"
#include "tests/support/driver.h"
#include "tui/app/jobs.h"
#include "tui/widgets/report_pane.h"

/* 1, 2 or 3 users at 100 h × $3.06 × 12 = $3,672 each; 3 of them in a third of the draws. */
#define RANGED YEAR_2027 "budget = 10k\n[group Pair]\nusers = 1..3\nhours = 100\ninstance = p3.2xlarge\n"

static App *start(const char *plan) {
    App *app = driver_start(plan, 160, 45);
    app_open_page(app, &risk_page);
    app_settle(app);
    app_draw(app, 160, 45);
    return app;
}

static void set_hours(App *app, const char *hours) {
    driver_keys(app, "Esc Enter Home Down Enter");
    driver_answer(app, hours);
}

static void one_key_adds_ranges_and_one_undoes_them(void **state) {
    g_autoptr(App) app = start(YEAR_2027 PAIR "[driver d]\nvalue = 2\n[group B]\nusers = 1\ninstance = p3.2xlarge\n"
                                              "hours = 0; 50 * d from 2027-07\n");
    assert_shows(app, "press ~");
    assert_false(jobs_wait());
    driver_keys(app, "~");
    assert_string_equal(document_get(app->session->document, "group.Pair.hours"), "80..120");
    assert_string_equal(document_get(app->session->document, "group.B.hours"), "0; 40..60 * d from 2027-07");
    assert_shows(app, "still being worked out");
    driver_settle(app);
    assert_shows(app, "Eight times in ten");
    driver_keys(app, "u");
    assert_shows(app, "press ~");
    assert_false(session_is_modified(app->session));
}

static void the_last_result_stays_until_the_newest_is_ready(void **state) {
    g_autoptr(App) app = start(RANGED);
    driver_settle(app);
    set_hours(app, "200");
    assert_shows(app, "between $3,672 and $11,016");
    assert_shows(app, "updating");
    assert_false(report_pane_request(app, app->report, &(Request){0}, NULL));
    /* The job that began at the first digit was cancelled by the next. */
    assert_true(jobs_wait());
    app_settle(app);
    app_draw(app, 160, 45);
    assert_shows(app, "between $3,672 and $11,016");
    driver_settle(app);
    assert_shows(app, "between $7,344 and $22,032");
    assert_hides(app, "updating");
}

static void a_first_look_is_shown_while_the_draws_go_on(void **state) {
    g_autoptr(App) app = start(RANGED);
    assert_true(jobs_wait());
    app_settle(app);
    app_draw(app, 160, 45);
    assert_shows(app, "100 simulations");
    assert_shows(app, "between $3,672 and $11,016");
    assert_shows(app, "updating");
    driver_settle(app);
    assert_shows(app, "1,000 simulations");
    assert_hides(app, "updating");
}

static void tables_and_explanations_start_no_job(void **state) {
    g_autoptr(App) app = start(RANGED);
    driver_settle(app);
    driver_keys(app, "t");
    assert_contains(driver_line(app, "May 2027"), "$918");
    driver_keys(app, "t");
    assert_contains(driver_line(app, "group.Pair.users"), "100.0%");
    driver_keys(app, "t t t BTab Down Down e");
    assert_shows(app, "number 900 from the cheapest of 1,000");
    assert_false(jobs_wait());
}

static void it_follows_the_active_whatif(void **state) {
    g_autoptr(App) app = start(RANGED "[whatif Half]\ngroup.Pair.hours = 50\n");
    assert_true(session_activate(app->session, "Half", NULL));
    app_settle(app);
    app_draw(app, 160, 45);
    driver_settle(app);
    assert_shows(app, "between $1,836 and $5,508, and no simulation goes over budget");
}

static void draws_that_fail_give_a_reason_and_no_figures(void **state) {
    g_autoptr(App) app = start(YEAR_2027 "discount = 10% * d\n[driver d]\nvalue = 4..12\n" PAIR);
    driver_settle(app);
    assert_shows(app, "of 10,000 simulations cannot be costed");
    assert_hides(app, "P90");
}

static void the_verdict_says_how_much_has_a_range(void **state) {
    /* Two users' $7,344 beside 12 × $11,628 = $139,536 are a twentieth. */
    g_autoptr(App) app = start(RANGED "[other Licence]\namount = 11628\n");
    driver_settle(app);
    assert_shows(app, "only 5% of the spend");
}

static void closing_stops_a_running_job(void **state) {
    app_free(start(RANGED));
    assert_false(jobs_wait());
}

static void the_page_at_both_sizes(void **state) {
    g_autoptr(App) app = start(RANGED "[group Solo]\nusers = 1\nhours = 20..50..120\ninstance = p3.2xlarge\n");
    driver_settle(app);
    driver_snapshots(app, "risk");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(one_key_adds_ranges_and_one_undoes_them),
                                       cmocka_unit_test(the_last_result_stays_until_the_newest_is_ready),
                                       cmocka_unit_test(a_first_look_is_shown_while_the_draws_go_on),
                                       cmocka_unit_test(tables_and_explanations_start_no_job),
                                       cmocka_unit_test(it_follows_the_active_whatif),
                                       cmocka_unit_test(draws_that_fail_give_a_reason_and_no_figures),
                                       cmocka_unit_test(the_verdict_says_how_much_has_a_range),
                                       cmocka_unit_test(closing_stops_a_running_job),
                                       cmocka_unit_test(the_page_at_both_sizes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "core/base/file.h"
#include "core/plan/whatif.h"
#include "tests/support/driver.h"
#include "tests/support/meeting.h"

static App *present(const char *plan) {
    App *app = driver_start(plan, 80, 24);
    driver_keys(app, "p");
    return app;
}

static void try_value(App *app, const char *field, const char *value) {
    driver_keys(app, "c");
    driver_answer(app, field);
    driver_answer(app, value);
}

static void the_steps_tell_the_plan_in_sentences(void **state) {
    g_autoptr(App) app = present(MEETING_PLAN MEETING_HIRE);
    driver_keys(app, "Right");
    assert_shows(app, "The plan costs $48,000 over 12 months, $18,000 over budget.");
    assert_contains(driver_line(app, "Budget runs out in"), "Aug 2027");
    assert_hides(app, "Catalog");
    driver_snapshots(app, "present-headline");
    driver_keys(app, "Right");
    assert_shows(app, "The largest cost is Platform, at $36,000 or 75% of the total.");
    driver_keys(app, "Space");
    assert_shows(app, "The largest cost centre is Product, at $36,000");
    driver_keys(app, "PgDn");
    assert_shows(app, "A month costs $4,000 on average");
    driver_keys(app, "Right");
    assert_shows(app, "Hire five costs $60,000, $12,000 (25%) more than the base plan.");
    assert_shows(app, "$30,000 by $30,000.");
    assert_shows(app, "product.");
    driver_keys(app, "Right");
    assert_shows(app, "Hire five would cost $60,000.");
    assert_shows(app, "+$18,000");
    driver_keys(app, "Right");
    assert_shows(app, "Every input is taken as certain");
    driver_keys(app, "Right Right");
    assert_shows(app, "Step 10 of 10");
    assert_contains(driver_line(app, "Hours a month"), "25 × projects");
    driver_keys(app, "Esc");
    assert_ptr_equal(app->page, &workbench_page);
}

static void a_number_explains_itself_as_it_is_tried(void **state) {
    g_autoptr(App) app = present(MEETING_PLAN);
    try_value(app, "projects", "6");
    driver_keys(app, "Right Right Down e");
    assert_shows(app, "How this was worked out");
    assert_shows(app, "$18,000");
}

static void a_trial_takes_a_quarter(void **state) {
    g_autoptr(App) app = present(MEETING_PLAN);
    try_value(app, "projects", "8; 9 from Q2 2027");
    assert_shows(app, "8; 9 from 2027-04");
}

static void a_trial_is_not_lost_by_way_of_another_page(void **state) {
    g_autoptr(App) app = present(MEETING_PLAN);
    try_value(app, "projects", "8");
    for (const char *const *keys = (const char *const[]){"N", "1 O", "1 q", NULL}; *keys; keys++) {
        driver_keys(app, *keys);
        assert_shows(app, "Keep what you tried?");
        assert_shows(app, "Trying projects = 8");
        driver_keys(app, "Esc");
    }
    assert_false(app->is_done);
    driver_keys(app, "1 q Down Enter");
    assert_true(app->is_done);
}

static void a_trial_follows_the_steps_and_leaves_the_plan_alone(void **state) {
    g_autoptr(App) app = present(MEETING_PLAN MEETING_HIRE);
    driver_keys(app, "c Enter 8");
    /* Twice the projects double Research, before Enter is pressed. */
    assert_shows(app, "The plan costs $60,000");
    driver_keys(app, "Esc");
    assert_shows(app, "The plan costs $48,000");
    try_value(app, "projects", "8");
    driver_keys(app, "Right Right Right Right Right");
    /* 2 × 2 × $12,000 + $36,000 */
    assert_shows(app, "Hire five costs $84,000");
    driver_snapshot(app, "present-trial");
    assert_false(session_is_modified(app->session));
    driver_keys(app, "d");
    assert_shows(app, "Hire five costs $60,000");
}

static void a_kept_trial_is_a_new_whatif_that_undoes(void **state) {
    g_autoptr(App) app = present(MEETING_PLAN);
    driver_keys(app, "+ + K");
    driver_answer(app, "Six projects");
    assert_shows(app, "Six projects costs $54,000");
    assert_hides(app, "Trying");
    assert_string_equal(document_get(app->session->document, "driver.projects.value"), "4");
    assert_string_equal(document_get(app->session->document, "whatif.Six projects.driver.projects.value"), "6");
    assert_null(app->session->whatif);
    driver_keys(app, "u");
    assert_shows(app, "of 8");
    assert_false(session_is_modified(app->session));
}

static void a_whatifs_own_value_is_tried_and_kept_on_its_step(void **state) {
    g_autoptr(App) app = present(MEETING_PLAN MEETING_HIRE);
    driver_keys(app, "End Left Left Left Left");
    try_value(app, "Research: Users", "15");
    assert_shows(app, "Hire five costs $72,000, $24,000 (50%) more");
    driver_keys(app, "Home K Enter");
    assert_shows(app, "none of the changes shows on this step");
    driver_keys(app, "Esc End Left Left Left Left K");
    driver_answer(app, "Hire five");
    assert_non_null(app->dialog);
    driver_answer(app, "Hire ten");
    assert_shows(app, "Hire ten, on top of Hire five, costs $72,000");
    assert_string_equal(document_get(app->session->document, "whatif.Hire ten.base"), "Hire five");
    driver_keys(app, "Left");
    assert_shows(app, "Hire five costs $60,000");
}

static void a_bad_value_is_refused_and_leaving_asks_first(void **state) {
    g_autoptr(App) app = present(MEETING_PLAN);
    driver_keys(app, "End Down Enter");
    driver_answer(app, "-5");
    assert_non_null(app->dialog);
    assert_shows(app, "budget");
    driver_answer(app, "50k");
    driver_keys(app, "Home Right");
    assert_shows(app, "$2,000 under budget");
    driver_keys(app, "Esc");
    assert_shows(app, "Keep what you tried?");
    driver_keys(app, "c q");
    assert_false(app->is_done);
    driver_keys(app, "c Esc d");
    assert_ptr_equal(app->page, &workbench_page);
    assert_false(session_is_modified(app->session));
}

static void a_plan_without_drivers_offers_its_other_numbers(void **state) {
    g_autoptr(App) app = present("[group A]\nusers = 1\nhours = 100\ninstance = g6.2xlarge\nrate = 1\n");
    driver_keys(app, "+ Enter");
    driver_answer(app, "3");
    assert_shows(app, "Trying A: Users = 3");
    assert_shows(app, "total $3,600, was $1,200");
}

static void a_broken_whatif_says_why_and_the_rest_work(void **state) {
    g_autoptr(App) app = present(MEETING_PLAN MEETING_BROKEN MEETING_HIRE);
    driver_keys(app, "End Left Left Left Left Left Tab l e");
    assert_shows(app, "This what-if cannot be shown");
    assert_shows(app, "Reserch");
    driver_keys(app, "Right");
    assert_shows(app, "Hire five costs $60,000");
}

static void the_steps_follow_the_active_whatif_and_the_currency(void **state) {
    g_autoptr(App) app = present(MEETING_PLAN "[whatif Euros]\nplan.currency = EUR\nplan.fx = 0.5\n");
    driver_keys(app, "] Right Right");
    assert_shows(app, "what-if: Euros");
    assert_shows(app, "The largest cost is Platform, at €18,000");
}

static void the_risk_follows_a_trial(void **state) {
    g_autoptr(App) app = present(MEETING_PLAN MEETING_RANGE);
    driver_keys(app, "End Left Left");
    driver_settle(app);
    assert_shows(app, "and every");
    /* No draw can pass $48,000 + $3,600. */
    try_value(app, "Budget", "52k");
    driver_settle(app);
    assert_shows(app, "and no");
}

static void the_opening_page_waits_for_nothing_and_shows_nothing_stale(void **state) {
    g_autoptr(App) app = present(MEETING_PLAN MEETING_RANGE);
    assert_contains(driver_line(app, "Outlook"), "The plan costs $50,400");
    assert_contains(driver_line(app, "Chance of an overrun"), "Still being worked out");
    driver_settle(app);
    assert_shows(app, " 100% ");
    driver_snapshots(app, "present-brief");
    driver_keys(app, "End Left Left Home");
    assert_hides(app, "Still being worked out");
    try_value(app, "Budget", "52k");
    assert_hides(app, " 100% ");
    driver_settle(app);
    assert_shows(app, " not known ");
    assert_shows(app, "Approve the plan within the budget of $52,000.");
    driver_keys(app, "Down Down e");
    assert_shows(app, "How this was worked out");
}

static void an_empty_plan_can_be_presented(void **state) {
    g_autoptr(App) app = present("");
    assert_shows(app, "The plan costs $0");
    driver_keys(app, "e Esc Right Right e Right Right Right e Right Enter Esc End");
    assert_shows(app, "Step 7 of 7");
}

static void the_export_menu_writes_the_page(void **state) {
    g_autoptr(App) app = present(MEETING_PLAN);
    g_autofree char *path = test_file("meeting.html", NULL);
    driver_keys(app, "+ x d p e");
    driver_answer(app, path);
    assert_shows(app, "Exporting");
    driver_settle(app);
    assert_null(app->dialog);
    g_autofree char *page = file_read_text(path, 1, NULL);
    assert_non_null(page);
    assert_contains(page, "The plan costs $48,000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_steps_tell_the_plan_in_sentences),
        cmocka_unit_test(a_number_explains_itself_as_it_is_tried),
        cmocka_unit_test(a_trial_takes_a_quarter),
        cmocka_unit_test(a_trial_is_not_lost_by_way_of_another_page),
        cmocka_unit_test(a_trial_follows_the_steps_and_leaves_the_plan_alone),
        cmocka_unit_test(a_kept_trial_is_a_new_whatif_that_undoes),
        cmocka_unit_test(a_whatifs_own_value_is_tried_and_kept_on_its_step),
        cmocka_unit_test(a_bad_value_is_refused_and_leaving_asks_first),
        cmocka_unit_test(a_plan_without_drivers_offers_its_other_numbers),
        cmocka_unit_test(a_broken_whatif_says_why_and_the_rest_work),
        cmocka_unit_test(the_steps_follow_the_active_whatif_and_the_currency),
        cmocka_unit_test(the_risk_follows_a_trial),
        cmocka_unit_test(the_opening_page_waits_for_nothing_and_shows_nothing_stale),
        cmocka_unit_test(an_empty_plan_can_be_presented),
        cmocka_unit_test(the_export_menu_writes_the_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Closing and reopening. tests/support/actuals.h has the arithmetic. */
#include "tests/support/command.h"

#include "core/plan/edits.h"
#include "tests/support/actuals.h"
#include "tests/support/driver.h"

/* A fresh plan, with all of January loaded and half of February. */
static void load(const char *name) {
    g_free(test_file(name,
                     "[plan]\nstart = 2026-01\nmonths = 6\nprices = " TEST_BOOK "\ncontingency = 10%\n" ACTUALS_ITEMS));
    g_free(test_file("jan.csv", CUR_HEADER JANUARY_LINES));
    g_free(test_file("bill.csv", CUR_HEADER JANUARY_LINES FEBRUARY_LINES));
    run(0, label_printf("actuals %s --bill bill.csv", name).text);
}

static char *text_of(const char *name) {
    g_autofree char *path = test_file(name, NULL);
    return read_text(path);
}

static void days_without_a_bill_are_closed_only_on_request(void **state) {
    load("ask.plan");
    double total = run_number("forecast ask.plan --get total");
    assert_contains(run(1, "close ask.plan 2026-02"), "Feb 2026 is partial: 14 of its 28 days");
    assert_contains(run(1, "close ask.plan 2026-04"), "Mar–Apr 2026 has no bill");
    assert_contains(run(1, "close ask.plan 2027-01"), "not a month of the plan");
    g_autofree char *text = text_of("ask.plan");
    assert_lacks(text, "[closed");
    run(0, "close ask.plan 2026-04 --force");
    assert_near(run_number("forecast ask.plan --get total"), total, 0);
    assert_near(run_number("forecast ask.plan --set group.Research.users=9 --get month.2026-03"), 1100, 0);
}

static void only_a_plan_with_closed_months_is_in_format_2(void **state) {
    load("format.plan");
    run(0, "close format.plan 2026-01");
    g_autofree char *closed = text_of("format.plan");
    assert_contains(closed, "format = 2");
    run(0, "actuals format.plan --bill jan.csv");
    assert_contains(run_messages, "Jan 2026 is closed");
    assert_contains(run(1, "reopen format.plan 2026-02"), "Feb 2026 is not closed; Jan 2026 is");
    run(0, "reopen format.plan 2026-01");
    g_autofree char *reopened = text_of("format.plan");
    assert_contains(reopened, "format = 1");
    assert_lacks(reopened, "[closed");
}

static void reopening_asks_before_it_loses_actuals(void **state) {
    load("lose.plan");
    run(0, "close lose.plan 2026-01");
    run(0, "actuals lose.plan --forget 2026-01");
    assert_contains(run(1, "reopen lose.plan 2026-01"), "would be lost");
    run(0, "reopen lose.plan 2026-01 --force");
    assert_near(run_number("forecast lose.plan --get month.2026-01"), 1100, 0);
}

static void edit_at_random(Document *document, GRand *random, int turn) {
    static const char *const settings[][2] = {
        {"plan.fx", "1.3"},           {"plan.tax", "20%"},      {"plan.contingency", ""},
        {"plan.credits", "700"},      {"plan.discount", "30%"}, {"plan.support_plan", "enterprise"},
        {"plan.minimum_spend", "1M"}, {"plan.months", "24"},    {"other.Added.amount", "333"},
        {"actuals.tag", "team"},      {"plan.allocate", "yes"}};
    static const char *const fields[][2] = {
        {"enabled", "no"}, {"from", "2026-04"}, {"growth", "50%"}, {"cost_center", "Other"}};
    const char *const *setting = settings[g_rand_int_range(random, 0, G_N_ELEMENTS(settings))];
    const char *const *field = fields[g_rand_int_range(random, 0, G_N_ELEMENTS(fields))];
    const Section *section = document_at(document, g_rand_int_range(random, 0, document_count(document)));
    SectionId id = section->id;
    switch (section->kind->role == KIND_ITEM ? g_rand_int_range(random, 0, 4) : -1) {
    case 0:
        assert_true(edit_rename(document, id, label_printf("Name %d", turn).text, NULL));
        break;
    case 1:
        edit_remove(document, id);
        break;
    case 2:
        assert_true(edit_duplicate(document, id, NULL));
        break;
    case 3:
        section_put(document_edit(document, id), field[0], field[1]);
        break;
    default:
        assert_true(document_set(document, setting[0], setting[1], NULL));
    }
}

static void no_edit_moves_a_closed_month(void **state) {
    load("fixed.plan");
    run(0, "close fixed.plan 2026-03 --force");
    g_autofree char *text = text_of("fixed.plan");
    g_autoptr(Document) closed = test_document(text);
    document_set(closed, "whatif.Dear.plan.fx", "2", NULL);
    g_autoptr(Scenario) was = scenario_new(test_setting(), closed, NULL, NULL);
    for (guint32 seed = 1; seed <= 30; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Document) edited = document_copy(closed);
        for (int turn = 0; turn < 12; turn++) {
            edit_at_random(edited, random, turn);
            g_autoptr(Scenario) now = scenario_new(test_setting(), edited, turn % 2 ? "Dear" : NULL, NULL);
            assert_non_null(now);
            for (int month = 0; month < 3; month++)
                for (View view = VIEW_AMORTIZED; view <= VIEW_CASH; view++)
                    assert_near(ledger_sum(now->ledger, view, month, 1).value,
                                ledger_sum(was->ledger, view, month, 1).value, 0);
        }
    }
}

static void the_bill_page_closes_and_reopens(void **state) {
    App *app = driver_start(ACTUALS_PLAN, 80, 24);
    g_autofree char *bill = test_file("bill.csv", CUR_HEADER JANUARY_LINES FEBRUARY_LINES);
    driver_keys(app, "9 i");
    driver_answer(app, bill);
    driver_settle(app);
    driver_keys(app, "C Enter");
    assert_shows(app, "Closed Jan 2026.");
    driver_keys(app, "C Enter");
    assert_shows(app, "Feb 2026 is partial");
    driver_keys(app, "Enter O");
    assert_hides(app, "Reopen the months from");
    assert_non_null(app->dialog);
    driver_keys(app, "Esc R Enter");
    assert_shows(app, "Reopened Jan 2026.");
    app_free(app);
}

static void a_later_start_offers_a_roll(void **state) {
    App *app = driver_start("[plan]\nstart = 2027-01\n[other o]\namount = 1000\ngrowth = 100%\n", 80, 24);
    driver_click(app, "Plan settings");
    driver_click(app, "First month");
    driver_keys(app, "Enter");
    driver_answer(app, "2027-04");
    assert_shows(app, "Roll forward");
    driver_keys(app, "Enter");
    assert_string_equal(document_get(app->session->document, "plan.start"), "2027-04");
    assert_string_equal(document_get(app->session->document, "other.o.from"), "2027-01");
    app_free(app);
}

static void no_edit_of_a_closed_month_moves_the_notes(void **state) {
    load("notes.plan");
    run(0, "close notes.plan 2026-01");
    run(0, "actuals notes.plan");
    g_autofree char *notes = g_strdup(run_messages);
    assert_contains(notes, "of contingency for Feb 2026");
    run(0, "actuals notes.plan --set other.Late.amount=5000 --set other.Late.to=2026-01");
    assert_string_equal(run_messages, notes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(days_without_a_bill_are_closed_only_on_request),
        cmocka_unit_test(only_a_plan_with_closed_months_is_in_format_2),
        cmocka_unit_test(reopening_asks_before_it_loses_actuals),
        cmocka_unit_test(no_edit_moves_a_closed_month),
        cmocka_unit_test(the_bill_page_closes_and_reopens),
        cmocka_unit_test(a_later_start_offers_a_roll),
        cmocka_unit_test(no_edit_of_a_closed_month_moves_the_notes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Saving, opening and exporting, in a scratch working directory. */
#include <unistd.h>

#include "screens/export/export.h"
#include "tests/support/team.h"
#include "tui/pages/files.h"

static void assert_file_holds(const char *path, const char *part) {
    g_autofree char *text = read_text(path);
    assert_contains(text, part);
}

static void exports_the_table_as_shown(void **state) {
    driver_keys(*state, "x t Enter");
    assert_shows(*state, "Exporting");
    driver_settle(*state);
    assert_shows(*state, "Exported to vision-team-items.csv");
    assert_file_holds("vision-team-items.csv", "Research,402.40,4828.80");
}

static void an_exported_scenario_opens_again(void **state) {
    App *app = *state;
    driver_keys(app, "x s");
    driver_answer(app, "whole");
    driver_settle(app);
    driver_keys(app, "N e");
    assert_hides(app, "Research");
    driver_keys(app, "O");
    driver_answer(app, "whole.csv");
    assert_shows(app, "$41.5k a year");
}

static void a_slurm_log_asks_for_its_type(void **state) {
    App *app = *state;
    g_file_set_contents("jobs.txt",
                        "JobID|User|Account|AllocTRES|Start|Elapsed\n"
                        "1|ana|robotics|cpu=4,gres/gpu=1,node=1|2026-09-07T00:00:00|1-00:00:00\n",
                        -1, NULL);
    driver_keys(app, "O");
    driver_answer(app, "jobs.txt");
    assert_shows(app, "Instance type");
    driver_answer(app, "g4dn.xlarge");
    assert_string_equal(document_get(app_plan(app)->document, "group.robotics.hours"), "730");
}

static void exports_a_workbook(void **state) {
    driver_keys(*state, "x w Enter");
    assert_shows(*state, "Exporting");
    driver_settle(*state);
    assert_shows(*state, "Exported to vision-team.xlsx");
    assert_file_holds("vision-team.xlsx", "PK\3\4"); /* how a ZIP archive begins */
}

static void a_cancelled_export_leaves_the_old_file(void **state) {
    App *app = *state;
    for (const ExportFormat *format = export_formats; format->extension; format++) {
        g_autofree char *path = test_file(label_printf("old%s", format->extension).text, "as it was");
        Request request = session_request(app->session);
        request.headway = &(Headway){.cancelled = true};
        g_autoptr(GError) error = NULL;
        assert_false(format->save(&request, path, &error));
        assert_contains(error->message, "cancelled");
        assert_file_holds(path, "as it was");
    }
}

static void a_cancelled_table_leaves_the_old_file(void **state) {
    App *app = *state;
    g_autofree char *path = test_file("old.csv", "as it was");
    Request request = session_request(app->session);
    request.headway = &(Headway){.cancelled = true};
    g_autoptr(GError) error = NULL;
    assert_false(export_table(&forecast_screen, &request, path, &error));
    assert_contains(error->message, "cancelled");
    assert_file_holds(path, "as it was");
}

/* Escape races the export, so either may win; what is said must be what happened. */
static void escape_stops_an_export(void **state) {
    App *app = *state;
    driver_keys(app, "x w");
    driver_answer(app, "stopped");
    driver_keys(app, "Esc");
    assert_shows(app, "Cancelling…");
    driver_settle(app);
    assert_null(app->dialog);
    assert_shows(app, g_file_test("stopped.xlsx", G_FILE_TEST_EXISTS) ? "Exported to" : "nothing was written");
}

static void an_export_to_no_folder_is_refused_in_its_prompt(void **state) {
    App *app = *state;
    driver_keys(app, "x w");
    driver_answer(app, "no-such-folder/book");
    assert_shows(app, "No such file or directory");
    driver_answer(app, "book");
    driver_settle(app);
    assert_file_holds("book.xlsx", "PK\3\4");
}

static void asks_for_a_name_only_at_the_first_save(void **state) {
    App *app = *state;
    driver_keys(app, "Enter Right ^S Enter");
    assert_file_holds("vision-team.plan", "users = 5");
    assert_hides(app, "▲");
    driver_keys(app, "Right ^S");
    assert_file_holds("vision-team.plan", "users = 6");
    driver_keys(app, "Right A");
    driver_answer(app, "second");
    assert_file_holds("second.plan", "users = 7");
    assert_file_holds("vision-team.plan", "users = 6");
}

static void asks_before_replacing_a_file(void **state) {
    g_free(test_file("taken.plan", "# precious\n"));
    driver_keys(*state, "A");
    driver_answer(*state, "taken");
    assert_shows(*state, "taken.plan already exists.");
    driver_keys(*state, "c");
    assert_file_holds("taken.plan", "precious");
    driver_keys(*state, "A");
    driver_answer(*state, "taken");
    driver_keys(*state, "r");
    assert_file_holds("taken.plan", "[group Research]");
}

static void an_export_spares_a_plan_of_any_name(void **state) {
    App *app = *state;
    g_free(test_file("theirs.csv", "[group Precious]\nusres = 3\n"));
    files_ask_where_to_export(app, EXPORT_ALL, ".csv");
    driver_answer(app, "theirs.csv");
    assert_shows(app, "It holds");
    driver_keys(app, "Enter");
    assert_file_holds("theirs.csv", "[group Precious]");
    driver_keys(app, "A");
    driver_answer(app, "ours.csv");
    files_ask_where_to_export(app, EXPORT_ALL, ".csv");
    driver_answer(app, "ours.csv");
    assert_shows(app, "cannot take the place");
    assert_file_holds("ours.csv", "[group Research]");
}

static void asks_before_work_is_lost(void **state) {
    App *app = *state;
    driver_keys(app, "d");
    for (const char *const *key = (const char *const[]){"q", "^C", "O", "N", NULL}; *key; key++) {
        driver_keys(app, *key);
        assert_shows(app, "Save your changes?");
        driver_keys(app, "c");
        assert_shows(app, "$36.7k a year");
        assert_false(app->is_done);
    }
    driver_keys(app, "q d");
    assert_true(app->is_done);
}

static void quits_only_once_the_save_succeeds(void **state) {
    App *app = *state;
    driver_keys(app, "d q s");
    driver_answer(app, "no-such-folder/last");
    assert_shows(app, "No such file or directory");
    assert_false(app->is_done);
    driver_answer(app, "last");
    assert_true(app->is_done);
    assert_file_holds("last.plan", "[group Training]");
}

static void a_bad_file_leaves_the_open_plan(void **state) {
    g_free(test_file("bad.plan", "[group A]\nuserz = 1\n"));
    driver_keys(*state, "O");
    driver_answer(*state, "bad.plan");
    assert_shows(*state, "bad.plan:2");
    assert_shows(*state, "did you mean \"users\"");
    driver_keys(*state, "Esc");
    assert_shows(*state, "$41.5k a year");
}

static void an_estimate_opens_as_an_unsaved_plan(void **state) {
    App *app = *state;
    g_free(test_file("quote.dat", "Group hierarchy,Region,Service,Upfront,Monthly,Configuration summary\n"
                                  "Lab,US East (N. Virginia),S3 Standard,0,25,S3 Standard storage (1000 GB)\n"));
    driver_keys(app, "O");
    driver_answer(app, "quote.dat");
    assert_shows(app, "$24.00 less"); /* 12 × (25 - 1000 × 0.023) */
    assert_null(app->session->path);
    assert_string_equal(document_get(app->session->document, "storage.S3 Standard.class"), "s3-standard");
}

int main(void) {
    g_autofree char *folder = test_file(".", NULL);
    if (chdir(folder) != 0)
        return 1;
    const struct CMUnitTest tests[] = {
        team_test(exports_the_table_as_shown),
        team_test(an_exported_scenario_opens_again),
        team_test(exports_a_workbook),
        team_test(a_cancelled_export_leaves_the_old_file),
        team_test(a_cancelled_table_leaves_the_old_file),
        team_test(escape_stops_an_export),
        team_test(an_export_to_no_folder_is_refused_in_its_prompt),
        team_test(asks_for_a_name_only_at_the_first_save),
        team_test(asks_before_replacing_a_file),
        team_test(an_export_spares_a_plan_of_any_name),
        team_test(asks_before_work_is_lost),
        team_test(quits_only_once_the_save_succeeds),
        team_test(an_estimate_opens_as_an_unsaved_plan),
        team_test(a_slurm_log_asks_for_its_type),
        team_test(a_bad_file_leaves_the_open_plan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The real program past its limits. */
#include <fcntl.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>
#include <zlib.h>

#include "tests/support/command.h"

enum { MEGABYTE = 1 << 20 };

static void write_groups(const char *name, int count, int months) {
    g_autoptr(GString) plan = g_string_new(NULL);
    g_string_printf(plan, "[plan]\nmonths = %d\n", months);
    for (int i = 0; i < count; i++)
        g_string_append_printf(plan, "[group g%d]\nusers = 1\nhours = 100\ninstance = g5.xlarge\n", i);
    g_free(test_file(name, plan->str));
}

static void a_plan_past_a_limit_is_refused(void **state) {
    write_groups("long.plan", 1, 121);
    write_groups("wide.plan", 10000, 1);
    g_autofree char *large = test_file("large.plan", "");
    assert_int_equal(truncate(large, 16 * MEGABYTE + 1), 0);
    assert_contains(run(1, "forecast long.plan"), "the limit is 120 months");
    assert_contains(run(1, "forecast wide.plan"), "at most 10,000 sections");
    assert_contains(run(1, "forecast large.plan"), "the limit of 16 MB");
    assert_contains(run(1, "forecast /dev/zero"), "the limit of 16 MB");
    write_groups("ranged.plan", 76, 120);
    assert_contains(run(1, "risk ranged.plan --set group.g0.hours=1..2"), "9,000 item-months");
    assert_contains(run(1, "commit ranged.plan --set group.g0.hours=1..2"), "9,000 item-months");
}

/* 1,501 groups × 100 hours × $1.006 × 120 months. */
static void a_plan_too_large_to_search_is_still_forecast(void **state) {
    static const char *const searches[] = {"advise", "commit", "capacity", "sensitivity", "seek", "regions", "act"};
    write_groups("vast.plan", 1501, 120);
    assert_string_equal(run(0, "forecast vast.plan --get total"), "18120072.00\n");
    for (size_t i = 0; i < G_N_ELEMENTS(searches); i++)
        assert_contains(run(1, label_printf("%s vast.plan", searches[i]).text), "180,000 item-months");
    write_groups("vaster.plan", 4001, 120);
    assert_contains(run(1, "export vaster.plan -o out.csv"), "480,000 item-months");
    assert_contains(run(1, "export vaster.plan -o out.focus.csv"), "480,000 item-months");
}

/* 100 months of $99,999,999,999.99 are a dollar short of the limit. */
static void amounts_are_exact_up_to_the_limit_and_refused_past_it(void **state) {
    g_free(test_file("dear.plan", "[plan]\nmonths = 100\n[other A]\namount = 99999999999.99\n"));
    assert_string_equal(run(0, "forecast dear.plan --get total"), "9999999999999.00\n");
    assert_contains(run(1, "forecast dear.plan --set plan.months=101 --get total"), "past the limit");
    assert_contains(run(1, "forecast dear.plan --set other.A.growth=50% --get total"), "past the limit");
}

static void a_roster_or_a_folder_past_its_limit_is_refused(void **state) {
    g_autoptr(GString) rows = g_string_new("Group,Users,Hours,Instance\n");
    while (rows->len < MEGABYTE)
        g_string_append(rows, "A,1,100,g5.xlarge\n");
    g_autofree char *roster = test_file("roster.csv", rows->str);
    assert_int_equal(truncate(roster, 64 * MEGABYTE + 1), 0);
    assert_contains(run(1, "import roster.csv -o out.plan"), "the limit of 64 MB");
    g_autofree char *folder = test_file("parts", NULL);
    assert_int_equal(g_mkdir_with_parents(folder, 0700), 0);
    for (int i = 0; i <= 3000; i++)
        assert_int_equal(close(creat(label_printf("%s/%d.csv", folder, i).text, 0600)), 0);
    assert_contains(run(1, "actuals --bill parts"), "the limit of 3,000 files");
}

static void a_gzip_file_that_expands_without_end_is_refused(void **state) {
    g_autofree char *path = test_file("bill.csv.gz", NULL);
    g_autofree char *blank = g_strnfill(MEGABYTE, '\n');
    gzFile file = gzopen(path, "wb1");
    gzputs(file, "line_item_usage_start_date,line_item_unblended_cost\n2027-01-01T00:00:00Z,1\n");
    for (int i = 0; i < 130; i++)
        gzwrite(file, blank, MEGABYTE);
    gzclose(file);
    assert_contains(run(1, "actuals --bill bill.csv.gz"), "bill.csv.gz: it expands past the limit of 150 times");
}

static void limit_memory(void *unused) {
    setrlimit(RLIMIT_AS, &(struct rlimit){(rlim_t)100 * MEGABYTE, (rlim_t)100 * MEGABYTE});
}

/* Its export has 1.2 million rows. */
static void running_out_of_memory_is_a_message_and_changes_no_file(void **state) {
#ifdef __SANITIZE_ADDRESS__
    skip(); /* The sanitizer reserves terabytes of addresses. */
#endif
    write_groups("most.plan", 9999, 120);
    g_autofree char *plan = test_file("most.plan", NULL);
    g_autofree char *export = test_file("export.csv", "as it was");
    const char *command[] = {g_getenv("MLCOSTUI"), "export", plan, "-o", export, NULL};
    g_autofree char *complaint = NULL;
    int status = 0;
    assert_true(g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_DEFAULT, limit_memory, NULL, NULL, &complaint,
                             &status, NULL));
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) == 1);
    assert_true(g_str_has_prefix(complaint, "mlcostui: out of memory"));
    g_autofree char *left = read_text(export);
    assert_string_equal(left, "as it was");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plan_past_a_limit_is_refused),
        cmocka_unit_test(a_plan_too_large_to_search_is_still_forecast),
        cmocka_unit_test(amounts_are_exact_up_to_the_limit_and_refused_past_it),
        cmocka_unit_test(a_roster_or_a_folder_past_its_limit_is_refused),
        cmocka_unit_test(a_gzip_file_that_expands_without_end_is_refused),
        cmocka_unit_test(running_out_of_memory_is_a_message_and_changes_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

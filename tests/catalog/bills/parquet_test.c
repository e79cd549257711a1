/* Parquet bills against the same bills as CSV. DuckDB writes the Parquet, with the types that AWS gives its columns. */
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "tests/support/bill_files.h"

/* 40 days by the hour, from Monday 4 January 2027. Each `r` is a resource; some run in some hours only, and several
 * share a row of the bill. Amounts have ten decimals. */
#define LINES                                                                                                         \
    "CREATE TABLE lines AS SELECT r, h, TIMESTAMP '2027-01-04' + to_hours(h) AS t, "                                  \
    "(1 + (h * 7919 + r * 104729) % 1000003 * 12347) / 1e10 AS x, round(x * 0.9, 10) AS net, "                        \
    "round(x * 0.6, 10) AS effective, ['Usage', 'Usage', 'Usage', 'SavingsPlanCoveredUsage', 'SavingsPlanNegation', " \
    "'DiscountedUsage', 'SavingsPlanRecurringFee', 'Usage', 'Usage', 'Refund'][r + 1] AS kind, "                      \
    "CASE r WHEN 6 THEN 'ComputeSP:1yrNoUpfront' WHEN 7 THEN 'EBS:VolumeUsage.gp3' WHEN 8 THEN '' "                   \
    "ELSE 'BoxUsage:g5.xlarge' END AS meter, if(r = 2 AND h % 5 = 0, 0.25, 1)::DOUBLE AS quantity, "                  \
    "['vision', 'vision', 'a \"b\", é', NULL][r % 4 + 1] AS team, "                                                  \
    "CASE WHEN r IN (3, 4, 6) THEN 'arn:aws:savingsplans::1:savingsplan/a' END AS plan "                              \
    "FROM range(960) AS hours(h), range(10) AS resources(r) "                                                         \
    "WHERE (r != 1 OR h % 24 BETWEEN 9 AND 16) AND (r != 2 OR h % 3 != 1) AND (r != 9 OR h % 300 = 0) ORDER BY h, r;"

#define CUR_COLUMNS                                                                                          \
    "date_trunc('month', t)::TIMESTAMP AS bill_billing_period_start_date, t AS line_item_usage_start_date, " \
    "t + to_hours(if(r = 7, 48, 1)) AS line_item_usage_end_date, kind AS line_item_line_item_type, "         \
    "'011122223333' AS line_item_usage_account_id, 'i-' || r AS line_item_resource_id, "                     \
    "CASE r WHEN 8 THEN 'abcdefghij0123456789abcde' WHEN 9 THEN 'ComputeSavingsPlans' ELSE 'AmazonEC2' END " \
    "AS line_item_product_code, meter AS line_item_usage_type, quantity AS line_item_usage_amount, "         \
    "if(h = 0, 'Refund for one-time fee', 'other') AS line_item_line_item_description, "                     \
    "CASE WHEN r = 5 THEN 0 WHEN r IN (4, 9) THEN -x ELSE x END AS line_item_unblended_cost, "               \
    "x AS pricing_public_on_demand_cost, if(r = 0, NULL, 'us-east-1') AS product_region_code, "              \
    "if(r = 5, 'arn:aws:ec2:us-east-1:1:reserved-instances/b', NULL) AS reservation_reservation_a_r_n, "     \
    "if(r = 5, effective, 0) AS reservation_effective_cost, plan AS savings_plan_savings_plan_a_r_n, "       \
    "if(r = 3, effective, 0) AS savings_plan_savings_plan_effective_cost, "                                  \
    "if(r = 6, x, 0) AS savings_plan_total_commitment_to_date, if(r = 6, net, 0) AS savings_plan_used_commitment, "
#define CUR_1 \
    "SELECT " CUR_COLUMNS "team AS resource_tags_user_team, 'Model' AS product_product_name, r AS unread FROM lines"
#define CUR_2                                                                                              \
    "SELECT " CUR_COLUMNS "MAP {'region': 'eu-west-1', 'product_name': 'Model', 'vcpu': '4'} AS product, " \
    "CASE WHEN r < 3 THEN MAP {'edp_discount': -0.000125::DOUBLE, 'bundled': -0.5e-9} END AS discount, "   \
    "CASE WHEN team IS NULL THEN MAP {'user_name': 'n'} WHEN r = 1 THEN MAP {'user_steam': 's', "          \
    "'user_team': team} ELSE MAP {'user_name': 'n' || r, 'user_team': team} END AS resource_tags FROM lines"
#define FOCUS                                                                                                      \
    "SELECT date_trunc('month', t)::TIMESTAMP AS BillingPeriodStart, t AT TIME ZONE 'UTC' AS ChargePeriodStart, "  \
    "(t + to_hours(1)) AT TIME ZONE 'UTC' AS ChargePeriodEnd, x::DECIMAL(20, 10) AS BilledCost, "                  \
    "effective AS EffectiveCost, if(r = 9, 'Tax', 'Usage') AS ChargeCategory, 'Amazon EC2' AS ServiceName, "       \
    "meter AS x_UsageType, quantity AS ConsumedQuantity, plan AS CommitmentDiscountId, 'EUR' AS BillingCurrency, " \
    "MAP {'user:Team': team} AS Tags FROM lines"
#define SMALL "SELECT TIMESTAMP '2027-01-01' AS ChargePeriodStart, TIMESTAMP '2027-01-02' AS ChargePeriodEnd, "

static void need_duckdb(void) {
    g_autofree char *found = g_find_program_in_path("duckdb");
    if (found)
        return;
    if (g_getenv("NEED_DUCKDB"))
        fail_msg("duckdb is not on PATH");
    skip();
}

/* Writes the query's result as parquet/NAME.parquet and as csv/NAME.csv. */
static void write_both(const char *name, const char *select) {
    need_duckdb();
    g_autofree char *folder = test_file(".", NULL);
    test_bill_write(label_printf("parquet/%s.txt", name).text, "");
    test_bill_write(label_printf("csv/%s.txt", name).text, "");
    g_autofree char *script = g_strdup_printf(
        "%s CREATE TABLE bill AS %s; COPY bill TO 'parquet/%s.parquet'; COPY (SELECT if(typeof(COLUMNS(*)) LIKE "
        "'MAP%%', to_json(COLUMNS(*))::VARCHAR, COLUMNS(*)::VARCHAR) AS '\\0' FROM bill) TO 'csv/%s.csv'",
        LINES, select, name, name);
    const char *words[] = {"duckdb", "-init", "/dev/null", ":memory:", script, NULL};
    g_autofree char *said = NULL;
    int status = 0;
    assert_true(
        g_spawn_sync(folder, (char **)words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, &said, &status, NULL));
    if (status)
        fail_msg("%s", said);
}

static void check_floats(const float *actual, const float *expected, int count) {
    assert_int_equal(actual != NULL, expected != NULL);
    for (int i = 0; actual && expected && i < count; i++)
        assert_near(actual[i], expected[i], 1e-4);
}

static void check_same_bills(const Bill *actual, const Bill *expected) {
    g_autofree char *rows = test_bill_rows(actual);
    g_autofree char *expected_rows = test_bill_rows(expected);
    assert_string_equal(rows, expected_rows);
    assert_string_equal(actual->currency, expected->currency);
    assert_int_equal(actual->notes->len, expected->notes->len);
    for (guint i = 0; i < expected->rows->len; i++) {
        const BillRow *a = bill_row_at(actual, i);
        const BillRow *b = bill_row_at(expected, i);
        assert_true(a->list == b->list);
        check_floats(a->week, b->week, HOURS_A_WEEK);
        check_floats(a->by_day, b->by_day, month_days(b->key.month));
    }
    assert_int_equal(actual->months->len, expected->months->len);
    for (guint i = 0; i < expected->months->len; i++) {
        assert_int_equal(bill_month_at(actual, i)->first_day, bill_month_at(expected, i)->first_day);
        assert_int_equal(bill_month_at(actual, i)->last_day, bill_month_at(expected, i)->last_day);
    }
    assert_int_equal(actual->commitments->len, expected->commitments->len);
    for (guint i = 0; i < expected->commitments->len; i++)
        assert_near(g_array_index(actual->commitments, BillCommitment, i).usd_per_hour,
                    g_array_index(expected->commitments, BillCommitment, i).usd_per_hour, 1e-9);
}

/* In every detail. Returns the fullest. */
static Bill *check_same(const char *name, const char *tag) {
    Bill *actual = NULL;
    for (BillDetail detail = BILL_BY_MONTH; detail <= BILL_WITH_DAYS; detail++) {
        g_autoptr(Bill) expected = test_bill_in_detail(label_printf("csv/%s", name).text, tag, detail);
        bill_free(actual);
        actual = test_bill_in_detail(label_printf("parquet/%s", name).text, tag, detail);
        check_same_bills(actual, expected);
    }
    return actual;
}

/* A query of sums that duckdb refuses would not show, since the lines are then read one by one. From here on, duckdb
 * leaves the file that is returned whenever it fails. */
static char *record_failures(void) {
    need_duckdb();
    g_autofree char *real = g_find_program_in_path("duckdb");
    char *mark = test_file("failed", NULL);
    g_autofree char *script = g_strdup_printf("#!/bin/sh\n'%s' \"$@\" || { : >'%s'; exit 1; }\n", real, mark);
    test_bill_write("watched/duckdb", script);
    g_autofree char *program = test_file("watched/duckdb", NULL);
    g_autofree char *folder = g_path_get_dirname(program);
    g_autofree char *path = g_strconcat(folder, ":", g_getenv("PATH"), NULL);
    assert_int_equal(g_chmod(program, 0700), 0);
    g_setenv("PATH", path, TRUE);
    return mark;
}

static void each_format_gives_what_its_csv_does(void **state) {
    g_autofree char *before = g_strdup(g_getenv("PATH"));
    g_autofree char *failure = record_failures();
    static const char *const bills[][2] = {
        {"cur1", CUR_1}, {"cur2", CUR_2}, {"focus", FOCUS}, {"text", "SELECT COLUMNS(*)::VARCHAR FROM (" CUR_1 ")"}};
    for (size_t i = 0; i < G_N_ELEMENTS(bills); i++) {
        write_both(label_printf("%s/bill", bills[i][0]).text, bills[i][1]);
        bill_free(check_same(bills[i][0], NULL));
        g_autoptr(Bill) bill = check_same(bills[i][0], "Team");
        assert_int_equal(bill->months->len, 2);
        assert_non_null(bill_row_at(bill, 0)->week);
    }
    g_autoptr(Bill) untagged = check_same("cur2", "it's 100%");
    bill_free(check_same("cur2", "a';\n.exit\n"));
    assert_contains(untagged->notes->pdata[untagged->notes->len - 1], "Its tags include name, team, steam.");
    g_setenv("PATH", before, TRUE);
    assert_false(g_file_test(failure, G_FILE_TEST_EXISTS));
}

static void a_usual_key_of_a_tag_counts_before_others(void **state) {
    write_both("keys/bill",
               SMALL "pow(2, range) AS BilledCost, [MAP {'Cost-Center': 'no', 'user_cost_center': 'a'}, "
                     "MAP {'CostCenter': 'no', 'user:CostCenter': 'a'}, MAP {'cost center': 'a', 'COSTCENTER': 'no'}, "
                     "MAP {'user_cost_center': '', 'costcenter': 'a'}, MAP {'CostCenters': 'no'}, NULL][range + 1] AS "
                     "Tags FROM range(6)");
    g_autoptr(Bill) bill = check_same("keys", "CostCenter");
    assert_int_equal(bill->rows->len, 2);
    assert_string_equal(bill_row_at(bill, 0)->key.tag, "a");
    assert_string_equal(amount_text(bill_row_at(bill, 0)->billed).text, "15");
    assert_string_equal(amount_text(bill_row_at(bill, 1)->billed).text, "48");
}

/* duckdb's row groups have 122,880 lines. The cost is the same throughout, and the account within each group. */
static void a_column_is_even_only_if_every_row_group_agrees(void **state) {
    write_both("even/bill", SMALL "0.1::DOUBLE AS BilledCost, if(range < 122880, '1', '2') AS SubAccountId, "
                                  "if(range = 7, NULL, 'us-east-1') AS RegionId FROM range(130000)");
    g_autoptr(Bill) bill = test_bill_at("parquet/even", NULL);
    assert_int_equal(bill->rows->len, 3);
    assert_string_equal(amount_text(bill_row_at(bill, 0)->billed).text, "12287.9");
    assert_string_equal(bill_row_at(bill, 1)->key.region, "");
    assert_string_equal(amount_text(bill_row_at(bill, 2)->billed).text, "712");
}

static void late_usage_and_odd_hours_stay_apart(void **state) {
    write_both("odd/bill",
               "SELECT * REPLACE (TIMESTAMP '2027-01-01' AS bill_billing_period_start_date, "
               "line_item_usage_start_date + to_minutes(unread % 2 * 30) AS line_item_usage_start_date, "
               "line_item_usage_end_date + to_minutes(unread % 2 * 30) AS line_item_usage_end_date) FROM (" CUR_1
               " WHERE h < 100 OR h > 900)");
    g_autoptr(Bill) bill = check_same("odd", "team");
    assert_int_equal(bill_month_at(bill, 0)->last_day, 10); /* the 48 hours from 03:30 on the 8th */
}

static void months_may_differ_in_their_columns(void **state) {
    write_both("years/year=2027/month=1/a-00001", CUR_1 " WHERE month(t) = 1 AND r < 5");
    write_both("years/year=2027/month=1/a-00002", CUR_1 " WHERE month(t) = 1 AND r >= 5");
    write_both("years/year=2027/month=2/a-00001",
               "SELECT COLUMNS('^(bill|line)') FROM (" CUR_1 " WHERE month(t) = 2 AND r < 3)");
    g_autoptr(Bill) bill = check_same("years", "team");
    assert_int_equal(bill->months->len, 2);
    test_bill_write("parquet/years/year=2027/month=1/a-Manifest.json",
                    "{\"dataFiles\": [\"s3://b/a-00001.parquet\", \"s3://b/a-00003.parquet\"]}");
    test_bill_check("parquet/years", "download a-00003.parquet too");
}

static void repeats_count_once_and_parts_add_up(void **state) {
    write_both("again/earlier", CUR_2 " WHERE h BETWEEN 672 AND 800");
    write_both("again/later", CUR_2 " WHERE h >= 672");
    g_autoptr(Bill) bill = check_same("again", "team");
    assert_contains(bill->notes->pdata[bill->notes->len - 1], "Left out Feb 2027 of");
    g_autofree char *once = test_bill_outcome_at("csv/again/later.csv", NULL);
    test_bill_check("parquet/again", once);
    test_bill_check("parquet/again/later.parquet csv/again/later.csv", once);
    write_both("halves/even", CUR_2 " WHERE h >= 672 AND h % 2 = 0");
    write_both("halves/odd", CUR_2 " WHERE h >= 672 AND h % 2 = 1");
    test_bill_check("parquet/halves", once);
    test_bill_check("parquet/halves/even.parquet csv/halves/odd.csv", once);
}

static void a_name_is_only_a_name(void **state) {
    static const char *const names[] = {"it's \"a\".parquet", "*.parquet", "[s]mall.parque?", "-bail",
                                        "two\nlines",         "s3://x",    "http://x",        "~"};
    write_both("small", SMALL "0.1::DOUBLE AS BilledCost, 1 AS \"a\"\"); --\" FROM range(3)");
    g_autofree char *before = g_get_current_dir();
    g_autofree char *folder = test_file("parquet", NULL);
    assert_int_equal(g_chdir(folder), 0);
    assert_int_equal(g_mkdir("s3:", 0700) | g_mkdir("http:", 0700), 0);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        assert_int_equal(link("small.parquet", names[i]), 0);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(Bill) bill = bills_read((const char *const[]){names[i], NULL}, NULL, BILL_WITH_DAYS, NULL, NULL);
        assert_non_null(bill);
        assert_string_equal(amount_text(bill_row_at(bill, 0)->billed).text, "0.3");
    }
    assert_int_equal(g_chdir(before), 0);
}

static void a_users_settings_stay_out(void **state) {
    write_both("plain", SMALL "2.5 AS BilledCost");
    g_autofree char *settings = test_file(".duckdbrc", ".print hello\n.exit\n");
    g_autofree char *home = g_path_get_dirname(settings);
    g_setenv("HOME", home, TRUE);
    test_bill_check("parquet/plain.parquet", "2.5 2.5");
}

static void a_fault_gets_its_place_and_cause(void **state) {
    write_both("gap", SMALL "if(range = 4, NULL, 1.5) AS BilledCost FROM range(9)");
    test_bill_check("parquet/gap.parquet", "gap.parquet:6: BilledCost: the amount is missing");
    write_both("other", "SELECT 1 AS cost");
    test_bill_check("parquet/other.parquet", "other.parquet: this Parquet file is not a bill");
    write_both("none", SMALL "1 AS BilledCost WHERE false");
    test_bill_check("parquet/none.parquet", "the bill has a header and no lines");

    write_both("whole", CUR_1);
    g_autofree char *path = test_file("parquet/whole.parquet", NULL);
    g_autofree char *bytes = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    assert_true(g_file_set_contents(path, bytes, (gssize)size / 2, NULL));
    test_bill_check("parquet/whole.parquet", "whole.parquet: the Parquet file is truncated");
    memset(bytes + 4, 0xff, size / 2);
    assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
    test_bill_check("parquet/whole.parquet", "whole.parquet: duckdb cannot read it, so it may be damaged");
}

/* ---- With a stand-in for duckdb ---- */

static void *cancel_soon(void *progress) {
    g_usleep(G_USEC_PER_SEC / 5);
    g_atomic_int_set(&((Progress *)progress)->cancelled, true);
    return NULL;
}

/* The error, when duckdb fails to sum, gives a whole bill's lines and then does `ending`; or with NULL, is missing. */
static char *error_after(const char *ending, Progress *progress) {
    g_autofree char *script = g_strdup_printf(
        "#!/bin/sh\nread -r query\ncase \"$query\" in *DESCRIBE*) printf 'name,type\\nBilledCost,DOUBLE\\n"
        "ChargePeriodStart,DATE\\nChargePeriodEnd,DATE\\n'; exit;; *GROUP*) exit 1;; esac\n"
        "printf 'BilledCost,ChargePeriodStart\\n1,2027-01-01\\n'\n%s\n",
        ending ? ending : "");
    g_autofree char *program = test_file("duckdb", script);
    g_autofree char *folder = g_path_get_dirname(program);
    g_autofree char *path = test_file("stand-in.parquet", "PAR1");
    g_autofree char *before = g_strdup(g_getenv("PATH"));
    assert_int_equal(ending ? g_chmod(program, 0700) : g_remove(program), 0);
    g_setenv("PATH", folder, TRUE);
    g_autoptr(GError) error = NULL;
    g_autoptr(Bill) bill = bills_read((const char *const[]){path, NULL}, NULL, BILL_WITH_DAYS, progress, &error);
    g_setenv("PATH", before, TRUE);
    return g_strdup(bill ? "no error" : error->message);
}

static void only_a_clean_end_makes_a_whole_bill(void **state) {
    static const char *const cases[][2] = {
        {"exit 0", "no error"},
        {"exit 1", "duckdb stopped before the end"},
        {"kill -9 $$", "duckdb stopped before the end"},
        {"printf '2,20'; kill -9 $$", "duckdb stopped before the end"},
        {"echo 'IO Error: bad page in /dev/fd/3' >&2; exit 1", "IO Error: bad page in /"},
        {NULL, "Parquet needs the duckdb program on PATH. Get it with"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *error = error_after(cases[i][0], NULL);
        assert_contains(error, cases[i][1]);
    }
}

static void cancelling_ends_a_silent_duckdb(void **state) {
    Progress progress = {0};
    GThread *thread = g_thread_new("cancel", cancel_soon, &progress);
    g_autofree char *error = error_after("exec /bin/sleep 3600", &progress);
    g_thread_join(thread);
    assert_string_equal(error, "cancelled");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_gives_what_its_csv_does),
        cmocka_unit_test(months_may_differ_in_their_columns),
        cmocka_unit_test(repeats_count_once_and_parts_add_up),
        cmocka_unit_test(a_name_is_only_a_name),
        cmocka_unit_test(a_users_settings_stay_out),
        cmocka_unit_test(a_fault_gets_its_place_and_cause),
        cmocka_unit_test(a_usual_key_of_a_tag_counts_before_others),
        cmocka_unit_test(a_column_is_even_only_if_every_row_group_agrees),
        cmocka_unit_test(late_usage_and_odd_hours_stay_apart),
        cmocka_unit_test(only_a_clean_end_makes_a_whole_bill),
        cmocka_unit_test(cancelling_ends_a_silent_duckdb),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

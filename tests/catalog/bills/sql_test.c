/* The query's text, and the reading of its result. make trino runs the one to get the other. */
#include "catalog/bills/read.h"
#include "catalog/bills/sql.h"
#include "catalog/bills/sql_quote.h"
#include "tests/support/support.h"

static void table_names_are_identifiers(void **state) {
    static const char *const names[][2] = {
        {" billing.cur2 ", "\"billing\".\"cur2\""},
        {"AwsDataCatalog.my-db.2027", "\"AwsDataCatalog\".\"my-db\".\"2027\""},
        {"\"a.b\".`c`", "\"a.b\".\"c\""},
        {"\"a\"\"b\"", "\"a\"\"b\""},
        {"t\"; DROP TABLE t; --", "\"t\"\"; DROP TABLE t; --\""},
        {"\"t\" UNION \"u\"", "\"\"\"t\"\" UNION \"\"u\"\"\""},
        {"it's /* odd", "\"it's /* odd\""},
        {"\"", "\"\"\"\""},
        {"\"a\"\"", "\"\"\"a\"\"\"\"\""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *quoted = sql_quote_table(names[i][0], NULL);
        assert_string_equal(quoted, names[i][1]);
    }
}

static void impossible_table_names_are_refused(void **state) {
    g_autofree char *too_long = g_strnfill(256, 't');
    const char *const names[][2] = {{"", "DATABASE.TABLE"},        {"a..b", "DATABASE.TABLE"}, {"a.", "DATABASE.TABLE"},
                                    {"a.b.c.d", "DATABASE.TABLE"}, {"a\n-- b", "line break"},  {"a\033[2J", "control"},
                                    {too_long, "255 bytes"}};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(sql_roll_up(SQL_CUR_2, names[i][0], NULL, &error));
        assert_contains(error->message, names[i][1]);
    }
}

static void a_tag_shows_only_in_literals(void **state) {
    static const char *const tags[][2] = {{"zq'); -- /* \\ é %s", "'zq''); -- /* \\ é %s'"},
                                          {"zq\r\n'\\", "U&'zq\\+00000D\\+00000A''\\+00005C'"}};
    for (size_t i = 0; i < G_N_ELEMENTS(tags); i++) {
        g_autofree char *text = sql_roll_up(SQL_FOCUS_1_2, "t", tags[i][0], NULL);
        g_autoptr(GString) query = g_string_new(text);
        assert_int_equal(g_string_replace(query, tags[i][1], "", 0), 2);
        assert_lacks(query->str, "zq");
    }
}

#define HEADER                                                                                                      \
    "\"bill_billing_period_start_date\",\"line_item_line_item_type\",\"line_item_product_code\",\"line_item_usage_" \
    "type\","                                                                                                       \
    "\"savings_plan_savings_plan_a_r_n\",\"resource_tags\",\"rollup_tag\",\"line_item_unblended_cost\","            \
    "\"savings_plan_savings_plan_effective_cost\",\"savings_plan_total_commitment_to_date\",\"savings_plan_used_"   \
    "commitment\","                                                                                                 \
    "\"line_item_usage_amount\",\"line_item_usage_start_date\",\"line_item_usage_end_date\",\"rollup_last_start\"," \
    "\"rollup_lines\",\"rollup_rows\",\"rollup_week\"\n"
/* Two instances at 09:00 on two Mondays, and one at 10:00 on a Tuesday: five hours at $1, or $0.60 under a plan. */
#define USAGE(week)                                                                                               \
    "\"2027-02-01 00:00:00.000\",\"SavingsPlanCoveredUsage\",\"AmazonEC2\",\"BoxUsage:g5.xlarge\",\"arn\","       \
    "\"{\"\"user_team\"\":\"\"vision\"\"}\",\"Team\",\"5.000000000000000\",\"3.000000000000000\",\"0E-15\",,\"5." \
    "000000000000000\","                                                                                          \
    "\"2027-02-01 09:00:00.000\",\"2027-02-01 10:00:00.000\",\"2027-02-09 10:00:00.000\",\"3\",\"2\",\"" week "\"\n"
#define WEEK "{\"\"9\"\":4.0,\"\"34\"\":1.0E0}"
/* Nine days of that plan, at $2 an hour. */
#define FEE(lines)                                                                                                  \
    "\"2027-02-01 "                                                                                                 \
    "00:00:00.000\",\"SavingsPlanRecurringFee\",\"ComputeSavingsPlans\",\"ComputeSP:1yrNoUpfront\",\"arn\",,"       \
    "\"Team\",\"432.000000000000000\",,\"432.000000000000000\",\"3.000000000000000\",,\"2027-02-01 00:00:00.000\"," \
    "\"2027-02-01 01:00:00.000\",\"2027-02-09 23:00:00.000\",\"" lines "\",\"2\",\n"

static Bill *read_texts(const char *first, const char *second, GError **error) {
    g_autofree char *path = test_file("result.csv", first);
    g_autofree char *other = second ? test_file("other.csv", second) : NULL;
    return bills_read((const char *[]){path, other, NULL}, NULL, BILL_WITH_DAYS, NULL, error);
}

static void a_result_loads_with_its_days_week_tag_and_commitment(void **state) {
    g_autoptr(Bill) bill = read_texts(HEADER USAGE(WEEK) FEE("216"), NULL, NULL);
    assert_non_null(bill);
    const BillRow *usage = bill_row_at(bill, 0);
    assert_string_equal(bill->tag, "Team");
    assert_string_equal(usage->key.tag, "vision");
    assert_string_equal(usage->key.instance, "g5.xlarge");
    assert_string_equal(amount_text(usage->amortized).text, "3");
    assert_near(usage->hours, 5, 0);
    assert_null(usage->by_day); /* on its first day, a draft would take it for a burst */
    assert_near(usage->week[9], 4, 0);
    assert_near(usage->week[24 + 10], 1, 0);
    assert_string_equal(amount_text(bill_row_at(bill, 1)->amortized).text, "429");
    assert_int_equal(bill_month_at(bill, 0)->first_day, 1);
    assert_int_equal(bill_month_at(bill, 0)->last_day, 9);
    assert_near(g_array_index(bill->commitments, BillCommitment, 0).usd_per_hour, 2, 1e-12);
    assert_near(g_array_index(bill->commitments, BillCommitment, 0).discount, 0.4, 1e-12);
}

static void a_result_beside_its_export_does_not_double_a_month(void **state) {
    g_autoptr(Bill) bill = read_texts(HEADER USAGE(WEEK) FEE("216"),
                                      "line_item_usage_start_date,line_item_usage_end_date,line_item_unblended_cost\n"
                                      "2027-02-01T09:00:00Z,2027-02-01T10:00:00Z,2\n",
                                      NULL);
    assert_non_null(bill);
    Amount billed = 0;
    for (guint i = 0; i < bill->rows->len; i++)
        billed += bill_row_at(bill, i)->billed;
    assert_string_equal(amount_text(billed).text, "437");
}

static void a_damaged_result_is_refused(void **state) {
    static const char *const files[][2] = {
        {HEADER USAGE(WEEK), "result.csv: it has 1 of the 2 rows"},
        {HEADER USAGE(WEEK) FEE("0"), "result.csv:3: rollup_lines"},
        {HEADER USAGE(WEEK) FEE("1.5"), "result.csv:3: rollup_lines"},
        {HEADER USAGE("{\"\"168\"\":1}") FEE("216"), "result.csv:2: rollup_week"},
        {HEADER USAGE("{\"\"9\"\":\"\"NaN\"\"}") FEE("216"), "result.csv:2: rollup_week"},
        {HEADER USAGE("{\"\"9\"\":4") FEE("216"), "result.csv:2: rollup_week"},
        {"BilledCost,ChargePeriodStart,rollup_lines\n1,2027-02-01,1\n", "lacks its column rollup_rows"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(read_texts(files[i][0], NULL, &error));
        assert_contains(error->message, files[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(table_names_are_identifiers),
        cmocka_unit_test(impossible_table_names_are_refused),
        cmocka_unit_test(a_tag_shows_only_in_literals),
        cmocka_unit_test(a_result_loads_with_its_days_week_tag_and_commitment),
        cmocka_unit_test(a_result_beside_its_export_does_not_double_a_month),
        cmocka_unit_test(a_damaged_result_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* make trino: the printed query, run on a real server, must load to the roll-up that the local reader makes. */
#include <math.h>

#include "catalog/bills/read.h"
#include "tests/catalog/bills/trino/client.h"
#include "tests/catalog/bills/trino/tables.h"
#include "tests/support/command.h"

static char *paths[SQL_FOCUS_1_0 + 1];

static Bill *read_bill(const char *path, const char *tag) {
    g_autoptr(GError) error = NULL;
    Bill *bill = bills_read((const char *[]){path, NULL}, tag, BILL_WITH_DAYS, NULL, &error);
    if (!bill)
        fail_msg("%s", error->message);
    return bill;
}

/* Hours and rates are floating-point sums, made in another order. */
static void assert_alike(double actual, double expected) {
    if (!isnan(actual) || !isnan(expected))
        assert_near(actual, expected, 1e-6 * fabs(expected));
}

static void assert_same_rows(const Bill *result, const Bill *local) {
    assert_int_equal(result->rows->len, local->rows->len);
    for (guint i = 0; i < local->rows->len; i++) {
        const BillRow *expected = bill_row_at(local, i);
        const BillRow *row = g_hash_table_lookup(result->by_key, &expected->key);
        if (!row)
            fail_msg("no row for %s, %s, %s", expected->key.service, expected->key.instance, expected->key.tag);
        assert_string_equal(amount_text(row->billed).text, amount_text(expected->billed).text);
        assert_string_equal(amount_text(row->amortized).text, amount_text(expected->amortized).text);
        assert_string_equal(amount_text(row->list).text, amount_text(expected->list).text);
        assert_alike(row->hours, expected->hours);
        assert_int_equal(!row->week, !expected->week);
        for (int hour = 0; row->week && expected->week && hour < HOURS_A_WEEK; hour++)
            assert_alike(row->week[hour], expected->week[hour]);
    }
}

static void assert_has_commitment(const Bill *bill, const BillCommitment *expected) {
    for (guint i = 0; i < bill->commitments->len; i++) {
        const BillCommitment *found = &g_array_index(bill->commitments, BillCommitment, i);
        if (found->seen != expected->seen || strcmp(found->id, expected->id) != 0)
            continue;
        assert_string_equal(found->option, expected->option);
        assert_string_equal(found->region, expected->region);
        assert_string_equal(found->instance, expected->instance);
        assert_int_equal(found->first, expected->first);
        assert_int_equal(found->last, expected->last);
        assert_alike(found->count, expected->count);
        assert_alike(found->usd_per_hour, expected->usd_per_hour);
        assert_alike(found->discount, expected->discount);
        return;
    }
    fail_msg("no commitment %s", expected->id);
}

static const char *printed_query(SqlLayout layout, const char *table, const char *tag) {
    g_autofree char *quoted_table = g_shell_quote(table);
    g_autofree char *quoted_tag = g_shell_quote(tag ? tag : "");
    g_autofree char *arguments = g_strdup_printf("actuals --sql %s --format %s %s%s", quoted_table,
                                                 sql_layout_names[layout], tag ? "--tag " : "", tag ? quoted_tag : "");
    return run(0, arguments);
}

/* `value` is one that the tag must show, so that two bills without any cannot pass. */
static void compare(const char *query, SqlLayout layout, const char *tag, const char *value) {
    g_autofree char *csv = trino_query(query);
    g_autofree char *path = test_file("result.csv", csv);
    g_autoptr(Bill) result = read_bill(path, NULL);
    g_autoptr(Bill) local = read_bill(paths[layout], tag);
    assert_same_rows(result, local);
    assert_string_equal(result->tag, local->tag);
    assert_true(result->has_amortized);
    assert_int_equal(result->months->len, 2);
    for (guint i = 0; i < 2; i++) {
        assert_int_equal(bill_month_at(result, i)->first_day, 1);
        assert_int_equal(bill_month_at(result, i)->last_day, i ? 9 : 31);
        assert_int_equal(bill_month_at(local, i)->last_day, i ? 9 : 31);
    }
    assert_int_equal(local->commitments->len, 4);
    assert_int_equal(result->commitments->len, 4);
    for (guint i = 0; i < local->commitments->len; i++)
        assert_has_commitment(result, &g_array_index(local->commitments, BillCommitment, i));
    bool has_value = false;
    for (guint i = 0; i < result->rows->len; i++)
        has_value |= strcmp(bill_row_at(result, i)->key.tag, value) == 0 && bill_row_at(result, i)->week;
    assert_true(has_value);
}

static void a_cur_gives_the_same_roll_up(void **state) {
    compare(printed_query(SQL_CUR_2, "cur2", NULL), SQL_CUR_2, NULL, "");
    compare(printed_query(SQL_CUR_2, "default.cur2", "Team"), SQL_CUR_2, "Team", "a \"b\", c\n=é");
}

static void a_focus_export_gives_the_same_roll_up(void **state) {
    compare(printed_query(SQL_FOCUS_1_2, "memory.default.focus", "user:team"), SQL_FOCUS_1_2, "user:team", "vision");
    compare(printed_query(SQL_FOCUS_1_0, "\"focus-1.0\"", "team"), SQL_FOCUS_1_0, "team", "llm");
}

static void odd_names_stay_names(void **state) {
    trino_run("CREATE TABLE \"it's \"\"odd\"\"; -- /* */\" AS TABLE cur2");
    compare(printed_query(SQL_CUR_2, ODD_TABLE, ODD_TAG), SQL_CUR_2, ODD_TAG, "odd");
    /* The command line makes a space of a line break, so this one is asked for directly. */
    g_autofree char *query = sql_roll_up(SQL_CUR_2, "cur2", BROKEN_TAG, NULL);
    compare(query, SQL_CUR_2, BROKEN_TAG, "broken");
}

static int load_tables(void **state) {
    g_autofree char *version = trino_query("SELECT version() AS trino");
    print_message("Running on %s\n", g_strdelimit(version, "\"\n", ' '));
    for (SqlLayout layout = 0; layout < G_N_ELEMENTS(paths); layout++)
        paths[layout] = tables_load(layout);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cur_gives_the_same_roll_up),
        cmocka_unit_test(a_focus_export_gives_the_same_roll_up),
        cmocka_unit_test(odd_names_stay_names),
    };
    return cmocka_run_group_tests(tests, load_tables, NULL);
}

#include "tests/support/bill_files.h"

#include <stdio.h>
#include <string.h>
#include <time.h>
#include <utime.h>
#include <zlib.h>

static Bill *read_names(const char *names, const char *tag, BillDetail detail, GError **error) {
    g_auto(GStrv) paths = g_strsplit(names, " ", -1);
    for (char **path = paths; *path; path++) {
        g_autofree char *name = *path;
        *path = test_file(name, NULL);
    }
    return bills_read((const char *const *)paths, tag, detail, NULL, error);
}

void test_bill_write(const char *name, const char *text) {
    g_autofree char *path = test_file(name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    remove(path); /* replacing a file would wait for the disk */
    gzFile file = gzopen(path, g_str_has_suffix(name, ".gz") ? "wb1" : "wbT");
    assert_int_equal(gzwrite(file, text, (unsigned)strlen(text)), strlen(text));
    assert_int_equal(gzclose(file), Z_OK);
}

void test_bill_date(const char *name, int seconds) {
    g_autofree char *path = test_file(name, NULL);
    time_t then = time(NULL) + seconds;
    assert_int_equal(utime(path, &(struct utimbuf){then, then}), 0);
}

Bill *test_bill_in_detail(const char *names, const char *tag, BillDetail detail) {
    GError *error = NULL;
    Bill *bill = read_names(names, tag, detail, &error);
    if (!bill)
        fail_msg("%s", error->message);
    return bill;
}

Bill *test_bill_at(const char *names, const char *tag) {
    return test_bill_in_detail(names, tag, BILL_WITH_DAYS);
}

Bill *test_bill_of(const char *text, const char *tag) {
    test_bill_write("bill.csv", text);
    return test_bill_at("bill.csv", tag);
}

char *test_bill_outcome_at(const char *names, const char *tag) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Bill) bill = read_names(names, tag, BILL_WITH_DAYS, &error);
    if (!bill)
        return g_strdup(error->message);
    Amount billed = 0;
    Amount amortized = 0;
    for (guint i = 0; i < bill->rows->len; i++) {
        billed += bill_row_at(bill, i)->billed;
        amortized += bill_row_at(bill, i)->amortized;
    }
    return g_strdup_printf("%s %s", amount_text(billed).text, amount_text(amortized).text);
}

char *test_bill_outcome(const char *text) {
    test_bill_write("bill.csv", text);
    return test_bill_outcome_at("bill.csv", NULL);
}

char *test_bill_rows(const Bill *bill) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < bill->rows->len; i++) {
        const BillRow *row = bill_row_at(bill, i);
        const BillKey *key = &row->key;
        g_string_append_printf(
            text, "%s %s %s %s|%s|%s|%s %s %s %g\n", month_iso(key->month).text, billed_names[key->charge],
            key->meter == SERVICE_NONE ? "-" : service_table[key->meter].key, key->service, key->region, key->instance,
            key->tag, amount_text(row->billed).text, amount_text(row->amortized).text, row->hours);
    }
    return g_string_free(text, FALSE);
}

void test_bill_check(const char *names, const char *expected) {
    g_autofree char *outcome = test_bill_outcome_at(names, "team");
    if (g_ascii_isdigit(*outcome) ? strcmp(outcome, expected) != 0 : !strstr(outcome, expected))
        fail_msg("\"%s\", and not \"%s\"", outcome, expected);
}

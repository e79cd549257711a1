/* Bills read from text and files, for tests of their readers. */
#pragma once

#include "catalog/bills/read.h"
#include "tests/support/support.h"

/* Reads the named files and folders of test_file(), between spaces. Fails the test on an error. `tag` may be NULL. */
Bill *test_bill_at(const char *names, const char *tag);
Bill *test_bill_in_detail(const char *names, const char *tag, BillDetail detail);
Bill *test_bill_of(const char *text, const char *tag);

/* "BILLED AMORTIZED" in full, or else the error. */
char *test_bill_outcome_at(const char *names, const char *tag);
char *test_bill_outcome(const char *text);

/* A line for each row: "2027-01 usage ec2 SERVICE|REGION|INSTANCE|TAG BILLED AMORTIZED HOURS". */
char *test_bill_rows(const Bill *bill);

/* As test_file(), making its folders, and gzipped if its name says so. */
void test_bill_write(const char *name, const char *text);

/* Makes a file seem written this many seconds from now. */
void test_bill_date(const char *name, int seconds);

/* Fails the test unless the files, split by "team", have these totals or an error with these words. */
void test_bill_check(const char *names, const char *expected);

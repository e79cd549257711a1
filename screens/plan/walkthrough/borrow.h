/* Building a step's report on other screens', so that both give the same figures. */
#pragma once

#include "screens/plan/walkthrough/walkthrough.h"

#define TABLES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define NO_TABLES ((const char *const[]){NULL})

/* Adds another screen's figures, verdict and notes to the report, and those of its tables that are named. */
bool borrow(Report *report, const Screen *screen, const Request *request, const char *const *tables, GError **error);

/* The same without the forecast's warnings, which the appendix gives once. */
bool borrow_forecast(Report *report, const Request *request, const char *const *tables, GError **error);

/* The same for a slow screen, from the request's Findings. It fails while that one is pending. */
bool borrow_finding(Report *report, const Request *request, Finding finding, const char *const *tables, GError **error);

void keep_tables(Report *report, const char *const *tables);
void keep_notes(Report *report, Severity mildest);
int column_of(const Table *table, const char *key);

/* An amount for a sentence, without its sign: "about $48,000". */
Label spoken(const Report *report, Num amount);

/* A number as typed, without the notation that only the plan's author knows: 8..10..15 is "10 (8 to 15)". */
const char *without_notation(Report *report, const char *typed);

/* Adds a sentence to the verdict. */
void say_more(Report *report, const char *sentence);

/* Gives a borrowed forecast's verdict the what-if's name, and the month in which the budget runs out. */
void say_headline(Report *report, const Request *request);

/* The forecast's figure with the month in words; it has no text if the budget lasts, or if there is none. */
Cell budget_end(Report *report);

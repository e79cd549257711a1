/* The parts of the capacity screen. */
#pragma once

#include "core/analysis/capacity/capacity.h"
#include "screens/session/screen.h"

/* ---- The ranking (capacity/table.c) ---- */

typedef struct {
    bool is_whole; /* every way, and not only the best of each sort */
    bool is_brief; /* catches are a few words, as a status line has the rest */
} RankingStyle;

void capacity_fill_table(Report *report, Table *table, const Capacity *capacity, RankingStyle style);

/* A row with the way's name after `mark`; and what taking it does. */
Row *capacity_add_way_row(Report *report, Table *table, RowRole role, const char *mark, const Way *way);
void capacity_add_edits(Report *report, Table *table, Row *row, const Way *way);

/* The way's name for people; CSV and JSON have `way->name`. */
const char *capacity_title(Report *report, const Way *way);

/* ---- Cost against utilization (capacity/chart.c) ---- */

/* Gives a filled ranking its chart, and the report a note for each crossover. */
void capacity_add_chart(Report *report, Table *table, const Capacity *capacity);

/* The chart with the cheapest way in each range of utilization: a table so short that both fit a small terminal. */
void capacity_add_crossovers(Report *report, const Capacity *capacity);

/* ---- Words (capacity/words.c) ---- */

/* "1 year", "6 months", "booked" or "none". */
Label capacity_term(const Way *way);

typedef struct {
    const char *brief, *whole;
} Catch;

Catch capacity_catch(Report *report, const Way *way);

/* For the status line: the catch, the terms and how the saving adds up, for which a narrow table has no room. */
const char *capacity_row_note(Report *report, const Capacity *capacity, const Way *way);

const char *capacity_verdict(Report *report, const Capacity *capacity);

/* What the best way's knock-on effects are, and the next choice for whoever cannot take it. */
void capacity_add_notes(Report *report, const Capacity *capacity);

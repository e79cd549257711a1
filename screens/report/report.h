/* What a screen says, as plain data: named figures, typed tables and chart series. Every medium renders from this. */
#pragma once

#include "core/base/cost.h"
#include "core/base/explain.h"
#include "core/plan/notes.h"
#include "core/plan/step_edit.h"

typedef enum { CELL_EMPTY, CELL_NUMBER, CELL_TEXT } CellType;

/* When a report is built with a trace, each number carries its own explanation. */
typedef struct {
    Num number;
    const char *text; /* with a number: a word shown in its place, such as "current" */
    CellType type;
    Unit unit;         /* UNIT_NONE: the column's */
    bool is_inherited; /* it rests on a price from a base of the book */
    const char *code;  /* what programs get in place of `text`, such as "csp-1y-no"; or NULL */
} Cell;

/* In place of a number that there is no way to work out. Programs get "unavailable". */
#define MISSING_MARK "–"

#define INHERITED_MARK "†"
#define INHERITED_LEGEND INHERITED_MARK " rests on a price inherited from a base book"

static inline Cell cell_number(Num number) {
    return (Cell){.type = CELL_NUMBER, .number = number};
}

static inline Cell cell_inherited(Num number, bool is_inherited) {
    return (Cell){.type = CELL_NUMBER, .number = number, .is_inherited = is_inherited && num_known(number)};
}

static inline Cell cell_amount(Num number, Unit unit) {
    return (Cell){.type = CELL_NUMBER, .number = number, .unit = unit};
}

/* The text must outlive the report: a literal, a book's or plan's string, or one from report_printf(). */
static inline Cell cell_text(const char *text) {
    return (Cell){.type = CELL_TEXT, .text = text ? text : ""};
}

/* Words for people, and their code for programs. Both must outlive the report. */
static inline Cell cell_coded(const char *words, const char *code) {
    return (Cell){.type = CELL_TEXT, .text = words, .code = code};
}

/* A cell's text for CSV, JSON and --get. */
static inline const char *cell_code(const Cell *cell) {
    return cell->code ? cell->code : cell->text;
}

/* A word, such as a winner's name, with the number that explains it. Without a word it is unavailable. */
static inline Cell cell_word(const char *word, Num reason, Unit unit) {
    return (Cell){.type = word ? CELL_TEXT : CELL_NUMBER,
                  .text = word,
                  .number = word || !num_known(reason) ? reason : num(NAN),
                  .unit = unit};
}

typedef struct {
    const char *key;   /* in CSV and JSON */
    const char *title; /* for people */
    Unit unit;
    int decimals;          /* on screen; 0 is the unit's usual, and NO_DECIMALS is none */
    const char *unit_name; /* for a CSV header, where the unit's own name says too little */
    bool is_text, with_sign;
    bool is_code;    /* what is typed to name the row; dim on screen */
    bool bare;       /* the title gives the unit */
    bool is_compact; /* on screen, 1.2M */
    bool is_uncut;   /* a text that a narrow screen drops sooner than cuts */
    int optional;    /* a narrow screen drops such columns, the highest first */
    int sorted;      /* 1 ascending, -1 descending */
} Column;

enum { NO_DECIMALS = -1 };

typedef enum { ROW_PLAIN, ROW_TOTAL, ROW_CURRENT, ROW_MUTED } RowRole;

/* In a ranking, the choice in use stands out even if it is ruled out. */
static inline RowRole row_role(bool is_current, bool is_ruled_out) {
    if (is_current)
        return ROW_CURRENT;
    return is_ruled_out ? ROW_MUTED : ROW_PLAIN;
}

typedef struct {
    const char *id;   /* an instance type, an option, a full key: whatever an action on the row needs */
    SectionId item;   /* the item that it is about, or 0 */
    const char *note; /* a sentence for the status line when the cursor is on it, or NULL */
    FieldEdit *edits; /* what taking the row sets, or NULL */
    int edit_count;
    const char *const *additions; /* the items that taking it adds, for step_edit_add(); or NULL */
    RowRole role;
    int series;        /* its series in the chart, counted from 1; or 0 */
    const char *brief; /* stands in for a name that does not fit, or NULL */
    Cell cells[];
} Row;

typedef enum {
    CHART_STACK, /* a column for each category, series on top of each other */
    CHART_PLOT,  /* lines and points against two numeric axes */
    CHART_BARS,  /* a horizontal bar for each label, against the x axis */
} ChartType;

typedef struct {
    const char *title;
    Unit unit;
    bool is_log;
    double min, max; /* of a plot; if they are equal, the series and marks set them */
} Axis;

typedef enum {
    SERIES_LINE,
    SERIES_POINTS,
    SERIES_COLUMNS, /* a histogram: from zero up to `y`, at evenly spaced `x` */
    SERIES_BAND,    /* the area between `y` and `y_high` */
} SeriesStyle;

/* In a plot, a NaN leaves a gap. */
typedef struct {
    const char *name;
    int count;
    double *x, *y;
    SeriesStyle style;
    const char **labels; /* one for each point, or NULL */
    double *y_high;
} Series;

typedef enum {
    MARK_LEVEL, /* a line across, at `y` */
    MARK_HERE,  /* a line upwards, at `x`: "you are here" */
    MARK_POINT, /* a crossover, at both. Points with one label share one entry in the legend */
} MarkType;

typedef struct {
    const char *label;
    double x, y;
    MarkType type;
} Mark;

typedef enum {
    BAR_TOTAL,
    BAR_CHANGE, /* a step of a waterfall */
    BAR_SWING,  /* of a tornado: from the figure as it is, to `to` with the input up and to `other` with it down */
} BarType;

typedef struct {
    BarType type;
    const char *label;
    const char *text; /* beside it, or NULL */
    double from, to, other;
} Bar;

enum { CHART_MOST_SERIES = 8, CHART_MOST_MARKS = 16 };

typedef struct {
    ChartType type;
    Axis x, y;
    const char **categories;
    int category_count;
    int billed_count; /* of months: how many of the first reach as far as the bill does */
    Series series[CHART_MOST_SERIES];
    int series_count;
    Mark marks[CHART_MOST_MARKS];
    int mark_count;
    Bar *bars; /* in the report's arena */
    int bar_count;
    bool needs_legend; /* of a stack whose series are not rows of its table */
    int selected;      /* of a stack: the series, counted from 1, that keeps its colour at any size; or 0 */
    int rest;          /* of a stack: the series, counted from 1, that holds whatever has none of its own; or 0 */
    int cursor;        /* the month, point or bar that is being read, counted from 1; or 0 */
    unsigned folded;   /* of a stack: a bit for each series that the last drawing had to count among the rest */
} Chart;

typedef struct {
    const char *name, *title;
    const char *empty; /* what to say when it has no rows */
    bool is_built;     /* a table that was not asked for is only listed */
    GArray *columns;
    GPtrArray *rows;
    Chart *chart;   /* shown with it, or NULL */
    int least_rows; /* that a small pane shows before it gives the chart any room; or 0 for the usual few */
    Arena *arena;
} Table;

typedef struct {
    const char *name, *label;
    Cell cell;
    bool is_minor;     /* one of many, which a table shows better: an item's total, a month */
    const char *exact; /* for programs: every digit, where a double may have too few; or NULL */
} Figure;

typedef struct {
    Arena *arena;
    const char *title, *subtitle;
    const char *verdict;  /* the answer in one sentence, or NULL */
    const char *currency; /* of UNIT_MONEY */
    double fx;            /* if not 0, the rate at which its UNIT_USD amounts are shown in that currency */
    const char *wanted;   /* the table to build: NULL for the first, or ALL_TABLES */
    GArray *figures;
    GPtrArray *tables;
    Notes notes;
    Trace *trace;
    GPtrArray *plans; /* those besides the request's that the trace's deferred sums read; freed with the report */
} Report;

#define ALL_TABLES "all"

Report *report_new(const char *wanted_table, bool is_traced);
void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)

const char *report_printf(Report *report, const char *format, ...) G_GNUC_PRINTF(2, 3);

Figure *report_figure(Report *report, const char *name, const char *label, Cell cell);

/* A figure in dollars, and one in the report's currency. */
Figure *report_usd(Report *report, const char *name, const char *label, Num usd);
Figure *report_money(Report *report, const char *name, const char *label, Num amount);

static inline const Figure *report_figure_at(const Report *report, int index) {
    return &g_array_index(report->figures, Figure, index);
}

/* By name, in any letter case. */
const Figure *report_find_figure(const Report *report, const char *name, GError **error);

/* The number of a figure that the report is known to have. */
static inline Num report_number(const Report *report, const char *name) {
    return report_find_figure(report, name, NULL)->cell.number;
}

/* Lists a table, and returns it to be filled only if it is wanted. */
Table *report_table(Report *report, const char *name, const char *title);

/* Adds the table "figures", of every figure that is not minor. */
void report_figures_table(Report *report);

/* The first table that was built. Fails, naming the others, if the wanted one does not exist. */
const Table *report_shown_table(const Report *report, GError **error);

Chart *report_chart(Report *report, ChartType type, Axis x, Axis y);
Series *report_chart_add_series(Chart *chart, Report *report, const char *name, int count);
void chart_add_mark(Chart *chart, Mark mark);

/* Makes the plan's months the chart's categories. */
void report_chart_set_months(Chart *chart, Report *report, const Plan *plan);

/* Horizontal bars against `x`, with room for `most`. */
Chart *report_bar_chart(Report *report, Axis x, int most);
/* Adds a bar from zero to `value`, with `text` beside it. */
void report_chart_add_bar(Chart *chart, Report *report, const char *label, Label text, double value);

/* The span of a bar chart's axis: as set, or else what holds every bar. `max` is always above `min`. */
void chart_bar_range(const Chart *chart, double *min, double *max);

/* All columns come before the first row. */
void table_add_column(Table *table, Column column);
void table_add_columns(Table *table, const Column *columns, size_t count);
Row *table_add_row(Table *table, RowRole role);
/* The same, with the name in the row's first cell. */
Row *table_add_named_row(Table *table, RowRole role, const char *name);

/* Adds to what taking the row sets. An empty value clears the field. */
void row_add_edit(Table *table, Row *row, const Item *item, int field, const char *value);

Num table_column_total(const Table *table, int column);
bool table_has_inherited(const Table *table);

static inline int table_width(const Table *table) {
    return (int)table->columns->len;
}

static inline int table_height(const Table *table) {
    return (int)table->rows->len;
}

static inline const Column *table_column(const Table *table, int index) {
    return &g_array_index(table->columns, Column, index);
}

static inline const Row *table_row(const Table *table, int index) {
    return table->rows->pdata[index];
}

static inline Unit cell_unit(const Cell *cell, const Column *column) {
    return cell->unit != UNIT_NONE || !column ? cell->unit : column->unit;
}

/* A number cell for people, with "~" before an estimate and INHERITED_MARK before that. `column` may be NULL.
 * Money is whole, but for amounts so small that the cents matter; `is_tight` drops those of a ledger amount too. */
Label cell_format(const Cell *cell, const Column *column, const char *currency, bool is_tight);

/* An amount for a sentence, rounded, with "~" before an estimate. */
Label amount_words(Num amount, Unit unit, const char *currency);

/* How a figure or a cell was computed. The report must have been built with a trace. No branch is opened once the text
 * has `enough` bytes, so only a shorter one is surely whole. */
char *report_explain_figure(const Report *report, const Figure *figure, size_t enough);
char *report_explain_cell(const Report *report, const Table *table, int row, int column, size_t enough);

/* A figure's explanation a few lines at a time, since that of a large plan's total runs to a million. */
void report_write_explanation(const Report *report, const Figure *figure, ExplainSink sink);

#include "screens/report/report.h"

#include "core/plan/billed.h"

#include <string.h>

#include "core/base/estimate_mark.h"
#include "core/base/text.h"

static void table_free(void *data) {
    Table *table = data;
    g_array_unref(table->columns);
    g_ptr_array_unref(table->rows);
}

Report *report_new(const char *wanted_table, bool is_traced) {
    Arena *arena = arena_new();
    Report *report = ARENA_NEW(arena, Report, 1);
    *report = (Report){.arena = arena,
                       .wanted = arena_strdup(arena, wanted_table),
                       .figures = g_array_new(FALSE, FALSE, sizeof(Figure)),
                       .tables = g_ptr_array_new_with_free_func(table_free),
                       .notes = {arena, g_array_new(FALSE, FALSE, sizeof(Note))},
                       .trace = is_traced ? arena : NULL,
                       .plans = g_ptr_array_new_with_free_func((GDestroyNotify)plan_free)};
    return report;
}

void report_free(Report *report) {
    if (!report)
        return;
    g_array_unref(report->figures);
    g_ptr_array_unref(report->tables);
    g_array_unref(report->notes.list);
    g_ptr_array_unref(report->plans);
    arena_free(report->arena);
}

const char *report_printf(Report *report, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vprintf(report->arena, format, arguments);
    va_end(arguments);
    return text;
}

Figure *report_figure(Report *report, const char *name, const char *label, Cell cell) {
    Figure figure = {name, label, cell};
    g_array_append_val(report->figures, figure);
    return &g_array_index(report->figures, Figure, report->figures->len - 1);
}

Figure *report_usd(Report *report, const char *name, const char *label, Num usd) {
    return report_figure(report, name, label, cell_amount(usd, UNIT_USD));
}

Figure *report_money(Report *report, const char *name, const char *label, Num amount) {
    return report_figure(report, name, label, cell_amount(amount, UNIT_MONEY));
}

const Figure *report_find_figure(const Report *report, const char *name, GError **error) {
    g_autofree const char **names = g_new0(const char *, report->figures->len + 1);
    for (int i = 0; i < (int)report->figures->len; i++) {
        names[i] = report_figure_at(report, i)->name;
        if (text_same(names[i], name))
            return report_figure_at(report, i);
    }
    fail_unknown(error, "figure", name, names);
    return NULL;
}

/* A report that is built on another screen's may want several of its tables, and names one on each line. */
static bool is_wanted(const Report *report, const char *name) {
    if (!report->wanted)
        return report->tables->len == 0;
    if (text_same_keyword(report->wanted, name) || strcmp(report->wanted, ALL_TABLES) == 0)
        return true;
    g_auto(GStrv) names = g_strsplit(report->wanted, "\n", -1);
    return g_strv_contains((const char *const *)names, name);
}

Table *report_table(Report *report, const char *name, const char *title) {
    Table *table = ARENA_NEW(report->arena, Table, 1);
    *table = (Table){.name = name,
                     .title = title,
                     .is_built = is_wanted(report, name),
                     .columns = g_array_new(FALSE, FALSE, sizeof(Column)),
                     .rows = g_ptr_array_new(),
                     .arena = report->arena};
    g_ptr_array_add(report->tables, table);
    return table->is_built ? table : NULL;
}

void report_figures_table(Report *report) {
    static const Column columns[] = {{"label", "Figure", .is_text = true},
                                     {"value", "Value"},
                                     {"figure", "Name", .is_text = true, .is_code = true, .optional = 1}};
    Table *table = report_table(report, "figures", "Figures");
    if (!table)
        return;
    table_add_columns(table, columns, G_N_ELEMENTS(columns));
    for (int i = 0; i < (int)report->figures->len; i++) {
        const Figure *figure = report_figure_at(report, i);
        if (figure->is_minor)
            continue;
        Row *row = table_add_named_row(table, ROW_PLAIN, figure->label);
        row->id = figure->name;
        row->cells[1] = figure->cell;
        row->cells[2] = cell_text(figure->name);
    }
}

const Table *report_shown_table(const Report *report, GError **error) {
    g_autofree const char **names = g_new0(const char *, report->tables->len + 1);
    for (guint i = 0; i < report->tables->len; i++) {
        const Table *table = report->tables->pdata[i];
        if (table->is_built)
            return table;
        names[i] = table->name;
    }
    fail_unknown(error, "table", report->wanted ? report->wanted : "", names);
    return NULL;
}

Chart *report_chart(Report *report, ChartType type, Axis x, Axis y) {
    Chart *chart = ARENA_NEW(report->arena, Chart, 1);
    chart->type = type;
    chart->x = x;
    chart->y = y;
    return chart;
}

Series *report_chart_add_series(Chart *chart, Report *report, const char *name, int count) {
    g_assert(chart->series_count < CHART_MOST_SERIES);
    Series *series = &chart->series[chart->series_count++];
    *series = (Series){.name = name,
                       .count = count,
                       .x = ARENA_NEW(report->arena, double, count),
                       .y = ARENA_NEW(report->arena, double, count)};
    return series;
}

void chart_add_mark(Chart *chart, Mark mark) {
    if (chart->mark_count < CHART_MOST_MARKS)
        chart->marks[chart->mark_count++] = mark;
}

void report_chart_set_months(Chart *chart, Report *report, const Plan *plan) {
    chart->category_count = plan->months;
    chart->billed_count = plan_first_unbilled(plan) - plan->start;
    chart->categories = ARENA_NEW(report->arena, const char *, plan->months);
    for (int i = 0; i < plan->months; i++)
        chart->categories[i] = arena_strdup(report->arena, month_name(plan->start + i).text);
}

Chart *report_bar_chart(Report *report, Axis x, int most) {
    Chart *chart = report_chart(report, CHART_BARS, x, (Axis){0});
    chart->bars = ARENA_NEW(report->arena, Bar, most);
    return chart;
}

void report_chart_add_bar(Chart *chart, Report *report, const char *label, Label text, double value) {
    chart->bars[chart->bar_count++] = (Bar){BAR_TOTAL, label, arena_strdup(report->arena, text.text), .to = value};
}

void chart_bar_range(const Chart *chart, double *min, double *max) {
    bool is_set = chart->x.max > chart->x.min;
    *min = is_set ? chart->x.min : INFINITY;
    *max = is_set ? chart->x.max : -INFINITY;
    for (const Bar *bar = chart->bars; !is_set && bar < chart->bars + chart->bar_count; bar++) {
        double other = bar->type == BAR_SWING ? bar->other : NAN;
        *min = fmin(fmin(*min, other), fmin(bar->from, bar->to));
        *max = fmax(fmax(*max, other), fmax(bar->from, bar->to));
    }
    *min = isfinite(*min) ? *min : 0;
    *max = *max > *min ? *max : *min + 1;
}

void table_add_column(Table *table, Column column) {
    g_array_append_val(table->columns, column);
}

void table_add_columns(Table *table, const Column *columns, size_t count) {
    g_array_append_vals(table->columns, columns, (guint)count);
}

Row *table_add_row(Table *table, RowRole role) {
    Row *row = arena_alloc(table->arena, sizeof(Row) + sizeof(Cell) * table->columns->len);
    row->role = role;
    g_ptr_array_add(table->rows, row);
    return row;
}

Row *table_add_named_row(Table *table, RowRole role, const char *name) {
    Row *row = table_add_row(table, role);
    row->cells[0] = cell_text(name);
    return row;
}

void row_add_edit(Table *table, Row *row, const Item *item, int field, const char *value) {
    bool is_full = (row->edit_count & (row->edit_count - 1)) == 0; /* the room doubles at each power of two */
    if (is_full) {
        FieldEdit *larger = ARENA_NEW(table->arena, FieldEdit, MAX(2 * row->edit_count, 1));
        for (int i = 0; i < row->edit_count; i++)
            larger[i] = row->edits[i];
        row->edits = larger;
    }
    row->edits[row->edit_count++] = (FieldEdit){item, field, arena_strdup(table->arena, value)};
}

Num table_column_total(const Table *table, int column) {
    Num total = num(0);
    for (int i = 0; i < table_height(table); i++)
        total = cost_together(total, table_row(table, i)->cells[column].number);
    return total;
}

bool table_has_inherited(const Table *table) {
    for (int row = 0; row < table_height(table); row++)
        for (int column = 0; column < table_width(table); column++)
            if (table_row(table, row)->cells[column].is_inherited)
                return true;
    return false;
}

static Label marked_if_estimate(Label label, Num number) {
    return estimate_mark(label, number.estimated && num_known(number) && strpbrk(label.text, "123456789"));
}

/* Outside the ledger, a small amount is the cost of one run or one request. */
static bool shows_whole(double amount, Unit unit, bool is_tight) {
    if (unit == UNIT_MONEY)
        return is_tight || amount == 0 || fabs(amount) >= 1;
    return unit_as_local(unit) == UNIT_LOCAL && (amount == 0 || fabs(amount) >= 100);
}

Label cell_format(const Cell *cell, const Column *column, const char *currency, bool is_tight) {
    if (!num_known(cell->number))
        return (Label){MISSING_MARK};
    Style style = {.unit = cell_unit(cell, column), .decimals = DECIMALS_AUTO, .currency = currency};
    if (column) {
        style.with_sign = column->with_sign;
        style.bare = column->bare;
        style.compact = column->is_compact && fabs(cell->number.value) >= 1;
        style.decimals = column->decimals == 0 ? DECIMALS_AUTO : MAX(column->decimals, 0);
    }
    bool is_large = fabs(cell->number.value) >= 1000;
    if ((style.decimals == DECIMALS_AUTO || is_large) && shows_whole(cell->number.value, style.unit, is_tight))
        style.decimals = 0;
    Label label = marked_if_estimate(format_styled(cell->number.value, style), cell->number);
    return cell->is_inherited ? label_printf(INHERITED_MARK "%s", label.text) : label;
}

Label amount_words(Num amount, Unit unit, const char *currency) {
    return marked_if_estimate(format_rounded(amount.value, unit, currency), amount);
}

static void write_explanation(const Report *report, const Cell *cell, const char *label, Unit unit, ExplainSink sink) {
    if (cell->type == CELL_NUMBER) {
        explain_write(cell->number, label, unit, report->currency, sink);
        return;
    }
    g_autofree char *line = g_strdup_printf("%s: %s\n", label, cell->text ? cell->text : "");
    bool wants_more = sink.write(line, sink.data);
    /* A word, such as the name of a winner, is explained by the number behind it. */
    if (wants_more && cell->number.tree)
        explain_write(cell->number, "because", cell->unit, report->currency, sink);
}

typedef struct {
    GString *text;
    size_t enough;
} Gathering;

static bool gather(const char *lines, void *data) {
    const Gathering *gathering = data;
    return g_string_append(gathering->text, lines)->len < gathering->enough;
}

static char *explain(const Report *report, const Cell *cell, const char *label, Unit unit, size_t enough) {
    GString *text = g_string_new(NULL);
    write_explanation(report, cell, label, unit, (ExplainSink){gather, &(Gathering){text, enough}});
    return g_string_free(text, FALSE);
}

void report_write_explanation(const Report *report, const Figure *figure, ExplainSink sink) {
    write_explanation(report, &figure->cell, figure->label, figure->cell.unit, sink);
}

char *report_explain_figure(const Report *report, const Figure *figure, size_t enough) {
    return explain(report, &figure->cell, figure->label, figure->cell.unit, enough);
}

char *report_explain_cell(const Report *report, const Table *table, int row, int column, size_t enough) {
    const Cell *cells = table_row(table, row)->cells;
    /* On a row's name, the first number beside it is meant. */
    for (int next = column;
         cells[column].type != CELL_NUMBER && !cells[column].number.tree && next < table_width(table); next++)
        if (cells[next].type == CELL_NUMBER)
            column = next;
    g_autofree char *name = g_strdup(
        cells[0].text ? cells[0].text : cell_format(cells, table_column(table, 0), report->currency, false).text);
    bool is_alone = strcmp(table_column(table, column)->key, "value") == 0;
    g_autofree char *label = g_strjoin(" · ", name, is_alone ? NULL : table_column(table, column)->title, NULL);
    return explain(report, &cells[column], label, cell_unit(&cells[column], table_column(table, column)), enough);
}

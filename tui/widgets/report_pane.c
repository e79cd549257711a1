#include "tui/widgets/report_pane.h"

#include "core/plan/key_words.h"
#include "screens/report/labels.h"
#include "tui/app/dialog.h"
#include "tui/charts/chart.h"

enum { WINDOW_ROWS = 60, LEAST_CHART_HEIGHT = 6, READABLE_CHART_HEIGHT = 9, LEAST_TABLE_HEIGHT = 4 };

static const char STILL_WORKING[] = "The figures are still being worked out.";

static const Session *session_of(const App *app, const ReportPane *pane) {
    return pane->session ? pane->session : app->session;
}

void report_pane_reset(ReportPane *pane) {
    g_clear_pointer(&pane->report, report_free);
    g_clear_pointer(&pane->failure, g_free);
}

void report_pane_clear(void *state) {
    ReportPane *pane = state;
    report_pane_reset(pane);
    job_slot_clear(&pane->jobs);
    g_clear_pointer(&pane->arguments, g_strfreev);
    g_clear_pointer(&pane->table, g_free);
    g_clear_pointer(&pane->view.marked, g_ptr_array_unref);
}

static bool aim(App *app, const ReportPane *pane, bool whole, Request *request, GError **error) {
    *request = session_request(session_of(app, pane));
    request->worked = pane->worked;
    if (!job_slot_aim(&pane->jobs, request))
        return fail(error, "%s", STILL_WORKING);
    int reach = pane->view.scroll.height;
    request->item = plan_item(request->plan, pane->item);
    request->arguments = (const char *const *)pane->arguments;
    request->table = pane->table;
    request->first_row = whole ? 0 : pane->view.row - reach;
    request->row_count = whole ? G_MAXINT : 2 * reach + 1;
    return true;
}

static Report *build(App *app, const ReportPane *pane, bool explain, bool whole, GError **error) {
    Request request;
    if (!aim(app, pane, whole, &request, error))
        return NULL;
    request.explain = request.wants_no_notes = explain;
    return screen_report(pane->screen, &request, error);
}

bool report_pane_request(App *app, const ReportPane *pane, Request *request, GError **error) {
    return pane->jobs.is_behind ? fail(error, "%s", STILL_WORKING) : aim(app, pane, true, request, error);
}

const Report *report_pane_report(App *app, ReportPane *pane) {
    Request request = session_request(session_of(app, pane));
    request.item = plan_item(request.plan, pane->item);
    if (pane->screen->slow && job_slot_follow(&pane->jobs, pane->screen->slow, &request))
        report_pane_reset(pane);
    /* Until a pane is drawn, no row is in its window. */
    int row =
        pane->is_windowed && pane->view.scroll.height ? pane->view.row * WINDOW_ROWS + pane->view.scroll.height : 0;
    if ((pane->report || pane->failure) && pane->built_version == session_of(app, pane)->version &&
        pane->built_item == pane->item && pane->built_row == row)
        return pane->report;
    g_autoptr(GError) error = NULL;
    report_pane_reset(pane);
    pane->report = build(app, pane, false, !pane->is_windowed, &error);
    if (pane->report)
        report_use_labels(pane->report, request.plan->document, pane->screen->subject);
    key_words_in_error(&error, request.plan->document);
    pane->failure = error ? g_strdup(error->message) : NULL;
    pane->built_version = session_of(app, pane)->version;
    pane->built_item = pane->item;
    pane->built_row = row;
    if (pane->report && pane->table && !report_shown_table(pane->report, NULL)) {
        g_clear_pointer(&pane->table, g_free);
        report_pane_reset(pane);
        return report_pane_report(app, pane);
    }
    return pane->report;
}

const Table *report_pane_table(App *app, ReportPane *pane) {
    const Report *report = report_pane_report(app, pane);
    return report ? report_shown_table(report, NULL) : NULL;
}

const Row *report_pane_row(App *app, ReportPane *pane) {
    const Table *table = report_pane_table(app, pane);
    return table && pane->view.row < table_height(table) ? table_row(table, pane->view.row) : NULL;
}

ReportPane *report_pane_settle(App *app, ReportPane *pane) {
    const Table *table = report_pane_table(app, pane);
    if (table && table_height(table)) {
        pane->view.row = CLAMP(pane->view.row, 0, table_height(table) - 1);
        pane->view.column = CLAMP(pane->view.column, 0, MIN(table_width(table), TABLE_MOST_COLUMNS) - 1);
    }
    return pane;
}

/* ---- Drawing ---- */

Rect report_pane_draw_box(App *app, ReportPane *pane, Rect rect) {
    const Report *report = report_pane_report(app, pane);
    const Table *table = report_pane_table(app, pane);
    bool names_table = table && report->tables->len > 1 && (pane->table || rect.width > 60);
    g_autofree char *detail = report ? g_strconcat(names_table ? table->title : "",
                                                   names_table && report->subtitle ? " · " : "", report->subtitle, NULL)
                                     : NULL;
    Rect inside = canvas_box(&app->canvas, rect, report ? report->title : pane->screen->question,
                             detail && *detail ? detail : NULL, app->focus == pane->mode);
    Label progress = job_slot_progress(&pane->jobs);
    if (pane->jobs.is_behind && report)
        canvas_text_right(&app->canvas, inside.x, rect.y, inside.width - 1,
                          label_printf(" updating… %s%s", progress.text, *progress.text ? " " : "").text, LOOK_WARNING);
    return inside;
}

static void draw_verdict(App *app, ReportPane *pane, Rect *rect) {
    const Report *report = report_pane_report(app, pane);
    Rect area = rect_padded((Rect){rect->x, rect->y, rect->width, MIN(rect->height, MAX(4, rect->height * 2 / 5))});
    Look look = pane->jobs.is_behind ? LOOK_MUTED : LOOK_STRONG;
    if (report && report->verdict)
        rect_cut_top(rect, canvas_paragraph(&app->canvas, area, report->verdict, look) + (rect->height > 24));
}

static const Look note_looks[] = {[NOTE_ERROR] = LOOK_BAD, [NOTE_WARNING] = LOOK_WARNING, [NOTE_REMARK] = LOOK_MUTED};

static int note_urgency(const App *app, const Note *note) {
    if (note->severity == NOTE_REMARK)
        return note->item == app->selected || !note->item ? 1 : 0;
    if (note->severity == NOTE_ERROR)
        return 4;
    return note->item == app->selected ? 3 : 2;
}

/* The most urgent notes that fit, at the foot of the pane. */
static void draw_notes(App *app, const Notes *notes, bool remarks_yield, Rect *rect) {
    enum { MOST_SHOWN = 6 };
    int room = rect->height > 20 ? 5 : rect->height > 12 ? 3 : 0;
    const Note *shown[MOST_SHOWN];
    int heights[MOST_SHOWN];
    int count = 0;
    int lines = 0;
    int left_out = 0;
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (int urgency = 4; urgency >= (room > 3 || !remarks_yield ? 1 : 2); urgency--)
        for (int i = 0; i < notes_count(notes); i++) {
            if (note_urgency(app, notes_at(notes, i)) != urgency)
                continue;
            g_autofree char *text = lines < room && !left_out ? note_sentence(notes_at(notes, i)) : NULL;
            int height = text ? paragraph_height(text, rect->width - 4) : 0;
            if (!text || (count && lines + height > room)) {
                left_out += urgency > 1;
                continue;
            }
            g_ptr_array_add(texts, g_steal_pointer(&text));
            shown[count] = notes_at(notes, i);
            lines += heights[count++] = MIN(height, room);
        }
    if (left_out)
        canvas_text_right(&app->canvas, rect->x, rect->y + rect->height, rect->width - 1,
                          label_printf(" %d more: press %s ", left_out, app_key_for(app, ACTION_WARNINGS).text).text,
                          LOOK_WARNING);
    Rect area = rect_cut_bottom(rect, lines);
    for (int i = 0; i < count; i++) {
        Look look = note_looks[shown[i]->severity];
        Rect strip = rect_cut_top(&area, heights[i]);
        canvas_put(&app->canvas, strip.x + 1, strip.y, shown[i]->severity == NOTE_REMARK ? U'·' : '!', look);
        canvas_paragraph(&app->canvas, (Rect){strip.x + 3, strip.y, strip.width - 4, strip.height}, texts->pdata[i],
                         look);
    }
}

static void click_cell(App *app, int cell) {
    for (guint i = 0; i < app->panes->len; i++) {
        ReportPane *pane = app->panes->pdata[i];
        if (!rect_holds(pane->area, app->key.x, app->key.y))
            continue;
        app->focus = pane->mode;
        pane->view.row = cell / TABLE_MOST_COLUMNS;
        pane->view.column = cell % TABLE_MOST_COLUMNS;
    }
}

/* The first missing value that a missing figure rests on, among those that say why; or NULL. */
static const Expr *missing_cause(const Expr *node) {
    if (!node || !isnan(node->value))
        return NULL;
    const Expr *cause = missing_cause(node->left);
    cause = cause ? cause : missing_cause(node->right);
    return cause || !node->note || !node->label ? cause : node;
}

/* Only a traced report knows why a figure is missing. One is built when the cursor first reaches the dash, and the
 * cell keeps the answer. A slow screen is traced only on request. */
static void advise_on_dash(App *app, const ReportPane *pane, const Table *table) {
    if (pane->screen->slow || pane->view.column >= table_width(table))
        return;
    Cell *cell = &((Row *)table->rows->pdata[pane->view.row])->cells[pane->view.column];
    if (cell->type != CELL_NUMBER || cell->text || num_known(cell->number))
        return;
    if (!cell->number.tree) {
        g_autoptr(Report) traced = build(app, pane, true, false, NULL);
        const Table *same = traced ? report_shown_table(traced, NULL) : NULL;
        const Expr *cause = NULL;
        if (same && pane->view.row < table_height(same) && pane->view.column < table_width(same))
            cause = missing_cause(table_row(same, pane->view.row)->cells[pane->view.column].number.tree);
        Expr *reason = ARENA_NEW(table->arena, Expr, 1);
        *reason = (Expr){.op = EXPR_FACT, .value = NAN};
        reason->note = cause ? arena_printf(table->arena, "%s: %s", cause->label, cause->note) : NULL;
        cell->number.tree = reason;
    }
    if (cell->number.tree->note)
        app_advise(app, "Not known: %s.", cell->number.tree->note);
}

/* Takes the chart's share off the top of `rect`. One that cannot be read at that size is left to the whole screen. */
static bool draw_chart(App *app, const Report *report, const Table *table, Rect *rect) {
    Chart *chart = table->chart;
    /* Bars are a row each, like the table; other charts need height to be read. */
    int share = chart->type != CHART_BARS ? MIN(rect->height * 6 / 11, rect->height - READABLE_CHART_HEIGHT)
                                          : rect->height * 6 / 11;
    int table_room = MIN(table_height(table) + 1, MAX(share, MAX(LEAST_TABLE_HEIGHT, table->least_rows + 1)));
    int room = MIN(rect->height - table_room, chart_most_height(chart));
    Rect area = rect_padded((Rect){rect->x, rect->y, rect->width, room - (room > 12)});
    if (room >= MIN(LEAST_CHART_HEIGHT, chart_most_height(chart))) {
        if (chart_draw(&app->canvas, area, chart, report->currency)) {
            rect_cut_top(rect, room);
            return true;
        }
        canvas_fill(&app->canvas, area, ' ', LOOK_PLAIN);
    }
    if (rect->height > LEAST_TABLE_HEIGHT + 1 && app->report && app->report->report == report) {
        Rect line = rect_padded(rect_cut_top(rect, 1));
        canvas_write(&app->canvas, &line, app_key_for(app, ACTION_CHART).text, LOOK_ACCENT);
        canvas_write(&app->canvas, &line, " shows the chart on the whole screen", LOOK_MUTED);
    }
    return false;
}

/* A row's note grows upwards from the status line. Where it would cover that very row, the table scrolls on. */
static void keep_row_above_note(const App *app, TableView *view, const Table *table, Rect *rect) {
    const char *note = view->row < table_height(table) ? table_row(table, view->row)->note : NULL;
    if (!note)
        return;
    int room = app->canvas.height - 1 - paragraph_height(note, app->canvas.width - 2) - rect->y;
    if (room < 2 || 1 + view->row - view->scroll.top < room)
        return;
    rect->height = MIN(rect->height, room);
    table_view_scroll(view, table, *rect);
}

void report_pane_draw_body(App *app, ReportPane *pane, Rect rect) {
    const Report *report = report_pane_report(app, pane);
    const Table *table = report_pane_table(app, pane);
    if (!table) {
        g_autofree char *text =
            g_strjoin(" ", pane->failure ? pane->failure : "", job_slot_progress(&pane->jobs).text, NULL);
        canvas_paragraph(&app->canvas, rect_padded(rect), text, pane->jobs.is_behind ? LOOK_MUTED : LOOK_BAD);
        return;
    }
    /* A comparison's remarks are part of its answer, so they stay when a chart could use the room. */
    draw_notes(app, &report->notes, table->chart && !pane->screen->subject, &rect);
    if (table_has_inherited(table))
        canvas_paragraph(&app->canvas, rect_padded(rect_cut_bottom(&rect, 1)), INHERITED_LEGEND, LOOK_MUTED);
    if (pane->prefers_chart && !pane->table && table->chart) {
        table->chart->needs_legend = app->focus != pane->mode;
        if (table->chart->needs_legend) {
            chart_draw(&app->canvas, rect_padded(rect), table->chart, report->currency);
            return;
        }
    }
    pane->view.has_swatches = table->chart && table_height(table) && draw_chart(app, report, table, &rect);
    pane->area = rect;
    g_ptr_array_add(app->panes, pane);
    /* A window is cut to the table's height, which is known only now. */
    table_view_scroll(&pane->view, table, rect);
    if (app->focus == pane->mode)
        keep_row_above_note(app, &pane->view, table, &rect);
    if ((table = report_pane_table(app, pane)) == NULL)
        return;
    table_view_draw(app, &pane->view, pane->report, table, rect, app->focus == pane->mode, click_cell);
    const Row *row = app->focus == pane->mode && table_height(table) ? table_row(table, pane->view.row) : NULL;
    if (row && row->note)
        app_advise(app, "%s", row->note);
    else if (row)
        advise_on_dash(app, pane, table);
}

void report_pane_draw(App *app, ReportPane *pane, Rect rect) {
    rect = report_pane_draw_box(app, pane, rect);
    draw_verdict(app, pane, &rect);
    report_pane_draw_body(app, pane, rect);
}

/* ---- Actions ---- */

static const char EXPLANATION[] = "How this was worked out";

/* The report is built anew for each longer piece, so the pager holds nothing of a plan that may be replaced. */
static char *explain_figure(App *app, const Dialog *dialog, size_t enough) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Report) report = build(app, dialog->subject, true, false, &error);
    const Figure *figure = report ? report_find_figure(report, dialog->data, &error) : NULL;
    return app_check(app, error) ? report_explain_figure(report, figure, enough) : NULL;
}

void report_pane_explain_figure(App *app, ReportPane *pane, const char *name) {
    dialog_open_long_pager(app, EXPLANATION, explain_figure, pane, name);
}

static char *explain_cell(App *app, const Dialog *dialog, size_t enough) {
    ReportPane *pane = dialog->subject;
    const Row *row = report_pane_row(app, pane);
    if (!row)
        return NULL;
    /* In a very large plan only some items are traced, and the one under the cursor must be among them. */
    ReportPane aimed = *pane;
    aimed.item = row->item && !pane->screen->subject ? row->item : pane->item;
    g_autoptr(GError) error = NULL;
    g_autoptr(Report) report = build(app, &aimed, true, false, &error);
    if (!app_check(app, error))
        return NULL;
    return report_explain_cell(report, report_shown_table(report, NULL), pane->view.row, pane->view.column, enough);
}

void report_pane_explain(App *app, int unused) {
    if (report_pane_row(app, app->report))
        dialog_open_long_pager(app, EXPLANATION, explain_cell, app->report, NULL);
    else
        app_say(app, "There is no figure here to explain.");
}

void report_pane_show_notes(App *app, int unused) {
    const Report *report = report_pane_report(app, app->report);
    g_autoptr(GString) text = g_string_new(NULL);
    for (Severity severity = NOTE_ERROR; report && severity <= NOTE_REMARK; severity++)
        for (int i = 0; i < notes_count(&report->notes); i++) {
            if (notes_at(&report->notes, i)->severity != severity)
                continue;
            g_autofree char *sentence = note_sentence(notes_at(&report->notes, i));
            g_string_append_printf(text, " %s %s\n", severity == NOTE_REMARK ? "·" : "!", sentence);
        }
    if (text->len)
        dialog_open_pager(app, "Warnings", text->str);
    else
        app_say(app, "There are no warnings.");
}

void report_pane_next_table(App *app, int direction) {
    ReportPane *pane = app->report;
    const Table *table = pane ? report_pane_table(app, pane) : NULL;
    guint index = 0;
    if (!table || !g_ptr_array_find(pane->report->tables, table, &index))
        return;
    guint count = pane->report->tables->len;
    index = (index + count + (guint)direction) % count;
    g_free(pane->table);
    pane->table = index ? g_strdup(((const Table *)pane->report->tables->pdata[index])->name) : NULL;
    pane->view.row = pane->view.column = 0;
    report_pane_reset(pane);
}

static void move_row(App *app, int move) {
    const Table *table = app->report ? report_pane_table(app, app->report) : NULL;
    if (table)
        app->report->view.row =
            cursor_moved(app->report->view.row, move, app->report->view.scroll.height, table_height(table));
}

void report_pane_move_column(App *app, int direction) {
    app_lay_out(app);
    const Table *table = app->report ? report_pane_table(app, app->report) : NULL;
    if (table && table_height(table))
        table_view_move_column(&app->report->view, table, direction);
}

static bool has_tables(const App *app) {
    return app->report && app->report->report && app->report->report->tables->len > 1;
}

static const Action actions[] = {
    {"t", "next table", "Show the next or previous table", report_pane_next_table, 1, has_tables},
    {"T", NULL, NULL, report_pane_next_table, -1, has_tables},
    CURSOR_ACTIONS(move_row),
    {"Left h", "+column", "Move between columns", report_pane_move_column, -1},
    {"Right l", NULL, NULL, report_pane_move_column, 1},
    {0},
};

const Mode report_pane_mode = {"In a table", actions};

#include "tui/widgets/take_row.h"

#include "tui/widgets/report_pane.h"

static bool can_take(const Row *row) {
    return row && (row->edits || row->additions);
}

bool has_row_to_take(const App *app) {
    const ReportPane *pane = app->report;
    const Table *table = pane && pane->report ? report_shown_table(pane->report, NULL) : NULL;
    return table && pane->view.row < table_height(table) && can_take(table_row(table, pane->view.row));
}

static void list_added(const Document *before, const Document *after, GPtrArray *changes) {
    for (int i = document_count(before); i < document_count(after); i++) {
        const Section *section = document_at(after, i);
        g_ptr_array_add(changes, g_strdup_printf("a new [%s %s]", section->kind->key, section->name));
    }
}

/* "Pricing to spot, Provider to none", as the form has them; then the items that were added. */
static char *change_words(const Row *row, const Document *before, const Document *after) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (const FieldEdit *edit = row->edits; edit < row->edits + row->edit_count; edit++) {
        const Field *field = &edit->item->kind->fields[edit->field];
        const char *cleared = field->fallback ? field->fallback : field->unset;
        const char *value = *edit->value ? edit->value : cleared;
        g_ptr_array_add(parts, g_strdup_printf("%s to %s", field->label, value ? value : "none"));
    }
    list_added(before, after, parts);
    return g_strjoinv(", ", (char **)parts->pdata);
}

void take_row(App *app, int unused) {
    const Row *row = report_pane_row(app, app->report);
    if (!can_take(row))
        return;
    if (app->report->jobs.is_behind) {
        app_say(app, "The figures are still being worked out.");
        return;
    }
    g_autoptr(Document) draft = session_draft(app->session);
    g_autoptr(GPtrArray) changes = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    g_autoptr(GError) error = NULL;
    if (!step_edit_apply(app_plan(app), row->edits, row->edit_count, draft, changes, &error) ||
        !step_edit_add(row->additions, draft, &error)) {
        app_check(app, error);
        return;
    }
    list_added(app_plan(app)->document, draft, changes);
    g_autofree char *change = g_strjoinv(", ", (char **)changes->pdata);
    g_autofree char *words = change_words(row, app_plan(app)->document, draft);
    if (changes->len == 0)
        app_say(app, "That is in the forecast already.");
    else if (session_commit(app->session, draft, change, app->selected, &error))
        app_say_done(app, "Set %s.", words);
    app_check(app, error);
}

#include "tui/pages/export_dialog.h"

#include "core/base/file.h"
#include "screens/export/export.h"
#include "screens/session/actuals.h"
#include "tui/app/dialog.h"
#include "tui/pages/files.h"
#include "tui/widgets/report_pane.h"

/* A choice is an ExportScope, or this. */
enum { CHOSE_TABLE = EXPORT_SCOPE_COUNT };

/* An export on a thread of its own. Its dialog stays until that ends, so nothing that it borrows can change. */
typedef struct {
    Handout *handout;     /* or NULL for a table */
    const Screen *screen; /* of the table */
    Request request;
    Setting setting;
    Headway headway;
    char *path;
    GError *error;
    Job *job;
} Export;

static void save(void *data) {
    Export *export = data;
    if (export->handout)
        export->handout->format->save(&export->request, export->path, &export->error);
    else
        export_table(export->screen, &export->request, export->path, &export->error);
}

static void export_free(void *data) {
    Export *export = data;
    g_atomic_int_set(&export->headway.cancelled, true);
    job_free(export->job);
    g_clear_pointer(&export->handout, handout_free);
    setting_take_back(&export->setting);
    g_clear_error(&export->error);
    g_free(export->path);
    g_free(export);
}

static void say_exported(App *app, const Export *export) {
    if (!export->handout) {
        app_say(app, "Exported to %s", export->path);
        return;
    }
    bool lacks_actuals = !actuals_bill(app->session->setting.actuals, NULL);
    g_autofree char *contents = handout_contents(export->handout, CONTENTS_UNNAMED);
    app_say(app, "Exported to %s%s. It holds %s.", export->path,
            lacks_actuals ? ", without actuals: the Bill page says why" : "", contents);
}

static void follow_export(App *app) {
    const Export *export = app->dialog->work;
    bool is_cancelled = export->headway.cancelled;
    if (!job_has_ended(export->job)) {
        dialog_printf(app->dialog, "The file is written when all of it is ready. %s",
                      is_cancelled ? "Cancelling…" : headway_text(&export->headway).text);
        return;
    }
    /* A cancel may come too late, and then the file is whole. */
    if (!export->error)
        say_exported(app, export);
    else if (is_cancelled)
        app_say(app, "The export was cancelled, and nothing was written.");
    else
        app_check(app, export->error);
    g_clear_pointer(&app->dialog, dialog_free);
}

static void watch(App *app, Export *export);

/* Its dialog is closing, so another takes the export over until the thread has stopped. */
static bool give_up(App *app, const Dialog *dialog, const char *value, GError **error) {
    Export *export = g_steal_pointer(&((Dialog *)dialog)->work);
    g_atomic_int_set(&export->headway.cancelled, true);
    watch(app, export);
    return true;
}

static void watch(App *app, Export *export) {
    Dialog *dialog = dialog_open(app, DIALOG_MENU, "Exporting", give_up);
    dialog_add_choice(dialog, "Cancel", NULL, NULL);
    dialog->cancel = give_up;
    dialog->work = export;
    dialog->end_work = export_free;
    dialog->follow_work = follow_export;
}

bool export_dialog_write(App *app, int choice, const char *path, GError **error) {
    Request request = session_request(app->session);
    bool is_table = choice == CHOSE_TABLE;
    g_autoptr(Handout) handout = is_table ? NULL : handout_for_path(&request, (ExportScope)choice, path, error);
    bool is_ready =
        is_table ? report_pane_request(app, app->report, &request, error) && export_check_target(&request, path, error)
                 : handout != NULL;
    if (!is_ready || !file_check_writable(path, error))
        return false;
    Export *export = g_new(Export, 1);
    *export = (Export){.screen = is_table ? app->report->screen : NULL,
                       .request = is_table ? request : handout->request,
                       .setting = setting_lend(request.setting),
                       .headway = {.ask_for_frame = jobs_ask_for_frame},
                       .path = g_strdup(path)};
    export->handout = g_steal_pointer(&handout);
    export->request.setting = &export->setting;
    export->request.headway = &export->headway;
    export->job = job_start_task(save, export);
    watch(app, export);
    return true;
}

static bool scope_chosen(App *app, const Dialog *dialog, const char *value, GError **error) {
    files_ask_where_to_export(app, GPOINTER_TO_INT(dialog_chosen(dialog)->data), dialog->data);
    return true;
}

/* What such an export would hold, or why it cannot be made. */
static char *contents_of(const App *app, const ExportFormat *format, ExportScope scope) {
    Request request = session_request(app->session);
    g_autoptr(GError) error = NULL;
    g_autoptr(Handout) handout = handout_new(&request, format, scope, &error);
    return handout ? handout_contents(handout, CONTENTS_UNNAMED) : g_strdup(error->message);
}

/* The first choice gives away least of those that have the figures on screen. With nothing to choose, none is asked. */
static void ask_for_scope(App *app, const ExportFormat *format) {
    g_autofree char *base = contents_of(app, format, EXPORT_BASE);
    g_autofree char *all = contents_of(app, format, EXPORT_ALL);
    if (strcmp(base, all) == 0) {
        files_ask_where_to_export(app, EXPORT_ALL, format->extension);
        return;
    }
    Dialog *dialog = dialog_open(app, DIALOG_MENU, "What should it hold?", scope_chosen);
    dialog->data = g_strdup(format->extension);
    dialog_printf(dialog, "Everything is %s.", all);
    if (app->session->whatif)
        dialog_add_choice(dialog, "This what-if and the base", app->session->whatif, GINT_TO_POINTER(EXPORT_WHATIF));
    dialog_add_choice(dialog, "Base alone", "No what-ifs, baselines or comments", GINT_TO_POINTER(EXPORT_BASE));
    dialog_add_choice(dialog, "Everything", format->is_importable ? "Imports back as this plan" : "Every what-if",
                      GINT_TO_POINTER(EXPORT_ALL));
}

static bool format_chosen(App *app, const Dialog *dialog, const char *value, GError **error) {
    const ExportFormat *format = dialog_chosen(dialog)->data;
    if (format)
        ask_for_scope(app, format);
    else
        files_ask_where_to_export(app, CHOSE_TABLE, dialog->data);
    return true;
}

void export_dialog_open(App *app, int unused) {
    const Table *table = app->report ? report_pane_table(app, app->report) : NULL;
    Dialog *dialog = dialog_open(app, DIALOG_MENU, "Export", format_chosen);
    if (app->session->whatif)
        dialog_printf(dialog, "The forecast on screen is that of %s, not of the base plan.", app->session->whatif);
    if (table) {
        dialog_add_choice(dialog, "Table as shown", label_printf("%s, as CSV", table->title).text, NULL);
        dialog->data = g_strdup_printf("-%s.csv", table->name);
    }
    for (const ExportFormat *format = export_formats; format->extension; format++)
        dialog_add_choice(dialog, format->name, format->help, format);
}

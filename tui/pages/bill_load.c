#include "tui/pages/bill_load.h"

#include <glob.h>

#include "catalog/bills/read.h"
#include "core/actuals/closing.h"
#include "core/actuals/settings.h"
#include "core/base/text.h"
#include "screens/session/actuals.h"
#include "tui/app/dialog.h"
#include "tui/pages/bill_draft.h"
#include "tui/pages/files.h"
#include "tui/pages/pages.h"

static void end_reading(BillLoad *load) {
    reading_clear(&load->reading);
    g_clear_pointer(&load->paths, g_strfreev);
    g_clear_pointer(&load->tag, g_free);
    g_clear_pointer(&load->bill, bill_free);
    load->is_for_draft = false;
}

static void end_pending(BillLoad *load) {
    g_clear_pointer(&load->pending, bill_free);
    g_clear_pointer(&load->pending_paths, g_strfreev);
}

void bill_load_clear(BillLoad *load) {
    end_pending(load);
    end_reading(load);
    g_clear_pointer(&load->loaded, g_strfreev);
    g_clear_pointer(&load->to_draft, bill_free);
}

bool bill_load_is_running(const App *app) {
    return bill_page_load(app)->reading.job != NULL;
}

void bill_load_cancel(App *app, int unused) {
    reading_cancel(&bill_page_load(app)->reading);
}

static void read_files(void *data) {
    BillLoad *load = data;
    BillDetail detail = load->is_for_draft ? BILL_WITH_DAYS : BILL_WITH_WEEK;
    load->bill = bills_read((const char *const *)load->paths, load->tag, detail, &load->reading.import.progress,
                            &load->reading.error);
}

static void start(App *app, char **paths, const char *tag) {
    BillLoad *load = bill_page_load(app);
    load->paths = g_strdupv(paths);
    load->tag = g_strdup(tag);
    reading_start(&load->reading, read_files, load);
}

static bool take_path(App *app, const Dialog *dialog, const char *value, GError **error) {
    g_autofree char *path = files_expanded(value);
    glob_t found = {0};
    bool is_there = g_file_test(path, G_FILE_TEST_EXISTS);
    bool is_pattern = !is_there && glob(path, 0, NULL, &found) == 0;
    g_auto(GStrv) paths = g_strdupv(is_pattern ? found.gl_pathv : (char *[]){path, NULL});
    globfree(&found);
    /* Standard input is the keyboard, and a wait on a pipe could not be cancelled. */
    for (char **each = paths; *each; each++)
        if (strcmp(*each, "-") == 0 || !g_file_test(*each, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
            return fail(error, "there is no file or folder \"%s\"", value);
    if (dialog->number == BILL_FOR_DRAFT) {
        bill_draft_ask_for_tag(app, paths);
    } else {
        g_autofree char *tag = actuals_tag(app->session->setting.actuals, app->session->document);
        start(app, paths, tag);
    }
    return true;
}

static bool check_idle(App *app) {
    if (!bill_load_is_running(app))
        return true;
    /* Only that page has the key that cancels. */
    app_open_page(app, &bill_page);
    app_say(app, "A bill is loading. Press %s to cancel it.", app_key_for(app, ACTION_STOP).text);
    return false;
}

void bill_load_for_draft(App *app, char **paths, const char *tag) {
    if (!check_idle(app))
        return;
    bill_page_load(app)->is_for_draft = true;
    start(app, paths, tag);
}

void bill_load_ask(App *app, int purpose) {
    if (!check_idle(app))
        return;
    Dialog *dialog = dialog_open_prompt(app, "Bill", NULL, take_path);
    dialog->number = purpose;
    dialog_set_text(dialog, "A CSV file, plain or gzipped; a folder of them; or a pattern such as bills/*.csv.");
}

static bool take_tag(App *app, const Dialog *dialog, const char *value, GError **error) {
    g_autofree char *tag = text_trimmed(value, -1);
    if (!bill_page_set(app, ACTUALS_TAG, tag, error))
        return false;
    if (*tag && bill_page_load(app)->loaded)
        start(app, bill_page_load(app)->loaded, tag);
    else if (*tag)
        app_say(app, "A bill is split by its tag as it is read. Press %s to load %s.",
                app_key_for(app, ACTION_LOAD).text,
                actuals_exist(app->session->setting.actuals) ? "all its months again" : "one");
    return true;
}

void bill_load_ask_for_tag(App *app, int unused) {
    g_autofree char *tag = actuals_tag(app->session->setting.actuals, app->session->document);
    if (check_idle(app))
        dialog_set_text(dialog_open_prompt(app, "Tag", tag, take_tag),
                        "A cost allocation tag, such as team, whose values name items or cost centres.");
}

static void remember_paths(BillLoad *load) {
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    g_strv_builder_addv(all, (const char **)load->pending_paths);
    for (char **path = load->loaded; path && *path; path++)
        if (!g_strv_contains((const char *const *)load->pending_paths, *path))
            g_strv_builder_add(all, *path);
    g_strfreev(load->loaded);
    load->loaded = g_strv_builder_end(all);
}

static void add_paragraphs(GString *text, const GPtrArray *sentences, const char *ending) {
    for (guint i = 0; i < sentences->len; i++)
        g_string_append_printf(text, "%s%s\n\n", (const char *)sentences->pdata[i], ending);
}

static void show_failure(App *app, const GError *error) {
    g_autofree char *text = g_strdup_printf("%s\n\nThe actuals are as they were.", error->message);
    dialog_open_pager(app, "Nothing was loaded", text);
}

static void show_loaded(App *app, const Bill *bill, const BillChanges *changes) {
    app_say(app, "Loaded %s. %s", bill_span_name(bill).text,
            app->session->setting.actuals->path ? "The plan will open with it." : "Save the plan to keep it.");
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autofree char *closed = closing_load_warning(app->session->document, bill);
    if (closed)
        g_string_append_printf(notes, "%s.\n\n", closed);
    add_paragraphs(notes, changes->refusals, ".");
    add_paragraphs(notes, bill->notes, "");
    if (notes->len == 0 && changes->changes->len == 1) {
        app_say(app, "Loaded %s. %s", bill_span_name(bill).text, (const char *)changes->changes->pdata[0]);
        return;
    }
    add_paragraphs(notes, changes->changes, "");
    if (notes->len)
        dialog_open_pager(app, "Loaded, but note", notes->str);
}

static bool take_consent(App *app, const Dialog *dialog, const char *value, GError **error);

static void ask_consent(App *app, const GPtrArray *losses) {
    g_autofree char *months = g_strjoinv("; ", (char **)losses->pdata);
    Dialog *dialog = dialog_open(app, DIALOG_MENU, "Lower the actuals?", take_consent);
    dialog_printf(dialog, "%s. Undo cannot bring back what this bill replaces.", months);
    dialog_add_choice(dialog, "Keep them", NULL, NULL);
    dialog_add_choice(dialog, "Load the bill", NULL, NULL);
}

static void keep_pending(App *app, bool may_lower) {
    BillLoad *load = bill_page_load(app);
    Actuals *actuals = app->session->setting.actuals;
    g_autoptr(GError) error = NULL;
    g_autoptr(BillChanges) changes = actuals_preview(actuals, load->pending, &error);
    if (changes && changes->losses->len && !may_lower) {
        ask_consent(app, changes->losses);
        return;
    }
    if (changes && actuals_claim(actuals, &app->session->checksum, &error) &&
        actuals_add(actuals, load->pending, &error)) {
        session_follow_actuals(app->session);
        remember_paths(load);
        show_loaded(app, load->pending, changes);
    } else {
        show_failure(app, error);
    }
    end_pending(load);
}

static bool take_consent(App *app, const Dialog *dialog, const char *value, GError **error) {
    if (dialog->selected == 1)
        keep_pending(app, true);
    else
        app_say(app, "Nothing was loaded. The actuals are as they were.");
    end_pending(bill_page_load(app));
    return true;
}

static void conclude(App *app, BillLoad *load) {
    if (load->reading.import.progress.cancelled) {
        app_say(app, "Loading was cancelled. The actuals are as they were.");
    } else if (!load->bill) {
        show_failure(app, load->reading.error);
    } else if (load->is_for_draft) {
        bill_free(load->to_draft);
        load->to_draft = g_steal_pointer(&load->bill);
        bill_draft_offer(app);
    } else {
        end_pending(load);
        load->pending = g_steal_pointer(&load->bill);
        load->pending_paths = g_steal_pointer(&load->paths);
        keep_pending(app, false);
    }
    end_reading(load);
}

void bill_load_settle(App *app) {
    if (reading_is_ready(app, &bill_page_load(app)->reading))
        conclude(app, bill_page_load(app));
}

#include "tui/pages/pages.h"

#include "core/plan/key_words.h"
#include "screens/session/whatifs.h"
#include "tui/pages/chart_page.h"
#include "tui/pages/export_dialog.h"
#include "tui/pages/files.h"
#include "tui/pages/help.h"
#include "tui/pages/measure_dialog.h"
#include "tui/pages/palette.h"
#include "tui/pages/present_page.h"
#include "tui/pages/whatif_keys.h"
#include "tui/widgets/report_pane.h"

static const Page *const pages[] = {&workbench_page, &catalog_page, &compare_page, &whatif_page, &levers_page,
                                    &risk_page,      &commit_page,  &advice_page,  &bill_page,   NULL};

static void greet(App *app) {
    const Setting *setting = &app->session->setting;
    g_autoptr(GPtrArray) problems = whatifs_problems(setting, app->session->document);
    Label others = label_printf(". Page %d marks the others.", app_tab_number(app, &whatif_page));
    g_autofree char *words = problems->len ? key_words(problems->pdata[0], app->session->document, NULL) : NULL;
    if (problems->len)
        app_say(app, "! %s%s", words ? words : (char *)problems->pdata[0], problems->len > 1 ? others.text : "");
    else if (catalog_trouble(setting->catalog))
        app_say(app, "! Your price books cannot be read. The Catalog page says why.");
    else
        return;
    app->message_look = LOOK_BAD;
}

const PageSet explorer_pages = {.tabs = pages, .mode = &whatif_keys_mode, .greet = greet};

void pages_advise_on_empty_plan(App *app) {
    app_advise(app, "Press %d to add an item, or %s to open an example.", app_tab_number(app, &workbench_page),
               app_key_for(app, ACTION_OPEN).text);
}

static void open_numbered_page(App *app, int unused) {
    guint index = app->key.character - '1';
    if (index < g_strv_length((char **)pages))
        app_open_page(app, pages[index]);
    else
        app_say(app, "There is no page %s. Press %s for help.", app->key.name, app_key_for(app, ACTION_HELP).text);
}

static void travel(App *app, int direction) {
    const Revision *revision = direction < 0 ? session_undo(app->session) : session_redo(app->session);
    if (!revision) {
        app_say(app, "Nothing to %s.", direction < 0 ? "undo" : "redo");
        return;
    }
    if (plan_item(app_plan(app), revision->section))
        app->selected = revision->section;
    app_say(app, "%s: %s", direction < 0 ? "Undid" : "Redid", revision->change);
}

static bool has_report(const App *app) {
    return app->report != NULL;
}

static const Action actions[] = {
    {"e", "explain", "Explain the figure under the cursor", report_pane_explain, .applies = has_report,
     .id = ACTION_EXPLAIN},
    {"u", "undo", "Undo", travel, -1, .id = ACTION_UNDO},
    {"U ^R", NULL, "Redo", travel, 1},
    {"x", "export", "Export this table, or the whole plan", export_dialog_open},
    {"p", NULL, "Present the plan, step by step", present_start},
    {"^S S", "+save", "Save", files_save, .id = ACTION_SAVE},
    {"A", NULL, "Save as", files_save_as},
    {"^O O", "+open", "Open a plan, a bill or another file", files_leave, THEN_OPEN, .id = ACTION_OPEN},
    {"^N N", NULL, "Start a new plan: from a template, a bill or a roster", files_leave, THEN_NEW,
     .id = ACTION_NEW_PLAN},
    {"V", "+measure", "Take this item's speed from vLLM's benchmark", measure_dialog_open,
     .applies = measure_dialog_applies},
    {"Z F3", "+chart", "Zoom the chart to the whole screen, and read its values", chart_page_open,
     .applies = chart_page_applies, .id = ACTION_CHART},
    {"!", NULL, "List the warnings", report_pane_show_notes, .applies = has_report, .id = ACTION_WARNINGS},
    {"1", NULL, "Go to a page by its number", open_numbered_page},
    {"9 2 3 4 5 6 7 8", NULL, NULL, open_numbered_page},
    {": ^P", "+commands", "Find any screen, command, item, instance type or model", palette_show},
    {"q ^C F10", "+quit", "Quit", files_leave, THEN_QUIT, .id = ACTION_QUIT},
    {"? F1", "help", "Show this help", help_show, .id = ACTION_HELP},
    {0},
};

const Mode global_mode = {"Everywhere", actions};

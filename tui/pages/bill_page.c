/* What AWS charged, against the forecast. A line above the report has the switches and their keys. */
#include "core/actuals/spend.h"
#include "screens/session/actuals.h"
#include "tui/app/dialog.h"
#include "tui/pages/bill_close.h"
#include "tui/pages/bill_draft.h"
#include "tui/pages/bill_load.h"
#include "tui/pages/bill_reforecast.h"
#include "tui/pages/pages.h"
#include "tui/widgets/invitation.h"
#include "tui/widgets/report_pane.h"

typedef struct {
    ReportPane pane;
    BillLoad load;
} BillPage;

static const Mode pane_mode, others_mode;

static BillPage *state_of(const App *app) {
    return app_state(app, &bill_page);
}

BillLoad *bill_page_load(const App *app) {
    return &state_of(app)->load;
}

static Actuals *actuals_of(const App *app) {
    return app->session->setting.actuals;
}

static bool has_actuals(const App *app) {
    return actuals_exist(actuals_of(app));
}

static void enter(App *app) {
    state_of(app)->pane.screen = &actuals_screen;
    state_of(app)->pane.mode = app->focus = &pane_mode;
}

static void clear(void *state) {
    report_pane_clear(&((BillPage *)state)->pane);
    bill_load_clear(&((BillPage *)state)->load);
}

/* ---- The switches ---- */

bool bill_page_set(App *app, int field, const char *value, GError **error) {
    const Field *declared = &actuals_settings.fields[field];
    g_autoptr(Document) document = document_copy(app->session->document);
    g_autofree char *key = key_join(&actuals_settings, NULL, declared->key);
    g_autofree char *change = g_strdup_printf("%s: %s", declared->label, value);
    return document_set(document, key, g_strcmp0(value, declared->fallback) == 0 ? NULL : value, error) &&
           session_commit_document(app->session, document, app->session->whatif, change, 0, error);
}

static int setting_of(const App *app, int field) {
    Scope settings = scope_start(app_plan(app), plan_find(app_plan(app), &actuals_settings, NULL), NULL);
    return scope_index(&settings, field);
}

static const char *setting_word(int field, int index) {
    return field == ACTUALS_BASIS ? actuals_settings.fields[field].choices[index] : index ? "yes" : "no";
}

static void toggle(App *app, int field) {
    g_autoptr(GError) error = NULL;
    bill_page_set(app, field, setting_word(field, !setting_of(app, field)), &error);
    app_check(app, error);
}

/* What a switch stands at; NULL for an action that is no switch. */
static char *switch_text(const App *app, const Action *action) {
    if (action->id == ACTION_TAG) {
        g_autofree char *tag = actuals_tag(actuals_of(app), app->session->document);
        return g_strconcat("tag: ", tag ? tag : "none", NULL);
    }
    if (action->run != toggle)
        return NULL;
    int field = action->argument;
    const char *word = setting_word(field, setting_of(app, field));
    return field == ACTUALS_BASIS ? g_strdup(word)
                                  : g_strdup_printf("%s: %s", actuals_settings.fields[field].key, word);
}

static void draw_switches(App *app, Rect line) {
    for (const Action *action = others_mode.actions; action->run; action++) {
        g_autofree char *text = switch_text(app, action);
        if (!text)
            continue;
        int width =
            canvas_text(&app->canvas, line.x, line.y, line.width, action_plain_key(action).name, LOOK_ACCENT) + 1;
        width += canvas_text(&app->canvas, line.x + width, line.y, line.width - width, text, LOOK_PLAIN);
        app_add_target(app, rect_cut_left(&line, width), action->run, action->argument);
        rect_cut_left(&line, 2);
    }
}

/* ---- Drawing ---- */

static ReportPane *settle(App *app) {
    bill_load_settle(app);
    /* A database that cannot be read is the report's to explain. */
    if (has_actuals(app) || plan_last_closed(app_plan(app)) || !actuals_bill(actuals_of(app), NULL))
        return report_pane_settle(app, &state_of(app)->pane);
    return NULL;
}

static void draw(App *app, Rect rect) {
    Label load = label_printf("Press %s to load a file or a folder.", app_key_for(app, ACTION_LOAD).text);
    Label tag = label_printf("To match spend to items by a tag, press %s first.", app_key_for(app, ACTION_TAG).text);
    Label draft =
        label_printf("To start a new plan from what you spend now, press %s.", app_key_for(app, ACTION_DRAFT).text);
    const Paragraph invitation[] = {
        {"How did we do against the forecast?", LOOK_STRONG},
        {"Load what AWS charged. This page then sets it against the budget and the forecast, by month and by item, and "
         "gives the outlook for the rest of the plan.",
         LOOK_PLAIN},
        {"It reads Cost Explorer's CSV and JSON, monthly bills, Cost and Usage Reports and FOCUS exports. Nothing "
         "leaves this machine.",
         LOOK_PLAIN},
        {load.text, LOOK_ACCENT},
        {tag.text, LOOK_PLAIN},
        {draft.text, LOOK_PLAIN},
        {0}};
    if (bill_load_is_running(app))
        reading_draw(app, &bill_page_load(app)->reading, &rect, "Loading the bill");
    draw_switches(app, rect_padded(rect_cut_top(&rect, 1)));
    if (app->report)
        report_pane_draw(app, app->report, rect);
    else
        invitation_draw(app, rect, "Actuals", "no bill yet", invitation);
}

/* ---- Actions ---- */

static bool take_forgetting(App *app, const Dialog *dialog, const char *value, GError **error) {
    Month month = dialog->number;
    if (dialog->selected == 0)
        return true;
    if (!actuals_claim(actuals_of(app), &app->session->checksum, error) ||
        !actuals_forget(actuals_of(app), month ? month : MONTH_EARLIEST, month ? month : MONTH_LATEST, error))
        return false;
    g_clear_pointer(&bill_page_load(app)->loaded, g_strfreev);
    session_follow_actuals(app->session);
    app_say(app, "Forgot %s.", month ? month_name(month).text : "all the actuals");
    return true;
}

static bool take_month(App *app, const Dialog *dialog, const char *value, GError **error) {
    Month month = 0;
    month_parse(value, &month, NULL);
    Dialog *next =
        dialog_open(app, DIALOG_MENU, label_printf("Forget %s?", month ? month_name(month).text : "all months").text,
                    take_forgetting);
    dialog_set_text(next, "Undo cannot bring it back; loading the bill again does.");
    dialog_add_choice(next, "Keep", NULL, NULL);
    dialog_add_choice(next, "Forget", NULL, NULL);
    next->number = month;
    return true;
}

static void ask_to_forget(App *app, int unused) {
    const Bill *bill = actuals_bill(actuals_of(app), NULL);
    Dialog *dialog = dialog_open(app, DIALOG_LIST, "Forget", take_month);
    for (guint i = bill->months->len; i-- > 0;)
        dialog_add_choice(dialog, month_name(bill_month_at(bill, i)->month).text, bill_month_at(bill, i)->source, NULL);
    dialog_add_choice(dialog, "All months", NULL, NULL);
}

static bool take_baseline(App *app, const Dialog *dialog, const char *name, GError **error) {
    g_autoptr(Document) document = document_copy(app->session->document);
    g_autofree char *change = g_strdup_printf("freeze the actuals as %s", name);
    if (!spending_freeze(document, name, app_plan(app), actuals_bill(actuals_of(app), NULL), error) ||
        !session_commit_document(app->session, document, app->session->whatif, change, 0, error))
        return false;
    app_say(app, "%s is now a baseline. Press %d and select it for the bridge to the plan.", name,
            app_tab_number(app, &whatif_page));
    return true;
}

static void ask_for_baseline(App *app, int unused) {
    dialog_set_text(dialog_open_prompt(app, "Name of the baseline", "Actuals", take_baseline),
                    "The latest whole months, frozen in the plan for the bridge.");
}

static bool take_name(App *app, const Dialog *dialog, const char *name, GError **error) {
    if (!bill_page_set(app, ACTUALS_NAME, name, error))
        return false;
    app_say(app, "Once the plan is saved, its actuals are kept %s.", *name ? "under that name" : "for its file");
    return true;
}

static void ask_for_name(App *app, int unused) {
    dialog_set_text(dialog_open_prompt(app, "Keep as", document_get(app->session->document, "actuals.name"), take_name),
                    actuals_settings.fields[ACTUALS_NAME].help);
}

static const Action errands[] = {
    {"i", "load", "Load a bill from a file or a folder", bill_load_ask, .id = ACTION_LOAD},
    {"D", "+draft", "Start a plan from the bill", bill_draft_ask, .id = ACTION_DRAFT},
    {"C", "close", "Close months: fix their actuals in the plan", bill_close_ask, .applies = bill_close_applies},
    {"F", "reforecast", "Reforecast an item from its recent actuals, as a what-if", bill_reforecast_ask,
     .applies = bill_reforecast_applies},
    {0},
};

static const Action actions[] = {
    {"Esc", "cancel", "Cancel loading", bill_load_cancel, .applies = bill_load_is_running, .id = ACTION_STOP},
    {"a", NULL, "Compare billed or amortized cost", toggle, ACTUALS_BASIS},
    {"c", NULL, "Count credits, or leave them out", toggle, ACTUALS_CREDITS},
    {"v", NULL, "Count tax, or leave it out", toggle, ACTUALS_TAX},
    {"r", NULL, "Count refunds, or leave them out", toggle, ACTUALS_REFUNDS},
    {"#", NULL, "Choose the tag to split the bill by", bill_load_ask_for_tag, .id = ACTION_TAG},
    {"R", "+reopen", "Reopen closed months", bill_reopen_ask, .applies = bill_reopen_applies},
    {"b", "+baseline", "Freeze the actuals as a baseline for the bridge", ask_for_baseline, .applies = has_actuals},
    {"d", "+forget", "Forget a month of actuals, or all", ask_to_forget, .applies = has_actuals},
    {NULL, NULL, "Keep the actuals under a name that plans can share", ask_for_name},
    {0},
};

static const Mode others_mode = {NULL, actions, &report_pane_mode};
static const Mode pane_mode = {"On this page", errands, &others_mode};

const Page bill_page = {.title = "Bill",
                        .question = "How did we do against the forecast?",
                        .state_size = sizeof(BillPage),
                        .enter = enter,
                        .settle = settle,
                        .draw = draw,
                        .clear = clear,
                        .errands = errands};

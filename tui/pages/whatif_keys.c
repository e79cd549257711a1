#include "tui/pages/whatif_keys.h"

#include "core/plan/ambiguity.h"
#include "core/plan/settings.h"
#include "core/plan/whatif.h"
#include "screens/session/choices.h"
#include "screens/session/whatifs.h"
#include "tui/app/dialog.h"
#include "tui/pages/pages.h"
#include "tui/widgets/form.h"

const Section *whatif_active(const App *app) {
    return app->session->whatif ? document_find(app->session->document, &whatif_kind, app->session->whatif) : NULL;
}

static bool commit_new(App *app, const Document *document, const Section *added, GError **error) {
    g_autofree char *change = added ? g_strdup_printf("add the what-if %s", added->name) : NULL;
    return added && session_commit_document(app->session, document, added->name, change, 0, error);
}

static bool fork_named(App *app, const Dialog *dialog, const char *name, GError **error) {
    g_autoptr(Document) document = document_copy(app->session->document);
    if (!commit_new(app, document, whatifs_fork(document, dialog->data, name, error), error))
        return false;
    if (app->page == &whatif_page)
        app_open_page(app, &workbench_page);
    app_say(app, "Edits now go to %s. Press %s to switch, or %d to compare.", app->session->whatif,
            app_key_for(app, ACTION_WHATIFS).text, app_tab_number(app, &whatif_page));
    return true;
}

static void fork_plan(App *app, int is_apart) {
    int count = 1;
    for (int i = 0; i < document_count(app->session->document); i++)
        count += document_at(app->session->document, i)->kind == &whatif_kind;
    Dialog *dialog = dialog_open_prompt(app, "Name of the what-if", label_printf("What-if %d", count).text, fork_named);
    dialog->data = is_apart ? NULL : g_strdup(app->session->whatif);
    dialog_printf(dialog, "It builds on %s.", dialog->data ? dialog->data : "the base plan");
}

static bool add_ready(App *app, const Dialog *dialog, const char *answer, GError **error) {
    const ReadyWhatif *ready = &ready_whatifs[dialog->number];
    g_autoptr(Document) document = document_copy(app->session->document);
    if (ready->asks && !*answer)
        return fail(error, "type a rate, such as 47%%");
    if (g_strcmp0(ready->asks, "growth") == 0 && !ambiguity_check(&driver_kind.fields[DRIVER_GROWTH], answer, error))
        return false;
    const Section *added = whatifs_add_ready(&app->session->setting, document, app->session->whatif, ready,
                                             ready->asks ? answer : NULL, error);
    if (!commit_new(app, document, added, error))
        return false;
    app_say(app, "%s: %s", added->name, section_text(added, "note"));
    return true;
}

static bool take_new(App *app, const Dialog *dialog, const char *value, GError **error) {
    const ReadyWhatif *ready = dialog_chosen(dialog)->data;
    if (!ready) {
        fork_plan(app, dialog_chosen(dialog)->tag);
        return true;
    }
    if (!ready->asks)
        return add_ready(app, &(Dialog){.number = (int)(ready - ready_whatifs)}, "", error);
    int field = kind_field(&plan_kind, ready->asks, NULL);
    Dialog *next = field < 0 ? dialog_open_prompt(app, "More growth a year, or as in 10% a month", "25%", add_ready)
                             : dialog_open(app, DIALOG_LIST, ready->name, add_ready);
    next->number = (int)(ready - ready_whatifs);
    Request request = session_request(app->session);
    g_autoptr(GArray) choices = field < 0 ? NULL : choices_for(&request, &request.plan->items[0], field);
    if (choices)
        dialog_add_choices(next, choices);
    return true;
}

void whatif_ask_for_new(App *app, int unused) {
    g_autofree char *title =
        g_strdup_printf("New what-if on %s", app->session->whatif ? app->session->whatif : "the base plan");
    Dialog *dialog = dialog_open(app, DIALOG_LIST, title, take_new);
    /* What-ifs made one after another are seldom meant to pile up. */
    if (app->session->whatif)
        dialog_add_choice(dialog, "Start afresh", "Your own, on the base plan instead", NULL)->tag = true;
    dialog_add_choice(dialog, "Your own", "Name it, then edit the plan", NULL);
    for (const ReadyWhatif *ready = ready_whatifs; ready->name; ready++)
        dialog_add_choice(dialog, ready->name, ready->help, ready);
}

static bool take_whatif(App *app, const Dialog *dialog, const char *value, GError **error) {
    const void *chosen = dialog_chosen(dialog)->data;
    if (chosen != ready_whatifs)
        return session_activate(app->session, chosen ? value : NULL, error);
    whatif_ask_for_new(app, 0);
    return true;
}

static void choose_whatif(App *app, int unused) {
    const Document *document = app->session->document;
    Dialog *dialog = dialog_open(app, DIALOG_LIST, "Switch to", take_whatif);
    dialog_add_choice(dialog, "Base", "The plan itself", NULL);
    for (int i = 0; i < document_count(document); i++) {
        const Section *section = document_at(document, i);
        if (section->kind != &whatif_kind)
            continue;
        if (section == whatif_active(app))
            dialog->selected = (int)dialog->choices->len;
        dialog_add_choice(dialog, section->name, section_text(section, "note"), &whatif_kind);
    }
    dialog_add_choice(dialog, "New what-if…", "Your own, or a ready one", ready_whatifs);
}

/* Passes over those that cannot be costed. The base plan lies between the last and the first. */
static void next_whatif(App *app, int direction) {
    g_autoptr(Document) document = document_copy(app->session->document);
    int count = document_count(document);
    int at = whatif_active(app) ? document_index(document, whatif_active(app)->id) : count;
    for (int tried = 0; tried < count; tried++) {
        at = (at + direction + count + 1) % (count + 1);
        const Section *section = at < count ? document_at(document, at) : NULL;
        if ((!section || section->kind == &whatif_kind) &&
            session_activate(app->session, section ? section->name : NULL, NULL))
            return;
    }
    app_say(app, "There is no other what-if. Press %s to fork the plan.", app_key_for(app, ACTION_FORK).text);
}

static bool promote(App *app, Document *document, const Section *whatif, const char *full_key, GError **error) {
    if (!whatifs_promote(document, whatif->id, full_key, error))
        return false;
    g_autoptr(Scenario) base = scenario_new(&app->session->setting, document, NULL, error);
    return base && ledger_check(base->ledger, error);
}

void whatif_promote_or_revert(App *app, const Section *whatif, const char *full_key, bool promotes) {
    const char *verb = promotes ? "promote" : "revert";
    g_autofree char *change = g_strdup_printf("%s %s", verb, full_key ? full_key : whatif->name);
    g_autoptr(Document) document = document_copy(app->session->document);
    g_autoptr(GError) error = NULL;
    if (!promotes)
        whatifs_revert(document, whatif->id, full_key);
    if (promotes && !promote(app, document, whatif, full_key, &error))
        fail_at(&error, "that alone cannot go to the base plan");
    else if (document_equal(document, app->session->document))
        fail(&error, "there is no change here to %s", verb);
    else if (session_commit_document(app->session, document, app->session->whatif, change, 0, &error))
        app_say_done(app, "Done: %s.", change);
    app_check(app, error);
}

static void promote_or_revert(App *app, int promotes) {
    g_autofree char *key = item_key(app_item(app), form_field(app));
    whatif_promote_or_revert(app, whatif_active(app), key, promotes);
}

static bool is_in_whatif_form(const App *app) {
    return app->session->whatif && app->focus == &form_mode && form_field(app) >= 0;
}

static const Action actions[] = {
    {"f", "+fork", "Fork the plan: later edits go to a new what-if", fork_plan, .id = ACTION_FORK},
    {"w", "+what-ifs", "Switch what-if, or start a ready one", choose_whatif, .id = ACTION_WHATIFS},
    {"[", NULL, "Go to the previous or next what-if", next_whatif, -1},
    {"]", NULL, NULL, next_whatif, 1},
    {"R", "+revert", "Revert this field to its base value", promote_or_revert, false, is_in_whatif_form},
    {"P", "+promote", "Promote this field's value to the base plan", promote_or_revert, true, is_in_whatif_form},
    {0},
};

const Mode whatif_keys_mode = {"What-ifs", actions, &global_mode};

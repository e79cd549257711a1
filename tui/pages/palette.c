#include "tui/pages/palette.h"

#include "core/prices/tokens.h"
#include "screens/catalog/models.h"
#include "tui/app/dialog.h"
#include "tui/pages/catalog_keys.h"
#include "tui/pages/compare_page.h"
#include "tui/pages/pages.h"
#include "tui/pages/topics.h"

typedef enum { FOUND_SCREEN, FOUND_ACTION, FOUND_ERRAND, FOUND_ITEM, FOUND_INSTANCE, FOUND_MODEL } Found;

/* Where the explorer shows the screens that are not on the Compare page: on a page, or by a handler. */
static const struct {
    const Screen *screen;
    const Page *page;
    void (*open)(App *app, int argument);
    int argument;
} places[] = {
    {&forecast_screen, &workbench_page},
    {&catalog_screen, &catalog_page},
    {&instance_screen, .open = catalog_page_show_view, CATALOG_VIEW_DETAILS},
    {&where_screen, .open = catalog_page_show_view, CATALOG_VIEW_WHERE},
    {&regions_screen, .open = catalog_page_show_view, CATALOG_VIEW_REGIONS},
    {&value_screen, .open = catalog_page_show_view, CATALOG_VIEW_VALUE},
    {&models_screen, .open = catalog_page_show_view, CATALOG_VIEW_MODELS},
    {&bridge_screen, &whatif_page},
    {&sensitivity_screen, &levers_page},
    {&seek_screen, &levers_page},
    {&risk_screen, &risk_page},
    {&commit_screen, &commit_page},
    {&advice_screen, &advice_page},
    {&actuals_screen, &bill_page},
};

static void open_screen(App *app, const Screen *screen) {
    if (screen->subject)
        compare_page_show(app, screen);
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        if (places[i].screen != screen)
            continue;
        if (places[i].page)
            app_open_page(app, places[i].page);
        else
            places[i].open(app, places[i].argument);
    }
}

static void open_item(App *app, SectionId id) {
    app_open_page(app, &workbench_page);
    app->selected = id;
    app->field = 0;
}

static bool open_model(App *app, const char *name, GError **error) {
    g_autofree char *key = key_join(models_screen.settings, NULL, "filter");
    catalog_page_show_view(app, CATALOG_VIEW_MODELS);
    return session_set_view(app->session, key, name, error);
}

/* Where it does not apply yet, its page says what is missing. */
static void run_errand(App *app, const Action *errand) {
    for (const Page *const *page = app->pages->tabs; *page; page++)
        for (const Action *action = (*page)->errands; action && action->run; action++)
            if (action == errand)
                app_open_page(app, *page);
    app_settle(app);
    if (!errand->applies || errand->applies(app))
        errand->run(app, errand->argument);
}

static bool open_found(App *app, const Dialog *dialog, const char *value, GError **error) {
    const DialogChoice *choice = dialog_chosen(dialog);
    const Action *action = choice->data;
    switch ((Found)choice->tag) {
    case FOUND_SCREEN:
        open_screen(app, choice->data);
        break;
    case FOUND_ACTION:
        action->run(app, action->argument);
        break;
    case FOUND_ERRAND:
        run_errand(app, action);
        break;
    case FOUND_ITEM:
        open_item(app, (SectionId)GPOINTER_TO_SIZE(choice->data));
        break;
    case FOUND_INSTANCE:
        catalog_page_show_details(app, (const char *const[]){value, NULL});
        break;
    case FOUND_MODEL:
        return open_model(app, value, error);
    }
    return true;
}

static void add_action(const Mode *mode, const Action *action, void *dialog) {
    bool has_direction = action[1].run && !action[1].help;
    g_autofree char *keys = action_keys(action, false);
    if (!has_direction && action->run != palette_show && g_strcmp0(action->keys, ANY_TEXT_KEY) != 0)
        dialog_add_choice(dialog, action->help, keys, action)->tag = FOUND_ACTION;
}

static void add_errands(Dialog *dialog, const App *app) {
    for (const Page *const *page = app->pages->tabs; *page; page++)
        for (const Action *action = (*page)->errands; *page != app->page && action && action->run; action++) {
            Label keys = label_printf("%d %s", app_tab_number(app, *page), action_plain_key(action).name);
            dialog_add_choice(dialog, action->help, keys.text, action)->tag = FOUND_ERRAND;
        }
}

static void add_screens(Dialog *dialog) {
    for (const Screen *const *screen = screens; *screen; screen++) {
        DialogChoice *choice = dialog_add_choice(dialog, (*screen)->question, (*screen)->name, *screen);
        choice->tag = FOUND_SCREEN;
        choice->keywords = g_strjoin(" ", (*screen)->name, topic_words(*screen),
                                     (*screen)->subject ? (*screen)->subject->label : NULL, NULL);
    }
}

static void add_items(Dialog *dialog, const Plan *plan) {
    for (const Item *item = plan->items; item < plan->items + plan->item_count; item++)
        if (item->kind->role != KIND_SETTINGS && item->name)
            dialog_add_choice(dialog, item->name, item->kind->label, GSIZE_TO_POINTER(item->id))->tag = FOUND_ITEM;
}

static void add_book(Dialog *dialog, const Book *book) {
    for (guint i = 0; i < book->instances->len; i++) {
        const Instance *type = book->instances->pdata[i];
        DialogChoice *choice = dialog_add_choice(dialog, type->name, "Instance type", NULL);
        choice->tag = FOUND_INSTANCE;
        choice->keywords = g_strdup(type->chip_name);
    }
    for (guint i = 0; i < book->token_models->len; i++) {
        const TokenModel *model = book->token_models->pdata[i];
        dialog_add_choice(dialog, model->name, "Language model", NULL)->tag = FOUND_MODEL;
    }
}

void palette_show(App *app, int unused) {
    const Mode *modes[APP_MOST_MODES];
    app_modes(app, modes);
    Dialog *dialog = dialog_open(app, DIALOG_LIST, "Find a screen, command, item, type or model", open_found);
    add_screens(dialog);
    actions_visit(app, modes, add_action, dialog);
    add_errands(dialog, app);
    add_items(dialog, app_plan(app));
    add_book(dialog, app_plan(app)->book);
}

/* The first page: the items and a form on the left; the forecast, and the selected item's alternatives, on the right.
 */

#include "core/plan/views.h"
#include "tui/pages/book_move.h"
#include "tui/pages/files.h"
#include "tui/pages/headline.h"
#include "tui/pages/pages.h"
#include "tui/pages/side_pane.h"
#include "tui/widgets/form.h"
#include "tui/widgets/item_list.h"
#include "tui/widgets/item_rows.h"
#include "tui/widgets/makeup_line.h"

enum { ROOMY_HEIGHT = 34 };

typedef struct {
    ItemArrangement list;
    ReportPane forecast;
    MakeupLine makeup;
    SidePane side;
} Workbench;

static const Mode forecast_mode;

static Workbench *state_of(const App *app) {
    return app_state(app, &workbench_page);
}

static void enter(App *app) {
    Workbench *bench = state_of(app);
    bench->forecast.screen = &forecast_screen;
    bench->forecast.mode = &forecast_mode;
    app->focus = &item_list_mode;
    app->listed = NULL;
}

static void clear(void *state) {
    Workbench *bench = state;
    outline_clear(&bench->list.outline);
    report_pane_clear(&bench->forecast);
    makeup_line_clear(&bench->makeup);
    report_pane_clear(&bench->side.pane);
}

static bool is_in_side_pane(const App *app) {
    return app->focus == state_of(app)->side.pane.mode;
}

/* A short terminal shows it only while it has the focus. */
static bool shows_side_pane(const App *app) {
    return state_of(app)->side.pane.screen && (app->canvas.height >= ROOMY_HEIGHT || is_in_side_pane(app));
}

/* The forecast's table marks the selected item, and its cursor goes there. */
static void follow_selection(App *app, ReportPane *forecast, SectionId item) {
    bool has_moved = forecast->item != item;
    forecast->item = forecast->view.followed = item;
    const Table *table = has_moved && item ? report_pane_table(app, forecast) : NULL;
    for (int row = table ? table_height(table) - 1 : -1; row >= 0; row--)
        if (table_row(table, row)->item == item)
            forecast->view.row = row;
    report_pane_settle(app, forecast);
}

static ReportPane *settle(App *app) {
    Workbench *bench = state_of(app);
    item_rows_arrange(app, &bench->list);
    if (app->focus == &form_mode && item_rows_is_on_group(app))
        item_rows_unfold(app, 0);
    const Item *item = item_rows_is_on_group(app) ? NULL : app_item(app);
    form_settle(app);
    bench->forecast.prefers_chart = outline_is_long(session_scenario(app->session)->ledger);
    follow_selection(app, &bench->forecast, item ? item->id : 0);
    makeup_line_settle(app, &bench->makeup, item);
    bool was_in_side_pane = is_in_side_pane(app);
    side_pane_aim(&bench->side, item);
    if (was_in_side_pane)
        app->focus = bench->side.pane.mode ? bench->side.pane.mode : &item_list_mode;
    if (shows_side_pane(app))
        side_pane_settle(app, &bench->side);
    return is_in_side_pane(app) ? &bench->side.pane : &bench->forecast;
}

/* ---- Drawing ---- */

static void draw_invitation(App *app, Rect rect) {
    if (app->dialog || form_takes_letters(app))
        return;
    g_autofree char *text = g_strdup_printf("Press %s to add a group of people, or %s to open a plan or an example.",
                                            app_key_for(app, ACTION_ADD).text, app_key_for(app, ACTION_OPEN).text);
    canvas_paragraph(&app->canvas, rect_padded(rect), text, LOOK_STRONG);
}

static void draw(App *app, Rect rect) {
    Workbench *bench = state_of(app);
    bool is_roomy = app->canvas.height >= ROOMY_HEIGHT;
    int side_height = shows_side_pane(app) ? rect.height * (is_roomy ? 7 : 11) / 20 : 0;
    /* Where there is room, the list keeps the page's whole height. */
    bool is_beside = is_roomy && rect.width >= 140;
    Rect below = rect_cut_bottom(&rect, is_beside ? 0 : side_height);
    Rect left = rect_cut_left(&rect, CLAMP(rect.width * 3 / 8, 36, 60));
    if (is_beside)
        below = rect_cut_bottom(&rect, side_height);
    const Report *forecast = report_pane_report(app, &bench->forecast);
    item_list_draw_with_form(app, left, "Plan", &forecast->notes);
    rect = report_pane_draw_box(app, &bench->forecast, rect);
    headline_draw(app, forecast, &rect);
    if (bench->forecast.prefers_chart)
        headline_draw_item(app, bench->forecast.item, &rect);
    /* A short plan's table needs the rows more, where they are few. */
    if (bench->forecast.prefers_chart ? app->focus != &forecast_mode && !bench->forecast.table : is_roomy)
        makeup_line_draw(app, &bench->makeup, &rect);
    /* Without items there may still be a support fee to chart. */
    const Ledger *ledger = session_scenario(app->session)->ledger;
    if (ledger->item_count == 0)
        draw_invitation(app, rect_cut_bottom(&rect, ledger->line_count ? 2 : rect.height - 3));
    report_pane_draw_body(app, &bench->forecast, rect);
    if (below.height)
        side_pane_draw(app, &bench->side, below);
}

/* ---- Actions ---- */

static void next_pane(App *app, int direction) {
    const Mode *side = state_of(app)->side.pane.mode;
    app_cycle_focus(app, (const Mode *const[]){&item_list_mode, &form_mode, &forecast_mode, side, NULL}, direction);
}

static void focus_side_pane(App *app, int unused) {
    app->focus = state_of(app)->side.pane.mode;
}

static bool is_in_team(const App *app) {
    return app->focus == &item_list_mode || app->focus == &form_mode;
}

static bool is_outside_list(const App *app) {
    return app->focus != &item_list_mode;
}

static bool can_go_to_side_pane(const App *app) {
    return state_of(app)->side.pane.mode && !is_in_side_pane(app);
}

static bool needs_first_save(const App *app) {
    return !app->session->path && session_is_modified(app->session);
}

static void explain_item(App *app, int unused) {
    const Item *item = app_item(app);
    bool has_cost = item->kind->role == KIND_ITEM && !item_rows_is_on_group(app);
    g_autofree char *name = has_cost ? key_join(item->kind, item->name, NULL) : g_strdup("total");
    report_pane_explain_figure(app, &state_of(app)->forecast, name);
}

static void explain_total(App *app, int unused) {
    report_pane_explain_figure(app, &state_of(app)->forecast, "total");
}

static void edit_row(App *app, int unused) {
    const Row *row = report_pane_row(app, &state_of(app)->forecast);
    app->selected = row ? row->item : 0;
    app->focus = &form_mode;
}

static void switch_view(App *app, int unused) {
    Request request = session_request(app->session);
    Scope settings = screen_settings(&request, &forecast_settings, NULL);
    bool is_cash = scope_index(&settings, FORECAST_VIEW) == VIEW_CASH;
    session_set_view(app->session, "forecast.view", is_cash ? "amortized" : "cash", NULL);
    app_say(app, "The forecast now shows %s.", is_cash ? "amortized cost" : "cash");
}

static const Action forecast_actions[] = {
    {"Enter", NULL, "Edit this row's item", edit_row},
    {0},
};

static const Action page_actions[] = {
    {"^S S", "save", "Save", files_save, .applies = needs_first_save},
    PANE_ACTIONS(next_pane),
    {"Esc", "+back", "Go back to the list of items", item_list_focus, .applies = is_outside_list},
    {"c", "compare", "Compare instance types, models or options for this item", focus_side_pane,
     .applies = can_go_to_side_pane},
    {"e", "explain", "Explain the selected item's cost", explain_item, .applies = is_in_team},
    {"E", NULL, "Explain the total", explain_total},
    {"t", "+table", "Show the forecast by month, quarter, year and more", report_pane_next_table, 1, is_in_team},
    {"$", NULL, "Switch between amortized cost and cash", switch_view},
    {"M", NULL, "See what the newest prices change, and move to them", book_move_ask, .applies = book_move_applies,
     .id = ACTION_MOVE_BOOK},
    {"a", NULL, "Add an item or a driver", item_list_add, .id = ACTION_ADD},
    {0},
};

static const Mode forecast_mode = {"In the forecast", forecast_actions, &report_pane_mode};
static const Mode page_mode = {"On this page", page_actions};

const Page workbench_page = {.title = "Plan",
                             .question = "What will the plan cost?",
                             .state_size = sizeof(Workbench),
                             .enter = enter,
                             .settle = settle,
                             .draw = draw,
                             .clear = clear,
                             .mode = &page_mode};

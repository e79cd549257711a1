/* What-ifs and baselines on the left, with the selected one's changes; the bridge to it on the right. */
#include <string.h>

#include "core/analysis/baseline.h"
#include "core/analysis/changes.h"
#include "core/plan/value_words.h"
#include "core/plan/views.h"
#include "core/plan/whatif.h"
#include "screens/plan/bridge/bridge.h"
#include "screens/session/choices.h"
#include "tui/app/scroll_bar.h"
#include "tui/pages/pages.h"
#include "tui/pages/whatif_edits.h"
#include "tui/pages/whatif_keys.h"
#include "tui/widgets/report_pane.h"

typedef struct {
    ReportPane bridge;
    Report *totals;   /* of every row, made again only when the document changes */
    Document *costed; /* that document */
    SectionId parked; /* the selected row, if it cannot be the active one: a baseline, or a broken what-if */
    SectionId from;   /* what the bridge starts at; 0 for the base plan */
    bool has_moved;   /* the active what-if is only where the cursor last stood */
    int change;
    Scroll list, changes;
} WhatifPage;

static const Mode list_mode, changes_mode, bridge_mode;

static WhatifPage *state_of(const App *app) {
    return app_state(app, &whatif_page);
}

/* NULL, for the base plan, and then each what-if and baseline: the rows of the bridge's table of totals. */
static GPtrArray *rows_of(const App *app) {
    GPtrArray *rows = g_ptr_array_new();
    g_ptr_array_add(rows, NULL);
    for (int i = 0; i < document_count(app->session->document); i++)
        if (side_is_version(document_at(app->session->document, i)))
            g_ptr_array_add(rows, (void *)document_at(app->session->document, i));
    return rows;
}

const Section *whatif_page_selected(const App *app) {
    const Section *parked = document_section(app->session->document, state_of(app)->parked);
    return parked ? parked : whatif_active(app);
}

static int cursor_in(const App *app, GPtrArray *rows) {
    guint index = 0;
    g_ptr_array_find(rows, whatif_page_selected(app), &index);
    return (int)index;
}

static GPtrArray *changes_of(const Section *section) {
    GPtrArray *entries = g_ptr_array_new();
    for (int i = 0; section && section->kind == &whatif_kind && i < section_count(section); i++)
        if (section_at(section, i)->field < 0)
            g_ptr_array_add(entries, (void *)section_at(section, i));
    return entries;
}

static void enter(App *app) {
    WhatifPage *page = state_of(app);
    page->bridge.screen = &bridge_screen;
    page->bridge.mode = &bridge_mode;
    page->parked = 0;
    page->has_moved = false;
    /* An import may have changed the prices and not the document. */
    g_clear_pointer(&page->costed, document_free);
    app->focus = &list_mode;
}

static void clear(void *state) {
    WhatifPage *page = state;
    report_pane_clear(&page->bridge);
    report_free(page->totals);
    document_free(page->costed);
}

/* ---- Drawing ---- */

static char *side_name(const Section *section) {
    return section ? key_join(section->kind, section->name, NULL) : g_strdup("");
}

/* A selected baseline is where the bridge starts, unless another start is marked. */
static void aim_bridge(App *app, WhatifPage *page) {
    const Section *from = document_section(app->session->document, page->from);
    const Section *to = whatif_page_selected(app);
    if (to && to->kind == &baseline_kind && (!from || from == to)) {
        from = to;
        to = whatif_active(app);
    }
    g_auto(GStrv) sides = g_new0(char *, 3);
    sides[BRIDGE_FROM] = side_name(from);
    sides[BRIDGE_TO] = side_name(to);
    if (page->bridge.arguments && g_strv_equal((const char *const *)sides, (const char *const *)page->bridge.arguments))
        return;
    g_strfreev(page->bridge.arguments);
    page->bridge.arguments = g_steal_pointer(&sides);
    report_pane_reset(&page->bridge);
}

static const Table *totals_of(App *app, WhatifPage *page) {
    if (!page->costed || !document_equal(page->costed, app->session->document)) {
        Request request = session_request(app->session);
        request.arguments = (const char *const[]){"", "", NULL};
        request.table = "whatifs";
        report_free(page->totals);
        document_free(page->costed);
        page->totals = screen_report(&bridge_screen, &request, NULL);
        page->costed = document_copy(app->session->document);
    }
    return page->totals ? report_shown_table(page->totals, NULL) : NULL;
}

static void select_row(App *app, int row) {
    g_autoptr(GPtrArray) rows = rows_of(app);
    const Section *section = rows->pdata[CLAMP(row, 0, (int)rows->len - 1)];
    bool is_baseline = section && section->kind == &baseline_kind;
    bool is_active = !is_baseline && session_activate(app->session, section ? section->name : NULL, NULL);
    state_of(app)->parked = is_active || !section ? 0 : section->id;
    state_of(app)->has_moved = false;
    state_of(app)->change = 0;
    app->focus = &list_mode;
}

static void draw_row(App *app, Rect line, const Section *section, const Row *totals, bool is_selected) {
    Canvas *canvas = &app->canvas;
    bool is_baseline = section && section->kind == &baseline_kind;
    const Cell *cell = totals ? &totals->cells[section && !is_baseline ? 2 : 1] : NULL;
    Style style = {UNIT_MONEY, .with_sign = section && !is_baseline, .compact = line.width < 40};
    style.currency = cell ? state_of(app)->totals->currency : NULL;
    Label amount = cell && num_known(cell->number) ? format_styled(cell->number.value, style) : (Label){"!"};
    const char *mark = section_text(section, "base") ? "└ " : "";
    g_autofree char *name = g_strconcat(is_baseline ? "■ " : mark, section ? section->name : "Base", NULL);
    int used = canvas_text_right(canvas, line.x, line.y, line.width - 1, amount.text, LOOK_PLAIN);
    canvas_text(canvas, line.x + 1, line.y, line.width - used - 3, name,
                section == whatif_active(app) ? LOOK_STRONG : LOOK_PLAIN);
    if (is_selected || (section && section->id == state_of(app)->from))
        canvas_put(canvas, line.x, line.y, is_selected ? U'▸' : U'✓', LOOK_ACCENT);
    if (is_selected && app->focus == &list_mode) {
        canvas_restyle(canvas, line, LOOK_SELECTED);
        const char *help = is_baseline ? "A frozen forecast: the bridge shows what has changed since."
                                       : "Every page follows the selected what-if, and edits go to it.";
        app_advise(app, "%s", totals && totals->note ? totals->note : help);
    }
}

/* A baseline has no edits to list, so its bridge's steps say what changed in each item. */
static GPtrArray *changes_since(App *app) {
    GPtrArray *notes = g_ptr_array_new();
    const Table *table = report_pane_table(app, &state_of(app)->bridge);
    for (int i = 0; table && strcmp(table->name, "waterfall") == 0 && i < table_height(table); i++)
        if (table_row(table, i)->role == ROW_PLAIN && table_row(table, i)->note)
            g_ptr_array_add(notes, (void *)table_row(table, i)->note);
    return notes;
}

static bool is_on_baseline(const App *app) {
    return whatif_page_selected(app) && whatif_page_selected(app)->kind == &baseline_kind;
}

static int change_count(App *app) {
    g_autoptr(GPtrArray) changes = is_on_baseline(app) ? changes_since(app) : changes_of(whatif_page_selected(app));
    return (int)changes->len;
}

/* "New: Evals: Users 3": one field of an item that the what-if adds. */
static char *new_item_text(const char *item, const Entry *entry) {
    g_auto(Key) key = {0};
    if (!key_parse(entry->key, &key, NULL) || key.field < 0)
        return g_strdup(item);
    g_autofree char *words = value_words(&key.kind->fields[key.field], entry->value);
    return g_strdup_printf("%s: %s %s", item, key.kind->fields[key.field].label, words);
}

/* The sentences for `count` of the selected row's changes, from `first` on. */
static GPtrArray *change_texts(App *app, int first, int count) {
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    if (is_on_baseline(app)) {
        g_autoptr(GPtrArray) notes = changes_since(app);
        for (int i = first; i < first + count; i++)
            g_ptr_array_add(texts, g_strdup(notes->pdata[i]));
        return texts;
    }
    const Section *section = whatif_page_selected(app);
    g_autoptr(GPtrArray) entries = changes_of(section);
    g_autoptr(Document) below = whatif_apply(app->session->document, section_text(section, "base"), NULL);
    g_autoptr(Document) applied = whatif_apply(app->session->document, section->name, NULL);
    for (int i = first; i < first + count; i++) {
        const Entry *entry = entries->pdata[i];
        g_autofree char *text = applied && below ? change_describe(entry->key, below, applied)
                                                 : g_strdup_printf("%s = %s", entry->key, entry->value);
        g_ptr_array_add(texts, g_str_has_prefix(text, "New: ") ? new_item_text(text, entry) : g_strdup(text));
    }
    return texts;
}

static char *invitation(const App *app, const Section *selected) {
    if (selected)
        return g_strdup_printf("No changes yet. Press %d and edit the plan.", app_tab_number(app, &workbench_page));
    Label add = app_key_for(app, ACTION_ADD);
    g_autoptr(GPtrArray) rows = rows_of(app);
    for (guint i = 1; i < rows->len; i++)
        if (((const Section *)rows->pdata[i])->kind == &baseline_kind)
            return g_strdup_printf("Select a ■ baseline to see why the plan costs more or less than it.\n\n"
                                   "Press %s for a what-if: your own, or a ready one such as growth or spot.",
                                   add.text);
    return g_strdup_printf("A what-if is a set of changes to the plan. Press %s for one: your own, or a ready one "
                           "such as growth or spot.\n\n"
                           "Press %s to freeze the forecast as a baseline, such as the approved budget.",
                           add.text, app_key_for(app, ACTION_BASELINE).text);
}

static void draw_changes(App *app, WhatifPage *page, Rect rect) {
    int count = change_count(app);
    Label title = count ? label_printf("%d change%s", count, count == 1 ? "" : "s") : (Label){""};
    divider_draw(&app->canvas, rect_cut_top(&rect, 1), title.text);
    if (count == 0) {
        g_autofree char *text = is_on_baseline(app) ? g_strdup("") : invitation(app, whatif_page_selected(app));
        canvas_paragraph(&app->canvas, rect_padded(rect), text, LOOK_MUTED);
        return;
    }
    /* A change takes one line or several, so the list scrolls on until the cursor's is whole. */
    int first = CLAMP(page->changes.top, MAX(0, page->change - rect.height + 1), page->change);
    g_autoptr(GPtrArray) texts = change_texts(app, first, MIN(count - first, page->change - first + rect.height));
    int top = page->change;
    int lines = paragraph_height(texts->pdata[top - first], rect.width - 2);
    while (top > first && (lines += paragraph_height(texts->pdata[top - 1 - first], rect.width - 2)) <= rect.height)
        top--;
    Rect rest = rect;
    page->changes = (Scroll){top, 0};
    for (int i = top; i < first + (int)texts->len && rest.height > 0; i++) {
        const char *text = texts->pdata[i - first];
        bool has_cursor = app->focus == &changes_mode && i == page->change;
        page->changes.height += i == top || paragraph_height(text, rest.width - 2) <= rest.height;
        canvas_put(&app->canvas, rest.x, rest.y, has_cursor ? U'▸' : U'·', has_cursor ? LOOK_ACCENT : LOOK_MUTED);
        rect_cut_top(&rest,
                     canvas_paragraph(&app->canvas, rect_padded(rest), text, has_cursor ? LOOK_SELECTED : LOOK_PLAIN));
    }
    scroll_bar_draw(&app->canvas, rect, page->changes, count);
    g_autoptr(GPtrArray) entries = changes_of(whatif_page_selected(app));
    const Entry *entry = app->focus == &changes_mode && entries->len ? entries->pdata[page->change] : NULL;
    if (entry)
        app_advise(app, "%s = %s", entry->key, entry->value);
}

static ReportPane *settle(App *app) {
    WhatifPage *page = state_of(app);
    aim_bridge(app, page);
    int count = change_count(app);
    page->change = MIN(page->change, MAX(count - 1, 0));
    return report_pane_settle(app, &page->bridge);
}

static void draw(App *app, Rect rect) {
    WhatifPage *page = state_of(app);
    g_autoptr(GPtrArray) rows = rows_of(app);
    const Table *totals = totals_of(app, page);
    int count = (int)rows->len;
    int cursor = cursor_in(app, rows);
    Rect inside = canvas_box(&app->canvas, rect_cut_left(&rect, CLAMP(rect.width * 3 / 10, 28, 50)), "What-ifs",
                             label_printf("%d of %d", cursor + 1, count).text, app->focus != &bridge_mode);
    int height = MIN(count, inside.height / 2);
    page->list = (Scroll){scroll_to(page->list.top, cursor, height, count), height};
    scroll_bar_draw(&app->canvas, (Rect){inside.x, inside.y, inside.width, height}, page->list, count);
    for (int row = page->list.top; row < page->list.top + height; row++) {
        Rect line = rect_cut_top(&inside, 1);
        draw_row(app, line, rows->pdata[row], totals ? table_row(totals, row) : NULL, row == cursor);
        app_add_target(app, line, select_row, row);
    }
    draw_changes(app, page, inside);
    report_pane_draw(app, &page->bridge, rect);
}

/* ---- Actions ---- */

static void move_in_list(App *app, int move) {
    g_autoptr(GPtrArray) rows = rows_of(app);
    int row = cursor_moved(cursor_in(app, rows), move, state_of(app)->list.height, (int)rows->len);
    const Section *section = rows->pdata[row];
    /* The what-ifs that the cursor passed on its way to a baseline were not chosen. */
    if (section && section->kind == &baseline_kind && state_of(app)->has_moved)
        session_activate(app->session, NULL, NULL);
    select_row(app, row);
    state_of(app)->has_moved = whatif_page_selected(app) == whatif_active(app);
}

static void move_in_changes(App *app, int move) {
    state_of(app)->change = cursor_moved(state_of(app)->change, move, state_of(app)->changes.height, change_count(app));
}

static void mark_start(App *app, int unused) {
    const Section *section = whatif_page_selected(app);
    state_of(app)->from = section && section->id != state_of(app)->from ? section->id : 0;
    app_say(app, "The bridge now starts at %s.", state_of(app)->from && section ? section->name : "the base plan");
}

static void promote_or_revert(App *app, int promotes) {
    g_autoptr(GPtrArray) entries = changes_of(whatif_page_selected(app));
    const Entry *entry = app->focus == &changes_mode ? entries->pdata[state_of(app)->change] : NULL;
    whatif_promote_or_revert(app, whatif_page_selected(app), entry ? entry->key : NULL, promotes);
}

static void edit_plan(App *app, int unused) {
    app_open_page(app, &workbench_page);
}

static void next_pane(App *app, int direction) {
    app_cycle_focus(app, (const Mode *const[]){&list_mode, &changes_mode, &bridge_mode, NULL}, direction);
}

static void focus_list(App *app, int unused) {
    app->focus = &list_mode;
}

static void next_period(App *app, int unused) {
    Request request = session_request(app->session);
    g_autofree char *next = choices_step(&request, plan_find(request.plan, &bridge_settings, NULL), BRIDGE_PERIOD, 1);
    session_set_view(app->session, "bridge.period", next, NULL);
    app_say(app, "The table by period now goes by %s.", next);
}

static bool has_row(const App *app) {
    return whatif_page_selected(app) != NULL;
}

static bool has_whatif(const App *app) {
    return whatif_page_selected(app) && whatif_page_selected(app)->kind == &whatif_kind;
}

static bool has_changes(const App *app) {
    g_autoptr(GPtrArray) entries = changes_of(whatif_page_selected(app));
    return entries->len > 0;
}

static const Action list_actions[] = {
    {"Enter", "+edit", "Edit the plan under this what-if", edit_plan},
    {"r F2", "+rename", "Rename it", whatif_ask_to_rename, .applies = has_row},
    {"i", "+note", "Write its note, for the walkthrough", whatif_ask_for_field, WHATIF_NOTE, has_row},
    {"o", NULL, "Build it on another what-if", whatif_ask_for_field, WHATIF_BASE, has_whatif},
    {"d Del", "+delete", "Delete it", whatif_delete, .applies = has_row},
    {"P", NULL, "Promote all its changes to the base plan", promote_or_revert, true, has_changes},
    {"Space", "+compare from", "Start the bridge at it, or again at the base", mark_start},
    CURSOR_ACTIONS(move_in_list),
    {0},
};

static const Action change_actions[] = {
    {"R d Del", "revert", "Revert this change", promote_or_revert, false, has_changes},
    {"P", "promote", "Promote this change to the base plan", promote_or_revert, true, has_changes},
    CURSOR_ACTIONS(move_in_changes),
    {0},
};

static const Action errands[] = {
    {"n a", "new", "Start a what-if: your own, or a ready one", whatif_ask_for_new, .id = ACTION_ADD},
    {"b", "baseline", "Approve the budget, or freeze another baseline", whatif_ask_to_freeze, .id = ACTION_BASELINE},
    {0},
};

static const Action page_actions[] = {
    {"t", "table", "Show the next or previous table", report_pane_next_table, 1},
    {"T", NULL, NULL, report_pane_next_table, -1},
    {"m", NULL, "Go by month, quarter or year in the table by period", next_period},
    PANE_ACTIONS(next_pane),
    {"Esc", NULL, "Go back to the list", focus_list},
    {0},
};

static const Mode list_mode = {"In the list of what-ifs", list_actions};
static const Mode changes_mode = {"In its changes", change_actions};
static const Mode bridge_mode = {"In the bridge", NULL, &report_pane_mode};
static const Mode others_mode = {NULL, page_actions};
static const Mode page_mode = {"On this page", errands, &others_mode};

const Page whatif_page = {.title = "What-if",
                          .question = "What if it changes, and why does it cost more?",
                          .state_size = sizeof(WhatifPage),
                          .enter = enter,
                          .settle = settle,
                          .draw = draw,
                          .clear = clear,
                          .mode = &page_mode,
                          .errands = errands};

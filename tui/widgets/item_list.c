#include "tui/widgets/item_list.h"

#include "core/base/estimate_mark.h"
#include "core/base/text.h"
#include "core/plan/edits.h"
#include "core/plan/key_words.h"
#include "core/plan/settings.h"
#include "tui/app/dialog.h"
#include "tui/app/scroll_bar.h"
#include "tui/widgets/form.h"
#include "tui/widgets/item_rows.h"

/* ---- Edits ---- */

static bool commit(App *app, const Document *draft, const char *verb, const char *name, SectionId id, GError **error) {
    g_autofree char *change = g_strdup_printf("%s %s", verb, name);
    return session_commit(app->session, draft, change, id, error);
}

static void select_named(App *app, const Kind *kind, const char *name) {
    const Item *item = plan_find(app_plan(app), kind, name);
    app->selected = item ? item->id : 0;
}

static bool add_named(App *app, const Dialog *dialog, const char *name, GError **error) {
    const Kind *kind = kinds[dialog->number];
    g_autoptr(Document) draft = session_draft(app->session);
    SectionId id = edit_add(draft, kind, name, error);
    if (!id)
        return false;
    g_auto(GStrv) presets = g_strsplit(dialog->data ? dialog->data : "", "\n", -1);
    for (char **line = presets; *line; line++) {
        g_auto(GStrv) preset = g_strsplit(*line, "=", 2);
        section_put(document_edit(draft, id), preset[0], preset[1]);
    }
    if (!commit(app, draft, "add", name, id, error))
        return false;
    select_named(app, kind, document_section(draft, id)->name);
    if (!app->listed || !screen_is_about(app->listed, kind))
        app_open_page(app, app->pages->tabs[0]);
    app->focus = &form_mode;
    app->field = 0;
    return true;
}

void item_list_ask_to_add(App *app, const Kind *kind, const char *presets) {
    g_autofree char *name = edit_free_name(app_plan(app)->document, kind, label_printf("New %s", kind->key).text);
    Dialog *dialog = dialog_open_prompt(app, label_printf("Name of the new %s", kind->key).text, name, add_named);
    while (kinds[dialog->number] != kind)
        dialog->number++;
    dialog->data = g_strdup(presets);
}

static bool add_chosen(App *app, const Dialog *dialog, const char *value, GError **error) {
    item_list_ask_to_add(app, dialog_chosen(dialog)->data, NULL);
    return true;
}

void item_list_add(App *app, int unused) {
    if (app->listed) {
        item_list_ask_to_add(app, app->listed->subject, NULL);
        return;
    }
    Dialog *dialog = dialog_open(app, DIALOG_LIST, "Add", add_chosen);
    for (const Kind *const *kind = kinds; *kind; kind++)
        if ((*kind)->role == KIND_ITEM || (*kind)->role == KIND_DRIVER)
            dialog_add_choice(dialog, (*kind)->label, (*kind)->help, *kind)->keywords = g_strdup((*kind)->key);
}

/* A name belongs to the whole plan, so a rename goes to the document itself even under a what-if. */
static bool rename_to(App *app, const Dialog *dialog, const char *name, GError **error) {
    const Item *item = app_item(app);
    const Kind *kind = item->kind;
    if (kind == &plan_kind)
        return form_set(app, item, PLAN_NAME, name, error);
    g_autoptr(Document) own = session_own_draft(app->session);
    bool is_added = !document_section(own, item->id);
    g_autofree char *change = g_strdup_printf("rename %s to %s", item->name, name);
    g_autoptr(Document) seen = session_draft(app->session);
    SectionId id = item->id;
    if (!edit_rename(seen, id, name, error) || (!is_added && !edit_rename(own, id, name, error)) ||
        !(is_added ? session_commit(app->session, seen, change, id, error)
                   : session_commit_document(app->session, own, app->session->whatif, change, id, error)))
        return false;
    select_named(app, kind, document_section(seen, id)->name);
    return true;
}

static void rename_item(App *app, int unused) {
    const Item *item = app_item(app);
    dialog_open_prompt(app, "Rename to", item->kind == &plan_kind ? plan_name(app_plan(app)) : item->name, rename_to);
}

static void copy_item(App *app, int unused) {
    g_autoptr(Document) draft = session_draft(app->session);
    g_autoptr(GError) error = NULL;
    SectionId id = edit_duplicate(draft, app_item(app)->id, &error);
    if (id && commit(app, draft, "copy", app_item(app)->name, id, &error))
        select_named(app, document_section(draft, id)->kind, document_section(draft, id)->name);
    app_check(app, error);
}

static void delete_item(App *app, int unused) {
    g_autoptr(GArray) rows = item_rows(app);
    int row = item_rows_cursor(app, rows);
    g_autofree char *name = g_strdup(app_item(app)->name);
    SectionId id = app_item(app)->id;
    bool is_driver = app_item(app)->kind->role == KIND_DRIVER;
    g_autoptr(Document) draft = session_draft(app->session);
    g_autoptr(GError) error = NULL;
    edit_remove(draft, id);
    if (commit(app, draft, "delete", name, id, &error)) {
        if (plan_item(app_plan(app), id))
            app_say(app, "%s is switched off in this what-if.", name);
        else
            app_say_done(app, "Deleted %s.", name);
        item_rows_select(app, row, 1);
    } else if (is_driver && error && !app->session->whatif) {
        g_autofree char *user = g_strdup(error_is(error, ERROR_UNKNOWN_NAME) ? error_place(error) : error->message);
        g_clear_error(&error);
        fail(&error, "%s is still in use, in %s", name, user);
        key_words_in_error(&error, app->session->document);
    }
    app_check(app, error);
}

static void switch_item(App *app, int unused) {
    Scope scope = scope_start(app_plan(app), app_item(app), NULL);
    g_autoptr(GError) error = NULL;
    if (scope.item->values[ITEM_ENABLED].count > 1)
        fail(&error, "%s is switched on and off by date; change that in its form", scope.item->name);
    else
        form_set(app, scope.item, ITEM_ENABLED, scope_index(&scope, ITEM_ENABLED) ? "no" : "", &error);
    app_check(app, error);
}

static void reorder(App *app, int direction) {
    if (app->arrangement && app->arrangement->outline.order != OUTLINE_AS_WRITTEN) {
        app_say(app, "Items can be moved only while the list is in the plan's order.");
        return;
    }
    g_autoptr(GArray) rows = item_rows(app);
    int row = item_rows_cursor(app, rows) + direction;
    bool is_entry = row >= 0 && row < (int)rows->len && outline_row(rows, row)->type == OUTLINE_ENTRY;
    const Item *item = app_item(app);
    const Item *neighbour = is_entry ? outline_row(rows, row)->item : NULL;
    g_autoptr(Document) document = session_own_draft(app->session);
    if (!neighbour || neighbour->kind == &plan_kind || !document_section(document, item->id) ||
        !document_section(document, neighbour->id))
        return;
    g_autofree char *change = g_strdup_printf("move %s %s", item->name, direction < 0 ? "up" : "down");
    g_autoptr(GError) error = NULL;
    document_move(document, item->id, document_index(document, neighbour->id));
    session_commit_document(app->session, document, app->session->whatif, change, item->id, &error);
    app_check(app, error);
}

void item_list_focus(App *app, int unused) {
    app->focus = &item_list_mode;
}

static void enter_form(App *app, int unused) {
    app->focus = &form_mode;
}

/* No key changes an item that a folded group hides. */
static bool is_on_entry(const App *app) {
    return !item_rows_is_on_group(app);
}

static bool is_named(const App *app) {
    return app_item(app)->kind->role != KIND_SETTINGS && is_on_entry(app);
}

static bool is_item(const App *app) {
    return app_item(app)->kind->role == KIND_ITEM && is_on_entry(app);
}

/* A report's own settings are one section, and have no name. */
static bool lists_items(const App *app) {
    return !app->listed || app->listed->subject->role != KIND_SETTINGS;
}

static bool can_rename(const App *app) {
    return lists_items(app) && is_on_entry(app);
}

static const Action actions[] = {
    {"Enter Right l", "edit", "Edit its fields", enter_form, .applies = is_on_entry},
    {"a", "add", "Add an item or a driver", item_list_add, .applies = lists_items, .id = ACTION_ADD},
    {"r F2", "+rename", "Rename it", rename_item, .applies = can_rename},
    {"y", "+copy", "Copy it", copy_item, .applies = is_named},
    {"Space", "+on/off", "Switch it off or on", switch_item, .applies = is_item},
    {"d Del", "+delete", "Delete it", delete_item, .applies = is_named},
    {"K", NULL, "Move it up the list", reorder, -1, is_named},
    {"J", NULL, "Move it down the list", reorder, 1, is_named},
    {0},
};

const Mode item_list_mode = {"In the list of items", actions, &item_rows_mode};

/* ---- Drawing ---- */

static bool has_warning(const Notes *notes, const Item *item) {
    for (int i = 0; notes && i < notes_count(notes); i++)
        if (notes_at(notes, i)->severity != NOTE_REMARK &&
            notes_at(notes, i)->item == (item->kind == &plan_kind ? 0 : item->id))
            return true;
    return false;
}

/* The widths of the columns that rows with a cost share. */
typedef struct {
    int name, amount;
} Widths;

enum { INDENT = 2, NARROWEST_SUMMARY = 12 };

static const char PART_MARK[] = " (part)";

static int indent_of(const OutlineRow *row) {
    return row->group ? INDENT : 0;
}

static Label amount_label(const App *app, const OutlineRow *row) {
    if (row->type == OUTLINE_ENTRY && row->item && outline_is_off(app_plan(app), row->item))
        return (Label){"off"};
    if (!num_known(row->amount))
        return (Label){"–"};
    Style style = {UNIT_MONEY, 0, .currency = plan_currency(app_plan(app))};
    return estimate_mark(format_styled(row->amount.value, style), row->amount.estimated);
}

/* Formatting every amount would be slow, so only the largest is measured, with room for a sign or a "~". */
static Widths measure(const App *app, const GArray *rows) {
    Widths widths = {0};
    OutlineRow largest = {0};
    for (int i = 0; i < (int)rows->len; i++) {
        const OutlineRow *row = outline_row(rows, i);
        if (!row->has_amount)
            continue;
        widths.name =
            MAX(widths.name, indent_of(row) + text_width(row->name) + (row->is_part ? text_width(PART_MARK) : 0));
        if (fabs(row->amount.value) > fabs(largest.amount.value))
            largest.amount = row->amount;
    }
    widths.amount = MAX(4, text_width(amount_label(app, &largest).text) + 1);
    return widths;
}

static Label summary_of(const App *app, const OutlineRow *row) {
    if (row->type == OUTLINE_FOLDED)
        return label_printf("%d item%s", row->count, row->count == 1 ? "" : "s");
    bool says_off = row->item && row->has_amount && outline_is_off(app_plan(app), row->item);
    return row->item && !says_off ? outline_summary(app_plan(app), row->item) : (Label){""};
}

/* The name, then the summary if there is room for it, and the amount. */
static void draw_cost(App *app, Rect line, const OutlineRow *row, Widths widths, Look look) {
    Canvas *canvas = &app->canvas;
    int indent = indent_of(row);
    int used = canvas_text_right(canvas, line.x, line.y, line.width, amount_label(app, row).text, look);
    int name_width = MIN(widths.name, line.width / 2);
    int summary_width = line.width - name_width - widths.amount - 2;
    if (summary_width < NARROWEST_SUMMARY)
        name_width = line.width - used - 1;
    else
        canvas_text(canvas, line.x + name_width + 2, line.y, summary_width, summary_of(app, row).text, LOOK_MUTED);
    Rect name = {line.x + indent, line.y, name_width - indent, 1};
    const char *mark = row->is_part ? PART_MARK : "";
    rect_cut_left(&name, canvas_text(canvas, name.x, name.y, name.width - text_width(mark), row->name, look));
    canvas_write(canvas, &name, mark, LOOK_MUTED);
}

static void draw_summary(App *app, Rect line, const OutlineRow *row, Look look) {
    Label summary = summary_of(app, row);
    int name_width = MIN(text_width(row->name), MAX(line.width - text_width(summary.text) - 1, line.width * 2 / 5));
    canvas_text(&app->canvas, line.x, line.y, name_width, row->name, look);
    canvas_text_right(&app->canvas, line.x + name_width + 1, line.y, line.width - name_width - 1, summary.text,
                      LOOK_MUTED);
}

static void draw_row(App *app, Rect line, const OutlineRow *row, Widths widths, bool has_cursor, const Notes *notes) {
    Canvas *canvas = &app->canvas;
    bool is_entry = row->type == OUTLINE_ENTRY;
    Look look = has_cursor || !is_entry ? LOOK_STRONG : LOOK_PLAIN;
    if (is_entry && (!row->item || outline_is_off(app_plan(app), row->item)))
        look = LOOK_MUTED;
    if (row->has_amount)
        draw_cost(app, rect_padded(line), row, widths, look);
    else
        draw_summary(app, rect_padded(line), row, look);
    if (is_entry && row->item && has_warning(notes, row->item))
        canvas_put(canvas, line.x + line.width - 1, line.y, '!', LOOK_WARNING);
    if (!is_entry)
        canvas_put(canvas, line.x + 1, line.y, row->type == OUTLINE_FOLDED ? U'▸' : U'▾',
                   has_cursor ? LOOK_ACCENT : LOOK_MUTED);
    else if (has_cursor)
        canvas_put(canvas, line.x + indent_of(row), line.y, U'▸', LOOK_ACCENT);
    if (has_cursor && app->focus == &item_list_mode)
        canvas_restyle(canvas, line, LOOK_SELECTED);
}

static void advise(App *app, const OutlineRow *row) {
    Label summary = summary_of(app, row);
    if (row->type == OUTLINE_FOLDED)
        app_advise(app, "%s: %s, %s in all.", row->name, summary.text, amount_label(app, row).text);
    else if (row->has_amount && !num_known(row->amount))
        app_advise(app, "Its cost cannot be worked out. Press %s to see why.", app_key_for(app, ACTION_WARNINGS).text);
    else if (row->is_part)
        app_advise(app, "The part of %s that falls to %s. An edit changes the whole item.", row->name, row->group);
    else if (row->group && *summary.text)
        app_advise(app, "%s: %s", app_item(app)->kind->label, summary.text);
    else
        app_advise(app, "%s", app_item(app)->kind->help);
}

/* In place of a form: what a folded group holds. */
static void draw_members(App *app, Rect rect, const char *group, const Notes *notes) {
    Outline open = app->arrangement->outline;
    open.folded = NULL;
    g_autoptr(GArray) rows = outline_rows(&open, app_plan(app), NULL);
    Widths widths = measure(app, rows);
    int left_out = 0;
    Rect last = rect_cut_bottom(&rect, 1);
    for (int i = 0; i < (int)rows->len; i++) {
        const OutlineRow *row = outline_row(rows, i);
        if (row->type != OUTLINE_ENTRY || !row->group || !text_same(row->group, group))
            continue;
        if (rect.height > 0)
            draw_row(app, rect_cut_top(&rect, 1), row, widths, false, notes);
        else
            left_out++;
    }
    if (left_out)
        canvas_text(&app->canvas, last.x + 1 + INDENT, last.y, last.width - 1 - INDENT,
                    label_printf("and %d more", left_out).text, LOOK_MUTED);
}

/* A click on a heading folds or unfolds it. */
static void click_row(App *app, int index) {
    g_autoptr(GArray) rows = item_rows(app);
    if (index >= (int)rows->len)
        return;
    const OutlineRow *row = outline_row(rows, index);
    if (row->type != OUTLINE_ENTRY)
        outline_fold(&app->arrangement->outline, row->group, row->type == OUTLINE_HEADING);
    item_rows_select(app, index, 1);
    app->focus = &item_list_mode;
}

static Label detail_of(const App *app, int cursor, int count, int height) {
    if (app->arrangement)
        return item_rows_describe(app);
    if (count > height)
        return label_printf("%d of %d", cursor + 1, count);
    bool invites = app->listed && lists_items(app) && !session_shows_example(app->session);
    return invites ? label_printf("%s adds one", app_key_for(app, ACTION_ADD).text) : (Label){""};
}

/* How many of a box's lines the list may take. On the Plan page it is the main thing. */
static int most_rows(const App *app, int lines) {
    enum { USUAL_FORM = 15 };
    int share = app->arrangement ? MAX(lines / 2, lines - USUAL_FORM) : lines / 3;
    return MIN(MAX(6, share), lines - 3);
}

void item_list_draw_with_form(App *app, Rect rect, const char *title, const Notes *notes) {
    g_autoptr(GArray) rows = item_rows(app);
    int count = (int)rows->len;
    int cursor = item_rows_cursor(app, rows);
    int height = MIN(count, most_rows(app, rect.height - 2));
    Label detail = detail_of(app, cursor, count, height);
    Rect inside = canvas_box(&app->canvas, rect, title, *detail.text ? detail.text : NULL,
                             app->focus == &item_list_mode || app->focus == &form_mode);
    /* The rows beside the cursor stay in view, since it does not stop at a heading or at tax. */
    int last = cursor;
    while (last + 1 < count && !outline_row(rows, last + 1)->item)
        last++;
    int top = scroll_to(app->list.top, last, height, count);
    if (cursor > 0 && !outline_row(rows, cursor - 1)->item)
        top = scroll_to(top, cursor - 1, height, count);
    app->list = (Scroll){scroll_to(top, cursor, height, count), height};
    Rect list = rect_cut_top(&inside, height);
    scroll_bar_draw(&app->canvas, list, app->list, count);
    Widths widths = measure(app, rows);
    for (int row = app->list.top; row < app->list.top + height; row++) {
        Rect line = rect_cut_top(&list, 1);
        draw_row(app, line, outline_row(rows, row), widths, row == cursor, notes);
        app_add_target(app, line, click_row, row);
    }
    OutlineRow selected = count ? *outline_row(rows, cursor) : outline_entry(app_item(app));
    if (app->focus == &item_list_mode)
        advise(app, &selected);
    divider_draw(&app->canvas, rect_cut_top(&inside, 1), app->arrangement ? selected.name : "");
    if (selected.type == OUTLINE_FOLDED)
        draw_members(app, inside, selected.group, notes);
    else
        form_draw(app, inside, rect, notes);
}

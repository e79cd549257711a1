#include "tui/widgets/form.h"

#include <string.h>

#include "core/base/text.h"
#include "core/plan/ambiguity.h"
#include "core/plan/key_words.h"
#include "core/plan/short_dates.h"
#include "core/plan/value_words.h"
#include "core/plan/whatif.h"
#include "screens/session/choices.h"
#include "screens/session/form_rows.h"
#include "tui/app/dialog.h"
#include "tui/widgets/quote_offer.h"
#include "tui/widgets/roll_offer.h"

enum { LABEL_WIDTH = 16, TITLE_WIDTH = 9, LEAST_WIDTH_FOR_TITLES = 50 };

/* app->field is a field's index plus one, so that the cursor stays with its field as others come and go; or one of
 * these. */
enum { ON_FIRST_ROW = 0, ON_MORE = -1 };

static FormRows rows_of(const App *app) {
    return form_rows(app_plan(app), app_item(app), app->shows_more, app->focus == &form_mode ? app->field - 1 : -1);
}

/* "More" is the row after the last field. */
static int row_count(const FormRows *form) {
    return form->count + (form->spare_count > 0);
}

static int cursor_row(const App *app, const FormRows *form) {
    return app->field == ON_MORE ? row_count(form) - 1 : MAX(form_rows_find(form, app->field - 1), 0);
}

static int cursor_for(const FormRows *form, int row) {
    return row < form->count ? form->rows[row].field + 1 : ON_MORE;
}

int form_field(const App *app) {
    FormRows form = rows_of(app);
    int row = cursor_row(app, &form);
    return row < form.count ? form.rows[row].field : -1;
}

static bool is_on_more(const App *app) {
    return form_field(app) < 0;
}

static bool is_on_field(const App *app) {
    return !is_on_more(app);
}

/* ---- Changing a field ---- */

static void put_value(const App *app, Section *section, int field, const char *value) {
    const Kind *kind = section->kind;
    const Field *declared = &kind->fields[field];
    g_autofree char *full = short_dates_complete(app->session->settled->plan, section, declared, value);
    bool is_cleared = !*value && section_text(section, declared->key);
    section_put(section, declared->key, full);
    if (!declared->replaces)
        return;
    const Field *moot = &kind->fields[kind_field(kind, declared->replaces, NULL)];
    if (*value && g_strcmp0(section_text(section, moot->key), moot->initial) == 0)
        section_put(section, moot->key, NULL);
    else if (is_cleared && !section_text(section, moot->key))
        section_put(section, moot->key, moot->initial);
}

/* `waiting` is NULL, or lines of KEY=VALUE that were typed before and can be set only together with this one. */
static Document *draft_with(const App *app, const Item *item, int field, const char *value, const char *waiting,
                            GError **error) {
    g_autoptr(Document) draft = session_draft(app->session);
    Section *section = document_ensure(draft, item->kind, item->kind->role == KIND_SETTINGS ? NULL : item->name, error);
    if (!section)
        return NULL;
    g_auto(GStrv) lines = g_strsplit(waiting ? waiting : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) entry = g_strsplit(*line, "=", 2);
        put_value(app, section, kind_field(item->kind, entry[0], NULL), entry[1]);
    }
    put_value(app, section, field, value);
    return g_steal_pointer(&draft);
}

static bool set_with(App *app, const Item *item, int field, const char *value, const char *waiting, GError **error) {
    g_autoptr(Document) draft = draft_with(app, item, field, value, waiting, error);
    g_autofree char *words = value_spelled_out(&item->kind->fields[field], value);
    g_autofree char *change =
        g_strdup_printf("%s: %s %s%s", item->kind->role == KIND_SETTINGS ? item->kind->label : item->name,
                        item->kind->fields[field].label, *value ? "set to " : "cleared", words);
    return draft && (roll_offer_open(app, draft) || session_commit(app->session, draft, change, item->id, error));
}

bool form_set(App *app, const Item *item, int field, const char *value, GError **error) {
    return set_with(app, item, field, value, NULL, error);
}

/* What an error says after its place, if that is this field of the selected item; or NULL. */
static const char *said_of(const App *app, int field, const GError *error) {
    const Item *item = app_item(app);
    g_autofree char *key =
        key_join(item->kind, item->section ? item->section->name : NULL, item->kind->fields[field].key);
    g_autofree char *keyed = g_strconcat(key, ": ", NULL);
    g_autofree char *place = key_words(keyed, app_plan(app)->document, NULL);
    const char *found = error && place ? strstr(error->message, place) : NULL;
    return found ? found + strlen(place) : NULL;
}

/* The cursor says which field is meant, so its name is left out of the message. */
static bool fail_here(const App *app, int field, GError **error) {
    const char *said = said_of(app, field, *error);
    if (!said)
        return false;
    g_autoptr(GError) placed = g_steal_pointer(error);
    return fail(error, "%s", said);
}

static void edit_field(App *app, int as_text);

/* A value that is refused for want of another field is kept, and that field is asked for. */
static bool ask_for_missing(App *app, const Dialog *dialog, const char *value, const GError *error) {
    const Item *item = app_item(app);
    const Field *fields = item->kind->fields;
    int missing = item->kind->field_count - 1;
    while (missing >= 0 && !said_of(app, missing, error))
        missing--;
    if (missing < 0 || missing == dialog->number || fields[missing].flags & FIELD_HIDDEN)
        return false;
    g_autoptr(Document) draft = draft_with(app, item, dialog->number, value, dialog->data, NULL);
    const char *typed = draft ? section_text(document_section(draft, item->id), fields[missing].key) : NULL;
    if (typed && !(fields[missing].flags & FIELD_AUTO && text_same(typed, "auto")))
        return false;
    app->field = missing + 1;
    edit_field(app, false);
    app->dialog->data = g_strdup_printf("%s%s%s=%s", dialog->data ? dialog->data : "", dialog->data ? "\n" : "",
                                        fields[dialog->number].key, value);
    app_say(app, "%s %s needs %s too: %s", fields[dialog->number].label, value, fields[missing].label,
            said_of(app, missing, error));
    return true;
}

static bool accept_value(App *app, const Dialog *dialog, const char *value, GError **error) {
    const Item *item = plan_item(app->session->settled->plan, app_item(app)->id);
    const Field *field = &app_item(app)->kind->fields[dialog->number];
    /* Confirming a default as it was offered leaves it a default. */
    bool is_default = item && !section_text(item->section, field->key) && g_strcmp0(value, field->fallback) == 0 &&
                      (dialog->type == DIALOG_LIST || dialog->edit.is_selected);
    if (ambiguity_check(field, value, error) &&
        set_with(app, app_item(app), dialog->number, is_default ? "" : value, dialog->data, error))
        return true;
    session_end_preview(app->session);
    bool asks_more = (!dialog->data && quote_offer_open(app, dialog->number, value)) ||
                     (*value && ask_for_missing(app, dialog, value, *error));
    if (!asks_more)
        return fail_here(app, dialog->number, error);
    g_clear_error(error);
    return true;
}

static bool preview_value(App *app, const Dialog *dialog, const char *value, GError **error) {
    g_autoptr(Document) draft = draft_with(app, app_item(app), dialog->number, value, dialog->data, error);
    if (draft && ambiguity_check(&app_item(app)->kind->fields[dialog->number], value, error) &&
        session_preview(app->session, draft, error))
        return true;
    /* Half-typed text keeps the last figures, but a choice that fails must not show another's. */
    if (dialog_chosen(dialog))
        session_end_preview(app->session);
    return fail_here(app, dialog->number, error);
}

static bool drop_preview(App *app, const Dialog *dialog, const char *value, GError **error) {
    session_end_preview(app->session);
    return true;
}

static void edit_field(App *app, int as_text) {
    Request request = session_request(app->session);
    const Item *item = app_item(app);
    int field = form_field(app);
    const char *text = choices_text(item, field) ? choices_text(item, field) : "";
    g_autoptr(GArray) choices = choices_for(&request, item, field);
    int current = choices_find(choices, text);
    bool is_typed = as_text || choices->len == 0 || item->values[field].count > 1;
    Dialog *dialog = dialog_open_prompt(app, item->kind->fields[field].label, is_typed ? text : "", accept_value);
    dialog->preview = preview_value;
    dialog->cancel = drop_preview;
    dialog->number = field;
    dialog->is_in_place = true;
    if (is_typed)
        return;
    dialog->type = DIALOG_LIST;
    dialog->takes_typed = true;
    dialog->takes_new_names = item->kind->fields[field].flags & FIELD_GROUPS;
    dialog->selected = MAX(current, 0);
    if (current < 0)
        dialog_add_choice(dialog, text, "now", NULL)->words = value_spelled_out(&item->kind->fields[field], text);
    dialog_add_choices(dialog, choices);
}

/* Such a field has no list to pick from, and no next value. */
static bool is_free_text(const Field *field) {
    if (field->list_choices)
        return false;
    return field->type == FIELD_TEXT || field->type == FIELD_HIRES || field->type == FIELD_SHARES;
}

/* The field that the cursor has just come to, which takes what is typed; or NULL. */
static const Field *new_field(const App *app) {
    return app->is_new_field && is_on_field(app) ? &app_item(app)->kind->fields[form_field(app)] : NULL;
}

static bool is_date(const Field *field) {
    return field->type == FIELD_MONTH || field->type == FIELD_DAY;
}

static bool takes_digits(const App *app) {
    const Field *field = new_field(app);
    return field && (field->type == FIELD_NUMBER || is_date(field));
}

/* Whoever moves with j and k steps a value with h and l. */
static bool takes_text(const App *app) {
    const Field *field = new_field(app);
    return field && field->type != FIELD_NUMBER && (is_free_text(field) || !app->came_by_letter);
}

bool form_takes_letters(const App *app) {
    return app->focus == &form_mode && takes_text(app);
}

static bool is_moving_by_letters(const App *app) {
    return app->came_by_letter && takes_text(app);
}

/* What is typed searches the field's list, if it has one. */
static void open_for_typing(App *app) {
    edit_field(app, takes_digits(app));
}

static void start_typing(App *app, int unused) {
    open_for_typing(app);
    if (app->key.character)
        dialog_type(app, &app->key);
}

static void open_for_paste(App *app) {
    if (takes_digits(app) || takes_text(app))
        open_for_typing(app);
    app->is_new_field = false;
}

static void adjust(App *app, int direction) {
    Request request = session_request(app->session);
    g_autofree char *next = choices_step(&request, app_item(app), form_field(app), direction);
    g_autoptr(GError) error = NULL;
    if (next)
        form_set(app, app_item(app), form_field(app), next, &error);
    else
        app_say(app, "It goes no further that way. Press %s to type a value.", app_key_for(app, ACTION_EDIT).text);
    app_check(app, error);
}

static void clear_field(App *app, int unused) {
    g_autoptr(GError) error = NULL;
    form_set(app, app_item(app), form_field(app), "", &error);
    app_check(app, error);
}

static void move_cursor(App *app, int move) {
    FormRows form = rows_of(app);
    app->field = cursor_for(&form, cursor_moved(cursor_row(app, &form), move, app->form.height, row_count(&form)));
}

void form_settle(App *app) {
    if (app->form_kind != app_item(app)->kind)
        app->field = ON_FIRST_ROW;
    app->form_kind = app_item(app)->kind;
    move_cursor(app, 0);
}

/* Unfolding goes to the first field that it brings. */
static void toggle_more(App *app, int unused) {
    app->shows_more = !app->shows_more;
    FormRows form = rows_of(app);
    for (int row = form.count - 1; app->shows_more && row >= 0; row--)
        if (form.rows[row].is_spare)
            app->field = cursor_for(&form, row);
}

static bool go_to_found(App *app, const Dialog *dialog, const char *label, GError **error) {
    app->field = dialog_chosen(dialog)->tag + 1;
    app->is_new_field = true;
    return true;
}

static void find_field(App *app, int unused) {
    const Item *item = app_item(app);
    FormRows form = form_rows(app_plan(app), item, true, -1);
    Dialog *dialog = dialog_open(app, DIALOG_LIST, "Go to a field", go_to_found);
    for (const FormRow *row = form.rows; row < form.rows + form.count; row++) {
        const Field *field = &item->kind->fields[row->field];
        g_autofree char *help = key_words_help(field, item->kind);
        DialogChoice *choice = dialog_add_choice(dialog, field->label, help, NULL);
        choice->tag = row->field;
        choice->keywords = g_strdup(field->key);
    }
}

static void click_field(App *app, int cursor) {
    bool is_again = app->focus == &form_mode && app->field == cursor;
    app->focus = &form_mode;
    app->field = cursor;
    if (cursor == ON_MORE)
        toggle_more(app, 0);
    else if (is_again)
        edit_field(app, false);
}

/* Beside a question's answer, the hints for that matter more. */
static bool is_on_plan_page(const App *app) {
    return !app->listed;
}

static const Action actions[] = {
    {"k", NULL, NULL, move_cursor, -1, is_moving_by_letters},
    {"j", NULL, NULL, move_cursor, 1, is_moving_by_letters},
    {"/", "field", "Go to a field by its name", find_field, .applies = is_on_plan_page},
    {"/", NULL, "Go to a field by its name", find_field},
    {ANY_TEXT_KEY, "type", "Type or search, on a field that you have just come to", start_typing,
     .applies = takes_text},
    {"Left h -", "adjust", "Step the value down or up", adjust, -1, is_on_field},
    {"Right l +", NULL, NULL, adjust, 1, is_on_field},
    {"0", "type", "Type a new number, on a field that you have just come to", start_typing, .applies = takes_digits},
    {"9 1 2 3 4 5 6 7 8", NULL, NULL, start_typing, .applies = takes_digits},
    {"$ .", NULL, NULL, start_typing, .applies = takes_digits},
    {"Enter Space Right Left", "more or fewer", "Show or hide the fields that are at their defaults", toggle_more,
     .applies = is_on_more},
    {"Enter", "+edit", "Type a value", edit_field, false, takes_digits},
    {"Enter", "edit", "Type a value, or pick one from a list", edit_field, false, is_on_field, .id = ACTION_EDIT},
    {"= F2", NULL, "Edit the value as text: a mix, dated steps", edit_field, true, is_on_field},
    {"Del Backspace", NULL, "Go back to the default", clear_field, .applies = is_on_field},
    CURSOR_ACTIONS(move_cursor),
    {0},
};

const Mode form_mode = {"In a form", actions, .before_paste = open_for_paste};

/* ---- Drawing ---- */

/* Restored work and its file are read apart, so their ids need not agree. The id serves for an item since renamed. */
static const Section *saved_section(const Session *session, const Item *item) {
    const Section *named = item->section ? document_find(session->saved, item->kind, item->section->name) : NULL;
    if (named)
        return named;
    const Section *numbered = document_section(session->saved, item->id);
    bool is_renamed =
        numbered && numbered->kind == item->kind && !document_find(session->document, item->kind, numbered->name);
    return is_renamed ? numbered : NULL;
}

/* The same item before the changes in view: in the plan below the active what-if, or else as last saved. */
static const Section *earlier_section(const App *app, const Item *item, Document **owned) {
    const Session *session = app->session;
    if (!session->whatif)
        return saved_section(session, item);
    *owned = whatif_apply(session->document,
                          section_text(document_find(session->document, &whatif_kind, session->whatif), "base"), NULL);
    return *owned ? document_section(*owned, item->id) : NULL;
}

static const Note *note_on(const Notes *notes, const Item *item, int field) {
    SectionId id = item->kind->role == KIND_SETTINGS ? 0 : item->id;
    for (int i = 0; notes && i < notes_count(notes); i++)
        if (notes_at(notes, i)->item == id && notes_at(notes, i)->field == field &&
            notes_at(notes, i)->severity != NOTE_REMARK)
            return notes_at(notes, i);
    return NULL;
}

static void draw_value(App *app, Rect place, const Item *item, int field, const Section *earlier, bool has_cursor) {
    Canvas *canvas = &app->canvas;
    const Field *declared = &item->kind->fields[field];
    const char *typed = section_text(item->section, declared->key);
    const char *text = typed ? typed : declared->fallback;
    if (!text)
        text = declared->unset ? declared->unset : "–";
    g_autofree char *shown = value_spelled_out(declared, text);
    bool is_coded = declared->choices || declared->type == FIELD_MIX;
    bool has_arrows = has_cursor && !is_free_text(declared);
    g_autofree char *help = has_cursor ? key_words_help(declared, item->kind) : NULL;
    if (has_cursor && is_coded && !text_same(shown, text))
        app_advise(app, "%s (typed %s). %s", shown, text, help);
    else if (has_cursor && text_width(shown) > place.width - has_arrows)
        app_advise(app, "%s. %s", shown, help);
    Look look = typed ? LOOK_PLAIN : LOOK_MUTED;
    int used =
        canvas_text(canvas, place.x, place.y, place.width - has_arrows, shown, has_cursor ? LOOK_SELECTED : look);
    if (has_arrows) {
        canvas_put(canvas, place.x - 1, place.y, U'◂', LOOK_ACCENT);
        canvas_put(canvas, place.x + used++, place.y, U'▸', LOOK_ACCENT);
    }
    const char *before = section_text(earlier, declared->key);
    if (!earlier || g_strcmp0(before, typed) == 0)
        return;
    if (!before)
        before = declared->fallback;
    g_autofree char *old = value_spelled_out(declared, before ? before : "empty");
    g_autofree char *was = g_strdup_printf("%s %s", app->session->whatif ? "base" : "was", old);
    if (place.width - used > (before ? 7 : text_width(was)))
        canvas_text_right(canvas, place.x + used + 1, place.y, place.width - used - 1, was, LOOK_WARNING);
    else
        canvas_put(canvas, place.x + place.width, place.y, '*', LOOK_WARNING);
    if (has_cursor && text_width(was) >= place.width - used)
        app_advise(app, "%s (%s)", shown, was);
}

/* Typing happens in the field's own row, where long text scrolls beside the label. */
static void place_dialog(App *app, Rect value, Rect pickers) {
    Dialog *dialog = app->dialog;
    if (!dialog || !dialog->is_in_place)
        return;
    dialog->place = dialog->type == DIALOG_LIST ? pickers : value;
}

/* What each row of one frame needs. */
typedef struct {
    FormRows form;
    const Section *earlier;
    const Notes *notes;
    Rect pickers;
    int cursor; /* a row, or -1 while the focus is elsewhere */
    int indent; /* the room for titles beside the rows */
} Drawing;

static bool starts_section(const FormRows *form, int row) {
    return row < form->count && strcmp(form->rows[row].title, row ? form->rows[row - 1].title : "") != 0;
}

static void draw_field(App *app, const Drawing *drawing, Rect line, int row) {
    const Item *item = app_item(app);
    int index = drawing->form.rows[row].field;
    const Field *field = &item->kind->fields[index];
    int x = line.x + drawing->indent;
    Rect value = {x + LABEL_WIDTH + 2, line.y, line.width - drawing->indent - LABEL_WIDTH - 3, 1};
    bool has_cursor = row == drawing->cursor;
    if (drawing->indent && starts_section(&drawing->form, row))
        canvas_text(&app->canvas, line.x + 1, line.y, TITLE_WIDTH, drawing->form.rows[row].title, LOOK_STRONG);
    if (note_on(drawing->notes, item, index))
        canvas_put(&app->canvas, x, line.y, '!', LOOK_WARNING);
    canvas_text(&app->canvas, x + 1, line.y, LABEL_WIDTH, field->label, has_cursor ? LOOK_ACCENT : LOOK_PLAIN);
    if (has_cursor) {
        g_autofree char *help = key_words_help(field, item->kind);
        app_advise(app, "%s", help);
        place_dialog(app, value, drawing->pickers);
    }
    draw_value(app, value, item, index, drawing->earlier, has_cursor && !app->dialog);
}

static void draw_more(App *app, const Drawing *drawing, Rect line) {
    bool has_cursor = drawing->cursor == drawing->form.count;
    int count = drawing->form.spare_count;
    Label detail =
        count == 1 ? label_printf("1 field at its default") : label_printf("%d fields at their defaults", count);
    int used = canvas_text(&app->canvas, line.x + 1, line.y, TITLE_WIDTH, app->shows_more ? "Fewer…" : "More…",
                           has_cursor ? LOOK_SELECTED : LOOK_ACCENT);
    int x = MAX(drawing->indent, used + 1) + 1;
    if (text_width(detail.text) > line.width - x - 1)
        detail = label_printf("%d at their defaults", count);
    canvas_text(&app->canvas, line.x + x, line.y, line.width - x - 1, detail.text, LOOK_MUTED);
    if (has_cursor)
        app_advise(app, "A field that has a value always shows. One that does not apply to this item is left out.");
}

static void draw_heading(App *app, Rect line, const char *title) {
    line = rect_padded(line);
    int used = canvas_text(&app->canvas, line.x, line.y, line.width, title, LOOK_STRONG) + 1;
    canvas_fill(&app->canvas, (Rect){line.x + used, line.y, line.width - used, 1}, U'─', LOOK_MUTED);
}

/* Gives the line of each row and returns how many lines there are. With headings, a section takes one more. */
static int place_rows(const FormRows *form, bool has_headings, int *lines) {
    int count = 0;
    for (int row = 0; row < row_count(form); row++) {
        count += has_headings && starts_section(form, row);
        lines[row] = count++;
    }
    return count;
}

void form_draw(App *app, Rect rect, Rect pickers, const Notes *notes) {
    g_autoptr(Document) below = NULL;
    Drawing drawing = {rows_of(app), earlier_section(app, app_item(app), &below), notes, pickers};
    const FormRows *form = &drawing.form;
    int cursor = cursor_row(app, form);
    drawing.cursor = app->focus == &form_mode ? cursor : -1;
    drawing.indent = rect.width >= LEAST_WIDTH_FOR_TITLES && starts_section(form, 0) ? TITLE_WIDTH : 0;
    /* A narrow form has its titles above the rows, unless they would push the few that matter out of sight. */
    int lines[FORM_MOST_ROWS + 1] = {0};
    bool has_headings = !drawing.indent && (app->shows_more || place_rows(form, true, lines) <= rect.height);
    int count = place_rows(form, has_headings, lines);
    int top = scroll_to(cursor ? app->form.top : 0, lines[cursor], rect.height, count);
    app->form = (Scroll){top, rect.height};
    for (int row = 0; row < row_count(form); row++) {
        int y = lines[row] - top;
        Rect line = {rect.x, rect.y + y, rect.width, 1};
        if (has_headings && starts_section(form, row) && y > 0 && y <= rect.height)
            draw_heading(app, (Rect){line.x, line.y - 1, line.width, 1}, form->rows[row].title);
        if (y < 0 || y >= rect.height)
            continue;
        if (row < form->count)
            draw_field(app, &drawing, line, row);
        else
            draw_more(app, &drawing, line);
        app_add_target(app, line, click_field, cursor_for(form, row));
    }
    if (top + rect.height < count)
        canvas_put(&app->canvas, rect.x + rect.width - 1, rect.y + rect.height - 1, U'▾', LOOK_ACCENT);
    if (top > 0)
        canvas_put(&app->canvas, rect.x + rect.width - 1, rect.y, U'▴', LOOK_ACCENT);
}

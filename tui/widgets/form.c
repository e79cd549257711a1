#include "tui/widgets/form.h"

#include <string.h>

#include "core/base/text.h"
#include "core/plan/ambiguity.h"
#include "core/plan/key_words.h"
#include "core/plan/short_dates.h"
#include "core/plan/value_words.h"
#include "screens/session/choices.h"
#include "tui/app/dialog.h"
#include "tui/widgets/form_cursor.h"
#include "tui/widgets/quote_offer.h"
#include "tui/widgets/roll_offer.h"

/* app->field is a field's index plus one, so that the cursor stays with its field as others come and go; or one of
 * these. */
enum { ON_FIRST_ROW = 0, ON_MORE = -1 };

FormRows form_rows_shown(const App *app) {
    return form_rows(app_plan(app), app_item(app), app->shows_more, app->focus == &form_mode ? app->field - 1 : -1);
}

int form_row_count(const FormRows *form) {
    return form->count + (form->spare_count > 0);
}

int form_cursor_row(const App *app, const FormRows *form) {
    return app->field == ON_MORE ? form_row_count(form) - 1 : MAX(form_rows_find(form, app->field - 1), 0);
}

int form_cursor_for(const FormRows *form, int row) {
    return row < form->count ? form->rows[row].field + 1 : ON_MORE;
}

int form_field(const App *app) {
    FormRows form = form_rows_shown(app);
    int row = form_cursor_row(app, &form);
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
bool form_is_free_text(const Field *field) {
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
    return field && field->type != FIELD_NUMBER && (form_is_free_text(field) || !app->came_by_letter);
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
    FormRows form = form_rows_shown(app);
    app->field = form_cursor_for(
        &form, cursor_moved(form_cursor_row(app, &form), move, app->form.height, form_row_count(&form)));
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
    FormRows form = form_rows_shown(app);
    for (int row = form.count - 1; app->shows_more && row >= 0; row--)
        if (form.rows[row].is_spare)
            app->field = form_cursor_for(&form, row);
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

void form_click(App *app, int cursor) {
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

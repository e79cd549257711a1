/* Draws a form: its sections, each field's value beside the one before, and the line of help. */
#include <string.h>

#include "core/base/text.h"
#include "core/plan/key_words.h"
#include "core/plan/value_words.h"
#include "core/plan/whatif.h"
#include "tui/app/dialog.h"
#include "tui/widgets/form.h"
#include "tui/widgets/form_cursor.h"

enum { LABEL_WIDTH = 16, TITLE_WIDTH = 9, LEAST_WIDTH_FOR_TITLES = 50 };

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
    bool has_arrows = has_cursor && !form_is_free_text(declared);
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
    for (int row = 0; row < form_row_count(form); row++) {
        count += has_headings && starts_section(form, row);
        lines[row] = count++;
    }
    return count;
}

void form_draw(App *app, Rect rect, Rect pickers, const Notes *notes) {
    g_autoptr(Document) below = NULL;
    Drawing drawing = {form_rows_shown(app), earlier_section(app, app_item(app), &below), notes, pickers};
    const FormRows *form = &drawing.form;
    int cursor = form_cursor_row(app, form);
    drawing.cursor = app->focus == &form_mode ? cursor : -1;
    drawing.indent = rect.width >= LEAST_WIDTH_FOR_TITLES && starts_section(form, 0) ? TITLE_WIDTH : 0;
    /* A narrow form has its titles above the rows, unless they would push the few that matter out of sight. */
    int lines[FORM_MOST_ROWS + 1] = {0};
    bool has_headings = !drawing.indent && (app->shows_more || place_rows(form, true, lines) <= rect.height);
    int count = place_rows(form, has_headings, lines);
    int top = scroll_to(cursor ? app->form.top : 0, lines[cursor], rect.height, count);
    app->form = (Scroll){top, rect.height};
    for (int row = 0; row < form_row_count(form); row++) {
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
        app_add_target(app, line, form_click, form_cursor_for(form, row));
    }
    if (top + rect.height < count)
        canvas_put(&app->canvas, rect.x + rect.width - 1, rect.y + rect.height - 1, U'▾', LOOK_ACCENT);
    if (top > 0)
        canvas_put(&app->canvas, rect.x + rect.width - 1, rect.y, U'▴', LOOK_ACCENT);
}

/* How each type of dialog looks. */
#include "core/base/text.h"
#include "tui/app/dialog.h"
#include "tui/app/scroll_bar.h"

enum { WIDEST_PAGER = 132, WIDEST_LIST = 76, NARROWEST_LIST = 44, TALLEST_LIST = 24 };

static Rect centred(Rect page, int width, int height) {
    width = MIN(width, page.width);
    height = MIN(height, page.height);
    return (Rect){page.x + (page.width - width) / 2, page.y + (page.height - height) / 2, width, height};
}

static void draw_pager(App *app, Rect page) {
    Dialog *dialog = app->dialog;
    int width = MIN(page.width, WIDEST_PAGER);
    /* Wrapped once for each width, and kept as the dialog's choices: an explanation can be long. */
    if (dialog->number != width) {
        g_autoptr(GPtrArray) lines = text_wrap(dialog->text, width - 4);
        g_array_set_size(dialog->choices, 0);
        for (guint i = 0; i < lines->len; i++)
            dialog_add_choice(dialog, lines->pdata[i], NULL, NULL);
        dialog->number = width;
    }
    int count = (int)dialog->choices->len;
    Rect box = centred(page, width, count + 2);
    dialog->scroll.height = box.height - 2;
    dialog->scroll.top = CLAMP(dialog->scroll.top, 0, count - dialog->scroll.height);
    Label position = label_printf("lines %d–%d of %d%s", dialog->scroll.top + 1,
                                  dialog->scroll.top + dialog->scroll.height, count, dialog->source ? "+" : "");
    Rect inside =
        rect_padded(canvas_box(&app->canvas, box, dialog->title, count > box.height - 2 ? position.text : NULL, true));
    scroll_bar_draw(&app->canvas, (Rect){inside.x, inside.y, inside.width + 1, inside.height}, dialog->scroll, count);
    for (int y = 0; y < inside.height; y++) {
        const char *line = g_array_index(dialog->choices, DialogChoice, dialog->scroll.top + y).value;
        canvas_text(&app->canvas, inside.x, inside.y + y, inside.width, line,
                    dialog->scroll.top + y == 0 ? LOOK_STRONG : LOOK_PLAIN);
    }
}

static const char *name_of(const DialogChoice *choice) {
    return choice->words ? choice->words : *choice->value ? choice->value : "(empty)";
}

/* The detail, and then the code if the name does not give it away. */
static char *aside_of(const DialogChoice *choice) {
    if (!choice->words || text_same_keyword(choice->words, choice->value))
        return g_strdup(choice->detail);
    return g_strconcat(choice->detail, *choice->detail ? " · " : "", choice->value, NULL);
}

static void draw_choice(App *app, Rect line, const DialogChoice *choice, int value_width, bool is_selected) {
    Canvas *canvas = &app->canvas;
    int x = line.x + 1;
    int end = line.x + line.width;
    if (app->dialog->has_ticks)
        x += canvas_text(canvas, x, line.y, 4, choice->is_ticked ? "[✓] " : "[ ] ", LOOK_PLAIN);
    int used = canvas_text(canvas, x, line.y, end - x, name_of(choice), LOOK_PLAIN);
    if (app->dialog->type == DIALOG_MENU)
        canvas_restyle(canvas, (Rect){x, line.y, 1, 1}, LOOK_ACCENT);
    x += MAX(used, value_width) + 1;
    g_autofree char *aside = aside_of(choice);
    canvas_text(canvas, x, line.y, end - x, aside, LOOK_MUTED);
    if (is_selected) {
        if (app->dialog->is_in_place && *aside && text_width(aside) > end - x)
            app_advise(app, "%s: %s", name_of(choice), aside);
        canvas_put(canvas, line.x, line.y, U'▸', LOOK_SELECTED);
        canvas_restyle(canvas, line, LOOK_SELECTED);
    }
}

static void draw_choices(App *app, Rect area, const GPtrArray *showing) {
    Dialog *dialog = app->dialog;
    int count = (int)showing->len + dialog_offers_typed(dialog);
    DialogChoice typed = {dialog->edit.text->str, (char *)(dialog->takes_new_names ? "new" : "as typed")};
    int top = dialog->scroll.height ? dialog->scroll.top : dialog->selected - area.height / 2;
    dialog->scroll = (Scroll){scroll_to(top, dialog->selected, area.height, count), area.height};
    scroll_bar_draw(&app->canvas, area, dialog->scroll, count);
    int last = MIN(count, dialog->scroll.top + area.height);
    int value_width = 0;
    for (int i = dialog->scroll.top; i < MIN(last, (int)showing->len); i++) {
        const DialogChoice *choice = showing->pdata[i];
        int width = *choice->detail || choice->words ? text_width(name_of(choice)) + (area.width > NARROWEST_LIST) : 0;
        /* A very long value pushes aside only its own detail. */
        if (width <= area.width * 2 / 3)
            value_width = MAX(value_width, width);
    }
    for (int i = dialog->scroll.top; i < last; i++) {
        Rect line = rect_cut_top(&area, 1);
        draw_choice(app, line, i < (int)showing->len ? showing->pdata[i] : &typed, value_width, i == dialog->selected);
        app_add_target(app, line, dialog_take_row, i);
    }
    if (count == 0)
        canvas_text(&app->canvas, area.x + 1, area.y, area.width - 1, "Nothing matches.", LOOK_MUTED);
}

/* Names that are cut short may all look alike. Where over a tenth would be, their list spreads over the next pane,
 * below the figures at the top of that. */
static Rect placed_box(const Dialog *dialog, Rect page) {
    enum { MARGINS = 3, DETAIL_ROOM = 24 };
    Rect box = dialog->place;
    int names = 0;
    guint cut = 0;
    for (guint i = 0; i < dialog->choices->len; i++) {
        int width = text_width(name_of(&g_array_index(dialog->choices, DialogChoice, i)));
        names = MAX(names, width);
        cut += width + MARGINS > box.width;
    }
    if (cut * 10 <= dialog->choices->len)
        return box;
    rect_cut_top(&box, box.height / 3);
    box.width = MIN(names + MARGINS + DETAIL_ROOM, page.x + page.width - box.x);
    return box;
}

static Rect list_box(const Dialog *dialog, Rect page) {
    if (dialog->place.width)
        return placed_box(dialog, page);
    int values = 0;
    int details = 0;
    for (guint i = 0; i < dialog->choices->len; i++) {
        const DialogChoice *choice = &g_array_index(dialog->choices, DialogChoice, i);
        g_autofree char *aside = aside_of(choice);
        values = MAX(values, text_width(name_of(choice)));
        details = MAX(details, text_width(aside));
    }
    int width = CLAMP(values + details + 10, NARROWEST_LIST, WIDEST_LIST);
    int above = (dialog->text ? paragraph_height(dialog->text, width - 4) : 0) + (dialog->type == DIALOG_LIST) * 2;
    return centred(page, width, MIN((int)dialog->choices->len + above + 2, TALLEST_LIST));
}

static void draw_list(App *app, Rect page) {
    Dialog *dialog = app->dialog;
    g_autoptr(GPtrArray) showing = dialog_showing(dialog);
    Rect inside = canvas_box(&app->canvas, list_box(dialog, page), dialog->title, NULL, true);
    if (dialog->text)
        rect_cut_top(&inside, canvas_paragraph(&app->canvas, rect_padded(inside), dialog->text, LOOK_PLAIN));
    if (dialog->type == DIALOG_LIST) {
        Rect line = rect_padded(rect_cut_top(&inside, 1));
        line_edit_draw(&dialog->edit, &app->canvas, line);
        if (dialog->edit.text->len == 0)
            canvas_text(&app->canvas, line.x, line.y, line.width,
                        dialog->takes_typed ? "Type to search, or a value" : "Type to search", LOOK_MUTED);
    }
    draw_choices(app, inside, showing);
}

/* Text that outgrows its row runs on over the next pane. */
static void draw_in_place(App *app, Rect page) {
    const Dialog *dialog = app->dialog;
    Rect line = dialog->place;
    int wanted = MIN(text_width(dialog->edit.text->str) + 1, page.x + page.width - line.x - 1);
    line.width = MAX(line.width, wanted);
    line_edit_draw(&dialog->edit, &app->canvas, line);
}

void dialog_draw(App *app, Rect page) {
    Dialog *dialog = app->dialog;
    g_array_set_size(app->targets, 0);
    if (!dialog->place.width)
        g_clear_pointer(&app->advice, g_free);
    if (dialog->type == DIALOG_PAGER)
        draw_pager(app, page);
    else if (dialog->type != DIALOG_PROMPT)
        draw_list(app, page);
    else if (dialog->place.width)
        draw_in_place(app, page);
    if (dialog->type == DIALOG_PROMPT && dialog->text)
        app_advise(app, "%s", dialog->text);
}

bool dialog_draw_prompt(App *app, Rect line) {
    const Dialog *dialog = app->dialog;
    if (dialog->type != DIALOG_PROMPT || dialog->place.width)
        return false;
    line = rect_padded(line);
    int used = canvas_text(&app->canvas, line.x, line.y, line.width / 2, dialog->title, LOOK_ACCENT);
    canvas_text(&app->canvas, line.x + used, line.y, 1, ":", LOOK_ACCENT);
    rect_cut_left(&line, used + 2);
    line_edit_draw(&dialog->edit, &app->canvas, line);
    return true;
}

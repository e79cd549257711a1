#include "tui/widgets/settings_box.h"

#include "core/plan/ambiguity.h"
#include "core/plan/key_words.h"
#include "tui/app/dialog.h"
#include "tui/widgets/form.h"

enum { LABEL_WIDTH = 16 };

static const Item *settings_of(const App *app) {
    return plan_find(app_plan(app), app->listed->settings, NULL);
}

static void click_row(App *app, int row) {
    app->focus = &settings_box_mode;
    app->setting_row = row;
}

static void move_cursor(App *app, int move) {
    int count = app->listed->settings->field_count;
    app->setting_row = cursor_moved(app->setting_row, move, count, count);
}

static bool accept_value(App *app, const Dialog *dialog, const char *value, GError **error) {
    const Item *settings = settings_of(app);
    return ambiguity_check(&settings->kind->fields[app->setting_row], value, error) &&
           form_set(app, settings, app->setting_row, value, error);
}

static void edit(App *app, int is_typing) {
    const Item *settings = settings_of(app);
    const Field *field = &settings->kind->fields[app->setting_row];
    const char *text = section_text(settings->section, field->key);
    dialog_open_prompt(app, field->label, text && !is_typing ? text : "", accept_value)->is_in_place = true;
    if (is_typing)
        dialog_type(app, &app->key);
}

static const Action actions[] = {
    {"Enter", "edit", "Type a value", edit},
    {"0 1 2 3 4 5 6 7 8 9", NULL, "Start typing a number", edit, true},
    CURSOR_ACTIONS(move_cursor),
    {0},
};

const Mode settings_box_mode = {"In the comparison's settings", actions};

void settings_box_draw(App *app, Rect *rect) {
    const Item *settings = settings_of(app);
    const Kind *kind = settings->kind;
    bool has_focus = app->focus == &settings_box_mode;
    Rect inside = canvas_box(&app->canvas, rect_cut_bottom(rect, kind->field_count + 2), kind->label, NULL, has_focus);
    for (int row = 0; row < kind->field_count && inside.height > 0; row++) {
        const Field *field = &kind->fields[row];
        Rect line = rect_cut_top(&inside, 1);
        Rect value = {line.x + LABEL_WIDTH + 2, line.y, line.width - LABEL_WIDTH - 3, 1};
        bool has_cursor = has_focus && row == app->setting_row;
        const char *typed = section_text(settings->section, field->key);
        const char *untyped = field->fallback ? field->fallback : field->unset;
        Look look = typed ? LOOK_PLAIN : LOOK_MUTED;
        canvas_text(&app->canvas, line.x + 1, line.y, LABEL_WIDTH, field->label, has_cursor ? LOOK_ACCENT : LOOK_PLAIN);
        canvas_text(&app->canvas, value.x, value.y, value.width, typed ? typed : untyped,
                    has_cursor ? LOOK_SELECTED : look);
        app_add_target(app, line, click_row, row);
        g_autofree char *help = has_cursor ? key_words_help(field, settings->kind) : NULL;
        if (help)
            app_advise(app, "%s", help);
        if (has_cursor && app->dialog && app->dialog->is_in_place)
            app->dialog->place = value;
    }
}

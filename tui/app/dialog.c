#include "tui/app/dialog.h"

#include <string.h>

#include "core/base/text.h"
#include "screens/session/choices.h"

static void choice_clear(void *data) {
    g_free(((DialogChoice *)data)->value);
    g_free(((DialogChoice *)data)->detail);
    g_free(((DialogChoice *)data)->keywords);
    g_free(((DialogChoice *)data)->words);
}

Dialog *dialog_open(App *app, DialogType type, const char *title, DialogHandler accept) {
    Dialog *dialog = g_new(Dialog, 1);
    *dialog =
        (Dialog){type, g_strdup(title), .choices = g_array_new(FALSE, FALSE, sizeof(DialogChoice)), .accept = accept};
    g_array_set_clear_func(dialog->choices, choice_clear);
    line_edit_set(&dialog->edit, "");
    dialog_free(app->dialog);
    app->dialog = dialog;
    return dialog;
}

Dialog *dialog_open_prompt(App *app, const char *title, const char *initial, DialogHandler accept) {
    Dialog *dialog = dialog_open(app, DIALOG_PROMPT, title, accept);
    line_edit_set(&dialog->edit, initial ? initial : "");
    return dialog;
}

void dialog_open_pager(App *app, const char *title, const char *text) {
    dialog_set_text(dialog_open(app, DIALOG_PAGER, title, NULL), text);
}

static void read_source(App *app, Dialog *dialog, size_t enough) {
    g_autofree char *text = dialog->source(app, dialog, enough);
    if (!text)
        return;
    dialog_set_text(dialog, text);
    dialog->number = 0; /* the width that it is wrapped for */
    if (strlen(text) < enough)
        dialog->source = NULL;
}

void dialog_open_long_pager(App *app, const char *title, PagerSource source, void *subject, const char *data) {
    enum { FIRST_BYTES = 16384 }; /* a few screenfuls */
    Dialog *dialog = dialog_open(app, DIALOG_PAGER, title, NULL);
    dialog->source = source;
    dialog->subject = subject;
    dialog->data = g_strdup(data);
    read_source(app, dialog, FIRST_BYTES);
    if (!dialog->text)
        g_clear_pointer(&app->dialog, dialog_free);
}

void dialog_free(Dialog *dialog) {
    if (!dialog)
        return;
    g_free(dialog->title);
    g_free(dialog->text);
    if (dialog->work && dialog->end_work)
        dialog->end_work(dialog->work);
    g_free(dialog->data);
    line_edit_clear(&dialog->edit);
    g_array_unref(dialog->choices);
    g_free(dialog);
}

void dialog_set_text(Dialog *dialog, const char *text) {
    g_free(dialog->text);
    dialog->text = g_strchomp(g_utf8_make_valid(text, -1));
}

void dialog_printf(Dialog *dialog, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    dialog_set_text(dialog, text);
}

DialogChoice *dialog_add_choice(Dialog *dialog, const char *value, const char *detail, const void *data) {
    DialogChoice choice = {g_strdup(value), g_strdup(detail ? detail : ""), .data = data};
    g_array_append_val(dialog->choices, choice);
    return &g_array_index(dialog->choices, DialogChoice, dialog->choices->len - 1);
}

void dialog_add_choices(Dialog *dialog, const GArray *choices) {
    for (guint i = 0; i < choices->len; i++) {
        const Choice *choice = &g_array_index(choices, Choice, i);
        dialog_add_choice(dialog, choice->value, choice->detail, NULL)->words = g_strdup(choice->words);
    }
}

static bool has_keyword(const DialogChoice *choice, const char *typed) {
    size_t length = strlen(typed);
    for (const char *word = choice->keywords; word; word = strchr(word, ' ')) {
        word += *word == ' ';
        if (g_ascii_strncasecmp(word, typed, length) == 0 && (word[length] == ' ' || !word[length]))
            return true;
    }
    return false;
}

/* 0 for the very text, 1 for a value that starts with it or a keyword, 2 for a choice that has every word, 3 for no
 * match. */
static int match_rank(const DialogChoice *choice, const char *typed, char **words) {
    if (*typed && (text_same(choice->value, typed) || (choice->detail && text_same(choice->detail, typed))))
        return 0;
    if (g_ascii_strncasecmp(choice->value, typed, strlen(typed)) == 0 || has_keyword(choice, typed))
        return 1;
    for (; *words; words++)
        if (!text_contains(choice->value, *words) && !text_contains(choice->detail, *words) &&
            !(choice->keywords && text_contains(choice->keywords, *words)) &&
            !(choice->words && text_contains(choice->words, *words)))
            return 3;
    return 2;
}

GPtrArray *dialog_showing(const Dialog *dialog) {
    const char *typed = dialog->edit.text->str;
    g_auto(GStrv) words = g_strsplit(typed, " ", -1);
    GPtrArray *showing = g_ptr_array_new();
    g_autofree int *ranks = g_new(int, dialog->choices->len);
    for (guint i = 0; i < dialog->choices->len; i++)
        ranks[i] = match_rank(&g_array_index(dialog->choices, DialogChoice, i), typed, words);
    for (int rank = 0; rank < (dialog->takes_new_names ? 2 : 3); rank++)
        for (guint i = 0; i < dialog->choices->len; i++)
            if (ranks[i] == rank)
                g_ptr_array_add(showing, &g_array_index(dialog->choices, DialogChoice, i));
    return showing;
}

DialogChoice *dialog_chosen(const Dialog *dialog) {
    g_autoptr(GPtrArray) showing = dialog_showing(dialog);
    return dialog->selected < (int)showing->len ? showing->pdata[dialog->selected] : NULL;
}

bool dialog_offers_typed(const Dialog *dialog) {
    for (guint i = 0; i < dialog->choices->len; i++)
        if (text_same(g_array_index(dialog->choices, DialogChoice, i).value, dialog->edit.text->str))
            return false;
    return dialog->takes_typed && dialog->edit.text->len > 0;
}

/* NULL if there is nothing to take. */
static const char *value_of(const Dialog *dialog) {
    const DialogChoice *choice = dialog_chosen(dialog);
    if (choice)
        return choice->value;
    return dialog->type == DIALOG_PROMPT || dialog_offers_typed(dialog) ? dialog->edit.text->str : NULL;
}

/* Half-typed text is often wrong for a moment, so its error is shown quietly. */
static void preview(App *app) {
    g_autoptr(GError) error = NULL;
    const char *value = value_of(app->dialog);
    if (value && app->dialog->preview && !app->dialog->preview(app, app->dialog, value, &error)) {
        app_say(app, "%s", error->message);
        app->message_look = LOOK_WARNING;
    }
}

static void accept(App *app, int unused) {
    const char *value = value_of(app->dialog);
    if (!value) {
        app_say(app, "Nothing matches. Change what you typed, or press %s.", app_key_for(app, ACTION_CANCEL).text);
        return;
    }
    Dialog *dialog = g_steal_pointer(&app->dialog);
    g_autoptr(GError) error = NULL;
    if (dialog->has_ticks)
        dialog_chosen(dialog)->is_ticked ^= true;
    if ((!dialog->accept(app, dialog, value, &error) || dialog->has_ticks) && !app->dialog)
        app->dialog = dialog;
    else
        dialog_free(dialog);
    app_check(app, error);
}

static void cancel(App *app, int unused) {
    Dialog *dialog = g_steal_pointer(&app->dialog);
    if (dialog->cancel)
        dialog->cancel(app, dialog, NULL, NULL);
    dialog_free(dialog);
}

static void move_cursor(App *app, int move) {
    Dialog *dialog = app->dialog;
    g_autoptr(GPtrArray) showing = dialog_showing(dialog);
    dialog->selected =
        cursor_moved(dialog->selected, move, dialog->scroll.height, (int)showing->len + dialog_offers_typed(dialog));
    preview(app);
}

static void scroll_text(App *app, int move) {
    app_lay_out(app);
    Dialog *dialog = app->dialog;
    Scroll *scroll = &dialog->scroll;
    scroll->top = cursor_moved(scroll->top, move, scroll->height, MOVE_END);
    if (dialog->source && scroll->top + scroll->height >= (int)dialog->choices->len)
        read_source(app, dialog, move == MOVE_END ? G_MAXSIZE : 2 * strlen(dialog->text));
}

void dialog_take_row(App *app, int row) {
    app->dialog->selected = row;
    accept(app, 0);
}

static bool takes_text(const Dialog *dialog) {
    return dialog->type == DIALOG_PROMPT || dialog->type == DIALOG_LIST;
}

bool dialog_paste(App *app, const char *line) {
    if (!takes_text(app->dialog) || !line_edit_insert(&app->dialog->edit, line))
        return false;
    app->dialog->selected = 0;
    preview(app);
    return true;
}

void dialog_type(App *app, const KeyPress *key) {
    Dialog *dialog = app->dialog;
    for (guint i = 0; dialog->type == DIALOG_MENU && i < dialog->choices->len; i++)
        if (g_unichar_tolower(g_utf8_get_char(g_array_index(dialog->choices, DialogChoice, i).value)) ==
            g_unichar_tolower(key->character)) {
            dialog_take_row(app, (int)i);
            return;
        }
    if (takes_text(dialog) && line_edit_key(&dialog->edit, key)) {
        dialog->selected = 0;
        preview(app);
    }
}

/* Takes the value, then lets the key do what it does outside the dialog. */
static void accept_and_move(App *app, int unused) {
    KeyPress key = app->key;
    if (!app->dialog->is_in_place)
        return;
    accept(app, 0);
    if (!app->dialog)
        app_key(app, strcmp(key.name, "Tab") == 0 ? key_named("Down") : key);
}

/* Once something is typed, Home and End belong to the text. */
static bool is_nothing_typed(const App *app) {
    return app->dialog->edit.text->len == 0;
}

// clang-format off
#define END_ACTIONS {"Home", NULL, "Move to the first or last", move_cursor, -MOVE_END, is_nothing_typed}, \
    {"End", NULL, NULL, move_cursor, MOVE_END, is_nothing_typed}
// clang-format on

static const Action prompt_actions[] = {
    {"Enter", "accept", "Accept", accept, .id = ACTION_ACCEPT},
    {"Up Down Tab", NULL, "Accept and move on", accept_and_move},
    {"Esc ^C", "cancel", "Cancel", cancel, .id = ACTION_CANCEL},
    {0},
};

static const Action list_actions[] = {
    MOVE_ACTIONS("Up BTab", "Down Tab", "move", move_cursor),    END_ACTIONS, {"Enter", "choose", "Choose", accept},
    {"Esc ^C", "cancel", "Cancel", cancel, .id = ACTION_CANCEL}, {0},
};

static const Action tick_actions[] = {
    MOVE_ACTIONS("Up", "Down", "move", move_cursor),
    END_ACTIONS,
    {"Space Enter", "tick", "Tick or clear", accept},
    {"Esc ^C", "done", "Close", cancel, .id = ACTION_CANCEL},
    {0},
};

static const Action pager_actions[] = {
    MOVE_ACTIONS("Up k", "Down j", "scroll", scroll_text),
    {"Space", NULL, "Next page", scroll_text, MOVE_PAGE},
    {"Home g", NULL, "First or last page", scroll_text, -MOVE_END},
    {"End G", NULL, NULL, scroll_text, MOVE_END},
    {"Esc Enter q e ? ^C", "close", "Close", cancel},
    {0},
};

const Mode *dialog_mode(const Dialog *dialog) {
    static const Mode modes[] = {[DIALOG_PROMPT] = {"Typing", prompt_actions},
                                 [DIALOG_LIST] = {"List", list_actions},
                                 [DIALOG_MENU] = {"Menu", list_actions},
                                 [DIALOG_PAGER] = {"Reading", pager_actions}};
    static const Mode ticks = {"List", tick_actions};
    return dialog->has_ticks ? &ticks : &modes[dialog->type];
}

/* What takes the keys for a moment: a line to type, a list or menu to choose from, or a text to read. */
#pragma once

#include "tui/app/app.h"
#include "tui/app/line_edit.h"

typedef enum {
    DIALOG_PROMPT, /* a line at the foot of the screen, or in `place` */
    DIALOG_LIST,   /* typing narrows it */
    DIALOG_MENU,   /* a choice's first letter takes it */
    DIALOG_PAGER,
} DialogType;

typedef struct {
    char *value, *detail;
    char *keywords; /* unseen words that also find it, or NULL; freed with the dialog */
    const void *data;
    int tag; /* the opener's own */
    bool is_ticked;
    char *words; /* shown in place of a value that is a code, or NULL; freed with the dialog */
} DialogChoice;

/* Acts on the typed or chosen value. On failure the dialog stays open and shows the error. It may open another. */
typedef bool (*DialogHandler)(App *app, const Dialog *dialog, const char *value, GError **error);

/* The start of a long text: at least `enough` bytes, or else all of it. NULL if it cannot be had now. */
typedef char *(*PagerSource)(App *app, const Dialog *dialog, size_t enough);

struct Dialog {
    DialogType type;
    char *title, *text;
    LineEdit edit;
    GArray *choices;
    int selected; /* among those that show; on a list that takes typed text, the one past them is that text */
    Scroll scroll;
    bool is_in_place; /* it edits a row of a form, which lays out `place` for it */
    Rect place;
    bool takes_typed;
    bool takes_new_names;  /* typed text is a new name unless a choice starts with it */
    bool has_ticks;        /* Enter and Space tick a choice and run `accept`, and the list stays open */
    DialogHandler accept;  /* on Enter */
    DialogHandler preview; /* after each key that changes the value; may be NULL */
    DialogHandler cancel;  /* on Esc; may be NULL */
    int number;            /* the opener's own */
    char *data;            /* the same; freed with the dialog */
    void *work;            /* background work that it waits for, or NULL. Closing it calls any `end_work` */
    GDestroyNotify end_work;
    void (*follow_work)(App *app); /* after each key, and whenever a job has ended; it may close the dialog */
    PagerSource source;            /* of a pager whose text is not all there yet */
    void *subject;                 /* the opener's own, for `source` */
};

Dialog *dialog_open(App *app, DialogType type, const char *title, DialogHandler accept);
Dialog *dialog_open_prompt(App *app, const char *title, const char *initial, DialogHandler accept);
void dialog_open_pager(App *app, const char *title, const char *text);

/* A pager whose text is made only as far as it is read. It does not open if `source` has none. */
void dialog_open_long_pager(App *app, const char *title, PagerSource source, void *subject, const char *data);
void dialog_free(Dialog *dialog);

/* A sentence above the choices, or under a prompt. */
void dialog_set_text(Dialog *dialog, const char *text);
void dialog_printf(Dialog *dialog, const char *format, ...) G_GNUC_PRINTF(2, 3);

DialogChoice *dialog_add_choice(Dialog *dialog, const char *value, const char *detail, const void *data);

/* Adds each Choice of a field. */
void dialog_add_choices(Dialog *dialog, const GArray *choices);

/* The choices that the typed text leaves, best first. */
GPtrArray *dialog_showing(const Dialog *dialog);

/* The choice under the cursor, or NULL if that is typed text or nothing. */
DialogChoice *dialog_chosen(const Dialog *dialog);

/* Whether the list ends in a row for the typed text itself. */
bool dialog_offers_typed(const Dialog *dialog);

const Mode *dialog_mode(const Dialog *dialog);

/* For a key that none of the dialog's actions has. */
void dialog_type(App *app, const KeyPress *key);

/* Inserts a line of text, and returns false if the dialog takes none. */
bool dialog_paste(App *app, const char *line);

/* Moves the cursor to a row and accepts it: a click. */
void dialog_take_row(App *app, int row);

void dialog_draw(App *app, Rect page);

/* Draws a prompt that has no place of its own on this line, and returns whether it did. */
bool dialog_draw_prompt(App *app, Rect line);

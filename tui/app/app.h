/* The explorer: its state, one frame of it, and its answer to a key. It knows nothing of curses, so tests drive it. */
#pragma once

#include "screens/session/recovery.h"
#include "tui/app/action.h"
#include "tui/app/canvas.h"

enum { APP_LEAST_WIDTH = 80, APP_LEAST_HEIGHT = 24 };

typedef struct Dialog Dialog;
typedef struct ItemArrangement ItemArrangement;
typedef struct ReportPane ReportPane;

/* One tab. Its state belongs to the app, and lasts until another plan is opened. */
typedef struct {
    const char *title;
    const char *question; /* what it answers, for its help */
    size_t state_size;
    void (*enter)(App *app); /* each time it is opened; it must set the focus */
    /* Brings the page's state into line with the plan, and returns the report that keys act on, or NULL. */
    ReportPane *(*settle)(App *app);
    void (*draw)(App *app, Rect rect); /* changes only layout: scroll offsets, click targets and the line of advice */
    void (*clear)(void *state);
    const Mode *mode;      /* its own actions, or NULL */
    const Action *errands; /* those of its actions that the palette offers on other pages too; or NULL */
    bool is_full_screen;   /* it is no tab, and hides them */
} Page;

/* What the app is made of. */
typedef struct {
    const Page *const *tabs; /* NULL-terminated; a plan opens on the first */
    const Mode *mode;        /* the actions that work on every page */
    void (*greet)(App *app); /* after a plan is opened */
} PageSet;

typedef struct {
    Rect rect;
    void (*run)(App *app, int argument);
    int argument;
} Target;

typedef struct {
    int top, height;
} Scroll;

struct App {
    const PageSet *pages;
    Session *session;
    Recovery *recovery; /* its own; NULL keeps no copy of unsaved work */
    Canvas canvas;
    const Page *page;
    GHashTable *states; /* Page to its state */
    const Mode *focus;
    ReportPane *report;    /* the one that explain, export and the warnings list act on */
    Dialog *dialog;        /* it takes every key while it is open */
    SectionId selected;    /* the item that forms show */
    int field;             /* the cursor in that form, which form.c keeps; 0 puts it on the first row */
    const Kind *form_kind; /* whose field that is */
    bool shows_more;       /* forms are unfolded */
    bool is_new_field;     /* the cursor has come to that row and changed nothing yet, so typing is meant for it */
    bool came_by_letter;   /* it was moved there by a letter, such as j, so those letters still move it */
    const Screen *listed;  /* the one whose subjects the item list holds, or NULL for all items */
    ItemArrangement *arrangement; /* how the open page groups and sorts that list, or NULL */
    int setting_row;              /* the cursor in the box of that screen's settings */
    char *message;                /* an answer to the last key */
    Look message_look;
    KeyPress key; /* the one being answered */
    bool is_done;

    /* Layout, which drawing works out. */
    bool is_laid_out; /* nothing has changed since the last frame */
    Scroll list, form;
    char *advice;     /* a line of help for what the cursor is on */
    GArray *targets;  /* what a click would do */
    GPtrArray *panes; /* the report panes on screen */
};

/* Takes over the session. */
App *app_new(const PageSet *pages, Session *session);
void app_free(App *app);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(App, app_free)

/* Starts afresh on another session, which it takes over. */
void app_replace_session(App *app, Session *session);

/* Brings the state into line with the plan and with finished jobs. A key, a paste and a new size do so themselves. */
void app_settle(App *app);

void app_draw(App *app, int width, int height);

/* For a key that moves by what fits on the screen: measures it, if no frame has since the last change. */
void app_lay_out(App *app);

void app_key(App *app, KeyPress key);

/* Pasted text goes into the field that is being typed, or that typing would start. It never runs as keys. */
void app_paste(App *app, const char *text);

void app_open_page(App *app, const Page *page);
/* Moves the focus to the next or previous of these modes, which are NULL-terminated. */
void app_cycle_focus(App *app, const Mode *const *order, int direction);

void *app_state(const App *app, const Page *page);

/* The modes whose keys work now, innermost first and NULL-terminated. */
enum { APP_MOST_MODES = 4 };
void app_modes(const App *app, const Mode **modes);

void app_say(App *app, const char *format, ...) G_GNUC_PRINTF(2, 3);
void app_advise(App *app, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* As app_say(), for a change to the plan: it adds the key that undoes it. */
void app_say_done(App *app, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* For messages: the key of an action that the open page has, and the number of a tab. */
Label app_key_for(const App *app, ActionId id);
int app_tab_number(const App *app, const Page *page);

/* Shows the error, if there is one, and returns whether there was none. */
bool app_check(App *app, const GError *error);

void app_add_target(App *app, Rect rect, void (*run)(App *app, int argument), int argument);

static inline const Plan *app_plan(const App *app) {
    return session_scenario(app->session)->plan;
}

/* The selected item, or the plan's settings if it is gone. */
const Item *app_item(const App *app);

/* A ledger amount for a sentence, in the plan's currency. */
Label app_money(const App *app, Num amount);

/* The frame around the page: header, tabs, message and hints. */
void chrome_draw_top(App *app, Rect rect);
void chrome_draw_bottom(App *app, Rect rect);

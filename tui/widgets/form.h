/* The selected item's fields, to adjust and edit. Every form is this one, driven by the item's field table. */
#pragma once

#include "tui/app/app.h"

extern const Mode form_mode;

/* `pickers` is where a list of choices opens: somewhere that leaves the results in view. `notes` may be NULL. */
void form_draw(App *app, Rect rect, Rect pickers, const Notes *notes);

/* The index in the kind's table of the field under the cursor, or -1 on the row "More". */
int form_field(const App *app);

/* Whether a letter would now be typed into a field, and so not do what it does on the page. */
bool form_takes_letters(const App *app);

/* Sets a field of an item as one step of undo. */
bool form_set(App *app, const Item *item, int field, const char *value, GError **error);

/* Keeps the cursor on a field that the selected item has. */
void form_settle(App *app);

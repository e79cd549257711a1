/* What a form's drawing needs of its keys: the rows that show, and where the cursor is among them. */
#pragma once

#include "screens/session/form_rows.h"
#include "tui/app/app.h"

FormRows form_rows_shown(const App *app);

/* "More" is the row after the last field. */
int form_row_count(const FormRows *form);

int form_cursor_row(const App *app, const FormRows *form);

/* What app->field is with the cursor on this row. form_click() takes it. */
int form_cursor_for(const FormRows *form, int row);
void form_click(App *app, int cursor);

/* The arrows do not step such a field. */
bool form_is_free_text(const Field *field);

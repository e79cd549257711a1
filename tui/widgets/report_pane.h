/* Any screen's report in a pane: its verdict, chart, table and warnings, with a cursor for explaining a cell. */
#pragma once

#include "tui/app/jobs.h"
#include "tui/widgets/table_view.h"

struct ReportPane {
    const Screen *screen;
    const Mode *mode; /* the focus that makes it the active pane */
    SectionId item;
    GStrv arguments;
    char *table;        /* the one that shows; NULL for the first */
    bool is_windowed;   /* its slow cells are worked out only for the rows near the cursor */
    bool prefers_chart; /* the page lists the rows of its first table, so that shows only with the focus */
    TableView view;
    Rect area; /* of the table, as last drawn */
    Report *report;
    char *failure; /* why there is none */
    guint built_version;
    SectionId built_item;
    int built_row;
    JobSlot jobs;       /* of a screen with slow work */
    const void *worked; /* slow work that its owner keeps for the screen, or NULL */
    Session *session;   /* what it reports on, if not the app's */
};

/* Moving about a table, and switching tables. A pane's own mode takes this as `also`. */
extern const Mode report_pane_mode;

/* It is also the `clear` of a page whose state is one pane. */
void report_pane_clear(void *state);

/* Makes it build again, after a change to its arguments or table. */
void report_pane_reset(ReportPane *pane);

/* Each is up to date, and NULL if the report failed or has no such thing. While a screen's slow work runs, they are
 * those of its last result, and NULL before the first. */
const Report *report_pane_report(App *app, ReportPane *pane);
const Table *report_pane_table(App *app, ReportPane *pane);
const Row *report_pane_row(App *app, ReportPane *pane);

/* Builds the report if need be, keeps the cursor inside its table, and returns the pane. */
ReportPane *report_pane_settle(App *app, ReportPane *pane);

/* The request for its report with every row filled in. It borrows from the pane and its session, which must not change
 * while it is in use. Refused while slow work runs. */
bool report_pane_request(App *app, const ReportPane *pane, Request *request, GError **error);

/* Frames the pane with its title, and returns the inside. */
Rect report_pane_draw_box(App *app, ReportPane *pane, Rect rect);
void report_pane_draw_body(App *app, ReportPane *pane, Rect rect);

/* Both, with the verdict between them. */
void report_pane_draw(App *app, ReportPane *pane, Rect rect);

/* Action handlers, on the app's report. */
void report_pane_explain(App *app, int unused);
void report_pane_show_notes(App *app, int unused);
void report_pane_next_table(App *app, int direction);
void report_pane_move_column(App *app, int direction);

/* Opens the explanation of one of the report's figures. */
void report_pane_explain_figure(App *app, ReportPane *pane, const char *name);

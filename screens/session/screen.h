/* A screen: which settings and items it is about, and how it builds its report. The explorer and the command line both
 * work from this table. */
#pragma once

#include <string.h>

#include "screens/report/report.h"
#include "screens/session/background.h"
#include "screens/session/flags.h"

typedef struct {
    const Setting *setting;
    const Document *document; /* before any what-if */
    const char *whatif;       /* the active one, or NULL */
    const Plan *plan;         /* after it */
    const Ledger *ledger;
    const Item *item; /* the one in question, or NULL; a screen with a subject always gets one that it is about */
    const char *const *arguments; /* NULL-terminated, or NULL */
    const char *table;            /* NULL for the first, or ALL_TABLES */
    int first_row, row_count;     /* if the count is not 0: the rows in view, outside which slow cells may stay empty */
    bool explain;                 /* give every number its formula */
    bool is_for_script;           /* costs that are worked out in dollars stay so, whatever the plan's currency */
    bool wants_no_notes;          /* a search reads one figure of many reports, so slow warnings may be left out */
    const void *worked; /* what the screen's slow work gave for this plan; with NULL the screen does it itself */
    const char *const *regions; /* for a screen that names books: those to read, NULL-terminated; or NULL for all */
    Headway *headway;           /* of work in the background, or NULL */
} Request;

/* The part of a report that takes too long for a keystroke. The explorer runs it in the background. */
typedef struct {
    bool (*is_needed)(const Plan *plan); /* NULL if it always is */
    /* On any thread, reading only the plan. It gives up with NULL once `cancelled` is set. */
    void *(*run)(const Plan *plan, const gint *cancelled);
    GDestroyNotify free;
    /* In place of `run`, for work that has a quick answer first. It is called again with its last result, which is NULL
     * at first and may be for another plan, until that is final. */
    void *(*improve)(const Plan *plan, const void *last, const gint *cancelled);
    bool (*is_final)(const void *result);
    /* In place of `run`, for work that needs a catalog or shows progress. The request has the plan, its ledger, a
     * headway and a setting of its own, without actuals. Its result must outlast that setting. */
    void *(*run_on_request)(const Request *request);
    bool is_about_item; /* that request also has the screen's subject, and another subject needs the work again */
} SlowWork;

/* What follows a screen's name on the command line: its arguments, then perhaps a plan. */
typedef struct {
    const char *usage;      /* NULL for "[PLAN]" */
    int least, most;        /* arguments; a word after the most is the plan, and with G_MAXINT a last one in .plan */
    bool starts_empty;      /* without a plan it gets an empty one, not the example */
    bool names_books;       /* it reads those and not the plan's, and --region picks their regions */
    Flags flags;            /* its options beyond those that screen_flags() gives every report */
    const char *whatif_key; /* if it shows the base plan too: the setting that --whatif stands in for */
    bool wants_compute;     /* --item must name one that runs on instances */
} Words;

typedef struct Screen {
    const char *name;     /* of its command */
    const char *question; /* what it answers */
    const Kind *subject;  /* the kind whose form stands beside it on the Compare page, or NULL */
    const Kind *settings; /* or NULL */
    bool (*build)(Report *report, const Request *request, GError **error);
    const char *example;  /* sections of its subject, for a plan that has none */
    const SlowWork *slow; /* or NULL */
    Words words;
    const struct Screen *sibling;      /* one that its command also serves, for items of that one's subject; or NULL */
    const Kind *const *other_subjects; /* kinds that serve as its subject too, NULL-terminated; or NULL */
} Screen;

/* Screens that other code names. One that is only listed in screens/screens.c needs no line here. */
extern const Screen forecast_screen;
extern const Screen catalog_screen;
extern const Screen instance_screen;
extern const Screen where_screen;
extern const Screen regions_screen;
extern const Screen value_screen;
extern const Screen service_screen;
extern const Screen algorithm_screen;
extern const Screen hardware_screen;
extern const Screen storage_screen;
extern const Screen transfer_screen;
extern const Screen availability_screen;
extern const Screen batch_screen;
extern const Screen benchmarks_screen;
extern const Screen inference_screen;
extern const Screen training_screen;
extern const Screen capacity_screen;
extern const Screen centers_screen;
extern const Screen bridge_screen;
extern const Screen risk_screen;
extern const Screen sensitivity_screen;
extern const Screen seek_screen;
extern const Screen commit_screen;
extern const Screen advice_screen;
extern const Screen actuals_screen;
extern const Screen diff_screen;

/* Every screen that is a command by itself, NULL-terminated. */
extern const Screen *const screens[];

/* "where TYPE [PLAN]". */
Label screen_usage(const Screen *screen);

/* The options that its command takes. */
Flags screen_flags(const Screen *screen);

/* Whether items of the kind can be its subject. */
bool screen_is_about(const Screen *screen, const Kind *kind);

/* `item` if the screen is about it, or else the plan's first subject; NULL if there is none. `item` may be NULL. */
const Item *screen_subject(const Screen *screen, const Plan *plan, const Item *item);

/* The screen's sibling, if the named item (or with NULL, any) is only of the sibling's subject; else the screen. */
const Screen *screen_for_item(const Screen *screen, const Document *document, const char *name);

/* If the document has nothing of the screen's subject, appends the screen's example and returns true. */
bool screen_add_example(const Screen *screen, Document *document);

/* An example that is only an empty section gives a form its fields, and shows nothing made up. */
static inline bool screen_example_has_values(const Screen *screen) {
    return screen->example && strchr(screen->example, '=');
}

/* The report borrows from the request's plan, which must outlive it. */
Report *screen_report(const Screen *screen, const Request *request, GError **error);

/* The screen's own settings, for reading. */
Scope screen_settings(const Request *request, const Kind *settings, Trace *trace);

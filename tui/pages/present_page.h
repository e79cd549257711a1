/* The walkthrough, full screen. present_page.c shows the steps, and present_trial.c tries changes on them. */
#pragma once

#include "screens/plan/walkthrough/walkthrough.h"
#include "screens/session/excerpt.h"
#include "tui/widgets/report_pane.h"

typedef struct {
    const Page *return_to;
    Excerpt *excerpt;     /* what the room may see of the plan */
    Document *shown;      /* the plan cut down to that. One for all steps lets them share what they cost */
    GPtrArray *made_here; /* the names of what-ifs that were kept during the walkthrough */
    GArray *steps;
    int step;
    GArray *trial;
    GArray *typed;               /* the trial with a value that is still being typed, or NULL */
    char *key, *label;           /* of the field that was last changed, or NULL */
    ReportPane pane;             /* on a session of its own, so that the plan's stays untouched */
    JobSlot jobs[FINDING_COUNT]; /* they outlast a step, so that each is worked out once */
    Findings findings;
    guint version;       /* of the plan's session when the steps were listed */
    Label untried_total; /* of the step's version of the plan without the trial */
    void (*after_drop)(App *app, int unused);
} Presentation;

extern const Page present_page;
extern const Mode present_trial_mode;

/* An action: starts the walkthrough, or takes it up where it was left. */
void present_start(App *app, int unused);

static inline Presentation *presentation_of(const App *app) {
    return app_state(app, &present_page);
}

static inline const WalkStep *presentation_step(const Presentation *show) {
    return &g_array_index(show->steps, WalkStep, show->step);
}

/* Shows the step with this trial. It fails, and changes nothing, if the trial costs the step its figures. */
bool present_stage(App *app, const GArray *trial, GError **error);

/* The total of the step's version of the plan, as it is shown now. */
Label present_total(const App *app);

/* Lists the steps afresh, and goes to that of the named what-if, which has just been made. */
void present_show_whatif(App *app, const char *name);

/* The opening page: its points as headed paragraphs, with the total and the chart if there is room. */
void present_draw_brief(App *app, Rect rect, const Report *report);

/* The line that lists what is being tried, cut from the foot of the rectangle. */
void present_draw_trial(App *app, Rect *rect);

/* If changes are being tried, shows them, asks whether to keep or drop them, and returns true. */
bool present_ask_about_trial(App *app, void (*after_drop)(App *app, int argument), int argument);

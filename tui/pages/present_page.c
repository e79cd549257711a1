#include "tui/pages/present_page.h"

#include "core/base/text.h"
#include "core/plan/settings.h"
#include "screens/plan/walkthrough/trial.h"
#include "tui/pages/export_dialog.h"
#include "tui/pages/pages.h"
#include "tui/widgets/large_text.h"

enum { WIDEST_STEP = 132, MOST_VERDICT_LINES = 6, MOST_DOTS = 24 };

static const Mode step_mode;

Label present_total(const App *app) {
    const Scenario *scenario = session_scenario(presentation_of(app)->pane.session);
    Cell total = cell_amount(ledger_total(scenario->ledger, VIEW_AMORTIZED), UNIT_MONEY);
    return cell_format(&total, NULL, plan_currency(scenario->plan), true);
}

/* The room sees only a final result for the plan on show, never a first answer or one for the plan as it was. */
static void follow_findings(Presentation *show) {
    for (Finding i = 0; presentation_step(show)->needs_findings && i < FINDING_COUNT; i++) {
        Request request = session_request(show->pane.session);
        bool has_changed = job_slot_follow(&show->jobs[i], finding_screens[i]->slow, &request);
        bool is_pending = show->jobs[i].is_behind;
        job_slot_aim(&show->jobs[i], &request);
        if (has_changed || is_pending != show->findings.is_pending[i])
            report_pane_reset(&show->pane);
        show->findings.is_pending[i] = is_pending;
        show->findings.worked[i] = is_pending ? NULL : request.worked;
    }
}

static void set_stage(Presentation *show, Session *stage) {
    report_pane_reset(&show->pane);
    if (stage && show->pane.session)
        stage->version += show->pane.session->version;
    session_free(show->pane.session);
    show->pane.session = stage;
}

bool present_stage(App *app, const GArray *trial, GError **error) {
    Presentation *show = presentation_of(app);
    const Session *now = show->pane.session;
    g_autoptr(Document) tried = trial_apply(trial, app->session->document);
    g_autoptr(Document) shown = excerpt_cut(show->excerpt, tried);
    g_autoptr(Session) stage = session_new(&now->setting, shown, NULL, now->whatif, error);
    if (!stage || (!now->settled->ledger->failure && !ledger_check(stage->settled->ledger, error)))
        return false;
    set_stage(show, g_steal_pointer(&stage));
    return true;
}

static void open_step(App *app, int index) {
    Presentation *show = presentation_of(app);
    const Session *own = app->session;
    show->step = CLAMP(index, 0, (int)show->steps->len - 1);
    const WalkStep *step = presentation_step(show);
    set_stage(show, NULL);
    report_pane_clear(&show->pane);
    show->pane = (ReportPane){step->screen, &step_mode, .arguments = g_strdupv(step->arguments),
                              .worked = step->needs_findings ? &show->findings : NULL};
    /* The plan resolved when it was opened, but its base need not if a what-if was active. */
    Session *untried = walkthrough_stage(&own->setting, show->shown, step, NULL);
    set_stage(show, untried ? untried : session_new(&own->setting, show->shown, NULL, own->whatif, NULL));
    show->untried_total = present_total(app);
    g_autoptr(GError) error = NULL;
    if (show->trial->len && !present_stage(app, show->trial, &error))
        g_prefix_error(&error, "This step is shown without the changes being tried: ");
    app_check(app, error);
}

/* Under a what-if the room sees that one, the base plan and what it has made itself. */
static Excerpt *excerpt_for_room(const Session *session, const GPtrArray *made_here) {
    if (!session->whatif)
        return excerpt_new(&session->setting, session->document, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_ptr_array_add(names, session->whatif);
    for (guint i = 0; i < made_here->len; i++)
        g_ptr_array_add(names, made_here->pdata[i]);
    return excerpt_new(&session->setting, session->document, (const char *const *)names->pdata);
}

static void list_steps(App *app) {
    Presentation *show = presentation_of(app);
    excerpt_free(show->excerpt);
    show->excerpt = excerpt_for_room(app->session, show->made_here);
    document_free(show->shown);
    show->shown = excerpt_cut(show->excerpt, app->session->document);
    g_clear_pointer(&show->steps, g_array_unref);
    show->steps = walkthrough_steps(&app->session->setting, show->shown, app->session->whatif);
    show->version = app->session->version;
}

void present_show_whatif(App *app, const char *name) {
    Presentation *show = presentation_of(app);
    g_ptr_array_add(show->made_here, text_trimmed(name, -1));
    list_steps(app);
    int found = show->step;
    for (guint i = 0; i < show->steps->len; i++) {
        const WalkStep *step = &g_array_index(show->steps, WalkStep, i);
        if (step->arguments && step->whatif && text_same(step->whatif, name))
            found = (int)i;
    }
    open_step(app, found);
}

static void enter(App *app) {
    Presentation *show = presentation_of(app);
    if (!show->trial) {
        show->trial = trial_new();
        show->made_here = g_ptr_array_new_with_free_func(g_free);
    }
    app->focus = &step_mode;
    /* One that was left at its last step is over, so this is a new one. */
    bool is_over = show->steps && show->step == (int)show->steps->len - 1;
    list_steps(app);
    open_step(app, is_over ? 0 : show->step);
}

void present_start(App *app, int unused) {
    if (app->page != &present_page)
        presentation_of(app)->return_to = app->page;
    app_open_page(app, &present_page);
}

static void clear(void *state) {
    Presentation *show = state;
    set_stage(show, NULL);
    report_pane_clear(&show->pane);
    for (Finding i = 0; i < FINDING_COUNT; i++)
        job_slot_clear(&show->jobs[i]);
    g_clear_pointer(&show->steps, g_array_unref);
    g_clear_pointer(&show->trial, g_array_unref);
    g_clear_pointer(&show->typed, g_array_unref);
    g_clear_pointer(&show->made_here, g_ptr_array_unref);
    excerpt_free(show->excerpt);
    document_free(show->shown);
    g_free(show->key);
    g_free(show->label);
}

/* ---- Drawing ---- */

static void draw_title(App *app, Rect line) {
    Presentation *show = presentation_of(app);
    int count = (int)show->steps->len;
    int end = line.x + line.width;
    end -= canvas_text_right(&app->canvas, line.x, line.y, line.width,
                             label_printf("  Step %d of %d", show->step + 1, count).text, LOOK_PLAIN);
    for (int i = count - 1; count <= MOST_DOTS && i >= 0; i--) {
        canvas_put(&app->canvas, --end, line.y, i == show->step ? U'●' : U'·', LOOK_ACCENT);
        app_add_target(app, (Rect){end, line.y, 1, 1}, open_step, i);
    }
    const WalkStep *step = presentation_step(show);
    int x = line.x + canvas_text(&app->canvas, line.x, line.y, end - line.x - 2, step->title, LOOK_ACCENT) + 2;
    g_autofree char *whatif = step->whatif && !step->arguments ? g_strdup_printf("what-if: %s", step->whatif) : NULL;
    if (whatif)
        canvas_text(&app->canvas, x, line.y, end - x - 2, whatif, LOOK_WARNING);
    canvas_fill(&app->canvas, (Rect){line.x, line.y + 1, line.width, 1}, U'─', LOOK_MUTED);
}

static ReportPane *settle(App *app) {
    Presentation *show = presentation_of(app);
    /* An undo may have added or removed a what-if. */
    if (show->version != app->session->version) {
        list_steps(app);
        open_step(app, show->step);
    }
    follow_findings(show);
    if (presentation_step(show)->is_brief)
        show->pane.view.column = BRIEF_FIGURE;
    return report_pane_settle(app, &show->pane);
}

static void draw(App *app, Rect rect) {
    Presentation *show = presentation_of(app);
    rect_cut_left(&rect, MAX(rect.width - WIDEST_STEP, 0) / 2);
    rect.width = MIN(rect.width, WIDEST_STEP);
    int air = rect.height > 30;
    rect_cut_top(&rect, air);
    draw_title(app, rect_padded(rect_cut_top(&rect, 2 + air)));
    present_draw_trial(app, &rect);
    const Report *report = report_pane_report(app, &show->pane);
    if (report && presentation_step(show)->is_brief) {
        present_draw_brief(app, rect_padded(rect), report);
        return;
    }
    if (!report && show->pane.worked &&
        (show->findings.is_pending[FINDING_RISK] || show->findings.is_pending[FINDING_SAVINGS])) {
        canvas_paragraph(&app->canvas, rect_padded(rect), STILL_PENDING, LOOK_MUTED);
        return;
    }
    Label amount = report ? walkthrough_amount(presentation_step(show), report) : (Label){""};
    if (*amount.text) {
        Rect room = {rect.x + 1, rect.y, rect.width - 2, rect.height / 2};
        rect_cut_top(&rect, large_text_draw(&app->canvas, room, amount.text, LOOK_ACCENT) + air);
    }
    if (report && report->verdict) {
        Rect room = {rect.x + 1, rect.y, rect.width - 2, MOST_VERDICT_LINES};
        rect_cut_top(&rect, canvas_paragraph(&app->canvas, room, report->verdict, LOOK_STRONG) + 1);
    }
    report_pane_draw_body(app, &show->pane, rect);
}

/* ---- Keys ---- */

static void move_step(App *app, int move) {
    Presentation *show = presentation_of(app);
    int next = cursor_moved(show->step, move, 1, (int)show->steps->len);
    if (next != show->step)
        open_step(app, next);
    else if (move > 0)
        app_say(app, "This is the last step. Press %s to export the walkthrough, or %s to leave.",
                app_key_for(app, ACTION_EXPORT).text, app_key_for(app, ACTION_CANCEL).text);
}

static void leave(App *app, int unused) {
    if (!present_ask_about_trial(app, leave, 0))
        app_open_page(app, presentation_of(app)->return_to ? presentation_of(app)->return_to : &workbench_page);
}

/* An export holds the plan, which lacks the changes that the room is looking at. */
static void export(App *app, int unused) {
    if (!present_ask_about_trial(app, export, 0))
        export_dialog_open(app, 0);
}

static const Action actions[] = {
    {"Left PgUp", "step", "Go to the previous or next step", move_step, -1},
    {"Right PgDn Space", NULL, NULL, move_step, 1},
    {"Home", NULL, "Go to the first or last step", move_step, -MOVE_END},
    {"End", NULL, NULL, move_step, MOVE_END},
    {"Tab", NULL, "Move between columns", report_pane_move_column, 1},
    {"BTab", NULL, NULL, report_pane_move_column, -1},
    {0},
};

static const Action page_actions[] = {
    {"Esc", "leave", "Leave the walkthrough", leave, .id = ACTION_CANCEL},
    {"x", "+export", "Export this table, or the whole plan", export, .id = ACTION_EXPORT},
    {0},
};

static const Mode step_mode = {"In the walkthrough", actions, &present_trial_mode};
static const Mode page_mode = {"Ending the walkthrough", page_actions};

const Page present_page = {.title = "Walkthrough",
                           .question = "The plan, step by step, for a meeting.",
                           .state_size = sizeof(Presentation),
                           .enter = enter,
                           .settle = settle,
                           .draw = draw,
                           .clear = clear,
                           .mode = &page_mode,
                           .is_full_screen = true};

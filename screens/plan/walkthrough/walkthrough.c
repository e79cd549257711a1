#include "screens/plan/walkthrough/walkthrough.h"

#include "core/analysis/baseline.h"
#include "core/analysis/risk.h"
#include "core/plan/billed.h"
#include "core/plan/whatif.h"
#include "screens/plan/walkthrough/reports.h"
#include "screens/report/headline_amount.h"
#include "screens/session/actuals.h"

const Screen *const finding_screens[FINDING_COUNT] = {
    [FINDING_RISK] = &risk_screen, [FINDING_SAVINGS] = &advice_screen};

static void free_findings(void *data) {
    Findings *findings = data;
    for (Finding i = 0; i < FINDING_COUNT; i++)
        if (findings->worked[i])
            finding_screens[i]->slow->free((void *)findings->worked[i]);
    g_free(findings);
}

typedef struct {
    const Plan *plan;
    const gint *cancelled;
    gint busy; /* 1 until it ends */
} Search;

static void *find_savings(void *data) {
    Search *search = data;
    void *savings = advice_screen.slow->run(search->plan, search->cancelled);
    g_atomic_int_set(&search->busy, 0);
    return savings;
}

/* Side by side. The search for savings can use only one core, so the draws leave it that. */
static void *run_findings(const Plan *plan, const gint *cancelled) {
    bool has_ranges = risk_screen.slow->is_needed(plan);
    Search search = {plan, cancelled, .busy = advice_screen.slow->is_needed(plan)};
    GThread *thread = search.busy ? g_thread_new("savings", find_savings, &search) : NULL;
    Findings *findings = g_new0(Findings, 1);
    if (has_ranges)
        findings->worked[FINDING_RISK] = risk_run(plan, (RiskOptions){.busy = &search.busy, .cancelled = cancelled});
    if (thread)
        findings->worked[FINDING_SAVINGS] = g_thread_join(thread);
    if ((!has_ranges || findings->worked[FINDING_RISK]) && (!thread || findings->worked[FINDING_SAVINGS]))
        return findings;
    free_findings(findings);
    return NULL;
}

const SlowWork findings_work = {plan_has_items, run_findings, free_findings};

static void step_clear(void *data) {
    WalkStep *step = data;
    g_free(step->title);
    g_free(step->whatif);
    g_strfreev(step->arguments);
}

/* `name` ends the title and is the step's argument; it may be NULL. */
static WalkStep *add_step(GArray *steps, const Screen *screen, const char *title, const char *name,
                          const char *whatif) {
    WalkStep step = {screen, g_strconcat(title, name, NULL), g_strdup(whatif),
                     name ? g_strdupv((char *[]){(char *)name, NULL}) : NULL};
    g_array_append_val(steps, step);
    return &g_array_index(steps, WalkStep, steps->len - 1);
}

static bool has_cost_centers(const Document *document, const char *whatif) {
    g_autoptr(Document) applied = whatif_apply(document, whatif, NULL);
    for (int i = 0; applied && i < document_count(applied); i++)
        if (section_text(document_at(applied, i), "cost_center") || section_text(document_at(applied, i), "project") ||
            section_role_text(document_at(applied, i), ROLE_SHARES))
            return true;
    return false;
}

/* A what-if's own step costs the whole plan several times. Those that get none are still in "Side by side". */
static int room_for_whatifs(const Document *document) {
    enum { LEAST_STEPS = 10, STEPS_TIMES_ITEMS = 5000 };
    int items = 0;
    for (int i = 0; i < document_count(document); i++)
        items += document_at(document, i)->kind->role == KIND_ITEM;
    return MAX(LEAST_STEPS, STEPS_TIMES_ITEMS / MAX(items, 1));
}

GArray *walkthrough_steps(const Setting *setting, const Document *document, const char *whatif) {
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(WalkStep));
    g_array_set_clear_func(steps, step_clear);
    WalkStep *brief = add_step(steps, &walkthrough_brief_screen, "In brief", NULL, whatif);
    brief->is_brief = brief->needs_findings = true;
    brief->figure = "total";
    add_step(steps, &walkthrough_headline_screen, "What it costs", NULL, whatif)->figure = "total";
    add_step(steps, &walkthrough_items_screen, "Where the money goes", NULL, whatif);
    if (has_cost_centers(document, whatif))
        add_step(steps, &walkthrough_centers_screen, "Who pays", NULL, whatif);
    add_step(steps, &walkthrough_timing_screen, "When it is spent", NULL, whatif);
    if (document_has_closed(document) || (actuals_exist(setting->actuals) && !setting->actuals->is_example))
        add_step(steps, &walkthrough_actuals_screen, "How we are doing", NULL, whatif);
    guint before_versions = steps->len;
    for (int i = 0; i < document_count(document); i++)
        if (document_at(document, i)->kind == &baseline_kind)
            add_step(steps, &walkthrough_baseline_screen, "Compared with: ", document_at(document, i)->name, whatif);
    for (int i = 0, room = room_for_whatifs(document); i < document_count(document); i++)
        if (document_at(document, i)->kind == &whatif_kind && room-- > 0)
            add_step(steps, &walkthrough_whatif_screen, "What if: ", document_at(document, i)->name,
                     document_at(document, i)->name);
    if (steps->len > before_versions)
        add_step(steps, &walkthrough_versions_screen, "Side by side", NULL, whatif);
    add_step(steps, &walkthrough_risk_screen, "How sure we are", NULL, whatif)->needs_findings = true;
    add_step(steps, &walkthrough_savings_screen, "What we could save", NULL, whatif)->needs_findings = true;
    add_step(steps, &walkthrough_assumptions_screen, "Appendix: what we assume", NULL, whatif)->is_appendix = true;
    return steps;
}

Session *walkthrough_stage(const Setting *setting, const Document *document, const WalkStep *step, GError **error) {
    Session *stage = step->whatif ? session_new(setting, document, NULL, step->whatif, NULL) : NULL;
    return stage ? stage
                 : session_new(setting, document, NULL,
                               step->screen == &walkthrough_whatif_screen ? NULL : step->whatif, error);
}

Label walkthrough_amount(const WalkStep *step, const Report *report) {
    const Figure *large = step->figure ? report_find_figure(report, step->figure, NULL) : NULL;
    if (!large || !num_known(large->cell.number))
        return (Label){""};
    return headline_amount(large->cell.number, report_number(report, "budget").value, report->currency);
}

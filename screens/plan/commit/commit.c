/* Which commitment should we buy, and how much of it? */
#include "screens/plan/commit/commit.h"

#include "core/analysis/risk_inputs.h"
#include "core/analysis/size.h"
#include "core/items/commitment/commitment.h"
#include "core/prices/option_words.h"
#include "screens/report/month_cell.h"

static Cell option_cell(const Commitment *commitment) {
    Option option = commitment->option;
    return commitment->size > 0 ? cell_coded(option_title(option), option_names[option]) : cell_text("none");
}

static void add_best(const CommitSheet *sheet, const Holding *holding, Num saving) {
    Report *report = sheet->report;
    const Commitment *best = &holding->commitment;
    const char *covered = best->instance ? best->instance->name : best->family;
    report_figure(report, "best.option", "Option", option_cell(best));
    report_figure(report, "best.instance", "Instance or family", cell_text(covered ? covered : "none"));
    report_figure(report, "best.from", "Month", best->size > 0 ? cell_month(report, best->first) : cell_text("none"));
    report_figure(report, "best.hourly", "Commitment an hour", cell_amount(holding->hourly, UNIT_PRICE));
    report_figure(report, "best.count", "Reservations",
                  cell_number(num_fact(report->trace, best->instance ? best->size : 0, UNIT_NONE, "reservations",
                                       "the number that saves the most; a Savings Plan has none")));
    report_usd(report, "best.saving", "Saving over the term", saving);
    report_usd(report, "best.upfront", "Paid up front", holding_remainder(holding, best->first, report->trace).prepaid);
}

static void add_risks(const CommitSheet *sheet, Num saving) {
    static const char *const names[COMMIT_DROPS][4] = {
        {"drop25.saving", "Saving if usage drops by a quarter", "drop25.lost", "Lost if usage drops by a quarter"},
        {"drop50.saving", "Saving if usage drops by half", "drop50.lost", "Lost if usage drops by half"}};
    Report *report = sheet->report;
    const CommitAdvice *advice = sheet->advice;
    report_figure(report, "break_even", "Break-even month",
                  cell_number(num_fact(report->trace, advice->break_even ? (double)advice->break_even : NAN, UNIT_NONE,
                                       "month of the term",
                                       "the first by which the on-demand charges avoided repay the whole term")));
    for (int i = 0; i < COMMIT_DROPS; i++) {
        Num left = appraise_outcome(advice->dropped[i], saving.estimated, report->trace).saving;
        report_usd(report, names[i][0], names[i][1], left);
        report_usd(report, names[i][2], names[i][3],
                   cost_change(num_carried(saving, UNIT_USD, "saving as planned"),
                               num_named(left, UNIT_USD, "saving after the drop")));
    }
    Num safe_drop = num_fact(report->trace, commit_best(advice) ? advice->safe_drop : NAN, UNIT_SHARE, "drop in usage",
                             "found by search, as the one at which the purchase saves nothing");
    report_figure(report, "safe_drop", "It loses if usage drops by more than",
                  cell_amount(saving.estimated ? num_estimate(safe_drop) : safe_drop, UNIT_SHARE));
    report_figure(report, "chance_of_loss", "Chance of losing money",
                  cell_amount(commit_chance_of_loss(advice, report->trace), UNIT_SHARE));
}

static void add_obligations(const CommitSheet *sheet, const Holding *best) {
    Report *report = sheet->report;
    Month after = plan_last_month(sheet->plan) + 1;
    Remainder rest = holding_remainder(best, after, report->trace);
    report_usd(report, "best.owed", "Owed after the horizon", rest.owed);
    report_usd(report, "best.prepaid", "Prepaid for after the horizon", rest.prepaid);
    rest = holdings_remainder(sheet->owned, after, report->trace);
    report_usd(report, "owned.owed", "Owned: owed after the horizon", rest.owed);
    report_usd(report, "owned.prepaid", "Owned: prepaid for after it", rest.prepaid);
    rest = holding_remainder(best, best->commitment.first + commitment_months(&best->commitment) / 2, report->trace);
    report_usd(report, "exit.resale", "Resale at half term, after the fee", rest.resale);
    report_usd(report, "exit.cost", "Cost of leaving at half term", rest.exit_cost);
}

static void add_alternatives(const CommitSheet *sheet) {
    Report *report = sheet->report;
    const CommitAdvice *advice = sheet->advice;
    const Commitment *flexible = &advice->flexible.commitment;
    report_figure(report, "flexible.option", "Most flexible option",
                  flexible->size > 0 ? option_cell(flexible)
                                     : cell_coded("Stay on demand", option_names[OPTION_ON_DEMAND]));
    report_usd(report, "flexible.cost", "Its flexibility costs, a year",
               commit_flexibility_cost(advice, report->trace));
    Holding holding = holding_of_purchase(&advice->longer, advice->discount_factor, report->trace);
    Remainder rest = holding_remainder(&holding, plan_last_month(sheet->plan) + 1, report->trace);
    report_figure(report, "longer.option", "Longer term", option_cell(&advice->longer.commitment));
    report_usd(report, "longer.saving", "Longer: saving over its term",
               purchase_saving(&advice->longer, report->trace));
    report_usd(report, "longer.owed", "Longer: owed after the horizon", rest.owed);
    report_usd(report, "longer.prepaid", "Longer: prepaid for after it", rest.prepaid);
}

static void add_figures(const CommitSheet *sheet) {
    const Purchase nothing = {.commitment = {.option = option_with_term(PROGRAM_RI, 1, PAYMENT_NONE)}};
    Report *report = sheet->report;
    const Purchase *best = commit_best(sheet->advice);
    Holding holding = holding_of_purchase(best ? best : &nothing, sheet->advice->discount_factor, report->trace);
    Appraisal appraisal = appraise_outcome(sheet->advice->outcome, holding.commitment.estimated, report->trace);
    add_best(sheet, &holding, appraisal.saving);
    report_usd(report, "best.worth", "Present value, after credits",
               purchase_worth(best ? best : &nothing, report->trace));
    report_figure(report, "coverage", "Coverage", cell_amount(appraisal.coverage, UNIT_SHARE));
    report_figure(report, "utilization", "Utilization", cell_amount(appraisal.utilization, UNIT_SHARE));
    report_figure(report, "savings_rate", "Effective savings rate", cell_amount(appraisal.savings_rate, UNIT_SHARE));
    add_risks(sheet, appraisal.saving);
    add_obligations(sheet, &holding);
    add_alternatives(sheet);
}

static bool is_rated(const CommitAdvice *advice, Option option) {
    for (guint i = 0; i < advice->purchases->len; i++)
        if (g_array_index(advice->purchases, Purchase, i).commitment.option == option)
            return true;
    return false;
}

/* A term with no rate for any payment is named once. */
static void note_unrated(const CommitSheet *sheet) {
    PurchaseTerms terms = sheet->advice->terms;
    g_autoptr(GString) names = g_string_new(NULL);
    for (Option any = 0; any < OPTION_COUNT; any++) {
        bool is_wanted = terms.option == ANY_OPTION || terms.option == any;
        if (option_is_exact(any) || option_years(any) > terms.most_years || !is_wanted)
            continue;
        gsize start = names->len;
        bool has_rate = false;
        for (Payment payment = PAYMENT_NONE; payment <= PAYMENT_ALL; payment++) {
            Option option = option_with_term(option_program(any), option_years(any), payment);
            if (is_rated(sheet->advice, option))
                has_rate = true;
            else
                g_string_append_printf(names, "; %s", option_title(option));
        }
        if (!has_rate)
            g_string_append_printf(g_string_truncate(names, start), "; %s", option_title(any));
    }
    if (names->len && sheet->advice->purchases->len)
        notes_add(&sheet->report->notes, NOTE_REMARK, NULL, -1, "Left out, as %s has no rate for this usage: %s",
                  sheet->plan->book->name, names->str + 2);
}

int commit_make_moves(const CommitAnswer *answer, Document *document) {
    int count = 0;
    for (guint i = 0; answer->agenda && i < answer->agenda->steps->len; i++) {
        const Move *move = move_at(answer->agenda->steps, i);
        if (move->type == MOVE_COMMITMENT)
            continue;
        count++;
        if (document)
            move_apply(move, document);
    }
    return count;
}

static void answer_free(CommitAnswer *answer) {
    agenda_free(answer->agenda);
    commit_free(answer->advice);
    g_free(answer);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CommitAnswer, answer_free)

static void *run_sizing(const Plan *plan, const gint *cancelled) {
    g_autoptr(CommitAnswer) answer = g_new0(CommitAnswer, 1);
    g_autoptr(GArray) ranges = risk_inputs(plan);
    /* No advice is searched for a plan that commit_run() will refuse. */
    answer->agenda =
        commit_follows_moves(plan) && risk_check_size(plan, ranges, NULL) ? agenda_new(plan, cancelled) : NULL;
    g_autoptr(Plan) moved = answer->agenda && commit_make_moves(answer, NULL)
                                ? plan_resolve(answer->agenda->taken->moved, plan->book, plan->today, NULL)
                                : NULL;
    answer->advice = commit_run(moved ? moved : plan, cancelled);
    return answer->advice ? g_steal_pointer(&answer) : NULL;
}

static bool build(Report *report, const Request *request, GError **error) {
    if (!size_check_search(request->plan, error))
        return false;
    g_autoptr(CommitAnswer) own = request->worked ? NULL : run_sizing(request->plan, NULL);
    const CommitAnswer *answer = request->worked ? request->worked : own;
    const CommitAdvice *advice = answer->advice;
    if (advice->failure)
        return fail(error, "%s", advice->failure);
    g_autoptr(GArray) owned = holdings_of_plan(request->plan, advice->discount_factor, report->trace);
    CommitSheet sheet = {
        report, request->plan, advice, answer->agenda, owned, commit_make_moves(answer, NULL), request->is_for_script};
    report->title = "What to buy";
    if (advice->draws > 1)
        report->subtitle = report_printf(report, "%d simulations", advice->draws);
    report->verdict = commit_verdict(&sheet);
    commit_note_alternatives(&sheet);
    note_unrated(&sheet);
    add_figures(&sheet);
    commit_add_options(&sheet);
    commit_add_ladder(&sheet);
    commit_add_week(&sheet);
    commit_add_owned(&sheet);
    report_figures_table(report);
    return true;
}

static void free_sizing(void *answer) {
    answer_free(answer);
}

static const SlowWork sizing = {.is_needed = size_allows_search, .run = run_sizing, .free = free_sizing};

const Screen commit_screen = {"commit", "Which commitment should we buy?", .settings = &commit_settings, .build = build,
                              .slow = &sizing};

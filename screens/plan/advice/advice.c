/* What should we change? Moves ranked by their saving, and the best combination of them. */
#include "screens/plan/advice/sheet.h"

#include "core/analysis/risk_inputs.h"
#include "core/analysis/size.h"

Num sheet_total(const AdviceSheet *sheet, Cents cents, const char *label, bool is_estimated) {
    Num total = num_fact(sheet->report->trace, money_usd(cents), UNIT_MONEY, label,
                         "the whole plan, amortized, with its commitments and adjustments");
    return is_estimated ? num_estimate(total) : total;
}

Num sheet_saving(const AdviceSheet *sheet, Cents before, Cents after, bool is_estimated) {
    return cost_change(sheet_total(sheet, before, "forecast before", false),
                       sheet_total(sheet, after, "forecast after", is_estimated));
}

static bool any_estimated(const Move *moves, guint count) {
    bool is_estimated = false;
    for (guint i = 0; i < count; i++)
        is_estimated |= moves[i].estimated;
    return is_estimated;
}

Num sheet_steps_saving(const AdviceSheet *sheet, const GArray *steps) {
    Cents total = sheet->advice->total;
    return sheet_saving(sheet, total, steps->len ? move_at(steps, steps->len - 1)->after : total,
                        any_estimated((const Move *)steps->data, steps->len));
}

Num sheet_upfront(const AdviceSheet *sheet, const Move *moves, guint count) {
    Num cash = num_fact(sheet->report->trace, agenda_upfront(sheet->plan, moves, count), UNIT_MONEY, "cash up front",
                        "the purchases' upfront fees, after the plan's discount");
    for (guint i = 0; i < count; i++)
        if (moves[i].estimated && moves[i].upfront_usd > 0)
            return num_estimate(cash);
    return cash;
}

const char *sheet_item(const Move *move) {
    return move->item ? move->name : "Whole plan";
}

const char *sheet_catch(const AdviceSheet *sheet, const Move *move) {
    if (move->to_test)
        return report_printf(sheet->report, "%s %s", move->to_test, move->drawback);
    return report_printf(sheet->report, "%s%s", move->drawback,
                         !move->estimated              ? ""
                         : move->type == MOVE_INSTANCE ? " The speed is an estimate (~)."
                                                       : " It rests on an estimated price or speed (~).");
}

Num sheet_share(const AdviceSheet *sheet, Num saving) {
    return cost_share(saving, sheet_total(sheet, sheet->advice->total, "forecast", false));
}

static const char *edits_text(const AdviceSheet *sheet, const Move *move) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (const MoveEdit *edit = move->edits; edit < move->edits + move->edit_count; edit++) {
        g_autofree char *key = key_join(move->kind, move->name, edit->key);
        g_string_append_printf(text, "%s%s=%s", text->len ? " | " : "", key, edit->value ? edit->value : "");
    }
    return report_printf(sheet->report, "%s", text->str);
}

static void add_move(const AdviceSheet *sheet, Table *table, const Move *move, bool has_saving, bool is_estimated) {
    Report *report = sheet->report;
    Row *row = table_add_row(table, ROW_PLAIN);
    bool is_over_term = move->type == MOVE_COMMITMENT && !sheet->is_for_script;
    Num saving =
        is_over_term ? sheet_term_saving(sheet, move) : sheet_saving(sheet, move->before, move->after, is_estimated);
    has_saving |= is_over_term;
    row->id = move_names[move->type];
    row->item = move->item;
    row->cells[0] = cell_text(report_printf(report, "%s", move->title));
    row->cells[1] = cell_text(report_printf(report, "%s", sheet_item(move)));
    row->cells[2] = has_saving ? cell_number(saving) : (Cell){0};
    row->cells[3] = has_saving ? cell_number(sheet_share(sheet, saving)) : (Cell){0};
    row->cells[4] = cell_text(move_names[move->type]);
    row->cells[5] = cell_text(report_printf(report, "%s", move->reason));
    row->cells[6] = cell_text(sheet_catch(sheet, move));
    row->cells[7] = cell_text(edits_text(sheet, move));
}

const char *sheet_why_none(const AdviceSheet *sheet) {
    g_auto(GStrv) pinned = rules_list(sheet->plan, ADVICE_PIN);
    g_auto(GStrv) forbidden = rules_list(sheet->plan, ADVICE_FORBID);
    if (sheet->advice->cancelled_out)
        return "Some items could cost less, but commitments, credits or a minimum spend cancel the saving.";
    if (sheet->advice->total == 0)
        return "The plan costs nothing, so there is nothing to save.";
    if (*pinned || *forbidden)
        return "Nothing saves money but what is pinned or forbidden, if that.";
    return "Each item is as cheap as this book allows. Marking items interruptible, stating their idle time or "
           "workload, or allowing other regions may open up more.";
}

static Table *add_table(const AdviceSheet *sheet, const char *name, const char *title) {
    static const Column columns[] = {{"move", "Move", .is_text = true},
                                     {"item", "Item", .is_text = true},
                                     {"saving", "Saving", UNIT_MONEY, NO_DECIMALS},
                                     {"share", "Of total", UNIT_SHARE, 1},
                                     {"kind", "Kind", .is_text = true, .optional = 1},
                                     {"reason", "Reason", .is_text = true, .optional = 2},
                                     {"catch", "Catch", .is_text = true, .optional = 3},
                                     {"edits", "Edits", .is_text = true, .is_code = true, .optional = 4}};
    Table *table = report_table(sheet->report, name, title);
    if (table) {
        table_add_columns(table, columns, G_N_ELEMENTS(columns));
        table->empty = sheet_why_none(sheet);
    }
    return table;
}

static void add_tables(const AdviceSheet *sheet) {
    const GArray *moves = sheet->advice->moves;
    const GArray *steps = sheet->advice->steps;
    Table *table = add_table(sheet, "moves", "Each move alone");
    for (guint i = 0; table && i < moves->len; i++)
        add_move(sheet, table, move_at(moves, i), true, move_at(moves, i)->estimated);
    table = add_table(sheet, "combination", "Best combination, step by step");
    /* Steps that were costed together show their saving once, on the last. */
    for (guint i = 0, first = 0; table && i < steps->len; i++) {
        bool is_last = i + 1 == steps->len || move_at(steps, i + 1)->after != move_at(steps, i)->after;
        add_move(sheet, table, move_at(steps, i), is_last, any_estimated(move_at(steps, first), i + 1 - first));
        if (!is_last || first < i)
            ((Row *)table->rows->pdata[i])->note =
                "Small steps of one kind are costed together; the last shows what they all save.";
        first = is_last ? i + 1 : first;
    }
    if (table && !sheet->is_for_script)
        sheet_add_gaps(sheet, table, steps, 2, 5);
    const GArray *tests = sheet->advice->worth_testing;
    table = add_table(sheet, "testing", "Worth testing");
    if (table)
        table->empty = "No move waits on a test.";
    for (guint i = 0; table && i < tests->len; i++)
        add_move(sheet, table, move_at(tests, i), true, move_at(tests, i)->estimated);
}

static void add_figures(const AdviceSheet *sheet) {
    Report *report = sheet->report;
    const Advice *advice = sheet->advice;
    Num saving = sheet_steps_saving(sheet, advice->steps);
    Move best =
        advice->moves->len ? *move_at(advice->moves, 0) : (Move){.before = advice->total, .after = advice->total};
    report_money(report, "saving", "Saving of the best combination", saving);
    report_money(report, "total", "Total after it",
                 sheet_total(sheet, advice->combined, "forecast after", saving.estimated || sheet->is_estimated));
    report_money(report, "forecast", "Total now", sheet_total(sheet, advice->total, "forecast", sheet->is_estimated));
    report_money(report, "best_saving", "Most that one move takes off the total",
                 sheet_saving(sheet, best.before, best.after, best.estimated));
    report_figure(report, "count", "Moves listed",
                  cell_number(num_fact(report->trace, advice->moves->len, UNIT_NONE, "moves",
                                       "each lowers the forecast by itself")));
    report_money(report, "upfront", "Cash up front for the best combination",
                 sheet_upfront(sheet, (const Move *)advice->steps->data, advice->steps->len));
    report_figure(report, "proved", "No combination saves more", cell_text(advice->is_proved ? "yes" : "unknown"));
}

static void add_plan_figures(const AdviceSheet *sheet) {
    const GArray *steps = sheet->agenda->steps;
    Num saving = sheet_steps_saving(sheet, steps);
    report_money(sheet->report, "plan.saving", "Saving of the plan of action", saving);
    report_money(sheet->report, "plan.total", "Total after the plan of action",
                 sheet_total(sheet, sheet->agenda->after, "forecast after", saving.estimated || sheet->is_estimated));
    report_money(sheet->report, "plan.upfront", "Cash up front for the plan of action",
                 sheet_upfront(sheet, (const Move *)steps->data, steps->len));
    g_autofree char *ticks = ticks_text(sheet->agenda->picks);
    report_figure(sheet->report, "plan.take", "Its ticks", cell_text(report_printf(sheet->report, "%s", ticks)))
        ->is_minor = true;
}

static void add_notes(const AdviceSheet *sheet) {
    const Plan *plan = sheet->plan;
    Notes *notes = &sheet->report->notes;
    const Item *settings = plan_find(plan, &advice_settings, NULL);
    g_auto(GStrv) regions = rules_list(plan, ADVICE_REGIONS);
    g_auto(GStrv) pinned = rules_list(plan, ADVICE_PIN);
    g_autoptr(GArray) ranges = risk_inputs(plan);
    g_autoptr(GError) too_large = NULL;
    if (!risk_check_size(plan, ranges, &too_large))
        notes_add(notes, NOTE_WARNING, NULL, -1, "Purchases are sized on the forecast alone: %s", too_large->message);
    for (char **region = regions; *region; region++)
        if (!book_region(plan->book, *region, NULL))
            notes_add(notes, NOTE_WARNING, settings, ADVICE_REGIONS, "%s has no prices in %s", plan->book->name,
                      *region);
    for (char **name = pinned; *name; name++) {
        bool is_known = false;
        for (int i = 0; i < plan->item_count && !is_known; i++)
            is_known = rules_have((char *[]){*name, NULL}, plan->items[i].name);
        if (!is_known)
            notes_add(notes, NOTE_WARNING, settings, ADVICE_PIN, "%s is pinned, but no item has that name", *name);
    }
}

static void warn_of_ticks(const AdviceSheet *sheet) {
    const GArray *picks = sheet->agenda->unanswered;
    g_autoptr(GString) keys = g_string_new(NULL);
    for (guint i = 0; i < picks->len; i++) {
        g_autofree char *key = tick_key(*tick_at(picks, i));
        if (tick_at(picks, i)->type != MOVE_COMMITMENT)
            g_string_append_printf(keys, "%s%s", keys->len ? ", " : "", key);
    }
    if (keys->len)
        notes_add(&sheet->report->notes, NOTE_WARNING, plan_find(sheet->plan, &advice_settings, NULL), ADVICE_TAKE,
                  "ticked, but left out: %s. The item has no such move, or it cannot start in that month", keys->str);
}

static void *run_search(const Plan *plan, const gint *cancelled) {
    return agenda_new(plan, cancelled);
}

static void *improve_search(const Plan *plan, const void *last, const gint *cancelled) {
    return agenda_improve(plan, last, cancelled);
}

static bool is_final(const void *agenda) {
    return ((const Agenda *)agenda)->is_final;
}

static void free_search(void *agenda) {
    agenda_free(agenda);
}

/* An argument, which only the explorer gives, unfolds the trifles. */
static bool build(Report *report, const Request *request, GError **error) {
    if (!ledger_check(request->ledger, error) || !size_check_search(request->plan, error))
        return false;
    g_autoptr(Agenda) own = request->worked ? NULL : agenda_new(request->plan, NULL);
    const Agenda *agenda = request->worked ? request->worked : own;
    if (!agenda)
        return fail(error, "the search for advice was stopped");
    AdviceSheet sheet = {report,
                         request->plan,
                         agenda,
                         agenda->advice,
                         .is_estimated = ledger_total(request->ledger, VIEW_AMORTIZED).estimated,
                         .has_adjustments = request->ledger->line_count > request->ledger->item_count,
                         .is_for_script = request->is_for_script,
                         .is_unfolded = request->is_for_script || (request->arguments && *request->arguments)};
    report->title = "Advice";
    report->verdict = advice_verdict(&sheet);
    warn_of_ticks(&sheet);
    /* A script that names no table goes on getting `moves`, unless it asks for a plan of action. */
    bool plan_leads = !request->is_for_script || agenda_is_set(request->plan->document);
    if (sheet.advice->unlisted)
        report->subtitle = report_printf(report, "%d smaller moves not costed alone", sheet.advice->unlisted);
    add_figures(&sheet);
    add_plan_figures(&sheet);
    if (plan_leads)
        advice_add_plan_table(&sheet);
    add_tables(&sheet);
    if (!plan_leads)
        advice_add_plan_table(&sheet);
    add_notes(&sheet);
    report_figures_table(report);
    return true;
}

static const SlowWork search = {size_suits_search, run_search, free_search, .improve = improve_search,
                                .is_final = is_final};

const Screen advice_screen = {"advise", "What should we change?", .build = build, .slow = &search};

/* The plan of action and the ranked moves, with the reason and the catch of those at the cursor. */
#include "core/base/cost.h"
#include "core/plan/ambiguity.h"
#include "core/plan/billed.h"
#include "screens/plan/advice/advice.h"
#include "tui/app/dialog.h"
#include "tui/pages/pages.h"
#include "tui/widgets/report_pane.h"

enum { DETAIL_HEIGHT = 6, LABEL_WIDTH = 7, WIDE_SCREEN = 150, WIDE_TABLE = 108 };

static const char NO_MOVE[] = "There is no move here to try.";
static const char STILL_WORKING[] = "The advice is still being worked out.";

static const Mode table_mode;

static ReportPane *pane_of(const App *app) {
    return app_state(app, &advice_page);
}

static void enter(App *app) {
    pane_of(app)->screen = &advice_screen;
    pane_of(app)->mode = app->focus = &table_mode;
}

static bool shows_plan(const App *app) {
    return !pane_of(app)->table;
}

/* A row's text under the column with this key, or NULL. */
static const char *text_under(const Table *table, const Row *row, const char *key) {
    for (int i = 0; row && i < table_width(table); i++)
        if (g_str_equal(table_column(table, i)->key, key))
            return row->cells[i].text;
    return NULL;
}

/* The row under the cursor, if it is a move. */
static const Row *move_row(App *app) {
    const Row *row = report_pane_row(app, pane_of(app));
    return text_under(report_pane_table(app, pane_of(app)), row, "catch") ? row : NULL;
}

/* What is on screen, which may be a first answer or for the plan as it was; or NULL. */
static const Agenda *shown_agenda(App *app) {
    Request request = session_request(app->session);
    report_pane_report(app, pane_of(app));
    return job_slot_aim(&pane_of(app)->jobs, &request) ? request.worked : NULL;
}

/* The ticks as the last key left them, even while their saving is being worked out. */
static GArray *current_picks(App *app, const Agenda *agenda) {
    const Step *take = plan_find(app_plan(app), &advice_settings, NULL)->values[ADVICE_TAKE].steps;
    g_autofree char *text = take->present ? g_strdup(take->text) : ticks_text(agenda->picks);
    return ticks_parse(text, NULL);
}

/* The ticks that a row of the plan of action stands for. */
static GArray *row_picks(const Agenda *agenda, const Row *row) {
    GArray *picks = ticks_new();
    bool is_fold = g_strcmp0(row->id, ADVICE_TRIFLES) == 0;
    for (guint i = 0; row->id && i < agenda->lines->len; i++) {
        const AgendaLine *line = agenda_line(agenda, i);
        if (is_fold ? line->part == PART_TRIFLES : g_strcmp0(line->key, row->id) == 0)
            ticks_put(picks, tick_of(line->move));
    }
    return picks;
}

static bool has_any(const GArray *picks, const GArray *wanted) {
    for (guint i = 0; i < wanted->len; i++)
        if (ticks_find(picks, *tick_at(wanted, i)) >= 0)
            return true;
    return false;
}

static ReportPane *settle(App *app) {
    ReportPane *pane = report_pane_settle(app, pane_of(app));
    const Agenda *agenda = shows_plan(app) ? shown_agenda(app) : NULL;
    g_clear_pointer(&pane->view.marked, g_ptr_array_unref);
    if (!agenda)
        return pane;
    g_autoptr(GArray) picks = current_picks(app, agenda);
    g_autoptr(GArray) trifles = row_picks(agenda, &(Row){.id = ADVICE_TRIFLES});
    pane->view.marked = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < picks->len; i++)
        g_ptr_array_add(pane->view.marked, tick_key(*tick_at(picks, i)));
    for (guint i = 0; i < agenda->lines->len && !pane->jobs.is_behind; i++)
        if (agenda_line(agenda, i)->is_ticked)
            g_ptr_array_add(pane->view.marked, g_strdup(agenda_line(agenda, i)->key));
    if (has_any(picks, trifles))
        g_ptr_array_add(pane->view.marked, g_strdup(ADVICE_TRIFLES));
    return pane;
}

/* ---- Drawing ---- */

static void draw_labelled(App *app, Rect *rect, const char *label, const char *text, Look look) {
    Rect body = *rect;
    canvas_paragraph(&app->canvas, rect_cut_left(&body, LABEL_WIDTH), label, LOOK_MUTED);
    rect_cut_top(rect, canvas_paragraph(&app->canvas, body, text, look));
}

static void draw_rules(App *app, Rect *rect) {
    g_autoptr(GString) text = g_string_new(NULL);
    const Item *settings = plan_find(app_plan(app), &advice_settings, NULL);
    for (int field = 0; field <= ADVICE_REGIONS; field++) {
        const Step *step = settings->values[field].steps;
        if (step->present)
            g_string_append_printf(text, "%s%s: %s", text->len ? " · " : "", advice_settings.fields[field].label,
                                   step->text);
    }
    if (text->len)
        canvas_paragraph(&app->canvas, rect_padded(rect_cut_bottom(rect, 1)), text->str, LOOK_MUTED);
}

static void draw_reasons(App *app, Rect *rect, const Table *table, const Row *row, bool is_current) {
    draw_labelled(app, rect, "Why", text_under(table, row, "reason"), is_current ? LOOK_PLAIN : LOOK_MUTED);
    draw_labelled(app, rect, "Catch", text_under(table, row, "catch"), is_current ? LOOK_WARNING : LOOK_MUTED);
}

static char *row_heading(const Table *table, const Row *row) {
    const char *item = row->item ? text_under(table, row, "item") : NULL;
    const char *risk = text_under(table, row, "risk");
    return g_strdup_printf("%s%s%s%s", item ? item : "", item ? ": " : "", row->cells[0].text,
                           risk ? label_printf(", %s risk", risk).text : "");
}

static int reasons_height(const Table *table, const Row *row, int width) {
    return paragraph_height(text_under(table, row, "reason"), width - LABEL_WIDTH) +
           paragraph_height(text_under(table, row, "catch"), width - LABEL_WIDTH);
}

/* The move under the cursor, and as many of those after it as fit whole. */
static void draw_cards(App *app, Rect rect, const Table *table) {
    rect = rect_padded(canvas_box(&app->canvas, rect, "Reasons and catches", NULL, false));
    for (int i = pane_of(app)->view.row; i < table_height(table); i++) {
        const Row *row = table_row(table, i);
        bool is_current = i == pane_of(app)->view.row;
        if (!text_under(table, row, "catch"))
            continue;
        g_autofree char *heading = row_heading(table, row);
        if (!is_current && paragraph_height(heading, rect.width) + reasons_height(table, row, rect.width) > rect.height)
            return;
        rect_cut_top(&rect, canvas_paragraph(&app->canvas, rect, heading, is_current ? LOOK_ACCENT : LOOK_PLAIN));
        draw_reasons(app, &rect, table, row, is_current);
        rect_cut_top(&rect, 1);
    }
}

static void draw(App *app, Rect rect) {
    draw_rules(app, &rect);
    const Table *table = report_pane_table(app, pane_of(app));
    const Row *row = move_row(app);
    if (row)
        app_advise(app, shows_plan(app) ? "Tick moves and give each a month; keeping them makes a what-if."
                                        : "Trying a move makes a what-if; the base plan stays as it is.");
    if (rect.width >= WIDE_SCREEN && table && table_height(table) && text_under(table, table_row(table, 0), "move")) {
        Rect cards = rect;
        rect = rect_cut_left(&cards, MAX(WIDE_TABLE, rect.width * 2 / 3));
        draw_cards(app, cards, table);
    } else if (row) {
        g_autofree char *heading = row_heading(table, row);
        int height = CLAMP(reasons_height(table, row, rect.width - 4) + 2, DETAIL_HEIGHT,
                           MAX(DETAIL_HEIGHT, rect.height * 2 / 5));
        Rect detail = rect_padded(canvas_box(&app->canvas, rect_cut_bottom(&rect, height), heading, NULL, false));
        draw_reasons(app, &detail, table, row, true);
    }
    report_pane_draw(app, pane_of(app), rect);
}

/* ---- Ticks ---- */

/* NULL goes back to the advised ticks. */
static bool set_picks(App *app, const GArray *picks, const char *change, GError **error) {
    g_autofree char *text = picks ? ticks_text(picks) : NULL;
    g_autoptr(Document) draft = session_draft(app->session);
    agenda_unset(draft);
    if (text)
        section_put(document_ensure(draft, &advice_settings, NULL, NULL), advice_settings.fields[ADVICE_TAKE].key,
                    text);
    return session_commit(app->session, draft, change, 0, error);
}

/* The ticks of the row under the cursor; NULL, with the reason, if it has none. Ticks start from the final advice. */
static GArray *cursor_picks(App *app, GError **error) {
    const Agenda *agenda = shown_agenda(app);
    const Row *row = move_row(app);
    if (!agenda || !agenda->is_final)
        fail(error, "%s", pane_of(app)->jobs.is_behind ? STILL_WORKING : "There is no move here to tick.");
    else if (!row)
        fail(error, "There is no move here to tick.");
    else
        return row_picks(agenda, row);
    return NULL;
}

static void toggle_tick(App *app, int unused) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) wanted = cursor_picks(app, &error);
    if (!wanted) {
        app_say(app, "%s", error ? error->message : NO_MOVE);
        return;
    }
    g_autoptr(GArray) picks = current_picks(app, shown_agenda(app));
    bool was_ticked = has_any(picks, wanted);
    for (guint i = 0; i < wanted->len; i++) {
        int index = ticks_find(picks, *tick_at(wanted, i));
        if (index >= 0)
            g_array_remove_index(picks, (guint)index);
        else if (!was_ticked)
            ticks_put(picks, *tick_at(wanted, i));
    }
    set_picks(app, picks, was_ticked ? "Untick a move" : "Tick a move", &error);
    app_check(app, error);
}

static bool take_month(App *app, const Dialog *dialog, const char *value, GError **error) {
    g_autoptr(GArray) wanted = cursor_picks(app, error);
    Month from = 0;
    if (!wanted || (g_ascii_isdigit(*value) && !month_parse(value, &from, error)))
        return false;
    g_autoptr(GArray) picks = current_picks(app, shown_agenda(app));
    for (guint i = 0; i < wanted->len; i++) {
        Pick pick = *tick_at(wanted, i);
        pick.from = from;
        ticks_put(picks, pick);
    }
    return set_picks(app, picks, "A move's start", error);
}

static void ask_month(App *app, int unused) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) wanted = cursor_picks(app, &error);
    if (!wanted || !wanted->len) {
        app_say(app, "%s", error ? error->message : NO_MOVE);
        return;
    }
    g_autoptr(GArray) picks = current_picks(app, shown_agenda(app));
    int index = ticks_find(picks, *tick_at(wanted, 0));
    bool buys = tick_at(wanted, 0)->type == MOVE_COMMITMENT;
    Dialog *dialog = dialog_open(app, DIALOG_LIST, "Start in which month?", take_month);
    dialog_add_choice(dialog, buys ? "The best month" : "At once", NULL, NULL);
    for (Month month = plan_first_unbilled(app_plan(app)) + !buys; month <= plan_last_month(app_plan(app)); month++) {
        if (index >= 0 && tick_at(picks, (guint)index)->from == month)
            dialog->selected = (int)dialog->choices->len;
        dialog_add_choice(dialog, month_iso(month).text, NULL, NULL)->words = g_strdup(month_name(month).text);
    }
}

enum { TICK_ADVISED, TICK_NONE };

static void tick_all(App *app, int which) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) none = which == TICK_NONE ? ticks_new() : NULL;
    set_picks(app, none, none ? "Untick every move" : "Tick the advised moves", &error);
    app_check(app, error);
}

static void toggle_fold(App *app, int unused) {
    ReportPane *pane = pane_of(app);
    bool was_unfolded = pane->arguments != NULL;
    g_strfreev(pane->arguments);
    pane->arguments = was_unfolded ? NULL : g_strdupv((char *[]){(char *)ADVICE_TRIFLES, NULL});
    report_pane_reset(pane);
}

/* ---- What-ifs ---- */

/* Opens the what-if that is the document's last section, and says what its moves save. */
static bool open_whatif(App *app, const Document *document, const Move *moves, guint count, GError **error) {
    Num before = num(money_usd(moves[0].before));
    Num amount = cost_change(before, num(money_usd(moves[count - 1].after)));
    bool loses = amount.value < 0;
    amount = loses ? cost_saved(amount) : amount;
    Label share = format_rounded(cost_share(amount, before).value, UNIT_SHARE, NULL);
    for (guint i = 0; i < count; i++)
        amount.estimated |= moves[i].estimated;
    const Section *whatif = document_at(document, document_count(document) - 1);
    if (!session_commit_document(app->session, document, whatif->name, "Advice as a what-if", whatif->id, error))
        return false;
    app_say(app, "The what-if %s %s (%s). Press %d to see how, %s for the base plan, or %s to undo.",
            loses ? "adds" : "saves", app_money(app, amount).text, share.text, app_tab_number(app, &whatif_page),
            app_key_for(app, ACTION_WHATIFS).text, app_key_for(app, ACTION_UNDO).text);
    return true;
}

static bool try_moves(App *app, const char *name, const Move *moves, guint count, GError **error) {
    g_autoptr(Document) own = session_own_draft(app->session);
    g_autoptr(Document) document = advice_whatif(own, app->session->whatif, name, moves, count, error);
    return document && open_whatif(app, document, moves, count, error);
}

static const Agenda *final_agenda(App *app, GError **error) {
    const Agenda *agenda = shown_agenda(app);
    if (agenda && !pane_of(app)->jobs.is_behind)
        return agenda;
    fail(error, "%s", pane_of(app)->jobs.is_behind ? STILL_WORKING : NO_MOVE);
    return NULL;
}

static bool take_name(App *app, const Dialog *dialog, const char *value, GError **error) {
    const Agenda *agenda = final_agenda(app, error);
    g_autoptr(Document) own = session_own_draft(app->session);
    g_autoptr(Document) document =
        agenda ? advice_keep(own, app->session->whatif, *value ? value : NULL, agenda, error) : NULL;
    return document && open_whatif(app, document, move_at(agenda->steps, 0), agenda->steps->len, error);
}

static void ask_name(App *app, int unused) {
    g_autoptr(GError) error = NULL;
    const Agenda *agenda = final_agenda(app, &error);
    if (!agenda || !agenda->steps->len) {
        app_say(app, "%s", error ? error->message : "No move is ticked.");
        return;
    }
    g_autofree char *name = advice_plan_name(agenda);
    dialog_set_text(dialog_open_prompt(app, "Keep as the what-if", name, take_name),
                    "The ticked moves become a what-if; the base plan stays as it is.");
}

enum { ONE_MOVE, COMBINATION };

static void make_whatif(App *app, int extent) {
    g_autoptr(GError) error = NULL;
    const Agenda *agenda = final_agenda(app, &error);
    if (!agenda || (extent == ONE_MOVE ? !move_row(app) : !agenda->advice->steps->len)) {
        app_say(app, "%s", error ? error->message : NO_MOVE);
        return;
    }
    const Advice *advice = agenda->advice;
    const char *table = pane_of(app)->table;
    guint row = (guint)pane_of(app)->view.row;
    if (extent == COMBINATION)
        try_moves(app, "Best combination", move_at(advice->steps, 0), advice->steps->len, &error);
    else if (g_strcmp0(table, "combination") == 0) /* a step was worked out on top of those before it */
        try_moves(app, NULL, move_at(advice->steps, 0), row + 1, &error);
    else
        try_moves(app, NULL, move_at(g_strcmp0(table, "moves") == 0 ? advice->moves : advice->worth_testing, row), 1,
                  &error);
    app_check(app, error);
}

static bool take_cut(App *app, const Dialog *dialog, const char *value, GError **error) {
    double share = 0;
    if (!ambiguity_parse_number(value + (*value == '-'), UNIT_SHARE, &share, error))
        return false;
    if (!(share > 0 && share <= 1))
        return fail(error, "type a share of the total above 0%% and up to 100%%, such as 25%%");
    const Agenda *agenda = final_agenda(app, error);
    if (!agenda)
        return false;
    const Advice *advice = agenda->advice;
    if (advice->total - advice->combined < MAX(1, money_cents(share * money_usd(advice->total))))
        return fail(error, "%s. For more, use less: Levers solves for -%s", advice_reach_words(advice).text,
                    format_full(share, UNIT_SHARE).text);
    g_autoptr(Document) draft = session_draft(app->session);
    agenda_unset(draft);
    section_put(document_ensure(draft, &advice_settings, NULL, NULL), advice_settings.fields[ADVICE_CUT].key,
                format_full(share, UNIT_SHARE).text);
    g_clear_pointer(&pane_of(app)->table, g_free);
    return session_commit(app->session, draft, "A target for advice", 0, error);
}

static void ask_cut(App *app, int unused) {
    dialog_set_text(dialog_open_prompt(app, "Cut the total by", "10%", take_cut),
                    "Ticks the fewest and safest moves that save so much.");
}

/* ---- Rules ---- */

static bool toggle_rule(App *app, const Dialog *dialog, const char *value, GError **error) {
    const Field *field = &advice_settings.fields[dialog->number];
    g_autofree char *text = rules_toggled(app_plan(app), dialog->number, value);
    g_autofree char *change = g_strdup_printf("%s: %s", field->label, *text ? text : "none");
    g_autoptr(Document) draft = session_draft(app->session);
    section_put(document_ensure(draft, &advice_settings, NULL, NULL), field->key, text);
    return session_commit(app->session, draft, change, 0, error);
}

static void offer(Dialog *dialog, char *const *listed, const char *value, const char *detail, bool is_current) {
    if (is_current)
        dialog->selected = (int)dialog->choices->len;
    dialog_add_choice(dialog, value, detail, NULL)->is_ticked = rules_have(listed, value);
}

static void ask_rule(App *app, int field) {
    static const char *const titles[] = {"Leave which items as they are?", "Forbid which moves?",
                                         "Allow which regions?"};
    const Plan *plan = app_plan(app);
    const Row *row = move_row(app);
    g_auto(GStrv) listed = rules_list(plan, field);
    Dialog *dialog = dialog_open(app, DIALOG_LIST, titles[field], toggle_rule);
    dialog->has_ticks = true;
    dialog->number = field;
    for (const Item *item = plan->items; field == ADVICE_PIN && item < plan->items + plan->item_count; item++)
        if (item->kind->role == KIND_ITEM)
            offer(dialog, listed, item->name, item->kind->label, row && row->item == item->id);
    for (MoveType type = 0; field == ADVICE_FORBID && type < MOVE_TYPE_COUNT; type++)
        offer(dialog, listed, move_names[type], move_help[type],
              row && row->id && g_str_has_prefix(row->id, move_names[type]));
    for (guint i = 0; field == ADVICE_REGIONS && i < plan->book->regions->len; i++)
        offer(dialog, listed, plan->book->regions->pdata[i], NULL, false);
    /* What is listed but no longer exists must be there to be unticked. */
    for (char **name = listed; *name; name++) {
        bool is_offered = false;
        for (guint i = 0; i < dialog->choices->len; i++)
            is_offered |= rules_have((char *[]){*name, NULL}, g_array_index(dialog->choices, DialogChoice, i).value);
        if (!is_offered)
            offer(dialog, listed, *name, "not found", false);
    }
}

static bool shows_ranking(const App *app) {
    return !shows_plan(app);
}

static const Action actions[] = {
    {"Space", "tick", "Tick or untick this move", toggle_tick, 0, shows_plan},
    {"m", "month", "Choose the month in which this move starts", ask_month, 0, shows_plan},
    {"Enter", "keep", "Keep the ticked moves as a what-if", ask_name, 0, shows_plan},
    {"Enter", "try", "Make this move, or the steps up to this one, a what-if", make_whatif, ONE_MOVE, shows_ranking},
    {"a", "+advised", "Tick the advised moves", tick_all, TICK_ADVISED, shows_plan},
    {"n", "+none", "Untick every move", tick_all, TICK_NONE, shows_plan},
    {"z", "+unfold", "Unfold or fold the small moves", toggle_fold, 0, shows_plan},
    {"b", "+try best", "Make the best combination a what-if", make_whatif, COMBINATION},
    {"c", "cut by %", "Tick the fewest moves that cut the total by a share", ask_cut},
    {"i", "pin", "Choose items to leave as they are", ask_rule, ADVICE_PIN},
    {"f", "forbid", "Choose kinds of move to leave out", ask_rule, ADVICE_FORBID},
    {"r", "+regions", "Choose regions that items may move to", ask_rule, ADVICE_REGIONS},
    {0},
};

static const Mode table_mode = {"In the advice", actions, &report_pane_mode};

const Page advice_page = {.title = "Advice",
                          .question = "What should we change?",
                          .state_size = sizeof(ReportPane),
                          .enter = enter,
                          .settle = settle,
                          .draw = draw,
                          .clear = report_pane_clear};

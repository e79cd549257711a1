/* The advice in a few sentences: what to do, what it saves, the cash that it takes, and how sure that is. */
#include "core/analysis/fleets.h"
#include "screens/plan/advice/sheet.h"

Label advice_reach_words(const Advice *advice) {
    double percent = advice->total ? advice_most_percent_saved(advice) : 0;
    return label_printf(advice->is_proved ? "these moves save %g%% at most" : "the best combination found saves %g%%",
                        percent);
}

void advice_say_before_buying(const Agenda *agenda, const Covered *covered, GString *text) {
    idle_fleet_say(covered->idle.name.text, covered->idle.share, text);
    const Move *move = agenda ? agenda_move_to_settle(agenda, covered) : NULL;
    if (move)
        g_string_append_printf(text, " Before buying, %s \"%s\" for %s: it changes the usage bought for.",
                               move->to_test ? "test" : "decide on", move->title, move->name);
}

static Label money_words(const AdviceSheet *sheet, Num amount) {
    return amount_words(amount, UNIT_MONEY, sheet->report->currency);
}

/* "3 moves and 1 purchase". */
static Label count_words(const GArray *steps) {
    guint purchases = advice_count_purchases(steps);
    guint moves = steps->len - purchases;
    Label moved = label_printf("%u move%s", moves, moves == 1 ? "" : "s");
    Label bought = label_printf("%u purchase%s", purchases, purchases == 1 ? "" : "s");
    if (moves && purchases)
        return label_printf("%s and %s", moved.text, bought.text);
    return moves ? moved : bought;
}

static Label cash_words(const AdviceSheet *sheet) {
    const GArray *steps = sheet->agenda->steps;
    Num cash = sheet_upfront(sheet, move_at(steps, 0), steps->len);
    return cash.value > 0 ? label_printf("%s", money_words(sheet, cash).text) : (Label){"no cash"};
}

static void say_saving(const AdviceSheet *sheet, GString *text) {
    const GArray *steps = sheet->agenda->steps;
    Num saving = sheet_steps_saving(sheet, steps);
    Num total = sheet_total(sheet, sheet->advice->total, "forecast", sheet->is_estimated);
    Num after = sheet_total(sheet, sheet->agenda->after, "forecast after", saving.estimated || sheet->is_estimated);
    bool loses = saving.value < 0;
    Num amount = loses ? cost_saved(saving) : saving;
    g_string_append_printf(text, "%s %s%s %s %s %s (%.1f%%), %s %s, with %s up front.", count_words(steps).text,
                           loses ? "add" : "save", steps->len == 1 ? "s" : "", money_words(sheet, amount).text,
                           loses ? "to" : "of", money_words(sheet, total).text, 100 * sheet_share(sheet, amount).value,
                           loses ? "making" : "leaving", money_words(sheet, after).text, cash_words(sheet).text);
    advice_say_before_buying(sheet->agenda, &sheet->agenda->taken->covered, text);
    guint outlasting = agenda_outlasting(sheet->agenda, sheet->plan);
    if (outlasting)
        g_string_append_printf(text, " %u purchase%s past the plan's end.", outlasting,
                               outlasting == 1 ? " runs" : "s run");
    guint untested = 0;
    for (guint i = 0; i < steps->len; i++)
        untested += move_at(steps, i)->to_test != NULL;
    Cents estimated = agenda_estimated(sheet->agenda);
    if (untested)
        g_string_append_printf(text, " %u of them must be tested first.", untested);
    else if (estimated > 0 && estimated < sheet->advice->total - sheet->agenda->after)
        g_string_append_printf(text, " %s of the saving rests on estimates (~).",
                               money_words(sheet, num(money_usd(estimated))).text);
    else if (saving.estimated)
        g_string_append(text, " It rests on estimates (~).");
}

static void say_standing(const AdviceSheet *sheet, GString *text) {
    const Advice *advice = sheet->advice;
    if (!sheet->agenda->is_final)
        g_string_append(text, " This is a first answer; the search goes on.");
    else if (advice->combined < sheet->agenda->after)
        g_string_append_printf(text, " All the advice saves %s.",
                               money_words(sheet, sheet_steps_saving(sheet, advice->steps)).text);
    else if (sheet->agenda->source == AGENDA_ADVISED && advice->steps->len)
        g_string_append(text, advice->is_proved ? " No combination saves more, trifles aside."
                                                : " It is the best combination found.");
    guint count = advice->worth_testing->len;
    if (count && sheet->agenda->source == AGENDA_ADVISED)
        g_string_append_printf(text, " Not counted: %u move%s worth testing.", count, count == 1 ? "" : "s");
}

const char *advice_verdict(const AdviceSheet *sheet) {
    const Agenda *agenda = sheet->agenda;
    g_autoptr(GString) text = g_string_new(NULL);
    Label target = format_full(agenda->target, UNIT_SHARE);
    if (agenda->source == AGENDA_TICKED)
        g_string_append(text, "As ticked, ");
    else if (agenda->source == AGENDA_TARGET)
        g_string_append_printf(text, "To cut %s: ", target.text);
    else if (agenda->source == AGENDA_OUT_OF_REACH && agenda->is_final)
        g_string_append_printf(text, "A cut of %s is not reached: %s. ", target.text,
                               advice_reach_words(sheet->advice).text);
    if (agenda->steps->len)
        say_saving(sheet, text);
    else if (agenda->source == AGENDA_TICKED)
        g_string_append(text, "nothing changes.");
    else
        g_string_append(text, agenda->is_final ? "No allowed move lowers the total." : "No move is found yet.");
    say_standing(sheet, text);
    return report_printf(sheet->report, "%s", text->str);
}

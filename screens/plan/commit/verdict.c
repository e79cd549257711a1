/* What to buy, in words. */
#include "core/analysis/commit/ladder.h"
#include "core/items/commitment/commitment.h"
#include "core/prices/option_words.h"
#include "screens/plan/advice/advice.h"
#include "screens/plan/commit/commit.h"
#include "screens/report/exchange.h"

static const char *why_nothing(const CommitSheet *sheet) {
    const CommitAdvice *advice = sheet->advice;
    Option option = advice->terms.option;
    if (!advice->has_usage)
        return "The plan has no on-demand usage that a commitment could cover.";
    if (advice->is_on_credits)
        return "Buy nothing: credits pay for this usage to the end of the plan.";
    if (option != ANY_OPTION && option_years(option) > advice->terms.most_years)
        return "A three-year term is longer than the limit of one year.";
    if (advice->minimum_binds && !advice->ladder->len)
        return "Buy nothing: the plan is short of its minimum spend, so a saving would be owed anyway.";
    if (!advice->purchases->len && advice->has_sagemaker &&
        (option == ANY_OPTION || option_program(option) == PROGRAM_MSP))
        return "No SageMaker Savings Plan rate is known for this usage. Set commit.msp_discount to the share off in "
               "your offer, and a plan will be sized.";
    if (!advice->purchases->len)
        return report_printf(sheet->report, "%s has no rate for %s on this plan's usage, so nothing can be sized.",
                             sheet->plan->book->name, option == ANY_OPTION ? "any commitment" : option_words(option));
    return report_printf(
        sheet->report, "Buy nothing%s: no %scommitment%s would save enough to be worth signing%s.",
        advice->terms.is_month_fixed ? label_printf(" in %s", month_name(advice->terms.from).text).text : "",
        sheet->owned->len ? "further " : "", isfinite(advice->terms.most_upfront) ? " within the upfront limit" : "",
        g_array_index(advice->purchases, Purchase, 0).commitment.estimated ? ", at estimated rates" : "");
}

static Label dollars(const CommitSheet *sheet, Num usd) {
    return report_dollars(sheet->report, usd);
}

static Label upfront_words(const CommitSheet *sheet, const Purchase *purchases, guint count) {
    Num cash = purchases_upfront(purchases, count);
    return label_printf("%s up front", cash.value >= 0.005 ? dollars(sheet, cash).text : "nothing");
}

static void say_best(const CommitSheet *sheet, GString *text) {
    const CommitAdvice *advice = sheet->advice;
    const Purchase *purchase = commit_best(advice);
    const Commitment *best = &purchase->commitment;
    g_string_append_printf(text, "Buy %s in %s, with %s: it saves %s over %d months", commitment_words(best).text,
                           month_name(best->first).text, upfront_words(sheet, purchase, 1).text,
                           dollars(sheet, purchase_saving(purchase, NULL)).text, commitment_months(best));
    int beyond = best->last - plan_last_month(sheet->plan);
    if (beyond > 0)
        g_string_append_printf(text, " (%d of them past the plan's end)", beyond);
    if (fabs(purchase->worth - purchase->saving) >= 1)
        g_string_append_printf(text, ", worth %s today", dollars(sheet, purchase_worth(purchase, NULL)).text);
    if (advice->losing_draws > 0 && advice->draws > 1)
        g_string_append_printf(text, ", with a %.0f%% chance of a loss",
                               fmax(1, 100 * commit_chance_of_loss(advice, NULL).value));
    g_string_append(text, best->estimated ? ", at an estimated rate." : ".");
}

/* How wrong the forecast may be, and whether the simulations say anything of that. */
static void say_margin(const CommitSheet *sheet, GString *text) {
    const CommitAdvice *advice = sheet->advice;
    if (!commit_best(advice) || isnan(advice->safe_drop))
        return;
    const Commitment *best = &commit_best(advice)->commitment;
    Label which = advice->ladder->len > 1 ? label_printf("The %s purchase", commitment_words(best).text)
                                          : (Label){"The purchase"};
    g_string_append_printf(text, " %s loses money if usage falls by over %s%.0f%%", which.text,
                           best->estimated ? "~" : "", 100 * advice->safe_drop);
    if (!num_known(commit_chance_of_loss(advice, NULL)))
        g_string_append_printf(text, "; the plan gives %sthat usage no range, so the chance is unknown",
                               advice->ranged_share > 0 ? "most of " : "");
    else if (!advice->losing_draws)
        g_string_append_printf(text, ", as it does in none of %d simulations", advice->draws);
    g_string_append_c(text, '.');
}

static void say_ladder(const CommitSheet *sheet, GString *text) {
    const GArray *ladder = sheet->advice->ladder;
    if (!commit_best(sheet->advice) && ladder->len)
        g_string_append_printf(text, " The ladder buys from %s.",
                               month_name(g_array_index(ladder, Purchase, 0).commitment.first).text);
    if (!commit_best(sheet->advice) || ladder->len < 2)
        return;
    Purchase all = ladder_total(ladder);
    g_string_append_printf(text, " The ladder's %u purchases save %s in all, with %s.", ladder->len,
                           dollars(sheet, purchase_saving(&all, NULL)).text,
                           upfront_words(sheet, &g_array_index(ladder, Purchase, 0), ladder->len).text);
}

/* Where no flexible plan saves, the choices that bind less are on demand, and the best that takes no cash. */
static void note_on_demand(const CommitSheet *sheet, Num cost) {
    const GArray *purchases = sheet->advice->purchases;
    const Purchase *best = commit_best(sheet->advice);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "No plan that follows usage anywhere would save. Staying on demand gives up %s a year",
                    dollars(sheet, cost).text);
    for (const Purchase *other = best + 1; best->upfront_share > 0 && other < best + purchases->len; other++) {
        if (other->upfront_share > 0 || other->commitment.size <= 0)
            continue;
        g_string_append_printf(text, "; %s with nothing up front, %s", commitment_words(&other->commitment).text,
                               dollars(sheet, purchase_gives_up(best, other, NULL)).text);
        break;
    }
    notes_add(&sheet->report->notes, NOTE_REMARK, NULL, -1, "%s.", text->str);
}

void commit_note_alternatives(const CommitSheet *sheet) {
    const CommitAdvice *advice = sheet->advice;
    const Purchase *flexible = &advice->flexible;
    Notes *notes = &sheet->report->notes;
    Num cost = commit_flexibility_cost(advice, NULL);
    if (flexible->commitment.size > 0 && cost.value >= 0.5)
        notes_add(notes, NOTE_REMARK, NULL, -1, "The most flexible, %s with nothing up front, gives up %s a year%s.",
                  commitment_words(&flexible->commitment).text, dollars(sheet, cost).text,
                  advice->flexible_lacks_rates ? ", as it has no rate for some of this usage" : "");
    else if (cost.value >= 0.5)
        note_on_demand(sheet, cost);
    const Purchase *longer = &advice->longer;
    if (longer->commitment.size <= 0)
        return;
    Holding holding = holding_of_purchase(longer, advice->discount_factor, NULL);
    Remainder rest = holding_remainder(&holding, plan_last_month(sheet->plan) + 1, NULL);
    notes_add(notes, NOTE_REMARK, NULL, -1, "Three years (%s) would save %s a year, with %s %s after the plan ends.",
              commitment_words(&longer->commitment).text, dollars(sheet, purchase_yearly_saving(longer, NULL)).text,
              dollars(sheet, cost_together(rest.owed, rest.prepaid)).text,
              !rest.prepaid.value ? "still owed"
              : !rest.owed.value  ? "prepaid for"
                                  : "owed or prepaid");
}

const char *commit_verdict(const CommitSheet *sheet) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (sheet->moves)
        g_string_printf(text, "First make Advice's %s. ",
                        sheet->moves > 1 ? label_printf("%d moves", sheet->moves).text : "move");
    if (commit_best(sheet->advice))
        say_best(sheet, text);
    else
        g_string_append(text, why_nothing(sheet));
    say_ladder(sheet, text);
    if (sheet->advice->minimum_binds && sheet->advice->ladder->len)
        g_string_append(text, " The minimum spend caps the saving.");
    advice_say_before_buying(sheet->agenda, &sheet->advice->covered, text);
    if (!commit_follows_moves(sheet->plan) && sheet->advice->ladder->len)
        g_string_append(text, " It is sized on the plan as it stands: make any of Advice's moves before buying.");
    say_margin(sheet, text);
    return report_printf(sheet->report, "%s", text->str);
}

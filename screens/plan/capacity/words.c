/* What the capacity screen says of a way: its catch, its terms, and the verdict. */
#include "core/analysis/fleets.h"
#include "screens/plan/capacity/capacity.h"

/* What fits beside the figures in a wide terminal. */
enum { LONGEST_BRIEF_CATCH = 21 };

static Label money(const Report *report, Num amount) {
    return amount_words(amount, UNIT_MONEY, report->currency);
}

/* One of the amounts that follow from a way's cost, marked as that is. */
static Label part_money(const Report *report, const Way *way, double amount) {
    return money(report, way->estimated ? num_estimate(num(amount)) : num(amount));
}

static Label count_words(int count, const char *unit) {
    return label_printf("%d %s%s", count, unit, count == 1 ? "" : "s");
}

Label capacity_term(const Way *way) {
    if (way->option == OPTION_CAPACITY_BLOCK)
        return (Label){"booked"};
    if (way->is_committed)
        return (Label){"bought"};
    if (way->term_months == 0)
        return (Label){"none"};
    return way->term_months % 12 ? count_words(way->term_months, "month") : count_words(way->term_months / 12, "year");
}

/* "$1,200 up front, owed for 1 year". */
static const char *terms_of(Report *report, const Need *need, const Way *way) {
    if (need->is_paid)
        return "paid for already";
    Label paid = way->upfront > 0 ? money(report, way_upfront(way, NULL)) : (Label){"nothing"};
    bool is_whole = way->upfront > 0 && fabs(way->upfront - way_total(way, NULL).value) < 1;
    const char *cash = report_printf(report, "%s up front", is_whole ? "all" : paid.text);
    if (way->option == OPTION_CAPACITY_BLOCK && !need->days)
        return report_printf(report, "%s for each booking", cash);
    if (way->term_months)
        return report_printf(report, "%s, owed for %s", cash, capacity_term(way).text);
    bool may_bind = way->option == OPTION_CAPACITY_BLOCK || way->is_committed || (way->is_current && need->is_quoted);
    return way->upfront > 0 || may_bind ? cash : report_printf(report, "%s, no term", cash);
}

/* "leaves $80,000 of credits unused"; NULL if the way costs nothing besides its own price. */
static Catch side_effect(Report *report, const Way *way) {
    const struct {
        double amount;
        const char *before, *after, *brief;
    } effects[] = {
        {way->adjustments[ADJUSTMENT_SHORTFALL], "falls", "short of the minimum spend", "under minimum spend"},
        {way->adjustments[ADJUSTMENT_CREDITS], "leaves", "of credits unused", "leaves credits unused"},
        {way->stranded, "leaves", "idle that is paid for", "idles paid hours"}};
    Catch catch = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++) {
        if (effects[i].amount < 1)
            continue;
        const char *words = report_printf(report, "%s %s %s", effects[i].before,
                                          part_money(report, way, effects[i].amount).text, effects[i].after);
        catch = catch.whole ? (Catch){catch.brief, report_printf(report, "%s and %s", catch.whole, words)}
                            : (Catch){effects[i].brief, words};
    }
    return catch;
}

/* The whole of it in both places, if that is short enough. */
static Catch catch_or(Report *report, const char *whole, const char *brief) {
    whole = report_printf(report, "%s", whole);
    return (Catch){g_utf8_strlen(whole, -1) > LONGEST_BRIEF_CATCH ? brief : whole, whole};
}

/* A failure is "what: detail; way out", and the row's note has all three. */
static Catch failure_catch(Report *report, const char *failure) {
    const char *what = report_printf(report, "%.*s", (int)strcspn(failure, ":;"), failure);
    return (Catch){catch_or(report, what, "ruled out").brief,
                   report_printf(report, "%.*s", (int)strcspn(failure, ";"), failure)};
}

static const char *brief_objection(const Way *way) {
    if (way->type == WAY_SPOT)
        return "work must not stop";
    if (way->type == WAY_CLOUD)
        return "smaller machines";
    return way->term_months && !way->is_overruled ? "term is too long" : "not advised";
}

Catch capacity_catch(Report *report, const Way *way) {
    if (way->failure)
        return failure_catch(report, way->failure);
    if (way->objection)
        return catch_or(report, way->objection, brief_objection(way));
    Catch effect = side_effect(report, way);
    if (effect.whole)
        return effect;
    if (way->spilled > 0 && way_own_saving(way) <= 0)
        return catch_or(report, "saves only on other items", "saves only elsewhere");
    if (way->unused >= 0.01 * way->fixed && way->type == WAY_TERM)
        return catch_or(report, report_printf(report, "%.0f%% goes unused", 100 * fmin(way->unused / way->fixed, 1)),
                        NULL);
    if (way->leaves_sagemaker)
        return catch_or(report, report_printf(report, "no SageMaker; %s", way->drawback), "no SageMaker");
    return (Catch){way->drawback, way->drawback}; /* a literal, and short */
}

/* "$85,140 on its price + $17,968 on support - $5,000 on credits"; NULL if there is only the first. */
static const char *saving_sum(Report *report, const Capacity *capacity, const Way *way) {
    KnockOn parts[WAY_MOST_KNOCK_ONS];
    int count = way_knock_ons(way, parts);
    if (fabs(way_knock_on(way, NULL).value) < 1)
        return NULL;
    Num gap = way_gap(way, capacity, NULL);
    const char *sum = report_printf(report, "%s on its price", money(report, gap).text);
    for (int i = 0; i < count; i++)
        sum = report_printf(report, "%s %s %s on %s", sum, parts[i].saving < 0 ? "-" : "+",
                            part_money(report, way, fabs(parts[i].saving)).text, parts[i].name);
    return sum;
}

const char *capacity_row_note(Report *report, const Capacity *capacity, const Way *way) {
    if (way->failure)
        return report_printf(report, "Ruled out: %s.", way->failure);
    const char *catch = capacity_catch(report, way).whole;
    const char *terms = terms_of(report, &capacity->need, way);
    const char *sum = saving_sum(report, capacity, way);
    g_autoptr(GString) note = g_string_new(NULL);
    if (way->type == WAY_TERM) /* its row has room only for a short name */
        g_string_append_printf(note, "%c%s. ", g_ascii_toupper(*way->words), way->words + 1);
    if (*catch)
        g_string_append_printf(note, "%s: %s. ", way->objection ? "Not advised" : "Catch", catch);
    g_string_append_printf(note, "%c%s.", g_ascii_toupper(*terms), terms + 1);
    if (way->advice)
        g_string_append_printf(note, " %s", way->advice);
    if (sum && !way->objection)
        g_string_append_printf(note, " Plan saves %s.", sum);
    return report_printf(report, "%s", note->str);
}

static const char *data_words(Report *report, const Way *way) {
    if (!way->moves_data)
        return "";
    if (way->addition_count == 0)
        return " How much data would leave? None is counted.";
    return report_printf(report, " That counts %s for data sent out.", money(report, num(way->transfer)).text);
}

/* "$171,602 for 56 days". */
static const char *cost_words(Report *report, const Need *need, const Way *way) {
    return report_printf(report, "%s for %s", money(report, way_total(way, NULL)).text,
                         (need->days ? count_words(need->days, "day") : count_words(need->months, "month")).text);
}

/* "saving $85,140, or $108,263 with knock-on effects". */
static const char *saving_words(Report *report, const Capacity *capacity, const Way *way) {
    Num gap = way_gap(way, capacity, NULL);
    Label saving = money(report, way_saving(way, capacity, NULL));
    if (fabs(way_knock_on(way, NULL).value) < 1)
        return report_printf(report, "saving %s", saving.text);
    if (gap.value <= 0)
        return report_printf(report, "but saving %s with knock-on effects", saving.text);
    return report_printf(report, "saving %s, or %s with knock-on effects", money(report, gap).text, saving.text);
}

static const char *choice_words(Report *report, const Capacity *capacity) {
    const Need *need = &capacity->need;
    const Way *best = capacity_way(capacity, 0);
    if (!way_is_advised(best))
        return report_printf(report, "No way suits it: %s.", capacity_current(capacity)->objection);
    const char *cost = cost_words(report, need, best);
    if (need->is_paid)
        return report_printf(report, "Keep the block, at %s: it is paid for and cannot be cancelled, so no way saves.",
                             cost);
    if (best->is_current)
        return report_printf(report, "Keep %s, at %s: no way that suits the work saves on it.", best->words, cost);
    if (best->saving <= 0)
        return report_printf(report, "Today's spot is not advised: the work is not interruptible. Use %s: %s; %s.%s",
                             best->words, cost, terms_of(report, need, best), data_words(report, best));
    const char *effect = side_effect(report, best).whole;
    /* A move's catch is its data, which has a sentence of its own. */
    const char *catch = best->type == WAY_CLOUD ? "; a list price, so get a quote"
                        : best->moves_data      ? ""
                                                : report_printf(report, "; %s", best->drawback);
    return report_printf(report, "Use %s%s: %s, not today's %s, %s; %s%s.%s%s", best->words,
                         best->leaves_sagemaker ? ", without SageMaker" : "", cost,
                         money(report, way_total(capacity_current(capacity), NULL)).text,
                         saving_words(report, capacity, best), terms_of(report, need, best), catch,
                         data_words(report, best),
                         effect ? report_printf(report, " It %s, which is counted.", effect) : "");
}

const char *capacity_verdict(Report *report, const Capacity *capacity) {
    g_autoptr(GString) text = g_string_new(choice_words(report, capacity));
    if (capacity->need.is_quoted && !capacity_way(capacity, 0)->is_current)
        g_string_append(text, " " LEAVING_A_QUOTE);
    if (capacity->hold)
        g_string_append_printf(text, " Take no term here: %s", capacity->hold);
    if (capacity_way(capacity, 0)->type == WAY_TERM)
        idle_fleet_say(capacity->need.item->name, capacity->idle, text);
    return report_printf(report, "%s", text->str);
}

/* The next choice for someone who cannot leave AWS, or cannot pay ahead. */
static void note_fallback(Report *report, const Capacity *capacity) {
    const Way *best = capacity_way(capacity, 0);
    if (best->is_current || (!best->leaves_aws && best->upfront == 0))
        return;
    for (const Way *way = best; way < best + capacity->ways->len && way_is_advised(way); way++) {
        if (way->leaves_aws || (way->upfront > 0 && !best->leaves_aws))
            continue;
        notes_add(&report->notes, NOTE_REMARK, NULL, -1, "Best %s: %s, %s; %s.",
                  best->leaves_aws ? "on AWS" : "without cash", way->is_committed ? "as it is" : way->words,
                  money(report, way_total(way, NULL)).text, terms_of(report, &capacity->need, way));
        return;
    }
}

void capacity_add_notes(Report *report, const Capacity *capacity) {
    const Way *best = capacity_way(capacity, 0);
    const char *sum = way_is_advised(best) ? saving_sum(report, capacity, best) : NULL;
    if (sum)
        notes_add(&report->notes, NOTE_REMARK, NULL, -1, "%s is %s.",
                  money(report, way_saving(best, capacity, NULL)).text, sum);
    note_fallback(report, capacity);
}

#include "core/actuals/reforecast.h"

#include <string.h>

#include "core/base/containers.h"
#include "core/base/text.h"
#include "core/items/other/other.h"
#include "core/plan/billed.h"
#include "core/plan/edits.h"
#include "core/plan/settings.h"
#include "core/plan/value_text.h"

#define DIFFERENCE_SUFFIX ", run rate"

enum { RECENT_MONTHS = 3, MOST_TRIES = 4 };
static const double close_enough = 0.01;

/* ---- What is offered ---- */

static bool is_whole(const Plan *plan, Month month) {
    const BilledMonth *billed = month >= plan->start ? plan_billed(plan, month - plan->start) : NULL;
    return billed && billed->days == month_days(month);
}

static double cost_in(const Ledger *ledger, int line, Month month) {
    return money_usd(ledger_posting(ledger, line, month - ledger->plan->start)->cents[VIEW_AMORTIZED]);
}

static int compare_gaps(const void *a, const void *b) {
    double first = fabs(((const Reforecast *)a)->recent - ((const Reforecast *)a)->planned);
    double second = fabs(((const Reforecast *)b)->recent - ((const Reforecast *)b)->planned);
    return (first < second) - (first > second);
}

static void offer_clear(void *offer) {
    g_free(((Reforecast *)offer)->key);
}

static double mean_cost(const Ledger *ledger, int line, Month first, Month last) {
    return ledger_line_sum(ledger, VIEW_AMORTIZED, line, first - ledger->plan->start, last - first + 1).value /
           (last - first + 1);
}

/* The months before a line began to cost anything are no part of its mean. If it has risen or fallen in each month,
 * the mean lags behind, so only the last counts. */
static Month first_counted(const Ledger *ledger, int line, Month last) {
    Month oldest = last;
    while (oldest > last - RECENT_MONTHS + 1 && is_whole(ledger->plan, oldest - 1))
        oldest--;
    int trend = 0;
    for (Month month = oldest; month < last; month++) {
        double change = cost_in(ledger, line, month + 1) - cost_in(ledger, line, month);
        trend += (change > 0) - (change < 0);
    }
    while (oldest < last && cost_in(ledger, line, oldest) == 0)
        oldest++;
    return abs(trend) == RECENT_MONTHS - 1 ? last : oldest;
}

/* An item that is planned to grow, or to run only now and then, differs from next month's plan even when it is on
 * course. So at least half of that gap must show against the plan for the months billed. */
static bool is_off_course(const Reforecast *offer, double expected) {
    double gap = offer->recent - offer->planned;
    return fabs(gap) >= close_enough * offer->planned && (offer->recent - expected) / gap >= 0.5;
}

/* How the line that holds an item's difference from its plan is named, before any number. */
static char *difference_name(const char *name) {
    g_autofree char *stem = text_shorten(name, 60);
    return g_strconcat(stem, DIFFERENCE_SUFFIX, NULL);
}

/* With the differences that earlier reforecasts added, so that none is added twice. */
static double planned_in(const Ledger *ledger, const GArray *others, int line, Month month) {
    g_autofree char *name = difference_name(ledger->lines[line].name);
    double planned = cost_in(ledger, line, month);
    EACH(const int, other, others)
        if (g_str_has_prefix(ledger->lines[*other].name, name))
            planned += cost_in(ledger, *other, month);
    return planned;
}

static GArray *difference_lines(const Ledger *ledger) {
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(int));
    for (int line = 0; line < ledger->item_count; line++)
        if (ledger->lines[line].item->kind == &other_kind && strstr(ledger->lines[line].name, DIFFERENCE_SUFFIX))
            g_array_append_val(lines, line);
    return lines;
}

GArray *reforecast_offers(const Ledger *ledger) {
    const Plan *plan = ledger->plan;
    GArray *offers = g_array_new(FALSE, FALSE, sizeof(Reforecast));
    g_array_set_clear_func(offers, offer_clear);
    Month from = plan_first_unbilled(plan);
    Month last = from - 1;
    while (last >= plan->start && !is_whole(plan, last))
        last--;
    if (last < plan->start || from > plan_last_month(plan))
        return offers;
    g_autoptr(Ledger) unbilled = ledger_evaluate(plan, (LedgerOptions){.planned = true, .amortized_only = true});
    g_autoptr(GArray) differences = difference_lines(ledger);
    for (int line = 0; line < ledger->item_count; line++) {
        const Line *entry = &ledger->lines[line];
        Reforecast offer = {.line = line,
                            .first = first_counted(ledger, line, last),
                            .last = last,
                            .from = from,
                            .planned = planned_in(ledger, differences, line, from)};
        offer.recent = mean_cost(ledger, line, offer.first, last);
        bool can_move = text_same(entry->kind, UNPLANNED_KIND) ||
                        (offer.planned > 0 && entry->item->kind->billed_as <= BILLED_AS_NAMED);
        /* The plan's own items come first in both ledgers. */
        double expected = line < unbilled->item_count ? mean_cost(unbilled, line, offer.first, last) : 0;
        if (!can_move || offer.recent <= 0 || !is_off_course(&offer, expected))
            continue;
        offer.key = g_strconcat(entry->kind, ".", entry->key, NULL);
        g_array_append_val(offers, offer);
    }
    g_array_sort(offers, compare_gaps);
    return offers;
}

/* ---- Changing an item ---- */

static void append_scaled(GString *text, const Plan *plan, const Field *field, Step step, double factor) {
    double *numbers[] = {&step.number, &step.low, &step.high};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        double scaled = *numbers[i] * factor;
        *numbers[i] = field->flags & FIELD_WHOLE && step.driver == NO_DRIVER
                          ? round(scaled)
                          : g_ascii_strtod(label_printf("%.6g", scaled).text, NULL);
    }
    if (step.driver == NO_DRIVER)
        step.sum = NULL;
    step_append_dated(text, plan, field, &step);
}

/* The field as it is before `from`, and times `factor` from then on. */
static Document *with_scaled(const Plan *plan, const Item *item, int field, Month from, double factor) {
    const Value *value = &item->values[field];
    const Field *declared = &item->kind->fields[field];
    g_autoptr(GString) text = g_string_new(NULL);
    for (const Step *step = value->steps; step < value->steps + value->count && step->from < from; step++)
        step_append_dated(text, plan, declared, step);
    Step turn = *value_at(value, from);
    turn.from = from;
    append_scaled(text, plan, declared, turn, factor);
    for (const Step *step = value->steps; step < value->steps + value->count; step++)
        if (step->from > from)
            append_scaled(text, plan, declared, *step, factor);
    Document *document = document_copy(plan->document);
    section_put(document_edit(document, item->id), declared->key, text->str);
    return document;
}

/* What an item costs in one month of a changed document; NaN if that cannot be costed. */
static double cost_with(const Plan *plan, const Document *document, SectionId id, Month month) {
    g_autoptr(Plan) changed = plan_resolve(document, plan->book, plan->today, NULL);
    g_autoptr(Ledger) ledger = changed ? ledger_evaluate(changed, (LedgerOptions){.amortized_only = true}) : NULL;
    int line = ledger && !ledger->failure ? ledger_find_line(ledger, id) : -1;
    return line < 0 ? NAN : cost_in(ledger, line, month);
}

typedef struct {
    Document *document;
    int field;
    double cost;
} Trial;

/* A cost is seldom in exact proportion to one field, so the factor is corrected a few times. */
static void try_field(const Plan *plan, const Item *item, int field, const Reforecast *offer, Trial *best) {
    double factor = offer->recent / offer->planned;
    for (int try = 0; try < MOST_TRIES && fabs(best->cost - offer->recent) > close_enough * offer->recent; try++) {
        g_autoptr(Document) document = with_scaled(plan, item, field, offer->from, factor);
        double cost = cost_with(plan, document, item->id, offer->from);
        if (!((cost - offer->planned) * (offer->recent - offer->planned) > 0))
            return;
        if (fabs(cost - offer->recent) < fabs(best->cost - offer->recent)) {
            document_free(best->document);
            *best = (Trial){.document = g_steal_pointer(&document), .field = field, .cost = cost};
        }
        factor = 1 + (factor - 1) * (offer->recent - offer->planned) / (cost - offer->planned);
    }
}

static bool can_scale(const Item *item, int field, Month month) {
    const Field *declared = &item->kind->fields[field];
    const Step *step = value_at(&item->values[field], month);
    return declared->type == FIELD_NUMBER && !(declared->flags & FIELD_FIXED) && declared->unit != UNIT_SHARE &&
           step->present && step->number > 0 && (step->typed || declared->role == ROLE_VOLUME);
}

static Section *add_amount(Document *document, const Plan *plan, const char *name, double amount, Month from,
                           GError **error) {
    g_autofree char *free_name = edit_free_name(document, &other_kind, name);
    Section *section = document_add(document, &other_kind, free_name, error);
    if (!section)
        return NULL;
    Scope settings = {.plan = plan, .item = &plan->items[0], .month = from};
    section_put(section, "amount", format_plain(amount / scope_number(&settings, PLAN_FX).value, UNIT_MONEY).text);
    section_put(section, "from", month_iso(from).text);
    section_put(section, "on_aws_bill", "yes");
    return section;
}

/* For an item whose cost moves only in large steps, such as whole servers. The same people pay, for as long as it runs.
 */
static Document *add_difference(const Plan *plan, const Item *item, const Reforecast *offer, GString *note,
                                GError **error) {
    static const int inherited[] = {ITEM_TO, ITEM_COST_CENTER, ITEM_SHARES, ITEM_PROJECT, ITEM_SERVES};
    double gap = offer->recent - offer->planned;
    g_autoptr(Document) document = document_copy(plan->document);
    g_autofree char *name = difference_name(item->name);
    Section *section = add_amount(document, plan, name, gap, offer->from, error);
    if (!section)
        return NULL;
    const Section *own = document_find(plan->document, item->kind, item->name);
    for (size_t i = 0; i < G_N_ELEMENTS(inherited); i++) {
        const char *key = other_kind.fields[inherited[i]].key;
        section_put(section, key, section_text(own, key));
    }
    g_string_append_printf(
        note, " None of its numbers gives that, so the difference of %s a month is a line of its own from %s.",
        format_rounded(gap, UNIT_MONEY, plan_currency(plan)).text, month_name(offer->from).text);
    return g_steal_pointer(&document);
}

/* It changes the one field that comes nearest, and tries the item's volume first. That must close half the gap. */
static Document *scale_item(const Ledger *ledger, const Reforecast *offer, GString *note, GError **error) {
    const Plan *plan = ledger->plan;
    const Item *item = ledger->lines[offer->line].item;
    if (offer->planned != cost_in(ledger, offer->line, offer->from))
        return add_difference(plan, item, offer, note, error);
    Trial best = {.cost = offer->planned};
    for (int is_volume = 1; is_volume >= 0; is_volume--)
        for (int field = ITEM_FIELD_COUNT; field < item->kind->field_count; field++)
            if ((item->kind->fields[field].role == ROLE_VOLUME) == is_volume && can_scale(item, field, offer->from))
                try_field(plan, item, field, offer, &best);
    if (fabs(best.cost - offer->recent) > fabs(offer->planned - offer->recent) / 2) {
        document_free(best.document);
        return add_difference(plan, item, offer, note, error);
    }
    g_string_append_printf(note, " Changing its %s makes %s %s, where it was %s.", item->kind->fields[best.field].key,
                           month_name(offer->from).text,
                           format_rounded(best.cost, UNIT_MONEY, plan_currency(plan)).text,
                           format_rounded(offer->planned, UNIT_MONEY, plan_currency(plan)).text);
    return best.document;
}

static Document *add_item(const Ledger *ledger, const Reforecast *offer, GString *note, GError **error) {
    const Plan *plan = ledger->plan;
    const char *name = ledger->lines[offer->line].name;
    const BilledLine *billed = billed_line(plan_billed(plan, offer->first - plan->start), offer->key);
    const char *center = billed ? billed->cost_center : NULL;
    g_autoptr(Document) document = document_copy(plan->document);
    Section *section = add_amount(document, plan, name, offer->recent, offer->from, error);
    if (!section)
        return NULL;
    g_autoptr(GString) service = g_string_new(name);
    g_autofree char *suffix = g_strdup_printf(" (%s)", center ? center : "");
    g_string_replace(service, suffix, "", 1);
    section_put(section, "service", service->str);
    section_put(section, "cost_center", center);
    g_string_append_printf(note, " It is planned at that from %s.", month_name(offer->from).text);
    return g_steal_pointer(&document);
}

Document *reforecast_apply(const Plan *plan, const char *key, char **note, GError **error) {
    g_autoptr(Ledger) ledger = ledger_evaluate(plan, (LedgerOptions){.amortized_only = true});
    if (!ledger_check(ledger, error))
        return NULL;
    g_autoptr(GArray) offers = reforecast_offers(ledger);
    EACH(const Reforecast, offer, offers) {
        if (!text_same(offer->key, key))
            continue;
        const Line *line = &ledger->lines[offer->line];
        g_autoptr(GString) text = g_string_new(NULL);
        g_string_printf(text, "%s cost %s a month in %s.", line->name,
                        format_rounded(offer->recent, UNIT_MONEY, plan_currency(plan)).text,
                        month_span_name(offer->first, offer->last).text);
        Document *document =
            (text_same(line->kind, UNPLANNED_KIND) ? add_item : scale_item)(ledger, offer, text, error);
        *note = g_strdup(text->str);
        return document;
    }
    fail(error, "%s has no recent actuals that differ from its forecast", key);
    return NULL;
}

#include "screens/plan/walkthrough/choices.h"

#include "core/analysis/stakes.h"
#include "core/base/text.h"
#include "core/plan/settings.h"
#include "core/plan/whatif.h"
#include "screens/plan/walkthrough/borrow.h"
#include "screens/session/recent.h"
#include "screens/session/versions.h"

enum { MOST_CHOICES = 3 };

/* Whether it could be costed, and in the currency of the request's plan. */
static bool is_comparable(const Scenario *version, const Request *request) {
    return version && !version->ledger->failure &&
           text_same(plan_currency(version->plan), plan_currency(request->plan));
}

/* With its rows; NULL unless it is comparable. */
static Scenario *open_version(const Request *request, const char *whatif) {
    g_autoptr(Scenario) version = recent_scenario(request->setting, request->document, whatif, true, NULL);
    return is_comparable(version, request) ? g_steal_pointer(&version) : NULL;
}

/* What one version asks for beyond another. Each is a what-if's name, or NULL for the base plan. */
static Stakes stakes_between(const Request *request, const char *whatif, const char *other) {
    g_autoptr(Scenario) version = open_version(request, whatif);
    g_autoptr(Scenario) base = open_version(request, other);
    return version && base ? stakes_of(version->ledger, base->ledger) : (Stakes){0};
}

static Num total_of(const Ledger *ledger) {
    Num total = ledger_total(ledger, VIEW_AMORTIZED);
    total.tree = NULL; /* it is only spoken */
    return total;
}

static const char *stakes_words(Report *report, Stakes stakes) {
    Label cash = spoken(report, num(stakes.upfront));
    if (stakes.upfront > 0 && stakes.last)
        return report_printf(report, "It pays %s more up front, and commits us through %s.", cash.text,
                             month_name(stakes.last).text);
    if (stakes.last)
        return report_printf(report, "It commits us through %s.", month_name(stakes.last).text);
    return stakes.upfront > 0 ? report_printf(report, "It pays %s more up front.", cash.text) : NULL;
}

const char *choice_stakes_words(Report *report, const Request *request) {
    return stakes_words(report, stakes_between(request, request->whatif, NULL));
}

const char *choice_adoption_words(Report *report, const Request *request) {
    g_autoptr(Scenario) base = request->whatif ? open_version(request, NULL) : NULL;
    if (!base)
        return NULL;
    Num change = cost_change(total_of(request->ledger), total_of(base->ledger));
    const char *stakes = choice_stakes_words(report, request);
    const char *against = change.value == 0 ? "the same as"
                                            : report_printf(report, "%s %s than", spoken(report, change).text,
                                                            change.value > 0 ? "more" : "less");
    return report_printf(report, "Adopt %s, which costs %s the base plan.%s%s", request->whatif, against,
                         stakes ? " " : "", stakes ? stakes : "");
}

typedef struct {
    const char *name;
    Num total;
} Cheaper;

static int cheapest_first(const void *a, const void *b) {
    double x = ((const Cheaper *)a)->total.value;
    double y = ((const Cheaper *)b)->total.value;
    return (x > y) - (x < y);
}

static GArray *list_cheaper(const Request *request) {
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Cheaper));
    g_autoptr(Versions) versions = versions_new(request->setting, request->document, VERSIONS_TOTALS);
    double own = total_of(request->ledger).value;
    for (int i = 0; i < document_count(request->document); i++) {
        const Section *section = document_at(request->document, i);
        if (section->kind != &whatif_kind || !versions_admit(versions, section))
            continue;
        g_autoptr(Scenario) version = versions_cost(versions, section, NULL);
        if (!is_comparable(version, request) || version->plan->start != request->plan->start ||
            version->plan->months != request->plan->months)
            continue;
        Cheaper cheaper = {section->name, total_of(version->ledger)};
        if (cheaper.total.value < own)
            g_array_append_val(list, cheaper);
    }
    g_array_sort(list, cheapest_first);
    return list;
}

const char *choice_cheapest_words(Report *report, const Request *request) {
    g_autoptr(GArray) list = list_cheaper(request);
    guint count = MIN(list->len, MOST_CHOICES);
    g_autoptr(GString) text = g_string_new(count == 1 ? "One what-if costs less: " : "The what-ifs that cost least: ");
    for (guint i = 0; i < count; i++) {
        const Cheaper *cheaper = &g_array_index(list, Cheaper, i);
        Stakes stakes = stakes_between(request, cheaper->name, request->whatif);
        g_string_append_printf(text, "%s%s, %s", i ? "; " : "", cheaper->name, spoken(report, cheaper->total).text);
        if (stakes.upfront > 0)
            g_string_append_printf(text, " with %s more up front", spoken(report, num(stakes.upfront)).text);
    }
    return count ? report_printf(report, "%s.", text->str) : NULL;
}

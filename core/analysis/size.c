#include "core/analysis/size.h"

/* In items times months. Each keeps its slowest command within a minute of processor time and 2 GB, as
 * tests/bench/plan_limits.c shows. */
enum {
    MOST_DRAWN = 9000,
    MOST_TIMES_DRAWS = 24000000,
    MOST_SEARCHED = 180000,
    MOST_TIMES_DRIVERS = 3600000,
    MOST_WRITTEN = 480000
};

static int count_of(const Plan *plan, KindRole role) {
    int count = 0;
    for (int i = 0; i < plan->item_count; i++)
        count += plan->items[i].kind->role == role;
    return count;
}

static bool check(const Plan *plan, int most, const char *work, GError **error) {
    int items = count_of(plan, KIND_ITEM);
    return items * plan->months <= most ||
           fail(error, "%s items over %d months are past the limit for %s, %s item-months; try fewer months",
                format_full(items, UNIT_NONE).text, plan->months, work, format_full(most, UNIT_NONE).text);
}

bool size_check_draws(const Plan *plan, GError **error) {
    return check(plan, MOST_DRAWN, "drawing from ranges", error);
}

int size_most_draws(const Plan *plan) {
    return MOST_TIMES_DRAWS / MAX(count_of(plan, KIND_ITEM) * plan->months, 1);
}

bool size_check_search(const Plan *plan, GError **error) {
    return check(plan, MOST_SEARCHED, "a search", error);
}

bool size_check_tornado(const Plan *plan, GError **error) {
    int drivers = count_of(plan, KIND_DRIVER);
    Label work = label_printf("a tornado with %s drivers", format_full(drivers, UNIT_NONE).text);
    return size_check_search(plan, error) && check(plan, MOST_TIMES_DRIVERS / MAX(drivers, 1), work.text, error);
}

bool size_check_ledgers(const Plan *plan, int versions, GError **error) {
    Label work = versions > 1
                     ? label_printf("exporting the ledgers of %s versions", format_full(versions, UNIT_NONE).text)
                     : label_printf("exporting a ledger");
    return check(plan, MOST_WRITTEN / versions, work.text, error);
}

bool size_allows_search(const Plan *plan) {
    return size_check_search(plan, NULL);
}

bool size_suits_search(const Plan *plan) {
    return plan_has_items(plan) && size_allows_search(plan);
}

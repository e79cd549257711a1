/* Where should these GPUs come from? One fleet, group or run on every way of buying the same chips. */
#include "screens/plan/capacity/capacity.h"

#include "core/analysis/advice/overrule.h"
#include "core/analysis/size.h"
#include "core/base/cancel.h"
#include "core/items/fleet/fleet.h"
#include "core/items/group/group.h"
#include "core/items/training/training.h"
#include "core/plan/settings.h"
#include "core/prices/instance.h"
#include "core/prices/region.h"

/* Each region's prices take time to read and memory to hold. */
enum { MOST_OTHER_REGIONS = 8 };

/* The plan's book with the nearest regions that sell the type, and the default one, which is seldom undercut. */
static const Book *book_with_regions(const Setting *setting, const Plan *plan, const Item *item) {
    const Instance *type = need_aws_type(plan, item);
    if (!type)
        return plan->book;
    Scope scope = scope_start(plan, item, NULL);
    g_autoptr(GPtrArray) nearest = region_nearest(type->sold_in, scope_region(&scope));
    g_autoptr(GPtrArray) regions = scenario_regions(plan->document);
    g_ptr_array_add(regions, g_strdup(plan_kind.fields[PLAN_REGION].fallback));
    for (guint i = 0; i < MIN(nearest->len, MOST_OTHER_REGIONS + 1); i++)
        g_ptr_array_add(regions, g_strdup(nearest->pdata[i]));
    const Book *book = catalog_book_in(setting->catalog, plan->book->name, (const char *const *)regions->pdata, NULL);
    return book ? book : plan->book;
}

static void add_figures(Report *report, const Capacity *capacity) {
    const Need *need = &capacity->need;
    const Way *best = capacity_way(capacity, 0);
    report_figure(report, "cheapest", "Cheapest that suits",
                  cell_word(capacity_title(report, best), way_monthly(best, need, report->trace), UNIT_MONEY))
        ->cell.code = report_printf(report, "%s", best->key);
    report_money(report, "saving", "It saves the plan", way_saving(best, capacity, report->trace));
    report_money(report, "knock_on", "Knock-on effects in that", way_knock_on(best, report->trace));
    report_money(report, "upfront", "Its cash up front", way_upfront(best, report->trace));
    report_money(report, "today", "A month today", way_monthly(capacity_current(capacity), need, report->trace));
    Num utilization = num_fact(report->trace, need->utilization, UNIT_SHARE, "utilization",
                               "its instance-hours, over all hours of the instances that it has on together");
    report_figure(report, "utilization", "Utilization", cell_amount(utilization, UNIT_SHARE));
    for (const Way *way = best; way < best + capacity->ways->len; way++) {
        const char *label = capacity_title(report, way);
        report_money(report, report_printf(report, "%s.total", way->key), label, way_total(way, report->trace))
            ->is_minor = true;
        report_money(report, report_printf(report, "%s.monthly", way->key), label,
                     way_monthly(way, need, report->trace))
            ->is_minor = true;
        report_money(report, report_printf(report, "%s.saving", way->key), label,
                     way_saving(way, capacity, report->trace))
            ->is_minor = true;
        report_money(report, report_printf(report, "%s.upfront", way->key), label, way_upfront(way, report->trace))
            ->is_minor = true;
    }
}

static const char *subtitle(Report *report, const Capacity *capacity) {
    const Need *need = &capacity->need;
    const Instance *instance = need->instance;
    bool has_gpus = instance->gpus > 0;
    double count = need->levels[0] * (has_gpus ? instance->gpus : 1);
    Label use = capacity->idle > 0
                    ? label_printf("%.0f%% on, %.0f%% idle", 100 * need->utilization, 100 * capacity->idle)
                    : label_printf("%.0f%% used", 100 * need->utilization);
    if (need->days && need->utilization > 1 - 1e-9 && capacity->idle == 0)
        use = label_printf("on for %s h", format_rounded(need->hours_held, UNIT_NONE, NULL).text);
    return report_printf(report, "%s × %s, %s", format_rounded(count, UNIT_NONE, NULL).text,
                         has_gpus ? instance->chip_name : instance->name, use.text);
}

static void *compare(const Request *request) {
    const gint *cancelled = headway_flag(request->headway);
    const Book *book = book_with_regions(request->setting, request->plan, request->item);
    g_autoptr(Capacity) capacity = capacity_compare(request->plan, request->item, book, cancelled);
    if (capacity)
        overrule_terms(capacity, cancelled);
    return is_cancelled(cancelled) ? NULL : g_steal_pointer(&capacity);
}

static bool build(Report *report, const Request *request, GError **error) {
    if (!size_check_search(request->plan, error))
        return false;
    g_autoptr(Capacity) own = request->worked ? NULL : compare(request);
    const Capacity *capacity = request->worked ? request->worked : own;
    if (!capacity)
        return fail(error, "it was cancelled");
    if (capacity->error) {
        g_propagate_error(error, g_error_copy(capacity->error));
        return false;
    }
    report->title = "Ways to buy";
    report->subtitle = subtitle(report, capacity);
    report->verdict = capacity_verdict(report, capacity);
    capacity_add_notes(report, capacity);
    add_figures(report, capacity);
    bool is_on_screen = request->row_count > 0;
    Table *table = report_table(report, "ranking", "Best of each sort");
    if (table) {
        capacity_fill_table(report, table, capacity, (RankingStyle){.is_brief = is_on_screen});
        capacity_add_chart(report, table, capacity);
    }
    capacity_add_crossovers(report, capacity);
    table = report_table(report, "ways", "Every way");
    if (table)
        capacity_fill_table(report, table, capacity, (RankingStyle){.is_whole = true, .is_brief = is_on_screen});
    report_figures_table(report);
    return true;
}

static void free_result(void *capacity) {
    capacity_free(capacity);
}

static const SlowWork comparing = {
    .is_needed = size_suits_search, .run_on_request = compare, .is_about_item = true, .free = free_result};

const Screen capacity_screen = {
    .name = "capacity",
    .question = "Where should these GPUs come from?",
    .subject = &fleet_kind,
    .other_subjects = (const Kind *const[]){&group_kind, &training_kind, NULL},
    .settings = &capacity_settings,
    .build = build,
    .example = "[fleet 32 H100s]\ninstance = p5.48xlarge\ncount = 4\n",
    .slow = &comparing,
};

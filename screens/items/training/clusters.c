/* Clusters by cost, and their chart of cost against time. */
#include "screens/items/training/training.h"

/* The oldest chips cost many times more, and would flatten the frontier to a line. */
static const double CHARTED_COST = 1.25;

enum { CLUSTER, COST, DAYS, DEVICES, EFFICIENCY, LOST, MEMORY, STANDING };
enum { FRONTIER_SERIES = 1 };

static const Column columns[] = {{"cluster", "Cluster", .is_text = true},
                                 {"cost", "A run", UNIT_USD},
                                 {"days", "Days", UNIT_DAYS, 1, .bare = true},
                                 {"devices", "Devices", .is_text = true, .optional = 2},
                                 {"efficiency", "Of peak", UNIT_SHARE, 1, .optional = 4},
                                 {"lost", "Lost", UNIT_SHARE, 1, .optional = 3},
                                 {"gpu_memory_total", "GPU memory", UNIT_GB, .optional = 5},
                                 {"standing", "Note", .is_text = true, .optional = 1}};

Cell days_cell(Report *report, Num hours) {
    Cell cell = cell_number(training_days(hours));
    if (cell.number.value < 1 || cell.number.value >= 1000)
        cell.text = report_printf(report, "%s",
                                  cell.number.value < 1
                                      ? duration_words(hours).text
                                      : cell_format(&cell, &(Column){.decimals = NO_DECIMALS}, NULL, true).text);
    return cell;
}

/* A fleet takes only its own chips, and a provider or a quote is for the type that the run names. */
void ranking_take_cluster(const ClusterRanking *ranking, Table *table, Row *row, Cluster cluster) {
    const Scope *scope = &ranking->training.scope;
    const Instance *named = scope_step(scope, TRAINING_INSTANCE)->instance;
    row_add_edit(table, row, scope->item, TRAINING_INSTANCE,
                 report_printf(ranking->report, "%s%s", scope_step(scope, TRAINING_INSTANCE)->is_ml ? ML_PREFIX : "",
                               cluster.instance->name));
    row_add_edit(table, row, scope->item, TRAINING_COUNT, label_printf("%d", cluster.count).text);
    if (on_fleet_host_to_leave(scope, cluster.instance))
        row_add_edit(table, row, scope->item, TRAINING_PRICING + BUY_ON_FLEET, "");
    if (named && named != cluster.instance && scope_has(scope, TRAINING_PRICING + BUY_PROVIDER))
        row_add_edit(table, row, scope->item, TRAINING_PRICING + BUY_PROVIDER, "");
}

static void add_costs(const ClusterRanking *ranking, Table *table, Row *row, const ClusterChoice *choice) {
    const Training *training = &ranking->training;
    Quote quote = ranking_quote(ranking, choice->cluster);
    row->cells[COST] = cell_number(quote.usd);
    row->cells[DAYS] = days_cell(ranking->report, quote.hours);
    if (!training->sized_on)
        row->cells[EFFICIENCY] = cell_number(training_efficiency(training, choice->cluster.instance));
    if (training->spot_share > 0)
        row->cells[LOST] =
            cell_number(training_lost_share(training_work_hours(training, choice->cluster), quote.hours));
    ranking_take_cluster(ranking, table, row, choice->cluster);
}

static const char *row_note(const ClusterRanking *ranking, const ClusterChoice *choice) {
    const Item *fleet = on_fleet_host(&ranking->training.scope);
    if (choice->fit == FIT_GOOD && on_fleet_host_to_leave(&ranking->training.scope, choice->cluster.instance))
        return report_printf(ranking->report, "Takes the run off %s, whose hours are still paid for.", fleet->name);
    if (choice->fit == FIT_GOOD && fleet)
        return report_printf(ranking->report, "Stays on %s: only hours that do not fit there are bought at this price.",
                             fleet->name);
    if (choice->fit == FIT_GOOD)
        return choice->is_frontier ? "On the frontier: nothing is both faster and cheaper."
                                   : "Off the frontier: another cluster is as fast and costs no more.";
    g_autofree char *reason = fit_reason(&ranking->training, choice);
    return report_printf(ranking->report, "%s.", reason);
}

static void add_row(const ClusterRanking *ranking, Table *table, const ClusterChoice *choice) {
    Report *report = ranking->report;
    const Instance *instance = choice->cluster.instance;
    bool is_chosen = ranking->is_costed && cluster_equal(choice->cluster, ranking->chosen.cluster);
    Row *row = table_add_row(table, is_chosen ? ROW_CURRENT : choice->fit == FIT_GOOD ? ROW_PLAIN : ROW_MUTED);
    row->note = row_note(ranking, choice);
    row->series = choice->is_frontier ? FRONTIER_SERIES : 0;
    row->cells[STANDING] = cell_text(choice->is_frontier ? choice->fit == FIT_GOOD ? "frontier" : "frontier, late"
                                                         : fit_name(choice->fit));
    if (choice->fit > FIT_LATE) {
        row->cells[CLUSTER] = cell_text(instance->name);
        row->cells[COST] = cell_number(num_fact(report->trace, NAN, UNIT_USD, "cost", row->note));
        row->cells[COST].text = fit_name(choice->fit);
        row->id = instance->name;
        return;
    }
    row->id = report_printf(report, "%s", cluster_name(choice->cluster).text);
    row->cells[CLUSTER] = cell_text(row->id);
    row->cells[DEVICES] =
        cell_text(report_printf(report, "%g × %s", choice->cluster.count * instance->gpus, instance->accelerator));
    row->cells[MEMORY] = cell_number(training_memory(&ranking->training.scope, choice->cluster));
    add_costs(ranking, table, row, choice);
}

static int compare_hours(const void *first, const void *second) {
    const ClusterChoice *a = first;
    const ClusterChoice *b = second;
    return (a->hours > b->hours) - (a->hours < b->hours);
}

static Mark point_of(const ClusterRanking *ranking, const ClusterChoice *choice) {
    Scope plain = training_plain(&ranking->training).scope;
    return (Mark){"in the forecast", training_days(num(choice->hours)).value,
                  training_cost(&plain, choice->cluster, num(choice->hours), ITEM_PRICING).value, MARK_POINT};
}

static void add_series(const ClusterRanking *ranking, Chart *chart, const GArray *choices, const char *name) {
    Series *series = report_chart_add_series(chart, ranking->report, name, (int)choices->len);
    series->style = SERIES_POINTS;
    for (guint i = 0; i < choices->len; i++) {
        Mark point = point_of(ranking, &g_array_index(choices, ClusterChoice, i));
        series->x[i] = point.x;
        series->y[i] = point.y;
    }
}

/* Costs on the frontier are a few percent apart, which an axis from zero would hide. */
static void fit_cost_axis(Chart *chart) {
    double least = INFINITY;
    double most = 0;
    for (const Series *series = chart->series; series < chart->series + chart->series_count; series++)
        for (int i = 0; i < series->count; i++) {
            least = fmin(least, series->y[i]);
            most = fmax(most, series->y[i]);
        }
    for (const Mark *mark = chart->marks; mark < chart->marks + chart->mark_count; mark++)
        most = fmax(most, mark->y);
    double step = pow(10, floor(log10(most / 4)));
    chart->y.min = floor(least / step) * step;
    chart->y.max = ceil(most / step) * step;
}

static Chart *plot(const ClusterRanking *ranking) {
    g_autoptr(GArray) frontier = g_array_new(FALSE, FALSE, sizeof(ClusterChoice));
    g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(ClusterChoice));
    const ClusterChoice *end = ranking->choices + ranking->count;
    for (const ClusterChoice *choice = ranking->choices; choice < end; choice++)
        if (choice->is_frontier)
            g_array_append_val(frontier, *choice);
    if (frontier->len == 0)
        return NULL;
    g_array_sort(frontier, compare_hours);
    double most_usd = CHARTED_COST * g_array_index(frontier, ClusterChoice, 0).usd;
    for (const ClusterChoice *choice = ranking->choices; choice < end; choice++)
        if (!choice->is_frontier && choice->fit <= FIT_LATE && choice->usd <= most_usd)
            g_array_append_val(others, *choice);
    Chart *chart = report_chart(ranking->report, CHART_PLOT, (Axis){"days", .is_log = true}, (Axis){"a run", UNIT_USD});
    add_series(ranking, chart, frontier, "frontier");
    add_series(ranking, chart, others, "others");
    if (ranking->is_costed)
        chart_add_mark(chart, point_of(ranking, &ranking->chosen));
    if (isfinite(ranking->training.deadline_hours))
        chart_add_mark(
            chart, (Mark){"deadline", training_days(num(ranking->training.deadline_hours)).value, .type = MARK_HERE});
    fit_cost_axis(chart);
    return chart;
}

void ranking_add_clusters(const ClusterRanking *ranking, Table *table, bool only_frontier) {
    table_add_columns(table, columns, G_N_ELEMENTS(columns));
    table->empty = "No cluster can run it.";
    for (const ClusterChoice *choice = ranking->choices; choice < ranking->choices + ranking->count; choice++)
        if (choice->is_frontier || !only_frontier)
            add_row(ranking, table, choice);
    table->chart = plot(ranking);
}

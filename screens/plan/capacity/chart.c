/* The ways' cost against utilization. */
#include "screens/plan/capacity/capacity.h"

enum { MOST_CURVES = 7, LEAST_RANKED = 8 };

static bool suits(const Way *way) {
    return way_is_advised(way) || way->is_overruled;
}

/* The best suitable way of each sort that has a line of its own, and today's. A fleet's spare hours have none, as they
 * run out. */
static int list_curves(const Capacity *capacity, const Way **curves) {
    static const WayType types[] = {WAY_ON_DEMAND, WAY_TERM, WAY_BLOCK, WAY_QUOTE, WAY_CLOUD, WAY_SPOT};
    const Way *current = capacity_current(capacity);
    if (current->type == WAY_FLEET)
        return 0;
    int count = 0;
    for (size_t type = 0; type < G_N_ELEMENTS(types); type++)
        for (guint i = 0; i < capacity->ways->len; i++)
            if (capacity_way(capacity, i)->type == types[type] && suits(capacity_way(capacity, i))) {
                curves[count++] = capacity_way(capacity, i);
                break;
            }
    bool has_current = false;
    for (int i = 0; i < count; i++)
        has_current |= curves[i] == current;
    if (!has_current && way_is_advised(current))
        curves[count++] = current;
    return count;
}

static void mark_crossovers(Report *report, Notes *notes, Chart *chart, const Need *need, const Way *const *ways,
                            int count) {
    WayCrossover crossovers[MOST_CURVES];
    int found = ways_crossovers(ways, count, need, crossovers);
    for (const WayCrossover *crossover = crossovers; crossover < crossovers + found; crossover++) {
        bool is_marked = false;
        for (int i = 0; i < chart->mark_count; i++)
            is_marked |= chart->marks[i].type == MARK_POINT && chart->marks[i].x == crossover->utilization;
        if (is_marked || crossover->utilization < 0.005) /* it would read "above 0%" */
            continue;
        double at = crossover->utilization;
        chart_add_mark(chart, (Mark){"crossover", at, way_cost_at(crossover->above, need, at), MARK_POINT});
        if (notes)
            notes_add(notes, NOTE_REMARK, NULL, -1, "%s beats %s above %.0f%% utilization.",
                      capacity_title(report, crossover->above), capacity_title(report, crossover->below), 100 * at);
    }
}

/* The crossovers are also put in words in `notes`, unless that is NULL. */
static Chart *plot(Report *report, const Need *need, const Way *const *curves, int count, Notes *notes) {
    Chart *chart = report_chart(report, CHART_PLOT,
                                (Axis){need->days ? "utilization of its days" : "utilization", UNIT_SHARE, .max = 1},
                                (Axis){"in all", UNIT_MONEY});
    const Way *on_aws[MOST_CURVES];
    int aws_count = 0;
    for (int i = 0; i < count; i++) {
        Series *series = report_chart_add_series(chart, report, capacity_title(report, curves[i]), 2);
        for (int end = 0; end < 2; end++) {
            series->x[end] = end;
            series->y[end] = way_cost_at(curves[i], need, end);
        }
        if (!curves[i]->leaves_aws)
            on_aws[aws_count++] = curves[i];
    }
    /* Many teams cannot leave AWS, so its own ways' crossovers are marked even where another provider is lower. */
    mark_crossovers(report, notes, chart, need, curves, count);
    mark_crossovers(report, notes, chart, need, on_aws, aws_count);
    chart_add_mark(chart, (Mark){"you are here", need->utilization, .type = MARK_HERE});
    return chart;
}

void capacity_add_chart(Report *report, Table *table, const Capacity *capacity) {
    const Way *curves[MOST_CURVES];
    int count = list_curves(capacity, curves);
    if (count < 2)
        return;
    for (guint i = 0; i < table->rows->len; i++) {
        Row *row = table->rows->pdata[i];
        for (int curve = 0; curve < count; curve++)
            if (strcmp(row->id, curves[curve]->key) == 0)
                row->series = curve + 1;
    }
    table->chart = plot(report, &capacity->need, curves, count, &report->notes);
    table->least_rows = LEAST_RANKED; /* with fewer, the ways to choose among are not in view together */
}

/* Where the way is the cheapest of the curves, as "0%–59%"; NULL if nowhere. */
static const char *winning_range(Report *report, const Need *need, const Way *const *curves, int count,
                                 const Way *way) {
    WayCrossover crossovers[MOST_CURVES];
    int found = ways_crossovers(curves, count, need, crossovers);
    for (int i = 0; found > 0 && i <= found; i++)
        if (way == (i < found ? crossovers[i].below : crossovers[i - 1].above))
            return report_printf(report, "%.0f%%–%.0f%%", i > 0 ? 100 * crossovers[i - 1].utilization : 0,
                                 i < found ? 100 * crossovers[i].utilization : 100);
    for (int i = 0; i < count; i++)
        if (way_cost_at(curves[i], need, 0.5) < way_cost_at(way, need, 0.5))
            return NULL;
    return found ? NULL : "any";
}

void capacity_add_crossovers(Report *report, const Capacity *capacity) {
    static const Column columns[] = {{"way", "Way", .is_text = true}, {"cheapest_at", "Cheapest at", .is_text = true}};
    const Way *curves[MOST_CURVES];
    int count = list_curves(capacity, curves);
    Table *table = count > 1 ? report_table(report, "utilization", "Cost against utilization") : NULL;
    if (!table)
        return;
    table_add_columns(table, columns, G_N_ELEMENTS(columns));
    const Way *on_aws[MOST_CURVES];
    int aws_count = 0;
    for (int i = 0; i < count; i++)
        if (!curves[i]->leaves_aws)
            on_aws[aws_count++] = curves[i];
    for (int i = 0; i < count; i++) {
        const Way *way = curves[i];
        const char *range = winning_range(report, &capacity->need, curves, count, way);
        const char *aws_range = way->leaves_aws ? NULL : winning_range(report, &capacity->need, on_aws, aws_count, way);
        if (!range)
            range = aws_range ? report_printf(report, "AWS: %s", aws_range) : "never";
        Row *row = capacity_add_way_row(report, table, row_role(way->is_current, false), "", way);
        row->cells[1] = cell_text(range);
        row->series = i + 1;
        capacity_add_edits(report, table, row, way);
    }
    table->chart = plot(report, &capacity->need, curves, count, NULL);
}

/* The chosen cluster on spot, net of lost work, by checkpoint interval. */
#include "screens/items/training/training.h"
#include "screens/report/exchange.h"

enum { CURVE_POINTS = 41, CURVE_REACH = 30 };

typedef struct {
    const ClusterRanking *ranking;
    Exposure exposure;
    Num on_demand;
} Spot;

static Num cost_of(const ClusterRanking *ranking, Num hours, Option option) {
    return training_cost(&ranking->training.scope, ranking->chosen.cluster, hours, option);
}

static Spot spot_of(const ClusterRanking *ranking) {
    Exposure exposure = training_exposure(&ranking->training, ranking->chosen.cluster, 1);
    return (Spot){ranking, exposure, cost_of(ranking, exposure.work, OPTION_ON_DEMAND)};
}

/* Unavailable for a run that would not finish. */
static Num hours_at(const Spot *spot, Num interval) {
    Num hours = exposure_hours(&spot->exposure, interval);
    return hours.value <= LONGEST_RUN_HOURS
               ? hours
               : num_fact(spot->ranking->report->trace, NAN, UNIT_HOURS, "hours", "it would take over 10 years");
}

void ranking_add_spot_figures(const ClusterRanking *ranking) {
    static const struct {
        const char *name, *label;
        Unit unit;
    } figures[] = {{"on_demand.cost", "On demand: a run", UNIT_USD},
                   {"spot.cost", "On spot: a run", UNIT_USD},
                   {"spot.days", "On spot: time", UNIT_DAYS},
                   {"spot.saving", "On spot: saving", UNIT_SHARE},
                   {"spot.lost", "On spot: lost work", UNIT_SHARE},
                   {"spot.interruptions", "On spot: interruptions", UNIT_NONE},
                   {"spot.best_interval", "Best checkpoint interval", UNIT_HOURS}};
    if (!ranking->is_costed) {
        for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
            report_figure(ranking->report, figures[i].name, figures[i].label, cell_number(num(NAN)));
        return;
    }
    Spot spot = spot_of(ranking);
    Num hours = hours_at(&spot, training_interval(&ranking->training, &spot.exposure));
    Num usd = num_named(cost_of(ranking, hours, OPTION_SPOT), UNIT_USD, "on spot");
    const Num values[] = {spot.on_demand,
                          usd,
                          training_days(hours),
                          cost_share_saved(usd, num_named(spot.on_demand, UNIT_USD, "on demand")),
                          training_lost_share(spot.exposure.work, hours),
                          exposure_stops(&spot.exposure, hours),
                          exposure_best_interval(&spot.exposure)};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        report_figure(ranking->report, figures[i].name, figures[i].label, cell_amount(values[i], figures[i].unit));
}

static Row *add_row(const Spot *spot, Table *table, const char *name, Num hours, Option option, bool is_current) {
    const Training *training = &spot->ranking->training;
    Row *row = table_add_row(table, is_current                                ? ROW_CURRENT
                                    : hours.value <= training->deadline_hours ? ROW_PLAIN
                                                                              : ROW_MUTED);
    row->id = name;
    row->cells[0] = cell_text(name);
    row->cells[1] = cell_number(cost_of(spot->ranking, hours, option));
    row->cells[2] = days_cell(spot->ranking->report, hours);
    if (!num_known(hours))
        row->note = "It would take over 10 years.";
    else if (!num_known(row->cells[1].number))
        row->note = "The book has no such price for this type.";
    else if (hours.value > training->deadline_hours)
        row->note = "On this cluster it would miss the deadline.";
    if (!num_known(row->cells[1].number))
        return row;
    row_add_edit(table, row, training->scope.item, TRAINING_PRICING, option_names[option]);
    /* At the new price, `auto` could choose another cluster than the one that the row is for. */
    ranking_take_cluster(spot->ranking, table, row, spot->ranking->chosen.cluster);
    return row;
}

/* `typed` is what taking the row sets the interval to, or NULL to leave it. */
static void add_interval(const Spot *spot, Table *table, Num interval, const char *remark, const char *typed,
                         bool is_used) {
    const Training *training = &spot->ranking->training;
    Num hours = hours_at(spot, interval);
    Label every = interval.value < spot->exposure.work.value ? duration_words(interval) : (Label){"none"};
    Row *row = add_row(spot, table, report_printf(spot->ranking->report, "Spot, %s%s", every.text, remark), hours,
                       OPTION_SPOT, is_used && training->spot_share == 1);
    row->cells[3] = cell_number(training_lost_share(spot->exposure.work, hours));
    row->cells[4] = cell_number(exposure_stops(&spot->exposure, hours));
    if (typed && row->edits)
        row_add_edit(table, row, training->scope.item, TRAINING_CHECKPOINT_INTERVAL, typed);
}

static Chart *plot(const Spot *spot, double best) {
    Report *report = spot->ranking->report;
    Chart *chart = report_chart(report, CHART_PLOT, (Axis){"hours between checkpoints", .is_log = true},
                                (Axis){"lost", UNIT_SHARE});
    Series *series = report_chart_add_series(chart, report, "on spot", CURVE_POINTS);
    double least = best / CURVE_REACH;
    double most = fmin(best * CURVE_REACH, spot->exposure.work.value);
    for (int i = 0; i < CURVE_POINTS; i++) {
        series->x[i] = least * pow(most / least, (double)i / (CURVE_POINTS - 1));
        series->y[i] = training_lost_share(spot->exposure.work, hours_at(spot, num(series->x[i]))).value;
    }
    chart_add_mark(
        chart,
        (Mark){"best", best, training_lost_share(spot->exposure.work, hours_at(spot, num(best))).value, MARK_POINT});
    return chart;
}

static const char *verdict(const Spot *spot, Num best) {
    const ClusterRanking *ranking = spot->ranking;
    Label name = cluster_name(ranking->chosen.cluster);
    Num hours = hours_at(spot, best);
    Num usd = cost_of(ranking, hours, OPTION_SPOT);
    if (!num_known(usd))
        return report_printf(ranking->report, "%s %s on spot.", name.text,
                             num_known(hours) ? "has no price" : "would take over 10 years");
    Label every = best.value < spot->exposure.work.value
                      ? label_printf("a checkpoint every %s", duration_words(best).text)
                      : (Label){"no checkpoints"};
    return report_printf(ranking->report, "On spot, %s costs %s net of lost work, with %s; on demand, %s.", name.text,
                         report_dollars(ranking->report, usd).text, every.text,
                         report_dollars(ranking->report, spot->on_demand).text);
}

void ranking_add_spot(const ClusterRanking *ranking, Table *table) {
    static const Column columns[] = {{"option", "Checkpoints", .is_text = true},
                                     {"cost", "A run", UNIT_USD},
                                     {"days", "Days", UNIT_DAYS, 1, .bare = true},
                                     {"lost", "Lost", UNIT_SHARE, 1},
                                     {"interruptions", "Interruptions", UNIT_NONE, 1, .optional = 1}};
    static const double usual_hours[] = {0.25, 1, 4, 12, 24};
    const Scope *scope = &ranking->training.scope;
    table_add_columns(table, columns, G_N_ELEMENTS(columns));
    table->empty = "There is no cluster in the forecast to try on spot.";
    if (!ranking->is_costed)
        return;
    Spot spot = spot_of(ranking);
    Num best = exposure_best_interval(&spot.exposure);
    const Portions *mix = scope_step(scope, TRAINING_PRICING)->portions;
    bool is_typed = scope_has(scope, TRAINING_CHECKPOINT_INTERVAL);
    add_row(&spot, table, "On demand", spot.exposure.work, OPTION_ON_DEMAND,
            mix->count == 1 && mix->parts->option == OPTION_ON_DEMAND);
    add_interval(&spot, table, best, ": best", "", !is_typed);
    if (is_typed)
        add_interval(&spot, table, scope_number(scope, TRAINING_CHECKPOINT_INTERVAL), ": yours", NULL, true);
    for (size_t i = 0; i < G_N_ELEMENTS(usual_hours) && usual_hours[i] < spot.exposure.work.value; i++)
        add_interval(&spot, table, num_fact(scope->trace, usual_hours[i], UNIT_HOURS, "interval", NULL), "",
                     duration_words(num(usual_hours[i])).text, false);
    table->chart = plot(&spot, best.value);
    if (g_strcmp0(ranking->report->wanted, table->name) == 0)
        ranking->report->verdict = verdict(&spot, best);
}

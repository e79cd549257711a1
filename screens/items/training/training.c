/* Training runs: the verdict and the figures. */
#include "screens/items/training/training.h"
#include "screens/report/exchange.h"

#include "core/analysis/fleets.h"
#include "core/analysis/review.h"
#include "screens/report/month_cell.h"

Label duration_words(Num hours) {
    const char *mark = hours.estimated ? "~" : "";
    if (hours.value < 1)
        return label_printf("%s%s min", mark, format_rounded(hours.value * 60, UNIT_NONE, NULL).text);
    if (hours.value < 2 * HOURS_A_DAY)
        return label_printf("%s%s", mark, format_rounded(hours.value, UNIT_HOURS, NULL).text);
    return label_printf("%s%s", mark, format_rounded(training_days(hours).value, UNIT_DAYS, NULL).text);
}

Quote ranking_quote(const ClusterRanking *ranking, Cluster cluster) {
    Num hours = training_hours(&ranking->training, cluster);
    return (Quote){hours, training_cost(&ranking->training.scope, cluster, hours, ITEM_PRICING)};
}

static const ClusterChoice *cheapest(const ClusterRanking *ranking) {
    return ranking->count && ranking->choices->fit == FIT_GOOD ? ranking->choices : NULL;
}

static const ClusterChoice *fastest(const ClusterRanking *ranking) {
    const ClusterChoice *best = NULL;
    for (const ClusterChoice *choice = ranking->choices; choice < ranking->choices + ranking->count; choice++)
        if (choice->is_frontier && (!best || choice->hours < best->hours))
            best = choice;
    return best;
}

/* The cheapest that takes at most half as long. */
static const ClusterChoice *much_faster(const ClusterRanking *ranking, const ClusterChoice *than) {
    for (const ClusterChoice *choice = ranking->choices; choice < ranking->choices + ranking->count; choice++)
        if (choice->fit == FIT_GOOD && choice->hours <= than->hours / 2)
            return choice;
    return NULL;
}

static const char *contrast(const ClusterRanking *ranking, const ClusterChoice *best) {
    bool is_own = ranking->is_costed && !cluster_equal(ranking->chosen.cluster, best->cluster);
    const ClusterChoice *other = is_own ? &ranking->chosen : much_faster(ranking, best);
    if (!other)
        return "";
    Quote quote = ranking_quote(ranking, other->cluster);
    return report_printf(ranking->report, "; %s%s takes %s for %s", is_own ? "your " : "",
                         cluster_name(other->cluster).text, duration_words(quote.hours).text,
                         report_dollars(ranking->report, quote.usd).text);
}

/* Unavailable where the speed is typed or measured. */
static Quote published_quote(const ClusterRanking *ranking, const ClusterChoice *choice, PublishedEnd end) {
    if (!choice || !training_is_calibrated(&ranking->training)) {
        Num none = num_fact(ranking->report->trace, NAN, UNIT_NONE, "range",
                            choice ? "its speed is typed or measured" : "none fits and meets the deadline");
        return (Quote){none, none};
    }
    ClusterRanking other = {.training = training_as_published(&ranking->training, end)};
    return ranking_quote(&other, choice->cluster);
}

static const char *published_range(const ClusterRanking *ranking, const ClusterChoice *choice) {
    Quote fast = published_quote(ranking, choice, PUBLISHED_FAST);
    Quote slow = published_quote(ranking, choice, PUBLISHED_SLOW);
    if (!num_known(fast.usd) || !num_known(slow.usd))
        return "";
    return report_printf(ranking->report, " (likely %s to %s)",
                         report_dollars_compact(ranking->report, fast.usd.value).text,
                         report_dollars_compact(ranking->report, slow.usd.value).text);
}

/* A fleet's hours are paid for whether the run takes them or not, so only those that do not fit are set against the
 * cheapest cluster. NULL if none fit. */
static const char *fleet_verdict(const ClusterRanking *ranking, const ClusterChoice *best) {
    Report *report = ranking->report;
    const Item *fleet = on_fleet_host(&ranking->training.scope);
    if (!fleet || !ranking->is_costed)
        return NULL;
    Quote own = ranking_quote(ranking, ranking->chosen.cluster);
    Quote other = ranking_quote(ranking, best->cluster);
    Num added = fleet_price_bought(ranking->ledger, ranking->training.scope.item, fleet, own.usd);
    if (added.value >= own.usd.value)
        return NULL;
    const char *adds =
        added.value > 0 ? report_printf(report, "%s a run", report_dollars(report, added).text) : "nothing";
    bool stays = ranking->chosen.fit == FIT_GOOD && added.value <= other.usd.value;
    return report_printf(report,
                         "%s %s, which is paid for: %s adds %s and takes %s%s. Bought apart, %s is cheapest: %s a "
                         "run, in %s.",
                         stays ? "Keep it on" : "It is on", fleet->name, cluster_name(ranking->chosen.cluster).text,
                         adds, duration_words(own.hours).text, ranking->chosen.fit == FIT_GOOD ? "" : ", which is late",
                         cluster_name(best->cluster).text, report_dollars(report, other.usd).text,
                         duration_words(other.hours).text);
}

static const char *verdict(const ClusterRanking *ranking) {
    const ClusterChoice *best = cheapest(ranking);
    if (!best) {
        g_autofree char *reason =
            fit_reason_for_all(&ranking->training, ranking->count ? ranking->choices : &ranking->chosen);
        return report_printf(ranking->report, "%c%s.", g_ascii_toupper(*reason), reason + 1);
    }
    const char *on_fleet = fleet_verdict(ranking, best);
    if (on_fleet)
        return on_fleet;
    Quote quote = ranking_quote(ranking, best->cluster);
    return report_printf(ranking->report, "%s is cheapest%s: %s a run%s, in %s%s.", cluster_name(best->cluster).text,
                         isfinite(ranking->training.deadline_hours) ? " by the deadline" : "",
                         report_dollars(ranking->report, quote.usd).text, published_range(ranking, best),
                         duration_words(quote.hours).text, contrast(ranking, best));
}

static Quote quote_or_none(const ClusterRanking *ranking, const ClusterChoice *choice) {
    Num none = num_fact(ranking->report->trace, NAN, UNIT_NONE, "cluster", "none fits and meets the deadline");
    return choice ? ranking_quote(ranking, choice->cluster) : (Quote){none, none};
}

static void add_cluster_figures(const ClusterRanking *ranking, const ClusterChoice *choice, const char *name,
                                const char *label) {
    Report *report = ranking->report;
    Quote quote = quote_or_none(ranking, choice);
    report_figure(report, name, label, cell_word(choice ? choice->cluster.instance->name : NULL, quote.usd, UNIT_USD));
    report_figure(report, report_printf(report, "%s.count", name), report_printf(report, "%s: instances", label),
                  cell_number(choice ? training_count(&ranking->training.scope, choice->cluster) : quote.usd));
    report_usd(report, report_printf(report, "%s.cost", name), report_printf(report, "%s: a run", label), quote.usd);
    report_figure(report, report_printf(report, "%s.days", name), report_printf(report, "%s: time", label),
                  cell_amount(training_days(quote.hours), UNIT_DAYS));
}

static void add_range_figures(const ClusterRanking *ranking, const ClusterChoice *chosen) {
    Report *report = ranking->report;
    Quote fast = published_quote(ranking, chosen, PUBLISHED_FAST);
    Quote slow = published_quote(ranking, chosen, PUBLISHED_SLOW);
    report_usd(report, "chosen.cost.low", "A fast run: cost", fast.usd);
    report_usd(report, "chosen.cost.high", "A slow run: cost", slow.usd);
    report_figure(report, "chosen.days.low", "A fast run: time", cell_amount(training_days(fast.hours), UNIT_DAYS));
    report_figure(report, "chosen.days.high", "A slow run: time", cell_amount(training_days(slow.hours), UNIT_DAYS));
}

static void add_figures(const ClusterRanking *ranking) {
    Report *report = ranking->report;
    const Training *training = &ranking->training;
    const ClusterChoice *chosen = ranking->is_costed ? &ranking->chosen : NULL;
    Num none = quote_or_none(ranking, NULL).usd;
    Month ends = MONTH_EARLIEST;
    Num overrun = training_overrun(&training->scope, report->arena, &ends);
    add_cluster_figures(ranking, cheapest(ranking), "cheapest", "Cheapest");
    add_cluster_figures(ranking, fastest(ranking), "fastest", "Fastest");
    add_cluster_figures(ranking, chosen, "chosen", "In the forecast");
    add_range_figures(ranking, chosen);
    report_figure(report, "memory", "GPU memory needed", cell_amount(training->memory_gb, UNIT_GB));
    report_figure(report, "exaflops", "ExaFLOPs a run", cell_number(training->exaflops));
    report_figure(report, "efficiency", "Efficiency",
                  cell_amount(chosen ? training_efficiency(training, chosen->cluster.instance) : none, UNIT_SHARE));
    report_figure(report, "tokens_per_second", "Tokens a second a device",
                  cell_number(chosen ? training_token_rate(training, chosen->cluster) : none));
    Cell month = ends == MONTH_EARLIEST ? (Cell){0} : cell_month(report, ends);
    report_figure(report, "ends", "Last run ends",
                  cell_word(month.text, training_days(quote_or_none(ranking, chosen).hours), UNIT_DAYS))
        ->cell.code = month.code;
    report_usd(report, "after_horizon", "Cost after the plan's end", overrun);
    ranking_add_spot_figures(ranking);
}

static void add_notes(const ClusterRanking *ranking) {
    const Scope *scope = &ranking->training.scope;
    Notes *notes = &ranking->report->notes;
    Scope plain = {scope->plan, scope->item, scope->month, NULL};
    if (!ranking->is_costed && cheapest(ranking)) {
        g_autofree char *reason = fit_reason(&ranking->training, &ranking->chosen);
        notes_add(notes, NOTE_WARNING, scope->item, TRAINING_INSTANCE, "it has no line in the forecast: %s", reason);
    }
    Quote slow = published_quote(ranking, ranking->is_costed ? &ranking->chosen : NULL, PUBLISHED_SLOW);
    if (ranking->chosen.fit == FIT_GOOD && slow.hours.value > ranking->training.deadline_hours &&
        isfinite(slow.hours.value))
        notes_add(notes, NOTE_REMARK, scope->item, TRAINING_DEADLINE,
                  "as slow as some published runs, it would take %s and be late", duration_words(slow.hours).text);
    if (on_fleet_host(scope))
        notes_add(notes, NOTE_REMARK, scope->item, TRAINING_PRICING + BUY_ON_FLEET,
                  "these are prices of hours bought apart; in the forecast it carries its share of %s's cost",
                  on_fleet_host(scope)->name);
    training_kind.review(&plain, notes);
    review_book(scope->plan, notes);
}

static bool build(Report *report, const Request *request, GError **error) {
    Scope scope = training_scope(request->plan, request->item, report->trace);
    ClusterRanking ranking = {report, .ledger = request->ledger};
    if (!training_read(&scope, &ranking.training, error))
        return false;
    ranking.chosen = training_chosen(&ranking.training, report->arena);
    ranking.is_costed = training_check(&ranking.training, &ranking.chosen, NULL);
    g_autoptr(GArray) choices = training_choices(&ranking.training, &ranking.chosen, report->arena);
    ranking.choices = (const ClusterChoice *)choices->data;
    ranking.count = (int)choices->len;
    report->title = "Training run";
    report->subtitle = report_printf(report, "%s, %s", request->item->name,
                                     format_rounded(ranking.training.memory_gb.value, UNIT_GB, NULL).text);
    report->verdict = verdict(&ranking);
    add_figures(&ranking);
    add_notes(&ranking);
    Table *table = report_table(report, "ranking", "Ranking");
    if (table)
        ranking_add_clusters(&ranking, table, false);
    if ((table = report_table(report, "frontier", "Frontier")) != NULL)
        ranking_add_clusters(&ranking, table, true);
    if ((table = report_table(report, "spot", "Spot and checkpoints")) != NULL)
        ranking_add_spot(&ranking, table);
    report_figures_table(report);
    return true;
}

const Screen training_screen = {"training", "What will a training run cost, and how long is it?", &training_kind,
                                .build = build,
                                .example = "[training Base model]\nparameters = 7B\ntokens = 1T\ndeadline = 30 days\n"};

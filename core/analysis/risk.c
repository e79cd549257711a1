#include "core/analysis/risk.h"

#include "core/analysis/budget.h"
#include "core/analysis/sampler.h"
#include "core/analysis/size.h"
#include "core/analysis/strata.h"
#include "core/base/cancel.h"
#include "core/billing/ledger.h"
#include "core/billing/replay.h"

/* Threads take costings in batches, so that one on a busy core holds nobody up. */
enum { BATCH = 10 };

/* What the draws are worth is itself an estimate, and they stop at the first that is high enough. To be worth
 * RISK_DRAWS in fact, they must seem worth more. */
enum { SETTLED_WORTH = RISK_DRAWS * 7 / 5 };

typedef struct RiskRun RiskRun;
typedef void (*Costing)(RiskRun *run, const Sampler *sampler, int turn);

/* Shared by the threads. Each turn, in which one draw is costed, has its own slots. */
struct RiskRun {
    const Plan *plan;
    RiskOptions options;
    Risk *risk;
    const Ledger *forecast;
    LedgerOptions costing_options;
    Guess *guess;
    Replay *middle; /* for the probes: the usage with every input at its middle */
    Strata *strata; /* NULL without a guess: the draws are then taken in their own order */
    int most_turns;
    double *totals;  /* NaN for a draw that could not be costed */
    double *budgets; /* NaN without one */
    double *months;  /* by month, then turn */
    double approved; /* the budget if none is typed, which no draw moves; or NaN */
    gint *has_moved; /* of each cover: whether any draw changed its line's cost */
    Costing costing; /* what the threads are doing, and for which turns */
    gint next_turn;
    int end_turn;
};

static Ledger *cost_sample(const Sampler *sampler, LedgerOptions options, GError **error) {
    g_autoptr(Ledger) ledger = ledger_evaluate(sampler->plan, options);
    return ledger_check(ledger, error) ? g_steal_pointer(&ledger) : NULL;
}

static int draw_in(const RiskRun *run, int turn) {
    return run->strata ? strata_draw(run->strata, turn) : turn;
}

static Ledger *cost_draw(const RiskRun *run, const Sampler *sampler, int turn, GError **error) {
    return sampler_set(sampler, draw_in(run, turn), error) ? cost_sample(sampler, run->costing_options, error) : NULL;
}

static const double MIDDLE = 0.5;

static void center(const Sampler *sampler) {
    for (guint i = 0; i < sampler->inputs->len; i++)
        sampler->quantiles[i] = MIDDLE;
}

/* Of each item, whether its usage may differ from that with every input at its middle. */
static bool *moved_off_middle(const Sampler *sampler) {
    g_autoptr(GArray) inputs = g_array_new(FALSE, FALSE, sizeof(RiskInput));
    for (guint i = 0; i < sampler->inputs->len; i++)
        if (sampler->quantiles[i] != MIDDLE)
            g_array_append_val(inputs, g_array_index(sampler->inputs, RiskInput, i));
    return sampler_moved_items(sampler->original, inputs);
}

/* In cents, so that an input which moves nothing has no effect at all. */
static void record_probe(RiskRun *run, const Sampler *sampler, int probe) {
    center(sampler);
    guess_probe(run->guess, probe, sampler->quantiles);
    g_autofree bool *moved = moved_off_middle(sampler);
    LedgerOptions options = {.replay = run->middle, .moved = moved, .amortized_only = true};
    g_autoptr(Ledger) ledger = sampler_apply(sampler, NULL) ? cost_sample(sampler, options, NULL) : NULL;
    run->guess->probed[probe] = ledger ? (double)money_cents(ledger_total(ledger, VIEW_AMORTIZED).value) : NAN;
}

/* A range that moves no cost, such as one on idle time, covers nothing. */
static void note_moves(RiskRun *run, const Ledger *ledger) {
    for (guint i = 0; i < run->risk->covers->len; i++) {
        const LineCover *cover = &g_array_index(run->risk->covers, LineCover, i);
        if (cover->ranged > 0 && !g_atomic_int_get(&run->has_moved[i]) &&
            ledger_line_sum(ledger, VIEW_AMORTIZED, cover->line, 0, ledger->months).value !=
                ledger_line_sum(run->forecast, VIEW_AMORTIZED, cover->line, 0, ledger->months).value)
            g_atomic_int_set(&run->has_moved[i], true);
    }
}

static double *month_row(const RiskRun *run, int month) {
    return run->months + (size_t)month * (size_t)run->most_turns;
}

static void record_draw(RiskRun *run, const Sampler *sampler, int turn) {
    g_autoptr(Ledger) ledger = cost_draw(run, sampler, turn, NULL);
    run->totals[turn] = NAN;
    if (!ledger)
        return;
    Cents total = 0;
    for (int month = 0; month < ledger->months; month++) {
        month_row(run, month)[turn] = ledger_sum(ledger, VIEW_AMORTIZED, month, 1).value;
        total += money_cents(month_row(run, month)[turn]);
    }
    run->totals[turn] = money_usd(total);
    Num typed = ledger_budget(ledger);
    run->budgets[turn] = num_known(typed) ? typed.value : run->approved;
    note_moves(run, ledger);
}

static void *take_turns(void *data) {
    RiskRun *run = data;
    g_auto(Sampler) sampler = sampler_start(run->plan, run->risk->inputs);
    for (int first; (first = g_atomic_int_add(&run->next_turn, BATCH)) < run->end_turn;)
        for (int turn = first; turn < MIN(first + BATCH, run->end_turn); turn++) {
            if (is_cancelled(run->options.cancelled))
                return NULL;
            run->costing(run, &sampler, turn);
        }
    return NULL;
}

/* False if it was cancelled. */
static bool cost_on_threads(RiskRun *run, Costing costing, int first, int end) {
    run->costing = costing;
    run->next_turn = first;
    run->end_turn = end;
    int wanted = run->options.threads ? run->options.threads : (int)g_get_num_processors();
    wanted -= run->options.busy ? g_atomic_int_get(run->options.busy) : 0;
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (int i = 1; i < MIN(wanted, (end - first) / BATCH); i++)
        g_ptr_array_add(threads, g_thread_new("draws", take_turns, run));
    take_turns(run);
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
    return !is_cancelled(run->options.cancelled);
}

static void count_failures(const RiskRun *run) {
    for (int turn = 0; turn < run->risk->draws; turn++) {
        if (!isnan(run->totals[turn]) || run->risk->failures++ > 0)
            continue;
        g_auto(Sampler) sampler = sampler_start(run->plan, run->risk->inputs);
        g_autoptr(GError) error = NULL;
        ledger_free(cost_draw(run, &sampler, turn, &error));
        run->risk->failure = g_strdup(error->message);
    }
}

/* Puts the value that sorting would leave at `place` there, with none larger before it and none smaller after.
 * Sorting every month would take a sixth of the time that the draws may. */
static void select_place(double *values, int low, int high, int place) {
    while (low < high) {
        double pivot = values[place];
        int left = low;
        int right = high;
        while (left <= right) {
            while (values[left] < pivot)
                left++;
            while (values[right] > pivot)
                right--;
            if (left > right)
                break;
            double held = values[left];
            values[left++] = values[right];
            values[right--] = held;
        }
        low = right < place ? left : low;
        high = place < left ? right : high;
    }
}

/* Reorders the values. */
static void find_levels(double *values, int count, double *levels) {
    for (int level = 0, low = 0; level < RISK_LEVELS; level++) {
        int place = risk_rank(level, count) - 1;
        select_place(values, low, count - 1, place);
        levels[level] = values[place];
        low = place;
    }
}

/* Whether a level is as exact as from RISK_DRAWS plain draws. The percentiles beside it steady the estimate. */
static bool is_level_settled(const RiskRun *run, RiskLevel level) {
    enum { EVENTS = 11 };
    int turns = run->risk->draws;
    g_autofree double *ranked = g_memdup2(run->totals, sizeof(double) * (size_t)turns);
    g_autofree bool *is_over = g_new(bool, EVENTS *turns);
    for (int event = 0; event < EVENTS; event++) {
        int place = risk_rank(level, turns) - 1 + (event - EVENTS / 2) * turns / 100;
        select_place(ranked, 0, turns - 1, place);
        for (int turn = 0; turn < turns; turn++)
            is_over[event * turns + turn] = run->totals[turn] > ranked[place];
    }
    return strata_worth(is_over, EVENTS, turns) >= SETTLED_WORTH;
}

static bool is_settled(const RiskRun *run) {
    int turns = run->risk->draws;
    for (RiskLevel level = 0; level < RISK_LEVELS; level++)
        if (!is_level_settled(run, level))
            return false;
    g_autofree bool *is_over = g_new(bool, turns);
    for (int turn = 0; turn < turns; turn++)
        is_over[turn] = run->totals[turn] > run->budgets[turn];
    return strata_worth(is_over, 1, turns) >= SETTLED_WORTH;
}

/* False if it was cancelled. */
static bool stratify(RiskRun *run) {
    Guess *guess = run->guess;
    g_auto(Sampler) sampler = sampler_start(run->plan, run->risk->inputs);
    g_autoptr(Replay) replay = run->middle = replay_new(run->plan);
    center(&sampler);
    g_autoptr(Ledger) middle = guess->probe_count && sampler_apply(&sampler, NULL)
                                   ? cost_sample(&sampler, (LedgerOptions){.replay = replay}, NULL)
                                   : NULL;
    if (!middle)
        return true;
    if (!cost_on_threads(run, record_probe, 0, guess->single_count))
        return false;
    if (!guess_fit_singles(guess))
        return true;
    if (!cost_on_threads(run, record_probe, guess->single_count, guess->probe_count))
        return false;
    guess_fit_pairs(guess);
    run->strata = strata_new(guess);
    return true;
}

/* Round after round, until the figures are settled or a draw has failed. False if it was cancelled. */
static bool take_draws(RiskRun *run) {
    Risk *risk = run->risk;
    if (!run->options.plain_draws && !stratify(run))
        return false;
    while (risk->draws < run->most_turns) {
        int end = MIN(risk->draws + STRATA_COUNT, run->most_turns);
        if (!cost_on_threads(run, record_draw, risk->draws, end))
            return false;
        risk->draws = end;
        bool may_settle = run->strata && end > STRATA_COUNT;
        if (may_settle || end == run->most_turns)
            count_failures(run);
        if (risk->failures || (may_settle && is_settled(run)))
            return true;
    }
    risk->is_cut_short = !run->options.plain_draws && risk->inputs->len && risk->draws < RISK_DRAWS;
    return true;
}

static void tally_totals(const RiskRun *run) {
    Risk *risk = run->risk;
    risk->lowest = risk->highest = run->totals[0];
    for (int draw = 0; draw < risk->draws; draw++) {
        risk->sum += run->totals[draw];
        risk->lowest = MIN(risk->lowest, run->totals[draw]);
        risk->highest = MAX(risk->highest, run->totals[draw]);
        risk->over_budget += run->totals[draw] > run->budgets[draw];
    }
    for (int draw = 0; risk->lowest < risk->highest && draw < risk->draws; draw++) {
        int bin = (int)((run->totals[draw] - risk->lowest) / (risk->highest - risk->lowest) * RISK_BINS);
        risk->bins[MIN(bin, RISK_BINS - 1)]++;
    }
}

static double departure_variance(const Plan *plan, const RiskInput *input) {
    enum { POINTS = 1000 };
    double sum = 0;
    double squares = 0;
    for (int point = 0; point < POINTS; point++) {
        double value = risk_departure(plan, input, (point + 0.5) / POINTS);
        sum += value;
        squares += value * value;
    }
    return (squares - sum * sum / POINTS) / POINTS;
}

/* The squared correlation of an input with the total. Inputs are independent, so for a sum these add up to 1. Its
 * covariance with the guess is known, so the draws need only tell that with what the guess misses. */
static double variance_share(const RiskRun *run, guint index, const double *guessed) {
    const Risk *risk = run->risk;
    const RiskInput *input = &g_array_index(risk->inputs, RiskInput, index);
    double mean = risk->sum / risk->draws;
    double sum = 0;
    double misses = 0;
    double products = 0;
    double total_squares = 0;
    for (int turn = 0; turn < risk->draws; turn++) {
        double value = risk_departure(run->plan, input, risk_quantile(input, draw_in(run, turn)));
        double total = run->totals[turn] - mean;
        double miss = total - guessed[turn];
        sum += value;
        misses += miss;
        products += value * miss;
        total_squares += total * total;
    }
    double known = run->strata ? guess_covariance(run->guess, index) / 100 : 0;
    double covariance = known + (products - sum * misses / risk->draws) / risk->draws;
    double spreads = departure_variance(run->plan, input) * total_squares / risk->draws;
    return risk->lowest < risk->highest && spreads > 0 ? fmin(1, covariance * covariance / spreads) : 0;
}

static int larger_share_first(const void *a, const void *b) {
    double first = ((const RiskInput *)a)->share;
    double second = ((const RiskInput *)b)->share;
    return (first < second) - (first > second);
}

static void summarize(const RiskRun *run) {
    Risk *risk = run->risk;
    tally_totals(run);
    for (guint i = 0; i < risk->covers->len; i++)
        g_array_index(risk->covers, LineCover, i).ranged *= run->has_moved[i];
    g_autofree double *guessed = g_new0(double, risk->draws);
    for (int turn = 0; run->strata && turn < risk->draws; turn++)
        guessed[turn] = guess_total(run->guess, draw_in(run, turn)) / 100;
    for (guint i = 0; i < risk->inputs->len && !is_cancelled(run->options.cancelled); i++)
        g_array_index(risk->inputs, RiskInput, i).share = variance_share(run, i, guessed);
    g_array_sort(risk->inputs, larger_share_first);
    find_levels(run->totals, risk->draws, risk->total);
    for (int month = 0; month < run->plan->months; month++)
        find_levels(month_row(run, month), risk->draws, risk->months[month]);
}

static void simulate(const Plan *plan, RiskOptions options, Risk *risk) {
    g_autoptr(Replay) replay = replay_new(plan);
    g_autoptr(Ledger) forecast = ledger_evaluate(plan, (LedgerOptions){.replay = replay});
    if (forecast->failure) {
        risk->failure = g_strdup(forecast->failure);
        return;
    }
    risk->covers = coverage_of(forecast, risk->inputs);
    int affordable = MIN(RISK_DRAWS, size_most_draws(plan) / STRATA_COUNT * STRATA_COUNT);
    int most_turns = !risk->inputs->len ? 1 : options.plain_draws ? options.plain_draws : affordable;
    g_auto(Guess) guess = guess_start(plan, risk->inputs);
    g_autofree double *totals = g_new0(double, most_turns);
    g_autofree double *budgets = g_new0(double, most_turns);
    g_autofree double *months = g_new0(double, (size_t)most_turns *(size_t)plan->months);
    g_autofree gint *has_moved = g_new0(gint, risk->covers->len);
    g_autofree bool *moved = sampler_moved_items(plan, risk->inputs);
    RiskRun run = {.plan = plan,
                   .options = options,
                   .risk = risk,
                   .forecast = forecast,
                   .costing_options = {.replay = replay, .moved = moved, .amortized_only = true},
                   .guess = &guess,
                   .most_turns = most_turns,
                   .totals = totals,
                   .budgets = budgets,
                   .months = months,
                   .approved = budget_approved(plan, NULL).value,
                   .has_moved = has_moved};
    if (take_draws(&run) && !risk->failures)
        summarize(&run);
    g_free(run.strata);
}

Risk *risk_run(const Plan *plan, RiskOptions options) {
    g_autoptr(Risk) risk = g_new0(Risk, 1);
    risk->inputs = risk_inputs(plan);
    risk_add_estimates(plan, risk->inputs);
    g_autoptr(GError) error = NULL;
    if (risk_check_size(plan, risk->inputs, &error))
        simulate(plan, options, risk);
    else
        risk->failure = g_strdup(error->message);
    return is_cancelled(options.cancelled) ? NULL : g_steal_pointer(&risk);
}

Risk *risk_improve(const Plan *plan, const Risk *last, const gint *cancelled) {
    enum { FIRST_DRAWS = 100 };
    if (last && last->glanced && document_equal(last->glanced, plan->document))
        return risk_run(plan, (RiskOptions){.cancelled = cancelled});
    Risk *risk = risk_run(plan, (RiskOptions){.plain_draws = FIRST_DRAWS, .cancelled = cancelled});
    if (risk)
        risk->glanced = document_copy(plan->document);
    return risk;
}

void risk_free(Risk *risk) {
    if (!risk)
        return;
    g_array_unref(risk->inputs);
    g_clear_pointer(&risk->covers, g_array_unref);
    g_clear_pointer(&risk->glanced, document_free);
    g_free(risk->failure);
    g_free(risk);
}

/* Work on a fleet. In the 2021 book a V100 costs $3.06 an hour in any size: p3.2xlarge has one, p3.8xlarge four. */
#include "core/analysis/fleets.h"
#include "core/billing/group_by.h"
#include "core/plan/edits.h"
#include "screens/plan/forecast/forecast.h"
#include "tests/support/costs.h"

#define MONTH "[plan]\nprices = aws-2021\nstart = 2027-01\nmonths = 1\n"

/* 1,460 h × $12.24 = $17,870.40 a month. */
#define POOL "[fleet Pool]\ncount = 2\ninstance = p3.8xlarge\n"
#define WORK(name, hours) "[group " name "]\nusers = 1\nhours = " hours "\non_fleet = Pool\n"

enum { SEEDS = 150 };

static void assert_figure(const char *text, const char *name, double expected) {
    assert_near(g_ascii_strtod(test_figure(&forecast_screen, text, NULL, name).text, NULL), expected, 0.005);
}

static void assert_note(const char *text, const char *part) {
    g_autoptr(Scenario) scenario = test_scenario(text);
    g_autoptr(Report) report = report_new(NULL, false);
    fleets_review(scenario->ledger, &report->notes);
    assert_int_equal(notes_count(&report->notes), 1);
    assert_contains(notes_at(&report->notes, 0)->text, part);
}

static void work_carries_the_hours_that_it_takes(void **state) {
    const char *text = MONTH POOL "pricing = ri-1y\n" WORK("A", "1000");
    assert_figure(text, "total", 1460 * 7.96);
    assert_figure(text, "group.A", 1000 * 7.96);
    assert_figure(text, "idle", 460 * 7.96);
    assert_figure(text, "fleet.Pool.idle_hours", 460);
    g_autoptr(Scenario) scenario = test_scenario(text);
    assert_int_equal(ledger_posting(scenario->ledger, 0, 0)->cents[VIEW_CASH], 1460 * 796);
    assert_int_equal(ledger_posting(scenario->ledger, 1, 0)->cents[VIEW_CASH], 0);
}

static void what_does_not_fit_is_bought_in_proportion(void **state) {
    const char *text = MONTH POOL "pricing = ri-1y\nshares = 50% Vision\n" WORK("A", "1095") WORK("B", "365");
    assert_figure(text, "group.A", 547.5 * (7.96 + 12.24));
    assert_figure(text, "group.B", 182.5 * (7.96 + 12.24));
    assert_figure(text, "fleet.Pool.bought_hours", 730);
    assert_note(MONTH POOL WORK("A", "2000"), "540 of its 2,000 hours do not fit on Pool");
}

static void a_smaller_size_counts_by_its_gpus(void **state) {
    assert_figure(MONTH POOL WORK("A", "4000") "instance = p3.2xlarge\n", "group.A.taken_hours", 1000);
}

static void work_is_bought_while_the_fleet_is_off(void **state) {
    assert_figure(YEAR_2027 POOL "from = 2027-04\n" WORK("A", "100"), "group.A.bought_hours", 300);
    assert_figure(MONTH POOL "schedule = Mon-Fri 08-20\n" WORK("A", "100") "schedule = Mon-Fri 14-22\n",
                  "group.A.bought_hours", 25);
    /* A week of two instances is 336 h, here at $10 each. */
    assert_figure(MONTH POOL "block_price = 3360\nblock_days = 7\n" WORK("A", "436"), "group.A", 3360 + 1224);
}

static void a_run_takes_the_fleets_type_but_no_more_instances(void **state) {
#define RUN MONTH POOL "[training Run]\nhours = 100\nsized_on = p3.8xlarge\nparameters = 1B\non_fleet = Pool\n"
    assert_figure(RUN, "training.Run", 1224);
    assert_figure(RUN, "total", 17870.40);
    assert_figure(RUN "count = 4\nsized_count = 4\n", "total", 17870.40 + 4 * 1224);
    assert_note(RUN "count = 4\nsized_count = 4\n", "more instances at once than Pool has");
}

static void cost_centres_get_their_shares_and_the_rest_is_idle(void **state) {
    g_autoptr(Scenario) scenario =
        test_scenario(MONTH POOL "shares = 30% Vision, 20% NLP\n" WORK("A", "365") "cost_center = LLM\n");
    g_autoptr(GArray) centers = ledger_group_by(scenario->ledger, (Grouping){.by = BY_COST_CENTER});
    const int hours[] = {438, 292, 365, 365};
    assert_int_equal(centers->len, G_N_ELEMENTS(hours));
    for (guint i = 0; i < centers->len; i++)
        assert_int_equal(g_array_index(centers, LedgerGroup, i).cents, hours[i] * 1224);
    assert_figure(MONTH POOL "shares = 30% Vision, 20% NLP\n", "idle", 730 * 12.24);
}

/* Nine busy vCPUs and a tenth of a GPU: a p3.2xlarge has eight of them, and a c5.large at $0.085 the ninth. */
static void inference_takes_the_fleets_gpus_and_buys_its_cpus(void **state) {
#define SERVING                                                                                           \
    "[plan]\nstart = 2027-01\nmonths = 1\n" POOL                                                          \
    "[inference I]\nclients = 10\ninterval = 1 s\ncpu_time = 900 ms\ngpu_time = 10 ms\nrun_on = shared\n" \
    "cpu_model_time = 2 s\ncpu_instance = c5.large\non_fleet = Pool\n"
    assert_figure(SERVING "gpu_instance = p3.2xlarge\n", "total", 1460 * 12.24 + 730 * 0.085);
    assert_figure(SERVING "gpu_instance = p3.2xlarge\n", "fleet.Pool.idle_hours", 1460 - 730 / 4.0);
    assert_refused(SERVING, "set gpu_instance to p3.8xlarge");
    assert_refused(SERVING "gpu_price = 2\n", "clear gpu_price, or on_fleet");
}

static void a_wrong_fleet_is_refused_with_a_way_out(void **state) {
    assert_refused(MONTH POOL WORK("A", "1") "instance = g4dn.xlarge\n",
                   "set instance to p3.8xlarge, or clear on_fleet");
    assert_refused("[plan]\nprices = aws-2026\n" POOL WORK("A", "1") "region = us-west-2\n", "set region to us-east-1");
    assert_refused(MONTH POOL PAIR "on_fleet = Pair\n", "no fleet \"Pair\"; name one of the plan's (Pool)");
    assert_refused(MONTH POOL "on_fleet = Pool\n", "cannot itself run on a fleet");
}

static void buying_beside_an_idle_fleet_is_remarked(void **state) {
    assert_note(MONTH POOL "idle = 40%\n" PAIR, "set on_fleet to Pool to run it there");
}

static void work_follows_its_fleet_through_edits(void **state) {
    g_autoptr(Document) document = test_document(MONTH POOL WORK("A", "1") PAIR "on_fleet = none; pool from 2027-03\n");
    SectionId pool = document_at(document, 1)->id;
    assert_true(edit_rename(document, pool, "Big", NULL));
    assert_string_equal(section_text(document_at(document, 2), "on_fleet"), "Big");
    assert_string_equal(section_text(document_at(document, 3), "on_fleet"), "none; Big from 2027-03");
    edit_remove(document, pool);
    assert_null(section_text(document_at(document, 1), "on_fleet"));
    assert_string_equal(section_text(document_at(document, 1), "instance"), "p3.8xlarge");
}

static void append_some(GString *text, GRand *random, const char *const *lines) {
    for (; *lines; lines++)
        g_string_append(text, g_rand_boolean(random) ? *lines : "");
}

static Scenario *random_scenario(guint32 seed, bool is_on_fleet, bool is_reversed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new(YEAR_2027);
    append_some(text, random, (const char *[]){"discount = 7.5%\n", "support = 3%\n", "credits = 20k\n", NULL});
    append_some(text, random,
                (const char *[]){"[commitment C]\noption = ri-1y\ninstance = p3.8xlarge\ncount = 1\n", NULL});
    gssize start = (gssize)text->len;
    g_string_append(text, POOL);
    append_some(text, random,
                (const char *[]){"shares = 33.3% A, 10% B\n", "from = 2027-03\n", "schedule = Mon-Fri 08-20\n",
                                 "pricing = 33% on-demand, 67% ri-3y\n", NULL});
    for (int i = g_rand_int_range(random, 0, 4); i >= 0; i--) {
        g_autoptr(GString) work = g_string_new(NULL);
        g_string_printf(work, "[group G%d]\nusers = 3\nhours = %d.125\ninstance = p3.2xlarge\n%s", i,
                        g_rand_int_range(random, 0, 900), is_on_fleet ? "on_fleet = Pool\n" : "");
        append_some(work, random, (const char *[]){"growth = 90%\n", "schedule = always\n", "to = 2027-08\n", NULL});
        g_string_insert(text, is_reversed ? start : -1, work->str);
    }
    Scenario *scenario = test_scenario(text->str);
    assert_null(scenario->ledger->failure);
    return scenario;
}

static int line_named(const Ledger *ledger, const char *name) {
    int line = 0;
    while (strcmp(ledger->lines[line].name, name) != 0)
        line++;
    return line;
}

static void assert_hours_conserved(const Ledger *on, const Plan *bought) {
    g_autoptr(Ledger) off = ledger_evaluate(bought, (LedgerOptions){.rows = true});
    FleetHours total = fleet_hours_total(on, &on->lines[line_named(on, "Pool")], NULL);
    double work = 0;
    for (guint i = 0; i < off->rows->len; i++) {
        const LedgerRow *row = &g_array_index(off->rows, LedgerRow, i);
        work += strcmp(off->lines[row->line].kind, "group") == 0 ? row->quantity / 4 : 0;
    }
    assert_near(total.taken.value + total.bought.value, work, 1e-6);
    assert_near(total.given.value + total.taken.value + total.idle.value, total.paid.value, 1e-6);
}

static void random_plans_cost_no_more_keep_their_hours_and_ignore_order(void **state) {
    for (guint32 seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(Scenario) off = random_scenario(seed, false, false);
        g_autoptr(Scenario) on = random_scenario(seed, true, false);
        g_autoptr(Scenario) reversed = random_scenario(seed, true, true);
        const Ledger *ledger = on->ledger;
        assert_true(ledger_total(ledger, VIEW_AMORTIZED).value <= ledger_total(off->ledger, VIEW_AMORTIZED).value);
        assert_hours_conserved(ledger, off->plan);
        /* A commitment's own rounding follows the plan's order, and its fees are not spread by the cent. */
        if (ledger->demand)
            continue;
        assert_near(ledger_total(ledger, VIEW_CASH).value, ledger_total(ledger, VIEW_AMORTIZED).value, 0.001);
        for (int line = 0; line < ledger->line_count; line++) {
            int twin = line_named(reversed->ledger, ledger->lines[line].name);
            assert_near(ledger_line_sum(ledger, VIEW_AMORTIZED, line, 0, 12).value,
                        ledger_line_sum(reversed->ledger, VIEW_AMORTIZED, twin, 0, 12).value, 0.001);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(work_carries_the_hours_that_it_takes),
        cmocka_unit_test(what_does_not_fit_is_bought_in_proportion),
        cmocka_unit_test(a_smaller_size_counts_by_its_gpus),
        cmocka_unit_test(work_is_bought_while_the_fleet_is_off),
        cmocka_unit_test(a_run_takes_the_fleets_type_but_no_more_instances),
        cmocka_unit_test(cost_centres_get_their_shares_and_the_rest_is_idle),
        cmocka_unit_test(inference_takes_the_fleets_gpus_and_buys_its_cpus),
        cmocka_unit_test(a_wrong_fleet_is_refused_with_a_way_out),
        cmocka_unit_test(buying_beside_an_idle_fleet_is_remarked),
        cmocka_unit_test(work_follows_its_fleet_through_edits),
        cmocka_unit_test(random_plans_cost_no_more_keep_their_hours_and_ignore_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

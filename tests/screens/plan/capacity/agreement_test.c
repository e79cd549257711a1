/* The capacity screen, Advice and Commit give one answer. In us-east-1 a p5.48xlarge, with 8 H100s, is $55.04 an hour
 * on demand and $47.757 in a block, and Lambda Cloud's machine with as many is $31.92. */
#include "core/analysis/advice/advice.h"
#include "screens/plan/capacity/capacity.h"
#include "tests/support/support.h"

#define YEAR "[plan]\nprices = aws-2026-12\nstart = 2027-01\nmonths = 12\n"
#define FLEET "[fleet X]\ninstance = p5.48xlarge\ncount = 1\n"
#define RUN "[training X]\nparameters = 7B\ntokens = 10B\n"

/* The report on the item named X. */
static Report *report_of(const Scenario *scenario) {
    const Plan *plan = scenario->plan;
    Request request = {test_setting(), plan->document, .plan = plan, .ledger = scenario->ledger, .item = plan->items};
    while (g_strcmp0(request.item->name, "X") != 0)
        request.item++;
    return screen_report(&capacity_screen, &request, NULL);
}

static double largest_saving(const GArray *moves, MoveType type) {
    for (guint i = 0; i < moves->len; i++)
        if (move_at(moves, i)->type == type && strcmp(move_at(moves, i)->name, "X") == 0)
            return money_usd(move_saving(move_at(moves, i)));
    return 0;
}

/* The verdict has these words, and Advice lists a move of that type with the same saving. */
static void assert_agree(const char *text, const char *words, MoveType type, double saving) {
    g_autoptr(Scenario) scenario = test_scenario(text);
    g_autoptr(Report) report = report_of(scenario);
    g_autoptr(Advice) advice = advice_new(scenario->plan, NULL);
    double advised = fmax(largest_saving(advice->moves, type), largest_saving(advice->worth_testing, type));
    assert_contains(report->verdict, words);
    assert_near(report_number(report, "saving").value, advised, 0.005);
    assert_near(advised, saving, 1);
}

static double spot_usd(void) {
    g_autoptr(Scenario) scenario = test_scenario(YEAR);
    const Book *book = scenario->plan->book;
    const Instance *p5 = book_instance(book, "p5.48xlarge", NULL);
    return price_usd(offer_price(instance_hour_offer(p5, book_region(book, "us-east-1", NULL)), OPTION_SPOT));
}

/* 6 × parameters × tokens, on eight H100s of 989 TFLOPS at 46.4% ÷ 1.4. */
static const double RUN_HOURS = 6 * 7e9 * 1e10 / (8 * 989e12 * 0.464 / 1.4) / 3600;

/* On spot `auto` would choose Trainium. */
static void spot_is_for_the_same_chips(void **state) {
    assert_agree(YEAR RUN "interruptible = yes\ninterruptions = 0%\n", "Use AWS spot", MOVE_SPOT,
                 RUN_HOURS * (55.04 - spot_usd()));
}

static void spot_is_for_set_days_too(void **state) {
    assert_agree(YEAR FLEET "interruptible = yes\npricing = capacity-block\nblock_days = 14\n", "Use AWS spot",
                 MOVE_SPOT, 14 * 24 * (47.757 - spot_usd()));
}

static void a_dear_quote_is_left(void **state) {
    assert_agree(YEAR FLEET "provider = A cloud\ngpu_rate = 8\n", "no contract holds you", MOVE_PROVIDER,
                 8760 * (8 * 8 - 31.92));
    /* No other provider has this type, which is $1.008 an hour. */
    assert_agree(YEAR "[fleet X]\ninstance = r5.4xlarge\ncount = 1\nrate = 2\nto = 2027-03\n", "Use AWS on demand",
                 MOVE_PROVIDER, 3 * 730 * (2 - 1.008));
}

/* It needs two instances at once, so all of its hours are bought. */
static void a_run_that_its_fleet_cannot_hold_is_moved(void **state) {
    assert_agree(YEAR "[fleet F]\ninstance = p5.48xlarge\ncount = 1\n[capacity]\nquote = 2\n"
                      "[training X]\nhours = 100\nsized_on = p5.48xlarge\nsized_count = 2\ncount = 2\non_fleet = F\n",
                 "Use the $2.00 quote", MOVE_PROVIDER, 200 * (55.04 - 8 * 2));
}

#define HOST "[fleet F]\ninstance = p5.48xlarge\ncount = 1\n"

static void a_fleet_is_busy_until_the_plan_says_otherwise(void **state) {
    assert_agree(YEAR HOST RUN, "Use Lambda Cloud", MOVE_PROVIDER, RUN_HOURS * (55.04 - 31.92));
    assert_agree(YEAR HOST "shares = 50% Vision\n" RUN, "Use the spare hours of F", MOVE_FLEET, RUN_HOURS * 55.04);
}

/* The book scales this rate from another size's, so it has more digits than a commitment can. */
static void a_savings_plan_is_the_one_that_commit_buys(void **state) {
    g_autoptr(Scenario) scenario =
        test_scenario(YEAR "[advise]\nforbid = instance\n[fleet X]\ninstance = p5en.48xlarge\ncount = 2\n"
                           "[commit]\noption = isp-1y-all\n");
    g_autoptr(Report) ways = report_of(scenario);
    Request request = {test_setting(), scenario->plan->document, .plan = scenario->plan, .ledger = scenario->ledger};
    g_autoptr(Report) purchases = screen_report(&commit_screen, &request, NULL);
    const Num upfronts[] = {report_number(ways, "isp-1y-all.upfront"), report_number(purchases, "best.upfront")};
    for (size_t i = 0; i < G_N_ELEMENTS(upfronts); i++) {
        /* $39.876 without payment ahead, less a fifteenth, is $37.218 an instance. */
        assert_near(upfronts[i].value, 2 * 37.218 * 8760, 0.005);
        assert_true(upfronts[i].estimated);
    }
    assert_false(report_number(ways, "capacity-block.upfront").estimated);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spot_is_for_the_same_chips),
        cmocka_unit_test(spot_is_for_set_days_too),
        cmocka_unit_test(a_dear_quote_is_left),
        cmocka_unit_test(a_run_that_its_fleet_cannot_hold_is_moved),
        cmocka_unit_test(a_fleet_is_busy_until_the_plan_says_otherwise),
        cmocka_unit_test(a_savings_plan_is_the_one_that_commit_buys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

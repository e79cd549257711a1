/* Bandwidths and TFLOPS: T4 300 and 65, L4 300 and 121, A10G 600 and 70, L40S 864 and 362. */
#include "core/analysis/advice/move.h"
#include "core/prices/instance.h"
#include "tests/support/support.h"

#define PLAN "[plan]\nprices = aws-2026-12\nstart = 2027-01\nmonths = 1\n"
#define LLAMA "[llm m]\nrequests = 100k\ninput_tokens = 4000\noutput_tokens = 500\n"
#define ON_BEDROCK "model = bedrock/meta.llama3-3-70b-instruct-v1:0\n"

typedef struct {
    Scenario *scenario;
    Arena *arena;
    Move sure, hopeful; /* without a title if there is none */
} Offered;

static void offered_clear(Offered *offered) {
    scenario_free(offered->scenario);
    arena_free(offered->arena);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Offered, offered_clear)

/* The moves of the plan's last item. */
static Offered offered_for(const char *text, MoveType type) {
    Offered offered = {test_scenario(text), arena_new()};
    const Plan *plan = offered.scenario->plan;
    const Item *item = plan->items + plan->item_count - 1;
    while (item->kind->role != KIND_ITEM)
        item--;
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(Move));
    moves_for_item(plan, item, type, offered.arena, moves);
    for (guint i = 0; i < moves->len; i++) {
        Move move = g_array_index(moves, Move, i);
        *(move.to_test ? &offered.hopeful : &offered.sure) = move;
    }
    return offered;
}

static double total_after(const Offered *offered, const Move *move) {
    g_autoptr(Document) document = document_copy(offered->scenario->plan->document);
    assert_non_null(move->title);
    move_apply(move, document);
    return move_total(offered->scenario->plan, document).value;
}

static void assert_none(const char *text, MoveType type) {
    g_auto(Offered) offered = offered_for(text, type);
    assert_null(offered.sure.title);
    assert_null(offered.hopeful.title);
}

static void assert_speeds(const char *name, const char *reference, double low, double high) {
    g_autoptr(Scenario) scenario = test_scenario(PLAN);
    const Book *book = scenario->plan->book;
    SpeedRange range = instance_speed_range(book_instance(book, name, NULL), book_instance(book, reference, NULL));
    assert_near(range.low, low, 1e-9);
    assert_near(range.estimate, sqrt(low * high), 1e-9);
    assert_near(range.high, high, 1e-9);
}

static void speed_lies_between_bandwidth_and_tflops(void **state) {
    assert_speeds("g6e.xlarge", "g5.xlarge", 864.0 / 600, 362.0 / 70);
    assert_speeds("g5.xlarge", "g6e.12xlarge", 70.0 / 362 / 4, 600.0 / 864 / 4);
    assert_speeds("g5.12xlarge", "g5.xlarge", 4, 4);
    assert_speeds("m5.2xlarge", "m5.xlarge", 2, 2);
}

static void an_observation_holds_only_among_its_own_chips(void **state) {
    assert_speeds("p5.48xlarge", "p4de.24xlarge", 2.3, 2.3);
    assert_speeds("p5.48xlarge", "g4dn.metal", 3350.0 / 300, 989.0 / 65);
}

/* $1.861 against $1.006 an hour: it must be 1.85 times as fast, and the low end is 1.44. */
static void a_saving_at_the_hopeful_end_is_worth_testing(void **state) {
    g_auto(Offered) offered =
        offered_for(PLAN "[group g]\nusers = 1\nhours = 1000\ninstance = g5.xlarge\n", MOVE_INSTANCE);
    assert_null(offered.sure.title);
    assert_string_equal(offered.hopeful.label, "g: g5.xlarge → g6e.xlarge");
    assert_near(offered.hopeful.break_even, 1.861 / 1.006, 0.001);
    assert_non_null(strstr(offered.hopeful.to_test, "1.85 times"));
    assert_near(total_after(&offered, &offered.hopeful), 1861 / sqrt(864.0 / 600 * 362 / 70), 0.01);
}

static const char *edit_of(const Move *move, const char *key) {
    for (int i = 0; i < move->edit_count; i++)
        if (g_str_equal(move->edits[i].key, key))
            return move->edits[i].value;
    return NULL;
}

static void a_fleet_keeps_its_gpus_and_their_memory(void **state) {
    static const char *const types[] = {"g5.12xlarge",  "g5.48xlarge", "g4dn.12xlarge",
                                        "p4d.24xlarge", "g6.2xlarge",  "g5.16xlarge"};
    int checked = 0;
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(types); i++) {
        g_autofree char *text = g_strdup_printf(PLAN "[fleet f]\ncount = 8\ninstance = %s\n", types[i / 2]);
        g_auto(Offered) offered = offered_for(text, MOVE_INSTANCE);
        const Move *move = i % 2 ? &offered.hopeful : &offered.sure;
        if (!move->title)
            continue;
        const Book *book = offered.scenario->plan->book;
        const Instance *old = book_instance(book, types[i / 2], NULL);
        const Instance *new = book_instance(book, edit_of(move, "instance"), NULL);
        double hourly =
            price_usd(offer_price(instance_hour_offer(new, book_region(book, "us-east-1", NULL)), OPTION_ON_DEMAND));
        double count = round(total_after(&offered, move) / 730 / hourly);
        assert_true(count * new->gpus >= 8 * old->gpus);
        assert_true(count * instance_gpu_memory_total(new) >= 8 * instance_gpu_memory_total(old));
        checked++;
    }
    assert_true(checked > 0);
}

static void more_devices_do_not_shorten_a_persons_hours(void **state) {
    g_auto(Offered) cpus =
        offered_for(PLAN "[group g]\nusers = 1\nhours = 100\ninstance = r4.4xlarge\n", MOVE_INSTANCE);
    assert_non_null(cpus.sure.title);
    const Book *book = cpus.scenario->plan->book;
    const Instance *other = book_instance(book, edit_of(&cpus.sure, "instance"), NULL);
    const Offer *offer = instance_hour_offer(other, book_region(book, "us-east-1", NULL));
    assert_true(total_after(&cpus, &cpus.sure) >= 100 * price_usd(offer_price(offer, OPTION_ON_DEMAND)) - 0.005);
    g_auto(Offered) gpus =
        offered_for(PLAN "[group g]\nusers = 1\nhours = 100\ninstance = g6e.2xlarge\n", MOVE_INSTANCE);
    assert_true(!gpus.sure.title || !strstr(gpus.sure.title, "48xlarge"));
    assert_true(!gpus.hopeful.title || !strstr(gpus.hopeful.title, "48xlarge"));
}

static void a_kinds_own_choice_of_type_is_held_to_the_low_end(void **state) {
    /* An H100 at $6.88 against an A10G at $1.212, and 3,350 GB a second against 600. */
    g_auto(Offered) hosted = offered_for(
        PLAN
        "[llm m]\nrequests = 50M\ninput_tokens = 2000\noutput_tokens = 500\nparameters = 8B\ninstance = g5.2xlarge\n",
        MOVE_INSTANCE);
    assert_null(hosted.sure.title);
    assert_near(hosted.hopeful.break_even, 6.88 / 1.212, 0.001);
    /* Twice the price of A100s, for 2.3 times the speed as measured. */
    g_auto(Offered) trained = offered_for(
        PLAN "[training t]\nmodel = llama-3.1-8b\ntokens = 2B\ninstance = p4de.24xlarge\n", MOVE_ALTERNATIVE);
    assert_non_null(trained.sure.title);
}

static void assumed_shares_are_worth_testing(void **state) {
    for (MoveType type = MOVE_BATCHING; type <= MOVE_CACHING; type++) {
        g_auto(Offered) offered = offered_for(PLAN LLAMA "model = bedrock/us.anthropic.claude-opus-5\n", type);
        assert_null(offered.sure.title);
        assert_non_null(offered.hopeful.title);
    }
}

static void hosted_weights_move_to_their_api(void **state) {
    /* 450M tokens at $0.72; and at DeepInfra 400M at $0.13 and 50M at $0.39. */
    g_auto(Offered) named = offered_for(PLAN LLAMA ON_BEDROCK "run_on = self\n", MOVE_API);
    assert_near(total_after(&named, &named.sure), 324, 0.005);
    g_auto(Offered) unnamed = offered_for(PLAN LLAMA "open_model = llama-3.3-70b\n", MOVE_API);
    assert_near(total_after(&unnamed, &unnamed.sure), 71.5, 0.005);
    assert_none(PLAN LLAMA "model = anthropic/claude-opus-5\nopen_model = llama-3.3-70b\nrun_on = self\n", MOVE_API);
    assert_none(PLAN LLAMA ON_BEDROCK, MOVE_API);
}

#define GUEST "[group g]\nusers = 1\nhours = 100\ninstance = g5.xlarge\n"
#define HOST PLAN "[fleet f]\ncount = 2\ninstance = g5.xlarge\n"

static void work_moves_only_to_hours_that_are_spare(void **state) {
    g_auto(Offered) offered = offered_for(HOST "shares = 10% Vision\n" GUEST, MOVE_FLEET);
    assert_near(offered.sure.screened, 100.6, 0.005);
    assert_string_equal(edit_of(&offered.sure, "on_fleet"), "f");
    assert_none(HOST GUEST, MOVE_FLEET);
}

#define H100S "[fleet f]\ncount = 1\ninstance = p5.48xlarge\n"

static void a_quote_is_advised_and_a_list_price_is_not(void **state) {
    g_auto(Offered) listed = offered_for(PLAN H100S, MOVE_PROVIDER);
    assert_null(listed.sure.title);
    assert_non_null(strstr(listed.hopeful.to_test, "list price"));
    g_auto(Offered) quoted = offered_for(PLAN "[capacity]\nquote = 2\n" H100S, MOVE_PROVIDER);
    assert_near(total_after(&quoted, &quoted.sure), 730 * 8 * 2, 0.005);
    /* 1,000 GB at $0.09, of which 100 may be free. */
    g_auto(Offered) with_data = offered_for(PLAN "[capacity]\nquote = 2\ndata_once = 1000\n" H100S, MOVE_PROVIDER);
    assert_near(total_after(&with_data, &with_data.sure), 730 * 8 * 2 + 85.5, 4.51);
}

/* Lambda Cloud's machine is $31.92 an hour, and a block $47.757. */
static void leaving_a_quote_is_worth_testing(void **state) {
    const char *dear = PLAN H100S "provider = A cloud\ngpu_rate = 9\n";
    g_auto(Offered) moved = offered_for(dear, MOVE_PROVIDER);
    assert_null(moved.sure.title);
    assert_near(total_after(&moved, &moved.hopeful), 730 * 31.92, 0.005);
    g_auto(Offered) booked = offered_for(dear, MOVE_BLOCK);
    assert_null(booked.sure.title);
    assert_contains(booked.hopeful.to_test, "contract");
    assert_near(total_after(&booked, &booked.hopeful), 730 * 47.757, 0.005);
    assert_none(PLAN H100S "provider = A cloud\ngpu_rate = 2\n", MOVE_PROVIDER);
}

#define BLOCK H100S "pricing = capacity-block\nblock_start = 2027-01-04\nblock_days = 14\n"

static void a_block_moves_for_its_own_days_until_it_is_paid(void **state) {
    g_auto(Offered) quoted = offered_for(PLAN "[capacity]\nquote = 2\n" BLOCK, MOVE_PROVIDER);
    assert_near(total_after(&quoted, &quoted.sure), 14 * 24 * 8 * 2, 0.005);
    assert_contains(quoted.sure.drawback, "before booking the block");
    g_auto(Offered) listed = offered_for(PLAN BLOCK, MOVE_PROVIDER);
    assert_null(listed.sure.title);
    assert_contains(listed.hopeful.to_test, "list price");
    assert_none(PLAN BLOCK "block_paid = 2026-12\n", MOVE_PROVIDER);
}

static void a_paid_block_gets_no_move_at_all(void **state) {
#define WASTEFUL                                                                                                \
    PLAN "[fleet f]\ncount = 4\ninstance = p5.48xlarge\nplatform = hyperpod\nidle = 50%\ninterruptible = yes\n" \
         "pricing = capacity-block\nblock_start = 2027-01-04\nblock_days = 14\n"
    g_auto(Offered) unpaid = offered_for(WASTEFUL, MOVE_PLATFORM);
    assert_near(total_after(&unpaid, &unpaid.sure), 4 * 14 * 24 * 47.757, 0.005);
    for (MoveType type = 0; type < MOVE_COMMITMENT; type++)
        assert_none(WASTEFUL "block_paid = 2026-12\n", type);
}

/* Only the month's own blocks are paid for. */
static void blocks_back_to_back_can_always_be_left(void **state) {
    g_auto(Offered) offered =
        offered_for(PLAN H100S "pricing = capacity-block\nblock_start = 2026-11-02\n", MOVE_PROVIDER);
    assert_near(total_after(&offered, &offered.hopeful), 730 * 31.92, 0.005);
}

static void blocks_suit_a_fleet_that_is_always_on(void **state) {
    g_auto(Offered) offered = offered_for(PLAN H100S, MOVE_BLOCK);
    assert_string_equal(edit_of(&offered.sure, "pricing"), "capacity-block");
    assert_none(PLAN H100S "schedule = Mon-Fri 09-17\n", MOVE_BLOCK);
}

static void an_item_is_costed_with_the_drivers_that_it_follows(void **state) {
    g_auto(Offered) offered = offered_for(PLAN "[driver other]\nvalue = 7\n[driver teams]\nvalue = 2\n[group g]\nusers "
                                               "= 5 * teams\nhours = 100\ninstance = g5.xlarge\nidle = 50%\n",
                                          MOVE_IDLE);
    assert_near(offered.sure.screened, 503, 0.005);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(speed_lies_between_bandwidth_and_tflops),
                                       cmocka_unit_test(an_observation_holds_only_among_its_own_chips),
                                       cmocka_unit_test(a_saving_at_the_hopeful_end_is_worth_testing),
                                       cmocka_unit_test(a_fleet_keeps_its_gpus_and_their_memory),
                                       cmocka_unit_test(more_devices_do_not_shorten_a_persons_hours),
                                       cmocka_unit_test(a_kinds_own_choice_of_type_is_held_to_the_low_end),
                                       cmocka_unit_test(assumed_shares_are_worth_testing),
                                       cmocka_unit_test(hosted_weights_move_to_their_api),
                                       cmocka_unit_test(work_moves_only_to_hours_that_are_spare),
                                       cmocka_unit_test(a_quote_is_advised_and_a_list_price_is_not),
                                       cmocka_unit_test(a_block_moves_for_its_own_days_until_it_is_paid),
                                       cmocka_unit_test(leaving_a_quote_is_worth_testing),
                                       cmocka_unit_test(a_paid_block_gets_no_move_at_all),
                                       cmocka_unit_test(blocks_back_to_back_can_always_be_left),
                                       cmocka_unit_test(blocks_suit_a_fleet_that_is_always_on),
                                       cmocka_unit_test(an_item_is_costed_with_the_drivers_that_it_follows)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The [llm] kind in a forecast, and its two sides compared. Prices are the vendors' lists of August 2026. */
#include "core/items/llm/outlook.h"
#include "core/plan/quotes.h"
#include "tests/support/costs.h"

#define PLAN "[plan]\nprices = aws-2026-12\nstart = 2027-01\n"
#define MONTH PLAN "months = 1\n"
#define CALLS(requests, in, out) "[llm M]\nrequests = " #requests "\ninput_tokens = " #in "\noutput_tokens = " #out "\n"

/* Anthropic's worked example, a thousand times: $5 in, $25 out, $0.50 to read the cache and $6.25 to write it. */
#define OPUS CALLS(1000, 50000, 15000) "model = anthropic/claude-opus-5\n"
/* A tenth more. */
#define REGIONAL_OPUS CALLS(1000, 50000, 15000) "model = bedrock/us.anthropic.claude-opus-5\n"
/* $5 and $30; past 272,000 tokens, $10 and $45, and $1 to read the cache. */
#define GPT "model = openai/gpt-5.5\n"
#define LLAMA "open_model = llama-3.3-70b\n"

/* A replica to an instance at $10 an hour, which serves 2,628,000 requests of 1,000 tokens a month for $7,300. */
#define MEASURED "instance = g5.xlarge\ntokens_per_second = 1000\nutilization = 100%\npeak = 1\n"
#define QUOTED MEASURED "rate = 10\n"
/* $0.004 a request. */
#define OWN_PRICES "input_price = 1\noutput_price = 3\n"
/* A third of the day is four times as busy as the rest, and twice the mean. */
#define DAY_SHIFT "traffic = 1 1 1 1 1 1 1 1 4 4 4 4 4 4 4 4 1 1 1 1 1 1 1 1\n"

static void anthropics_examples_come_out(void **state) {
    assert_int_equal(total_cents(MONTH OPUS), 62500);
    assert_int_equal(total_cents(MONTH OPUS "cached = 80%\n"), 44500);
    /* 10 × 5 + 30 × 0.50 + 10 × 6.25 + 375 */
    assert_int_equal(total_cents(MONTH OPUS "cached = 60%\ncache_written = 20%\n"), 50250);
}

static void a_batch_halves_the_cache_too_except_on_bedrock(void **state) {
    assert_int_equal(total_cents(MONTH OPUS "batch = 100%\n"), 31250);
    assert_int_equal(total_cents(MONTH OPUS "batch = 100%\ncached = 80%\n"), 22250);
    assert_int_equal(total_cents(MONTH OPUS "batch = 40%\ncached = 80%\n"), 35600);
    assert_int_equal(total_cents(MONTH REGIONAL_OPUS "batch = 100%\ncached = 80%\n"), 34375);
    /* 0.6 × 489.50 + 0.4 × 343.75 */
    assert_int_equal(total_cents(MONTH REGIONAL_OPUS "batch = 40%\ncached = 80%\n"), 43120);
}

static void a_long_prompt_reprices_its_whole_request(void **state) {
    assert_int_equal(total_cents(MONTH CALLS(1000, 272000, 1000) GPT), 139000);
    assert_int_equal(total_cents(MONTH CALLS(1000, 300000, 1000) GPT), 304500);
    assert_int_equal(total_cents(MONTH CALLS(1000, 300000, 1000) GPT "cached = 50%\n"), 169500);
    assert_int_equal(total_cents(MONTH CALLS(1000, 300000, 1000) GPT "batch = 100%\n"), 152250);
    assert_int_equal(total_cents(MONTH CALLS(1000, 2000, 1000) GPT "long_share = 10%\nlong_tokens = 300000\n"), 34050);
}

/* $2.50 in and $10 out, for prompts of up to 128,000 tokens. */
static void a_prompt_may_fill_the_context_or_a_typed_one(void **state) {
    assert_int_equal(total_cents(MONTH CALLS(1000, 128000, 1000) "model = openai/gpt-4o\n"), 33000);
    assert_int_equal(total_cents(MONTH CALLS(1000, 200000, 1000) "model = openai/gpt-4o\ncontext = 256000\n"), 51000);
}

static void typed_prices_replace_the_books(void **state) {
    assert_int_equal(total_cents(MONTH OPUS "input_price = 4\noutput_price = 20\n"), 50000);
    assert_int_equal(total_cents(MONTH OPUS "input_price = 4\noutput_price = 20\nbatch = 100%\n"), 25000);
    assert_int_equal(total_cents(MONTH CALLS(1000, 1000, 1000) OWN_PRICES), 400);
}

static void aws_terms_reach_only_bedrock_and_never_as_a_discount(void **state) {
    assert_int_equal(total_cents(MONTH "discount = 9%\nsupport = 10%\ncredits = 1000\n" OPUS), 62500);
    assert_int_equal(total_cents(MONTH "discount = 9%\ncredits = 100\n" REGIONAL_OPUS), 58750);
    assert_int_equal(total_cents(MONTH OPUS "discount = 20%\n"), 50000);
}

static void a_price_changes_on_its_date(void **state) {
    const char *text = "[plan]\nprices = aws-2026-12\nstart = 2026-11\nmonths = 4\n" CALLS(
        1000, 100000, 0) "model = google/gemini-3.8-flash\n";
    assert_int_equal(total_cents(text), 2 * 7500 + 2 * 15000);
}

static void replicas_are_packed_on_whole_instances(void **state) {
    /* 3,805 tokens a second × 2 ÷ 80% is ten replicas, four to an instance at $55.04. */
    assert_int_equal(total_cents(MONTH CALLS(20M, 2000, 500) LLAMA "precision = fp8\ninstance = p5.48xlarge\n"
                                                                   "gpus_per_replica = 2\ntokens_per_second = 1000\n"),
                     3 * 730 * 5504);
    assert_int_equal(total_cents(MONTH CALLS(2628000, 1000, 1000) QUOTED), 730000);
    assert_int_equal(total_cents(MONTH CALLS(2628001, 1000, 1000) QUOTED "staff = 500\n"), 1510000);
    assert_int_equal(total_cents(MONTH CALLS(0, 1000, 1000) QUOTED "min_replicas = 3\n"), 2190000);
}

static bool is_estimated(const char *text) {
    g_autoptr(Scenario) scenario = test_scenario(text);
    assert_null(scenario->ledger->failure);
    return ledger_total(scenario->ledger, VIEW_AMORTIZED).estimated;
}

static void only_a_modelled_throughput_is_an_estimate(void **state) {
    assert_true(is_estimated(MONTH CALLS(1M, 2000, 500) LLAMA "instance = p5.48xlarge\n"));
    assert_true(is_estimated(MONTH CALLS(1M, 2000, 500) LLAMA "instance = p5.48xlarge\nautoscale = yes\n" DAY_SHIFT));
    assert_true(is_estimated(MONTH CALLS(1M, 2000, 500) "parameters = 13B\n"));
    assert_false(is_estimated(MONTH CALLS(1M, 2000, 500) LLAMA "instance = p5.48xlarge\ntokens_per_second = 900\n"));
}

static const char *measurement_after(Document *document, const char *instance) {
    assert_true(quotes_set(document, "llm.M.instance", instance, NULL));
    return section_text(document_find(document, &llm_kind, "M"), "tokens_per_second");
}

static void a_measurement_stays_with_its_type(void **state) {
    g_autoptr(Document) document = test_document(MONTH CALLS(1M, 2000, 500) LLAMA "tokens_per_second = 900\n");
    assert_string_equal(measurement_after(document, "p5.48xlarge"), "900");
    assert_null(measurement_after(document, "p4d.24xlarge"));
}

static void a_measurement_stays_with_its_replica_and_weights(void **state) {
    static const char *const cases[][4] = {
        {LLAMA, "llm.M.gpus_per_replica", "4", NULL},
        {LLAMA "precision = fp8\n", "llm.M.precision", "bf16", NULL},
        {LLAMA, "llm.M.open_model", "llama-3.1-8b", NULL},
        {"parameters = 13B\n", "llm.M.parameters", "70B", NULL},
        {"model = groq/llama-3.1-8b-instant\n", "llm.M.model", "groq/llama-3.3-70b-versatile", NULL},
        {LLAMA "gpus_per_replica = 8\n", "llm.M.gpus_per_replica", "8; 4 from 2027-06", "900; none from 2027-06"},
        {LLAMA GPT, "llm.M.model", "anthropic/claude-opus-5", "900"},
        {LLAMA, "llm.M.requests", "2M", "900"},
        {"", "llm.M.open_model", "llama-3.1-8b", "900"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat(
            PLAN CALLS(1M, 2000, 500) "instance = p5.48xlarge\ntokens_per_second = 900\n", cases[i][0], NULL);
        g_autoptr(Document) document = test_document(text);
        assert_true(quotes_set(document, cases[i][1], cases[i][2], NULL));
        const char *left = section_text(document_find(document, &llm_kind, "M"), "tokens_per_second");
        assert_string_equal(left ? left : "lapsed", cases[i][3] ? cases[i][3] : "lapsed");
    }
}

/* One instance at night and four by day. */
#define SCALED CALLS(5256000, 1000, 1000) MEASURED DAY_SHIFT "autoscale = yes\n"

static void commitments_see_autoscaled_hours_as_they_run(void **state) {
    assert_int_equal(total_cents(MONTH CALLS(5256000, 1000, 1000) QUOTED DAY_SHIFT), 4 * 730000);
    assert_int_equal(total_cents(MONTH SCALED "rate = 10\n"), 2 * 730000);
    /* Two reservations would cover a steady mean of two. Here two more run for a third of the time, at $1.006. */
#define RESERVED "[commitment R]\noption = ri-1y\ninstance = g5.xlarge\ncount = 2\n"
    double beyond = (double)(total_cents(MONTH SCALED RESERVED) - total_cents(MONTH RESERVED));
    assert_near(beyond, 2 * 730 * 100.6 / 3, 2);
}

static void a_fleets_spare_hours_carry_it(void **state) {
#define FLEET "[fleet F]\ninstance = g5.xlarge\ncount = 2\n"
    assert_int_equal(total_cents(MONTH FLEET CALLS(1M, 1000, 1000) MEASURED "on_fleet = F\n"), 146876);
}

static void another_clouds_machines_are_searched(void **state) {
    g_autoptr(Scenario) scenario = test_scenario(MONTH CALLS(1M, 2000, 500) LLAMA "provider = lambda-cloud\n");
    assert_null(scenario->ledger->failure);
    Scope scope = scope_start(scenario->plan, plan_find(scenario->plan, &llm_kind, NULL), NULL);
    assert_string_equal(llm_kind.instance(&scope, NULL)->provider, "lambda-cloud");
}

static void bad_input_gets_a_reason_and_its_field(void **state) {
    static const char *const cases[][3] = {
        {CALLS(1, 10, 10), "open_model", "name a model"},
        {CALLS(1, 10, 10) "model = anthropic/claude-opus5\n", "model", "claude-opus-5"},
        {CALLS(1, 10, 10) "open_model = lama-3.3-70b\n", "open_model", "llama-3.3-70b"},
        {OPUS "cached = 80%\ncache_written = 30%\n", "cache_written", "110%"},
        {OPUS "long_share = 5%\n", "long_tokens", "length"},
        {OPUS "context = 60000\n", "input_tokens", "65,000 tokens, past the context"},
        {CALLS(1, 128001, 10) "model = openai/gpt-4o\n", "input_tokens", "takes 128,000; lower input_tokens"},
        {OPUS "long_share = 1%\nlong_tokens = 2M\n", "long_tokens", "takes 1,000,000; lower long_tokens"},
        {OPUS "run_on = self\n", "open_model", "not open"},
        {CALLS(1, 10, 10) GPT "cache_written = 5%\n", "cache_written", "no cache-write price"},
        {CALLS(1, 10, 10) "model = bedrock/mistral.mistral-7b-instruct-v0:2\nbatch = 5%\n", "batch", "no batch price"},
        {CALLS(1, 10, 10) "model = openai/text-embedding-3-small\n", "output_tokens", "only embeds"},
        {CALLS(1, 10, 10) "input_price = 1\n", "output_tokens", "output_price"},
        {CALLS(1, 200000, 10) "model = bedrock/meta.llama3-3-70b-instruct-v1:0\n", "input_tokens", "131,072"},
        {CALLS(1, 10, 10) LLAMA "long_share = 1%\nlong_tokens = 200000\n", "long_tokens", "131,072"},
        {CALLS(1, 10, 10) LLAMA "instance = p5.48xlarge\ngpus_per_replica = 1\n", "gpus_per_replica", "fit"},
        {CALLS(1, 10, 10) "parameters = 9000B\n", "precision", "fit"},
        {CALLS(1, 10, 10) LLAMA "token_latency = 1 ms\n", "token_latency", "no set-up"},
        {CALLS(1, 10, 10) LLAMA "instance = inf2.48xlarge\n", "tokens_per_second", "measure"},
        {CALLS(1, 10, 10) LLAMA "tokens_per_second = 5\n", "instance", "name the instance"},
        {CALLS(1, 10, 10) LLAMA "pricing = capacity-block\n", "pricing", "[fleet]"},
        {CALLS(1, 10, 10) LLAMA "provider = lambda\n", "provider", "lambda-cloud"},
        {CALLS(1, 10, 10) LLAMA "layers = 3\n", "layers", "parameters"},
        {CALLS(1, 10, 10) LLAMA "traffic = busines\n", "traffic", "business"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat(MONTH, cases[i][0], NULL);
        g_autofree char *place = g_strdup_printf("llm.M.%s:", cases[i][1]);
        assert_refused(text, place);
        assert_refused(text, cases[i][2]);
    }
}

/* ---- Both sides ---- */

static LlmComparison *compare(const Scenario *scenario, Arena *arena) {
    Scope scope = scope_start(scenario->plan, plan_find(scenario->plan, &llm_kind, NULL), NULL);
    return llm_open(&scope, arena);
}

#define BOTH CALLS(1M, 1000, 1000) QUOTED OWN_PRICES "run_on = cheapest\n"

/* n instances cost as much as n × 1,825,000 requests, and the next is needed past n × 2,628,000. */
static void the_lead_changes_hands_at_each_step(void **state) {
    g_autoptr(Scenario) scenario = test_scenario(MONTH BOTH);
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(LlmComparison) comparison = compare(scenario, arena);
    g_autoptr(GArray) stretches = llm_stretches(comparison);
    static const double starts[] = {0, 1825001, 2628001, 3650001, 5256001, 5475001};
    assert_int_equal(stretches->len, G_N_ELEMENTS(starts));
    for (guint i = 0; i < stretches->len; i++) {
        assert_near(g_array_index(stretches, Stretch, i).from, starts[i], 1);
        assert_int_equal(g_array_index(stretches, Stretch, i).winner, i % 2 ? LLM_SELF : LLM_API);
    }
    assert_near(llm_breakeven(comparison, stretches).value, 1825001, 1);
}

static void growth_passes_a_crossover_and_cheapest_follows(void **state) {
    const char *text = PLAN "months = 3\n" BOTH "growth = 50% a month\n";
    assert_int_equal(total_cents(text), 400000 + 600000 + 730000);
    g_autoptr(Scenario) scenario = test_scenario(text);
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(LlmComparison) comparison = compare(scenario, arena);
    assert_int_equal(llm_outlook(comparison).turns, month_of(2027, 3));
    assert_int_equal(llm_month_reaching(&comparison->scope, 1825001), month_of(2027, 3));
    assert_int_equal(llm_month_reaching(&comparison->scope, 3e6), MONTH_LATEST);
}

static void each_side_costs_what_the_forecast_does(void **state) {
#define RICH                                                                                           \
    MONTH "discount = 9%\n" CALLS(90M, 2000, 500) LLAMA                                                \
        "model = anthropic/claude-opus-5\ncached = 30%\nbatch = 10%\ndiscount = 5%\nprecision = fp8\n" \
        "traffic = consumer\npeak = 3\nautoscale = yes\nstaff = 900\npricing = 70% on-demand, 30% spot\n"
    static const char *const texts[LLM_SIDES] = {RICH "run_on = api\n", RICH "run_on = self\n"};
    for (LlmSide side = 0; side < LLM_SIDES; side++) {
        g_autoptr(Scenario) scenario = test_scenario(texts[side]);
        g_autoptr(Arena) arena = arena_new();
        g_autoptr(LlmComparison) comparison = compare(scenario, arena);
        double forecast = (double)total_cents(texts[side]) / 100;
        assert_near(llm_cost(comparison, side, comparison->requests).value, forecast, 0.01);
        assert_near(llm_cost_at(comparison, side, 90e6), forecast, 0.01);
    }
}

static void typed_prices_and_discounts_stay_with_their_model(void **state) {
    g_autoptr(Scenario) scenario = test_scenario(MONTH OPUS "input_price = 1\ndiscount = 20%\n");
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(LlmComparison) comparison = compare(scenario, arena);
    static const struct {
        const char *name;
        double usd;
    } others[] = {{"anthropic/claude-opus-5", 340}, {"anthropic/claude-haiku-4-5", 100}, {"openai/gpt-5.5", 700}};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        ApiUse use = api_use(&comparison->scope, book_token_model(scenario->plan->book, others[i].name, NULL));
        assert_near(api_cost(&use, comparison->requests, arena, NULL).value, others[i].usd, 1e-9);
    }
}

static void savings_are_shown_or_refused(void **state) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Scenario) opus = test_scenario(MONTH OPUS "cached = 20%\n");
    g_autoptr(LlmComparison) priced = compare(opus, arena);
    /* Each tenth of the input that is cached saves 5 × $4.50. */
    assert_near(llm_caching(priced).saved.value, 45, 1e-9);
    assert_near(llm_caching(priced).saving.value, 67.5, 1e-9);
    assert_near(llm_batching(priced).saving.value, 290, 1e-9);
    g_autoptr(Scenario) own = test_scenario(MONTH CALLS(1000, 1000, 1000) OWN_PRICES);
    g_autoptr(LlmComparison) unpriced = compare(own, arena);
    assert_false(num_known(llm_batching(unpriced).saving));
    assert_string_equal(llm_batching(unpriced).refusal.brief, "no batch price");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(anthropics_examples_come_out),
        cmocka_unit_test(a_batch_halves_the_cache_too_except_on_bedrock),
        cmocka_unit_test(a_long_prompt_reprices_its_whole_request),
        cmocka_unit_test(a_prompt_may_fill_the_context_or_a_typed_one),
        cmocka_unit_test(typed_prices_replace_the_books),
        cmocka_unit_test(aws_terms_reach_only_bedrock_and_never_as_a_discount),
        cmocka_unit_test(a_price_changes_on_its_date),
        cmocka_unit_test(replicas_are_packed_on_whole_instances),
        cmocka_unit_test(only_a_modelled_throughput_is_an_estimate),
        cmocka_unit_test(commitments_see_autoscaled_hours_as_they_run),
        cmocka_unit_test(a_measurement_stays_with_its_type),
        cmocka_unit_test(a_measurement_stays_with_its_replica_and_weights),
        cmocka_unit_test(a_fleets_spare_hours_carry_it),
        cmocka_unit_test(another_clouds_machines_are_searched),
        cmocka_unit_test(bad_input_gets_a_reason_and_its_field),
        cmocka_unit_test(the_lead_changes_hands_at_each_step),
        cmocka_unit_test(growth_passes_a_crossover_and_cheapest_follows),
        cmocka_unit_test(each_side_costs_what_the_forecast_does),
        cmocka_unit_test(typed_prices_and_discounts_stay_with_their_model),
        cmocka_unit_test(savings_are_shown_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

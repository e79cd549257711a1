/* Plans at their own rates against bills built by hand, from September 2026, which has 30 days. */
#pragma once

#include "core/actuals/causes.h"
#include "tests/support/drafts.h"

#define PLAN "[plan]\nstart = 2026-09\nmonths = 4\n"
#define GROUP(name, users, type) "[group " name "]\nusers = " #users "\nhours = 100\ninstance = " type "\nrate = 2\n"
#define VISION GROUP("Vision", 3, "g5.xlarge") /* 300 h, $600 */
#define SPEECH GROUP("Speech", 1, "g5.xlarge") /* 100 h, $200 */

static Bill *bill;
static Scenario *scenario;
static Comparison *comparison;

static inline int start(void **state) {
    bill = tagged_bill();
    return 0;
}

static inline int end(void **state) {
    g_clear_pointer(&comparison, comparison_free);
    g_clear_pointer(&scenario, scenario_free);
    g_clear_pointer(&bill, bill_free);
    return 0;
}

static inline void charge(Month month, Billing line) {
    bill_add_scaled(bill, month, line, 1);
}

static inline void pay(Billed kind, const char *service, double amount) {
    charge(SEP, (Billing){.hours = 1, .price = amount, .charge = kind, .service = service});
}

static inline void end_on(Month month, int day) {
    *bill_month(bill, month) = (BillMonth){month, 1, day, ""};
}

static inline bool try_to_compare(const char *plan, GError **error) {
    g_clear_pointer(&comparison, comparison_free);
    scenario_free(scenario);
    scenario = test_scenario(plan);
    comparison = comparison_new(scenario->plan, bill, NULL, NULL, error);
    return comparison != NULL;
}

static inline void compare(const char *plan) {
    g_autoptr(GError) error = NULL;
    if (!try_to_compare(plan, &error))
        fail_msg("%s", error->message);
}

static inline int line_of(const char *name) {
    for (int line = 0; name && line < comparison_line_count(comparison); line++)
        if (strcmp(comparison_line(comparison, line)->name, name) == 0)
            return line;
    assert_null(name);
    return ALL_LINES;
}

#define assert_cents(number, expected) assert_near((number).value, (expected), 1e-9)
#define assert_actual(name, expected) assert_cents(comparison_to_date(comparison, line_of(name)).actual, expected)
#define assert_forecast(name, expected) assert_cents(comparison_to_date(comparison, line_of(name)).forecast, expected)
#define assert_matched(name, way) \
    assert_string_equal(spending_matched_by(&comparison->spending, line_of(name)).text, way)
#define assert_split(name, by_volume, by_price, by_mix, by_rest)                  \
    do {                                                                          \
        Variance split = comparison_split(comparison, line_of(name));             \
        assert_cents(split.volume, by_volume);                                    \
        assert_cents(split.price, by_price);                                      \
        assert_cents(comparison_unexplained(comparison, line_of(name)), by_rest); \
        assert_cents(split.mix, by_mix);                                          \
    } while (0)

#define TEST(name) cmocka_unit_test_setup_teardown(name, start, end)

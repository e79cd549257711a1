#include "tests/support/support.h"

#include "core/plan/whatif.h"
#include "screens/plan/walkthrough/walkthrough.h"
#include "screens/session/versions.h"
#include "screens/session/whatifs.h"

/* p3.2xlarge is $3.06 an hour, and g4dn.xlarge $0.526. */
#define GROUPS                                                    \
    "[group A]\nusers = 10\nhours = 100\ninstance = p3.2xlarge\n" \
    "[group B]\nusers = 4\nhours = 100\ninstance = g4dn.xlarge\n" \
    "[group C]\nusers = 1\nhours = 100\ninstance = g4dn.xlarge\n"

static Scenario *cost(Versions *versions, const Document *document, const char *name) {
    Scenario *scenario = versions_cost(versions, document_find(document, &whatif_kind, name), NULL);
    assert_non_null(scenario);
    return scenario;
}

static void a_part_has_the_whole_total(void **state) {
    g_autoptr(Document) document =
        test_document("[plan]\nstart = 2027-01\ncontingency = 10%\n" GROUPS "[whatif W]\ngroup.B.users = 9\n");
    g_autoptr(Versions) versions = versions_new(test_setting(), document, VERSIONS_TOTALS);
    g_autoptr(Scenario) part = cost(versions, document, "W");
    assert_int_equal(part->ledger->item_count, 2);
    assert_near(ledger_total(part->ledger, VIEW_AMORTIZED).value, (3060 + 1000 * 0.526) * 12 * 1.1, 1e-6);
}

static void parts_agree_with_the_whole_plan(void **state) {
    static const char *const settings[] = {"", "tax = 7.7%\ncontingency = 5%\ndiscount = 9%\n",
                                           "support_plan = enterprise\ncredits = 20k\n",
                                           "minimum_spend = 2M\ncurrency = EUR\nfx = 0.91\nsupport = 3%\n"};
    static const char *const others[] = {
        "",
        "[commitment Plan]\noption = csp-1y-no\nhourly = 1\nfrom = 2027-04\n",
        "[storage Lake]\nclass = s3-standard\nsize = 40 TB\n[other Rent]\namount = 100\n",
        "[fleet F]\ncount = 1\ninstance = g4dn.xlarge\n[group D]\nusers = 2\nhours = 300\non_fleet = F\n",
        "[group R]\nusers = 1\nhours = 730\ninstance = g4dn.xlarge\npricing = ri-1y-all\n",
        "[driver d]\nvalue = 3\ngrowth = 50%\n[group G]\nusers = 2 * d\nhours = 70\ninstance = g5.xlarge\npricing = "
        "spot\n"};
    static const char whatifs[] =
        "[whatif One]\ngroup.B.users = 9\n[whatif Two]\nbase = One\ngroup.A.enabled = no\n"
        "[whatif Store]\nstorage.New.class = s3-standard\nstorage.New.size = 30 TB\n"
        "[whatif Buy]\ncommitment.New.option = csp-1y-no\ncommitment.New.hourly = 2\n"
        "[whatif Terms]\nplan.discount = 20%\n[whatif Fleet]\nfleet.N.count = 1\nfleet.N.instance = g4dn.xlarge\n"
        "group.C.on_fleet = N\n";
    static const char *const names[] = {"One", "Two", "Store", "Buy", "Terms", "Fleet"};
    for (size_t i = 0; i < G_N_ELEMENTS(settings) * G_N_ELEMENTS(others); i++) {
        g_autofree char *text = g_strconcat("[plan]\nstart = 2027-01\n", settings[i % G_N_ELEMENTS(settings)], GROUPS,
                                            others[i / G_N_ELEMENTS(settings)], whatifs, NULL);
        g_autoptr(Document) document = test_document(text);
        g_autoptr(Versions) versions = versions_new(test_setting(), document, VERSIONS_TOTALS);
        for (size_t j = 0; j < G_N_ELEMENTS(names); j++) {
            g_autoptr(Scenario) part = cost(versions, document, names[j]);
            g_autoptr(Scenario) whole = scenario_new(test_setting(), document, names[j], NULL);
            assert_null(whole->ledger->failure);
            for (int month = 0; month < 12; month++)
                for (View view = VIEW_AMORTIZED; view <= VIEW_CASH; view++) {
                    Num got = ledger_sum(part->ledger, view, month, 1);
                    Num expected = ledger_sum(whole->ledger, view, month, 1);
                    assert_near(got.value, expected.value, 1e-6);
                    assert_int_equal(got.estimated, expected.estimated);
                }
        }
    }
}

/* 500 groups over 120 months. With the settings, 24 what-ifs that move them all are within 1,500,000 item-months. */
static Document *large_plan(const char *change) {
    g_autoptr(GString) text = g_string_new("[plan]\nstart = 2027-01\nmonths = 120\n");
    for (int i = 0; i < 500; i++)
        g_string_append_printf(text, "[group G%d]\nusers = 1\nhours = 100\ninstance = g4dn.xlarge\n", i);
    for (int i = 0; i < 60; i++)
        g_string_append_printf(text, "[whatif W%d]\n%s\n", i, change);
    return test_document(text->str);
}

static void whatifs_past_the_limit_are_counted(void **state) {
    g_autoptr(Document) local = large_plan("group.G1.users = 2");
    assert_true(versions_check_size(test_setting(), local, VERSIONS_TOTALS, NULL));
    g_autoptr(Document) wide = large_plan("plan.discount = 5%");
    g_autoptr(GError) error = NULL;
    assert_false(versions_check_size(test_setting(), wide, VERSIONS_TOTALS, &error));
    assert_contains(error->message, "1,500,000 item-months");
    g_autoptr(GPtrArray) problems = whatifs_problems(test_setting(), wide);
    assert_int_equal(problems->len, 1);
    assert_contains(problems->pdata[0], "went unchecked");
}

static void a_large_plan_gives_ten_whatifs_a_step(void **state) {
    g_autoptr(Document) document = large_plan("group.G1.users = 2");
    g_autoptr(GArray) steps = walkthrough_steps(test_setting(), document, NULL);
    int count = 0;
    for (guint i = 0; i < steps->len; i++)
        count += g_array_index(steps, WalkStep, i).whatif != NULL;
    assert_int_equal(count, 10);
}

static void a_closed_month_is_no_version(void **state) {
    g_autoptr(Scenario) scenario = test_scenario("[plan]\nstart = 2027-01\n" GROUPS "[whatif W]\ngroup.B.users = 9\n"
                                                 "[closed 2027-01]\nline.1 = group.A |  | 120.00 | 0.00 | 100.00\n");
    Request request = {test_setting(), scenario->plan->document, NULL,
                       scenario->plan, scenario->ledger,         .table = "whatifs"};
    g_autoptr(Report) report = screen_report(&bridge_screen, &request, NULL);
    assert_int_equal(table_height(report_shown_table(report, NULL)), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_part_has_the_whole_total),         cmocka_unit_test(parts_agree_with_the_whole_plan),
        cmocka_unit_test(whatifs_past_the_limit_are_counted), cmocka_unit_test(a_large_plan_gives_ten_whatifs_a_step),
        cmocka_unit_test(a_closed_month_is_no_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

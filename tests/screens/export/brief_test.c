/* What the walkthrough tells whoever signs, read from the page that is handed over. */
#include "screens/export/html.h"
#include "screens/session/excerpt.h"
#include "tests/support/meeting.h"
#include "tests/support/support.h"

/* At $2 an hour, A costs $24,000 a year and B $12,000. Half of each is idle. */
#define IDLE_PLAN(budget)                                                               \
    "[plan]\nstart = 2027-01\nbudget = " budget "\n"                                    \
    "[group A]\nusers = 10\nhours = 100\ninstance = g6.2xlarge\nrate = 2\nidle = 50%\n" \
    "[group B]\nusers = 5\nhours = 100\ninstance = g6.2xlarge\nrate = 2\nidle = 50%\n"

/* As an export does, this shows an excerpt. */
static char *page_of(const char *plan) {
    g_autoptr(Document) whole = test_document(plan);
    g_autoptr(Excerpt) excerpt = excerpt_new(test_setting(), whole, NULL);
    g_autoptr(Document) document = excerpt_cut(excerpt, whole);
    g_autoptr(Scenario) scenario = scenario_new(test_setting(), document, NULL, NULL);
    return html_walkthrough(&(Request){test_setting(), document, NULL, scenario->plan, scenario->ledger}, NULL);
}

static double figure_of(const Screen *screen, const char *plan, const char *name) {
    g_autoptr(Document) document = test_document(plan);
    g_autoptr(Scenario) scenario = scenario_new(test_setting(), document, NULL, NULL);
    g_autoptr(Report) report =
        screen_report(screen, &(Request){test_setting(), document, NULL, scenario->plan, scenario->ledger}, NULL);
    return report_number(report, name).value;
}

static void it_opens_with_the_outlook_and_ends_with_the_inputs(void **state) {
    g_autofree char *page = page_of(MEETING_PLAN MEETING_RANGE);
    assert_true(g_regex_match_simple("Outlook<b>\\$50.4k<.*What drives it.*Chance of an overrun<b>100%<.*Savings on "
                                     "offer.*Decision asked for.*Raise the budget by \\$20,400.*<nav>.*"
                                     "<h2>Appendix((?!<h2>).)*$",
                                     page, G_REGEX_DOTALL, 0));
    /* $36,000, $12,000 and $2,400 of $50,400. */
    assert_contains(page, "Platform (71%), Research (24%) and Interns (5%)");
    assert_contains(page, "<td>50 to 150</td>");
    assert_lacks(page, "group.");
}

static void the_chance_is_the_risk_screens(void **state) {
    /* The total is even from $1,200 to $3,600, so a quarter of it lies above $3,000. */
    const char *plan = "[plan]\nbudget = 3000\n" MEETING_RANGE;
    double chance = figure_of(&risk_screen, plan, "chance_over_budget");
    assert_true(fabs(chance - 0.25) < 0.02);
    g_autofree char *page = page_of(plan);
    assert_contains(page, label_printf("Chance of an overrun<b>%.0f%%<", round_half_away(100 * chance)).text);
    assert_contains(page, "to be covered nine times in ten");
}

static void a_plan_without_ranges_claims_no_chance(void **state) {
    g_autofree char *page = page_of(MEETING_PLAN);
    assert_contains(page, "Chance of an overrun<b>not measured<");
}

static void ranges_on_a_little_of_the_spend_do_not_show_that_it_is_safe(void **state) {
    g_autofree char *page = page_of("[plan]\nbudget = 200k\n[other Rent]\namount = 10k\n" MEETING_RANGE);
    assert_contains(page, "Chance of an overrun<b>not known<");
    g_autofree char *all_ranged = page_of("[plan]\nbudget = 200k\n" MEETING_RANGE);
    assert_contains(all_ranged, "Chance of an overrun<b>0%<");
}

static void the_decision_names_the_cash_that_the_savings_take(void **state) {
    const char *plan = "[plan]\nstart = 2027-01\nprices = aws-2021\n[advise]\nforbid = instance\n"
                       "[group A]\nusers = 2\nhours = 730\ninstance = p3.2xlarge\n";
    double upfront = figure_of(&advice_screen, plan, "plan.upfront");
    assert_true(upfront > 0);
    g_autofree char *page = page_of(plan);
    assert_contains(
        page, label_printf("Agree to the savings (%s up front)", format_rounded(upfront, UNIT_MONEY, NULL).text).text);
}

static void the_savings_follow_the_advices_pins_and_ticks(void **state) {
    static const char *const plans[] = {IDLE_PLAN("30k"), IDLE_PLAN("30k") "[advise]\npin = A\n",
                                        IDLE_PLAN("30k") "[advise]\ntake = idle B from 2027-07\n"};
    double last = INFINITY;
    for (size_t i = 0; i < G_N_ELEMENTS(plans); i++) {
        double saving = figure_of(&advice_screen, plans[i], "plan.saving");
        assert_true(saving > 0 && saving < last);
        last = saving;
        g_autofree char *page = page_of(plans[i]);
        g_autofree char *amount = g_regex_escape_string(format_rounded(saving, UNIT_MONEY, NULL).text, -1);
        assert_true(g_regex_match_simple(
            label_printf("Savings on offer<b>[^\n]*\n?[^\n]*save (about )?%s,", amount).text, page, 0, 0));
    }
}

static void the_decision_says_whether_the_savings_close_the_gap(void **state) {
    /* Without its idle half, B saves $6,000 of the $36,000. */
    g_autofree char *closed = page_of(IDLE_PLAN("32k") "[advise]\ntake = idle B\n");
    assert_contains(closed, "by $4,000, or agree to the savings, which bring the plan within it at $30,000.");
    g_autofree char *left = page_of(IDLE_PLAN("29k") "[advise]\ntake = idle B\n");
    assert_contains(left, "by $7,000, or agree to the savings and raise it by $1,000.");
    g_autofree char *unset = page_of(MEETING_RANGE);
    assert_contains(unset, "Approve a budget of $2,400.");
}

static void each_whatif_is_held_against_its_own_budget(void **state) {
    g_autofree char *page = page_of(IDLE_PLAN("40k") "[whatif Hire]\ngroup.B.users = 10\n"
                                                     "[whatif Funded]\ngroup.B.users = 10\nplan.budget = 50k\n");
    assert_contains(page, "It exceeds the budget of $40,000 by $8,000.");
    assert_contains(page, "It is $2,000 under the budget of $50,000.");
    assert_contains(page, "Over budget: Hire.");
}

static void the_timing_names_the_peak(void **state) {
    g_autofree char *page = page_of(MEETING_PLAN "[group Sprint]\nusers = 0; 5 from 2027-05; 0 from 2027-06\n"
                                                 "hours = 100\ninstance = g6.2xlarge\nrate = 1\n");
    assert_contains(page, "The peak is $4,500 in May 2027, when Sprint costs $500.");
    /* $1,000 a month, and the credits pay $600 of January's. */
    g_autofree char *credited = page_of("[plan]\nstart = 2027-01\ncredits = 600\n[group A]\nusers = 1\nhours = 100\n"
                                        "instance = g6.2xlarge\nrate = 10\n");
    assert_contains(credited, "The lowest month is Jan 2027, at $400 after credits.");
}

static void the_appendix_is_in_words(void **state) {
    g_autofree char *page = page_of("[fleet F]\ncount = 1..2..4\ninstance = g5.xlarge\npricing = ri-1y\n");
    assert_contains(page, "<td>2 (1 to 4)</td>");
    assert_contains(page, "<td>Reserved");
    assert_lacks(page, "ri-1y");
    assert_lacks(page, "1..2");
}

static void a_whatifs_steps_are_in_words(void **state) {
    g_autofree char *page = page_of("[fleet F]\ncount = 1..2..4\ninstance = g5.xlarge\n"
                                    "[whatif W]\nfleet.F.count = 3\nfleet.F.pricing = ri-1y\n");
    assert_contains(page, "2 (1 to 4) → 3");
    assert_lacks(page, "ri-1y");
    assert_lacks(page, "1..2");
}

static void a_warning_gives_its_finding_without_the_authors_remedy(void **state) {
    g_autofree char *page = page_of("[fleet F]\ncount = 1\ninstance = g5.xlarge\npricing = ri-1y\nschedule = office\n"
                                    "[whatif W]\nfleet.F.schedule = weekdays\n");
    assert_contains(page, "F: reserved hours cannot be filled");
    assert_contains(page, "What-if W: F: reserved hours cannot be filled");
    assert_lacks(page, "[commitment]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_opens_with_the_outlook_and_ends_with_the_inputs),
        cmocka_unit_test(the_chance_is_the_risk_screens),
        cmocka_unit_test(a_plan_without_ranges_claims_no_chance),
        cmocka_unit_test(ranges_on_a_little_of_the_spend_do_not_show_that_it_is_safe),
        cmocka_unit_test(the_decision_names_the_cash_that_the_savings_take),
        cmocka_unit_test(the_savings_follow_the_advices_pins_and_ticks),
        cmocka_unit_test(the_decision_says_whether_the_savings_close_the_gap),
        cmocka_unit_test(each_whatif_is_held_against_its_own_budget),
        cmocka_unit_test(the_appendix_is_in_words),
        cmocka_unit_test(a_whatifs_steps_are_in_words),
        cmocka_unit_test(a_warning_gives_its_finding_without_the_authors_remedy),
        cmocka_unit_test(the_timing_names_the_peak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

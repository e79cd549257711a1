#include "core/billing/unchanged.h"

#include "core/plan/edits.h"
#include "tests/support/costs.h"
#include "tests/support/random_plan.h"

enum { PLANS_A_KIND = 3 };

static void assert_same_postings(const Ledger *ledger, const Ledger *fresh) {
    for (int i = 0; i < fresh->line_count * fresh->months; i++) {
        assert_memory_equal(ledger->postings[i].cents, fresh->postings[i].cents, sizeof fresh->postings->cents);
        assert_int_equal(ledger->postings[i].estimated, fresh->postings[i].estimated);
    }
}

/* Returns how many lines were taken over. */
static int assert_as_fresh(const Scenario *earlier, const Scenario *fresh) {
    g_autoptr(Ledger) ledger = ledger_evaluate(fresh->plan, (LedgerOptions){.earlier = earlier->ledger});
    assert_int_equal(ledger->line_count, fresh->ledger->line_count);
    assert_int_equal(ledger->failure_count, fresh->ledger->failure_count);
    assert_int_equal(ledger->has_uncredited, fresh->ledger->has_uncredited);
    assert_same_postings(ledger, fresh->ledger);
    for (int index = 0; index < ledger->line_count; index++) {
        const Line *line = &ledger->lines[index];
        const Line *wanted = &fresh->ledger->lines[index];
        assert_ptr_equal(line->instance, wanted->instance);
        assert_ptr_equal(line->inherited, wanted->inherited);
        assert_true(line->is_pooled == wanted->is_pooled && line->has_outside == wanted->has_outside &&
                    line->is_coverable == wanted->is_coverable && !line->fleet_hours == !wanted->fleet_hours);
    }
    const bool *is_unchanged = unchanged_take(ledger, earlier->ledger);
    int taken = 0;
    for (int index = 0; is_unchanged && index < ledger->item_count; index++)
        taken += is_unchanged[index];
    return taken;
}

/* Each value is cleared, and then typed again. */
static int try_each_edit(const Document *document) {
    g_autoptr(Scenario) whole = scenario_new(test_setting(), document, NULL, NULL);
    int taken = 0;
    for (int i = 0; i < document_count(document); i++) {
        const Section *section = document_at(document, i);
        for (int j = 0; j < section_count(section); j++) {
            g_autoptr(Document) edited = document_copy(document);
            section_drop(document_edit(edited, section->id), section_at(section, j)->key);
            g_autoptr(Scenario) cleared = scenario_new(test_setting(), edited, NULL, NULL);
            if (cleared)
                taken += assert_as_fresh(whole, cleared) + assert_as_fresh(cleared, whole);
        }
    }
    return taken;
}

static void a_ledger_after_any_edit_is_the_one_that_is_worked_out(void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    int taken = 0;
    for (const Kind *const *kind = kinds; *kind; kind++)
        for (int i = 0; (*kind)->role == KIND_ITEM && i < PLANS_A_KIND; i++) {
            g_autoptr(Document) document = random_plan_with(random, *kind, tried);
            /* A second of the kind shares its tiers and allowances. */
            edit_add(document, *kind, "Second", NULL);
            g_autoptr(Scenario) scenario = scenario_new(test_setting(), document, NULL, NULL);
            taken += scenario ? try_each_edit(document) : 0;
        }
    assert_true(taken > 1000);
}

static void items_that_bear_on_each_other_are_costed_again(void **state) {
    g_autoptr(Document) document = test_document(
        "[plan]\nstart = 2027-01\nprices = aws-2026-12\nsupport_plan = business-plus\n"
        "[driver users]\nvalue = 3\ngrowth = 60%\n"
        "[group Driven]\nusers = 2 * users\nhours = 100\ninstance = g5.xlarge\n"
        "[fleet Cluster]\ninstance = p5.48xlarge\ncount = 1\nidle = 10%\n"
        "[group First]\nusers = 1\nhours = 500\ninstance = p5.48xlarge\non_fleet = Cluster\ngrowth = 50%\n"
        "[group Next]\nusers = 1\nhours = 500\ninstance = p5.48xlarge\non_fleet = Cluster\n"
        "[meter Clusters]\nmeter = eks/cluster\nquantity = 5\nfrom = 2027-04\n"
        "[meter Old]\nmeter = eks/extended-support-extra\nquantity = 4\nfrom = 2027-04\n"
        "[storage Lake]\nclass = s3-standard\nsize = 40 TB\nadded = 2 TB\n"
        "[storage Logs]\nclass = s3-standard\nsize = 30 TB\n");
    assert_true(try_each_edit(document) > 0);
}

static void only_the_edited_item_is_costed_again(void **state) {
    g_autoptr(Scenario) before =
        test_scenario(YEAR_2027 PAIR "[group Solo]\nusers = 1\nhours = 10\ninstance = p3.2xlarge\n");
    g_autoptr(Scenario) after =
        test_scenario(YEAR_2027 PAIR "[group Solo]\nusers = 1\nhours = 20\ninstance = p3.2xlarge\n");
    assert_int_equal(assert_as_fresh(before, after), 1);
    g_autoptr(Ledger) ledger = ledger_evaluate(after->plan, (LedgerOptions){.earlier = before->ledger});
    assert_int_equal(money_cents(ledger_total(ledger, VIEW_AMORTIZED).value), 12 * (61200 + 6120));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_ledger_after_any_edit_is_the_one_that_is_worked_out),
                                       cmocka_unit_test(items_that_bear_on_each_other_are_costed_again),
                                       cmocka_unit_test(only_the_edited_item_is_costed_again)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Three things that the head of an ML platform sets out to do, key by key, in a scratch working directory. */
#include <unistd.h>

#include "core/plan/settings.h"
#include "core/plan/whatif.h"
#include "tests/support/driver.h"

#define EMPTY "[plan]\nprices = aws-2026-12\nstart = 2027-01\n"

static char *estate; /* a made-up company's whole budget */

static void enter_text(App *app, const char *text) {
    driver_type(app, text);
    driver_keys(app, "Enter");
    if (app->dialog && app->message_look == LOOK_BAD && app->message)
        fail_msg("\"%s\" was refused: %s", text, app->message);
}

static void enter_field(App *app, const char *label, const char *value) {
    driver_keys(app, "/");
    enter_text(app, label);
    enter_text(app, value);
}

static void enter_section(App *app, const Section *section) {
    if (section->name) {
        driver_keys(app, "a");
        enter_text(app, section->kind->label);
        enter_text(app, section->name);
    } else {
        driver_keys(app, "Enter");
    }
    for (const Field *field = section->kind->fields; field < section->kind->fields + section->kind->field_count;
         field++) {
        if (section_text(section, field->key))
            enter_field(app, field->label, section_text(section, field->key));
        if (app->dialog) /* a provider that the book does not know is asked for its quote */
            enter_text(app, section_role_text(section, ROLE_GPU_RATE));
    }
}

static void enter_whatif(App *app, const char *name, const char *item, const char *label, const char *value) {
    driver_keys(app, "4 n Enter");
    enter_text(app, name);
    driver_keys(app, "/");
    driver_answer(app, item);
    driver_keys(app, "Enter");
    enter_field(app, label, value);
    driver_keys(app, "Esc Esc");
}

/* Every line of every month, in the plan and in each what-if. */
static void assert_same_forecast(const char *text, const char *whatif) {
    g_autoptr(Document) typed = test_document(text);
    g_autoptr(Document) original = test_document(estate);
    g_autoptr(Scenario) ours = scenario_new(test_setting(), typed, whatif, NULL);
    g_autoptr(Scenario) theirs = scenario_new(test_setting(), original, whatif, NULL);
    assert_int_equal(ours->ledger->line_count, theirs->ledger->line_count);
    for (int line = 0; line < theirs->ledger->line_count; line++)
        for (int month = 0; month < 12; month++)
            if (ledger_line_sum(ours->ledger, VIEW_AMORTIZED, line, month, 1).value !=
                ledger_line_sum(theirs->ledger, VIEW_AMORTIZED, line, month, 1).value)
                fail_msg("line %d differs in month %d of:\n%s", line, month, text);
}

static void enter_a_whole_budget(void **state) {
    g_autoptr(App) app = driver_start(EMPTY, 80, 24);
    g_autoptr(Document) notes = test_document(estate);
    for (int i = 0; i < document_count(notes); i++)
        if (document_at(notes, i)->kind != &whatif_kind)
            enter_section(app, document_at(notes, i));
    driver_keys(app, "Esc");
    enter_whatif(app, "Chat on the API", "Chat", "Run on", "api");
    enter_whatif(app, "Customers double", "customers", "Growth", "100%");
    enter_whatif(app, "Hiring freeze", "LLM research", "Hires", "none");
    driver_keys(app, "^S Enter");
    g_autofree char *saved = read_text("ml-platform-2027.plan");
    assert_contains(saved, "hours = 200..300..420");
    assert_same_forecast(saved, NULL);
    assert_same_forecast(saved, "Chat on the API");
    assert_same_forecast(saved, "Customers double");
    assert_same_forecast(saved, "Hiring freeze");
}

/* 16M requests of 2,500 tokens at $0.72 a million are $28,800, and with growth of 50% a year $419,018. January takes 16
 * H100s and the other months 24, which is 204,400 GPU-hours: $2.05 each. An H100 is $55.04 ÷ 8, less 9%: $6.26.
 * DeepInfra's $0.13 in and $0.39 out come to $7,280. */
static void decide_whether_chat_belongs_on_an_api(void **state) {
    g_autoptr(App) app = driver_start(estate, 160, 45);
    driver_keys(app, "4");
    driver_settle(app);
    g_autofree char *saving = g_strndup(strstr(driver_line(app, "-$"), "-$") + 1, strlen("$123,456"));
    driver_keys(app, "1 /");
    enter_text(app, "chat");
    driver_keys(app, "c");
    assert_shows(app, "Chat is self-hosted, so this is not its line");
    driver_keys(app, "3");
    assert_shows(app, "Bedrock is cheaper at any volume");
    assert_shows(app, "the H100 under ~$2.05");
    assert_shows(app, "you pay ~$6.26");
    assert_contains(driver_line(app, "$28,800"), "without the plan's discount");
    assert_contains(driver_line(app, "API, DeepInfra"), "$7,280");
    assert_contains(driver_line(app, "saves the whole plan"), saving);
    assert_shows(app, "of commitments unused");
    enter_field(app, "Instance", "p5.48xlarge");
    enter_field(app, "Provider", "A GPU cloud");
    assert_shows(app, "Its quote");
    enter_text(app, "2.06");
    assert_shows(app, "Over 12 months Bedrock costs ~$2,046 less. Self-hosting is cheaper from");
    enter_field(app, "Quote a GPU-hour", "2.04");
    assert_shows(app, "~$2,042 over 12 months");
    assert_shows(app, "DeepInfra sells the same model for less than self-hosting");
}

static void the_verdict_and_its_chart_fit_a_small_screen(void **state) {
    g_autoptr(App) app = driver_start(estate, 80, 24);
    driver_keys(app, "/");
    enter_text(app, "chat");
    driver_keys(app, "3");
    assert_shows(app, "over 12 months");
    assert_shows(app, "you are here");
}

/* A month of 32 GPUs is 23,360 hours: $49,056 at $2.10, and $160,717 at $6.88. From March, a year's quote is owed for
 * ten of the plan's months, which is $490,560, though only two are needed. Lambda Cloud's $3.99 saves
 * 2 × 23,360 × $2.89 = $135,021. */
static void choose_where_32_h100s_come_from(void **state) {
    g_autoptr(App) app = driver_start(EMPTY, 80, 24);
    driver_keys(app, "3 c");
    enter_text(app, "GPUs");
    driver_keys(app, "Tab");
    enter_text(app, "2.10");
    driver_settle(app);
    assert_shows(app, "Use the $2.10 quote: $588,672 for 12");
    assert_shows(app, "months, not today's $1,928,602, saving");
    assert_shows(app, "Best on AWS: a 1-year Instance Savings");
    assert_shows(app, "Instance 1yr prepaid");
    assert_contains(driver_line(app, "Capacity Block"), "$1,673,405");
    driver_keys(app, "Down Down");
    enter_text(app, "12");
    driver_field(app, "Instances");
    enter_field(app, "First month", "Mar");
    enter_field(app, "Last month", "Apr");
    driver_settle(app);
    assert_shows(app, "$135,021;");
    assert_hides(app, "Use the $2.10 quote");
    app_draw(app, 160, 45);
    assert_contains(driver_line(app, "! Your quote"), "$490,560");
}

static void the_names_of_two_ways_do_not_run_together(void **state) {
    g_autoptr(App) app = driver_start(estate, 80, 24);
    driver_keys(app, "/");
    enter_text(app, "Rented");
    driver_keys(app, "3");
    driver_settle(app);
    assert_shows(app, "Keep A GPU cloud");
    assert_hides(app, "BlockOn");
}

int main(void) {
    estate = read_text("tests/tui/pages/estate.plan");
    g_autofree char *folder = test_file(".", NULL);
    if (chdir(folder) != 0)
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(enter_a_whole_budget), cmocka_unit_test(decide_whether_chat_belongs_on_an_api),
        cmocka_unit_test(the_verdict_and_its_chart_fit_a_small_screen),
        cmocka_unit_test(choose_where_32_h100s_come_from), cmocka_unit_test(the_names_of_two_ways_do_not_run_together)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    g_free(estate);
    return failures;
}

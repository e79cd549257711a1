/* Every screen can be found by name, and says what it says in plain words and numbers. */
#include "core/items/llm/llm.h"
#include "core/plan/key_words.h"
#include "core/plan/value_words.h"
#include "screens/report/headline_amount.h"
#include "tests/support/driver.h"
#include "tui/widgets/report_pane.h"

#define JARGON "\\b[Dd]raws\\b|\\b(a|no|every|each|[Oo]ne) draw\\b|pass(es|ing) the budget|~ ?[-+][$0-9]|\\bn/a\\b"
/* A price for one hour or one request keeps its decimals, and is under $1,000. */
#define CENTS "\\$[0-9]{1,3}(,[0-9]{3})+\\.[0-9]{2}\\b"
#define CODE "\\b(c?ri|[cim]sp)-[13]y"
#define UNPLAIN JARGON "|" CENTS "|" CODE

static App *start(int width, int height) {
    g_autofree char *company = read_text("assets/examples/company.plan");
    g_autofree char *plan = g_strconcat(company, "\n[commitment Old plan]\noption = csp-1y-no\nhourly = 2\n", NULL);
    return driver_start(plan, width, height);
}

static void find(App *app, const char *words) {
    driver_keys(app, ":");
    driver_answer(app, words);
}

static void assert_free_of(const char *pattern, const char *text) {
    g_autofree char *with_context = g_strdup_printf(".{0,60}(%s).{0,40}", pattern);
    g_autoptr(GRegex) regex = g_regex_new(with_context, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (text && g_regex_match(regex, text, 0, &match))
        fail_msg("not plain: %s", g_match_info_fetch(match, 0));
}

static void assert_plain_table(const Report *report, const Table *table) {
    g_autoptr(GString) all = g_string_new(table->title);
    for (int index = 0; index < table_width(table); index++) {
        const Column *column = table_column(table, index);
        g_string_append_printf(all, "\n%s:", column->title);
        for (int row = 0; !column->is_code && row < table_height(table); row++) {
            const Cell *cell = &table_row(table, row)->cells[index];
            Label number = cell_format(cell, column, report->currency, false);
            bool is_price = unit_as_local(cell_unit(cell, column)) == UNIT_LOCAL_PRICE;
            if (cell->text && strstr(cell->text, "; it has ")) /* an error that lists what may be typed */
                continue;
            if (!cell->text && !is_price)
                assert_lacks(number.text, "unavailable");
            g_string_append_printf(all, " | %s", cell->text ? cell->text : is_price ? "" : number.text);
        }
    }
    assert_free_of(UNPLAIN, all->str);
}

static void every_screen_reads_plainly(void **state) {
    g_autoptr(App) app = start(160, 45);
    for (const Screen *const *screen = screens; *screen; screen++) {
        find(app, (*screen)->name);
        driver_settle(app);
        const Report *report = app->report ? report_pane_report(app, app->report) : NULL;
        for (guint left = report ? report->tables->len : 0; report && left > 0; left--) {
            assert_free_of(UNPLAIN, report->verdict);
            assert_free_of(UNPLAIN, report->subtitle);
            assert_plain_table(report, report_shown_table(report, NULL));
            assert_free_of(JARGON, driver_screen(app));
            report_pane_next_table(app, 1);
            driver_settle(app);
            report = report_pane_report(app, app->report);
        }
    }
}

static void the_palette_finds_screens_by_command_and_by_everyday_words(void **state) {
    static const char *const cases[][2] = {
        {"tradeoff", "tradeoff"},  {"serverless", "serverless"}, {"fargate", "serverless"}, {"egress", "transfer"},
        {"chargeback", "centers"}, {"regions", "regions"},       {"where", "where"},        {"instance", "instance"},
        {"overrun", "risk"},       {"savings plans", "commit"}};
    g_autoptr(App) app = start(80, 24);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        find(app, cases[i][0]);
        assert_non_null(app->report);
        assert_string_equal(app->report->screen->name, cases[i][1]);
    }
    find(app, "invoice");
    assert_ptr_equal(app->page, &bill_page);
}

static void the_palette_finds_items_types_and_models(void **state) {
    g_autoptr(App) app = start(80, 24);
    find(app, "g5.xlarge");
    assert_ptr_equal(app->report->screen, &instance_screen);
    assert_shows(app, "A10G");
    find(app, "anthropic/claude-haiku-4-5");
    assert_string_equal(app->report->screen->name, "models");
    assert_hides(app, "sonnet");
    assert_shows(app, "haiku");
    find(app, "notebook disks");
    assert_ptr_equal(app->page, &workbench_page);
    assert_string_equal(app_item(app)->name, "Notebook disks");
}

static void the_compare_page_shows_its_questions(void **state) {
    g_autoptr(App) app = start(80, 24);
    find(app, "sla");
    assert_contains(driver_line(app, "Lambda, Fargate or EC2"), "Downtime");
    driver_click(app, "CPU or memory");
    assert_ptr_equal(app->report->screen, &algorithm_screen);
}

static void a_number_has_one_mark_and_no_needless_cents(void **state) {
    Cell change = cell_amount((Num){.value = -161239.80, .estimated = true}, UNIT_MONEY);
    Cell rise = cell_amount((Num){.value = 34842.36, .estimated = true}, UNIT_MONEY);
    Cell run = cell_amount(num(2.534), UNIT_USD);
    Cell missing = cell_amount(num(NAN), UNIT_MONEY);
    assert_string_equal(cell_format(&change, NULL, NULL, false).text, "-~$161,240");
    assert_string_equal(cell_format(&rise, &(Column){.with_sign = true}, NULL, false).text, "+~$34,842");
    assert_string_equal(amount_words(change.number, UNIT_MONEY, NULL).text, "-~$161,240");
    assert_string_equal(headline_amount(change.number, NAN, NULL).text, "-~$161k");
    assert_string_equal(cell_format(&run, NULL, NULL, false).text, "$2.53");
    assert_string_equal(cell_format(&missing, NULL, NULL, false).text, "–");
}

static void a_headline_has_three_figures_and_stays_on_its_side_of_the_budget(void **state) {
    static const struct {
        double amount, budget;
        const char *text;
    } cases[] = {{603551, NAN, "$604k"},      {4300400, 5e6, "$4.30M"},    {999600, NAN, "$1.00M"},
                 {-41549, NAN, "-$41.5k"},    {9876.4, NAN, "$9,876"},     {650000, 650000, "$650k"},
                 {650200, 650000, "$650.2k"}, {603551, 603800, "$603.6k"}, {1249000, 1250000, "$1.249M"},
                 {650002, 650000, "$650,002"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_string_equal(headline_amount(num(cases[i].amount), cases[i].budget, NULL).text, cases[i].text);
}

static void assert_reads(Field field, const char *typed, const char *words) {
    g_autofree char *text = value_words(&field, typed);
    assert_string_equal(text, words);
}

static void values_read_as_people_say_them(void **state) {
    assert_reads(llm_kind.fields[LLM_RUN_ON], "self; api from 2027-04", "Self-hosted; API from Apr 2027");
    assert_reads((Field){.type = FIELD_HIRES}, "+2 in 2027-03, -1 in 2027-11", "+2 in Mar 2027, -1 in Nov 2027");
    assert_reads((Field){.type = FIELD_DAY}, "2028-02-29", "29 Feb 2028");
    assert_reads((Field){.type = FIELD_NUMBER}, "2027-12; 1..2 from 2027-03", "2027-12; 1 to 2 from Mar 2027");
    assert_reads((Field){.type = FIELD_BOOK}, "2027-03", "2027-03");
}

static void a_picker_puts_words_before_the_code_and_finds_by_either(void **state) {
    g_autoptr(App) app = driver_start("[fleet F]\ninstance = m5.large\ncount = 1\n", 160, 45);
    driver_keys(app, "Enter");
    driver_field(app, "Pricing");
    driver_keys(app, "Enter");
    driver_type(app, "reserved 3 all");
    assert_true(g_regex_match_simple("Reserved 3 yr, all up front .*ri-3y-all", driver_screen(app), 0, 0));
    driver_keys(app, "Enter");
    assert_string_equal(document_get(app->session->document, "fleet.F.pricing"), "ri-3y-all");
}

static void messages_name_fields_as_the_form_does(void **state) {
    g_autoptr(App) app = driver_start("[plan]\nprices = aws-2026-12\n[group Lab]\nusers = 1\nhours = 100\n"
                                      "instance = g5.xlarge\nrate = 1\ngpu_rate = 2\n",
                                      160, 45);
    assert_shows(app, "\"Quote a GPU-hour\" takes the place of rate");
    assert_hides(app, "gpu_rate");
    g_autoptr(Document) draft = session_draft(app->session);
    g_autoptr(GError) error = NULL;
    document_set(draft, "group.Lab.on_fleet", "Pool", NULL);
    assert_false(session_commit(app->session, draft, "", 0, &error));
    assert_true(g_str_has_prefix(error->message, "Lab, Runs on fleet: there is no fleet \"Pool\""));
    assert_contains(error->message, "clear \"Runs on fleet\"");
    g_autofree char *for_a_file =
        test_plan_error("[group Lab]\nusers = 1\nhours = 1\ninstance = g5.xlarge\non_fleet = Pool\n");
    assert_contains(for_a_file, "group.Lab.on_fleet");
}

static void only_keys_become_labels(void **state) {
    g_autoptr(Document) document = document_new();
    document->path = g_strdup("my.plan");
    document_set(document, "fleet.Pool v1.2.count", "1", NULL);
    document_set(document, "driver.output_tokens.value", "1", NULL);
    static const char *const cases[][2] = {
        {"my.plan:9: fleet.Pool v1.2.gpu_rate: too high", "Pool v1.2, Quote a GPU-hour: too high"},
        {"set gpu_rate, or plan.discount.", "set \"Quote a GPU-hour\", or \"Discount\"."},
        {"did you mean \"gpu_rate\"?"},
        {"cannot read gpu_rate.csv or in/gpu_rate"},
        {"the driver output_tokens is unused"},
        {"it runs on a fleet.Then on g5.xlarge, as my_own does"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *words = key_words(cases[i][0], document, NULL);
        assert_string_equal(words ? words : "as it was", cases[i][1] ? cases[i][1] : "as it was");
    }
}

static void no_help_names_another_field_by_its_key(void **state) {
    for (const Kind *const *kind = kinds; *kind; kind++)
        for (const Field *field = (*kind)->fields; field < (*kind)->fields + (*kind)->field_count; field++) {
            g_autofree char *help = key_words_help(field, *kind);
            for (const Field *other = (*kind)->fields; other < (*kind)->fields + (*kind)->field_count; other++)
                if (other != field && strchr(other->key, '_') && !strstr(help, "config.json"))
                    assert_lacks(help, other->key);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_screen_reads_plainly),
        cmocka_unit_test(the_palette_finds_screens_by_command_and_by_everyday_words),
        cmocka_unit_test(the_palette_finds_items_types_and_models),
        cmocka_unit_test(the_compare_page_shows_its_questions),
        cmocka_unit_test(a_number_has_one_mark_and_no_needless_cents),
        cmocka_unit_test(a_headline_has_three_figures_and_stays_on_its_side_of_the_budget),
        cmocka_unit_test(messages_name_fields_as_the_form_does),
        cmocka_unit_test(only_keys_become_labels),
        cmocka_unit_test(no_help_names_another_field_by_its_key),
        cmocka_unit_test(values_read_as_people_say_them),
        cmocka_unit_test(a_picker_puts_words_before_the_code_and_finds_by_either)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

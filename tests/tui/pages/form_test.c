/* Forms: their sections, what they hide, and the dates typed into them. */
#include "screens/session/form_rows.h"
#include "tests/support/command.h"
#include "tests/support/driver.h"

#define PLAN "[plan]\nstart = 2027-01\n[group A]\nusers = 2\nhours = 100\ninstance = g5.xlarge\n"

static void the_rest_is_behind_more(void **state) {
    g_autoptr(App) app = driver_start(PLAN, 160, 45);
    assert_shows(app, "People");
    assert_shows(app, "fields at their defaults");
    assert_hides(app, "Platform");
    driver_click(app, "More…");
    assert_shows(app, "Platform");
    driver_keys(app, "End Enter");
    assert_hides(app, "Platform");
}

static void a_pricing_shows_by_name_with_its_code_on_the_help_line(void **state) {
    g_autoptr(App) app = driver_start(PLAN "pricing = ri-3y-all\n", 160, 45);
    assert_contains(driver_line(app, "Pricing"), "Reserved 3 yr");
    assert_hides(app, "ri-3y-all");
    driver_field(app, "Pricing");
    assert_shows(app, "Reserved 3 yr, all up front (typed ri-3y-all)");
}

static void a_markup_shows_only_on_sagemaker(void **state) {
    g_autoptr(App) app = driver_start(PLAN, 160, 45);
    driver_field(app, "Platform");
    assert_hides(app, "SageMaker markup");
    driver_keys(app, "=");
    driver_answer(app, "ec2; sagemaker from Q3");
    assert_shows(app, "SageMaker markup");
}

static void a_value_is_never_hidden_and_clearing_it_keeps_the_cursor(void **state) {
    g_autoptr(App) app = driver_start(PLAN "markup = 25%\nidle = 10%\n", 160, 45);
    assert_contains(driver_line(app, "SageMaker markup"), "25%");
    driver_field(app, "SageMaker markup");
    driver_keys(app, "Del Del");
    assert_shows(app, "SageMaker markup");
    assert_string_equal(document_get(app->session->document, "group.A.idle"), "10%");
    driver_keys(app, "Down");
    assert_hides(app, "SageMaker markup");
}

static void keys_for_a_field_do_nothing_on_more(void **state) {
    g_autoptr(App) app = driver_start(PLAN, 80, 24);
    driver_field(app, "Users");
    driver_keys(app, "End = Del + -");
    assert_null(app->dialog);
    assert_false(session_is_modified(app->session));
}

static void each_form_lists_all_its_fields(void **state) {
    for (const Kind *const *kind = kinds; *kind; kind++) {
        bool is_listed[FORM_MOST_ROWS] = {0};
        for (const FormPart *part = (*kind)->form; part && part->title; part++)
            for (const int *field = part->fields; *field >= 0; field++)
                is_listed[*field] = true;
        for (int i = (*kind)->role == KIND_ITEM ? ITEM_FIELD_COUNT : 0; (*kind)->form && i < (*kind)->field_count; i++)
            if (!is_listed[i] && !((*kind)->fields[i].flags & FIELD_HIDDEN))
                fail_msg("%s.%s is in no part of its form", (*kind)->key, (*kind)->fields[i].key);
    }
}

static void a_short_date_is_stored_in_full(void **state) {
    g_autoptr(App) app = driver_start(PLAN, 80, 24);
    driver_field(app, "Hires");
    driver_keys(app, "Enter");
    driver_answer(app, "+2 in Mar");
    assert_string_equal(document_get(app->session->document, "group.A.hires"), "+2 in 2027-03");
}

static void typing_on_a_field_with_a_list_searches_it(void **state) {
    g_autoptr(App) app = driver_start(PLAN, 80, 24);
    driver_field(app, "Instance");
    driver_type(app, "g6e.2x");
    driver_keys(app, "Enter");
    assert_string_equal(document_get(app->session->document, "group.A.instance"), "g6e.2xlarge");
    assert_string_equal(document_get(app->session->document, "group.A.users"), "2");
}

static void a_folded_field_is_found_by_its_label_or_key(void **state) {
    g_autoptr(App) app = driver_start(PLAN, 80, 24);
    driver_keys(app, "Enter /");
    driver_answer(app, "idle");
    driver_keys(app, "2 0 Enter");
    assert_contains(driver_line(app, "Idle  "), "20%");
    driver_keys(app, "/");
    driver_answer(app, "gpu_rate");
    driver_type(app, "$2");
    driver_keys(app, "Enter");
    assert_string_equal(document_get(app->session->document, "group.A.gpu_rate"), "$2");
}

static void a_refusal_does_not_name_the_field_under_the_cursor(void **state) {
    g_autoptr(App) app = driver_start(PLAN, 80, 24);
    driver_keys(app, "Enter 6 x Enter");
    assert_shows(app, "! \"6x\" is not a number");
}

/* 12 × 730 h × $2 are $17,520 a GPU: one in a g5.xlarge, and four in a g5.12xlarge. */
static void a_quoted_provider_asks_for_its_quote_with_each_type(void **state) {
    g_autoptr(App) app = driver_start("[plan]\nstart = 2027-01\n[fleet F]\ncount = 1\ninstance = g5.xlarge\n", 80, 24);
    driver_field(app, "Provider");
    driver_type(app, "Acme");
    driver_keys(app, "Enter");
    driver_answer(app, "2");
    assert_shows(app, "$17,520");
    driver_field(app, "Instance");
    driver_type(app, "g5.12x");
    driver_keys(app, "Enter Esc");
    assert_shows(app, "$17,520");
    driver_keys(app, "Enter");
    driver_answer(app, "g5.12x");
    driver_keys(app, "Enter");
    assert_shows(app, "$70,080");
}

static void the_invitation_leaves_a_chart_whole(void **state) {
    g_autoptr(App) app = driver_start("[plan]\nstart = 2027-01\nsupport_plan = enterprise\n", 80, 24);
    const char *screen = driver_screen(app);
    assert_non_null(strstr(strstr(screen, "0┼"), "Press a to add"));
}

/* $100 for each of April, May and June. */
static void the_command_line_takes_short_dates(void **state) {
    g_autofree char *path = test_file("a.plan", "[plan]\nstart = 2027-01\n[other A]\namount = 100\n");
    assert_contains(run(0, "forecast a.plan --set other.A.from=Q2 --set other.A.to=Q2"), "$300");
}

static void long_text_scrolls_beside_its_label(void **state) {
    g_autoptr(App) app = driver_start(PLAN, 160, 45);
    driver_field(app, "Cost centre");
    driver_keys(app, "=");
    driver_type(app, "Applied research into speech, vision and language, and all the rest of it");
    assert_contains(driver_line(app, "the rest of it"), "Cost centre");
}

static void type_into(App *app, const char *label, const char *text) {
    driver_keys(app, "/");
    driver_answer(app, label);
    driver_type(app, text);
}

static void set_field(App *app, const char *label, const char *text) {
    type_into(app, label, text);
    driver_keys(app, "Enter");
}

static void add_item(App *app, const char *kind) {
    driver_keys(app, "Esc a");
    driver_answer(app, kind);
    driver_answer(app, "B");
}

static const char *stored(const App *app, const char *key) {
    const char *text = document_get(app->session->document, key);
    return text ? text : "(unset)";
}

static void a_cost_centre_in_use_is_completed_and_another_is_new(void **state) {
    g_autoptr(App) app = driver_start(PLAN "cost_center = Retail\nshares = 20% Vision\nproject = Atlas\n", 80, 24);
    add_item(app, "group");
    const char *const cases[][4] = {{"Cost centre", "ret", "group.B.cost_center", "Retail"},
                                    {"Cost centre", "Vi", "group.B.cost_center", "Vision"},
                                    {"Cost centre", "AI", "group.B.cost_center", "AI"},
                                    {"Project", "At", "group.B.project", "Atlas"},
                                    {"Project", "Vi", "group.B.project", "Vi"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        set_field(app, cases[i][0], cases[i][1]);
        assert_string_equal(stored(app, cases[i][2]), cases[i][3]);
    }
}

static void a_value_that_needs_another_is_kept_while_that_is_asked_for(void **state) {
    g_autoptr(App) app = driver_start(PLAN, 80, 24);
    add_item(app, "llm");
    set_field(app, "Run on", "self");
    set_field(app, "Quote a GPU-hour", "2.40");
    assert_shows(app, "Quote a GPU-hour 2.40 needs Instance too");
    driver_answer(app, "p5.48xlarge");
    assert_string_equal(stored(app, "llm.B.gpu_rate"), "2.40");
    assert_string_equal(stored(app, "llm.B.instance"), "p5.48xlarge");
    type_into(app, "Long prompts", "10%");
    driver_keys(app, "Enter Esc");
    assert_string_equal(stored(app, "llm.B.long_share"), "(unset)");
    set_field(app, "Long prompts", "10%");
    driver_answer(app, "30k");
    assert_string_equal(stored(app, "llm.B.long_share"), "10%");
    driver_keys(app, "u");
    assert_string_equal(stored(app, "llm.B.long_share"), "(unset)");
    assert_string_equal(stored(app, "llm.B.long_tokens"), "(unset)");
}

static void a_starting_value_gives_way_but_a_typed_one_stays(void **state) {
    g_autoptr(App) app = driver_start(PLAN, 80, 24);
    add_item(app, "training");
    set_field(app, "Model", "llama-3.3-70b");
    assert_string_equal(stored(app, "training.B.parameters"), "(unset)");
    driver_keys(app, "u Right Left");
    assert_string_equal(stored(app, "training.B.model"), "(unset)");
    assert_string_equal(stored(app, "training.B.parameters"), "7B");
    set_field(app, "Parameters", "13B");
    set_field(app, "Model", "llama-3.3-70b");
    assert_string_equal(stored(app, "training.B.parameters"), "13B");
    set_field(app, "Measured hours", "40");
    driver_answer(app, "p5.48xlarge");
    assert_string_equal(stored(app, "training.B.hours"), "40");
    assert_string_equal(stored(app, "training.B.tokens"), "(unset)");
}

static void a_region_is_found_by_its_city(void **state) {
    g_autoptr(App) app = driver_start("[plan]\nstart = 2027-01\nprices = aws-2026-12\n", 80, 24);
    add_item(app, "transfer");
    const char *const answers[][2] = {{"Route", "cross-region"}, {"To region", "frankf"}, {"Region", "ireland"}};
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++) {
        set_field(app, answers[i][0], answers[i][1]);
    }
    assert_string_equal(stored(app, "transfer.B.destination"), "eu-central-1");
    assert_string_equal(stored(app, "transfer.B.region"), "eu-west-1");
}

static void long_values_can_be_read_whole_on_a_small_screen(void **state) {
    g_autoptr(App) app = driver_start(PLAN, 80, 24);
    driver_field(app, "Hires");
    driver_type(app, "+2 in 2027-03, +2 in 2027-07");
    assert_contains(driver_line(app, "Hires"), "+2 in 2027-03, +2 in 2027-07");
    driver_keys(app, "Enter");
    add_item(app, "llm");
    assert_shows(app, "/ field");
    type_into(app, "API model", "");
    assert_shows(app, "bedrock/meta.llama3-3-70b-instruct-v1:0");
    driver_type(app, "sonnet-4-6");
    assert_contains(driver_line(app, "bedrock/us.anthropic.claude-sonnet-4-6"), " in, ");
    assert_shows(app, "a year");
}

static void no_form_has_a_heading_twice(void **state) {
    for (const Kind *const *kind = kinds; *kind; kind++)
        for (const FormPart *part = (*kind)->form; part && part->title; part++)
            for (const FormPart *later = part + 1; later->title; later++)
                if (strcmp(later->title, part->title) == 0 && strcmp(later[-1].title, part->title) != 0)
                    fail_msg("%s has %s twice", (*kind)->key, part->title);
}

static void no_key_is_offered_that_would_be_typed_into_a_field(void **state) {
    g_autoptr(App) app = driver_start("[plan]\nstart = 2027-01\n", 80, 24);
    assert_shows(app, "Press a to add");
    driver_keys(app, "Enter");
    assert_hides(app, "Press a to add");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cost_centre_in_use_is_completed_and_another_is_new),
        cmocka_unit_test(a_value_that_needs_another_is_kept_while_that_is_asked_for),
        cmocka_unit_test(a_starting_value_gives_way_but_a_typed_one_stays),
        cmocka_unit_test(a_region_is_found_by_its_city),
        cmocka_unit_test(long_values_can_be_read_whole_on_a_small_screen),
        cmocka_unit_test(no_form_has_a_heading_twice),
        cmocka_unit_test(no_key_is_offered_that_would_be_typed_into_a_field),
        cmocka_unit_test(the_rest_is_behind_more),
        cmocka_unit_test(a_markup_shows_only_on_sagemaker),
        cmocka_unit_test(a_value_is_never_hidden_and_clearing_it_keeps_the_cursor),
        cmocka_unit_test(keys_for_a_field_do_nothing_on_more),
        cmocka_unit_test(a_pricing_shows_by_name_with_its_code_on_the_help_line),
        cmocka_unit_test(each_form_lists_all_its_fields),
        cmocka_unit_test(typing_on_a_field_with_a_list_searches_it),
        cmocka_unit_test(a_folded_field_is_found_by_its_label_or_key),
        cmocka_unit_test(a_refusal_does_not_name_the_field_under_the_cursor),
        cmocka_unit_test(a_quoted_provider_asks_for_its_quote_with_each_type),
        cmocka_unit_test(the_invitation_leaves_a_chart_whole),
        cmocka_unit_test(a_short_date_is_stored_in_full),
        cmocka_unit_test(the_command_line_takes_short_dates),
        cmocka_unit_test(long_text_scrolls_beside_its_label),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

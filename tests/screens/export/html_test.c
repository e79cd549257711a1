#include "screens/export/html.h"

#include <string.h>

#include "core/analysis/baseline.h"
#include "core/analysis/risk.h"
#include "core/base/version.h"
#include "screens/export/svg.h"
#include "tests/support/meeting.h"
#include "tests/support/support.h"

static char *page_of_document(const Document *document, GError **error) {
    g_autoptr(Scenario) scenario = scenario_new(test_setting(), document, NULL, NULL);
    return html_walkthrough(&(Request){test_setting(), document, NULL, scenario->plan, scenario->ledger}, error);
}

static char *page_of(const char *plan) {
    g_autoptr(Document) document = test_document(plan);
    return page_of_document(document, NULL);
}

static void check_element(GMarkupParseContext *context, const char *name, const char **attributes, const char **values,
                          void *data, GError **error) {
    static const char *const forbidden[] = {"script", "link", "img", "iframe", "object", "image", NULL};
    assert_false(g_strv_contains(forbidden, name));
    for (int i = 0; attributes[i]; i++) {
        assert_false(g_str_has_prefix(attributes[i], "on") || strcmp(attributes[i], "src") == 0);
        assert_true(strcmp(attributes[i], "href") != 0 || *values[i] == '#');
        assert_lacks(values[i], "nan");
        assert_lacks(values[i], "inf");
    }
}

static void assert_well_formed_and_inert(const char *markup) {
    static const GMarkupParser parser = {check_element};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, NULL, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_markup_parse_context_parse(context, markup, -1, &error) ||
        !g_markup_parse_context_end_parse(context, &error))
        fail_msg("%s", error->message);
}

static void the_page_has_every_step_and_says_where_it_comes_from(void **state) {
    g_autofree char *page = page_of(MEETING_PLAN MEETING_RANGE MEETING_BROKEN MEETING_HIRE);
    assert_well_formed_and_inert(page);
    /* The range's middle adds 100 h × $2 × 12 to $48,000. */
    assert_contains(page, "<p class=\"amount\">$50.4k</p>");
    assert_contains(page, "Hire five costs $62,400");
    assert_contains(page, "Note: A second product.");
    assert_contains(page, "This what-if cannot be shown");
    assert_contains(page, "Eight times in ten");
    assert_contains(page, "P10 to P90");
    assert_contains(page, "price book aws-2026 of Aug 2026 · mlcostui " MLCOSTUI_VERSION);
    assert_lacks(page, "://");
}

static void the_page_has_the_figures_of_risk(void **state) {
    g_autoptr(Scenario) scenario = test_scenario(MEETING_PLAN MEETING_RANGE);
    g_autoptr(Risk) risk = risk_run(scenario->plan, (RiskOptions){0});
    g_autofree char *page = page_of(MEETING_PLAN MEETING_RANGE);
    for (RiskLevel level = 0; level < RISK_LEVELS; level++)
        assert_contains(page, label_printf(">$%s<", format_full(round(risk->total[level]), UNIT_NONE).text).text);
}

static void a_baseline_gets_a_step(void **state) {
    g_autoptr(Document) document = test_document(MEETING_PLAN);
    g_autoptr(Scenario) approved = test_scenario(MEETING_PLAN);
    assert_true(baseline_freeze(document, "Approved", approved->plan, NULL));
    assert_true(document_set(document, "driver.projects.value", "8", NULL));
    g_autofree char *page = page_of_document(document, NULL);
    assert_contains(page, "Compared with: Approved");
    assert_contains(page, "The plan costs $60,000, $12,000 (25%) more than Approved");
}

static void a_table_too_wide_for_paper_goes_on_below(void **state) {
    g_autoptr(Document) document = test_document(MEETING_PLAN);
    assert_true(document_set(document, "plan.months", "120", NULL));
    g_autofree char *page = page_of_document(document, NULL);
    assert_true(g_regex_match_simple(">2027</th>.*?</table></div>\\s<div class=\"table\"><table>\\s<thead><tr>"
                                     "<th>Item</th>[^\\n]*>2036</th>",
                                     page, G_REGEX_DOTALL, 0));
    for (int year = 2027; year <= 2036; year++)
        assert_contains(page, label_printf(">%d</th>", year).text);
}

static void names_and_notes_stay_text(void **state) {
    g_autofree char *page = page_of("[plan]\nname = </title><script>alert(1)</script>\n"
                                    "[group R&D <i>]\nusers = 1\nhours = 1\ninstance = g6.2xlarge\n"
                                    "cost_center = <img src=x>\nnote = a\033[2Jb\n"
                                    "[whatif \"><svg onload>]\nnote = <a href=x>\nplan.tax = 5%\n");
    assert_well_formed_and_inert(page);
    assert_contains(page, "<h1>&lt;/title&gt;&lt;script&gt;alert(1)&lt;/script&gt;</h1>");
    assert_contains(page, ">R&amp;D &lt;i&gt;</text>");
    assert_contains(page, "a\uFFFD[2Jb");
}

static void a_plan_with_a_missing_price_is_not_handed_over(void **state) {
    g_autoptr(Document) document =
        test_document("[plan]\nprices = aws-2021\n[group A]\nusers = 1\nhours = 1\ninstance = p5.48xlarge\n");
    g_autoptr(GError) error = NULL;
    assert_null(page_of_document(document, &error));
    assert_contains(error->message, "p5.48xlarge");
}

static char *svg_of(const Chart *chart) {
    GString *out = g_string_new(NULL);
    svg_append_chart(out, chart, "Chart", "EUR", 1);
    assert_well_formed_and_inert(out->str);
    return g_string_free(out, FALSE);
}

static void a_plot_has_gaps_marks_and_labelled_axes(void **state) {
    g_autoptr(Report) report = report_new(NULL, false);
    Chart *chart = report_chart(report, CHART_PLOT, (Axis){"requests", .is_log = true, .min = 1, .max = 1e4},
                                (Axis){"cost", UNIT_MONEY, .min = 0, .max = 100});
    for (SeriesStyle style = SERIES_LINE; style <= SERIES_BAND; style++) {
        Series *series = report_chart_add_series(chart, report, "series", 5);
        series->style = style;
        series->y_high = series->y;
        for (int i = 0; i < series->count; i++)
            series->x[i] = pow(10, i);
        series->y[2] = NAN;
    }
    chart->series[SERIES_POINTS].labels = (const char *[]){"first", NULL, "gap", NULL, NULL};
    chart_add_mark(chart, (Mark){"budget", 0, 50, MARK_LEVEL});
    chart_add_mark(chart, (Mark){"now", 10, 0, MARK_HERE});
    chart_add_mark(chart, (Mark){"crossover", 100, 50, MARK_POINT});
    g_autofree char *svg = svg_of(chart);
    static const char *const words[] = {">requests<", ">cost<",      ">€100<", ">budget<",
                                        ">now<",      ">crossover<", ">first<"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        assert_contains(svg, words[i]);
    assert_lacks(svg, ">gap<");
    /* Four decades over 604 units from 88: the line stops at 239 and starts again at 541. */
    assert_true(g_regex_match_simple("M88\\.0 [0-9.]+L239\\.0 [0-9.]+M541\\.0 [0-9.]+L692\\.0 ", svg, 0, 0));
}

static void a_tornado_tells_its_sides_apart_by_pattern(void **state) {
    g_autoptr(Report) report = report_new(NULL, false);
    Chart *chart = report_chart(report, CHART_BARS, (Axis){"total", UNIT_MONEY}, (Axis){0});
    chart->bars = (Bar[]){{BAR_SWING, "users", "±10%", 100, 110, 90}, {BAR_SWING, "rate", NULL, 100, NAN, 95}};
    chart->bar_count = 2;
    g_autofree char *svg = svg_of(chart);
    assert_contains(svg, ">input down<");
    assert_contains(svg, "url(#fill-1-1)");
    assert_contains(svg, "url(#fill-1-2)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_has_every_step_and_says_where_it_comes_from),
        cmocka_unit_test(the_page_has_the_figures_of_risk),
        cmocka_unit_test(a_baseline_gets_a_step),
        cmocka_unit_test(a_table_too_wide_for_paper_goes_on_below),
        cmocka_unit_test(names_and_notes_stay_text),
        cmocka_unit_test(a_plan_with_a_missing_price_is_not_handed_over),
        cmocka_unit_test(a_plot_has_gaps_marks_and_labelled_axes),
        cmocka_unit_test(a_tornado_tells_its_sides_apart_by_pattern),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

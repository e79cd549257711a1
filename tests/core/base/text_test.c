#include "core/base/text.h"

#include "tests/support/support.h"

/* The texts of one row are the same under Unicode's case folding and normalization, and no two rows are. */
static const char *const alike[][4] = {
    {""},
    {"e", "E"},
    {"cafe", "CAFE"},
    {"caf\u00e9", "cafe\u0301", "CAF\u00c9"},
    {"caf\u00e9s", "Cafe\u0301S"},
    {"kelvin", "\u212aelvin", "KELVIN"},
    {"stra\u00dfe", "STRASSE"},
    {"a["},
    {"a{"},
    {"研究 1"},
    {"研究 2"},
};

static void assert_same_only_as_row(const char *text, size_t own) {
    g_autofree char *folded = text_fold(text);
    for (size_t row = 0; row < G_N_ELEMENTS(alike); row++)
        for (const char *const *other = alike[row]; *other; other++) {
            g_autofree char *other_folded = text_fold(*other);
            assert_int_equal(text_same(text, *other), row == own);
            assert_int_equal(g_str_equal(folded, other_folded), row == own);
        }
}

static void names_are_the_same_in_any_case_and_composition(void **state) {
    for (size_t row = 0; row < G_N_ELEMENTS(alike); row++)
        for (const char *const *text = alike[row]; *text; text++)
            assert_same_only_as_row(*text, row);
}

static void a_part_is_found_anywhere_in_any_case(void **state) {
    assert_true(text_contains("AWSSupportBusiness", "support"));
    assert_true(text_contains("AmazonSageMaker", "SAGEMAKER"));
    assert_true(text_contains("a 研究", "研究"));
    assert_true(text_contains("", ""));
    assert_false(text_contains("Suppor", "support"));
    assert_false(text_contains("a{", "["));
}

static void the_nearest_name_is_the_first_with_the_fewest_slips(void **state) {
    static const char *const names[] = {"egralx.5g", "g5.2xlarge", "g5.xlarge", "g6.xlarge", "p5.48xlarge", NULL};
    static const struct {
        const char *typed, *nearest;
        bool is_close;
    } cases[] = {{"g5.xlagre", "g5.xlarge", true},
                 {"G7.XLARGE", "g5.xlarge", true},
                 {"p5.", "p5.48xlarge", true},
                 {"48484848484848484848", "p5.48xlarge", false}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        bool is_close = false;
        assert_string_equal(text_nearest(cases[i].typed, names, &is_close), cases[i].nearest);
        assert_int_equal(is_close, cases[i].is_close);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(names_are_the_same_in_any_case_and_composition),
                                       cmocka_unit_test(a_part_is_found_anywhere_in_any_case),
                                       cmocka_unit_test(the_nearest_name_is_the_first_with_the_fewest_slips)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

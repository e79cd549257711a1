#include "core/plan/value_number.h"

#include <string.h>

#include "core/base/currency.h"
#include "core/base/quantity.h"
#include "core/base/text.h"

bool value_check_bounds(const Field *field, double number, GError **error) {
    if (isnan(number))
        return fail(error, "it divides by zero, or by a number that is too large");
    bool excludes_min = field->flags & FIELD_ABOVE_MIN;
    if (number < field->min || (excludes_min && number == field->min))
        return fail(error, "%s is too low; it must be %s %s", format_full(number, field->unit).text,
                    excludes_min ? "above" : "at least", format_full(field->min, field->unit).text);
    if (!(number <= field->max))
        return fail(error, "%s is too high; the limit is %s",
                    number < 1e18 ? format_full(number, field->unit).text : "that",
                    format_full(field->max, field->unit).text);
    return true;
}

/* Respells the dollars in a message about an amount that was typed in another currency. Returns false. */
static bool error_in_currency(const char *currency, GError **error) {
    if (!currency || !error || !*error)
        return false;
    GString *message = g_string_new((*error)->message);
    g_string_replace(message, "$", currency_sign(currency).text, 0);
    g_string_replace(message, " of dollars", "", 0);
    g_free((*error)->message);
    (*error)->message = g_string_free(message, FALSE);
    return false;
}

bool value_is_factor(const char *text) {
    g_autofree char *bare = text_trimmed(text, -1);
    return g_str_has_suffix(bare, "x") || g_str_has_suffix(bare, "X") || g_str_has_suffix(bare, "×");
}

bool value_parse_number(const Field *field, const char *text, double *number, GError **error) {
    if (!quantity_parse(text, field->unit, number, error))
        return false;
    if (field->flags & FIELD_INCREASE && value_is_factor(text))
        *number -= 1;
    return true;
}

bool value_split_product(const char *text, char **left, char **right) {
    static const char *const signs[] = {"*", " × ", " x "};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        const char *sign = strstr(text, signs[i]);
        if (sign) {
            *left = text_trimmed(text, sign - text);
            *right = text_trimmed(sign + strlen(signs[i]), -1);
            return true;
        }
    }
    return false;
}

static int find_driver(const ValueContext *context, const char *name) {
    if (!context->drivers || g_hash_table_size(context->drivers) == 0)
        return NO_DRIVER;
    g_autofree char *folded = text_fold(name);
    return GPOINTER_TO_INT(g_hash_table_lookup(context->drivers, folded)) - 1;
}

/* In "1..2M" or "1..2 s" the last suffix serves the bare numbers too, unless that would reverse the range. */
static bool parse_range_ends(const Field *field, char **parts, int count, double *ends, GError **error) {
    const char *last = g_strstrip(parts[count - 1]);
    const char *suffix = last + strspn(last, "$-+0123456789.,");
    for (int i = count - 1; i >= 0; i--) {
        if (!value_parse_number(field, g_strstrip(parts[i]), &ends[i], error))
            return false;
        g_autofree char *suffixed = g_strconcat(parts[i], suffix, NULL);
        double scaled = 0;
        bool is_bare = i < count - 1 && !parts[i][strspn(parts[i], "$-+0123456789.,")];
        if (is_bare && value_parse_number(field, suffixed, &scaled, NULL) && scaled <= ends[i + 1])
            ends[i] = scaled;
    }
    return true;
}

static bool parse_range(const Field *field, const char *text, Step *step, GError **error) {
    if (!strstr(text, "..")) {
        bool is_read = value_parse_number(field, text, &step->number, error);
        step->low = step->high = step->number;
        return is_read;
    }
    if (field->flags & FIELD_CERTAIN)
        return fail(error, "this field takes one number, not a range");
    g_auto(GStrv) parts = g_strsplit(text, "..", -1);
    int count = (int)g_strv_length(parts);
    double ends[3] = {0};
    if (count < 2 || count > 3)
        return fail(error, "\"%s\" is not a range such as 700..1100 or 700..900..1400", text);
    if (!parse_range_ends(field, parts, count, ends, error))
        return false;
    if (ends[0] > ends[1] || ends[1] > ends[count - 1])
        return fail(error, "the range %s is reversed; write it from low to high", text);
    step->range = count == 2 ? RANGE_UNIFORM : RANGE_TRIANGULAR;
    step->low = ends[0];
    step->high = ends[count - 1];
    step->number = count == 2 ? (ends[0] + ends[1]) / 2 : ends[1];
    return true;
}

/* "30k * customers", "customers * 1..2" or "customers". */
static bool parse_multiple(const ValueContext *context, const Field *field, const char *text, Step *step) {
    g_autofree char *left = NULL;
    g_autofree char *right = NULL;
    if (!value_split_product(text, &left, &right)) {
        step->driver = g_ascii_isdigit(*text) ? NO_DRIVER : find_driver(context, text);
        return step->driver != NO_DRIVER && parse_range(field, "1", step, NULL);
    }
    step->driver = find_driver(context, right);
    if (step->driver != NO_DRIVER)
        return parse_range(field, left, step, NULL);
    step->driver = find_driver(context, left);
    return step->driver != NO_DRIVER && parse_range(field, right, step, NULL);
}

static void scale_step(Step *step, double factor) {
    step->number *= factor;
    step->low *= factor;
    step->high *= factor;
}

/* Makes the step `factor` times the sum. The factor, a number or a range, has the field's unit if the sum has none. */
static bool multiply_sum(const Field *field, const char *factor, const TypedSum *sum, Step *step) {
    if (!parse_range(sum->has_unit ? &(Field){.flags = field->flags & FIELD_CERTAIN} : field, factor, step, NULL))
        return false;
    step->driver = sum->first_driver;
    step->sum = sum;
    if (step->driver == NO_DRIVER)
        scale_step(step, sum_value(sum));
    return true;
}

/* "2 * teams * seats", "1..2 * (a + b)" or "(1..2) * 730": the factor in front is what arrows and risk move. */
static bool parse_factor_and_sum(const ValueContext *context, const Field *field, const char *text, Step *step) {
    g_autofree char *left = NULL;
    g_autofree char *right = NULL;
    if (!value_split_product(text, &left, &right))
        return false;
    bool is_bracketed = *left == '(' && g_str_has_suffix(left, ")") && strstr(left, "..");
    g_autofree char *factor = is_bracketed ? g_strndup(left + 1, strlen(left) - 2) : g_strdup(left);
    const TypedSum *sum = sum_parse(context->arena, context->drivers, field, right, NULL);
    if (!sum || !sum->is_product || (sum->first_driver == NO_DRIVER && !(is_bracketed && sum_value(sum) > 0)))
        return false;
    if (!multiply_sum(field, factor, sum, step))
        return false;
    if (step->driver == NO_DRIVER)
        step->sum = NULL;
    return true;
}

static bool parse_amount(const ValueContext *context, const Field *field, const char *text, Step *step, GError **error);

static const char *sum_text(const Step *step) {
    return step->driver != NO_DRIVER && step->sum ? step->sum->text : NULL;
}

/* "1..2 * 730" could multiply both ends or only the last. */
static bool check_range_factor(const Field *field, const char *text, GError **error) {
    g_autofree char *left = NULL;
    g_autofree char *right = NULL;
    if (!value_split_product(text, &left, &right) || !strstr(left, "..") || strstr(right, "..") ||
        !parse_range(field, left, &(Step){0}, NULL))
        return true;
    return fail(error, "\"%s\" is ambiguous: write (%s) * %s, or put its last end in brackets", text, left, right);
}

static bool parse_range_of_sums(const ValueContext *context, const Field *field, const char *text, Step *step,
                                GError **error) {
    g_auto(GStrv) parts = g_strsplit(text, "..", -1);
    int count = (int)g_strv_length(parts);
    Step ends[3];
    if (count < 2 || count > 3 || field->flags & FIELD_CERTAIN)
        return parse_range(field, text, step, error);
    for (int i = 0; i < count; i++) {
        ends[i] = (Step){.driver = NO_DRIVER};
        if (!parse_amount(context, field, g_strstrip(parts[i]), &ends[i], error))
            return false;
        if (ends[i].driver != ends[0].driver || g_strcmp0(sum_text(&ends[i]), sum_text(&ends[0])) != 0)
            return fail(error, "the ends of a range must rise, and be multiples of the same drivers, as in "
                               "0.8..1.2 * (100 + 2 * customers); or give the range to a driver of its own");
        if (i > 0 && ends[i].number < ends[i - 1].number)
            return fail(error, "the range %s is reversed; write it from low to high", text);
    }
    step->driver = ends[0].driver;
    step->sum = step->driver == NO_DRIVER ? NULL : ends[0].sum;
    step->range = count == 2 ? RANGE_UNIFORM : RANGE_TRIANGULAR;
    step->low = ends[0].number;
    step->high = ends[count - 1].number;
    step->number = count == 2 ? (step->low + step->high) / 2 : ends[1].number;
    return check_range_factor(field, text, error);
}

bool value_has_arithmetic(const char *text) {
    if (!text[strspn(text, "0123456789.,$%")])
        return false;
    g_auto(GStrv) ends = g_strsplit(text, "..", -1);
    g_auto(GStrv) operands = sum_operands(text);
    return g_strv_length(operands) > g_strv_length(ends) || strpbrk(text, "*/()");
}

static bool parse_amount(const ValueContext *context, const Field *field, const char *text, Step *step,
                         GError **error) {
    const Step blank = *step;
    if (parse_multiple(context, field, text, step))
        return true;
    *step = blank;
    if (parse_range(field, text, step, NULL))
        return true;
    *step = blank;
    if (!value_has_arithmetic(text))
        return parse_range(field, text, step, error);
    if (parse_factor_and_sum(context, field, text, step))
        return true;
    *step = blank;
    if (strstr(text, ".."))
        return parse_range_of_sums(context, field, text, step, error);
    const TypedSum *sum = sum_parse(context->arena, context->drivers, field, text, error);
    return sum && multiply_sum(field, "1", sum, step);
}

static const struct {
    const char *words;
    int months;
    const char *spellings[2][5]; /* nouns, which follow "a", "per" or a slash; then words that stand alone */
} periods[] = {
    [PER_YEAR] = {"a year", 12, {{"year", "yr", "annum", "y"}, {"yearly", "annually", "yoy", "p.a."}}},
    [PER_QUARTER] = {"a quarter", 3, {{"quarter", "qtr", "q"}, {"quarterly", "qoq"}}},
    [PER_MONTH] = {"a month", 1, {{"month", "mo"}, {"monthly", "mom"}}},
};

const char *value_period_suffix(const char *text, GrowthPeriod *per) {
    static const char *const leads[] = {" a ", " per ", " each ", " every ", "/", " "};
    for (const char *at = strpbrk(text, " /"); at; at = strpbrk(at + 1, " /"))
        for (size_t lead = 0; lead < G_N_ELEMENTS(leads); lead++) {
            if (g_ascii_strncasecmp(at, leads[lead], strlen(leads[lead])) != 0)
                continue;
            const char *word = at + strlen(leads[lead]);
            bool stands_alone = lead == G_N_ELEMENTS(leads) - 1;
            for (GrowthPeriod each = 0; each < G_N_ELEMENTS(periods); each++)
                if (text_keyword_index(word + strspn(word, " "), periods[each].spellings[stands_alone]) >= 0) {
                    if (per)
                        *per = each;
                    return at;
                }
        }
    return NULL;
}

const char *step_period_words(const Step *step) {
    return periods[step->per].words;
}

int step_period_months(const Step *step) {
    return periods[step->per].months;
}

Label step_label(const Field *field, const Step *step) {
    if (field->role == ROLE_GROWTH)
        return label_printf("%s %s", field->label, step_period_words(step));
    Label label;
    g_strlcpy(label.text, field->label, sizeof label.text);
    return label;
}

int step_next_driver(const Step *step, int *place) {
    if (step->driver == NO_DRIVER || !step->sum)
        return (*place)++ == 0 ? step->driver : NO_DRIVER;
    while (*place < step->sum->count) {
        int driver = step->sum->terms[(*place)++].driver;
        if (driver != NO_DRIVER)
            return driver;
    }
    return NO_DRIVER;
}

static bool parse_growth(const ValueContext *context, const Field *field, const char *text, Step *step,
                         GError **error) {
    GrowthPeriod per = PER_YEAR;
    const char *suffix = value_period_suffix(text, &per);
    if (!suffix)
        return parse_amount(context, field, text, step, error);
    /* A driver may be called "sign-ups per month". */
    const Step blank = *step;
    if (parse_amount(context, field, text, step, NULL))
        return true;
    *step = blank;
    step->per = per;
    g_autofree char *rate = text_trimmed(text, suffix - text);
    return parse_amount(context, field, rate, step, error);
}

/* The text with a dollar sign for each mark of the plan's currency, which is then read by the same grammar. */
static char *with_dollar_signs(const char *currency, const char *text, GError **error) {
    if (g_regex_match_simple("\\$|(?<![a-z])(usd|dollars)(?![a-z])", text, G_REGEX_CASELESS, 0)) {
        fail(error, "\"%s\" mixes currencies; give each its own item, or write it all in one", text);
        return NULL;
    }
    g_autoptr(GString) marked = g_string_new(NULL);
    const char *rest = text;
    size_t length = 0;
    Label code;
    for (const char *at; (at = currency_find(rest, currency, &length, &code)); rest = at + length) {
        if (strcmp(code.text, currency) != 0) {
            fail(error, "\"%s\" is in %s, and the plan is in %s: convert it, or set plan.currency and plan.fx", text,
                 code.text, currency);
            return NULL;
        }
        g_string_append_len(marked, rest, at - rest);
        g_string_append(marked, at > text && g_ascii_isalpha(at[-1]) ? " $" : "$");
    }
    return g_strconcat(marked->str, rest, NULL);
}

static bool parse_money(const ValueContext *context, const Field *field, const char *text, Step *step, GError **error) {
    const char *currency = context->currency ? context->currency : "USD";
    const Step blank = *step;
    /* A driver may be called "EUR 2027". */
    if (parse_amount(context, field, text, step, NULL))
        return true;
    *step = blank;
    if (!currency_find(text, currency, &(size_t){0}, &(Label){""}))
        return parse_amount(context, field, text, step, error);
    g_autofree char *marked = with_dollar_signs(currency, text, error);
    if (!marked)
        return false;
    step->currency = currency;
    if (!parse_amount(context, field, marked, step, error))
        return error_in_currency(currency, error);
    if (step->sum) {
        TypedSum *sum = arena_copy(context->arena, step->sum, sizeof *sum);
        g_autoptr(GString) typed = g_string_new(sum->text);
        g_string_replace(typed, "$", currency_sign(currency).text, 0);
        sum->text = arena_strdup(context->arena, typed->str);
        step->sum = sum;
    }
    return true;
}

static bool parse_number(const ValueContext *context, const Field *field, const char *text, Step *step,
                         GError **error) {
    if (field->role == ROLE_GROWTH)
        return parse_growth(context, field, text, step, error);
    return (unit_is_dollars(field->unit) ? parse_money : parse_amount)(context, field, text, step, error);
}

bool value_number_parse(const ValueContext *context, const Field *field, const char *text, Step *step, GError **error) {
    if (!parse_number(context, field, text, step, error))
        return false;
    if (step->driver != NO_DRIVER)
        return !(field->flags & FIELD_FIXED) || fail(error, "this field takes a number, not a multiple of a driver");
    if (!value_check_bounds(field, step->low, error) || !value_check_bounds(field, step->high, error))
        return error_in_currency(step->currency, error);
    if (!(field->flags & FIELD_WHOLE))
        return true;
    if (fabs(step->low - round(step->low)) > 1e-6 || fabs(step->high - round(step->high)) > 1e-6)
        return fail(error, "\"%s\" is not a whole number", text);
    if (step->range == RANGE_NONE)
        step->number = round(step->number);
    return true;
}

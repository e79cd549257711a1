#include "core/plan/ambiguity.h"

#include <string.h>

#include "core/base/currency.h"
#include "core/base/quantity.h"
#include "core/base/text.h"
#include "core/plan/lists.h"
#include "core/plan/whatif.h"

/* Plans look ahead, so the 25 in "Mar 25" is as likely a day as a year. Any number that can be a day is, in a date. */
enum { EARLIEST_SHORT_YEAR = 2026, EARLIEST_SHORT_YEAR_IN_DATE = 2032 };

static const double MOST_USD_AN_HOUR = 1e6;
static const double MOST_PLAUSIBLE_RATIO = 5;

static bool fail_with_readings(GError **error, const char *text, const char *first, const char *second) {
    return fail(error, "\"%s\" is ambiguous: write %s or %s", text, first, second);
}

static bool is_in_bounds(const Field *field, const char *text) {
    double number = 0;
    g_autofree char *bare = unit_is_dollars(field->unit) ? currency_strip(text) : g_strdup(text);
    return value_parse_number(field, bare, &number, NULL) && number >= field->min && number <= field->max;
}

/* ---- Thousands or decimals ---- */

/* Whether the field's people would mean thousands by a number such as 1,200 or 1.200, and not three decimals. */
static bool suggests_thousands(const Field *field, char last_digit) {
    /* Times and the prices of things come in every size, but few would end their decimals with a zero. */
    if (field->unit == UNIT_MS || (field->unit == UNIT_PRICE && field->max > MOST_USD_AN_HOUR))
        return last_digit == '0';
    if (field->unit == UNIT_PRICE || field->unit == UNIT_SHARE)
        return false;
    bool moves_by_fractions = field->step > 0 && field->step < 1;
    return !(moves_by_fractions && (field->unit == UNIT_NONE || field->unit == UNIT_USD));
}

/* 1,200k and 1.125M are both as people write them. */
static bool is_multiple(const char *tail) {
    return quantity_parse(label_printf("1%s", tail).text, UNIT_NONE, &(double){0}, NULL) && *tail;
}

static bool check_separator(const Field *field, const char *text, GError **error) {
    int start = (int)strcspn(text, "0123456789");
    const char *digits = text + start;
    size_t length = 0;
    if (quantity_decimal_mark(digits, &length) != DECIMAL_AMBIGUOUS)
        return true;
    const char *tail = digits + length;
    bool reads_as_thousands = tail[-4] == ',';
    if (reads_as_thousands == suggests_thousands(field, tail[-1]) || is_multiple(tail))
        return true;
    int whole = (int)length - 4;
    Label decimals = label_printf("%.*s.%.3s", whole, digits, tail - 3);
    double number = g_ascii_strtod(decimals.text, NULL);
    Label small = format_plain(number, UNIT_NONE);
    if (suggests_thousands(field, tail[-1]))
        small = format_unambiguous(number);
    Label as_decimals = label_printf("%.*s%s%s", start, text, small.text, tail);
    Label as_thousands = label_printf("%.*s%.3s%s", start + whole, text, tail - 3, tail);
    if (reads_as_thousands)
        return !is_in_bounds(field, as_decimals.text) ||
               fail_with_readings(error, text, as_thousands.text, as_decimals.text);
    return !is_in_bounds(field, as_thousands.text) ||
           fail_with_readings(error, text, as_decimals.text, as_thousands.text);
}

/* ---- Percent or a fraction ---- */

static bool fail_as_fraction(GError **error, const char *text, double number) {
    return fail_with_readings(error, text, label_printf("%s%%", format_plain(number, UNIT_NONE).text).text,
                              label_printf("%s%%", format_plain(number, UNIT_SHARE).text).text);
}

static bool may_be_fraction(const Field *field, double number) {
    if (number < field->min || number > field->max)
        return false;
    /* A speed or a run time is a ratio to another, where 1.5 is as likely 150%. */
    if (field->flags & FIELD_ABOVE_MIN && field->max > 1)
        return number <= MOST_PLAUSIBLE_RATIO;
    /* Nobody means 100% in a field that moves by single percents, such as a discount or a tax. */
    return fabs(number) < 1 || (number == 1 && field->step > 0.01);
}

/* A range's ends are on one scale, so its last sign or its largest end settles them all: 0.5..2%, 0.5..10. */
static bool check_share(const Field *field, char **ends, GError **error) {
    const char *last = ends[g_strv_length(ends) - 1];
    double share = 0;
    if (field->max <= 1 && value_is_factor(last) && is_in_bounds(field, last) &&
        quantity_parse(last, UNIT_SHARE, &share, NULL) && share != 0.5)
        return fail_with_readings(error, last, format_full(share, UNIT_SHARE).text,
                                  format_full(1 - share, UNIT_SHARE).text);
    if (!quantity_parse(last, UNIT_NONE, &share, NULL))
        return true;
    const char *largest = NULL;
    double most = 0;
    for (char **end = ends; *end; end++) {
        double number = 0;
        if (quantity_parse(*end, UNIT_NONE, &number, NULL) && fabs(number) > fabs(most)) {
            largest = *end;
            most = number;
        }
    }
    return !largest || !may_be_fraction(field, most) || fail_as_fraction(error, largest, most);
}

/* "0.7 on-demand, 0.3 spot". A whole number may be part of a name, such as a cost centre's code. */
static bool check_portions(const char *text, GError **error) {
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++) {
        if (g_str_has_suffix(*word, ","))
            (*word)[strlen(*word) - 1] = '\0';
        double number = 0;
        bool has_sign = word[1] && *word[1] == '%';
        if (!has_sign && quantity_parse(*word, UNIT_NONE, &number, NULL) && number > 0 && number < 1)
            return fail_as_fraction(error, *word, number);
    }
    return true;
}

/* ---- A field's text ---- */

/* A driver's name reads as no number, so it passes. */
static bool check_range(const Field *field, const char *text, GError **error) {
    if (!*text)
        return true;
    g_auto(GStrv) ends = g_strsplit(text, "..", -1);
    for (char **end = ends; *end; end++)
        if (!check_separator(field, g_strstrip(*end), error))
            return false;
    return field->unit != UNIT_SHARE || check_share(field, ends, error);
}

/* A name may hold a hyphen, but another sign makes the text a sum. */
static bool is_name(const char *text) {
    return g_unichar_isalpha(g_utf8_get_char(text)) && !strpbrk(text, "+*/");
}

/* A bare number in a sum may be any factor, so 34.608 and 8,760 are as they look. But few would end decimals with a
 * zero, as in 1.200, and 1,006 is as doubtful as it would be alone. */
static bool check_operand(const Field *field, const char *text, GError **error) {
    static const Field any_amount = {.type = FIELD_NUMBER, .min = -INFINITY, .max = INFINITY};
    if (!quantity_parse(text, UNIT_NONE, &(double){0}, NULL))
        return check_separator(field, text, error);
    bool ends_in_zero = g_str_has_suffix(text, "0");
    if (strchr(text, ','))
        return ends_in_zero || check_separator(field, text, error);
    return !ends_in_zero || check_separator(&any_amount, text, error);
}

/* A share without a percent sign is judged by what the sum comes to. */
static bool check_sum(const Field *field, const char *text, char **operands, GError **error) {
    for (char **operand = operands; *operand; operand++)
        if (!check_operand(field, *operand, error))
            return false;
    if (field->unit != UNIT_SHARE)
        return true;
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GHashTable) no_drivers = g_hash_table_new(g_str_hash, g_str_equal);
    const TypedSum *sum = sum_parse(scratch, no_drivers, field, text, NULL);
    if (!sum || sum->has_unit || sum_value(sum) == 0 || !may_be_fraction(field, sum_value(sum)))
        return true;
    return fail(error, "\"%s\" is ambiguous: write (%s) * 1%% or (%s) * 100%%", text, text, text);
}

static bool check_number(const Field *field, const char *typed, GError **error) {
    const char *period = field->role == ROLE_GROWTH ? value_period_suffix(typed, NULL) : NULL;
    g_autofree char *text = text_trimmed(typed, period ? period - typed : -1);
    g_autofree char *left = NULL;
    g_autofree char *right = NULL;
    bool is_product = value_split_product(text, &left, &right);
    if (is_product && (is_name(left) || is_name(right)) && !value_has_arithmetic(is_name(left) ? right : left))
        return check_range(field, left, error) && check_range(field, right, error);
    if (!value_has_arithmetic(text))
        return check_range(field, text, error);
    g_auto(GStrv) operands = sum_operands(text);
    return check_sum(field, text, operands, error);
}

static bool check_hires(const char *text, GError **error) {
    g_auto(GStrv) changes = g_strsplit(text, ",", -1);
    for (char **change = changes; *change; change++)
        if (!month_check_year(hires_date(g_strstrip(*change)), EARLIEST_SHORT_YEAR, error))
            return false;
    return true;
}

/* "60% Vision, 40% Speech" would be one cost centre of that name. */
static bool check_one_name(const char *text, GError **error) {
    if (!strchr(text, '%') || !g_regex_match_simple("[0-9] *%", text, 0, 0))
        return true;
    return fail(error, "\"%s\" could be one name (write it without %%) or a split (give it as shares)", text);
}

static bool check_step(const Field *field, const char *text, GError **error) {
    if (field->type == FIELD_HIRES)
        return check_hires(text, error);
    const char *date = field->flags & FIELD_FIXED ? NULL : value_date_suffix(text);
    if (date && !month_check_year(date + strlen(" from "), EARLIEST_SHORT_YEAR, error))
        return false;
    g_autofree char *bare = text_trimmed(text, date ? date - text : -1);
    switch (field->type) {
    case FIELD_NUMBER:
        return check_number(field, bare, error);
    case FIELD_MIX:
    case FIELD_SHARES:
        return check_portions(bare, error);
    case FIELD_TEXT:
        return !(field->flags & FIELD_ONE_NAME) || check_one_name(bare, error);
    case FIELD_MONTH:
        return month_check_year(bare, EARLIEST_SHORT_YEAR, error);
    case FIELD_DAY:
        return month_check_year(bare, EARLIEST_SHORT_YEAR_IN_DATE, error);
    case FIELD_SCHEDULE:
        return schedule_check_clock(bare, error);
    default:
        return true;
    }
}

bool ambiguity_check(const Field *field, const char *text, GError **error) {
    if (!text || !g_utf8_validate(text, -1, NULL))
        return true;
    /* Most values are whole numbers, and only a share has two readings of one. */
    if (field->type == FIELD_NUMBER && field->unit != UNIT_SHARE && !text[strspn(text, "0123456789")])
        return true;
    g_auto(GStrv) steps = g_strsplit(text, ";", -1);
    for (char **step = steps; *step; step++)
        if (!check_step(field, *step, error))
            return false;
    return true;
}

bool ambiguity_check_key(const char *full_key, const char *text, GError **error) {
    g_auto(Key) key = {0};
    if (!key_parse(full_key, &key, NULL))
        return true;
    if (key.field < 0)
        return key.kind == &whatif_kind ? ambiguity_check_key(key.entry, text, error) : true;
    return ambiguity_check(&key.kind->fields[key.field], text, error);
}

bool ambiguity_parse_number(const char *text, Unit unit, double *number, GError **error) {
    double most = unit == UNIT_PRICE ? MOST_USD_AN_HOUR : INFINITY;
    Field field = {.type = FIELD_NUMBER, .unit = unit, .min = -most, .max = most};
    return quantity_parse(text, unit, number, error) && check_range(&field, text, error);
}

void ambiguity_review(const Plan *plan, Notes *notes) {
    for (const Item *item = plan->items; item < plan->items + plan->item_count; item++) {
        for (int i = 0; item->section && i < section_count(item->section); i++) {
            const Entry *entry = section_at(item->section, i);
            const Field *field = &item->kind->fields[entry->field];
            g_autoptr(GError) readings = NULL;
            /* The note is the item's, so that another warning on the same field cannot take its place. */
            if (item->values[entry->field].is_ambiguous && !ambiguity_check(field, entry->value, &readings))
                notes_add(notes, NOTE_WARNING, item, -1, "%s %s; it counts as the first", field->key,
                          readings->message);
        }
    }
}

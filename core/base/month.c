#include "core/base/month.h"

#include <string.h>

enum { FIRST_YEAR = 1990, LAST_YEAR = 2199, MOST_PARTS = 3, MOST_DAYS = 31 };

/* "Mar-15" is more likely a day than a month so long ago. */
enum { EARLIEST_SHORT_YEAR = 2020 };

const char *const month_words[] = {"January", "February",  "March",   "April",    "May",      "June", "July",
                                   "August",  "September", "October", "November", "December", NULL};

typedef struct {
    int numbers[MOST_PARTS];
    int digits[MOST_PARTS];
    int count;
    int named_month; /* 1 to 12, or 0 */
    bool dotted;
} DateParts;

typedef struct {
    int year, month, day; /* day is 0 when only a month was given */
} Date;

int day_of_time(gint64 microseconds) {
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(microseconds / G_USEC_PER_SEC);
    if (!time)
        return month_first_day(month_of(FIRST_YEAR, 1));
    Month month = month_of(g_date_time_get_year(time), g_date_time_get_month(time));
    return month_first_day(month) + g_date_time_get_day_of_month(time) - 1;
}

int day_today(void) {
    return day_of_time(g_get_real_time());
}

Month month_today(void) {
    return month_of_day(day_today());
}

static int month_named(const char *word, size_t length) {
    for (int i = 0; length >= 3 && month_words[i]; i++)
        if (g_ascii_strncasecmp(word, month_words[i], length) == 0)
            return i + 1;
    return 0;
}

static bool split_date(const char *text, DateParts *parts) {
    while (*text) {
        size_t digits = strspn(text, "0123456789");
        size_t letters = 0;
        while (g_ascii_isalpha(text[letters]))
            letters++;
        if (parts->count + (parts->named_month > 0) == MOST_PARTS)
            return strchr(text, ':') != NULL; /* Only a time of day may follow. */
        if (digits > 4)
            return false;
        if (digits) {
            parts->numbers[parts->count] = (int)g_ascii_strtoll(text, NULL, 10);
            parts->digits[parts->count++] = (int)digits;
        } else if (letters) {
            if (parts->named_month)
                return false;
            parts->named_month = month_named(text, letters);
            if (!parts->named_month)
                return false;
        } else if (!strchr("-/., ", *text)) {
            return false;
        }
        parts->dotted |= *text == '.';
        text += MAX(1, digits + letters);
    }
    return parts->count + (parts->named_month > 0) >= 2;
}

static DateOrder order_of(const DateParts *parts) {
    const int *numbers = parts->numbers;
    if (parts->count < MOST_PARTS || parts->digits[0] == 4 || parts->dotted || numbers[0] == numbers[1])
        return ORDER_UNKNOWN;
    if (numbers[0] > 12)
        return ORDER_DAY_FIRST;
    return numbers[1] > 12 ? ORDER_MONTH_FIRST : ORDER_AMBIGUOUS;
}

/* Fails unless the parts make a date. With dots, as in 01.02.2027, the day always comes first. */
static bool assemble_date(const DateParts *parts, bool is_day_first, Date *date) {
    const int *numbers = parts->numbers;
    int last = parts->count - 1;
    bool year_first = parts->digits[0] == 4;
    date->year = numbers[year_first ? 0 : last];
    if (!year_first && parts->digits[last] == 2 && (parts->named_month || parts->count == 3))
        date->year += 2000;
    const int *rest = year_first ? numbers + 1 : numbers;
    if (parts->named_month) {
        date->month = parts->named_month;
        date->day = last ? rest[0] : 0;
    } else if (last == 1) {
        date->month = rest[0];
    } else {
        is_day_first = !year_first && (parts->dotted || is_day_first);
        date->month = rest[is_day_first];
        date->day = rest[!is_day_first];
    }
    return date->year >= FIRST_YEAR && date->year <= LAST_YEAR && date->month >= 1 && date->month <= 12 &&
           date->day <= g_date_get_days_in_month((GDateMonth)date->month, (GDateYear)date->year);
}

static int day_of(Date date) {
    return month_first_day(month_of(date.year, date.month)) + MAX(date.day, 1) - 1;
}

static bool parse_date(const char *text, Date *date, const char *expected, GError **error) {
    DateParts parts = {0};
    bool is_split = split_date(text, &parts);
    if (is_split && order_of(&parts) == ORDER_AMBIGUOUS)
        return fail(error, "\"%s\" is ambiguous: day and month could be either way round; write %s", text, expected);
    if (!is_split || !assemble_date(&parts, order_of(&parts) == ORDER_DAY_FIRST, date))
        return fail(error, "\"%s\" is not %s", text, expected);
    return true;
}

DateOrder day_order(const char *text) {
    DateParts parts = {0};
    return split_date(text, &parts) ? order_of(&parts) : ORDER_UNKNOWN;
}

bool day_parse_in_order(const char *text, bool is_day_first, int *day) {
    DateParts parts = {0};
    Date date = {0};
    if (!split_date(text, &parts) || !assemble_date(&parts, is_day_first, &date) || !date.day)
        return false;
    *day = day_of(date);
    return true;
}

bool month_check_year(const char *text, int earliest, GError **error) {
    DateParts parts = {0};
    if (!split_date(text, &parts) || !parts.named_month || parts.count != 1 || parts.digits[0] != 2)
        return true;
    int number = parts.numbers[0];
    bool is_number_first = g_ascii_isdigit(text[strspn(text, " ")]);
    if (number < 1 || number > MOST_DAYS || (!is_number_first && 2000 + number >= earliest))
        return true;
    return fail(error, "\"%s\" is ambiguous: write %s for that year, or give day %d a year, as in \"%d %.3s 2027\"",
                text, month_iso(month_of(2000 + number, parts.named_month)).text, number, number,
                month_words[parts.named_month - 1]);
}

bool month_parse(const char *text, Month *month, GError **error) {
    return month_check_year(text, EARLIEST_SHORT_YEAR, error) && month_parse_stored(text, month, error);
}

bool day_parse(const char *text, int *day, GError **error) {
    return month_check_year(text, EARLIEST_SHORT_YEAR, error) && day_parse_stored(text, day, error);
}

bool month_parse_stored(const char *text, Month *month, GError **error) {
    Date date = {0};
    if (!parse_date(text, &date, "a month such as 2027-04", error))
        return false;
    *month = month_of(date.year, date.month);
    return true;
}

bool day_parse_stored(const char *text, int *day, GError **error) {
    Date date = {0};
    if (!parse_date(text, &date, "a date such as 2027-04-15", error))
        return false;
    *day = day_of(date);
    return true;
}

/* As GLib numbers days, from 1 on 1 January of year 1. A bill asks for each of its lines, and a GDate is slow. */
int month_first_day(Month month) {
    static const int days_before[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
    int year = month / 12;
    unsigned place = (unsigned)month % 12;
    int februaries = place >= 2 ? year : year - 1;
    return 365 * (year - 1) + februaries / 4 - februaries / 100 + februaries / 400 + days_before[place] + 1;
}

int month_days(Month month) {
    return month_first_day(month + 1) - month_first_day(month);
}

Month month_of_day(int day) {
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_julian(&date, (guint32)day);
    return month_of(g_date_get_year(&date), (int)g_date_get_month(&date));
}

Label month_iso(Month month) {
    return label_printf("%04d-%02d", month / 12, month % 12 + 1);
}

Label month_name(Month month) {
    int year = month / 12;
    if (year < 1000 || year > 9999)
        return label_printf("%.3s %d", month_words[month % 12], year);
    /* An explanation names thousands of months, so this does without printf. */
    const char *word = month_words[month % 12];
    return (Label){{word[0], word[1], word[2], ' ', (char)('0' + year / 1000), (char)('0' + year / 100 % 10),
                    (char)('0' + year / 10 % 10), (char)('0' + year % 10)}};
}

Label month_span_name(Month from, Month last) {
    if (from == last)
        return month_name(from);
    if (from / 12 == last / 12)
        return label_printf("%.3s–%s", month_name(from).text, month_name(last).text);
    return label_printf("%s–%s", month_name(from).text, month_name(last).text);
}

Label day_iso(int day) {
    Month month = month_of_day(day);
    return label_printf("%s-%02d", month_iso(month).text, day - month_first_day(month) + 1);
}

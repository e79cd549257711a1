#include "core/actuals/bill.h"

#include <string.h>

#include "core/base/hash.h"
#include "core/base/text.h"

enum { MOST_ROWS_WITH_DAYS = 20000 };

const char *const billed_names[] = {"usage", "spot",   "reserved", "savings-plan", "commitment", "discount",
                                    "fee",   "credit", "refund",   "tax",          NULL};

Label amount_text(Amount amount) {
    char digits[48];
    char *end = digits + sizeof digits;
    char *at = end;
    Amount rest = amount < 0 ? -amount : amount;
    for (int place = 0; rest > 0 || place <= AMOUNT_DECIMALS; place++, rest /= 10) {
        if (place == AMOUNT_DECIMALS && at < end)
            *--at = '.';
        if (rest % 10 != 0 || at < end || place >= AMOUNT_DECIMALS)
            *--at = (char)('0' + (int)(rest % 10));
    }
    return label_printf("%s%.*s", amount < 0 ? "-" : "", (int)(end - at), at);
}

bool bill_key_is_sagemaker(const BillKey *key) {
    return service_table[key->meter].is_ml ||
           (key->meter == SERVICE_NONE && (*key->instance || text_contains(key->service, "SageMaker")));
}

static guint key_hash(const void *data) {
    const BillKey *key = data;
    guint64 hash = ((guint)key->month * BILLED_COUNT + key->charge) * (SERVICE_COUNT + 1) + key->meter;
    const char *words[] = {key->service, key->region, key->instance, key->tag, key->account, key->tokens.model};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        hash = hash_text(hash, words[i]);
    return hash_finish(hash_mix(hash + key->tokens.rate, (guintptr)key->part) + (guint)key->report);
}

static bool tokens_equal(const BillTokens *a, const BillTokens *b) {
    return a->has_rate == b->has_rate && a->rate == b->rate && a->is_global == b->is_global &&
           strcmp(a->model, b->model) == 0;
}

static gboolean key_equal(const void *first, const void *second) {
    const BillKey *a = first;
    const BillKey *b = second;
    return a->month == b->month && a->report == b->report && a->charge == b->charge && a->meter == b->meter &&
           a->part == b->part && a->may_hold_nat == b->may_hold_nat && strcmp(a->service, b->service) == 0 &&
           strcmp(a->region, b->region) == 0 && strcmp(a->instance, b->instance) == 0 && strcmp(a->tag, b->tag) == 0 &&
           strcmp(a->account, b->account) == 0 && tokens_equal(&a->tokens, &b->tokens);
}

Bill *bill_new(void) {
    Bill *bill = g_new(Bill, 1);
    *bill = (Bill){arena_new(),
                   "USD",
                   "",
                   .rows = g_ptr_array_new(),
                   .months = g_array_new(FALSE, FALSE, sizeof(BillMonth)),
                   .commitments = g_array_new(FALSE, FALSE, sizeof(BillCommitment)),
                   .notes = g_ptr_array_new(),
                   .by_key = g_hash_table_new(key_hash, key_equal),
                   .stem = ""};
    return bill;
}

void bill_free(Bill *bill) {
    if (!bill)
        return;
    g_ptr_array_unref(bill->rows);
    g_array_unref(bill->months);
    g_array_unref(bill->commitments);
    g_ptr_array_unref(bill->notes);
    g_hash_table_unref(bill->by_key);
    g_clear_pointer(&bill->deliveries, g_ptr_array_unref);
    arena_free(bill->arena);
    g_free(bill);
}

BillRow *bill_row(Bill *bill, const BillKey *key) {
    BillKey whole = *key;
    const char **words[] = {&whole.service, &whole.region,  &whole.instance,
                            &whole.tag,     &whole.account, &whole.tokens.model};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        *words[i] = *words[i] ? *words[i] : "";
    BillRow *row = g_hash_table_lookup(bill->by_key, &whole);
    if (row)
        return row;
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        *words[i] = **words[i] ? arena_strdup(bill->arena, *words[i]) : "";
    row = ARENA_NEW(bill->arena, BillRow, 1);
    row->key = whole;
    g_hash_table_add(bill->by_key, row);
    g_ptr_array_add(bill->rows, row);
    bill_month(bill, whole.month);
    return row;
}

void bill_row_add_days(Bill *bill, BillRow *row, int first, int last, Amount amortized) {
    if (!row->by_day && bill->rows->len > MOST_ROWS_WITH_DAYS)
        return;
    int start = month_first_day(row->key.month);
    int days = month_first_day(row->key.month + 1) - start;
    if (!row->by_day)
        row->by_day = ARENA_NEW(bill->arena, float, days);
    int from = CLAMP(first - start, 0, days - 1);
    int to = CLAMP(last - start, from, days - 1);
    float each = (float)(amount_value(amortized) / (to - from + 1));
    for (int day = from; day <= to; day++)
        row->by_day[day] += each;
}

BillMonth *bill_month(Bill *bill, Month month) {
    guint at = bill->months->len;
    while (at > 0 && bill_month_at(bill, at - 1)->month >= month)
        at--;
    if (at == bill->months->len || bill_month_at(bill, at)->month != month)
        g_array_insert_vals(bill->months, at, &(BillMonth){month, .source = ""}, 1);
    return &g_array_index(bill->months, BillMonth, at);
}

void bill_note(Bill *bill, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_utf8_make_valid(arena_vprintf(bill->arena, format, arguments), -1);
    va_end(arguments);
    g_ptr_array_add(bill->notes, arena_strdup(bill->arena, note));
}

const BillMonth *bill_find_month(const Bill *bill, Month month) {
    EACH(const BillMonth, each, bill->months)
        if (each->month == month)
            return each;
    return NULL;
}

/* A profile of only some of a row's terms would mislead, so it goes if either term that matters lacks one. */
static float *add_profile(Arena *arena, float *sum, bool is_first, const float *term, int length) {
    if (is_first && term)
        return arena_copy(arena, term, sizeof *term * (size_t)length);
    if (!sum || !term)
        return NULL;
    for (int i = 0; i < length; i++)
        sum[i] += term[i];
    return sum;
}

void bill_add_row(Bill *bill, const BillRow *row) {
    BillKey key = row->key;
    key.report = 0;
    BillRow *sum = bill_row(bill, &key);
    if (row->hours != 0)
        sum->week = add_profile(bill->arena, sum->week, sum->hours == 0, row->week, HOURS_A_WEEK);
    if (row->amortized != 0 || row->by_day)
        sum->by_day =
            add_profile(bill->arena, sum->by_day, !sum->amortized && !sum->by_day, row->by_day, month_days(key.month));
    sum->billed += row->billed;
    sum->amortized += row->amortized;
    sum->list += row->list;
    sum->hours += row->hours;
    sum->tokens += row->tokens;
}

void bill_add_commitments(Bill *bill, const Bill *from, Month month) {
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    EACH(const BillCommitment, each, bill->commitments)
        if (each->seen == month)
            g_hash_table_add(known, (char *)each->id);
    EACH(const BillCommitment, each, from->commitments) {
        BillCommitment copy = *each;
        if (copy.seen != month || g_hash_table_contains(known, copy.id))
            continue;
        const char **words[] = {&copy.id, &copy.option, &copy.region, &copy.instance};
        for (size_t j = 0; j < G_N_ELEMENTS(words); j++)
            *words[j] = arena_strdup(bill->arena, *words[j]);
        g_array_append_val(bill->commitments, copy);
    }
}

static const char *with_others(Arena *arena, const char *source) {
    return arena_printf(arena, "%s%s", source, g_str_has_suffix(source, " and others") ? "" : " and others");
}

void bill_month_add_source(Bill *bill, BillMonth *month, const char *source) {
    if (!*month->source)
        month->source = arena_strdup(bill->arena, source);
    else if (strcmp(source, month->source) < 0)
        month->source = with_others(bill->arena, source);
    else
        month->source = with_others(bill->arena, month->source);
}

int bill_month_days(const BillMonth *month) {
    if (!month->last_day)
        return month_days(month->month);
    return month->last_day - MAX(month->first_day, 1) + 1 - month->missing_days;
}

bool bill_month_is_partial(const BillMonth *month) {
    return bill_month_days(month) < month_days(month->month);
}

#include "core/plan/billed.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/text.h"
#include "core/plan/settings.h"

enum { CLOSED_CURRENCY, CLOSED_FX, CLOSED_DAYS, CLOSED_NOTE, CLOSED_FIELD_COUNT };
enum { KEY, CENTER, ACTUAL, ASSUMED, FORECAST, PARTS };

#define CAUSE_PREFIX "cause."
#define CAUSE_SHAPE "KIND.NAME | HOURS AND M TOKENS, EACH PLANNED AND BILLED | VOLUME | PRICE | MIX"
#define LINE_SHAPE "KIND.NAME | COST CENTRE | BILLED | NOT ON THE BILL | FORECAST"
#define PAYER_PREFIX "paid."
#define PAYER_SHAPE "COST CENTRE | PROJECT | AMOUNT"

static const Field fields[CLOSED_FIELD_COUNT] = {
    [CLOSED_CURRENCY] = {"currency", "Currency", "The currency of its amounts.", FIELD_TEXT, FIELD_FIXED,
                         .fallback = "USD"},
    [CLOSED_FX] = {"fx", "Exchange rate", "What a dollar was worth in that currency.", FIELD_NUMBER,
                   FIELD_FIXED | FIELD_CERTAIN | FIELD_ABOVE_MIN, .max = 1e9, .step = 0.01, .fallback = "1"},
    [CLOSED_DAYS] = {"days", "Days billed", "How many of its days the bill covered.", FIELD_NUMBER,
                     FIELD_WHOLE | FIELD_FIXED | FIELD_CERTAIN, .max = 31, .step = 1, .unset = "all"},
    [CLOSED_NOTE] = NOTE_FIELD,
};

BilledMonths *billed_months_new(int most) {
    BilledMonths *months = g_atomic_rc_box_new0(BilledMonths);
    months->arena = arena_new();
    months->months = ARENA_NEW(months->arena, BilledMonth, most);
    return months;
}

BilledMonths *billed_months_ref(BilledMonths *months) {
    return months ? g_atomic_rc_box_acquire(months) : NULL;
}

static void clear_months(void *months) {
    arena_free(((BilledMonths *)months)->arena);
}

void billed_months_unref(BilledMonths *months) {
    if (months)
        g_atomic_rc_box_release_full(months, clear_months);
}

const Section *billed_section(const Document *document, Month month) {
    return document_find(document, &closed_kind, month_iso(month).text);
}

bool document_has_closed(const Document *document) {
    for (int i = 0; i < document_count(document); i++)
        if (document_at(document, i)->kind == &closed_kind)
            return true;
    return false;
}

/* The amortized amount, and after it the cash if that differs. */
static void append_amounts(GString *text, const Cents *cents) {
    g_string_append_printf(text, " | %s", format_plain(money_usd(cents[0]), UNIT_MONEY).text);
    if (cents[1] != cents[0])
        g_string_append_printf(text, " %s", format_plain(money_usd(cents[1]), UNIT_MONEY).text);
}

/* Bars divide a line, so those in a name are escaped as in a URL. */
static void append_name(GString *text, const char *name) {
    for (; *name; name++) {
        if (*name == '|' || *name == '%')
            g_string_append_printf(text, "%%%02X", *name);
        else
            g_string_append_c(text, *name);
    }
}

static void put_payers(Section *section, const BilledLine *line, int number) {
    for (int i = 0; i < line->payer_count; i++) {
        GString *text = g_string_new(NULL);
        append_name(text, line->payers[i].cost_center);
        g_string_append(text, " | ");
        append_name(text, line->payers[i].project);
        append_amounts(text, line->payers[i].cents);
        Entry entry = {g_strdup_printf(PAYER_PREFIX "%d.%d", number, i + 1), g_string_free(text, FALSE), .field = -1};
        g_array_append_val(section->entries, entry);
    }
}

static void put_causes(Section *section, int number, const BilledLine *line) {
    static const BilledLine blank;
    bool has_quantities = false;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s |", line->key);
    for (int i = 0; i < 2 * COUNT_KINDS; i++) {
        has_quantities |= line->quantities[i / 2][i % 2] != 0;
        g_string_append_printf(text, " %s", format_plain(line->quantities[i / 2][i % 2], UNIT_NONE).text);
    }
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++)
        append_amounts(text, line->causes[cause]);
    g_autofree char *value = g_string_free(text, FALSE);
    if (!has_quantities && memcmp(line->causes, blank.causes, sizeof blank.causes) == 0)
        return;
    Entry entry = {g_strdup_printf(CAUSE_PREFIX "%d", number), g_steal_pointer(&value), .field = -1};
    g_array_append_val(section->entries, entry);
}

bool billed_close(Document *document, const BilledMonth *month, GError **error) {
    const Section *old = billed_section(document, month->month);
    if (old)
        document_remove(document, old->id);
    Section *section = document_add(document, &closed_kind, month_iso(month->month).text, error);
    if (!section)
        return false;
    section_put(section, "currency", month->currency);
    if (month->fx != 1)
        section_put(section, "fx", format_plain(month->fx, UNIT_NONE).text);
    if (month->days < month_days(month->month))
        section_put(section, "days", label_printf("%d", month->days).text);
    for (int i = 0; i < month->count; i++) {
        const BilledLine *line = &month->lines[i];
        g_autofree char *center = g_strdelimit(g_strdup(line->cost_center ? line->cost_center : ""), "|", '/');
        GString *text = g_string_new(NULL);
        g_string_printf(text, "%s | %s", line->key, center);
        append_amounts(text, line->actual);
        append_amounts(text, line->assumed);
        append_amounts(text, line->forecast);
        Entry entry = {g_strdup_printf("line.%d", i + 1), g_string_free(text, FALSE), .field = -1};
        g_array_append_val(section->entries, entry);
        put_payers(section, line, i + 1);
        put_causes(section, i + 1, line);
    }
    return true;
}

bool stored_line_split(char *text, char **parts, int last) {
    for (int part = last; part > 0; part--) {
        char *bar = strrchr(text, '|');
        if (!bar)
            return false;
        *bar = '\0';
        parts[part] = g_strstrip(bar + 1);
    }
    parts[0] = g_strstrip(text);
    return strchr(parts[0], '.') != NULL;
}

static bool read_amounts(const char *text, Cents *cents, GError **error) {
    char *end = NULL;
    double amortized = g_ascii_strtod(text, &end);
    double cash = *end == ' ' ? g_ascii_strtod(end, &end) : amortized;
    if (end == text || *end || !(fabs(amortized) <= MOST_USD_A_LINE && fabs(cash) <= MOST_USD_A_LINE))
        return fail(error, "\"%s\" is not a plain amount, or the amortized one and then the cash", text);
    cents[0] = money_cents(amortized);
    cents[1] = money_cents(cash);
    return true;
}

static bool read_line(Arena *arena, const char *text, BilledLine *line, GError **error) {
    char *parts[PARTS];
    if (!stored_line_split(arena_strdup(arena, text), parts, FORECAST))
        return fail(error, "a line is " LINE_SHAPE);
    line->key = parts[KEY];
    line->cost_center = *parts[CENTER] ? parts[CENTER] : NULL;
    return read_amounts(parts[ACTUAL], line->actual, error) && read_amounts(parts[ASSUMED], line->assumed, error) &&
           read_amounts(parts[FORECAST], line->forecast, error);
}

static const char *read_name(Arena *arena, char *text) {
    g_autofree char *name = g_uri_unescape_string(g_strstrip(text), NULL);
    return arena_strdup(arena, name && g_utf8_validate(name, -1, NULL) ? name : text);
}

/* `line` is the one above it, or NULL. Its payers are side by side. */
static bool read_payer(Arena *arena, const char *text, BilledLine *line, Payer *payer, GError **error) {
    g_auto(GStrv) parts = g_strsplit(text, "|", 4);
    if (!line || g_strv_length(parts) != 3)
        return fail(error, "a payer follows its line, and is " PAYER_SHAPE);
    *payer = (Payer){read_name(arena, parts[0]), read_name(arena, parts[1])};
    line->payers = payer - line->payer_count++;
    return read_amounts(g_strstrip(parts[2]), payer->cents, error);
}

/* `line` is the one above it, or NULL. */
static bool read_causes(const char *text, BilledLine *line, GError **error) {
    g_autofree char *copy = g_strdup(text);
    char *parts[PARTS];
    if (!line || !stored_line_split(copy, parts, FORECAST))
        return fail(error, "a cause follows its line, and is " CAUSE_SHAPE);
    char *at = parts[CENTER];
    for (int i = 0; i < 2 * COUNT_KINDS; i++) {
        const char *begin = at;
        line->quantities[i / 2][i % 2] = g_ascii_strtod(begin, &at);
        if (at == begin || !isfinite(line->quantities[i / 2][i % 2]))
            return fail(error, "a cause is " CAUSE_SHAPE);
    }
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++)
        if (!read_amounts(parts[ACTUAL + cause], line->causes[cause], error))
            return false;
    return true;
}

static bool read_month(const Plan *plan, const Section *section, BilledMonth *month, GError **error) {
    g_autoptr(GHashTable) no_drivers = g_hash_table_new(NULL, NULL);
    ValueContext context = {plan->arena, NULL, no_drivers};
    Value name;
    if (!value_parse(&context, &plan_kind.fields[PLAN_START], section->name, &name, error))
        return document_fail_at(plan->document, section, NULL, error);
    if (strcmp(section->name, month_iso(name.steps->index).text) != 0) {
        fail(error, "write its month as %s", month_iso(name.steps->index).text);
        return document_fail_at(plan->document, section, NULL, error);
    }
    Value values[CLOSED_FIELD_COUNT];
    for (int i = 0; i < CLOSED_FIELD_COUNT; i++)
        if (!value_parse(&context, &fields[i], section_text(section, fields[i].key), &values[i], error))
            return document_fail_at(plan->document, section, fields[i].key, error);
    BilledLine *lines = ARENA_NEW(plan->arena, BilledLine, section_count(section));
    Payer *payers = ARENA_NEW(plan->arena, Payer, section_count(section));
    const Step *days = values[CLOSED_DAYS].steps;
    *month = (BilledMonth){.month = name.steps->index,
                           .days = days->present ? (int)days->number : month_days(name.steps->index),
                           .is_closed = true,
                           .currency = values[CLOSED_CURRENCY].steps->text,
                           .fx = values[CLOSED_FX].steps->number,
                           .lines = lines};
    for (int i = 0; i < section_count(section); i++) {
        const Entry *entry = section_at(section, i);
        if (entry->field >= 0)
            continue;
        BilledLine *above = month->count ? &lines[month->count - 1] : NULL;
        if (g_str_has_prefix(entry->key, CAUSE_PREFIX) ? !read_causes(entry->value, above, error)
            : g_str_has_prefix(entry->key, PAYER_PREFIX)
                ? !read_payer(plan->arena, entry->value, above, payers++, error)
                : !read_line(plan->arena, entry->value, &lines[month->count++], error))
            return document_fail_at(plan->document, section, entry->key, error);
    }
    billed_index(month, plan->arena);
    return true;
}

static void place_month(Plan *plan, const BilledMonth *month) {
    if (month->month < plan->start || month->month > plan_last_month(plan))
        return;
    if (!plan->billed)
        plan->billed = ARENA_NEW(plan->arena, const BilledMonth *, plan->months);
    plan->billed[month->month - plan->start] = month;
}

bool billed_resolve(Plan *plan, GError **error) {
    const Document *document = plan->document;
    for (int i = 0; document->open_months && i < document->open_months->count; i++)
        place_month(plan, &document->open_months->months[i]);
    for (int i = 0; i < document_count(document); i++) {
        if (document_at(document, i)->kind != &closed_kind)
            continue;
        BilledMonth *month = ARENA_NEW(plan->arena, BilledMonth, 1);
        if (!read_month(plan, document_at(document, i), month, error))
            return false;
        place_month(plan, month);
    }
    return true;
}

const BilledMonth *plan_last_billed(const Plan *plan) {
    for (int index = plan->months - 1; plan->billed && index >= 0; index--)
        if (plan->billed[index])
            return plan->billed[index];
    return NULL;
}

const BilledMonth *plan_last_closed(const Plan *plan) {
    for (int index = plan->months - 1; plan->billed && index >= 0; index--)
        if (plan->billed[index] && plan->billed[index]->is_closed)
            return plan->billed[index];
    return NULL;
}

Month plan_first_unbilled(const Plan *plan) {
    const BilledMonth *last = plan_last_billed(plan);
    return last ? last->month + 1 : plan->start;
}

Label plan_billed_words(const Plan *plan) {
    const BilledMonth *billed = plan_last_billed(plan);
    const BilledMonth *closed = plan_last_closed(plan);
    Label words = closed ? label_printf("closed to %s", month_name(closed->month).text) : (Label){""};
    if (billed == closed)
        return words;
    return label_printf("%s%sbilled %s %s", words.text, closed ? ", " : "",
                        billed_month_left(billed) > 0 ? "into" : "to", month_name(billed->month).text);
}

/* The key comes first, for text_compare_at(). */
struct BilledKey {
    const char *folded;
    int line;
};

void billed_index(BilledMonth *month, Arena *arena) {
    struct BilledKey *keys = ARENA_NEW(arena, struct BilledKey, month->count + 1);
    for (int i = 0; i < month->count; i++) {
        g_autofree char *folded = text_fold(month->lines[i].key);
        keys[i] = (struct BilledKey){arena_strdup(arena, folded), i};
    }
    qsort(keys, (size_t)month->count, sizeof *keys, text_compare_at);
    month->keys = keys;
}

const BilledLine *billed_line(const BilledMonth *month, const char *key) {
    g_autofree char *folded = text_fold(key);
    const struct BilledKey *found = bsearch(&folded, month->keys, (size_t)month->count, sizeof *found, text_compare_at);
    return found ? &month->lines[found->line] : NULL;
}

Cents billed_displayed(const Plan *plan, const BilledMonth *month, Cents cents) {
    if (cents == 0 || text_same(month->currency, plan_currency(plan)))
        return cents;
    Scope settings = {plan, &plan->items[0], month->month, NULL};
    double amount = money_usd(cents) / month->fx * scope_number(&settings, PLAN_FX).value;
    return money_cents(CLAMP(amount, -MOST_USD_A_PLAN, MOST_USD_A_PLAN));
}

/* A closed month keeps its amounts, under the item's new name. */
static char *follow_rename(const char *text, const char *old_key, const char *new_key) {
    g_autofree char *copy = g_strdup(text);
    char *parts[PARTS];
    if (!stored_line_split(copy, parts, FORECAST) || !text_same(parts[KEY], old_key))
        return NULL;
    return g_strjoin(" | ", new_key, parts[CENTER], parts[ACTUAL], parts[ASSUMED], parts[FORECAST], NULL);
}

static int format(const Section *section) {
    return 2;
}

const Kind closed_kind = {.key = "closed",
                          .label = "Closed month",
                          .help = "A month that no edit moves, as lines of: line.N = " LINE_SHAPE
                                  "; after each, paid.N.M = " PAYER_SHAPE ".",
                          .role = KIND_OPEN,
                          FIELD_TABLE(fields),
                          .format = format,
                          .follow_rename = follow_rename};

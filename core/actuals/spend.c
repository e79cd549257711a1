#include "core/actuals/spend.h"

#include "core/actuals/services.h"
#include "core/analysis/baseline.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/plan/settings.h"

/* Past this many, unplanned services share the line of spend that names none. */
enum { MOST_UNPLANNED = 200 };
#define UNMATCHED "Unmatched"

static const Piece *piece_at(const Spending *spending, guint index) {
    return &g_array_index(spending->pieces, Piece, index);
}

static TallyItem *item_at(const Spending *spending, int line) {
    return spending->tally->items->pdata[line];
}

/* Units of the display currency for one of the bill's. */
static double rate_in(const Spending *spending, Month month) {
    const Plan *plan = spending->ledger->plan;
    Scope settings = {plan, &plan->items[0], CLAMP(month, plan->start, plan_last_month(plan))};
    return text_same(spending->bill->currency, "USD") ? plan_displayed(&settings, num(1)).value : 1;
}

/* ---- The lines ---- */

static const BilledMonth *closed_month(const Plan *plan, Month month) {
    const BilledMonth *billed =
        month >= plan->start && month <= plan_last_month(plan) ? plan_billed(plan, month - plan->start) : NULL;
    return billed && billed->is_closed ? billed : NULL;
}

/* `unplanned` leads from a name, however a format spells its service, to its TallyItem. */
static TallyItem *add_line(Tally *tally, GHashTable *unplanned, const char *key, const char *center) {
    TallyItem *item = tally_item(tally, key, strchr(key, '.') + 1);
    if (center)
        tally_payer(tally, item, center, NULL);
    if (!g_str_has_prefix(key, UNPLANNED_KIND "."))
        return item;
    g_autoptr(GString) service = g_string_new(item->name);
    g_autofree char *suffix = g_strconcat(" (", center ? center : "", ")", NULL);
    g_string_replace(service, suffix, "", 1);
    g_autofree char *known_as = service_key(service->str);
    g_hash_table_insert(unplanned, g_strconcat(known_as, "|", center, NULL), item);
    return item;
}

static int unplanned_line(Tally *tally, GHashTable *unplanned, const Piece *piece) {
    const char *name = match_unplanned_name(&piece->row->key);
    g_autofree char *service = service_key(*name ? name : UNMATCHED);
    g_autofree char *known_as = g_strconcat(service, "|", piece->center, NULL);
    const TallyItem *item = g_hash_table_lookup(unplanned, known_as);
    if (item)
        return item->line;
    if (g_hash_table_size(unplanned) >= MOST_UNPLANNED)
        return add_line(tally, unplanned, UNPLANNED_KIND "." UNMATCHED, NULL)->line;
    g_autofree char *key = g_strconcat(UNPLANNED_KIND ".", *name ? name : UNMATCHED, piece->center ? " (" : NULL,
                                       piece->center, ")", NULL);
    return add_line(tally, unplanned, key, piece->center)->line;
}

/* Pieces that matched nothing, by what to call them and who pays. */
static guint stray_hash(const void *data) {
    const Piece *piece = data;
    return hash_finish(hash_text((guintptr)piece->center, match_unplanned_name(&piece->row->key)));
}

static gboolean stray_equal(const void *first, const void *second) {
    const Piece *a = first;
    const Piece *b = second;
    return a->center == b->center &&
           strcmp(match_unplanned_name(&a->row->key), match_unplanned_name(&b->row->key)) == 0;
}

/* Makes the tally's items, and moves each piece that matched nothing to its own. */
static void add_lines(Spending *spending, Month first, Month last) {
    const Ledger *ledger = spending->ledger;
    Tally *tally = spending->tally = tally_new(first, last - first + 1, plan_currency(ledger->plan), ledger->trace);
    g_autoptr(GHashTable) unplanned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const Line *line = ledger->lines; line < ledger->lines + ledger->line_count; line++) {
        g_autofree char *key = g_strconcat(line->kind, ".", line->key, NULL);
        tally_item(tally, key, line->name);
    }
    for (Month month = first; month <= last; month++) {
        const BilledMonth *closed = closed_month(ledger->plan, month);
        for (int i = 0; closed && i < closed->count; i++)
            if (!tally_find(tally, closed->lines[i].key))
                add_line(tally, unplanned, closed->lines[i].key, closed->lines[i].cost_center);
    }
    g_autoptr(GHashTable) strays = g_hash_table_new(stray_hash, stray_equal);
    EACH(Piece, piece, spending->pieces) {
        if (piece->by != MATCH_NONE)
            continue;
        const Piece *like = g_hash_table_lookup(strays, piece);
        piece->line = like ? like->line : unplanned_line(tally, unplanned, piece);
        if (!like)
            g_hash_table_add(strays, piece);
    }
}

static void index_pieces(Spending *spending) {
    guint lines = spending->tally->items->len;
    guint *starts = spending->line_starts = ARENA_NEW(spending->arena, guint, lines + 1);
    spending->by_line = ARENA_NEW(spending->arena, guint, spending->pieces->len);
    EACH(const Piece, piece, spending->pieces)
        starts[piece->line]++;
    for (guint line = 1; line <= lines; line++)
        starts[line] += starts[line - 1];
    for (guint i = spending->pieces->len; i-- > 0;)
        spending->by_line[--starts[piece_at(spending, i)->line]] = i;
}

const char *spending_center(const Spending *spending, int line) {
    const GPtrArray *payers = item_at(spending, line)->payers;
    return payers->len ? ((const TallyPayer *)payers->pdata[0])->cost_center : NULL;
}

/* ---- The months ---- */

/* Rounds amounts so that they add up to their rounded sum, or to `total` if it is given. */
static Cents *shared_cents(const double *amounts, int count, const Cents *total, Arena *arena) {
    Cents *cents = ARENA_NEW(arena, Cents, count);
    long double sum = 0;
    for (int i = 0; i < count; i++)
        sum += amounts[i];
    money_share(total ? *total : money_cents((double)sum), amounts, count, cents);
    return cents;
}

/* Enters the pieces from `begin` to `end`, which are one month's. A meter's cents are rounded by themselves, and then
 * the one without a name takes what is left of its item's. */
static void enter_month(Spending *spending, guint begin, guint end) {
    Tally *tally = spending->tally;
    Month month = piece_at(spending, begin)->row->key.month;
    int index = month - tally->start;
    int count = (int)tally->items->len;
    double rate = rate_in(spending, month);
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) by_meter = g_hash_table_new(NULL, NULL);
    double *amounts = ARENA_NEW(arena, double, count);
    for (const Piece *piece = piece_at(spending, begin); piece < piece_at(spending, 0) + end; piece++) {
        amounts[piece->line] += piece->cost * rate;
        const BillKey *key = &piece->row->key;
        if (!*key->instance && piece->tokens == 0)
            continue;
        TallyMeter *meter = tally_meter(tally, item_at(spending, piece->line),
                                        *key->instance ? key->instance : match_token_meter(key->tokens.rate).text);
        double *cost = table_entry(by_meter, meter, sizeof *cost, arena);
        meter->cents[index] = money_cents(*cost += piece->cost * rate);
        meter->quantity[index] += piece->hours + piece->tokens / TOKENS_A_UNIT;
    }
    const Cents *cents = shared_cents(amounts, count, NULL, arena);
    for (int line = 0; line < count; line++) {
        TallyItem *item = item_at(spending, line);
        Cents rest = item->cents[index] = cents[line];
        for (guint i = 0; i < item->meters->len; i++)
            rest -= ((const TallyMeter *)item->meters->pdata[i])->cents[index];
        if (rest)
            tally_meter(tally, item, "")->cents[index] = rest;
    }
}

static void enter_pieces(Spending *spending, Month first, Month last) {
    add_lines(spending, first, last);
    index_pieces(spending);
    for (guint begin = 0, end = 0; begin < spending->pieces->len; begin = end) {
        while (end < spending->pieces->len &&
               piece_at(spending, end)->row->key.month == piece_at(spending, begin)->row->key.month)
            end++;
        enter_month(spending, begin, end);
    }
}

static bool check_comparable(const Spending *spending, Month first, Month last, GError **error) {
    const Bill *bill = spending->bill;
    const char *shown = plan_currency(spending->ledger->plan);
    if (!text_same(bill->currency, "USD") && !text_same(bill->currency, shown))
        return fail(error, "the bill is in %s and the plan in %s; give the plan currency = %s, and its fx",
                    bill->currency, shown, bill->currency);
    double highest = 1;
    for (Month month = first; month <= last; month++)
        highest = fmax(highest, rate_in(spending, month));
    return ledger_check(spending->ledger, error) && bill_check_size(bill, highest, error);
}

bool spending_match(Spending *const *views, const Ledger *ledger, const Bill *bill, const Counting *counting,
                    Month first, Month last, GError **error) {
    Spending blank = {ledger, bill};
    if (!check_comparable(&blank, first, last, error))
        return false;
    g_autoptr(Arena) scratch = arena_new();
    const bool *billed_lines = match_billed_lines(ledger, bill, scratch);
    GArray *pieces[BILLED_VIEWS] = {0};
    for (int view = 0; view < BILLED_VIEWS; view++) {
        Spending *spending = views[view];
        if (!spending)
            continue;
        *spending = blank;
        spending->arena = arena_new();
        spending->billed_lines = arena_copy(spending->arena, billed_lines, sizeof(bool) * (size_t)ledger->line_count);
        spending->pieces = pieces[view] = g_array_new(FALSE, FALSE, sizeof(Piece));
    }
    if (!match_bill(ledger, billed_lines, bill, counting, first, last, pieces, error))
        return false;
    for (int view = 0; view < BILLED_VIEWS; view++)
        if (views[view])
            enter_pieces(views[view], first, last);
    return true;
}

void spending_take_closed(Spending *spending, View view) {
    const Plan *plan = spending->ledger->plan;
    Tally *tally = spending->tally;
    bool *disagrees = spending->lacks_rows;
    for (int index = 0; index < tally->months; index++) {
        const BilledMonth *closed = closed_month(plan, tally->start + index);
        if (!closed)
            continue;
        g_autofree Cents *kept = g_new0(Cents, tally->items->len);
        for (const BilledLine *line = closed->lines; line < closed->lines + closed->count; line++)
            kept[tally_find(tally, line->key)->line] += billed_displayed(plan, closed, line->actual[view]);
        EACH_POINTER(TallyItem, item, tally->items) {
            disagrees[index] |= item->cents[index] != kept[item->line];
            item->cents[index] = kept[item->line];
        }
    }
    guint count = 0;
    EACH(const Piece, piece, spending->pieces)
        if (!disagrees[piece->row->key.month - tally->start])
            g_array_index(spending->pieces, Piece, count++) = *piece;
    if (count == spending->pieces->len)
        return;
    g_array_set_size(spending->pieces, count);
    index_pieces(spending);
}

void spending_clear(Spending *spending) {
    g_clear_pointer(&spending->pieces, g_array_unref);
    g_clear_pointer(&spending->tally, tally_free);
    g_clear_pointer(&spending->arena, arena_free);
}

static Cents line_cents(const Spending *spending, int line, Month first, Month last) {
    Cents cents = 0;
    Month start = spending->tally->start;
    for (Month month = MAX(first, start); month <= MIN(last, start + spending->tally->months - 1); month++)
        cents += item_at(spending, line)->cents[month - start];
    return cents;
}

static void add_pieces(const Spending *spending, int line, Month first, Month last, Parts *parts) {
    Arena *arena = spending->tally->arena;
    for (guint i = spending->line_starts[line]; i < spending->line_starts[line + 1]; i++) {
        const Piece *piece = piece_at(spending, spending->by_line[i]);
        Month month = piece->row->key.month;
        if (month < first || month > last)
            continue;
        double rate = rate_in(spending, month);
        const char *note =
            arena_printf(arena, "%s%s%s%s%s", piece->by == MATCH_NONE ? "matches " : "by ", match_names[piece->by],
                         piece->is_shared ? ", shared by forecast" : "", piece->is_discounted ? ", less discounts" : "",
                         rate != 1 ? ", from dollars at the plan's rate" : "");
        parts_add(parts, bill_row_name(piece->row, arena), note, piece->cost * rate);
    }
    for (int index = 0; index < spending->tally->months; index++) {
        Month month = spending->tally->start + index;
        Cents cents = item_at(spending, line)->cents[index];
        if (spending->lacks_rows[index] && cents && month >= first && month <= last)
            parts_add(parts, arena_strdup(arena, month_name(month).text), "as closed", money_usd(cents));
    }
}

Num spending_sum(const Spending *spending, int line, Month first, Month last) {
    Trace *trace = spending->tally->trace;
    if (line != ALL_LINES) {
        g_auto(Parts) parts = {0};
        if (trace)
            add_pieces(spending, line, first, last, &parts);
        return parts_sum(&parts, money_usd(line_cents(spending, line, first, last)), UNIT_MONEY, trace);
    }
    Num sum = num(0);
    for (int each = 0; each < (int)spending->tally->items->len; each++) {
        Num part = spending_sum(spending, each, first, last);
        if (part.value != 0)
            sum = num_cents(num_add(
                sum, num_named(part, UNIT_MONEY, NUM_LABEL(part, "%s on the bill", item_at(spending, each)->name))));
    }
    return sum.tree ? sum : num_fact(trace, sum.value, UNIT_MONEY, "nothing on the bill", NULL);
}

void spending_parts(const Spending *spending, int line, Parts *parts) {
    add_pieces(spending, line, MONTH_EARLIEST, MONTH_LATEST, parts);
    int count = parts->list ? (int)parts->list->len : 0;
    double *amounts = ARENA_NEW(spending->tally->arena, double, count);
    for (int i = 0; i < count; i++)
        amounts[i] = g_array_index(parts->list, Part, i).value;
    Cents total = line_cents(spending, line, MONTH_EARLIEST, MONTH_LATEST);
    const Cents *cents = shared_cents(amounts, count, &total, spending->tally->arena);
    for (int i = 0; i < count; i++)
        g_array_index(parts->list, Part, i).value = money_usd(cents[i]);
    parts_sort(parts);
}

Label spending_matched_by(const Spending *spending, int line) {
    g_auto(Parts) ways = {0};
    bool is_shared = false;
    for (guint i = spending->line_starts[line]; i < spending->line_starts[line + 1]; i++) {
        const Piece *piece = piece_at(spending, spending->by_line[i]);
        if (piece->by == MATCH_NONE)
            continue;
        parts_add(&ways, match_names[piece->by], NULL, fabs(piece->cost));
        is_shared |= piece->is_shared;
    }
    for (int index = 0; line < spending->ledger->line_count && index < spending->tally->months; index++)
        if (spending->lacks_rows[index] && item_at(spending, line)->cents[index])
            parts_add(&ways, "as closed", NULL, fabs(money_usd(item_at(spending, line)->cents[index])));
    parts_sort(&ways);
    Label words = {""};
    for (guint i = 0; ways.list && i < ways.list->len; i++)
        words = label_printf("%s%s%s", words.text, i ? ", " : "", g_array_index(ways.list, Part, i).name);
    return label_printf("%s%s", words.text, is_shared ? " (shared)" : "");
}

SectionId spending_freeze(Document *document, const char *name, const Plan *plan, const Bill *bill, GError **error) {
    Month first = 0;
    Month last = -1;
    EACH(const BillMonth, month, bill->months) {
        if (bill_month_is_partial(month))
            continue;
        first = month->month == last + 1 ? MAX(first, month->month - plan->months + 1) : month->month;
        last = month->month;
    }
    if (last < first)
        return fail(error, "a baseline needs a whole month of actuals, and the plan has none");
    Counting counting = counting_of(plan);
    g_autoptr(Ledger) ledger = ledger_evaluate(plan, (LedgerOptions){.rows = true, .planned = true});
    g_auto(Spending) spending = {0};
    SectionId id = spending_match((Spending *[]){&spending, NULL}, ledger, bill, &counting, first, last, error)
                       ? baseline_keep(document, name, spending.tally, error)
                       : 0;
    Label left_out = counting_left_out(&counting);
    g_autofree char *note = g_strdup_printf("What AWS charged in %s, amortized%s%s.", month_span_name(first, last).text,
                                            *left_out.text ? " and without " : "", left_out.text);
    if (id)
        section_put(document_edit(document, id), "note", note);
    return id;
}

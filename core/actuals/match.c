#include "core/actuals/match.h"

#include "core/actuals/claims.h"
#include "core/actuals/services.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/plan/billed.h"

/* A row that many items claim is a piece for each. */
enum { MOST_PIECES = 5000000 };

const char *const match_names[] = {"tag",     "instance type",  "like type", "model",
                                   "service", "kind of charge", "remainder", "nothing"};

/* Tax, credits and refunds are no item's cost, unless an item that is billed by name stands for them: the tax on EC2 is
 * not EC2's. */
static const char *const stand_ins[BILLED_COUNT] = {
    [BILLED_CREDIT] = "Credits", [BILLED_REFUND] = "Refunds", [BILLED_TAX] = "Tax"};

static bool line_is_billed(const Ledger *ledger, int line, GHashTable *names, GHashTable *services) {
    const Item *item = ledger->lines[line].item;
    if (!item)
        return ledger->lines[line].adjustment != ADJUSTMENT_CONTINGENCY;
    if (item->kind->billed_as != BILLED_AS_NAMED)
        return item->kind->billed_as != BILLED_ELSEWHERE;
    Scope scope = scope_start(ledger->plan, item, NULL);
    g_autofree char *name = text_fold(item->name);
    g_autofree char *service = service_key(item->name);
    return item->kind->on_bill(&scope).is_expected || g_hash_table_contains(names, name) ||
           g_hash_table_contains(services, service);
}

/* Adds what `make` gives for a text, unless `seen` shows that it has been added. */
static void add_once(GHashTable *set, GHashTable *seen, const char *text, char *(*make)(const char *)) {
    if (g_hash_table_add(seen, (char *)text))
        g_hash_table_add(set, make(text));
}

bool *match_billed_lines(const Ledger *ledger, const Bill *bill, Arena *arena) {
    bool *is_billed = ARENA_NEW(arena, bool, ledger->line_count);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) services = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) seen_tags = g_hash_table_new(hash_key_text, g_str_equal);
    g_autoptr(GHashTable) seen_services = g_hash_table_new(hash_key_text, g_str_equal);
    EACH_POINTER(const BillRow, row, bill->rows) {
        add_once(services, seen_services, row->key.service, service_key);
        add_once(names, seen_tags, row->key.tag, text_fold);
    }
    for (int line = 0; line < ledger->line_count; line++)
        is_billed[line] = line_is_billed(ledger, line, names, services);
    return is_billed;
}

bool match_row_is_billed(const Ledger *ledger, const bool *billed_lines, const LedgerRow *row) {
    return billed_lines[row->line] &&
           (row->provider == PROVIDER_AWS || ledger->lines[row->line].item->kind->billed_as == BILLED_AS_NAMED);
}

bool match_row_tokens(const LedgerRow *row, TokenMeter *meter) {
    return row->service == SERVICE_BEDROCK && row->meter && token_meter_parse(row->meter, meter, NULL);
}

Label match_token_meter(TokenRate rate) {
    return label_printf("%s" TOKEN_METER_SUFFIX, token_rate_names[rate]);
}

/* Such as AWSSupportBusiness, AWS Support (Enterprise) or OCBPremiumSupport, but no Marketplace product that is sold
 * "with support". */
bool match_is_support(const char *service) {
    static const char *const starts[] = {"support",          "premiumsupport",  "ocbpremiumsupport",
                                         "developersupport", "businesssupport", "enterprisesupport"};
    if (!text_contains(service, "support"))
        return false;
    g_autofree char *key = service_key(service);
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        if (g_str_has_prefix(key, starts[i]))
            return true;
    return false;
}

const char *match_unplanned_name(const BillKey *key) {
    return stand_ins[key->charge] ? stand_ins[key->charge] : *key->service ? key->service : key->instance;
}

bool match_is_monthly(const BillKey *key) {
    return key->charge == BILLED_FEE || stand_ins[key->charge] || match_is_support(key->service);
}

bool match_line_is_monthly(const Ledger *ledger, int line) {
    const Item *item = ledger->lines[line].item;
    if (!item)
        return ledger->lines[line].adjustment != ADJUSTMENT_CONTINGENCY;
    Scope scope = scope_start(ledger->plan, item, NULL);
    OnBill known = item->kind->on_bill ? item->kind->on_bill(&scope) : (OnBill){0};
    const char *service = known.service;
    if (!service)
        return known.reserved != NULL;
    for (Billed charge = 0; charge < BILLED_COUNT; charge++)
        if (stand_ins[charge] && text_same(service, stand_ins[charge]))
            return true;
    return match_is_support(service);
}

/* ---- Discounts. A plan's are within its items, so a bill's are spread over the usage that earned them. ---- */

typedef struct {
    double usage, discount;
} Earned;

typedef struct {
    GHashTable *by_service; /* Earned */
    Earned general;         /* all usage, and the discounts of services that have none; nothing without a discount */
    const char *plans;      /* the Savings Plans' service, if what they covered shares in a discount on their fees */
} MatchedDiscounts;

static bool is_discountable(const BillRow *row) {
    return row->key.charge <= BILLED_COMMITMENT;
}

static bool is_plans(const char *service) {
    g_autofree char *key = service_key(service);
    return strcmp(key, SERVICE_KEY_PLANS) == 0;
}

static const char *pool_of(const MatchedDiscounts *discounts, const BillRow *row) {
    bool shares = discounts->plans && (row->key.charge == BILLED_PLAN || is_plans(row->key.service));
    return shares ? discounts->plans : row->key.service;
}

static MatchedDiscounts discounts_of(const GPtrArray *rows, const Counting *counting, Arena *arena) {
    MatchedDiscounts discounts = {.by_service = g_hash_table_new(hash_key_text, g_str_equal)};
    bool has_any = false;
    EACH_POINTER(const BillRow, row, rows) {
        has_any |= row->key.charge == BILLED_DISCOUNT;
        if (!counting->is_billed && row->key.charge == BILLED_DISCOUNT && row->amortized && is_plans(row->key.service))
            discounts.plans = row->key.service;
    }
    for (int pass = 0; has_any && pass <= 1; pass++)
        EACH_POINTER(const BillRow, row, rows) {
            double cost = amount_value(counting_amount(counting, row));
            Earned *pool = table_entry(discounts.by_service, pool_of(&discounts, row), sizeof *pool, arena);
            if (pass == 0 && is_discountable(row) && cost > 0) {
                pool->usage += cost;
                discounts.general.usage += cost;
            } else if (pass == 1 && row->key.charge == BILLED_DISCOUNT) {
                (pool->usage > 0 ? pool : &discounts.general)->discount += cost;
            }
        }
    return discounts;
}

static void apply_discounts(const MatchedDiscounts *discounts, Piece *piece) {
    if (discounts->general.usage == 0 || !is_discountable(piece->row) || piece->cost <= 0)
        return;
    const Earned *pool = g_hash_table_lookup(discounts->by_service, pool_of(discounts, piece->row));
    double share = pool->discount / pool->usage + discounts->general.discount / discounts->general.usage;
    piece->cost *= 1 + share;
    piece->is_discounted = share != 0;
}

/* ---- Matching ---- */

/* The plan's own line for tax, credits or support, or else `line_count`. */
static int adjustment_line(const Ledger *ledger, const BillKey *key) {
    Adjustment wanted = key->charge == BILLED_TAX        ? ADJUSTMENT_TAX
                        : key->charge == BILLED_CREDIT   ? ADJUSTMENT_CREDITS
                        : key->charge == BILLED_REFUND   ? ADJUSTMENT_COUNT
                        : match_is_support(key->service) ? ADJUSTMENT_SUPPORT
                                                         : ADJUSTMENT_COUNT;
    int line = ledger->item_count;
    while (line < ledger->line_count && ledger->lines[line].adjustment != wanted)
        line++;
    return line;
}

/* One view of the month in hand. */
typedef struct {
    View view;
    Counting counting;
    MatchedDiscounts discounts;
    GArray *pieces;
} Matching;

/* False if the row has nothing in that view, or is a discount that is spread over others. */
static bool whole_piece(const Matching *matching, const BillRow *row, Piece *piece) {
    *piece = (Piece){row, .cost = amount_value(counting_amount(&matching->counting, row)),
                     .hours = row->key.charge == BILLED_COMMITMENT ? 0 : row->hours, .tokens = row->tokens};
    if ((row->key.charge == BILLED_DISCOUNT && matching->discounts.general.usage > 0) ||
        (piece->cost == 0 && piece->hours == 0 && piece->tokens == 0))
        return false;
    apply_discounts(&matching->discounts, piece);
    return true;
}

static bool is_claimed(Claims *claims, BillKey key) {
    if (stand_ins[key.charge])
        key = (BillKey){key.month, key.charge, SERVICE_NONE, stand_ins[key.charge], "", "", ""};
    return claims_open_spend(claims, &key);
}

/* Whose a row is does not depend on the view; only the amounts do. Returns false once there are too many pieces. */
static bool match_row(const Ledger *ledger, Claims *claims, const Matching *views, int count, const BillRow *row) {
    int line = adjustment_line(ledger, &row->key);
    bool is_adjustment = line < ledger->line_count;
    bool is_shared_out = !is_adjustment && is_claimed(claims, row->key);
    const char *center = is_adjustment || is_shared_out ? NULL : claims_center(claims, &row->key);
    for (const Matching *matching = views; matching < views + count; matching++) {
        Piece piece;
        if (!whole_piece(matching, row, &piece))
            continue;
        piece.line = line;
        piece.by = is_adjustment ? MATCH_CHARGE : MATCH_NONE;
        piece.center = center;
        if (is_shared_out)
            claims_share(claims, matching->view, piece, matching->pieces);
        else
            g_array_append_val(matching->pieces, piece);
        if (matching->pieces->len > MOST_PIECES)
            return false;
    }
    return true;
}

static bool match_month(const Ledger *ledger, Claims *claims, Counting counting, const GPtrArray *rows,
                        GArray *const *pieces) {
    g_autoptr(Arena) arena = arena_new();
    Matching views[BILLED_VIEWS];
    int count = 0;
    for (int view = 0; view < BILLED_VIEWS; view++) {
        counting.is_billed = view == VIEW_CASH;
        if (pieces[view])
            views[count++] = (Matching){(View)view, counting, discounts_of(rows, &counting, arena), pieces[view]};
    }
    bool fits = true;
    for (guint i = 0; fits && i < rows->len; i++)
        fits = match_row(ledger, claims, views, count, rows->pdata[i]);
    for (int i = 0; i < count; i++)
        g_hash_table_unref(views[i].discounts.by_service);
    return fits;
}

bool match_bill(const Ledger *ledger, const bool *billed_lines, const Bill *bill, const Counting *counting, Month first,
                Month last, GArray *const *pieces, GError **error) {
    g_autoptr(Claims) claims = claims_new(ledger, billed_lines);
    for (Month month = first; month <= last; month++) {
        g_autoptr(GPtrArray) rows = g_ptr_array_new();
        EACH_POINTER(const BillRow, row, bill->rows)
            if (row->key.month == month && counting_takes(counting, row))
                g_ptr_array_add(rows, (void *)row);
        if (!rows->len)
            continue;
        claims_open_month(claims, CLAMP(month - ledger->plan->start, 0, ledger->months - 1), rows);
        if (!match_month(ledger, claims, *counting, rows, pieces))
            return fail(error,
                        "sharing the bill's rows among the items is past the limit of %s shares; load it by a tag that "
                        "names items or cost centres",
                        format_full(MOST_PIECES, UNIT_NONE).text);
    }
    return true;
}

#include "core/actuals/claims.h"

#include "core/actuals/claim_rules.h"
#include "core/actuals/services.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/prices/bedrock_names.h"
#include "core/prices/token_meters.h"

/* A run that slips is still looked for this many months either side of its dates. */
enum { SLIP_MONTHS = 3 };

typedef struct {
    GArray *all;
    GHashTable *by_tag; /* a Word to a GPtrArray of those that it stands for, wholly or in part */
} Claimants;

struct Claims {
    const Ledger *ledger;
    const bool *billed_lines;
    const Item *settings; /* the plan's [actuals] */
    GStringChunk *words;
    GHashTable *folded, *services, *models; /* text to its Word, for word_of(), service_of() and model_of() */
    GPtrArray *types; /* by line, a GPtrArray of Word: the instance types that it runs in any month */

    /* Of the month in hand. */
    Arena *arena;
    GHashTable *names;        /* of the items */
    GHashTable *centers;      /* a cost centre's Word to its spelling in the plan */
    GHashTable *billed;       /* the instance types and services on the month's bill */
    GHashTable *billed_on[2]; /* its instance types, by whether they are SageMaker's */
    GHashTable *claimed;      /* the services that items go by */
    Claimants active;
    Claimants dormant; /* rows of nearby months, of items that have nothing in this one */
    GHashTable *fits;  /* Fit: a bill repeats the same spend in region after region, and under tag after tag */

    /* Of the spend in hand. */
    ClaimedSpend spend;
    MatchRule by;
    GPtrArray *fitting;
};

/* A bill has few words on many rows, so each is made once. */
static Word remembered(Claims *claims, GHashTable *known, const char *text, char *(*make)(const char *)) {
    if (!text || !*text)
        return NULL;
    Word word = g_hash_table_lookup(known, text);
    if (word)
        return word;
    g_autofree char *made = make(text);
    word = g_string_chunk_insert_const(claims->words, made);
    g_hash_table_insert(known, g_string_chunk_insert(claims->words, text), (char *)word);
    return word;
}

static Word word_of(Claims *claims, const char *text) {
    return remembered(claims, claims->folded, text, text_fold);
}

static Word service_of(Claims *claims, const char *name) {
    return remembered(claims, claims->services, name, service_key);
}

static char *model_key(const char *name) {
    return text_fold(bedrock_model_key(name).text);
}

static Word model_of(Claims *claims, const char *name) {
    Word model = remembered(claims, claims->models, name, model_key);
    return model && *model ? model : NULL;
}

static Word center_of(Claims *claims, const char *name) {
    Word center = word_of(claims, name);
    if (center && !g_hash_table_contains(claims->centers, center))
        g_hash_table_insert(claims->centers, (char *)center, (char *)name);
    return center;
}

static void claim_shares(Claims *claims, const Scope *scope, Claimant *claim) {
    int field = kind_role(scope->item->kind, ROLE_SHARES);
    claim->shares = field < 0 ? NULL : scope_step(scope, field)->portions;
    if (!claim->shares)
        return;
    Word *sharers = ARENA_NEW(claims->arena, Word, claim->shares->count);
    for (int i = 0; i < claim->shares->count; i++)
        sharers[i] = center_of(claims, claim->shares->parts[i].name);
    claim->sharers = sharers;
}

static Claimant whole_claim(Claims *claims, const Ledger *ledger, int line, int month, GHashTable *tags) {
    const Item *item = ledger->lines[line].item;
    Scope scope = {ledger->plan, item, ledger->plan->start + month};
    Claimant claim = {line,
                      {SERVICE_NONE, .is_commitment = item->kind->billed_as == BILLED_AS_COMMITMENT},
                      word_of(claims, item->name),
                      .is_whole = true};
    if (scope_has(&scope, ITEM_COST_CENTER))
        claim.center = center_of(claims, scope_step(&scope, ITEM_COST_CENTER)->text);
    claim_shares(claims, &scope, &claim);
    g_hash_table_add(claims->names, (char *)claim.name);
    OnBill known = item->kind->on_bill ? item->kind->on_bill(&scope) : (OnBill){0};
    claim.use.service = known.service ? service_of(claims, known.service) : NULL;
    g_hash_table_add(claims->claimed, (char *)claim.use.service);
    claim.is_missed = known.service && text_same(known.service, item->name) &&
                      !g_hash_table_contains(claims->billed, claim.use.service);
    claim.reserved = word_of(claims, known.reserved ? known.reserved->name : NULL);
    claim.is_near_term = known.is_near_term;
    claim.is_tagged = g_hash_table_contains(tags, claim.name) || g_hash_table_contains(tags, claim.center);
    return claim;
}

/* Hours on a fleet are billed under the fleet's tag, and the work that carries their cost gets its part of that. */
static Claimant hosted_claim(Claims *claims, const Ledger *ledger, int line, int month, GHashTable *tags) {
    int fleet = 0;
    while (ledger->lines[fleet].item != ledger->lines[line].fleet_hours[month].fleet)
        fleet++;
    Claimant claim = whole_claim(claims, ledger, fleet, month, tags);
    claim.line = line;
    return claim;
}

static void claim_tokens(Claims *claims, const Book *book, const LedgerRow *row, Claimant *claim) {
    TokenMeter meter;
    if (!match_row_tokens(row, &meter))
        return;
    const TokenModel *model = book_token_model(book, meter.model, NULL);
    claim->model_id = model_of(claims, strchr(meter.model, '/') + 1);
    claim->use.model = model ? model_of(claims, model->label) : claim->model_id;
    claim->use.is_global = model && model->profile == PROFILE_GLOBAL;
    claim->use.has_rate = true;
    claim->use.rate = meter.rate;
    claim->hours = row->quantity;
}

static void set_costs(Claimant *claim, const Cents *cents) {
    for (int view = 0; view < BILLED_VIEWS; view++)
        claim->costs[view] = fabs(money_usd(cents[view]));
}

static Claimant row_claim(Claims *claims, Claimant claim, const LedgerRow *row) {
    claim.is_whole = false;
    claim.use.meter = row->service;
    claim.use.part = row->meter ? service_meter(row->service, row->meter) : NULL;
    claim.use.instance = word_of(claims, row->instance ? row->instance->name : NULL);
    claim.is_missed = claim.use.instance && !g_hash_table_contains(claims->billed, claim.use.instance);
    claim.use.region = word_of(claims, row->region);
    claim.use.service = NULL;
    claim.use.is_spot = row->option == OPTION_SPOT;
    claim.use.is_sagemaker = service_table[row->service].is_ml;
    set_costs(&claim, row->cents);
    claim.hours = row->instance && !charge_is_fee(row->charge) ? row->quantity : 0;
    return claim;
}

static void add_dormant(Claims *claims, const Ledger *ledger, int month, GHashTable *tags) {
    EACH(const LedgerRow, row, ledger->rows) {
        if (abs(row->month - month) > SLIP_MONTHS || row->line >= ledger->item_count || !row->instance ||
            row->provider != PROVIDER_AWS || row->is_on_fleet ||
            ledger_posting(ledger, row->line, month)->cents[VIEW_AMORTIZED])
            continue;
        Claimant claim = row_claim(claims, whole_claim(claims, ledger, row->line, month, tags), row);
        g_array_append_val(claims->dormant.all, claim);
    }
}

/* A row's tag, or else what its linked account stands for. */
static Word label_of(Claims *claims, const BillKey *key) {
    const char *own = *key->tag ? key->tag : key->account;
    g_autofree char *stands_for = own && *own ? accounts_name_for(claims->settings, own) : NULL;
    return word_of(claims, stands_for ? stands_for : key->tag);
}

/* An item whose type of the month is not on the bill may still, or already, be on one that it runs in other months. It
 * claims those too, or else whichever item shares such a type would get all of it, however small that item is. */
static void add_other_types(Claims *claims, Claimant claim) {
    GHashTable *billed = claims->billed_on[claim.use.is_sagemaker];
    if (!claim.use.instance || claim.use.is_commitment || g_hash_table_contains(billed, claim.use.instance))
        return;
    claim.is_other_type = true;
    const GPtrArray *types = claims->types->pdata[claim.line];
    for (guint i = 0; i < types->len; i++) {
        claim.use.instance = types->pdata[i];
        if (g_hash_table_contains(billed, claim.use.instance))
            g_array_append_val(claims->active.all, claim);
    }
}

static void add_active(Claims *claims, int month, GHashTable *tags) {
    const Ledger *ledger = claims->ledger;
    const LedgerRow *planned = (const LedgerRow *)ledger->rows->data;
    guint next = 0;
    while (next < ledger->rows->len && planned[next].month < month)
        next++;
    for (int line = 0; line < ledger->item_count; line++) {
        Claimant whole = whole_claim(claims, ledger, line, month, tags);
        set_costs(&whole, ledger_posting(ledger, line, month)->cents);
        if (claims->billed_lines[line])
            g_array_append_val(claims->active.all, whole);
        for (; next < ledger->rows->len && planned[next].month == month && planned[next].line == line; next++) {
            Claimant owner = planned[next].is_on_fleet ? hosted_claim(claims, ledger, line, month, tags) : whole;
            Claimant claim = row_claim(claims, owner, &planned[next]);
            claim_tokens(claims, ledger->plan->book, &planned[next], &claim);
            if (planned[next].provider != PROVIDER_AWS)
                continue;
            g_array_append_val(claims->active.all, claim);
            add_other_types(claims, claim);
        }
    }
}

static void list_under(GHashTable *by_tag, Word tag, Claimant *claim) {
    if (!tag)
        return;
    GPtrArray *listed = g_hash_table_lookup(by_tag, tag);
    if (!listed)
        g_hash_table_insert(by_tag, (char *)tag, listed = g_ptr_array_new());
    if (!listed->len || listed->pdata[listed->len - 1] != claim)
        g_ptr_array_add(listed, claim);
}

static void index_by_tag(Claimants *claimants) {
    EACH(Claimant, claim, claimants->all) {
        list_under(claimants->by_tag, claim->name, claim);
        list_under(claimants->by_tag, claim->center, claim);
        for (int i = 0; claim->shares && i < claim->shares->count; i++)
            list_under(claimants->by_tag, claim->sharers[i], claim);
    }
}

static Claimants claimants_new(void) {
    return (Claimants){g_array_new(FALSE, FALSE, sizeof(Claimant)),
                       g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref)};
}

/* The first rule that any claim passes for some spend, among the rules that go by tag or among the others. */
typedef struct {
    ClaimedSpend spend;
    bool is_by_tag;
    size_t rule;
    GPtrArray *claims; /* those that pass it; empty if no rule is passed */
} Fit;

static guint fit_hash(const void *fit) {
    const ClaimedSpend *spend = &((const Fit *)fit)->spend;
    return (g_direct_hash(spend->tag) * 31 + g_direct_hash(spend->use.service)) * 31 +
           g_direct_hash(spend->use.instance) + g_direct_hash(spend->use.model) + spend->use.meter;
}

/* In all that a rule reads. The region, the market and the rate of tokens are only preferences. */
static gboolean fit_equal(const void *first, const void *second) {
    const ClaimedSpend *a = &((const Fit *)first)->spend;
    const ClaimedSpend *b = &((const Fit *)second)->spend;
    return ((const Fit *)first)->is_by_tag == ((const Fit *)second)->is_by_tag && a->tag == b->tag &&
           a->names_only_center == b->names_only_center && a->part == b->part && a->is_ec2_other == b->is_ec2_other &&
           a->charge == b->charge && a->may_hold_nat == b->may_hold_nat && a->use.meter == b->use.meter &&
           a->use.instance == b->use.instance && a->use.service == b->use.service && a->use.part == b->use.part &&
           a->use.model == b->use.model && a->use.is_sagemaker == b->use.is_sagemaker;
}

static void fit_clear(void *fit) {
    g_ptr_array_unref(((Fit *)fit)->claims);
}

static void close_month(Claims *claims) {
    if (!claims->arena)
        return;
    GHashTable *tables[] = {
        claims->names,         claims->centers,        claims->billed,           claims->claimed,        claims->fits,
        claims->active.by_tag, claims->dormant.by_tag, claims->billed_on[false], claims->billed_on[true]};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    g_array_unref(claims->active.all);
    g_array_unref(claims->dormant.all);
    arena_free(claims->arena);
}

void claims_open_month(Claims *claims, int month, const GPtrArray *rows) {
    close_month(claims);
    claims->arena = arena_new();
    claims->names = g_hash_table_new(NULL, NULL);
    claims->centers = g_hash_table_new(NULL, NULL);
    claims->billed = g_hash_table_new(NULL, NULL);
    claims->billed_on[false] = g_hash_table_new(NULL, NULL);
    claims->billed_on[true] = g_hash_table_new(NULL, NULL);
    claims->claimed = g_hash_table_new(NULL, NULL);
    claims->fits = g_hash_table_new_full(fit_hash, fit_equal, fit_clear, NULL);
    claims->active = claimants_new();
    claims->dormant = claimants_new();
    g_autoptr(GHashTable) tags = g_hash_table_new(NULL, NULL);
    EACH_POINTER(const BillRow, row, rows) {
        g_hash_table_add(tags, (char *)label_of(claims, &row->key));
        Word instance = word_of(claims, row->key.instance);
        if (instance) {
            g_hash_table_add(claims->billed, (char *)instance);
            g_hash_table_add(claims->billed_on[bill_key_is_sagemaker(&row->key)], (char *)instance);
        }
        g_hash_table_add(claims->billed, (char *)service_of(claims, row->key.service));
    }
    g_hash_table_remove(tags, NULL);
    add_active(claims, month, tags);
    add_dormant(claims, claims->ledger, month, tags);
    index_by_tag(&claims->active);
    index_by_tag(&claims->dormant);
}

static void list_types(Claims *claims) {
    claims->types = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (int line = 0; line < claims->ledger->item_count; line++)
        g_ptr_array_add(claims->types, g_ptr_array_new());
    EACH(const LedgerRow, row, claims->ledger->rows) {
        if (row->line >= claims->ledger->item_count || !row->instance || row->provider != PROVIDER_AWS)
            continue;
        Word type = word_of(claims, row->instance->name);
        if (!g_ptr_array_find(claims->types->pdata[row->line], type, NULL))
            g_ptr_array_add(claims->types->pdata[row->line], (char *)type);
    }
}

Claims *claims_new(const Ledger *ledger, const bool *billed_lines) {
    Claims *claims = g_new(Claims, 1);
    *claims = (Claims){ledger,
                       billed_lines,
                       .settings = plan_find(ledger->plan, &actuals_settings, NULL),
                       .words = g_string_chunk_new(1024),
                       .folded = g_hash_table_new(hash_key_text, g_str_equal),
                       .services = g_hash_table_new(hash_key_text, g_str_equal),
                       .models = g_hash_table_new(hash_key_text, g_str_equal),
                       .fitting = g_ptr_array_new()};
    list_types(claims);
    return claims;
}

void claims_free(Claims *claims) {
    if (!claims)
        return;
    close_month(claims);
    g_hash_table_unref(claims->folded);
    g_hash_table_unref(claims->services);
    g_hash_table_unref(claims->models);
    g_string_chunk_free(claims->words);
    g_ptr_array_unref(claims->fitting);
    g_ptr_array_unref(claims->types);
    g_free(claims);
}

static ClaimedSpend spend_of(Claims *claims, const BillKey *key) {
    ClaimedSpend spend = {{key->meter, word_of(claims, key->instance), word_of(claims, key->region),
                           service_of(claims, key->service), key->charge == BILLED_SPOT,
                           key->charge == BILLED_COMMITMENT, bill_key_is_sagemaker(key), key->part},
                          label_of(claims, key),
                          .charge = key->charge,
                          .may_hold_nat = key->may_hold_nat};
    spend.names_only_center =
        g_hash_table_contains(claims->centers, spend.tag) && !g_hash_table_contains(claims->names, spend.tag);
    spend.use.model = model_of(claims, key->tokens.model);
    spend.use.is_global = key->tokens.is_global;
    spend.use.has_rate = key->tokens.has_rate;
    spend.use.rate = key->tokens.rate;
    Word service = spend.use.service;
    spend.is_ec2_other = word_is(service, SERVICE_KEY_EC2_OTHER);
    if (word_is(service, SERVICE_KEY_PLANS))
        spend.use.is_sagemaker |= text_contains(key->service, "learning");
    if (word_is(service, SERVICE_KEY_EC2) || word_is(service, SERVICE_KEY_EC2_INSTANCES) ||
        word_is(service, SERVICE_KEY_EC2_OTHER)) {
        spend.use.service = word_of(claims, SERVICE_KEY_EC2);
        spend.part = word_of(claims, key->meter == SERVICE_EC2 ? SERVICE_KEY_EC2_INSTANCES : SERVICE_KEY_EC2_OTHER);
    }
    return spend;
}

static void try_rule(const Claims *claims, Fit *fit) {
    const Claimants *among = claim_rules[fit->rule].wakes ? &claims->dormant : &claims->active;
    const GPtrArray *tagged = fit->is_by_tag ? g_hash_table_lookup(among->by_tag, fit->spend.tag) : NULL;
    guint count = !fit->is_by_tag ? among->all->len : tagged ? tagged->len : 0;
    for (guint i = 0; i < count; i++) {
        Claimant *claim = tagged ? tagged->pdata[i] : &g_array_index(among->all, Claimant, i);
        if (claim_rule_passes(&claim_rules[fit->rule], claim, &fit->spend))
            g_ptr_array_add(fit->claims, claim);
    }
}

static const Fit *first_fit(Claims *claims, const ClaimedSpend *spend, bool is_by_tag) {
    Fit wanted = {*spend, is_by_tag};
    /* To the other rules one tag is like another, and to all of them so are the services that no item goes by. */
    static const char some[] = "some";
    Word service = spend->use.service;
    if (!is_by_tag && spend->tag)
        wanted.spend.tag = some;
    if (service && !g_hash_table_contains(claims->claimed, service) && !word_is(service, SERVICE_KEY_PLANS))
        wanted.spend.use.service = some;
    Fit *fit = g_hash_table_lookup(claims->fits, &wanted);
    if (fit)
        return fit;
    fit = arena_copy(claims->arena, &wanted, sizeof wanted);
    fit->claims = g_ptr_array_new();
    g_hash_table_add(claims->fits, fit);
    for (; fit->rule < claim_rule_count; fit->rule++) {
        if ((claim_rules[fit->rule].by == MATCH_TAG) == is_by_tag)
            try_rule(claims, fit);
        if (fit->claims->len)
            break;
    }
    return fit;
}

bool claims_open_spend(Claims *claims, const BillKey *key) {
    claims->spend = spend_of(claims, key);
    const Fit *fit = first_fit(claims, &claims->spend, false);
    const Fit *by_tag = claims->spend.tag ? first_fit(claims, &claims->spend, true) : fit;
    fit = by_tag->rule < fit->rule ? by_tag : fit;
    if (fit->claims->len == 0)
        return false;
    claims->by = claim_rules[fit->rule].by;
    g_ptr_array_set_size(claims->fitting, 0);
    g_ptr_array_extend(claims->fitting, fit->claims, NULL, NULL);
    claim_rules_narrow(claims->fitting, &claims->spend);
    return true;
}

void claims_share(const Claims *claims, View view, Piece whole, GArray *pieces) {
    whole.by = claims->by;
    claim_rules_share(claims->fitting, &claims->spend, view, whole, pieces);
}

const char *claims_center(Claims *claims, const BillKey *key) {
    return g_hash_table_lookup(claims->centers, label_of(claims, key));
}

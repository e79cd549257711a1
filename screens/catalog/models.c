#include "screens/catalog/models.h"

#include "core/base/natural.h"
#include "core/base/text.h"
#include "core/items/llm/api.h"
#include "core/items/llm/llm.h"
#include "core/plan/settings.h"
#include "core/plan/views.h"
#include "core/prices/tokens.h"
#include "screens/catalog/query.h"
#include "screens/report/month_cell.h"

enum {
    MODEL,
    INPUT,
    OUTPUT,
    CACHE_READ,
    CACHE_WRITE,
    BATCH_INPUT,
    BATCH_OUTPUT,
    LONG_ABOVE,
    LONG_INPUT,
    LONG_OUTPUT,
    PROVIDER,
    OPEN_MODEL,
    CHANGES,
    MONTHLY,
    WHY_NOT,
    COLUMN_COUNT
};

#define PRICE_COLUMN(key, title, rank) \
    { key, title, UNIT_PRICE, .unit_name = "USD per " TOKEN_UNIT, .bare = true, .optional = (rank) }

static const Column columns[COLUMN_COUNT] = {
    {"model", "Model", .is_text = true},
    PRICE_COLUMN("input", "In", 0),
    PRICE_COLUMN("output", "Out", 0),
    PRICE_COLUMN("cache_read", "Cached", 1),
    PRICE_COLUMN("cache_write", "Write", 5),
    PRICE_COLUMN("batch_input", "Batch in", 2),
    PRICE_COLUMN("batch_output", "Batch out", 3),
    {"long_above", "Long above", .is_compact = true, .optional = 7},
    PRICE_COLUMN("long_input", "Long in", 8),
    PRICE_COLUMN("long_output", "Long out", 9),
    {"provider", "Provider", .is_text = true, .optional = 10},
    {"open_model", "Open model", .is_text = true, .optional = 6},
    {"changes", "Changes", .is_text = true, .optional = 4},
    {"monthly", "A month", UNIT_USD},
    {"why_not", "Why not", .is_text = true, .optional = 4},
};

static const struct {
    int column;
    TokenRate rate;
} rates[] = {{INPUT, TOKEN_INPUT},
             {OUTPUT, TOKEN_OUTPUT},
             {CACHE_READ, TOKEN_CACHE_READ},
             {CACHE_WRITE, TOKEN_CACHE_WRITE},
             {BATCH_INPUT, TOKEN_BATCH_INPUT},
             {BATCH_OUTPUT, TOKEN_BATCH_OUTPUT},
             {LONG_INPUT, TOKEN_LONG_INPUT},
             {LONG_OUTPUT, TOKEN_LONG_OUTPUT}};

typedef struct {
    const TokenModel *model;
    Cell cells[COLUMN_COUNT];
    Refusal refusal; /* why the item cannot run on it */
} Listed;

typedef struct {
    int column; /* -1 for a word */
    Condition condition;
} Term;

typedef struct {
    Report *report;
    Scope scope; /* the item's, or without one the plan's */
    bool has_item;
    Term *terms;
    int term_count;
    int sorted, direction;
} Listing;

static int find_column(const Listing *listing, const char *key, GError **error) {
    const char *keys[COLUMN_COUNT + 1] = {0};
    for (int i = 0; i < COLUMN_COUNT; i++)
        keys[i] = columns[i].key;
    int column = text_keyword_index(key, keys);
    if (column < 0)
        fail_unknown(error, "column", key, keys);
    if (column < MONTHLY || listing->has_item)
        return column;
    fail(error, "%s needs a plan with an [llm] item", keys[column]);
    return -1;
}

static bool parse_term(const Listing *listing, const char *text, Term *term, GError **error) {
    g_autofree char *key = query_compared_key(text);
    term->column = key ? find_column(listing, key, error) : -1;
    if (!key)
        return condition_parse_word(text, &term->condition, error);
    return term->column >= 0 && condition_parse(text, &columns[term->column], &term->condition, error);
}

static bool read_settings(Listing *listing, const Scope *settings, GError **error) {
    Arena *arena = listing->report->arena;
    const char **words = query_terms(arena, scope_step(settings, MODELS_FILTER)->text);
    listing->terms = ARENA_NEW(arena, Term, g_strv_length((char **)words));
    for (const char **word = words; *word; word++)
        if (!parse_term(listing, *word, &listing->terms[listing->term_count++], error))
            return fail_at(error, "filter");
    const char *usual = columns[listing->has_item ? MONTHLY : INPUT].key;
    g_autofree char *key = query_sort_key(
        scope_has(settings, MODELS_SORT) ? scope_step(settings, MODELS_SORT)->text : usual, &listing->direction);
    listing->sorted = find_column(listing, key, error);
    return listing->sorted >= 0 || fail_at(error, "sort");
}

static void add_cost(const Listing *listing, Listed *entry) {
    ApiUse use = api_use(&listing->scope, entry->model);
    Num usd = api_cost(&use, llm_requests(&listing->scope), listing->report->arena, &entry->refusal);
    entry->cells[MONTHLY] = cell_number(usd);
    entry->cells[WHY_NOT] = cell_text(entry->refusal.brief);
}

static Listed entry_of(const Listing *listing, const TokenModel *model) {
    const Scope *scope = &listing->scope;
    const TokenPrices *prices = token_prices(model, scope_region(scope), scope->month);
    Month change = token_next_change(model, scope_region(scope), scope->month);
    Listed entry = {model,
                    {[MODEL] = cell_text(model->name),
                     [PROVIDER] = cell_text(model->provider),
                     [OPEN_MODEL] = cell_text(model->open_model),
                     [CHANGES] = change == MONTH_LATEST ? cell_text(NULL) : cell_month(listing->report, change)}};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++)
        if (prices->of[rates[i].rate])
            entry.cells[rates[i].column] = cell_number(price_num(prices->of[rates[i].rate], scope->trace));
    if (isfinite(prices->long_threshold))
        entry.cells[LONG_ABOVE] = cell_number(num_fact(scope->trace, prices->long_threshold, UNIT_NONE, "tokens",
                                                       "the longest prompt at the usual prices"));
    if (listing->has_item)
        add_cost(listing, &entry);
    return entry;
}

static bool has_word(const Listed *entry, const char *word) {
    const TokenModel *model = entry->model;
    if (text_same(word, "open"))
        return *model->open_model != '\0';
    const char *texts[] = {model->name, model->label, model->provider_name, model->open_model,
                           entry->cells[OUTPUT].type == CELL_EMPTY ? "embeddings" : ""};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (text_contains(texts[i], word))
            return true;
    return false;
}

static bool passes_filter(const Listing *listing, const Listed *entry) {
    for (const Term *term = listing->terms; term < listing->terms + listing->term_count; term++) {
        unsigned outcome = ABOVE;
        if (term->column >= 0)
            outcome = condition_outcome(&term->condition, &entry->cells[term->column]);
        else if (has_word(entry, term->condition.word))
            outcome = EQUAL;
        if (!(outcome & term->condition.accepted))
            return false;
    }
    return true;
}

static int compare_entries(const void *first, const void *second, void *data) {
    const Listed *a = first;
    const Listed *b = second;
    const Listing *listing = data;
    int by_key = query_compare_cells(&a->cells[listing->sorted], &b->cells[listing->sorted], listing->direction);
    return by_key ? by_key : natural_compare(a->model->name, b->model->name);
}

/* As in the costing, what was typed for one model or provider does not go with the item to another. */
static void add_edits(const Scope *scope, const TokenModel *model, Table *table, Row *row) {
    const TokenModel *own = api_named_model(scope);
    row_add_edit(table, row, scope->item, LLM_MODEL, model->name);
    if (scope_has(scope, LLM_RUN_ON) && llm_named_side(scope) == LLM_SELF)
        row_add_edit(table, row, scope->item, LLM_RUN_ON, llm_side_keys[LLM_API]);
    for (int field = LLM_INPUT_PRICE; model != own && field <= LLM_CONTEXT; field++)
        if (scope_has(scope, field))
            row_add_edit(table, row, scope->item, field, "");
    if (scope_has(scope, LLM_DISCOUNT) && !(own && g_str_equal(own->provider, model->provider)))
        row_add_edit(table, row, scope->item, LLM_DISCOUNT, "");
}

static void add_row(const Listing *listing, Table *table, const Listed *entry) {
    const Scope *scope = &listing->scope;
    const TokenModel *model = entry->model;
    bool is_current = listing->has_item && model == api_named_model(scope);
    Row *row = table_add_row(table, row_role(is_current, entry->refusal.text != NULL));
    row->id = model->name;
    if (entry->refusal.text)
        row->note = report_printf(listing->report, "%s.", entry->refusal.text);
    else if (is_current && llm_named_side(scope) == LLM_SELF)
        row->note = report_printf(listing->report,
                                  "%s is self-hosted, so this is not its line in the forecast. "
                                  "\"API or self-host?\" compares the two.",
                                  scope->item->name);
    else
        row->note =
            report_printf(listing->report, "%s, from %s.%s", model->label, model->provider_name,
                          listing->has_item ? " Models differ in quality, and in the tokens that a text takes." : "");
    memcpy(row->cells, entry->cells, sizeof(Cell) * (size_t)table_width(table));
    if (listing->has_item && !entry->refusal.text)
        add_edits(scope, model, table, row);
}

static void fill_table(const Listing *listing, Table *table, const GArray *entries) {
    table->empty = "No model matches this filter.";
    for (int i = 0; i < (listing->has_item ? COLUMN_COUNT : MONTHLY); i++) {
        Column column = columns[i];
        if (i == listing->sorted) {
            column.sorted = listing->direction;
            column.optional = 0;
        }
        table_add_column(table, column);
    }
    for (guint i = 0; i < entries->len; i++)
        add_row(listing, table, &g_array_index(entries, Listed, i));
}

static bool build(Report *report, const Request *request, GError **error) {
    const Plan *plan = request->plan;
    const Item *item = request->item ? request->item : plan_find(plan, &llm_kind, NULL);
    if (item && item->kind != &llm_kind)
        return fail(error, "%s is not an [llm] item, so it has no tokens to cost", item->name);
    Scope settings = screen_settings(request, &models_settings, NULL);
    Listing listing = {report, scope_start(plan, item ? item : settings.item, report->trace), .has_item = item != NULL};
    if (!read_settings(&listing, &settings, error) || (item && !llm_check(&listing.scope, error)))
        return false;
    const GPtrArray *models = plan->book->token_models;
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Listed));
    for (guint i = 0; i < models->len; i++) {
        Listed entry = entry_of(&listing, models->pdata[i]);
        if (passes_filter(&listing, &entry))
            g_array_append_val(entries, entry);
    }
    g_array_sort_with_data(entries, compare_entries, &listing);
    const char *filter = scope_step(&settings, MODELS_FILTER)->text;
    report->title = item ? report_printf(report, "Models for %s", item->name) : "Models";
    report->subtitle =
        report_printf(report, "%s%s%u of %u · $ a million tokens · %s", filter ? filter : "", filter ? " · " : "",
                      entries->len, models->len, month_name(listing.scope.month).text);
    report_figure(report, "count", "Matching models",
                  cell_number(num_fact(report->trace, entries->len, UNIT_NONE, "models that pass the filter", filter)));
    report_figure(report, "first", "First in this order",
                  entries->len ? g_array_index(entries, Listed, 0).cells[MODEL] : cell_number(num(NAN)));
    Table *table = report_table(report, "models", "Language models");
    if (table)
        fill_table(&listing, table, entries);
    if (table && models->len == 0)
        table->empty = "This price book has no token prices; " DEFAULT_BOOK " has.";
    return true;
}

const Screen models_screen = {"models", "What do language models charge for tokens?", .settings = &models_settings,
                              .build = build,
                              .words = {.starts_empty = true, .flags = FLAG_FILTER | FLAG_SORT | FLAG_ITEM}};

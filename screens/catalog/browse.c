/* The catalog: instance types filtered, sorted and shown in chosen columns; for an item, with what it would cost. */
#include "screens/catalog/browse.h"

#include <string.h>

#include "core/analysis/advice/fit.h"
#include "core/base/text.h"
#include "core/plan/views.h"
#include "core/prices/instance.h"
#include "screens/catalog/filter.h"
#include "screens/catalog/query.h"

static const struct {
    const char *key;
    int optional;
} item_columns[] = {{"instance", 0}, {"devices", 0}, {"gpu_memory_each", 1}, {"gpu_memory_total", 4},
                    {"vcpus", 3},    {"memory", 5},  {"tflops", 7},          {"price", 2},
                    {"spot", 6},     {"speed", 0},   {"same_hours", 0},      {"same_work", 0}};

typedef struct {
    const Instance *instance;
    Cell key;
} Match;

typedef struct {
    const Facet *facet;
    int direction;
} Order;

static int compare_matches(const void *first, const void *second, void *data) {
    const Match *a = first;
    const Match *b = second;
    const Order *order = data;
    if (a->key.text == a->instance->name)
        return order->direction * instance_compare(a->instance, b->instance);
    int by_key = query_compare_cells(&a->key, &b->key, order->direction);
    return by_key ? by_key : instance_compare(a->instance, b->instance);
}

static bool parse_order(const char *text, Order *order, GError **error) {
    g_autofree char *key = query_sort_key(text, &order->direction);
    order->facet = facet_find(key, error);
    if (!order->facet)
        fail_at(error, "sort");
    return order->facet != NULL;
}

static void choose(GPtrArray *chosen, const Facet *facet) {
    if (!g_ptr_array_find(chosen, facet, NULL))
        g_ptr_array_add(chosen, (void *)facet);
}

static bool has_interruptions(const Market *market) {
    const GPtrArray *instances = market->plan->book->instances;
    for (guint i = 0; i < instances->len; i++)
        if (instance_offer(instances->pdata[i], SERVICE_INTERRUPTIONS, market->region))
            return true;
    return false;
}

static bool choose_columns(GPtrArray *chosen, const Market *market, const char *text, GError **error) {
    int count = 0;
    const Facet *all = facets(&count);
    choose(chosen, all);
    if (market->item) {
        for (size_t i = 0; i < G_N_ELEMENTS(item_columns); i++)
            choose(chosen, facet_find(item_columns[i].key, NULL));
        return true;
    }
    g_auto(GStrv) keys = g_strsplit_set(text ? text : CATALOG_USUAL_COLUMNS, ", ", -1);
    for (char **key = keys; *key; key++) {
        for (int i = 0; text_same(*key, "all") && i < count; i++)
            if (all[i].group != FACET_ITEM &&
                (all[i].group != FACET_OPTION || option_is_exact((Option)all[i].argument)))
                choose(chosen, &all[i]);
        if (!**key || text_same(*key, "all"))
            continue;
        const Facet *facet = facet_find(*key, error);
        if (!facet)
            return fail_at(error, "columns");
        choose(chosen, facet);
        if (!text && strcmp(*key, "spot") == 0 && has_interruptions(market))
            choose(chosen, facet_find("interruptions", NULL));
    }
    return true;
}

static bool has_price(const Instance *instance) {
    const Offer *offer = instance->offers;
    while (offer && service_table[offer->service].holds_no_prices)
        offer = offer->next;
    return offer != NULL;
}

/* Which of the book's types are listed. */
typedef struct {
    const char *text; /* the filter, or what stands in for one; or NULL */
    const Filter *filter;
    bool is_accelerated_only, has_machines, hides_retired;
    int priced; /* how many there were to choose from */
} Listing;

/* The explorer opens on accelerated types, of any provider, and a filter searches every type. A report lists all of
 * AWS's, and other clouds' only when asked. */
static bool choose_listing(Listing *listing, const Market *market, const Scope *settings, bool is_on_screen,
                           GError **error) {
    const char *text = scope_step(settings, CATALOG_FILTER)->text;
    bool is_chosen = scope_has(settings, CATALOG_TYPES);
    bool is_narrowed = !text && (is_chosen ? scope_index(settings, CATALOG_TYPES) == TYPES_ACCELERATED : is_on_screen);
    /* Unfiltered, a group is offered its own sort of type: with GPUs, with FPGAs, or with neither. */
    if (is_narrowed && market->current && instance_is_fpga(market->current))
        text = "-gpu -cpu";
    else if (is_narrowed && market->current)
        text = market->current->gpus > 0 ? "gpu" : "cpu";
    *listing = (Listing){.text = text, .filter = filter_parse(market, text, error)};
    if (!listing->filter)
        return false;
    listing->is_accelerated_only = is_narrowed && !text;
    listing->hides_retired = is_narrowed && market->current;
    listing->has_machines = !market->item && market->plan->book->machines->len > 0 &&
                            (is_on_screen || is_chosen || filter_asks_for_provider(listing->filter));
    return true;
}

static void add_matches(GArray *matches, const GPtrArray *instances, const Market *market, Listing *listing,
                        Order order) {
    for (guint i = 0; i < instances->len; i++) {
        const Instance *instance = instances->pdata[i];
        if (!has_price(instance))
            continue;
        listing->priced++;
        if ((listing->is_accelerated_only && !(instance->gpus > 0)) ||
            (listing->hides_retired && instance->is_retired && instance != market->current) ||
            !filter_matches(listing->filter, market, instance))
            continue;
        Match match = {instance, order.facet->cell(order.facet, market, instance)};
        g_array_append_val(matches, match);
    }
}

static GArray *find_matches(const Market *market, Listing *listing, Order order) {
    Market untraced = *market;
    untraced.trace = NULL;
    untraced.cost.tree = NULL;
    GArray *matches = g_array_new(FALSE, FALSE, sizeof(Match));
    add_matches(matches, market->plan->book->instances, &untraced, listing, order);
    if (listing->has_machines)
        add_matches(matches, market->plan->book->machines, &untraced, listing, order);
    g_array_sort_with_data(matches, compare_matches, &order);
    return matches;
}

static bool has_retired(const GArray *matches) {
    for (guint i = 0; i < matches->len; i++)
        if (g_array_index(matches, Match, i).instance->is_retired)
            return true;
    return false;
}

/* On screen the price follows the type, its provider and its GPUs, so that 80 columns still show it. */
static void bring_price_forward(GPtrArray *chosen) {
    const Facet *price = facet_find("price", NULL);
    if (g_ptr_array_remove(chosen, (void *)price))
        g_ptr_array_insert(chosen, MIN(3, (int)chosen->len), (void *)price);
}

/* In a report they come last, so that the usual columns keep their places. */
static void add_telling_columns(GPtrArray *chosen, const Listing *listing, const GArray *matches, bool is_on_screen) {
    const Facet *provider = facet_find("provider", NULL);
    if (listing->has_machines && !g_ptr_array_find(chosen, provider, NULL))
        g_ptr_array_insert(chosen, is_on_screen ? 1 : -1, (void *)provider);
    if (listing->has_machines && is_on_screen)
        bring_price_forward(chosen);
    if (!is_on_screen && has_retired(matches))
        choose(chosen, facet_find("status", NULL));
}

static const char *type_note(Arena *arena, const Market *market, const Instance *instance) {
    if (instance->is_retired)
        return "AWS is retiring this family, so it is never chosen or advised.";
    const Offer *offer = instance_is_aws(instance) ? NULL : instance_hour_offer(instance, market->region);
    return offer ? arena_printf(arena, "Priced in %s. AWS's discount and credits do not reach it.", offer->region)
                 : NULL;
}

static void fill_table(Table *table, const Market *market, const GPtrArray *chosen, const GArray *matches, Order order,
                       const Request *request) {
    bool *is_about_gpus = ARENA_NEW(table->arena, bool, chosen->len);
    for (guint i = 0; i < chosen->len; i++) {
        Column column = facet_column(chosen->pdata[i], market);
        is_about_gpus[i] = strstr(column.key, "gpu") || strstr(column.key, "tflop");
        column.sorted = chosen->pdata[i] == order.facet ? order.direction : 0;
        column.optional =
            market->item && !column.sorted && i < G_N_ELEMENTS(item_columns) ? item_columns[i].optional : 0;
        table_add_column(table, column);
    }
    double needed_gb = market->item ? fit_gpu_memory(market->plan, market->item) : 0;
    for (guint i = 0; i < matches->len && headway_step(request->headway, "Pricing type", (int)i + 1, (int)matches->len);
         i++) {
        const Instance *instance = g_array_index(matches, Match, i).instance;
        bool is_too_small = market->item && instance->gpu_memory_gb < needed_gb;
        Row *row = table_add_row(table, row_role(instance == market->current, is_too_small || instance->is_retired));
        row->note = type_note(table->arena, market, instance);
        if (is_too_small)
            row->note = arena_printf(table->arena, "%s needs %g GB on one GPU, and this type has %g.",
                                     market->item->name, needed_gb, instance->gpu_memory_gb);
        bool is_in_view =
            !request->row_count || ((int)i >= request->first_row && (int)i < request->first_row + request->row_count);
        row->id = market_type_id(table->arena, instance);
        for (guint column = 0; column < chosen->len; column++) {
            const Facet *facet = chosen->pdata[column];
            if (is_in_view || facet->group != FACET_ITEM)
                row->cells[column] = facet->cell(facet, market, instance);
            /* "No GPU" reads better as a blank than as a row of zeros and unavailables. */
            if (instance->gpus == 0 && is_about_gpus[column])
                row->cells[column].text = "";
        }
        if (instance->is_retired && request->row_count)
            row->cells[0].text = arena_printf(table->arena, "%s retired", instance->name);
    }
}

static bool build(Report *report, const Request *request, GError **error) {
    Scope settings = screen_settings(request, &catalog_settings, NULL);
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    Market market;
    Order order;
    if (!market_open(&market, report, request, error) ||
        !parse_order(scope_step(&settings, CATALOG_SORT)->text, &order, error) ||
        !choose_columns(chosen, &market, scope_step(&settings, CATALOG_COLUMNS)->text, error))
        return false;
    Listing listing;
    if (!choose_listing(&listing, &market, &settings, request->row_count > 0, error))
        return false;
    if (!market.item && order.facet->group == FACET_ITEM && !request->row_count)
        return fail(error, "sort: %s needs a group; give a plan and --item NAME", order.facet->column.key);
    if (!market.item && order.facet->group == FACET_ITEM)
        order = (Order){facet_find("price", NULL), 1};
    choose(chosen, order.facet);
    g_autoptr(GArray) matches = find_matches(&market, &listing, order);
    if (!scope_has(&settings, CATALOG_COLUMNS))
        add_telling_columns(chosen, &listing, matches, request->row_count > 0);
    const char *text = listing.is_accelerated_only ? "accelerated" : listing.text;
    report->title = market.item ? report_printf(report, "Catalog for %s", market.item->name) : "Catalog";
    report->subtitle = report_printf(report, "%s%s%u of %d · %s", text ? text : "", text ? " · " : "", matches->len,
                                     listing.priced, market.region);
    if (scope_step(&settings, CATALOG_PRICING)->typed)
        report->subtitle = report_printf(report, "%s · %s", report->subtitle, market_pricing_name(&market));
    report_figure(report, "count", "Matching types",
                  cell_number(num_fact(report->trace, matches->len, UNIT_NONE, "types that pass the filter", text)));
    report_figure(report, "first", "First in this order",
                  matches->len ? cell_text(g_array_index(matches, Match, 0).instance->name) : cell_number(num(NAN)));
    Table *table = report_table(report, "instances", "Instance types");
    if (table) {
        table->empty = "No instance type matches this filter. For token prices: mlcostui models";
        fill_table(table, &market, chosen, matches, order, request);
    }
    return true;
}

const Screen catalog_screen = {
    "catalog", "Which instance types are there, and at what price?", .settings = &catalog_settings, .build = build,
    .words = {.starts_empty = true, .flags = FLAGS_CATALOG | FLAG_ITEM, .wants_compute = true}};

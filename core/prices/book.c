#include "core/prices/book.h"

#include "core/base/date_words.h"
#include "core/prices/option_words.h"
#include "core/prices/region.h"
#include "core/prices/unknown.h"

#include <string.h>

const char *const basis_names[] = {"listed", "scaled", "assumed", NULL};

static guint hash_in_any_case(const void *text) {
    guint hash = 0;
    for (const char *at = text; *at; at++)
        hash = hash * 33 + (guchar)(*at | ' ');
    return hash;
}

static gboolean equal_in_any_case(const void *a, const void *b) {
    return g_ascii_strcasecmp(a, b) == 0;
}

Book *book_new(const char *name, Month dated) {
    Book *book = g_new0(Book, 1);
    book->arena = arena_new();
    book->name = arena_strdup(book->arena, name);
    book->dated = dated;
    book->instances = g_ptr_array_new();
    book->clouds = g_ptr_array_new();
    book->machines = g_ptr_array_new();
    book->regions = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    book->instances_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    book->meters_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    book->chips_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    book->chips_by_family = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    book->token_models = g_ptr_array_new();
    book->token_meters = g_hash_table_new(hash_in_any_case, equal_in_any_case);
    book->token_descriptions = g_hash_table_new(g_str_hash, g_str_equal);
    book->warnings = g_ptr_array_new();
    book->sweeps = memo_new();
    return book;
}

void book_free(Book *book) {
    if (!book)
        return;
    g_ptr_array_unref(book->instances);
    g_ptr_array_unref(book->clouds);
    g_ptr_array_unref(book->machines);
    g_ptr_array_unref(book->regions);
    g_hash_table_unref(book->instances_by_name);
    g_hash_table_unref(book->meters_by_name);
    g_hash_table_unref(book->chips_by_name);
    g_hash_table_unref(book->chips_by_family);
    g_ptr_array_unref(book->token_models);
    g_hash_table_unref(book->token_meters);
    g_hash_table_unref(book->token_descriptions);
    g_ptr_array_unref(book->warnings);
    memo_free(book->sweeps);
    arena_free(book->arena);
    g_free(book);
}

/* Few distinct words recur over many rows. */
static const char *word(const char *text) {
    return g_intern_string(text ? text : "");
}

void book_add_chip(Book *book, const Chip *chip) {
    Chip *copy = arena_copy(book->arena, chip, sizeof *chip);
    copy->name = word(chip->name);
    copy->maker = word(chip->maker);
    copy->speed_note = word(chip->speed_note);
    copy->efficiency_note = word(chip->efficiency_note);
    g_hash_table_insert(book->chips_by_name, (char *)copy->name, copy);
}

static Offer *find_offer(Offer *offer, Service service, const char *region) {
    while (offer && (offer->service != service || offer->region != region))
        offer = offer->next;
    return offer;
}

void book_add_region(Book *book, const char *region) {
    region = word(region);
    guint at = 0;
    while (at < book->regions->len && strcmp(book->regions->pdata[at], region) < 0)
        at++;
    if (at == book->regions->len || book->regions->pdata[at] != region)
        g_ptr_array_insert(book->regions, (int)at, (char *)region);
}

static GHashTable *meters_of(const Book *book, Service service) {
    return service_table[service].sells_tokens ? book->token_meters : book->meters_by_name;
}

static Offer *offer_for(Book *book, const PriceRow *row) {
    Instance *instance = row->unit ? NULL : g_hash_table_lookup(book->instances_by_name, row->name);
    if (!row->unit && !instance) {
        Instance bare = instance_unknown(row->name);
        book_add_instance(book, &bare);
        instance = g_hash_table_lookup(book->instances_by_name, row->name);
    }
    Offer *first = instance ? instance->offers : g_hash_table_lookup(meters_of(book, row->service), row->name);
    const char *region = word(row->region);
    Offer *offer = find_offer(first, row->service, region);
    if (offer)
        return offer;
    offer = ARENA_NEW(book->arena, Offer, 1);
    *offer = (Offer){.service = row->service,
                     .region = region,
                     .name = instance ? instance->name : word(row->name),
                     .unit = instance ? "hour" : word(row->unit),
                     .instance = instance,
                     .next = first};
    if (instance)
        instance->offers = offer;
    else
        g_hash_table_insert(meters_of(book, row->service), (char *)offer->name, offer);

    return offer;
}

void book_add_price(Book *book, const PriceRow *row) {
    Offer *offer = offer_for(book, row);
    book_add_region(book, row->region);
    Price *price = arena_copy(book->arena, &row->price, sizeof row->price);
    price->book = word(price->book);
    price->source = word(price->source);
    price->as_of = word(price->as_of);
    price->offer = offer;
    Price **place = &offer->prices;
    for (Price **link = place; *link;) {
        Price *old = *link;
        if (old->option == price->option && (old->book != price->book || old->tier_from == price->tier_from)) {
            *link = old->next;
            continue;
        }
        link = &old->next;
        if (old->option < price->option || (old->option == price->option && old->tier_from < price->tier_from))
            place = link;
    }
    price->next = *place;
    *place = price;
}

void book_fill_offer(Book *book, const PriceRow *row, Price *prices, int count) {
    Offer *offer = offer_for(book, row);
    Price **link = &offer->prices;
    for (Price *price = prices; price < prices + count; price++) {
        while (*link && (*link)->option < price->option)
            link = &(*link)->next;
        if (*link && (*link)->option == price->option)
            continue;
        price->offer = offer;
        price->next = *link;
        *link = price;
        link = &price->next;
    }
}

const Instance *book_instance(const Book *book, const char *name, GError **error) {
    const Instance *instance = g_hash_table_lookup(book->instances_by_name, name);
    if (instance)
        return instance;
    g_autofree char *lower = g_ascii_strdown(name, -1);
    const char *bare = instance_name_is_ml(lower) ? lower + strlen(ML_PREFIX) : lower;
    instance = g_hash_table_lookup(book->instances_by_name, bare);
    if (!instance && error)
        instance_fail_unknown(book, name, error);
    return instance;
}

const char *book_region(const Book *book, const char *name, GError **error) {
    const char *const *regions = (const char *const *)book->regions->pdata;
    for (guint i = 0; i < book->regions->len; i++)
        if (g_ascii_strcasecmp(regions[i], name) == 0)
            return regions[i];
    g_autofree char *list = g_strjoinv(", ", (char **)regions);
    fail(error, "%s has no prices in \"%s\"; it covers %s", book->name, name, list);
    return NULL;
}

const Offer *instance_offer(const Instance *instance, Service service, const char *region) {
    return find_offer(instance->offers, service, region);
}

const Offer *instance_hour_offer(const Instance *instance, const char *region) {
    if (!instance->usual_offer)
        return find_offer(instance->offers, SERVICE_EC2, region);
    const Offer *offer = find_offer(instance->offers, instance->usual_offer->service, region);
    return offer ? offer : instance->usual_offer;
}

const Offer *book_meter(const Book *book, Service service, const char *region, const char *meter) {
    return find_offer(g_hash_table_lookup(meters_of(book, service), meter), service, region);
}

const Price *offer_price(const Offer *offer, Option option) {
    const Price *price = offer ? offer->prices : NULL;
    while (price && !option_allows(option, price->option))
        price = price->next;
    return price;
}

const Price *price_next_tier(const Price *price) {
    return price->next && price->next->option == price->option ? price->next : NULL;
}

Num price_traced(const Price *price, Trace *trace) {
    static const char *const bases[] = {"listed", "scaled from another size of the family", "assumed"};
    static const char *const rules[][2] = {
        [RULE_SHARE] = {"listed for the family, as a share of on-demand", "scaled from a share of on-demand"},
        [RULE_RESERVATION] = {"listed for the matching reservation, which costs the same",
                              "scaled from the matching reservation"},
        [RULE_PAYMENT] = {"", "scaled from another payment, by AWS's usual step"},
        [RULE_TOKENS] = {"", "scaled by the model's input or output price"}};
    if (!price)
        return num_fact(trace, NAN, UNIT_PRICE, "price", "the book has none");
    const Offer *offer = price->offer;
    const char *basis = price->rule ? rules[price->rule][price->basis != BASIS_LISTED] : bases[price->basis];
    const ServiceInfo *service = &service_table[offer->service];
    const char *label = NULL;
    if (offer->instance)
        label = arena_concat(trace, service_type_prefix(offer->service), offer->name, " ", option_phrase(price->option),
                             NULL);
    else if (service->sells_tokens)
        label = arena_concat(trace, offer->name, " price", NULL);
    else
        label = arena_concat(trace, service->key, " ", offer->name, " price", NULL);
    const char *note = arena_concat(trace, "per ", offer->unit, " in ", offer->region,
                                    price->is_inherited ? "; inherited from book " : "; book ", price->book, "; ",
                                    basis, *price->as_of ? ", " : "", date_words(price->as_of).text,
                                    *price->source ? "; source: " : "", price->source, NULL);
    return num_leaf(trace, (Expr){.op = EXPR_PRICE,
                                  .unit = UNIT_PRICE,
                                  .value = price_usd(price),
                                  .estimated = price->basis != BASIS_LISTED,
                                  .label = label,
                                  .note = note,
                                  .origin = price});
}

/* "; it is sold in A, B, C and 4 more", nearest first, if the book has the type only in other regions. */
static void name_selling_regions(GString *text, const Instance *instance, const char *region) {
    enum { MOST_NAMED = 5 };
    guint64 set = instance->sold_in;
    for (const Offer *offer = instance->offers; offer; offer = offer->next)
        if (offer->service == SERVICE_EC2 && offer_price(offer, OPTION_ON_DEMAND))
            set |= region_bit(offer->region);
    if (set & region_bit(region))
        return;
    g_autoptr(GPtrArray) regions = region_nearest(set, region);
    for (guint i = 0; i < MIN(regions->len, MOST_NAMED); i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "; it is sold in ", (const char *)regions->pdata[i]);
    if (regions->len > MOST_NAMED)
        g_string_append_printf(text, " and %u more", regions->len - MOST_NAMED);
}

/* Each term is named once, whichever payments it has: its short code takes the first of them. */
static void name_other_options(GString *text, const Offer *offer, Option missing) {
    bool is_named[OPTION_COUNT] = {false};
    for (const Price *price = offer ? offer->prices : NULL; price; price = price->next) {
        Option option = price->option;
        Option term = option_has_term(option)
                          ? option_with_term(option_program(option), option_years(option), PAYMENT_ANY)
                          : option;
        option = option_allows(term, missing) ? option : term;
        if (!is_named[option])
            g_string_append_printf(text, "%s%s", text->len ? ", " : "; it has ", option_phrase_and_code(option).text);
        is_named[option] = true;
    }
}

bool book_fail_missing(const Book *book, Service service, const char *region, const char *name, Option option,
                       GError **error) {
    if (!error)
        return false;
    const Instance *instance = g_hash_table_lookup(book->instances_by_name, name);
    const Offer *offer = instance ? instance_offer(instance, service, region) : book_meter(book, service, region, name);
    g_autoptr(GString) others = g_string_new(NULL);
    name_other_options(others, offer, option);
    if (instance)
        name_selling_regions(others, instance, region);
    g_autofree char *missing =
        g_strdup_printf("no %s price for %s%s%s in %s%s", option_phrase_and_code(option).text,
                        instance ? "" : service_table[service].key, instance ? "" : " ", name, region, others->str);
    fail(error, "%s has %s. For more prices, run: mlcostui prices update", book->name, missing);
    return fail_in_brief(error, missing);
}

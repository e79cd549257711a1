#include "core/items/transfer/transfer.h"

#include <string.h>

#include "core/billing/billing.h"
#include "core/items/own_rate.h"
#include "core/prices/region.h"

const char *const route_names[] = {"internet", "cross-zone", "cross-region", "same-zone", "via-s3", NULL};
static const char *const route_help[] = {
    "Out to the internet; inbound is free", "Between zones, paid at both ends", "To another region",
    "Within a zone, which is free",         "Between zones, as objects in S3",  NULL};

/* The regions that the book has a price to. */
static void list_destinations(const Scope *scope, ChoiceTaker take, void *data) {
    g_autoptr(GPtrArray) codes = g_ptr_array_new();
    region_list(codes, false);
    for (guint i = 0; i < codes->len; i++) {
        const char *code = codes->pdata[i];
        if (book_meter(scope->plan->book, SERVICE_TRANSFER, scope_region(scope), label_printf("to-%s", code).text))
            take(data, code, region_location(code));
    }
}

static const Allowance free_egress = {"free GB to the internet", 100};

static const Field fields[TRANSFER_FIELD_COUNT] = {
    ITEM_FIELDS,
    [TRANSFER_ROUTE] = {"route", "Route", "Where the data goes.", FIELD_CHOICE, .fallback = "internet",
                        .choices = route_names, .choice_help = route_help},
    [TRANSFER_SIZE] = {"size", "Size a month", "Data delivered a month, such as 500 GB or 20 TB.", FIELD_NUMBER,
                       FIELD_DEMAND, .unit = UNIT_GB, .max = 1e12, .step = 100, .starter = "1 TB"},
    [TRANSFER_DESTINATION] = {"destination", "To region",
                              "Where cross-region data goes. Empty: us-west-2, or from there us-east-1.", FIELD_TEXT,
                              .unset = "us-west-2", .list_choices = list_destinations},
    [TRANSFER_OBJECT_SIZE] = {"object_size", "Object size", "The mean size of an object, if the data went through S3.",
                              FIELD_NUMBER, FIELD_ABOVE_MIN, UNIT_GB, 0, 5120, 0x1p-7, .fallback = "16 MB"},
    [TRANSFER_STAGED] = {"staged", "Time in S3", "Hours that an object would stay in S3 before it is deleted.",
                         FIELD_NUMBER, FIELD_ABOVE_MIN, UNIT_HOURS, 0, 1e5, 12, .fallback = "24 h"},
    [TRANSFER_READERS] = {"readers", "Readers", "How many times each object is delivered; S3 stores it once.",
                          FIELD_NUMBER, .min = 1, .max = 1e9, .step = 1, .fallback = "1"},
};

Num transfer_gb(const Scope *scope) {
    return num_mul(scope_number(scope, TRANSFER_SIZE), scope_growth(scope));
}

Label transfer_destination(const Scope *scope) {
    const char *usual = strcmp(scope_region(scope), "us-west-2") == 0 ? "us-east-1" : "us-west-2";
    Label region = label_printf(
        "%s", scope_has(scope, TRANSFER_DESTINATION) ? scope_step(scope, TRANSFER_DESTINATION)->text : usual);
    for (char *letter = region.text; *letter; letter++)
        *letter = g_ascii_tolower(*letter);
    return region;
}

void transfer_add_cross_zone(const Scope *scope, Num gb, UsageList *list) {
    Num ends = num_fact(scope->trace, 2, UNIT_NONE, "ends", "the sender and the receiver each pay");
    usage_add_meter(list, scope, SERVICE_TRANSFER, "cross-zone", num_mul(gb, ends));
}

const Allowance *transfer_allowance(const Usage *usage) {
    if (usage->service != SERVICE_TRANSFER || strcmp(usage->meter, "internet") != 0)
        return NULL;
    return g_str_has_prefix(usage->region, "us-gov-") || g_str_has_prefix(usage->region, "cn-") ? NULL : &free_egress;
}

static void add_internet(const Scope *scope, Num gb, UsageList *list) {
    Usage *usage = usage_add_meter(list, scope, SERVICE_TRANSFER, "internet", gb);
    usage->allowance = transfer_allowance(usage);
}

static bool add_cross_region(const Scope *scope, Num gb, UsageList *list, GError **error) {
    Label region = transfer_destination(scope);
    if (strcmp(region.text, scope_region(scope)) == 0)
        return scope_fail(scope, TRANSFER_DESTINATION, error, "the data starts in %s; within a region, use cross-zone",
                          region.text);
    const char *meter = arena_printf(list->arena, "to-%s", region.text);
    usage_add_meter(list, scope, SERVICE_TRANSFER, meter, gb)->field = TRANSFER_DESTINATION;
    return true;
}

/* Traffic between S3 and any zone of its region is free, so only requests and storage are paid. */
static void add_requests(const Scope *scope, Num gb, UsageList *list) {
    Num gets = num_named(num_div(gb, scope_number(scope, TRANSFER_OBJECT_SIZE)), UNIT_NONE, "objects delivered");
    usage_add_meter(list, scope, SERVICE_S3, "standard-put", num_div(gets, scope_number(scope, TRANSFER_READERS)));
    usage_add_meter(list, scope, SERVICE_S3, "standard-get", gets);
}

static void add_holding(const Scope *scope, Num gb, UsageList *list) {
    Num month = num_month_hours(scope->trace);
    Num written = num_div(gb, scope_number(scope, TRANSFER_READERS));
    Num held = num_mul(written, num_div(scope_number(scope, TRANSFER_STAGED), month));
    usage_add_meter(list, scope, SERVICE_S3, "standard", num_named(held, UNIT_GB, "held on average"));
}

static bool add_route(const Scope *scope, Route route, UsageList *list, GError **error) {
    Num gb = transfer_gb(scope);
    if (route == ROUTE_CROSS_REGION)
        return add_cross_region(scope, gb, list, error);
    if (route == ROUTE_INTERNET) {
        add_internet(scope, gb, list);
    } else if (route == ROUTE_CROSS_ZONE) {
        transfer_add_cross_zone(scope, gb, list);
    } else if (route == ROUTE_VIA_S3) {
        add_holding(scope, gb, list);
        add_requests(scope, gb, list);
    } else {
        Num price = num_fact(scope->trace, 0, UNIT_PRICE, "price in one zone", "free over private addresses");
        own_rate_add(list, scope, SERVICE_TRANSFER, "same-zone", gb, price);
    }
    return true;
}

static bool usage(const Scope *scope, UsageList *list, GError **error) {
    return add_route(scope, transfer_route(scope), list, error);
}

Num transfer_cost(const Scope *scope, Route route, const UsageList *others, Arena *arena, GError **error) {
    UsageList list = {arena};
    return add_route(scope, route, &list, error) ? billing_quote_beside(scope, &list, others, error) : num(NAN);
}

const char *transfer_mismatch(const Scope *scope, Route route) {
    Route own = transfer_route(scope);
    if (route == own)
        return NULL;
    if (route == ROUTE_INTERNET)
        return "leaves AWS";
    if (own == ROUTE_INTERNET)
        return "stays in AWS";
    if (route == ROUTE_CROSS_REGION)
        return "other region";
    if (own == ROUTE_CROSS_REGION)
        return "same region";
    return route == ROUTE_SAME_ZONE ? "needs one zone" : NULL;
}

Staging transfer_staging(const Scope *scope, const UsageList *others, Arena *arena) {
    UsageList requests = {arena};
    UsageList holding = {arena};
    add_requests(scope, transfer_gb(scope), &requests);
    add_holding(scope, transfer_gb(scope), &holding);
    Staging staging = {
        num_named(transfer_cost(scope, ROUTE_CROSS_ZONE, others, arena, NULL), UNIT_USD, "crossing zones"),
        num_named(billing_quote_beside(scope, &requests, others, NULL), UNIT_USD, "S3 requests"),
        num_named(billing_quote_beside(scope, &holding, others, NULL), UNIT_USD, "S3 storage")};
    Num for_requests = num_sub(staging.crossing, staging.holding);
    Num for_holding = num_sub(staging.crossing, staging.requests);
    staging.least_object_gb =
        for_requests.value > 0
            ? num_mul(scope_number(scope, TRANSFER_OBJECT_SIZE), num_div(staging.requests, for_requests))
            : num_fact(scope->trace, NAN, UNIT_GB, "break-even", "no object size makes S3 cheaper");
    staging.most_hours = for_holding.value > 0
                             ? num_mul(scope_number(scope, TRANSFER_STAGED), num_div(for_holding, staging.holding))
                             : num_fact(scope->trace, NAN, UNIT_HOURS, "break-even", "no stay is short enough");
    return staging;
}

double staging_cost_at(const Scope *scope, const Staging *staging, double object_gb) {
    return staging->holding.value +
           staging->requests.value * scope_number(scope, TRANSFER_OBJECT_SIZE).value / object_gb;
}

static bool suggest(const Scope *scope, Arena *arena, Suggestion *other) {
    if (scope->item->values[TRANSFER_ROUTE].count > 1)
        return false;
    if (transfer_route(scope) == ROUTE_VIA_S3) {
        *other = (Suggestion){TRANSFER_ROUTE, route_names[ROUTE_CROSS_ZONE], "Cross zones directly",
                              "S3's requests and storage cost more than the traffic would.",
                              "Both ends must run at once, and no copy is kept."};
        return true;
    }
    *other = (Suggestion){TRANSFER_ROUTE, route_names[ROUTE_VIA_S3], "Go through S3",
                          "Traffic to and from S3 is free within a region.",
                          "Data arrives later and as whole objects, and a NAT gateway on the way would charge for it."};
    /* Only an item that gives an object size is known to be files, and not a stream. */
    return transfer_route(scope) == ROUTE_CROSS_ZONE && scope_step(scope, TRANSFER_OBJECT_SIZE)->typed;
}

static Label summary(const Scope *scope) {
    return label_printf("%s %s", format_size(scope_number(scope, TRANSFER_SIZE).value).text,
                        route_names[transfer_route(scope)]);
}

static bool crosses_regions(const Scope *scope) {
    return scope_index(scope, TRANSFER_ROUTE) == ROUTE_CROSS_REGION;
}

static const FormPart form[] = {
    {"What", FORM_FIELDS(TRANSFER_ROUTE, TRANSFER_SIZE)},
    {"What", FORM_FIELDS(TRANSFER_DESTINATION), .applies = crosses_regions},
    {"Via S3", FORM_MORE(TRANSFER_OBJECT_SIZE, TRANSFER_STAGED, TRANSFER_READERS)},
    {0},
};

const Kind transfer_kind = {.key = "transfer",
                            .label = "Data transfer",
                            .help = "Traffic to the internet, or between zones or regions.",
                            .role = KIND_ITEM,
                            FIELD_TABLE(fields),
                            .form = form,
                            .usage = usage,
                            .summary = summary,
                            .suggest = suggest};

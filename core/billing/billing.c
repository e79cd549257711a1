#include "core/billing/billing.h"

#include <string.h>

#include "core/plan/settings.h"
#include "core/prices/option_words.h"

void biller_start(Biller *biller, const Scope *scope, Arena *arena) {
    biller->settings = scope_settings(scope);
    biller->discount_factor = num_one_minus(scope_number(&biller->settings, PLAN_DISCOUNT));
    biller->fx = scope_number(&biller->settings, PLAN_FX);
    biller->arena = arena;
    biller->pool_count = 0;
}

static Pool *find_pool(const Biller *biller, const void *key) {
    for (int i = 0; i < biller->pool_count; i++)
        if (biller->pools[i].key == key)
            return &biller->pools[i];
    return NULL;
}

static void add_to_pool(Biller *biller, const void *key, Num quantity) {
    Pool *pool = find_pool(biller, key);
    if (pool) {
        pool->quantity = num_add(pool->quantity, quantity);
        return;
    }
    if (biller->pool_count == biller->pool_capacity) {
        biller->pool_capacity = MAX(4, biller->pool_capacity * 2);
        Pool *pools = ARENA_NEW(biller->arena, Pool, biller->pool_capacity);
        if (biller->pool_count)
            memcpy(pools, biller->pools, sizeof(Pool) * (size_t)biller->pool_count);
        biller->pools = pools;
    }
    biller->pools[biller->pool_count++] = (Pool){key, quantity};
}

/* The quantity less this line's share of a free allowance. */
static Num billable(const Biller *biller, const Usage *usage, Trace *trace) {
    const Pool *pool = usage->allowance ? find_pool(biller, usage->allowance) : NULL;
    if (!pool || pool->quantity.value == 0)
        return usage->quantity;
    Num free =
        num_fact(trace, usage->allowance->quantity, UNIT_NONE, usage->allowance->label, "a month, for the whole plan");
    if (pool->quantity.value != usage->quantity.value)
        free = num_mul(free, num_div(usage->quantity, num_named(pool->quantity, UNIT_NONE, "all use that shares it")));
    return num_named(num_max(num_sub(usage->quantity, free), num(0)), UNIT_NONE, "billable quantity");
}

static bool is_tiered(const Usage *usage) {
    return !usage->has_own_price && !usage->instance && usage->offer && price_next_tier(usage->offer->prices);
}

void biller_pool(Biller *biller, const UsageList *lists, int count) {
    /* Allowances come off first; the tiers count what is left. */
    for (int tiers = 0; tiers <= 1; tiers++)
        for (const UsageList *list = lists; list < lists + count; list++)
            for (const Usage *usage = list->lines; usage < list->lines + list->count; usage++) {
                if (!tiers && usage->allowance)
                    add_to_pool(biller, usage->allowance, usage->quantity);
                if (tiers && is_tiered(usage))
                    add_to_pool(biller, usage->offer, billable(biller, usage, biller->settings.trace));
            }
}

/* Tiers are marginal and pooled, so every line in the pool pays the pool's mean price. */
static Num blended_price(const Price *first, Num pooled, bool every_tier, Trace *trace) {
    const Price *second = first ? price_next_tier(first) : NULL;
    bool is_in_first = !second || pooled.value <= second->tier_from;
    if (is_in_first && !(second && every_tier && pooled.value > 0))
        return price_num(first, trace);
    pooled = num_named(pooled, UNIT_NONE, "the plan's quantity");
    Num cost = num(0);
    for (const Price *tier = first; tier && (every_tier || tier->tier_from < pooled.value);
         tier = price_next_tier(tier)) {
        const Price *next = price_next_tier(tier);
        Num top = next ? num_min(pooled, num(next->tier_from)) : pooled;
        Num within = num_sub(top, num(tier->tier_from));
        Num part = num_mul(every_tier ? num_max(within, num(0)) : within, price_num(tier, trace));
        cost =
            num_add(cost, num_named(part, UNIT_USD,
                                    NUM_LABEL(part, "tier from %s", format_compact(tier->tier_from, UNIT_NONE).text)));
    }
    Num mean = num_div(cost, pooled);
    if (is_in_first)
        mean.value = price_usd(first); /* to the last bit */
    return num_named(mean, UNIT_PRICE, "mean price over the tiers");
}

TRACE_SPECIALIZED Num book_price(const Biller *biller, const Usage *usage, const Price *price, Trace *trace) {
    const Pool *pool = biller->pool_count ? find_pool(biller, usage->offer) : NULL;
    return pool ? num_under(trace, blended_price(price, pool->quantity, biller->every_tier, trace))
                : price_num(price, trace);
}

/* What the line would cost on demand. Where the book cannot say, what it costs as it is. */
static Num list_cost(const Usage *usage, Num quantity, Num cost, Trace *trace) {
    if (usage->charge == CHARGE_COVERED)
        return num_mul(num_mul(quantity, price_num(offer_price(usage->offer, OPTION_ON_DEMAND), trace)), usage->markup);
    bool is_quoted = usage->has_own_price && !option_has_term(usage->option);
    if (is_quoted || (usage->option == OPTION_ON_DEMAND && (usage->instance || !usage->list_offer)))
        return cost;
    const Price *price = offer_price(usage->list_offer ? usage->list_offer : usage->offer, OPTION_ON_DEMAND);
    if (!price)
        return cost;
    Num listed = num_mul(quantity, price_num(price, trace));
    return usage->list_offer ? listed : num_mul(listed, usage->markup);
}

TRACE_SPECIALIZED void fill_charge(const Biller *biller, const Usage *usage, Charge *charge, Trace *trace) {
    Num price =
        num_under(trace, usage->has_own_price ? usage->own_price : book_price(biller, usage, charge->price, trace));
    if (usage->option == OPTION_SPOT && !usage->has_own_price)
        price.value *= 1 + biller->settings.plan->spot_shift;
    Num quantity = num_under(trace, usage->allowance ? billable(biller, usage, trace) : usage->quantity);
    Num markup = usage->charge == CHARGE_COVERED ? num(1) : num_under(trace, usage->markup);
    Num gross = num_mul(num_mul(quantity, price), markup);
    Num fx = num_under(trace, biller->fx);
    Num discounted =
        usage_has_term(usage, TERM_DISCOUNT) ? num_mul(gross, num_under(trace, biller->discount_factor)) : gross;
    Num net = num_mul(discounted, fx);
    bool is_fee = charge_is_fee(usage->charge);
    charge->unit_price = price.value * markup.value;
    charge->amounts[VIEW_AMORTIZED] = is_fee ? num(0) : net;
    if (biller->amortized_only)
        return;
    Num idle = num_under(trace, usage->idle);
    charge->amounts[VIEW_CASH] = usage->charge == CHARGE_USAGE || is_fee ? net : num(0);
    charge->amounts[VIEW_LIST] = is_fee || usage->charge == CHARGE_UNUSED
                                     ? num(0)
                                     : num_mul(num_under(trace, list_cost(usage, quantity, gross, trace)), fx);
    charge->amounts[VIEW_IDLE] = is_fee || (idle.value == 0 && !idle.tree) ? num(0) : num_mul(net, idle);
}

bool billing_fail_missing(const Book *book, const Usage *usage, GError **error) {
    bool is_ml = service_table[usage->service].is_ml;
    if (is_ml && usage->instance && option_program(usage->option) == PROGRAM_MSP)
        return fail(error,
                    "%s has no %s price for ml.%s: no SageMaker Savings Plan rate is known for it; set msp_discount to "
                    "the share off in your offer, or run: mlcostui prices update",
                    book->name, option_phrase_and_code(usage->option).text, usage->meter) ||
               fail_in_brief(error, "no SageMaker Savings Plan rate is known");
    if (usage->option == OPTION_CAPACITY_BLOCK && usage->offer)
        return fail(error,
                    "%s has no capacity-block price for %s in %s: AWS sells blocks of only some P and Trn types, in "
                    "some regions; choose another type, region or pricing, or set gpu_rate to a quote",
                    book->name, usage->meter, usage->region) ||
               fail_in_brief(error, "no Capacity Block price");
    return book_fail_missing(book, is_ml ? SERVICE_EC2 : usage->service, usage->region, usage->meter, usage->option,
                             error);
}

bool biller_charge(const Biller *biller, const Scope *scope, const Usage *usage, Charge *charge, GError **error) {
    charge->price = usage->has_own_price ? NULL : offer_price(usage->offer, usage->option);
    if (!usage->has_own_price && !charge->price) {
        billing_fail_missing(scope->plan->book, usage, error);
        item_fail_at(scope->plan, scope->item, usage->field, error);
        return false;
    }
    if (scope->trace)
        fill_charge(biller, usage, charge, scope->trace);
    else
        fill_charge(biller, usage, charge, NULL);
    return true;
}

Label charge_label(const UsageList *list, int line, const Charge *charge) {
    const Usage *usage = &list->lines[line];
    if (usage->is_on_fleet)
        return label_printf("on fleet");
    const char *rate = service_table[usage->service].sells_tokens ? strrchr(usage->meter, ' ') : NULL;
    if (rate)
        return label_printf("%s", rate + 1);
    if (usage->charge == CHARGE_USAGE && (!usage->instance || !charge->price))
        return label_printf("%s", usage->meter);
    const char *how =
        usage->charge == CHARGE_USAGE ? option_phrase(charge->price->option) : charge_names[usage->charge];
    for (const Usage *other = list->lines; usage->instance && other < list->lines + list->count; other++)
        if (other->instance && other->instance != usage->instance)
            return label_printf("%s %s", usage->instance->name, how);
    for (const Usage *other = list->lines; usage->schedule && other < list->lines + list->count; other++)
        if (other->instance && other->schedule != usage->schedule && !charge_is_fee(other->charge))
            return label_printf("%s %d h a week", how, usage->schedule->hours);
    return label_printf("%s", how);
}

Num billing_quote(const Scope *scope, const UsageList *list, GError **error) {
    return billing_quote_beside(scope, list, NULL, error);
}

Num billing_quote_beside(const Scope *scope, const UsageList *list, const UsageList *others, GError **error) {
    Pool pools[8];
    Biller biller = {.pools = pools, .pool_capacity = G_N_ELEMENTS(pools), .amortized_only = true};
    biller_start(&biller, scope, list->arena);
    biller.fx = num(1);
    if (others)
        biller_pool(&biller, (const UsageList[]){*list, *others}, 2);
    else
        biller_pool(&biller, list, 1);
    Num total = num(0);
    for (const Usage *usage = list->lines; usage < list->lines + list->count; usage++) {
        Charge charge;
        if (!biller_charge(&biller, scope, usage, &charge, error))
            return num(NAN);
        Num amount = charge.amounts[VIEW_AMORTIZED];
        total = num_add(total, list->count > 1
                                   ? num_named(amount, UNIT_USD,
                                               NUM_LABEL(amount, "%s part",
                                                         charge_label(list, (int)(usage - list->lines), &charge).text))
                                   : amount);
    }
    return total;
}

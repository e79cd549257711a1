/* The list of ways, and what can be said against each before it is costed. */
#include "core/analysis/capacity/edits.h"
#include "core/base/date_words.h"
#include "core/base/text.h"
#include "core/items/block.h"
#include "core/items/commitment/commitment.h"
#include "core/items/fleet/fleet.h"
#include "core/items/other/other.h"
#include "core/items/training/training.h"
#include "core/plan/billed.h"
#include "core/prices/instance.h"

static const char NOT_INTERRUPTIBLE[] = "work is not interruptible";

/* Every way runs for the same days, but a block is booked for a length that AWS sells. A quoted block may have no
 * length but its months, which without the quote would count 730 hours each. */
static void keep_days(const Lister *lister, Way *way) {
    FleetDays days = fleet_days(&lister->scope);
    bool is_block = way->option == OPTION_CAPACITY_BLOCK;
    double length = is_block ? block_days_booked(days.count) : days.count;
    if (length != days.count || !scope_has(&lister->scope, FLEET_BLOCK_DAYS))
        way_set_field(lister, way, FLEET_BLOCK_DAYS, format_plain(length, UNIT_NONE).text);
    if (is_block && days.count > BLOCK_MOST_DAYS)
        way->failure = arena_printf(lister->arena,
                                    "AWS sells no block of %d days; to compare blocks, split it into fleets of %d "
                                    "days at most",
                                    days.count, BLOCK_MOST_DAYS);
    if (!is_block || fleet_is_block(&lister->scope))
        return;
    way_set_field(lister, way, FLEET_BLOCK_PAID, "");
    if (month_of_day(days.first) < plan_first_unbilled(lister->need->plan))
        way->failure = "too late to book: its days have begun";
}

/* A way that begins as plain EC2 on demand, on `machine`. The pointer lasts until the next one is added. */
static Way *add_way(const Lister *lister, Way named, const Instance *machine) {
    static const FieldRole cleared[] = {ROLE_PRICING,  ROLE_PLATFORM, ROLE_RATE,       ROLE_GPU_RATE,
                                        ROLE_PROVIDER, ROLE_ON_FLEET, ROLE_BLOCK_PRICE};
    g_array_append_val(lister->ways, named);
    Way *way = &g_array_index(lister->ways, Way, lister->ways->len - 1);
    for (size_t i = 0; i < G_N_ELEMENTS(cleared); i++)
        way_set_role(lister, way, cleared[i], "");
    if (way->option == OPTION_SPOT || way->option == OPTION_CAPACITY_BLOCK)
        way_set_role(lister, way, ROLE_PRICING, option_names[way->option]);
    if (lister->need->days)
        keep_days(lister, way);
    way->leaves_sagemaker = lister->need->is_managed && way->type != WAY_MANAGED;
    if (machine)
        way_set_machine(lister, way, machine);
    else
        way->failure = arena_printf(lister->arena, "no %s for sale", lister->need->instance->chip_name);
    return way;
}

static void check_term(const Lister *lister, Way *way) {
    const Need *need = lister->need;
    Month ends = need->first + way->term_months - 1;
    if (ends <= need->last)
        return;
    const char *what = need->last == plan_last_month(need->plan) ? "plan" : "need";
    way->objection = arena_printf(lister->arena, "outlasts the %s by %d mo", what, ends - need->last);
    way->advice = arena_printf(lister->arena, "It is owed through %s, and the %s ends in %s.%s", month_name(ends).text,
                               what, month_name(need->last).text,
                               ends > plan_last_month(need->plan) ? " Only the plan's months are counted." : "");
}

static void add_hourly(const Lister *lister) {
    const Instance *type = lister->need->aws_type;
    add_way(lister, (Way){WAY_ON_DEMAND, "on-demand", "On demand", "AWS on demand", .drawback = "capacity not assured"},
            type);
    Way *spot = add_way(lister,
                        (Way){WAY_SPOT, "spot", "Spot", "AWS spot", OPTION_SPOT, .drawback = "can be reclaimed",
                              .advice = "AWS can take it back at two minutes' notice, and its price moves."},
                        type);
    if (!scope_index(&lister->scope, kind_role(lister->need->item->kind, ROLE_INTERRUPTIBLE))) {
        spot->objection = NOT_INTERRUPTIBLE;
        spot->advice = "AWS can take it back at two minutes' notice; set Interruptible if that is all right.";
    }
}

/* AWS takes a Savings Plan's commitment in tenths of a cent. As in Commit, the last tenth is bought only if it costs
 * less than the usage that it covers would on demand. */
static double hourly_commitment(double usd, double price_share) {
    return fmax(ceil(usd * 1000 - price_share), 1) / 1000;
}

static void add_commitment(const Lister *lister, Way *way, const Price *price, const Price *on_demand) {
    const Need *need = lister->need;
    double price_share = price_usd(price) / price_usd(on_demand);
    double level = need_steady_level(need, price_share);
    double count = ceil(level * (need->aws_type == need->instance ? 1 : need->instance->gpus / need->aws_type->gpus));
    Commitment commitment = {way->option, need->region, .size = count, .first = need->first};
    if (option_is_reservation(way->option))
        commitment.instance = need->aws_type;
    else
        commitment.size = hourly_commitment(count * price_usd(price), price_share);
    way->is_upfront_estimated = price->basis != BASIS_LISTED;
    if (option_tie(way->option) == TIED_TO_FAMILY)
        commitment.family = instance_family(need->aws_type);
    g_autoptr(Document) scratch = document_new();
    g_autofree char *name = way_name_for(lister, &commitment_kind, way->key);
    Section *section = document_add(scratch, &commitment_kind, way->key, NULL);
    commitment_write(&commitment, section);
    for (int i = 0; i < section_count(section); i++)
        way_add_entry(lister, way, &commitment_kind, name, section_at(section, i)->key, section_at(section, i)->value);
    way->advice =
        arena_printf(lister->arena, "Buys %s, owed whether it is used or not.", commitment_words(&commitment).text);
}

static void add_term(const Lister *lister, Option option) {
    static const struct {
        const char *name, *words, *drawback;
    } programs[PROGRAM_COUNT] = {
        [PROGRAM_RI] = {"Reserved", "reservation", "tied to this type"},
        [PROGRAM_CRI] = {"Convertible", "convertible reservation", "tied to this region"},
        [PROGRAM_CSP] = {"Compute SP", "Compute Savings Plan", "capacity not assured"},
        [PROGRAM_ISP] = {"Instance SP", "Instance Savings Plan", "tied to this family"},
    };
    static const char *const payments[] = {[PAYMENT_NONE] = "", [PAYMENT_PARTIAL] = " part", [PAYMENT_ALL] = " all"};
    const Need *need = lister->need;
    Program program = option_program(option);
    int years = option_years(option);
    Way *way = add_way(
        lister,
        (Way){WAY_TERM, option_names[option],
              arena_printf(lister->arena, "%s %dy%s", programs[program].name, years, payments[option_payment(option)]),
              arena_printf(lister->arena, "a %d-year %s", years, programs[program].words), option, 12 * years,
              .drawback = programs[program].drawback},
        need->aws_type);
    const Offer *offer = need->aws_type ? instance_hour_offer(need->aws_type, need->region) : NULL;
    if (!offer || !offer_price(offer, option) || !offer_price(offer, OPTION_ON_DEMAND)) {
        way->failure = "no price in this book";
        return;
    }
    add_commitment(lister, way, offer_price(offer, option), offer_price(offer, OPTION_ON_DEMAND));
    check_term(lister, way);
}

/* Hours that are bought ahead are all paid for. A fleet says so by its schedule; people's hours cannot. */
static void pay_every_hour(const Lister *lister, Way *way) {
    const Need *need = lister->need;
    way->is_prepaid = true;
    bool stays_block =
        way->option == OPTION_CAPACITY_BLOCK && need->item->kind == &fleet_kind && fleet_is_block(&lister->scope);
    if (need->utilization > 1 - 1e-9 || stays_block)
        return;
    if (need->item->kind == &fleet_kind)
        way_set_field(lister, way, COMPUTE_SCHEDULE, "always");
    else if (need->item->kind == &training_kind && way->option == OPTION_CAPACITY_BLOCK)
        way->is_prepaid = false; /* it is booked for each run */
    else
        way->failure = "paid for every hour: add it as a fleet to run on";
}

static void add_booked(const Lister *lister) {
    static const char booking[] = "It is paid at booking, for 26 weeks at most; the next one may cost more.";
    const Instance *type = lister->need->aws_type;
    const Offer *offer = type ? instance_hour_offer(type, lister->need->region) : NULL;
    Way *way = add_way(lister,
                       (Way){WAY_BLOCK, "capacity-block", "Capacity Block",
                             lister->need->days ? "a Capacity Block" : "Capacity Blocks", OPTION_CAPACITY_BLOCK,
                             .drawback = "cannot be cancelled", .advice = booking},
                       type);
    pay_every_hour(lister, way);
    if (!offer_price(offer, OPTION_CAPACITY_BLOCK))
        way->failure = "no price in this book";
    way = add_way(lister, (Way){WAY_MANAGED, "hyperpod", "HyperPod", "HyperPod", .drawback = "no EC2 plan covers it"},
                  type);
    way_set_role(lister, way, ROLE_PLATFORM, "hyperpod");
    if (type && !instance_offer(type, SERVICE_SAGEMAKER_HYPERPOD, lister->need->region))
        way->failure = "no price in this book";
    way = add_way(lister,
                  (Way){WAY_MANAGED, "training-plan", "Training plan", "a SageMaker training plan",
                        OPTION_CAPACITY_BLOCK, .drawback = "cannot be cancelled", .advice = booking},
                  type);
    way_set_role(lister, way, ROLE_PLATFORM, "hyperpod");
    pay_every_hour(lister, way);
    if (type && !instance_offer(type, SERVICE_SAGEMAKER_TRAINING_PLAN, lister->need->region))
        way->failure = "no price in this book";
}

/* The item's own pricing stays, for the hours that do not fit. */
static void add_fleets(const Lister *lister) {
    const Need *need = lister->need;
    for (const Item *fleet = need->plan->items; fleet < need->plan->items + need->plan->item_count; fleet++) {
        if (fleet->kind != &fleet_kind || fleet == need->item || need->item->kind == &fleet_kind)
            continue;
        const Instance *instance = value_at(&fleet->values[COMPUTE_INSTANCE], need->first)->instance;
        if (!instance || strcmp(instance->chip_name, need->instance->chip_name) != 0 ||
            (!(instance->gpus > 0) && instance != need->instance))
            continue;
        Way way = {WAY_FLEET,
                   arena_printf(lister->arena, "fleet.%s", fleet->name),
                   arena_printf(lister->arena, "On %s", fleet->name),
                   arena_printf(lister->arena, "the spare hours of %s", fleet->name),
                   .host = fleet,
                   .drawback = "shares the fleet",
                   .advice = "The fleet is paid for already, so only hours that do not fit are counted."};
        if (!fleet->has_spare_hours) {
            way.objection = "the fleet may be busy";
            way.advice = "A fleet is taken to be busy until its shares, or work on it, say how full it is.";
        }
        way_set_role(lister, &way, ROLE_ON_FLEET, fleet->name);
        if (way.edit_count && !scope_step(&lister->scope, kind_role(need->item->kind, ROLE_INSTANCE))->instance)
            way_set_machine(lister, &way, need->instance);
        g_array_append_val(lister->ways, way);
    }
}

/* GovCloud and China take accounts of their own. */
static bool is_open_to(const char *region, const char *home) {
    return g_str_has_prefix(region, "us-gov-") == g_str_has_prefix(home, "us-gov-") &&
           g_str_has_prefix(region, "cn-") == g_str_has_prefix(home, "cn-");
}

static void add_regions(const Lister *lister) {
    const Need *need = lister->need;
    const Instance *priced = need->aws_type ? book_instance(lister->book, need->aws_type->name, NULL) : NULL;
    for (guint i = 0; priced && i < lister->book->regions->len; i++) {
        const char *region = lister->book->regions->pdata[i];
        if (region == need->region || !is_open_to(region, need->region) ||
            !offer_price(instance_hour_offer(priced, region), OPTION_ON_DEMAND))
            continue;
        Way *way = add_way(lister,
                           (Way){WAY_REGION, region, region, arena_printf(lister->arena, "on demand in %s", region),
                                 .drawback = "away from its data"},
                           need->aws_type);
        way_set_role(lister, way, ROLE_REGION, region);
        way_move_data(lister, way, region);
    }
}

static void add_cloud(const Lister *lister, const Cloud *cloud) {
    const Need *need = lister->need;
    bool is_here = strcmp(need->instance->provider, cloud->key) == 0;
    const Instance *machine = is_here ? need->instance : need_match(need->plan->book, need->instance, cloud->key, NULL);
    Way *way = add_way(
        lister,
        (Way){WAY_CLOUD, cloud->key, cloud->name, cloud->name, .leaves_aws = true, .drawback = "only a list price"},
        machine);
    if (way->failure)
        return;
    way_set_role(lister, way, ROLE_PROVIDER, cloud->key);
    way_move_data(lister, way, NULL);
    const Price *price = offer_price(instance_hour_offer(machine, need->region), OPTION_ON_DEMAND);
    way->advice =
        arena_printf(lister->arena, "%s (%s), as listed on %s. Ask whether it has the capacity.", machine->name,
                     instance_accelerators(machine).text, price ? date_words(price->as_of).text : "");
    /* Work that was spread over one machine's GPUs would now be spread over a network. */
    if (machine->gpus < need->instance->gpus)
        way->objection = arena_printf(lister->arena, "only %s a machine", instance_accelerators(machine).text);
}

/* A quote's term is still owed after the need has ended, as far as the plan goes. */
static void pay_rest_of_term(const Lister *lister, Way *way, double gpu_usd) {
    const Need *need = lister->need;
    Month ends = MIN(need->first + way->term_months - 1, plan_last_month(need->plan));
    double hours = (ends - need->last) * HOURS_A_MONTH;
    if (need->days) /* its last month may have days to spare */
        hours = (ends - need->first + 1) * HOURS_A_MONTH - need->hours_held;
    if (hours <= 0 || way->edit_count == 0)
        return;
    ends = MAX(ends, need->last);
    Month begins = MIN(need->last + 1, ends);
    double monthly = need->levels[0] * need->instance->gpus * gpu_usd * hours / (ends - begins + 1);
    g_autofree char *name = way_name_for(lister, &other_kind, "unused term");
    way_add_entry(lister, way, &other_kind, name, "amount", format_plain(monthly, UNIT_NONE).text);
    way_add_entry(lister, way, &other_kind, name, "from", month_iso(begins).text);
    way_add_entry(lister, way, &other_kind, name, "to", month_iso(ends).text);
}

static void add_quote(const Lister *lister) {
    const Need *need = lister->need;
    const char *provider = scope_step(&lister->settings, CAPACITY_QUOTED_BY)->text;
    double usd = scope_number(&lister->settings, CAPACITY_QUOTE).value;
    Way *way = add_way(lister,
                       (Way){WAY_QUOTE, "quote", "Your quote",
                             arena_printf(lister->arena, "the %s quote", format_full(usd, UNIT_PRICE).text),
                             .term_months = (int)scope_number(&lister->settings, CAPACITY_QUOTE_TERM).value,
                             .leaves_aws = true, .drawback = "outside AWS",
                             .advice = "AWS's discount, credits and commitments do not reach it."},
                       need->aws_type);
    if (!scope_has(&lister->settings, CAPACITY_QUOTE)) {
        way->failure = "none typed: set capacity.quote";
        return;
    }
    if (!provider || text_same(provider, AWS_PROVIDER)) {
        way->failure = "name a provider other than AWS";
        return;
    }
    way_set_role(lister, way, ROLE_PROVIDER, provider);
    if (!scope_has_role(&lister->scope, ROLE_GPU_RATE) ||
        scope_number(&lister->scope, kind_role(need->item->kind, ROLE_GPU_RATE)).value != usd)
        way_set_role(lister, way, ROLE_GPU_RATE, format_plain(usd, UNIT_NONE).text);
    else
        way_set_role(lister, way, ROLE_GPU_RATE, section_role_text(need->item->section, ROLE_GPU_RATE));
    way_move_data(lister, way, NULL);
    if (way->term_months)
        pay_every_hour(lister, way);
    pay_rest_of_term(lister, way, usd);
    check_term(lister, way);
}

/* Pinning the type that `auto` chose changes nothing by itself. */
static bool changes_nothing(const Lister *lister, const Way *way) {
    int field = kind_role(lister->need->item->kind, ROLE_INSTANCE);
    bool only_pins = way->edit_count == 1 && way->edits->field == field && !scope_step(&lister->scope, field)->instance;
    return way->addition_count == 0 && (way->edit_count == 0 || only_pins) && !way->failure;
}

static void mark_current(const Lister *lister) {
    for (guint i = 0; i < lister->ways->len; i++) {
        Way *way = &g_array_index(lister->ways, Way, i);
        if (changes_nothing(lister, way)) {
            way->is_current = true;
            way->edit_count = 0;
            way->objection = way->type == WAY_SPOT ? way->objection : NULL;
            return;
        }
    }
    Way now = {WAY_NOW,        "current",         "As it is", "what it has", .leaves_aws = !lister->need->is_on_aws,
               .drawback = "", .is_current = true};
    if (lister->need->supplier) {
        now.name = now.words = arena_strdup(lister->arena, lister->need->supplier);
        now.drawback = "outside AWS";
    } else if (lister->need->is_managed) {
        now.name = now.words = "SageMaker";
        now.drawback = "no EC2 plan covers it";
    }
    const Kind *kind = lister->need->item->kind;
    const Portions *mix = scope_step(&lister->scope, kind_role(kind, ROLE_PRICING))->portions;
    if (compute_spot_share(mix) > 0 && !scope_index(&lister->scope, kind_role(kind, ROLE_INTERRUPTIBLE)))
        now.objection = NOT_INTERRUPTIBLE;
    g_array_prepend_val(lister->ways, now);
}

/* Any other way would be bought on top of a block that is paid for. */
static void rule_out_if_paid(const Lister *lister) {
    for (guint i = 0; lister->need->is_paid && i < lister->ways->len; i++) {
        Way *way = &g_array_index(lister->ways, Way, i);
        if (!way->is_current)
            way->failure = "the block is paid for; it cannot be cancelled, so this would be bought on top of it";
    }
}

static Lister lister_for(const Need *need, const Book *book, Arena *arena) {
    const Plan *plan = need->plan;
    return (Lister){.need = need,
                    .book = book,
                    .arena = arena,
                    .scope = scope_start(plan, need->item, NULL),
                    .settings = scope_start(plan, plan_find(plan, &capacity_settings, NULL), NULL),
                    .ways = g_array_new(FALSE, FALSE, sizeof(Way))};
}

static void add_providers(const Lister *lister) {
    const GPtrArray *clouds = lister->need->plan->book->clouds;
    for (guint i = 0; i < clouds->len; i++)
        add_cloud(lister, clouds->pdata[i]);
    add_quote(lister);
}

GArray *ways_list_some(const Need *need, WayType type, Arena *arena) {
    Lister lister = lister_for(need, need->plan->book, arena);
    if (type == WAY_SPOT || type == WAY_CLOUD)
        add_hourly(&lister);
    if (type == WAY_FLEET)
        add_fleets(&lister);
    if (type == WAY_BLOCK && need->instance->gpus > 0)
        add_booked(&lister);
    if (type == WAY_CLOUD && need->instance->gpus > 0)
        add_providers(&lister);
    return lister.ways;
}

GArray *ways_list(const Need *need, const Book *book, Arena *arena) {
    Lister lister = lister_for(need, book, arena);
    add_hourly(&lister);
    for (Option option = 0; option < OPTION_COUNT; option++)
        if (option_has_term(option) && option_is_exact(option) &&
            service_table[SERVICE_EC2].programs[option_program(option)])
            add_term(&lister, option);
    add_fleets(&lister);
    add_regions(&lister);
    if (need->instance->gpus > 0) {
        add_booked(&lister);
        add_providers(&lister);
    }
    mark_current(&lister);
    rule_out_if_paid(&lister);
    return lister.ways;
}

#include "core/actuals/claim_rules.h"

#include "core/actuals/services.h"

/* A bill by service does not tell SageMaker's training from its hosting. */
static Service family_of(Service meter) {
    return service_table[meter].is_ml ? SERVICE_SAGEMAKER_TRAINING : meter;
}

/* A fee names Savings Plans or a reserved type, or else only its service. A plan has no other service's commitments. */
static bool takes_fee(const Claimant *claim, const ClaimedSpend *spend, bool is_commitment) {
    if (!spend->use.is_commitment)
        return false;
    if (word_is(spend->use.service, SERVICE_KEY_PLANS))
        return is_commitment ? !claim->reserved : claim->use.service == spend->use.service;
    if (spend->use.instance)
        return is_commitment && claim->reserved == spend->use.instance;
    return is_commitment && (spend->part || spend->use.is_sagemaker || !spend->use.service);
}

static bool same_commitment(const Claimant *claim, const ClaimedSpend *spend) {
    return takes_fee(claim, spend, claim->use.is_commitment && !claim->is_whole);
}

static bool near_commitment(const Claimant *claim, const ClaimedSpend *spend) {
    return takes_fee(claim, spend, claim->is_near_term);
}

static bool same_instance(const Claimant *claim, const ClaimedSpend *spend) {
    return spend->use.instance && claim->use.instance == spend->use.instance && !claim->use.is_commitment;
}

static bool any_instance(const Claimant *claim, const ClaimedSpend *spend) {
    return spend->use.instance && claim->use.instance && !claim->use.is_commitment;
}

static bool any_instance_by_name(const Claimant *claim, const ClaimedSpend *spend) {
    return spend->tag == claim->name && any_instance(claim, spend);
}

/* The item's own type is not on the bill, and this one is of its class, as a g6e is of a g5's. */
static bool like_instance(const Claimant *claim, const ClaimedSpend *spend) {
    return any_instance(claim, spend) && claim->is_missed && *claim->use.instance == *spend->use.instance &&
           claim->use.is_sagemaker == spend->use.is_sagemaker;
}

static bool same_model(const Claimant *claim, const ClaimedSpend *spend) {
    return spend->use.model && (claim->use.model == spend->use.model || claim->model_id == spend->use.model);
}

static bool same_service(const Claimant *claim, const ClaimedSpend *spend) {
    return claim->use.service && (claim->use.service == spend->use.service || claim->use.service == spend->part);
}

static bool same_part(const Claimant *claim, const ClaimedSpend *spend) {
    return spend->use.part && claim->use.part == spend->use.part;
}

/* Hours of a type that the plan does not run are no item's just for being EC2's, nor another model's tokens for being
 * Bedrock's. */
static bool same_meter(const Claimant *claim, const ClaimedSpend *spend) {
    const BillNames *names = &service_table[spend->use.meter].on_bill;
    if (spend->use.instance || spend->use.model || spend->use.meter == SERVICE_NONE || spend->use.is_commitment ||
        claim->use.is_commitment)
        return false;
    if (spend->use.part && !names->has_classes)
        return same_part(claim, spend);
    if (spend->may_hold_nat && claim->use.meter == SERVICE_NAT)
        return true;
    /* A product's whole sum also holds what no meter stands for. */
    if ((names->is_by_meter || service_table[spend->use.meter].sells_tokens) && !spend->use.part &&
        same_service(claim, spend))
        return true;
    return family_of(claim->use.meter) == family_of(spend->use.meter);
}

/* Cost Explorer's "EC2-Other" is mostly volumes, snapshots, NAT gateways and traffic. */
static bool within_ec2_other(const Claimant *claim, const ClaimedSpend *spend) {
    return spend->is_ec2_other && service_table[claim->use.meter].on_bill.is_under_other_products;
}

/* A bill by service has one sum for SageMaker, which holds the hours that it does not list by type. */
static bool within_sagemaker(const Claimant *claim, const ClaimedSpend *spend) {
    return spend->use.is_sagemaker && !spend->use.instance && !spend->use.is_commitment && claim->use.is_sagemaker &&
           !claim->use.is_commitment && claim->is_missed;
}

/* A cost centre's tag says who pays, and not for what. It is enough only where there is nothing else to go by: the bill
 * names no service, or the item has no other way to be known. */
static bool whole_item(const Claimant *claim, const ClaimedSpend *spend) {
    return claim->is_whole &&
           (spend->tag == claim->name || claim->is_missed || (!spend->use.service && !spend->use.instance));
}

static bool any_service(const Claimant *claim, const ClaimedSpend *spend) {
    return word_is(claim->use.service, ANY_SERVICE) && spend->charge <= BILLED_FEE;
}

/* The first rule that any claim passes decides. A tag alone comes last, so that a team's tagged storage goes to the
 * plan's storage and not to the team's instances. */
const ClaimRule claim_rules[] = {
    {MATCH_CHARGE, same_commitment},   {MATCH_CHARGE, near_commitment},
    {MATCH_TAG, same_instance},        {MATCH_TAG, same_model},
    {MATCH_TAG, same_meter},           {MATCH_TAG, same_service},
    {MATCH_TAG, any_instance_by_name}, {MATCH_TAG, same_instance, .wakes = true},
    {MATCH_INSTANCE, same_instance},   {MATCH_MODEL, same_model},
    {MATCH_SERVICE, same_meter},       {MATCH_INSTANCE, same_instance, .wakes = true},
    {MATCH_TAG, like_instance},        {MATCH_TAG, any_instance},
    {MATCH_SERVICE, same_service},     {MATCH_SERVICE, within_ec2_other},
    {MATCH_SERVICE, within_sagemaker}, {MATCH_TAG, whole_item},
    {MATCH_LIKE, like_instance},       {MATCH_REST, any_service},
};
const size_t claim_rule_count = G_N_ELEMENTS(claim_rules);

/* How much of the item the spend's tag stands for: all by its name or cost centre, some by its shares, or none. */
static double tagged_part(const Claimant *claim, const ClaimedSpend *spend) {
    if (!spend->tag)
        return 0;
    for (int i = 0; claim->shares && spend->tag != claim->name && i < claim->shares->count; i++)
        if (claim->sharers[i] == spend->tag)
            return claim->shares->parts[i].share;
    return spend->tag == claim->name || spend->tag == claim->center;
}

/* An item that has a tag of its own takes no spend with another, unless that one only says which cost centre pays. */
static bool tag_allows(const Claimant *claim, const ClaimedSpend *spend, MatchRule by) {
    if (by == MATCH_TAG)
        return tagged_part(claim, spend) > 0;
    if (by == MATCH_LIKE)
        return !spend->tag && !claim->is_tagged;
    return by == MATCH_CHARGE || !spend->tag || !claim->is_tagged || spend->names_only_center;
}

bool claim_rule_passes(const ClaimRule *rule, const Claimant *claim, const ClaimedSpend *spend) {
    if (claim->is_other_type && rule->fits != same_instance)
        return false;
    return rule->fits(claim, spend) && tag_allows(claim, spend, rule->by);
}

static bool as_tagged(const Claimant *claim, const ClaimedSpend *spend) {
    return !claim->is_tagged || tagged_part(claim, spend) > 0;
}

static bool same_platform(const Claimant *claim, const ClaimedSpend *spend) {
    return (spend->use.instance || spend->use.is_commitment) && claim->use.is_sagemaker == spend->use.is_sagemaker;
}

static bool same_region(const Claimant *claim, const ClaimedSpend *spend) {
    return claim->use.region == spend->use.region && !word_is(spend->use.service, SERVICE_KEY_PLANS);
}

static bool same_market(const Claimant *claim, const ClaimedSpend *spend) {
    return spend->use.instance && claim->use.is_spot == spend->use.is_spot;
}

/* A notebook's hours are not a training run's, though the type is the same. */
static bool same_use(const Claimant *claim, const ClaimedSpend *spend) {
    return spend->use.instance && spend->use.is_sagemaker && claim->use.meter == spend->use.meter;
}

static bool same_profile(const Claimant *claim, const ClaimedSpend *spend) {
    return spend->use.has_rate && claim->use.has_rate && claim->use.is_global == spend->use.is_global;
}

static bool same_rate(const Claimant *claim, const ClaimedSpend *spend) {
    return spend->use.has_rate && claim->use.has_rate && claim->use.rate == spend->use.rate;
}

/* Among the claims that pass a rule, each of these narrows the field unless it would leave none. */
static const ClaimTest preferences[] = {as_tagged, same_platform, same_region,  same_use,
                                        same_part, same_market,   same_profile, same_rate};

static void narrow(GPtrArray *fitting, const ClaimedSpend *spend, ClaimTest is_preferred) {
    guint kept = 0;
    for (guint i = 0; i < fitting->len; i++)
        if (is_preferred(fitting->pdata[i], spend))
            fitting->pdata[kept++] = fitting->pdata[i];
    if (kept)
        g_ptr_array_set_size(fitting, (int)kept);
}

static double weight_of(const Claimant *claim, const ClaimedSpend *spend, MatchRule by) {
    return by == MATCH_TAG ? tagged_part(claim, spend) : 1;
}

void claim_rules_narrow(GPtrArray *fitting, const ClaimedSpend *spend) {
    for (size_t i = 0; i < G_N_ELEMENTS(preferences) && fitting->len > 1; i++)
        narrow(fitting, spend, preferences[i]);
}

void claim_rules_share(const GPtrArray *fitting, const ClaimedSpend *spend, View view, Piece whole, GArray *pieces) {
    const Claimant *const *claims = (const Claimant *const *)fitting->pdata;
    double cost = 0;
    double hours = 0;
    for (guint i = 0; i < fitting->len; i++) {
        cost += claims[i]->costs[view] * weight_of(claims[i], spend, whole.by);
        hours += claims[i]->hours * weight_of(claims[i], spend, whole.by);
    }
    whole.is_shared = claims[0]->line != claims[fitting->len - 1]->line;
    for (guint i = 0; i < fitting->len; i++) {
        Piece piece = whole;
        double weight = weight_of(claims[i], spend, whole.by);
        double part = cost > 0 ? claims[i]->costs[view] * weight / cost : 1.0 / fitting->len;
        double part_of_hours = hours > 0 ? claims[i]->hours * weight / hours : part;
        piece.line = claims[i]->line;
        piece.cost *= part;
        piece.hours *= part_of_hours;
        piece.tokens *= part_of_hours;
        g_array_append_val(pieces, piece);
    }
}

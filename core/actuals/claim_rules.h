/* The rules by which an item's claim takes some spend of the bill, and how several claims share it. */
#pragma once

#include <string.h>

#include "core/actuals/match.h"
#include "core/plan/billed.h"
#include "core/prices/token_meters.h"

/* Words are folded and interned, so that they compare as pointers; an empty one is NULL. */
typedef const char *Word;

static inline bool word_is(Word word, const char *text) {
    return word && strcmp(word, text) == 0;
}

/* What a row of the bill, or of the ledger, is for. */
typedef struct {
    Service meter;
    Word instance, region, service;
    bool is_spot, is_commitment, is_sagemaker;
    const ServiceMeter *part;
    Word model; /* on Bedrock, as bedrock_model_key() has it */
    bool is_global, has_rate;
    TokenRate rate;
} Use;

/* Each item has one for each of its ledger rows, and one for itself as a whole. */
typedef struct {
    int line;
    Use use;
    Word name, center;
    const Portions *shares; /* or NULL */
    const Word *sharers;    /* the cost centres in them */
    Word reserved;          /* a reservation's instance type */
    Word model_id;          /* a bill may name a model by its id, and not by its label */
    bool is_whole;
    bool is_missed;     /* the month's bill has none of its instance type, or for a whole item, of its service */
    bool is_near_term;  /* a term that starts in mid-month is billed in one month more than the plan has it */
    bool is_tagged;     /* a tag on the month's bill names the item */
    bool is_other_type; /* a type that the item runs in other months, in place of one that is not billed */
    double costs[BILLED_VIEWS];
    double hours; /* or tokens */
} Claimant;

typedef struct {
    Use use;
    Word tag;
    bool names_only_center; /* its tag is a cost centre of the plan, and no item's name */
    Word part;              /* of EC2, as Cost Explorer divides it */
    bool is_ec2_other;      /* all of that part in one sum */
    Billed charge;
    bool may_hold_nat;
} ClaimedSpend;

typedef bool (*ClaimTest)(const Claimant *claim, const ClaimedSpend *spend);

typedef struct {
    MatchRule by;
    ClaimTest fits;
    bool wakes; /* it looks among the dormant */
} ClaimRule;

extern const ClaimRule claim_rules[];
extern const size_t claim_rule_count;

bool claim_rule_passes(const ClaimRule *rule, const Claimant *claim, const ClaimedSpend *spend);

/* Narrows the Claimants that passed a rule to the likeliest. */
void claim_rules_narrow(GPtrArray *fitting, const ClaimedSpend *spend);

/* Appends a piece of `whole` for each of those. */
void claim_rules_share(const GPtrArray *fitting, const ClaimedSpend *spend, View view, Piece whole, GArray *pieces);

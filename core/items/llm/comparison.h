/* An API against self-hosting: what each costs at any volume, and where they cross. */
#pragma once

#include "core/base/crossover.h"
#include "core/billing/ledger.h"
#include "core/items/llm/api.h"
#include "core/items/llm/hosting.h"

enum { LLM_MOST_STRETCHES = 100 };

/* One item in one month. It lives in its arena, but for what llm_close() frees. */
typedef struct {
    Scope scope;
    Arena *arena;
    Num requests; /* the item's own */
    ApiUse api;
    Hosting hosting;
    Refusal refusals[LLM_SIDES]; /* a side can run if its `text` is NULL */
    double request_usd;          /* on the API */
} LlmComparison;

LlmComparison *llm_open(const Scope *scope, Arena *arena);
void llm_close(LlmComparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LlmComparison, llm_close)

/* Takes it to a month in which only the number of requests differs. */
void llm_move_to(LlmComparison *comparison, Month month);

static inline bool llm_can_run(const LlmComparison *comparison, LlmSide side) {
    return !comparison->refusals[side].text;
}

/* Dollars a month, self-hosting on the set-up that is cheapest at that volume. Unavailable if the side cannot run. */
Num llm_cost(const LlmComparison *comparison, LlmSide side, Num requests);

/* The same without its work, for charts and searches. */
double llm_cost_at(const LlmComparison *comparison, LlmSide side, double requests);

/* The API wins a tie. LLM_SIDES if neither can run. */
LlmSide llm_cheapest(const LlmComparison *comparison, double requests);

/* The side in the forecast: the one that `run_on` names, whether or not it can run, or else the cheapest. */
LlmSide llm_chosen(const LlmComparison *comparison);

/* An array of Stretch whose winners are LlmSides. Instances come whole, so the lead may change hands many times. */
GArray *llm_stretches(const LlmComparison *comparison);

/* How far that search goes, in requests a month. */
double llm_volume_limit(const LlmComparison *comparison);

/* A crossover as a figure, with what both sides cost there. */
Num llm_crossover(const LlmComparison *comparison, double requests);

/* The fewest requests a month at which self-hosting costs less. Unavailable if it never does, or a side cannot run. */
Num llm_breakeven(const LlmComparison *comparison, const GArray *stretches);

/* The first month from the scope's on in which the item has so many requests; MONTH_LATEST if none in the plan does. */
Month llm_month_reaching(const Scope *scope, double requests);

/* What the item's API cost would be with more of its input cached, or more of its requests batched. */
typedef struct {
    int field;       /* LLM_CACHED or LLM_BATCH */
    double share;    /* the value tried, which is the item's own if that is already as high */
    Num monthly;     /* with it */
    Num saving;      /* against the item as it is */
    Num saved;       /* what the item's own share already saves, against none */
    Refusal refusal; /* the model lacks the price; the numbers are then unavailable */
} LlmSaving;

/* With half of the input read from the cache; and with every request in a batch. */
LlmSaving llm_caching(const LlmComparison *comparison);
LlmSaving llm_batching(const LlmComparison *comparison);

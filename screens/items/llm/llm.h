/* What the files of the "API or self-host?" screen share. */
#pragma once

#include "core/items/llm/outlook.h"
#include "screens/session/screen.h"

typedef struct {
    Report *report;
    const LlmComparison *comparison;
    const Scope *scope;
    Num monthly[LLM_SIDES];
    LlmSide cheapest, chosen;
    LlmOutlook outlook;
    LlmSide best;        /* the cheaper over the outlook's months */
    LlmSwitch switching; /* to that, if the forecast has the other and notes are wanted; otherwise its total is NAN */
    Setup setup;         /* the cheapest at the item's volume; without an instance if it cannot be hosted */
    LlmSaving caching, batching;
    const GArray *stretches;
    int here; /* the stretch that holds the item's volume */
} LlmView;

static inline const Stretch *llm_view_stretch(const LlmView *view, int index) {
    return &g_array_index(view->stretches, Stretch, index);
}

static inline bool llm_view_has_both(const LlmView *view) {
    return llm_can_run(view->comparison, LLM_API) && llm_can_run(view->comparison, LLM_SELF);
}

/* Whether the item names the side that costs more over the plan. */
static inline bool llm_view_is_on_dearer_side(const LlmView *view) {
    LlmSide named = llm_named_side(view->scope);
    return llm_view_has_both(view) && named != LLM_SIDES && named != view->best;
}

static inline bool llm_view_is_estimate(const LlmView *view) {
    return view->setup.instance && !scope_has(view->scope, LLM_TOKENS_PER_SECOND);
}

/* "Bedrock" or "The API"; "Self-hosting". */
const char *llm_view_name(const LlmView *view, LlmSide side);

/* The title of a column of dollars a million tokens: output, or for embeddings input. */
const char *llm_view_million_title(const LlmView *view);

/* Makes taking the row put that side in the forecast. */
void llm_view_run_on(const LlmView *view, Table *table, Row *row, LlmSide side);

/* Makes taking the row clear a field, if the item has it typed. */
void llm_view_clear(const LlmView *view, Table *table, Row *row, int field);

/* verdict.c: the answer, and what to bear in mind beside it. */
const char *llm_view_verdict(const LlmView *view);
void llm_view_add_notes(const LlmView *view);

/* volume.c: cost against the number of requests. */
Chart *llm_view_volume_chart(const LlmView *view);
void llm_view_add_ranges(const LlmView *view, Table *table);

/* models.c: the same requests on every API model, and the item's own bill by rate. */
void llm_view_add_models(const LlmView *view, Table *table);
void llm_view_add_tokens(const LlmView *view, Table *table);

/* The cheapest other seller of the same model and its cost, if it beats the item's own API; or NULL. */
const TokenModel *llm_view_other_host(const LlmView *view, Num *monthly);

/* Makes taking the row buy the item's tokens as that model. */
void llm_view_take_model(const LlmView *view, Table *table, Row *row, const TokenModel *model);

/* setups.c: the same weights on every type, and under other latency targets. */
const char *llm_view_setup_text(const LlmView *view, const Setup *setup);
void llm_view_add_setup_figures(const LlmView *view);
void llm_view_add_setups(const LlmView *view, Table *table);
void llm_view_add_latencies(const LlmView *view, Table *table);

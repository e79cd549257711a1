/* An API against self-hosting over the rest of the plan, as volume and prices move. */
#pragma once

#include "core/items/llm/comparison.h"

/* The item's months from a comparison's on. */
typedef struct {
    int months;
    LlmSide cheapest; /* over them all; the API wins a tie. LLM_SIDES unless both can run in each */
    double saving;    /* its dollars below the other side */
    bool is_level;    /* every month costs what the first does */
    Month turns;      /* the first in which the other side is cheaper, or MONTH_LATEST */
    /* The price of a GPU-hour at which staying on the first month's instance type costs what the API does, staff
     * included. Instances come whole, so one month's would flatter a month that happens to fill them. */
    double even_gpu_rate;
} LlmOutlook;

LlmOutlook llm_outlook(const LlmComparison *comparison);

/* What putting an item on a side takes off the whole plan, in its currency. */
typedef struct {
    double total;  /* own − unused + rest; NAN if it cannot be costed */
    double own;    /* off the item's line */
    double unused; /* commitments that nothing uses any more */
    double rest;   /* off other items, support, tax and the like */
} LlmSwitch;

LlmSwitch llm_switch(const Item *item, LlmSide side, const Ledger *ledger);

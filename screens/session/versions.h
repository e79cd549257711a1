/* Costs a plan's what-ifs one after another, without costing the whole plan for each.
 *
 * A what-if that changes only items is costed on a part of the plan: the settings, the drivers, the items that it
 * changes, and those that share something with others, such as a fleet, a price tier or a commitment. */
#pragma once

#include "screens/session/scenario.h"

/* What the caller will read. Each gives all that the one before it does. */
typedef enum {
    VERSIONS_VALUES,   /* the values of the items that a what-if changes, and whether it can be costed */
    VERSIONS_WARNINGS, /* their costs, and so every warning that the base plan lacks */
    VERSIONS_TOTALS,   /* the ledger's sums by month; one line, which has no item, stands for the rest of the plan */
    VERSIONS_WHOLE     /* every line */
} VersionsNeed;

/* Items times months, over all the what-ifs that are costed together. */
enum { VERSIONS_MOST_ITEM_MONTHS = 1500000 };

typedef struct Versions Versions;

/* The setting and the document must outlast it. */
Versions *versions_new(const Setting *setting, const Document *document, VersionsNeed need);
void versions_free(Versions *versions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Versions, versions_free)

/* Counts a what-if towards the limit, and returns false if that would pass it. */
bool versions_admit(Versions *versions, const Section *whatif);

/* As scenario_resolve() and scenario_new(). `whatif` is NULL for the base plan. */
Plan *versions_resolve(Versions *versions, const Section *whatif, GError **error);
Scenario *versions_cost(Versions *versions, const Section *whatif, GError **error);

/* Fails if the document's what-ifs are past the limit. */
bool versions_check_size(const Setting *setting, const Document *document, VersionsNeed need, GError **error);

/* "the limit of 3,000,000 item-months for what-ifs that are costed together". */
Label versions_limit_words(void);

/* What the parts of the training screen share. */
#pragma once

#include "core/items/training/training.h"
#include "screens/session/screen.h"

typedef struct {
    Report *report;
    Training training;
    ClusterChoice chosen;
    bool is_costed; /* the chosen cluster is the line in the forecast */
    const Ledger *ledger;
    const ClusterChoice *choices;
    int count;
} ClusterRanking;

/* One run at the item's pricing. */
typedef struct {
    Num hours, usd;
} Quote;

Quote ranking_quote(const ClusterRanking *ranking, Cluster cluster);

/* For a column of days: a run of less than one is given in hours or minutes. */
Cell days_cell(Report *report, Num hours);

/* Makes taking the row put the run on that cluster, at the price that the ranking gives it. */
void ranking_take_cluster(const ClusterRanking *ranking, Table *table, Row *row, Cluster cluster);

void ranking_add_clusters(const ClusterRanking *ranking, Table *table, bool only_frontier);

/* The chosen cluster on spot, whatever the item's pricing. */
void ranking_add_spot_figures(const ClusterRanking *ranking);
void ranking_add_spot(const ClusterRanking *ranking, Table *table);

/* "4.2 days", "7 h" or "25 min", with "~" before an estimate. */
Label duration_words(Num hours);

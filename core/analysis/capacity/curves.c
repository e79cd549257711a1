/* Each way is a straight line through its cost at today's utilization: what is owed anyway, and the rest by the hour.
 */
#include "core/analysis/capacity/capacity.h"

double way_cost_at(const Way *way, const Need *need, double utilization) {
    return way->fixed + (way_total(way, NULL).value - way->fixed) * utilization / need->utilization;
}

static double slope(const Way *way, const Need *need) {
    return way_cost_at(way, need, 1) - way_cost_at(way, need, 0);
}

/* The first flatter line to pass under `way`; of several at one point, the flattest. */
static WayCrossover next_crossover(const Way *const *ways, int count, const Need *need, const Way *way) {
    WayCrossover next = {.utilization = 1, .below = way};
    for (int i = 0; i < count; i++) {
        double gain = slope(way, need) - slope(ways[i], need);
        if (gain < 0.005 * need->months)
            continue;
        double at = (way_cost_at(ways[i], need, 0) - way_cost_at(way, need, 0)) / gain;
        bool is_flatter_tie = next.above && at == next.utilization && slope(ways[i], need) < slope(next.above, need);
        if (at < next.utilization || is_flatter_tie)
            next = (WayCrossover){at, way, ways[i]};
    }
    return next;
}

int ways_crossovers(const Way *const *ways, int count, const Need *need, WayCrossover *crossovers) {
    static const double barely_used = 1e-4;
    const Way *cheapest = count > 0 ? ways[0] : NULL;
    for (int i = 1; i < count; i++)
        if (way_cost_at(ways[i], need, barely_used) < way_cost_at(cheapest, need, barely_used))
            cheapest = ways[i];
    int found = 0;
    while (cheapest) {
        WayCrossover next = next_crossover(ways, count, need, cheapest);
        if (next.above)
            crossovers[found++] = next;
        cheapest = next.above;
    }
    return found;
}

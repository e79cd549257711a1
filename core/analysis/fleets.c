#include "core/analysis/fleets.h"

#include "core/plan/on_fleet.h"

static void add_month(Num *sum, Num hours, Month month) {
    *sum = num_add(*sum, num_named(hours, UNIT_HOURS, NUM_LABEL(hours, "%s", month_name(month).text)));
}

FleetHours fleet_hours_total(const Ledger *ledger, const Line *line, const Item *fleet) {
    FleetHours total = {0};
    for (int i = 0; i < ledger->months; i++) {
        const FleetHours *hours = &line->fleet_hours[i];
        Month month = ledger->plan->start + i;
        if (fleet && hours->fleet != fleet)
            continue;
        add_month(&total.paid, hours->paid, month);
        add_month(&total.given, hours->given, month);
        add_month(&total.taken, hours->taken, month);
        add_month(&total.idle, hours->idle, month);
        add_month(&total.bought, hours->bought, month);
    }
    return total;
}

Num fleet_hours_taken(const Ledger *ledger, const Line *const *work, int count, const Item *fleet, int month) {
    bool is_total = month == ledger->months;
    Num sum = num(NAN);
    for (int i = 0; i < count; i++) {
        const Line *line = work[i];
        if (is_total ? !on_fleet_uses(ledger->plan, line->item, fleet) : line->fleet_hours[month].fleet != fleet)
            continue;
        Num taken = is_total ? fleet_hours_total(ledger, line, fleet).taken : line->fleet_hours[month].taken;
        sum = num_known(sum) ? num_add(sum, taken) : taken;
    }
    return sum;
}

Num fleet_price_bought(const Ledger *ledger, const Item *work, const Item *fleet, Num price) {
    const Line *line = ledger->lines;
    while (line->item != work)
        line++;
    FleetHours hours = line->fleet_hours ? fleet_hours_total(ledger, line, fleet) : (FleetHours){0};
    double all = hours.taken.value + hours.bought.value;
    return all > 0 ? num_mul(price, num(hours.bought.value / all)) : price;
}

Num fleet_hours_used(const FleetHours *hours) {
    Num idle = num_named(hours->idle, UNIT_HOURS, "idle hours");
    return num_one_minus(num_div(idle, num_named(hours->paid, UNIT_HOURS, "hours paid for")));
}

double fleet_idle_share(const Ledger *ledger, int line) {
    if (line_has_spare_hours(&ledger->lines[line])) {
        FleetHours hours = fleet_hours_total(ledger, &ledger->lines[line], NULL);
        return hours.paid.value > 0 ? hours.idle.value / hours.paid.value : 0;
    }
    double paid = ledger_line_sum(ledger, VIEW_AMORTIZED, line, 0, ledger->months).value;
    return paid > 0 ? ledger_line_sum(ledger, VIEW_IDLE, line, 0, ledger->months).value / paid : 0;
}

void idle_fleet_say(const char *name, double share, GString *text) {
    if (share >= FLEET_NOTABLY_IDLE)
        g_string_append_printf(text, " That commits to %s, which is %.0f%% idle: settle its size first.", name,
                               100 * share);
}

static void review_overflow(const Ledger *ledger, const Line *line, Notes *notes) {
    int field = kind_role(line->item->kind, ROLE_ON_FLEET);
    const FleetHours *first = NULL;
    for (const FleetHours *hours = line->fleet_hours; hours < line->fleet_hours + ledger->months; hours++) {
        if (hours->is_too_large)
            notes_add(notes, NOTE_WARNING, line->item, field,
                      "it needs more instances at once than %s has, so it is bought instead" REMEDY
                      "; make its cluster smaller, or the fleet larger",
                      hours->fleet->name);
        if (!first && hours->bought.value > 0)
            first = hours;
    }
    if (!first)
        return;
    FleetHours total = fleet_hours_total(ledger, line, first->fleet);
    notes_add(notes, NOTE_WARNING, line->item, field,
              "%s of its %s hours do not fit on %s and are bought at its own pricing, first in %s",
              format_rounded(total.bought.value, UNIT_NONE, NULL).text,
              format_rounded(total.bought.value + total.taken.value, UNIT_NONE, NULL).text, first->fleet->name,
              month_name(ledger->plan->start + (int)(first - line->fleet_hours)).text);
}

static bool is_idle_beside(const Ledger *ledger, int fleet, int work) {
    const Line *lines = ledger->lines;
    if (!on_fleet_fits(lines[work].instance, lines[fleet].instance))
        return false;
    for (int month = 0; month < ledger->months; month++) {
        Scope idle = {ledger->plan, lines[fleet].item, ledger->plan->start + month};
        Scope busy = {ledger->plan, lines[work].item, idle.month};
        if (ledger_posting(ledger, fleet, month)->cents[VIEW_IDLE] > 0 &&
            ledger_posting(ledger, work, month)->cents[VIEW_AMORTIZED] > 0 &&
            scope_region(&idle) == scope_region(&busy))
            return true;
    }
    return false;
}

static void review_bought(const Ledger *ledger, int work, const GArray *idle_fleets, Notes *notes) {
    const Item *item = ledger->lines[work].item;
    int field = kind_role(item->kind, ROLE_ON_FLEET);
    if (field < 0 || kind_is_fleet(item->kind) || !notes_want_remarks(notes, item))
        return;
    for (guint i = 0; i < idle_fleets->len; i++) {
        int fleet = g_array_index(idle_fleets, int, i);
        const char *name = ledger->lines[fleet].name;
        if (!is_idle_beside(ledger, fleet, work))
            continue;
        notes_add(notes, NOTE_REMARK, item, field,
                  "it buys hours while %s has the same hardware idle" REMEDY "; set on_fleet to %s to run it there",
                  name, name);
        return;
    }
}

void fleets_review(const Ledger *ledger, Notes *notes) {
    g_autoptr(GArray) idle_fleets = g_array_new(FALSE, FALSE, sizeof(int));
    bool knows_idle = ledger->last_view >= VIEW_IDLE && !ledger->failure;
    for (int i = 0; knows_idle && i < ledger->item_count; i++) {
        const Line *line = &ledger->lines[i];
        if (line->instance && kind_is_fleet(line->item->kind) &&
            ledger_line_sum(ledger, VIEW_IDLE, i, 0, ledger->months).value > 0)
            g_array_append_val(idle_fleets, i);
    }
    for (int i = 0; !ledger->failure && i < ledger->item_count; i++) {
        const Line *line = &ledger->lines[i];
        if (line->fleet_hours && line->item->fleets)
            review_overflow(ledger, line, notes);
        else if (line->instance && idle_fleets->len)
            review_bought(ledger, i, idle_fleets, notes);
    }
}

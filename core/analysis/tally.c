#include "core/analysis/tally.h"

#include <string.h>

#include "core/base/containers.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/billing/group_by.h"
#include "core/plan/settings.h"

static void item_clear(void *item) {
    g_ptr_array_unref(((TallyItem *)item)->meters);
    g_ptr_array_unref(((TallyItem *)item)->payers);
}

Tally *tally_new(Month start, int months, const char *currency, Trace *trace) {
    Arena *arena = arena_new();
    Tally *tally = ARENA_NEW(arena, Tally, 1);
    *tally = (Tally){.arena = arena,
                     .trace = trace,
                     .currency = arena_strdup(arena, currency),
                     .start = start,
                     .months = months,
                     .items = g_ptr_array_new_with_free_func(item_clear),
                     .by_key = g_hash_table_new(hash_key_text, g_str_equal)};
    return tally;
}

void tally_free(Tally *tally) {
    if (!tally)
        return;
    g_ptr_array_unref(tally->items);
    g_hash_table_unref(tally->by_key);
    arena_free(tally->arena);
}

const TallyItem *tally_find(const Tally *tally, const char *key) {
    g_autofree char *folded = text_fold(key);
    return g_hash_table_lookup(tally->by_key, folded);
}

TallyItem *tally_item(Tally *tally, const char *key, const char *name) {
    g_autofree char *folded = text_fold(key);
    TallyItem *item = g_hash_table_lookup(tally->by_key, folded);
    if (item)
        return item;
    item = ARENA_NEW(tally->arena, TallyItem, 1);
    *item = (TallyItem){arena_strdup(tally->arena, key),
                        arena_strdup(tally->arena, name),
                        (int)tally->items->len,
                        ARENA_NEW(tally->arena, Cents, tally->months),
                        g_ptr_array_new(),
                        g_ptr_array_new()};
    g_ptr_array_add(tally->items, item);
    g_hash_table_insert(tally->by_key, arena_strdup(tally->arena, folded), item);
    return item;
}

const TallyMeter *tally_find_meter(const TallyItem *item, const char *name) {
    for (guint i = 0; item && i < item->meters->len; i++)
        if (strcmp(((const TallyMeter *)item->meters->pdata[i])->name, name) == 0)
            return item->meters->pdata[i];
    return NULL;
}

TallyMeter *tally_meter(Tally *tally, TallyItem *item, const char *name) {
    TallyMeter *meter = (TallyMeter *)tally_find_meter(item, name);
    if (meter)
        return meter;
    meter = ARENA_NEW(tally->arena, TallyMeter, 1);
    *meter = (TallyMeter){arena_strdup(tally->arena, name), ARENA_NEW(tally->arena, Cents, tally->months),
                          ARENA_NEW(tally->arena, double, tally->months)};
    g_ptr_array_add(item->meters, meter);
    return meter;
}

TallyPayer *tally_payer(Tally *tally, TallyItem *item, const char *cost_center, const char *project) {
    cost_center = cost_center ? cost_center : "";
    project = project ? project : "";
    EACH_POINTER(TallyPayer, payer, item->payers)
        if (text_same(payer->cost_center, cost_center) && text_same(payer->project, project))
            return payer;
    TallyPayer *added = ARENA_NEW(tally->arena, TallyPayer, 1);
    *added = (TallyPayer){.cost_center = arena_strdup(tally->arena, cost_center),
                          .project = arena_strdup(tally->arena, project),
                          .cents = ARENA_NEW(tally->arena, Cents, tally->months)};
    g_ptr_array_add(item->payers, added);
    return added;
}

void tally_add_payers(Tally *tally) {
    Grouping grouping = {.by = BY_LINE | BY_COST_CENTER | BY_PROJECT | BY_PERIOD, .period = PERIOD_MONTH};
    g_autoptr(GArray) groups = ledger_group_by(tally->ledger, grouping);
    EACH(const LedgerGroup, group, groups)
        tally_payer(tally, tally->items->pdata[group->first.line], group->first.cost_center, group->first.project)
            ->cents[group->period] += group->cents;
}

bool tally_has_payers(const Tally *tally) {
    EACH_POINTER(const TallyItem, item, tally->items)
        EACH_POINTER(const TallyPayer, payer, item->payers)
            if (!g_str_has_prefix(item->key, "plan.") && (!text_same(payer->cost_center, NO_CENTER) || *payer->project))
                return true;
    return false;
}

static Label meter_name(const LedgerRow *row) {
    if (!row->meter)
        return (Label){""};
    if (row->instance)
        return label_printf("%s", row->meter);
    return label_printf("%s %s", service_table[row->service].key, row->meter);
}

static void add_meters(Tally *tally) {
    Grouping grouping = {
        .by = BY_LINE | BY_SERVICE | BY_METER | BY_PERIOD, .period = PERIOD_MONTH, .without_fees = true};
    g_autoptr(GArray) groups = ledger_group_by(tally->ledger, grouping);
    for (guint i = 0; i < groups->len; i++) {
        const LedgerGroup *group = &g_array_index(groups, LedgerGroup, i);
        TallyMeter *meter = tally_meter(tally, tally->items->pdata[group->first.line], meter_name(&group->first).text);
        meter->cents[group->period] += group->cents;
        meter->quantity[group->period] += group->quantity.value;
    }
}

Tally *tally_of_ledger(const Ledger *ledger) {
    Tally *tally = tally_new(ledger->plan->start, ledger->months, plan_currency(ledger->plan), ledger->trace);
    tally->ledger = ledger;
    for (int line = 0; line < ledger->line_count; line++) {
        g_autofree char *key = g_strconcat(ledger->lines[line].kind, ".", ledger->lines[line].key, NULL);
        TallyItem *item = tally_item(tally, key, ledger->lines[line].name);
        for (int month = 0; month < ledger->months; month++)
            item->cents[month] = ledger_posting(ledger, line, month)->cents[VIEW_AMORTIZED];
    }
    if (ledger->rows)
        add_meters(tally);
    return tally;
}

LikeMonths tally_like_months(const Tally *before, const Tally *after) {
    int lag = after->start - before->start;
    bool do_overlap = lag < before->months && -lag < after->months;
    if (!do_overlap && before->months == after->months)
        return (LikeMonths){.count = after->months};
    /* Whole years are taken off the gap until they meet. */
    while (lag >= before->months)
        lag -= 12;
    while (!do_overlap && after->start < before->start && -lag >= after->months)
        lag += 12;
    LikeMonths like = {.before = MAX(lag, 0), .after = MAX(-lag, 0)};
    like.count = MIN(before->months - like.before, after->months - like.after);
    return like.count > 0 ? like : (LikeMonths){.count = MIN(before->months, after->months)};
}

void tally_narrow(Tally *tally, int first, int count) {
    tally->start += first;
    tally->months = count;
    EACH_POINTER(TallyItem, item, tally->items) {
        item->cents += first;
        EACH_POINTER(TallyPayer, payer, item->payers)
            payer->cents += first;
        EACH_POINTER(TallyMeter, meter, item->meters) {
            meter->cents += first;
            meter->quantity += first;
        }
    }
}

/* The ledger's index of the tally's first month. */
static int ledger_offset(const Tally *tally) {
    return tally->start - tally->ledger->plan->start;
}

static Num frozen_sum(const Tally *tally, const TallyItem *item, int first, int count) {
    Cents cents = 0;
    for (int month = first; month < first + count; month++)
        cents += item->cents[month];
    return num_fact(tally->trace, money_usd(cents), UNIT_MONEY, item->name, "as frozen");
}

Num tally_item_total(const Tally *tally, const TallyItem *item) {
    if (!item)
        return num(0);
    if (tally->ledger)
        return ledger_line_sum(tally->ledger, VIEW_AMORTIZED, item->line, ledger_offset(tally), tally->months);
    return frozen_sum(tally, item, 0, tally->months);
}

Num tally_sum(const Tally *tally, int first, int count) {
    count = MIN(first + count, tally->months) - MAX(first, 0);
    first = MAX(first, 0);
    if (count <= 0)
        return num(0);
    if (tally->ledger)
        return ledger_sum(tally->ledger, VIEW_AMORTIZED, ledger_offset(tally) + first, count);
    Num sum = num(0);
    for (guint i = 0; i < tally->items->len; i++)
        sum = num_add(sum, frozen_sum(tally, tally->items->pdata[i], first, count));
    return num_cents(sum);
}

#include "core/plan/gone.h"

#include <string.h>

#include "core/base/containers.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/plan/settings.h"

static const int adjustment_fields[] = {PLAN_SUPPORT, PLAN_MINIMUM_SPEND, PLAN_CREDITS, PLAN_TAX, PLAN_CONTINGENCY};

static const Field fields[ITEM_FIELD_COUNT] = {ITEM_FIELDS};

static bool no_usage(const Scope *scope, UsageList *list, GError **error) {
    return true;
}

static const Kind stand_in_kind = {
    .key = UNPLANNED_KIND, .label = "Unplanned", .role = KIND_ITEM, FIELD_TABLE(fields), .usage = no_usage};

typedef struct {
    const Plan *plan;
    Gone *gone;
    GHashTable *by_folded, *by_text; /* a key's slot + 1 */
    GPtrArray *strangers;            /* the first BilledLine of each stand-in */
} Finder;

static void add_key(Finder *finder, const char *kind, const char *name, int slot) {
    g_autofree char *key = g_strconcat(kind, ".", name, NULL);
    g_hash_table_insert(finder->by_folded, text_fold(key), GINT_TO_POINTER(slot + 1));
}

static int slot_of(Finder *finder, const BilledLine *line) {
    void *found = g_hash_table_lookup(finder->by_text, line->key);
    if (found)
        return GPOINTER_TO_INT(found) - 1;
    g_autofree char *folded = text_fold(line->key);
    found = g_hash_table_lookup(finder->by_folded, folded);
    if (!found) {
        g_ptr_array_add(finder->strangers, (void *)line);
        found = GINT_TO_POINTER(finder->gone->first_stand_in + (int)finder->strangers->len);
        g_hash_table_insert(finder->by_folded, g_steal_pointer(&folded), found);
    }
    g_hash_table_insert(finder->by_text, (void *)line->key, found);
    return GPOINTER_TO_INT(found) - 1;
}

/* `like` has the defaults, or is NULL for the first stand-in. */
static Value *stand_in_values(const Plan *plan, const char *cost_center, const Value *like) {
    g_autoptr(GHashTable) no_drivers = g_hash_table_new(NULL, NULL);
    ValueContext context = {plan->arena, plan->book, no_drivers};
    Value *values = ARENA_NEW(plan->arena, Value, ITEM_FIELD_COUNT);
    for (int field = 0; field < ITEM_FIELD_COUNT; field++)
        if (like && field != ITEM_COST_CENTER)
            values[field] = like[field];
        else if (field != ITEM_COST_CENTER || !value_parse(&context, &fields[field], cost_center, &values[field], NULL))
            value_parse(&context, &fields[field], NULL, &values[field], NULL);
    return values;
}

static StandIn stand_in_for(const Plan *plan, const BilledLine *line, const Value *like) {
    Value *values = stand_in_values(plan, line->cost_center, like);
    char *kind = arena_strdup(plan->arena, line->key);
    char *dot = strchr(kind, '.');
    *dot = '\0';
    Item item = {.kind = &stand_in_kind, .name = dot + 1, .values = values, .first = plan->start, .last = MONTH_LATEST};
    item_mark_step(plan, &item, plan->start);
    return (StandIn){item, kind};
}

static GoneAmount *month_amounts(Finder *finder, const BilledMonth *month) {
    const Plan *plan = finder->plan;
    int slots = finder->gone->first_stand_in + finder->gone->stand_in_count;
    GoneAmount *amounts = ARENA_NEW(plan->arena, GoneAmount, slots);
    double left = billed_month_left(month);
    for (int slot = 0; slot < slots; slot++)
        amounts[slot] = (GoneAmount){.left = {left, left}};
    for (const BilledLine *line = month->lines; line < month->lines + month->count; line++) {
        int slot = slot_of(finder, line);
        for (int view = 0; view < BILLED_VIEWS; view++) {
            amounts[slot].actual[view] += billed_displayed(plan, month, line->actual[view]);
            amounts[slot].assumed[view] += billed_displayed(plan, month, line->assumed[view]);
            amounts[slot].left[view] = line->left[view];
            finder->gone->is_named[slot] |= line->actual[view] || line->assumed[view];
        }
    }
    return amounts;
}

const Gone *gone_resolve(const Plan *plan) {
    Gone *gone = ARENA_NEW(plan->arena, Gone, 1);
    gone->first_item = plan_kind.field_count;
    gone->first_stand_in = gone->first_item + plan->item_count;
    g_autoptr(GHashTable) by_folded = g_hash_table_new_full(hash_key_text, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) by_text = g_hash_table_new(hash_key_text, g_str_equal);
    g_autoptr(GPtrArray) strangers = g_ptr_array_new();
    Finder finder = {plan, gone, by_folded, by_text, strangers};
    for (size_t i = 0; i < G_N_ELEMENTS(adjustment_fields); i++)
        add_key(&finder, plan_kind.key, plan_kind.fields[adjustment_fields[i]].key, adjustment_fields[i]);
    for (int i = 0; i < plan->item_count; i++)
        if (plan->items[i].kind->role == KIND_ITEM)
            add_key(&finder, plan->items[i].kind->key, plan->items[i].name, gone->first_item + i);
    for (int index = 0; index < plan->months; index++)
        for (int i = 0; plan->billed[index] && i < plan->billed[index]->count; i++)
            slot_of(&finder, &plan->billed[index]->lines[i]);
    gone->stand_ins = ARENA_NEW(plan->arena, StandIn, (int)strangers->len);
    EACH_POINTER(const BilledLine, line, strangers) {
        const Value *like = gone->stand_in_count ? gone->stand_ins->item.values : NULL;
        gone->stand_ins[gone->stand_in_count++] = stand_in_for(plan, line, like);
    }
    gone->is_named = ARENA_NEW(plan->arena, bool, gone->first_stand_in + gone->stand_in_count);
    gone->by_month = ARENA_NEW(plan->arena, GoneAmount *, plan->months);
    for (int index = 0; index < plan->months; index++)
        if (plan->billed[index])
            gone->by_month[index] = month_amounts(&finder, plan->billed[index]);
    return gone;
}

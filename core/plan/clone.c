#include "core/plan/clone.h"

Plan *plan_clone(const Plan *plan) {
    Plan *clone = g_memdup2(plan, sizeof *plan);
    clone->arena = arena_new();
    clone->document = document_copy(plan->document);
    clone->items = arena_copy(clone->arena, plan->items, sizeof(Item) * (size_t)plan->item_count);
    for (Item *item = clone->items; item < clone->items + clone->item_count; item++) {
        item->values = arena_copy(clone->arena, item->values, sizeof(Value) * (size_t)item->kind->field_count);
        item->drawn = NULL;
    }
    return clone;
}

Step *plan_clone_steps(Plan *clone, int item, int field) {
    Value *value = &clone->items[item].values[field];
    Step *steps = arena_copy(clone->arena, value->steps, sizeof(Step) * (size_t)value->count);
    value->steps = steps;
    return steps;
}

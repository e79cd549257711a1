#include "core/analysis/capacity/edits.h"

#include "core/base/text.h"
#include "core/items/training/training.h"
#include "core/plan/edits.h"
#include "core/plan/quotes.h"
#include "core/prices/instance.h"

extern const Kind transfer_kind;

void way_set_field(const Lister *lister, Way *way, int field, const char *value) {
    const Item *item = lister->need->item;
    if (field < 0)
        return;
    int kept = 0;
    for (int i = 0; i < way->edit_count; i++)
        if (way->edits[i].field != field)
            way->edits[kept++] = way->edits[i];
    way->edit_count = kept;
    g_autofree char *typed = step_edit_typed(item, field, scope_step(&lister->scope, field));
    const char *fallback = item->kind->fields[field].fallback ? item->kind->fields[field].fallback : "";
    if (!text_same(*typed ? typed : fallback, *value ? value : fallback))
        way->edits[way->edit_count++] = (FieldEdit){item, field, arena_strdup(lister->arena, value)};
}

void way_set_role(const Lister *lister, Way *way, FieldRole role, const char *value) {
    way_set_field(lister, way, kind_role(lister->need->item->kind, role), value);
}

void way_add_entry(const Lister *lister, Way *way, const Kind *kind, const char *name, const char *key,
                   const char *value) {
    g_autofree char *full_key = key_join(kind, name, key);
    g_assert(way->addition_count + 2 < (int)G_N_ELEMENTS(way->additions));
    way->additions[way->addition_count++] = arena_strdup(lister->arena, full_key);
    way->additions[way->addition_count++] = arena_strdup(lister->arena, value);
}

char *way_name_for(const Lister *lister, const Kind *kind, const char *suffix) {
    g_autofree char *wanted = g_strdup_printf("%s %s", lister->need->item->name, suffix);
    return edit_free_name(lister->need->plan->document, kind, wanted);
}

static int count_field(const Kind *kind) {
    return kind == &training_kind ? TRAINING_COUNT : kind_role(kind, ROLE_INSTANCE_COUNT);
}

void way_set_machine(const Lister *lister, Way *way, const Instance *machine) {
    const Need *need = lister->need;
    const Kind *kind = need->item->kind;
    /* Always by name: work that has its type from a fleet would turn to `auto` on leaving it. */
    way_set_role(lister, way, ROLE_INSTANCE, machine->name);
    /* A measured speed ends with its type, and the gap to the estimate would pass for a saving. */
    const Section *section = need->item->section;
    if (machine != need->instance && section_role_text(section, ROLE_SPEED) &&
        quote_is_bound(section, section_role_key(section, ROLE_SPEED)))
        way->objection = "speed is not measured";
    if (machine == need->instance || machine->gpus == need->instance->gpus)
        return;
    int count = count_field(kind);
    if (count < 0) {
        way->failure = arena_printf(lister->arena, "no machine with %s", instance_accelerators(need->instance).text);
        return;
    }
    bool is_scaled = compute_kind(kind) && scope_has_role(&lister->scope, ROLE_SIZED_ON);
    if (is_scaled || !scope_has(&lister->scope, count))
        return;
    double gpus = scope_number(&lister->scope, count).value * need->instance->gpus;
    way_set_field(lister, way, count, format_plain(ceil(gpus / machine->gpus - 1e-9), UNIT_NONE).text);
}

static void add_transfer(const Lister *lister, Way *way, int size_field, const char *destination) {
    const Need *need = lister->need;
    double gb = scope_number(&lister->settings, size_field).value;
    if (gb == 0)
        return;
    bool is_once = size_field == CAPACITY_DATA_ONCE;
    g_autofree char *name = way_name_for(lister, &transfer_kind, is_once ? "first copy" : "data out");
    way_add_entry(lister, way, &transfer_kind, name, "route", destination ? "cross-region" : "internet");
    way_add_entry(lister, way, &transfer_kind, name, "size", format_plain(gb, UNIT_NONE).text);
    if (destination)
        way_add_entry(lister, way, &transfer_kind, name, "destination", destination);
    way_add_entry(lister, way, &transfer_kind, name, "region", need->region);
    way_add_entry(lister, way, &transfer_kind, name, "from", month_iso(need->first).text);
    way_add_entry(lister, way, &transfer_kind, name, "to", month_iso(is_once ? need->first : need->last).text);
}

void way_move_data(const Lister *lister, Way *way, const char *destination) {
    way->moves_data = lister->need->is_on_aws;
    if (!way->moves_data)
        return;
    add_transfer(lister, way, CAPACITY_DATA_ONCE, destination);
    add_transfer(lister, way, CAPACITY_DATA_MONTHLY, destination);
}

#include "screens/session/form_rows.h"

/* These follow each item's own. */
static const FormPart item_form[] = {
    {"Who pays", FORM_FIELDS(ITEM_COST_CENTER)},
    {"Who pays", FORM_MORE(ITEM_SHARES, ITEM_PROJECT, ITEM_SERVES)},
    {"When", FORM_MORE(ITEM_FROM, ITEM_TO, ITEM_GROWTH, ITEM_ENABLED)},
    {"Other", FORM_MORE(ITEM_REGION, ITEM_NOTE)},
    {0},
};

typedef struct {
    const Plan *plan;
    const Item *item;
    bool is_unfolded;
    int held;
    const FormPart *homes[FORM_MOST_ROWS]; /* by field: its part, or NULL if none lists it */
    bool applies[FORM_MOST_ROWS], has_value[FORM_MOST_ROWS];
    FormRows form;
} Builder;

/* In any month: a field may matter only after a dated step. */
static bool part_applies(const Builder *builder, const FormPart *part) {
    Scope scope = scope_start(builder->plan, builder->item, NULL);
    if (!part->applies || part->applies(&scope))
        return true;
    for (int i = 0; i < builder->plan->months; i++) {
        scope.month = builder->plan->start + i;
        if (month_set_has(builder->item->steps, i) && part->applies(&scope))
            return true;
    }
    return false;
}

static void find_homes(Builder *builder, const FormPart *parts) {
    for (const FormPart *part = parts; part && part->title; part++) {
        bool applies = part_applies(builder, part);
        for (const int *field = part->fields; *field >= 0; field++) {
            if (builder->applies[*field] || (builder->homes[*field] && !applies))
                continue;
            builder->homes[*field] = part;
            builder->applies[*field] = applies;
        }
    }
}

static void add_row(Builder *builder, int field, const char *title, bool is_more, bool applies) {
    const Field *declared = &builder->item->kind->fields[field];
    bool has_value = builder->has_value[field];
    bool is_held = field == builder->held;
    if (declared->flags & FIELD_HIDDEN || !(applies || has_value || is_held))
        return;
    bool is_spare = is_more && !has_value;
    builder->form.spare_count += is_spare;
    if (!is_spare || builder->is_unfolded || is_held)
        builder->form.rows[builder->form.count++] = (FormRow){field, title, is_spare};
}

static void add_parts(Builder *builder, const FormPart *parts) {
    for (const FormPart *part = parts; part && part->title; part++)
        for (const int *field = part->fields; *field >= 0; field++)
            if (builder->homes[*field] == part)
                add_row(builder, *field, part->title, part->is_more, builder->applies[*field]);
}

FormRows form_rows(const Plan *plan, const Item *item, bool is_unfolded, int held) {
    const Kind *kind = item->kind;
    const FormPart *common = kind->role == KIND_ITEM ? item_form : NULL;
    Builder builder = {.plan = plan, .item = item, .is_unfolded = is_unfolded, .held = held};
    g_assert(kind->field_count <= FORM_MOST_ROWS);
    for (int i = 0; item->section && i < section_count(item->section); i++)
        builder.has_value[section_at(item->section, i)->field] = *section_at(item->section, i)->value != '\0';
    find_homes(&builder, kind->form);
    find_homes(&builder, common);
    add_parts(&builder, kind->form);
    for (int field = 0; field < kind->field_count; field++)
        if (!builder.homes[field])
            add_row(&builder, field, common ? "What" : "", false, true);
    add_parts(&builder, common);
    return builder.form;
}

int form_rows_find(const FormRows *form, int field) {
    for (int row = 0; row < form->count; row++)
        if (form->rows[row].field == field)
            return row;
    return -1;
}

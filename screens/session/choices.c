#include "screens/session/choices.h"

#include "core/analysis/swap.h"
#include "core/base/cost.h"
#include "core/base/currency.h"
#include "core/base/text.h"
#include "core/items/compute.h"
#include "core/plan/settings.h"
#include "core/plan/value_text.h"
#include "core/plan/value_words.h"
#include "core/prices/instance.h"
#include "core/prices/region.h"

static void choice_clear(void *data) {
    g_free(((Choice *)data)->value);
    g_free(((Choice *)data)->detail);
    g_free(((Choice *)data)->words);
}

static void offer(void *choices, const char *value, const char *detail) {
    Choice choice = {g_strdup(value), g_strdup(detail ? detail : "")};
    g_array_append_val(choices, choice);
}

static bool runs_models(const Instance *instance) {
    return instance->gpus > 0 && !instance_is_fpga(instance);
}

static int compare_instances(const void *a, const void *b) {
    const Instance *first = *(const Instance *const *)a;
    const Instance *second = *(const Instance *const *)b;
    if (first->is_retired != second->is_retired)
        return first->is_retired ? 1 : -1;
    int by_sort = runs_models(second) - runs_models(first);
    return by_sort ? by_sort : instance_compare(first, second);
}

/* The machines of the item's cloud, if the book has it; or else AWS's types. */
static GPtrArray *providers_types(const Scope *scope) {
    const Book *book = scope->plan->book;
    const char *provider = section_role_text(scope->item->section, ROLE_PROVIDER);
    const Cloud *cloud = provider ? book_cloud(book, provider) : NULL;
    if (!cloud)
        return g_ptr_array_copy(book->instances, NULL, NULL);
    GPtrArray *machines = g_ptr_array_new();
    for (guint i = 0; i < book->machines->len; i++)
        if (strcmp(((const Instance *)book->machines->pdata[i])->provider, cloud->key) == 0)
            g_ptr_array_add(machines, book->machines->pdata[i]);
    return machines;
}

static void offer_instance(GArray *choices, const Scope *scope, const Instance *instance, const char *value,
                           bool with_details) {
    const Price *price = offer_price(instance_hour_offer(instance, scope_region(scope)), OPTION_ON_DEMAND);
    if (!price)
        return;
    if (!with_details) {
        offer(choices, value, NULL);
        return;
    }
    Label what = instance->gpus > 0 ? label_printf("%g×%.11s %gG", instance->gpus,
                                                   instance_is_fpga(instance) ? "FPGA" : instance->accelerator,
                                                   instance->gpu_memory_gb)
                                    : label_printf("%g vCPU %gG", instance->vcpus, instance->memory_gb);
    offer(choices, value,
          label_printf("%s %s$%.2f", instance->is_retired ? "retired" : what.text, price->basis ? "~" : "",
                       price_usd(price))
              .text);
}

/* An item that names no provider may take any cloud's machine, as PROVIDER/NAME. */
static void offer_machines(GArray *choices, const Scope *scope, bool with_details) {
    const GPtrArray *machines = scope->plan->book->machines;
    int provider = kind_role(scope->item->kind, ROLE_PROVIDER);
    if (provider < 0 || scope_has(scope, provider))
        return;
    for (guint i = 0; i < machines->len; i++) {
        const Instance *machine = machines->pdata[i];
        offer_instance(choices, scope, machine, label_printf("%s/%s", machine->provider, machine->name).text,
                       with_details);
    }
}

static void offer_instances(GArray *choices, const Scope *scope, const Field *field, bool with_details) {
    g_autoptr(GPtrArray) sorted = providers_types(scope);
    g_ptr_array_sort(sorted, compare_instances);
    if (field->flags & FIELD_AUTO)
        offer(choices, "auto", "the cheapest that fits");
    for (guint i = 0; i < sorted->len; i++) {
        const Instance *instance = sorted->pdata[i];
        offer_instance(choices, scope, instance, instance->name, with_details);
    }
    offer_machines(choices, scope, with_details);
}

static Label price_detail(const Price *price, Option option, Num listed) {
    Label off = label_printf("%.0f%% off", 100 * cost_share_saved(num(price_usd(price)), listed).value);
    bool is_list = option == OPTION_ON_DEMAND || !(listed.value > 0);
    return label_printf("%s$%.3f, %s", price->basis ? "~" : "", price_usd(price), is_list ? "list" : off.text);
}

/* For an item on a known instance, only what the book prices there. */
static void offer_pricings(GArray *choices, const Scope *scope) {
    const Instance *instance = compute_kind(scope->item->kind) ? swap_current(scope->plan, scope->item) : NULL;
    const Offer *sold = instance ? instance_hour_offer(instance, scope_region(scope)) : NULL;
    const Offer *managed = instance ? instance_offer(instance, SERVICE_SAGEMAKER_TRAINING, scope_region(scope)) : NULL;
    Num listed = price_num(offer_price(sold, OPTION_ON_DEMAND), NULL);
    for (Option option = 0; option < OPTION_COUNT; option++) {
        const Price *price = offer_price(sold, option);
        const char *meaning = option_has_term(option) ? NULL : option_table[option].label;
        if (!instance || (!price && option_is_exact(option) && offer_price(managed, option)))
            offer(choices, option_names[option], meaning);
        else if (price && option_is_exact(option))
            offer(choices, option_names[option], price_detail(price, option, listed).text);
    }
    static const char *const halves[] = {"spot", "ri-1y", "ri-3y", "csp-1y"};
    for (size_t i = 0; i < G_N_ELEMENTS(halves); i++)
        if (offer_price(sold, text_keyword_index(halves[i], option_names)))
            offer(choices, label_printf("50%% on-demand, 50%% %s", halves[i]).text, NULL);
}

static void offer_once(GArray *choices, GHashTable *seen, const char *name) {
    if (g_hash_table_add(seen, text_fold(name)))
        offer(choices, name, NULL);
}

/* What the plan's items have in this field. A payer may also be named only in a list of shares. */
static void offer_names_in_use(GArray *choices, const Plan *plan, int field) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const Item *item = plan->items; item < plan->items + plan->item_count; item++) {
        if (item->kind->role != KIND_ITEM)
            continue;
        const Value *own = &item->values[field];
        for (const Step *step = own->steps; step < own->steps + own->count; step++)
            if (step->present)
                offer_once(choices, seen, step->text);
        const Value *shares = &item->values[ITEM_SHARES];
        for (int i = 0; item->kind->fields[field].flags & FIELD_ONE_NAME && i < shares->count; i++)
            for (int part = 0; shares->steps[i].present && part < shares->steps[i].portions->count; part++)
                offer_once(choices, seen, shares->steps[i].portions->parts[part].name);
    }
}

static void put_in_words(Choice *choice, const Field *field, const char *currency) {
    g_autofree char *words = value_spelled_out(field, choice->value);
    if (strcmp(words, choice->value) != 0)
        choice->words = g_steal_pointer(&words);
    g_autofree char *detail = choice->detail;
    choice->detail = currency_name_dollars(detail, currency);
}

/* Wording a thousand instance types is slow, and an arrow needs only their values. */
static GArray *list_values(const Request *request, const Item *item, int field, bool with_details) {
    const Field *declared = &item->kind->fields[field];
    Scope scope = scope_start(request->plan, item, NULL);
    const GArray *books = catalog_books(request->setting->catalog);
    GArray *choices = g_array_new(FALSE, FALSE, sizeof(Choice));
    g_array_set_clear_func(choices, choice_clear);
    bool is_listed = declared->choices || declared->type == FIELD_INSTANCE || declared->type == FIELD_REGION;
    if (is_listed && !declared->fallback && !declared->starter)
        offer(choices, "", declared->unset ? declared->unset : "none");
    if (declared->flags & FIELD_GROUPS)
        offer_names_in_use(choices, request->plan, field);
    if (declared->list_choices)
        declared->list_choices(&scope, offer, choices);
    for (int i = 0; declared->choices && declared->choices[i]; i++)
        offer(choices, declared->choices[i], declared->choice_help ? declared->choice_help[i] : NULL);
    for (guint i = 0; declared->type == FIELD_BOOK && i < books->len; i++)
        offer(choices, g_array_index(books, BookEntry, i).name,
              month_name(g_array_index(books, BookEntry, i).dated).text);
    for (guint i = 0; declared->type == FIELD_REGION && i < request->plan->book->regions->len; i++)
        offer(choices, request->plan->book->regions->pdata[i], region_location(request->plan->book->regions->pdata[i]));
    if (declared->type == FIELD_SWITCH) {
        offer(choices, "yes", NULL);
        offer(choices, "no", NULL);
    } else if (declared->type == FIELD_INSTANCE) {
        offer_instances(choices, &scope, declared, with_details);
    } else if (declared->type == FIELD_MIX) {
        offer_pricings(choices, &scope);
    }
    return choices;
}

GArray *choices_for(const Request *request, const Item *item, int field) {
    GArray *choices = list_values(request, item, field, true);
    for (guint i = 0; i < choices->len; i++)
        put_in_words(&g_array_index(choices, Choice, i), &item->kind->fields[field], plan_currency(request->plan));
    return choices;
}

int choices_find(const GArray *choices, const char *value) {
    int at = (int)choices->len - 1;
    while (at >= 0 && !text_same_keyword(g_array_index(choices, Choice, at).value, value))
        at--;
    return at;
}

const char *choices_text(const Item *item, int field) {
    const char *typed = section_text(item->section, item->kind->fields[field].key);
    return typed ? typed : item->kind->fields[field].fallback;
}

/* Large numbers move by a tenth of their order of size, so that 3M does not creep along by ones. */
static double stepped(const Field *field, double value, int direction) {
    double size = fabs(value) * (direction < 0 ? 0.999 : 1);
    double step = MAX(field->step, size > 0 ? pow(10, floor(log10(size)) - 1) : 0);
    if (field->unit == UNIT_SHARE || field->unit == UNIT_MONTHS)
        step = field->step;
    double next = CLAMP(round((value + direction * step) * 1e9) / 1e9, field->min, field->max);
    return next == field->min && field->flags & FIELD_ABOVE_MIN ? value : next;
}

/* Where arrows start from in an empty field. */
static char *starting_text(const Request *request, const Field *field) {
    Step step = {.driver = NO_DRIVER, .number = MAX(field->min, field->step)};
    if (field->flags & FIELD_ABOVE_MIN && field->unit == UNIT_SHARE)
        step.number = 1;
    if (field == &plan_kind.fields[PLAN_BUDGET] && !request->ledger->failure) {
        step.number = ceil(ledger_total(request->ledger, VIEW_AMORTIZED).value / field->step) * field->step;
        step.currency = plan_currency(request->plan);
    }
    GString *text = g_string_new(NULL);
    step_append_text(text, request->plan, field, &step);
    return g_string_free(text, FALSE);
}

static char *step_number(const Request *request, const Field *field, const Step *step, int direction) {
    if (!step->present)
        return direction > 0 ? starting_text(request, field) : NULL;
    Field stride = *field;
    /* The factor on a sum of drivers moves in its second digit, and a rate for a shorter period by single points. */
    if (step->driver != NO_DRIVER && step->sum && step->number > 0)
        stride = (Field){.max = INFINITY, .step = pow(10, floor(log10(step->number) + direction * 1e-9) - 1)};
    else if (step->per != PER_YEAR)
        stride.step = 0.01;
    double next = stepped(&stride, step->number, direction);
    double shift = next - step->number;
    if (shift == 0)
        return field->fallback || field->starter || direction > 0 ? NULL : g_strdup("");
    Step moved = *step;
    moved.number = next;
    moved.low += shift;
    moved.high += shift;
    GString *text = g_string_new(NULL);
    step_append_text(text, request->plan, field, &moved);
    return g_string_free(text, FALSE);
}

/* In a mix of two, arrows move a tenth from one to the other. */
static char *step_mix(const Portions *mix, int direction) {
    double second = CLAMP(round(mix->parts[1].share * 100) + 10 * direction, 0, 100);
    return g_strdup_printf("%.0f%% %s, %.0f%% %s", 100 - second, mix->parts[0].name, second, mix->parts[1].name);
}

static char *step_choice(const Request *request, const Item *item, int field, const char *text, int direction) {
    g_autoptr(GArray) choices = list_values(request, item, field, false);
    int count = (int)choices->len;
    int at = choices_find(choices, text);
    int next = at < 0 ? 0 : (at + direction + count) % MAX(count, 1);
    return count ? g_strdup(g_array_index(choices, Choice, next).value) : NULL;
}

static char *step_in_view(const Request *request, const Item *item, int field, const char *text, int direction) {
    const Field *declared = &item->kind->fields[field];
    const Plan *plan = request->plan;
    Scope scope = scope_start(plan, item, NULL);
    const Step *step = scope_step(&scope, field);
    if (declared->type == FIELD_NUMBER)
        return step_number(request, declared, step, direction);
    if (declared->type == FIELD_MONTH) {
        Month unset = item->kind->role == KIND_ITEM && field == ITEM_TO ? plan_last_month(plan) : plan->start;
        return g_strdup(month_iso((step->present ? step->index : unset) + direction).text);
    }
    if (declared->type == FIELD_DAY)
        return g_strdup(day_iso(step->present ? step->index + direction : month_first_day(plan->start)).text);
    if (declared->type == FIELD_SWITCH)
        return g_strdup(step->index ? "no" : "yes");
    if (declared->type == FIELD_MIX && step->portions->count == 2)
        return step_mix(step->portions, direction);
    return step_choice(request, item, field, text, direction);
}

char *choices_step(const Request *request, const Item *item, int field, int direction) {
    const char *fallback = item->kind->fields[field].fallback;
    Scope scope = scope_start(request->plan, item, NULL);
    const Step *step = scope_step(&scope, field);
    g_autofree char *typed = step_edit_typed(item, field, step);
    g_autofree char *next = step_in_view(request, item, field, *typed || !fallback ? typed : fallback, direction);
    return next ? step_edit_text(item, field, step, next) : NULL;
}

#include "tests/fuzz/targets.h"

#include <string.h>
#include <unistd.h>

#include "catalog/bills/read.h"
#include "catalog/plans/benchmarks.h"
#include "catalog/plans/estimate_plan.h"
#include "catalog/plans/plan_csv.h"
#include "catalog/plans/sacct.h"
#include "catalog/plans/vllm_bench.h"
#include "catalog/prices/import/import.h"
#include "core/plan/plan_file.h"
#include "screens/catalog/models.h"
#include "screens/items/measure.h"
#include "screens/report/render.h"
#include "screens/session/screen.h"

static const Setting *setting(void) {
    static Setting only;
    if (!only.catalog)
        only = (Setting){catalog_open_at(NULL, NULL), month_of(2026, 12)};
    return &only;
}

static const Book *book(void) {
    return catalog_book_in(setting()->catalog, "aws-2026", NULL, NULL);
}

static bool show(const Screen *screen, const Scenario *scenario, const Item *item, GError **error) {
    Request request = {setting(), scenario->plan->document, NULL, scenario->plan, scenario->ledger, item};
    g_autoptr(Report) report = screen_report(screen, &request, error);
    g_autofree char *text = report ? render_text(report, "") : NULL;
    g_assert(!text || g_utf8_validate(text, -1, NULL));
    return report != NULL;
}

/* A plan that resolves must survive saving, and be fit for the forecast and for each item's comparison. */
static bool check_document(const Document *document, GError **error) {
    g_autoptr(Scenario) scenario = document ? scenario_new(setting(), document, NULL, error) : NULL;
    if (!scenario)
        return false;
    g_autofree char *saved = plan_file_text(document);
    g_autoptr(Document) again = plan_file_parse(saved, "saved.plan", NULL);
    g_assert(again && document_count(again) == document_count(document));
    const Plan *plan = scenario->plan;
    for (const Item *item = plan->items; item < plan->items + plan->item_count; item++)
        for (const Screen *const *screen = screens; item->kind->role == KIND_ITEM && *screen; screen++)
            if (screen_is_about(*screen, item->kind))
                show(*screen, scenario, item, NULL);
    return show(&forecast_screen, scenario, NULL, error) && ledger_check(scenario->ledger, error);
}

/* The text is tried in a field of each type and unit: numbers, ranges, dated steps, mixes, schedules and the rest. */
static bool run_value(const char *text, const char *path, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) drivers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(drivers, (char *)"customers", GINT_TO_POINTER(1));
    bool is_taken = false;
    for (const Kind *const *kind = kinds; *kind; kind++)
        for (const Field *field = (*kind)->fields; field < (*kind)->fields + (*kind)->field_count; field++) {
            Value value;
            g_autoptr(GError) cause = NULL;
            if (!g_hash_table_add(
                    tried, GINT_TO_POINTER(1 + field->type * 64 + field->unit + (field->role == ROLE_GROWTH) * 4096)))
                continue;
            if (!value_parse(&(ValueContext){arena, book(), drivers}, field, text, &value, &cause)) {
                g_assert(cause && g_utf8_validate(cause->message, -1, NULL));
                continue;
            }
            is_taken |= field->type != FIELD_TEXT;
            for (const Step *step = value.steps; step < value.steps + value.count; step++)
                g_assert(isfinite(step->number) && (step->range == RANGE_NONE || step->low <= step->high));
        }
    return is_taken || fail(error, "no field takes it");
}

static bool run_filter(const char *text, const char *path, GError **error) {
    g_autoptr(Document) document = document_new();
    g_autoptr(Scenario) scenario = document_set(document, "catalog.filter", text, error) &&
                                           document_set(document, "catalog.columns", "instance", error)
                                       ? scenario_new(setting(), document, NULL, error)
                                       : NULL;
    return scenario && show(&catalog_screen, scenario, NULL, error);
}

static bool run_plan(const char *text, const char *path, GError **error) {
    g_autoptr(Document) document = plan_file_parse(text, "fuzz.plan", error);
    return check_document(document, error);
}

static bool run_estimate(const char *text, const char *path, GError **error) {
    g_auto(SourceReading) reading = {path, .catalog = setting()->catalog, .today = setting()->today};
    source_recognise(path);
    g_autoptr(Document) document = estimate_import(&reading, error);
    return check_document(document, error);
}

static bool run_roster(const char *text, const char *path, GError **error) {
    g_autoptr(GString) ignored = g_string_new(NULL);
    g_autoptr(Document) document = plan_csv_import(path, NULL, ignored, error);
    return check_document(document, error);
}

static bool run_sacct(const char *text, const char *path, GError **error) {
    g_auto(SourceReading) reading = {path, "p5.48xlarge", setting()->catalog};
    g_autoptr(Document) document = sacct_source.read(&reading, error);
    return check_document(document, error);
}

static bool take_instance(PriceSink *sink, const Instance *type, GError **error) {
    g_assert(*type->name && g_utf8_validate(type->name, -1, NULL));
    g_assert(!isinf(type->vcpus) && !isinf(type->memory_gb) && !isinf(type->gpus) && !isinf(type->gpu_memory_gb));
    return true;
}

static bool take_price(PriceSink *sink, const PriceRow *row, GError **error) {
    g_assert(*row->name && g_utf8_validate(row->name, -1, NULL) && g_utf8_validate(row->region, -1, NULL));
    g_assert(row->price.exact >= 0 && isfinite(row->price.tier_from) && row->price.option < OPTION_COUNT);
    return true;
}

static bool take_machine(PriceSink *sink, const MachineRow *row, GError **error) {
    g_assert(row->machine->gpus > 0 && row->machine->chip_name && (row->on_demand > 0 || row->spot > 0));
    return take_instance(sink, row->machine, error);
}

static bool run_skypilot(const char *text, const char *path, GError **error) {
    static Book *known;
    if (!known)
        known = catalog_read_book(setting()->catalog, "aws-2026-12", (BookPart){(const char *const[]){NULL}}, NULL);
    g_auto(Import) import = {&(PriceSink){.machine = take_machine}, .known = known, .provider = "runpod"};
    g_autoptr(Stream) stream = stream_open(path, error);
    return stream && import_stream(&import, stream, error);
}

static bool run_prices(const char *text, const char *path, GError **error) {
    g_auto(Import) import = {&(PriceSink){take_instance, take_price}, "us-east-1"};
    g_autoptr(Stream) stream = stream_open(path, error);
    return stream && import_stream(&import, stream, error) &&
           (import.prices + import.types > 0 || fail(error, "nothing to import"));
}

static bool run_benchmarks(const char *text, const char *path, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GArray) measurements = g_array_new(FALSE, FALSE, sizeof(Measurement));
    ResultFile file = {arena, book(), "results", book_instance(book(), "c7g.large", NULL), measurements};
    return result_file_parse(&file, text, error);
}

static bool run_bill(const char *text, const char *path, GError **error) {
    g_autoptr(Bill) bill = bills_read((const char *const[]){path, NULL}, "team", BILL_WITH_DAYS, NULL, error);
    for (guint i = 0; bill && i < bill->rows->len; i++) {
        const BillRow *row = bill_row_at(bill, i);
        g_assert(isfinite(row->hours) && g_utf8_validate(row->key.tag, -1, NULL));
    }
    return bill != NULL;
}

static bool run_model_filter(const char *text, const char *path, GError **error) {
    g_autoptr(Document) document = document_new();
    g_autoptr(Scenario) scenario =
        document_set(document, "models.filter", text, error) ? scenario_new(setting(), document, NULL, error) : NULL;
    return scenario && show(&models_screen, scenario, NULL, error);
}

static bool run_vllm(const char *text, const char *path, GError **error) {
    g_autoptr(GArray) runs = vllm_runs_read(path, error);
    if (!runs)
        return false;
    g_autoptr(Document) document = plan_file_parse(
        "[llm Chat]\nrequests = 1M\ninput_tokens = 1000\noutput_tokens = 200\nopen_model = llama-3.1-8b\n", NULL, NULL);
    g_autoptr(Document) draft = document_copy(document);
    g_autoptr(Scenario) scenario = scenario_new(setting(), document, NULL, NULL);
    const Item *item = plan_find(scenario->plan, kind_find("llm", NULL), NULL);
    g_autofree char *outcome = measure_take(scenario->plan, item, runs, "g6e.xlarge", draft, error);
    return outcome && check_document(draft, error);
}

const FuzzTarget fuzz_targets[] = {
    {"values", run_value, true},
    {"filters", run_filter, true},
    {"plans", run_plan, true},
    {"rosters", run_roster},
    {"price-csv", run_prices},
    {"aws-csv", run_prices},
    {"aws-json", run_prices},
    {"spot", run_prices},
    {"litellm", run_prices},
    {"benchmarks", run_benchmarks, true},
    {"bills", run_bill},
    {"model-filters", run_model_filter, true},
    {"vllm", run_vllm},
    {"estimates", run_estimate},
    {"skypilot", run_skypilot},
    {"sacct", run_sacct},
    {0},
};

bool fuzz_run(const FuzzTarget *target, const char *bytes, size_t size, char **message) {
    if (target->takes_text && !g_utf8_validate_len(bytes, size, NULL))
        return false;
    g_autofree char *path = NULL;
    int file = g_file_open_tmp("input-XXXXXX", &path, NULL);
    if (write(file, bytes, size) != (ssize_t)size)
        g_error("the input cannot be written");
    g_autofree char *text = g_strndup(size ? bytes : "", size);
    g_autoptr(GError) error = NULL;
    bool is_accepted = target->run(text, path, &error);
    close(file);
    unlink(path);
    g_assert(is_accepted ? !error : error && *error->message && g_utf8_validate(error->message, -1, NULL));
    if (message && error)
        *message = g_strdup(error->message);
    return is_accepted;
}

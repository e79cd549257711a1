#include "catalog/plans/sources.h"

#include <string.h>

#include "catalog/bills/read.h"
#include "catalog/plans/estimate.h"
#include "catalog/plans/estimate_plan.h"
#include "catalog/plans/plan_csv.h"
#include "catalog/plans/sacct.h"
#include "catalog/prices/import/formats.h"
#include "core/plan/plan_file.h"

static bool is_plan(const char *path, const char *head) {
    return plan_file_resembles(head, strlen(head));
}

static bool is_bill(const char *path, const char *head) {
    return bills_recognise(path);
}

static bool is_scenario(const char *path, const char *head) {
    return plan_csv_is_scenario(head);
}

static bool is_estimate(const char *path, const char *head) {
    return estimate_recognises(head);
}

static bool is_roster(const char *path, const char *head) {
    return plan_csv_is_roster(head);
}

static bool is_price_file(const char *path, const char *head) {
    return import_format_of(head) != NULL;
}

static Document *read_csv(SourceReading *reading, GError **error) {
    g_autoptr(GString) ignored = g_string_new(NULL);
    Document *document = plan_csv_import(reading->path, reading->book ? NULL : reading->catalog, ignored, error);
    if (ignored->len)
        source_note(reading, "left out the columns %s; \"mlcostui fields group\" lists those that are read",
                    ignored->str);
    return document;
}

const Source plan_source = {"a plan", SOURCE_PLAN, .recognises = is_plan};
const Source roster_source = {"a team roster", SOURCE_TO_PLAN, is_roster, .read = read_csv};
static const Source scenario_source = {"an exported scenario", SOURCE_TO_PLAN, is_scenario, .read = read_csv};
static const Source estimate_source = {"an estimate from the AWS Pricing Calculator", SOURCE_TO_PLAN, is_estimate,
                                       .read = estimate_import};
static const Source bill_source = {"a bill", SOURCE_BILL, .recognises = is_bill};
static const Source prices_source = {"a price file", SOURCE_PRICES, .recognises = is_price_file};

/* The surer the sign, the earlier the row. */
static const Source *const sources[] = {
    &scenario_source, /* which holds prices too */
    &estimate_source, &sacct_source, &bill_source, &plan_source, &roster_source, &prices_source,
};

const Source *source_recognise(const char *path) {
    g_autofree char *head = stream_head_of(path);
    for (size_t i = 0; head && i < G_N_ELEMENTS(sources); i++)
        if (sources[i]->recognises(path, head))
            return sources[i];
    return g_file_test(path, G_FILE_TEST_IS_DIR) ? &bill_source : NULL;
}

/* A price CSV is known by a few words anywhere, which a bill of an unknown kind may have too. Its heading of dollars is
 * a surer sign. */
static bool is_surely_prices(const char *head) {
    return import_format_of(head) != &price_csv_format ||
           g_regex_match_simple("^(.*[,;\\t])?\"?usd([_ -]per[_ -]hour)?\"?([,;\\t\\r\\n]|$)", head, G_REGEX_CASELESS,
                                0);
}

/* What the file is, if no row of this use knows it. */
static const Source *other_source(const char *path, SourceUse use) {
    g_autofree char *head = stream_head_of(path);
    for (size_t i = 0; head && i < G_N_ELEMENTS(sources); i++)
        if (sources[i]->use == use && sources[i]->recognises(path, head))
            return NULL;
    const Source *source = head ? source_recognise(path) : NULL;
    return source == &prices_source && use == SOURCE_BILL && !is_surely_prices(head) ? NULL : source;
}

void source_redirect(const char *const *paths, SourceUse use, GError **error) {
    for (; error && *error && *paths; paths++) {
        const Source *source = g_str_has_prefix((*error)->message, *paths) ? other_source(*paths, use) : NULL;
        if (source) {
            g_clear_error(error);
            source_fail_elsewhere(source, *paths, error);
            return;
        }
    }
}

bool source_fail_elsewhere(const Source *source, const char *path, GError **error) {
    static const char *const commands[] = {
        [SOURCE_PLAN] = "FILE",
        [SOURCE_TO_PLAN] = "import FILE -o PLAN",
        [SOURCE_BILL] = "actuals --bill FILE",
        [SOURCE_PRICES] = "prices import FILE --book NAME",
    };
    g_autofree char *head = source->use == SOURCE_PRICES ? stream_head_of(path) : NULL;
    if (head && !import_format_check(import_format_of(head), path, error))
        return false;
    return fail(error, "%s: this is %s; read it with \"mlcostui %s%s%s\"", path, source->name, commands[source->use],
                source->question ? " " : "", source->question ? source->question->flag : "");
}

void source_note(SourceReading *reading, const char *format, ...) {
    if (!reading->notes)
        reading->notes = g_ptr_array_new_with_free_func(g_free);
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(reading->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void source_reading_clear(SourceReading *reading) {
    g_clear_pointer(&reading->notes, g_ptr_array_unref);
    g_clear_pointer(&reading->summary, g_free);
}

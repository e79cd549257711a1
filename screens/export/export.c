#include "screens/export/export.h"

#include "core/base/file.h"
#include "screens/export/html.h"
#include "screens/export/workbook/workbook.h"
#include "screens/report/csv_writer.h"
#include "screens/report/render.h"
#include "screens/session/excerpt.h"
#include "screens/session/versions.h"

static bool scenario_save(const Request *request, const char *path, GError **error) {
    g_autofree char *text = export_scenario_csv(request, error);
    return text && headway_check(request->headway, "Saving", error) && csv_save(text, path, error);
}

const ExportFormat export_formats[] = {
    {".csv", "Scenario", "Assumptions, prices and monthly ledger, as CSV", scenario_save, SCENARIO_CONTENTS,
     .is_importable = true},
    {".xlsx", "Workbook", "Live formulas and charts, for Excel", workbook_save, WORKBOOK_CONTENTS},
    {".html", "Page", "The walkthrough with its charts, as HTML", html_export, PAGE_CONTENTS},
    {".focus.csv", "FOCUS", "The ledger on screen, for FinOps tools", export_focus, .is_one_ledger = true},
    {NULL},
};

bool export_check_target(const Request *request, const char *path, GError **error) {
    for (const char *const *source = request->arguments; source && *source; source++)
        if (file_same(path, *source) || (strchr(*source, '=') && file_same(path, strchr(*source, '=') + 1)))
            return fail(error, "%s: a report cannot take the place of a file that it reads; choose another name", path);
    return !file_same(path, request->document->path) ||
           fail(error, "%s: an export cannot take the place of a plan; choose another name", path);
}

static Document *document_to_export(const Request *whole, const ExportFormat *format, ExportScope scope) {
    if (scope == EXPORT_ALL && format->is_importable)
        return document_copy(whole->document);
    const char *const whatifs[] = {scope == EXPORT_WHATIF ? whole->whatif : NULL, NULL};
    g_autoptr(Excerpt) excerpt = excerpt_new(whole->setting, whole->document, scope == EXPORT_ALL ? NULL : whatifs);
    return excerpt_cut(excerpt, whole->document);
}

Handout *handout_new(const Request *whole, const ExportFormat *format, ExportScope scope, GError **error) {
    const char *whatif = scope == EXPORT_BASE ? NULL : whole->whatif;
    if (scope == EXPORT_ALL && !versions_check_size(whole->setting, whole->document, VERSIONS_WARNINGS, error))
        return NULL;
    g_autoptr(Handout) handout = g_new0(Handout, 1);
    handout->format = format;
    handout->document = document_to_export(whole, format, scope);
    handout->scenario = scenario_new(whole->setting, handout->document, whatif, error);
    if (!handout->scenario)
        return NULL;
    handout->request = (Request){.setting = whole->setting,
                                 .document = handout->document,
                                 .whatif = whatif,
                                 .plan = handout->scenario->plan,
                                 .ledger = handout->scenario->ledger};
    return g_steal_pointer(&handout);
}

void handout_free(Handout *handout) {
    if (!handout)
        return;
    scenario_free(handout->scenario);
    document_free(handout->document);
    g_free(handout);
}

char *handout_contents(const Handout *handout, ContentsFlags flags) {
    if (handout->format->is_one_ledger)
        return g_strdup_printf("the monthly ledger of %s, with any actuals",
                               handout->request.whatif ? "one what-if" : "the base plan");
    return export_contents(&handout->request, handout->format->contents | flags);
}

static const ExportFormat *format_of(const char *path, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    g_autofree char *lower = g_ascii_strdown(path, -1);
    const ExportFormat *found = NULL;
    for (const ExportFormat *format = export_formats; format->extension; format++) {
        /* A later extension may end in an earlier one. */
        if (g_str_has_suffix(lower, format->extension))
            found = format;
        if (known->len)
            g_string_append(known, format[1].extension ? ", " : " or ");
        g_string_append(known, format->extension);
    }
    if (!found)
        fail(error, "%s: the name must end in %s", path, known->str);
    return found;
}

Handout *handout_for_path(const Request *request, ExportScope scope, const char *path, GError **error) {
    if (!export_check_target(request, path, error))
        return NULL;
    const ExportFormat *format = format_of(path, error);
    return format ? handout_new(request, format, scope, error) : NULL;
}

Handout *export_part(const Request *request, ExportScope scope, const char *path, GError **error) {
    g_autoptr(Handout) handout = handout_for_path(request, scope, path, error);
    if (!handout || !handout->format->save(&handout->request, path, error))
        return NULL;
    return g_steal_pointer(&handout);
}

ExportScope export_default_scope(const Request *request) {
    return request->whatif ? EXPORT_WHATIF : EXPORT_ALL;
}

bool export_table(const Screen *screen, const Request *request, const char *path, GError **error) {
    if (!headway_check(request->headway, "Working out the table", error))
        return false;
    g_autoptr(Report) report = screen_report(screen, request, error);
    const Table *table = report ? report_shown_table(report, error) : NULL;
    g_autofree char *text = table ? render_csv(report, table) : NULL;
    return text && headway_check(request->headway, "Saving", error) && csv_save(text, path, error);
}

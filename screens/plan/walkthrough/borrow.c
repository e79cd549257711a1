#include "screens/plan/walkthrough/borrow.h"

#include "core/plan/value_words.h"

void keep_tables(Report *report, const char *const *tables) {
    for (guint i = report->tables->len; i-- > 0;)
        if (!g_strv_contains(tables, ((const Table *)report->tables->pdata[i])->name))
            g_ptr_array_remove_index(report->tables, i);
}

bool borrow(Report *report, const Screen *screen, const Request *request, const char *const *tables, GError **error) {
    const char *wanted = report->wanted;
    /* A table that is not kept may be the dearest: the bridge's of every item in every what-if. */
    g_autofree char *kept = g_strjoinv("\n", (char **)tables);
    report->wanted = !tables[0] || g_strcmp0(wanted, ALL_TABLES) == 0 ? kept : wanted ? wanted : tables[0];
    bool is_built = screen->build(report, request, error);
    report->wanted = wanted;
    notes_drop_remedies(&report->notes);
    keep_tables(report, tables);
    return is_built;
}

void keep_notes(Report *report, Severity mildest) {
    for (int i = notes_count(&report->notes) - 1; i >= 0; i--)
        if (notes_at(&report->notes, i)->severity > mildest)
            g_array_remove_index(report->notes.list, (guint)i);
}

bool borrow_forecast(Report *report, const Request *request, const char *const *tables, GError **error) {
    bool is_built = borrow(report, &forecast_screen, request, tables, error);
    keep_notes(report, NOTE_ERROR);
    return is_built;
}

Label spoken(const Report *report, Num amount) {
    return label_printf("%s%s", amount.estimated ? "about " : "",
                        format_rounded(fabs(amount.value), UNIT_MONEY, report->currency).text);
}

const char *without_notation(Report *report, const char *typed) {
    g_autofree char *words = number_words(typed);
    return report_printf(report, "%s", words);
}

void say_more(Report *report, const char *sentence) {
    report->verdict = report->verdict ? report_printf(report, "%s %s", report->verdict, sentence) : sentence;
}

Cell budget_end(Report *report) {
    Cell cell = report_find_figure(report, "budget_runs_out", NULL)->cell;
    /* "never" is no month, so it has no code. */
    cell.text = cell.code ? cell.text : NULL;
    return cell;
}

void say_headline(Report *report, const Request *request) {
    const char *month = budget_end(report).text;
    if (request->whatif)
        report->verdict = report_printf(report, "With the what-if %s: %c%s", request->whatif,
                                        g_ascii_tolower(*report->verdict), report->verdict + 1);
    if (month)
        say_more(report, report_printf(report, "The budget of %s runs out in %s.",
                                       spoken(report, report_number(report, "budget")).text, month));
}

int column_of(const Table *table, const char *key) {
    int column = 0;
    while (strcmp(table_column(table, column)->key, key) != 0)
        column++;
    return column;
}

bool borrow_finding(Report *report, const Request *request, Finding finding, const char *const *tables,
                    GError **error) {
    const Findings *findings = request->worked;
    if (findings->is_pending[finding])
        return fail(error, STILL_PENDING);
    Request aimed = *request;
    aimed.worked = findings->worked[finding];
    return borrow(report, finding_screens[finding], &aimed, tables, error);
}

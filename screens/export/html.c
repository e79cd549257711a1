#include "screens/export/html.h"

#include <string.h>

#include "core/base/file.h"
#include "core/base/text.h"
#include "core/base/version.h"
#include "core/plan/settings.h"
#include "screens/export/svg.h"
#include "screens/plan/walkthrough/walkthrough.h"
#include "screens/session/contents.h"

enum { PAGE_LETTERS = 98, WORD_LETTERS = 12 };

static const char STYLE[] =
    "body{font:15px/1.5 system-ui,sans-serif;color:#1a1a1a;background:#fff;max-width:800px;margin:2.5em auto;"
    "padding:0 20px;overflow-wrap:break-word}\n"
    "h1{font-size:1.9em;line-height:1.2;margin:0 0 .2em}\n"
    "h2{font-size:1.3em;border-top:2px solid #1f4e79;padding-top:.5em;margin:1.8em 0 .4em}\n"
    "h3{font-size:1em;margin:1.4em 0 .3em}\n"
    "a{color:#1f4e79}\n"
    "nav ol{columns:2;margin:1em 0;list-style-position:inside;padding:0}\n"
    ".amount{font-size:3.6em;font-weight:700;line-height:1.1;color:#1f4e79;margin:.2em 0}\n"
    ".verdict{font-size:1.1em;margin:.4em 0 1em}\n"
    ".aside,.muted,footer{color:#555}\n"
    ".aside,footer,.notes{font-size:.9em}\n"
    "footer{border-top:1px solid #999;margin-top:2.5em;padding-top:.6em}\n"
    "svg{display:block;width:100%;height:auto;margin:.6em 0}\n"
    "svg text{fill:#222;stroke:#fff;stroke-width:3px;stroke-linejoin:round;paint-order:stroke}\n"
    ".table{overflow-x:auto;margin-bottom:.8em}\n"
    "table{border-collapse:collapse;width:100%;font-size:.92em;font-variant-numeric:tabular-nums}\n"
    "th,td{padding:.25em .6em;text-align:left;vertical-align:top;border-bottom:1px solid #ddd}\n"
    "th{border-bottom:1px solid #555;vertical-align:bottom}\n"
    ".number{text-align:right}\n"
    "td.number{white-space:nowrap}\n"
    ".total td{font-weight:700;border-top:1px solid #555}\n"
    ".current td{font-style:italic}\n"
    "header p{margin:.2em 0}.brief h2{margin-top:.8em}\n"
    "dl{margin:0}dl div{display:flex;gap:1.2em;padding:.55em .7em;border-bottom:1px solid #ddd}\n"
    "dt{flex:0 0 11.5em;color:#555}dd{margin:0;align-self:center}\n"
    "dt b{display:block;font-size:1.5em;line-height:1.2;color:#1f4e79}\n"
    ".decision{background:#eef4fa;border:2px solid #1f4e79;font-weight:600}\n"
    "@media(max-width:520px){dl div{display:block}}\n"
    "@media screen{svg [style]{fill:var(--solid)}}\n"
    "@page{margin:16mm}\n"
    "@media print{body{font-size:10pt;margin:0;padding:0;max-width:none}nav{display:none}"
    ".brief{break-after:page}.appendix{break-before:page}.table{overflow:visible}"
    "p,svg,.table,tr{break-inside:avoid}h2,h3,.amount,.verdict,svg{break-after:avoid}}\n";

/* `tag` may have attributes after its name. */
static void append_element(GString *out, const char *tag, const char *text) {
    g_string_append_printf(out, "<%s>", tag);
    svg_append_escaped(out, text);
    g_string_append_printf(out, "</%.*s>", (int)strcspn(tag, " "), tag);
}

/* In small print a tilde passes for a minus. */
static Label with_plain_estimate(Label number) {
    const char *mark = strchr(number.text, '~');
    return mark ? label_printf("%.*s≈\u202F%s", (int)(mark - number.text), number.text, mark + 1) : number;
}

static Label number_text(const Report *report, const Cell *cell, const Column *column) {
    return cell->type == CELL_NUMBER ? with_plain_estimate(cell_format(cell, column, report->currency, true))
                                     : (Label){""};
}

/* The first column, and those from `first` up to `end`. */
typedef struct {
    int first, end;
} HtmlBlock;

static int next_column(HtmlBlock block, int column) {
    return column ? column + 1 : block.first;
}

static void append_row(GString *out, const Report *report, const Table *table, HtmlBlock block, const Row *row) {
    static const char *const openings[] = {[ROW_PLAIN] = "<tr>",
                                           [ROW_TOTAL] = "<tr class=\"total\">",
                                           [ROW_CURRENT] = "<tr class=\"current\">",
                                           [ROW_MUTED] = "<tr class=\"muted\">"};
    g_string_append(out, openings[row->role]);
    for (int i = 0; i < block.end; i = next_column(block, i)) {
        const Cell *cell = &row->cells[i];
        const Column *column = table_column(table, i);
        Label number = number_text(report, cell, column);
        append_element(out, column->is_text ? "td" : "td class=\"number\"", cell->text ? cell->text : number.text);
    }
    g_string_append(out, "</tr>\n");
}

static void append_block(GString *out, const Report *report, const Table *table, HtmlBlock block) {
    g_string_append(out, "<div class=\"table\"><table>\n<thead><tr>");
    for (int i = 0; i < block.end; i = next_column(block, i))
        append_element(out, table_column(table, i)->is_text ? "th" : "th class=\"number\"",
                       table_column(table, i)->title);
    g_string_append(out, "</tr></thead>\n<tbody>\n");
    for (int i = 0; i < table_height(table); i++)
        append_row(out, report, table, block, table_row(table, i));
    g_string_append(out, "</tbody></table></div>\n");
}

/* In letters, with its padding. Text wraps, so only numbers can ask for more than a word's room. */
static int least_width(const Report *report, const Table *table, int index) {
    const Column *column = table_column(table, index);
    int width = column->is_text ? WORD_LETTERS : 0;
    for (int i = 0; !column->is_text && i < table_height(table); i++)
        width = MAX(width, text_width(number_text(report, &table_row(table, i)->cells[index], column).text));
    return width + 2;
}

/* Paper cannot scroll, so a table that is too wide goes on below, with its first column again. */
static void append_table(GString *out, const Report *report, const Table *table) {
    if (table_height(table) == 0) {
        append_element(out, "p class=\"aside\"", table->empty ? table->empty : "");
        return;
    }
    HtmlBlock block = {1, 1};
    do {
        int room = PAGE_LETTERS - least_width(report, table, 0);
        for (block.first = block.end; block.end < table_width(table); block.end++) {
            room -= least_width(report, table, block.end);
            if (room < 0 && block.end > block.first)
                break;
        }
        append_block(out, report, table, block);
    } while (block.end < table_width(table));
}

static void append_notes(GString *out, const Notes *notes) {
    for (int i = 0; i < notes_count(notes); i++) {
        static const char *const words[] = {[NOTE_ERROR] = "Error", [NOTE_WARNING] = "Warning", [NOTE_REMARK] = "Note"};
        g_autofree char *sentence = note_sentence(notes_at(notes, i));
        g_string_append_printf(out, "<p class=\"notes\"><b>%s.</b> ", words[notes_at(notes, i)->severity]);
        svg_append_escaped(out, sentence);
        g_string_append(out, "</p>\n");
    }
}

/* `chart_count` counts the charts on the page so far. */
static void append_report(GString *out, const Report *report, int *chart_count) {
    const Table *previous = NULL;
    if (report->verdict)
        append_element(out, "p class=\"verdict\"", report->verdict);
    for (guint i = 0; i < report->tables->len; i++) {
        const Table *table = report->tables->pdata[i];
        if (!table->is_built || (previous && (table_height(table) == 0 || strcmp(table->name, "figures") == 0)))
            continue;
        if (previous)
            append_element(out, "h3", table->title);
        if (table->chart && table_height(table) && (!previous || previous->chart != table->chart))
            svg_append_chart(out, table->chart, table->title, report->currency, ++*chart_count);
        append_table(out, report, table);
        previous = table;
    }
    append_notes(out, &report->notes);
}

/* The opening page: each point under its heading and figure, and then the chart. */
static void append_brief(GString *out, const Report *report, int *chart_count) {
    const Table *table = report->tables->pdata[0];
    g_string_append(out, "<dl>\n");
    for (int i = 0; i < table_height(table); i++) {
        const Row *row = table_row(table, i);
        const Cell *figure = &row->cells[BRIEF_FIGURE];
        g_string_append(out, row->role == ROW_TOTAL ? "<div class=\"decision\"><dt>" : "<div><dt>");
        svg_append_escaped(out, row->cells[BRIEF_TOPIC].text);
        append_element(out, "b",
                       figure->text ? with_plain_estimate(label_printf("%s", figure->text)).text
                                    : number_text(report, figure, NULL).text);
        g_string_append(out, "</dt>");
        append_element(out, "dd", row->cells[BRIEF_WORDS].text);
        g_string_append(out, "</div>\n");
    }
    g_string_append(out, "</dl>\n");
    if (table->chart)
        svg_append_chart(out, table->chart, "Spend against the budget", report->currency, ++*chart_count);
}

static bool append_step(GString *out, const Request *whole, const WalkStep *step, int *chart_count, GError **error) {
    g_autoptr(Session) stage = walkthrough_stage(whole->setting, whole->document, step, error);
    if (!stage)
        return false;
    Request request = session_request(stage);
    request.arguments = (const char *const *)step->arguments;
    request.table = ALL_TABLES;
    request.worked = step->needs_findings ? whole->worked : NULL;
    g_autoptr(GError) failure = NULL;
    g_autoptr(Report) report = screen_report(step->screen, &request, &failure);
    if (!report) {
        append_element(out, "p class=\"verdict\"", failure->message);
        return true;
    }
    if (step->is_brief) {
        append_brief(out, report, chart_count);
        return true;
    }
    Label amount = walkthrough_amount(step, report);
    if (*amount.text)
        append_element(out, "p class=\"amount\"", with_plain_estimate(amount).text);
    append_report(out, report, chart_count);
    return true;
}

static void append_head(GString *out, const Request *request) {
    const Plan *plan = request->plan;
    g_autofree char *terms =
        g_strdup_printf("%s%s%s%s · amounts in %s · price book %s of %s · mlcostui " MLCOSTUI_VERSION,
                        request->whatif ? "What-if " : "", request->whatif ? request->whatif : "",
                        request->whatif ? " · " : "", month_span_name(plan->start, plan_last_month(plan)).text,
                        plan_currency(plan), plan->book->name, month_name(plan->book->dated).text);
    g_string_append(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n"
                         "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n");
    append_element(out, "title", plan_name(plan));
    g_string_append_printf(out, "\n<style>\n%s</style>\n</head>\n<body>\n<header>", STYLE);
    append_element(out, "h1", plan_name(plan));
    append_element(out, "p class=\"aside\"", terms);
    g_autofree char *contents = export_contents(request, PAGE_CONTENTS);
    g_autofree char *holds = g_strdup_printf("This page holds %s.", contents);
    append_element(out, "p class=\"aside\"", holds);
    g_string_append(out, "</header>\n");
}

static void append_contents(GString *out, const GArray *steps) {
    g_string_append(out, "<nav><ol>\n");
    for (guint i = 0; i < steps->len; i++) {
        g_string_append(out, "<li>");
        append_element(out, label_printf("a href=\"#step-%u\"", i + 1).text, g_array_index(steps, WalkStep, i).title);
        g_string_append(out, "</li>\n");
    }
    g_string_append(out, "</ol></nav>\n");
}

static char *page_of(const Request *request, GError **error) {
    g_autoptr(GArray) steps = walkthrough_steps(request->setting, request->document, request->whatif);
    g_autoptr(GString) out = g_string_new(NULL);
    int chart_count = 0;
    append_head(out, request);
    for (guint i = 0; i < steps->len; i++) {
        const WalkStep *step = &g_array_index(steps, WalkStep, i);
        if (!headway_step(request->headway, "Writing section", (int)i + 1, (int)steps->len)) {
            fail(error, "it was cancelled");
            return NULL;
        }
        g_string_append_printf(out, "<section id=\"step-%u\"%s>\n", i + 1,
                               step->is_brief      ? " class=\"brief\""
                               : step->is_appendix ? " class=\"appendix\""
                                                   : "");
        append_element(out, "h2", step->title);
        if (!append_step(out, request, step, &chart_count, error))
            return NULL;
        g_string_append(out, "\n</section>\n");
        if (step->is_brief)
            append_contents(out, steps);
    }
    g_string_append(out,
                    "<footer>≈ and ~ mark a figure that rests on a scaled or assumed one. Amortized amounts spread "
                    "payments made up front over their term; cash is what is paid in the period.</footer>\n"
                    "</body>\n</html>\n");
    return g_string_free(g_steal_pointer(&out), FALSE);
}

char *html_walkthrough(const Request *request, GError **error) {
    if (!ledger_check(request->ledger, error))
        return NULL;
    headway_step(request->headway, "Working out the risk and the savings", 0, 0);
    void *findings = findings_work.run(request->plan, headway_flag(request->headway));
    if (!findings) {
        fail(error, "it was cancelled");
        return NULL;
    }
    Request whole = *request;
    whole.worked = findings;
    char *page = page_of(&whole, error);
    findings_work.free(findings);
    return page;
}

bool html_export(const Request *request, const char *path, GError **error) {
    g_autofree char *page = html_walkthrough(request, error);
    return page && headway_check(request->headway, "Saving", error) && file_write(path, page, strlen(page), error);
}

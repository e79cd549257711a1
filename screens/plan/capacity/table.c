/* The ranking of ways. */
#include "core/prices/option_words.h"
#include "screens/plan/capacity/capacity.h"

enum { MAIN_CLOUDS = 2 };
enum { WAY, TOTAL, MONTHLY, GPU_HOUR, UPFRONT, TERM, KNOCK_ON, SAVING, CATCH, CODE };

static bool is_same_sort(const Way *a, const Way *b) {
    if (a->type != b->type)
        return false;
    if (a->type != WAY_TERM)
        return a->type == WAY_REGION || a->type == WAY_CLOUD;
    if (a->failure || a->term_months != b->term_months)
        return a->failure || b->failure;
    if (a->objection)
        return true;
    if (option_payment(a->option) != PAYMENT_NONE || option_payment(b->option) != PAYMENT_NONE)
        return option_payment(a->option) != PAYMENT_NONE && option_payment(b->option) != PAYMENT_NONE;
    return (option_tie(a->option) == TIED_TO_NOTHING) == (option_tie(b->option) == TIED_TO_NOTHING);
}

/* Whether a way has a row in the short ranking: it is the best of its sort. */
static bool is_main(const Capacity *capacity, const Way *way) {
    int better = 0;
    for (const Way *other = capacity_way(capacity, 0); other < way; other++)
        better += is_same_sort(other, way);
    return way->is_current || better < (way->type == WAY_CLOUD ? MAIN_CLOUDS : 1);
}

void capacity_add_edits(Report *report, Table *table, Row *row, const Way *way) {
    for (int i = 0; i < way->edit_count; i++)
        row_add_edit(table, row, way->edits[i].item, way->edits[i].field, way->edits[i].value);
    if (way->addition_count == 0)
        return;
    const char **additions = ARENA_NEW(table->arena, const char *, way->addition_count + 1);
    for (int i = 0; i < way->addition_count; i++)
        additions[i] = report_printf(report, "%s", way->additions[i]);
    row->additions = additions;
}

static const char *const payments[PAYMENT_ANY + 1] = {
    [PAYMENT_NONE] = "", [PAYMENT_PARTIAL] = " part-paid", [PAYMENT_ALL] = " prepaid", [PAYMENT_ANY] = ""};

const char *capacity_title(Report *report, const Way *way) {
    if (!option_has_term(way->option) || way->is_committed)
        return report_printf(report, "%s", way->name);
    Option term = option_with_term(option_program(way->option), option_years(way->option), PAYMENT_ANY);
    return report_printf(report, "%s%s", option_title(term), payments[option_payment(way->option)]);
}

Row *capacity_add_way_row(Report *report, Table *table, RowRole role, const char *mark, const Way *way) {
    Row *row = table_add_named_row(table, role, report_printf(report, "%s%s", mark, way->name));
    row->cells[0] = cell_coded(report_printf(report, "%s%s", mark, capacity_title(report, way)), row->cells[0].text);
    if (option_has_term(way->option) && !way->is_committed) {
        const char *title = option_title(way->option);
        row->brief = report_printf(report, "%s%.*s %dyr%s", mark, (int)strcspn(title, " "), title,
                                   option_years(way->option), payments[option_payment(way->option)]);
    }
    return row;
}

static void add_row(Report *report, Table *table, const Capacity *capacity, const Way *way, RankingStyle style) {
    const Need *need = &capacity->need;
    const char *mark = way->objection && !way->failure ? "! " : "";
    Row *row = capacity_add_way_row(report, table, row_role(way->is_current, !way_is_advised(way)), mark, way);
    if (style.is_brief && *mark && row->brief) /* the longest names, which would crowd out the catch */
        row->cells[WAY].text = row->brief;
    Catch catch = capacity_catch(report, way);
    row->id = report_printf(report, "%s", way->key);
    row->note = capacity_row_note(report, capacity, way);
    row->cells[CATCH] = cell_coded(style.is_brief ? catch.brief : catch.whole, catch.whole);
    if (style.is_whole)
        row->cells[CODE] = cell_text(row->id);
    if (way->failure)
        return;
    row->cells[TOTAL] = cell_number(way_total(way, report->trace));
    row->cells[MONTHLY] = cell_number(way_monthly(way, need, report->trace));
    if (need->gpu_hours > 0)
        row->cells[GPU_HOUR] = cell_number(way_gpu_hour(way, need, report->trace));
    row->cells[UPFRONT] = cell_number(way_upfront(way, report->trace));
    row->cells[TERM] = cell_text(report_printf(report, "%s", capacity_term(way).text));
    row->cells[KNOCK_ON] = cell_number(way_knock_on(way, report->trace));
    row->cells[SAVING] = cell_number(way_saving(way, capacity, report->trace));
    row->cells[SAVING].text = way->is_current ? "current" : NULL;
    capacity_add_edits(report, table, row, way);
}

static bool has_knock_ons(const Capacity *capacity) {
    for (guint i = 0; i < capacity->ways->len; i++)
        if (fabs(way_knock_on(capacity_way(capacity, i), NULL).value) >= 1)
            return true;
    return false;
}

void capacity_fill_table(Report *report, Table *table, const Capacity *capacity, RankingStyle style) {
    const Column columns[] = {
        [WAY] = {"way", "Way", .is_text = true},
        [TOTAL] = {"total", "In all", UNIT_MONEY, NO_DECIMALS},
        [MONTHLY] = {"monthly", "A month", UNIT_MONEY, NO_DECIMALS, .optional = 6},
        [GPU_HOUR] = {"gpu_hour", "GPU-h", UNIT_PRICE, 2, .optional = 2},
        [UPFRONT] = {"upfront", "Up front", UNIT_MONEY, NO_DECIMALS, .is_compact = true, .optional = 1},
        [TERM] = {"term", "Term", .is_text = true, .optional = 5},
        [KNOCK_ON] = {"knock_on", "Knock-on", UNIT_MONEY, NO_DECIMALS, .optional = has_knock_ons(capacity) ? 4 : 8},
        [SAVING] = {"saving", "Plan saves", UNIT_MONEY, NO_DECIMALS},
        [CATCH] = {"catch", "Catch", .is_text = true, .is_uncut = true, .optional = 3},
        [CODE] = {"option", "Code", .is_text = true, .is_code = true, .optional = 7}};
    /* The keys of the figures are in the whole table only, which leaves the other more room for the catch. */
    table_add_columns(table, columns, G_N_ELEMENTS(columns) - !style.is_whole);
    for (guint i = 0; i < capacity->ways->len; i++)
        if (style.is_whole || is_main(capacity, capacity_way(capacity, i)))
            add_row(report, table, capacity, capacity_way(capacity, i), style);
}

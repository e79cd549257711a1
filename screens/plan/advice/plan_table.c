/* The plan of action: each move with its month, the trifles in one row, and what is worth testing beneath the total. */
#include "screens/plan/advice/sheet.h"

#include "core/plan/billed.h"

static void set_saving(const AdviceSheet *sheet, Row *row, Num saving) {
    row->cells[STEP_SAVING] = cell_number(saving);
    row->cells[STEP_SHARE] = cell_number(sheet_share(sheet, saving));
}

/* Why a step's saving is not what the move saves alone; NULL if the two are within a hundredth. */
static const char *overlap_note(const AdviceSheet *sheet, const AgendaLine *line) {
    if (!line->alone || line->from > plan_first_unbilled(sheet->plan) ||
        llabs(move_saving(line->alone) - move_saving(line->move)) <= move_saving(line->alone) / 100)
        return NULL;
    Num alone = sheet_saving(sheet, line->alone->before, line->alone->after, line->alone->estimated);
    return report_printf(sheet->report, "Alone it saves %s; this figure is on top of other steps.",
                         amount_words(alone, UNIT_MONEY, sheet->report->currency).text);
}

static void add_line(const AdviceSheet *sheet, Table *table, const AgendaLine *line) {
    Report *report = sheet->report;
    const Move *move = line->move;
    Row *row =
        table_add_named_row(table, line->is_ticked ? ROW_PLAIN : ROW_MUTED, report_printf(report, "%s", move->title));
    row->id = report_printf(report, "%s", line->key);
    row->item = move->item;
    row->cells[STEP_ITEM] = cell_text(report_printf(report, "%s", sheet_item(move)));
    row->cells[STEP_START] = cell_text(line->is_ticked ? report_printf(report, "%s", month_name(line->from).text) : "");
    if (line->is_ticked && move->type == MOVE_COMMITMENT) {
        set_saving(sheet, row, sheet_term_saving(sheet, move));
    } else if (line->has_saving) {
        set_saving(sheet, row, sheet_saving(sheet, move->before, move->after, move->estimated));
        row->note = overlap_note(sheet, line);
    } else if (line->is_ticked) {
        row->note = "Small steps of one kind are costed together; one of them shows what they all save.";
    }
    if (line->is_ticked && move->upfront_usd > 0)
        row->cells[STEP_UPFRONT] = cell_number(sheet_upfront(sheet, move, 1));
    if (line->alone)
        row->cells[STEP_ALONE] =
            cell_number(sheet_saving(sheet, line->alone->before, line->alone->after, line->alone->estimated));
    row->cells[STEP_RISK] = cell_text(move_risk_names[move->risk]);
    row->cells[STEP_REASON] = cell_text(report_printf(report, "%s", move->reason));
    row->cells[STEP_CATCH] = cell_text(sheet_catch(sheet, move));
}

static guint count_lines(const AdviceSheet *sheet, AgendaPart part, bool must_be_ticked) {
    guint count = 0;
    for (guint i = 0; i < sheet->agenda->lines->len; i++) {
        const AgendaLine *line = agenda_line(sheet->agenda, i);
        count += line->part == part && (line->is_ticked || !must_be_ticked);
    }
    return count;
}

static void add_part(const AdviceSheet *sheet, Table *table, AgendaPart part) {
    for (guint i = 0; i < sheet->agenda->lines->len; i++)
        if (agenda_line(sheet->agenda, i)->part == part)
            add_line(sheet, table, agenda_line(sheet->agenda, i));
}

static void add_headed_part(const AdviceSheet *sheet, Table *table, AgendaPart part, const char *heading,
                            const char *note) {
    if (count_lines(sheet, part, false))
        table_add_named_row(table, ROW_TOTAL, heading)->note = note;
    add_part(sheet, table, part);
}

static void add_trifles(const AdviceSheet *sheet, Table *table) {
    guint count = count_lines(sheet, PART_TRIFLES, false);
    guint ticked = count_lines(sheet, PART_TRIFLES, true);
    if (sheet->is_unfolded || count < 2) {
        add_part(sheet, table, PART_TRIFLES);
        return;
    }
    Cents saved = 0;
    bool is_estimated = false;
    for (guint i = 0; i < sheet->agenda->lines->len; i++) {
        const AgendaLine *line = agenda_line(sheet->agenda, i);
        saved += line->part == PART_TRIFLES && line->has_saving ? move_saving(line->move) : 0;
        is_estimated |= line->part == PART_TRIFLES && line->is_ticked && line->move->estimated;
    }
    Row *row = table_add_named_row(table, ticked ? ROW_PLAIN : ROW_MUTED,
                                   ticked && ticked < count
                                       ? report_printf(sheet->report, "%u of %u small moves", ticked, count)
                                       : report_printf(sheet->report, "%u small moves", count));
    row->id = ADVICE_TRIFLES;
    row->cells[STEP_REASON] = cell_text("Each saves little beside the whole plan.");
    row->cells[STEP_CATCH] = cell_text("Each is still work to do, with a catch of its own.");
    if (!ticked)
        return;
    set_saving(sheet, row, sheet_saving(sheet, sheet->advice->total, sheet->advice->total - saved, is_estimated));
}

static void add_total(const AdviceSheet *sheet, Table *table) {
    const GArray *steps = sheet->agenda->steps;
    Row *row = table_add_named_row(table, ROW_TOTAL, "Together");
    set_saving(sheet, row, sheet_steps_saving(sheet, steps));
    row->cells[STEP_UPFRONT] = cell_number(sheet_upfront(sheet, (const Move *)steps->data, steps->len));
}

static bool starts_at_once(const AdviceSheet *sheet) {
    for (guint i = 0; i < sheet->agenda->lines->len; i++)
        if (agenda_line(sheet->agenda, i)->is_ticked &&
            agenda_line(sheet->agenda, i)->from > plan_first_unbilled(sheet->plan))
            return false;
    return true;
}

void advice_add_plan_table(const AdviceSheet *sheet) {
    static const Column columns[] = {[STEP_MOVE] = {"move", "Move", .is_text = true},
                                     [STEP_ITEM] = {"item", "Item", .is_text = true},
                                     [STEP_START] = {"start", "Start", .is_text = true},
                                     [STEP_SAVING] = {"saving", "Saving", UNIT_MONEY, NO_DECIMALS},
                                     [STEP_SHARE] = {"share", "Of total", UNIT_SHARE, 1, .optional = 4},
                                     [STEP_UPFRONT] = {"upfront", "Up front", UNIT_MONEY, NO_DECIMALS, .optional = 3},
                                     [STEP_ALONE] = {"alone", "Alone", UNIT_MONEY, NO_DECIMALS, .optional = 1},
                                     [STEP_RISK] = {"risk", "Risk", .is_text = true, .optional = 5},
                                     [STEP_REASON] = {"reason", "Reason", .is_text = true, .optional = 6},
                                     [STEP_CATCH] = {"catch", "Catch", .is_text = true, .optional = 7}};
    Table *table = report_table(sheet->report, ADVICE_PLAN_TABLE, "Plan of action");
    if (!table)
        return;
    table_add_columns(table, columns, G_N_ELEMENTS(columns));
    /* On a narrow screen, a month that every step shares makes room for what the unticked moves would save. */
    if (starts_at_once(sheet))
        g_array_index(table->columns, Column, STEP_START).optional = 2;
    table->empty = sheet_why_none(sheet);
    add_part(sheet, table, PART_MOVES);
    add_part(sheet, table, PART_PURCHASES);
    sheet_add_gaps(sheet, table, sheet->agenda->steps, STEP_SAVING, STEP_REASON);
    add_trifles(sheet, table);
    /* The total follows the last part that has a tick. */
    bool tests_count = count_lines(sheet, PART_TO_TEST, true) > 0;
    bool others_count = count_lines(sheet, PART_OTHERS, true) > 0;
    if (table_height(table) && !others_count && !tests_count)
        add_total(sheet, table);
    add_headed_part(sheet, table, PART_OTHERS, "Second best",
                    "Each saves by itself, but the advised moves save more without it.");
    if (others_count && !tests_count)
        add_total(sheet, table);
    add_headed_part(sheet, table, PART_TO_TEST, "Worth testing",
                    "These save only if a test bears them out, so they count only when ticked.");
    if (tests_count)
        add_total(sheet, table);
}

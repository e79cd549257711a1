#include "screens/report/labels.h"

#include <string.h>

#include "core/plan/key_words.h"

typedef struct {
    Report *report;
    const Document *document;
    const Kind *about;
} Labelling;

/* A text without a space is a name or a code, and no sentence. */
static void relabel(const Labelling *labelling, const char **text, SectionId item) {
    if (!*text || !strchr(*text, ' ') || !strpbrk(*text, "_."))
        return;
    const Section *section = item && strchr(*text, '_') ? document_section(labelling->document, item) : NULL;
    g_autofree char *words = key_words(*text, labelling->document, section ? section->kind : labelling->about);
    if (words)
        *text = report_printf(labelling->report, "%s", words);
}

static void relabel_table(const Labelling *labelling, Table *table) {
    relabel(labelling, &table->empty, 0);
    for (guint at = 0; at < table->rows->len; at++) {
        Row *row = table->rows->pdata[at];
        relabel(labelling, &row->note, row->item);
        /* The first cell names the row. */
        for (int i = 1; i < table_width(table); i++)
            if (!table_column(table, i)->is_code)
                relabel(labelling, &row->cells[i].text, row->item);
    }
}

void report_use_labels(Report *report, const Document *document, const Kind *about) {
    Labelling labelling = {report, document, about};
    relabel(&labelling, &report->verdict, 0);
    for (int i = 0; i < notes_count(&report->notes); i++) {
        Note *note = &g_array_index(report->notes.list, Note, i);
        relabel(&labelling, &note->text, note->item);
    }
    for (guint i = 0; i < report->tables->len; i++)
        if (((Table *)report->tables->pdata[i])->is_built)
            relabel_table(&labelling, report->tables->pdata[i]);
}

#include "catalog/plans/plan_csv.h"

#include "catalog/io/stream.h"
#include "catalog/plans/roster_csv.h"
#include "catalog/plans/scenario_csv.h"
#include "catalog/plans/scenario_prices.h"

static int column_of(const char *heading) {
    int column = scenario_csv_column(heading);
    return column == SHEET_NO_COLUMN ? roster_csv_column(heading) : column;
}

typedef struct {
    const char *headings[4]; /* NULL-terminated */
} Needed;

static int has_columns(const SheetRow *row, const void *data) {
    for (const char *const *heading = ((const Needed *)data)->headings; *heading; heading++) {
        int cell = 0;
        while (cell < row->count && (!*row->cells[cell] || column_of(row->cells[cell]) != column_of(*heading)))
            cell++;
        if (cell == row->count)
            return 0;
    }
    return 1;
}

static bool has_header(const char *head, Needed needed) {
    int row = 0;
    g_autoptr(Sheet) sheet = sheet_find_header(head, "", has_columns, &needed, &row);
    return sheet != NULL;
}

bool plan_csv_is_scenario(const char *head) {
    return has_header(head, (Needed){{"record", "field", "value"}});
}

bool plan_csv_is_roster(const char *head) {
    return has_header(head, (Needed){{"group", "users"}});
}

/* A roster's short rows take several times their size in memory. What a pipe holds is known only once it is read. */
static int most_megabytes(const char *path) {
    enum { ROSTER_MOST_MEGABYTES = 64 };
    g_autofree char *head = stream_head_of(path);
    return head && !plan_csv_is_scenario(head) && plan_csv_is_roster(head) ? ROSTER_MOST_MEGABYTES
                                                                           : SCENARIO_MOST_MEGABYTES;
}

Document *plan_csv_import(const char *path, Catalog *catalog, GString *ignored, GError **error) {
    g_autoptr(Sheet) sheet = sheet_read(path, most_megabytes(path), column_of,
                                        "group, users, hours and instance, or those of an exported scenario", error);
    if (!sheet)
        return NULL;
    g_autoptr(Document) document = document_new();
    document->path = g_strdup(path);
    bool is_scenario = scenario_csv_recognises(sheet);
    if (!(is_scenario ? scenario_csv_read(sheet, document, ignored, error)
                      : roster_csv_read(sheet, document, ignored, error)))
        return NULL;
    if (document_count(document) == 0) {
        fail(error, "%s: it has no %s below its header", path, is_scenario ? "assumptions" : "groups");
        return NULL;
    }
    if (is_scenario && catalog && !scenario_prices_check(sheet, document, catalog, error))
        return NULL;
    return g_steal_pointer(&document);
}

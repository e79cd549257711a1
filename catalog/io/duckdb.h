/* Queries on one Parquet file, by the duckdb program. Nothing else in mlcostui needs it. */
#pragma once

#include "catalog/io/progress.h"

/* What a query calls the file. duckdb is handed it open and never sees its name, which it would take for a pattern or
 * an address. */
#define DUCKDB_FILE "'/dev/fd/3'"

/* One process, for one query. */
typedef struct Duckdb Duckdb;

/* It gets ready while the caller works out what to ask. The arguments must outlast it. */
Duckdb *duckdb_start(const char *path, const Progress *progress, GError **error);

/* Ends it, if it still runs. */
void duckdb_free(Duckdb *duckdb);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Duckdb, duckdb_free)

typedef struct {
    const char *set_up; /* statements to run first, which print nothing; or NULL */
    const char *select;
    bool (*read)(Stream *csv, void *data, GError **error); /* the result, with a header, under the file's name */
    void *data;
} DuckdbQuery;

/* Succeeds only if `read` did and the result was whole. However it ends, the process has ended too. */
bool duckdb_run(Duckdb *duckdb, const DuckdbQuery *query, GError **error);

/* Any text as the name of a column. */
char *duckdb_quote_name(const char *name);

/* Any text as a literal. */
char *duckdb_quote_text(const char *text);

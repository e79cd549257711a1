#include "catalog/io/database.h"

#include <errno.h>

#include "core/base/format.h"

enum { WAIT_FOR_WRITER_MS = 2000 };

/* What messages call it. */
static const char *name_of(sqlite3 *database) {
    const char *path = sqlite3_db_filename(database, "main");
    return path && g_str_has_suffix(path, "/" ACTUALS_FILE) ? "actuals database" : "catalog";
}

bool database_fail(sqlite3 *database, GError **error) {
    if (sqlite3_errcode(database) == SQLITE_BUSY)
        return fail(error, "another mlcostui is changing the %s; try again when it is done", name_of(database));
    return fail(error, "the %s: %s", name_of(database), sqlite3_errmsg(database));
}

bool database_open(const char *path, sqlite3 **database, GError **error) {
    g_autofree char *folder = path ? g_path_get_dirname(path) : NULL;
    if (folder && g_mkdir_with_parents(folder, 0700) != 0)
        return fail(error, "%s: cannot make the folder: %s", folder, g_strerror(errno));
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX; /* it serves one thread at a time */
    return (sqlite3_open_v2(path ? path : ":memory:", database, flags, NULL) == SQLITE_OK &&
            sqlite3_busy_timeout(*database, WAIT_FOR_WRITER_MS) == SQLITE_OK) ||
           database_fail(*database, error);
}

bool database_run(sqlite3 *database, const char *sql, GError **error) {
    return sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK || database_fail(database, error);
}

sqlite3_stmt *database_prepare(sqlite3 *database, const char *sql, GError **error) {
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(database, sql, -1, &statement, NULL) != SQLITE_OK)
        database_fail(database, error);
    return statement;
}

static bool write_values(sqlite3_stmt *statement, const char *types, va_list values, GError **error) {
    for (int i = 0; types[i]; i++) {
        if (types[i] == 't')
            sqlite3_bind_text(statement, i + 1, va_arg(values, const char *), -1, SQLITE_STATIC);
        else if (types[i] == 'i')
            sqlite3_bind_int64(statement, i + 1, va_arg(values, gint64));
        else
            sqlite3_bind_double(statement, i + 1, va_arg(values, double));
    }
    bool is_done = sqlite3_step(statement) == SQLITE_DONE || database_fail(sqlite3_db_handle(statement), error);
    sqlite3_reset(statement);
    return is_done;
}

bool database_write(sqlite3_stmt *statement, GError **error, const char *types, ...) {
    va_list values;
    va_start(values, types);
    bool is_done = write_values(statement, types, values, error);
    va_end(values);
    return is_done;
}

bool database_write_once(sqlite3 *database, const char *sql, GError **error, const char *types, ...) {
    g_autoptr(sqlite3_stmt) statement = database_prepare(database, sql, error);
    va_list values;
    va_start(values, types);
    bool is_done = statement && write_values(statement, types, values, error);
    va_end(values);
    return is_done;
}

bool database_create(sqlite3 *database, const char *tables, int format, GError **error) {
    return database_run(database, tables, error) &&
           database_run(database, label_printf("PRAGMA user_version = %d", format).text, error);
}

bool database_format(sqlite3 *database, int newest, int *format, GError **error) {
    g_autoptr(sqlite3_stmt) query = database_prepare(database, "PRAGMA user_version", error);
    if (!query || (sqlite3_step(query) != SQLITE_ROW && !database_fail(database, error)))
        return false;
    *format = sqlite3_column_int(query, 0);
    return *format <= newest ||
           fail(error, "the %s is in format %d, from a newer mlcostui; this version reads up to %d", name_of(database),
                *format, newest);
}

bool database_each(sqlite3 *database, const char *sql, const char *text, void (*take)(sqlite3_stmt *row, void *data),
                   void *data, GError **error) {
    g_autoptr(sqlite3_stmt) query = database_prepare(database, sql, error);
    if (!query)
        return false;
    if (text)
        sqlite3_bind_text(query, 1, text, -1, SQLITE_STATIC);
    int status = SQLITE_ROW;
    while ((status = sqlite3_step(query)) == SQLITE_ROW)
        take(query, data);
    return status == SQLITE_DONE || database_fail(database, error);
}

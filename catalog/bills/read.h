/* Reads bills in any of their formats, from files or folders of parts, into one roll-up. */
#pragma once

#include "catalog/io/progress.h"
#include "core/actuals/bill.h"

/* `paths` is NULL-terminated, and "-" is standard input. `tag` is the key to split by, or NULL. `progress` may be
 * NULL. Safe on any thread. Any fault fails the whole, with file, line and cause. */
Bill *bills_read(const char *const *paths, const char *tag, BillDetail detail, const Progress *progress,
                 GError **error);

/* Whether a path is for bills_read() rather than another reader: a folder, Parquet, or a file with a bill's header. */
bool bills_recognise(const char *path);

/* Fails, as loading it would, for a bill of a kind that is known but not read. It looks only at the file's start. */
bool bills_check_readable(const char *path, GError **error);

/* --bill and --forget, for any command that works on a plan's actuals. */
#pragma once

#include "screens/session/actuals.h"
#include "tui/cli/invocation.h"

/* Reads the files of --bill, with progress on standard error. Ctrl-C cancels it. `tag` may be NULL. */
Bill *invocation_read_bills(const Invocation *invocation, const char *tag, BillDetail detail, GError **error);

/* The actuals of the plan in `path`, which may be NULL, once --forget and --bill have changed them. */
Actuals *invocation_actuals(const Invocation *invocation, const Document *document, const char *path, GError **error);

/* The same for the explorer or an export, whose plan is the first file and whose tables are of every month. */
Actuals *invocation_whole_actuals(const Invocation *invocation, const Document *document, GError **error);

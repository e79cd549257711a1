/* One plan's actuals: the bills that it has loaded, and where they are kept. Nothing is read until it is asked for. */
#pragma once

#include "catalog/bills/changes.h"
#include "catalog/bills/store.h"
#include "core/plan/document.h"
#include "screens/session/scenario.h"

struct Actuals {
    grefcount users;
    char *database; /* actuals.db beside the catalog, or NULL if that has no file */
    char *path;     /* the plan's real one; NULL while it has no file, and they are in memory */
    char *name;     /* its `actuals.name`, or NULL */
    char *identity; /* or NULL */
    char *owner;    /* what they are kept under (owner.h), once that is needed */
    BillStore *store;
    Bill *kept;                   /* all their months, once read */
    Bill *named;                  /* those of the files named on the command line, or NULL */
    struct LastMatch *last_match; /* see open_months.h */
    Actuals *lender;              /* the owner of `kept` and `named`, if this is not; or NULL */
    bool is_example;              /* the plan is a built-in example, which no real bill is about */
};

/* `path` is the plan's file, or NULL. */
Actuals *actuals_new(const Catalog *catalog, const Document *document, const char *path);
/* For another thread to read, while these do not change. */
Actuals *actuals_lend(Actuals *actuals);
Actuals *actuals_ref(Actuals *actuals);
void actuals_unref(Actuals *actuals);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Actuals, actuals_unref)

/* Every month that is kept, which may be none. It lasts until they change. */
const Bill *actuals_bill(Actuals *actuals, GError **error);

/* Whether there is any month that can be read. `actuals` may be NULL. */
bool actuals_exist(Actuals *actuals);

/* The tag to read a bill by: the plan's, or else that of the months kept; or NULL. */
char *actuals_tag(Actuals *actuals, const Document *document);

/* Makes them the plan's own to change: a file without an identity, or a copy with its original's, is given a new one.
 * Adding and forgetting do this themselves; call it first to keep `checksum` true, as identity_renew() does. */
bool actuals_claim(Actuals *actuals, char **checksum, GError **error);

/* What actuals_add() would do to the months that are kept. */
BillChanges *actuals_preview(Actuals *actuals, Bill *bill, GError **error);

/* Merges a bill into the months that are kept. On failure they do not change. */
bool actuals_add(Actuals *actuals, Bill *bill, GError **error);

/* The same for the one bill of a plan that will never have a file, which needs no database. */
bool actuals_hold(Actuals *actuals, Bill *bill, GError **error);

/* Fails if there is no such month. */
bool actuals_forget(Actuals *actuals, Month first, Month last, GError **error);

/* Before a new plan is written to `path`: sees that it will not get the actuals of one that was there. */
void actuals_disown(const Catalog *catalog, Document *document, const char *path);

/* Before the plan is saved to `path`: sets the identity to write. Under another name it is a plan of its own. */
void actuals_mark(Actuals *actuals, Document *document, const char *path);

/* That document has been saved: from now on they are kept for it, or under the name that it now gives. */
bool actuals_follow(Actuals *actuals, const Document *document, const char *path, GError **error);

/* "Jan–Mar 2027". The bill must have a month. */
Label bill_span_name(const Bill *bill);

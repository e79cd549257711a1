#include "screens/session/actuals.h"

#include <stdlib.h>

#include "catalog/bills/deliveries.h"
#include "catalog/io/database.h"
#include "core/actuals/kept_blocks.h"
#include "core/actuals/totals.h"
#include "core/base/file.h"
#include "core/plan/identity.h"
#include "screens/session/actuals_owner.h"
#include "screens/session/open_months.h"

static const char *key_of(Actuals *actuals) {
    if (!actuals->path)
        return "";
    if (actuals->owner)
        return actuals->owner;
    if (actuals->name)
        actuals->owner = owner_by_name(actuals->name);
    else if (actuals->identity)
        actuals->owner = owner_by_identity(actuals->identity);
    else
        actuals->owner = owner_by_file(actuals->store, actuals->path);
    return actuals->owner;
}

static char *database_beside(const Catalog *catalog) {
    g_autofree char *folder = catalog_path(catalog) ? g_path_get_dirname(catalog_path(catalog)) : NULL;
    return folder ? g_build_filename(folder, ACTUALS_FILE, NULL) : NULL;
}

static Actuals *actuals_in(const char *database, const Document *document, const char *path) {
    Actuals *actuals = g_new0(Actuals, 1);
    g_ref_count_init(&actuals->users);
    actuals->database = g_strdup(database);
    actuals->path = path && database ? realpath(path, NULL) : NULL;
    actuals->name = g_strdup(document_get(document, "actuals.name"));
    actuals->identity = g_strdup(document->identity);
    if (actuals->path && !actuals->identity)
        actuals->identity = identity_of_file(actuals->path);
    actuals->store = bill_store_new(actuals->path ? database : NULL);
    return actuals;
}

Actuals *actuals_new(const Catalog *catalog, const Document *document, const char *path) {
    g_autofree char *database = database_beside(catalog);
    return actuals_in(database, document, path);
}

Actuals *actuals_lend(Actuals *actuals) {
    Actuals *lent = g_new(Actuals, 1);
    *lent = (Actuals){.database = g_strdup(actuals->database),
                      .path = g_strdup(actuals->path),
                      .owner = g_strdup(key_of(actuals)),
                      .store = bill_store_new(actuals->path ? actuals->database : NULL),
                      .is_example = actuals->is_example};
    g_ref_count_init(&lent->users);
    /* Months that cannot be read are tried again, which gives the reason. */
    if (actuals_bill(actuals, NULL)) {
        lent->lender = actuals_ref(actuals);
        lent->kept = actuals->kept;
        lent->named = actuals->named;
    }
    return lent;
}

Actuals *actuals_ref(Actuals *actuals) {
    g_ref_count_inc(&actuals->users);
    return actuals;
}

void actuals_unref(Actuals *actuals) {
    if (!actuals || !g_ref_count_dec(&actuals->users))
        return;
    open_months_forget(actuals);
    if (!actuals->lender) {
        bill_free(actuals->kept);
        bill_free(actuals->named);
    }
    actuals_unref(actuals->lender);
    bill_store_free(actuals->store);
    g_free(actuals->database);
    g_free(actuals->path);
    g_free(actuals->name);
    g_free(actuals->identity);
    g_free(actuals->owner);
    g_free(actuals);
}

const Bill *actuals_bill(Actuals *actuals, GError **error) {
    if (!actuals->kept) {
        g_autoptr(Bill) bill = bill_store_read(actuals->store, key_of(actuals), error);
        if (bill)
            kept_blocks_settle(bill);
        actuals->kept = bill && bill_check_size(bill, 1, error) ? g_steal_pointer(&bill) : NULL;
    }
    return actuals->kept;
}

bool actuals_exist(Actuals *actuals) {
    const Bill *bill = actuals ? actuals_bill(actuals, NULL) : NULL;
    return bill && bill->months->len;
}

char *actuals_tag(Actuals *actuals, const Document *document) {
    const char *tag = document_get(document, "actuals.tag");
    return g_strdup(tag ? tag : actuals_exist(actuals) && *actuals->kept->tag ? actuals->kept->tag : NULL);
}

static bool copy_to(Actuals *actuals, BillStore *store, const char *owner, GError **error) {
    g_autoptr(Bill) bill = bill_store_read(actuals->store, key_of(actuals), error);
    return bill && (bill->months->len == 0 || bill_store_put(store, owner, bill, error));
}

static void drop_owner(BillStore *store, const char *owner) {
    bill_store_forget(store, owner, MONTH_EARLIEST, MONTH_LATEST, NULL);
}

/* The months are copied before the file changes, so that it has them whichever step fails. */
static bool take_identity(Actuals *actuals, char **checksum, GError **error) {
    g_autofree char *fresh = g_uuid_string_random();
    g_autofree char *owner = owner_by_identity(fresh);
    if (!bill_store_set_home(actuals->store, owner, actuals->path, error) ||
        !copy_to(actuals, actuals->store, owner, error))
        return false;
    g_autoptr(GError) cause = NULL;
    g_autofree char *identity = identity_renew(actuals->path, actuals->identity, fresh, checksum, &cause);
    if (g_strcmp0(identity, fresh) != 0)
        drop_owner(actuals->store, owner);
    else if (!actuals->identity)
        drop_owner(actuals->store, key_of(actuals));
    if (!identity)
        return !actuals->identity ||
               fail(error, "this is a copy of another plan, and needs a line changed to have actuals of its own: %s",
                    cause->message);
    g_free(actuals->identity);
    actuals->identity = g_steal_pointer(&identity);
    g_clear_pointer(&actuals->owner, g_free);
    return true;
}

bool actuals_claim(Actuals *actuals, char **checksum, GError **error) {
    if (!actuals->path || actuals->name)
        return true;
    if (!actuals->identity || owner_is_elsewhere(actuals->store, actuals->identity, actuals->path))
        return take_identity(actuals, checksum, error);
    return bill_store_set_home(actuals->store, key_of(actuals), actuals->path, error);
}

/* A bill of whole months cannot hold all of the one in which it was written. It is taken to end the day before. */
static void end_open_months(Bill *bill) {
    int written = day_of_time(bill->modified);
    for (guint i = 0; i < bill->months->len; i++) {
        BillMonth *month = &g_array_index(bill->months, BillMonth, i);
        int end = month_of_day(written) == month->month ? written : day_today();
        if (month->last_day || month_of_day(end) != month->month)
            continue;
        month->first_day = 1;
        month->last_day = MAX(end - month_first_day(month->month), 1);
    }
}

static bool prepare(Bill *bill, GError **error) {
    if (bill->months->len == 0)
        return fail(error, "the bill has no charges");
    end_open_months(bill);
    for (guint i = 0; bill->deliveries && i < bill->deliveries->len; i++)
        end_open_months(bill->deliveries->pdata[i]);
    return bill_check_size(bill, 1, error);
}

BillChanges *actuals_preview(Actuals *actuals, Bill *bill, GError **error) {
    g_autoptr(Bill) kept = prepare(bill, error) ? bill_store_read(actuals->store, key_of(actuals), error) : NULL;
    return kept ? bill_changes(kept, bill, error) : NULL;
}

bool actuals_add(Actuals *actuals, Bill *bill, GError **error) {
    if (!prepare(bill, error) || !actuals_claim(actuals, NULL, error) ||
        !bill_store_put(actuals->store, key_of(actuals), bill, error))
        return false;
    g_clear_pointer(&actuals->kept, bill_free);
    open_months_forget(actuals);
    return true;
}

bool actuals_hold(Actuals *actuals, Bill *bill, GError **error) {
    Bill *held = prepare(bill, error) && actuals_bill(actuals, error) ? bill_merge(actuals->kept, bill, error) : NULL;
    if (!held)
        return false;
    kept_blocks_settle(held);
    bill_free(actuals->kept);
    actuals->kept = held;
    return true;
}

Label bill_span_name(const Bill *bill) {
    return month_span_name(bill_month_at(bill, 0)->month, bill_month_at(bill, bill->months->len - 1)->month);
}

bool actuals_forget(Actuals *actuals, Month first, Month last, GError **error) {
    const Bill *bill = actuals_bill(actuals, error);
    bool has_any = false;
    for (guint i = 0; bill && i < bill->months->len; i++)
        has_any |= bill_month_at(bill, i)->month >= first && bill_month_at(bill, i)->month <= last;
    if (bill && !has_any)
        return bill->months->len ? fail(error, "there are no actuals for %s; those kept are within %s",
                                        month_span_name(first, last).text, bill_span_name(bill).text)
                                 : fail(error, "the plan has no actuals to forget");
    if (!bill || !actuals_claim(actuals, NULL, error) ||
        !bill_store_forget(actuals->store, key_of(actuals), first, last, error))
        return false;
    g_clear_pointer(&actuals->kept, bill_free);
    open_months_forget(actuals);
    return true;
}

static bool would_inherit(const char *database, const char *path) {
    g_autoptr(BillStore) store = bill_store_new(database);
    g_autofree char *real = file_real_path(path);
    return owner_would_inherit(store, real);
}

void actuals_disown(const Catalog *catalog, Document *document, const char *path) {
    g_autofree char *database = database_beside(catalog);
    if (!document->identity && would_inherit(database, path))
        document->identity = g_uuid_string_random();
}

static bool is_own_file(const Actuals *actuals, const char *path) {
    g_autofree char *real = file_real_path(path);
    return g_strcmp0(real, actuals->path) == 0;
}

void actuals_mark(Actuals *actuals, Document *document, const char *path) {
    /* Another command may have given the file its first since it was opened. */
    if (is_own_file(actuals, path) && !actuals->identity) {
        actuals->identity = identity_of_file(path);
        if (actuals->identity)
            g_clear_pointer(&actuals->owner, g_free);
    }
    if (!actuals->database)
        return;
    g_free(document->identity);
    document->identity = is_own_file(actuals, path) ? g_strdup(actuals->identity) : NULL;
    bool has_own = !document_get(document, "actuals.name") && bill_store_has(actuals->store, key_of(actuals));
    if (!document->identity && (has_own || would_inherit(actuals->database, path)))
        document->identity = g_uuid_string_random();
}

bool actuals_follow(Actuals *actuals, const Document *document, const char *path, GError **error) {
    g_autoptr(Actuals) next = actuals_in(actuals->database, document, path);
    actuals->is_example = false;
    if (!next->path)
        return true;
    if (!g_str_equal(key_of(next), key_of(actuals)) && bill_store_has(actuals->store, key_of(actuals))) {
        if (!actuals_claim(next, NULL, error) || !copy_to(actuals, next->store, key_of(next), error))
            return false;
        if (is_own_file(actuals, path) && !actuals->name && !actuals->identity)
            drop_owner(actuals->store, key_of(actuals));
    }
    /* Others hold this object, so the two trade their contents. */
    Actuals before = *actuals;
    *actuals = *next;
    *next = before;
    next->users = actuals->users;
    actuals->users = before.users;
    return true;
}

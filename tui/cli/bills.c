#include "tui/cli/bills.h"

#include "catalog/bills/read.h"
#include "catalog/plans/sources.h"
#include "core/actuals/closing.h"
#include "core/base/text.h"
#include "tui/cli/output.h"
#include "tui/cli/progress.h"

Bill *invocation_read_bills(const Invocation *invocation, const char *tag, BillDetail detail, GError **error) {
    g_auto(Import) import = {0};
    progress_watch(&import);
    Bill *bill = bills_read((const char *const *)invocation->options->bills, tag, detail, &import.progress, error);
    progress_watch(NULL);
    source_redirect((const char *const *)invocation->options->bills, SOURCE_BILL, error);
    for (guint i = 0; bill && i < bill->notes->len; i++)
        output_message("warning: %s", (const char *)bill->notes->pdata[i]);
    return bill;
}

typedef struct {
    Month first, last;
} MonthSpan;

static bool parse_span(const char *months, MonthSpan *span, GError **error) {
    Month ends[] = {MONTH_EARLIEST, MONTH_LATEST};
    g_auto(GStrv) words = g_strsplit(months, "..", 2);
    if (!text_same(months, "all") && !(month_parse(*months ? words[0] : "", &ends[0], error) &&
                                       month_parse(words[words[1] != NULL], &ends[1], error)))
        return fail_at(error, "--forget");
    *span = (MonthSpan){MIN(ends[0], ends[1]), MAX(ends[0], ends[1])};
    return true;
}

static bool forget(Actuals *actuals, MonthSpan span, GError **error) {
    if (!actuals_forget(actuals, span.first, span.last, error))
        return false;
    output_message("forgot %s", span.first == MONTH_EARLIEST ? "all the plan's actuals"
                                                             : month_span_name(span.first, span.last).text);
    return true;
}

static bool consent(const Options *options, const GPtrArray *losses, GError **error) {
    if (losses->len == 0 || options->force)
        return true;
    g_autofree char *months = g_strjoinv("; ", (char **)losses->pdata);
    if (!output_can_ask())
        return fail(error, "nothing was loaded, as it would lower the actuals (%s). If that is right, add --force",
                    months);
    return output_ask("this would lower the actuals (%s). Load it?", months) || fail(error, "nothing was loaded");
}

static bool merge(Actuals *actuals, Bill *bill, const Options *options, GError **error) {
    g_autoptr(BillChanges) changes = actuals_preview(actuals, bill, error);
    if (!changes || !consent(options, changes->losses, error) || !actuals_add(actuals, bill, error))
        return false;
    for (guint i = 0; i < changes->changes->len; i++)
        output_message("%s", (const char *)changes->changes->pdata[i]);
    for (guint i = 0; i < changes->refusals->len; i++)
        output_warning("%s", (const char *)changes->refusals->pdata[i]);
    return true;
}

/* A first bill that cannot be stored, as in a read-only home, is still reported on. */
static bool keep(Actuals **actuals, Bill *bill, const Invocation *invocation, const Document *document,
                 GError **error) {
    g_autoptr(GError) cause = NULL;
    if (actuals_exist(*actuals))
        return merge(*actuals, bill, invocation->options, error);
    if (actuals_add(*actuals, bill, &cause))
        return true;
    actuals_unref(*actuals);
    *actuals = actuals_new(invocation->setting->catalog, document, NULL);
    if (!actuals_add(*actuals, bill, error))
        return false;
    output_warning("the actuals are not kept: %s", cause->message);
    return true;
}

/* `loaded` and `forgotten` may each be NULL. */
static void warn_of_closed(const Document *document, const Bill *loaded, const MonthSpan *forgotten) {
    g_autofree char *warning = loaded ? closing_load_warning(document, loaded) : NULL;
    g_autofree char *months = forgotten ? closing_months_within(document, forgotten->first, forgotten->last) : NULL;
    if (warning)
        output_warning("%s", warning);
    if (months)
        output_warning("%s is closed, so the plan keeps those actuals until it is reopened", months);
}

static Actuals *load(const Invocation *invocation, const Document *document, const char *path, bool may_be_kept,
                     GError **error) {
    const Options *options = invocation->options;
    g_autoptr(Actuals) actuals = actuals_new(invocation->setting->catalog, document, path);
    g_autoptr(Bill) bill = NULL;
    MonthSpan span = {0};
    if (options->forget && !(actuals->path ? parse_span(options->forget, &span, error)
                                           : fail_usage(error, "--forget needs the plan whose actuals are meant")))
        return NULL;
    /* A database that cannot be read is reported before a long file is, and a bad file before any month goes. */
    if (options->bills) {
        if (!actuals_bill(actuals, error))
            return NULL;
        g_autofree char *tag = options->forget && span.first == MONTH_EARLIEST
                                   ? g_strdup(document_get(document, "actuals.tag"))
                                   : actuals_tag(actuals, document);
        bill = invocation_read_bills(invocation, tag, may_be_kept ? BILL_WITH_WEEK : BILL_BY_MONTH, error);
        if (!bill)
            return NULL;
    }
    if ((options->forget && !forget(actuals, span, error)) ||
        (bill &&
         !(may_be_kept ? keep(&actuals, bill, invocation, document, error) : actuals_hold(actuals, bill, error))))
        return NULL;
    warn_of_closed(document, bill, options->forget ? &span : NULL);
    if (bill && actuals->path && !actuals->name && !actuals->identity && !options->get)
        output_message("note: %s cannot be written, so its actuals may not outlast a change to it; "
                       "actuals.name would keep them",
                       path);
    if (bill && actuals->path && !options->get)
        output_message("kept the actuals for %s with %s", bill_span_name(bill).text, path);
    actuals->named = g_steal_pointer(&bill);
    return g_steal_pointer(&actuals);
}

Actuals *invocation_actuals(const Invocation *invocation, const Document *document, const char *path, GError **error) {
    return load(invocation, document, path, path != NULL, error);
}

/* The explorer may yet save a plan that has no file, and its actuals with it. */
Actuals *invocation_whole_actuals(const Invocation *invocation, const Document *document, GError **error) {
    Actuals *actuals = load(invocation, document, invocation->files[0], true, error);
    if (actuals) {
        g_clear_pointer(&actuals->named, bill_free);
        actuals->is_example = !invocation->files[0] && invocation_shows_example(invocation);
    }
    return actuals;
}

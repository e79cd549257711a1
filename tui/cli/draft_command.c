/* mlcostui draft: a plan from a bill. */
#include "core/plan/plan_file.h"
#include "screens/plan/actuals/draft.h"
#include "tui/cli/bills.h"
#include "tui/cli/commands.h"
#include "tui/cli/output.h"

static bool check_target(const Options *options, GError **error) {
    const char *target = options->output;
    if (!target || options->force || !g_file_test(target, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return true;
    return fail(error, "%s: it exists; choose another name, or give --force to replace it", target);
}

/* The plan then opens with the bill beside it. It is of use without, so a failure here is only a warning. */
static void keep_actuals(const Invocation *invocation, const Document *document, Bill *bill) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Actuals) actuals = actuals_new(invocation->setting->catalog, document, invocation->options->output);
    if (!actuals_add(actuals, bill, &error))
        output_warning("the bill is not kept as the plan's actuals: %s", error->message);
}

/* Options shape the draft, and then apply to it as to any plan. */
static bool finish(const Invocation *invocation, Document *document, GError **error) {
    Options options = *invocation->options;
    options.prices = NULL;
    if (!options_apply(&options, document, invocation->setting, error))
        return false;
    const Section *spent = document_find(document, &draft_settings, NULL);
    if (spent)
        document_remove(document, spent->id);
    g_autoptr(Scenario) scenario = scenario_new(invocation->setting, document, NULL, error);
    if (scenario)
        invocation_warn(scenario->ledger);
    return scenario != NULL;
}

static void tell_checks(const Draft *draft) {
    for (guint i = 0; i < draft->checks->len; i++)
        output_message("check: %s", (char *)draft->checks->pdata[i]);
}

bool command_draft(const Invocation *invocation, GError **error) {
    const char *target = invocation->options->output;
    if (!invocation->options->bills)
        return fail_usage(error, "draft needs a bill: mlcostui draft --bill FILE... -o PLAN");
    g_autoptr(Document) settings =
        check_target(invocation->options, error) ? invocation_document(invocation, NULL, false, error) : NULL;
    g_autoptr(Bill) bill =
        settings ? invocation_read_bills(invocation, document_get(settings, "actuals.tag"), BILL_WITH_DAYS, error)
                 : NULL;
    g_autoptr(Draft) draft = bill ? draft_from_bill(invocation->setting, settings, bill, error) : NULL;
    if (!draft || !finish(invocation, draft->document, error))
        return false;
    invocation_warn_of_price_files(invocation);
    if (!target) {
        g_autofree char *text = plan_file_text(draft->document);
        tell_checks(draft);
        return output_print(text, error);
    }
    /* Reading may have taken minutes. */
    if (!check_target(invocation->options, error) || !invocation_write_plan(invocation, draft->document, error))
        return false;
    keep_actuals(invocation, draft->document, bill);
    g_autofree char *summary = draft_summary(draft);
    output_message("wrote %s: %s", target, summary);
    tell_checks(draft);
    return true;
}

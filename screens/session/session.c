#include "screens/session/session.h"

#include "core/base/file.h"
#include "core/plan/ambiguity.h"
#include "core/plan/billed.h"
#include "core/plan/key_words.h"
#include "core/plan/plan_file.h"
#include "core/plan/quotes.h"
#include "core/plan/settings.h"
#include "core/plan/whatif.h"
#include "screens/session/actuals.h"
#include "screens/session/recent.h"

enum { VIEW_ID_GAP = 1 << 24 };

static void revision_free(void *data) {
    Revision *revision = data;
    document_free(revision->document);
    g_free(revision->whatif);
    g_free(revision->change);
    g_free(revision);
}

static Scenario *evaluate(const Session *session, const Document *document, const char *whatif, GError **error) {
    g_autoptr(Document) seen = whatif_apply(document, whatif, error);
    if (!seen)
        return NULL;
    screen_add_example(session->example, seen);
    /* The view's sections must not take the id of an item whose adding was undone: it may still be selected. */
    seen->last_id += VIEW_ID_GAP;
    for (int i = 0; i < document_count(session->view); i++) {
        const Section *chosen = document_at(session->view, i);
        Section *settings = document_ensure(seen, chosen->kind, NULL, error);
        if (!settings)
            return NULL;
        for (int j = 0; j < section_count(chosen); j++)
            section_put(settings, section_at(chosen, j)->key, section_at(chosen, j)->value);
    }
    scenario_lay_actuals(&session->setting, document, seen);
    Plan *plan = scenario_resolve(&session->setting, seen, NULL, error);
    const Ledger *earlier = session->settled ? session->settled->ledger : NULL;
    return plan ? scenario_of(plan, (LedgerOptions){.earlier = earlier}) : NULL;
}

void session_end_preview(Session *session) {
    session->version += session->previewed != NULL;
    g_clear_pointer(&session->previewed, scenario_free);
    g_clear_pointer(&session->preview, document_free);
}

static void settle(Session *session, Scenario *scenario) {
    session_end_preview(session);
    scenario_free(session->settled);
    session->settled = scenario;
    session->version++;
}

static void cost_yardstick(Session *session) {
    scenario_free(session->yardstick);
    session->yardstick =
        recent_scenario(&session->setting, session->whatif ? session->document : session->saved, NULL, false, NULL);
}

static void set_whatif(Session *session, const char *whatif) {
    const Section *section = whatif ? document_find(session->document, &whatif_kind, whatif) : NULL;
    bool was_active = session->whatif != NULL;
    g_free(session->whatif);
    session->whatif = g_strdup(section ? section->name : NULL);
    if (session->whatif || was_active || !session->yardstick)
        cost_yardstick(session);
}

Session *session_new(const Setting *setting, const Document *document, const char *path, const char *whatif,
                     GError **error) {
    g_autoptr(Session) session = g_new(Session, 1);
    *session = (Session){.setting = *setting,
                         .document = document_copy(document),
                         .path = g_strdup(path),
                         .checksum = path ? file_checksum(path) : NULL,
                         .view = document_new(),
                         .undo = g_ptr_array_new_with_free_func(revision_free),
                         .redo = g_ptr_array_new_with_free_func(revision_free)};
    session->setting.actuals =
        setting->actuals ? actuals_ref(setting->actuals) : actuals_new(setting->catalog, document, path);
    session->setting.recent = setting->recent ? recent_ref(setting->recent) : recent_new();
    /* Forms address sections by id, so the plan's own must exist. */
    if (!document_find(document, &plan_kind, NULL) && !document_ensure(session->document, &plan_kind, NULL, error))
        return NULL;
    session->saved = document_copy(session->document);
    if (whatif)
        return session_activate(session, whatif, error) ? g_steal_pointer(&session) : NULL;
    Scenario *scenario = evaluate(session, session->document, NULL, error);
    if (!scenario)
        return NULL;
    /* Nothing has changed yet, so the plan is its own yardstick. */
    session->yardstick = g_atomic_rc_box_acquire(scenario);
    settle(session, scenario);
    return g_steal_pointer(&session);
}

void session_free(Session *session) {
    if (!session)
        return;
    settle(session, NULL);
    scenario_free(session->yardstick);
    document_free(session->document);
    document_free(session->saved);
    document_free(session->view);
    g_ptr_array_unref(session->undo);
    g_ptr_array_unref(session->redo);
    actuals_unref(session->setting.actuals);
    recent_unref(session->setting.recent);
    g_free(session->whatif);
    g_free(session->path);
    g_free(session->checksum);
    g_free(session);
}

Request session_request(const Session *session) {
    const Scenario *scenario = session_scenario(session);
    return (Request){&session->setting, session->preview ? session->preview : session->document, session->whatif,
                     scenario->plan, scenario->ledger};
}

Document *session_draft(const Session *session) {
    Document *draft = whatif_apply(session->document, session->whatif, NULL);
    screen_add_example(session->example, draft);
    return draft;
}

Document *session_own_draft(const Session *session) {
    return session->whatif ? document_copy(session->document) : session_draft(session);
}

bool session_shows_example(const Session *session) {
    g_autoptr(Document) seen = session->example ? whatif_apply(session->document, session->whatif, NULL) : NULL;
    return seen && screen_add_example(session->example, seen);
}

bool session_offer_example(Session *session, const Screen *screen, GError **error) {
    bool was_shown = session_shows_example(session);
    session->example = screen;
    if ((!was_shown && !session_shows_example(session)) || session_activate(session, session->whatif, error))
        return true;
    session->example = NULL;
    return false;
}

/* `renewed` is the full key of a quote that was given again, or NULL. */
static Document *document_of_draft(const Session *session, const Document *draft, const char *renewed, GError **error) {
    g_autoptr(Document) seen = session_draft(session);
    if (renewed)
        quotes_renew(seen, renewed);
    g_autoptr(Document) edited = document_copy(draft);
    if (!quotes_follow(seen, edited, error))
        return NULL;
    if (session->whatif)
        return whatif_capture(session->document, session->whatif, edited, error);
    return g_steal_pointer(&edited);
}

/* A plan that was opened with prices missing can be mended one item at a time, but not made worse. */
static Scenario *evaluate_edit(const Session *session, const Document *document, const char *whatif, GError **error) {
    g_autoptr(Scenario) scenario = evaluate(session, document, whatif, error);
    if (!scenario)
        return NULL;
    const Ledger *before = session->settled->ledger;
    const Ledger *after = scenario->ledger;
    if (after->failure_count <= before->failure_count)
        return g_steal_pointer(&scenario);
    const char *failure = after->failure;
    for (int line = MIN(after->item_count, before->item_count) - 1; line >= 0; line--)
        if (after->lines[line].failure && !before->lines[line].failure)
            failure = after->lines[line].failure;
    fail(error, "%s", failure);
    return NULL;
}

bool session_preview(Session *session, const Document *draft, GError **error) {
    g_autoptr(Document) document = document_of_draft(session, draft, NULL, error);
    Scenario *scenario = document ? evaluate_edit(session, document, session->whatif, error) : NULL;
    if (!scenario)
        return key_words_in_error(error, draft);
    session_end_preview(session);
    session->previewed = scenario;
    session->preview = g_steal_pointer(&document);
    session->version++;
    return true;
}

/* Moves the present state onto a stack, and takes `document` in its place. */
static const Revision *push_present(Session *session, GPtrArray *stack, const Document *document, const char *change,
                                    SectionId section) {
    Revision *revision = g_new(Revision, 1);
    *revision = (Revision){session->document, g_strdup(session->whatif), g_strdup(change), section};
    g_ptr_array_add(stack, revision);
    session->document = document_copy(document);
    g_clear_pointer(&session->document->open_months, billed_months_unref);
    return revision;
}

bool session_commit_document(Session *session, const Document *document, const char *whatif, const char *change,
                             SectionId section, GError **error) {
    if (document_equal(document, session->document)) {
        session_end_preview(session);
        return true;
    }
    Scenario *scenario = evaluate_edit(session, document, whatif, error);
    if (!scenario)
        return key_words_in_error(error, document);
    g_autofree char *name = g_strdup(whatif);
    push_present(session, session->undo, document, change, section);
    g_ptr_array_set_size(session->redo, 0);
    set_whatif(session, name);
    settle(session, scenario);
    return true;
}

bool session_commit(Session *session, const Document *draft, const char *change, SectionId section, GError **error) {
    return session_commit_quote(session, draft, NULL, change, section, error);
}

bool session_commit_quote(Session *session, const Document *draft, const char *quote_key, const char *change,
                          SectionId section, GError **error) {
    g_autoptr(Document) document = document_of_draft(session, draft, quote_key, error);
    if (!document)
        return key_words_in_error(error, draft);
    return session_commit_document(session, document, session->whatif, change, section, error);
}

bool session_activate(Session *session, const char *whatif, GError **error) {
    Scenario *scenario = evaluate(session, session->document, whatif, error);
    if (!scenario)
        return key_words_in_error(error, session->document);
    set_whatif(session, whatif);
    settle(session, scenario);
    return true;
}

void session_follow_actuals(Session *session) {
    session->version++;
    session_activate(session, session->whatif, NULL);
    cost_yardstick(session);
}

static const Revision *travel(Session *session, GPtrArray *from, GPtrArray *to) {
    const Revision *target = from->len ? from->pdata[from->len - 1] : NULL;
    Scenario *scenario = target ? evaluate(session, target->document, target->whatif, NULL) : NULL;
    if (!scenario)
        return NULL;
    const Revision *left = push_present(session, to, target->document, target->change, target->section);
    set_whatif(session, target->whatif);
    g_ptr_array_remove_index(from, from->len - 1);
    settle(session, scenario);
    return left;
}

const Revision *session_undo(Session *session) {
    return travel(session, session->undo, session->redo);
}

const Revision *session_redo(Session *session) {
    return travel(session, session->redo, session->undo);
}

bool session_set_view(Session *session, const char *full_key, const char *value, GError **error) {
    if (!ambiguity_check_key(full_key, value, error))
        return false;
    Document *before = document_copy(session->view);
    g_auto(Key) key = {0};
    Section *section = key_parse(full_key, &key, error) ? document_ensure(session->view, key.kind, NULL, error) : NULL;
    /* An empty value is kept, to clear the one in the plan. */
    if (section)
        section_keep(section, key.entry, value);
    bool is_set = section && session_activate(session, session->whatif, error);
    document_free(is_set ? before : session->view);
    session->view = is_set ? session->view : before;
    return is_set;
}

void session_set_saved(Session *session, const Document *document) {
    document_free(session->saved);
    session->saved = document_copy(document);
    document_ensure(session->saved, &plan_kind, NULL, NULL);
    cost_yardstick(session);
    session->version++;
}

bool session_is_modified(const Session *session) {
    return !document_equal(session->document, session->saved);
}

bool session_file_has_changed(const Session *session) {
    g_autofree char *now = session->path ? file_checksum(session->path) : NULL;
    return now && g_strcmp0(now, session->checksum) != 0;
}

bool session_save(Session *session, const char *path, const char *seen, GError **error) {
    g_autoptr(Document) pinned = document_copy(session->document);
    document_pin_defaults(pinned, session->setting.today);
    actuals_mark(session->setting.actuals, pinned, path);
    g_autofree char *checksum = g_strdup(seen);
    if (!plan_file_replace(pinned, path, &checksum, error))
        return false;
    char *own_path = g_strdup(path);
    g_free(session->path);
    session->path = own_path;
    g_free(session->checksum);
    session->checksum = g_steal_pointer(&checksum);
    session_set_saved(session, session->document);
    return actuals_follow(session->setting.actuals, pinned, session->path, error) ||
           fail_at(error, "the plan is saved, but its actuals are not kept with it");
}

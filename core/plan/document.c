#include "core/plan/document.h"

#include <string.h>

#include "core/base/text.h"
#include "core/plan/billed.h"

static void entry_clear(void *data) {
    Entry *entry = data;
    g_free(entry->key);
    g_free(entry->value);
    g_free(entry->comment);
    g_free(entry->remark);
}

static Section *section_new(Section head) {
    Section *section = g_memdup2(&head, sizeof head);
    section->name = g_strdup(head.name);
    section->comment = g_strdup(head.comment);
    section->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(section->entries, entry_clear);
    g_atomic_ref_count_init(&section->users);
    return section;
}

static void section_release(void *data) {
    Section *section = data;
    if (!g_atomic_ref_count_dec(&section->users))
        return;
    g_free(section->name);
    g_free(section->comment);
    g_array_unref(section->entries);
    g_free(section);
}

static void *section_share(const void *data, void *unused) {
    Section *section = (Section *)data;
    g_atomic_ref_count_inc(&section->users);
    return section;
}

Document *document_new(void) {
    Document *document = g_new0(Document, 1);
    document->sections = g_ptr_array_new_with_free_func(section_release);
    document->name_hashes = g_hash_table_new(NULL, NULL);
    return document;
}

static Document *copy_with(const Document *document, GPtrArray *sections) {
    Document *copy = g_memdup2(document, sizeof *document);
    copy->sections = sections;
    copy->name_hashes = NULL;
    copy->path = g_strdup(document->path);
    copy->comment = g_strdup(document->comment);
    copy->identity = g_strdup(document->identity);
    copy->open_months = billed_months_ref(document->open_months);
    if (copy->base_settings)
        section_share(copy->base_settings, NULL);
    return copy;
}

Document *document_copy(const Document *document) {
    return copy_with(document, g_ptr_array_copy(document->sections, section_share, NULL));
}

Document *document_part(const Document *document, const GArray *indexes) {
    GPtrArray *sections = g_ptr_array_new_full(indexes->len, section_release);
    for (guint i = 0; i < indexes->len; i++)
        g_ptr_array_add(sections, section_share(document_at(document, g_array_index(indexes, int, i)), NULL));
    return copy_with(document, sections);
}

void document_mark_base(Document *document, const Section *settings) {
    if (settings && !document->base_settings)
        document->base_settings = section_share(settings, NULL);
}

void document_free(Document *document) {
    if (!document)
        return;
    g_ptr_array_unref(document->sections);
    g_clear_pointer(&document->name_hashes, g_hash_table_unref);
    g_free(document->path);
    g_free(document->comment);
    g_free(document->identity);
    billed_months_unref(document->open_months);
    g_clear_pointer(&document->base_settings, section_release);
    g_free(document);
}

int document_index(const Document *document, SectionId id) {
    int index = document_count(document) - 1;
    while (index >= 0 && document_at(document, index)->id != id)
        index--;
    return index;
}

const Section *document_section(const Document *document, SectionId id) {
    int index = document_index(document, id);
    return index < 0 ? NULL : document_at(document, index);
}

static guint name_hash(const char *name) {
    g_autofree char *folded = text_fold(name ? name : "");
    return g_str_hash(folded);
}

static void note_name(Document *document, Section *section) {
    section->name_hash = name_hash(section->name);
    if (document->name_hashes)
        g_hash_table_add(document->name_hashes, GUINT_TO_POINTER(section->name_hash));
}

const Section *document_find(const Document *document, const Kind *kind, const char *name) {
    guint hash = name_hash(name);
    if (document->name_hashes && !g_hash_table_contains(document->name_hashes, GUINT_TO_POINTER(hash)))
        return NULL;
    for (int i = 0; i < document_count(document); i++) {
        const Section *section = document_at(document, i);
        if (section->name_hash == hash && section->kind == kind && (!name || text_same(section->name, name)))
            return section;
    }
    return NULL;
}

const Section *document_require(const Document *document, const Kind *kind, const char *name, GError **error) {
    const Section *section = document_find(document, kind, name);
    if (section)
        return section;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (int i = 0; i < document_count(document); i++)
        if (document_at(document, i)->kind == kind)
            g_ptr_array_add(names, document_at(document, i)->name);
    fail_unknown(error, kind->key, name, (const char *const *)names->pdata);
    return NULL;
}

static int entry_index(const Section *section, const char *key) {
    int index = section ? section_count(section) - 1 : -1;
    while (index >= 0 && !text_same(section_at(section, index)->key, key))
        index--;
    return index;
}

const Entry *section_entry(const Section *section, const char *key) {
    int index = entry_index(section, key);
    return index < 0 ? NULL : section_at(section, index);
}

const char *section_text(const Section *section, const char *key) {
    const Entry *entry = section_entry(section, key);
    return entry && *entry->value ? entry->value : NULL;
}

bool section_equal(const Section *a, const Section *b) {
    if (a == b)
        return true;
    if (a->kind != b->kind || g_strcmp0(a->name, b->name) != 0 || section_count(a) != section_count(b))
        return false;
    for (int i = 0; i < section_count(a); i++) {
        const Entry *entry = section_at(a, i);
        if (strcmp(entry->key, section_at(b, i)->key) != 0 || strcmp(entry->value, section_at(b, i)->value) != 0)
            return false;
    }
    return true;
}

bool document_equal(const Document *a, const Document *b) {
    if (document_count(a) != document_count(b))
        return false;
    for (int i = 0; i < document_count(a); i++)
        if (!section_equal(document_at(a, i), document_at(b, i)))
            return false;
    return true;
}

static char *one_line(const char *text) {
    return g_strdelimit(text_trimmed(text, -1), "\r\n", ' ');
}

static bool check_name(const Document *document, const Kind *kind, const char *name, SectionId own, GError **error) {
    if (kind->role == KIND_SETTINGS && name)
        return fail(error, "[%s] takes no name", kind->key);
    if (kind->role != KIND_SETTINGS && (!name || !*name))
        return fail(error, "a %s needs a name", kind->key);
    if (name && g_utf8_strlen(name, -1) > DOCUMENT_LONGEST_NAME)
        return fail(error, "a name may have at most %d characters", DOCUMENT_LONGEST_NAME);
    const Section *twin = document_find(document, kind, name);
    if (!twin || twin->id == own)
        return true;
    Label line = twin->line && !own ? label_printf(", on line %d", twin->line) : (Label){""};
    return fail(error, "repeated section: there is already a [%s%s%s]%s", kind->key, name ? " " : "",
                name ? twin->name : "", line.text);
}

Section *document_add(Document *document, const Kind *kind, const char *name, GError **error) {
    g_autofree char *clean = name ? one_line(name) : NULL;
    if (document_count(document) >= DOCUMENT_MOST_SECTIONS) {
        fail(error, "a plan may have at most %s sections", format_full(DOCUMENT_MOST_SECTIONS, UNIT_NONE).text);
        return NULL;
    }
    if (!check_name(document, kind, clean, 0, error))
        return NULL;
    Section *section = section_new((Section){.id = ++document->last_id, .kind = kind, .name = clean});
    note_name(document, section);
    g_ptr_array_add(document->sections, section);
    return section;
}

Section *document_edit(Document *document, SectionId id) {
    void **slot = &document->sections->pdata[document_index(document, id)];
    Section *shared = *slot;
    if (g_atomic_ref_count_compare(&shared->users, 1))
        return shared;
    Section *own = section_new(*shared);
    for (int i = 0; i < section_count(shared); i++) {
        const Entry *old = section_at(shared, i);
        Entry entry = {g_strdup(old->key), g_strdup(old->value),   old->field,
                       old->line,          g_strdup(old->comment), g_strdup(old->remark)};
        g_array_append_val(own->entries, entry);
    }
    section_release(shared);
    *slot = own;
    return own;
}

Section *document_ensure(Document *document, const Kind *kind, const char *name, GError **error) {
    const Section *section = document_find(document, kind, name);
    if (section)
        return document_edit(document, section->id);
    Section *added = document_add(document, kind, name, error);
    if (added && kind == kinds[0])
        document_move(document, added->id, 0);
    return added;
}

bool document_set_name(Document *document, SectionId id, const char *name, GError **error) {
    g_autofree char *clean = one_line(name);
    if (!check_name(document, document_section(document, id)->kind, clean, id, error))
        return false;
    Section *section = document_edit(document, id);
    g_free(section->name);
    section->name = g_steal_pointer(&clean);
    note_name(document, section);
    return true;
}

void document_remove(Document *document, SectionId id) {
    g_ptr_array_remove_index(document->sections, (guint)document_index(document, id));
}

void document_move(Document *document, SectionId id, int index) {
    g_ptr_array_insert(document->sections, index,
                       g_ptr_array_steal_index(document->sections, (guint)document_index(document, id)));
}

Entry *section_keep(Section *section, const char *key, const char *value) {
    int index = entry_index(section, key);
    if (index < 0) {
        Entry added = {.key = g_strdup(key), .field = kind_field(section->kind, key, NULL)};
        index = section_count(section);
        g_array_append_val(section->entries, added);
    }
    Entry *entry = &g_array_index(section->entries, Entry, index);
    char *clean = one_line(value ? value : "");
    g_free(entry->value);
    entry->value = clean;
    entry->line = 0;
    return entry;
}

void section_drop(Section *section, const char *key) {
    int index = entry_index(section, key);
    if (index >= 0)
        g_array_remove_index(section->entries, (guint)index);
}

Entry *section_put(Section *section, const char *key, const char *value) {
    Entry *entry = section_keep(section, key, value);
    /* An emptied entry stays if it carries a comment. */
    if (*entry->value || entry->comment || entry->remark)
        return entry;
    section_drop(section, key);
    return NULL;
}

const char *section_role_key(const Section *section, FieldRole role) {
    int field = section ? kind_role(section->kind, role) : -1;
    return field < 0 ? NULL : section->kind->fields[field].key;
}

const char *section_role_text(const Section *section, FieldRole role) {
    const char *key = section_role_key(section, role);
    return key ? section_text(section, key) : NULL;
}

void section_put_role(Section *section, FieldRole role, const char *value) {
    const char *key = section_role_key(section, role);
    if (key)
        section_put(section, key, value);
}

bool document_set(Document *document, const char *full_key, const char *value, GError **error) {
    g_auto(Key) key = {0};
    Section *section = key_parse(full_key, &key, error) ? document_ensure(document, key.kind, key.name, error) : NULL;
    if (section)
        section_put(section, key.entry, value);
    return section != NULL;
}

const char *document_get(const Document *document, const char *full_key) {
    g_auto(Key) key = {0};
    return key_parse(full_key, &key, NULL) ? section_text(document_find(document, key.kind, key.name), key.entry)
                                           : NULL;
}

char *document_place(const Document *document, const Section *section, const char *key) {
    const Entry *entry = key ? section_entry(section, key) : NULL;
    int line = entry ? entry->line : section->line;
    g_autofree char *full_key = key_join(section->kind, section->name, key);
    return line && document->path ? g_strdup_printf("%s:%d: %s", document->path, line, full_key) : g_strdup(full_key);
}

bool document_fail_at(const Document *document, const Section *section, const char *key, GError **error) {
    g_autofree char *place = document_place(document, section, key);
    return fail_at(error, "%s", place);
}

/* A plan as it was typed: sections of keys and text, with their comments.
 *
 * Copies share their sections until one is changed, so a copy is cheap enough to take on every keystroke, and undo is a
 * stack of them. A section keeps its id through every edit. */
#pragma once

#include "core/plan/field.h"

enum { DOCUMENT_MOST_SECTIONS = 10000, DOCUMENT_LONGEST_NAME = 200, DOCUMENT_LONGEST_VALUE = 8000 };

typedef guint SectionId; /* 0 is none */

typedef struct {
    char *key, *value;
    int field;     /* its index in the kind's table, or -1 for a full key in an open section */
    int line;      /* in the file; 0 once it has been changed */
    char *comment; /* the lines above it, each with its line break; or NULL */
    char *remark;  /* a comment after the value; or NULL */
} Entry;

typedef struct Section {
    SectionId id;
    const Kind *kind;
    char *name; /* NULL for settings */
    guint name_hash;
    int line;
    char *comment;
    GArray *entries;
    bool has_lapsed_quote, has_lapsed_speed; /* set by quotes_follow(); no file keeps them */
    gatomicrefcount users;
} Section;

typedef struct BilledMonths BilledMonths;

typedef struct {
    GPtrArray *sections;
    char *path;     /* of the file that the line numbers refer to, or NULL */
    char *comment;  /* after the last entry */
    char *identity; /* see identity.h; or NULL. It is no part of what the plan says, so comparisons pass over it */
    BilledMonths *open_months; /* see billed.h; or NULL. Nor are they */
    Section *base_settings;    /* in a variant of a plan: the [plan] that it started from; or NULL. No file keeps it */
    SectionId last_id;
    GHashTable *name_hashes; /* all that it has had, so that reading a file needs no searches; NULL in a copy */
} Document;

Document *document_new(void);
Document *document_copy(const Document *document);
/* A copy with only the sections at these indexes, which are ints. */
Document *document_part(const Document *document, const GArray *indexes);
void document_free(Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

/* Marks a copy as a variant of the plan as it now stands, unless it is one already. */
void document_mark_base(Document *document, const Section *settings);

static inline int document_count(const Document *document) {
    return (int)document->sections->len;
}

static inline const Section *document_at(const Document *document, int index) {
    return document->sections->pdata[index];
}

static inline int section_count(const Section *section) {
    return (int)section->entries->len;
}

static inline const Entry *section_at(const Section *section, int index) {
    return &g_array_index(section->entries, Entry, index);
}

/* Each gives NULL, or -1, when there is no such thing. Names match in any letter case. */
int document_index(const Document *document, SectionId id);
const Section *document_section(const Document *document, SectionId id);
const Section *document_find(const Document *document, const Kind *kind, const char *name);
const Entry *section_entry(const Section *section, const char *key);
const char *section_text(const Section *section, const char *key);
const char *section_role_key(const Section *section, FieldRole role);
const char *section_role_text(const Section *section, FieldRole role);

/* As document_find(), but a missing name is an error that suggests the nearest. */
const Section *document_require(const Document *document, const Kind *kind, const char *name, GError **error);

/* Whether two sections have the same kind, name and values, in the same order. */
bool section_equal(const Section *a, const Section *b);

/* Whether two documents hold the same sections and values, in the same order. */
bool document_equal(const Document *a, const Document *b);

/* Appends an empty section. The pointer may be changed freely until the document is next copied. */
Section *document_add(Document *document, const Kind *kind, const char *name, GError **error);

/* The section, made private to this document so that it can be changed. It must exist. */
Section *document_edit(Document *document, SectionId id);

/* The named section for editing, added if it is missing. */
Section *document_ensure(Document *document, const Kind *kind, const char *name, GError **error);

bool document_set_name(Document *document, SectionId id, const char *name, GError **error);
void document_remove(Document *document, SectionId id);
void document_move(Document *document, SectionId id, int index);

/* Sets an entry, or with an empty or NULL value removes it. Line breaks in the value become spaces. */
Entry *section_put(Section *section, const char *key, const char *value);

/* The same for the field that has a role. It does nothing if the kind has none. */
void section_put_role(Section *section, FieldRole role, const char *value);

/* As section_put(), but an empty value stays: in a what-if, that is how a field is cleared. */
Entry *section_keep(Section *section, const char *key, const char *value);
void section_drop(Section *section, const char *key);

/* Sets the field that a full key names, adding its section if need be. */
bool document_set(Document *document, const char *full_key, const char *value, GError **error);

/* The text of the field that a full key names, or NULL if it is not set. */
const char *document_get(const Document *document, const char *full_key);

/* "team.plan:12: group.Research.hours", for an error. `key` may be NULL. */
char *document_place(const Document *document, const Section *section, const char *key);
/* Puts that place in front of an error, and returns false. */
bool document_fail_at(const Document *document, const Section *section, const char *key, GError **error);

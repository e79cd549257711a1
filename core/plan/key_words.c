#include "core/plan/key_words.h"

#include <string.h>

typedef struct {
    const Document *document; /* or NULL */
    const Kind *about;        /* or NULL */
    GString *out;
} Wording;

static bool is_in_word(char character) {
    return g_ascii_isalnum(character) || character == '_' || (guchar)character >= 0x80;
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (is_in_word(text[length]))
        length++;
    return length;
}

static bool is_word(const char *text, const char *word) {
    return *text == *word && g_str_has_prefix(text, word) && !is_in_word(text[strlen(word)]);
}

static const Field *field_at(const char *text, const Kind *kind) {
    for (int i = 0; kind && i < kind->field_count; i++)
        if (is_word(text, kind->fields[i].key))
            return &kind->fields[i];
    return NULL;
}

/* The section with the longest name that the text starts with. `kind` may be NULL, for any. */
static const Section *section_at_text(const char *text, const Document *document, const Kind *kind) {
    const Section *found = NULL;
    for (int i = 0; document && i < document_count(document); i++) {
        const Section *section = document_at(document, i);
        if (section->name && (!kind || section->kind == kind) && is_word(text, section->name) &&
            (!found || strlen(section->name) > strlen(found->name)))
            found = section;
    }
    return found;
}

/* Each of these words what the text starts with, and returns where that ends; or NULL if it starts otherwise. */

/* "plan.support", "fleet.Pool" or "fleet.Pool.gpu_rate". */
static const char *word_full_key(Wording *wording, const char *text) {
    if (text[strcspn(text, ". ")] != '.')
        return NULL;
    const Kind *const *kind = kinds;
    while (*kind && !is_word(text, (*kind)->key))
        kind++;
    const char *at = *kind ? text + strlen((*kind)->key) : "";
    if (*at++ != '.')
        return NULL;
    const Section *section = section_at_text(at, wording->document, *kind);
    const char *end = section ? at + strlen(section->name) : at - 1;
    const Field *field = *end == '.' ? field_at(end + 1, *kind) : NULL;
    if (!section && (!field || (*kind)->role != KIND_SETTINGS))
        return NULL;
    end += field ? 1 + strlen(field->key) : 0;
    if (!section && *end != ':') {
        g_string_append_printf(wording->out, "\"%s\"", field->label);
        return end;
    }
    wording->about = *kind;
    g_string_append_printf(wording->out, "%s%s%s", section ? section->name : (*kind)->label, field ? ", " : "",
                           field ? field->label : "");
    if (field || *end != '.' || !is_in_word(end[1]))
        return end;
    g_string_append(wording->out, ": "); /* a what-if, and then the key that it changes */
    return end + 1;
}

/* "a.plan:9: ", before a full key. The line is that of the saved file, which the forms do not show. */
static const char *word_file_place(Wording *wording, const char *text) {
    const char *path = wording->document ? wording->document->path : NULL;
    if (!path || !g_str_has_prefix(text, path) || text[strlen(path)] != ':')
        return NULL;
    const char *line = text + strlen(path) + 1;
    const char *end = line + strspn(line, "0123456789");
    return end > line && g_str_has_prefix(end, ": ") ? word_full_key(wording, end + 2) : NULL;
}

/* Only a key with an underscore: the others are words already. */
static const char *word_bare_key(Wording *wording, const char *text) {
    const char *end = text + word_length(text);
    bool is_in_name = *end && strchr("./-", *end) && is_in_word(end[1]);
    if (!memchr(text, '_', (size_t)(end - text)) || is_in_name)
        return NULL;
    const Field *field = field_at(text, wording->about);
    for (const Kind *const *kind = kinds; *kind && !field; kind++)
        field = field_at(text, *kind);
    if (!field || section_at_text(text, wording->document, NULL))
        return NULL;
    g_string_append_printf(wording->out, "\"%s\"", field->label);
    return end;
}

/* Most texts have neither an underscore nor a dot before a word, and need no copy. */
static bool may_name_key(const char *text) {
    for (const char *at = strpbrk(text, "_."); at; at = strpbrk(at + 1, "_."))
        if (*at == '_' || (at > text && g_ascii_islower(at[-1]) && is_in_word(at[1])))
            return true;
    return false;
}

char *key_words(const char *text, const Document *document, const Kind *about) {
    if (!text || !may_name_key(text))
        return NULL;
    g_autoptr(GString) out = g_string_new(NULL);
    Wording wording = {document, about, out};
    bool is_quoted = false;
    for (const char *at = text; *at;) {
        bool starts_word = !is_quoted && (at == text || strchr(" (\n", at[-1]));
        const char *end = starts_word ? word_file_place(&wording, at) : NULL;
        end = end || !starts_word ? end : word_full_key(&wording, at);
        end = end || !starts_word ? end : word_bare_key(&wording, at);
        if (!end) {
            is_quoted ^= *at == '"';
            g_string_append_c(out, *at);
        }
        at = end ? end : at + 1;
    }
    return strcmp(out->str, text) == 0 ? NULL : g_string_free(g_steal_pointer(&out), FALSE);
}

bool key_words_in_error(GError **error, const Document *document) {
    char *words = error && *error ? key_words((*error)->message, document, NULL) : NULL;
    if (words) {
        g_free((*error)->message);
        (*error)->message = words;
    }
    return false;
}

char *key_words_help(const Field *field, const Kind *kind) {
    /* Help that names its own key speaks of some other file that has it, such as a model's config.json. */
    bool names_itself = strchr(field->key, '_') && strstr(field->help, field->key);
    char *words = names_itself ? NULL : key_words(field->help, NULL, kind);
    return words ? words : g_strdup(field->help);
}

#include "catalog/bills/tags.h"

static const char *after(const char *text, const char *prefix) {
    for (const char *at = text;; at++, prefix++) {
        if (!*prefix)
            return at;
        if ((*at | ('a' - 'A')) != (*prefix | ('a' - 'A')) || !*at)
            return text;
    }
}

static const char *after_heading(const char *key) {
    return after(after(key, "resourceTags/"), "resource_tags_");
}

bool tag_is_heading(const char *heading) {
    return after_heading(heading) != heading;
}

const char *tag_bare(const char *key) {
    key = after_heading(key);
    const char *bare = after(key, "user:");
    return bare != key ? bare : after(key, "user_");
}

bool words_are_alike(const char *a, const char *b) {
    for (;; a++, b++) {
        while (g_ascii_ispunct(*a) || *a == ' ')
            a++;
        while (g_ascii_ispunct(*b) || *b == ' ')
            b++;
        if (!*a || g_ascii_tolower(*a) != g_ascii_tolower(*b))
            return !*a && !*b;
    }
}

/* A key may itself begin with "user_", as user:user_id does. */
bool tag_is_same(const char *a, const char *b) {
    const char *bare_a = tag_bare(a);
    const char *bare_b = tag_bare(b);
    return words_are_alike(bare_a, bare_b) || (bare_b != b && words_are_alike(bare_a, b));
}

GStrv tag_usual_keys(const char *tag) {
    const char *bare = tag_bare(tag);
    GString *snake = g_string_new("user_");
    for (const char *at = bare; *at; at++) {
        if (at > bare && g_ascii_isupper(*at) && g_ascii_islower(at[-1]))
            g_string_append_c(snake, '_');
        g_string_append_c(snake, g_ascii_ispunct(*at) || *at == ' ' ? '_' : g_ascii_tolower(*at));
    }
    char *keys[] = {g_string_free(snake, FALSE), g_strconcat("user:", bare, NULL),
                    tag_is_same(bare, tag) ? g_strdup(bare) : NULL, NULL};
    return g_memdup2(keys, sizeof keys);
}

bool tag_key_comes_before(const char *key, const char *other, const char *tag) {
    g_auto(GStrv) usual = tag_usual_keys(tag);
    for (char **each = usual; *each && !g_str_equal(*each, other); each++)
        if (g_str_equal(*each, key))
            return true;
    return false;
}

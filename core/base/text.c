#include "core/base/text.h"

#include <string.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD, LONGEST_COMPARED = 64 };

gunichar text_printable_character(gunichar character) {
    bool reorders = (character >= 0x202A && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
    bool breaks_line = character == 0x2028 || character == 0x2029;
    bool controls = character < 0x20 || (character >= 0x7F && character < 0xA0);
    /* Unicode's noncharacters. XML forbids U+FFFE and U+FFFF, and HTML all of them. */
    bool is_noncharacter = (character >= 0xFDD0 && character <= 0xFDEF) || (character & 0xFFFE) == 0xFFFE;
    return controls || reorders || breaks_line || is_noncharacter ? REPLACEMENT_CHARACTER : character;
}

char *text_printable(const char *text, bool keep_line_breaks) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *safe = g_string_sized_new(strlen(valid));
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(safe, keep_line_breaks && *at == '\n' ? '\n' : text_printable_character(character));
    }
    return g_string_free(safe, FALSE);
}

int text_character_width(gunichar character) {
    if (character < 0x300 || text_printable_character(character) != character)
        return 1;
    if (g_unichar_iszerowidth(character))
        return 0;
    return g_unichar_iswide(character) ? 2 : 1;
}

int text_width(const char *text) {
    int width = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        width += (guchar)*at < 0x80 ? 1 : text_character_width(g_utf8_get_char(at));
    return width;
}

/* Where the text stops fitting in `columns`. */
static const char *end_of_fit(const char *text, int columns) {
    const char *at = text;
    while (*at && (columns -= (guchar)*at < 0x80 ? 1 : text_character_width(g_utf8_get_char(at))) >= 0)
        at = g_utf8_next_char(at);
    return at;
}

char *text_shorten(const char *text, int columns) {
    if (!*end_of_fit(text, columns))
        return g_strdup(text);
    return g_strdup_printf("%.*s%s", (int)(end_of_fit(text, columns - 1) - text), text, columns > 0 ? "…" : "");
}

static void wrap_paragraph(GPtrArray *lines, const char *text, int columns) {
    int indent = (int)strspn(text, " ");
    text += indent;
    indent = MIN(indent, columns / 2);
    int hanging = indent > 0 ? 2 : 0;
    for (int margin = indent;; margin = indent + hanging) {
        const char *end = end_of_fit(text, MAX(columns - margin, 2));
        const char *space = end;
        while (*end && space > text && *space != ' ')
            space--;
        if (space > text)
            end = space;
        char *line = g_strnfill((gsize)(margin + (end - text)), ' ');
        memcpy(line + margin, text, (size_t)(end - text));
        g_ptr_array_add(lines, line);
        text = end + strspn(end, " ");
        if (!*text)
            return;
    }
}

GPtrArray *text_wrap(const char *text, int columns) {
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) paragraphs = g_strsplit(text, "\n", -1);
    for (char **paragraph = paragraphs; *paragraph; paragraph++)
        wrap_paragraph(lines, *paragraph, columns);
    return lines;
}

char *text_trimmed(const char *text, gssize length) {
    const char *end = text + (length < 0 ? strlen(text) : (size_t)length);
    while (text < end && g_unichar_isspace(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    while (end > text && g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(end))))
        end = g_utf8_prev_char(end);
    return g_strndup(text, (size_t)(end - text));
}

static char ascii_lower(char character) {
    return character >= 'A' && character <= 'Z' ? (char)(character - 'A' + 'a') : character;
}

static bool is_ascii(char character) {
    return (guchar)character < 0x80;
}

char *text_fold(const char *text) {
    char *lower = g_strdup(text);
    char *at = lower;
    for (; *at && is_ascii(*at); at++)
        *at = ascii_lower(*at);
    if (!*at)
        return lower;
    g_free(lower);
    g_autofree char *folded = g_utf8_casefold(text, -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_DEFAULT);
}

bool text_same(const char *a, const char *b) {
    size_t at = 0;
    while (a[at] && ascii_lower(a[at]) == ascii_lower(b[at]))
        at++;
    if (a[at] == b[at])
        return true;
    /* Folding and normalizing leave an ASCII character in its place, so two that differ settle it. */
    if (is_ascii(a[at]) && is_ascii(b[at]))
        return false;
    g_autofree char *folded_a = text_fold(a);
    g_autofree char *folded_b = text_fold(b);
    return strcmp(folded_a, folded_b) == 0;
}

static char keyword_character(char character) {
    return character == ' ' || character == '-' ? '_' : ascii_lower(character);
}

bool text_same_keyword(const char *a, const char *b) {
    while (*a && keyword_character(*a) == keyword_character(*b))
        a++, b++;
    return !*a && !*b;
}

int text_keyword_index(const char *word, const char *const *keywords) {
    for (int i = 0; keywords[i]; i++)
        if (text_same_keyword(word, keywords[i]))
            return i;
    return -1;
}

int text_compare_at(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool text_contains(const char *text, const char *part) {
    size_t length = strlen(part);
    const char starts[] = {ascii_lower(*part), g_ascii_toupper(*part), '\0'};
    for (const char *at = strpbrk(text, starts); at; at = strpbrk(at + 1, starts))
        if (g_ascii_strncasecmp(at, part, length) == 0)
            return true;
    return length == 0;
}

/* Insertions, deletions, changes and swaps of neighbours, over the first bytes of each. */
static int edit_distance(const char *a, const char *b) {
    int length_a = (int)strnlen(a, LONGEST_COMPARED);
    int length_b = (int)strnlen(b, LONGEST_COMPARED);
    int cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    char plain_a[LONGEST_COMPARED], plain_b[LONGEST_COMPARED];
    for (int i = 0; i < length_a; i++)
        plain_a[i] = keyword_character(a[i]);
    for (int j = 0; j < length_b; j++)
        plain_b[j] = keyword_character(b[j]);
    for (int i = 0; i <= length_a; i++)
        for (int j = 0; j <= length_b; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int change = cost[i - 1][j - 1] + (plain_a[i - 1] != plain_b[j - 1]);
            cost[i][j] = MIN(change, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[length_a][length_b];
}

/* No more than the edit distance, and far quicker: each byte of the longer text that the other lacks takes an edit. */
static int least_distance(const char *a, const char *b) {
    guint8 unpaired[G_MAXUINT8 + 1] = {0};
    int length_a = (int)strnlen(a, LONGEST_COMPARED);
    int length_b = (int)strnlen(b, LONGEST_COMPARED);
    for (int i = 0; i < length_a; i++)
        unpaired[(guchar)keyword_character(a[i])]++;
    int paired = 0;
    for (int j = 0; j < length_b; j++) {
        guint8 *left = &unpaired[(guchar)keyword_character(b[j])];
        if (*left > 0) {
            (*left)--;
            paired++;
        }
    }
    return MAX(length_a, length_b) - paired;
}

const char *text_nearest(const char *typed, const char *const *names, bool *is_close) {
    const char *nearest = NULL;
    int least = G_MAXINT;
    size_t length = strlen(typed);
    for (; *names; names++) {
        int distance = least_distance(typed, *names) < least ? edit_distance(typed, *names) : least;
        if (length >= 3 && g_ascii_strncasecmp(typed, *names, length) == 0)
            distance = MIN(distance, 2);
        if (distance < least) {
            least = distance;
            nearest = *names;
        }
    }
    /* Two slips in a word of four letters leave too little of it to go by. */
    int most = length <= 4 ? 1 : MAX(2, (int)MIN(length, LONGEST_COMPARED) / 3);
    bool is_start = nearest && length >= 3 && g_ascii_strncasecmp(typed, nearest, length) == 0;
    *is_close = is_start || (least <= most && (size_t)least < length);
    return nearest;
}

#include "core/base/arena.h"

#include <string.h>

enum { BLOCK_BYTES = 16 * 1024, ALIGNMENT = 8, SHORT_TEXT_BYTES = 256 };

struct Arena {
    GSList *blocks;
    char *next;
    size_t left;
};

Arena *arena_new(void) {
    return g_new0(Arena, 1);
}

void arena_free(Arena *arena) {
    if (!arena)
        return;
    g_slist_free_full(arena->blocks, g_free);
    g_free(arena);
}

static void *add_block(Arena *arena, size_t bytes) {
    arena->blocks = g_slist_prepend(arena->blocks, g_malloc0(bytes));
    return arena->blocks->data;
}

void *arena_alloc(Arena *arena, size_t bytes) {
    bytes = (MAX(bytes, 1) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (bytes > BLOCK_BYTES / 4)
        return add_block(arena, bytes);
    if (bytes > arena->left) {
        arena->next = add_block(arena, BLOCK_BYTES);
        arena->left = BLOCK_BYTES;
    }
    void *piece = arena->next;
    arena->next += bytes;
    arena->left -= bytes;
    return piece;
}

void *arena_copy(Arena *arena, const void *data, size_t bytes) {
    void *copy = arena_alloc(arena, bytes);
    return bytes ? memcpy(copy, data, bytes) : copy;
}

char *arena_strdup(Arena *arena, const char *text) {
    return text ? arena_copy(arena, text, strlen(text) + 1) : NULL;
}

char *arena_concat(Arena *arena, ...) {
    va_list parts;
    va_start(parts, arena);
    size_t length = 0;
    for (const char *part; (part = va_arg(parts, const char *)) != NULL;)
        length += strlen(part);
    va_end(parts);
    char *text = arena_alloc(arena, length + 1);
    char *end = text;
    va_start(parts, arena);
    for (const char *part; (part = va_arg(parts, const char *)) != NULL;)
        end = stpcpy(end, part);
    va_end(parts);
    return text;
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments) {
    char buffer[SHORT_TEXT_BYTES];
    va_list again;
    va_copy(again, arguments);
    size_t bytes = (size_t)g_vsnprintf(buffer, sizeof buffer, format, arguments) + 1;
    char *text = arena_alloc(arena, bytes);
    if (bytes <= sizeof buffer)
        memcpy(text, buffer, bytes);
    else
        g_vsnprintf(text, bytes, format, again);
    va_end(again);
    return text;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

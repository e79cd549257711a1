/* Memory that is handed out in pieces and freed at once. Plans, books, reports and traces each own one. */
#pragma once

#include <glib.h>

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

/* Zeroed memory, valid until the arena is freed. */
void *arena_alloc(Arena *arena, size_t bytes);
#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc((arena), sizeof(Type) * (size_t)(count)))

void *arena_copy(Arena *arena, const void *data, size_t bytes);
/* NULL stays NULL. */
char *arena_strdup(Arena *arena, const char *text);
/* The texts one after another, up to a NULL. */
char *arena_concat(Arena *arena, ...) G_GNUC_NULL_TERMINATED;
char *arena_printf(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);
char *arena_vprintf(Arena *arena, const char *format, va_list arguments) G_GNUC_PRINTF(2, 0);

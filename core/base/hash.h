/* Hashes for tables that are searched millions of times, where g_str_hash()'s byte at a time shows. */
#pragma once

#include <glib.h>
#include <string.h>

static inline guint64 hash_mix(guint64 hash, guint64 value) {
    return (hash ^ hash >> 32 ^ value) * 0x9e3779b97f4a7c15;
}

/* Adds the bytes to a hash, which may start as any number. */
static inline guint64 hash_bytes(guint64 hash, const char *bytes, size_t length) {
    guint64 word = 0;
    if (length < sizeof word) {
        for (size_t at = 0; at < length; at++)
            word = word << 8 | (guint8)bytes[at];
        return hash_mix(hash, word);
    }
    for (size_t at = 0; at < length - sizeof word; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        hash = hash_mix(hash, word);
    }
    memcpy(&word, bytes + length - sizeof word, sizeof word);
    return hash_mix(hash + length, word);
}

static inline guint64 hash_text(guint64 hash, const char *text) {
    return *text ? hash_bytes(hash, text, strlen(text)) : hash + 1;
}

/* As a GHashTable takes it. */
static inline guint hash_finish(guint64 hash) {
    return (guint)(hash_mix(hash, 0) >> 32);
}

/* In place of g_str_hash(). */
static inline guint hash_key_text(const void *text) {
    return hash_finish(hash_text(0, text));
}

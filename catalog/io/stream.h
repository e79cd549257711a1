/* Bytes from a file, standard input or a pipe, gzipped or not. */
#pragma once

#include "core/base/error.h"

enum { STREAM_HEAD_BYTES = 64 * 1024 };

typedef struct Stream Stream;

/* "-" is standard input. */
Stream *stream_open(const char *path, GError **error);

/* Takes over the descriptor, also on failure. `name` is for messages. */
Stream *stream_open_descriptor(int descriptor, const char *name, GError **error);

void stream_free(Stream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stream, stream_free)

/* The name for messages, and its last part, which a price keeps as its source. */
const char *stream_name(const Stream *stream);
const char *stream_source(const Stream *stream);

/* Its first STREAM_HEAD_BYTES, terminated and without a byte-order mark. Reading still starts there. */
const char *stream_head(const Stream *stream);

/* The same of a file by its path, as valid UTF-8; NULL unless it is a regular file. */
char *stream_head_of(const char *path);

/* Fills the buffer unless the stream ends. Returns the bytes read, 0 at the end, or -1; a gzip file fails if it is cut
 * off, or expands beyond reason. */
gssize stream_read(Stream *stream, char *buffer, size_t size, GError **error);

/* All of it as UTF-8 text. Past the limit it fails, and `advice`, which may be NULL, ends the message. */
char *stream_read_text(Stream *stream, int most_megabytes, const char *advice, GError **error);

/* Bytes read so far, and the share of the file that they are; NaN for a pipe. */
gint64 stream_position(const Stream *stream);
double stream_share(const Stream *stream);

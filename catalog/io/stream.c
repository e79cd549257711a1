#include "catalog/io/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "core/base/file.h"

struct Stream {
    gzFile file;
    char *name, *source;
    gint64 size;
    _Atomic gint64 position, file_position; /* one thread may show progress while another reads */
    size_t head_start, head_next, head_end;
    char head[STREAM_HEAD_BYTES + 1];
};

static gssize read_more(Stream *stream, char *buffer, size_t size, GError **error) {
    int count = gzread(stream->file, buffer, (unsigned)MIN(size, G_MAXINT));
    int status = Z_OK;
    int cause = errno;
    gzerror(stream->file, &status);
    stream->file_position = gzoffset(stream->file);
    if (count >= 0 && status == Z_OK)
        return count;
    const char *reason = status == Z_BUF_ERROR ? "the gzip file is truncated" : "the gzip data is damaged";
    fail(error, "%s: cannot read it: %s", stream->name, status == Z_ERRNO ? g_strerror(cause) : reason);
    return -1;
}

Stream *stream_open_descriptor(int descriptor, const char *name, GError **error) {
    g_autoptr(Stream) stream = g_new0(Stream, 1);
    struct stat status;
    stream->name = g_utf8_make_valid(name, -1);
    stream->source = strstr(name, "://") ? g_strdup(stream->name) : g_path_get_basename(stream->name);
    stream->size = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
    stream->file = gzdopen(descriptor, "rb");
    if (!stream->file) {
        close(descriptor);
        fail(error, "%s: cannot read it", stream->name);
        return NULL;
    }
    gssize count = read_more(stream, stream->head, STREAM_HEAD_BYTES, error);
    if (count < 0)
        return NULL;
    stream->head_end = (size_t)count;
    stream->head_start = stream->head_next =
        g_str_has_prefix(stream->head, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    return g_steal_pointer(&stream);
}

Stream *stream_open(const char *path, GError **error) {
    bool is_input = strcmp(path, "-") == 0;
    int descriptor = is_input ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0)
        return stream_open_descriptor(descriptor, is_input ? "standard input" : path, error);
    fail(error, "%s: cannot read it: %s", path, g_strerror(errno));
    return NULL;
}

void stream_free(Stream *stream) {
    if (!stream)
        return;
    if (stream->file)
        gzclose(stream->file);
    g_free(stream->name);
    g_free(stream->source);
    g_free(stream);
}

const char *stream_name(const Stream *stream) {
    return stream->name;
}

const char *stream_source(const Stream *stream) {
    return stream->source;
}

const char *stream_head(const Stream *stream) {
    return stream->head + stream->head_start;
}

char *stream_head_of(const char *path) {
    g_autoptr(Stream) stream = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? stream_open(path, NULL) : NULL;
    return stream ? g_utf8_make_valid(stream_head(stream), -1) : NULL;
}

/* Bills and price lists shrink some tens of times, and one row over and over some hundreds. A pipe does not tell how
 * much of it was read. */
static bool check_expansion(const Stream *stream, GError **error) {
    enum { UNCHECKED_BYTES = 128 << 20, MOST_TIMES = 150, MOST_PIPED_GIGABYTES = 2 };
    if (stream->position <= UNCHECKED_BYTES || gzdirect(stream->file))
        return true;
    gint64 packed = stream->file_position;
    if (packed < 0)
        return stream->position <= (gint64)MOST_PIPED_GIGABYTES << 30 ||
               fail(error, "%s: piped gzip data expands past the limit of %d GB (pipe it through gunzip)", stream->name,
                    MOST_PIPED_GIGABYTES);
    return stream->position <= MOST_TIMES * packed ||
           fail(error, "%s: it expands past the limit of %d times its size (if it is sound, unpack it first)",
                stream->name, MOST_TIMES);
}

gssize stream_read(Stream *stream, char *buffer, size_t size, GError **error) {
    size_t held = MIN(size, stream->head_end - stream->head_next);
    memcpy(buffer, stream->head + stream->head_next, held);
    stream->head_next += held;
    gssize more = held < size ? read_more(stream, buffer + held, size - held, error) : 0;
    if (more < 0)
        return -1;
    stream->position += (gssize)held + more;
    return check_expansion(stream, error) ? (gssize)held + more : -1;
}

static gssize read_source(void *stream, char *buffer, size_t size, GError **error) {
    return stream_read(stream, buffer, size, error);
}

char *stream_read_text(Stream *stream, int most_megabytes, const char *advice, GError **error) {
    ByteSource source = {.name = stream->name, .size = stream->size, .read = read_source, .data = stream};
    return file_read_source(&source, most_megabytes, advice, error);
}

gint64 stream_position(const Stream *stream) {
    return stream->position;
}

double stream_share(const Stream *stream) {
    return stream->size > 0 ? (double)stream->file_position / (double)stream->size : NAN;
}

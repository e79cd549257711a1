#include "catalog/io/duckdb.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "catalog/io/child.h"
#include "core/base/text.h"

enum { FILE_DESCRIPTOR = 3 };

/* It loads no extension, writes no temporary file, and can open nothing but the file and its own output. */
static const char confinement[] = "SET autoinstall_known_extensions = false; SET autoload_known_extensions = false;"
                                  "SET temp_directory = ''; SET enable_progress_bar = false;"
                                  "SET allowed_paths = [" DUCKDB_FILE ", '/dev/stdout'];"
                                  "SET enable_external_access = false;";

struct Duckdb {
    const char *path;
    const gint *cancelled;
    Child child;
    int input; /* -1 once it has been asked */
    int output;
};

static char *enclose(const char *text, const char *quote, const char *doubled) {
    GString *quoted = g_string_new(text);
    g_string_replace(quoted, quote, doubled, 0);
    return g_string_free(g_string_append(g_string_prepend(quoted, quote), quote), FALSE);
}

char *duckdb_quote_name(const char *name) {
    return enclose(name, "\"", "\"\"");
}

char *duckdb_quote_text(const char *text) {
    return enclose(text, "'", "''");
}

static bool spawn(Duckdb *duckdb, int file, int input, GError **error) {
    /* -init keeps ~/.duckdbrc out. */
    const char *arguments[] = {"duckdb", "-init", "/dev/null", "-batch", "-bail", ":memory:", NULL};
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES;
    g_autoptr(GError) cause = NULL;
    if (g_spawn_async_with_pipes_and_fds(NULL, arguments, NULL, flags, NULL, NULL, input, -1, -1, &file,
                                         &(int){FILE_DESCRIPTOR}, 1, &duckdb->child.process, NULL, &duckdb->output,
                                         &duckdb->child.messages, &cause))
        return true;
    if (!g_error_matches(cause, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
        return fail(error, "%s: %s", duckdb->path, cause->message);
    return fail(error,
                "%s: Parquet needs the duckdb program on PATH. Get it with `brew install duckdb`, as conda-forge's "
                "duckdb-cli, or from duckdb.org; or see `mlcostui actuals --sql`",
                duckdb->path);
}

/* Its input is a socket, since writing to a pipe that it has left would end this program too. */
Duckdb *duckdb_start(const char *path, const Progress *progress, GError **error) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    int ends[2] = {-1, -1};
    bool is_open = (file >= 0 && socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0) ||
                   fail(error, "%s: cannot read it: %s", path, g_strerror(errno));
    Duckdb duckdb = {path, &progress->cancelled, .input = ends[0]};
    bool has_started = is_open && spawn(&duckdb, file, ends[1], error);
    close(file);
    close(ends[1]);
    if (has_started)
        return g_memdup2(&duckdb, sizeof duckdb);
    close(ends[0]);
    return NULL;
}

void duckdb_free(Duckdb *duckdb) {
    if (duckdb->input >= 0) {
        kill(duckdb->child.process, SIGKILL);
        child_reap(&duckdb->child);
        close(duckdb->input);
        close(duckdb->output);
    }
    g_free(duckdb);
}

/* In one line, so that no name in it can begin one of duckdb's own commands. If it has gone, its exit status tells. */
static void ask(Duckdb *duckdb, const DuckdbQuery *query) {
    g_autofree char *script = g_strdup_printf("%s %s COPY (%s) TO '/dev/stdout' (FORMAT csv, HEADER);", confinement,
                                              query->set_up ? query->set_up : "", query->select);
    g_strdelimit(script, "\r\n", ' ');
    for (const char *rest = script; *rest;) {
        ssize_t sent = send(duckdb->input, rest, strlen(rest), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            break;
        rest += MAX(sent, 0);
    }
    close(duckdb->input);
    duckdb->input = -1;
}

/* Collects duckdb's messages until it ends. It has a thread of its own, since the reader may wait long for a row. */
static void *watch(void *data) {
    Duckdb *duckdb = data;
    while (child_listen(&duckdb->child, duckdb->cancelled))
        continue;
    return NULL;
}

static bool fail_as_said(const Duckdb *duckdb, GError **error) {
    const char *path = duckdb->path;
    g_autofree char *said = g_utf8_make_valid(duckdb->child.said, -1);
    const char *line = strstr(said, "Error: ");
    if (!line)
        return fail(error, "%s: duckdb stopped before the end of the file", path);
    if (strstr(line, "No magic bytes") || strstr(line, "too small"))
        return fail(error, "%s: the Parquet file is truncated: it lacks its footer. Download it again", path);
    while (line > said && line[-1] != '\n')
        line--;
    g_autoptr(GString) cause = g_string_new_len(line, (gssize)strcspn(line, "\n"));
    g_string_replace(cause, "/dev/fd/3", path, 0);
    g_autofree char *valid = g_utf8_make_valid(cause->str, -1);
    g_autofree char *printable = text_printable(valid, false);
    return fail(error, "%s: duckdb cannot read it, so it may be damaged: %s", path, printable);
}

bool duckdb_run(Duckdb *duckdb, const DuckdbQuery *query, GError **error) {
    GThread *watcher = g_thread_new("duckdb", watch, duckdb);
    ask(duckdb, query);
    g_autoptr(GError) fault = NULL;
    g_autoptr(Stream) stream = stream_open_descriptor(duckdb->output, duckdb->path, &fault);
    bool is_read = stream && query->read(stream, query->data, &fault);
    /* With more to come, the fault is the reader's own. At the end it may only be that duckdb broke off. */
    bool is_given_up = !is_read && (!stream || stream_read(stream, &(char){0}, 1, NULL) != 0);
    if (is_given_up)
        kill(duckdb->child.process, SIGKILL);
    g_thread_join(watcher);
    bool is_whole = child_reap(&duckdb->child) == 0;
    if (g_atomic_int_get(duckdb->cancelled))
        return fail(error, "cancelled");
    if (!is_whole && (!is_given_up || strstr(duckdb->child.said, "Error: ")))
        return fail_as_said(duckdb, error);
    if (!is_read)
        g_propagate_error(error, g_steal_pointer(&fault));
    return is_read;
}

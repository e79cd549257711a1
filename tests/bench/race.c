#include "tests/bench/race.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/bench/bench.h"

char *race_scratch(void) {
    char *scratch = g_dir_make_tmp("mlcostui-bench-XXXXXX", NULL);
    if (!scratch)
        g_error("cannot make a folder in %s", g_get_tmp_dir());
    return scratch;
}

void race_remove_tree(const char *path) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        race_remove_tree(inner);
    }
    g_remove(path);
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static Run run_once(const char *scratch, const char *const *command, int exit_status, const char *expected) {
    g_autofree char *folder = g_build_filename(scratch, "run", NULL);
    g_autofree char *log_path = g_build_filename(folder, "log", NULL);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "XDG_DATA_HOME", folder, TRUE);
    g_autofree char *log = NULL;
    g_mkdir(folder, 0700);
    int output = g_creat(log_path, 0600);
    GPid child = 0;
    int status = -1;
    struct rusage used = {0};
    double start = bench_now_ms();
    if (g_spawn_async_with_fds(folder, (char **)command, environment, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH,
                               NULL, NULL, &child, -1, output, output, NULL))
        wait4(child, &status, 0, &used);
    Run run = {(bench_now_ms() - start) / 1e3, seconds_of(used.ru_utime) + seconds_of(used.ru_stime),
               (double)used.ru_maxrss / 1024};
    close(output);
    if (!g_file_get_contents(log_path, &log, NULL, NULL) || !WIFEXITED(status) || WEXITSTATUS(status) != exit_status ||
        !strstr(log, expected)) {
        printf("%s failed, or did not say \"%s\":\n%s\n", command[0], expected, log ? log : "");
        run.seconds = NAN;
    }
    race_remove_tree(folder);
    return run;
}

Run race_run(const char *scratch, const char *const *command, const char *expected, int runs) {
    Run best = run_once(scratch, command, 0, expected);
    for (int i = 1; i < runs && !isnan(best.seconds); i++) {
        Run run = run_once(scratch, command, 0, expected);
        double megabytes = MAX(run.megabytes, best.megabytes);
        best = run.seconds >= best.seconds ? best : run;
        best.megabytes = megabytes;
    }
    return best;
}

Run race_refusal(const char *scratch, const char *const *command, const char *expected) {
    return run_once(scratch, command, 1, expected);
}

bool race_has_peer(const char *what, const char *peer) {
    g_autofree char *found = g_find_program_in_path(peer);
    if (!found)
        printf("%-52s not measured: %s is not on PATH\n", what, peer);
    return found != NULL;
}

void race_against(const char *task, const char *scratch, Run ours, const char *const *command, const char *expected,
                  int runs, double times_as_fast) {
    Label what = label_printf("%s, against %s", task, command[0]);
    if (!race_has_peer(what.text, command[0]))
        return;
    Run theirs = race_run(scratch, command, expected, runs);
    bench_print_ratio(what.text, theirs.seconds / ours.seconds, times_as_fast,
                      label_printf("%.3g s against %.3g s; it uses %.2f s of processor, %.0f MB", ours.seconds,
                                   theirs.seconds, theirs.processor_seconds, theirs.megabytes)
                          .text);
}

char *race_output(const char *scratch, const char *const *command) {
    char *output = NULL;
    int status = 0;
    g_autoptr(GError) error = NULL;
    if (!g_spawn_sync(scratch, (char **)command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                      &output, NULL, &status, &error) ||
        !g_spawn_check_wait_status(status, &error))
        g_error("%s %s: %s", command[0], command[1], error->message);
    return g_strchomp(output);
}

char *race_write(const char *scratch, const char *name, const char *text) {
    char *path = g_build_filename(scratch, name, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents(path, text, -1, &error))
        g_error("%s", error->message);
    return path;
}

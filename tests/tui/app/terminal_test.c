/* The real program in a real terminal: tmux, on a socket in the scratch folder. */
#include <signal.h>
#include <string.h>

#include "tests/support/team.h"

enum { POLL_MICROSECONDS = 20000, MOST_POLLS = 1500 };

/* A server takes a moment to go, so each has a socket of its own. */
static int server;

/* Returns what tmux printed, or NULL if it failed. */
static char *try_tmux(const char *arguments) {
    g_autofree char *folder = test_file(".", NULL);
    g_autofree char *command = g_strdup_printf("tmux -u -f /dev/null -S socket%d %s", server, arguments);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C.UTF-8", TRUE);
    environment = g_environ_setenv(environment, "XDG_STATE_HOME", folder, TRUE);
    environment = g_environ_setenv(environment, "SHELL", "/bin/sh", TRUE);
    g_auto(GStrv) words = NULL;
    g_autofree char *output = NULL;
    int status = 0;
    bool has_run =
        g_shell_parse_argv(command, NULL, &words, NULL) &&
        g_spawn_sync(folder, words, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL, &status, NULL);
    return has_run && status == 0 ? g_steal_pointer(&output) : NULL;
}

static void tmux_until(const char *arguments, const char *text) {
    g_autofree char *screen = try_tmux(arguments);
    for (int poll = 0; screen && !strstr(screen, text) && poll < MOST_POLLS; poll++) {
        g_usleep(POLL_MICROSECONDS);
        g_free(screen);
        screen = try_tmux("capture-pane -p");
    }
    assert_contains(screen, text);
}

static int stop_server(void **state) {
    g_free(try_tmux("kill-server"));
    server++;
    return 0;
}

static void opens_changes_resizes_exports_saves_and_quits(void **state) {
    g_autofree char *plan_path = test_file("team.plan", TEAM_PLAN);
    g_autofree char *csv_path = test_file("team.csv", NULL);
    tmux_until("new-session -d -x 80 -y 24 '\"$MLCOSTUI\" team.plan; echo \"status $?\"; read line'", "$41.5k a year");
    tmux_until("send-keys Enter Enter 5", "$42.8k a year");
    tmux_until("send-keys Enter Right", "$44.0k a year");
    tmux_until("resize-window -x 60 -y 20", "This terminal is 60×20");
    tmux_until("resize-window -x 160 -y 45", "Catalog for Research");
    tmux_until("send-keys x s Enter", "Exported to team.csv");
    tmux_until("send-keys C-s", "Saved team.plan");
    tmux_until("send-keys q", "status 0");
    g_autofree char *plan = read_text(plan_path);
    g_autofree char *csv = read_text(csv_path);
    assert_contains(plan, "users = 6");
    assert_contains(csv, "603.6"); /* a month of Research: 6 × 100 h × $1.006 */
}

/* Starts the explorer from an interactive shell, and returns its process. */
static pid_t start_in_shell(const char *shown) {
    g_autofree char *pid_path = test_file("pid", NULL);
    tmux_until("new-session -d -x 80 -y 24 'PS1=prompt: sh -i'", "prompt:");
    tmux_until("send-keys 'stty -g > before; sh -c \"echo \\$\\$ > pid; exec \\$MLCOSTUI team.plan\"' Enter", shown);
    g_autofree char *pid = read_text(pid_path);
    return (pid_t)g_ascii_strtoll(pid, NULL, 10);
}

static void assert_terminal_restored(void) {
    tmux_until("capture-pane -p", "prompt:");
    tmux_until("send-keys 'stty -g | cmp - before && echo same-$?' Enter", "same-0");
}

static void wait_for_copy(const char *part) {
    g_autofree char *folder = test_file("mlcostui/unsaved", NULL);
    g_autofree char *command = g_strdup_printf("if-shell 'grep -qs \"%s\" %s/*.plan' 'display -p kept'", part, folder);
    g_autofree char *answer = NULL;
    for (int poll = 0; g_strcmp0(answer, "kept\n") != 0 && poll < MOST_POLLS; poll++) {
        g_free(answer);
        answer = try_tmux(command);
    }
    assert_contains(answer, "kept");
}

static void hang_up(void) {
    g_autofree char *folder = test_file("mlcostui/unsaved", NULL);
    g_autoptr(Recovery) recovery = recovery_new(folder);
    g_autoptr(LeftWork) work = NULL;
    stop_server(NULL);
    for (int poll = 0; poll < MOST_POLLS && (work = recovery_find(recovery, NULL)) == NULL; poll++)
        g_usleep(POLL_MICROSECONDS);
    assert_non_null(work);
}

static void edits_survive_a_kill_and_a_lost_connection(void **state) {
    g_free(test_file("team.plan", TEAM_PLAN));
    pid_t pid = start_in_shell("$41.5k a year");
    tmux_until("send-keys Enter Right", "$42.8k a year");
    wait_for_copy("users = 5");
    kill(pid, SIGKILL);
    hang_up();
    start_in_shell("Get your changes back?");
    tmux_until("send-keys r", "$42.8k a year");
    tmux_until("send-keys Enter Right", "$44.0k a year");
    wait_for_copy("users = 6");
    hang_up();
    start_in_shell("Get your changes back?");
    tmux_until("send-keys r", "$44.0k a year");
    tmux_until("send-keys q d", "prompt:");
    stop_server(NULL);
    start_in_shell("$41.5k a year");
    tmux_until("send-keys q", "prompt:");
}

static void the_terminal_is_restored_after_any_signal(void **state) {
    const int signals[] = {SIGTERM, SIGINT, SIGHUP, SIGUSR1, SIGALRM, SIGUSR2};
    g_free(test_file("team.plan", TEAM_PLAN));
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        if (i > 0)
            stop_server(NULL);
        kill(start_in_shell("$41.5k a year"), signals[i]);
        assert_terminal_restored();
    }
}

static void it_is_suspended_and_resumed(void **state) {
    g_free(test_file("team.plan", TEAM_PLAN));
    start_in_shell("$41.5k a year");
    tmux_until("send-keys C-z", "Stopped");
    assert_terminal_restored();
    tmux_until("send-keys fg Enter", "$41.5k a year");
    tmux_until("send-keys Enter Right", "$42.8k a year");
    tmux_until("send-keys C-s", "Saved team.plan");
}

/* As keys, this text would delete a group, switch off another, save and quit. */
static void a_paste_on_any_page_changes_nothing(void **state) {
    g_autofree char *path = test_file("team.plan", TEAM_PLAN);
    g_free(test_file("pasted", "Mid Size\n\x13\x1a\033[Bd\rq"));
    start_in_shell("$41.5k a year");
    g_free(try_tmux("load-buffer pasted"));
    for (int i = 0; explorer_pages.tabs[i]; i++) {
        Label tab = label_printf("[%d %s]", i + 1, explorer_pages.tabs[i]->title);
        tmux_until(label_printf("send-keys %d", i + 1).text, tab.text);
        tmux_until("paste-buffer -p", "Nothing was pasted");
        tmux_until("capture-pane -p", tab.text);
    }
    tmux_until("send-keys 1 p", "Vision team");
    tmux_until("paste-buffer -p", "Nothing was pasted");
    tmux_until("send-keys Escape", "[1 Plan]");
    tmux_until("send-keys q", "prompt:");
    g_autofree char *plan = read_text(path);
    assert_string_equal(plan, TEAM_PLAN);
}

static void a_paste_is_text_for_the_open_field_also_after_a_suspension(void **state) {
    g_autofree char *path = test_file("team.plan", TEAM_PLAN);
    g_free(test_file("pasted", "Mid Size\n"));
    start_in_shell("$41.5k a year");
    tmux_until("send-keys C-z", "Stopped");
    tmux_until("send-keys fg Enter", "$41.5k a year");
    tmux_until("send-keys r", "Rename to");
    tmux_until("load-buffer pasted ; paste-buffer -p", "Mid Size");
    tmux_until("send-keys Enter C-s", "Saved team.plan");
    g_autofree char *plan = read_text(path);
    assert_contains(plan, "[group Mid Size]");
}

static void accents_typed_in_the_c_locale_are_kept(void **state) {
    g_autofree char *path = test_file("team.plan", TEAM_PLAN);
    tmux_until("new-session -d -x 80 -y 24 'LC_ALL=C \"$MLCOSTUI\" team.plan'", "$41.5k a year");
    tmux_until("send-keys r Café Enter C-s", "Saved team.plan");
    g_autofree char *plan = read_text(path);
    assert_contains(plan, "[group Café]");
}

static void end_is_one_key_where_term_says_xterm(void **state) {
    g_free(test_file("team.plan", TEAM_PLAN));
    tmux_until("new-session -d -x 80 -y 24 'TERM=xterm \"$MLCOSTUI\" team.plan'", "$41.5k a year");
    tmux_until("send-keys Enter End", "A field that has a value always shows");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(end_is_one_key_where_term_says_xterm, stop_server),
        cmocka_unit_test_teardown(opens_changes_resizes_exports_saves_and_quits, stop_server),
        cmocka_unit_test_teardown(edits_survive_a_kill_and_a_lost_connection, stop_server),
        cmocka_unit_test_teardown(the_terminal_is_restored_after_any_signal, stop_server),
        cmocka_unit_test_teardown(it_is_suspended_and_resumed, stop_server),
        cmocka_unit_test_teardown(a_paste_on_any_page_changes_nothing, stop_server),
        cmocka_unit_test_teardown(a_paste_is_text_for_the_open_field_also_after_a_suspension, stop_server),
        cmocka_unit_test_teardown(accents_typed_in_the_c_locale_are_kept, stop_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "tui/app/terminal.h"

#include <curses.h>
#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

#include "tui/app/jobs.h"
#include "tui/app/keyboard.h"
#include "tui/app/memory.h"
#include "tui/app/unsaved.h"

enum { ESCAPE_DELAY_MS = 15, NO_COLOR = -1, KEY_PASTE = KEY_MAX + 1000, CONTROL_L = 12, CONTROL_Z = 26 };

struct Terminal {
    SCREEN *screen;
    int input;
    Canvas shown;
    Keyboard keyboard;
    bool is_utf8, has_color;
};

/* The 256-colour shades are middle tones, which read on light and dark backgrounds alike. */
static const struct {
    attr_t attributes;
    short basic, shade;
} looks[LOOK_COUNT] = {
    [LOOK_PLAIN] = {A_NORMAL, NO_COLOR, NO_COLOR},
    [LOOK_MUTED] = {A_DIM, NO_COLOR, NO_COLOR},
    [LOOK_STRONG] = {A_BOLD, NO_COLOR, NO_COLOR},
    [LOOK_ACCENT] = {A_BOLD, COLOR_CYAN, 32},
    [LOOK_SELECTED] = {A_REVERSE, COLOR_CYAN, 32},
    [LOOK_BAR] = {A_REVERSE, NO_COLOR, NO_COLOR},
    [LOOK_INPUT] = {A_UNDERLINE, NO_COLOR, NO_COLOR},
    [LOOK_GOOD] = {A_BOLD, COLOR_GREEN, 34},
    [LOOK_BAD] = {A_BOLD, COLOR_RED, 167},
    [LOOK_WARNING] = {A_NORMAL, COLOR_MAGENTA, 172},
    [LOOK_SERIES] = {A_NORMAL, COLOR_CYAN, 32},
    [LOOK_SERIES + 1] = {A_NORMAL, COLOR_YELLOW, 172},
    [LOOK_SERIES + 2] = {A_NORMAL, COLOR_GREEN, 35},
    [LOOK_SERIES + 3] = {A_NORMAL, COLOR_MAGENTA, 134},
    [LOOK_SERIES + 4] = {A_NORMAL, COLOR_RED, 167},
    [LOOK_SERIES + 5] = {A_NORMAL, COLOR_BLUE, 37},
    [LOOK_SERIES + 6] = {A_NORMAL, COLOR_YELLOW, 142},
    [LOOK_SERIES + 7] = {A_NORMAL, COLOR_MAGENTA, 175},
    [LOOK_REST] = {A_NORMAL, NO_COLOR, 244},
};

static bool has_shades(const Terminal *terminal) {
    return terminal->has_color && COLORS >= 256;
}

/* Each look has a colour pair, and so has each series in front of each other. */
static short pair_of(Look look, Look behind) {
    return (short)(behind ? look + LOOK_COUNT * (behind - LOOK_SERIES + 1) : look);
}

static void define_pairs(const Terminal *terminal) {
    for (Look look = 1; terminal->has_color && look < LOOK_COUNT; look++)
        init_pair(pair_of(look, LOOK_PLAIN), has_shades(terminal) ? looks[look].shade : looks[look].basic, NO_COLOR);
    for (Look look = LOOK_SERIES; has_shades(terminal) && look < LOOK_COUNT; look++)
        for (Look behind = LOOK_SERIES; behind < LOOK_COUNT; behind++)
            init_pair(pair_of(look, behind), looks[look].shade, looks[behind].shade);
}

bool terminal_is_utf8(void) {
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

/* In the C locale, which names no encoding beyond ASCII, terminals still send UTF-8. */
static const char *typed_charset(void) {
    const char *locale = setlocale(LC_CTYPE, NULL);
    return strcmp(locale, "C") == 0 ? "UTF-8" : nl_langinfo(CODESET);
}

/* Where the open terminal's output goes, for a signal handler. */
static int output_descriptor = -1;

/* Curses has no call for bracketed-paste mode. A terminal that lacks it ignores these. */
static void mark_pastes(bool is_on) {
    static const char on[] = "\033[?2004h";
    static const char off[] = "\033[?2004l";
    G_GNUC_UNUSED ssize_t written = write(output_descriptor, is_on ? on : off, sizeof on - 1);
}

static void restore_and_die(int signal_number) {
    int cause = errno;
    mark_pastes(false);
    endwin(); /* NOLINT(bugprone-signal-handler): the process is ending, and a raw terminal is the worse risk. */
    memory_exit_if_exhausted(signal_number, cause);
    raise(signal_number);
}

static bool is_fatal(int signal_number) {
    static const int others[] = {SIGCHLD, SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (others[i] == signal_number)
            return false;
    struct sigaction now;
    return sigaction(signal_number, NULL, &now) == 0 && now.sa_handler != SIG_IGN;
}

static void handle_fatal_signals(void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESETHAND};
    for (int signal_number = 1; signal_number < NSIG; signal_number++)
        if (is_fatal(signal_number))
            sigaction(signal_number, &action, NULL);
}

/* Ctrl-S, Ctrl-O, Ctrl-C and Ctrl-Z become keys, so that none acts from within a paste. */
static void claim_control_keys(int input) {
    struct termios modes;
    if (tcgetattr(input, &modes) != 0)
        return;
    modes.c_iflag &= ~(tcflag_t)IXON;
    modes.c_lflag &= ~(tcflag_t)IEXTEN;
    modes.c_cc[VINTR] = modes.c_cc[VSUSP] = modes.c_cc[VQUIT] = _POSIX_VDISABLE;
    tcsetattr(input, TCSANOW, &modes);
    def_prog_mode();
}

Terminal *terminal_open(FILE *input, FILE *output, GError **error) {
    SCREEN *screen = newterm(NULL, output, input);
    const char *addressing = screen ? tigetstr("cup") : NULL;
    if (!addressing) {
        if (screen)
            endwin();
        fail(error, "cannot draw on a terminal of type \"%s\"; set TERM, or print the forecast with: mlcostui forecast",
             g_getenv("TERM") ? g_getenv("TERM") : "");
        return NULL;
    }
    /* Until it has been resumed once, ncurses 6 writes at each move of the cursor: hundreds of times a frame. */
    endwin();
    refresh();
    const char *no_color = g_getenv("NO_COLOR");
    Terminal *terminal = g_new0(Terminal, 1);
    *terminal = (Terminal){screen, fileno(input), .is_utf8 = terminal_is_utf8(),
                           .has_color = !(no_color && *no_color) && has_colors() && start_color() == OK &&
                                        use_default_colors() == OK};
    define_pairs(terminal);
    cbreak();
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    set_escdelay(ESCAPE_DELAY_MS);
    typeahead(-1);
    mousemask(BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED, NULL);
    mouseinterval(0);
    meta(stdscr, TRUE);
    define_key(PASTE_BEGIN, KEY_PASTE);
    /* As tmux and PuTTY send them, though TERM often says xterm there. Unknown, they would be Esc and three keys. */
    define_key("\033[1~", KEY_HOME);
    define_key("\033[4~", KEY_END);
    keyboard_init(&terminal->keyboard, typed_charset());
    output_descriptor = fileno(output);
    mark_pastes(true);
    claim_control_keys(terminal->input);
    handle_fatal_signals(restore_and_die);
    return terminal;
}

void terminal_close(Terminal *terminal) {
    if (!terminal)
        return;
    handle_fatal_signals(SIG_DFL);
    mark_pastes(false);
    endwin();
    delscreen(terminal->screen);
    keyboard_clear(&terminal->keyboard);
    canvas_clear(&terminal->shown);
    g_free(terminal);
}

static void show_glyph(const Terminal *terminal, const Glyph *glyph, int x, int y) {
    wchar_t text[GLYPH_CHARACTERS + 1] = {0};
    for (int i = 0; terminal->is_utf8 && i < GLYPH_CHARACTERS; i++)
        text[i] = (wchar_t)glyph->text[i];
    if (!terminal->is_utf8)
        text[0] = glyph->text[0] ? canvas_ascii(glyph->text[0]) : '?';
    else if (text[0] && wcwidth(text[0]) <= 0)
        text[0] = 0xFFFD;
    cchar_t cell;
    if (text[0] && setcchar(&cell, text, looks[glyph->look].attributes,
                            terminal->has_color ? pair_of(glyph->look, glyph->behind) : 0, NULL) == OK)
        mvadd_wch(y, x, &cell);
}

void terminal_show(Terminal *terminal, const Canvas *canvas) {
    Canvas *shown = &terminal->shown;
    if (shown->width != canvas->width || shown->height != canvas->height) {
        canvas_reset(shown, canvas->width, canvas->height);
        clear();
    }
    for (int y = 0; y < canvas->height; y++) {
        size_t bytes = sizeof(Glyph) * (size_t)canvas->width;
        if (memcmp(canvas_at(shown, 0, y), canvas_at(canvas, 0, y), bytes) == 0)
            continue;
        for (int x = 0; x < canvas->width; x++)
            if (memcmp(canvas_at(shown, x, y), canvas_at(canvas, x, y), sizeof(Glyph)) != 0)
                show_glyph(terminal, canvas_at(canvas, x, y), x, y);
        memcpy(canvas_at(shown, 0, y), canvas_at(canvas, 0, y), bytes);
    }
    curs_set(canvas->cursor_x >= 0);
    move(MAX(canvas->cursor_y, 0), MAX(canvas->cursor_x, 0));
    refresh();
}

static KeyPress mouse_key(void) {
    MEVENT event;
    if (getmouse(&event) != OK || !(event.bstate & (BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED)))
        return (KeyPress){0};
    KeyPress key = key_named(event.bstate & BUTTON4_PRESSED ? "Up" : event.bstate & BUTTON5_PRESSED ? "Down" : "Click");
    key.x = event.x;
    key.y = event.y;
    return key;
}

/* A key with no name is one to pass over. */
static KeyPress function_key(int code) {
    static const struct {
        int code;
        const char *name;
    } names[] = {{KEY_UP, "Up"},      {KEY_DOWN, "Down"},  {KEY_LEFT, "Left"},   {KEY_RIGHT, "Right"},
                 {KEY_PPAGE, "PgUp"}, {KEY_NPAGE, "PgDn"}, {KEY_HOME, "Home"},   {KEY_END, "End"},
                 {KEY_BTAB, "BTab"},  {KEY_DC, "Del"},     {KEY_ENTER, "Enter"}, {KEY_BACKSPACE, "Backspace"}};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (names[i].code == code)
            return key_named(names[i].name);
    if (code == KEY_MOUSE)
        return mouse_key();
    return code > KEY_F0 && code <= KEY_F(12) ? key_named(label_printf("F%d", code - KEY_F0).text) : (KeyPress){0};
}

/* Curses' own handler gives the terminal back, stops, and returns once the program is resumed. */
static void suspend(void) {
    mark_pastes(false);
    kill(0, SIGTSTP);
    mark_pastes(true);
}

/* Returns whether the screen may have changed. */
static bool take_code(Keyboard *keyboard, App *app, int code) {
    bool is_byte = code < KEY_MIN;
    if (keyboard_is_pasting(keyboard))
        return is_byte ? keyboard_take(keyboard, app, (char)code) : code == KEY_RESIZE;
    KeyPress key = is_byte ? (KeyPress){0} : function_key(code);
    if (code == KEY_PASTE)
        keyboard_begin_paste(keyboard);
    else if (code == CONTROL_L)
        clearok(curscr, TRUE);
    else if (code == CONTROL_Z)
        suspend();
    else if (is_byte)
        return keyboard_take(keyboard, app, (char)code);
    else if (*key.name)
        app_key(app, key);
    return true;
}

/* Answers every key that is waiting. Each is drawn, since the next may depend on the layout, but none is sent. */
static void take_keys(Terminal *terminal, App *app) {
    for (int code; !app->is_done && (code = getch()) != ERR;)
        if (take_code(&terminal->keyboard, app, code))
            app_draw(app, COLS, LINES);
}

static bool has_keys_waiting(int input) {
    int waiting = 0;
    return ioctl(input, FIONREAD, &waiting) == 0 && waiting > 0;
}

/* Waits for a key, a job or a signal; false if the terminal has gone. On macOS, poll() cannot watch a terminal. */
static bool wait_for_event(int input, const sigset_t *blocked) {
    fd_set ready;
    FD_ZERO(&ready);
    FD_SET(input, &ready);
    FD_SET(jobs_descriptor(), &ready);
    if (pselect(MAX(input, jobs_descriptor()) + 1, &ready, NULL, NULL, NULL, blocked) < 0)
        return errno == EINTR;
    if (!FD_ISSET(input, &ready))
        return true;
    /* A terminal that has hung up is always ready, with nothing to read. */
    return has_keys_waiting(input);
}

void terminal_run(Terminal *terminal, App *app) {
    /* A resize is let in only while waiting, so that none slips in between the last key and the wait. */
    sigset_t resize;
    sigset_t usual;
    sigemptyset(&resize);
    sigaddset(&resize, SIGWINCH);
    sigprocmask(SIG_BLOCK, &resize, &usual);
    app->canvas.needs_patterns = !has_shades(terminal) || !terminal->is_utf8;
    app_draw(app, COLS, LINES);
    bool is_greeted = false;
    while (!app->is_done) {
        terminal_show(terminal, &app->canvas);
        /* The greeting costs every what-if, so it waits for the first pause. A waiting key would also wipe it. */
        if (!is_greeted && !has_keys_waiting(terminal->input)) {
            is_greeted = true;
            app->pages->greet(app);
            app_draw(app, COLS, LINES);
            continue;
        }
        if (!unsaved_keep(app)) {
            app_draw(app, COLS, LINES);
            continue;
        }
        if (!wait_for_event(terminal->input, &usual))
            break;
        take_keys(terminal, app);
        /* After the keys, which answer to what was on screen. */
        if (jobs_collect()) {
            app_settle(app);
            app_draw(app, COLS, LINES);
        }
    }
    unsaved_keep(app);
    sigprocmask(SIG_SETMASK, &usual, NULL);
}

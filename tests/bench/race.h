/* Times the real program beside another, in a scratch folder. */
#pragma once

#include <stdbool.h>

typedef struct {
    double seconds, processor_seconds, megabytes; /* `seconds` is NaN after a failure */
} Run;

char *race_scratch(void);
void race_remove_tree(const char *path);

/* The fastest run, with the most memory of any. Each is in a fresh folder within `scratch`, and must succeed and print
 * `expected`. */
Run race_run(const char *scratch, const char *const *command, const char *expected, int runs);

/* One run, which must exit with status 1 and print `expected`. */
Run race_refusal(const char *scratch, const char *const *command, const char *expected);

/* What a command prints when run in `scratch`, untimed. It must succeed. */
char *race_output(const char *scratch, const char *const *command);

/* Writes a file in `scratch`, and returns its path. */
char *race_write(const char *scratch, const char *name, const char *text);

/* Whether a program is on PATH. If not, it prints that `what` was not measured. */
bool race_has_peer(const char *what, const char *peer);

/* Runs the other program, if it is on PATH, and prints ours against the target. */
void race_against(const char *task, const char *scratch, Run ours, const char *const *command, const char *expected,
                  int runs, double times_as_fast);

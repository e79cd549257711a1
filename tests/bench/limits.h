/* The real program on an input at one of its stated limits, and on one just past it. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *what; /* with a %s for `most` */
    void (*write)(const char *path, int size);
    int most;
    const char *refusal;      /* what it says to an input of one more; NULL where that is another row's to try */
    const char *arguments[8]; /* the input is ../input */
} Limit;

/* Prints each one's processor time against the cap, which is a miss too if it fails, takes too much memory, or does
 * not refuse the larger input. */
void limits_try(const char *program, const Limit *limits, size_t count);

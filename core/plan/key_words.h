/* Messages name fields by the keys of a plan's file. Someone who edits in forms knows them by their labels. */
#pragma once

#include "core/plan/document.h"

/* The text with labels for keys; NULL if it names none. A place, "a.plan:9: fleet.Pool.gpu_rate", becomes "Pool, " and
 * the label; a key in a sentence becomes its label in quotes. Kinds that share a key may label it differently: that of
 * the last place counts, and before any, that of `about`, which may be NULL. Items' names, file names and whatever is
 * in quotes stay as they are. */
char *key_words(const char *text, const Document *document, const Kind *about);

/* Does that to an error's message, if there is one, and returns false. */
bool key_words_in_error(GError **error, const Document *document);

/* A field's help, with labels for the keys of other fields. */
char *key_words_help(const Field *field, const Kind *kind);

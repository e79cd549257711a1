/* Tag keys in their several spellings. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Whether a heading is one tag's own column: resourceTags/user:Team or resource_tags_user_team. */
bool tag_is_heading(const char *heading);

/* The key without such a beginning, and without "user:" or "user_". */
const char *tag_bare(const char *key);

/* Whether they are the same but for ASCII case, spaces and punctuation. */
bool words_are_alike(const char *a, const char *b);

/* CUR 2.0 turns user:CostCenter into user_cost_center, so neither case nor punctuation tells keys apart. */
bool tag_is_same(const char *a, const char *b);

/* How AWS writes a tag's key, likeliest first: user_cost_center, user:CostCenter and CostCenter. */
GStrv tag_usual_keys(const char *tag);

/* Of two keys on one line that are both the tag, the more usual counts. */
bool tag_key_comes_before(const char *key, const char *other, const char *tag);

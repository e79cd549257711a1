/* Acting on advice. */
#pragma once

#include "core/analysis/advice/agenda.h"
#include "screens/session/screen.h"

/* The table of the plan of action. A row's id is its line's `key`, or ADVICE_TRIFLES for the row that they fold into.
 */
#define ADVICE_PLAN_TABLE "plan"
#define ADVICE_TRIFLES "trifles"
enum {
    STEP_MOVE,
    STEP_ITEM,
    STEP_START,
    STEP_SAVING,
    STEP_SHARE,
    STEP_UPFRONT,
    STEP_ALONE,
    STEP_RISK,
    STEP_REASON,
    STEP_CATCH
};

/* A copy of `document` with a new what-if, its last section, that makes these moves on top of `base`, which may be
 * NULL. Without a `name` it is named for the moves. */
Document *advice_whatif(const Document *document, const char *base, const char *name, const Move *moves, guint count,
                        GError **error);

/* The same for a plan of action, whose ticks the what-if then replaces. */
Document *advice_keep(const Document *document, const char *base, const char *name, const Agenda *agenda,
                      GError **error);

/* A name for that what-if. */
char *advice_plan_name(const Agenda *agenda);

/* "these moves save 23.4% at most", or without a proof, "the best combination found saves 23.4%". */
Label advice_reach_words(const Advice *advice);

/* Adds to a verdict what has to be settled before buying: an idle fleet, and a move that is still open. `agenda` may be
 * NULL. */
void advice_say_before_buying(const Agenda *agenda, const Covered *covered, GString *text);

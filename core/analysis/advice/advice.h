/* What to change: moves ranked by what each saves alone, and the best combination of moves and purchases. Every saving
 * is the difference between two costings of the whole plan. Each function may run on any thread; one that takes
 * `cancelled`, which may be NULL, gives NULL once that is set. */
#pragma once

#include "core/analysis/advice/move.h"
#include "core/analysis/commit/covered.h"

typedef struct {
    Arena *arena;
    Cents total, combined; /* the plan as it is, and after the combination */
    GArray *moves;         /* Move, each made alone; the largest saving first. None is merely worth testing */
    GArray *worth_testing; /* Move, each made alone, that saves only at the hopeful end; in no combination */
    GArray *steps;         /* Move, the combination, purchases last. Steps costed together share their totals */
    Document *moved;       /* the plan after the combination's moves and before its purchases, which are sized on it */
    Covered covered;       /* by its purchases */
    bool is_final;         /* false in a first answer */
    bool is_proved;        /* every combination was costed, so none saves more: only then say "at most" */
    int unlisted;          /* smaller moves that were not costed alone */
    int cancelled_out;     /* moves that save on their item, but not on the whole plan */
} Advice;

/* A plan that cannot be costed gets no moves. */
Advice *advice_new(const Plan *plan, const gint *cancelled);

/* A quick answer to show until advice_new() has one. It has no purchases. */
Advice *advice_first(const Plan *plan, const gint *cancelled);

/* A move that someone has ticked. */
typedef struct {
    MoveType type;
    const char *name; /* the item's; not read for MOVE_COMMITMENT, which stands for the purchases */
    Month from;       /* 0 for the start, or for a purchase its best month */
    SectionId item;   /* if not 0, this and not the name says which item */
    bool is_to_test;  /* the item's move that is worth testing, and not its sure one */
    guint purchases;  /* of MOVE_COMMITMENT: how many, from the start of the ladder; 0 for all */
} Pick;

/* Costs a plan of action: `steps` has those picks that apply, by month, with dated edits, and then the purchases that
 * suit the result. A step may lose money. One that cannot wait, since its field holds one value for the whole plan, is
 * left out if it is dated. `moves` and `worth_testing` are empty. */
Advice *advice_for(const Plan *plan, const Pick *picks, guint count, const gint *cancelled);

void advice_free(Advice *advice);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Advice, advice_free)

typedef enum { STATUS_ADVISED, STATUS_WORTH_TESTING, STATUS_TRIFLE } MoveStatus;

/* Of a move in any of the advice's arrays. A trifle saves under a thousandth of the total. */
MoveStatus advice_status(const Advice *advice, const Move *move);

/* What saves this share of the total with the fewest purchases, then the fewest moves, then the safest, as advice_for()
 * gives them. It buys nothing that the other advised moves would strand. It has no steps if the combination falls
 * short. */
Advice *advice_for_target(const Advice *advice, const Plan *plan, double share, const gint *cancelled);

/* What the whole combination saves, rounded down to a tenth so that it can be asked for. */
double advice_most_percent_saved(const Advice *advice);

guint advice_count_purchases(const GArray *steps);

static inline const Move *move_at(const GArray *moves, guint index) {
    return &g_array_index(moves, Move, index);
}

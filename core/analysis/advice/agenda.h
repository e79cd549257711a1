/* A plan of action: the moves on offer, which of them are ticked and from when, and what those save together.
 * `advise.take` names the ticks. Without it they are the fewest that reach `advise.cut`, or else the advised ones. */
#pragma once

#include "core/analysis/advice/ticks.h"

/* In the order in which they are listed. */
typedef enum { PART_MOVES, PART_PURCHASES, PART_TRIFLES, PART_OTHERS, PART_TO_TEST } AgendaPart;

typedef struct {
    const Move *move; /* as the plan of action makes it, if it is ticked */
    const char *key;  /* tick_key() */
    AgendaPart part;
    bool is_ticked;
    bool has_saving;   /* of steps that were costed together, only the last has, for them all */
    Month from;        /* of a ticked one */
    const Move *alone; /* the same move made by itself, or NULL */
    Cents rank;        /* what the advice has it save, which ticks do not change */
} AgendaLine;

typedef enum { AGENDA_ADVISED, AGENDA_TICKED, AGENDA_TARGET, AGENDA_OUT_OF_REACH } AgendaSource;

typedef struct {
    Arena *arena;
    const Advice *advice;
    const Advice *taken; /* the one whose steps are ticked */
    AgendaSource source;
    double target;      /* a share of the total, or 0 */
    GArray *steps;      /* Move: what is ticked, in the order of making */
    Cents after;        /* the total after them */
    GArray *picks;      /* the same as ticks */
    GArray *unanswered; /* Pick: ticks that give no step */
    GArray *lines;      /* AgendaLine */
    bool is_final;
    struct SharedSearch *search;
    Advice *chosen;
} Agenda;

/* On any thread; NULL once `cancelled`, which may be NULL, is set. */
Agenda *agenda_new(const Plan *plan, const gint *cancelled);

/* The next answer to show after `last`, which may be NULL: a quick one for a new plan, and then the final one. If only
 * the ticks have changed, it keeps the search of `last`. */
Agenda *agenda_improve(const Plan *plan, const Agenda *last, const gint *cancelled);

/* Only its steps, for work that builds on them: purchases are sized on the moves that are ticked. */
Advice *agenda_advice(const Plan *plan, const gint *cancelled);

void agenda_free(Agenda *agenda);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Agenda, agenda_free)

/* Whether a plan's author has ticked moves or set a target; and the document without either. */
bool agenda_is_set(const Document *document);
void agenda_unset(Document *document);

/* The part of its saving that rests on an estimated price or speed. */
Cents agenda_estimated(const Agenda *agenda);

/* How many of its purchases have a term that ends after the plan does. */
guint agenda_outlasting(const Agenda *agenda, const Plan *plan);

/* The largest move that is advised or worth testing, is not ticked, and would change usage that is `covered`; or NULL.
 * It has to be settled before the purchases are made. */
const Move *agenda_move_to_settle(const Agenda *agenda, const Covered *covered);

/* What these moves pay at their start, in the plan's currency and after its discount. */
double agenda_upfront(const Plan *plan, const Move *moves, guint count);

/* What a purchase saves over its term, in the plan's currency: Commit's figure. */
double agenda_term_saving(const Plan *plan, const Move *purchase);

/* What lies between that and the fall in the forecast, for all the purchases that end `steps`. */
typedef struct {
    double later;    /* what they save after the plan ends, as a negative amount */
    double knock_on; /* on the adjustments; and with ranges, the forecast against the simulations' mean */
} PurchaseGap;

PurchaseGap agenda_purchase_gap(const GArray *steps, const Plan *plan);

static inline const AgendaLine *agenda_line(const Agenda *agenda, guint index) {
    return &g_array_index(agenda->lines, AgendaLine, index);
}

/* The parts of the report `commit`. */
#pragma once

#include "core/analysis/advice/agenda.h"
#include "core/analysis/commit/appraisal.h"
#include "core/analysis/commit/commit.h"
#include "screens/session/screen.h"

/* The screen's slow work. */
typedef struct {
    Agenda *agenda;       /* its ticked moves come first; NULL if the plan is taken as it stands */
    CommitAdvice *advice; /* for the plan after them */
} CommitAnswer;

/* Makes in a document the moves that the purchases count on, and returns how many. With NULL it only counts. */
int commit_make_moves(const CommitAnswer *answer, Document *document);

typedef struct {
    Report *report;
    const Plan *plan;
    const CommitAdvice *advice;
    const Agenda *agenda; /* or NULL */
    const GArray *owned;  /* Holding */
    int moves;            /* that come first */
    bool is_unfolded;     /* options that are worth buying none of get a row each */
} CommitSheet;

/* The rows of these two begin with those of CommitAdvice's `purchases` and `ladder`, in order. */
void commit_add_options(const CommitSheet *sheet);
void commit_add_ladder(const CommitSheet *sheet);

/* The report's verdict. */
const char *commit_verdict(const CommitSheet *sheet);

/* Remarks on the most flexible purchase, and on a longer term. */
void commit_note_alternatives(const CommitSheet *sheet);

void commit_add_week(const CommitSheet *sheet);
void commit_add_owned(const CommitSheet *sheet);

/* The whole plan as a file to hand over. */
#pragma once

#include "screens/session/contents.h"

typedef struct {
    const char *extension;   /* with its dot */
    const char *name, *help; /* for a menu */
    /* All or nothing. It tells the request's headway how far it is, and writes nothing once that is cancelled. */
    bool (*save)(const Request *request, const char *path, GError **error);
    ContentsFlags contents;
    bool is_one_ledger; /* it has the figures of the request's scenario, and nothing else of the plan */
    bool is_importable; /* so that with EXPORT_ALL it has the plan as typed, and not an excerpt */
} ExportFormat;

/* Ends in a row without an extension. */
extern const ExportFormat export_formats[];

/* Fails if writing there would replace the plan, or another file that the result is made from. */
bool export_check_target(const Request *request, const char *path, GError **error);

typedef enum {
    EXPORT_WHATIF, /* the request's what-if, if any, and the base plan */
    EXPORT_BASE,
    EXPORT_ALL,
    EXPORT_SCOPE_COUNT
} ExportScope;

/* The plan cut down to what one export may hold. A format sees nothing else. */
typedef struct {
    const ExportFormat *format;
    Document *document;
    Scenario *scenario;
    Request request; /* about those two */
} Handout;

/* It borrows the request's setting and what-if. */
Handout *handout_new(const Request *whole, const ExportFormat *format, ExportScope scope, GError **error);
void handout_free(Handout *handout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Handout, handout_free)

/* As export_contents(), with `flags` on top of its format's. */
char *handout_contents(const Handout *handout, ContentsFlags flags);

/* What export_part() would write there. */
Handout *handout_for_path(const Request *request, ExportScope scope, const char *path, GError **error);

/* Chooses the format by the path's extension, and returns what it wrote. It never writes over the plan's own file. */
Handout *export_part(const Request *request, ExportScope scope, const char *path, GError **error);

/* EXPORT_WHATIF under a what-if, and otherwise EXPORT_ALL. */
ExportScope export_default_scope(const Request *request);

/* The table that a screen shows for the request, as CSV. It keeps to the headway as a format's `save` does, and the
 * caller checks the target. */
bool export_table(const Screen *screen, const Request *request, const char *path, GError **error);

/* Assumptions, the prices used and the monthly ledger of the base plan and each what-if, in one tidy table. */
char *export_scenario_csv(const Request *request, GError **error);

/* The request's own scenario, as a CSV file with FOCUS's columns. */
bool export_focus(const Request *request, const char *path, GError **error);

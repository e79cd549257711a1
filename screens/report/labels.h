/* A report for the explorer, whose forms show fields by their labels. */
#pragma once

#include "screens/report/report.h"

/* Puts labels for the fields' keys in the report's sentences. `about` is the kind that it is about, or NULL. */
void report_use_labels(Report *report, const Document *document, const Kind *about);

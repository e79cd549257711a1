/* The codes of AWS's regions, and of the zones within them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Why a price is skipped. */
#define AWS_NOT_A_REGION "outside the regions proper"

/* The length of the region's code that `name` starts with, or 0: 9 for us-east-1, us-east-1a and us-east-1-atl-1. */
size_t region_length(const char *name);

/* Whether it names a region, and not a Local Zone or a Wavelength Zone. */
bool region_is_whole(const char *name);

/* The code for a long name as AWS writes it, such as "US East (Ohio)"; or NULL. */
const char *region_of_location(const char *location);

/* The long name for a code; or NULL. */
const char *region_location(const char *code);

/* The code for a long name as a person may type it, such as "us east ohio" or just "Ohio". */
const char *region_of_name(const char *name);

/* The code that a prefix such as USE2- stands for; or "". */
const char *region_of_usage_type(const char *usage_type);

/* A region's own bit in a set of regions; 0 for one that is not known. */
guint64 region_bit(const char *code);

/* The codes in a set, nearest to `code` first. */
GPtrArray *region_nearest(guint64 set, const char *code);

/* Appends the codes, or the long names, of AWS's regions. */
void region_list(GPtrArray *names, bool is_long);

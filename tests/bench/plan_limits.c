/* Plans at the limits of each analysis and export. They are of mixed items with ranges, which cost the most. */
#include "tests/bench/bench.h"
#include "tests/bench/limits.h"

static void write_plan(const char *path, int items, int months, const char *more) {
    g_autofree char *mixed = bench_mixed_plan(items, months);
    g_autofree char *plan = g_strconcat(mixed, more, NULL);
    g_file_set_contents(path, plan, -1, NULL);
}

static void write_year(const char *path, int items) {
    write_plan(path, items, 12, "");
}

static void write_decade(const char *path, int items) {
    write_plan(path, items, 120, "");
}

/* Two sections are the plan's own and its driver. */
static void write_sections(const char *path, int count) {
    write_decade(path, count - 2);
}

/* Each driver has a user, which is one of the 1,500 items. */
static void write_drivers(const char *path, int count) {
    g_autoptr(GString) more = g_string_new(NULL);
    for (int i = 1; i < count; i++)
        g_string_append_printf(more, "[driver d%d]\nvalue = 5\n[other Seats %d]\namount = 20 * d%d\n", i, i, i);
    write_plan(path, 1500 - (count - 1), 120, more->str);
}

/* A discount reaches every item. */
static void write_whatifs(const char *path, int count) {
    g_autoptr(GString) more = g_string_new(NULL);
    for (int i = 1; i <= count; i++)
        g_string_append_printf(more, "[whatif Offer %d]\nplan.discount = %.1f%%\n", i, i / 10.0);
    write_plan(path, 1000, 12, more->str);
}

#define EXPORT(name) "export", "../input", "-o", name
/* No guess helps with a budget that is drawn, so this takes as many draws as it may. */
#define EVERY_DRAW "--set", "plan.budget=1M..1000M"

static const Limit quick[] = {
    {"Forecast, %s sections over 120 months", write_sections, 10000, "10,000 sections", {"forecast", "../input"}},
    {"Regions, %s items over 120 months", write_decade, 1500, "180,000 item-months", {"regions", "../input"}},
    {"CSV export, %s items over 120 months", write_decade, 4000, "480,000 item-months", {EXPORT("out.csv")}},
    {"FOCUS export, %s items over 120 months", write_decade, 4000, "480,000 item-months", {EXPORT("out.focus.csv")}},
};

static const Limit slow[] = {
    {"Risk, %s items over 12 months", write_year, 750, "9,000 item-months", {"risk", "../input", EVERY_DRAW}},
    {"What to buy, %s items over 120 months", write_decade, 75, "9,000 item-months", {"commit", "../input"}},
    {"Web page, %s items over 120 months", write_decade, 75, NULL, {EXPORT("out.html"), EVERY_DRAW}},
    {"Web page, 1,000 items and %s what-ifs", write_whatifs, 120, NULL, {EXPORT("out.html")}},
    {"Workbook, 1,000 items and %s what-ifs", write_whatifs, 100, "at most 100 what-ifs", {EXPORT("out.xlsx")}},
    {"Advice, %s items over 120 months", write_decade, 1500, "180,000 item-months", {"advise", "../input"}},
    {"Capacity, %s items over 120 months", write_decade, 1500, "180,000 item-months", {"capacity", "../input"}},
    {"Goal seek, %s items over 120 months",
     write_decade,
     1500,
     "180,000 item-months",
     {"seek", "../input", "--vary", "driver.customers.value", "--until", "total=3000M"}},
    {"Tornado, the same with %s drivers", write_drivers, 20, "a tornado with 21 drivers", {"sensitivity", "../input"}},
};

void bench_plan_limits(const char *program) {
    limits_try(program, quick, G_N_ELEMENTS(quick));
}

void bench_largest(const char *program) {
    limits_try(program, slow, G_N_ELEMENTS(slow));
}

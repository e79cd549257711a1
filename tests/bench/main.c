#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "tests/bench/bench.h"
#include "tests/bench/race.h"
#include "tui/app/memory.h"

double bench_now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare_samples(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double bench_quantile(GArray *samples, double share) {
    g_array_sort(samples, compare_samples);
    return g_array_index(samples, double, (guint)(share * (samples->len - 1)));
}

void bench_print(const char *what, double measured, const char *unit, double target, const char *detail) {
    printf("%-52s %7.2f %-2s  target %3g  %-4s  %s\n", what, measured, unit, target, measured <= target ? "ok" : "MISS",
           detail);
    fflush(stdout);
}

void bench_print_ratio(const char *what, double times, double target, const char *detail) {
    printf("%-52s %7.1f x   target %3g  %-4s  %s\n", what, times, target, times >= target ? "ok" : "MISS", detail);
    fflush(stdout);
}

char *bench_plan(int groups, int months) {
    static const char *const instances[] = {"g5.xlarge", "g6e.2xlarge", "g4dn.12xlarge", "p4d.24xlarge", "g6.4xlarge"};
    static const char *const pricings[] = {"on-demand", "50% on-demand, 50% ri-1y", "70% on-demand, 30% spot"};
    GString *text = g_string_new(NULL);
    g_string_printf(text, "[plan]\nstart = 2027-01\nmonths = %d\nbudget = 10M\ncontingency = 5%%\n", months);
    for (int i = 0; i < groups; i++)
        g_string_append_printf(
            text, "[group Team %d]\nusers = %d\nhours = %d%s\ninstance = %s\npricing = %s\nidle = 20%%\n%s", i + 1,
            5 + i % 9, 300 + i, i % 5 == 4 ? "; 500 from 2027-07" : "", instances[i % 5], pricings[i % 3],
            i % 4 ? "" : "growth = 20%\n");
    return g_string_free(text, FALSE);
}

static void bench_workbench(void) {
    g_autofree char *small = bench_plan(20, 12);
    g_autofree char *large = bench_plan(1000, 60);
    bench_keys("Step a value, 20 groups", small, "Enter", "Right Left", 5);
    bench_keys("Type a value, 20 groups", small, "Enter Down Enter", "1 2 Backspace Backspace", 5);
    bench_keys("Move in the catalog pane, 20 groups", small, "c", "Down Down Up Up", 5);
    bench_keys("Move in the pane, with every type", small, "c *", "Down Down Up Up", 8);
    bench_keys("Step a value, with every type in the pane", small, "c * Esc Enter", "Right Left", 8);
    bench_keys("Move in the whole catalog", small, "2 *", "Down PgDn Up PgUp", 8);
    bench_keys("Sort the whole catalog", small, "2 *", "s", 8);
    bench_keys("Search the whole catalog", small, "2 /", "l a r Backspace Backspace Backspace", 8);
    bench_keys("Move in the picker of types", small, "Enter Down Down Down Enter", "Down Down Up Up", 8);
    bench_keys("Type in that picker", small, "Enter Down Down Down Enter", "g 6 Backspace Backspace", 8);
    bench_keys("Rank the regions for a type", small, "2", "R Esc", 8);
    bench_keys("Rank the regions for the plan", small, "2", "P Esc", 8);
    bench_keys("Type a catalog filter", small, "2 /", "a 1 0 Backspace Backspace Backspace", 5);
    bench_keys("Move in the list of items, 20 groups", small, "b b", "Down Down Up Up", 8);
    bench_keys("Read the chart on the whole screen", small, "Z", "Right Left", 8);
    bench_keys("Search the items, 20 groups", small, "/", "g 6 Backspace Backspace", 8);
    bench_keys("Step a value, 1,000 groups over 60 months", large, "Enter", "Right Left", 16);
    bench_keys("The same, with the table by month", large, "t Enter", "Right Left", 16);
}

static void bench_comparisons(void) {
    static const char service[] = "[service api]\nrequests = 3M\nduration = 400 ms\nmemory = 2 GB\n";
    static const char close_call[] =
        "[service api]\nrequests = 30M\nduration = 1 s\nmemory = 4 GB\nvcpus = 2\npeak = 1.6\n";
    g_autofree char *groups = bench_plan(20, 12);
    g_autofree char *plan = g_strconcat(groups, service, NULL);
    bench_keys("Lambda, Fargate or EC2, over the whole catalog", plan, "3", "Right Left", 8);
    bench_keys("The same, with every fleet ranked", plan, "3 t t t", "Right Left", 8);
    bench_keys("The same, where the options cross many times", close_call, "3", "Right Left", 8);
    bench_keys("Compute against memory", plan, "3 c Down Enter", "Right Left", 8);
}

static void bench_whatifs(void) {
    g_autofree char *groups = bench_plan(20, 12);
    g_autoptr(GString) plan = g_string_new(groups);
    for (int i = 1; i <= 20; i++)
        g_string_append_printf(
            plan, "[whatif Option %d]\ngroup.Team %d.users = 30\ngroup.Team 1.hours = %d\nplan.discount = 5%%\n", i, i,
            400 + i);
    bench_keys("Switch among 20 what-ifs, on the workbench", plan->str, "", "]", 8);
    bench_keys("The same, on the bridge", plan->str, "4", "]", 8);
}

/* The large files are first: a child's peak memory is never reported as less than this process had when it forked. */
static const struct {
    const char *name;
    void (*run)(void);
    void (*run_program)(const char *program);
} parts[] = {
    {"import", .run_program = bench_import},
    {"bills", .run_program = bench_bills},
    {"parquet", .run_program = bench_parquet},
    {"file-limits", .run_program = bench_file_limits},
    {"plan-limits", .run_program = bench_plan_limits},
    {"largest", .run_program = bench_largest},
    {"explain", .run_program = bench_explain},
    {"growth", .run_program = bench_growth},
    {"calc", .run_program = bench_calc},
    {"visidata", .run_program = bench_visidata},
    {"launch", .run_program = bench_launch},
    {"workbench", bench_workbench},
    {"example", bench_example},
    {"estate", bench_estate},
    {"comparisons", bench_comparisons},
    {"storage", bench_storage},
    {"inference", bench_inference},
    {"llm", bench_llm},
    {"training", bench_training},
    {"models", bench_models},
    {"whatifs", bench_whatifs},
    {"graviton", bench_batch},
    {"levers", bench_levers},
    {"risk", .run_program = bench_risk},
    {"accuracy", bench_accuracy},
    {"commit", bench_commit},
    {"advice", bench_advice},
    {"books", .run_program = bench_books},
};

int main(int argc, char **argv) {
    if (argc != 2 && argc != 3) {
        fprintf(stderr, "usage: bench PROGRAM [PART]\n");
        return 2;
    }
    setlocale(LC_CTYPE, "C.UTF-8");
    g_setenv("TERM", "xterm-256color", TRUE);
    g_setenv("LC_ALL", "C.UTF-8", TRUE);
    /* The user's own books and unsaved work stay out of it. */
    g_autofree char *home = race_scratch();
    g_setenv("XDG_DATA_HOME", home, TRUE);
    g_setenv("XDG_STATE_HOME", home, TRUE);
    memory_keep_freed_pages();
    g_autofree char *program = g_canonicalize_filename(argv[1], NULL);
    int count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (argc == 3 && !strstr(parts[i].name, argv[2]))
            continue;
        count++;
        if (parts[i].run)
            parts[i].run();
        else
            parts[i].run_program(program);
    }
    race_remove_tree(home);
    if (count > 0)
        return 0;
    fprintf(stderr, "no part is called %s; there are:", argv[2]);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        fprintf(stderr, " %s", parts[i].name);
    fprintf(stderr, "\n");
    return 2;
}

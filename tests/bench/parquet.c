/* The real program rolling up a Cost and Usage Report in Parquet, beside DuckDB on the same file. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "catalog/bills/read.h"
#include "tests/bench/bench.h"
#include "tests/bench/cur_report.h"
#include "tests/bench/race.h"

enum { MOST_MEGABYTES = 64, RUNS = 7 };
#define MOST_TIMES 1.5

static const char task[] = "Roll up a Parquet bill";

/* With the types that AWS gives the columns. */
static const char convert_sql[] =
    "COPY (SELECT * REPLACE (product::JSON::MAP(VARCHAR, VARCHAR) AS product,"
    " resource_tags::JSON::MAP(VARCHAR, VARCHAR) AS resource_tags)"
    " FROM read_csv('report.csv', auto_type_candidates = ['DOUBLE'],"
    " types = {'line_item_usage_account_id': 'VARCHAR', 'identity_line_item_id': 'VARCHAR',"
    " 'bill_billing_period_start_date': 'TIMESTAMP', 'line_item_usage_start_date': 'TIMESTAMP',"
    " 'line_item_usage_end_date': 'TIMESTAMP'})) TO 'report.parquet'";

/* The same sums as for CSV. DuckDB is spared accounts, dates, commitments and the product's map. */
static const char duckdb_sql[] =
    "SELECT rtrim(sum(billed)::VARCHAR, '0') || ' ' || rtrim(sum(amortized)::VARCHAR, '0'), sum(list), sum(used) FROM ("
    " SELECT bill_billing_period_start_date, line_item_line_item_type, line_item_product_code, product_region_code,"
    " line_item_usage_type, resource_tags['user_team'], sum(line_item_unblended_cost::DECIMAL(18, 10)) AS billed,"
    " sum(CASE line_item_line_item_type WHEN 'SavingsPlanCoveredUsage' THEN savings_plan_savings_plan_effective_cost"
    " WHEN 'DiscountedUsage' THEN reservation_effective_cost WHEN 'SavingsPlanNegation' THEN 0"
    " ELSE line_item_unblended_cost END::DECIMAL(18, 10)) AS amortized,"
    " sum(pricing_public_on_demand_cost::DECIMAL(18, 10)) AS list, sum(line_item_usage_amount) AS used"
    " FROM '../report.parquet' GROUP BY ALL)";

/* A finished process's peak counts its children's, so a copy of this one reads the bill and reports its own. */
static double own_megabytes(const char *path) {
    int ends[2];
    double megabytes = NAN;
    if (pipe(ends) != 0)
        return NAN;
    pid_t child = fork();
    if (child == 0) {
        struct rusage used = {0};
        if (bills_read((const char *const[]){path, NULL}, "team", BILL_WITH_DAYS, NULL, NULL) &&
            getrusage(RUSAGE_SELF, &used) == 0)
            megabytes = (double)used.ru_maxrss / 1024;
        _exit(write(ends[1], &megabytes, sizeof megabytes) < 0);
    }
    close(ends[1]);
    bool is_told = read(ends[0], &megabytes, sizeof megabytes) > 0;
    close(ends[0]);
    waitpid(child, NULL, 0);
    return is_told ? megabytes : NAN;
}

static void print_beside(const char *what, Run ours, Run theirs) {
    printf("%-52s %7.2f x   no target         %.3g s\n", what, ours.seconds / theirs.seconds, ours.seconds);
}

/* These read or give more than DuckDB's roll-up does. */
static void measure_more(const char *scratch, const char *program, const char *path, CurTotals totals, Run theirs) {
    static const char blank_sql[] = "COPY (SELECT * REPLACE (if(file_row_number = 0, NULL, product_region_code) AS "
                                    "product_region_code) FROM read_parquet('report.parquet')) TO 'blank.parquet'";
    g_free(race_output(scratch, (const char *const[]){"duckdb", ":memory:", blank_sql, NULL}));
    g_autofree char *blank = g_build_filename(scratch, "blank.parquet", NULL);
    g_autofree char *plan = race_write(scratch, "kept.plan", "[plan]\nstart = 2026-01\n");
    const char *sum[] = {program, "actuals", "--bill", blank, "--tag", "team", "--get", "amortized", NULL};
    const char *keep[] = {program, "actuals", plan, "--bill", path, "--tag", "team", "--get", "amortized", NULL};
    const char *draft[] = {program, "draft", "--bill", path, "--tag", "team", NULL};
    Label total = amount_text(totals.amortized);
    print_beside("  with a line that needs the product's map", race_run(scratch, sum, total.text, RUNS), theirs);
    print_beside("  stored, with weekly profiles", race_run(scratch, keep, total.text, RUNS), theirs);
    print_beside("  drafted, from its days", race_run(scratch, draft, "cost_center = team-1", RUNS), theirs);
}

static void measure(const char *scratch, const char *program, CurTotals totals) {
    g_free(race_output(scratch, (const char *const[]){"duckdb", ":memory:", convert_sql, NULL}));
    g_autofree char *path = g_build_filename(scratch, "report.parquet", NULL);
    const char *actuals[] = {program, "actuals", "--bill", path, "--tag", "team", "--get", "amortized", NULL};
    const char *duckdb[] = {"duckdb", "-list", ":memory:", duckdb_sql, NULL};
    Label both = label_printf("%s %s", amount_text(totals.billed).text, amount_text(totals.amortized).text);
    Run ours = race_run(scratch, actuals, amount_text(totals.amortized).text, RUNS);
    Run theirs = race_run(scratch, duckdb, both.text, RUNS);
    bench_print(label_printf("%s: peak resident memory", task).text, own_megabytes(path), "MB", MOST_MEGABYTES,
                label_printf("%s lines; its duckdb takes %.0f MB", format_full((double)totals.lines, UNIT_NONE).text,
                             ours.megabytes)
                    .text);
    bench_print(label_printf("%s, over duckdb's time", task).text, ours.seconds / theirs.seconds, "x", MOST_TIMES,
                label_printf("%.3g s against %.3g s; of processor, %.2f s against %.2f s", ours.seconds, theirs.seconds,
                             ours.processor_seconds, theirs.processor_seconds)
                    .text);
    measure_more(scratch, program, path, totals, theirs);
}

void bench_parquet(const char *program) {
    if (race_has_peer(task, "duckdb"))
        cur_report_race(task, program, measure);
}

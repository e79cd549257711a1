/* Made-up files at the limits of each reader. */
#include <glib/gstdio.h>
#include <stdio.h>

#include "tests/bench/bench.h"
#include "tests/bench/limits.h"

enum { MEGABYTE = 1 << 20, LONGEST_ROW = 16384 };

typedef void (*RowWriter)(FILE *file, int row);

static FILE *start_file(const char *path, const char *header) {
    FILE *file = fopen(path, "w");
    if (!file)
        g_error("cannot write %s", path);
    fputs(header, file);
    return file;
}

static void write_rows(const char *path, const char *header, RowWriter write, int count) {
    FILE *file = start_file(path, header);
    for (int row = 0; row < count; row++)
        write(file, row);
    fclose(file);
}

static void write_megabytes(const char *path, const char *header, RowWriter write, int megabytes) {
    FILE *file = start_file(path, header);
    for (int row = 0; ftell(file) < (long)megabytes * MEGABYTE - LONGEST_ROW; row++)
        write(file, row);
    fclose(file);
}

/* ---- Bills ---- */

static const char REPORT_HEADER[] =
    "line_item_usage_start_date,line_item_line_item_type,line_item_product_code,line_item_usage_type,"
    "line_item_usage_amount,line_item_unblended_cost,resource_tags,savings_plan_savings_plan_a_r_n,"
    "savings_plan_savings_plan_effective_cost,savings_plan_total_commitment_to_date\n";

static void write_usage(FILE *file, int tag, int cents) {
    fprintf(file,
            "2027-01-04T09:00:00Z,Usage,AmazonEC2,BoxUsage:g5.xlarge,1,%.2f,\"{\"\"user_team\"\":\"\"t%d\"\"}\",,,\n",
            cents / 100.0, tag);
}

static void tagged_row(FILE *file, int row) {
    write_usage(file, row, 101);
}

static void write_tags(const char *path, int count) {
    write_rows(path, REPORT_HEADER, tagged_row, count);
}

static void commitment_row(FILE *file, int row) {
    fprintf(file, "2027-01-04T09:00:00Z,SavingsPlanRecurringFee,ComputeSavingsPlans,ComputeSP,1,3,{},sp%d,,3\n", row);
}

static void write_commitments(const char *path, int count) {
    write_rows(path, REPORT_HEADER, commitment_row, count);
}

/* Every two parts of a month are compared, on as many lines as each of these has. */
static void write_parts(const char *path, int count) {
    enum { LINES = 512 };
    g_mkdir(path, 0700);
    for (int part = 0; part < count; part++) {
        g_autofree char *name = g_strdup_printf("%s/report-%05d.csv", path, part + 1);
        FILE *file = start_file(name, REPORT_HEADER);
        for (int line = 0; line < LINES; line++)
            write_usage(file, line % 8, part * LINES + line + 1);
        fclose(file);
    }
}

static void write_statement(const char *path, int count) {
    FILE *file = start_file(path, "InvoiceID,PayerAccountId,LinkedAccountId,RecordType,BillingPeriodStartDate,"
                                  "ProductCode,UsageType,UsageQuantity,CurrencyCode,TotalCost\n");
    for (int row = 0; row < count; row++)
        fprintf(file, "1,111122223333,,PayerLineItem,2027/01/01 00:00:00,AmazonEC2,Use%d,1,USD,1\n", row);
    fprintf(file, ",111122223333,,StatementTotal,2027/01/01 00:00:00,,,,USD,%d\n", count);
    fclose(file);
}

enum { TEAMS = 1000 };

static void day_row(FILE *file, int row) {
    fputs(day_iso(month_first_day(2020 * 12) + row).text, file);
    for (int team = 0; team < TEAMS; team++)
        fputs(",1.2500", file);
    fprintf(file, ",%.2f\n", 1.25 * TEAMS);
}

static void write_download(const char *path, int megabytes) {
    g_autoptr(GString) header = g_string_new("Team");
    for (int team = 0; team < TEAMS; team++)
        g_string_append_printf(header, ",t%d($)", team);
    write_megabytes(path, g_string_append(header, ",Total costs($)\n")->str, day_row, megabytes);
}

/* A page for each hour. 5,000 of them come to 63 MB, so this is near both limits. */
static void write_pages(const char *path, int count) {
    enum { GROUPS = 132 };
    FILE *file = start_file(path, "");
    int first = month_first_day(2027 * 12);
    for (int hour = 0; hour < count; hour++) {
        fprintf(
            file,
            "{\"GroupDefinitions\":[{\"Type\":\"DIMENSION\",\"Key\":\"USAGE_TYPE\"},{\"Type\":\"TAG\",\"Key\":\"team\"}"
            "],"
            "\"ResultsByTime\":[{\"TimePeriod\":{\"Start\":\"%sT%02d:00:00Z\",\"End\":\"%sT%02d:00:00Z\"},\"Groups\":[",
            day_iso(first + hour / 24).text, hour % 24, day_iso(first + (hour + 1) / 24).text, (hour + 1) % 24);
        for (int group = 0; group < GROUPS; group++)
            fprintf(file,
                    "%s{\"Keys\":[\"BoxUsage:g5.xlarge\",\"team$t%d\"],"
                    "\"Metrics\":{\"UnblendedCost\":{\"Amount\":\"2\",\"Unit\":\"USD\"}}}",
                    group ? "," : "", group);
        fprintf(file, "]}]%s}\n", hour + 1 < count ? label_printf(",\"NextPageToken\":\"p%d\"", hour).text : "");
    }
    fclose(file);
}

/* ---- Plans, prices and benchmarks ---- */

static void job_row(FILE *file, int row) {
    fprintf(file, "%d|u%d|a%d|cpu=96,gres/gpu=4,mem=512G,node=1|2026-09-%02dT%02d:%02d:00|%d\n", row + 1, row % 2000,
            row % 200, 1 + row % 28, row % 24, row % 59, 60 + row % 600);
}

static void write_jobs(const char *path, int megabytes) {
    write_megabytes(path, "JobID|User|Account|AllocTRES|Start|ElapsedRaw\n", job_row, megabytes);
}

static void noted_group_row(FILE *file, int row) {
    fprintf(file, "Team %d,4,120,g5.xlarge,%07000d\n", row, row);
}

static void write_roster(const char *path, int megabytes) {
    write_megabytes(path, "Group,Users,Hours,Instance,Reference\n", noted_group_row, megabytes);
}

static void estimate_row(FILE *file, int row) {
    fprintf(
        file,
        "Lab,US East (N. Virginia),Pool %d,Amazon EC2,0,734.38,8812.56,USD,,\"Tenancy (Shared Instances), Operating "
        "system (Linux), Workload (Consistent, Number of instances: 1), Advance EC2 instance (g5.xlarge), Pricing "
        "strategy (On-Demand Utilization: 100 %%Utilized/Month)\"\n",
        row);
}

static void write_estimate(const char *path, int count) {
    g_autofree char *header =
        g_strdup_printf("Estimate summary\nUpfront cost,Monthly cost,Total 12 months cost,Currency\n0,%.2f,%.2f,USD\n\n"
                        "Detailed Estimate\nGroup hierarchy,Region,Description,Service,Upfront,Monthly,First 12 months "
                        "total,Currency,Status,Configuration summary\n",
                        734.38 * count, 8812.56 * count);
    write_rows(path, header, estimate_row, count);
}

static void price_row(FILE *file, int row) {
    static const char *const regions[] = {"us-east-1", "us-west-2", "eu-west-1", "eu-central-1"};
    fprintf(file, "ec2,%s,x%d.%dxlarge,on-demand,%.1f,4,16\n", regions[row % 4], row / 32, row / 4 % 8 + 1,
            1 + row % 97 / 10.0);
}

static void write_prices(const char *path, int megabytes) {
    write_megabytes(path, "service,region,instance,option,usd_per_hour,vcpus,memory\n", price_row, megabytes);
}

static void write_price_list(const char *path, int megabytes) {
    enum { PRODUCT_BYTES = 336 };
    int count = megabytes * MEGABYTE / PRODUCT_BYTES;
    FILE *file =
        start_file(path, "{\"offerCode\":\"AmazonEC2\",\"publicationDate\":\"2026-03-04T00:00:00Z\",\"products\":{");
    for (int i = 0; i < count; i++)
        fprintf(file,
                "%s\"%06d\":{\"sku\":\"%06d\",\"productFamily\":\"Compute Instance\",\"attributes\":{\"instanceType\":"
                "\"x%06d.large\",\"regionCode\":\"us-east-1\",\"usagetype\":\"BoxUsage:x%06d.large\",\"operation\":"
                "\"RunInstances\",\"operatingSystem\":\"Linux\",\"vcpu\":\"2\",\"memory\":\"8 GiB\"}}",
                i ? "," : "", i, i, i, i);
    fputs("},\"terms\":{\"OnDemand\":{", file);
    for (int i = 0; i < count; i++)
        fprintf(
            file,
            "%s\"%06d\":{\"a\":{\"priceDimensions\":{\"a\":{\"unit\":\"Hrs\",\"pricePerUnit\":{\"USD\":\"0.5\"}}}}}",
            i ? "," : "", i);
    fputs("}}}\n", file);
    fclose(file);
}

static void speed_row(FILE *file, int row) {
    static const char *const families[] = {"c6i", "c6a", "c6g", "c7i", "c7g"};
    static const char *const sizes[] = {"large", "xlarge", "2xlarge", "4xlarge", "8xlarge"};
    fprintf(file, "A%d,%s.%s,training,%d\n", row % 1000, families[row / 1000 % 5], sizes[row / 5000], 100 + row % 977);
}

static void write_speeds(const char *path, int count) {
    write_rows(path, "algorithm,instance,stage,samples_per_second\n", speed_row, count);
}

#define BILL "actuals", "--bill", "../input"
#define IMPORT "import", "../input", "-o", "out.plan"
#define PRICES "prices", "import", "../input", "--book", "bench"

static const Limit limits[] = {
    {"Bill, %s combinations", write_tags, 150000, "150,000 combinations", {BILL, "--tag", "team"}},
    {"Bill, %s commitments", write_commitments, 20000, "20,000 commitment-months", {BILL}},
    {"Bill, %s parts of one month", write_parts, 3000, "3,000 files", {BILL}},
    {"Monthly bill, %s charges", write_statement, 500000, "500,000 payer's charges", {BILL}},
    {"Cost Explorer download, %s MB", write_download, 8, "8 MB", {BILL}},
    {"Cost Explorer's JSON, %s pages", write_pages, 5000, "5,000 pages", {BILL}},
    {"Slurm log, %s MB", write_jobs, 128, "128 MB", {IMPORT, "--instance", "p5.48xlarge"}},
    {"Roster, %s MB", write_roster, 64, "64 MB", {IMPORT}},
    {"Pricing Calculator export, %s lines", write_estimate, 1000, "1,000 lines", {IMPORT}},
    {"Price CSV, %s MB", write_prices, 16, "16 MB", {PRICES}},
    {"Price list as JSON, %s MB", write_price_list, 64, "64 MB", {PRICES}},
    {"Benchmarks, %s results", write_speeds, 20000, "results in all", {"benchmarks", "../input"}},
};

void bench_file_limits(const char *program) {
    limits_try(program, limits, G_N_ELEMENTS(limits));
}

/* How long risk takes, and the web page that waits for it. */
#include "core/analysis/risk.h"
#include "catalog/io/embedded.h"
#include "tests/bench/bench.h"
#include "tests/bench/race.h"
#include "tui/app/jobs.h"
#include "tui/pages/pages.h"

enum { RUNS = 15, PAGE_RUNS = 3, MIXED_ITEMS = 30 };

/* The fixed plan, with a range in every group's hours. */
static char *ranged_plan(void) {
    g_autofree char *plain = bench_plan(20, 12);
    g_autoptr(GRegex) hours = g_regex_new("hours = ([0-9]+)", 0, 0, NULL);
    return g_regex_replace(hours, plain, -1, 0, "hours = 200..\\1..600", 0, NULL);
}

char *bench_mixed_plan(int item_count, int months) {
    static const char *const items[][2] = {
        {"group Research", "users = 5\nhours = 80..120..200\ninstance = g6e.2xlarge\n"
                           "pricing = 70% on-demand, 30% spot\ngrowth = 20%\n"},
        {"fleet Cluster", "count = 3..6\ninstance = g5.12xlarge\npricing = ri-1y\n"},
        {"training Model", "parameters = 3B\ntokens = 120B..200B..400B\ndeadline = 10 days\n"
                           "every = 6\n"},
        {"inference Tagging",
         "clients = (2..4) * customers\ninterval = 500 ms\ncpu_time = 35 ms\n"
         "gpu_time = 22 ms\ncpu_model_time = 700 ms\nlatency_target = 250 ms\ngpu_instance = g6.xlarge\n"},
        {"llm Assistant",
         "model = bedrock/us.anthropic.claude-sonnet-4-6\nrequests = 5k * customers\ninput_tokens = 2000..4000\n"
         "output_tokens = 350\ncached = 50%\n"},
        {"llm Summaries", "open_model = llama-3.1-8b\nrequests = (30k..70k) * customers\ninput_tokens = 1500\n"
                          "output_tokens = 200\ntraffic = consumer\n"},
        {"service Search", "requests = 75k * customers\nduration = 300..500 ms\nmemory = 2 GB\n"},
        {"batch Features", "instance = c6i.4xlarge\nmachines = 12\nhours = 200..400\n"},
        {"storage Datasets", "class = s3-standard\nsize = 80 TB\nadded = 1..3 TB\n"},
        {"transfer Responses", "route = internet\nsize = (50..100 GB) * customers\n"},
    };
    const int count = G_N_ELEMENTS(items);
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    "[plan]\nstart = 2027-01\nmonths = %d\nbudget = 4.5M\ncontingency = 5%%\n"
                    "[driver customers]\nvalue = 40\ngrowth = 20%%..40%%..60%%\n",
                    months);
    for (int i = 0; i < item_count; i++)
        g_string_append_printf(text, "[%s %d]\n%s", items[i % count][0], i / count + 1, items[i % count][1]);
    return g_string_free(text, FALSE);
}

static void bench_commands(const char *program) {
    g_autofree char *scratch = race_scratch();
    Run forecast = race_run(scratch, (const char *const[]){program, "forecast", NULL}, "Total", RUNS);
    Run risk = race_run(scratch, (const char *const[]){program, "risk", NULL}, "Eight times in ten", RUNS);
    bench_print("Risk on the example, by the forecast's time", risk.seconds / forecast.seconds, "x", 25,
                label_printf("%.0f and %.0f ms; of processor, %.0f and %.0f ms", risk.seconds * 1e3,
                             forecast.seconds * 1e3, risk.processor_seconds * 1e3, forecast.processor_seconds * 1e3)
                    .text);
    g_autofree char *plan = bench_mixed_plan(MIXED_ITEMS, 36);
    g_autofree char *path = race_write(scratch, "mixed.plan", plan);
    Run page =
        race_run(scratch, (const char *const[]){program, "export", path, "-o", "out.html", NULL}, "wrote", PAGE_RUNS);
    bench_print("Web page, 30 mixed items with ranges, 36 months", page.seconds, "s", 1.4,
                label_printf("%.2f s of processor", page.processor_seconds).text);
    race_remove_tree(scratch);
}

/* From opening the page to the frame with its first figures, and to that with its last. */
static void bench_first_result(const char *what, const char *plan) {
    g_autoptr(GArray) firsts = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) finals = g_array_new(FALSE, FALSE, sizeof(double));
    for (int i = 0; i < PAGE_RUNS; i++) {
        g_autoptr(App) app = bench_app(plan);
        double start = bench_now_ms();
        app_open_page(app, &risk_page);
        app_settle(app);
        jobs_wait();
        bench_press(app, "Esc");
        g_array_append_vals(firsts, &(double){bench_now_ms() - start}, 1);
        bench_settle(app);
        g_array_append_vals(finals, &(double){bench_now_ms() - start}, 1);
    }
    bench_print(what, bench_quantile(firsts, 0.5), "ms", 100,
                label_printf("final after %.0f ms", bench_quantile(finals, 0.5)).text);
}

static void bench_groups(void) {
    g_autofree char *plan = ranged_plan();
    g_autoptr(App) app = bench_app(plan);
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(double));
    for (int i = 0; i < RUNS; i++) {
        double start = bench_now_ms();
        risk_free(risk_run(app_plan(app), (RiskOptions){0}));
        double elapsed = bench_now_ms() - start;
        g_array_append_val(samples, elapsed);
    }
    bench_print("Risk, 20 groups", bench_quantile(samples, 0.5), "ms", 100,
                label_printf("best %.0f ms, %u cores", bench_quantile(samples, 0), g_get_num_processors()).text);
    int tab = 0;
    while (explorer_pages.tabs[tab] != &risk_page)
        tab++;
    bench_keys("Step a value while the draws run", plan, label_printf("%d Enter", tab + 1).text, "Right Left", 5);
}

void bench_risk(const char *program) {
    bench_commands(program);
    g_autofree char *estate = bench_estate_plan();
    bench_first_result("Risk page's first result, on the example", examples[0].text);
    bench_first_result("The same on the whole budget", estate);
    bench_groups();
}

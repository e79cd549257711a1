/* `make bench`: each figure beside its target. A miss is printed as one, and fails nothing. */
#pragma once

#include "tui/app/app.h"

double bench_now_ms(void);

/* Sorts the samples. `share` is 0.5 for the median. */
double bench_quantile(GArray *samples, double share);

void bench_print(const char *what, double measured, const char *unit, double target, const char *detail);

/* The same for a ratio to a peer, which must reach its target. */
void bench_print_ratio(const char *what, double times, double target, const char *detail);

/* A fixed plan: mixed instances and pricing, with growth in every fourth group and dated steps in every fifth. */
char *bench_plan(int groups, int months);

/* Items of ten kinds. Every one has a range, and most move in every month. */
char *bench_mixed_plan(int item_count, int months);

/* The text of a whole made-up budget. */
char *bench_estate_plan(void);

/* An explorer on plan text, at 160×45. */
App *bench_app(const char *plan);

/* The time from a key's press to the last byte for the terminal. */
double bench_press(App *app, const char *name);

/* Waits for all background work, and draws its result. */
void bench_settle(App *app);

/* Presses `setup`, then times each key of `cycle`, over and over. */
void bench_keys(const char *what, const char *plan, const char *setup, const char *cycle, double target_ms);

/* Times the first and the final advice on an explorer's plan. */
void bench_advice_on(const char *what, App *app);

/* The catalog of later explorers; NULL for the built-in books. */
void bench_use_catalog(Catalog *catalog);

void bench_import(const char *program);
void bench_launch(const char *program);
void bench_bills(const char *program);
void bench_parquet(const char *program);
void bench_books(const char *program);
void bench_calc(const char *program);
void bench_visidata(const char *program);
void bench_growth(const char *program);
void bench_file_limits(const char *program);
void bench_plan_limits(const char *program);
void bench_largest(const char *program);
void bench_explain(const char *program);
void bench_example(void);
void bench_estate(void);
void bench_batch(void);
void bench_inference(void);
void bench_llm(void);
void bench_levers(void);
void bench_risk(const char *program);
void bench_accuracy(void);
void bench_advice(void);
void bench_commit(void);
void bench_storage(void);
void bench_training(void);
void bench_models(void);

/* API or self-host: the two sides ranked, what caching and batching would save, and their figures. */
#include "screens/items/llm/llm.h"

#include "core/plan/settings.h"
#include "screens/report/exchange.h"

const char *llm_view_name(const LlmView *view, LlmSide side) {
    const TokenModel *model = view->comparison->api.model;
    if (side == LLM_SELF)
        return "Self-hosting";
    return model ? model->provider_name : "The API";
}

static bool writes(const LlmView *view) {
    return scope_number(view->scope, LLM_OUTPUT_TOKENS).value > 0;
}

const char *llm_view_million_title(const LlmView *view) {
    return writes(view) ? "Per 1M output" : "Per 1M input";
}

void llm_view_run_on(const LlmView *view, Table *table, Row *row, LlmSide side) {
    if (llm_named_side(view->scope) != side)
        row_add_edit(table, row, view->scope->item, LLM_RUN_ON, llm_side_keys[side]);
}

void llm_view_clear(const LlmView *view, Table *table, Row *row, int field) {
    if (scope_has(view->scope, field) && scope_step(view->scope, field)->typed)
        row_add_edit(table, row, view->scope->item, field, "");
}

static Num per_million(const LlmView *view, Num monthly) {
    return llm_per_million(view->scope, monthly, view->comparison->requests);
}

static void add_figures(const LlmView *view) {
    Report *report = view->report;
    const Num *monthly = view->monthly;
    bool has_winner = view->cheapest != LLM_SIDES;
    Num least = llm_view_has_both(view) ? cost_least(monthly[LLM_API], monthly[LLM_SELF])
                                        : monthly[has_winner ? view->cheapest : LLM_API];
    report_figure(report, "cheapest", "Cheapest",
                  cell_word(has_winner ? llm_side_keys[view->cheapest] : NULL, least, UNIT_USD));
    report_usd(report, "saving", "Saving on the other side",
               cost_above(monthly[view->cheapest == LLM_API ? LLM_SELF : LLM_API], least));
    report_figure(report, "breakeven", "Self-hosting first wins at",
                  cell_number(llm_breakeven(view->comparison, view->stretches)));
    for (LlmSide side = 0; side < LLM_SIDES; side++) {
        const char *key = llm_side_keys[side];
        const char *title = llm_side_titles[side];
        report_usd(report, report_printf(report, "%s.monthly", key), report_printf(report, "%s, a month", title),
                   monthly[side]);
        report_usd(report, report_printf(report, "%s.per_million", key),
                   report_printf(report, "%s, per 1M %s tokens", title, writes(view) ? "output" : "input"),
                   per_million(view, monthly[side]));
    }
    llm_view_add_setup_figures(view);
    report_usd(report, "caching.saving", "More caching would save", view->caching.saving);
    report_usd(report, "caching.saved", "Caching saves already", view->caching.saved);
    report_usd(report, "batching.saving", "More batching would save", view->batching.saving);
    report_usd(report, "batching.saved", "Batching saves already", view->batching.saved);
}

/* ---- The options ---- */

enum { OPTION, MONTHLY, CHANGE, PER_MILLION, DETAIL };

static void set_costs(const LlmView *view, Row *row, Num monthly) {
    row->cells[MONTHLY] = cell_number(monthly);
    row->cells[PER_MILLION] = cell_number(per_million(view, monthly));
    if (row->role != ROW_CURRENT && view->chosen != LLM_SIDES && llm_can_run(view->comparison, view->chosen))
        row->cells[CHANGE] = cell_number(cost_above(monthly, view->monthly[view->chosen]));
}

static void set_refusal(const LlmView *view, Row *row, Refusal refusal) {
    row->cells[DETAIL] = cell_text(refusal.brief ? refusal.brief : refusal.text);
    row->note = report_printf(view->report, "%s: %s", row->cells[OPTION].text, refusal.text);
}

/* The plan's discount is off the GPUs and not the tokens, which a reader who checks the sums must be told. */
static bool misses_discount(const LlmView *view) {
    const Scope *scope = view->scope;
    Scope settings = {scope->plan, &scope->plan->items[0], scope->month, NULL};
    return scope_number(&settings, PLAN_DISCOUNT).value > 0 && scope_number(scope, LLM_DISCOUNT).value == 0;
}

static void add_side(const LlmView *view, Table *table, LlmSide side) {
    const TokenModel *model = view->comparison->api.model;
    bool can_run = llm_can_run(view->comparison, side);
    Row *row = table_add_named_row(table, row_role(side == view->chosen, !can_run), llm_side_titles[side]);
    row->id = llm_side_keys[side];
    if (!can_run) {
        row->cells[MONTHLY] = cell_number(view->monthly[side]);
        set_refusal(view, row, view->comparison->refusals[side]);
        return;
    }
    set_costs(view, row, view->monthly[side]);
    const char *api = model ? report_printf(view->report, "%s, %s%s", model->label, model->provider_name,
                                            misses_discount(view) ? ", without the plan's discount" : "")
                            : "at your own prices";
    row->cells[DETAIL] = cell_text(side == LLM_API ? api : llm_view_setup_text(view, &view->setup));
    row->note = report_printf(view->report, "%s: %s%s", llm_side_titles[side], row->cells[DETAIL].text,
                              side == view->chosen ? ". It is the line in the forecast." : "");
    row_add_edit(table, row, view->scope->item, LLM_RUN_ON, llm_side_keys[side]);
}

static void add_other_host(const LlmView *view, Table *table) {
    Num monthly;
    const TokenModel *model = llm_view_other_host(view, &monthly);
    if (!model)
        return;
    Row *row = table_add_named_row(table, ROW_PLAIN, report_printf(view->report, "API, %s", model->provider_name));
    row->id = model->name;
    set_costs(view, row, monthly);
    row->cells[DETAIL] = cell_text("the same model; test its answers");
    row->note = report_printf(view->report, "%s: the same model, though it may be served with fewer bits", model->name);
    llm_view_take_model(view, table, row, model);
}

/* `done` is "cached" or "batched", and `condition` what it takes. */
static void add_saving(const LlmView *view, Table *table, const LlmSaving *saving, const char *done,
                       const char *condition) {
    Report *report = view->report;
    Label share = format_rounded(saving->share, UNIT_SHARE, NULL);
    bool is_in_use = scope_number(view->scope, saving->field).value >= saving->share;
    Row *row = table_add_named_row(table, row_role(false, saving->refusal.text || is_in_use),
                                   report_printf(report, "API, %s %s", share.text, done));
    row->id = done;
    if (saving->refusal.text) {
        set_refusal(view, row, saving->refusal);
        return;
    }
    set_costs(view, row, saving->monthly);
    Label amount = report_dollars(report, is_in_use ? saving->saved : saving->saving);
    row->cells[DETAIL] = cell_text(is_in_use ? report_printf(report, "as now: saves %s", amount.text)
                                             : report_printf(report, "saves %s %s", amount.text, condition));
    row->note = report_printf(report, "%s, %s", row->cells[OPTION].text, row->cells[DETAIL].text);
    if (is_in_use)
        return;
    row_add_edit(table, row, view->scope->item, saving->field,
                 label_printf("%s%%", format_plain(saving->share, UNIT_SHARE).text).text);
    llm_view_run_on(view, table, row, LLM_API);
}

static void add_options(const LlmView *view, Table *table) {
    const Column columns[] = {{"option", "Option", .is_text = true},
                              {"monthly", "A month", UNIT_USD},
                              {"change", "Change", UNIT_USD, .with_sign = true, .optional = 1},
                              {"per_million", llm_view_million_title(view), UNIT_USD, .optional = 2},
                              {"setup", "Set-up, or why not", .is_text = true}};
    table_add_columns(table, columns, G_N_ELEMENTS(columns));
    add_side(view, table, view->cheapest == LLM_SELF ? LLM_SELF : LLM_API);
    add_side(view, table, view->cheapest == LLM_SELF ? LLM_API : LLM_SELF);
    table->chart = llm_view_volume_chart(view);
    if (!llm_can_run(view->comparison, LLM_API))
        return;
    add_other_host(view, table);
    add_saving(view, table, &view->caching, "cached", "if prompts start alike");
    add_saving(view, table, &view->batching, "batched", "if answers can wait a day");
}

static void look_ahead(LlmView *view, const Request *request) {
    view->outlook = llm_outlook(view->comparison);
    view->best = view->outlook.cheapest == LLM_SIDES ? view->cheapest : view->outlook.cheapest;
    view->switching = (LlmSwitch){NAN};
    if (request->ledger && !request->wants_no_notes && llm_view_is_on_dearer_side(view))
        view->switching = llm_switch(request->item, view->best, request->ledger);
}

static bool build(Report *report, const Request *request, GError **error) {
    static const struct {
        const char *name, *title;
        void (*add)(const LlmView *view, Table *table);
    } tables[] = {{"options", "Options", add_options},
                  {"models", "API models", llm_view_add_models},
                  {"setups", "Set-ups", llm_view_add_setups},
                  {"latency", "Cost by latency", llm_view_add_latencies},
                  {"ranges", "Winner by volume", llm_view_add_ranges},
                  {"tokens", "The API's bill", llm_view_add_tokens}};
    Scope scope = scope_start(request->plan, request->item, report->trace);
    if (!llm_check(&scope, error))
        return false;
    g_autoptr(LlmComparison) comparison = llm_open(&scope, report->arena);
    g_autoptr(GArray) stretches = llm_stretches(comparison);
    double requests = comparison->requests.value;
    LlmView view = {.report = report,
                    .comparison = comparison,
                    .scope = &scope,
                    .cheapest = llm_cheapest(comparison, requests),
                    .chosen = llm_chosen(comparison),
                    .caching = llm_caching(comparison),
                    .batching = llm_batching(comparison),
                    .stretches = stretches};
    for (LlmSide side = 0; side < LLM_SIDES; side++)
        view.monthly[side] = llm_cost(comparison, side, comparison->requests);
    if (llm_can_run(comparison, LLM_SELF))
        view.setup = hosting_setup(&comparison->hosting, requests);
    while (view.here + 1 < (int)stretches->len && llm_view_stretch(&view, view.here + 1)->from <= requests)
        view.here++;
    look_ahead(&view, request);
    report->title = "API or self-host?";
    report->subtitle = request->item->name;
    report->verdict = llm_view_verdict(&view);
    add_figures(&view);
    llm_view_add_notes(&view);
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        Table *table = report_table(report, tables[i].name, tables[i].title);
        if (table)
            tables[i].add(&view, table);
    }
    report_figures_table(report);
    return true;
}

const Screen llm_screen = {"llm", "A language model: API or self-host?", &llm_kind, .build = build,
                           .example = "[llm Assistant]\nrequests = 5M\ninput_tokens = 2000\noutput_tokens = 500\n"
                                      "model = bedrock/meta.llama3-3-70b-instruct-v1:0\nprecision = fp8\n"
                                      "growth = 10% a month\n"};

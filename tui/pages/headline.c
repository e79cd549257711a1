#include "tui/pages/headline.h"

#include <string.h>

#include "core/base/cost.h"
#include "core/base/text.h"
#include "core/plan/settings.h"
#include "screens/plan/forecast/forecast.h"
#include "screens/report/headline_amount.h"

/* Under a what-if the change is from the base plan; otherwise it is since the last save. */
static Num total_before(const App *app) {
    const Scenario *before = app->session->yardstick;
    /* A new plan has never been saved. */
    if (before && !app->session->path && !app->session->whatif && !plan_has_items(before->plan))
        return num(NAN);
    if (!before || strcmp(plan_currency(before->plan), plan_currency(app_plan(app))) != 0)
        return num(NAN);
    return ledger_total(before->ledger, forecast_view(app_plan(app)));
}

static Label headline_money(const App *app, Num amount, double budget) {
    return num_known(amount) ? headline_amount(amount, budget, plan_currency(app_plan(app))) : app_money(app, amount);
}

static void draw_total(App *app, Num total, double budget, Rect line) {
    int months = app_plan(app)->months;
    Label amount = headline_money(app, total, budget);
    const char *basis = forecast_view(app_plan(app)) == VIEW_CASH ? " cash" : "";
    Label span = months == 12 ? label_printf("%s a year", basis) : label_printf("%s in %d mo", basis, months);
    canvas_write(&app->canvas, &line, amount.text, num_known(total) ? LOOK_ACCENT : LOOK_BAD);
    canvas_write(&app->canvas, &line, num_known(total) ? span.text : "", LOOK_PLAIN);
    rect_cut_left(&line, 1);
    Num before = total_before(app);
    double change = cost_above(total, before).value;
    if (!(fabs(change) >= 0.005))
        return;
    Label delta = label_printf("%s %s", change > 0 ? "▲" : "▼", headline_money(app, num(fabs(change)), NAN).text);
    const char *since = app->session->whatif ? " on base" : " since saved";
    Label percent = format_styled(cost_share(num(change), before).value, (Style){UNIT_SHARE, 1, .with_sign = true});
    Label share = before.value > 0 ? label_printf(" (%s)", percent.text) : (Label){""};
    Label forms[] = {label_printf("%s%s%s", delta.text, share.text, since),
                     label_printf("%s%s", delta.text, share.text), delta};
    size_t form = 0;
    while (form + 1 < G_N_ELEMENTS(forms) && text_width(forms[form].text) > line.width)
        form++;
    canvas_text_right(&app->canvas, line.x, line.y, line.width, forms[form].text, change > 0 ? LOOK_BAD : LOOK_GOOD);
}

void headline_draw(App *app, const Report *forecast, Rect *rect) {
    Num total = report_number(forecast, forecast_total_name(forecast_view(app_plan(app))));
    draw_total(app, total, report_number(forecast, "budget").value, rect_padded(rect_cut_top(rect, 1)));
    double over = report_number(forecast, "over_budget").value;
    Num idle = report_number(forecast, "idle");
    if (isnan(over) && !(idle.value > 0))
        return;
    Rect line = rect_padded(rect_cut_top(rect, 1));
    if (!isnan(over)) {
        Label budget =
            label_printf("%s %s budget", headline_money(app, num(fabs(over)), NAN).text, over > 0 ? "over" : "under");
        const char *month = report_find_figure(forecast, "budget_runs_out", NULL)->cell.text;
        if (over > 0 && line.width > 70 && month)
            budget = label_printf("%s, which runs out in %s", budget.text, month);
        canvas_write(&app->canvas, &line, budget.text, over > 0 ? LOOK_BAD : LOOK_GOOD);
        rect_cut_left(&line, 1);
    }
    if (idle.value > 0)
        canvas_text_right(&app->canvas, line.x, line.y, line.width,
                          label_printf("%s idle", headline_money(app, idle, NAN).text).text, LOOK_PLAIN);
}

/* "Mar–Apr 2027": from its first month with a cost to its last. */
static Label months_with_cost(const Ledger *ledger, View view, int line) {
    int first = -1;
    int last = -1;
    for (int month = 0; month < ledger->months; month++) {
        if (ledger_posting(ledger, line, month)->cents[view] == 0)
            continue;
        first = first < 0 ? month : first;
        last = month;
    }
    return first < 0 ? (Label){""} : month_span_name(ledger->plan->start + first, ledger->plan->start + last);
}

/* How much of an item is idle, or else what its terms save. */
static Label remark_on(const App *app, const Ledger *ledger, int line) {
    Num saved = cost_change(ledger_line_sum(ledger, VIEW_LIST, line, 0, ledger->months),
                            ledger_line_sum(ledger, VIEW_AMORTIZED, line, 0, ledger->months));
    Num idle = ledger_line_sum(ledger, VIEW_IDLE, line, 0, ledger->months);
    if (forecast_view(app_plan(app)) != VIEW_AMORTIZED)
        return (Label){""};
    if (idle.value >= 1)
        return label_printf("%s of that is idle.", app_money(app, idle).text);
    if (saved.value >= 1)
        return label_printf("That is %s below the list price.", app_money(app, saved).text);
    return (Label){""};
}

void headline_draw_item(App *app, SectionId item, Rect *rect) {
    const Ledger *ledger = session_scenario(app->session)->ledger;
    View view = forecast_view(app_plan(app));
    Rect strip = rect_padded(rect_cut_top(rect, 1));
    Rect below = rect_padded(rect_cut_top(rect, rect->height > 20 ? 2 : 0));
    int line = ledger_find_line(ledger, item);
    if (!item || line < 0 || strip.height == 0)
        return;
    Num amount = ledger_line_sum(ledger, view, line, 0, ledger->months);
    Num share = cost_share(amount, ledger_total(ledger, view));
    Label months = months_with_cost(ledger, view, line);
    Label words = label_printf(" %s", app_money(app, amount).text);
    if (num_known(share) && *months.text) {
        words = label_printf("%s, %s", words.text, format_styled(share.value, (Style){UNIT_SHARE, 1}).text);
        Label whole = label_printf("%s of the total, %s", words.text, months.text);
        if (text_width(ledger->lines[line].name) + text_width(whole.text) <= strip.width)
            words = whole;
    }
    rect_cut_left(&strip, canvas_text(&app->canvas, strip.x, strip.y, strip.width - text_width(words.text),
                                      ledger->lines[line].name, LOOK_STRONG));
    canvas_write(&app->canvas, &strip, words.text, LOOK_PLAIN);
    if (below.height)
        canvas_write(&app->canvas, &below, remark_on(app, ledger, line).text, LOOK_MUTED);
}

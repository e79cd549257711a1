#include "core/billing/adjustments.h"

#include "core/billing/overlay.h"
#include "core/billing/support.h"
#include "core/plan/settings.h"

static const struct {
    int field;
    const char *name;
} adjustments[ADJUSTMENT_COUNT] = {
    [ADJUSTMENT_SUPPORT] = {PLAN_SUPPORT, "Support fee"},
    [ADJUSTMENT_SHORTFALL] = {PLAN_MINIMUM_SPEND, "Spend shortfall"},
    [ADJUSTMENT_CREDITS] = {PLAN_CREDITS, "Credits"},
    [ADJUSTMENT_TAX] = {PLAN_TAX, "Tax"},
    [ADJUSTMENT_CONTINGENCY] = {PLAN_CONTINGENCY, "Contingency"},
};

/* What carries from month to month, in the display currency. It enters a formula by value, or every explanation would
 * hold the whole history. */
typedef struct {
    Num spent_this_year;
    Num credits_used; /* in the currency that they were granted in, since the exchange rate may move */
} Running;

void adjustments_list(Ledger *ledger, bool all) {
    const Item *settings = &ledger->plan->items[0];
    for (Adjustment adjustment = 0; adjustment < ADJUSTMENT_COUNT; adjustment++) {
        const Value *value = &settings->values[adjustments[adjustment].field];
        bool is_banded = adjustment == ADJUSTMENT_SUPPORT && plan_has_support_plan(ledger->plan);
        bool is_billed = ledger->overlay && ledger->plan->gone->is_named[adjustments[adjustment].field];
        if (ledger->overlay)
            ledger->overlay->slots[ledger->line_count] = adjustments[adjustment].field;
        if (all || is_banded || is_billed || value->count > 1 || (value->steps->typed && value->steps->present))
            ledger->lines[ledger->line_count++] = (Line){.adjustment = adjustment,
                                                         .kind = plan_kind.key,
                                                         .key = plan_kind.fields[adjustments[adjustment].field].key,
                                                         .name = adjustments[adjustment].name};
    }
}

/* What the months before the plan have left. */
static Running opening(const Ledger *ledger) {
    Scope scope = scope_start(ledger->plan, &ledger->plan->items[0], NULL);
    return (Running){plan_displayed(&scope, scope_number(&scope, PLAN_MINIMUM_SPENT)),
                     scope_number(&scope, PLAN_CREDITS_USED)};
}

/* The month's place in its year of the minimum spend, from 0 to 11. */
static int month_of_contract(const Scope *scope) {
    Month first = scope_has(scope, PLAN_MINIMUM_FROM) ? scope_index(scope, PLAN_MINIMUM_FROM) : scope->plan->start;
    return (scope->month - first % 12 + 12) % 12;
}

static Num shortfall(const Scope *scope, Num due, Running *running) {
    int month = month_of_contract(scope);
    Num earlier = month ? num_carried(running->spent_this_year, UNIT_MONEY, "spent earlier in the plan year") : num(0);
    running->spent_this_year = num_add(earlier, due);
    if (month != 11)
        return num(0);
    return num_max(num_sub(plan_displayed(scope, scope_number(scope, PLAN_MINIMUM_SPEND)), running->spent_this_year),
                   num(0));
}

/* What one unit of the credits is worth in the plan's currency. */
static Num credit_rate(const Scope *scope) {
    return scope_step(scope, PLAN_CREDITS)->currency ? num(1) : scope_number(scope, PLAN_FX);
}

static Num credits_carried(const Scope *scope, const Running *running) {
    Unit unit = scope_step(scope, PLAN_CREDITS)->currency ? UNIT_MONEY : UNIT_USD;
    return num_carried(running->credits_used, unit, "credits used so far");
}

static Num credit(const Scope *scope, Num due, Running *running) {
    if (scope_has(scope, PLAN_CREDITS_EXPIRE) && scope->month > scope_index(scope, PLAN_CREDITS_EXPIRE))
        return num(0);
    Num rate = credit_rate(scope);
    Num earlier = credits_carried(scope, running);
    Num left = num_sub(scope_step_as_typed(scope, PLAN_CREDITS, scope_step(scope, PLAN_CREDITS)), earlier);
    /* A bill may show more credits than the plan knows of. */
    if (scope->plan->billed || scope_has(scope, PLAN_CREDITS_USED))
        left = num_max(left, num(0));
    Num used = num_cents(num_min(num_mul(left, rate), num_max(due, num(0))));
    running->credits_used = num_add(earlier, num_div(used, rate));
    return num_mul(num(-1), used);
}

static Num adjustment_amount(const Scope *scope, Adjustment adjustment, Num due, Running *running) {
    if (adjustment == ADJUSTMENT_SHORTFALL)
        return shortfall(scope, due, running);
    if (adjustment == ADJUSTMENT_CREDITS)
        return credit(scope, due, running);
    return num_mul(due, scope_number(scope, adjustments[adjustment].field));
}

/* The lines above `line` in one month, given those above the line before it. */
static Num due_above(const Ledger *ledger, View view, int line, int month, Num earlier) {
    if (ledger->trace || line == ledger->item_count)
        return num_named(ledger_month_sum(ledger, view, line, month), UNIT_MONEY, "charges before it");
    const Posting *posting = ledger_posting(ledger, line - 1, month);
    earlier.value = money_usd(money_cents(earlier.value) + posting->cents[view]);
    return earlier;
}

static Num part_amount(const Ledger *ledger, View view, int line, int month, const OutsidePart *part,
                       const char *what) {
    if (!part)
        return num(0);
    if (part->is_whole)
        return ledger_line_sum(ledger, view, line, month, 1);
    const Line *named = &ledger->lines[line];
    Num amount = num_cents(part->amounts[view]);
    const char *label = ledger->trace ? arena_printf(ledger->trace, "%s, %s", named->name, what) : NULL;
    return num_named(amount, UNIT_MONEY, label);
}

/* The part of `due` that AWS bills. No line before `first_outside` is from anyone else. */
static Num due_to_aws(const Ledger *ledger, View view, int first_outside, int month, Num due) {
    if (first_outside == ledger->item_count)
        return due;
    for (int line = first_outside; line < ledger->item_count; line++) {
        const OutsidePart *part = ledger_posting(ledger, line, month)->outside;
        if (part)
            due = num_sub(due, part_amount(ledger, view, line, month, part, "outside AWS"));
    }
    return num_named(num_cents(due), UNIT_MONEY, "AWS charges before it");
}

static void add_cash(Ledger *ledger, const OutsidePart **part, const Charge *charge) {
    OutsidePart *sum = ARENA_NEW(ledger->arena, OutsidePart, 1);
    sum->amounts[VIEW_CASH] = num_add(*part ? (*part)->amounts[VIEW_CASH] : num(0), charge->amounts[VIEW_CASH]);
    *part = sum;
}

void adjustments_note_support(Ledger *ledger, int line, int month, const UsageList *list, const Charge *charges) {
    Posting *posting = ledger_posting(ledger, line, month);
    for (int i = 0; i < list->count; i++) {
        const Usage *usage = &list->lines[i];
        if (!usage_has_term(usage, TERM_SPEND) || usage_has_term(usage, TERM_DISCOUNT))
            continue;
        add_cash(ledger, &posting->undiscounted, &charges[i]);
        if (!usage_has_term(usage, TERM_CREDITS))
            add_cash(ledger, &posting->marketplace, &charges[i]);
    }
}

static Num cash_to_aws(const Ledger *ledger, int first_outside, int month) {
    Num cash = num_named(ledger_month_sum(ledger, VIEW_CASH, ledger->item_count, month), UNIT_MONEY, "the items' cash");
    return due_to_aws(ledger, VIEW_CASH, first_outside, month, cash);
}

/* A support plan's fee is one invoice in either view. It goes by what AWS charges in the month, upfront fees included,
 * before the discount and without Marketplace. */
static Num banded_support(const Ledger *ledger, const Scope *scope, int first_outside) {
    int month = scope->month - scope->plan->start;
    Num undiscounted = num(0);
    Num marketplace = num(0);
    for (int line = 0; line < ledger->item_count; line++) {
        const Posting *posting = ledger_posting(ledger, line, month);
        if (!posting->undiscounted)
            continue;
        undiscounted =
            num_add(undiscounted, part_amount(ledger, VIEW_CASH, line, month, posting->undiscounted, "not discounted"));
        marketplace =
            num_add(marketplace, part_amount(ledger, VIEW_CASH, line, month, posting->marketplace, "Marketplace"));
    }
    Num discounted = num_sub(cash_to_aws(ledger, first_outside, month), undiscounted);
    Num listed = num_div(discounted, num_one_minus(scope_number(scope, PLAN_DISCOUNT)));
    Num charges = num_div(num_sub(num_add(listed, undiscounted), marketplace), scope_number(scope, PLAN_FX));
    charges = num_named(charges, UNIT_USD, "AWS charges before discounts");
    return plan_displayed(scope, support_fee(scope_index(scope, PLAN_SUPPORT_PLAN), charges, scope->trace));
}

static bool has_banded_support(const Scope *scope, Adjustment adjustment) {
    return adjustment == ADJUSTMENT_SUPPORT && scope_has(scope, PLAN_SUPPORT_PLAN);
}

static bool takes_credits(const Scope *scope, Adjustment adjustment) {
    return !has_banded_support(scope, adjustment) || support_takes_credits(scope_index(scope, PLAN_SUPPORT_PLAN));
}

/* What the credits on `line` may pay. The items count as cash in either view, since usage that a fee paid for leaves
 * nothing to credit; so the views agree over a term. */
static Num creditable(const Ledger *ledger, const Scope *scope, View view, int first_outside, int line) {
    int month = scope->month - scope->plan->start;
    Num due = cash_to_aws(ledger, first_outside, month);
    for (int item = 0; item < ledger->item_count; item++) {
        const OutsidePart *part = ledger_posting(ledger, item, month)->uncredited;
        if (part)
            due = num_sub(due, part_amount(ledger, VIEW_CASH, item, month, part, "upfront or Marketplace"));
    }
    for (int above = ledger->item_count; above < line; above++)
        if (takes_credits(scope, ledger->lines[above].adjustment))
            due = num_add(due, ledger_line_sum(ledger, view, above, month, 1));
    return num_named(num_cents(due), UNIT_MONEY, "charges that credits may pay");
}

/* Lays a month's bill over its forecast, and carries on from what was billed. `before` is as the month began. */
static void follow_bill(Ledger *ledger, const Scope *scope, View view, Running before, Running *running) {
    int month = scope->month - scope->plan->start;
    overlay_month(ledger, view, month);
    double earlier = month_of_contract(scope) ? before.spent_this_year.value : 0;
    double spent = (running->spent_this_year.value - earlier) * billed_month_left(plan_billed(scope->plan, month));
    for (int line = 0; line < ledger->line_count; line++) {
        const Line *entry = &ledger->lines[line];
        if (entry->item || entry->adjustment < ADJUSTMENT_SHORTFALL)
            spent += money_usd(overlay_amount(ledger, line, month)->actual[view]);
        else if (entry->adjustment == ADJUSTMENT_CREDITS)
            running->credits_used = num_sub(credits_carried(scope, &before),
                                            num_div(ledger_line_sum(ledger, view, line, month, 1), credit_rate(scope)));
    }
    running->spent_this_year = num(earlier + spent);
}

void adjustments_apply(Ledger *ledger, bool with_actuals) {
    int first_outside = 0;
    while (first_outside < ledger->item_count && !ledger->lines[first_outside].has_outside)
        first_outside++;
    ledger->carried = ARENA_NEW(ledger->arena, Carried, ledger->months);
    for (View view = VIEW_AMORTIZED; view <= MIN(VIEW_CASH, ledger->last_view); view++) {
        Running running = opening(ledger);
        for (int month = 0; month < ledger->months; month++) {
            Scope scope = {ledger->plan, &ledger->plan->items[0], ledger->plan->start + month, ledger->trace};
            Running before = running;
            Num due = num(0);
            for (int line = ledger->item_count; line < ledger->line_count; line++) {
                Adjustment adjustment = ledger->lines[line].adjustment;
                due = due_above(ledger, view, line, month, due);
                if (has_banded_support(&scope, adjustment)) {
                    ledger_post(ledger, line, month, view, banded_support(ledger, &scope, first_outside));
                    continue;
                }
                Num base = adjustment < ADJUSTMENT_TAX ? due_to_aws(ledger, view, first_outside, month, due) : due;
                if (adjustment == ADJUSTMENT_CREDITS &&
                    (ledger->has_uncredited || !takes_credits(&scope, ADJUSTMENT_SUPPORT)))
                    base = creditable(ledger, &scope, view, first_outside, line);
                /* A shortfall is one invoice, measured on amortized spend, whichever way it is viewed. */
                bool is_invoiced = adjustment == ADJUSTMENT_SHORTFALL && view == VIEW_CASH;
                Num amount = is_invoiced ? ledger_line_sum(ledger, VIEW_AMORTIZED, line, month, 1)
                                         : adjustment_amount(&scope, adjustment, base, &running);
                ledger_post(ledger, line, month, view, amount);
            }
            if (with_actuals && plan_billed(ledger->plan, month))
                follow_bill(ledger, &scope, view, before, &running);
            if (view == VIEW_AMORTIZED)
                ledger->carried[month] = (Carried){running.credits_used.value, running.spent_this_year.value};
        }
    }
}

/* `line_count` if the plan has none. */
static int line_of(const Ledger *ledger, Adjustment adjustment) {
    int line = ledger->item_count;
    while (line < ledger->line_count && ledger->lines[line].adjustment != adjustment)
        line++;
    return line;
}

MinimumUse adjustments_minimum_use(const Ledger *ledger, int month) {
    if (line_of(ledger, ADJUSTMENT_SHORTFALL) == ledger->line_count)
        return (MinimumUse){0};
    Scope scope = {ledger->plan, &ledger->plan->items[0], ledger->plan->start + month};
    return (MinimumUse){month_of_contract(&scope), scope_number(&scope, PLAN_MINIMUM_SPEND).value,
                        ledger->carried[month].spent_this_year / scope_number(&scope, PLAN_FX).value};
}

CreditUse adjustments_credit_use(const Ledger *ledger, int month) {
    int line = line_of(ledger, ADJUSTMENT_CREDITS);
    if (line == ledger->line_count)
        return (CreditUse){0};
    Scope scope = {ledger->plan, &ledger->plan->items[0], ledger->plan->start + month};
    double fx = scope_number(&scope, PLAN_FX).value;
    double granted = scope_step_as_typed(&scope, PLAN_CREDITS, scope_step(&scope, PLAN_CREDITS)).value;
    return (CreditUse){creditable(ledger, &scope, VIEW_CASH, 0, line).value / fx,
                       -ledger_line_sum(ledger, VIEW_CASH, line, month, 1).value / fx,
                       (granted - ledger->carried[month].credits_used) * credit_rate(&scope).value / fx};
}

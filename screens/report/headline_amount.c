#include "screens/report/headline_amount.h"

#include <math.h>

#include "core/base/estimate_mark.h"
#include "core/base/money.h"

enum { LEAST_FIGURES = 3, MOST_FIGURES = 5, LEAST_SHORTENED = 10000 };

static int side_of(double amount, double budget) {
    return (amount - budget >= 0.5) - (budget - amount >= 0.5);
}

static Label shortened(double value, int figures, const char *currency) {
    static const char *const multiples[] = {"", "k", "M", "B", "T"};
    int power = (int)floor(log10(fabs(value)));
    int multiple = MIN(power / 3, (int)G_N_ELEMENTS(multiples) - 1);
    Style style = {UNIT_MONEY, MAX(figures - 1 - (power - 3 * multiple), 0), .currency = currency};
    return label_printf("%s%s", format_styled(value / pow(1000, multiple), style).text, multiples[multiple]);
}

static Label unmarked(double value, double budget, const char *currency) {
    for (int figures = LEAST_FIGURES; fabs(value) >= LEAST_SHORTENED && figures <= MOST_FIGURES; figures++) {
        double step = pow(10, floor(log10(fabs(value))) + 1 - figures);
        double shown = round_half_away(value / step) * step;
        if (step > 1 && side_of(shown, budget) == side_of(value, budget))
            return shortened(shown, figures, currency);
    }
    return format_styled(value, (Style){UNIT_MONEY, .currency = currency});
}

Label headline_amount(Num amount, double budget, const char *currency) {
    return estimate_mark(unmarked(amount.value, budget, currency), amount.estimated && num_known(amount));
}

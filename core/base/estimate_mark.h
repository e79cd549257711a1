/* The one way to show that a figure is an estimate. */
#pragma once

#include <string.h>

#include "core/base/format.h"

/* ~$500, -~$500, +~5%. The sign leads, as on any other figure, and the amount reads as it does without one. */
static inline Label estimate_mark(Label number, bool is_estimated) {
    int sign = (int)strspn(number.text, "+-");
    return is_estimated ? label_printf("%.*s~%s", sign, number.text, number.text + sign) : number;
}

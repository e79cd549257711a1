#include "tests/bench/limits.h"

#include "tests/bench/bench.h"
#include "tests/bench/race.h"

enum { CAP_SECONDS = 60, CAP_MEGABYTES = 2048, REFUSAL_SECONDS = 5 };

static void try_limit(const char *program, const Limit *limit) {
    g_autofree char *scratch = race_scratch();
    g_autofree char *path = g_build_filename(scratch, "input", NULL);
    const char *command[G_N_ELEMENTS(limit->arguments) + 2] = {program};
    memcpy(command + 1, limit->arguments, sizeof limit->arguments);
    limit->write(path, limit->most);
    Run served = race_run(scratch, command, "", 1);
    Run refused = {0};
    if (limit->refusal) {
        limit->write(path, limit->most + 1);
        refused = race_refusal(scratch, command, limit->refusal);
    }
    bool holds = !isnan(served.seconds) && served.megabytes <= CAP_MEGABYTES && !isnan(refused.seconds) &&
                 refused.processor_seconds <= REFUSAL_SECONDS;
    Label refusal = label_printf("; one more is refused in %.2f s", refused.processor_seconds);
    bench_print(label_printf(limit->what, format_full(limit->most, UNIT_NONE).text).text,
                holds ? served.processor_seconds : NAN, "s", CAP_SECONDS,
                label_printf("of processor, %.0f MB%s", served.megabytes, limit->refusal ? refusal.text : "").text);
    race_remove_tree(scratch);
}

void limits_try(const char *program, const Limit *limits, size_t count) {
    for (size_t i = 0; i < count; i++)
        try_limit(program, &limits[i]);
}

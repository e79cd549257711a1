#include "core/items/training/training.h"

#include "core/items/block.h"
#include "core/items/model_choices.h"
#include "core/plan/doubt.h"
#include "core/plan/settings.h"
#include "core/prices/instance.h"

static const char *const methods[] = {"full", "lora", "qlora", NULL};
static const char *const method_words[] = {"full", "LoRA", "QLoRA"};
static const char *const method_help[] = {"Every weight, with mixed-precision Adam", "Small adapters on frozen weights",
                                          "The same on 4-bit weights", NULL};
static const char *const chips[] = {"any", "nvidia", "trainium", NULL};
static const char *const chip_words[] = {"any", "NVIDIA", "Trainium"};

static const Field fields[TRAINING_FIELD_COUNT] = {
    ITEM_FIELDS,
    [TRAINING_MODEL] = {"model", "Model", "An open model, such as llama-3.1-8b, in place of the parameters.",
                        FIELD_TEXT, .replaces = "parameters", .list_choices = list_open_models},
    [TRAINING_PARAMETERS] = {"parameters", "Parameters", "The size of the model, such as 7B or 350M.", FIELD_NUMBER,
                             .min = 1, .max = 1e15, .step = 1, .initial = "7B"},
    [TRAINING_TOKENS] = {"tokens", "Tokens", "Tokens that one run trains on, over all epochs, such as 1T.",
                         FIELD_NUMBER, FIELD_DEMAND, .min = 1, .max = 1e17, .step = 1, .initial = "10B"},
    [TRAINING_METHOD] = {"method", "Method",
                         "Full training needs 16 bytes a parameter, LoRA just over 2, and QLoRA under 1.", FIELD_CHOICE,
                         .fallback = "full", .choices = methods, .choice_words = method_words,
                         .choice_help = method_help},
    [TRAINING_DEADLINE] = {"deadline", "Deadline", "The days that one run may take, such as 14, 36 h or 3 weeks.",
                           FIELD_NUMBER, FIELD_ABOVE_MIN, UNIT_DAYS, 0, 3650, 1, .unset = "none", .initial = "14 days"},
    [TRAINING_RUNS] = {"runs", "Runs a month", "Runs that start each month. Empty: one run, in its first month.",
                       FIELD_NUMBER, .max = 1e6, .step = 1, .unset = "just once"},
    [TRAINING_EVERY] = {"every", "Months apart", "Starts its runs only every so many months: 3 is quarterly.",
                        FIELD_NUMBER, FIELD_WHOLE | FIELD_FIXED | FIELD_CERTAIN, UNIT_MONTHS, 1, PLAN_MOST_MONTHS, 1},
    [TRAINING_INSTANCE] = {"instance", "Instance", "An instance type, or auto: the cheapest that fits and is in time.",
                           FIELD_INSTANCE, FIELD_AUTO | FIELD_TAKES_ML, .fallback = "auto", .role = ROLE_INSTANCE},
    [TRAINING_COUNT] = {"count", "Instances", "Instances in the cluster. Empty: the fewest that fit and are in time.",
                        FIELD_NUMBER, FIELD_WHOLE, .min = 1, .max = 1e5, .step = 1, .unset = "fewest"},
    [TRAINING_PRICING] = {"pricing", "Pricing", "One pricing option or a mix. Spot is costed net of lost work.",
                          FIELD_MIX, .fallback = "on-demand", .role = ROLE_PRICING},
    BUYING_FIELDS(TRAINING_PRICING),
    [TRAINING_CHIPS] = {"chips", "Chips", "What the code runs on; Trainium needs a port to the Neuron SDK.",
                        FIELD_CHOICE, .fallback = "any", .choices = chips, .choice_words = chip_words},
    [TRAINING_ACTIVE_PARAMETERS] = {"active_parameters", "Active params",
                                    "In a mixture of experts, the parameters that one token passes through.",
                                    FIELD_NUMBER, .min = 1, .max = 1e15, .step = 1, .unset = "all, or the model's"},
    [TRAINING_HOURS] = {"hours", "Measured hours", "A real run's time from start to finish, in place of tokens.",
                        FIELD_NUMBER, FIELD_DEMAND, .unit = UNIT_HOURS, .min = 0.001, .max = LONGEST_RUN_HOURS,
                        .step = 1, .replaces = "tokens"},
    [TRAINING_SIZED_ON] = {"sized_on", "Measured on", "The instance type that those hours were measured on.",
                           FIELD_INSTANCE, FIELD_TAKES_ML, .role = ROLE_SIZED_ON},
    [TRAINING_SIZED_COUNT] = {"sized_count", "Measured count", "How many instances the measured run had.", FIELD_NUMBER,
                              FIELD_WHOLE | FIELD_CERTAIN, .min = 1, .max = 1e5, .step = 1, .fallback = "1"},
    [TRAINING_EFFICIENCY] = {"efficiency", "Efficiency",
                             "The share of peak TFLOPS that one instance reaches, on any chip.", FIELD_NUMBER,
                             .unit = UNIT_SHARE, .min = 0.001, .max = 1, .step = 0.05, .unset = "the chip's"},
    [TRAINING_ASSUMED_EFFICIENCY] = {"assumed_efficiency", "If unmeasured",
                                     "The benchmark efficiency assumed for a chip that has none of its own.",
                                     FIELD_NUMBER, .unit = UNIT_SHARE, .min = 0.001, .max = 1, .step = 0.05,
                                     .fallback = "35%"},
    [TRAINING_OVERHEAD] = {"overhead", "Overhead",
                           "How much longer a whole run takes than the chip's benchmark. Unused with efficiency.",
                           FIELD_NUMBER, FIELD_INCREASE, UNIT_SHARE, .max = 10, .step = 0.05, .fallback = "40%"},
    [TRAINING_SCALING_LOSS] = {"scaling_loss", "Scaling loss",
                               "The speed that each instance loses whenever their number doubles.", FIELD_NUMBER,
                               .unit = UNIT_SHARE, .max = 0.45, .step = 0.005, .fallback = "1.6%"},
    [TRAINING_MAX_GPUS] = {"max_gpus", "Most devices", "The largest cluster to consider, in GPUs or Trainium chips.",
                           FIELD_NUMBER, FIELD_WHOLE | FIELD_CERTAIN, .min = 1, .max = 1e5, .step = 8,
                           .fallback = "512"},
    [TRAINING_MIN_NETWORK] = {"min_network", "Least network",
                              "Baseline Gbit/s that a type needs to be used several at a time.", FIELD_NUMBER,
                              FIELD_CERTAIN, .max = 1e5, .step = 25, .fallback = "100"},
    [TRAINING_TRAINABLE] = {"trainable", "LoRA trains", "The size of LoRA's adapters, as a share of the parameters.",
                            FIELD_NUMBER, .unit = UNIT_SHARE, .max = 1, .step = 0.005, .fallback = "1%"},
    [TRAINING_ACTIVATIONS] = {"activations", "Activations",
                              "Memory for activations and buffers, on top of the model's state.", FIELD_NUMBER,
                              .unit = UNIT_SHARE, .max = 100, .step = 0.1, .fallback = "20%"},
    [TRAINING_GPU_MEMORY_TOTAL] = {"gpu_memory_total", "GPU memory, all",
                                   "GB that the run needs over all its devices, if you know it.", FIELD_NUMBER,
                                   FIELD_ABOVE_MIN, UNIT_GB, 0, 1e9, 8, .unset = "worked out"},
    [TRAINING_INTERRUPTIBLE] = {"interruptible", "Interruptible",
                                "It can resume from a checkpoint, so advice may move it to spot.", FIELD_SWITCH,
                                .fallback = "no", .role = ROLE_INTERRUPTIBLE},
    [TRAINING_INTERRUPTIONS] = {"interruptions", "Interruptions",
                                "How often one spot instance is reclaimed: 100% is once a month.", FIELD_NUMBER,
                                .unit = UNIT_SHARE, .max = 1000, .step = 0.05, .unset = "book's, or 20%"},
    [TRAINING_CHECKPOINT_INTERVAL] = {"checkpoint_interval", "Checkpoint every",
                                      "Work between checkpoints on spot, such as 30 min or 4 h.", FIELD_NUMBER,
                                      .unit = UNIT_HOURS, .min = 0.001, .max = LONGEST_RUN_HOURS, .step = 0.5,
                                      .unset = "the best"},
    [TRAINING_CHECKPOINT_TIME] = {"checkpoint_time", "Checkpoint takes",
                                  "How long writing one stops the training, such as 90 s or 3 min.", FIELD_NUMBER,
                                  .unit = UNIT_HOURS, .min = 0.0001, .max = 24, .step = 0.05, .fallback = "3 min"},
    [TRAINING_RESTART_TIME] = {"restart_time", "Restart takes",
                               "Paid time to replace an instance and load a checkpoint, such as 15 min.", FIELD_NUMBER,
                               .unit = UNIT_HOURS, .max = 240, .step = 0.25, .fallback = "15 min",
                               .role = ROLE_RESTART_TIME},
};

/* `to` ends the starts and not the runs, and a draw or a swing can move a run's end to any month. */
static bool prepare(const Plan *plan, Item *item, GError **error) {
    item->last = MONTH_LATEST;
    item->changes = EVERY_MONTH;
    return true;
}

static void review_dates(const Scope *scope, Arena *arena, Notes *notes) {
    Month ends = MONTH_EARLIEST;
    Num overrun = training_overrun(scope, arena, &ends);
    if (overrun.value > 0)
        notes_add(notes, NOTE_WARNING, scope->item, ITEM_TO, "it runs to %s, so %s%s falls after the plan's end",
                  month_name(ends).text, overrun.estimated ? "~" : "",
                  format_rounded(plan_displayed(scope, overrun).value, UNIT_LOCAL, plan_currency(scope->plan)).text);
    else if (ends != MONTH_EARLIEST && ends < scope->plan->start)
        notes_add(notes, NOTE_WARNING, scope->item, ITEM_FROM,
                  "it ends in %s, before the plan, so it costs nothing here", month_name(ends).text);
    if (!training_repeats(scope) && scope_number(scope, ITEM_GROWTH).value != 0 &&
        notes_want_remarks(notes, scope->item))
        notes_add(notes, NOTE_REMARK, scope->item, ITEM_GROWTH, "growth adds runs, and a one-off has none to add to");
}

static void review_inputs(const Training *training, Notes *notes) {
    const Scope *scope = &training->scope;
    if (compute_term_share(scope_step(scope, TRAINING_PRICING)->portions) > 0)
        notes_add(notes, NOTE_WARNING, scope->item, TRAINING_PRICING,
                  "reserved hours are paid between runs too" REMEDY "; a [commitment] costs that truly");
    if (training->sized_on && (scope_has(scope, TRAINING_TOKENS) || scope_has(scope, TRAINING_EFFICIENCY)))
        notes_add(notes, NOTE_WARNING, scope->item, TRAINING_HOURS,
                  "the measured hours size it, so tokens and efficiency do not count");
    if (!training->sized_on && scope_has(scope, TRAINING_SIZED_ON))
        notes_add(notes, NOTE_WARNING, scope->item, TRAINING_SIZED_ON, "sized_on counts only with measured hours");
    if (!training_is_calibrated(training) && scope_has(scope, TRAINING_OVERHEAD))
        notes_add(notes, NOTE_WARNING, scope->item, TRAINING_OVERHEAD,
                  "overhead does not count beside measured hours or a typed efficiency");
    int typed_size = scope_has(scope, TRAINING_PARAMETERS) ? TRAINING_PARAMETERS : TRAINING_ACTIVE_PARAMETERS;
    if (scope_has(scope, TRAINING_MODEL) && scope_has(scope, typed_size))
        notes_add(notes, NOTE_WARNING, scope->item, typed_size, "the model has %s parameters, so this does not count",
                  format_compact(training_parameters(scope).value, UNIT_NONE).text);
    if (training_is_calibrated(training) && notes_want_remarks(notes, scope->item) &&
        (scope_index(scope, TRAINING_METHOD) != METHOD_FULL ||
         training_active_parameters(scope).value < training_parameters(scope).value))
        notes_add(notes, NOTE_REMARK, scope->item, TRAINING_EFFICIENCY,
                  "its speed is that of dense models trained in full" REMEDY "; time a short run");
}

static void review_cluster(const Training *training, ClusterChoice chosen, Notes *notes) {
    const Item *item = training->scope.item;
    const Instance *instance = chosen.cluster.instance;
    if (chosen.fit == FIT_LATE) {
        g_autofree char *reason = fit_reason(training, &chosen);
        notes_add(notes, NOTE_WARNING, item, TRAINING_DEADLINE, "%s", reason);
    }
    if (chosen.cluster.count > 1 && !training_can_span(training, instance)) {
        chosen.fit = FIT_SLOW_NETWORK;
        g_autofree char *reason = fit_reason(training, &chosen);
        notes_add(notes, NOTE_WARNING, item, TRAINING_COUNT, "it may run far slower: %s", reason);
    }
    Buyer buyer = training_buyer(&training->scope);
    if (buying_is_quoted(buyer) || item->section->has_lapsed_quote || buying_platform(buyer) != PLATFORM_EC2)
        buying_review(buyer, instance, notes);
    if (!notes_want_remarks(notes, item))
        return;
    if (training->is_block)
        notes_add(notes, NOTE_REMARK, item, TRAINING_PRICING, "a run takes %s, and its block is booked for %.0f",
                  format_rounded(chosen.hours / HOURS_A_DAY, UNIT_DAYS, NULL).text,
                  block_days_booked(chosen.hours / HOURS_A_DAY));
    Num efficiency = training_efficiency(training, instance);
    if (efficiency.estimated)
        notes_add(notes, NOTE_REMARK, item, TRAINING_EFFICIENCY, "%s efficiency on %s is assumed (~), not measured",
                  format_rounded(efficiency.value, UNIT_SHARE, NULL).text, instance->accelerator);
    if (instance_is_trainium(instance) && !(training->sized_on && instance_is_trainium(training->sized_on)))
        notes_add(notes, NOTE_REMARK, item, TRAINING_CHIPS,
                  "porting it to Trainium is not costed" REMEDY "; chips = nvidia rules that out");
    Num interruptions = training_interruptions(training, instance);
    if (training->spot_share > 0 && interruptions.estimated)
        notes_add(notes, NOTE_REMARK, item, TRAINING_INTERRUPTIONS, "spot is taken to reclaim ~%s of instances a month",
                  format_rounded(interruptions.value, UNIT_SHARE, NULL).text);
}

static void review(const Scope *scope, Notes *notes) {
    g_autoptr(Arena) arena = arena_new();
    Scope first = training_scope(scope->plan, scope->item, NULL);
    Training training;
    review_dates(scope, arena, notes);
    if (!training_read(training_repeats(scope) ? scope : &first, &training, NULL))
        return;
    review_inputs(&training, notes);
    ClusterChoice chosen = training_chosen(&training, arena);
    if (training_check(&training, &chosen, NULL))
        review_cluster(&training, chosen, notes);
}

static Label summary(const Scope *scope) {
    if (scope_has(scope, TRAINING_HOURS))
        return label_printf("%s a run", format_compact(scope_number(scope, TRAINING_HOURS).value, UNIT_HOURS).text);
    return label_printf("%s × %s", format_compact(training_parameters(scope).value, UNIT_NONE).text,
                        format_compact(scope_number(scope, TRAINING_TOKENS).value, UNIT_NONE).text);
}

/* Without a deadline the run may take no longer than now: slowing it could push cost past the horizon and pass for a
 * saving. */
static bool suggest(const Scope *scope, Arena *arena, Suggestion *other) {
    Scope first = training_scope(scope->plan, scope->item, NULL);
    const Instance *named = scope_step(&first, TRAINING_INSTANCE)->instance;
    Training training;
    if (buying_is_tied(&first) || !training_read(&first, &training, NULL))
        return false;
    ClusterChoice now = training_chosen(&training, arena);
    int count = scope_has(&first, TRAINING_COUNT) ? now.cluster.count : 0;
    if (now.fit > FIT_LATE || (!named && !count))
        return false;
    bool has_deadline = scope_has(&first, TRAINING_DEADLINE);
    training.deadline_hours = has_deadline ? training.deadline_hours : now.hours;
    ClusterChoice best = training_cheapest(&training, NULL, 0, arena);
    if (best.fit != FIT_GOOD || best.usd >= now.usd)
        return false;
    *other = (Suggestion){TRAINING_INSTANCE,
                          arena_printf(arena, "%s%s", scope_step(&first, TRAINING_INSTANCE)->is_ml ? ML_PREFIX : "",
                                       best.cluster.instance->name),
                          arena_printf(arena, "Train on %s", cluster_name(best.cluster).text),
                          arena_printf(arena, "It finishes in %s, %s, for less than %s.",
                                       format_rounded(best.hours / HOURS_A_DAY, UNIT_DAYS, NULL).text,
                                       has_deadline ? "within the deadline" : "no later than now",
                                       cluster_name(now.cluster).text),
                          instance_is_trainium(best.cluster.instance) && !instance_is_trainium(now.cluster.instance)
                              ? "The code must be ported to the Neuron SDK, and that work is not costed."
                              : "Its speed there is modelled; time a short run first, and check your quota.",
                          TRAINING_COUNT,
                          arena_printf(arena, "%d", best.cluster.count)};
    return true;
}

static bool doubt(const Scope *scope, Doubt *doubt) {
    Training training;
    if (!training_read(scope, &training, NULL))
        return false;
    if (training.sized_on) {
        g_autoptr(Arena) arena = arena_new();
        const Instance *chosen = training_chosen(&training, arena).cluster.instance;
        return doubt_of_speed(chosen, training.sized_on, TRAINING_HOURS, doubt);
    }
    *doubt = (Doubt){.name = "overhead",
                     .basis = "published: 14 of 16 whole runs",
                     .low = training_as_published(&training, PUBLISHED_FAST).overhead.value,
                     .likely = training.overhead.value,
                     .high = training_as_published(&training, PUBLISHED_SLOW).overhead.value,
                     .field = TRAINING_OVERHEAD};
    return training_is_calibrated(&training) && !scope_step(scope, TRAINING_OVERHEAD)->typed;
}

/* One run, or one every so many months. */
static bool is_fixed(const Scope *scope) {
    return !value_is_typed(&scope->item->values[TRAINING_RUNS]);
}

static bool has_adapters(const Scope *scope) {
    return scope_index(scope, TRAINING_METHOD) != METHOD_FULL;
}

static const FormPart form[] = {
    {"Model", FORM_FIELDS(TRAINING_MODEL, TRAINING_PARAMETERS, TRAINING_TOKENS, TRAINING_METHOD)},
    {"Runs", FORM_FIELDS(TRAINING_DEADLINE, TRAINING_RUNS)},
    {"Runs", FORM_MORE(TRAINING_EVERY)},
    {"Cluster", FORM_FIELDS(TRAINING_INSTANCE, TRAINING_COUNT, TRAINING_PRICING)},
    BUYING_FORM(TRAINING_PRICING),
    {"Limits", FORM_MORE(TRAINING_CHIPS, TRAINING_MAX_GPUS, TRAINING_MIN_NETWORK)},
    {"Measured", FORM_MORE(TRAINING_HOURS, TRAINING_SIZED_ON, TRAINING_SIZED_COUNT)},
    {"Speed", FORM_MORE(TRAINING_ACTIVE_PARAMETERS, TRAINING_EFFICIENCY, TRAINING_ASSUMED_EFFICIENCY, TRAINING_OVERHEAD,
                        TRAINING_SCALING_LOSS)},
    {"Memory", FORM_MORE(TRAINING_TRAINABLE), .applies = has_adapters},
    {"Memory", FORM_MORE(TRAINING_ACTIVATIONS, TRAINING_GPU_MEMORY_TOTAL)},
    {"Spot", FORM_MORE(TRAINING_INTERRUPTIBLE, TRAINING_INTERRUPTIONS, TRAINING_CHECKPOINT_INTERVAL,
                       TRAINING_CHECKPOINT_TIME, TRAINING_RESTART_TIME)},
    {0},
};

const Kind training_kind = {.key = "training",
                            .label = "Training run",
                            .help = "A model trained once or every month, on the cluster that suits it.",
                            .role = KIND_ITEM,
                            FIELD_TABLE(fields),
                            .form = form,
                            .prepare = prepare,
                            .anchors = anchored_at_start,
                            .usage = training_usage,
                            .review = review,
                            .doubt = doubt,
                            .is_fixed = is_fixed,
                            .summary = summary,
                            .suggest = suggest};

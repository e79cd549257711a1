#include "core/analysis/advice/advice.h"
#include "tests/support/driver.h"

#define YEAR "[plan]\nstart = 2027-01\n"
#define BUCKET YEAR "[storage Lake]\nclass = s3-standard\nsize = 10000\n"
#define DISK YEAR "[storage Disk]\nclass = gp2\nsize = 2000\n"
#define SHARDS YEAR "[transfer Shards]\nroute = cross-zone\nsize = 10000\n"

#define assert_word(screen, text, name, expected) assert_string_equal(word(&screen##_screen, text, name), expected)
#define assert_figure(screen, text, name, expected) \
    assert_near(g_ascii_strtod(word(&screen##_screen, text, name), NULL), expected, 1e-6)

static const char *word(const Screen *screen, const char *text, const char *name) {
    static Label label;
    label = test_figure(screen, text, NULL, name);
    return label.text;
}

static void the_winner_follows_the_reads(void **state) {
    assert_word(storage, BUCKET "retrieved = 0", "cheapest", "s3-deep-archive");
    assert_word(storage, BUCKET "retrieved = 0", "alike", "s3-glacier-instant");
    assert_word(storage, BUCKET "retrieved = 6000", "alike", "s3-ia");
    assert_word(storage, BUCKET "retrieved = 30000", "cheapest", "s3-standard");
    assert_figure(storage, BUCKET "retrieved = 6000", "alike.saving", 230 - 125 - 60);
    assert_figure(storage, BUCKET, "breakeven.s3-ia", (230 - 125) / 0.01);
    assert_word(storage, BUCKET "lifetime = 5", "breakeven.s3-ia", "unavailable");
}

static void needs_rule_classes_out(void **state) {
    assert_word(storage, BUCKET "max_wait = 6 h", "cheapest", "s3-glacier-flexible");
    assert_word(storage, BUCKET "retrieved = 6000\nmax_wait = 0", "cheapest", "s3-onezone-ia");
    assert_word(storage, BUCKET "retrieved = 6000\nmax_wait = 0\nmulti_zone = yes", "cheapest", "s3-ia");
    assert_word(storage, DISK "iops = 4000", "cheapest", "gp3");
    assert_word(storage, DISK "iops = 4000", "st1.monthly", "unavailable");
    /* 2,000 GB of st1 sustain 78 MB a second, and of sc1 23. */
    assert_word(storage, DISK "throughput = 70", "cheapest", "st1");
    assert_word(storage, DISK "throughput = 80", "cheapest", "gp3");
    assert_word(storage, DISK "multi_zone = yes", "cheapest", "unavailable");
}

static void a_comparison_meets_the_plans_tiers(void **state) {
    assert_figure(storage, BUCKET "[storage More]\nclass = s3-standard\nsize = 90000\n", "current.monthly",
                  (51200 * 0.023 + 48800 * 0.022) / 10);
    assert_figure(transfer, YEAR "[transfer A]\nsize = 300\n[transfer B]\nsize = 100\n", "current.monthly", 225 * 0.09);
}

static void s3_beats_crossing_zones_for_large_objects(void **state) {
    double held = 0.023 * 24 / 730;
    assert_word(transfer, SHARDS, "cheapest", "via-s3");
    assert_word(transfer, SHARDS "object_size = 100 KB", "cheapest", "cross-zone");
    assert_figure(transfer, SHARDS, "breakeven.object_size", 5.4e-6 / (0.02 - held));
    assert_figure(transfer, SHARDS, "breakeven.staged", (0.02 - 64 * 5.4e-6) / 0.023 * 730);
    assert_word(transfer, SHARDS "staged = 30 days", "breakeven.object_size", "unavailable");
    assert_word(transfer, YEAR "[transfer Out]\nsize = 5 TB", "cheapest", "internet");
}

/* "TITLE: CATCH", or "" if no other class or route is advised. */
static char *advised(const char *text) {
    g_autoptr(Scenario) scenario = test_scenario(text);
    g_autoptr(Advice) advice = advice_new(scenario->plan, NULL);
    const Move *move = advice->moves->len ? move_at(advice->moves, 0) : NULL;
    return move ? g_strdup_printf("%s: %s", move->title, move->drawback) : g_strdup("");
}

static void advice_names_what_a_move_gives_up(void **state) {
    static const char *const cases[][2] = {
        {BUCKET, NULL},
        {BUCKET "retrieved = 6000",
         "→ S3 Standard-IA: Reading more costs more, and an object is billed for at least 30 days"},
        {BUCKET "retrieved = 12000", NULL}, /* only the classes in one zone or with a wait are cheaper */
        {BUCKET "retrieved = 10\nmax_wait = 12 h", "In Deep Archive, reads take up to 12 hours."},
        {DISK, "gp2 → gp3: A volume then sustains 3,000 IOPS and 125 MB a second; now it is 6,000 IOPS"},
        {YEAR "[storage D]\nclass = io2\nsize = 100\niops = 1000", NULL},
        {SHARDS, NULL},
        {SHARDS "object_size = 64 MB", "Go through S3: Data arrives later"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = advised(cases[i][0]);
        if (cases[i][1])
            assert_contains(text, cases[i][1]);
        else
            assert_string_equal(text, "");
    }
}

static void the_analyses_take_these_kinds(void **state) {
    assert_figure(bridge, BUCKET "[whatif More]\nstorage.Lake.size = 11000\n[bridge]\nto = More", "delta.volume",
                  12 * 23);
    assert_figure(bridge, BUCKET "[whatif Cold]\nstorage.Lake.class = s3-ia\n[bridge]\nto = Cold", "delta.mix",
                  -12 * 105);
    assert_near(
        g_ascii_strtod(word(&risk_screen, YEAR "[transfer T]\nroute = cross-zone\nsize = 0..10000", "p90"), NULL),
        12 * 180, 30);
    assert_near(g_ascii_strtod(word(&risk_screen, YEAR "[other O]\namount = -100..300", "p10"), NULL), -12 * 60, 60);
    assert_figure(seek, BUCKET "[seek]\nvary = storage.Lake.size\nuntil = total=5520", "value", 20000);
    assert_figure(seek,
                  BUCKET "[transfer T]\nroute = cross-zone\nsize = 1\n[seek]\nvary = transfer.T.size\n"
                         "until = current.monthly=50",
                  "value", 2500);
    /* A Savings Plan covers none of it. */
    assert_figure(forecast, BUCKET "[commitment C]\noption = csp-1y\nhourly = 1", "total", 12 * 230 + 8760);
}

static void enter_takes_a_class(void **state) {
    g_autoptr(App) app = driver_start(BUCKET "retrieved = 2500\ngets = 1M\nobjects = 2M\n", 80, 24);
    driver_keys(app, "3");
    assert_shows(app, "3–5 h wait");
    driver_snapshots(app, "storage");
    driver_keys(app, "Tab Enter");
    assert_shows(app, "Class to s3-glacier-flexible");
}

static void routes_have_their_own_question(void **state) {
    g_autoptr(App) app = driver_start(SHARDS, 80, 24);
    driver_keys(app, "3");
    assert_shows(app, "for objects over 294 KB");
    driver_snapshots(app, "transfer");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_winner_follows_the_reads),
        cmocka_unit_test(needs_rule_classes_out),
        cmocka_unit_test(a_comparison_meets_the_plans_tiers),
        cmocka_unit_test(s3_beats_crossing_zones_for_large_objects),
        cmocka_unit_test(advice_names_what_a_move_gives_up),
        cmocka_unit_test(the_analyses_take_these_kinds),
        cmocka_unit_test(enter_takes_a_class),
        cmocka_unit_test(routes_have_their_own_question),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

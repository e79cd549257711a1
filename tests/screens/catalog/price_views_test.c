/* Price books compared, ranked by region and by year, and imported, on books with made-up prices. */

#include "catalog/prices/store.h"
#include "tests/support/driver.h"

#define HEADER "service,region,instance,option,usd_per_hour\n"

static const char OLD[] = HEADER "ec2,us-east-1,g5.xlarge,on-demand,1\nec2,us-east-1,g5.xlarge,spot,0.5\n"
                                 "ec2,us-east-1,p3.2xlarge,on-demand,4\nec2,eu-west-1,g5.xlarge,on-demand,2\n"
                                 "ec2,us-west-2,g5.xlarge,on-demand,0.8\nec2,us-west-2,p3.2xlarge,on-demand,3\n"
                                 "ec2,ap-south-1,p3.2xlarge,on-demand,5\n"
                                 "spot-interruptions,us-east-1,g5.xlarge,spot,0.15\n"
                                 "spot-interruptions,us-east-1,c5.large,spot,0.05\n";

/* Against OLD: one up 10%, one down 25%, two the same, one added and three gone. */
static const char NEW[] = HEADER "ec2,us-east-1,g5.xlarge,on-demand,1.1\nec2,us-east-1,g5.xlarge,spot,0.5\n"
                                 "ec2,us-east-1,p3.2xlarge,on-demand,3\nec2,us-east-1,g6.xlarge,on-demand,1\n"
                                 "ec2,us-west-2,g5.xlarge,on-demand,0.8\n"
                                 "spot-interruptions,us-east-1,g5.xlarge,spot,0.2\n";

/* Cores for a dollar: 2, 4 and 12 in 2020; 8 and 16 in 2022. */
static const char YEARS[] = "service,region,instance,option,usd_per_hour,cores,launch_year\n"
                            "ec2,us-east-1,xa.one,on-demand,1,2,2020\nec2,us-east-1,xa.two,on-demand,2,8,2020\n"
                            "ec2,us-east-1,xb.one,on-demand,0.5,6,2020\nec2,us-east-1,xc.one,on-demand,1,8,2022\n"
                            "ec2,us-east-1,xc.two,on-demand,2,32,2022\nec2,us-east-1,xd.one,on-demand,1,64,\n";

/* 100 h of g5.xlarge and 10 h of p3.2xlarge. On OLD: $100 + $40 in us-east-1, and $80 + $30 in us-west-2. */
#define PLAN_ON(book)                                               \
    "[plan]\nprices = " book "\nstart = 2027-01\nmonths = 1\n"      \
    "[group Small]\nusers = 1\nhours = 100\ninstance = g5.xlarge\n" \
    "[group Large]\nusers = 1\nhours = 10\ninstance = p3.2xlarge\n"

static Setting setting;

static void add_book(const char *name, const char *base, const char *prices) {
    g_autofree char *path = test_file("book.csv", prices);
    g_autoptr(GError) error = NULL;
    g_auto(Import) import = {0};
    g_autoptr(Store) store = store_begin(setting.catalog, name, base, &error);
    if (!store || !store_import_files(store, &import, (const char *const[]){path, NULL}, setting.today, &error))
        fail_msg("%s", error->message);
    catalog_refresh(setting.catalog);
}

static int open_books(void **state) {
    g_autofree char *folder = test_file(".", NULL);
    g_autofree char *path = test_file("mlcostui/catalog.db", NULL);
    g_setenv("XDG_DATA_HOME", folder, TRUE);
    setting = (Setting){catalog_open_at(path, NULL), month_of(2026, 12)};
    add_book("old", NO_BASE, OLD);
    add_book("new", NO_BASE, NEW);
    add_book("years", NO_BASE, YEARS);
    add_book("deal", "old", HEADER "ec2,us-east-1,g5.xlarge,on-demand,0.9\n");
    g_free(test_file("old.plan", PLAN_ON("old")));
    g_free(test_file("deal.plan", PLAN_ON("deal")));
    return 0;
}

static int close_books(void **state) {
    catalog_free(setting.catalog);
    return 0;
}

/* What the program prints, and then, unless it gives one figure, its messages. It is good until the next call. */
static const char *said(const char *arguments) {
    static char *all;
    g_autofree char *folder = test_file(".", NULL);
    g_autofree char *line = g_strconcat("mlcostui ", arguments, NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_autofree char *output = NULL;
    g_autofree char *messages = NULL;
    g_free(words[0]);
    words[0] = g_strdup(g_getenv("MLCOSTUI"));
    assert_true(g_spawn_sync(folder, words, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, &messages, NULL, NULL));
    g_free(all);
    bool is_figure = *output && strstr(arguments, "--get");
    all = g_strconcat(output, is_figure ? "" : messages, NULL);
    return all;
}

static App *explore(const Setting *in, const char *plan) {
    g_autoptr(Document) document = test_document(plan);
    App *app = app_new(&explorer_pages, session_new(in, document, NULL, NULL, NULL));
    app->pages->greet(app);
    app_open_page(app, &catalog_page);
    app_draw(app, 80, 24);
    return app;
}

static void a_diff_counts_and_ranks_prices_but_not_interruptions(void **state) {
    assert_contains(said("prices diff old new"), "1 up, 1 down, 1 added, 3 gone and 2 the same");
    assert_contains(said("prices diff old new"), "largest move is ec2 p3.2xlarge on demand in us-east-1");
    assert_contains(said("prices diff old new --format csv"), "4,3,-25,");
    assert_contains(said("prices diff old new --table added"), "g6.xlarge");
    assert_string_equal(said("prices diff old new --get changed"), "2\n");
    assert_string_equal(said("prices diff old new --region us-west-2 --get gone"), "1\n");
    assert_contains(said("prices diff old OLD"), "No price differs among the 7 compared");
}

static void a_diff_pairs_the_tiers_of_a_meter(void **state) {
    add_book("tiers-a", NO_BASE,
             "service,region,meter,unit,tier_from,usd\ns3,us-east-1,standard,GB-month,0,0.04\n"
             "s3,us-east-1,standard,GB-month,100,0.02\n");
    add_book("tiers-b", NO_BASE,
             "service,region,meter,unit,tier_from,usd\ns3,us-east-1,standard,GB-month,0,0.04\n"
             "s3,us-east-1,standard,GB-month,100,0.03\ns3,us-east-1,standard,GB-month,500,0.01\n");
    assert_contains(said("prices diff tiers-a tiers-b"), "1 up, 0 down, 1 added, 0 gone and 1 the same");
}

static void a_diff_refuses_what_it_cannot_compare(void **state) {
    assert_contains(said("prices diff old"), "say: mlcostui prices diff A B [PLAN]");
    assert_contains(said("prices diff old nev"), "did you mean \"new\"");
    assert_contains(said("prices diff old new --region mars-1"), "neither old nor new has prices in \"mars-1\"");
}

static void a_diff_reprices_a_plan(void **state) {
    assert_string_equal(said("prices diff old new old.plan --get delta.group.Small"), "10.00\n");  /* 100 × 0.10 */
    assert_string_equal(said("prices diff old new old.plan --get delta.group.Large"), "-10.00\n"); /* 10 × −1 */
    assert_string_equal(said("prices diff old deal old.plan --get delta"), "-10.00\n");            /* 100 × −0.10 */
    assert_string_equal(said("prices diff old new old.plan --region us-west-2 --get base"), "140.00\n");
    assert_contains(said("prices diff old deal old.plan --explain delta"), "Total on deal");
}

static void an_item_without_a_price_is_named(void **state) {
    assert_contains(said("prices diff old new old.plan --set group.Small.region=eu-west-1"),
                    "a price is missing for Small.");
    assert_string_equal(said("prices diff old new old.plan --set group.Small.region=eu-west-1 --get delta"),
                        "unavailable\n");
}

static void ranks_regions_for_a_type_and_for_the_plan(void **state) {
    assert_string_equal(said("where g5.xlarge --prices old --get cheapest"), "us-west-2\n");
    assert_string_equal(said("where g5.xlarge old.plan --period month --get delta.eu-west-1"), "730\n"); /* 730 × $1 */
    assert_contains(said("where g5.xlarge old.plan --explain eu-west-1"), "book old");
    assert_contains(said("where g5.xlarge old.plan"), "no on-demand price in this book");
    assert_string_equal(said("regions old.plan --get delta.us-west-2"), "-30.00\n");
    assert_string_equal(said("regions old.plan --get eu-west-1"), "unavailable\n");
    /* Large stays in us-east-1: $200 + $40. */
    assert_string_equal(said("regions old.plan --set group.Large.region=us-east-1 --get eu-west-1"), "240.00\n");
}

static void value_is_the_median_of_a_year(void **state) {
    assert_string_equal(said("value --prices years --get core_per_usd.2020"), "4\n");
    assert_string_equal(said("value --prices years --get core_per_usd.2022"), "12\n");
    assert_string_equal(said("value --prices years --filter xa --get core_per_usd.2020"), "3\n");
    assert_string_equal(said("value --prices years --get tflop_per_usd.2020"), "unavailable\n");
    assert_contains(said("value --prices years"), "1 type without a launch year is left out");
}

static void details_list_every_region_and_interruptions_are_no_price(void **state) {
    assert_contains(said("instance g5.xlarge --prices old --table prices"), "eu-west-1");
    assert_lacks(said("instance g5.xlarge --prices old --table prices"), "interruptions");
    assert_string_equal(said("instance g5.xlarge --prices old --get interruptions"), "15\n");
    assert_string_equal(said("catalog --prices old --get count"), "2\n");
    assert_contains(said("catalog --prices old"), "Reclaimed");
}

static void inherited_prices_are_marked(void **state) {
    const char *csv = said("catalog --prices deal --columns price,spot --format csv");
    assert_contains(csv, "inherited,estimated");
    assert_contains(csv, "g5.xlarge,0.9,0.5,spot,");
    assert_contains(csv, "p3.2xlarge,4,unavailable,price,");
    assert_contains(said("catalog --prices deal --format json"), "\"inherited\": [\"spot\"]");
    assert_contains(said("instance p3.2xlarge --prices deal --table prices"), "†4.0000");
    assert_lacks(said("catalog --prices old"), "†");
    assert_contains(said("forecast deal.plan"), "1 item rests on prices that deal inherits");
    assert_contains(said("forecast deal.plan --item Large"), "p3.2xlarge is inherited from old");
    g_autoptr(App) app = explore(&setting, PLAN_ON("deal"));
    assert_shows(app, INHERITED_LEGEND);
}

static void each_view_has_a_key_and_a_command(void **state) {
    g_autoptr(App) app = explore(&setting, PLAN_ON("old"));
    driver_keys(app, "R");
    assert_shows(app, "g5.xlarge across regions");
    driver_keys(app, "P");
    assert_shows(app, "still being worked out");
    driver_keys(app, "Esc");
    driver_settle(app);
    /* That ranking was cancelled, so it starts again. */
    driver_keys(app, "P");
    assert_shows(app, "still being worked out");
    driver_settle(app);
    driver_snapshot(app, "plan-across-regions");
    driver_keys(app, "Esc");
    assert_shows(app, "▸g5.xlarge");
    app_open_page(app, &workbench_page);
    driver_keys(app, ":");
    driver_answer(app, "launch year");
    assert_shows(app, "Value by launch year");
}

static void the_chart_of_value_spans_the_launch_years(void **state) {
    g_autoptr(App) app = explore(&setting, "[plan]\nprices = years\n");
    driver_keys(app, "y");
    driver_snapshot(app, "value-by-year");
}

static void start_import(App *app, const char *prices, const char *book, const char *region) {
    g_autofree char *path = test_file("typed.csv", prices);
    driver_keys(app, "i");
    driver_answer(app, path);
    driver_answer(app, book);
    driver_answer(app, region);
}

static void imports_and_offers_to_move_the_plan(void **state) {
    g_autoptr(App) app = explore(&setting, PLAN_ON("old"));
    start_import(app, "service,instance,option,usd_per_hour\nec2,g5.xlarge,on-demand,2\nec2,p3.2xlarge,on-demand,6\n",
                 "typed", "US-East-1");
    assert_shows(app, "Importing into typed");
    driver_settle(app);
    assert_shows(app, "took 2 prices");
    driver_keys(app, "m");
    assert_near(ledger_total(session_scenario(app->session)->ledger, VIEW_AMORTIZED).value, 260, 0); /* $200 + $60 */
    driver_keys(app, "u");
    assert_string_equal(app_plan(app)->book->name, "old");
}

static void a_clouds_catalog_opens_like_any_file(void **state) {
    g_autoptr(App) app = explore(&setting, PLAN_ON("old"));
    g_autofree char *path =
        test_file("vms.csv", "InstanceType,AcceleratorName,AcceleratorCount,vCPUs,MemoryGiB,Price,Region\n"
                             "big,H100,8,200,1800,20,east\n");
    driver_keys(app, "O");
    driver_answer(app, path);
    driver_answer(app, "opened");
    assert_shows(app, "Provider");
    driver_answer(app, "acme");
    driver_settle(app);
    const Book *book = catalog_book_in(setting.catalog, "opened", (const char *const[]){NULL}, NULL);
    assert_near(price_usd(offer_price(book_machine_by_code(book, "acme/big")->usual_offer, OPTION_ON_DEMAND)), 20, 0);
}

static void extending_the_plans_own_book_reprices_it(void **state) {
    add_book("growing", "old", HEADER "ec2,us-east-1,g5.xlarge,on-demand,2\n");
    g_autoptr(App) app = explore(&setting, PLAN_ON("growing"));
    start_import(app, HEADER "ec2,us-east-1,p3.2xlarge,on-demand,7\n", "growing", "");
    driver_settle(app);
    assert_near(ledger_total(session_scenario(app->session)->ledger, VIEW_AMORTIZED).value, 270, 0); /* $200 + $70 */
}

static void a_bad_or_cancelled_import_makes_no_book(void **state) {
    g_autoptr(App) app = explore(&setting, PLAN_ON("old"));
    driver_keys(app, "i");
    driver_answer(app, "-");
    assert_shows(app, "there is no file");
    driver_keys(app, "Esc");
    start_import(app, HEADER "ec2,us-east-1,g5.xlarge,on-demand,lots\n", "never", "");
    driver_settle(app);
    assert_shows(app, "typed.csv:2");
    driver_keys(app, "Esc");
    g_autoptr(GString) many = g_string_new(HEADER);
    for (int i = 0; i < 100000; i++)
        g_string_append_printf(many, "ec2,us-east-1,x%d.large,on-demand,1\n", i);
    start_import(app, many->str, "never", "");
    driver_keys(app, "Esc");
    driver_settle(app);
    assert_shows(app, "The import was cancelled");
    assert_null(catalog_entry(setting.catalog, "never", NULL));
}

static void a_damaged_catalog_is_shown(void **state) {
    g_autofree char *path =
        test_file("damaged.db", "This is no database, though it is long enough to be taken for one.");
    g_autoptr(Catalog) catalog = catalog_open_at(path, NULL);
    g_autoptr(App) app = explore(&(Setting){catalog, setting.today}, PLAN_ON("aws-2026"));
    assert_shows(app, "damaged.db");
    assert_shows(app, "Your price books cannot be read");
}

static void the_list_of_whatifs_follows_an_import(void **state) {
    add_book("listed", "old", HEADER "ec2,us-east-1,g5.xlarge,on-demand,2\n");
    g_autoptr(App) app = explore(&setting, PLAN_ON("listed"));
    driver_keys(app, "4 2");
    start_import(app, HEADER "ec2,us-east-1,p3.2xlarge,on-demand,7\n", "listed", "");
    driver_settle(app);
    driver_keys(app, "Esc 4");
    assert_contains(driver_line(app, "▸Base"), "$270 ┃"); /* $200 + $70 */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_diff_counts_and_ranks_prices_but_not_interruptions),
        cmocka_unit_test(a_diff_pairs_the_tiers_of_a_meter),
        cmocka_unit_test(a_diff_refuses_what_it_cannot_compare),
        cmocka_unit_test(a_diff_reprices_a_plan),
        cmocka_unit_test(an_item_without_a_price_is_named),
        cmocka_unit_test(ranks_regions_for_a_type_and_for_the_plan),
        cmocka_unit_test(value_is_the_median_of_a_year),
        cmocka_unit_test(details_list_every_region_and_interruptions_are_no_price),
        cmocka_unit_test(inherited_prices_are_marked),
        cmocka_unit_test(each_view_has_a_key_and_a_command),
        cmocka_unit_test(the_chart_of_value_spans_the_launch_years),
        cmocka_unit_test(imports_and_offers_to_move_the_plan),
        cmocka_unit_test(a_clouds_catalog_opens_like_any_file),
        cmocka_unit_test(extending_the_plans_own_book_reprices_it),
        cmocka_unit_test(a_bad_or_cancelled_import_makes_no_book),
        cmocka_unit_test(a_damaged_catalog_is_shown),
        cmocka_unit_test(the_list_of_whatifs_follows_an_import),
    };
    return cmocka_run_group_tests(tests, open_books, close_books);
}

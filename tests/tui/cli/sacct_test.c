/* Plans from Slurm's sacct. The logs are made up. A p5.48xlarge has 8 GPUs, and 7 September 2026 is a Monday. */
#include "tests/support/command.h"

#include "core/plan/plan_file.h"

#define HEADER "JobID|User|Account|AllocTRES|Start|Elapsed\n"
#define IMPORT "import jobs.txt --force -o jobs.plan --instance "

static Document *imported(const char *log, const char *type) {
    g_free(test_file("jobs.txt", log));
    run(0, label_printf(IMPORT "%s", type).text);
    g_autofree char *path = test_file("jobs.plan", NULL);
    return plan_file_read(path, NULL);
}

static const char *field(const Document *plan, const char *group, const char *key) {
    const char *text = document_get(plan, label_printf("group.%s.%s", group, key).text);
    assert_non_null(text);
    return text;
}

static double number(const Document *plan, const char *group, const char *key) {
    g_auto(GStrv) parts = g_strsplit(field(plan, group, key), ",", -1);
    g_autofree char *digits = g_strjoinv("", parts);
    return g_ascii_strtod(digits, NULL);
}

/* That a group's month, taken back to the log's days, has these instance-hours. */
static void assert_hours(const Document *plan, const char *group, int days, double hours) {
    assert_near(number(plan, group, "users") * number(plan, group, "hours") / 730 * days * 24, hours, hours * 1e-5);
}

static void every_run_counts_once(void **state) {
    g_autoptr(Document) plan = imported(
        HEADER "1|ana|vision|billing=8,cpu=8,gres/gpu:h100=4,gres/gpu=4,node=1|2026-09-07T08:00:00|10:00:00\n" /* 40 */
               "1.batch||vision|cpu=8,gres/gpu=4,node=1|2026-09-07T08:00:00|10:00:00\n"
               "1.0||vision|cpu=8,gres/gpu=4,node=1|2026-09-07T08:00:00|09:00:00\n"
               "2_0|bo|vision|cpu=1,gres/gpu:h100=1,node=1|2026-09-07T08:00:00|00:30:00\n"            /* 0.5 */
               "2_1|bo|vision|cpu=1,gres/gpu=1,gres/gpumem=80G,node=1|2026-09-07T08:00:00|01:30:00\n" /* 1.5 */
               "2_[2-9]|cy|vision||Unknown|00:00:00\n"
               "3|cy|vision||None|00:00:00\n"
               "4+0|di|speech|cpu=64,gres/gpu=16,node=2|2026-09-08T00:00:00|1-06:00:00\n" /* 480 */
               "4+1|di|speech|cpu=10,node=1|2026-09-08T00:00:00|1-06:00:00\n"
               "5|di|speech|cpu=8,gres/gpu=8,node=1|2026-09-08T01:00:00|01:00:00\n" /* 8 */
               "5|di|speech|cpu=8,gres/gpu=8,node=1|2026-09-10T01:00:00|02:00:00\n" HEADER
               "5|di|speech|cpu=8,gres/gpu=8,node=1|2026-09-10T01:00:00|05:00:00\n", /* 40 */
        "p5.48xlarge");
    assert_hours(plan, "vision", 4, 42.0 / 8);
    assert_hours(plan, "speech", 4, 528.0 / 8);
    assert_string_equal(field(plan, "vision", "users"), "2");
    assert_contains(run_messages, "left out 1 job without GPUs, of 300 CPU-hours");
    double hourly = run_number("forecast --prices aws-2026-12 --set group.a.instance=p5.48xlarge --set group.a.users=1 "
                               "--set group.a.hours=1000 --get monthly") /
                    1000;
    assert_near(run_number("forecast jobs.plan --get monthly"), 570.0 / 8 * 730 / 96 * hourly, 0.5);
}

static void each_layout_gives_the_same_plan(void **state) {
    static const char *const logs[] = {
        "elapsedraw|START|account|JobName|user|alloctres|jobid|\n"
        "864000|2026-09-07T00:00:00|vision|a|\"b|ana|cpu=8,gres/gpu=4,node=1|7|\n",
        "JobID         User    Account               AllocTRES    Elapsed               Start \n"
        "-------- --------- ---------- ----------------------- ---------- ------------------- \n"
        "1234567+       ana     vision cpu=8,gres/gpu=4,node=1 10-00:00:00 2026-09-07T00:00:00 \n"
        "1234567+               vision cpu=8,gres/gpu=4,node=1 10-00:00:+ 2026-09-07T00:00:00 \n",
        "JobID,User,Account,AllocTRES,Start,Elapsed\n7,ana,vision,cpu=8,gres/gpu=4,node=1,1788739200,10-00:00:00\n",
        HEADER "7.0|ana|vision|cpu=8,gres/gpu=4,node=1|2026-09-07T00:00:00|10-00:00:00\n",
        HEADER "7|ana|vision|cpu=8,gres/gpu=4,node=1|2026-09-07T00:00:00|10-00:00:00\n"
               "7.0|ana|vision|cpu=8,gres/gpu=4,node=1|2026-09-07T00:00:05|9-00:00:00\n",
        "Our jobs\r\n\r\nJobID;User;Account;AllocTRES;Start;Elapsed\r\n"
        "7;ana;vision;\"cpu=8,gres/gpu=4,node=1\";07/09/2026 00:00;144:00:00\r\n"
        "8;ana;vision;\"cpu=8,gres/gpu=4,node=1\";13/09/2026 00:00;96:00:00\r\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(logs); i++) {
        g_autoptr(Document) plan = imported(logs[i], "ml.p5.48xlarge");
        assert_string_equal(field(plan, "vision", "hours"), "365"); /* half a node, all the time */
        assert_string_equal(field(plan, "vision", "platform"), "hyperpod");
        assert_contains(field(plan, "vision", "note"), "from 2026-09-07 to 2026-09-16");
    }
}

static void a_habit_becomes_a_schedule(void **state) {
    g_autoptr(GString) log = g_string_new(HEADER "1|ana|both|cpu=8,gres/gpu=8|2026-09-07T00:00:00|14-00:00:00\n");
    for (int day = 0; day < 14; day++)
        for (int i = 0; i < 2 && day % 7 < 4; i++)
            g_string_append_printf(log, "%d_%d|ana|%s|cpu=8,gres/gpu=16,node=2|2026-09-%02dT10:00:00|06:00:00\n",
                                   2 + day, i, i ? "both" : "days", 7 + day);
    g_autoptr(Document) plan = imported(log->str, "p5.48xlarge");
    assert_string_equal(field(plan, "days", "schedule"), "Mon-Thu 10-16");
    assert_hours(plan, "days", 14, 8 * 6 * 2);
    assert_string_equal(field(plan, "both", "schedule"), "Mon-Thu 10-16");
    assert_hours(plan, "both", 14, 8 * 6 * 2);
    assert_hours(plan, "both steady", 14, 14 * 24);
}

static void jobs_without_gpus_take_their_share_of_a_cpu_type(void **state) {
    static const char log[] = HEADER "1|ana|etl|cpu=4,mem=8G,node=1|2026-09-07T00:00:00|08:00:00\n"
                                     "2|ana|etl|cpu=1,mem=32768M,node=1|2026-09-07T00:00:00|10:00:00\n";
    g_autoptr(Document) plan = imported(log, "m5.4xlarge"); /* 16 vCPUs and 64 GiB */
    assert_hours(plan, "etl", 1, 8.0 / 4 + 10.0 / 2);
    g_autoptr(Document) unrecorded = imported(log, "trn1.32xlarge");
    assert_hours(unrecorded, "etl", 1, 18);
    assert_contains(run_messages, "records no GPUs");
}

static void a_log_that_will_not_do_says_why(void **state) {
    static const char *const cases[][2] = {
        {"JobID|JobName|Partition|Account|AllocCPUS|State|ExitCode\n",
         "jobs.txt:1: this output of sacct lacks User, AllocTRES, Start, Elapsed; run:\nsacct --allusers"},
        {HEADER "1|ana|a|billing=1+|2026-09-07T00:00:00|01:00:00\n", "jobs.txt:2: AllocTRES is cut"},
        {HEADER "1|ana|a|cpu=1,gres/gpu=x|2026-09-07T00:00:00|01:00:00\n", "jobs.txt:2: AllocTRES: "},
        {HEADER "1|ana|a|cpu=1|2026-09-07T00:00:00|01:00:0", "jobs.txt:2: Elapsed: "},
        {HEADER "1|ana|a|cpu=1|soon|01:00:00\n", "jobs.txt:2: Start: "},
        {HEADER "1|ana|a|cpu=1|07/09/2026 08:00|01:00:00\n", "07/09/2026"},
        {HEADER "1|ana|a|cpu=1,gr", "jobs.txt:2: this row has 4 cells"},
        {HEADER "1|ana|a||None|00:00:00\n", "no job that ran"},
        {"1|ana|a|cpu=1\n", "with its header"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_free(test_file("jobs.txt", cases[i][0]));
        assert_contains(run(1, IMPORT "p5.48xlarge"), cases[i][1]);
    }
    g_free(test_file("jobs.txt", HEADER "1|ana|a|cpu=1,gres/gpu=1|2026-09-07T00:00:00|01:00:00\n"));
    assert_contains(run(1, "import jobs.txt -o other.plan"), "--instance");
    assert_contains(run(1, IMPORT "m5.large"), "m5.large has none");
    assert_contains(run(1, IMPORT "p5.48xlarg"), "p5.48xlarge");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_run_counts_once),
        cmocka_unit_test(each_layout_gives_the_same_plan),
        cmocka_unit_test(a_habit_becomes_a_schedule),
        cmocka_unit_test(jobs_without_gpus_take_their_share_of_a_cpu_type),
        cmocka_unit_test(a_log_that_will_not_do_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

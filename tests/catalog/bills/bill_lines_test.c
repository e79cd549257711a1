#include <string.h>

#include "catalog/bills/meters.h"
#include "tests/support/bill_files.h"

/* After the date: type, product, usage type, unblended | plan: effective, total, used | reservation: ARN, effective,
 * unused upfront, unused recurring. */
static const char *const amortizing_headers[] = {
    "lineItem/UsageStartDate,lineItem/LineItemType,lineItem/ProductCode,lineItem/UsageType,lineItem/UnblendedCost,"
    "savingsPlan/SavingsPlanEffectiveCost,savingsPlan/TotalCommitmentToDate,savingsPlan/UsedCommitment,"
    "reservation/ReservationARN,reservation/EffectiveCost,reservation/UnusedAmortizedUpfrontFeeForBillingPeriod,"
    "reservation/UnusedRecurringFee\n",
    "line_item_usage_start_date,line_item_line_item_type,line_item_product_code,line_item_usage_type,"
    "line_item_unblended_cost,savings_plan_savings_plan_effective_cost,savings_plan_total_commitment_to_date,"
    "savings_plan_used_commitment,reservation_reservation_a_r_n,reservation_effective_cost,"
    "reservation_unused_amortized_upfront_fee_for_billing_period,reservation_unused_recurring_fee\n"};

static void check_lines(const char *lines, const char *totals, Billed first_charge) {
    g_auto(GStrv) each = g_strsplit(lines, "\n", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(amortizing_headers); i++) {
        g_autoptr(GString) text = g_string_new(amortizing_headers[i]);
        for (char **line = each; *line; line++)
            g_string_append_printf(text, "2027-01-05T00:00:00Z,%s\n", *line);
        g_autofree char *outcome = test_bill_outcome(text->str);
        assert_string_equal(outcome, totals);
        g_autoptr(Bill) bill = test_bill_at("bill.csv", NULL);
        assert_string_equal(billed_names[bill_row_at(bill, 0)->key.charge], billed_names[first_charge]);
    }
}

static void amortizes_each_line_item_type(void **state) {
    check_lines("Usage,AmazonEC2,,100,,,,,,,", "100 100", BILLED_USAGE);
    check_lines("Usage,AmazonEC2,SpotUsage:g5.xlarge,100,,,,,,,", "100 100", BILLED_SPOT);
    check_lines("SavingsPlanCoveredUsage,AmazonEC2,,100,61,9,4,,32,1,2", "100 61", BILLED_PLAN);
    check_lines("SavingsPlanNegation,AmazonEC2,,-100,61,9,4,,32,1,2", "-100 0", BILLED_PLAN);
    check_lines("SavingsPlanRecurringFee,ComputeSavingsPlans,,100,61,9,4,,32,1,2", "100 5", BILLED_COMMITMENT);
    check_lines("SavingsPlanUpfrontFee,ComputeSavingsPlans,,100,61,9,4,,32,1,2", "100 0", BILLED_COMMITMENT);
    check_lines("DiscountedUsage,AmazonEC2,,0,61,9,4,arn,32,1,2", "0 32", BILLED_RESERVED);
    check_lines("RIFee,AmazonEC2,,100,61,9,4,arn,32,1,2", "100 3", BILLED_COMMITMENT);
    check_lines("Fee,AmazonEC2,,100,61,9,4,arn,32,1,2", "100 0", BILLED_COMMITMENT);
    check_lines("Fee,AWSSupportBusiness,,100,61,9,4,,32,1,2", "100 100", BILLED_FEE);
    check_lines("Refund,ComputeSavingsPlans,,-100,,,,,,,", "-100 -100", BILLED_REFUND);
    check_lines("Refund,AmazonS3,,-100,,,,,,,", "-100 -100", BILLED_REFUND);
    check_lines("Credit,AmazonS3,,-100,,,,,,,", "-100 -100", BILLED_CREDIT);
    check_lines("Tax,AmazonS3,,100,,,,,,,", "100 100", BILLED_TAX);
    check_lines("EdpDiscount,AmazonS3,,-100,,,,,,,", "-100 -100", BILLED_DISCOUNT);
    check_lines("BundledDiscount,AmazonS3,,-100,,,,,,,", "-100 -100", BILLED_DISCOUNT);
}

/* From docs.aws.amazon.com/cur/latest/userguide/cur-sp.html. */
static void matches_the_published_savings_plan_example(void **state) {
    check_lines("SavingsPlanCoveredUsage,AmazonEC2,,0.0052,0.0026,,,,,,\n"
                "SavingsPlanCoveredUsage,AmazonEC2,,0.0026,0.0013,,,,,,\n"
                "SavingsPlanNegation,AmazonEC2,,-0.0078,,,,,,,",
                "0 0.0039", BILLED_PLAN);
}

static Label hour_text(int hour) {
    return label_printf("%sT%02d:00:00Z", day_iso(month_first_day(month_of(2027, 2)) + hour / 24).text, hour % 24);
}

/* February 2027 starts on a Monday and has 672 hours. A plan of $3 an hour covers $4 of usage at 40% off from 09:00 to
 * 17:00. One of two reservations at $0.50 an hour, with a further $0.25 paid upfront, runs all month. */
static char *month_of_commitments(void) {
    GString *text = g_string_new(
        "lineItem/UsageStartDate,lineItem/UsageEndDate,lineItem/LineItemType,lineItem/ProductCode,lineItem/UsageType,"
        "product/region,lineItem/UsageAmount,lineItem/UnblendedCost,pricing/publicOnDemandCost,savingsPlan/"
        "SavingsPlanARN,"
        "savingsPlan/SavingsPlanEffectiveCost,savingsPlan/TotalCommitmentToDate,savingsPlan/UsedCommitment,"
        "savingsPlan/StartTime,savingsPlan/EndTime,reservation/ReservationARN,reservation/EffectiveCost,"
        "reservation/AmortizedUpfrontFeeForBillingPeriod,reservation/UnusedAmortizedUpfrontFeeForBillingPeriod,"
        "reservation/UnusedRecurringFee,reservation/NumberOfReservations,reservation/StartTime,reservation/EndTime,"
        "pricing/PurchaseOption\n"
        "2027-02-01,2027-03-01,RIFee,AmazonEC2,HeavyUsage:m5.2xlarge,us-east-1,1344,672,,,,,,,,ri,,336,168,336,2,"
        "2026-04-01T00:00:00Z,2029-03-31T23:59:59Z,Partial Upfront\n");
    for (int hour = 0; hour < 672; hour++) {
        Label when = label_printf("%s,%s", hour_text(hour).text, hour_text(hour + 1).text);
        bool is_busy = hour % 24 >= 9 && hour % 24 < 17;
        g_string_append_printf(text,
                               "%s,SavingsPlanRecurringFee,ComputeSavingsPlans,EC2SP:g5.1yrNoUpfront,,1,3,,sp,,3,%s,"
                               "2026-07-01T00:00:00Z,2027-07-01T00:00:00Z,,,,,,,,,\n",
                               when.text, is_busy ? "2.4" : "0");
        g_string_append_printf(
            text, "%s,DiscountedUsage,AmazonEC2,BoxUsage:m5.xlarge,us-east-1,2,0,1,,,,,,,ri,0.75,,,,,,,\n", when.text);
        if (is_busy)
            g_string_append_printf(
                text,
                "%s,SavingsPlanCoveredUsage,AmazonEC2,USW2-BoxUsage:g5.xlarge,us-west-2,4,4,4,sp,2.4,,,,,,,,,,,,,\n"
                "%s,SavingsPlanNegation,AmazonEC2,USW2-BoxUsage:g5.xlarge,us-west-2,4,-4,4,sp,,,,,,,,,,,,,,\n",
                when.text, when.text);
    }
    return g_string_free(text, FALSE);
}

static void a_month_of_commitments_adds_up(void **state) {
    g_autofree char *text = month_of_commitments();
    g_autofree char *outcome = test_bill_outcome(text);
    assert_string_equal(outcome, "2688 3024"); /* 672 × ($3 + 2 × $0.50), and 672 × 2 × $0.25 more */
    g_autoptr(Bill) bill = test_bill_at("bill.csv", NULL);
    g_autofree char *rows = test_bill_rows(bill);
    assert_contains(rows, "commitment ec2 AmazonEC2|us-east-1|m5.2xlarge| 672 504 0\n");
    assert_contains(rows, "savings-plan ec2 AmazonEC2|us-west-2|g5.xlarge| 0 537.6 896\n");
    assert_false(bill_month_is_partial(bill_month_at(bill, 0)));
    const BillRow *covered = bill_row_at(bill, 3);
    assert_string_equal(amount_text(covered->list).text, "896");
    for (int hour = 0; hour < HOURS_A_WEEK; hour++)
        assert_near(covered->week[hour], hour % 24 >= 9 && hour % 24 < 17 ? 16 : 0, 0);

    assert_int_equal(bill->commitments->len, 2);
    const BillCommitment *reserved = &g_array_index(bill->commitments, BillCommitment, 0);
    const BillCommitment *plan = reserved + 1;
    for (const BillCommitment *each = reserved; each <= plan; each++)
        assert_string_equal(label_printf("%s %s %s $%g %s", each->option, each->region, each->instance,
                                         each->usd_per_hour, month_span_name(each->first, each->last).text)
                                .text,
                            each == plan ? "isp-1y-no us-west-2 g5 $3 Jul 2026–Jun 2027"
                                         : "ri-3y-partial us-east-1 m5.2xlarge $0.75 Apr 2026–Mar 2029");
    assert_near(reserved->count, 2, 0);
    assert_near(plan->discount, 0.4, 1e-12);
}

static void reads_focus(void **state) {
    g_autoptr(Bill) bill = test_bill_of(
        "ChargePeriodStart,ChargePeriodEnd,ChargeCategory,PricingCategory,ServiceName,RegionId,x_UsageType,"
        "ConsumedQuantity,"
        "BilledCost,EffectiveCost,CommitmentDiscountId,CommitmentDiscountType,CommitmentDiscountStatus,Tags\n"
        "2027-01-01,2028-01-01,Purchase,,EC2,us-east-1,,NULL,17520,0,ri,Reserved Instance,,NULL\n"
        "2027-01-06 02:00,2027-01-06 03:00,Usage,Committed,EC2,us-east-1,BoxUsage:g5.xlarge,3,0,1.5,ri,Reserved "
        "Instance,Used,"
        "\"{\"\"a\"\": null, \"\"Team\"\": \"\"caf\\u00e9 \\\"\"1\\\"\"\"\"}\"\n"
        "2027-01-06 02:00,2027-01-06 03:00,Usage,Committed,EC2,us-east-1,,null,0,5E-1,ri,Reserved Instance,Unused,{}\n"
        "2027-01-06,2027-01-07,Usage,Dynamic,EC2,us-east-1,BoxUsage:g5.xlarge,24,7,7,,,,\n"
        "2027-01-01,2027-02-01,Tax,,S3,,,,2,2,,,,\n2027-01-01,2027-02-01,Credit,,S3,,,,-1,-1,,,,\n",
        "team");
    g_autofree char *rows = test_bill_rows(bill);
    assert_string_equal(rows, "2027-01 commitment ec2 EC2|us-east-1|| 17520 0.5 0\n"
                              "2027-01 reserved ec2 EC2|us-east-1|g5.xlarge|café \"1\" 0 1.5 3\n"
                              "2027-01 spot ec2 EC2|us-east-1|g5.xlarge| 7 7 24\n"
                              "2027-01 tax s3 S3||| 2 2 0\n2027-01 credit s3 S3||| -1 -1 0\n");
    assert_near(bill_row_at(bill, 1)->week[2 * 24 + 2], 3, 0); /* a Wednesday */
    assert_null(bill_row_at(bill, 2)->week);
    const BillCommitment *reserved = &g_array_index(bill->commitments, BillCommitment, 0);
    assert_string_equal(reserved->option, "ri-1y");
    assert_near(reserved->count, 4, 1e-12);
    assert_near(reserved->usd_per_hour, 0.5, 1e-12);
    assert_int_equal(reserved->last, month_of(2027, 12));
}

static void finds_a_tag_in_any_spelling(void **state) {
    static const char *const files[] = {
        "lineItem/UsageStartDate,lineItem/UnblendedCost,product/instanceType,lineItem/AvailabilityZone,"
        "resourceTags/user:costcenter,resourceTags/user:CostCenter,resourceTags/"
        "user:Owner\n2027-01-01,1,g5.xlarge,eu-west-1b,,ml,x\n",
        "line_item_usage_start_date,line_item_unblended_cost,product,resource_tags\n2027-01-01,1,"
        "\"{\"\"instance_type\"\":\"\"g5.xlarge\"\",\"\"region\"\":\"\"eu-west-1\"\"}\","
        "\"{\"\"user_owner\"\":\"\"x\"\",\"\"user_cost_center\"\":\"\"ml\"\"}\"\n"};
    static const char *const keys[] = {"CostCenter", "user:CostCenter", "user_cost_center",
                                       "resourceTags/user:cost-center"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        for (size_t key = 0; key < G_N_ELEMENTS(keys); key++) {
            g_autoptr(Bill) bill = test_bill_of(files[i], keys[key]);
            g_autofree char *rows = test_bill_rows(bill);
            assert_string_equal(rows, "2027-01 usage ec2 |eu-west-1|g5.xlarge|ml 1 1 0\n");
            assert_int_equal(bill->notes->len, 0);
        }
        g_autoptr(Bill) bill = test_bill_of(files[i], "squad");
        assert_contains(bill->notes->pdata[0], "The bill has no tag \"squad\". Its tags include ");
        assert_contains(bill->notes->pdata[0], i ? "owner, cost_center" : "CostCenter, Owner");
    }
}

/* Each line has its own tags and usage type, more types than the reader remembers, and all come round again. */
static void more_kinds_of_line_than_are_remembered_add_up(void **state) {
    enum { KINDS = 34000 };
    g_autoptr(GString) text = g_string_new("line_item_usage_start_date,line_item_unblended_cost,line_item_product_code,"
                                           "line_item_usage_type,product_region_code,resource_tags\n");
    for (int i = 0; i < 2 * KINDS; i++)
        g_string_append_printf(
            text, "2027-01-01,%s,Widgets,Use-%d,%s,\"{\"\"id\"\":\"\"%d\"\",\"\"team\"\":\"\"%s\"\"}\"\n",
            i % 2 ? "0.25" : "1", i % KINDS, i % 2 ? "eu-west-1" : "us-west-2", i % KINDS, i % 2 ? "odd" : "even");
    g_autoptr(Bill) bill = test_bill_of(text->str, "team");
    assert_int_equal(bill->rows->len, 2);
    for (guint i = 0; i < 2; i++) {
        const BillRow *row = bill_row_at(bill, i);
        bool is_odd = g_str_equal(row->key.tag, "odd");
        assert_string_equal(row->key.region, is_odd ? "eu-west-1" : "us-west-2");
        assert_string_equal(amount_text(row->billed).text, is_odd ? "8500" : "34000");
    }
}

static void lines_for_the_whole_month_do_not_hide_a_partial_one(void **state) {
    g_autoptr(Bill) bill =
        test_bill_of("lineItem/UsageStartDate,lineItem/UsageEndDate,lineItem/LineItemType,lineItem/UnblendedCost\n"
                     "2027-01-01,2027-02-01,Tax,1\n2027-01-01,2027-02-01,RIFee,1\n2027-01-01,2027-02-01,Usage,1\n"
                     "2027-01-31T23:00:00Z,2027-02-01T00:00:00Z,SavingsPlanRecurringFee,1\n"
                     "2027-01-01,2027-01-02,Usage,1\n2027-01-14,2027-01-15,Usage,1\n"
                     "2027-02-01,2027-03-01,Usage,1\n2027-02-01,2027-03-01,Usage,1\n2027-02-03,2027-02-04,Usage,1\n",
                     NULL);
    assert_int_equal(bill_month_at(bill, 0)->first_day, 1);
    assert_int_equal(bill_month_at(bill, 0)->last_day, 14);
    assert_string_equal(bill_month_at(bill, 0)->source, "bill.csv");
    assert_false(bill_month_is_partial(bill_month_at(bill, 1))); /* a monthly report */
}

static void knows_what_usage_types_meter(void **state) {
    static const struct {
        const char *service, *usage, *instance;
        Service meter;
        bool has_hours;
    } cases[] = {
        {"AmazonEC2", "EU-BoxUsage:m7i-flex.large", "m7i-flex.large", SERVICE_EC2, true},
        {"AmazonEC2", "BoxUsage:m7i.metal-24xl", "m7i.metal-24xl", SERVICE_EC2, true},
        {"AmazonEC2", "USE2-Reservation:p5.48xlarge", "p5.48xlarge", SERVICE_EC2},
        {"Amazon Elastic Compute Cloud", "$1 per On Demand Linux g5.xlarge Instance Hour", "g5.xlarge", SERVICE_EC2,
         true},
        {"AmazonEC2", "EBSOptimized:c3.xlarge", "", SERVICE_NONE},
        {"AmazonEC2", "USE2-EBS:VolumeUsage.gp3", "", SERVICE_EBS},
        {"AmazonEC2", "USE1-USW2-AWS-Out-Bytes", "", SERVICE_TRANSFER},
        {"AmazonS3", "DataTransfer-Out-Bytes", "", SERVICE_TRANSFER},
        {"AmazonS3", "TimedStorage-ByteHrs", "", SERVICE_S3},
        {"AmazonSageMaker", "USE1-Train:ml.p4d.24xlarge", "p4d.24xlarge", SERVICE_SAGEMAKER_TRAINING, true},
        {"AmazonSageMaker", "USE1-Host:ml.g5.xlarge", "g5.xlarge", SERVICE_SAGEMAKER_HOSTING, true},
        {"AmazonSageMaker", "USE1-Studio:KernelGateway-ml.t3.medium", "t3.medium", SERVICE_NONE, true},
        {"ElasticMapReduce", "USE1-BoxUsage:m5.xlarge", "", SERVICE_NONE},
        {"AmazonRDS", "InstanceUsage:db.t3.small", "", SERVICE_NONE},
        {"AmazonECS", "USE1-Fargate-GB-Hours", "", SERVICE_FARGATE},
        {"", "ml.g5.2xlarge-Hosting", "g5.2xlarge", SERVICE_SAGEMAKER_HOSTING, true},
        {"", "ml.p4d.24xlarge-training", "p4d.24xlarge", SERVICE_SAGEMAKER_TRAINING, true},
        {"", "ml.t3.medium-Notebook", "t3.medium", SERVICE_SAGEMAKER_NOTEBOOK, true},
        {"", "USW2-TimedStorage-GDA-ByteHrs", "", SERVICE_S3},
        {"S3 Glacier Deep Archive", "", "", SERVICE_S3},
        {"Elastic Container Service", "", "", SERVICE_FARGATE},
        {"Elastic Container Service for Kubernetes", "", "", SERVICE_EKS},
        {"AWSLambda", "Request", "", SERVICE_LAMBDA},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Meter meter = meter_of(cases[i].service, cases[i].usage);
        if (meter.meter != cases[i].meter || strcmp(meter.instance.text, cases[i].instance) != 0 ||
            meter.has_hours != cases[i].has_hours)
            fail_msg("%s: meter %d, instance \"%s\"", cases[i].usage, meter.meter, meter.instance.text);
    }
}

/* Of a fee of $10, $6 was used. One column of the two cannot show the other $4. */
static void says_when_the_unused_part_is_unknown(void **state) {
    static const char *const columns[][2] = {{"savings_plan_used_commitment", "6"},
                                             {"savings_plan_total_commitment_to_date", "10"}};
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        g_autofree char *text = g_strdup_printf("line_item_usage_start_date,line_item_line_item_type,"
                                                "line_item_unblended_cost,savings_plan_savings_plan_effective_cost,%s\n"
                                                "2027-01-05,SavingsPlanRecurringFee,10,,%s\n"
                                                "2027-01-05,SavingsPlanCoveredUsage,9,6,\n"
                                                "2027-01-05,SavingsPlanNegation,-9,,\n",
                                                columns[i][0], columns[i][1]);
        g_autofree char *path = test_file("trimmed.csv", text);
        g_autoptr(Bill) bill = bills_read((const char *[]){path, NULL}, NULL, BILL_WITH_DAYS, NULL, NULL);
        assert_non_null(bill);
        Amount amortized = 0;
        for (guint row = 0; row < bill->rows->len; row++)
            amortized += bill_row_at(bill, row)->amortized;
        assert_true(amortized == 6 * AMOUNT_ONE);
        assert_int_equal(bill->notes->len, 1);
        assert_contains(bill->notes->pdata[0], "may be too low");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(amortizes_each_line_item_type),
        cmocka_unit_test(matches_the_published_savings_plan_example),
        cmocka_unit_test(a_month_of_commitments_adds_up),
        cmocka_unit_test(reads_focus),
        cmocka_unit_test(finds_a_tag_in_any_spelling),
        cmocka_unit_test(more_kinds_of_line_than_are_remembered_add_up),
        cmocka_unit_test(lines_for_the_whole_month_do_not_hide_a_partial_one),
        cmocka_unit_test(knows_what_usage_types_meter),
        cmocka_unit_test(says_when_the_unused_part_is_unknown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

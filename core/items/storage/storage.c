#include "core/items/storage/storage.h"

#include "core/plan/notes.h"
#include "core/plan/step_edit.h"

enum { LEAST_PROVISIONED_IOPS = 100 };

// clang-format off
const char *const storage_class_names[] = {
    "gp3", "gp2", "io1", "io2", "st1", "sc1", "s3-standard", "s3-ia", "s3-onezone-ia", "s3-express", "s3-intelligent",
    "s3-glacier-instant", "s3-glacier-flexible", "s3-deep-archive", "fsx-lustre-125", "fsx-lustre-250",
    "fsx-lustre-500", "fsx-lustre-1000", "fsx-lustre-scratch", "efs", "efs-ia", NULL};
const char *const storage_class_words[] = {
    "gp3", "gp2", "io1", "io2", "st1", "sc1", "S3 Standard", "S3 Standard-IA", "S3 One Zone-IA", "S3 Express",
    "S3 Intelligent", "Glacier Instant", "Glacier Flexible", "Deep Archive", "Lustre 125", "Lustre 250",
    "Lustre 500", "Lustre 1000", "Lustre scratch", "EFS", "EFS-IA", NULL};
// clang-format on
static const char *const class_help[] = {"General-purpose SSD",
                                         "The older general-purpose SSD",
                                         "SSD with provisioned IOPS",
                                         "The same, and more durable",
                                         "Disk for streaming",
                                         "Disk for cold data",
                                         "Objects that are read often",
                                         "Read about once a month",
                                         "The same, in one zone",
                                         "The quickest, in one zone",
                                         "Moves to colder tiers when unread",
                                         "Archive that is read at once",
                                         "Archive; minutes to hours",
                                         "Archive; 12 to 48 hours",
                                         "Lustre; 125 MB/s for each TB",
                                         "Lustre; 250 MB/s for each TB",
                                         "Lustre; 500 MB/s for each TB",
                                         "Lustre; 1,000 MB/s for each TB",
                                         "Lustre that keeps one copy",
                                         "Shared files over NFS",
                                         "The same, seldom read",
                                         NULL};
static const char *const restores[] = {"standard", "bulk", "expedited", NULL};
static const char *const restore_help[] = {"3–5 hours; Deep Archive 12", "5–12 hours; Deep Archive 48",
                                           "1–5 minutes; not Deep Archive", NULL};

#define TIER_FIELD(key, label, help) \
    { key, label, help, FIELD_NUMBER, .unit = UNIT_SHARE, .max = 1, .step = 0.05, .fallback = "0%" }

static const Field fields[STORAGE_FIELD_COUNT] = {
    ITEM_FIELDS,
    [STORAGE_CLASS] = {"class", "Class", "An EBS volume type, an S3 storage class, or a file system.", FIELD_CHOICE,
                       .fallback = "gp3", .choices = storage_class_names, .choice_words = storage_class_words,
                       .choice_help = class_help},
    [STORAGE_SIZE] = {"size", "Size", "What S3 holds, or the size of one volume or file system, such as 2 TB.",
                      FIELD_NUMBER, FIELD_DEMAND, .unit = UNIT_GB, .max = 1e12, .step = 50, .starter = "500 GB"},
    [STORAGE_ADDED] = {"added", "Added a month", "GB added to the whole in each month after the first.", FIELD_NUMBER,
                       .unit = UNIT_GB, .max = 1e12, .step = 50, .fallback = "0"},
    [STORAGE_RETRIEVED] = {"retrieved", "Read a month", "GB read a month; colder classes charge for each.",
                           FIELD_NUMBER, .unit = UNIT_GB, .max = 1e12, .step = 100, .fallback = "0"},
    [STORAGE_GETS] = {"gets", "GETs a month", "Requests a month that read from S3.", FIELD_NUMBER, .max = 1e15,
                      .step = 1e5, .fallback = "0"},
    [STORAGE_PUTS] = {"puts", "PUTs a month", "PUT, COPY, POST and LIST requests a month. DELETE is free.",
                      FIELD_NUMBER, .max = 1e15, .step = 1e4, .fallback = "0"},
    [STORAGE_OBJECTS] = {"objects", "Objects", "How many S3 objects make up the size; small ones cost more when cold.",
                         FIELD_NUMBER, .max = 1e15, .step = 1e5, .unset = "few, large"},
    [STORAGE_VOLUMES] = {"volumes", "Volumes", "How many volumes of that size there are; in S3, copies.", FIELD_NUMBER,
                         FIELD_WHOLE, .max = 1e6, .step = 1, .fallback = "1"},
    [STORAGE_IOPS] = {"iops", "IOPS", "For one volume. gp3 sells those above 3,000, and io1 and io2 sell all.",
                      FIELD_NUMBER, .max = 1e7, .step = 500, .fallback = "0"},
    [STORAGE_THROUGHPUT] = {"throughput", "MB a second", "For one volume or file system. gp3 sells those above 125.",
                            FIELD_NUMBER, .max = 1e6, .step = 25, .fallback = "0"},
    [STORAGE_MAX_WAIT] = {"max_wait", "Longest wait",
                          "Hours that a read may wait; 0 rules out classes that restore first.", FIELD_NUMBER,
                          .unit = UNIT_HOURS, .max = 1e4, .step = 1, .unset = "any"},
    [STORAGE_MULTI_ZONE] = {"multi_zone", "Outlive a zone", "Rules out the classes that keep data in one zone.",
                            FIELD_SWITCH, .fallback = "no"},
    [STORAGE_LIFETIME] = {"lifetime", "Object lifetime",
                          "Days until an object is replaced; cold classes bill 30 to 180 anyway.", FIELD_NUMBER,
                          FIELD_ABOVE_MIN, UNIT_DAYS, 0, 1e5, 15, .unset = "long"},
    [STORAGE_UPLOADED] = {"uploaded", "Written a month",
                          "GB written a month, which s3-express bills. Empty: added plus replaced.", FIELD_NUMBER,
                          .unit = UNIT_GB, .max = 1e12, .step = 100, .unset = "worked out"},
    [STORAGE_RESTORE] = {"restore", "Restore", "How quickly Glacier Flexible and Deep Archive bring data back.",
                         FIELD_CHOICE, .fallback = "standard", .choices = restores, .choice_help = restore_help},
    [STORAGE_TIER_INFREQUENT] = TIER_FIELD("tier_infrequent", "Unread 30–90 d",
                                           "The share that s3-intelligent holds in its Infrequent Access tier."),
    [STORAGE_TIER_INSTANT] = TIER_FIELD("tier_instant", "Unread over 90 d",
                                        "The share that s3-intelligent holds in its Archive Instant Access tier."),
    [STORAGE_TIER_ARCHIVE] = TIER_FIELD("tier_archive", "Archive tier",
                                        "The share in s3-intelligent's optional Archive Access tier: hours to read."),
    [STORAGE_TIER_DEEP] =
        TIER_FIELD("tier_deep", "Deep tier", "The share in s3-intelligent's optional Deep Archive Access tier."),
};

/* What one step of `added` brings in the months from `first` to `last`. */
static Num added_by_step(const Scope *scope, const Step *step, Month first, Month last) {
    if (step->driver == NO_DRIVER)
        return num_mul(scope_step_number(scope, STORAGE_ADDED, step),
                       num_fact(scope->trace, last - first + 1, UNIT_NONE, "months of adding", NULL));
    Num gb = num(0);
    for (Scope each = {scope->plan, scope->item, first, scope->trace}; each.month <= last; each.month++)
        gb = num_add(gb, scope_step_number(&each, STORAGE_ADDED, step));
    return num_carried(gb, UNIT_GB, "added with its driver");
}

static Num added_so_far(const Scope *scope) {
    const Value *added = &scope->item->values[STORAGE_ADDED];
    Num gb = num(0);
    for (int i = 0; i < added->count; i++) {
        Month first = MAX(added->steps[i].from, scope->item->first + 1);
        Month last = MIN(step_end(added, &added->steps[i]) - 1, scope->month);
        if (first <= last && added->steps[i].typed)
            gb = num_add(gb, added_by_step(scope, &added->steps[i], first, last));
    }
    return num_named(gb, UNIT_GB, "added so far");
}

StorageUse storage_use(const Scope *scope) {
    StorageUse use = {.scope = *scope, .growth = scope_growth(scope)};
    Num sized = num_mul(scope_number(scope, STORAGE_SIZE), scope_number(scope, STORAGE_VOLUMES));
    use.stored_gb = num_mul(num_add(sized, added_so_far(scope)), use.growth);
    if (use.stored_gb.value != scope_step(scope, STORAGE_SIZE)->number)
        use.stored_gb = num_named(use.stored_gb, UNIT_GB, "stored");
    use.retrieved_gb = num_mul(scope_number(scope, STORAGE_RETRIEVED), use.growth);
    return use;
}

static bool prepare(const Plan *plan, Item *item, GError **error) {
    if (value_is_typed(&item->values[STORAGE_ADDED]))
        item->changes = EVERY_MONTH;
    return true;
}

bool storage_check(const Scope *scope, StorageClass class, GError **error) {
    return class_medium(class) == MEDIUM_FILES || (class_is_s3(class) ? s3_check : ebs_check)(scope, class, error);
}

void storage_add_usage(const StorageUse *use, StorageClass class, UsageList *list) {
    static void (*const adders[MEDIUM_COUNT])(const StorageUse *, StorageClass, UsageList *) = {
        [MEDIUM_DISK] = ebs_add_usage, [MEDIUM_OBJECTS] = s3_add_usage, [MEDIUM_FILES] = files_add_usage};
    adders[class_medium(class)](use, class, list);
}

Label storage_speed_text(const StorageUse *use, StorageClass class) {
    if (class_medium(class) == MEDIUM_DISK)
        return label_printf("a volume sustains %s", volume_speed_text(ebs_sustained(&use->scope, class)).text);
    if (class == CLASS_EFS_IA && files_sustained(use, class) == 0)
        return label_printf("its size earns it no throughput");
    return label_printf("it sustains %s MB a second", format_full(floor(files_sustained(use, class)), UNIT_NONE).text);
}

static bool usage(const Scope *scope, UsageList *list, GError **error) {
    StorageClass class = storage_class(scope);
    if (!storage_check(scope, class, error))
        return false;
    StorageUse use = storage_use(scope);
    storage_add_usage(&use, class, list);
    return true;
}

static void review_volume(const Scope *scope, StorageClass class, Notes *notes) {
    const char *name = storage_class_words[class];
    VolumeSpeed speed = ebs_sustained(scope, class);
    if ((class == CLASS_IO1 || class == CLASS_IO2) && speed.iops < LEAST_PROVISIONED_IOPS)
        notes_add(notes, NOTE_WARNING, scope->item, STORAGE_IOPS,
                  "an %s volume needs at least %d IOPS, and each is billed", name, LEAST_PROVISIONED_IOPS);
    else if (scope_number(scope, STORAGE_THROUGHPUT).value > speed.mb_per_second)
        notes_add(notes, NOTE_WARNING, scope->item, STORAGE_THROUGHPUT, "this %s volume sustains only %s MB a second",
                  name, format_full(floor(speed.mb_per_second), UNIT_NONE).text);
    for (int field = STORAGE_RETRIEVED; field <= STORAGE_OBJECTS; field++)
        if (scope_number(scope, field).value > 0) {
            notes_add(notes, NOTE_WARNING, scope->item, STORAGE_CLASS,
                      "%s is a disk, so its %s are not billed" REMEDY "; for a bucket, pick an S3 class", name,
                      field == STORAGE_RETRIEVED ? "reads" : fields[field].key);
            return;
        }
}

static void review_bucket(const Scope *scope, StorageClass class, Notes *notes) {
    const char *name = storage_class_words[class];
    bool is_small = s3_has_small_objects(scope);
    if (scope_has(scope, STORAGE_LIFETIME) && scope_number(scope, STORAGE_LIFETIME).value < s3_least_days(class))
        notes_add(notes, NOTE_WARNING, scope->item, STORAGE_LIFETIME, "%s bills each object for at least %d days", name,
                  s3_least_days(class));
    if (is_small && class == CLASS_INTELLIGENT)
        notes_add(notes, NOTE_WARNING, scope->item, STORAGE_OBJECTS,
                  "objects under 128 KB never leave the frequent tier");
    else if (is_small && s3_least_days(class) > 0)
        notes_add(notes, NOTE_WARNING, scope->item, STORAGE_OBJECTS,
                  "its objects are under 128 KB, and %s bills them as larger" REMEDY "; pack them together", name);
    for (int field = STORAGE_IOPS; field <= STORAGE_THROUGHPUT; field++)
        if (scope_number(scope, field).value > 0)
            notes_add(notes, NOTE_REMARK, scope->item, field, "%s applies only to EBS volumes", fields[field].key);
}

static void review(const Scope *scope, Notes *notes) {
    StorageClass class = storage_class(scope);
    static void (*const reviews[MEDIUM_COUNT])(const Scope *, StorageClass, Notes *) = {
        [MEDIUM_DISK] = review_volume, [MEDIUM_OBJECTS] = review_bucket, [MEDIUM_FILES] = files_review};
    reviews[class_medium(class)](scope, class, notes);
}

static Label summary(const Scope *scope) {
    double gb = scope_number(scope, STORAGE_SIZE).value * scope_number(scope, STORAGE_VOLUMES).value;
    return label_printf("%s %s", format_size(gb).text, storage_class_words[storage_class(scope)]);
}

static Anchors anchors(const Scope *scope) {
    return value_is_typed(&scope->item->values[STORAGE_ADDED]) ? ANCHOR_START : ANCHOR_NONE;
}

static bool is_s3(const Scope *scope) {
    return class_is_s3((StorageClass)scope_index(scope, STORAGE_CLASS));
}

static bool is_disk(const Scope *scope) {
    return !is_s3(scope);
}

static bool is_tiered(const Scope *scope) {
    return scope_index(scope, STORAGE_CLASS) == CLASS_INTELLIGENT;
}

static const FormPart form[] = {
    {"What", FORM_FIELDS(STORAGE_CLASS, STORAGE_SIZE, STORAGE_ADDED)},
    {"What", FORM_FIELDS(STORAGE_VOLUMES), .applies = is_disk},
    {"Speed", FORM_FIELDS(STORAGE_IOPS, STORAGE_THROUGHPUT), .applies = is_disk},
    {"Tiers", FORM_FIELDS(STORAGE_TIER_INFREQUENT, STORAGE_TIER_INSTANT, STORAGE_TIER_ARCHIVE, STORAGE_TIER_DEEP),
     .applies = is_tiered},
    {"Use", FORM_FIELDS(STORAGE_RETRIEVED, STORAGE_GETS, STORAGE_PUTS), .applies = is_s3},
    {"Use", FORM_MORE(STORAGE_VOLUMES, STORAGE_RETRIEVED)},
    {"Objects", FORM_MORE(STORAGE_OBJECTS, STORAGE_LIFETIME, STORAGE_UPLOADED, STORAGE_RESTORE), .applies = is_s3},
    {"Needs", FORM_MORE(STORAGE_MAX_WAIT, STORAGE_MULTI_ZONE, STORAGE_THROUGHPUT)},
    {0},
};

const Kind storage_kind = {.key = "storage",
                           .label = "Storage",
                           .help = "EBS volumes, objects in S3, or a file system.",
                           .role = KIND_ITEM,
                           FIELD_TABLE(fields),
                           .form = form,
                           .prepare = prepare,
                           .anchors = anchors,
                           .usage = usage,
                           .review = review,
                           .summary = summary,
                           .suggest = storage_suggest};

/* The field table. A kind of section declares its fields once, and forms, validation, files, --set, what-ifs and the
 * field reference all follow from that. */
#pragma once

#include "core/base/arena.h"
#include "core/base/calc.h"
#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/month.h"
#include "core/prices/book.h"

typedef enum {
    FIELD_NUMBER,
    FIELD_CHOICE,
    FIELD_SWITCH, /* yes or no */
    FIELD_TEXT,
    FIELD_MONTH,
    FIELD_DAY,
    FIELD_BOOK,
    FIELD_REGION,
    FIELD_INSTANCE,
    FIELD_MIX,    /* shares of pricing options */
    FIELD_SHARES, /* shares of anything named */
    FIELD_SCHEDULE,
    FIELD_HIRES,
} FieldType;

typedef enum {
    FIELD_WHOLE = 1 << 0,
    FIELD_ABOVE_MIN = 1 << 1,   /* `min` itself is out of bounds */
    FIELD_FIXED = 1 << 2,       /* one value for the whole horizon: no dated steps or drivers */
    FIELD_CERTAIN = 1 << 3,     /* no range either, and no place in a sensitivity analysis */
    FIELD_AUTO = 1 << 4,        /* an instance field that also takes "auto" */
    FIELD_HIDDEN = 1 << 5,      /* not in forms */
    FIELD_STEERS = 1 << 6,      /* it sways the choice of "auto", and setting it at all changes which formula applies */
    FIELD_INCREASE = 1 << 7,    /* a share on top of the whole, so that 2x is 100% */
    FIELD_TAKES_ML = 1 << 8,    /* an instance field in which an ml.* type is priced as SageMaker, or is not priced */
    FIELD_ENDS = 1 << 9,        /* a month that ends a span, so that a quarter stands for its last month */
    FIELD_DEMAND = 1 << 10,     /* how much of the item is wanted; of several, the first that has a value */
    FIELD_TAKES_SIZE = 1 << 12, /* a plain number that may also be typed as a size, which counts in GB */
    FIELD_GROUPS = 1 << 13,     /* a text that items share, to be added up by: forms offer those in use */
    FIELD_ONE_NAME = 1 << 15,   /* a text that names one payer, and so must not read as a list of shares */
} FieldFlags;

/* What a field means to code outside its kind, which finds it by this and never by its key. A kind gives each role to
 * at most one field, of the type named here; the rest are numbers. */
typedef enum {
    ROLE_NONE,
    ROLE_FROM,   /* FIELD_MONTH */
    ROLE_TO,     /* FIELD_MONTH */
    ROLE_REGION, /* FIELD_REGION */
    ROLE_GROWTH,
    ROLE_VOLUME,         /* its paid hours are in proportion to this */
    ROLE_INSTANCE,       /* FIELD_INSTANCE */
    ROLE_INSTANCE_COUNT, /* whole instances */
    ROLE_PRICING,        /* FIELD_MIX */
    ROLE_PLATFORM,       /* FIELD_CHOICE */
    ROLE_RATE,           /* a quote for an hour of its instance */
    ROLE_GPU_RATE,       /* a quote for an hour of one of its GPUs */
    ROLE_PROVIDER,       /* FIELD_TEXT: who sells its instances */
    ROLE_ON_FLEET,       /* FIELD_TEXT: the name of the fleet that its work runs on */
    ROLE_SIZED_ON,       /* FIELD_INSTANCE: the one that its need was measured on */
    ROLE_SPEED,          /* against that one */
    ROLE_IDLE,
    ROLE_SHARES,        /* FIELD_SHARES, of cost centres */
    ROLE_INTERRUPTIBLE, /* FIELD_SWITCH */
    ROLE_RESTART_TIME,  /* a kind that has one costs the work that spot loses */
    ROLE_BLOCK_PRICE,   /* a quote for a whole Capacity Block */
    ROLE_BLOCK_START,   /* FIELD_DAY */
    ROLE_BLOCK_DAYS,
} FieldRole;

typedef struct Scope Scope;

/* Copies one entry of a picker. */
typedef void (*ChoiceTaker)(void *data, const char *value, const char *detail);

typedef struct {
    const char *key, *label, *help;
    FieldType type;
    FieldFlags flags;
    Unit unit;
    double min, max, step;
    const char *fallback;       /* the default, as it would be typed */
    const char *starter;        /* makes the field required; a new item begins with this */
    const char *unset;          /* what an empty field without a default means */
    const char *const *choices; /* NULL-terminated; for other types than FIELD_CHOICE, suggestions */
    const char *const *choice_help;
    const char *initial;  /* a new item begins with this, though the field is not required */
    const char *replaces; /* the key of a field that this makes moot; a form drops that one's `initial` */
    FieldRole role;
    int format; /* the first format of plan file that may hold it; 0 for any */
    /* Optional. Suggestions that depend on the plan or its book. */
    void (*list_choices)(const Scope *scope, ChoiceTaker take, void *data);
    const char *const *choice_words; /* optional: each of `choices` as a person says it */
} Field;

/* Some fields of a form, under a title. Neighbours with one title read as one section. A field goes in the first part
 * that lists it and applies. If none applies it is hidden, unless it has a value. */
typedef struct {
    const char *title;
    const int *fields;                   /* ended by -1 */
    bool is_more;                        /* behind "More", but for those that have a value */
    bool (*applies)(const Scope *scope); /* NULL for always */
} FormPart;

#define FORM_FIELDS(...) .fields = ((const int[]){__VA_ARGS__, -1})
#define FORM_MORE(...) .is_more = true, FORM_FIELDS(__VA_ARGS__)

typedef enum {
    KIND_ITEM,     /* named, and a line in the forecast */
    KIND_DRIVER,   /* named, and a factor in other fields */
    KIND_SETTINGS, /* at most one, without a name: the plan's own, or a report's */
    KIND_OPEN,     /* named; besides its fields it holds full keys, which it checks itself */
} KindRole;

struct Section;
typedef struct Plan Plan;
typedef struct Item Item;
typedef struct UsageList UsageList;
typedef struct Notes Notes;
typedef struct Doubt Doubt;

/* Another way to run an item, as one edit. Advice tries it, and offers it if the forecast falls. */
typedef struct {
    int field;
    const char *value; /* NULL clears the field */
    const char *title, *reason, *drawback;
    int second_field; /* with `second_value`: another field that must change with the first */
    const char *second_value;
} Suggestion;

/* A move of advice that only some kinds have. */
typedef struct {
    const char *name; /* as [advise] forbids it */
    bool (*suggest)(const Scope *scope, Arena *arena, Suggestion *other);
} OwnMove;

typedef enum {
    BILLED_AS_USAGE,      /* under the services and instance types of its usage lines */
    BILLED_AS_NAMED,      /* under a service that the item names, if at all */
    BILLED_AS_COMMITMENT, /* as fees, and as the hours that went unused */
    BILLED_ELSEWHERE,     /* never on the provider's bill */
} BilledAs;

/* What else a bill can know an item by. */
typedef struct {
    const char *service;      /* BILLED_AS_NAMED: its name there */
    bool is_expected;         /* BILLED_AS_NAMED: the plan says that it is on the bill */
    const Instance *reserved; /* a reservation's type */
    bool is_near_term;        /* the month is the one before or after a commitment's term */
} OnBill;

/* Which ends of the horizon an item's figures are counted from, where it has no dates of its own. */
typedef enum { ANCHOR_NONE = 0, ANCHOR_START = 1 << 0, ANCHOR_END = 1 << 1 } Anchors;

typedef struct {
    const char *key, *label, *help;
    KindRole role;
    const Field *fields;
    int field_count;
    /* Optional. Ended by a part without a title. Without it, a form has the kind's own fields in table order. */
    const FormPart *form;
    /* Optional. Checks fields against each other once they are read, and may adjust when the item is active. */
    bool (*prepare)(const Plan *plan, Item *item, GError **error);
    /* What an item uses in the scope's month. It must depend on the month only through the item's fields. */
    bool (*usage)(const Scope *scope, UsageList *usage, GError **error);
    /* Optional. Warnings and remarks; called for each month in which a dated step begins. */
    void (*review)(const Scope *scope, Notes *notes);
    /* Optional. A few words for a list: "10 × p3.2xlarge". */
    Label (*summary)(const Scope *scope);
    /* Its traced formulas stay right when their inputs change: no search, threshold or other item shapes them, but for
     * its FIELD_AUTO and FIELD_STEERS fields. Otherwise a workbook says that its formulas hold a choice. */
    bool formulas_hold;
    /* Optional. Its cheapest alternative, with any text in `arena`; false if it has none. */
    bool (*suggest)(const Scope *scope, Arena *arena, Suggestion *other);
    /* Optional. Ended by one without a name. */
    const OwnMove *own_moves;
    /* Optional. The move to another instance type, for a kind that does not have COMPUTE_FIELDS. */
    const Suggestion *other_instance;
    /* Optional. Whether the section's measured speed ends with a change of this field, as with one of its type. */
    bool (*binds_speed)(const struct Section *section, int field);
    /* Bought outright, so ready what-ifs neither grow it nor move it to spot. */
    bool is_owned;
    /* Optional. Whether the item stays as it is when demand grows, as a cluster or a flat fee does. */
    bool (*is_fixed)(const Scope *scope);
    /* Optional. How far off the program's own estimate in its cost may be; false if it has none that month. */
    bool (*doubt)(const Scope *scope, Doubt *doubt);
    BilledAs billed_as;
    /* Needed with BILLED_AS_NAMED and BILLED_AS_COMMITMENT. */
    OnBill (*on_bill)(const Scope *scope);
    /* Optional. The type that it runs on, where its instance field may say "auto". */
    const Instance *(*instance)(const Scope *scope, GError **error);
    /* Optional. GB that must fit on one device, or 0. */
    double (*gpu_memory)(const Scope *scope);
    /* Optional. Its headcount, for the cost of a user-month. */
    Num (*people)(const Scope *scope);
    /* Optional. The items whose costs decide its own, itself among them; NULL past the last. */
    const Item *(*rival)(const Item *item, int index);
    /* Optional. Repeats the choices of prepare(), for all its items, in a clone whose numbers have changed. */
    bool (*choose_again)(const Plan *clone, GError **error);
    /* Optional. For a kind whose cost depends on its age, other than by growth: rolling the plan pins those dates. */
    Anchors (*anchors)(const Scope *scope);
    /* Optional. The first format of plan file that may hold the section, whatever its fields' own. */
    int (*format)(const struct Section *section);
    /* Optional, for an open kind whose values name items: the value after a renaming, or NULL if it stays. */
    char *(*follow_rename)(const char *value, const char *old_key, const char *new_key);
} Kind;

/* The `anchors` of a kind that always counts from its first month. */
Anchors anchored_at_start(const Scope *scope);

#define FIELD_TABLE(table) .fields = (table), .field_count = G_N_ELEMENTS(table)

/* Every kind, NULL-terminated, in the order of menus and docs. */
extern const Kind *const kinds[];

const Kind *kind_find(const char *key, GError **error);

/* The index of a field, by key in any letter case, or -1. */
int kind_field(const Kind *kind, const char *key, GError **error);

/* The index of the field that has the role, or -1. */
static inline int kind_role(const Kind *kind, FieldRole role) {
    for (int i = 0; i < kind->field_count; i++)
        if (kind->fields[i].role == role)
            return i;
    return -1;
}

/* Fields that every item has. They come first in its table, and last in its form. */
enum {
    ITEM_ENABLED,
    ITEM_FROM,
    ITEM_TO,
    ITEM_GROWTH,
    ITEM_REGION,
    ITEM_COST_CENTER,
    ITEM_SHARES,
    ITEM_PROJECT,
    ITEM_SERVES,
    ITEM_NOTE,
    ITEM_FIELD_COUNT
};

// clang-format off
#define GROWTH_FIELD {"growth", "Growth", "Such as 10% a month or 30% a quarter; bare, a year. It compounds from the first month.", \
                      FIELD_NUMBER, FIELD_INCREASE, UNIT_SHARE, .min = -1, .max = 100, .step = 0.05, .fallback = "0%", \
                      .role = ROLE_GROWTH}
#define NOTE_FIELD {"note", "Note", "Anything worth remembering; exports carry it.", FIELD_TEXT, FIELD_FIXED}
#define ITEM_FIELDS \
    [ITEM_ENABLED] = {"enabled", "Switched on", "An item that is off stays in the plan and costs nothing.", \
                      FIELD_SWITCH, .fallback = "yes"}, \
    [ITEM_FROM] = {"from", "First month", "The first month that it runs, such as 2027-04.", FIELD_MONTH, FIELD_FIXED, \
                   .unset = "plan's start", .role = ROLE_FROM}, \
    [ITEM_TO] = {"to", "Last month", "The last month that it runs.", FIELD_MONTH, FIELD_FIXED | FIELD_ENDS, \
                 .unset = "plan's end", .role = ROLE_TO}, \
    [ITEM_GROWTH] = GROWTH_FIELD, \
    [ITEM_REGION] = {"region", "Region", "Where it runs, if not in the plan's region.", FIELD_REGION, .unset = "plan's", \
                     .role = ROLE_REGION}, \
    [ITEM_COST_CENTER] = {"cost_center", "Cost centre", "Who pays for it, or for what its shares leave.", FIELD_TEXT, \
                          FIELD_ONE_NAME | FIELD_GROUPS}, \
    [ITEM_SHARES] = {"shares", "Shared by", "Cost centres' shares, as in: 50% vision, 30% NLP. A cluster's rest is spare.", \
                     FIELD_SHARES, .role = ROLE_SHARES}, \
    [ITEM_PROJECT] = {"project", "Project", "What it is for: a second way to add up costs, across cost centres.", \
                      FIELD_TEXT, FIELD_GROUPS}, \
    [ITEM_SERVES] = {"serves", "Serves", "A driver, such as customers, in whose unit cost it counts; or none.", \
                     FIELD_TEXT, FIELD_FIXED, .unset = "those it follows"}, \
    [ITEM_NOTE] = NOTE_FIELD
// clang-format on

/* A full key taken apart: plan.FIELD, REPORT.FIELD or KIND.NAME.FIELD. */
typedef struct {
    const Kind *kind;
    char *name;  /* NULL for settings */
    char *entry; /* the field's key; for an open kind it may be a full key itself */
    int field;   /* -1 in that case */
} Key;

bool key_parse(const char *text, Key *key, GError **error);
void key_clear(Key *key);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Key, key_clear)

/* `name` and `entry` may each be NULL. */
char *key_join(const Kind *kind, const char *name, const char *entry);
/* A section's key in one letter case, for a table. */
char *key_folded(const Kind *kind, const char *name);

/* The equals sign that ends the key in KEY=VALUE, or NULL. A name within the key may hold one too. */
const char *key_assignment(const char *text);

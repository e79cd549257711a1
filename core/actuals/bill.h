/* What AWS charged, rolled up by month: all that is kept of a bill, whichever format it came in. */
#pragma once

#include "core/base/containers.h"
#include "core/prices/tokens.h"

/* Money in 10^-15 of the bill's currency, which is the finest that any of AWS's formats gives. */
__extension__ typedef __int128 Amount __attribute__((aligned(8))); /* as an arena aligns */
enum { AMOUNT_DECIMALS = 15 };
#define AMOUNT_ONE ((Amount)1000000000000000)

static inline double amount_value(Amount amount) {
    return (double)((long double)amount / 1e15L);
}

/* Every digit, without trailing zeros: "-1.6823086974". */
Label amount_text(Amount amount);

/* Stored by name, so the order is free. */
typedef enum {
    BILLED_USAGE, /* on demand, or anything that the bill does not class */
    BILLED_SPOT,
    BILLED_RESERVED,   /* usage that a reservation covered */
    BILLED_PLAN,       /* usage that a Savings Plan covered, and the lines that negate it */
    BILLED_COMMITMENT, /* a commitment's fees; their amortized cost is the part that went unused */
    BILLED_DISCOUNT,
    BILLED_FEE, /* support, subscriptions and the like */
    BILLED_CREDIT,
    BILLED_REFUND,
    BILLED_TAX,
    BILLED_COUNT
} Billed;

/* Indexed by Billed, NULL-terminated. */
extern const char *const billed_names[];

/* Which of Bedrock's tokens a row is for, as far as the bill says. */
typedef struct {
    const char *model; /* in the bill's words */
    bool has_rate, is_global;
    TokenRate rate;
} BillTokens;

/* What tells one row from another. Its words are "" where the bill has none. */
typedef struct {
    Month month;
    Billed charge;
    Service meter; /* what the plan would call it, or SERVICE_NONE: EBS and traffic are billed under other names */
    const char *service; /* as the bill names it */
    const char *region;
    const char *instance; /* without "ml.", and only for EC2's and SageMaker's instance-hours */
    const char *tag;      /* the value of the bill's chosen tag */
    const char *account;  /* the account that had the usage, which in an organization is not the one that pays */
    int report;           /* while files are being read, keeps apart those that may repeat each other; 0 afterwards */
    const ServiceMeter *part; /* which of the meters of a service that is matched by meter; NULL if unknown */
    bool may_hold_nat;        /* transfer that was stored in one sum with NAT gateways */
    BillTokens tokens;
} BillKey;

/* Notebooks and processing jobs have no meter of their own, so an instance type or the service's name must tell. */
bool bill_key_is_sagemaker(const BillKey *key);

/* How finely rows are wanted. Each has what those before it have. */
typedef enum {
    BILL_BY_MONTH,  /* enough to compare with a plan */
    BILL_WITH_WEEK, /* all that is stored */
    BILL_WITH_DAYS, /* all that a draft can use */
} BillDetail;

typedef struct {
    BillKey key;
    Amount billed, amortized;
    Amount list;   /* the same usage on demand; 0 if the bill does not say */
    double hours;  /* instance-hours */
    float *week;   /* those hours by the hour of the week, from Monday 00:00 UTC; NULL unless the bill is hourly */
    float *by_day; /* the amortized cost of each day of the month, from the 1st; or NULL. It is never stored */
    double tokens; /* 0 if the bill does not count them */
} BillRow;

typedef struct {
    Month month;
    int first_day, last_day; /* from 1: the span of its usage. Both are 0 if the bill has whole months only */
    const char *source;      /* the name of a file that it came from */
    int missing_days;        /* within that span, between two bills */
} BillMonth;

/* A reservation or Savings Plan that the bill shows. Unknown words are "", numbers NaN, and months 0. */
typedef struct {
    const char *id;
    const char *option; /* the nearest of option_names */
    const char *region;
    const char *instance; /* a reservation's type, or an EC2 Instance Savings Plan's family */
    double count;         /* of a reservation */
    double usd_per_hour;  /* effective: of one reserved instance, or a plan's commitment */
    double discount;      /* a plan's mean share off on-demand, over the usage that it covered */
    Month first, last;    /* of its term's first and last hours */
    Month seen;           /* the month of the bill that this is from */
} BillCommitment;

typedef struct {
    Arena *arena;         /* holds the rows and every word */
    const char *currency; /* "USD" unless the bill says otherwise */
    const char *tag;      /* the key that rows are split by, or "" */
    bool has_amortized;   /* false if the files have one cost only, which then stands for both */
    GPtrArray *rows;      /* BillRow, in the order added */
    GArray *months;       /* BillMonth, in date order */
    GArray *commitments;  /* BillCommitment, once for each month that shows it */
    GPtrArray *notes;     /* sentences for the user from reading it, such as a file left out; in the arena */
    GHashTable *by_key;
    GPtrArray *deliveries; /* Bill: what it was summed from (catalog/bills/deliveries.h); or NULL */
    /* Of a delivery: */
    gint64 modified;     /* when its newest file was written, in microseconds from 1970; 0 if unknown */
    bool has_line_items; /* as a download from Cost Explorer has not */
    const char *stem;    /* if AWS numbered its files, their name without the number; or "" */
    guint64 parts;       /* a bit for each of those numbers */
    bool is_counted;     /* in the sum, for one account at least */
} Bill;

Bill *bill_new(void);
void bill_free(Bill *bill);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bill, bill_free)

/* Finds or adds a row, and its month. The key's words are copied, and may be NULL. A row lasts as long as the bill. */
BillRow *bill_row(Bill *bill, const BillKey *key);

/* Spreads a part of the row's amortized cost over some days, which are GLib's day numbers. Those outside the row's
 * month count as its first or last. A bill of very many rows keeps days for its first rows only. */
void bill_row_add_days(Bill *bill, BillRow *row, int first, int last, Amount amortized);

/* Finds or adds. The pointer lasts until the next month is added. */
BillMonth *bill_month(Bill *bill, Month month);

void bill_note(Bill *bill, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* NULL if the bill lacks it. */
const BillMonth *bill_find_month(const Bill *bill, Month month);

/* Adds another bill's row to the one with its key. */
void bill_add_row(Bill *bill, const BillRow *row);

/* Copies those that `from` shows in a month, and the bill does not yet. */
void bill_add_commitments(Bill *bill, const Bill *from, Month month);

/* Notes one more file that a month of the bill came from. */
void bill_month_add_source(Bill *bill, BillMonth *month, const char *source);

/* How many of its days the bill covers. */
int bill_month_days(const BillMonth *month);

/* Whether that is fewer than all. */
bool bill_month_is_partial(const BillMonth *month);

static inline const BillRow *bill_row_at(const Bill *bill, guint index) {
    return bill->rows->pdata[index];
}

static inline const BillMonth *bill_month_at(const Bill *bill, guint index) {
    return &g_array_index(bill->months, BillMonth, index);
}

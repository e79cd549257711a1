/* What a format of bill is, and how its reader adds to the roll-up. Each has a line in read.c. */
#pragma once

#include "catalog/bills/cells.h"
#include "catalog/io/progress.h"
#include "catalog/io/sheet.h"

enum { BILL_MOST_ROWS = 150000, BILL_MOST_WORD_BYTES = 1024 };

typedef struct BillFile BillFile;
typedef struct BillFormat BillFormat;

struct BillFormat {
    const char *name; /* NULL for those that are only refused */
    /* Whether this row, one of the file's first, is the format's header. NULL for JSON, which has none. */
    bool (*recognises)(const BillFormat *format, const SheetRow *row);
    bool (*read)(const BillFormat *format, BillFile *file, const SheetRow *header, Stream *stream, GError **error);
    bool has_parts; /* a month may be spread over files; otherwise a second file of the same days is a repeat */
    const struct LineLayout *layout; /* of a format with line items */
};

extern const BillFormat sql_result_format, cur_format, focus_format, statement_format, explorer_format, reply_format;

/* The row's cell that is this heading but for case and punctuation; or NULL. */
const char *header_find(const SheetRow *row, const char *name);

/* How lines are sampled, to find those that two files share. A query's hashes are not the reader's, so it takes the
 * samples only if every file is Parquet. */
typedef enum { SAMPLE_NOTHING, SAMPLE_EACH_LINE, SAMPLE_BY_QUERY } Sampling;

/* One pass over all the files. */
typedef struct {
    Bill *bill;
    const Progress *progress;
    const char *tag; /* or NULL */
    BillDetail detail;
    bool has_tag; /* some file has it */
    GPtrArray *other_tags;
    const char *currency_file; /* the first to name a currency, or NULL */
    Sampling sampling;
    struct LineTotals *line_totals;
    struct ReplyPages *pages;
} BillReading;

/* What one file, or the numbered files of one report, have of one month. */
typedef struct {
    GPtrArray *months;    /* FileMonth */
    GPtrArray *rows;      /* BillRow */
    GHashTable *accounts; /* each one's billed Amount, by its ID */
} FormatPiece;

/* What one file has of one month. */
typedef struct {
    Month month;
    bool is_left_out;        /* another file has it */
    int first_day, last_day; /* of usage that is dated within the month; 0 for none */
    gint64 lines, dated_lines, month_long_lines;
    Amount billed;
    guint payer;          /* in a monthly bill, a hash of the paying accounts; otherwise 0 */
    int period_hours;     /* of the periods in a reply of the aws command */
    size_t width;         /* of its first line's date and account, which is fixed until a spreadsheet rewrites them */
    GArray *sample;       /* guint64, ascending: the least hashes of its lines */
    const BillFile *file; /* this and the next two are set after the reading: see gather.h */
    FormatPiece *piece;
    const Bill *delivery;
} FileMonth;

struct BillFile {
    char *path;
    gint64 modified; /* in microseconds */
    bool is_regular; /* so that it can be read again */
    const BillFormat *format;
    Spelling spelling;
    GArray *months; /* FileMonth */
    BillReading *reading;
    char *stem;         /* if AWS numbered it as a part of a report, its path without the number; or NULL */
    guint64 part_bit;   /* for that number */
    int report;         /* the same for files with one stem, and different for any others */
    bool has_tag;       /* the chosen one */
    bool has_amortized; /* of a format without line items */
    guint reply_shape;  /* if it holds pages of the aws command, a hash of their groupings */
    bool is_continued;  /* one of those pages has a next */
};

/* Finds or adds; it lasts until the next is added. Call it for each line, and pass over the line if `is_left_out`. */
FileMonth *bill_file_month(BillFile *file, Month month);

/* As bill_row(), but fails past the limits. */
BillRow *bill_file_row(BillFile *file, const BillKey *key, GError **error);

/* Fails if it is not the currency of the lines before. "" says nothing. */
bool bill_file_currency(BillFile *file, const char *code, GError **error);

/* Notes a tag key that the file has, and says whether it is the chosen one. */
bool bill_file_tag(BillFile *file, const char *key);

/* The same for a file that is already split by this key, which is the chosen one unless another is. */
bool bill_file_offer_tag(BillFile *file, const char *key);

/* Notes usage on these days of the month, from 1. */
void file_month_cover(FileMonth *month, int first_day, int last_day);

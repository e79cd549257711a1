#include "catalog/bills/read.h"

#include <string.h>

#include "catalog/bills/explorer_header.h"
#include "catalog/bills/files.h"
#include "catalog/bills/gather.h"
#include "catalog/bills/line_totals.h"
#include "catalog/bills/parquet.h"
#include "catalog/bills/repeats.h"
#include "catalog/bills/reply.h"
#include "catalog/bills/reply_pages.h"
#include "catalog/bills/unread.h"

enum { MOST_NOTES = 5 };

/* Those that have a header. */
static const BillFormat *const formats[] = {
    &sql_result_format, /* before the two that it is a case of */
    &cur_format,        &focus_format,
    &statement_format,  &unread_format, /* before the last, which takes almost any columns of dollars */
    &explorer_format,
};

/* Files that are known by their first bytes, and the way in for each. */
static bool refuse_other_kinds(const Stream *stream, GError **error) {
    const char *head = stream_head(stream);
    const char *fault = unread_by_start(stream);
    if (fault)
        return fail(error, "%s: %s", stream_name(stream), fault);
    if (g_str_has_prefix(head, "PK\3\4") && !strcasestr(stream_source(stream), ".xls"))
        fault = "this is a zip file. Unzip it, and load the CSV file inside";
    else if (g_str_has_prefix(head, "PK\3\4") || g_str_has_prefix(head, "\xd0\xcf\x11\xe0"))
        fault = "this is an Excel workbook. Save it as CSV, and load that";
    else if (g_str_has_prefix(head, "\xff\xfe") || g_str_has_prefix(head, "\xfe\xff"))
        fault = "this is UTF-16 text. Save it as CSV UTF-8, and load that";
    return !fault || fail(error, "%s: %s", stream_name(stream), fault);
}

/* An earlier format scores more, and a row that is no format's header 0. */
static int score_header(const SheetRow *row, const void *data) {
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (formats[i]->recognises(formats[i], row))
            return (int)(G_N_ELEMENTS(formats) - i);
    return 0;
}

/* Sets the file's format and separator, and returns its first rows, which hold `header`; or NULL. */
static Sheet *find_header(BillFile *file, const Stream *stream, const SheetRow **header) {
    g_autofree char *head = g_utf8_make_valid(stream_head(stream), -1);
    int row = 0;
    Sheet *sheet = sheet_find_header(head, "", score_header, NULL, &row);
    if (!sheet)
        return NULL;
    *header = &g_array_index(sheet->rows, SheetRow, row);
    file->format = formats[G_N_ELEMENTS(formats) - score_header(*header, NULL)];
    file->spelling.separator = sheet->separator;
    return sheet;
}

bool bills_recognise(const char *path) {
    /* A look into a pipe would use up its start. */
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autoptr(Stream) stream = stream_open(path, NULL);
    if (stream && (reply_recognise(stream_head(stream)) || unread_by_start(stream)))
        return true;
    const SheetRow *header = NULL;
    BillFile file = {0};
    g_autoptr(Sheet) head = stream ? find_header(&file, stream, &header) : NULL;
    if (head)
        return file.format != &explorer_format || explorer_has_only_amounts(header);
    return stream && parquet_recognise(stream);
}

bool bills_check_readable(const char *path, GError **error) {
    g_autoptr(Stream) stream = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? stream_open(path, NULL) : NULL;
    const char *message = stream ? unread_by_start(stream) : NULL;
    const SheetRow *header = NULL;
    BillFile file = {0};
    g_autoptr(Sheet) head = stream && !message ? find_header(&file, stream, &header) : NULL;
    if (head && file.format == &unread_format)
        return unread_format.read(file.format, &file, header, stream, error);
    return !message || fail(error, "%s: %s", stream_name(stream), message);
}

static bool fail_unknown_format(const Stream *stream, GError **error) {
    if (!*stream_head(stream))
        return fail(error, "%s: the file is empty", stream_name(stream));
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (formats[i]->name)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", formats[i]->name);
    return fail(error, "%s:1: this is not a bill: it does not start like %s or %s", stream_name(stream), names->str,
                reply_format.name);
}

static bool read_file(BillFile *file, GError **error) {
    g_autoptr(Stream) stream = stream_open(file->path, error);
    if (stream && parquet_recognise(stream))
        return parquet_read(file, error) && spelling_check(&file->spelling, file->path, error);
    if (!stream || !refuse_other_kinds(stream, error))
        return false;
    if (reply_recognise(stream_head(stream))) {
        file->format = &reply_format;
        return reply_format.read(&reply_format, file, NULL, stream, error);
    }
    const SheetRow *header = NULL;
    g_autoptr(Sheet) head = find_header(file, stream, &header);
    if (!head)
        return fail_unknown_format(stream, error);
    return file->format->read(file->format, file, header, stream, error) &&
           spelling_check(&file->spelling, stream_name(stream), error);
}

static void note_missing_tag(const BillReading *reading) {
    if (!reading->tag || reading->has_tag)
        return;
    g_autofree char *others = g_strjoinv(", ", (char **)reading->other_tags->pdata);
    bill_note(reading->bill, "The bill has no tag \"%s\". %s%s.", reading->tag,
              *others ? "Its tags include " : "It has no tags", others);
}

static void note_passed_over(Bill *bill, const GPtrArray *paths) {
    if (paths->len)
        bill_note(
            bill, "Did not read %s%s, so the totals may be too low. Unzip a zip file, and save a workbook as CSV.",
            (const char *)paths->pdata[0], paths->len > 1 ? label_printf(" and %u more", paths->len - 1).text : "");
}

static Sampling sampling_of(const GPtrArray *files) {
    if (files->len == 1)
        return SAMPLE_NOTHING;
    EACH_POINTER(const BillFile, file, files) {
        g_autoptr(Stream) stream = file->is_regular ? stream_open(file->path, NULL) : NULL;
        if (!stream || !parquet_recognise(stream))
            return SAMPLE_EACH_LINE;
    }
    return SAMPLE_BY_QUERY;
}

static Bill *read_all(GPtrArray *files, const BillReading *wanted, GError **error) {
    g_autoptr(Bill) bill = bill_new();
    g_autoptr(GPtrArray) other_tags = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_autoptr(LineTotals) totals = line_totals_new(bill);
    g_autoptr(ReplyPages) pages = reply_pages_new();
    BillReading reading = {bill,
                           wanted->progress,
                           wanted->tag,
                           wanted->detail,
                           .other_tags = other_tags,
                           .sampling = sampling_of(files),
                           totals,
                           pages};
    bool has_all = true;
    bill->tag = arena_strdup(bill->arena, wanted->tag ? wanted->tag : "");
    EACH_POINTER(BillFile, file, files) {
        bool is_wanted = file->months->len == 0;
        for (guint j = 0; j < file->months->len; j++)
            is_wanted |= !g_array_index(file->months, FileMonth, j).is_left_out;
        if (is_wanted && file->format && !file->is_regular) {
            fail(error, "%s: it must be read twice, to settle its dates or repeats; name a file, not a pipe",
                 file->path);
            return NULL;
        }
        file->reading = &reading;
        has_all &= is_wanted;
        if (is_wanted && !read_file(file, error))
            return NULL;
    }
    if (has_all && !reply_pages_check(pages, error))
        return NULL;
    if (reading.sampling == SAMPLE_BY_QUERY && !parquet_sample(files, error))
        return NULL;
    line_totals_finish(totals);
    note_missing_tag(&reading);
    return g_steal_pointer(&bill);
}

static bool forget_misreadings(GPtrArray *files) {
    bool was_misread = false;
    EACH_POINTER(BillFile, file, files)
        was_misread |= spelling_was_misread(&file->spelling);
    if (was_misread)
        EACH_POINTER(BillFile, file, files)
            g_array_set_size(file->months, 0);
    return was_misread;
}

static FileMonth *find_counted(GPtrArray *files, Month month) {
    EACH_POINTER(const BillFile, file, files)
        EACH(FileMonth, each, file->months)
            if (each->month == month && !each->is_left_out && each->delivery->is_counted)
                return each;
    return NULL;
}

/* Marks and notes the months that lost to another file's. Returns whether any of them had line items. */
static bool leave_out_uncounted(GPtrArray *files, GPtrArray *notes) {
    bool had_line_items = false;
    EACH_POINTER(const BillFile, file, files)
        EACH(FileMonth, month, file->months) {
            if (month->is_left_out || month->delivery->is_counted)
                continue;
            month->is_left_out = true;
            had_line_items |= month->delivery->has_line_items;
            repeats_note(month, find_counted(files, month->month), notes);
        }
    return had_line_items;
}

static Bill *read_without_repeats(GPtrArray *files, const BillReading *wanted, GPtrArray *notes, GError **error) {
    g_autoptr(Bill) read = read_all(files, wanted, error);
    if (read && forget_misreadings(files)) {
        bill_free(read);
        read = read_all(files, wanted, error);
    }
    if (!read)
        return NULL;
    g_autoptr(GPtrArray) pieces = gather_pieces(read, files);
    repeats_leave_out(files, notes);
    if (notes->len) {
        bill_free(read);
        read = read_all(files, wanted, error);
    }
    if (!read)
        return NULL;
    g_autoptr(Bill) bill = gather_bill(read, files);
    /* Commitments are tallied over all the files together. */
    if (!leave_out_uncounted(files, notes) || read->commitments->len == 0)
        return g_steal_pointer(&bill);
    g_autoptr(Bill) again = read_all(files, wanted, error);
    return again ? gather_bill(again, files) : NULL;
}

/* Rows are summed as they are read and never kept, so what is learnt only at the end costs another reading. */
Bill *bills_read(const char *const *paths, const char *tag, BillDetail detail, const Progress *progress,
                 GError **error) {
    g_autoptr(GPtrArray) passed_over = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) files = bill_files_list(paths, passed_over, error);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    const Progress unwatched = {0};
    const BillReading wanted = {
        .progress = progress ? progress : &unwatched, .tag = tag && *tag ? tag : NULL, .detail = detail};
    g_autoptr(Bill) bill = files ? read_without_repeats(files, &wanted, notes, error) : NULL;
    if (!bill || (!bill->months->len && !fail(error, "%s: the bill has a header and no lines", paths[0])))
        return NULL;
    note_passed_over(bill, passed_over);
    for (guint i = 0; i < MIN(notes->len, MOST_NOTES); i++)
        bill_note(bill, "%s", (const char *)notes->pdata[i]);
    if (notes->len > MOST_NOTES)
        bill_note(bill, "Left out %u more repeats.", notes->len - MOST_NOTES);
    return g_steal_pointer(&bill);
}

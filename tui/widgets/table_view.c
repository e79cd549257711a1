#include "tui/widgets/table_view.h"

#include <string.h>

#include "core/base/text.h"
#include "tui/charts/chart.h"

enum { NARROWEST_NAME = 13, WHOLE_NAME = 50, MOST_MEASURED = 14 };

typedef struct {
    const Report *report;
    const Table *table;
    TableView *view;
    int count; /* of columns */
    int widths[TABLE_MOST_COLUMNS], wanted[TABLE_MOST_COLUMNS];
    int text_widths[TABLE_MOST_COLUMNS];    /* of the title and the widest text; 0 until the column is scanned */
    const Row *largest[TABLE_MOST_COLUMNS]; /* the row with the largest number out of view, or NULL */
    int margin, gap;
    bool is_tight;
} Layout;

static Label number_label(const Layout *layout, const Row *row, int index) {
    return cell_format(&row->cells[index], table_column(layout->table, index), layout->report->currency,
                       layout->is_tight);
}

static int number_width(const Layout *layout, const Row *row, int index) {
    const Cell *cell = &row->cells[index];
    return cell->text || cell->type == CELL_EMPTY ? 0 : text_width(number_label(layout, row, index).text);
}

static void scan_column(Layout *layout, int index) {
    const Column *column = table_column(layout->table, index);
    const Scroll *scroll = &layout->view->scroll;
    int width = text_width(column->title) + (column->sorted ? 2 : 0);
    double most = -1;
    const char *last = NULL;
    for (int i = 0; i < table_height(layout->table); i++) {
        const Row *row = table_row(layout->table, i);
        const Cell *cell = &row->cells[index];
        if (cell->text) {
            /* No text has more columns than bytes. */
            if (cell->text != last && (int)strlen(cell->text) > width)
                width = MAX(width, text_width(cell->text));
            last = cell->text;
        } else if (fabs(cell->number.value) > most && (i < scroll->top || i >= scroll->top + scroll->height)) {
            most = fabs(cell->number.value);
            layout->largest[index] = row;
        }
    }
    layout->text_widths[index] = width;
}

/* Formatting every number would be slow, so only those in view and the largest are measured. */
static int column_width(Layout *layout, int index) {
    const Scroll *scroll = &layout->view->scroll;
    if (!layout->text_widths[index])
        scan_column(layout, index);
    int width = layout->text_widths[index];
    for (int row = scroll->top; row < MIN(scroll->top + scroll->height, table_height(layout->table)); row++) {
        int own = number_width(layout, table_row(layout->table, row), index);
        width = MAX(width, own);
    }
    int largest = layout->largest[index] ? number_width(layout, layout->largest[index], index) : 0;
    return MAX(width, largest);
}

static int total_width(const Layout *layout) {
    int width = layout->margin - layout->gap;
    for (int i = 0; i < layout->count; i++)
        width += layout->view->is_dropped[i] ? 0 : layout->widths[i] + layout->gap;
    return width;
}

/* Far more columns than fit are measured only around the cursor. */
static void measure(Layout *layout, int room) {
    for (int i = 0; i < layout->count; i++) {
        bool is_near = i == 0 || layout->count <= MOST_MEASURED || ABS(i - layout->view->column) <= room / 6;
        layout->wanted[i] = is_near ? column_width(layout, i) : NARROWEST_NAME;
        int widest = MAX(NARROWEST_NAME, i == 0 ? room / 3 : room / 7);
        const Column *column = table_column(layout->table, i);
        layout->widths[i] = column->is_text && !column->is_uncut ? MIN(layout->wanted[i], widest) : layout->wanted[i];
    }
}

/* The column under the cursor stays, since keys act on it. */
static bool drop_one(Layout *layout) {
    int least_needed = 0;
    int most = 0;
    for (int i = 1; i < layout->count; i++)
        if (i != layout->view->column && !layout->view->is_dropped[i] &&
            table_column(layout->table, i)->optional > most) {
            most = table_column(layout->table, i)->optional;
            least_needed = i;
        }
    layout->view->is_dropped[least_needed] = most > 0;
    return most > 0;
}

/* Whether two rows in view would read the same with their names cut to `width`. */
static bool cuts_names_alike(const Layout *layout, int width) {
    const Scroll *scroll = &layout->view->scroll;
    int end = MIN(scroll->top + scroll->height, table_height(layout->table));
    for (int row = scroll->top; row < end; row++) {
        const char *name = table_row(layout->table, row)->cells[0].text;
        for (int other = scroll->top; name && text_width(name) > width && other < row; other++) {
            const char *earlier = table_row(layout->table, other)->cells[0].text;
            if (earlier && strncmp(name, earlier, (size_t)width) == 0)
                return true;
        }
    }
    return false;
}

static void fit(Layout *layout, int room) {
    memset(layout->view->is_dropped, 0, sizeof layout->view->is_dropped);
    layout->gap = room < 60 ? 1 : 2;
    layout->is_tight = layout->count * 8 > room;
    measure(layout, room);
    if (total_width(layout) > room && !layout->is_tight) {
        layout->is_tight = true;
        measure(layout, room);
    }
    /* Whole names matter more than optional columns in a wide pane, and wherever cut ones cannot be told apart. */
    int cut = room < 70 && !cuts_names_alike(layout, layout->widths[0])
                  ? 0
                  : MAX(0, MIN(layout->wanted[0], WHOLE_NAME) - layout->widths[0]);
    while (total_width(layout) + cut > room && drop_one(layout))
        continue;
    for (int i = 0; i < layout->count; i++)
        if (!layout->view->is_dropped[i])
            layout->widths[i] += CLAMP(room - total_width(layout), 0, layout->wanted[i] - layout->widths[i]);
    while (layout->gap < 3 && total_width(layout) + layout->count <= room)
        layout->gap++;
}

/* Scrolls sideways until the cursor's column is in view, and returns the column after the last one that is. */
static int scroll_columns(const Layout *layout, int room) {
    TableView *view = layout->view;
    view->left = total_width(layout) <= room ? 1 : CLAMP(view->left, 1, MAX(view->column, 1));
    for (;; view->left++) {
        int x = layout->margin + layout->widths[0];
        int end = view->left;
        for (; end < layout->count && (view->is_dropped[end] || x + layout->gap + layout->widths[end] <= room); end++)
            x += view->is_dropped[end] ? 0 : layout->gap + layout->widths[end];
        if (end > view->column || view->left >= view->column)
            return MIN(MAX(end, view->left + 1), layout->count);
    }
}

static bool is_missing(const Cell *cell) {
    return cell->type == CELL_NUMBER && !cell->text && !num_known(cell->number);
}

static Look cell_look(const Row *row, const Cell *cell, const Column *column) {
    if (row->role == ROW_MUTED || column->is_code || (cell->type == CELL_NUMBER && !num_known(cell->number)))
        return LOOK_MUTED;
    if (column->with_sign && cell->type == CELL_NUMBER && cell->number.value != 0)
        return cell->number.value < 0 ? LOOK_GOOD : LOOK_BAD;
    return row->role == ROW_PLAIN ? LOOK_PLAIN : LOOK_STRONG;
}

static void draw_cell(Canvas *canvas, const Layout *layout, const Row *row, int index, Rect place) {
    const Column *column = table_column(layout->table, index);
    const Cell *cell = row ? &row->cells[index] : NULL;
    Label label = {""};
    if (!cell && column->sorted)
        label = label_printf("%s %s", column->title, column->sorted > 0 ? "▲" : "▼");
    else if (cell && !cell->text && cell->type == CELL_NUMBER)
        label = number_label(layout, row, index);
    const char *text = cell ? cell->text : column->title;
    if (*label.text || !text)
        text = label.text;
    if (row && index == 0 && row->brief && text_width(text) > place.width)
        text = row->brief;
    (column->is_text ? canvas_text : canvas_text_right)(canvas, place.x, place.y, place.width, text,
                                                        cell ? cell_look(row, cell, column) : LOOK_MUTED);
}

static bool is_marked(const TableView *view, const Row *row) {
    return view->marked && row->id && g_ptr_array_find_with_equal_func(view->marked, row->id, g_str_equal, NULL);
}

/* Row -1 is the header. */
static void draw_row(App *app, const Layout *layout, int index, Rect line, int end, bool is_focused,
                     void (*on_click)(App *, int)) {
    const TableView *view = layout->view;
    const Row *row = index < 0 ? NULL : table_row(layout->table, index);
    bool has_cursor = is_focused && index == view->row;
    if (row && is_marked(view, row))
        canvas_put(&app->canvas, line.x, line.y, U'✓', LOOK_ACCENT);
    else if (has_cursor || (row && row->role == ROW_CURRENT))
        canvas_put(&app->canvas, line.x, line.y, has_cursor ? U'▸' : U'●', LOOK_ACCENT);
    if (row && row->series && layout->margin > 1)
        chart_draw_swatch(&app->canvas, line.x + 1, line.y, layout->table->chart, row->series - 1);
    int x = line.x + layout->margin;
    for (int column = 0; column < end; column = column ? column + 1 : view->left) {
        if (view->is_dropped[column])
            continue;
        Rect place = {x, line.y, MIN(layout->widths[column], line.x + line.width - x), 1};
        draw_cell(&app->canvas, layout, row, column, place);
        if (is_focused && column == view->column && (has_cursor || !row))
            canvas_restyle(&app->canvas, place, row ? LOOK_SELECTED : LOOK_ACCENT);
        else if (column == 0 && (has_cursor || (row && row->item && row->item == view->followed)))
            canvas_restyle(&app->canvas, place, LOOK_ACCENT);
        if (has_cursor && row && column == view->column && is_missing(&row->cells[column]))
            app_advise(app, "This figure is not known. Press %s to see why.", app_key_for(app, ACTION_EXPLAIN).text);
        if (row)
            app_add_target(app, (Rect){x - 1, line.y, place.width + layout->gap, 1}, on_click,
                           index * TABLE_MOST_COLUMNS + column);
        x += place.width + layout->gap;
    }
}

/* A total stays in view below the rows that scroll. */
static bool has_pinned_total(const Table *table, Rect rect) {
    int rows = table_height(table);
    return rows >= rect.height && rect.height > 2 && table_row(table, rows - 1)->role == ROW_TOTAL;
}

void table_view_scroll(TableView *view, const Table *table, Rect rect) {
    if (table_height(table) == 0 || rect.height < 2)
        return;
    bool pins_total = has_pinned_total(table, rect);
    int scrolling = table_height(table) - pins_total;
    view->scroll.height = rect.height - 1 - pins_total;
    view->scroll.top = scroll_to(view->scroll.top, MIN(view->row, scrolling - 1), view->scroll.height, scrolling);
}

void table_view_draw(App *app, TableView *view, const Report *report, const Table *table, Rect rect, bool is_focused,
                     void (*on_click)(App *app, int cell)) {
    int rows = table_height(table);
    if (rows == 0 || rect.height < 2) {
        canvas_paragraph(&app->canvas, rect_padded(rect), table->empty && !rows ? table->empty : "", LOOK_MUTED);
        return;
    }
    Layout layout = {report, table, view, MIN(table_width(table), TABLE_MOST_COLUMNS), .margin = 1};
    for (int i = 0; view->has_swatches && i < rows && layout.margin == 1; i++)
        layout.margin += table_row(table, i)->series ? 2 : 0;
    bool pins_total = has_pinned_total(table, rect);
    int scrolling = rows - pins_total;
    table_view_scroll(view, table, rect);
    int room = rect.width - 1;
    fit(&layout, room);
    int end = scroll_columns(&layout, room);
    int right = rect.x + rect.width - 1;
    int last = MIN(scrolling, view->scroll.top + view->scroll.height);
    canvas_put(&app->canvas, rect.x, rect.y, view->left > 1 ? U'◂' : ' ', LOOK_ACCENT);
    canvas_put(&app->canvas, right, rect.y, end < layout.count ? U'▸' : ' ', LOOK_ACCENT);
    canvas_put(&app->canvas, right, rect.y + 1, view->scroll.top > 0 ? U'▴' : ' ', LOOK_ACCENT);
    if (last < scrolling)
        canvas_put(&app->canvas, right, rect.y + view->scroll.height, U'▾', LOOK_ACCENT);
    rect.width = room;
    draw_row(app, &layout, -1, rect_cut_top(&rect, 1), end, is_focused, on_click);
    for (int i = view->scroll.top; i < last; i++)
        draw_row(app, &layout, i, rect_cut_top(&rect, 1), end, is_focused, on_click);
    if (pins_total)
        draw_row(app, &layout, rows - 1, rect_cut_top(&rect, 1), end, is_focused, on_click);
}

void table_view_move_column(TableView *view, const Table *table, int direction) {
    int count = MIN(table_width(table), TABLE_MOST_COLUMNS);
    int next = view->column + direction;
    while (next >= 0 && next < count && view->is_dropped[next])
        next += direction;
    if (next >= 0 && next < count)
        view->column = next;
}

#include "tui/widgets/makeup_line.h"

#include "core/base/text.h"
#include "screens/plan/forecast/forecast.h"
#include "screens/plan/forecast/makeup_words.h"

void makeup_line_clear(MakeupLine *makeup) {
    g_clear_pointer(&makeup->rows, ledger_free);
}

void makeup_line_settle(const App *app, MakeupLine *makeup, const Item *item) {
    const Ledger *ledger = session_scenario(app->session)->ledger;
    SectionId id = item ? item->id : 0;
    if (makeup->rows && makeup->version == app->session->version && makeup->item == id)
        return;
    makeup_line_clear(makeup);
    *makeup = (MakeupLine){.version = app->session->version, .item = id};
    int line = item ? ledger_find_line(ledger, id) : -1;
    if (line >= 0)
        makeup->rows = makeup_ledger(ledger, forecast_view(app_plan(app)), line);
}

void makeup_line_draw(App *app, const MakeupLine *makeup, Rect *rect) {
    enum { ONE_LINE_WIDTH = 76, LEAST_HEIGHT = 14 };
    if (rect->height < LEAST_HEIGHT)
        return;
    Rect area = rect_padded(rect_cut_bottom(rect, rect->width < ONE_LINE_WIDTH ? 2 : 1));
    if (!makeup->rows || makeup->version != app->session->version)
        return;
    const Item *item = plan_item(app_plan(app), makeup->item);
    for (int width = area.width * area.height; width > 0;) {
        g_autofree char *words = makeup_words(makeup->rows, forecast_view(app_plan(app)), item, width);
        if (!words)
            return;
        g_autofree char *named = g_strdup_printf("%s: %s", item->name, words);
        const char *text = paragraph_height(named, area.width) <= area.height ? named : words;
        if (paragraph_height(text, area.width) <= area.height) {
            canvas_paragraph(&app->canvas, area, text, LOOK_PLAIN);
            return;
        }
        width = text_width(words) - 1;
    }
}

#include "tui/app/canvas.h"

#include "core/base/text.h"

void canvas_reset(Canvas *canvas, int width, int height) {
    canvas->width = MAX(width, 0);
    canvas->height = MAX(height, 0);
    canvas->glyphs = g_renew(Glyph, canvas->glyphs, (gsize)canvas->width * (gsize)canvas->height);
    canvas->cursor_x = canvas->cursor_y = -1;
    for (int i = 0; i < canvas->width * canvas->height; i++)
        canvas->glyphs[i] = (Glyph){{' '}, LOOK_PLAIN};
}

void canvas_clear(Canvas *canvas) {
    g_clear_pointer(&canvas->glyphs, g_free);
}

static bool holds(const Canvas *canvas, int x, int y) {
    return x >= 0 && y >= 0 && x < canvas->width && y < canvas->height;
}

void canvas_put(Canvas *canvas, int x, int y, gunichar character, Look look) {
    if (!holds(canvas, x, y))
        return;
    Glyph *glyph = canvas_at(canvas, x, y);
    /* Drawing over half of a wide character blanks its other half. */
    if (glyph->text[0] == 0 && x > 0)
        glyph[-1] = (Glyph){{' '}, glyph[-1].look};
    if (x + 1 < canvas->width && glyph[1].text[0] == 0)
        glyph[1].text[0] = ' ';
    *glyph = (Glyph){{character}, look};
}

void canvas_fill(Canvas *canvas, Rect rect, gunichar character, Look look) {
    int left = MAX(rect.x, 0);
    int right = MIN(rect.x + rect.width, canvas->width) - 1;
    for (int y = MAX(rect.y, 0); left <= right && y < MIN(rect.y + rect.height, canvas->height); y++) {
        /* Only the ends can cut a wide character in two. */
        canvas_put(canvas, left, y, character, look);
        for (Glyph *glyph = canvas_at(canvas, left, y) + 1; glyph < canvas_at(canvas, right, y); glyph++)
            *glyph = (Glyph){{character}, look};
        canvas_put(canvas, right, y, character, look);
    }
}

void canvas_restyle(Canvas *canvas, Rect rect, Look look) {
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            if (holds(canvas, x, y)) {
                canvas_at(canvas, x, y)->look = look;
                canvas_at(canvas, x, y)->behind = LOOK_PLAIN;
            }
}

static void add_accent(Glyph *glyph, gunichar accent) {
    int slot = 1;
    while (slot < GLYPH_CHARACTERS && glyph->text[slot])
        slot++;
    if (slot < GLYPH_CHARACTERS && g_unichar_ismark(accent))
        glyph->text[slot] = accent;
}

int canvas_text(Canvas *canvas, int x, int y, int width, const char *text, Look look) {
    width = MIN(width, canvas->width - x);
    if (width <= 0 || !holds(canvas, x, y))
        return 0;
    bool is_cut = text_width(text) > width;
    int used = 0;
    Glyph *last = NULL;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = text_printable_character(g_utf8_get_char(text));
        int columns = text_character_width(character);
        if (used + columns > width - is_cut)
            break;
        if (columns == 0 && last)
            add_accent(last, character);
        if (columns == 0)
            continue;
        if (columns == 2)
            canvas_put(canvas, x + used + 1, y, ' ', look);
        canvas_put(canvas, x + used, y, character, look);
        last = canvas_at(canvas, x + used, y);
        if (columns == 2)
            last[1].text[0] = 0;
        used += columns;
    }
    if (is_cut)
        canvas_put(canvas, x + used++, y, U'…', look);
    return used;
}

void canvas_write(Canvas *canvas, Rect *line, const char *text, Look look) {
    rect_cut_left(line, canvas_text(canvas, line->x, line->y, line->width, text, look));
}

int canvas_text_right(Canvas *canvas, int x, int y, int width, const char *text, Look look) {
    int gap = MAX(0, width - text_width(text));
    return canvas_text(canvas, x + gap, y, width - gap, text, look);
}

int canvas_paragraph(Canvas *canvas, Rect rect, const char *text, Look look) {
    g_autoptr(GPtrArray) lines = text_wrap(text, rect.width);
    int shown = MIN((int)lines->len, rect.height);
    for (int i = 0; i < shown; i++) {
        int used = canvas_text(canvas, rect.x, rect.y + i, rect.width, lines->pdata[i], look);
        if (i == shown - 1 && shown < (int)lines->len)
            canvas_put(canvas, rect.x + MIN(used, rect.width - 1), rect.y + i, U'…', look);
    }
    return MAX(shown, 0);
}

int paragraph_height(const char *text, int width) {
    g_autoptr(GPtrArray) lines = text_wrap(text, width);
    return (int)lines->len;
}

Rect canvas_box(Canvas *canvas, Rect rect, const char *title, const char *detail, bool is_focused) {
    const gunichar *lines = is_focused ? U"━┃┏┓┗┛" : U"─│┌┐└┘";
    Look look = is_focused ? LOOK_ACCENT : LOOK_MUTED;
    Rect inside = {rect.x + 1, rect.y + 1, rect.width - 2, rect.height - 2};
    int right = rect.x + rect.width - 1;
    int bottom = rect.y + rect.height - 1;
    canvas_fill(canvas, inside, ' ', LOOK_PLAIN);
    for (int side = 0; side < 2; side++) {
        canvas_fill(canvas, (Rect){inside.x, side ? bottom : rect.y, inside.width, 1}, lines[0], look);
        canvas_fill(canvas, (Rect){side ? right : rect.x, inside.y, 1, inside.height}, lines[1], look);
        canvas_put(canvas, side ? right : rect.x, rect.y, lines[2 + side], look);
        canvas_put(canvas, side ? right : rect.x, bottom, lines[4 + side], look);
    }
    int x = inside.x;
    const char *texts[] = {title, detail};
    const Look looks[] = {is_focused ? LOOK_ACCENT : LOOK_STRONG, LOOK_PLAIN};
    for (int i = 0; i < 2 && texts[i] && right - x > 4; i++) {
        canvas_put(canvas, x++, rect.y, ' ', LOOK_PLAIN);
        x += canvas_text(canvas, x, rect.y, right - x - 1, texts[i], looks[i]);
        canvas_put(canvas, x, rect.y, ' ', LOOK_PLAIN);
        x += 2;
    }
    return inside;
}

char canvas_ascii(gunichar character) {
    static const gunichar from[] = U"─━│┃┌┐└┘┏┓┗┛├┤┼┴╌┊▸◂▴▾▲▼←→↑↓…×÷−–·█▓▒░▚▞▁▂▃▄▅▆▇▀●◆■○✓€£¥•";
    static const char to[] = "-=||++++++++++++-:><^v^v<>^v.x/---#%+:xo__..==#\"*@=oxELY.";
    G_STATIC_ASSERT(G_N_ELEMENTS(from) == sizeof to);
    for (size_t i = 0; character >= 0x80 && from[i]; i++)
        if (from[i] == character)
            return to[i];
    if (character > 0x2800 && character <= 0x28FF) /* the dots of a plotted line */
        return '.';
    gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
    g_unichar_fully_decompose(character, TRUE, parts, G_N_ELEMENTS(parts));
    return parts[0] < 0x80 ? (char)parts[0] : '?';
}

Rect rect_cut_top(Rect *rect, int height) {
    Rect strip = {rect->x, rect->y, rect->width, CLAMP(height, 0, rect->height)};
    rect->y += strip.height;
    rect->height -= strip.height;
    return strip;
}

Rect rect_cut_bottom(Rect *rect, int height) {
    height = CLAMP(height, 0, rect->height);
    rect->height -= height;
    return (Rect){rect->x, rect->y + rect->height, rect->width, height};
}

Rect rect_cut_left(Rect *rect, int width) {
    Rect strip = {rect->x, rect->y, CLAMP(width, 0, rect->width), rect->height};
    rect->x += strip.width;
    rect->width -= strip.width;
    return strip;
}

int scroll_to(int top, int cursor, int height, int count) {
    top = MAX(MIN(top, cursor), cursor - height + 1);
    return MAX(0, MIN(top, count - height));
}

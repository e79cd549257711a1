#include "core/base/explain.h"

#include <string.h>

#include "core/base/currency.h"
#include "core/base/estimate_mark.h"
#include "core/base/format.h"

enum { INDENT = 2, MOST_TERMS_IN_A_FORMULA = 6, LONGEST_KEY = 2048 };

typedef struct {
    ExplainSink sink;
    GHashTable *said; /* what already has its lines, so that a price's source is given once */
    const char *currency;
    bool wants_more;
} Outline;

static bool is_term(const Expr *node) {
    g_assert(node);
    return node->op <= EXPR_NAMED;
}

/* A formula with its deferred parts built, as far as its terms. */
static const Expr *opened(const Expr *node, Trace *scratch) {
    if (node->op == EXPR_DEFERRED)
        return ((const Deferred *)node->origin)->open(node->origin, scratch);
    if (is_term(node))
        return node;
    Expr copy = *node;
    copy.left = opened(node->left, scratch);
    copy.right = node->right ? opened(node->right, scratch) : NULL;
    return copy.left == node->left && copy.right == node->right ? node : arena_copy(scratch, &copy, sizeof copy);
}

static bool changes_nothing(const Expr *operand, ExprOp op) {
    if (op == EXPR_ADD || op == EXPR_SUBTRACT)
        return operand->idle && operand->value == 0;
    return (op == EXPR_MULTIPLY || op == EXPR_DIVIDE) && operand->idle && operand->value == 1;
}

/* Skips what would only be noise: rounding to the cent, and defaults that leave the result as it is. */
static const Expr *essence(const Expr *node) {
    while (!is_term(node)) {
        if (node->op == EXPR_CENTS || (node->right && changes_nothing(node->right, node->op)))
            node = node->left;
        else if ((node->op == EXPR_ADD || node->op == EXPR_MULTIPLY) && changes_nothing(node->left, node->op))
            node = node->right;
        else
            break;
    }
    return node;
}

static int precedence(ExprOp op) {
    if (op == EXPR_ADD || op == EXPR_SUBTRACT)
        return 1;
    if (op == EXPR_MULTIPLY || op == EXPR_DIVIDE)
        return 2;
    return op == EXPR_POWER ? 3 : 4;
}

static void append_with_dollars(const Outline *outline, GString *out, const char *text) {
    g_autofree char *named = currency_name_dollars(text, outline->currency);
    g_string_append(out, named);
}

static void append_value(const Outline *outline, GString *out, const Expr *node) {
    Style style = {.unit = node->unit, .decimals = DECIMALS_AUTO, .currency = outline->currency};
    Label value = estimate_mark(format_styled(node->value, style), node->estimated && !isnan(node->value));
    append_with_dollars(outline, out, value.text);
}

static void start_line(GString *out, int indent, const char *first_word) {
    g_string_set_size(out, out->len + (gsize)indent);
    memset(out->str + out->len - indent, ' ', (size_t)indent);
    g_string_append(out, first_word);
}

/* Writes the formula in words or in values. `binding` is the precedence that needs no brackets here. */
static void append_formula(const Outline *outline, GString *out, const Expr *node, bool in_words, int binding) {
    static const char *const signs[] = {
        [EXPR_ADD] = " + ",   [EXPR_SUBTRACT] = " − ", [EXPR_MULTIPLY] = " × ", [EXPR_DIVIDE] = " ÷ ",
        [EXPR_POWER] = " ^ ", [EXPR_MIN] = ", ",       [EXPR_MAX] = ", "};
    static const char *const openings[] = {
        [EXPR_MIN] = "least of (", [EXPR_MAX] = "most of (", [EXPR_CEILING] = "round up ("};
    node = essence(node);
    if (is_term(node)) {
        if (in_words && node->label)
            g_string_append(out, node->label);
        else
            append_value(outline, out, node);
        return;
    }
    const char *opening = openings[node->op];
    int own = opening ? 0 : precedence(node->op);
    bool is_bracketed = opening || own < binding;
    g_string_append(out, opening ? opening : is_bracketed ? "(" : "");
    append_formula(outline, out, node->left, in_words, own + (node->op == EXPR_POWER));
    if (node->right) {
        bool associates = node->op == EXPR_ADD || node->op == EXPR_MULTIPLY || opening;
        g_string_append(out, signs[node->op]);
        append_formula(outline, out, node->right, in_words, own + !associates);
    }
    g_string_append(out, is_bracketed ? ")" : "");
}

/* Lists the named values in a formula, and returns whether it only adds them up. */
static bool collect_terms(const Expr *node, GPtrArray *terms) {
    node = essence(node);
    if (is_term(node)) {
        if (node->label)
            g_ptr_array_add(terms, (void *)node);
        return node->label != NULL;
    }
    bool left_adds = collect_terms(node->left, terms);
    bool right_adds = !node->right || collect_terms(node->right, terms);
    return node->op == EXPR_ADD && left_adds && right_adds;
}

static void append_working(const Outline *outline, GString *out, const Expr *formula, GPtrArray *terms, int indent) {
    if (collect_terms(formula, terms) && terms->len > MOST_TERMS_IN_A_FORMULA) {
        for (guint i = 0; i < terms->len; i++) {
            start_line(out, indent, i ? "+ " : "= ");
            g_string_append(g_string_append(out, ((const Expr *)terms->pdata[i])->label), ": ");
            append_value(outline, out, terms->pdata[i]);
            g_string_append_c(out, '\n');
        }
        return;
    }
    for (int in_words = 1; in_words >= 0 && !is_term(essence(formula)); in_words--) {
        start_line(out, indent, "= ");
        append_formula(outline, out, formula, in_words, 0);
        g_string_append_c(out, '\n');
    }
}

/* A term reads the same at any depth once its indentation is gone. Of a long one, only a checksum is kept. */
static char *key_of(const char *lines) {
    g_autofree char *text = g_malloc(strlen(lines) + 1);
    char *out = text;
    for (; *lines; lines++) {
        *out = *lines;
        out += *lines != ' ';
    }
    *out = '\0';
    return out - text > LONGEST_KEY ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, out - text)
                                    : g_strdup(text);
}

static void append_term(Outline *outline, const Expr *node, int indent) {
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    start_line(lines, indent, node->label);
    g_string_append(lines, ": ");
    append_value(outline, lines, node);
    if (node->note) {
        append_with_dollars(outline, g_string_append(lines, "  ("), node->note);
        g_string_append_c(lines, ')');
    }
    g_string_append_c(lines, '\n');
    if (node->op == EXPR_NAMED)
        append_working(outline, lines, opened(node->left, scratch), terms, indent + INDENT);
    if (!g_hash_table_add(outline->said, key_of(lines->str)))
        return;
    outline->wants_more = outline->sink.write(lines->str, outline->sink.data);
    for (guint i = 0; i < terms->len && outline->wants_more; i++) {
        const Expr *term = terms->pdata[i];
        /* The formula has already said all that there is about a bare value. */
        if (term->op == EXPR_NAMED || term->note)
            append_term(outline, term, indent + INDENT);
    }
}

void explain_write(Num number, const char *label, Unit unit, const char *currency, ExplainSink sink) {
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Outline outline = {sink, said, currency, true};
    Expr root = {.op = EXPR_FACT, .unit = unit, .value = number.value, .estimated = number.estimated, .label = label};
    const Expr *top = number.tree ? essence(opened(number.tree, scratch)) : NULL;
    if (top && top->op == EXPR_NAMED) {
        root.note = top->note;
        top = top->left;
    }
    if (top) {
        root.op = EXPR_NAMED;
        root.left = top;
    }
    append_term(&outline, &root, 0);
}

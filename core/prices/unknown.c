#include "core/prices/unknown.h"

#include <string.h>

#include "core/base/text.h"
#include "core/prices/instance.h"

enum { MOST_NAMED = 6, MOST_QUOTED_COLUMNS = 40 };

/* Lower case, letters and digits only: "A100-80" and "a100 80" are one name. */
static char *squeezed(const char *text, size_t length) {
    GString *plain = g_string_new(NULL);
    for (size_t i = 0; i < length; i++)
        if (g_ascii_isalnum(text[i]))
            g_string_append_c(plain, g_ascii_tolower(text[i]));
    return g_string_free(plain, FALSE);
}

/* Whether the text, squeezed, is `wanted`. */
static bool is_same(const char *wanted, const char *text, size_t length) {
    const char *next = wanted;
    for (size_t i = 0; i < length; i++)
        if (g_ascii_isalnum(text[i]) && g_ascii_tolower(text[i]) != *next++)
            return false;
    return *wanted && !*next;
}

/* "H100", "NVIDIA H100", "A100 80GB", and "A100" for either size of that chip. */
static bool has_chip(const Instance *instance, const char *wanted) {
    const char *chip = instance->chip_name ? instance->chip_name : "";
    if (g_str_has_prefix(wanted, "nvidia"))
        wanted += strlen("nvidia");
    if (is_same(wanted, chip, strlen(chip)) || is_same(wanted, chip, strcspn(chip, "-")))
        return true;
    if (!g_str_has_suffix(wanted, "gb"))
        return false;
    Label sized = label_printf("%.*s%gGB", (int)strcspn(chip, "-"), chip, instance->gpu_memory_gb);
    return is_same(wanted, sized.text, strlen(sized.text));
}

static bool has_family(const Instance *instance, const char *wanted) {
    return is_same(wanted, instance->name, strcspn(instance->name, "."));
}

static bool has_size(const Instance *instance, const char *wanted) {
    const char *size = instance->name + strcspn(instance->name, ".");
    return is_same(wanted, size, strlen(size));
}

/* "p4" for p4d and p4de. */
static bool has_series(const Instance *instance, const char *wanted) {
    size_t length = strlen(wanted);
    return length >= 2 && g_str_has_prefix(instance->name, wanted) && g_ascii_isalpha(instance->name[length]);
}

/* Types with accelerators come first, since a long list is cut short. */
static int compare_types(const void *first, const void *second) {
    const Instance *a = *(const Instance *const *)first;
    const Instance *b = *(const Instance *const *)second;
    int order = (b->gpus > 0) - (a->gpus > 0);
    return order ? order : instance_compare(a, b);
}

static bool fail_listing(GError **error, const char *name, const char *what, GPtrArray *types) {
    g_autoptr(GString) list = g_string_new(NULL);
    g_ptr_array_sort(types, compare_types);
    for (guint i = 0; i < MIN(types->len, MOST_NAMED); i++)
        g_string_append_printf(list, "%s%s%s", i ? ", " : "", instance_name_is_ml(name) ? ML_PREFIX : "",
                               ((const Instance *)types->pdata[i])->name);
    if (types->len > MOST_NAMED)
        g_string_append_printf(list, " and %u more", types->len - MOST_NAMED);
    g_autofree char *quoted = text_shorten(name, MOST_QUOTED_COLUMNS);
    return fail(error, "\"%s\" is %s, not an instance type; choose from %s", quoted, what, list->str);
}

bool instance_fail_unknown(const Book *book, const char *name, GError **error) {
    static const struct {
        const char *what;
        bool (*has)(const Instance *instance, const char *wanted);
    } parts[] = {{"a chip", has_chip}, {"a family", has_family}, {"a size", has_size}, {"a series", has_series}};
    const Instance *machine = book_machine_by_code(book, name);
    if (machine)
        return fail(error,
                    "%s is a machine of %s, and only AWS's types can be used here; for its prices, run: "
                    "mlcostui instance %s/%s",
                    machine->name, machine->provider, machine->provider, machine->name);
    const char *slash = strchr(name, '/');
    g_autofree char *provider = slash ? g_strndup(name, (size_t)(slash - name)) : NULL;
    const Cloud *cloud = provider ? book_cloud(book, provider) : NULL;
    if (cloud)
        return book_machine(book, cloud, slash + 1, error) != NULL;
    size_t prefix = instance_name_is_ml(name) ? strlen(ML_PREFIX) : 0;
    g_autofree char *wanted = squeezed(name + prefix, strlen(name + prefix));
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    for (size_t part = 0; part < G_N_ELEMENTS(parts); part++) {
        for (guint i = 0; i < book->instances->len; i++)
            if (parts[part].has(book->instances->pdata[i], wanted))
                g_ptr_array_add(types, book->instances->pdata[i]);
        if (types->len)
            return fail_listing(error, name, parts[part].what, types);
    }
    g_autoptr(Arena) arena = arena_new();
    const char **names = ARENA_NEW(arena, const char *, book->instances->len + 1);
    for (guint i = 0; i < book->instances->len; i++) {
        const char *type = ((const Instance *)book->instances->pdata[i])->name;
        names[i] = prefix ? arena_concat(arena, ML_PREFIX, type, NULL) : type;
    }
    return fail_unknown(error, "instance type", name, names);
}

#include "core/prices/region.h"

#include <string.h>

/* AWS's lists now give region codes, so a region that is missing here only cannot go by its long name.
 * The prefixes are from docs.aws.amazon.com/global-infrastructure/latest/regions/aws-region-billing-codes.html. */
static const struct {
    const char *location, *code;
    const char *prefixes[2]; /* of its usage types */
} regions[] = {
    {"US East (N. Virginia)", "us-east-1", {"USE1-"}},
    {"US East (Ohio)", "us-east-2", {"USE2-"}},
    {"US West (N. California)", "us-west-1", {"USW1-"}},
    {"US West (Oregon)", "us-west-2", {"USW2-"}},
    {"AWS GovCloud (US)", "us-gov-west-1"},
    {"AWS GovCloud (US-West)", "us-gov-west-1", {"UGW1-"}},
    {"AWS GovCloud (US-East)", "us-gov-east-1", {"UGE1-"}},
    {"Canada (Central)", "ca-central-1", {"CAN1-"}},
    {"Canada West (Calgary)", "ca-west-1", {"CAN2-"}},
    {"Mexico (Central)", "mx-central-1", {"MXC1-"}},
    {"South America (Sao Paulo)", "sa-east-1", {"SAE1-"}},
    {"EU (Ireland)", "eu-west-1", {"EU-", "EUW1-"}},
    {"EU (London)", "eu-west-2", {"EUW2-"}},
    {"EU (Paris)", "eu-west-3", {"EUW3-"}},
    {"EU (Frankfurt)", "eu-central-1", {"EUC1-"}},
    {"EU (Zurich)", "eu-central-2", {"EUC2-"}},
    {"EU (Stockholm)", "eu-north-1", {"EUN1-"}},
    {"EU (Milan)", "eu-south-1", {"EUS1-"}},
    {"EU (Spain)", "eu-south-2", {"EUS2-"}},
    {"Africa (Cape Town)", "af-south-1", {"AFS1-"}},
    {"Israel (Tel Aviv)", "il-central-1", {"ILC1-"}},
    {"Middle East (Bahrain)", "me-south-1", {"MES1-"}},
    {"Middle East (UAE)", "me-central-1", {"MEC1-"}},
    {"Asia Pacific (Hong Kong)", "ap-east-1", {"APE1-"}},
    {"Asia Pacific (Taipei)", "ap-east-2", {"APE2-"}},
    {"Asia Pacific (Tokyo)", "ap-northeast-1", {"APN1-"}},
    {"Asia Pacific (Seoul)", "ap-northeast-2", {"APN2-"}},
    {"Asia Pacific (Osaka)", "ap-northeast-3", {"APN3-"}},
    {"Asia Pacific (Osaka-Local)", "ap-northeast-3"},
    {"Asia Pacific (Mumbai)", "ap-south-1", {"APS3-"}},
    {"Asia Pacific (Hyderabad)", "ap-south-2", {"APS5-"}},
    {"Asia Pacific (Singapore)", "ap-southeast-1", {"APS1-"}},
    {"Asia Pacific (Sydney)", "ap-southeast-2", {"APS2-"}},
    {"Asia Pacific (Jakarta)", "ap-southeast-3", {"APS4-"}},
    {"Asia Pacific (Melbourne)", "ap-southeast-4", {"APS6-"}},
    {"Asia Pacific (Malaysia)", "ap-southeast-5", {"APS7-"}},
    {"Asia Pacific (New Zealand)", "ap-southeast-6", {"APS8-"}},
    {"Asia Pacific (Thailand)", "ap-southeast-7", {"APS9-"}},
};

size_t region_length(const char *name) {
    size_t words = strspn(name, G_CSET_a_2_z "-");
    size_t digits = strspn(name + words, G_CSET_DIGITS);
    return words > 1 && name[words - 1] == '-' && digits > 0 ? words + digits : 0;
}

bool region_is_whole(const char *name) {
    return *name && !name[region_length(name)];
}

/* Only the letters, in lower case and without accents. AWS writes both "EU (Paris)" and "Europe (Paris)". */
static char *letters_of(const char *name) {
    g_autofree char *plain = g_str_to_ascii(name, "C");
    GString *letters = g_string_new(NULL);
    for (const char *at = plain; *at; at++)
        if (g_ascii_isalnum(*at))
            g_string_append_c(letters, g_ascii_tolower(*at));
    g_string_replace(letters, "europe", "eu", 1);
    return g_string_free(letters, FALSE);
}

const char *region_of_location(const char *location) {
    g_autofree char *shortened =
        g_str_has_prefix(location, "Europe (") ? g_strconcat("EU ", strchr(location, '('), NULL) : NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(regions); i++)
        if (strcmp(shortened ? shortened : location, regions[i].location) == 0)
            return regions[i].code;
    return NULL;
}

const char *region_of_name(const char *name) {
    g_autofree char *typed = letters_of(name);
    for (size_t i = 0; i < G_N_ELEMENTS(regions); i++) {
        g_autofree char *whole = letters_of(regions[i].location);
        g_autofree char *place = letters_of(strchr(regions[i].location, '('));
        if (strcmp(typed, whole) == 0 || (strcmp(typed, place) == 0 && !strstr(regions[i].code, "gov")))
            return regions[i].code;
    }
    return NULL;
}

const char *region_of_usage_type(const char *usage_type) {
    for (size_t i = 0; i < G_N_ELEMENTS(regions); i++)
        for (size_t j = 0; j < G_N_ELEMENTS(regions[i].prefixes); j++) {
            const char *prefix = regions[i].prefixes[j];
            if (prefix && g_ascii_strncasecmp(usage_type, prefix, strlen(prefix)) == 0)
                return regions[i].code;
        }
    return "";
}

const char *region_location(const char *code) {
    for (size_t i = 0; i < G_N_ELEMENTS(regions); i++)
        if (strcmp(regions[i].code, code) == 0)
            return regions[i].location;
    return NULL;
}

void region_list(GPtrArray *names, bool is_long) {
    for (size_t i = 0; i < G_N_ELEMENTS(regions); i++)
        g_ptr_array_add(names, (char *)(is_long ? regions[i].location : regions[i].code));
}

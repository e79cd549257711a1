#include "core/actuals/services.h"

#include <string.h>

#include "core/actuals/kept_blocks.h"
#include "core/base/text.h"

/* Most names are their product code but for spaces and the maker's name. These are not. */
static const char *const codes[][2] = {
    {"elasticcomputecloud", SERVICE_KEY_EC2},
    {"elasticcomputecloudcompute", SERVICE_KEY_EC2_INSTANCES},
    {"simplestorageservice", "s3"},
    {"s3glacierdeeparchive", "glacierdeeparchive"},
    {"fargate", "ecs"},
    {"relationaldatabaseservice", "rds"},
    {"virtualprivatecloud", "vpc"},
    {"elasticfilesystem", "efs"},
    {"elasticloadbalancing", "elb"},
    {"elasticcontainerservice", "ecs"},
    {"elastickubernetesservice", "eks"},
    {"elasticcontainerserviceforkubernetes", "eks"},
    {"elasticcontainerregistry", "ecr"},
    {"ec2containerregistryecr", "ecr"},
    {"keymanagementservice", "kms"},
    {"simplenotificationservice", "sns"},
    {"simplequeueservice", "sqs"},
    {"queueservice", "sqs"},
    {"stepfunctions", "states"},
    {"opensearchservice", "es"},
};

char *service_key(const char *name) {
    g_autofree char *folded = text_fold(name);
    g_autoptr(GString) letters = g_string_sized_new(strlen(folded));
    for (const char *at = folded; *at; at++)
        if (!g_ascii_ispunct(*at) && *at != ' ')
            g_string_append_c(letters, *at);
    if (g_str_has_suffix(name, BLOCKS_SUFFIX))
        g_string_replace(letters, "capacityblocks", "", 1);
    const char *key = letters->str;
    key += g_str_has_prefix(key, "amazon") ? strlen("amazon") : g_str_has_prefix(key, "aws") ? strlen("aws") : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(codes); i++)
        if (*key == *codes[i][0] && strcmp(key, codes[i][0]) == 0)
            return g_strdup(codes[i][1]);
    return g_strdup(strstr(key, SERVICE_KEY_PLANS) ? SERVICE_KEY_PLANS : *key ? key : folded);
}

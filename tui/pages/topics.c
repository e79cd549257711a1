#include "tui/pages/topics.h"

typedef struct {
    const char *command, *title, *words;
} Topic;

static const Topic topics[] = {
    {"serverless", "Lambda, Fargate or EC2", "function container server service requests"},
    {"tradeoff", "CPU or memory", "trade-off compute against memory ram cache algorithm"},
    {"llm", "API or self-host", "tokens bedrock hosting chat vllm"},
    {"inference", "CPU or GPU", "serving endpoint latency predictions"},
    {"training", "Training", "fine-tune finetune cluster spot deadline"},
    {"capacity", "GPU supply", "block reserve neocloud provider quote savings plan spot hyperpod"},
    {"graviton", "Graviton", "arm batch port migrate"},
    {"storage", "Storage", "s3 ebs efs fsx glacier disk bucket archive"},
    {"transfer", "Transfer", "egress network bandwidth nat traffic"},
    {"own", "Buy or rent", "on-premises on-prem datacenter colocation capex"},
    {"benchmarks", "Benchmarks", "measured speed performance"},
    {"centers", "Who pays", "cost centres centers chargeback showback teams projects allocation"},
    {"sla", "Downtime", "availability uptime outage redundancy"},
    {"forecast", .words = "budget outlook total spend monthly"},
    {"catalog", .words = "ec2 gpu browse prices machines"},
    {"instance", .words = "details specifications specs"},
    {"where", .words = "region location"},
    {"regions", .words = "location move country"},
    {"value", .words = "price performance generation trend"},
    {"models", .words = "llm bedrock api token prices"},
    {"bridge", .words = "what-if whatif scenario waterfall difference"},
    {"risk", .words = "uncertainty overrun over budget chance range monte carlo simulation"},
    {"sensitivity", .words = "levers tornado drivers"},
    {"seek", .words = "goal afford break-even solve"},
    {"commit", .words = "savings plans reserved instances reservations ri discount"},
    {"advise", .words = "advice save savings cheaper cut optimize optimise recommendations waste"},
    {"actuals", .words = "bill invoice variance spent cur close"},
};

static const Topic *topic_of(const Screen *screen) {
    static const Topic none = {.words = ""};
    for (size_t i = 0; i < G_N_ELEMENTS(topics); i++)
        if (strcmp(topics[i].command, screen->name) == 0)
            return &topics[i];
    return &none;
}

const char *topic_title(const Screen *screen) {
    const char *title = topic_of(screen)->title;
    return title ? title : screen->subject->label;
}

const char *topic_words(const Screen *screen) {
    return topic_of(screen)->words;
}

GPtrArray *topic_comparisons(void) {
    GPtrArray *list = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(topics); i++)
        for (const Screen *const *screen = screens; *screen; screen++)
            if ((*screen)->subject && topic_of(*screen) == &topics[i])
                g_ptr_array_add(list, (void *)*screen);
    for (const Screen *const *screen = screens; *screen; screen++)
        if ((*screen)->subject && !topic_of(*screen)->command)
            g_ptr_array_add(list, (void *)*screen);
    return list;
}

#include "core/analysis/strata.h"

enum { STRATUM = STRATA_POOL / STRATA_COUNT };

typedef struct {
    double key;
    int draw;
} Ranked;

struct Strata {
    Ranked pool[STRATA_POOL]; /* stratum after stratum, the cheapest first */
};

static int by_key(const void *a, const void *b) {
    const Ranked *first = a;
    const Ranked *second = b;
    return first->key != second->key ? (first->key > second->key ? 1 : -1) : first->draw - second->draw;
}

/* What the guess misses within a stratum goes mostly with where the leader falls, so each is put in that order. */
Strata *strata_new(const Guess *guess) {
    Strata *strata = g_new(Strata, 1);
    Ranked *pool = strata->pool;
    for (int draw = 0; draw < STRATA_POOL; draw++)
        pool[draw] = (Ranked){guess_total(guess, draw), draw};
    qsort(pool, STRATA_POOL, sizeof *pool, by_key);
    for (int i = 0; i < STRATA_POOL; i++)
        pool[i].key = risk_quantile(&g_array_index(guess->inputs, RiskInput, guess->leader), pool[i].draw);
    for (int first = 0; first < STRATA_POOL; first += STRATUM)
        qsort(pool + first, STRATUM, sizeof *pool, by_key);
    return strata;
}

/* A pair of rounds takes draws that are half a stratum apart. The place moves on from stratum to stratum and from pair
 * to pair, by strides that have no factor in common with STRATUM: so every place is taken equally often, neighbours
 * cover the leader's range between them, and no draw is taken twice. */
int strata_draw(const Strata *strata, int turn) {
    enum { STRATUM_STRIDE = 61, PAIR_STRIDE = 41 };
    int stratum = turn % STRATA_COUNT;
    int round = turn / STRATA_COUNT;
    int place = stratum * STRATUM_STRIDE + round / 2 * PAIR_STRIDE + round % 2 * STRATUM / 2;
    return strata->pool[stratum * STRATUM + place % STRATUM].draw;
}

/* A chance p from n plain draws has the variance p(1 − p) ÷ n. Here it has the pool's own, and that of choosing among
 * the pool, to which only strata whose draws disagree add. */
double strata_worth(const bool *happens, int events, int turns) {
    int rounds = turns / STRATA_COUNT;
    double plain = 0;
    double within = 0;
    for (const bool *row = happens; row < happens + (size_t)events * (size_t)turns; row += turns) {
        double chance = 0;
        for (int stratum = 0; stratum < STRATA_COUNT; stratum++) {
            int count = 0;
            for (int turn = stratum; turn < turns; turn += STRATA_COUNT)
                count += row[turn];
            chance += count;
            within += count * (rounds - count) / (rounds * (rounds - 1.0)) / STRATA_COUNT;
        }
        plain += chance / turns * (1 - chance / turns);
    }
    return within > 0 ? plain / (plain / STRATA_POOL + within * (1.0 / turns - 1.0 / STRATA_POOL)) : STRATA_POOL;
}

#include "theory/heap/engines/engine.h"

#include <stdlib.h>
#include <string.h>

#include "theory/heap/engines/naive.h"
#include "theory/heap/engines/splits.h"
#include "theory/heap/engines/takes.h"

enum {
    FIRST_BOUND = 2 * BAND, // The least whose common values fill a band.
};

struct Engine {
    Extension game;
    IntegerArray amounts; // The three lists of the rules, end to end.
    size_t bounded;       // The bound holds for the heaps below this.
    ByteArray seen;
    Splits splits;
    ByteMoves takes;
};

static bool is_asked_for(const char *method) {
    const char *asked = getenv("NIM_ENGINE");
    return asked != NULL && strcmp(asked, method) == 0;
}

// The fastest that the processor runs and NIM_ENGINE allows, or NULL for the naive method.
static const Kernels *choose_kernels(void) {
    if (__BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__ || is_asked_for("naive")) {
        return NULL;
    }
    if (kernels_avx2() == NULL || is_asked_for("portable")) {
        return kernels_portable();
    }
    return kernels_avx512() == NULL || is_asked_for("avx2") ? kernels_avx2() : kernels_avx512();
}

static Amounts copy_amounts(IntegerArray *store, Amounts source) {
    Amounts copy = {store->items + store->count, source.count};
    for (size_t index = 0; index < source.count; index++) {
        store->items[store->count++] = source.items[index];
    }
    return copy;
}

Status engine_new(Budget *budget, const EngineRules *rules, Engine **engine) {
    Engine *made = budget_allocate_zeroed(budget, 1, sizeof *made);
    *engine = NULL;
    if (made == NULL) {
        return STATUS_MEMORY;
    }
    size_t total = rules->leave_none.count + rules->leave_one.count + rules->leave_two.count;
    if (ARRAY_RESERVE(budget, made->amounts, total + 1) != STATUS_OK) {
        engine_free(budget, made);
        return STATUS_MEMORY;
    }
    made->game.rules = *rules;
    made->game.rules.leave_none = copy_amounts(&made->amounts, rules->leave_none);
    made->game.rules.leave_one = copy_amounts(&made->amounts, rules->leave_one);
    made->game.rules.leave_two = copy_amounts(&made->amounts, rules->leave_two);
    made->game.kernels = choose_kernels();
    made->game.bound = FIRST_BOUND;
    *engine = made;
    return STATUS_OK;
}

void engine_free(Budget *budget, Engine *engine) {
    if (engine != NULL) {
        ARRAY_FREE(budget, engine->amounts);
        ARRAY_FREE(budget, engine->seen);
        ARRAY_FREE(budget, engine->takes);
        splits_free(budget, &engine->splits);
        budget_free(budget, engine, 1, sizeof *engine);
    }
}

// Takes account of values that came from elsewhere, or that have been dropped.
static Status adopt_values(Budget *budget, Engine *engine) {
    Extension *game = &engine->game;
    if (game->values->count < engine->bounded) {
        splits_free(budget, &engine->splits);
        game->bound = FIRST_BOUND;
        engine->bounded = 0;
    }
    while (engine->bounded < game->values->count) {
        while (sequence_get(game->values, engine->bounded) >= game->bound) {
            game->bound *= 2;
        }
        engine->bounded++;
        TRY(budget_spend(budget, 1));
    }
    return STATUS_OK;
}

// The naive method does the first heaps, and the values that are too large for the others.
static Status extend(Budget *budget, Engine *engine) {
    Extension *game = &engine->game;
    bool splits = game->rules.leave_two.count > 0;
    size_t first_fast = splits ? SPLITS_FIRST_HEAP : BATCH;
    if (game->kernels != NULL && game->goal > first_fast) {
        TRY(naive_extend(budget, game, first_fast, &engine->seen));
        TRY(splits ? splits_extend(budget, &engine->splits, game)
                   : takes_extend(budget, &engine->takes, game));
    }
    return naive_extend(budget, game, game->goal, &engine->seen);
}

Status engine_extend(Budget *budget, Engine *engine, Sequence *values, size_t count) {
    if (values->count >= count) {
        return STATUS_OK;
    }
    TRY(sequence_reserve(budget, values, count, 0));
    engine->game.values = values;
    engine->game.goal = count;
    TRY(adopt_values(budget, engine));
    Status status = extend(budget, engine);
    engine->bounded = values->count;
    return status;
}

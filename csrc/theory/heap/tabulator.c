#include "theory/heap/tabulator.h"

enum {
    ENGINE_COUNTS = 3 // The engine leaves 0, 1 or 2 heaps.
};

void tabulator_free(Budget *budget, Tabulator *tabulator) {
    engine_free(budget, tabulator->engine);
    all_but_free(budget, &tabulator->all_but);
    breaker_free(budget, &tabulator->breaker);
    *tabulator = (Tabulator){0};
}

static bool suits_engine(const Code *code, const CodeSummary *summary) {
    const int *most = summary->most_with_sizes;
    return code->tail.count == 0 && summary->most_heaps < ENGINE_COUNTS && most[SIZES_EQUAL] == 0 &&
           (most[SIZES_ANY] == 0 || most[SIZES_DISTINCT] == 0);
}

static Status list_amounts(Budget *budget, const Code *code, size_t count, IntegerArray *list) {
    for (size_t index = 0; index < code->terms.count; index++) {
        const Term *term = &code->terms.items[index];
        if (digit_sizes(&term->digit, count) != SIZES_NONE) {
            TRY(ARRAY_PUSH(budget, *list, term->amount));
        }
    }
    return STATUS_OK;
}

static Status start_engine(Budget *budget, const Code *code, bool unequal, Engine **engine) {
    IntegerArray lists[ENGINE_COUNTS] = {{0}};
    Status status = STATUS_OK;
    for (size_t count = 0; status == STATUS_OK && count < ENGINE_COUNTS; count++) {
        status = list_amounts(budget, code, count, &lists[count]);
    }
    if (status == STATUS_OK) {
        EngineRules rules = {
            .leave_none = {lists[0].items, lists[0].count},
            .leave_one = {lists[1].items, lists[1].count},
            .leave_two = {lists[2].items, lists[2].count},
            .unequal = unequal,
        };
        status = engine_new(budget, &rules, engine);
    }
    for (size_t count = 0; count < ENGINE_COUNTS; count++) {
        ARRAY_FREE(budget, lists[count]);
    }
    return status;
}

static Status choose_method(Budget *budget, Tabulator *tabulator, const Code *code,
                            bool is_misere) {
    CodeSummary summary = code_summarise(code);
    if (!is_misere && suits_engine(code, &summary)) {
        bool unequal = summary.most_with_sizes[SIZES_DISTINCT] > 0;
        TRY(start_engine(budget, code, unequal, &tabulator->engine));
        tabulator->method = METHOD_ENGINE;
    } else if (summary.is_all_but) {
        tabulator->method = METHOD_ALL_BUT;
    } else {
        breaker_init(&tabulator->breaker, code, is_misere);
        tabulator->method = METHOD_BREAKER;
    }
    return STATUS_OK;
}

Status tabulator_extend(Budget *budget, Tabulator *tabulator, const Code *code, bool is_misere,
                        Sequence *values, size_t count) {
    if (tabulator->method == METHOD_UNCHOSEN) {
        TRY(choose_method(budget, tabulator, code, is_misere));
    }
    if (tabulator->method == METHOD_ENGINE) {
        return engine_extend(budget, tabulator->engine, values, count);
    }
    if (tabulator->method == METHOD_ALL_BUT) {
        return all_but_extend(budget, &tabulator->all_but, code, values, count);
    }
    return breaker_extend(budget, &tabulator->breaker, values, count);
}

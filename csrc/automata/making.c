#include "automata/making.h"

static void free_sources(Budget *budget, Making *making) {
    interner_free(budget, &making->sources);
    ARRAY_FREE(budget, making->results);
    ARRAY_FREE(budget, making->states);
}

Status making_finish(Budget *budget, Making *making, Automaton *result) {
    if (!making->is_drafted) {
        making->is_drafted = true;
        free_sources(budget, making);
        draft_close(budget, &making->draft);
    }
    return refinement_finish(budget, &making->refinement, &making->draft.automaton, result);
}

void making_free(Budget *budget, Making *making) {
    free_sources(budget, making);
    draft_free(budget, &making->draft);
    refinement_free(budget, &making->refinement);
    *making = (Making){0};
}

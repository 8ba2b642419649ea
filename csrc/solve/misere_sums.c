#include "solve/misere_sums.h"

#include "solve/search/tameness.h"

enum {
    WORK_PER_PART = 20
};

Status misere_simplify(Budget *budget, Sum sum, SumBuffer *simplified) {
    for (size_t index = 0; index < sum.count; index++) {
        TRY(game_check_misere(budget, sum.parts[index].game));
        TRY(game_simplify(budget, sum.parts[index].game, sum_state(sum, index), simplified));
        TRY(budget_spend(budget, WORK_PER_PART));
    }
    size_t kept = 0;
    Sum parts = sum_buffer_view(simplified);
    for (size_t index = 0; index < parts.count; index++) {
        bool is_nothing = false;
        TRY(game_is_negligible(budget, parts.parts[index].game, sum_state(parts, index),
                               &is_nothing));
        if (!is_nothing) {
            simplified->parts.items[kept++] = parts.parts[index];
        }
    }
    simplified->parts.count = kept;
    return STATUS_OK;
}

Status misere_declared_tameness(Search *search, Game *game, State state, Answer *tameness) {
    *tameness = ANSWER_UNKNOWN;
    const Theory *theory = consult_find(search, game, true, TOPIC_FICKLE);
    if (theory == NULL) {
        return STATUS_OK;
    }
    Answer value = ANSWER_UNKNOWN;
    TRY(consult(search, (Subject){game, state, false}, TOPIC_VALUE, &value));
    if (!value.known) {
        TRY(search_state(search, QUESTION_VALUE, game, state, &value));
    }
    Answer fickle = ANSWER_ON(false, theory->grounds);
    if (value.known && value.value <= 1) {
        TRY(consult(search, (Subject){game, state, true}, TOPIC_FICKLE, &fickle));
    }
    if (value.known) {
        *tameness = ANSWER_ON(tameness_of(value.value, fickle.value != 0),
                              grounds_weaker(value.grounds, fickle.grounds));
    }
    return STATUS_OK;
}

Status misere_tameness(Search *search, Sum sum, Answer *tameness) {
    *tameness = ANSWER(TAMENESS_FICKLE);
    for (size_t index = 0; index < sum.count && tameness->value != TAMENESS_WILD; index++) {
        Answer part = ANSWER_UNKNOWN;
        Game *game = sum.parts[index].game;
        TRY(search_state(search, QUESTION_TAMENESS, game, sum_state(sum, index), &part));
        Answer total = ANSWER_ON(tameness_add(tameness->value, part.value),
                                 grounds_weaker(tameness->grounds, part.grounds));
        *tameness = part.known ? total : ANSWER_UNKNOWN;
    }
    return STATUS_OK;
}

Status misere_heaps(Budget *budget, Sum sum, IntegerArray *heaps, Game **game) {
    *game = NULL;
    heaps->count = 0;
    Game *common = NULL;
    for (size_t index = 0; index < sum.count; index++) {
        Game *own = sum.parts[index].game;
        bool is_nothing = false;
        TRY(game_is_negligible(budget, own, sum_state(sum, index), &is_nothing));
        if (!is_nothing && (own->rules->shape != SHAPE_HEAP || (common != NULL && own != common))) {
            return STATUS_OK;
        }
        common = is_nothing ? common : own;
        TRY(ARRAY_PUSH(budget, *heaps, sum_state(sum, index).words[0]));
    }
    // A 0 in the list stands for the common game's own empty heap.
    bool is_nothing = false;
    for (size_t index = 0; index < sum.count && common != NULL; index++) {
        if (sum.parts[index].game != common) {
            TRY(game_is_nothing(budget, common, sum_state(sum, index), &is_nothing));
            common = is_nothing ? common : NULL;
        }
    }
    *game = common;
    return STATUS_OK;
}

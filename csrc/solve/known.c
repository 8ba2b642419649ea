#include "solve/known.h"

#include "solve/search/tameness.h"

enum {
    // Up to this heap, finding out whether a game is tame costs less than its quotient may.
    SMALL_HEAP = 2048,
    WORK_PER_PART = 20,
};

static Answer outcome_of_value(Answer value) {
    return value.known ? ANSWER(value.value == 0 ? OUTCOME_P : OUTCOME_N) : value;
}

static Answer misere_answer(Question question, Answer tameness) {
    if (!tameness.known || tameness.value == TAMENESS_WILD) {
        return ANSWER_UNKNOWN;
    }
    Answer value = ANSWER(tameness_misere_value(tameness.value));
    return question == QUESTION_MISERE_VALUE ? value : outcome_of_value(value);
}

static Status find_normal_value(Search *search, Game *game, State state, Answer *value) {
    TRY(game_ask(game, CLAUSE_GRUNDY, state, value));
    if (value->known) {
        return STATUS_OK;
    }
    Search inner;
    search_begin(&inner, search->solver, search->bare);
    Status status = search_state(&inner, QUESTION_VALUE, game, state, value);
    search_end(&inner);
    return status;
}

static Status declared_tameness(Search *search, Game *game, State state, Answer *tameness) {
    if (!game->offers[CLAUSE_FICKLE]) {
        return STATUS_OK;
    }
    Answer value = ANSWER_UNKNOWN;
    TRY(find_normal_value(search, game, state, &value));
    if (!value.known) {
        return STATUS_OK;
    }
    Answer fickle = ANSWER(0);
    if (value.value <= 1) {
        TRY(game_ask(game, CLAUSE_FICKLE, state, &fickle));
    }
    *tameness = ANSWER(tameness_of(value.value, fickle.value != 0));
    return STATUS_OK;
}

Status known_by_theory(const Search *search, Question question, Game *game, State state,
                       Answer *answer) {
    bool misere = question_is_misere(question);
    *answer = ANSWER_UNKNOWN;
    if (search->bare) {
        return STATUS_OK;
    }
    if (question_is_outcome(question)) {
        TRY(game_ask(game, misere ? CLAUSE_MISERE_LOSING : CLAUSE_LOSING, state, answer));
    }
    if (!answer->known && (question_is_outcome(question) || question_is_value(question))) {
        TRY(game_ask(game, misere ? CLAUSE_MISERE_GRUNDY : CLAUSE_GRUNDY, state, answer));
        *answer = question_is_value(question) ? *answer : outcome_of_value(*answer);
    }
    return STATUS_OK;
}

static Answer outcome_of_memo(const Search *search, Question question, Game *game, State state) {
    Question value = question == QUESTION_OUTCOME ? QUESTION_VALUE : QUESTION_MISERE_VALUE;
    const Memo *memo = memo_find(game, value, search->bare);
    uint32_t result = memo == NULL ? RESULT_ABSENT : memo_result(memo, state);
    return result < RESULT_UNDECIDED ? outcome_of_value(ANSWER(result)) : ANSWER_UNKNOWN;
}

Status known_state(Search *search, Question question, Game *game, State state, Answer *answer) {
    *answer = ANSWER_UNKNOWN;
    if (question_is_outcome(question)) {
        *answer = outcome_of_memo(search, question, game, state);
    }
    if (answer->known || search->bare || !game->has_theory) {
        return STATUS_OK;
    }
    if (question == QUESTION_TAMENESS) {
        return declared_tameness(search, game, state, answer);
    }
    TRY(known_by_theory(search, question, game, state, answer));
    if (!answer->known &&
        (question == QUESTION_MISERE_OUTCOME || question == QUESTION_MISERE_VALUE)) {
        TRY(declared_tameness(search, game, state, answer));
        *answer = misere_answer(question, *answer);
    }
    return STATUS_OK;
}

Status known_tameness(Search *search, Sum sum, Answer *tameness) {
    *tameness = ANSWER(TAMENESS_FICKLE);
    Status status = STATUS_OK;
    Search inner;
    search_begin(&inner, search->solver, search->bare);
    for (size_t index = 0; index < sum.count; index++) {
        Answer part = ANSWER_UNKNOWN;
        Game *game = sum.parts[index].game;
        status = search_state(&inner, QUESTION_TAMENESS, game, sum_state(sum, index), &part);
        *tameness = part.known ? ANSWER(tameness_add(tameness->value, part.value)) : part;
        if (status != STATUS_OK || tameness->value == TAMENESS_WILD) {
            break;
        }
    }
    search_end(&inner);
    return status;
}

Status known_heaps(Budget *budget, Sum sum, IntegerArray *heaps, Game **game) {
    *game = NULL;
    heaps->count = 0;
    Game *common = NULL;
    for (size_t index = 0; index < sum.count; index++) {
        Game *own = sum.parts[index].game;
        bool is_nothing = false;
        TRY(game_is_negligible(budget, own, sum_state(sum, index), &is_nothing));
        if (!is_nothing && (own->shape != SHAPE_HEAP || (common != NULL && own != common))) {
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
    *game = common != NULL && common->offers[CLAUSE_QUOTIENT_LOSING] ? common : NULL;
    return STATUS_OK;
}

typedef struct {
    SumBuffer simplified;
    IntegerArray heaps;
} Room;

static Status simplify_sum(Budget *budget, Sum sum, SumBuffer *simplified) {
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

// Whether the components' tameness is likely to be found quickly.
static bool tameness_comes_first(const Search *search, Sum sum) {
    for (size_t index = 0; index < sum.count; index++) {
        const Game *game = sum.parts[index].game;
        bool is_declared = game->offers[CLAUSE_FICKLE] && !search->bare;
        bool is_small = game->shape == SHAPE_HEAP && sum_state(sum, index).words[0] <= SMALL_HEAP;
        if (!is_declared && !(is_small && sum.count > 1)) {
            return false;
        }
    }
    return true;
}

static Status try_tameness(Search *search, Question question, Sum sum, Known *known) {
    Answer tameness = ANSWER_UNKNOWN;
    TRY(known_tameness(search, sum, &tameness));
    *known = (Known){misere_answer(question, tameness), BASIS_TAMENESS};
    return STATUS_OK;
}

static Status try_quotient(Search *search, Sum sum, IntegerArray *heaps, Known *known) {
    Game *game = NULL;
    TRY(known_heaps(search->budget, sum, heaps, &game));
    if (game == NULL) {
        return STATUS_OK;
    }
    known->basis = BASIS_QUOTIENT;
    State state = {heaps->items, heaps->count};
    return game_ask(game, CLAUSE_QUOTIENT_LOSING, state, &known->answer);
}

static Status try_in_turn(Search *search, Question question, Sum sum, Room *room, Known *known) {
    TRY(simplify_sum(search->budget, sum, &room->simplified));
    sum = sum_buffer_view(&room->simplified);
    if (sum.count == 1) {
        known->basis = BASIS_THEORY;
        TRY(known_by_theory(search, question, sum.parts[0].game, sum_state(sum, 0),
                            &known->answer));
    }
    bool tameness_first = tameness_comes_first(search, sum);
    if (!known->answer.known && tameness_first) {
        TRY(try_tameness(search, question, sum, known));
    }
    if (!known->answer.known && question == QUESTION_MISERE_OUTCOME && !search->bare) {
        TRY(try_quotient(search, sum, &room->heaps, known));
    }
    if (!known->answer.known && !tameness_first && sum.count > 1) {
        TRY(try_tameness(search, question, sum, known));
    }
    return STATUS_OK;
}

Status known_misere_sum(Search *search, Question question, Sum sum, Known *known) {
    *known = (Known){ANSWER_UNKNOWN, BASIS_SEARCH};
    Room room = {0};
    Status status = try_in_turn(search, question, sum, &room, known);
    sum_buffer_free(search->budget, &room.simplified);
    ARRAY_FREE(search->budget, room.heaps);
    if (!known->answer.known) {
        known->basis = BASIS_SEARCH;
    }
    return status;
}

#include "solve/consult.h"

enum {
    SMALL_VOLUME = 1 << 16,
};

bool consult_leaves_to_search(const Theory *theory, State state) {
    int64_t volume = 1;
    for (size_t at = 0; theory->is_theorem && at < state.length; at++) {
        if (state.words[at] < 0) {
            return true;
        }
        if (state.words[at] >= theory->small_entry ||
            volume * (state.words[at] + 1) > SMALL_VOLUME) {
            return false;
        }
        volume *= state.words[at] + 1;
    }
    return theory->is_theorem;
}

static Clause clause_of(const Theory *theory, Topic topic) {
    switch (topic) {
    case TOPIC_VALUE:
        return theory->value;
    case TOPIC_LOSING:
        return theory->losing;
    case TOPIC_FICKLE:
        return theory->fickle;
    default:
        return theory->sum_outcome;
    }
}

Theory *consult_find(const Search *search, const Game *game, bool misere, Topic topic) {
    for (Theory *const *theory = game->theories; *theory != NULL; theory++) {
        if (consult_admits(search, *theory, misere) && clause_of(*theory, topic) != NULL) {
            return *theory;
        }
    }
    return NULL;
}

static Status ask(const Search *search, Theory *theory, Subject subject, Topic topic,
                  Answer *answer) {
    Clause clause = clause_of(theory, topic);
    if (clause == NULL || !consult_admits(search, theory, subject.misere) ||
        consult_leaves_to_search(theory, subject.state)) {
        return STATUS_OK;
    }
    TRY(clause(search->budget, theory, subject.game, subject.state, answer));
    answer->grounds = answer->known ? grounds_weaker(answer->grounds, theory->grounds) : 0;
    return STATUS_OK;
}

Status consult(const Search *search, Subject subject, Topic topic, Answer *answer) {
    *answer = ANSWER_UNKNOWN;
    for (Theory *const *theory = subject.game->theories; *theory != NULL && !answer->known;
         theory++) {
        TRY(ask(search, *theory, subject, topic, answer));
    }
    return STATUS_OK;
}

Status consult_outcome(const Search *search, Subject subject, Answer *outcome) {
    *outcome = ANSWER_UNKNOWN;
    for (Theory *const *theory = subject.game->theories; *theory != NULL && !outcome->known;
         theory++) {
        TRY(ask(search, *theory, subject, TOPIC_LOSING, outcome));
        if (!outcome->known) {
            TRY(ask(search, *theory, subject, TOPIC_VALUE, outcome));
            *outcome = outcome_of_value(*outcome);
        } else if (outcome->value == OUTCOME_N && game_may_draw(subject.game)) {
            outcome->value = OUTCOME_D;
        }
    }
    return STATUS_OK;
}

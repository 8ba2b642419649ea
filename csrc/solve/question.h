// What a search can find out about a state, and how each answer is written as a number.
#ifndef NIM_SOLVE_QUESTION_H
#define NIM_SOLVE_QUESTION_H

#include "game/game.h"

typedef enum {
    QUESTION_VALUE,
    QUESTION_OUTCOME,
    QUESTION_REMOTENESS, // See remoteness_code.
    QUESTION_MISERE_VALUE,
    QUESTION_MISERE_OUTCOME,
    QUESTION_MISERE_REMOTENESS,
    QUESTION_TAMENESS, // See search/tameness.h.
    QUESTION_NIM_HEAP, // See search/nim_heap.h.
    QUESTION_GENUS,    // Of joint states only: the number of a list in the joint's `genera`.
    QUESTION_COUNT,
} Question;

static inline bool question_is_misere(Question question) {
    return question >= QUESTION_MISERE_VALUE;
}

static inline bool question_is_value(Question question) {
    return question == QUESTION_VALUE || question == QUESTION_MISERE_VALUE;
}

static inline bool question_is_outcome(Question question) {
    return question == QUESTION_OUTCOME || question == QUESTION_MISERE_OUTCOME;
}

// Whether one move whose answer is 0, such as a P-position or a wild one, settles the question.
static inline bool question_stops_early(Question question) {
    return question_is_outcome(question) || question == QUESTION_TAMENESS ||
           question == QUESTION_NIM_HEAP;
}

enum {
    REMOTENESS_OUTCOMES = 4
};

static inline uint64_t remoteness_code(Outcome outcome, uint64_t moves) {
    return moves * REMOTENESS_OUTCOMES + outcome;
}

static inline Outcome remoteness_outcome(uint64_t code) {
    return (Outcome)(code % REMOTENESS_OUTCOMES);
}

static inline uint64_t remoteness_moves(uint64_t code) {
    return code / REMOTENESS_OUTCOMES;
}

#endif

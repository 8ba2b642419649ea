// What a question about a state gives, and what that rests on.
#ifndef NIM_GAME_ANSWER_H
#define NIM_GAME_ANSWER_H

#include <stdbool.h>
#include <stdint.h>

// For the player to move. P is 0, as the nim-value of a P-position is.
typedef enum {
    OUTCOME_P,
    OUTCOME_N,
    OUTCOME_D,
} Outcome;

static inline const char *outcome_text(Outcome outcome) {
    static const char *const TEXTS[] = {[OUTCOME_P] = "P", [OUTCOME_N] = "N", [OUTCOME_D] = "D"};
    return TEXTS[outcome];
}

// From the firmest to the weakest.
typedef enum {
    STANDING_SEARCHED,
    STANDING_PROVED, // A theorem of the module's.
    STANDING_CITED,  // A user's theory, taken on their word.
    STANDING_ASSUMED,
} Standing;

// The weakest theory that an answer rests on, packed so that weaker grounds are a larger number.
// From the top bit down: the theory's Standing, its number, and whether a search lies between the
// theory and the answer. 0 is the rules alone.
typedef uint32_t Grounds;

enum {
    GROUNDS_SEARCH_BIT = 1,
    GROUNDS_STANDING_SHIFT = 30,
    GROUNDS_THEORY_NUMBERS = 1 << 29,
};

static inline Grounds grounds_of_theory(Standing standing, uint64_t number) {
    Grounds theory = (Grounds)(number % GROUNDS_THEORY_NUMBERS);
    return (Grounds)standing << GROUNDS_STANDING_SHIFT | theory << 1;
}

static inline Standing grounds_standing(Grounds grounds) {
    return (Standing)(grounds >> GROUNDS_STANDING_SHIFT);
}

static inline Grounds grounds_weaker(Grounds left, Grounds right) {
    return left > right ? left : right;
}

static inline Grounds grounds_after_search(Grounds grounds) {
    return grounds == 0 ? 0 : grounds | GROUNDS_SEARCH_BIT;
}

typedef struct {
    uint64_t value;
    bool known;
    Grounds grounds;
} Answer;

#define ANSWER_ON(number, grounds) ((Answer){(uint64_t)(number), true, (grounds)})
#define ANSWER(number) ANSWER_ON(number, 0)
#define ANSWER_UNKNOWN ((Answer){0, false, 0})

static inline Answer outcome_of_value(Answer value) {
    return value.known ? ANSWER_ON(value.value == 0 ? OUTCOME_P : OUTCOME_N, value.grounds) : value;
}

#endif

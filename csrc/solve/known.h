// What can be said without searching the position itself: by a theory, by tameness, by a quotient.
// Any of these may be called while the search is running.
#ifndef NIM_SOLVE_KNOWN_H
#define NIM_SOLVE_KNOWN_H

#include "solve/search/search.h"

// What an answer rests on.
typedef enum {
    BASIS_SEARCH,
    BASIS_THEORY,   // Of a lone component.
    BASIS_VALUES,   // The nim-values of the components.
    BASIS_TAMENESS, // Theirs too, in misère play.
    BASIS_QUOTIENT,
} Basis;

typedef struct {
    Answer answer;
    Basis basis;
} Known;

// From the game's `grundy` and `losing`, for a lone component.
Status known_by_theory(const Search *search, Question question, Game *game, State state,
                       Answer *answer);

// From all the game's theory, or the answer to another question. The state is as for the memo.
Status known_state(Search *search, Question question, Game *game, State state, Answer *answer);

// For QUESTION_MISERE_OUTCOME or QUESTION_MISERE_VALUE.
Status known_misere_sum(Search *search, Question question, Sum sum, Known *known);

// Searches each component as far as it must.
Status known_tameness(Search *search, Sum sum, Answer *tameness);

// Lists the sizes of a sum's components if they are all heaps of one game, and gives that game.
// Dead empty heaps of other games count as its own. Else it gives NULL.
Status known_heaps(Budget *budget, Sum sum, IntegerArray *heaps, Game **game);

#endif

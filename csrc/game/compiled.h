// The programs that a game's functions have been compiled to.
#ifndef NIM_GAME_COMPILED_H
#define NIM_GAME_COMPILED_H

#include "game/game.h"
#include "game/long_run.h"

typedef enum {
    ROLE_RULE,
    ROLE_SIMPLIFY,
    ROLE_RESULT,
    ROLE_HORIZON,
    // The rule with loops as bulk forms, which name the moves in another order. It holds for
    // entries from 0 to BULK_LARGEST_ENTRY, and only fills tables.
    ROLE_BULK,
    ROLE_COUNT,
} Role;

#define BULK_LARGEST_ENTRY INT64_C(0xffffffff)

// For the states of one length. A function that is not compiled has an empty program.
typedef struct {
    Program programs[ROLE_COUNT];
    Machine machines[ROLE_COUNT]; // With one lane.
    // Where every move subtracts a fixed vector that leaves no entry negative: for each vector, 1
    // if it may be subtracted any number of times, else 0; and then its entries.
    IntegerArray directions;
    LongRun *long_runs;
    bool is_whole; // Every function that the game has is compiled.
    bool splits;
    bool has_bulk;
} Compilation;

struct Compilations {
    Compilation *of_length[PROGRAM_LONGEST_STATE + 1];
    int64_t effort; // What running them has taken, in about nanoseconds.
};

// NULL unless that length has been tried, and compiled rules are wanted.
static inline Compilation *compiled_find(const Budget *budget, const Game *game, size_t length) {
    bool may_have = budget->compiles && game->compiled != NULL && length <= PROGRAM_LONGEST_STATE;
    return may_have ? game->compiled->of_length[length] : NULL;
}

// Whether it is yet to be tried.
static inline bool compiled_is_due(const Budget *budget, const Game *game, size_t length) {
    return budget->compiles && game->rules->compile != NULL && length <= PROGRAM_LONGEST_STATE &&
           !game->learnt.is_compiling && compiled_find(budget, game, length) == NULL;
}

// Has the host compile the game's functions for a length, if that is due. `seconds` is as for
// Rules.
Status compiled_ensure(Budget *budget, Game *game, size_t length, double seconds);

// For the host. Takes over the contents of a compilation, whose machines need not be ready.
Status compiled_adopt(Budget *budget, Game *game, size_t length, Compilation *made);

void compiled_drop_long_runs(Budget *budget, Game *game, uint64_t owner);

void compilation_free(Budget *budget, Compilation *compilation);
void compiled_free(Budget *budget, Game *game);

#endif

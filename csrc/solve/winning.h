// The winning moves of a position, one at a time. A theory's `reach` offers candidates where it
// can, and the rule where it cannot. Either way each candidate is judged by what it leaves.
#ifndef NIM_SOLVE_WINNING_H
#define NIM_SOLVE_WINNING_H

#include "game/move_cursor.h"
#include "solve/plan.h"

// A zeroed cursor, with a position that outlasts it, is ready.
typedef struct {
    Position position;
    bool wants_one;     // Skip what depends on the horizon, and do not look for repeats.
    bool only_lowering; // Skip components that would have to raise their nim-value.
    // Set at the first peek.
    bool has_started;
    Outcome outcome;
    Grounds grounds;
    Method method;
    Total total; // With METHOD_TAMENESS, only its `value`.
    size_t firm; // How many components are, with METHOD_TAMENESS.
    size_t lone;
    Game *heaps_game; // With METHOD_QUOTIENT, if it is that of some of the components.
    IntegerArray heaps;
    uint64_t sum_serial;
    // The component in hand, and the answers that a move there may leave.
    size_t index;
    bool is_open;
    Total own;
    uint64_t targets[2];
    size_t targets_left;
    MoveCursor moves; // Its `move` is the winning move in hand.
    uint64_t misses;
    SumBuffer spliced;
} WinningCursor;

// Finds the winning move in hand. cursor_pop goes on from it.
Status winning_peek(Search *search, WinningCursor *cursor, bool *found);

// Starts again from the first component.
void winning_rewind(WinningCursor *cursor);

void winning_free(Budget *budget, WinningCursor *cursor);

#endif

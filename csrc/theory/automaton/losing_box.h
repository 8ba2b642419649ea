// The P-positions in a box, for the learner, of a game whose moves are automata and raise no entry.
// Each P-position marks the positions that have a move to it, in a table of bits.
#ifndef NIM_THEORY_AUTOMATON_LOSING_BOX_H
#define NIM_THEORY_AUTOMATON_LOSING_BOX_H

#include "automata/sample.h"

enum {
    LOSING_BOX_AXES = 16
};

// A kind of move. Track 2i of its automaton is entry i before the move, and track 2i + 1 is that
// entry after it. Without an automaton, it takes `step` from any position that has so much.
typedef struct {
    const Automaton *automaton;
    uint32_t read;    // A bit for each entry that it reads or changes,
    uint32_t changed; // and for each that it changes.
    int64_t step[LOSING_BOX_AXES];
} MoveKind;

typedef struct {
    const MoveKind *kinds;
    size_t kind_count;
    const Automaton *live; // The positions that may be P, on the tracks from 0.
    bool is_sorted;        // The order of the entries does not matter, so only rising ones count.
} BoxedGame;

// A zeroed one is ready.
typedef struct {
    CodeArray offsets; // For each axis and each entry. Their sum is the cell of a position.
    CodeArray marks;
    CodeArray barren; // For each state and each place, the last search that found nothing there.
    uint64_t searches;
    uint64_t cell; // The next to be looked at, and its position.
    int64_t losing[LOSING_BOX_AXES];
    bool is_solved;
} LosingBox;

// Adds the P-positions to a sample that has been started. After STATUS_PAUSED, the next call goes
// on.
Status losing_box_solve(Budget *budget, LosingBox *box, const BoxedGame *game, Sample *sample);

void losing_box_free(Budget *budget, LosingBox *box);

#endif

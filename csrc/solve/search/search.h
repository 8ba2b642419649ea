// The solver for any rules without cycles: depth first, on a stack of its own.
#ifndef NIM_SOLVE_SEARCH_SEARCH_H
#define NIM_SOLVE_SEARCH_SEARCH_H

#include "solve/search/memo.h"
#include "solve/solver.h"

// One state being solved. It owns the ends of the search's arrays, from its `first_` marks on.
typedef struct {
    Game *game;
    Memo *memo;
    size_t first_state_word;
    size_t state_length;
    size_t first_group;
    size_t first_part;
    size_t first_move_word;
    size_t first_result;
    size_t first_summary;
    // The move in hand: which group, which step of it, and how far through that move's parts.
    size_t group;
    uint64_t step;
    uint64_t parts_total;
    int64_t awaited_heap; // The next of the prefix, when splits need it first. Else 0.
    uint32_t parts_left;
    StateId entry;
    StateId line; // Of the group in hand, or STATE_NONE.
    Question question;
    uint8_t windows_used;
    uint8_t times_dropped;
    bool is_alias; // Its one move is its simplified form, and has the same answer.
    bool has_moves;
    bool is_settled;   // A move has decided the answer.
    bool is_undecided; // A move depends on the horizon.
    bool is_dropped;   // Its options were let go to save memory, and must be listed again.
    bool has_entered;  // It has started on the bulk form in hand.
} Frame;

// Moves of a bulk form whose answers are read from the memo at the end, and not listed as results.
typedef struct {
    Form form;
    size_t base; // The first heap of a range, the total of splits, or the number of a line.
    size_t size;
} Summary;

// The memory for a run of questions. A rule that calls the solver gets a search of its own.
typedef struct {
    Solver *solver;
    Budget *budget;
    bool bare; // Use no theory.
    ARRAY(Frame) frames;
    IntegerArray states;
    MoveList list;
    AnswerArray results; // The answers of moves.
    ARRAY(Summary) summaries;
    Answer answer;
    // Room that no frame keeps.
    SumBuffer step;
    IntegerArray joined;
    IntegerArray sorted;
    ValueSet marked;
    ARRAY(const ValueSet *) sets;
    ByteArray split_values;
} Search;

// Every search that begins must end.
void search_begin(Search *search, Solver *solver, bool bare);
void search_end(Search *search);

// The answer is unknown when it depends on the horizon.
Status search_state(Search *search, Question question, Game *game, State state, Answer *answer);

// Solves a sum as one state of the joint game.
Status search_joined(Search *search, Question question, Sum sum, Answer *answer);

static inline Frame *search_top(const Search *search) {
    return &search->frames.items[search->frames.count - 1];
}

static inline State search_frame_state(const Search *search, const Frame *frame) {
    return (State){search->states.items + frame->first_state_word, frame->state_length};
}

static inline bool search_is_joint(const Search *search, const Game *game) {
    return search->solver->joint != NULL && game == &search->solver->joint->game;
}

// Notes the answer of one move of the top frame.
static inline Status search_add_result(Search *search, Frame *frame, Answer answer) {
    if (!answer.known) {
        frame->is_undecided = true;
        return STATUS_OK;
    }
    if (answer.value == 0 && question_stops_early(frame->question)) {
        frame->is_settled = true;
    }
    return ARRAY_PUSH(search->budget, search->results, answer.value);
}

#endif

// All that a search has in hand. It can be set aside when the search is stopped, and taken up
// again.
#ifndef NIM_SOLVE_SEARCH_STACK_H
#define NIM_SOLVE_SEARCH_STACK_H

#include "solve/joint.h"
#include "solve/search/memo.h"

// One state being solved. It owns the ends of the stack's arrays, from its `first_` marks on.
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
    Grounds grounds; // Of its moves so far; once it is settled, of the one that settled it.
    Grounds parts_grounds;
    Grounds rule_grounds;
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

// A zeroed stack with a budget is empty.
typedef struct {
    Budget *budget;
    bool bare; // Its answers rest on the rules alone.
    // It solves one state of a table, with a compiled rule. Where it would have to go deeper, it
    // gives up with STATUS_UNSOLVED.
    bool is_filling;
    bool has_opened; // It has come to a state that was not solved, and so has work to keep.
    ARRAY(Frame) frames;
    IntegerArray states;
    MoveList list;
    AnswerArray results; // The answers of moves.
    ARRAY(Summary) summaries;
    uint64_t owner; // The slice that first paused this question. Dropping another must not free it.
    // Room that no frame keeps.
    SumBuffer step;
    IntegerArray joined;
    IntegerArray sorted;
    ValueSet marked;
    ARRAY(const ValueSet *) sets;
    ByteArray split_values;
} Stack;

static inline Frame *stack_top(const Stack *stack) {
    return &stack->frames.items[stack->frames.count - 1];
}

static inline State stack_frame_state(const Stack *stack, const Frame *frame) {
    return (State){stack->states.items + frame->first_state_word, frame->state_length};
}

// Notes the answer of one move of the top frame.
static inline Status stack_add_result(Stack *stack, Frame *frame, Answer answer) {
    if (!answer.known) {
        frame->is_undecided = true;
        return STATUS_OK;
    }
    if (answer.value == 0 && question_stops_early(frame->question)) {
        frame->is_settled = true;
        frame->grounds = 0;
    }
    frame->grounds = grounds_weaker(frame->grounds, answer.grounds);
    return ARRAY_PUSH(stack->budget, stack->results, answer.value);
}

// Lets go of a frame's moves, and of all that came after them.
static inline void stack_cut_list(Stack *stack, const Frame *frame) {
    stack->list.groups.count = frame->first_group;
    stack->list.store.parts.count = frame->first_part;
    stack->list.store.words.count = frame->first_move_word;
}

// Takes the top frame off, with all that it owns.
static inline void stack_pop(Stack *stack) {
    const Frame *frame = stack_top(stack);
    stack_cut_list(stack, frame);
    stack->states.count = frame->first_state_word;
    stack->results.count = frame->first_result;
    stack->summaries.count = frame->first_summary;
    frame->game->slot.open_frames--;
    stack->frames.count--;
}

// The same for a frame that has no answer. It takes back the frame's mark in the memo, which would
// look like a cycle to a later search.
void stack_abandon_top(Stack *stack);

// Abandons every frame.
void stack_unwind(Stack *stack, bool lacks_memory);

// Whether the bottom frame is for this question.
bool stack_is_for(const Stack *stack, Question question, const Game *game, State state);

bool stack_has_game(const Stack *stack, const Game *game);

// Whether the state is that of one particular frame, which moves up whenever the depth doubles. So
// a stack that goes round a cycle is found out, sooner or later (Brent's method).
bool stack_returns_to(const Stack *stack, Question question, const Game *game, State state);

// It must have no frames.
void stack_free(Stack *stack);

// Adds to the budget's message where the search stood.
void stack_blame(const Stack *stack);

// Explains that a move leads back to a state that is still open.
Status stack_refuse_cycle(const Stack *stack, Question question, const Game *game, State state);

#endif

// What has been solved for one game and one question.
#ifndef NIM_SOLVE_SEARCH_MEMO_H
#define NIM_SOLVE_SEARCH_MEMO_H

#include "base/sequence.h"
#include "game/state_table.h"
#include "solve/dense/frontier.h"
#include "solve/question.h"
#include "solve/search/window.h"

// Results in the table are answers, or one of these.
#define RESULT_ABSENT STATE_NONE
#define RESULT_OPEN (STATE_NONE - 1)      // Being solved.
#define RESULT_UNDECIDED (STATE_NONE - 2) // It depends on the horizon.

// Stands for an entry when the state is the heap that comes next in the prefix.
#define ENTRY_NEXT_HEAP (STATE_NONE - 1)
// And when it is in the box.
#define ENTRY_IN_BOX (STATE_NONE - 2)

enum {
    MEMO_WINDOWS = 4, // For so many calls of to.range in one state.
    MEMO_STRETCHES = 16,
    MEMO_LINE_CALLS = 8,       // Calls of to.line whose last line is remembered.
    SET_VALUE_LIMIT = 1 << 22, // A set takes memory by its largest value.
};

// The answers of the first `count` points of a line.
typedef struct {
    uint64_t count;
    ValueSet values;
    Grounds grounds;
    StateId successor; // The line that was last asked for next, by the same call of to.line.
} Line;

// The heaps from `first` up to `end`. See stretch.h.
typedef struct {
    uint64_t first;
    uint64_t end;
} Stretch;

// The grounds of answers, by their place. Those past the end are 0, so a memo that rests on the
// rules alone keeps none.
typedef struct {
    IndexArray of;
    Grounds weakest;
} GroundsList;

typedef struct {
    StateTable table;
    GroundsList table_grounds;
    // In a heap game, the answers for heaps 1 to count - 1. Heap 0 stays in the table, since a rule
    // need not make sense there.
    Sequence *prefix;
    GroundsList prefix_grounds;
    uint64_t prefix_bits; // The union of their bits.
    bool next_heap_is_open;
    // The answers that rest on the rules alone: for heaps a view of the prefix, with heap 0 once
    // that is solved; for tuples an array that takes over from the table where states lie close.
    Box box;
    Box next_box;     // It has a region while it is being made.
    StateId uncopied; // So many states of the table are yet to be offered to the box.
    Region met;       // From 0, around the tuples that have gone into the table.
    size_t strays;    // How many have, since the box last grew.
    size_t streak;    // How many states in a row have had only moves to solved ones.
    Frontier frontier;
    Window windows[MEMO_WINDOWS];
    Stretch stretches[MEMO_STRETCHES];
    size_t stretches_made;
    StateTable line_keys; // A line's first point, then its direction.
    ARRAY(Line) lines;    // By the number of the key.
    StateId last_lines[MEMO_LINE_CALLS];
} Memo;

// Answers that may rest on a theory are kept apart from `bare` ones, which rest on the rules alone.
struct Memos {
    Memo *of[QUESTION_COUNT][2];
};

// NULL until something has been solved.
static inline Memo *memo_find(const Game *game, Question question, bool bare) {
    return game->slot.memos == NULL ? NULL : game->slot.memos->of[question][bare];
}

Status memo_need(Budget *budget, Game *game, Question question, bool bare, Memo **memo);

// What a rule may read while it names moves. The caller adds where the answers go.
static inline Solved memo_solved(const Memo *memo, const Game *game, Question question, bool bare) {
    bool adds_values = question == QUESTION_VALUE || question == QUESTION_OUTCOME;
    const Memo *values = adds_values ? memo_find(game, QUESTION_VALUE, bare) : NULL;
    return (Solved){
        .states = memo->box.cells != NULL ? &memo->box : NULL,
        .addends = values != NULL && memo->box.cells != NULL ? &values->box : NULL,
        .wants_outcomes = question == QUESTION_OUTCOME,
        .sorts = game->rules->unordered,
    };
}

static inline Grounds grounds_list_get(const GroundsList *list, size_t place) {
    return place < list->of.count ? list->of.items[place] : 0;
}

// An answer as the memo keeps it.
typedef struct {
    uint32_t result;
    Grounds grounds;
} Recall;

// States of an unordered game must be sorted, here and below.
static inline Recall memo_recall(const Memo *memo, State state) {
    uint64_t cell = 0;
    const uint64_t *row = sieve_row(&memo->frontier.sieve, state);
    if (memo->prefix != NULL) {
        uint64_t heap = (uint64_t)state.words[0];
        if (heap > 0 && heap < memo->prefix->count) {
            return (Recall){(uint32_t)sequence_get(memo->prefix, (size_t)heap),
                            grounds_list_get(&memo->prefix_grounds, (size_t)heap)};
        }
        if (heap == memo->prefix->count && memo->next_heap_is_open) {
            return (Recall){RESULT_OPEN, 0};
        }
    } else if (box_read(&memo->box, state, &cell) && cell != box_absent_mark(&memo->box)) {
        return (Recall){cell == box_open_mark(&memo->box) ? RESULT_OPEN : (uint32_t)cell, 0};
    } else if (row != NULL) {
        bool loses = sieve_bit(row, (uint64_t)state.words[state.length - 1]);
        return (Recall){loses ? OUTCOME_P : OUTCOME_N, 0};
    }
    StateId id =
        memo->table.entries.count == 0 ? STATE_NONE : state_table_find(&memo->table, state);
    if (id == STATE_NONE) {
        return (Recall){RESULT_ABSENT, 0};
    }
    return (Recall){memo->table.entries.items[id].result,
                    grounds_list_get(&memo->table_grounds, id)};
}

// Unknown unless the state has an answer.
static inline Answer recall_answer(Recall recall) {
    return recall.result < RESULT_UNDECIDED ? ANSWER_ON(recall.result, recall.grounds)
                                            : ANSWER_UNKNOWN;
}

static inline uint32_t memo_heap_result(const Memo *memo, uint64_t heap) {
    const int64_t word = (int64_t)heap;
    return memo_recall(memo, (State){&word, 1}).result;
}

// Weakens `grounds` by those of the solved heaps from `first` up to `end`. Beyond the prefix, the
// weakest of the whole table stand for them.
Status memo_weaken_by_heaps(Budget *budget, const Memo *memo, size_t first, size_t end,
                            Grounds *grounds);

// Makes a window cover the heaps from `first` to end - 1, which must be solved.
Status memo_move_window(Budget *budget, Memo *memo, size_t number, size_t first, size_t end);

// Marks a state as being solved.
Status memo_open(Budget *budget, Memo *memo, State state, StateId *entry);

// Takes the mark back. Another search may have solved the state meanwhile.
void memo_abandon(Memo *memo, State state, StateId entry);

// `entry` is from memo_open, or STATE_NONE for a state that was not marked.
Status memo_record(Budget *budget, Memo *memo, State state, StateId entry, Answer answer);

// The same for a state of the box, or a heap, that was solved from the rules alone and not marked.
Status memo_record_filled(Budget *budget, Memo *memo, State state, uint64_t answer);

// Makes the box of a tuple game hold a region, if there is plenty of room.
Status memo_cover(Budget *budget, Memo *memo, const Region *region);

// Goes on with that, if it was stopped.
Status memo_finish_box(Budget *budget, Memo *memo);

// Notes a tuple that is being solved.
void memo_note_met(Memo *memo, State state);

// A region that holds all such tuples, with room to spare where they have outgrown `present`.
Region memo_region_to_meet(const Memo *memo, const Region *present);

// Adds an answer to the prefix if it is for the next heap, wherever it came from.
Status memo_extend_prefix(Budget *budget, Memo *memo, State state, Answer answer);

// Others may append so many answers to the prefix that rest on the rules alone, through the box.
// They must then have the memo adopt them.
Status memo_reserve_prefix(Budget *budget, Memo *memo, size_t more);
Status memo_adopt_prefix(Budget *budget, Memo *memo);

// Finds or adds the line of a bulk form. `call` counts the state's earlier lines.
Status memo_line(Budget *budget, Memo *memo, const Bulk *bulk, size_t call, StateId *line);

// Notes the answer of a line's point, if that is the next one.
static inline Status memo_extend_line(Budget *budget, Line *line, uint64_t step, Answer answer) {
    if (step == line->count && answer.known && answer.value < SET_VALUE_LIMIT) {
        TRY(value_set_add(budget, &line->values, answer.value));
        line->count++;
        line->grounds = grounds_weaker(line->grounds, answer.grounds);
    }
    return STATUS_OK;
}

// Keeps the first `count` states of the table, and nothing that rests on the others.
void memo_truncate(Budget *budget, Memo *memo, size_t count);

void memo_free_lines(Budget *budget, Memo *memo);

// Frees all the memos of a game.
void memos_free(Budget *budget, Game *game);

#endif

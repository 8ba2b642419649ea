// The moves that a rule names: one at a time, or many at once in a bulk form.
#ifndef NIM_GAME_MOVE_LIST_H
#define NIM_GAME_MOVE_LIST_H

#include "base/processor.h"
#include "game/answer.h"
#include "game/box.h"

typedef enum {
    FORM_SINGLE, // One move, to the group's parts.
    FORM_RANGE,
    FORM_SPLITS,
    FORM_LINE,
} Form;

// What one call of `to` names. A bulk form has one part, which holds its size and then its
// parameters.
typedef struct {
    Form form;
    uint32_t part_count;
    size_t first_part;
} MoveGroup;

typedef ARRAY(uint64_t) AnswerArray;

// What a search knows already. A move to such states may add its answer, and no group.
typedef struct {
    const Box *states;  // Of the game whose moves these are. Without it, the rest is unset.
    const Box *addends; // The nim-values of its states, where those add up. May be NULL.
    bool wants_outcomes;
    bool sorts;
    AnswerArray *answers;
} Solved;

typedef struct {
    ARRAY(MoveGroup) groups;
    SumBuffer store;
    size_t limit;      // A rule is cut short when there are this many groups. 0: never.
    bool is_misere;    // The moves are wanted for misère play, so they may be misère positions.
    bool has_repeats;  // Each call of `to` must show, so no loop may become a bulk form.
    bool turns_coins;  // The rule that is running is that of a row of coins.
    bool named_misere; // One of them was.
    int labels;        // Where the host keeps the labels of the groups, if they are wanted. Else 0.
    Grounds grounds;   // What the rule's own questions to the solver rested on.
    // The moves are for a table that is being filled, which nobody may have asked about. Only a
    // program may name them, in any order, and it may give up with STATUS_RULE.
    bool is_for_filling;
    Solved solved;
} MoveList;

// The moves of a bulk form are its steps, from 0 to size - 1. There is at least one.
typedef struct {
    Form form;
    Game *game;
    uint64_t size;
    // A range leaves the heap base + step, and a line the tuple base + step * direction.
    // Splits leave the heaps 1 + step and base - 1 - step.
    State base;
    const int64_t *direction;
} Bulk;

// Every kind of rule charges this for naming a move, or a bulk form, that takes so many words. What
// an allowance of work reaches then depends on the game alone, and not on how its rule is run.
static inline int64_t move_list_work(size_t words) {
    const int64_t work_per_word = 32;
    return work_per_word * (int64_t)words;
}

// That for the groups since `words_charged`, which it brings up to date.
static inline int64_t move_list_new_work(const MoveList *list, size_t *words_charged) {
    size_t words = list->store.words.count - *words_charged;
    *words_charged = list->store.words.count;
    return move_list_work(words);
}

// Every kind of rule charges this for a run of one of its functions.
static inline int64_t move_list_call_work(State state) {
    const int64_t work_per_call = 100;
    const int64_t work_per_word = 40;
    return work_per_call + work_per_word * (int64_t)state.length;
}

// Adds the answer of a move that leaves so many states of one length, if they are solved. The
// entries of each may get sorted.
static ALWAYS_INLINE bool move_list_add_answer(Budget *budget, const MoveList *list, int64_t *words,
                                               size_t parts, size_t length) {
    const Solved *solved = &list->solved;
    bool is_value = false;
    uint64_t total = 0;
    for (size_t part = 0; part < parts; part++, words += length) {
        uint64_t answer = 0;
        if (length > 1 && solved->sorts) {
            words_sort(words, length);
        }
        State state = {words, length};
        is_value = parts > 1 || !box_answer(solved->states, state, &answer);
        if (is_value && (solved->addends == NULL || !box_answer(solved->addends, state, &answer))) {
            return false;
        }
        total ^= answer;
    }
    if (is_value && solved->wants_outcomes) {
        total = total == 0 ? OUTCOME_P : OUTCOME_N;
    }
    AnswerArray *answers = solved->answers;
    if (answers->count == answers->capacity) {
        return false; // move_list_close_move makes more room.
    }
    answers->items[answers->count++] = total;
    budget->work_left -= move_list_work(parts * length);
    return true;
}

static inline size_t move_list_answers(const MoveList *list) {
    return list->solved.states == NULL ? 0 : list->solved.answers->count;
}

// Makes one move of the parts that were added to the store from `first_part` on.
static inline Status move_list_close_single(Budget *budget, MoveList *list, size_t first_part) {
    size_t count = list->store.parts.count - first_part;
    if (count > UINT32_MAX) {
        return BUDGET_FAIL(budget, STATUS_UNSOLVED, "a move leaves 2^32 components or more");
    }
    return ARRAY_PUSH(budget, list->groups,
                      ((MoveGroup){FORM_SINGLE, (uint32_t)count, first_part}));
}

// The same for a move of a game's own rule. It adds just its answer if that is known.
Status move_list_close_move(Budget *budget, MoveList *list, const Game *game, size_t first_part);

// These add nothing when the form names no move.
Status move_list_add_range(Budget *budget, MoveList *list, Game *game, int64_t low, int64_t high);
Status move_list_add_splits(Budget *budget, MoveList *list, Game *game, int64_t total,
                            bool unequal);
// The splits whose smaller heap is from 1 to `last`, which is at most half the total.
Status move_list_add_first_splits(Budget *budget, MoveList *list, Game *game, int64_t total,
                                  int64_t last);
// `direction` is as long as the state.
Status move_list_add_line(Budget *budget, MoveList *list, Game *game, State state,
                          const int64_t *direction);

static inline bool move_list_is_cut(const MoveList *list) {
    return list->limit != 0 && list->groups.count >= list->limit;
}

// The parts of a single move. Like a Bulk, the view lasts until the list grows.
static inline Sum move_list_single(const MoveList *list, size_t index) {
    MoveGroup group = list->groups.items[index];
    return sum_slice(sum_buffer_view(&list->store), group.first_part, group.part_count);
}

static inline Bulk move_list_bulk(const MoveList *list, size_t index) {
    MoveGroup group = list->groups.items[index];
    Part part = list->store.parts.items[group.first_part];
    const int64_t *words = list->store.words.items + part.offset;
    size_t length = group.form == FORM_LINE ? part.length / 2 : 1;
    State base = {words + 1, length};
    return (Bulk){group.form, part.game, (uint64_t)words[0], base, words + 1 + length};
}

static inline bool move_list_is_bulk(const MoveList *list, size_t index) {
    return list->groups.items[index].form != FORM_SINGLE;
}

// How many moves a group names.
static inline uint64_t move_list_size(const MoveList *list, size_t index) {
    return move_list_is_bulk(list, index) ? move_list_bulk(list, index).size : 1;
}

// One move of any group. A step of a bulk form is written out in `room`.
Status move_list_move(Budget *budget, const MoveList *list, size_t index, uint64_t step,
                      SumBuffer *room, Sum *move);

// Refuses to go through more moves than the memory budget could hold states for.
Status move_list_check_size(Budget *budget, uint64_t moves);

// Empties the list, and sets its limit.
void move_list_reset(MoveList *list, size_t limit);
void move_list_free(Budget *budget, MoveList *list);

#endif

#include "solve/joint.h"

#include <string.h>

#include "game/blame.h"
#include "solve/search/memo.h"

enum {
    WORK_PER_COMPONENT = 100,
    WORK_PER_MOVE = 20,
};

// The memory for numbering one sum. A rule may call the solver, so this is not kept in the joint.
typedef struct {
    SumBuffer simplified;
    IntegerArray key;
} Numbering;

static void numbering_free(Budget *budget, Numbering *numbering) {
    sum_buffer_free(budget, &numbering->simplified);
    ARRAY_FREE(budget, numbering->key);
}

static Status examine(Joint *joint, StateId number, Game *game, State state) {
    Answer at_horizon = ANSWER_UNKNOWN;
    TRY(game_ask(game, CLAUSE_HORIZON, state, &at_horizon));
    bool counts = at_horizon.value != 0 || game->offers[CLAUSE_RESULT];
    if (!counts) {
        TRY(game_has_moves(joint->budget, game, state, &counts));
    }
    Component *component = &joint->components.items[number];
    component->game = game;
    component->is_dead = !counts;
    component->at_horizon = at_horizon.value != 0;
    game->joint_components++;
    return STATUS_OK;
}

static Status number_component(Joint *joint, Game *game, State state, IntegerArray *key,
                               StateId *number) {
    Budget *budget = joint->budget;
    TRY(ARRAY_RESERVE(budget, *key, state.length + 1));
    state_copy(key->items, state);
    if (game->unordered) {
        words_sort(key->items, state.length);
    }
    key->items[state.length] = game->serial;
    TRY(ARRAY_RESERVE(budget, joint->components, joint->components.count + 1));
    TRY(state_table_add(budget, &joint->keys, (State){key->items, state.length + 1}, number));
    if (*number == joint->components.count) {
        joint->components.items[joint->components.count++] = (Component){0};
    }
    if (joint->components.items[*number].game == NULL) {
        TRY(examine(joint, *number, game, state));
    }
    return budget_spend(budget, WORK_PER_COMPONENT);
}

static Status check_summable(const Joint *joint, State state) {
    for (size_t at = 0; at < state.length && state.length > 1; at++) {
        TRY(game_check_summable(joint->budget, joint->components.items[state.words[at]].game));
    }
    return STATUS_OK;
}

static Status number_sum(Joint *joint, Sum sum, Numbering *room, IntegerArray *numbers) {
    Budget *budget = joint->budget;
    sum_buffer_clear(&room->simplified);
    for (size_t index = 0; index < sum.count; index++) {
        TRY(game_simplify(budget, sum.parts[index].game, sum_state(sum, index), &room->simplified));
    }
    Sum parts = sum_buffer_view(&room->simplified);
    TRY(ARRAY_RESERVE(budget, *numbers, parts.count + 1));
    numbers->count = 0;
    for (size_t index = 0; index < parts.count; index++) {
        StateId number = STATE_NONE;
        Game *game = parts.parts[index].game;
        TRY(number_component(joint, game, sum_state(parts, index), &room->key, &number));
        if (!joint->components.items[number].is_dead) {
            numbers->items[numbers->count++] = number;
        }
    }
    words_sort(numbers->items, numbers->count);
    return check_summable(joint, (State){numbers->items, numbers->count});
}

Status joint_join(Joint *joint, Sum sum, IntegerArray *numbers) {
    Numbering room = {0};
    Status status = number_sum(joint, sum, &room, numbers);
    numbering_free(joint->budget, &room);
    return status;
}

static Status add_components(const Joint *joint, State state, IntegerArray *key, SumBuffer *sum) {
    for (size_t at = 0; at < state.length; at++) {
        StateId number = (StateId)state.words[at];
        TRY(state_table_read(joint->budget, &joint->keys, number, key));
        Game *game = joint->components.items[number].game;
        TRY(sum_buffer_add(joint->budget, sum, game, (State){key->items, key->count - 1}));
    }
    return STATUS_OK;
}

Status joint_split(const Joint *joint, State state, SumBuffer *sum) {
    IntegerArray key = {0};
    sum_buffer_clear(sum);
    Status status = add_components(joint, state, &key, sum);
    ARRAY_FREE(joint->budget, key);
    return status;
}

// The memory for expanding one component.
typedef struct {
    SumBuffer component;
    MoveList list;
    SumBuffer step;
    Numbering numbering;
    IntegerArray numbers;
    IndexArray moves;
} ComponentRoom;

static Status number_moves(Joint *joint, ComponentRoom *work, size_t group) {
    Budget *budget = joint->budget;
    uint64_t size = move_list_size(&work->list, group);
    TRY(move_list_check_size(budget, size));
    for (uint64_t step = 0; step < size; step++) {
        Sum move = {0};
        TRY(move_list_move(budget, &work->list, group, step, &work->step, &move));
        TRY(number_sum(joint, move, &work->numbering, &work->numbers));
        TRY(ARRAY_PUSH(budget, work->moves, (uint32_t)work->numbers.count));
        for (size_t at = 0; at < work->numbers.count; at++) {
            TRY(ARRAY_PUSH(budget, work->moves, (uint32_t)work->numbers.items[at]));
        }
    }
    return STATUS_OK;
}

static Status expand_with(Joint *joint, int64_t number, ComponentRoom *work) {
    TRY(joint_split(joint, (State){&number, 1}, &work->component));
    Sum lone = sum_buffer_view(&work->component);
    TRY(game_list_moves(lone.parts[0].game, sum_state(lone, 0), &work->list));
    for (size_t group = 0; group < work->list.groups.count; group++) {
        TRY(number_moves(joint, work, group));
    }
    size_t first = joint->moves.count;
    TRY(ARRAY_RESERVE(joint->budget, joint->moves, first + work->moves.count));
    for (size_t at = 0; at < work->moves.count; at++) {
        joint->moves.items[joint->moves.count++] = work->moves.items[at];
    }
    Component *component = &joint->components.items[number];
    component->first_move = first;
    component->moves_end = joint->moves.count;
    component->is_expanded = true;
    return STATUS_OK;
}

static Status expand(Joint *joint, int64_t number) {
    Budget *budget = joint->budget;
    ComponentRoom work = {0};
    Status status = expand_with(joint, number, &work);
    sum_buffer_free(budget, &work.component);
    move_list_free(budget, &work.list);
    sum_buffer_free(budget, &work.step);
    numbering_free(budget, &work.numbering);
    ARRAY_FREE(budget, work.numbers);
    ARRAY_FREE(budget, work.moves);
    return status;
}

// Adds the state with `move` merged in for the component at `moved`.
static Status add_move(Joint *joint, State state, size_t moved, const uint32_t *move,
                       MoveList *list) {
    size_t count = *move++;
    size_t length = state.length - 1 + count;
    size_t first_part = list->store.parts.count;
    int64_t *words = sum_buffer_add_blank(joint->budget, &list->store, &joint->game, length);
    if (words == NULL) {
        return STATUS_MEMORY;
    }
    size_t kept = 0;
    size_t added = 0;
    for (size_t at = 0; at < length; at++) {
        kept += kept == moved ? 1 : 0;
        bool keeps = added == count || (kept < state.length && state.words[kept] <= move[added]);
        words[at] = keeps ? state.words[kept++] : move[added++];
    }
    if (count > 0) {
        TRY(check_summable(joint, (State){words, length}));
    }
    TRY(move_list_close_single(joint->budget, list, first_part));
    return budget_spend(joint->budget, WORK_PER_MOVE + (int64_t)length);
}

static Status list_moves(Joint *joint, State state, MoveList *list) {
    for (size_t moved = 0; moved < state.length; moved++) {
        int64_t number = state.words[moved];
        if (moved > 0 && number == state.words[moved - 1]) {
            continue;
        }
        if (!joint->components.items[number].is_expanded) {
            TRY(expand(joint, number));
        }
        Component component = joint->components.items[number];
        size_t at = component.first_move;
        for (; at < component.moves_end; at += 1 + joint->moves.items[at]) {
            TRY(add_move(joint, state, moved, joint->moves.items + at, list));
        }
    }
    return STATUS_OK;
}

static bool is_at_horizon(const Joint *joint, State state) {
    for (size_t at = 0; at < state.length; at++) {
        if (joint->components.items[state.words[at]].at_horizon) {
            return true;
        }
    }
    return false;
}

// A game with its own results is never in a sum.
static Status ask_result(const Joint *joint, State state, Answer *answer) {
    if (state.length != 1) {
        return STATUS_OK;
    }
    SumBuffer buffer = {0};
    Status status = joint_split(joint, state, &buffer);
    if (status == STATUS_OK) {
        Sum lone = sum_buffer_view(&buffer);
        status = game_ask(lone.parts[0].game, CLAUSE_RESULT, sum_state(lone, 0), answer);
    }
    sum_buffer_free(joint->budget, &buffer);
    return status;
}

static Status consult(Game *game, const Query *query, MoveList *list, Answer *answer) {
    Joint *joint = (Joint *)game;
    if (query->clause == CLAUSE_MOVES) {
        return list_moves(joint, query->state, list);
    }
    if (query->clause == CLAUSE_RESULT) {
        return ask_result(joint, query->state, answer);
    }
    *answer = ANSWER(is_at_horizon(joint, query->state));
    return STATUS_OK;
}

Status joint_new(Budget *budget, Joint **joint) {
    *joint = budget_allocate(budget, 1, sizeof **joint);
    if (*joint == NULL) {
        return STATUS_MEMORY;
    }
    Game game = {
        .consult = consult,
        .offers = {[CLAUSE_MOVES] = true, [CLAUSE_RESULT] = true, [CLAUSE_HORIZON] = true},
        .shape = SHAPE_TUPLE,
        .has_misere = true,
    };
    **joint = (Joint){.game = game, .budget = budget};
    return STATUS_OK;
}

void joint_free(Joint *joint) {
    if (joint == NULL) {
        return;
    }
    Budget *budget = joint->budget;
    memos_free(budget, &joint->game);
    state_table_free(budget, &joint->keys);
    ARRAY_FREE(budget, joint->components);
    ARRAY_FREE(budget, joint->moves);
    state_table_free(budget, &joint->genera);
    budget_free(budget, joint, 1, sizeof *joint);
}

Status joint_check_misere(const Joint *joint, State state) {
    for (size_t at = 0; at < state.length; at++) {
        TRY(game_check_misere(joint->budget, joint->components.items[state.words[at]].game));
    }
    return STATUS_OK;
}

void joint_blame(const Joint *joint, State state) {
    if (state.length == 0) {
        return;
    }
    // Memory has often just run out, so the budget is lifted for these few bytes.
    Budget *budget = joint->budget;
    Budget before = *budget;
    budget->memory_limit = SIZE_MAX;
    SumBuffer buffer = {0};
    Status status = joint_split(joint, (State){state.words + state.length - 1, 1}, &buffer);
    budget->memory_limit = before.memory_limit;
    memcpy(budget->message, before.message, sizeof before.message);
    if (status == STATUS_OK) {
        Sum lone = sum_buffer_view(&buffer);
        blame_state(budget, lone.parts[0].game, sum_state(lone, 0));
    }
    sum_buffer_free(budget, &buffer);
}

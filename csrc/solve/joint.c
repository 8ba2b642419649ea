#include "solve/joint.h"

#include "game/blame.h"
#include "game/order_test.h"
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
    bool at_horizon = false;
    TRY(game_is_at_horizon(joint->budget, game, state, &at_horizon));
    bool counts = at_horizon || game->rules->result != NULL;
    if (!counts) {
        TRY(game_has_moves(joint->budget, game, state, &counts));
    }
    if (!counts) {
        TRY(order_test_if_due(joint->budget, game, state)); // It will never be expanded.
    }
    Component *component = &joint->components.items[number];
    component->game = game;
    component->is_dead = !counts;
    component->at_horizon = at_horizon;
    game->slot.joint_components++;
    return STATUS_OK;
}

static Status number_component(Joint *joint, Game *game, State state, IntegerArray *key,
                               StateId *number) {
    Budget *budget = joint->budget;
    TRY(ARRAY_RESERVE(budget, *key, state.length + 1));
    state_copy(key->items, state);
    if (game->rules->unordered) {
        words_sort(key->items, state.length);
    }
    key->items[state.length] = game->serial;
    TRY(ARRAY_RESERVE(budget, joint->components, joint->components.count + 1));
    TRY(state_table_add_or_pause(budget, &joint->keys, (State){key->items, state.length + 1},
                                 number));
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

// Takes the pairs that cancel out of a sorted state, and gives its new length.
static size_t cancel_pairs(const Joint *joint, int64_t *numbers, size_t length) {
    size_t kept = 0;
    for (size_t at = 0; at < length; at++) {
        if (kept > 0 && numbers[kept - 1] == numbers[at] &&
            joint->components.items[numbers[at]].game->rules->cancels_pairs) {
            kept--;
        } else {
            numbers[kept++] = numbers[at];
        }
    }
    return kept;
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
    numbers->count = cancel_pairs(joint, numbers->items, numbers->count);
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
typedef struct ComponentRoom {
    int64_t number;
    bool is_listed;
    size_t group; // With `step`, the next move to be numbered.
    uint64_t step;
    struct ComponentRoom *next;
    SumBuffer component;
    MoveList list;
    SumBuffer move;
    Numbering numbering;
    IntegerArray numbers;
    IndexArray moves;
} ComponentRoom;

static Status number_moves(Joint *joint, ComponentRoom *work) {
    Budget *budget = joint->budget;
    uint64_t size = move_list_size(&work->list, work->group);
    TRY(move_list_check_size(budget, size));
    while (work->step < size) {
        Sum move = {0};
        TRY(move_list_move(budget, &work->list, work->group, work->step, &work->move, &move));
        TRY(number_sum(joint, move, &work->numbering, &work->numbers));
        TRY(ARRAY_PUSH(budget, work->moves, (uint32_t)work->numbers.count));
        for (size_t at = 0; at < work->numbers.count; at++) {
            TRY(ARRAY_PUSH(budget, work->moves, (uint32_t)work->numbers.items[at]));
        }
        work->step++;
        TRY(budget_pause(budget));
    }
    return STATUS_OK;
}

static Status expand_with(Joint *joint, ComponentRoom *work) {
    if (!work->is_listed) {
        TRY(joint_split(joint, (State){&work->number, 1}, &work->component));
        Sum lone = sum_buffer_view(&work->component);
        TRY(game_list_moves(joint->budget, lone.parts[0].game, sum_state(lone, 0), &work->list));
        TRY(order_test_if_due(joint->budget, lone.parts[0].game, sum_state(lone, 0)));
        work->is_listed = true;
    }
    for (; work->group < work->list.groups.count; work->group++, work->step = 0) {
        TRY(number_moves(joint, work));
    }
    size_t first = joint->moves.count;
    TRY(ARRAY_RESERVE(joint->budget, joint->moves, first + work->moves.count));
    for (size_t at = 0; at < work->moves.count; at++) {
        joint->moves.items[joint->moves.count++] = work->moves.items[at];
    }
    Component *component = &joint->components.items[work->number];
    component->first_move = first;
    component->moves_end = joint->moves.count;
    component->grounds = work->list.grounds;
    component->names_misere = work->list.named_misere;
    component->is_expanded = true;
    return STATUS_OK;
}

static void room_free(Budget *budget, ComponentRoom *work) {
    sum_buffer_free(budget, &work->component);
    move_list_free(budget, &work->list);
    sum_buffer_free(budget, &work->move);
    numbering_free(budget, &work->numbering);
    ARRAY_FREE(budget, work->numbers);
    ARRAY_FREE(budget, work->moves);
}

static ComponentRoom take_room(Budget *budget, ComponentRoom **link) {
    ComponentRoom work = **link;
    budget_free(budget, *link, 1, sizeof work);
    *link = work.next;
    return work;
}

static Status expand(Joint *joint, int64_t number, bool misere) {
    Budget *budget = joint->budget;
    ComponentRoom **link = &joint->paused;
    while (*link != NULL && ((*link)->number != number || (*link)->list.is_misere != misere)) {
        link = &(*link)->next;
    }
    ComponentRoom work = {.number = number, .list.is_misere = misere};
    work = *link == NULL ? work : take_room(budget, link);
    Status status = expand_with(joint, &work);
    if (status == STATUS_PAUSED && work.is_listed) {
        ComponentRoom *kept = budget_allocate(budget, 1, sizeof *kept);
        if (kept != NULL) {
            work.next = joint->paused;
            *kept = work;
            joint->paused = kept;
            return status;
        }
        status = STATUS_MEMORY;
    }
    room_free(budget, &work);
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
        length = cancel_pairs(joint, words, length);
        list->store.parts.items[first_part].length = length;
        TRY(check_summable(joint, (State){words, length}));
    }
    TRY(move_list_close_single(joint->budget, list, first_part));
    return budget_spend(joint->budget, WORK_PER_MOVE + (int64_t)length);
}

static Status list_moves(Budget *budget, Game *game, State state, MoveList *list) {
    (void)budget;
    Joint *joint = (Joint *)game;
    for (size_t moved = 0; moved < state.length; moved++) {
        int64_t number = state.words[moved];
        if (moved > 0 && number == state.words[moved - 1]) {
            continue;
        }
        Component component = joint->components.items[number];
        // Moves that hold only for misère play are asked for again, for the rule's own error.
        if (!component.is_expanded || (component.names_misere && !list->is_misere)) {
            TRY(expand(joint, number, list->is_misere));
            component = joint->components.items[number];
        }
        list->grounds = grounds_weaker(list->grounds, component.grounds);
        size_t at = component.first_move;
        for (; at < component.moves_end; at += 1 + joint->moves.items[at]) {
            TRY(add_move(joint, state, moved, joint->moves.items + at, list));
        }
    }
    return STATUS_OK;
}

static Status ask_horizon(Budget *budget, Game *game, State state, Answer *is_there) {
    (void)budget;
    const Joint *joint = (const Joint *)game;
    *is_there = ANSWER(0);
    for (size_t at = 0; at < state.length; at++) {
        is_there->value |= joint->components.items[state.words[at]].at_horizon;
    }
    return STATUS_OK;
}

// A game with its own results is never in a sum.
static Status ask_result(Budget *budget, Game *game, State state, Answer *outcome) {
    const Joint *joint = (const Joint *)game;
    Game *own = state.length == 1 ? joint->components.items[state.words[0]].game : NULL;
    if (own == NULL || own->rules->result == NULL) {
        return STATUS_OK;
    }
    SumBuffer buffer = {0};
    Status status = joint_split(joint, state, &buffer);
    if (status == STATUS_OK && buffer.parts.count > 0) {
        status = own->rules->result(budget, own, sum_state(sum_buffer_view(&buffer), 0), outcome);
    }
    sum_buffer_free(budget, &buffer);
    return status;
}

static const Rules JOINT_RULES = {
    .list_moves = list_moves,
    .result = ask_result,
    .horizon = ask_horizon,
    .shape = SHAPE_TUPLE,
    .has_misere = true,
};

Joint *joint_of(const Game *game) {
    return game->rules == &JOINT_RULES ? (Joint *)game : NULL;
}

Status joint_new(Budget *budget, Joint **joint) {
    static Theory *const NO_THEORIES[] = {NULL};
    *joint = budget_allocate(budget, 1, sizeof **joint);
    if (*joint == NULL) {
        return STATUS_MEMORY;
    }
    **joint = (Joint){.game = {.rules = &JOINT_RULES, .theories = (Theory **)NO_THEORIES},
                      .budget = budget};
    return STATUS_OK;
}

void joint_free(Joint *joint) {
    if (joint == NULL) {
        return;
    }
    Budget *budget = joint->budget;
    while (joint->paused != NULL) {
        ComponentRoom work = take_room(budget, &joint->paused);
        room_free(budget, &work);
    }
    memos_free(budget, &joint->game);
    state_table_free(budget, &joint->keys);
    ARRAY_FREE(budget, joint->components);
    ARRAY_FREE(budget, joint->moves);
    state_table_free(budget, &joint->genera);
    budget_free(budget, joint, 1, sizeof *joint);
}

bool joint_is_loopy(const Joint *joint, State state) {
    for (size_t at = 0; at < state.length; at++) {
        if (game_is_loopy(joint->components.items[state.words[at]].game)) {
            return true;
        }
    }
    return false;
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
    budget->reclaim = NULL;
    SumBuffer buffer = {0};
    Status status = joint_split(joint, (State){state.words + state.length - 1, 1}, &buffer);
    before.memory_used = budget->memory_used;
    *budget = before;
    if (status == STATUS_OK) {
        Sum lone = sum_buffer_view(&buffer);
        blame_state(budget, lone.parts[0].game, sum_state(lone, 0));
    }
    sum_buffer_free(budget, &buffer);
}

#include "game/compiled_run.h"

#include "game/blame.h"

enum {
    // Nobody may want the answer for a state of a table, so it does not get all the time there is.
    MOST_EFFORT_FOR_FILLING = 1 << 22,
    EFFORT_PER_MOVE = 4,
    // A run that has taken so much when its slice is over goes on as a LongRun.
    LONG_EFFORT = 1 << 17,
};

typedef struct {
    Budget *budget;
    Game *game;
    State state;
    MoveList *list;
    Machine *machine;
    const int64_t *words; // Of the program.
    size_t words_charged; // Of the list.
    bool may_pause;
} Run;

static int64_t operand(const Run *run, size_t word) {
    return run->machine->registers[run->words[word]];
}

// STATUS_RULE, here and below, says that Lua must run the state.
static Status add_move(Run *run, size_t word) {
    SumBuffer *store = &run->list->store;
    size_t first_part = store->parts.count;
    for (int64_t parts = run->words[word++]; parts > 0; parts--) {
        size_t length = (size_t)run->words[word++];
        int64_t *entries = sum_buffer_add_blank(run->budget, store, run->game, length);
        if (entries == NULL) {
            return STATUS_MEMORY;
        }
        for (size_t at = 0; at < length; at++) {
            entries[at] = operand(run, word++);
        }
        if (run->game->rules->shape == SHAPE_HEAP && entries[0] < 0) {
            return STATUS_RULE;
        }
    }
    return move_list_close_move(run->budget, run->list, run->game, first_part);
}

// `word` is that of the first part's length.
static ALWAYS_INLINE bool add_answer_of(const Run *run, size_t word, size_t parts, size_t length) {
    int64_t entries[REGION_AXES];
    for (size_t part = 0; part < parts; part++) {
        for (size_t at = 0; at < length; at++) {
            entries[part * length + at] = operand(run, word + part * (length + 1) + 1 + at);
        }
    }
    return move_list_add_answer(run->budget, run->list, entries, parts, length);
}

// A short way for one tuple, or some heaps. The commonest shapes get copies of the code in which
// they are constant.
static inline bool add_answer(const Run *run, const Instruction *move) {
    size_t parts = (size_t)run->words[move->b];
    size_t word = move->b + 1;
    if (run->list->solved.states == NULL || parts == 0 || parts > REGION_AXES) {
        return false;
    }
    size_t length = (size_t)run->words[word];
    switch (parts == 1 ? length : 0) {
    case 1:
        return add_answer_of(run, word, 1, 1);
    case 2:
        return add_answer_of(run, word, 1, 2);
    case 3:
        return add_answer_of(run, word, 1, 3);
    case 4:
        return add_answer_of(run, word, 1, 4);
    default:
        return run->game->rules->shape == SHAPE_HEAP && add_answer_of(run, word, parts, 1);
    }
}

// A bulk form has the splits whose smaller heap is from 1 on, so these must begin at one end.
static Status add_some_splits(Run *run, int64_t total, int64_t low, int64_t high) {
    if (low < 0 || high < low || high > total) {
        return STATUS_RULE;
    }
    int64_t nearest = low < total - high ? low : total - high;
    int64_t furthest = low < total - high ? high : total - low;
    if (nearest > 1) {
        return STATUS_RULE;
    }
    if (nearest == 0) {
        const int64_t heaps[] = {0, total};
        size_t first_part = run->list->store.parts.count;
        TRY(sum_buffer_add(run->budget, &run->list->store, run->game, (State){&heaps[0], 1}));
        TRY(sum_buffer_add(run->budget, &run->list->store, run->game, (State){&heaps[1], 1}));
        TRY(move_list_close_single(run->budget, run->list, first_part));
    }
    int64_t last = furthest < total / 2 ? furthest : total / 2;
    return move_list_add_first_splits(run->budget, run->list, run->game, total, last);
}

static Status add_group(Run *run, const Instruction *instruction) {
    if (instruction->op == OP_MOVE) {
        return add_move(run, instruction->b);
    }
    int64_t operands[PROGRAM_LONGEST_STATE] = {0};
    for (size_t at = 0; at < instruction->c; at++) {
        operands[at] = operand(run, instruction->b + at);
    }
    switch (instruction->op) {
    case OP_RANGE:
        return move_list_add_range(run->budget, run->list, run->game, operands[0], operands[1]);
    case OP_SPLITS:
    case OP_UNEQUAL_SPLITS:
        return move_list_add_splits(run->budget, run->list, run->game, operands[0],
                                    instruction->op == OP_UNEQUAL_SPLITS);
    case OP_SOME_SPLITS:
        return add_some_splits(run, operands[0], operands[1], operands[2]);
    case OP_LINE:
        return move_list_add_line(run->budget, run->list, run->game, run->state, operands);
    default:
        return STATUS_RULE;
    }
}

static Status name_all(Run *run) {
    Machine *machine = run->machine;
    int64_t start = machine_effort(machine);
    while (!move_list_is_cut(run->list)) {
        const Instruction *reached = NULL;
        TRY(machine_step(run->budget, machine, &reached));
        if (reached == NULL) {
            bool is_too_long = run->list->is_for_filling &&
                               machine_effort(machine) - start > MOST_EFFORT_FOR_FILLING;
            TRY(is_too_long || machine->stopped != 0 ? STATUS_RULE : STATUS_OK);
            bool is_long = run->may_pause && machine_effort(machine) - start > LONG_EFFORT;
            TRY(is_long ? budget_pause(run->budget) : STATUS_OK);
        } else if (reached->op == OP_END) {
            break;
        } else if (reached->op != OP_MOVE || !add_answer(run, reached)) {
            TRY(add_group(run, reached));
            TRY(budget_spend(run->budget, move_list_new_work(run->list, &run->words_charged)));
        }
    }
    return STATUS_OK;
}

// NULL unless the function is compiled.
static Machine *start(const Budget *budget, const Game *game, Role role, State state) {
    Compilation *compilation = compiled_find(budget, game, state.length);
    if (compilation == NULL || compilation->machines[role].program == NULL) {
        return NULL;
    }
    Machine *machine = &compilation->machines[role];
    for (size_t at = 0; at < state.length; at++) {
        machine->registers[at] = state.words[at];
    }
    machine_start(machine, 1);
    return machine;
}

static Status name_with(Run *run, bool *has_run) {
    MoveList *list = run->list;
    size_t groups = list->groups.count;
    size_t parts = list->store.parts.count;
    size_t words = list->store.words.count;
    size_t answers = move_list_answers(list);
    int64_t effort = machine_effort(run->machine);
    Status status = name_all(run);
    size_t moves = list->groups.count - groups + move_list_answers(list) - answers;
    run->game->compiled->effort +=
        machine_effort(run->machine) - effort + EFFORT_PER_MOVE * (int64_t)moves;
    *has_run = status != STATUS_RULE;
    if (*has_run && status != STATUS_PAUSED) {
        run->budget->work_left -= move_list_call_work(run->state);
        return status;
    }
    list->groups.count = groups;
    list->store.parts.count = parts;
    list->store.words.count = words;
    if (list->solved.states != NULL) {
        list->solved.answers->count = answers;
    }
    return *has_run ? status : STATUS_OK;
}

// Keeps a run that is paused, and frees any other.
static Status set_aside(Budget *budget, Compilation *compilation, LongRun *own, Status status) {
    if (status != STATUS_PAUSED) {
        long_run_free(budget, own);
        return status;
    }
    own->owner = budget_slice_owner(budget);
    own->next = compilation->long_runs;
    compilation->long_runs = own;
    return status;
}

static Status go_on_with(Budget *budget, Game *game, State state, LongRun *own, MoveList *list,
                         bool *has_run) {
    Run run = {budget,
               game,
               state,
               &own->list,
               &own->machine,
               own->machine.program->words.items,
               own->list.store.words.count,
               .may_pause = true};
    Status status = name_all(&run);
    *has_run = status != STATUS_RULE;
    status = status == STATUS_OK ? long_run_copy_moves(budget, own, list) : status;
    status = set_aside(budget, compiled_find(budget, game, state.length), own, status);
    return *has_run ? status : STATUS_OK;
}

static Status name_or_pause(Run *run, bool *has_run) {
    Budget *budget = run->budget;
    Compilation *compilation = compiled_find(budget, run->game, run->state.length);
    LongRun *own = long_runs_take(&compilation->long_runs, run->state, run->list->limit);
    if (own != NULL) {
        return go_on_with(budget, run->game, run->state, own, run->list, has_run);
    }
    run->may_pause = true;
    Status status = name_with(run, has_run);
    if (status != STATUS_PAUSED) {
        return status;
    }
    TRY(long_run_new(budget, run->machine->program, run->state, run->list->limit, &own));
    return set_aside(budget, compilation, own, status);
}

static bool suits_bulk(State state) {
    for (size_t at = 0; at < state.length; at++) {
        if (state.words[at] < 0 || state.words[at] > BULK_LARGEST_ENTRY) {
            return false;
        }
    }
    return true;
}

Status compiled_name_moves(Budget *budget, Game *game, Role role, State state, MoveList *list,
                           bool *has_run) {
    const Role roles[] = {ROLE_BULK, role};
    size_t first_choice = list->is_for_filling && suits_bulk(state) ? 0 : 1;
    for (size_t choice = first_choice; choice < 2 && !*has_run; choice++) {
        Run run = {budget, game, state, list, .words_charged = list->store.words.count};
        run.machine = start(budget, game, roles[choice], state);
        if (run.machine == NULL) {
            continue;
        }
        run.words = run.machine->program->words.items;
        bool may_pause = budget->slice != NULL && role == ROLE_RULE && !list->is_for_filling;
        Status status = may_pause ? name_or_pause(&run, has_run) : name_with(&run, has_run);
        if (status != STATUS_OK) {
            blame_state(budget, game, state);
            return status;
        }
    }
    if (list->is_for_filling && !*has_run) {
        return BUDGET_FAIL(budget, STATUS_RULE, "the state is left to Lua");
    }
    return STATUS_OK;
}

Status compiled_answer(Budget *budget, Game *game, Role role, State state, Answer *answer,
                       bool *has_run) {
    Machine *machine = start(budget, game, role, state);
    const Instruction *reached = NULL;
    while (machine != NULL && reached == NULL) {
        Status status = machine_step(budget, machine, &reached);
        if (status != STATUS_OK) {
            blame_state(budget, game, state);
            return status;
        }
    }
    *has_run = machine != NULL && reached->op != OP_FAIL && machine->stopped == 0;
    if (*has_run) {
        *answer = ANSWER(reached->op == OP_ANSWER ? machine->registers[reached->a] : 0);
        budget->work_left -= move_list_call_work(state);
    }
    return STATUS_OK;
}

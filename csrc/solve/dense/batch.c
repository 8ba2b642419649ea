#include "solve/dense/batch.h"

#include <string.h>

#include "base/processor.h"

enum {
    EFFORT_PER_MOVE = 100, // In all lanes.
    EFFORT_PER_INSTRUCTION = 10,
    // After this the states go to the search, in their order: one of them may never end, and must
    // not hide an earlier one's error, or its own lack of memory for moves.
    MOST_EFFORT = 1 << 29,
};

static const Role STAGES[BATCH_STAGES] = {ROLE_HORIZON, ROLE_SIMPLIFY, ROLE_RULE};

size_t batch_size(const Compilation *compilation) {
    size_t size = sizeof(Batch);
    for (size_t stage = 0; stage < BATCH_STAGES; stage++) {
        size += compilation->programs[STAGES[stage]].registers * BATCH_LANES * sizeof(Cell);
    }
    return size;
}

Status batch_new(Budget *budget, const Rules *rules, const Compilation *compilation,
                 Batch **batch) {
    Batch *made = budget_allocate(budget, 1, sizeof *made);
    if (made == NULL) {
        return STATUS_MEMORY;
    }
    memset(made, 0, offsetof(Batch, tally.cells)); // The rest is large, and is seldom all used.
    made->rules = rules;
    for (size_t stage = 0; stage < BATCH_STAGES; stage++) {
        const Program *program = &compilation->programs[STAGES[stage]];
        if (program->code.count > 0 &&
            machine_init(budget, &made->machines[stage], program, BATCH_LANES) != STATUS_OK) {
            batch_free(budget, made);
            return STATUS_MEMORY;
        }
    }
    *batch = made;
    return STATUS_OK;
}

void batch_free(Budget *budget, Batch *batch) {
    if (batch == NULL) {
        return;
    }
    for (size_t stage = 0; stage < BATCH_STAGES; stage++) {
        machine_free(budget, &batch->machines[stage]);
    }
    ARRAY_FREE(budget, batch->tally.seen);
    budget_free(budget, batch, 1, sizeof *batch);
}

static LaneMask first_lanes(size_t count) {
    return count == BATCH_LANES ? ~(LaneMask)0 : ((LaneMask)1 << count) - 1;
}

void batch_start(Batch *batch, size_t count, bool runs) {
    batch->count = count;
    batch->settled = 0;
    batch->stage = runs ? 0 : BATCH_STAGES;
    batch->is_in_stage = false;
    batch->running = first_lanes(count);
    batch->aliases = 0;
    batch->failed = 0;
    batch->tally.limit = 0;
    batch->tally.lacks_answer = 0;
    batch->tally.needs_search = batch->running;
}

static void enter_stage(Batch *batch, Machine *machine) {
    for (size_t axis = 0; axis < machine->program->length; axis++) {
        memcpy(machine_register(machine, axis), batch->entries[axis], sizeof batch->entries[axis]);
    }
    machine_start(machine, batch->running);
    batch->is_in_stage = true;
    batch->stage_began = machine_effort(machine);
}

// The lanes where a move leaves just the state itself.
static LaneMask find_unchanged(const Machine *machine, const Instruction *move) {
    const int64_t *words = machine->program->words.items + move->b;
    size_t length = machine->program->length;
    if (words[0] != 1 || (size_t)words[1] != length) {
        return 0;
    }
    LaneMask unchanged = ~(LaneMask)0;
    for (size_t axis = 0; axis < length; axis++) {
        const Cell *before = machine_register(machine, axis);
        const Cell *after = machine_register(machine, (size_t)words[2 + axis]);
        for (size_t lane = 0; lane < BATCH_LANES; lane++) {
            unchanged &= ~((LaneMask)(before[lane] != after[lane]) << lane);
        }
    }
    return unchanged;
}

static void take(Batch *batch, const Ledger *ledger, Machine *machine, const Instruction *reached) {
    Tally *tally = &batch->tally;
    LaneMask lanes = machine_lanes(machine, reached);
    if (reached->op == OP_ANSWER) {
        tally->lacks_answer |= lanes; // They are at the horizon.
    } else if (reached->op != OP_MOVE) {
        machine->stopped |= lanes;
    } else if (STAGES[batch->stage] == ROLE_RULE) {
        tally_add(tally, ledger, machine, reached, lanes);
    } else {
        // Until the stage ends, `aliases` has every lane that has called `to`.
        machine->stopped |= lanes & batch->aliases;
        batch->aliases |= lanes;
        tally_add(tally, ledger, machine, reached, lanes & ~find_unchanged(machine, reached));
    }
    // A lane that is given up might name moves without end.
    batch->running &= ~(tally->lacks_answer | tally->needs_search);
    machine->stopped |= lanes & ~batch->running;
}

static void leave_stage(Batch *batch, const Machine *machine) {
    batch->failed |= machine->stopped & batch->running;
    if (STAGES[batch->stage] == ROLE_SIMPLIFY) {
        batch->aliases = batch->tally.has_moves;
    }
    batch->running &= ~(batch->failed | batch->aliases);
    batch->is_in_stage = false;
    batch->stage++;
}

static Status run_stage(Budget *budget, Batch *batch, const Ledger *ledger, int64_t *effort) {
    Machine *machine = &batch->machines[batch->stage];
    if (!batch->is_in_stage) {
        enter_stage(batch, machine);
        *effort -= (int64_t)machine->program->code.count * EFFORT_PER_INSTRUCTION;
    }
    for (;;) {
        const Instruction *reached = NULL;
        int64_t before = machine_effort(machine);
        TRY(machine_step(budget, machine, &reached));
        *effort -= machine_effort(machine) - before;
        if (reached == NULL) {
            if (machine_effort(machine) - batch->stage_began > MOST_EFFORT) {
                machine->stopped = ~(LaneMask)0;
            }
            return STATUS_OK;
        }
        if (reached->op == OP_END) {
            leave_stage(batch, machine);
            return STATUS_OK;
        }
        take(batch, ledger, machine, reached);
        *effort -= EFFORT_PER_MOVE;
    }
}

Status batch_run(Budget *budget, Batch *batch, const Ledger *ledger, int64_t *effort) {
    if (ledger->box->bits >= batch->tally.limit) {
        batch_start(batch, batch->count, true);
        TRY(tally_clear(budget, &batch->tally, ledger->box));
        *effort -= (int64_t)batch->tally.limit / TALLY_WORD_BITS * EFFORT_PER_INSTRUCTION;
    }
    while (!batch_has_run(batch) && *effort > 0) {
        if (batch->machines[batch->stage].program == NULL || batch->running == 0) {
            batch->stage++;
        } else {
            TRY(run_stage(budget, batch, ledger, effort));
            TRY(budget_pause(budget));
        }
    }
    return STATUS_OK;
}

static inline Outcome outcome_after(uint64_t outcomes) {
    Outcome unless_won = (outcomes >> OUTCOME_D & 1) != 0 ? OUTCOME_D : OUTCOME_P;
    return (outcomes >> OUTCOME_P & 1) != 0 ? OUTCOME_N : unless_won;
}

// It takes the lanes that have moves, wait for no sum, and come to an answer in the first word.
static ALWAYS_INLINE void settle_plainly(Batch *batch, Box *box, bool wants_value, size_t end,
                                         size_t width) {
    const Tally *tally = &batch->tally;
    LaneMask plain = tally->has_moves &
                     ~(batch->failed | batch->aliases | tally->lacks_answer | tally->needs_search);
    Sequence cells = *box->cells; // A copy, which the compiler knows that no store changes.
    uint64_t first_mark = box->first_mark;
    uint64_t bits = 0;
    size_t lane = batch->settled;
    cells.width = width;
    for (; lane < end && (plain >> lane & 1) != 0 && tally->waiting_sums[lane] == 0; lane++) {
        uint64_t seen = tally->seen.items[lane];
        bool lacks_answer = batch->cells[lane] > cells.count;
        for (size_t index = 0; index < tally->waiting_cells[lane]; index++) {
            size_t cell = tally->cells[lane][index];
            uint64_t answer = cell < cells.count ? sequence_get(&cells, cell) : first_mark;
            lacks_answer |= answer >= first_mark;
            seen |= (uint64_t)(answer < TALLY_WORD_BITS) << (answer % TALLY_WORD_BITS);
        }
        if (lacks_answer || seen == UINT64_MAX) {
            break;
        }
        uint64_t answer = wants_value ? (uint64_t)__builtin_ctzll(~seen) : outcome_after(seen);
        sequence_set(&cells, batch->cells[lane], answer);
        cells.count += batch->cells[lane] == cells.count ? 1 : 0;
        bits |= answer;
    }
    box->cells->count = cells.count;
    box->bits |= bits;
    batch->settled = lane;
}

void batch_settle_plainly(Batch *batch, Box *box, Question question, size_t end) {
    if (box->cells->width == 1) {
        settle_plainly(batch, box, question_is_value(question), end, 1);
    } else {
        settle_plainly(batch, box, question_is_value(question), end, box->cells->width);
    }
}

LaneVerdict batch_settle(Batch *batch, const Box *box, Question question, size_t lane,
                         uint64_t *answer) {
    Tally *tally = &batch->tally;
    LaneMask bit = (LaneMask)1 << lane;
    if (((batch->failed | tally->lacks_answer | tally->needs_search) & bit) != 0) {
        if ((batch->failed & bit) != 0) {
            return LANE_FAILED;
        }
        return (tally->lacks_answer & bit) != 0 ? LANE_LACKS_ANSWER : LANE_NEEDS_SEARCH;
    }
    if (!tally_collect(tally, box, lane)) {
        return LANE_LACKS_ANSWER;
    }
    if ((tally->has_moves & bit) == 0) {
        *answer = question_is_misere(question) ? 1 : 0; // As a nim-value, or as N and P.
        return batch->rules->result == NULL ? LANE_SOLVED : LANE_NEEDS_SEARCH;
    }
    bool is_alias = (batch->aliases & bit) != 0;
    if (is_alias || question_is_value(question)) {
        *answer = tally_least(tally, lane, is_alias);
        return *answer < tally->limit ? LANE_SOLVED : LANE_NEEDS_SEARCH;
    }
    *answer = outcome_after(tally->seen.items[lane]);
    return LANE_SOLVED;
}

#include "solve/dense/fill.h"

#include "base/sizes.h"
#include "game/order_test.h"

enum {
    // With more moves than this, a state is solved sooner by bulk forms than in a batch.
    MOST_BATCHED_MOVES = 256,
    EFFORT_PER_STATE = 10,
    EFFORT_PER_GAP = 20000, // Far more than it costs, since gaps show that filling does not suit.
    MOST_PASSED = 1 << 16,  // Of the states that have an answer, between polls.
    // A caller that wants every answer gets so much more than it has asked for.
    EFFORT_AHEAD = 100000,
    // Filling gets about three times the time that the search has taken.
    CREDIT_PER_STATE = 1000,
    CREDIT_PER_EFFORT = 4,
    // A short search is left alone, so that it meets the very states that it would in Lua.
    FIRST_CREDIT = 1 << 22,
    LEAST_CREDIT = 1 << 16,
    CREDIT_PER_CELL = 4,
    // It leaves this many times its own memory free, so that it causes no error itself.
    MEMORY_MARGIN = 4,
};

// One stretch of work.
typedef struct {
    Filling filling;
    Budget *budget;
    Memo *memo;
    Frontier *frontier;
    const Compilation *compilation;
    State point;    // It goes at least this far,
    int64_t effort; // unless this is used up.
    bool is_asked;
    Search search; // For states that a batch cannot solve.
} Spell;

// NULL unless all that solving takes is compiled.
static const Compilation *find_compilation(Filling filling, size_t length) {
    const Budget *budget = filling.search->budget;
    const Compilation *compilation = compiled_find(budget, filling.game, length);
    if (compilation == NULL || !compilation->is_whole || budget->is_metered || length == 0 ||
        length > REGION_AXES) {
        return NULL;
    }
    // The parts of a sum are then solved together, which is beyond a table.
    bool adds_up = !question_is_misere(filling.question) && filling.game->rules->summable;
    return compilation->splits && !adds_up ? NULL : compilation;
}

Question fill_best_question(Filling filling, size_t length) {
    const Compilation *compilation = find_compilation(filling, length);
    return compilation != NULL && compilation->splits ? QUESTION_VALUE : filling.question;
}

bool fill_can_sieve(Filling filling, size_t length) {
    const Compilation *compilation = find_compilation(filling, length);
    return compilation != NULL && compilation->directions.count > 0 &&
           question_is_outcome(filling.question);
}

static bool has_room(const Budget *budget, double bytes) {
    return bytes * MEMORY_MARGIN <= (double)budget_memory_left(budget);
}

// ---- Batches ----

static bool is_heap_game(const Spell *spell) {
    return spell->memo->prefix != NULL;
}

static bool recall_by_rules(const void *memo, State state, uint64_t *answer) {
    Answer known = recall_answer(memo_recall(memo, state));
    *answer = known.value;
    return known.known && known.grounds == 0;
}

static Status run_batch(Spell *spell) {
    Batch *batch = spell->frontier->batch;
    const Box *box = &spell->memo->box;
    Question question = spell->filling.question;
    Ledger ledger = {
        .box = box,
        .reach = box->region,
        .sorts = spell->filling.game->rules->unordered,
        .adds_up = question == QUESTION_VALUE,
        .empty_move = question_is_misere(question) ? 1 : 0,
        .recall = recall_by_rules,
        .memo = spell->memo,
    };
    uint64_t last = (uint64_t)(batch->entries[0][batch->count - 1] - box->region.low);
    if (is_heap_game(spell) && last >= ledger.reach.sides[0]) {
        ledger.reach.sides[0] = last + 1;
    }
    int64_t effort = spell->effort;
    TRY(batch_run(spell->budget, batch, &ledger, &spell->effort));
    spell->frontier->prefers_bulk |= spell->compilation->programs[ROLE_BULK].code.count > 0 &&
                                     batch->tally.moves > MOST_BATCHED_MOVES;
    return budget_spend(spell->budget, effort - spell->effort);
}

// Takes the states without an answer from the rest of a row, and gives how many it has looked at.
static uint64_t gather_row(Spell *spell, size_t *count) {
    Frontier *frontier = spell->frontier;
    Batch *batch = frontier->batch;
    const Box *box = &spell->memo->box;
    size_t last_axis = frontier->target.length - 1;
    int64_t *next = frontier->next;
    size_t cell = (size_t)next[0];
    if (!is_heap_game(spell)) {
        (void)region_place(&box->region, (State){next, last_axis + 1}, &cell);
    }
    uint64_t rest = region_rest_of_row(&frontier->target, next);
    uint64_t looked = 0;
    size_t first = *count;
    size_t lane = first;
    for (; looked < rest && looked < MOST_PASSED && lane < BATCH_LANES; looked++, cell++) {
        batch->entries[last_axis][lane] = next[last_axis] + (int64_t)looked;
        batch->cells[lane] = (uint32_t)cell;
        lane += cell >= box->cells->count || sequence_get(box->cells, cell) >= box->first_mark;
    }
    for (size_t axis = 0; axis < last_axis; axis++) {
        for (size_t taken = first; taken < lane; taken++) {
            batch->entries[axis][taken] = next[axis];
        }
    }
    *count = lane;
    next[last_axis] += (int64_t)looked - 1;
    frontier->has_ended =
        !region_advance(&frontier->target, spell->filling.game->rules->unordered, next);
    return looked;
}

// Starts a batch of the next states that have no answer.
static Status gather(Spell *spell) {
    Frontier *frontier = spell->frontier;
    size_t count = 0;
    uint64_t looked = 0;
    while (count < BATCH_LANES && !frontier->has_ended && looked < MOST_PASSED) {
        looked += gather_row(spell, &count);
    }
    bool runs = count > 0 && !frontier->prefers_bulk && !spell->compilation->has_bulk;
    int64_t effort = (int64_t)(looked + count * EFFORT_PER_STATE);
    batch_start(frontier->batch, count, runs);
    spell->effort -= effort;
    return budget_spend(spell->budget, effort);
}

// Has the search solve a state, if it can without going deeper.
static Status search_alone(Spell *spell, State state, LaneVerdict *verdict) {
    Game *game = spell->filling.game;
    Answer answer = ANSWER_UNKNOWN;
    int64_t before = budget_work(spell->budget) + game->compiled->effort;
    Status status = search_state(&spell->search, spell->filling.question, game, state, &answer);
    spell->effort -= budget_work(spell->budget) + game->compiled->effort - before;
    if (status == STATUS_OK || status == STATUS_UNSOLVED) {
        *verdict = answer.known ? LANE_SOLVED : LANE_LACKS_ANSWER;
        return STATUS_OK;
    }
    *verdict = LANE_FAILED;
    return status_is_limit(status) && status != STATUS_MEMORY ? status : STATUS_OK;
}

static Status settle_lane(Spell *spell, State state, size_t lane, LaneVerdict *verdict) {
    Game *game = spell->filling.game;
    uint64_t answer = 0;
    *verdict = batch_settle(spell->frontier->batch, &spell->memo->box, spell->filling.question,
                            lane, &answer);
    if (*verdict == LANE_NEEDS_SEARCH || (*verdict == LANE_SOLVED && order_test_is_due(game))) {
        return search_alone(spell, state, verdict);
    }
    if (*verdict != LANE_SOLVED) {
        return STATUS_OK;
    }
    game->learnt.states_solved++;
    spell->budget->progress.done += spell->budget->progress.task == NULL ? 1 : 0;
    return memo_record_filled(spell->budget, spell->memo, state, answer);
}

static Status settle_plain_lanes(Spell *spell) {
    Batch *batch = spell->frontier->batch;
    Memo *memo = spell->memo;
    Learnt *learnt = &spell->filling.game->learnt;
    size_t first = batch->settled;
    size_t end = batch->count;
    if (spell->filling.game->rules->tests_order) {
        uint64_t due = learnt->next_order_test;
        end = first + smaller(end - first, due - smaller(due, learnt->states_solved));
    }
    if (is_heap_game(spell)) {
        if (memo->next_heap_is_open || memo->prefix_grounds.weakest != 0) {
            return STATUS_OK;
        }
        TRY(memo_reserve_prefix(spell->budget, memo, BATCH_LANES));
    }
    batch_settle_plainly(batch, &memo->box, spell->filling.question, end);
    learnt->states_solved += batch->settled - first;
    spell->budget->progress.done +=
        spell->budget->progress.task == NULL ? batch->settled - first : 0;
    return is_heap_game(spell) ? memo_adopt_prefix(spell->budget, memo) : STATUS_OK;
}

// It stops at a state that it cannot solve, if the caller is going to.
static Status settle(Spell *spell, bool *is_there) {
    Frontier *frontier = spell->frontier;
    Batch *batch = frontier->batch;
    while (batch->settled < batch->count && !*is_there) {
        TRY(settle_plain_lanes(spell));
        if (batch->settled == batch->count) {
            break;
        }
        int64_t entries[REGION_AXES];
        size_t lane = batch->settled;
        State state = batch_state(batch, lane, entries);
        LaneVerdict verdict = LANE_SOLVED;
        TRY(settle_lane(spell, state, lane, &verdict));
        if (verdict != LANE_SOLVED) {
            frontier->has_failed |= verdict == LANE_FAILED;
            spell->effort -= spell->is_asked ? 0 : EFFORT_PER_GAP;
            if (is_heap_game(spell) && !spell->is_asked) {
                frontier_drop_target(frontier); // A prefix has no gaps.
                break;
            }
            int order = state_compare(state, spell->point);
            *is_there = order >= 0 || (frontier->has_failed && !spell->is_asked);
            if (order > 0) {
                break;
            }
        }
        batch->settled++;
        TRY(*is_there ? STATUS_OK : budget_pause(spell->budget));
    }
    return STATUS_OK;
}

static Status run_spell(Spell *spell) {
    Frontier *frontier = spell->frontier;
    Batch *batch = frontier->batch;
    bool is_there = false;
    int64_t enough = spell->effort - (spell->is_asked ? EFFORT_AHEAD : 0);
    if (is_heap_game(spell) && !frontier->has_tried_empty_heap) {
        const int64_t heap = 0;
        LaneVerdict ignored = LANE_SOLVED; // A rule need not make sense there.
        TRY(search_alone(spell, (State){&heap, 1}, &ignored));
        frontier->has_tried_empty_heap = true;
    }
    while (!is_there && spell->effort > 0 && frontier->target.length > 0) {
        State next = {frontier->next, frontier->target.length};
        if (batch->settled < batch->count) {
            TRY(batch_has_run(batch) ? settle(spell, &is_there) : run_batch(spell));
        } else if (frontier->has_ended ||
                   (state_compare(next, spell->point) > 0 && spell->effort <= enough)) {
            is_there = true;
        } else {
            TRY(gather(spell));
        }
        TRY(is_there ? STATUS_OK : budget_pause(spell->budget));
    }
    return STATUS_OK;
}

// A new target is begun at `first`.
static Status fill(Spell *spell, const Region *target, const int64_t *first) {
    Frontier *frontier = spell->frontier;
    Game *game = spell->filling.game;
    if (frontier->batch == NULL) {
        if (!has_room(spell->budget, (double)batch_size(spell->compilation))) {
            return STATUS_OK;
        }
        TRY(batch_new(spell->budget, game->rules, spell->compilation, &frontier->batch));
    }
    if (!region_contains(target, &frontier->target) ||
        !region_contains(&frontier->target, target)) {
        frontier_drop_target(frontier);
        frontier->target = *target;
        frontier->has_ended = false;
        state_copy(frontier->next, (State){first, target->length});
    }
    const Search *outer = spell->filling.search;
    search_begin(&spell->search, outer->solver, outer->shortcuts, outer->stack.bare);
    spell->search.stack.is_filling = true;
    frontier->is_running = true;
    game->slot.open_frames++; // So that it cannot forget.
    Status status = run_spell(spell);
    game->slot.open_frames--;
    frontier->is_running = false;
    search_end(&spell->search);
    return status;
}

// Leaves the spell without a compilation if nothing can be filled in.
static Status begin(Spell *spell, Filling filling, State point) {
    spell->filling = filling;
    spell->budget = filling.search->budget;
    spell->point = point;
    spell->effort = INT64_MAX;
    spell->is_asked = true;
    TRY(memo_need(spell->budget, filling.game, filling.question, filling.search->stack.bare,
                  &spell->memo));
    spell->frontier = &spell->memo->frontier;
    const Compilation *compilation = find_compilation(filling, point.length);
    bool is_free = !spell->frontier->is_running && spell->memo->prefix_grounds.weakest == 0;
    spell->compilation = is_free ? compilation : NULL;
    return STATUS_OK;
}

static Status fill_heaps(Spell *spell, uint64_t end) {
    const int64_t first = (int64_t)spell->memo->prefix->count;
    Region target = {1, 1, {end - 1}};
    bool is_ahead = spell->point.words[0] >= first && end <= BULK_LARGEST_ENTRY;
    return is_ahead ? fill(spell, &target, &first) : STATUS_OK;
}

Status fill_towards(Filling filling, const Region *target, State point) {
    Spell spell;
    TRY(begin(&spell, filling, point));
    if (is_heap_game(&spell)) {
        bool follows_on = (uint64_t)point.words[0] == spell.memo->prefix->count;
        uint64_t end = (uint64_t)target->low + target->sides[0];
        return spell.compilation != NULL && follows_on ? fill_heaps(&spell, end) : STATUS_OK;
    }
    TRY(memo_cover(spell.budget, spell.memo, target));
    bool is_covered = region_contains(&spell.memo->box.region, target);
    return spell.compilation != NULL && is_covered ? fill(&spell, target, point.words) : STATUS_OK;
}

// ---- The sieve ----

static Status sieve_towards(Spell *spell, const Region *target) {
    Sieve *sieve = &spell->frontier->sieve;
    if (!region_contains(&sieve->region, target)) {
        sieve_free(spell->budget, sieve);
        TRY(sieve_start(spell->budget, sieve, target, &spell->compilation->directions,
                        question_is_misere(spell->filling.question)));
    }
    while (spell->effort > 0 && sieve_row(sieve, spell->point) == NULL) {
        spell->effort -= sieve_row_work(sieve);
        TRY(sieve_add_row(spell->budget, sieve));
        TRY(budget_pause(spell->budget));
    }
    return STATUS_OK;
}

Status fill_sieve_towards(Filling filling, const Region *target, State point) {
    Spell spell;
    TRY(begin(&spell, filling, point));
    return spell.compilation != NULL ? sieve_towards(&spell, target) : STATUS_OK;
}

// ---- Unasked ----

static Status spend_credit(Spell *spell) {
    Memo *memo = spell->memo;
    double credit = (double)spell->effort;
    if (is_heap_game(spell)) {
        // Doubling the end keeps the target the same for many states.
        uint64_t end = 2;
        while (end <= (uint64_t)spell->point.words[0] && (double)end < credit) {
            end *= 2;
        }
        end = end < spell->frontier->target.sides[0] ? spell->frontier->target.sides[0] + 1 : end;
        return end > (uint64_t)spell->point.words[0] ? fill_heaps(spell, end) : STATUS_OK;
    }
    TRY(memo_finish_box(spell->budget, memo));
    size_t ignored = 0;
    bool sieves = fill_can_sieve(spell->filling, spell->point.length);
    const Region *present = sieves ? &spell->frontier->sieve.region : &memo->box.region;
    Region region = *present;
    if (!region_place(present, spell->point, &ignored)) {
        memo_note_met(memo, spell->point);
        region = memo_region_to_meet(memo, present);
        double size = region.length == 0 || !sieves ? region_volume(&region) : sieve_size(&region);
        if (!region_place(&region, spell->point, &ignored) || size * CREDIT_PER_CELL > credit ||
            !has_room(spell->budget, size)) {
            return STATUS_OK;
        }
        spell->effort -= (int64_t)size / CREDIT_PER_CELL;
    }
    if (sieves) {
        return sieve_towards(spell, &region);
    }
    int64_t first[REGION_AXES] = {0};
    for (size_t axis = 0; axis < region.length; axis++) {
        first[axis] = region.low;
    }
    TRY(memo_cover(spell->budget, memo, &region));
    return region_contains(&memo->box.region, &region) ? fill(spell, &region, first) : STATUS_OK;
}

Status fill_offer(Filling filling, State state, Answer *answer) {
    if (find_compilation(filling, state.length) == NULL || filling.search->stack.is_filling) {
        return STATUS_OK;
    }
    Question asked = filling.question;
    filling.question = fill_best_question(filling, state.length);
    Spell spell;
    TRY(begin(&spell, filling, state));
    Frontier *frontier = spell.frontier;
    const int64_t *effort = &filling.game->compiled->effort;
    frontier->credit += CREDIT_PER_STATE + CREDIT_PER_EFFORT * (*effort - frontier->effort_seen);
    frontier->effort_seen = *effort;
    if (spell.compilation == NULL || frontier->has_failed ||
        frontier->credit < (frontier->has_had_credit ? LEAST_CREDIT : FIRST_CREDIT)) {
        return STATUS_OK;
    }
    frontier->has_had_credit = true;
    spell.is_asked = false;
    spell.effort = frontier->credit;
    Status status = spend_credit(&spell);
    frontier->credit = spell.effort;
    frontier->effort_seen = *effort;
    TRY(status);
    *answer = recall_answer(memo_recall(spell.memo, state));
    *answer = asked == filling.question ? *answer : outcome_of_value(*answer);
    return STATUS_OK;
}

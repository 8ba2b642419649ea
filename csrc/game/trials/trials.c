#include "game/trials/trials.h"

#include "base/sizes.h"
#include "game/sum.h"

#define ANY_VALUE UINT32_MAX

enum {
    RULED_OUT_BITS = 64,
    NUMBER_BITS = 28,
    LARGEST_PRIORITY = INT32_MAX,
    WORK_PER_OPTION = 60,
    WORK_PER_STEP = 20,
};

// ---- One trial ----

static Trial *top_of(const Trials *trials) {
    return &trials->stack.items[trials->stack.count - 1];
}

static bool is_ruled_out(const Trial *trial, uint32_t value) {
    return value < trial->least || value > trial->most ||
           (value < RULED_OUT_BITS && (trial->ruled_out >> value & 1) != 0);
}

static void rule_out(Trial *trial, uint32_t value) {
    trial->ruled_out |= value < RULED_OUT_BITS ? UINT64_C(1) << value : 0;
    trial->least += value == trial->least ? 1 : 0;
    while (trial->least < trial->most && is_ruled_out(trial, trial->least)) {
        trial->least++;
    }
}

static bool is_answered(const Trial *trial) {
    return trial->least >= trial->most ||
           (trial->asked != ANY_VALUE && is_ruled_out(trial, trial->asked));
}

// Takes the solved pieces off an option, and puts the largest of the rest first. If just one is
// left, it gives what is known of that.
static Facts fold_solved(const Trials *trials, Option *option, uint64_t *weight) {
    Piece *pieces = trials->pieces.items + option->first_piece;
    uint32_t kept = 0;
    Facts last = 0;
    for (uint32_t index = 0; index < option->piece_count; index++) {
        Piece piece = pieces[index];
        Facts facts = facts_find(&trials->table, piece.key, piece.hash);
        if (facts_are_exact(facts)) {
            option->value ^= facts_value(facts);
            continue;
        }
        last = facts;
        *weight += (uint64_t)piece.size * piece.size;
        bool is_largest = kept > 0 && piece.size > pieces[0].size;
        pieces[kept++] = is_largest ? pieces[0] : piece;
        pieces[0] = is_largest ? piece : pieces[0];
    }
    option->piece_count = kept;
    return last;
}

// Looks up every option before any is searched, and orders those that may have the value aimed at:
// first those that leave the smallest pieces.
static Status take_aim(Budget *budget, Trials *trials, Trial *trial, uint32_t aim) {
    size_t count = trials->options.count - trial->first_option;
    TRY(ARRAY_RESERVE(budget, trials->turns, trial->first_turn + count));
    trials->turns.count = trial->first_turn;
    trial->turn = trial->first_turn;
    bool is_reached = false;
    for (size_t number = 0; number < count; number++) {
        Option *option = &trials->options.items[trial->first_option + number];
        uint64_t weight = 0;
        Facts facts = fold_solved(trials, option, &weight);
        if (option->piece_count == 0) {
            rule_out(trial, option->value);
            is_reached = is_reached || option->value == aim;
        } else if (option->piece_count > 1 || !facts_rule_out(facts, aim ^ option->value)) {
            uint64_t priority = weight + option->rank;
            priority = priority < LARGEST_PRIORITY ? priority : LARGEST_PRIORITY;
            trials->turns.items[trials->turns.count++] =
                (int64_t)(priority << NUMBER_BITS | number);
        }
    }
    if (!is_reached && !is_answered(trial) && trials->turns.count > trial->turn) {
        words_sort(trials->turns.items + trial->turn, trials->turns.count - trial->turn);
    }
    trial->aim = is_reached ? ANY_VALUE : aim;
    return budget_spend(budget, (int64_t)count * WORK_PER_OPTION);
}

static Status push_trial(Budget *budget, Trials *trials, Trial trial, Facts facts) {
    if (trials->stack.count == TRIALS_DEEPEST) {
        return BUDGET_FAIL(budget, STATUS_UNSOLVED, "play lasts over %d moves", TRIALS_DEEPEST);
    }
    trial.began = trials->expansions++;
    trial.first_piece = trials->pieces.count;
    trial.first_option = trials->options.count;
    trial.first_turn = trials->turns.count;
    trials->asked = trial.asked;
    trials->next_to_look_up = trials->options.count;
    trials->is_refuted = false;
    Status status = trials->expand(budget, trials, trial.twin);
    if (status != STATUS_OK) {
        trials->pieces.count = trial.first_piece;
        trials->options.count = trial.first_option;
        return status;
    }
    size_t count = trials->options.count - trial.first_option;
    if (count >= TRIALS_LARGEST_VALUE || trials->pieces.count > INT32_MAX) {
        return BUDGET_FAIL(budget, STATUS_UNSOLVED, "a state has too many moves to search");
    }
    trial.most = trials->is_refuted ? TRIALS_LARGEST_VALUE : (uint32_t)count;
    trial.ruled_out = facts & FACTS_BODY;
    rule_out(&trial, ANY_VALUE); // This just brings `least` up to date.
    TRY(ARRAY_PUSH(budget, trials->stack, trial));
    uint32_t aim = trial.asked == ANY_VALUE ? trial.least : trial.asked;
    return take_aim(budget, trials, top_of(trials), aim);
}

static Facts pop_trial(Trials *trials) {
    const Trial *trial = top_of(trials);
    Facts facts = (Facts)(trial->ruled_out & FACTS_BODY);
    if (trial->least >= trial->most) {
        facts = FACTS_EXACT | trial->most;
    } else if (trial->most < FACTS_VALUES) {
        facts |= FACTS_BODY & ~((UINT32_C(2) << trial->most) - 1);
    }
    Bits expansions = {trials->expansions - trial->began, 0};
    facts |= (Facts)smaller(bits_last(expansions) + 1, FACTS_MOST_COST) << FACTS_VALUES;
    facts_record(&trials->table, trial->key, facts);
    if (!bits_equal(trial->key, trial->twin)) {
        facts_record(&trials->table, trial->twin, facts);
    }
    trials->pieces.count = trial->first_piece;
    trials->options.count = trial->first_option;
    trials->turns.count = trial->first_turn;
    trials->stack.count--;
    return facts;
}

// ---- The search ----

static bool facts_answer(Facts facts, uint32_t asked) {
    return facts_are_exact(facts) || facts_rule_out(facts, asked);
}

// Gives facts that answer the question; or 0, after starting a trial.
static Status ask(Budget *budget, Trials *trials, Piece piece, uint32_t asked, Facts *answer) {
    Trial trial = {.key = piece.key, .twin = piece.key};
    trial.asked = asked < FACTS_VALUES ? asked : ANY_VALUE;
    Facts facts = facts_find(&trials->table, piece.key, piece.hash);
    TRY(facts_make_room(budget, &trials->table));
    if (!facts_answer(facts, asked) && trials->find_twin != NULL) {
        TRY(trials->find_twin(budget, trials, piece.key, &trial.twin));
        Facts more = facts_find(&trials->table, trial.twin, facts_hash(trial.twin));
        facts = facts_are_exact(more) ? more : facts | (more & FACTS_BODY);
        facts_record(&trials->table, piece.key, facts & (FACTS_EXACT | FACTS_BODY));
    }
    *answer = facts_answer(facts, asked) ? facts : 0;
    return *answer != 0 ? STATUS_OK : push_trial(budget, trials, trial, facts);
}

// Asks about the last piece of an option that is to have a value.
static Status ask_about(Budget *budget, Trials *trials, Option option, uint32_t value,
                        Facts *answer) {
    Piece piece = trials->pieces.items[option.first_piece + option.piece_count - 1];
    bool is_alone = option.piece_count == 1;
    return ask(budget, trials, piece, is_alone ? value ^ option.value : ANY_VALUE, answer);
}

static Option *option_in_hand(const Trials *trials, const Trial *trial) {
    size_t number = (size_t)(trials->turns.items[trial->turn] % (1 << NUMBER_BITS));
    return &trials->options.items[trial->first_option + number];
}

static void take_answer(const Trials *trials, Trial *trial, Facts answer) {
    Option *option = option_in_hand(trials, trial);
    if (!facts_are_exact(answer)) {
        trial->turn++;
        return;
    }
    option->value ^= facts_value(answer);
    if (--option->piece_count == 0) {
        rule_out(trial, option->value);
        trial->aim = option->value == trial->aim ? ANY_VALUE : trial->aim;
        trial->turn++;
    }
}

// Gives the answer of a trial that has ended, or else 0.
static Status take_step(Budget *budget, Trials *trials, Facts *answer) {
    Trial *trial = top_of(trials);
    *answer = 0;
    if (is_answered(trial)) {
        TRY(facts_make_room(budget, &trials->table));
        *answer = pop_trial(trials);
        budget->progress.done += budget->progress.task == NULL ? 1 : 0;
        return STATUS_OK;
    }
    if (trial->aim == ANY_VALUE || is_ruled_out(trial, trial->aim)) {
        return take_aim(budget, trials, trial, trial->least);
    }
    if (trial->turn < trials->turns.count) {
        return ask_about(budget, trials, *option_in_hand(trials, trial), trial->aim, answer);
    }
    // No option has the value aimed at, so the piece has that value or a lower one.
    trial->most = trial->aim;
    trial->aim = ANY_VALUE;
    return STATUS_OK;
}

static Status run(Budget *budget, Trials *trials, Facts *answer) {
    size_t depth = trials->stack.count;
    while (trials->stack.count > 0) {
        if (*answer != 0) {
            take_answer(trials, top_of(trials), *answer);
        }
        TRY(trials->stack.count < depth ? budget_pause(budget) : STATUS_OK);
        depth = trials->stack.count;
        TRY(take_step(budget, trials, answer));
        TRY(budget_spend(budget, WORK_PER_STEP));
    }
    return STATUS_OK;
}

static void clear_stack(Trials *trials) {
    trials->stack.count = 0;
    trials->options.count = 0;
    trials->pieces.count = 0;
    trials->turns.count = 0;
    trials->is_paused = false;
}

Status trials_begin(Budget *budget, Trials *trials) {
    if (!trials->is_paused) {
        clear_stack(trials);
    }
    TRY(facts_make_room(budget, &trials->table));
    trials->may_go_on = trials->is_paused;
    trials->is_paused = false; // A failure while the position is listed leaves the arrays unfit.
    return STATUS_OK;
}

static Status solve_piece(Budget *budget, Trials *trials, Piece piece, uint32_t asked,
                          Facts *answer) {
    *answer = facts_find(&trials->table, piece.key, piece.hash);
    if (facts_answer(*answer, asked)) {
        return STATUS_OK;
    }
    *answer = 0;
    Status status = STATUS_OK;
    if (!trials->is_paused || !bits_equal(trials->stack.items[0].key, piece.key) ||
        trials->stack.items[0].asked != (asked < FACTS_VALUES ? asked : ANY_VALUE)) {
        clear_stack(trials);
        status = ask(budget, trials, piece, asked, answer);
    }
    trials->is_paused = false;
    status = status == STATUS_OK ? run(budget, trials, answer) : status;
    trials->is_paused = status == STATUS_PAUSED && trials->stack.count > 0;
    return status;
}

// Takes the last option off the arrays, and copies those of its pieces that are not solved.
static Status take_whole(Budget *budget, Trials *trials, uint32_t *value) {
    Option whole = trials->options.items[--trials->options.count];
    uint64_t weight = 0;
    if (whole.piece_count > 0) {
        fold_solved(trials, &whole, &weight);
    }
    trials->whole.count = 0;
    for (uint32_t index = 0; index < whole.piece_count; index++) {
        TRY(ARRAY_PUSH(budget, trials->whole, trials->pieces.items[whole.first_piece + index]));
    }
    trials->pieces.count = whole.first_piece;
    trials->is_paused = trials->may_go_on;
    *value = whole.value;
    return STATUS_OK;
}

Status trials_solve(Budget *budget, Trials *trials, bool wants_value, Answer *answer) {
    uint32_t value = 0;
    TRY(take_whole(budget, trials, &value));
    for (size_t left = trials->whole.count; left > 0; left--) {
        Facts facts = 0;
        uint32_t asked = left == 1 && !wants_value ? value : ANY_VALUE;
        TRY(solve_piece(budget, trials, trials->whole.items[left - 1], asked, &facts));
        if (!facts_are_exact(facts)) {
            *answer = ANSWER(OUTCOME_N);
            return STATUS_OK;
        }
        value ^= facts_value(facts);
    }
    *answer = wants_value ? ANSWER(value) : outcome_of_value(ANSWER(value));
    return STATUS_OK;
}

void trials_free(Budget *budget, Trials *trials) {
    facts_free(budget, &trials->table);
    ARRAY_FREE(budget, trials->stack);
    ARRAY_FREE(budget, trials->options);
    ARRAY_FREE(budget, trials->pieces);
    ARRAY_FREE(budget, trials->turns);
    ARRAY_FREE(budget, trials->whole);
    trials->is_paused = false;
}

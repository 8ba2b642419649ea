#include "solve/prospect.h"

#include <math.h>

#include "game/blame.h"

// In states of the box below a state.
#define LARGE_VOLUME 0x1p32
#define VOLUME_WORTH_A_RETRY 0x1p24

#define SECONDS_BEFORE_SHARING 2.0

#define LACKS_VALUES "the assumption gives only outcomes, but this question needs nim-values"

enum {
    // A game whose huge states have been within reach so often has few states below them.
    MOST_EASY_STATES = 64,
    LONGEST_PROVED_STATE = 16,
    WIDE_ENTRY = 1 << 16,
    WORK_BETWEEN_LOOKS = 1 << 22,
};

typedef struct Prospect {
    ProofRequest request;
    Game *game;
    double began;
    double next_try; // In seconds from then.
    int64_t next_look;
    ProofResult result;
} Prospect;

static uint32_t *settled_lengths(Game *game, ProofRequest request) {
    return &game->learnt.settled_proofs[request.is_misere][request.of_values];
}

static ProofRequest request_of(Question question, State state) {
    return (ProofRequest){state, question_is_misere(question), question_is_value(question), 0};
}

static bool is_open(const Search *search, Game *game, ProofRequest request) {
    const Budget *budget = search->budget;
    return game->rules->prove != NULL && request.state.length <= LONGEST_PROVED_STATE &&
           budget->compiles && !budget->is_metered && !search->stack.bare &&
           (budget->slice == NULL || budget->slice->may_prove) &&
           (*settled_lengths(game, request) >> request.state.length & 1) == 0;
}

// No theorem is about negative entries, so they count as no volume.
static double volume_of(State state) {
    double volume = 1;
    for (size_t at = 0; at < state.length; at++) {
        volume *= state.words[at] < 0 ? 0 : (double)state.words[at] + 1;
    }
    return volume;
}

// Whether nim-values are wanted, of a game whose only theories give outcomes.
static bool lacks_values(const Search *search, const Game *game, ProofRequest request) {
    const Theory *theory = consult_find(search, game, request.is_misere, TOPIC_LOSING);
    return request.of_values && theory != NULL &&
           grounds_standing(theory->grounds) == STANDING_ASSUMED &&
           consult_find(search, game, request.is_misere, TOPIC_VALUE) == NULL;
}

static Status try_proving(Budget *budget, Game *game, ProofRequest request, ProofResult *result) {
    *result = PROOF_NOT_YET;
    Status status = game->rules->prove(budget, game, request, result);
    if (*result == PROOF_PUT_OFF) {
        return STATUS_PAUSED;
    }
    if (*result == PROOF_HOPELESS) {
        budget_explain(budget, "%s, and no search could find them", LACKS_VALUES);
        blame_state(budget, game, request.state);
        return STATUS_UNSOLVED;
    }
    if (*result == PROOF_FOUND || *result == PROOF_NEVER) {
        *settled_lengths(game, request) |= UINT32_C(1) << request.state.length;
    }
    bool passed_budget = status == STATUS_MEMORY && !budget->system_refused;
    return passed_budget ? STATUS_OK : status; // The search may need less.
}

static Status try_if_huge(Search *search, Question question, Game *game, State state) {
    ProofRequest request = request_of(question, state);
    bool is_huge = volume_of(state) >= LARGE_VOLUME && lacks_values(search, game, request);
    ProofResult result = PROOF_NOT_YET;
    if (!is_open(search, game, request) || game->learnt.easy_states >= MOST_EASY_STATES) {
        return STATUS_OK;
    }
    for (size_t at = 0; at < state.length; at++) {
        // A slice cannot pause in the middle of millions of moves, so it turns to a theorem sooner.
        bool may_be_wide = search->budget->slice != NULL && state.words[at] >= WIDE_ENTRY;
        is_huge =
            is_huge || (may_be_wide ? volume_of(state) : (double)state.words[at]) >= LARGE_VOLUME;
    }
    if (!is_huge || volume_of(state) == 0) {
        return STATUS_OK;
    }
    TRY(try_proving(search->budget, game, request, &result));
    game->learnt.easy_states += result == PROOF_FOUND || result == PROOF_AS_BEFORE ? 0 : 1;
    return STATUS_OK;
}

Status prospect_if_huge(Search *search, Question question, Game *game, State state) {
    return search->is_running ? STATUS_OK : try_if_huge(search, question, game, state);
}

Status prospect_poll(Search *search, Question question, Game *game, State state) {
    Prospect *prospect = search->prospect;
    Budget *budget = search->budget;
    if (search->stack.frames.count > 0 && stack_top(&search->stack)->game != game) {
        TRY(try_if_huge(search, question, game, state));
    }
    if (prospect == NULL || budget_work(budget) < prospect->next_look) {
        return STATUS_OK;
    }
    prospect->next_look = budget_work(budget) + WORK_BETWEEN_LOOKS;
    ProofRequest request = prospect->request;
    request.seconds = budget_clock() - prospect->began;
    bool is_settled = (*settled_lengths(prospect->game, request) >> request.state.length & 1) != 0;
    if (request.seconds < prospect->next_try || is_settled) {
        return STATUS_OK;
    }
    prospect->next_try = 2 * request.seconds;
    TRY(try_proving(budget, prospect->game, request, &prospect->result));
    return prospect->result == PROOF_FOUND
               ? BUDGET_FAIL(budget, STATUS_UNSOLVED, "a theorem was found")
               : STATUS_OK;
}

// Unless it finds a theorem, the budget still tells of the search's failure afterwards.
static Status try_after_failure(Budget *budget, Prospect *prospect) {
    const Budget failed = *budget;
    prospect->request.seconds = INFINITY;
    TRY(try_proving(budget, prospect->game, prospect->request, &prospect->result));
    budget_explain(budget, "%s", failed.message);
    budget->names_line = failed.names_line;
    budget->system_refused = failed.system_refused;
    return STATUS_OK;
}

Status prospect_search(Search *search, Question question, Game *game, State state, Answer *answer) {
    ProofRequest request = request_of(question, state);
    bool is_answer = question_is_value(question) || question_is_outcome(question);
    // A move of a coin game often turns several coins, so a row has far more moves than states.
    double volume = volume_of(state);
    volume *= game->rules->cancels_pairs ? volume * volume : 1;
    if (!is_answer || search->is_running || volume < VOLUME_WORTH_A_RETRY ||
        !(is_open(search, game, request) || lacks_values(search, game, request))) {
        return search_state(search, question, game, state, answer);
    }
    TRY(prospect_if_huge(search, question, game, state));
    const Slice *slice = search->budget->slice;
    double began = slice == NULL ? budget_clock() : slice->began;
    Prospect prospect = {request, game, began, .next_try = SECONDS_BEFORE_SHARING};
    bool shares = volume > LARGE_VOLUME && is_open(search, game, request);
    search->prospect = shares ? &prospect : NULL;
    Status status = search_state(search, question, game, state, answer);
    search->prospect = NULL;
    bool is_too_large =
        status == STATUS_UNSOLVED || (status == STATUS_MEMORY && !search->budget->system_refused);
    if (is_too_large && is_open(search, game, request)) {
        stack_free(&search->stack);
        TRY(try_after_failure(search->budget, &prospect));
    }
    if (is_too_large && lacks_values(search, game, request)) {
        budget_append(search->budget, "; %s", LACKS_VALUES);
    }
    return prospect.result == PROOF_FOUND ? search_state(search, question, game, state, answer)
                                          : status;
}

#include "solve/search/conclude.h"

#include "solve/search/genus.h"
#include "solve/search/mex.h"
#include "solve/search/tameness.h"

static Status conclude_value(Search *search, const Frame *frame, uint64_t *value) {
    if (!frame->has_moves) {
        *value = frame->question == QUESTION_MISERE_VALUE ? 1 : 0;
        return STATUS_OK;
    }
    return mex_of_frame(search, frame, value);
}

static Status final_outcome(const Search *search, const Frame *frame, Outcome *outcome) {
    bool misere = question_is_misere(frame->question);
    return game_result(frame->game, search_frame_state(search, frame), misere, outcome);
}

static Status conclude_outcome(Search *search, const Frame *frame, uint64_t *value) {
    Outcome outcome = frame->is_settled ? OUTCOME_N : OUTCOME_P;
    if (!frame->has_moves) {
        TRY(final_outcome(search, frame, &outcome));
    }
    for (size_t at = frame->first_result; at < search->results.count && !frame->is_settled; at++) {
        if (search->results.items[at] == OUTCOME_D) {
            outcome = OUTCOME_D;
        }
    }
    *value = outcome;
    return STATUS_OK;
}

static Status conclude_remoteness(Search *search, const Frame *frame, uint64_t *value) {
    Outcome outcome = OUTCOME_P;
    if (!frame->has_moves) {
        TRY(final_outcome(search, frame, &outcome));
        *value = remoteness_code(outcome, 0);
        return STATUS_OK;
    }
    uint64_t quickest_win = UINT64_MAX;
    uint64_t slowest_loss = 0;
    for (size_t index = frame->first_result; index < search->results.count; index++) {
        Outcome after = remoteness_outcome(search->results.items[index]);
        uint64_t moves = remoteness_moves(search->results.items[index]) + 1;
        if (after == OUTCOME_P && moves < quickest_win) {
            quickest_win = moves;
        } else if (after == OUTCOME_N && moves > slowest_loss) {
            slowest_loss = moves;
        } else if (after == OUTCOME_D) {
            outcome = OUTCOME_D;
        }
    }
    *value = quickest_win != UINT64_MAX ? remoteness_code(OUTCOME_N, quickest_win)
                                        : remoteness_code(outcome, slowest_loss);
    return STATUS_OK;
}

static Status mex_of_each(Search *search, const Frame *frame, uint64_t (*read)(uint64_t),
                          uint64_t *mex) {
    size_t end = search->results.count;
    for (size_t index = frame->first_result; index < end; index++) {
        uint64_t value = read(search->results.items[index]);
        TRY(ARRAY_PUSH(search->budget, search->results, value));
    }
    TRY(mex_of_results(search, end, mex));
    search->results.count = end;
    return STATUS_OK;
}

static Status conclude_tameness(Search *search, const Frame *frame, uint64_t *value) {
    *value = TAMENESS_WILD;
    if (frame->is_settled) {
        return STATUS_OK;
    }
    uint64_t normal = 0;
    uint64_t misere = 1;
    if (frame->has_moves) {
        TRY(mex_of_each(search, frame, tameness_value, &normal));
        TRY(mex_of_each(search, frame, tameness_misere_value, &misere));
    }
    if (normal == misere || normal + misere == 1) {
        *value = tameness_of(normal, normal != misere);
    }
    return STATUS_OK;
}

Status conclude(Search *search, const Frame *frame, Answer *answer) {
    static Status (*const CONCLUSIONS[QUESTION_COUNT])(Search *, const Frame *, uint64_t *) = {
        [QUESTION_VALUE] = conclude_value,
        [QUESTION_OUTCOME] = conclude_outcome,
        [QUESTION_REMOTENESS] = conclude_remoteness,
        [QUESTION_MISERE_VALUE] = conclude_value,
        [QUESTION_MISERE_OUTCOME] = conclude_outcome,
        [QUESTION_MISERE_REMOTENESS] = conclude_remoteness,
        [QUESTION_TAMENESS] = conclude_tameness,
        [QUESTION_GENUS] = genus_conclude,
    };
    if (frame->is_undecided && !frame->is_settled) {
        *answer = ANSWER_UNKNOWN;
        return STATUS_OK;
    }
    if (frame->is_alias) {
        *answer = ANSWER(search->results.items[frame->first_result]);
        return STATUS_OK;
    }
    answer->known = true;
    return CONCLUSIONS[frame->question](search, frame, &answer->value);
}

#include "theory/quotient/learner.h"

#include "theory/quotient/reduction.h"

enum {
    ORDER_LIMIT = 16384, // Its table of products takes 512 MiB.
    WORK_OF_ROUND = 500,
};

// Steps 3 and 4. The order of `refined` stays 0 if it is too large.
static Status refine(Budget *budget, const MoveTable *options, const Candidate *candidate,
                     size_t heap_count, const IndexArray *failure, Candidate *refined) {
    Expansion expansion = {0};
    bool fits = false;
    Status status = expansion_build(budget, &expansion, candidate, heap_count, failure, &fits);
    if (status == STATUS_OK && fits) {
        status = expansion_find_outcomes(budget, &expansion, options);
    }
    if (status == STATUS_OK && fits) {
        status = reduction_build(budget, &expansion, ORDER_LIMIT, refined);
    }
    expansion_free(budget, &expansion);
    if (status != STATUS_OK) {
        candidate_free(budget, refined);
    }
    return status;
}

// The quotient of no heaps has one element, which is N.
static Status start(Budget *budget, Candidate *known) {
    Status status = candidate_allocate(budget, known, 1);
    if (status == STATUS_OK) {
        known->monoid.products[0] = IDENTITY;
        status = ARRAY_PUSH(budget, known->least, (Link){0});
    }
    if (status != STATUS_OK) {
        candidate_free(budget, known);
    }
    return status;
}

static Status find_wins(Budget *budget, Learner *learner, const Candidate *candidate, size_t heap) {
    TRY(ARRAY_RESERVE(budget, learner->wins, set_words(candidate->monoid.order)));
    return candidate_winning_contexts(budget, candidate, &learner->moves, heap,
                                      learner->wins.items);
}

// Brings the verifier up to the known heaps, for which every candidate is right.
static Status catch_up(Budget *budget, Learner *learner, const Candidate *candidate) {
    Verifier *verifier = &learner->verifier;
    if (verifier->order == 0) {
        Status status = verifier_start(budget, verifier, candidate);
        if (status != STATUS_OK) {
            verifier_free(budget, verifier);
            return status;
        }
    }
    while (verifier->heap_count < learner_heap_count(learner)) {
        TRY(find_wins(budget, learner, candidate, verifier->heap_count));
        Claim claim = {candidate->of_heap.items[verifier->heap_count], learner->wins.items};
        TRY(verifier_add(budget, verifier, candidate, claim));
    }
    return STATUS_OK;
}

// Replaces the trial by one that is right up to and including the candidate's least failure.
static Status improve(Budget *budget, Learner *learner, const Candidate *candidate, Claim claim) {
    Candidate refined = {0};
    TRY(verifier_find_failure(budget, &learner->verifier, candidate, claim));
    TRY(refine(budget, &learner->moves, candidate, learner_heap_count(learner) + 1,
               &learner->verifier.failure, &refined));
    learner_drop_trial(budget, learner);
    learner->trial = refined;
    learner->overgrown = refined.monoid.order == 0;
    return STATUS_OK;
}

static Status try_known_elements(Budget *budget, Learner *learner) {
    Candidate *known = &learner->known;
    size_t heap = learner_heap_count(learner);
    if (!move_table_has_moves(&learner->moves, heap)) {
        return ARRAY_PUSH(budget, known->of_heap, IDENTITY);
    }
    Claim claim = {IDENTITY, learner->wins.items};
    for (size_t element = 0; element < known->monoid.order; element++) {
        claim.element = (Element)element;
        if (verifier_accepts(&learner->verifier, known, claim)) {
            return ARRAY_PUSH(budget, known->of_heap, claim.element);
        }
        TRY(budget_spend(budget, 2 + (int64_t)set_words(known->monoid.order)));
    }
    // The first guess lies just past the known heaps, so that it does not count as one of them.
    TRY(ARRAY_RESERVE(budget, known->of_heap, heap + 1));
    claim.element = IDENTITY;
    known->of_heap.items[heap] = claim.element;
    return improve(budget, learner, known, claim);
}

Status learner_step(Budget *budget, Learner *learner) {
    if (learner->known.monoid.order == 0) {
        TRY(start(budget, &learner->known));
    }
    size_t heap = learner_heap_count(learner);
    bool has_trial = learner->trial.monoid.order > 0;
    const Candidate *candidate = has_trial ? &learner->trial : &learner->known;
    TRY(budget_spend(budget, WORK_OF_ROUND));
    TRY(catch_up(budget, learner, candidate));
    TRY(find_wins(budget, learner, candidate, heap));
    if (!has_trial) {
        return try_known_elements(budget, learner);
    }
    Claim claim = {candidate->of_heap.items[heap], learner->wins.items};
    if (!verifier_accepts(&learner->verifier, candidate, claim)) {
        return improve(budget, learner, candidate, claim);
    }
    candidate_free(budget, &learner->known);
    learner->known = learner->trial;
    learner->trial = (Candidate){0};
    return STATUS_OK;
}

Status learner_extract(Budget *budget, const Learner *learner, size_t heap_count,
                       Candidate *quotient) {
    const IndexArray no_failure = {0};
    return refine(budget, &learner->moves, &learner->known, heap_count, &no_failure, quotient);
}

void learner_drop_trial(Budget *budget, Learner *learner) {
    verifier_free(budget, &learner->verifier);
    candidate_free(budget, &learner->trial);
}

void learner_free(Budget *budget, Learner *learner) {
    move_table_free(budget, &learner->moves);
    candidate_free(budget, &learner->known);
    learner_drop_trial(budget, learner);
    ARRAY_FREE(budget, learner->wins);
    *learner = (Learner){0};
}

#include "theory/quotient/theory.h"

#include <inttypes.h>
#include <math.h>

#include "theory/quotient/reach.h"

#define WORK_OF_QUESTION 2e4
#define WORK_OF_POSITION 600.0
#define LEAST_WORK 1e6 // A search that takes less is left alone.
#define WORK_WHILE_TAME 3e8
#define HOPELESS_POSITIONS 1e7 // About half a minute. A larger memory budget allows more.
#define BYTES_OF_POSITION 200.0

enum {
    FEW_TOKENS = 24,          // In any game, these are searched at once.
    SAMPLE_HEAPS = 24,        // Enough to see how a rule splits heaps.
    REACHABLE_HEAP = 1 << 20, // Without a period, the work allowed covers no more.
    FEW_FOLLOWERS = 4,        // Nothing says that a heap of a custom game has more.
};

// A sum that the quotient does not cover yet.
typedef struct {
    Budget *budget;
    QuotientTheory *own;
    Game *game;
    State heaps;
    uint64_t largest;
    double tokens;
    Stop stop;
    Status failure; // Of the last extension, if a search may yet succeed.
} Request;

// Whether the quotient is that of some Nim heaps: those below 2^k, for k > 1, have order 2^k + 2.
static bool looks_tame(const Quotient *quotient) {
    size_t order = quotient->learner.known.monoid.order;
    return order <= 2 || (quotient_p_count(quotient) == 2 && ((order - 2) & (order - 3)) == 0);
}

// A search may succeed where the quotient fails: it may need less memory, and it reads the rule
// only at heaps that play can reach.
static Status extend(Request *request, uint64_t heap, double work) {
    Budget *budget = request->budget;
    Target target = {heap, (int64_t)work};
    Progress outer = budget->progress;
    Status status =
        quotient_extend(budget, &request->own->quotient, request->game, target, &request->stop);
    budget->progress = outer;
    bool is_over_budget = status == STATUS_MEMORY && !budget->system_refused;
    if (status_is_limit(status) && !is_over_budget) {
        return status;
    }
    request->failure = status;
    return STATUS_OK;
}

static Status find_positions(const Request *request, double most_followers, double *positions) {
    Growth *growth = &request->own->growth;
    growth_judge(growth, &request->own->quotient);
    return growth_positions(request->budget, growth, request->heaps, most_followers, positions);
}

static Status find_hopeless(const Request *request, bool *is_hopeless) {
    double positions = 0;
    bool is_octal = request->own->quotient.digits != NULL;
    TRY(find_positions(request, is_octal ? HUGE_VAL : FEW_FOLLOWERS, &positions));
    *is_hopeless = positions > HOPELESS_POSITIONS &&
                   positions > (double)request->budget->memory_limit / BYTES_OF_POSITION;
    return STATUS_OK;
}

// Notes one more question, and gives the total work that the quotient has earned.
static Status earn_work(Request *request, double *work) {
    QuotientTheory *own = request->own;
    bool is_octal = own->quotient.digits != NULL;
    own->questions++;
    *work = 0;
    if (request->tokens > FEW_TOKENS) {
        if (!is_octal) {
            uint64_t sample = request->largest < SAMPLE_HEAPS ? request->largest : SAMPLE_HEAPS;
            TRY(extend(request, sample, LEAST_WORK));
        }
        bool is_worth_trying = is_octal || request->largest <= REACHABLE_HEAP;
        if (!is_worth_trying) {
            TRY(find_hopeless(request, &is_worth_trying));
        }
        double positions = 0;
        TRY(find_positions(request, HUGE_VAL, &positions));
        // A lone heap that does not split takes the search less than it would take the quotient.
        if (!is_worth_trying || (request->heaps.length == 1 && !own->growth.splits)) {
            return STATUS_OK;
        }
        double search_work = WORK_OF_POSITION * positions;
        own->dearest = search_work > own->dearest ? search_work : own->dearest;
    }
    double earned = own->dearest + WORK_OF_QUESTION * own->questions;
    *work = earned < QUOTIENT_USUAL_WORK ? earned : QUOTIENT_USUAL_WORK;
    return STATUS_OK;
}

// Where the quotient has fallen short and a search could only fail later, this fails now.
static Status refuse_if_hopeless(const Request *request) {
    const Quotient *quotient = &request->own->quotient;
    Budget *budget = request->budget;
    bool is_too_dear = request->stop == STOP_EFFORT || request->stop == STOP_OVERGROWN;
    bool is_hopeless = false;
    if (request->failure != STATUS_OK || (is_too_dear && !looks_tame(quotient))) {
        TRY(find_hopeless(request, &is_hopeless));
    }
    if (!is_hopeless || request->failure != STATUS_OK) {
        return is_hopeless ? request->failure : STATUS_OK;
    }
    budget_explain(budget,
                   "this misere position has a heap of %" PRIu64 ", and is too large to search; ",
                   request->largest);
    quotient_append_shortfall(budget, quotient, request->game, request->stop);
    budget_append(budget, "; a larger nim.configure{ memory = bytes } allows a longer search");
    return STATUS_UNSOLVED;
}

static Status try_to_cover(Request *request) {
    const Quotient *quotient = &request->own->quotient;
    for (size_t at = 0; at < request->heaps.length; at++) {
        uint64_t heap = (uint64_t)request->heaps.words[at];
        request->largest = heap > request->largest ? heap : request->largest;
        request->tokens += (double)heap;
    }
    double work = 0;
    TRY(earn_work(request, &work));
    if (work < LEAST_WORK) {
        return STATUS_OK;
    }
    // With no period to find, a tame game is better left to the theorem on tame sums.
    TRY(extend(request, request->largest, work < WORK_WHILE_TAME ? work : WORK_WHILE_TAME));
    if (request->failure == STATUS_OK && request->stop == STOP_EFFORT &&
        (quotient->digits != NULL || !looks_tame(quotient))) {
        TRY(extend(request, request->largest, work));
    }
    return refuse_if_hopeless(request);
}

static Status find_outcome(Budget *budget, Theory *theory, Game *game, State heaps,
                           Answer *answer) {
    QuotientTheory *own = (QuotientTheory *)theory;
    const Quotient *quotient = &own->quotient;
    Element product = IDENTITY;
    if (!quotient_product(quotient, heaps, heaps.length, &product)) {
        TRY(try_to_cover(&(Request){.budget = budget, .own = own, .game = game, .heaps = heaps}));
        if (!quotient_product(quotient, heaps, heaps.length, &product)) {
            return STATUS_OK;
        }
    }
    bool loses = candidate_is_losing(&quotient->learner.known, product);
    Grounds grounds = quotient->period.period > 0 ? own->periodicity : 0;
    grounds = grounds_weaker(grounds, grounds_after_search(quotient->learner.moves.grounds));
    *answer = ANSWER_ON(loses ? OUTCOME_P : OUTCOME_N, grounds);
    return STATUS_OK;
}

static Status reach(Budget *budget, Theory *theory, Game *game, Goal goal, MoveList *list,
                    bool *applies) {
    // The game may have forgotten its quotient since the last move was asked for.
    Answer outcome = ANSWER_UNKNOWN;
    TRY(find_outcome(budget, theory, game, goal.state, &outcome));
    const Quotient *quotient = &((QuotientTheory *)theory)->quotient;
    Element context = IDENTITY;
    *applies = quotient_product(quotient, goal.state, goal.index, &context);
    uint64_t heap = (uint64_t)goal.state.words[goal.index];
    return *applies ? quotient_reach(budget, quotient, game, heap, context, list) : STATUS_OK;
}

// While the quotient is busy, it is the game's own rule that asks.
static void forget(Budget *budget, Theory *theory) {
    QuotientTheory *own = (QuotientTheory *)theory;
    if (!own->quotient.busy) {
        quotient_clear(budget, &own->quotient);
        ARRAY_FREE(budget, own->growth.partitions);
        own->growth = (Growth){0};
        own->questions = 0;
        own->dearest = 0;
    }
}

void quotient_theory_init(QuotientTheory *own, const uint8_t *digits, size_t last_digit,
                          Grounds periodicity) {
    *own = (QuotientTheory){
        .theory = {.sum_outcome = find_outcome,
                   .reach = reach,
                   .forget = forget,
                   .is_misere = true},
        .quotient = {.digits = digits, .last_digit = last_digit},
        .periodicity = periodicity,
    };
}

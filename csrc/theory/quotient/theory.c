#include "theory/quotient/theory.h"

#include <inttypes.h>
#include <math.h>

#include "theory/quotient/reach.h"

#define WORK_OF_QUESTION 2e4
#define WORK_OF_POSITION 600.0
#define LEAST_WORK 1e6 // A search that takes less is left alone.
#define WORK_WHILE_TAME 3e8
#define HOPELESS_POSITIONS 1e7 // About half a minute. A larger memory budget allows more.
#define COST_OF_GENUS 3.0      // Of a position, where that of its outcome or value is 1.
#define BYTES_OF_POSITION 200.0

enum {
    FEW_TOKENS = 24,          // In any game, these are searched at once.
    SAMPLE_HEAPS = 24,        // Enough to see how a rule splits heaps.
    REACHABLE_HEAP = 1 << 20, // Without a period, the work allowed covers no more.
    FEW_FOLLOWERS = 4,        // Nothing says that a heap of a custom game has more.
    NO_CONTEXT = MONOID_ORDER_LIMIT,
};

// A sum that the quotient does not cover yet.
typedef struct {
    Budget *budget;
    QuotientTheory *own;
    Cover *cover;
    Game *game;
    State heaps;
    uint64_t largest;
    double tokens;
    bool wants_genus;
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
static Status extend(Request *request, Quotient *quotient, uint64_t heap, double work) {
    Budget *budget = request->budget;
    Target target = {heap, (int64_t)work};
    Progress outer = budget->progress;
    Status status = quotient_extend(budget, quotient, request->game, target, &request->stop);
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
    growth_judge(growth, &request->own->covers[0].quotient);
    return growth_positions(request->budget, growth, request->heaps, most_followers, positions);
}

static Status find_hopeless(const Request *request, bool *is_hopeless) {
    double positions = 0;
    bool is_octal = request->cover->quotient.digits != NULL;
    TRY(find_positions(request, is_octal ? HUGE_VAL : FEW_FOLLOWERS, &positions));
    positions *= request->wants_genus ? COST_OF_GENUS : 1;
    *is_hopeless = positions > HOPELESS_POSITIONS &&
                   positions > (double)request->budget->memory_limit / BYTES_OF_POSITION;
    return STATUS_OK;
}

// Notes one more question, and gives the total work that the quotient has earned.
static Status earn_work(Request *request, double *work) {
    QuotientTheory *own = request->own;
    Cover *cover = request->cover;
    bool is_octal = cover->quotient.digits != NULL;
    cover->questions++;
    *work = 0;
    if (request->tokens > FEW_TOKENS) {
        if (!is_octal) {
            uint64_t sample = request->largest < SAMPLE_HEAPS ? request->largest : SAMPLE_HEAPS;
            TRY(extend(request, &own->covers[0].quotient, sample, LEAST_WORK));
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
        cover->dearest = search_work > cover->dearest ? search_work : cover->dearest;
    }
    double earned = cover->dearest + WORK_OF_QUESTION * cover->questions;
    *work = earned < QUOTIENT_USUAL_WORK ? earned : QUOTIENT_USUAL_WORK;
    return STATUS_OK;
}

// Where the quotient has fallen short and a search could only fail later, this fails now.
static Status refuse_if_hopeless(const Request *request) {
    const Quotient *quotient = &request->cover->quotient;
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
    Quotient *quotient = &request->cover->quotient;
    for (size_t at = 0; at < request->heaps.length; at++) {
        uint64_t heap = request->heaps.words[at] < 0 ? 0 : (uint64_t)request->heaps.words[at];
        request->largest = heap > request->largest ? heap : request->largest;
        request->tokens += (double)heap;
    }
    double work = 0;
    TRY(earn_work(request, &work));
    if (work < LEAST_WORK) {
        return STATUS_OK;
    }
    // With no period to find, a tame game is better left to the theorem on tame sums.
    TRY(extend(request, quotient, request->largest,
               work < WORK_WHILE_TAME ? work : WORK_WHILE_TAME));
    if (request->failure == STATUS_OK && request->stop == STOP_EFFORT &&
        (quotient->digits != NULL || !looks_tame(quotient))) {
        TRY(extend(request, quotient, request->largest, work));
    }
    return refuse_if_hopeless(request);
}

static Cover *choose_cover(QuotientTheory *own, State heaps, uint64_t largest_nim) {
    for (size_t at = 0; at < heaps.length; at++) {
        uint64_t size = heaps.words[at] < 0 ? sum_entry_nim_heap(heaps.words[at]) : 0;
        largest_nim = size > largest_nim ? size : largest_nim;
    }
    for (size_t bits = 0; bits < QUOTIENT_COVERS; bits++) {
        if (largest_nim >> bits == 0) {
            return &own->covers[bits];
        }
    }
    return NULL;
}

// Gives a quotient that covers the sum and the Nim heaps up to `largest_nim`, or NULL.
static Status find_product(Request request, uint64_t largest_nim, const Quotient **found,
                           Element *product) {
    State heaps = request.heaps;
    *found = NULL;
    request.cover = choose_cover(request.own, heaps, largest_nim);
    if (request.cover == NULL) {
        return STATUS_OK;
    }
    const Quotient *quotient = &request.cover->quotient;
    if (!quotient_product(quotient, heaps, heaps.length, product)) {
        TRY(try_to_cover(&request));
        if (!quotient_product(quotient, heaps, heaps.length, product)) {
            return STATUS_OK;
        }
    }
    *found = quotient;
    return STATUS_OK;
}

static Request request_for(Budget *budget, Theory *theory, Game *game, State heaps) {
    return (Request){
        .budget = budget, .own = (QuotientTheory *)theory, .game = game, .heaps = heaps};
}

static Grounds grounds_of(const Theory *theory, const Quotient *quotient) {
    Grounds own = quotient->period.period > 0 ? ((const QuotientTheory *)theory)->periodicity : 0;
    return grounds_weaker(own, grounds_after_search(quotient->learner.moves.grounds));
}

static Status find_outcome(Budget *budget, Theory *theory, Game *game, State heaps,
                           Answer *answer) {
    const Quotient *quotient = NULL;
    Element product = IDENTITY;
    TRY(find_product(request_for(budget, theory, game, heaps), 0, &quotient, &product));
    if (quotient != NULL) {
        bool loses = candidate_is_losing(&quotient->learner.known, product);
        *answer = ANSWER_ON(loses ? OUTCOME_P : OUTCOME_N, grounds_of(theory, quotient));
    }
    return STATUS_OK;
}

static Status find_values(Budget *budget, Theory *theory, Game *game, State heaps, bool wants_all,
                          IntegerArray *values, Answer *answer) {
    Request request = request_for(budget, theory, game, heaps);
    request.wants_genus = wants_all;
    // Values beyond the quotient's Nim heaps call for a larger one.
    for (uint64_t largest_nim = 2; !answer->known;) {
        const Quotient *quotient = NULL;
        Element product = IDENTITY;
        TRY(find_product(request, largest_nim, &quotient, &product));
        if (quotient == NULL) {
            break;
        }
        TRY(quotient_list_values(budget, quotient, product, wants_all, values));
        *answer = values->count > 0 ? ANSWER_ON(0, grounds_of(theory, quotient)) : ANSWER_UNKNOWN;
        largest_nim = quotient->nim_heaps;
    }
    return STATUS_OK;
}

// The estimate is rough, so this waits until it leaves less than a byte for each position.
static Status refuse_search(Budget *budget, Theory *theory, Game *game, State heaps) {
    Request request = request_for(budget, theory, game, heaps);
    double positions = 0;
    if (request.own->covers[0].quotient.digits != NULL) {
        TRY(find_positions(&request, FEW_FOLLOWERS, &positions));
    }
    if (!request.own->growth.splits || positions <= (double)budget->memory_limit) {
        return STATUS_OK;
    }
    return BUDGET_FAIL(budget, STATUS_MEMORY,
                       "the position is too large to search: about %.0e sums of heaps of %s can "
                       "follow it, which pass the memory budget of %zu bytes",
                       positions, game->name, budget->memory_limit);
}

// Finding the quotient again for each heap that moves would take time by the square of their count.
static Status prepare_contexts(Request request, uint64_t sum_serial) {
    Contexts *contexts = &request.own->contexts;
    if (contexts->quotient != NULL && contexts->sum_serial == sum_serial &&
        contexts->heap_count == quotient_heap_count(contexts->quotient)) {
        return STATUS_OK;
    }
    const Quotient *quotient = NULL;
    Element product = IDENTITY;
    contexts->quotient = NULL;
    TRY(find_product(request, 0, &quotient, &product));
    size_t order = quotient == NULL ? 0 : quotient->learner.known.monoid.order;
    contexts->by_element.count = 0;
    for (size_t element = 0; element < order; element++) {
        TRY(ARRAY_PUSH(request.budget, contexts->by_element, NO_CONTEXT));
    }
    contexts->quotient = quotient;
    contexts->sum_serial = sum_serial;
    contexts->heap_count = quotient == NULL ? 0 : quotient_heap_count(quotient);
    return STATUS_OK;
}

static Status reach(Budget *budget, Theory *theory, Game *game, Goal goal, MoveList *list,
                    bool *applies) {
    TRY(prepare_contexts(request_for(budget, theory, game, goal.state), goal.sum_serial));
    const Contexts *contexts = &((QuotientTheory *)theory)->contexts;
    uint64_t heap = (uint64_t)goal.state.words[goal.index];
    Element own = IDENTITY;
    *applies = contexts->quotient != NULL && quotient_element(contexts->quotient, heap, &own);
    if (!*applies) {
        return STATUS_OK;
    }
    Element *context = &contexts->by_element.items[own];
    if (*context == NO_CONTEXT) {
        quotient_product(contexts->quotient, goal.state, goal.index, context);
    }
    return quotient_reach(budget, contexts->quotient, game, heap, *context, list);
}

bool quotient_theory_is_busy(const QuotientTheory *own) {
    for (size_t bits = 0; bits < QUOTIENT_COVERS; bits++) {
        if (own->covers[bits].quotient.busy) {
            return true;
        }
    }
    return false;
}

// While a quotient is busy, it is the game's own rule that asks.
static void forget(Budget *budget, Theory *theory) {
    QuotientTheory *own = (QuotientTheory *)theory;
    if (quotient_theory_is_busy(own)) {
        return;
    }
    for (size_t bits = 0; bits < QUOTIENT_COVERS; bits++) {
        quotient_clear(budget, &own->covers[bits].quotient);
        own->covers[bits] = (Cover){.quotient = own->covers[bits].quotient};
    }
    ARRAY_FREE(budget, own->contexts.by_element);
    own->contexts.quotient = NULL;
    ARRAY_FREE(budget, own->growth.partitions);
    own->growth = (Growth){0};
}

void quotient_theory_init(QuotientTheory *own, const uint8_t *digits, size_t last_digit,
                          Grounds periodicity) {
    *own = (QuotientTheory){.periodicity = periodicity};
    for (size_t bits = 0; bits < QUOTIENT_COVERS; bits++) {
        size_t nim_heaps = bits == 0 ? 0 : (size_t)1 << bits;
        own->covers[bits].quotient =
            (Quotient){.digits = digits, .last_digit = last_digit, .nim_heaps = nim_heaps};
    }
    own->theory = (Theory){
        .sum_outcome = find_outcome,
        .sum_values = find_values,
        .refuse_search = refuse_search,
        .reach = reach,
        .forget = forget,
        .is_misere = true,
    };
}

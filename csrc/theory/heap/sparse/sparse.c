// Forecasts stand in the spare room of the values until they are proved. Alone, the calling thread
// gathers, forecasts and proves a block in turn. With workers it forecasts one block while they
// prove the one before and gather far options for the one after.
#include "theory/heap/sparse/sparse.h"

enum {
    SHORTEST_SPAN = 2 * BATCH,
    GROWTH_BETWEEN_PURGES = 32,
    MOST_BLOCKS_BETWEEN_LESSONS = 64,
};

typedef struct {
    Sparse *sparse;
    const Census *census;
    const Extension *game;
    Workers *workers;
    size_t end;
    size_t forecast_to;   // The heaps from the values' count up to this one have forecasts.
    ForecastProof proof;  // What the posted tasks prove, if proof.tasks > 0.
    FarOptions *far;      // What they gather, or NULL.
    _Atomic int64_t work; // Of all threads, since it was last charged to the allowance.
} SparseRun;

static int64_t do_task(void *context, size_t task) {
    SparseRun *run = context;
    size_t proofs = run->proof.tasks;
    int64_t work = task < proofs ? witnesses_prove(&run->proof, task)
                                 : forecast_gather_far(&run->sparse->common, run->game, run->far,
                                                       task - proofs);
    atomic_fetch_add(&run->work, work);
    return work;
}

static FarOptions *far_for(Sparse *sparse, size_t heap) {
    return &sparse->far[heap / BLOCK % BLOCKS_IN_FLIGHT];
}

// Forgets the far options that rest on `heap` or later heaps.
static void drop_far(Sparse *sparse, size_t heap) {
    for (size_t index = 0; index < BLOCKS_IN_FLIGHT; index++) {
        if (sparse->far[index].start + BLOCK > heap + FAR_OFFSET) {
            sparse->far[index].start = 0;
        }
    }
}

static bool far_is_ready(Sparse *sparse, size_t heap) {
    return far_for(sparse, heap)->start == block_start(heap);
}

// Posts the tasks of run->proof, and those that gather for the block of `heap` if it needs them.
static void post_tasks(SparseRun *run, size_t heap) {
    size_t tasks = run->proof.tasks;
    if (heap < run->end && !far_is_ready(run->sparse, heap)) {
        run->far = far_for(run->sparse, heap);
        run->far->start = block_start(heap);
        run->far->moves_used = run->sparse->common.moves.count;
        tasks += FAR_TASKS;
    }
    workers_post(run->workers, do_task, run, tasks);
}

// Forecasts on, within a block whose far options are ready. Returns the work done.
static int64_t forecast_on(SparseRun *run) {
    FarOptions *far = far_for(run->sparse, run->forecast_to);
    size_t end =
        smaller(smaller(far->start + BLOCK, run->forecast_to + run->sparse->span), run->end);
    int64_t work = 0;
    run->forecast_to =
        forecast_heaps(&run->sparse->common, run->game, far, run->forecast_to, end, &work);
    atomic_fetch_add(&run->work, work);
    return work;
}

// Witnesses are learnt less and less often. Now and then they are all forgotten, since they go
// stale as the values drift.
static bool is_time_to_learn(Sparse *sparse, size_t heap) {
    if (heap >= sparse->next_purge) {
        witnesses_forget(&sparse->witnesses);
        sparse->next_purge = GROWTH_BETWEEN_PURGES * heap;
        sparse->lessons = sparse->next_lesson = 0;
    }
    if (heap < sparse->next_lesson) {
        return false;
    }
    sparse->lessons++;
    sparse->next_lesson = heap + BLOCK * smaller(sparse->lessons, MOST_BLOCKS_BETWEEN_LESSONS);
    return true;
}

// Appends the value of a rare heap, in place of all the forecasts. They are in the witnesses'
// planes up to `recorded`.
static Status append_rare(Budget *budget, SparseRun *run, size_t value, size_t recorded) {
    Sparse *sparse = run->sparse;
    Sequence *values = run->game->values;
    size_t heap = values->count;
    witnesses_toggle(&sparse->witnesses, run->game, heap, recorded);
    common_erase(&sparse->common, heap, run->forecast_to);
    drop_far(sparse, heap);
    TRY(common_add_rare(budget, &sparse->common, run->game, heap, value));
    sequence_set(values, heap, value);
    witnesses_toggle(&sparse->witnesses, run->game, heap, heap + 1);
    run->forecast_to = values->count = heap + 1;
    return STATUS_OK;
}

// Proves the forecasts, which lie in one block, and has workers overlap that with the next steps.
static Status prove_forecasts(Budget *budget, SparseRun *run) {
    Sparse *sparse = run->sparse;
    Sequence *values = run->game->values;
    ForecastProof *proof = &run->proof;
    proof->first = values->count;
    proof->end = run->forecast_to;
    proof->learns =
        proof->end - proof->first >= BLOCK / 8 && is_time_to_learn(sparse, proof->first);
    witnesses_toggle(&sparse->witnesses, run->game, proof->first, proof->end);
    TRY(witnesses_begin_proof(budget, proof));
    bool overlaps = run->workers->count > 0 && proof->end % BLOCK == 0 && proof->end < run->end;
    int64_t work = 4 * (int64_t)(proof->end - proof->first + run->game->bound);
    if (overlaps && far_is_ready(sparse, proof->end)) {
        post_tasks(run, proof->end + BLOCK);
        work += forecast_on(run);
    } else {
        post_tasks(run, overlaps ? proof->end : run->end);
    }
    TRY(workers_finish(budget, run->workers));
    size_t value = 0;
    values->count = sparse->common.listed = witnesses_first_flaw(proof, &value);
    if (values->count < proof->end) {
        // Rare heaps come in bursts, and the work on the forecasts after one is lost.
        size_t gap = values->count - sparse->common.last_rare;
        sparse->span = larger(SHORTEST_SPAN, smaller(sparse->span, 4 * gap));
        TRY(append_rare(budget, run, value, proof->end));
    } else {
        sparse->span = smaller(2 * sparse->span, BLOCK);
    }
    return extension_spend(budget, run->game, work);
}

// For a heap that reaches every common value.
static Status settle_by_scans(Budget *budget, SparseRun *run, bool *at_bound) {
    const Extension *game = run->game;
    size_t heap = game->values->count;
    for (size_t value = 0; value < game->bound; value++) {
        int64_t work = 0;
        if (!division_is_common(run->census->division, value, heap) &&
            extension_find_move(game, heap, value, 1, heap, &work) == 0) {
            return append_rare(budget, run, value, heap);
        }
        TRY(budget_spend(budget, work));
    }
    *at_bound = true;
    return STATUS_OK;
}

static Status make_forecasts(Budget *budget, SparseRun *run, bool *at_bound) {
    size_t heap = run->forecast_to;
    run->proof.tasks = 0;
    post_tasks(run, heap);
    TRY(workers_finish(budget, run->workers));
    TRY(budget_spend(budget, forecast_on(run)));
    return run->forecast_to == heap ? settle_by_scans(budget, run, at_bound) : STATUS_OK;
}

Status sparse_extend(Budget *budget, Sparse *sparse, const Census *census, const Extension *game,
                     size_t end, Workers *workers, bool *at_bound) {
    const Sequence *values = game->values;
    SparseRun run = {
        .sparse = sparse,
        .census = census,
        .game = game,
        .workers = workers,
        .end = end,
        .forecast_to = values->count,
        .proof = {.witnesses = &sparse->witnesses, .game = game, .census = census},
    };
    size_t most_moves = sparse->first_moves + sparse->first_moves / 4 + 16;
    while (values->count < end && !*at_bound && sparse->common.moves.count <= most_moves &&
           sparse->allowance >= 0) {
        size_t heap = values->count;
        planes_advance(&sparse->witnesses.planes, block_start(heap));
        TRY(common_advance(budget, &sparse->common, block_start(heap)));
        TRY(run.forecast_to > heap ? prove_forecasts(budget, &run)
                                   : make_forecasts(budget, &run, at_bound));
        sparse->allowance += sparse->allowance_a_heap * (double)(values->count - heap) -
                             (double)atomic_exchange(&run.work, 0);
    }
    return STATUS_OK;
}

Status sparse_reset(Budget *budget, Sparse *sparse, const Census *census, const Extension *game) {
    TRY(common_reset(budget, &sparse->common, census, game));
    TRY(witnesses_reset(budget, &sparse->witnesses, census, game));
    for (size_t index = 0; index < BLOCKS_IN_FLIGHT; index++) {
        sparse->far[index].start = 0;
        TRY(ARRAY_RESERVE(budget, sparse->far[index].bands,
                          sparse->common.usual_bands * BLOCK / BATCH));
    }
    sparse->span = larger(sparse->span, SHORTEST_SPAN);
    sparse->first_moves = sparse->common.moves.count;
    return STATUS_OK;
}

bool sparse_is_possible(const Extension *game) {
    const EngineRules *rules = &game->rules;
    size_t longest = larger(amounts_largest(rules->leave_one), amounts_largest(rules->leave_two));
    return larger(longest, amounts_largest(rules->leave_none)) <= LARGEST_SPARSE_AMOUNT &&
           game->bound <= LARGEST_SPARSE_BOUND && game->values->count >= FAR_OFFSET;
}

double sparse_cost(const Census *census, const Extension *game) {
    double amounts = (double)game->rules.leave_two.count;
    double planes = 2 * (double)common_usual_bands(census, game);
    double forecasting = 10 + (double)census->rare_heaps * amounts * planes / 120;
    double proving = 10 * planes;
    double going_back = BLOCK * (10 + 2 * proving) + (double)game->values->count * amounts / 40;
    return forecasting + proving + census->rare_rate * going_back;
}

void sparse_free(Budget *budget, Sparse *sparse) {
    common_free(budget, &sparse->common);
    witnesses_free(budget, &sparse->witnesses);
    for (size_t index = 0; index < BLOCKS_IN_FLIGHT; index++) {
        ARRAY_FREE(budget, sparse->far[index].bands);
    }
    *sparse = (Sparse){0};
}

#include "theory/heap/engines/splits.h"

#include <math.h>

// In nanoseconds: the least work that repays starting threads, and the least for one heap that
// repays sharing it.
enum {
    WORK_FOR_THREADS = 1000000,
    SPARSE_HEAP_FOR_THREADS = 40,
    DENSE_HEAP_FOR_THREADS = 800,
};

// Takes a census if the sparse method has a chance, and says what a heap would cost with it.
static Status appraise_sparse(Budget *budget, Splits *splits, const Extension *game,
                              bool all_common, double *cost) {
    bool just_failed = splits->is_sparse && splits->sparse.allowance < 0;
    *cost = HUGE_VAL;
    if (sparse_is_possible(game) && !just_failed) {
        TRY(census_update(budget, &splits->census, game, all_common));
        *cost = sparse_cost(&splits->census, game);
    }
    return STATUS_OK;
}

// `resumes` says that the last plan was carried out to its end.
static Status plan(Budget *budget, Splits *splits, const Extension *game, bool resumes) {
    size_t heap = game->values->count;
    bool all_common = resumes && splits->is_sparse && sparse_found_no_rare(&splits->sparse);
    double sparse = 0;
    double dense = dense_cost(game);
    TRY(appraise_sparse(budget, splits, game, all_common, &sparse));
    splits->is_sparse = sparse < dense;
    splits->heap_cost = splits->is_sparse ? sparse : dense;
    size_t length = splits->is_sparse && all_common ? heap : heap / 4 + BLOCK;
    splits->planned_to = smaller(2 * heap, block_start(heap + length));
    if (!splits->is_sparse) {
        return dense_reset(budget, &splits->dense, game, splits->planned_to);
    }
    // The estimate can be far out, so the sparse method may not fall far behind the dense one.
    splits->sparse.allowance = dense * (double)heap / 16;
    splits->sparse.allowance_a_heap = dense;
    dense_free(budget, &splits->dense);
    return sparse_reset(budget, &splits->sparse, &splits->census, game);
}

static bool threads_pay(const Splits *splits, const Extension *game) {
    double least = splits->is_sparse ? SPARSE_HEAP_FOR_THREADS : DENSE_HEAP_FOR_THREADS;
    double heaps = (double)(game->goal - game->values->count);
    return splits->heap_cost >= least && splits->heap_cost * heaps >= WORK_FOR_THREADS;
}

static Status follow_plan(Budget *budget, Splits *splits, Extension *game, Workers *team) {
    Workers nobody = {0};
    Workers *workers = &nobody;
    if (threads_pay(splits, game)) {
        workers = team;
        workers_start(workers, budget->threads);
    }
    size_t end = smaller(splits->planned_to, game->goal);
    bool at_bound = false;
    if (splits->is_sparse) {
        TRY(sparse_extend(budget, &splits->sparse, &splits->census, game, end, workers, &at_bound));
    } else {
        TRY(dense_extend(budget, &splits->dense, game, end, workers));
        at_bound = game->values->count < end;
    }
    // Only stopping where it was meant to leaves the tables fit to go on with.
    if (game->values->count == end) {
        splits->planned_from = end;
    }
    return at_bound ? extension_append(budget, game, game->bound) : STATUS_OK;
}

static Status extend(Budget *budget, Splits *splits, Extension *game, Workers *team) {
    const Sequence *values = game->values;
    while (values->count < game->goal && game->bound <= LARGEST_DENSE_BOUND) {
        bool resumes = values->count == splits->planned_from;
        splits->planned_from = 0;
        if (!resumes || values->count == splits->planned_to) {
            TRY(plan(budget, splits, game, resumes));
        }
        TRY(follow_plan(budget, splits, game, team));
    }
    return STATUS_OK;
}

Status splits_extend(Budget *budget, Splits *splits, Extension *game) {
    Workers team = {0};
    Status status = extend(budget, splits, game, &team);
    workers_stop(&team);
    return status;
}

void splits_free(Budget *budget, Splits *splits) {
    census_free(budget, &splits->census);
    sparse_free(budget, &splits->sparse);
    dense_free(budget, &splits->dense);
    *splits = (Splits){0};
}

// Forecasting that heaps are common: a heap's forecast is the least common value that is no option.
#ifndef NIM_THEORY_HEAP_SPARSE_FORECAST_H
#define NIM_THEORY_HEAP_SPARSE_FORECAST_H

#include "theory/heap/sparse/common.h"

enum {
    FAR_TASKS = 16
};

// The options that far moves give to a block.
typedef struct {
    size_t start;      // 0 when it holds nothing.
    size_t moves_used; // The moves from this index on were found too late for it.
    ARRAY(Band) bands; // The usual bands of each batch.
} FarOptions;

// Does one of the tasks that fill far->bands, and returns the work done. Safe on any thread, also
// while the block before is being forecast.
int64_t forecast_gather_far(const Common *common, const Extension *game, FarOptions *far,
                            size_t task);

// Writes forecasts for the heaps from `first` up to `end`, all in the block of `far`, into the
// spare room of the values and into the pages. The heaps before `first` are there already, proved
// or not. Returns where it stopped: early, if a heap reaches every common value below the bound.
size_t forecast_heaps(const Common *common, const Extension *game, const FarOptions *far,
                      size_t first, size_t end, int64_t *work);

#endif

// Parallel arrays of a bit or a byte for each heap, over a window that slides along the heaps.
#ifndef NIM_THEORY_HEAP_SPARSE_PLANES_H
#define NIM_THEORY_HEAP_SPARSE_PLANES_H

#include "base/array.h"

typedef struct {
    size_t count;
    size_t heaps_a_byte; // 8 or 1.
    size_t reach;        // How many heaps are kept behind the current block: a multiple of BLOCK.
    uint8_t blank;       // What stands where nothing was written, as for heaps below 0.
} PlaneShape;

typedef struct {
    PlaneShape shape;
    ByteArray bytes;
    size_t stride; // Bytes from one plane to the next. It does not depend on their number.
    size_t base;   // The heap that stands `reach` heaps into each plane.
} Planes;

// Makes blank planes around the block at `start`.
Status planes_reset(Budget *budget, Planes *planes, PlaneShape shape, size_t start);

// Makes sure of room for the three blocks from `start` on.
void planes_advance(Planes *planes, size_t start);

// The byte of the first plane that holds a heap.
static inline uint8_t *planes_at(const Planes *planes, size_t heap) {
    size_t index = heap + planes->shape.reach - planes->base;
    return planes->bytes.items + (planes->shape.heaps_a_byte == 8 ? index / 8 : index);
}

#endif

#include "theory/heap/sparse/planes.h"

#include <string.h>

#include "base/processor.h"
#include "theory/heap/kernels/kernels.h"

// How many heaps fit from `base` on.
static size_t room(const Planes *planes) {
    return planes->shape.reach + 8 * BLOCK;
}

Status planes_reset(Budget *budget, Planes *planes, PlaneShape shape, size_t start) {
    planes->shape = shape;
    planes->base = start;
    // An odd number of lines, so that the planes do not compete for the same sets of the cache.
    size_t lines = (shape.reach + room(planes)) / shape.heaps_a_byte / CACHE_LINE + 1;
    planes->stride = (lines | 1) * CACHE_LINE;
    TRY(ARRAY_RESERVE(budget, planes->bytes, shape.count * planes->stride));
    memset(planes->bytes.items, shape.blank, shape.count * planes->stride);
    return STATUS_OK;
}

void planes_advance(Planes *planes, size_t start) {
    if (start + 3 * BLOCK <= planes->base + room(planes)) {
        return;
    }
    size_t dropped = (start - planes->base) / planes->shape.heaps_a_byte;
    size_t kept = planes->stride - dropped;
    for (size_t index = 0; index < planes->shape.count; index++) {
        uint8_t *plane = planes->bytes.items + index * planes->stride;
        memmove(plane, plane + dropped, kept);
        memset(plane + kept, planes->shape.blank, dropped);
    }
    planes->base = start;
}

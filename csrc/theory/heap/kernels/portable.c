// The kernels on vectors of 16 bytes, which the compiler maps to whatever every processor of the
// target has.
#include "base/split_scan.h"
#include "theory/heap/kernels/kernels.h"

#define KERNEL static
#define KERNEL_SCAN split_scan_find_portable
#define KERNEL_SIFT NULL

typedef uint64_t Vector __attribute__((vector_size(16)));
typedef uint8_t Bytes __attribute__((vector_size(16)));

enum {
    BANDS_A_PASS = 4
};

// Sets the bit of each option that lies in the band from `lowest` on.
static inline void add_to_band(Bytes halves[2], Bytes options, Bytes lowest) {
    // Each of the three low bits of an option rules out half of the eight places.
    Bytes bits = ((Bytes)((options & 1) == 0) ^ 0xAA) & ((Bytes)((options & 2) == 0) ^ 0xCC) &
                 ((Bytes)((options & 4) == 0) ^ 0xF0);
    Bytes in_low_half = (Bytes)((options & 8) == 0);
    Bytes in_band = (Bytes)((options & 0xF0) == lowest);
    halves[0] |= (bits & in_low_half) & in_band;
    halves[1] |= (bits & ~in_low_half) & in_band;
}

#include "theory/heap/kernels/body.h"

const Kernels *kernels_portable(void) {
    return &KERNELS;
}

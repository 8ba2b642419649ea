// The kernels on vectors of 32 bytes.
#include "theory/heap/kernels/kernels.h"

#if defined(__x86_64__)
#define KERNEL __attribute__((target("avx2"))) static
#include "theory/heap/kernels/x86.h"

enum {
    BANDS_A_PASS = 4
};

// Sets the bit of each option that lies in the band from `lowest` on.
KERNEL ALWAYS_INLINE void add_to_band(Bytes halves[2], Bytes options, Bytes lowest) {
    // Options outside the band end up at 128 or more.
    Bytes places =
        (Bytes)_mm256_adds_epu8((__m256i)(options ^ lowest), _mm256_set1_epi8(128 - BAND));
    halves[0] |= bits_in_half(places, 0);
    halves[1] |= bits_in_half(places, 1);
}

#include "theory/heap/kernels/body.h"
#endif

const Kernels *kernels_avx2(void) {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2")) {
        return &KERNELS;
    }
#endif
    return NULL;
}

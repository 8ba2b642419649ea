// The kernels on vectors of 32 bytes, with what AVX-512 adds to them: twice the registers, and any
// logic on three vectors in one step.
#include "theory/heap/kernels/kernels.h"

#if defined(__x86_64__)
#define KERNEL __attribute__((target("avx2,avx512vl,avx512bw"))) static
#include "theory/heap/kernels/x86.h"

enum {
    BANDS_A_PASS = 8
};

// Sets the bit of each option that lies in the band from `lowest` on.
KERNEL ALWAYS_INLINE void add_to_band(Bytes halves[2], Bytes options, Bytes lowest) {
    Bytes in_band = (Bytes)_mm256_cmpeq_epi8((__m256i)(options & 0xF0), (__m256i)lowest);
    halves[0] |= bits_in_half(options & 0x0F, 0) & in_band;
    halves[1] |= bits_in_half(options & 0x0F, 1) & in_band;
}

#include "theory/heap/kernels/body.h"
#endif

const Kernels *kernels_avx512(void) {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw")) {
        return &KERNELS;
    }
#endif
    return NULL;
}

// What the kernels for AVX2 and for AVX-512 share. The file that includes this one defines KERNEL.
#include <immintrin.h>

#include "base/processor.h"
#include "base/split_scan.h"
#include "theory/heap/kernels/kernels.h"

#define KERNEL_SCAN split_scan_find
#define KERNEL_SIFT sift_pairs

// Byte i is 1 << i.
#define EACH_BIT ((long long)0x8040201008040201)

typedef uint64_t Vector __attribute__((vector_size(32)));
typedef uint8_t Bytes __attribute__((vector_size(32)));

// The bit that each byte, modulo 16, has in one half of a band. It is 0 for bytes from 128 on.
KERNEL ALWAYS_INLINE Bytes bits_in_half(Bytes bytes, size_t half) {
    __m128i bits = half == 0 ? _mm_set_epi64x(0, EACH_BIT) : _mm_set_epi64x(EACH_BIT, 0);
    return (Bytes)_mm256_shuffle_epi8(_mm256_set_m128i(bits, bits), (__m256i)bytes);
}

// A set of bytes that shuffles can look up: b has bit b / 16 % 8 of entry b % 16, in `low` when it
// is below 128 and else in `high`. Both halves of each vector hold the 16 entries.
typedef struct {
    __m256i low;
    __m256i high;
} ByteSet;

// The entries for the zeros among 128 marks.
KERNEL ALWAYS_INLINE __m128i unseen_entries(const uint8_t *marks) {
    __m128i entries = _mm_setzero_si128();
    UNROLLED for (size_t bit = 0; bit < 8; bit++) {
        __m128i row = _mm_loadu_si128((const __m128i *)(marks + 16 * bit));
        entries |= _mm_cmpeq_epi8(row, _mm_setzero_si128()) & _mm_set1_epi8((char)(1 << bit));
    }
    return entries;
}

// The bytes from 1 to 254 whose marks are 0.
KERNEL ALWAYS_INLINE ByteSet unseen_bytes(const uint8_t *marks) {
    __m128i low = _mm_andnot_si128(_mm_set_epi64x(0, 1), unseen_entries(marks));
    __m128i high = _mm_andnot_si128(_mm_set_epi64x(INT64_MIN, 0), unseen_entries(marks + 128));
    return (ByteSet){_mm256_set_m128i(low, low), _mm256_set_m128i(high, high)};
}

// A bit for each of 32 bytes that is in the set. A shuffle gives 0 where an index is 128 or more.
KERNEL ALWAYS_INLINE uint32_t members(ByteSet set, __m256i bytes) {
    __m256i entries = _mm256_shuffle_epi8(set.low, bytes) |
                      _mm256_shuffle_epi8(set.high, bytes ^ _mm256_set1_epi8(INT8_MIN));
    __m256i bits = _mm256_shuffle_epi8(_mm256_set1_epi64x(EACH_BIT), (__m256i)((Bytes)bytes >> 4));
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(entries & bits, bits));
}

// The values of 32 pairs in some order, less `base`, and clamped to bytes.
KERNEL ALWAYS_INLINE __m256i pair_bytes(Pairs pairs, size_t first, __m256i base) {
    const __m256i *small = (const __m256i *)(pairs.small + first);
    const __m256i *large = (const __m256i *)(pairs.large + first);
    __m256i early = _mm256_loadu_si256(small) ^ _mm256_loadu_si256(large);
    __m256i late = _mm256_loadu_si256(small + 1) ^ _mm256_loadu_si256(large + 1);
    return _mm256_packus_epi16(_mm256_sub_epi16(early, base), _mm256_sub_epi16(late, base));
}

// Which of the 64 bytes from `first` on are sought.
typedef struct {
    uint64_t bits;
    size_t first;
} Hits;

// Hits come at random, so a branch on each would be mispredicted. Each round instead marks one hit
// of every entry, and keeps the entries that have more.
KERNEL ALWAYS_INLINE void mark_hits(uint8_t *marks, const uint8_t *bytes, Hits *hits,
                                    size_t count) {
    while (count > 0) {
        size_t kept = 0;
        for (size_t index = 0; index < count; index++) {
            Hits entry = hits[index];
            marks[bytes[entry.first + (size_t)__builtin_ctzll(entry.bits)]] = 1;
            entry.bits &= entry.bits - 1;
            hits[kept] = entry;
            kept += entry.bits != 0;
        }
        count = kept;
    }
}

KERNEL bool sift_pairs(uint8_t *seen, Pairs pairs, size_t lowest) {
    uint8_t *marks = seen + lowest - 1;
    ByteSet sought = unseen_bytes(marks);
    if (_mm256_testz_si256(sought.low | sought.high, _mm256_set1_epi8(-1))) {
        return false;
    }
    const __m256i base = _mm256_set1_epi16((short)((int)lowest - 1));
    __m256i bytes[MOST_SIFTED_PAIRS / 32];
    Hits hits[MOST_SIFTED_PAIRS / 64];
    size_t count = 0;
    size_t done = 0;
    for (; done + 64 <= pairs.count; done += 64) {
        __m256i early = pair_bytes(pairs, done, base);
        __m256i late = pair_bytes(pairs, done + 32, base);
        uint64_t bits = (uint64_t)members(sought, late) << 32 | members(sought, early);
        bytes[done / 32] = early;
        bytes[done / 32 + 1] = late;
        hits[count] = (Hits){bits, done};
        count += bits != 0;
    }
    mark_hits(marks, (const uint8_t *)bytes, hits, count);
    for (; done < pairs.count; done++) {
        seen[pairs.small[done] ^ pairs.large[done]] = 1;
    }
    return true;
}

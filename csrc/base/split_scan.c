// A vector of small parts is compared with a reversed vector of their partners. The functions here
// take the width of a value as a constant, so each width gets a loop of its own.
#include "base/split_scan.h"

#include <string.h>

#include "base/processor.h"

#ifdef AVX2_IS_BUILT
#include <immintrin.h>
#endif

enum {
    CHUNK_BYTES = 128
};

typedef struct {
    const Sequence *values;
    size_t total;
    uint64_t value;
    size_t last;
} Scan;

static size_t scan_one_by_one(Scan search, size_t part) {
    for (; part <= search.last; part++) {
        uint64_t partner = sequence_get(search.values, search.total - part);
        if ((sequence_get(search.values, part) ^ partner) == search.value) {
            return part;
        }
    }
    return 0;
}

// Values of 8 bytes are too rare to tune for. A value wider than the rest is never found.
static bool suits_vectors(const Sequence *values, uint64_t value) {
    return values->width < sizeof value && value >> (8 * values->width) == 0;
}

// Four bytes of copies of the value.
static ALWAYS_INLINE uint32_t repeated(uint64_t value, size_t width) {
    uint32_t ones = width == 1 ? 0x01010101 : 0x00010001;
    return (uint32_t)value * (width == 4 ? 1 : ones);
}

typedef uint8_t Bytes __attribute__((vector_size(16)));
typedef uint16_t Halves __attribute__((vector_size(16)));
typedef uint32_t Words __attribute__((vector_size(16)));
typedef uint64_t Longs __attribute__((vector_size(16)));

// The values of one vector of splits.
static ALWAYS_INLINE Words portable_values(const uint8_t *parts, const uint8_t *partners_end,
                                           size_t width) {
    Words small;
    Words large;
    memcpy(&small, parts, sizeof small);
    memcpy(&large, partners_end - sizeof large, sizeof large);
    large = (Words){large[3], large[2], large[1], large[0]};
    if (width < 4) {
        large = large << 16 | large >> 16;
    }
    if (width < 2) {
        large = (Words)((Halves)large << 8 | (Halves)large >> 8);
    }
    return small ^ large;
}

static ALWAYS_INLINE Longs portable_matches(const uint8_t *parts, const uint8_t *partners_end,
                                            uint32_t wanted, size_t width) {
    Words differences = portable_values(parts, partners_end, width) ^ wanted;
    if (width == 4) {
        return (Longs)(differences == 0);
    }
    return width == 2 ? (Longs)((Halves)differences == 0) : (Longs)((Bytes)differences == 0);
}

// Marks whole chunks of splits, and returns the first part that is left. A chunk's values are
// written down first, so that each mark costs one load and one store.
static ALWAYS_INLINE size_t mark_chunks(const uint8_t *data, size_t total, size_t last,
                                        uint8_t *seen, size_t width) {
    union {
        Words vectors[CHUNK_BYTES / sizeof(Words)];
        uint8_t bytes[CHUNK_BYTES];
        uint16_t halves[CHUNK_BYTES / 2];
    } chunk;
    const size_t step = CHUNK_BYTES / width;
    size_t part = 1;
    for (; part + step - 1 <= last; part += step) {
        const uint8_t *parts = data + part * width;
        const uint8_t *end = data + (total - part + 1) * width;
        UNROLLED for (size_t at = 0; at < CHUNK_BYTES; at += sizeof(Words)) {
            chunk.vectors[at / sizeof(Words)] = portable_values(parts + at, end - at, width);
        }
        UNROLLED for (size_t index = 0; index < step; index++) {
            seen[width == 1 ? chunk.bytes[index] : chunk.halves[index]] = 1;
        }
    }
    return part;
}

void split_scan_mark(const Sequence *values, size_t total, size_t last, uint8_t *seen) {
    const Sequence copy = *values; // Which the stores below cannot alias.
    size_t part = 1;
    if (copy.width == 1) {
        part = mark_chunks(copy.data, total, last, seen, 1);
    } else if (copy.width == 2) {
        part = mark_chunks(copy.data, total, last, seen, 2);
    }
    for (; part <= last; part++) {
        seen[sequence_get(&copy, part) ^ sequence_get(&copy, total - part)] = 1;
    }
}

static ALWAYS_INLINE size_t portable_scan(Scan search, size_t part, size_t width) {
    const uint8_t *data = search.values->data;
    const uint32_t wanted = repeated(search.value, width);
    const size_t step = 2 * sizeof(Bytes) / width;
    for (; part + step - 1 <= search.last; part += step) {
        const uint8_t *parts = data + part * width;
        const uint8_t *end = data + (search.total - part + 1) * width;
        Longs matches = portable_matches(parts, end, wanted, width) |
                        portable_matches(parts + sizeof(Bytes), end - sizeof(Bytes), wanted, width);
        if ((matches[0] | matches[1]) != 0) {
            break;
        }
    }
    return scan_one_by_one(search, part);
}

size_t split_scan_find_portable(const Sequence *values, size_t total, uint64_t value, size_t first,
                                size_t last) {
    Scan search = {values, total, value, last};
    if (!suits_vectors(values, value)) {
        return scan_one_by_one(search, first);
    }
    if (values->width == 1) {
        return portable_scan(search, first, 1);
    }
    return values->width == 2 ? portable_scan(search, first, 2) : portable_scan(search, first, 4);
}

#ifdef AVX2_IS_BUILT

// Compares one vector of splits, from `part` on. Matching lanes are all ones.
AVX2_FUNCTION static ALWAYS_INLINE __m256i avx2_matches(Scan search, size_t part, size_t width) {
    const uint8_t *data = search.values->data;
    const __m256i *partners_end = (const __m256i *)(data + (search.total - part + 1) * width);
    __m256i small = _mm256_loadu_si256((const __m256i *)(data + part * width));
    __m256i large = _mm256_loadu_si256(partners_end - 1);
    small ^= _mm256_set1_epi32((int)repeated(search.value, width));
    if (width == 4) {
        __m256i backwards = _mm256_setr_epi32(7, 6, 5, 4, 3, 2, 1, 0);
        return _mm256_cmpeq_epi32(small, _mm256_permutevar8x32_epi32(large, backwards));
    }
    __m128i backwards = width == 1
                            ? _mm_setr_epi8(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
                            : _mm_setr_epi8(14, 15, 12, 13, 10, 11, 8, 9, 6, 7, 4, 5, 2, 3, 0, 1);
    large = _mm256_shuffle_epi8(large, _mm256_set_m128i(backwards, backwards));
    large = _mm256_permute2x128_si256(large, large, 1);
    return width == 1 ? _mm256_cmpeq_epi8(small, large) : _mm256_cmpeq_epi16(small, large);
}

// One bit for each byte of two vectors.
AVX2_FUNCTION static ALWAYS_INLINE uint64_t avx2_bits(__m256i low, __m256i high) {
    uint64_t high_bits = (uint32_t)_mm256_movemask_epi8(high);
    return high_bits << 32 | (uint32_t)_mm256_movemask_epi8(low);
}

AVX2_FUNCTION static ALWAYS_INLINE size_t avx2_scan(Scan search, size_t part, size_t width) {
    const size_t lanes = sizeof(__m256i) / width;
    if (part + lanes - 1 > search.last) {
        return scan_one_by_one(search, part);
    }
    for (; part + 4 * lanes - 1 <= search.last; part += 4 * lanes) {
        __m256i matches[4];
        UNROLLED for (size_t index = 0; index < 4; index++) {
            matches[index] = avx2_matches(search, part + index * lanes, width);
        }
        if (_mm256_movemask_epi8(matches[0] | matches[1] | matches[2] | matches[3]) != 0) {
            uint64_t early = avx2_bits(matches[0], matches[1]);
            uint64_t bits = early != 0 ? early : avx2_bits(matches[2], matches[3]);
            return part + (early != 0 ? 0 : 2 * lanes) + (size_t)__builtin_ctzll(bits) / width;
        }
    }
    const size_t final = search.last + 1 - lanes;
    for (; part <= search.last; part += lanes) {
        // The last vector overlaps splits that are known not to match.
        size_t from = part < final ? part : final;
        uint32_t bits = (uint32_t)_mm256_movemask_epi8(avx2_matches(search, from, width));
        if (bits != 0) {
            return from + (size_t)__builtin_ctz(bits) / width;
        }
    }
    return 0;
}

AVX2_FUNCTION static size_t avx2_find(const Sequence *values, size_t total, uint64_t value,
                                      size_t first, size_t last) {
    Scan search = {values, total, value, last};
    if (values->width == 1) {
        return avx2_scan(search, first, 1);
    }
    return values->width == 2 ? avx2_scan(search, first, 2) : avx2_scan(search, first, 4);
}

#endif

size_t split_scan_find(const Sequence *values, size_t total, uint64_t value, size_t first,
                       size_t last) {
#ifdef AVX2_IS_BUILT
    if (processor_has_avx2() && suits_vectors(values, value)) {
        return avx2_find(values, total, value, first, last);
    }
#endif
    return split_scan_find_portable(values, total, value, first, last);
}

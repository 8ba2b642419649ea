// The kernels, written once for vectors of any length. The file that includes this one defines:
// - KERNEL, the attributes of a function, and the entries KERNEL_SCAN and KERNEL_SIFT;
// - the types Vector and Bytes;
// - add_to_band, and BANDS_A_PASS: how many bands fit in its registers.
#include <string.h>

#include "base/processor.h"
#include "theory/heap/kernels/kernels.h"

enum {
    VECTOR = sizeof(Vector),
    LANES = VECTOR / 8,
    SET_VECTORS = sizeof(HeapSet) / VECTOR,
};

typedef uint32_t Words __attribute__((vector_size(VECTOR)));

KERNEL ALWAYS_INLINE Vector load(const void *source) {
    Vector vector;
    memcpy(&vector, source, sizeof vector);
    return vector;
}

KERNEL ALWAYS_INLINE void store(void *target, Vector vector) {
    memcpy(target, &vector, sizeof vector);
}

KERNEL ALWAYS_INLINE bool any_bit(const Vector set[SET_VECTORS]) {
    Vector all = {0};
    UNROLLED for (size_t part = 0; part < SET_VECTORS; part++) {
        all |= set[part];
    }
    uint64_t word = 0;
    UNROLLED for (size_t lane = 0; lane < LANES; lane++) {
        word |= all[lane];
    }
    return word != 0;
}

KERNEL ALWAYS_INLINE void gather_pass(Band *bands, size_t first_band, size_t band_count,
                                      const uint8_t *bytes, const ByteMove *moves,
                                      size_t move_count) {
    for (size_t heap = 0; heap < BATCH; heap += VECTOR) {
        Bytes lowest[BANDS_A_PASS];
        Bytes sums[BANDS_A_PASS][2];
        UNROLLED for (size_t band = 0; band < band_count; band++) {
            lowest[band] = (Bytes){0} + (uint8_t)(BAND * (first_band + band));
            sums[band][0] = (Bytes)load(bands[band].halves[0] + heap);
            sums[band][1] = (Bytes)load(bands[band].halves[1] + heap);
        }
        for (const ByteMove *move = moves; move < moves + move_count; move++) {
            Bytes options = (Bytes)((Words)load(bytes + heap - move->offset) ^ move->repeated_byte);
            UNROLLED for (size_t band = 0; band < band_count; band++) {
                add_to_band(sums[band], options, lowest[band]);
            }
        }
        UNROLLED for (size_t band = 0; band < band_count; band++) {
            store(bands[band].halves[0] + heap, (Vector)sums[band][0]);
            store(bands[band].halves[1] + heap, (Vector)sums[band][1]);
        }
    }
}

KERNEL void gather(Band *bands, size_t first_band, size_t band_count, const uint8_t *bytes,
                   const ByteMove *moves, size_t move_count) {
    // Unrolled, so that each length of a pass is a constant.
    UNROLLED for (size_t length = BANDS_A_PASS; length > 0; length--) {
        for (; band_count >= length; band_count -= length) {
            gather_pass(bands, first_band, length, bytes, moves, move_count);
            bands += length;
            first_band += length;
        }
    }
}

// Transposes the matrix of 8 by 8 bytes in each lane, by swapping its quarters of every size.
KERNEL ALWAYS_INLINE void transpose_bytes(Vector rows[8]) {
    const uint64_t left_halves[] = {0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};
    UNROLLED for (unsigned level = 0; level < 3; level++) {
        unsigned size = 1U << level;
        UNROLLED for (unsigned row = 0; row < 8; row++) {
            if ((row & size) == 0) {
                Vector change = (rows[row] >> 8 * size ^ rows[row + size]) & left_halves[level];
                rows[row] ^= change << 8 * size;
                rows[row + size] ^= change;
            }
        }
    }
}

KERNEL void join_bands(uint64_t words[BATCH], const Band *bands, size_t count) {
    for (size_t heap = 0; heap < BATCH; heap += VECTOR) {
        Vector rows[8];
        UNROLLED for (size_t row = 0; row < 8; row++) {
            rows[row] =
                row / 2 < count ? load(bands[row / 2].halves[row % 2] + heap) : ~(Vector){0};
        }
        transpose_bytes(rows);
        UNROLLED for (size_t row = 0; row < 8; row++) {
            UNROLLED for (size_t lane = 0; lane < LANES; lane++) {
                words[heap + 8 * lane + row] = rows[row][lane];
            }
        }
    }
}

// Takes out of `left` the rows that have one shift.
KERNEL ALWAYS_INLINE void remove_shifted(Vector left[SET_VECTORS], const uint8_t *planes,
                                         const int32_t *places, size_t count, unsigned shift) {
    Vector sums[SET_VECTORS] = {0};
    uint8_t overhang = 0;
    for (size_t index = 0; index < count; index++) {
        const uint8_t *row = planes + places[index];
        UNROLLED for (size_t part = 0; part < SET_VECTORS; part++) {
            sums[part] |= load(row + part * VECTOR);
        }
        overhang |= row[sizeof(HeapSet)];
    }
    UNROLLED for (size_t part = 0; part < SET_VECTORS; part++) {
        Vector next = {0};
        UNROLLED for (size_t lane = 0; lane + 1 < LANES; lane++) {
            next[lane] = sums[part][lane + 1];
        }
        next[LANES - 1] = part + 1 < SET_VECTORS ? sums[part + 1][0] : overhang;
        left[part] &= ~(sums[part] >> shift | next << 1 << (63 - shift));
    }
}

KERNEL bool remove_rows(HeapSet *heaps, const uint8_t *planes, const Rows *rows) {
    Vector left[SET_VECTORS];
    UNROLLED for (size_t part = 0; part < SET_VECTORS; part++) {
        left[part] = load(heaps->words + part * LANES);
    }
    uint32_t begin = 0;
    bool any_left = any_bit(left);
    for (unsigned shift = 0; shift < SHIFTS && any_left; shift++) {
        if (rows->ends[shift] > begin) {
            remove_shifted(left, planes, rows->places + begin, rows->ends[shift] - begin, shift);
            any_left = any_bit(left);
        }
        begin = rows->ends[shift];
    }
    UNROLLED for (size_t part = 0; part < SET_VECTORS; part++) {
        store(heaps->words + part * LANES, left[part]);
    }
    return any_left;
}

KERNEL size_t unite_later_planes(HeapSet *above, const uint8_t *planes, size_t stride,
                                 size_t count) {
    Vector sums[SET_VECTORS] = {0};
    size_t last = 0;
    for (size_t plane = count; plane-- > 0;) {
        UNROLLED for (size_t part = 0; part < SET_VECTORS; part++) {
            store(above[plane].words + part * LANES, sums[part]);
            sums[part] |= load(planes + plane * stride + part * VECTOR);
        }
        if (last == 0 && any_bit(sums)) {
            last = plane;
        }
    }
    return last;
}

KERNEL void mark_pairs(uint8_t *seen, Pairs pairs) {
    enum {
        CHUNK = 128,
        A_VECTOR = VECTOR / sizeof(uint16_t),
    };
    uint16_t options[CHUNK];
    size_t done = 0;
    for (; done + CHUNK <= pairs.count; done += CHUNK) {
        UNROLLED for (size_t index = 0; index < CHUNK; index += A_VECTOR) {
            store(options + index,
                  load(pairs.small + done + index) ^ load(pairs.large + done + index));
        }
        UNROLLED for (size_t index = 0; index < CHUNK; index++) {
            seen[options[index]] = 1;
        }
    }
    for (; done < pairs.count; done++) {
        seen[pairs.small[done] ^ pairs.large[done]] = 1;
    }
}

static const Kernels KERNELS = {
    .scan = KERNEL_SCAN,
    .gather = gather,
    .join_bands = join_bands,
    .remove_rows = remove_rows,
    .unite_later_planes = unite_later_planes,
    .mark_pairs = mark_pairs,
    .sift_pairs = KERNEL_SIFT,
};

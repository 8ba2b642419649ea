#include "theory/heap/code/code.h"

#include <string.h>

enum {
    SHAPE_BITS = 3,
    TAKE_ONLY = 3, // The digit of a subtraction game: leave one heap or none.
};

Sizes digit_sizes(const Digit *digit, size_t count) {
    size_t place = count < CODE_MANY_HEAPS ? count : CODE_MANY_HEAPS;
    unsigned shape = 0;
    for (unsigned bit = 0; bit < SHAPE_BITS; bit++) {
        shape |= (unsigned)(digit->bits[bit] >> place & 1) << bit;
    }
    return (Sizes)shape;
}

void digit_allow(Digit *digit, int count, Sizes shape) {
    if (count < 2) {
        shape = SIZES_ANY;
    } else if (count == 2 && shape == SIZES_UNEQUAL) {
        shape = SIZES_DISTINCT;
    }
    for (unsigned bit = 0; bit < SHAPE_BITS; bit++) {
        digit->bits[bit] |= (uint64_t)((unsigned)shape >> bit & 1) << count;
    }
}

Digit digit_plain(uint64_t counts) {
    _Static_assert(SIZES_ANY == 1, "the first word alone must spell SIZES_ANY");
    return (Digit){{counts, 0, 0}};
}

bool digit_equals(const Digit *a, const Digit *b) {
    return memcmp(a->bits, b->bits, sizeof a->bits) == 0;
}

bool digit_is_zero(const Digit *digit) {
    return digit_equals(digit, &(Digit){{0}});
}

Status code_allow_all(Budget *budget, Code *code) {
    return ARRAY_PUSH(budget, code->tail, digit_plain(TAKE_ONLY));
}

Status code_list_amount(Budget *budget, Code *code, int64_t amount) {
    Term term = {amount, digit_plain(code->tail.count == 0 ? TAKE_ONLY : 0)};
    return ARRAY_PUSH(budget, code->terms, term);
}

void code_free(Budget *budget, Code *code) {
    ARRAY_FREE(budget, code->terms);
    ARRAY_FREE(budget, code->tail);
}

Digit code_digit(const Code *code, int64_t amount) {
    size_t low = 0;
    size_t high = code->terms.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (code->terms.items[middle].amount < amount) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low < code->terms.count && code->terms.items[low].amount == amount) {
        return code->terms.items[low].digit;
    }
    if (amount == 0 || code->tail.count == 0) {
        return digit_plain(0);
    }
    return code->tail.items[(uint64_t)amount % code->tail.count];
}

static void raise_to(int *most, int count) {
    if (*most < count) {
        *most = count;
    }
}

static bool takes_only(const Digit *digit) {
    Digit wanted = digit_plain(TAKE_ONLY);
    return digit_equals(digit, &wanted);
}

static void summarise_digit(CodeSummary *summary, const Digit *digit) {
    if (takes_only(digit)) {
        return; // Spares a long subtraction set the loop.
    }
    for (int count = 2; count <= CODE_MANY_HEAPS; count++) {
        Sizes shape = digit_sizes(digit, (size_t)count);
        if (shape != SIZES_NONE) {
            raise_to(&summary->most_heaps, count);
            raise_to(&summary->most_with_sizes[shape], count);
        }
        if (shape != digit_sizes(digit, (size_t)count - 1)) {
            raise_to(&summary->uniform_from, count);
        }
    }
}

CodeSummary code_summarise(const Code *code) {
    CodeSummary summary = {
        .most_heaps = 1,
        .uniform_from = 3,
        .is_subtraction = code->tail.count == 0,
        .is_all_but = code->tail.count == 1 && takes_only(&code->tail.items[0]),
    };
    for (size_t index = 0; index < code->terms.count; index++) {
        const Term *term = &code->terms.items[index];
        summary.last_amount = term->amount;
        summary.is_subtraction = summary.is_subtraction && takes_only(&term->digit);
        summary.is_all_but = summary.is_all_but && digit_is_zero(&term->digit);
        summarise_digit(&summary, &term->digit);
    }
    for (size_t index = 0; index < code->tail.count; index++) {
        summarise_digit(&summary, &code->tail.items[index]);
    }
    return summary;
}

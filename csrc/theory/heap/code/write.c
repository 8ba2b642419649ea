// Checkpoints compare these texts, so a change of spelling needs a new version of their format.
#include <inttypes.h>
#include <stdio.h>

#include "theory/heap/code/code.h"

enum {
    LETTER_COUNTS = 5 // One character, up to V, can allow the counts below this.
};

static const char *const SUFFIXES[] = {
    [SIZES_NONE] = "",     [SIZES_ANY] = "",    [SIZES_DISTINCT] = "!",
    [SIZES_UNEQUAL] = "?", [SIZES_EQUAL] = "=",
};

static Status put(Budget *budget, ByteArray *text, const char *piece) {
    for (; *piece != '\0'; piece++) {
        TRY(ARRAY_PUSH(budget, *text, (uint8_t)*piece));
    }
    return STATUS_OK;
}

static Status put_number(Budget *budget, ByteArray *text, int64_t number) {
    char piece[24];
    (void)snprintf(piece, sizeof piece, "%" PRId64, number);
    return put(budget, text, piece);
}

// Whether the last count's suffix, written once after the digit, spells all of it.
static bool has_one_suffix(const Digit *digit, Sizes suffix) {
    Digit spelled = digit_plain(0);
    for (int count = 0; count <= CODE_MANY_HEAPS; count++) {
        if (digit_sizes(digit, (size_t)count) != SIZES_NONE) {
            digit_allow(&spelled, count, suffix);
        }
    }
    return digit_equals(digit, &spelled);
}

// The last count that must be written: all later ones are not allowed, or follow from a "+".
static size_t last_count(const Digit *digit) {
    Sizes many = digit_sizes(digit, CODE_MANY_HEAPS);
    Digit uniform = digit_plain(0);
    for (int count = 0; many != SIZES_NONE && count <= CODE_MANY_HEAPS; count++) {
        digit_allow(&uniform, count, many);
    }
    size_t last = CODE_MANY_HEAPS;
    while (last > 0 && digit_sizes(digit, last - 1) == digit_sizes(&uniform, last - 1)) {
        last--;
    }
    return many == SIZES_NONE && last > 0 ? last - 1 : last;
}

static Status put_digit(Budget *budget, ByteArray *text, const Digit *digit) {
    size_t last = last_count(digit);
    bool or_more = digit_sizes(digit, CODE_MANY_HEAPS) != SIZES_NONE;
    Sizes suffix = digit_sizes(digit, or_more ? CODE_MANY_HEAPS : last);
    bool is_shared = has_one_suffix(digit, suffix);
    if (is_shared && !or_more && last < LETTER_COUNTS) {
        uint64_t counts = digit->bits[0] | digit->bits[1] | digit->bits[2];
        TRY(ARRAY_PUSH(budget, *text, (uint8_t) "0123456789ABCDEFGHIJKLMNOPQRSTUV"[counts]));
        return put(budget, text, SUFFIXES[suffix]);
    }
    const char *separator = "{";
    for (size_t count = 0; count <= last; count++) {
        Sizes shape = digit_sizes(digit, count);
        if (shape != SIZES_NONE) {
            TRY(put(budget, text, separator));
            TRY(put_number(budget, text, (int64_t)count));
            TRY(put(budget, text, is_shared ? "" : SUFFIXES[shape]));
            separator = ",";
        }
    }
    TRY(put(budget, text, or_more ? "+}" : "}"));
    return put(budget, text, is_shared ? SUFFIXES[suffix] : "");
}

static Status put_digits(Budget *budget, ByteArray *text, const Code *code, int64_t first,
                         int64_t last) {
    for (int64_t amount = first; amount <= last; amount++) {
        Digit digit = code_digit(code, amount);
        TRY(put_digit(budget, text, &digit));
        TRY(budget_spend(budget, 400));
    }
    return STATUS_OK;
}

Status code_write(Budget *budget, const Code *code, ByteArray *text) {
    int64_t last = code_summarise(code).last_amount;
    TRY(put_digits(budget, text, code, 0, 0));
    TRY(put(budget, text, "."));
    if (code->tail.count == 0) {
        return put_digits(budget, text, code, 1, last > 0 ? last : 1);
    }
    TRY(put_digits(budget, text, code, 1, last));
    TRY(put(budget, text, "["));
    TRY(put_digits(budget, text, code, last + 1, last + (int64_t)code->tail.count));
    return put(budget, text, "]");
}

Status code_write_rules(Budget *budget, const Code *code, size_t count, ByteArray *text) {
    CodeSummary summary = code_summarise(code);
    if (!summary.is_subtraction && !summary.is_all_but) {
        return code_write(budget, code, text);
    }
    TRY(put(budget, text, summary.is_all_but ? "all_but{" : "subtraction{"));
    for (size_t index = 0; index < code->terms.count; index++) {
        int64_t amount = code->terms.items[index].amount;
        if (code->is_endless && (uint64_t)amount >= count) {
            break;
        }
        TRY(put_number(budget, text, amount));
        TRY(put(budget, text, code->is_endless || index + 1 < code->terms.count ? "," : ""));
    }
    return put(budget, text, code->is_endless ? "...}" : "}");
}

// code  = [digit] "." {digit} ["[" digit {digit} "]"]
// digit = (0-9 | A-V | "*" | "&" number ";" | "{" count {"," count} ["+"] "}") [suffix]
// count = number [suffix]
#include <stdio.h>

#include "theory/heap/code/code.h"

enum {
    END = -1,
    QUOTED_LENGTH = 60,
    LETTER_DIGITS = 22, // A to V.
};

typedef struct {
    Budget *budget;
    const char *text;
    size_t length;
    size_t at;
    ARRAY(Digit) digits; // By amount.
    size_t tail_start;   // The amount at which the brackets open; 0 without them.
} Parser;

static int peek(const Parser *parser) {
    return parser->at < parser->length ? (unsigned char)parser->text[parser->at] : END;
}

static bool accept(Parser *parser, int character) {
    bool found = peek(parser) == character;
    parser->at += found;
    return found;
}

static bool is_printable(int character) {
    return character >= ' ' && character <= '~';
}

static Status refuse(const Parser *parser, const char *reason) {
    char quoted[QUOTED_LENGTH + 1] = {0};
    for (size_t at = 0; at < parser->length && at < QUOTED_LENGTH; at++) {
        quoted[at] = (char)(is_printable(parser->text[at]) ? parser->text[at] : '?');
    }
    char found[24] = "the end";
    if (peek(parser) != END) {
        (void)snprintf(found, sizeof found, is_printable(peek(parser)) ? "'%c'" : "byte %d",
                       peek(parser));
    }
    return BUDGET_FAIL(parser->budget, STATUS_ARGUMENT,
                       "malformed code \"%s%s\" at character %zu (%s): %s", quoted,
                       parser->length > QUOTED_LENGTH ? "..." : "", parser->at + 1, found, reason);
}

static Sizes parse_suffix(Parser *parser) {
    if (accept(parser, '!')) {
        return SIZES_DISTINCT;
    }
    if (accept(parser, '?')) {
        return SIZES_UNEQUAL;
    }
    return accept(parser, '=') ? SIZES_EQUAL : SIZES_ANY;
}

static bool is_numeral(int character) {
    return character >= '0' && character <= '9';
}

static Status parse_number(Parser *parser, uint64_t most, const char *too_large, uint64_t *number) {
    size_t start = parser->at;
    if (!is_numeral(peek(parser))) {
        return refuse(parser, "expected a number");
    }
    for (*number = 0; is_numeral(peek(parser)); parser->at++) {
        uint64_t numeral = (uint64_t)(peek(parser) - '0');
        if (*number > (most - numeral) / 10) {
            parser->at = start;
            return refuse(parser, too_large);
        }
        *number = *number * 10 + numeral;
    }
    return STATUS_OK;
}

// After the opening brace. Fills in the suffix of each listed count.
static Status parse_counts(Parser *parser, Sizes *shapes) {
    uint64_t largest = 0;
    do {
        size_t start = parser->at;
        uint64_t count = 0;
        TRY(parse_number(parser, CODE_MANY_HEAPS - 1, "a count of heaps may be at most 62",
                         &count));
        Sizes shape = parse_suffix(parser);
        if (shapes[count] != SIZES_NONE && shapes[count] != shape) {
            parser->at = start;
            return refuse(parser, "this count is listed already, with another suffix");
        }
        shapes[count] = shape;
        largest = count > largest ? count : largest;
    } while (accept(parser, ','));
    bool or_more = accept(parser, '+');
    for (uint64_t count = largest + 1; or_more && count <= CODE_MANY_HEAPS; count++) {
        shapes[count] = shapes[largest];
    }
    if (!accept(parser, '}')) {
        return refuse(parser, or_more ? "expected '}'" : "expected ',', '+' or '}'");
    }
    return STATUS_OK;
}

// A digit that is written as a number, whose bits are the counts.
static Status parse_bits(Parser *parser, uint64_t *bits) {
    int character = peek(parser);
    if (accept(parser, '*')) {
        *bits = UINT64_MAX;
        return STATUS_OK;
    }
    if (accept(parser, '&')) {
        TRY(parse_number(parser, INT64_MAX, "a digit may be at most 2^63 - 1", bits));
        return accept(parser, ';') ? STATUS_OK : refuse(parser, "expected ';'");
    }
    if (is_numeral(character)) {
        *bits = (uint64_t)(character - '0');
    } else if (character >= 'A' && character < 'A' + LETTER_DIGITS) {
        *bits = (uint64_t)(character - 'A') + 10;
    } else if (character >= 'a' && character < 'a' + LETTER_DIGITS) {
        *bits = (uint64_t)(character - 'a') + 10;
    } else {
        return refuse(parser, "expected a digit: 0-9, A-V, or counts of heaps such as {2,3}");
    }
    parser->at++;
    return STATUS_OK;
}

static Status parse_digit(Parser *parser, Digit *digit) {
    Sizes shapes[CODE_MANY_HEAPS + 1] = {SIZES_NONE};
    uint64_t bits = 0;
    TRY(accept(parser, '{') ? parse_counts(parser, shapes) : parse_bits(parser, &bits));
    Sizes suffix = parse_suffix(parser);
    *digit = digit_plain(0);
    for (int count = 0; count <= CODE_MANY_HEAPS; count++) {
        if ((bits >> count & 1) != 0 || shapes[count] == SIZES_ANY) {
            digit_allow(digit, count, suffix);
        } else if (shapes[count] != SIZES_NONE && suffix != SIZES_ANY) {
            parser->at--;
            return refuse(parser, "a count inside the braces has a suffix already");
        } else if (shapes[count] != SIZES_NONE) {
            digit_allow(digit, count, shapes[count]);
        }
    }
    return budget_spend(parser->budget, 200);
}

static Status push_digit(Parser *parser) {
    Digit digit;
    TRY(parse_digit(parser, &digit));
    return ARRAY_PUSH(parser->budget, parser->digits, digit);
}

// The digit for taking nothing, and the point.
static Status parse_lead(Parser *parser) {
    Digit digit = digit_plain(0);
    size_t start = 0;
    while (peek(parser) != '.') {
        if (peek(parser) == END || !digit_is_zero(&digit)) {
            return refuse(parser, "expected a point, as in \"0.77\", after at most one digit");
        }
        start = parser->at;
        TRY(parse_digit(parser, &digit));
    }
    if (digit_sizes(&digit, 0) != SIZES_NONE || digit_sizes(&digit, 1) != SIZES_NONE) {
        parser->at = start;
        return refuse(parser, "a move that takes nothing must leave two heaps or more, "
                              "or the game would never end");
    }
    parser->at++;
    return ARRAY_PUSH(parser->budget, parser->digits, digit);
}

static Status parse_digits(Parser *parser) {
    TRY(parse_lead(parser));
    if (digit_is_zero(&parser->digits.items[0]) && peek(parser) == END) {
        return refuse(parser, "expected a digit after the point");
    }
    while (peek(parser) != END && peek(parser) != '[') {
        TRY(push_digit(parser));
    }
    if (!accept(parser, '[')) {
        return STATUS_OK;
    }
    parser->tail_start = parser->digits.count;
    do {
        TRY(push_digit(parser));
        if (peek(parser) == END) {
            return refuse(parser, "expected ']'");
        }
    } while (!accept(parser, ']'));
    return peek(parser) == END ? STATUS_OK
                               : refuse(parser, "nothing may follow the repeating tail");
}

static size_t shortest_repeat(const Digit *digits, size_t length) {
    size_t repeat = 1;
    for (; repeat < length; repeat++) {
        bool repeats = length % repeat == 0;
        for (size_t index = repeat; repeats && index < length; index++) {
            repeats = digit_equals(&digits[index], &digits[index - repeat]);
        }
        if (repeats) {
            break;
        }
    }
    return repeat;
}

static Status store_tail(const Parser *parser, Code *code) {
    const Digit *digits = parser->digits.items + parser->tail_start;
    size_t length = shortest_repeat(digits, parser->digits.count - parser->tail_start);
    if (length == 1 && digit_is_zero(&digits[0])) {
        return STATUS_OK;
    }
    TRY(ARRAY_RESERVE(parser->budget, code->tail, length));
    for (size_t index = 0; index < length; index++) {
        code->tail.items[(parser->tail_start + index) % length] = digits[index];
    }
    code->tail.count = length;
    return STATUS_OK;
}

static Status parse_code(Parser *parser, Code *code) {
    TRY(parse_digits(parser));
    if (parser->tail_start > 0) {
        TRY(store_tail(parser, code));
    }
    for (size_t amount = 0; amount < parser->digits.count; amount++) {
        Term term = {(int64_t)amount, parser->digits.items[amount]};
        Digit background = code_digit(code, term.amount);
        if (!digit_equals(&term.digit, &background)) {
            TRY(ARRAY_PUSH(parser->budget, code->terms, term));
        }
    }
    return STATUS_OK;
}

Status code_parse(Budget *budget, const char *text, size_t length, Code *code) {
    Parser parser = {.budget = budget, .text = text, .length = length};
    Status status = parse_code(&parser, code);
    ARRAY_FREE(budget, parser.digits);
    return status;
}

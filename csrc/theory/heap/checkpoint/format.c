#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "theory/heap/checkpoint/checkpoint.h"

#define MAGIC "NIMHEAPS"
#define CRC_POLYNOMIAL UINT32_C(0xEDB88320)

enum {
    VERSION = 1,
    MAGIC_SIZE = 8,
    VERSION_AT = 8,
    WIDTH_AT = 12,
    COUNT_AT = 16,
    RULES_SIZE_AT = 24,
    HEADER_SIZE = 32,
    CRC_SIZE = 4,
    WIDEST_VALUE = 4,
    BLOCK_SIZE = 1 << 13,
};

// A stream, and the CRC-32 of what has passed through it.
typedef struct {
    FILE *stream;
    uint32_t remainder;
    uint32_t steps[CRC_SIZE][UINT8_MAX + 1]; // For a byte followed by 0 to 3 more.
} Channel;

static uint64_t load_number(const uint8_t *bytes, size_t size) {
    uint64_t number = 0;
    for (size_t index = 0; index < size; index++) {
        number |= (uint64_t)bytes[index] << 8 * index;
    }
    return number;
}

static void store_number(uint8_t *bytes, size_t size, uint64_t number) {
    for (size_t index = 0; index < size; index++) {
        bytes[index] = (uint8_t)(number >> 8 * index);
    }
}

static void open_channel(Channel *channel, FILE *stream) {
    channel->stream = stream;
    channel->remainder = UINT32_MAX;
    for (uint32_t byte = 0; byte <= UINT8_MAX; byte++) {
        uint32_t remainder = byte;
        for (size_t later = 0; later < CRC_SIZE; later++) {
            for (int bit = 0; bit < 8; bit++) {
                remainder = remainder >> 1 ^ ((remainder & 1) != 0 ? CRC_POLYNOMIAL : 0);
            }
            channel->steps[later][byte] = remainder;
        }
    }
}

static void add_to_crc(Channel *channel, const uint8_t *bytes, size_t size) {
    uint32_t remainder = channel->remainder;
    size_t at = 0;
    for (; at + CRC_SIZE <= size; at += CRC_SIZE) {
        remainder = channel->steps[3][(uint8_t)remainder ^ bytes[at]] ^
                    channel->steps[2][(uint8_t)(remainder >> 8) ^ bytes[at + 1]] ^
                    channel->steps[1][(uint8_t)(remainder >> 16) ^ bytes[at + 2]] ^
                    channel->steps[0][(uint8_t)(remainder >> 24) ^ bytes[at + 3]];
    }
    for (; at < size; at++) {
        remainder = remainder >> 8 ^ channel->steps[0][(uint8_t)remainder ^ bytes[at]];
    }
    channel->remainder = remainder;
}

static bool put_bytes(Channel *channel, const uint8_t *bytes, size_t size) {
    add_to_crc(channel, bytes, size);
    return size == 0 || fwrite(bytes, 1, size, channel->stream) == size;
}

// How many values the next block holds, when `left` remain.
static size_t block_count(size_t left, size_t width) {
    return left < BLOCK_SIZE / width ? left : BLOCK_SIZE / width;
}

bool checkpoint_encode(FILE *stream, const Checkpoint *checkpoint) {
    const Sequence values = *checkpoint->values;
    if (values.width > WIDEST_VALUE) {
        errno = EOVERFLOW;
        return false;
    }
    Channel channel;
    open_channel(&channel, stream);
    uint8_t block[BLOCK_SIZE] = MAGIC;
    store_number(block + VERSION_AT, 4, VERSION);
    store_number(block + WIDTH_AT, 4, values.width);
    store_number(block + COUNT_AT, 8, values.count);
    store_number(block + RULES_SIZE_AT, 8, checkpoint->rules.count);
    bool written = put_bytes(&channel, block, HEADER_SIZE) &&
                   put_bytes(&channel, checkpoint->rules.items, checkpoint->rules.count);
    for (size_t heap = 0; written && heap < values.count;) {
        size_t count = block_count(values.count - heap, values.width);
        for (size_t index = 0; index < count; index++) {
            store_number(block + index * values.width, values.width, sequence_get(&values, heap++));
        }
        written = put_bytes(&channel, block, count * values.width);
    }
    store_number(block, CRC_SIZE, ~channel.remainder);
    return written && put_bytes(&channel, block, CRC_SIZE);
}

typedef struct {
    Budget *budget;
    const char *path;
    Channel channel;
} Reader;

static Status refuse(const Reader *reader, const char *fault) {
    return BUDGET_FAIL(reader->budget, STATUS_ARGUMENT,
                       "the checkpoint '%s' is %s; it was left alone: remove it, or name another "
                       "file",
                       reader->path, fault);
}

static Status get_bytes(Reader *reader, uint8_t *bytes, size_t size) {
    if (fread(bytes, 1, size, reader->channel.stream) != size) {
        return refuse(reader, ferror(reader->channel.stream) ? "unreadable" : "truncated");
    }
    add_to_crc(&reader->channel, bytes, size);
    return budget_spend(reader->budget, 3 * (int64_t)size);
}

static Status get_header(Reader *reader, uint64_t size, uint8_t *header) {
    size_t magic_size = size < MAGIC_SIZE ? (size_t)size : MAGIC_SIZE;
    if (size == 0) {
        return refuse(reader, "empty: truncated, or never written");
    }
    TRY(get_bytes(reader, header, magic_size));
    if (memcmp(header, MAGIC, magic_size) != 0) {
        return refuse(reader, "damaged, or not a checkpoint at all");
    }
    TRY(get_bytes(reader, header + VERSION_AT, WIDTH_AT - VERSION_AT));
    uint64_t version = load_number(header + VERSION_AT, 4);
    if (version > VERSION) {
        char fault[100];
        (void)snprintf(fault, sizeof fault,
                       "of version %" PRIu64 ", newer than the version %d that this release reads",
                       version, VERSION);
        return refuse(reader, fault);
    }
    if (version == 0) {
        return refuse(reader, "damaged: it has no version");
    }
    return get_bytes(reader, header + WIDTH_AT, HEADER_SIZE - WIDTH_AT);
}

static Status get_values(Reader *reader, size_t width, Checkpoint *checkpoint) {
    if (checkpoint->count > checkpoint->known) {
        uint64_t widest = (uint64_t)1 << 8 * (width - 1);
        TRY(sequence_new(reader->budget, &checkpoint->values));
        TRY(sequence_reserve(reader->budget, checkpoint->values, checkpoint->count, widest));
    }
    Sequence *values = checkpoint->values;
    for (size_t left = checkpoint->count; left > 0;) {
        uint8_t block[BLOCK_SIZE];
        size_t count = block_count(left, width);
        TRY(get_bytes(reader, block, count * width));
        for (size_t index = 0; values != NULL && index < count; index++) {
            sequence_set(values, values->count++, load_number(block + index * width, width));
        }
        left -= count;
    }
    return STATUS_OK;
}

Status checkpoint_decode(Budget *budget, FILE *stream, uint64_t size, const char *path,
                         Checkpoint *checkpoint) {
    Reader reader = {.budget = budget, .path = path};
    open_channel(&reader.channel, stream);
    uint8_t header[HEADER_SIZE];
    TRY(get_header(&reader, size, header));
    uint64_t width = load_number(header + WIDTH_AT, 4);
    uint64_t count = load_number(header + COUNT_AT, 8);
    uint64_t rules_size = load_number(header + RULES_SIZE_AT, 8);
    if ((width != 1 && width != 2 && width != WIDEST_VALUE) || rules_size == 0) {
        return refuse(&reader, "damaged: its header is impossible");
    }
    // Sizes are believed only as far as the file goes, so that damage cannot claim memory.
    uint64_t body = size < HEADER_SIZE + CRC_SIZE ? 0 : size - HEADER_SIZE - CRC_SIZE;
    if (rules_size > body || count > (body - rules_size) / width || body > SIZE_MAX) {
        return refuse(&reader, "truncated or damaged: it is shorter than its header says");
    }
    TRY(ARRAY_RESERVE(budget, checkpoint->rules, (size_t)rules_size));
    TRY(get_bytes(&reader, checkpoint->rules.items, (size_t)rules_size));
    checkpoint->rules.count = (size_t)rules_size;
    checkpoint->count = (size_t)count;
    TRY(get_values(&reader, (size_t)width, checkpoint));
    uint32_t expected = ~reader.channel.remainder;
    uint8_t crc[CRC_SIZE];
    TRY(get_bytes(&reader, crc, CRC_SIZE));
    if (load_number(crc, CRC_SIZE) != expected || fgetc(stream) != EOF) {
        return refuse(&reader, "damaged: its checksum does not match");
    }
    return STATUS_OK;
}

void checkpoint_free(Budget *budget, Checkpoint *checkpoint) {
    ARRAY_FREE(budget, checkpoint->rules);
    sequence_release(budget, checkpoint->values);
    checkpoint->values = NULL;
}

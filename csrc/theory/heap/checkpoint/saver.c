#include "theory/heap/checkpoint/saver.h"

#include <string.h>

#define LEAST_INTERVAL 1.0 // Seconds between saves.
#define STEP_SECONDS 0.25

enum {
    FIRST_STEP = 256,
    WORK_PER_SAVE = 20, // Saving takes at most about one part in this of a run.
    QUOTED_RULES = 80,
};

static int quoted_length(const ByteArray *text) {
    int length = 0;
    while ((size_t)length < text->count && length < QUOTED_RULES && text->items[length] >= ' ' &&
           text->items[length] <= '~') {
        length++;
    }
    return length;
}

static bool has_equal_ending(const ByteArray *a, const ByteArray *b, size_t length) {
    return a->count >= length && b->count >= length &&
           memcmp(a->items + a->count - length, b->items + b->count - length, length) == 0;
}

static Status check_rules(Budget *budget, HeapTable *table, const char *path,
                          const Checkpoint *file, ByteArray *rules) {
    size_t count = file->count;
    TRY(code_write_rules(budget, &table->code, count, rules));
    // The members of an endless set are worth listing only if the file's set is endless too.
    if (table->code.is_endless && has_equal_ending(rules, &file->rules, strlen("...}"))) {
        TRY(table_list_members(budget, table, count));
        rules->count = 0;
        TRY(code_write_rules(budget, &table->code, count, rules));
    }
    if (rules->count == file->rules.count && has_equal_ending(rules, &file->rules, rules->count)) {
        return STATUS_OK;
    }
    return BUDGET_FAIL(budget, STATUS_ARGUMENT,
                       "the checkpoint '%s' belongs to another game: its rules are %.*s, not %.*s; "
                       "it was left alone: name another file",
                       path, quoted_length(&file->rules), (const char *)file->rules.items,
                       quoted_length(rules), (const char *)rules->items);
}

Status saver_start(Budget *budget, Saver *saver, HeapTable *table, const char *path) {
    *saver = (Saver){.path = path, .step = FIRST_STEP};
    if (path == NULL) {
        return STATUS_OK;
    }
    Checkpoint file = {.known = table_count(table)};
    ByteArray rules = {0};
    Status status = checkpoint_claim(budget, path, &saver->claim);
    if (status == STATUS_OK) {
        status = checkpoint_read(budget, path, &file);
    }
    if (status == STATUS_OK && file.rules.count > 0) {
        saver->saved_count = file.count;
        status = check_rules(budget, table, path, &file, &rules);
    }
    if (status == STATUS_OK && file.count > table_count(table)) {
        table_adopt(budget, table, file.values);
    }
    ARRAY_FREE(budget, rules);
    checkpoint_free(budget, &file);
    if (status != STATUS_OK) {
        checkpoint_release(budget, &saver->claim);
    }
    return status;
}

// `earlier` is how the run has gone. The last save must work when a budget has just run out, so it
// uses a copy without limits.
static Status save(Budget *budget, Saver *saver, const HeapTable *table, Status earlier) {
    if (table_count(table) <= saver->saved_count) {
        return earlier;
    }
    Budget unlimited = *budget;
    unlimited.poll = NULL;
    unlimited.reclaim = NULL;
    unlimited.memory_limit = SIZE_MAX;
    double start = budget_clock();
    Checkpoint file = {.values = sequence_retain(table->values)};
    Status status = code_write_rules(&unlimited, &table->code, table_count(table), &file.rules);
    if (status == STATUS_OK) {
        status = checkpoint_write(&unlimited, saver->claim.path, &file);
    }
    checkpoint_free(&unlimited, &file);
    saver->saved_count = table_count(table); // After a failure too: it is not worth a second try.
    double now = budget_clock();
    double interval = WORK_PER_SAVE * (now - start);
    saver->next_save = now + (interval > LEAST_INTERVAL ? interval : LEAST_INTERVAL);
    if (status == STATUS_OK) {
        return earlier;
    }
    if (earlier == STATUS_OK) {
        budget_explain(budget, "%s", unlimited.message);
        budget->system_refused = unlimited.system_refused;
        return status;
    }
    budget_append(budget, "; also, %s", unlimited.message);
    return earlier;
}

Status saver_extend(Budget *budget, Saver *saver, HeapTable *table, size_t count) {
    if (saver->path == NULL) {
        return table_extend(budget, table, count);
    }
    while (table_count(table) < count) {
        size_t left = count - table_count(table);
        bool is_whole_step = left >= saver->step;
        double start = budget_clock();
        TRY(table_extend(budget, table, table_count(table) + (is_whole_step ? saver->step : left)));
        double now = budget_clock();
        if (now - start > 4 * STEP_SECONDS && saver->step > FIRST_STEP) {
            saver->step /= 2;
        } else if (now - start < STEP_SECONDS && is_whole_step) {
            saver->step *= 2;
        }
        // The first step is saved at once, so that a bad path shows before any long work.
        if (now >= saver->next_save) {
            TRY(save(budget, saver, table, STATUS_OK));
        }
    }
    return STATUS_OK;
}

Status saver_finish(Budget *budget, Saver *saver, const HeapTable *table, Status status) {
    if (saver->path != NULL) {
        status = save(budget, saver, table, status);
        checkpoint_release(budget, &saver->claim);
    }
    return status;
}

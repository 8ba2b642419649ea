#include "game/compiled.h"

Status compiled_ensure(Budget *budget, Game *game, size_t length, double seconds) {
    if (!compiled_is_due(budget, game, length)) {
        return STATUS_OK;
    }
    game->learnt.is_compiling = true;
    Status status = game->rules->compile(budget, game, length, seconds);
    game->learnt.is_compiling = false;
    return status;
}

void compiled_drop_long_runs(Budget *budget, Game *game, uint64_t owner) {
    for (size_t length = 0; game->compiled != NULL && length <= PROGRAM_LONGEST_STATE; length++) {
        Compilation *compilation = game->compiled->of_length[length];
        if (compilation != NULL) {
            long_runs_drop(budget, &compilation->long_runs, owner);
        }
    }
}

void compilation_free(Budget *budget, Compilation *compilation) {
    while (compilation->long_runs != NULL) {
        long_runs_drop(budget, &compilation->long_runs, compilation->long_runs->owner);
    }
    for (size_t role = 0; role < ROLE_COUNT; role++) {
        machine_free(budget, &compilation->machines[role]);
        program_free(budget, &compilation->programs[role]);
    }
    ARRAY_FREE(budget, compilation->directions);
}

static void release(Budget *budget, Compilation *compilation) {
    if (compilation != NULL) {
        compilation_free(budget, compilation);
        budget_free(budget, compilation, 1, sizeof *compilation);
    }
}

static Status prepare(Budget *budget, const Rules *rules, Compilation *compilation) {
    const bool is_needed[ROLE_COUNT] = {
        [ROLE_RULE] = true,
        [ROLE_SIMPLIFY] = rules->simplify != NULL,
        [ROLE_RESULT] = rules->result != NULL,
        [ROLE_HORIZON] = rules->horizon != NULL,
    };
    compilation->is_whole = true;
    for (size_t role = 0; role < ROLE_COUNT; role++) {
        const Program *program = &compilation->programs[role];
        if (program->code.count > 0) {
            TRY(machine_init(budget, &compilation->machines[role], program, 1));
        } else if (is_needed[role]) {
            compilation->is_whole = false;
        }
    }
    const Program *rule = &compilation->programs[ROLE_RULE];
    compilation->splits =
        program_splits(rule) || program_splits(&compilation->programs[ROLE_SIMPLIFY]);
    compilation->has_bulk = program_has_bulk(rule);
    return STATUS_OK;
}

Status compiled_adopt(Budget *budget, Game *game, size_t length, Compilation *made) {
    TRY(game_check_alive(budget, game));
    if (game->compiled == NULL) {
        game->compiled = budget_allocate_zeroed(budget, 1, sizeof *game->compiled);
    }
    if (game->compiled != NULL && game->compiled->of_length[length] != NULL) {
        return STATUS_OK;
    }
    Compilation *own = game->compiled == NULL ? NULL : budget_allocate(budget, 1, sizeof *own);
    if (own == NULL) {
        return STATUS_MEMORY;
    }
    *own = *made;
    *made = (Compilation){0};
    Status status = prepare(budget, game->rules, own);
    if (status != STATUS_OK) {
        release(budget, own);
        return status;
    }
    game->compiled->of_length[length] = own;
    // Each length of state must earn its own programs.
    game->learnt.host_seconds = 0;
    game->learnt.seconds_tried = 0;
    return STATUS_OK;
}

void compiled_free(Budget *budget, Game *game) {
    if (game->compiled == NULL) {
        return;
    }
    for (size_t length = 0; length <= PROGRAM_LONGEST_STATE; length++) {
        release(budget, game->compiled->of_length[length]);
    }
    budget_free(budget, game->compiled, 1, sizeof *game->compiled);
    game->compiled = NULL;
}

#include "position/table.h"

#include "solve/plan.h"

Status table_fill(Search *search, Table table, Sequence *values) {
    Budget *budget = search->budget;
    TRY(game_check_summable(budget, table.game));
    size_t count = table.rows > SIZE_MAX / table.columns ? SIZE_MAX : table.rows * table.columns;
    TRY(sequence_reserve(budget, values, count, 0));
    size_t length = table.game->shape == SHAPE_HEAP ? 1 : 2;
    for (uint64_t row = 0; row < table.rows; row++) {
        for (uint64_t column = 0; column < table.columns; column++) {
            const int64_t words[] = {(int64_t)row, (int64_t)column};
            uint64_t value = 0;
            budget->progress = (Progress){"values", values->count, count};
            TRY(verdict_state_value(search, table.game, (State){words, length}, table.misere,
                                    &value));
            if (value > INT64_MAX) {
                return BUDGET_FAIL(budget, STATUS_REFUSED, "a nim-value is larger than 2^63 - 1");
            }
            TRY(sequence_append(budget, values, value));
        }
    }
    return STATUS_OK;
}

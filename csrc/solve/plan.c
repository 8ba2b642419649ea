#include "solve/plan.h"

#include "game/blame.h"
#include "game/move_cursor.h"
#include "solve/misere_sums.h"
#include "solve/prospect.h"
#include "solve/search/genus.h"
#include "solve/search/pieces.h"
#include "solve/search/tameness.h"

enum {
    // Up to this heap, finding out whether a game is tame costs less than its quotient may.
    SMALL_HEAP = 2048,
    MOST_MOVES_TRIED = 1 << 20,
};

Status plan_require(Budget *budget, Answer answer) {
    if (answer.known) {
        return STATUS_OK;
    }
    return BUDGET_FAIL(budget, STATUS_HORIZON,
                       "the answer depends on a state at the game's horizon; move the horizon "
                       "further out");
}

static Subject subject_of(Position position, size_t index) {
    Sum sum = position.sum;
    return (Subject){sum.parts[index].game, sum_state(sum, index), position.misere};
}

// ---- What a search need not search ----

static Answer answer_by_tameness(Question question, Answer tameness) {
    if (!tameness.known || tameness.value == TAMENESS_WILD) {
        return ANSWER_UNKNOWN;
    }
    Answer value = ANSWER_ON(tameness_misere_value(tameness.value), tameness.grounds);
    return question == QUESTION_MISERE_VALUE ? value : outcome_of_value(value);
}

static Status answer_by_theory(Search *search, Question question, Subject subject, Answer *answer) {
    if (question_is_value(question)) {
        return consult(search, subject, TOPIC_VALUE, answer);
    }
    TRY(consult_outcome(search, subject, answer));
    *answer = answer->value == OUTCOME_D ? ANSWER_UNKNOWN : *answer;
    return STATUS_OK;
}

// Whether the rules alone answer the question, by a search that a table can stand in for.
static bool suits_table(const Search *search, const Game *game, Question question) {
    bool misere = question_is_misere(question);
    for (Theory *const *next = game->theories; *next != NULL; next++) {
        const Theory *theory = *next;
        bool answers = consult_admits(search, theory, misere) &&
                       (theory->value != NULL || theory->losing != NULL);
        bool is_tame = misere && consult_admits(search, theory, true) && theory->fickle != NULL;
        if ((answers || is_tame) && !theory->is_recognised) {
            return false;
        }
    }
    return game->rules->compile != NULL && !game_is_loopy(game) &&
           (game->rules->has_misere || !misere) &&
           (game->rules->summable || !question_is_value(question));
}

Status plan_prepare(Search *search, Game *game, uint64_t heap) {
    Budget *budget = search->budget;
    if (game->rules->recognise == NULL || heap < PLAN_LEAST_RECOGNISED_HEAP ||
        game->learnt.has_tried_recognising || !budget->compiles || budget->is_metered ||
        search->stack.is_filling) {
        return STATUS_OK;
    }
    TRY(game->rules->recognise(budget, game));
    game->learnt.has_tried_recognising = true;
    return STATUS_OK;
}

static Status shortcut_by_theory(Search *search, Question question, Subject subject,
                                 Answer *answer) {
    if (subject.game->theories[0] == NULL) {
        return STATUS_OK;
    }
    TRY(answer_by_theory(search, question, subject, answer));
    if (!answer->known && subject.misere) {
        TRY(misere_declared_tameness(search, subject.game, subject.state, answer));
        *answer = answer_by_tameness(question, *answer);
    }
    return STATUS_OK;
}

// The frames that the plain search has open would go on asking for every value.
static Status shortcut_by_pieces(Search *search, Question question, Game *game, State state,
                                 Answer *answer) {
    const Stack *stack = &search->stack;
    if (stack->frames.count > 0 && stack->frames.items[0].game == game &&
        stack->frames.items[0].question <= QUESTION_OUTCOME && !search->starts_again) {
        search->starts_again = true;
        return BUDGET_FAIL(search->budget, STATUS_UNSOLVED, "the search starts again");
    }
    return pieces_solve(search, question, game, state, answer);
}

static Status shortcut_state(Search *search, Question question, Game *game, State state,
                             Answer *answer) {
    bool misere = question_is_misere(question);
    if (question == QUESTION_TAMENESS) {
        return misere_declared_tameness(search, game, state, answer);
    }
    if (question_is_outcome(question)) {
        Question value = misere ? QUESTION_MISERE_VALUE : QUESTION_VALUE;
        const Memo *values = memo_find(game, value, search->stack.bare);
        if (values != NULL) {
            *answer = outcome_of_value(recall_answer(memo_recall(values, state)));
        }
    } else if (!question_is_value(question)) {
        return STATUS_OK;
    }
    if (answer->known || search->stack.is_filling) {
        return STATUS_OK;
    }
    TRY(prospect_poll(search, question, game, state));
    if (game->rules->shape == SHAPE_HEAP) {
        TRY(plan_prepare(search, game, (uint64_t)state.words[0]));
    }
    TRY(shortcut_by_theory(search, question, (Subject){game, state, misere}, answer));
    if (!answer->known && pieces_suit(search, game, question)) {
        return shortcut_by_pieces(search, question, game, state, answer);
    }
    if (answer->known || game->compiled == NULL || !suits_table(search, game, question)) {
        return STATUS_OK;
    }
    return fill_offer((Filling){search, game, question}, state, answer);
}

// Whether the components' tameness is likely to be found quickly.
static bool tameness_comes_first(const Search *search, Sum sum) {
    for (size_t index = 0; index < sum.count; index++) {
        const Game *game = sum.parts[index].game;
        bool is_small =
            game->rules->shape == SHAPE_HEAP && sum_state(sum, index).words[0] <= SMALL_HEAP;
        if (!(is_small && sum.count > 1) &&
            consult_find(search, game, true, TOPIC_FICKLE) == NULL) {
            return false;
        }
    }
    return true;
}

static Status try_tameness(Search *search, Question question, Sum sum, Verdict *verdict) {
    Answer tameness = ANSWER_UNKNOWN;
    TRY(misere_tameness(search, sum, &tameness));
    verdict->answer = answer_by_tameness(question, tameness);
    verdict->method = METHOD_TAMENESS;
    return STATUS_OK;
}

// With `values`, it lists those of QUESTION_MISERE_VALUE or QUESTION_GENUS, and answers the first.
static Status try_quotient(Search *search, Question question, Sum sum, IntegerArray *values,
                           Verdict *verdict) {
    IntegerArray heaps = {0};
    Game *game = NULL;
    Status status = search->stack.bare ? STATUS_OK : misere_heaps(search, sum, &heaps, &game);
    bool applies = status == STATUS_OK && game != NULL && game->rules->horizon == NULL;
    Theory *theory = applies ? consult_find(search, game, true, TOPIC_SUM_OUTCOME) : NULL;
    State state = {heaps.items, heaps.count};
    Answer *answer = &verdict->answer;
    verdict->method = METHOD_QUOTIENT;
    if (theory != NULL && question == QUESTION_MISERE_OUTCOME) {
        status = consult(search, (Subject){game, state, true}, TOPIC_SUM_OUTCOME, answer);
    } else if (theory != NULL && theory->sum_values != NULL && values != NULL) {
        bool wants_all = question == QUESTION_GENUS;
        status = theory->sum_values(search->budget, theory, game, state, wants_all, values, answer);
        answer->value = answer->known ? (uint64_t)values->items[0] : 0;
    }
    ARRAY_FREE(search->budget, heaps);
    return status;
}

static Status try_on_simplified(Search *search, Question question, Sum sum, IntegerArray *values,
                                Verdict *verdict) {
    if (sum.count == 1) {
        verdict->method = METHOD_THEORY;
        Subject subject = subject_of((Position){sum, true}, 0);
        TRY(prospect_if_huge(search, question, subject.game, subject.state));
        TRY(answer_by_theory(search, question, subject, &verdict->answer));
    }
    bool tameness_first = tameness_comes_first(search, sum);
    if (!verdict->answer.known && tameness_first) {
        TRY(try_tameness(search, question, sum, verdict));
    }
    if (!verdict->answer.known && (question == QUESTION_MISERE_OUTCOME || values != NULL)) {
        TRY(try_quotient(search, question, sum, values, verdict));
    }
    if (!verdict->answer.known && !tameness_first && sum.count > 1) {
        TRY(try_tameness(search, question, sum, verdict));
    }
    return STATUS_OK;
}

// The theorems that spare a misère sum the search of all its components together. A quotient
// that gives values is dear, so it is tried only for the position that was asked about.
static Status try_misere_theorems(Search *search, Question question, Sum sum, bool is_asked,
                                  Verdict *verdict) {
    SumBuffer simplified = {0};
    IntegerArray values = {0};
    Status status = misere_simplify(search->budget, sum, &simplified);
    if (status == STATUS_OK) {
        status = try_on_simplified(search, question, sum_buffer_view(&simplified),
                                   is_asked ? &values : NULL, verdict);
    }
    ARRAY_FREE(search->budget, values);
    sum_buffer_free(search->budget, &simplified);
    return status;
}

static Status shortcut_misere_sum(Search *search, Question question, Sum sum, Answer *answer) {
    Verdict verdict = {0};
    TRY(try_misere_theorems(search, question, sum, false, &verdict));
    *answer = verdict.answer;
    return STATUS_OK;
}

void plan_begin(Search *search, Solver *solver, bool bare) {
    static const Shortcuts SHORTCUTS = {shortcut_state, shortcut_misere_sum};
    search_begin(search, solver, &SHORTCUTS, bare);
}

// ---- A position as a whole ----

// STATUS_LOOPY leaves the position to the graph. `lone` is as from sum_find_lone.
static Status solve_without_cycles(Search *search, Question question, Sum sum, size_t lone,
                                   Verdict *verdict) {
    if (sum_is_loopy(sum)) {
        return STATUS_LOOPY;
    }
    if (question == QUESTION_MISERE_OUTCOME || question == QUESTION_MISERE_VALUE) {
        TRY(try_misere_theorems(search, question, sum, true, verdict));
        if (verdict->answer.known) {
            return STATUS_OK;
        }
    }
    verdict->method = METHOD_SEARCH;
    if (lone == sum.count) {
        return search_joined(search, question, sum, &verdict->answer);
    }
    Game *game = sum.parts[lone].game;
    return prospect_search(search, question, game, sum_state(sum, lone), &verdict->answer);
}

// ---- Outcomes ----

static Status try_each_move(Search *search, MoveCursor *moves, bool misere, Answer *outcome) {
    for (uint64_t tried = 0; tried < MOST_MOVES_TRIED; tried++, cursor_pop(moves)) {
        bool has_move = false;
        TRY(cursor_peek(search->budget, moves, &has_move));
        if (!has_move) {
            return STATUS_OK;
        }
        Verdict after = {0};
        TRY(plan_losing(search, (Position){moves->move, misere}, &after));
        if (!after.answer.known) {
            break;
        }
        outcome->grounds = grounds_weaker(outcome->grounds, after.answer.grounds);
        if (after.answer.value == OUTCOME_P) {
            outcome->value = OUTCOME_N;
            return STATUS_OK;
        }
    }
    *outcome = ANSWER_UNKNOWN;
    return STATUS_OK;
}

// A component that is not P is N if it has a move to a P-position, and else D.
static Status tell_win_from_draw(Search *search, Position position, size_t lone, Answer *outcome) {
    Subject subject = subject_of(position, lone);
    bool has_moves = false;
    TRY(game_has_moves(search->budget, subject.game, subject.state, &has_moves));
    if (!has_moves) {
        return game_result(search->budget, subject.game, subject.state, subject.misere, outcome);
    }
    MoveCursor moves = {0};
    cursor_start(search->budget, &moves, subject.game, subject.state, subject.misere);
    // A `reach` may itself ask for outcomes, and must not then be asked in turn.
    if (search->solver->searches == 1) {
        moves.theory = plan_reach(search, position, METHOD_THEORY, lone, true, 0);
    }
    moves.goal.state = subject.state;
    Status status = try_each_move(search, &moves, subject.misere, outcome);
    cursor_free(search->budget, &moves);
    return status;
}

// The search asks the theories too, but it cannot use "not P" where there may be draws.
static bool theory_comes_first(const Search *search, Subject subject) {
    return game_is_loopy(subject.game) ||
           consult_find(search, subject.game, subject.misere, TOPIC_LOSING) != NULL;
}

static Status find_outcome(Search *search, Position position, bool tells_draws, Verdict *verdict) {
    Sum sum = position.sum;
    size_t lone = 0;
    *verdict = (Verdict){.method = METHOD_THEORY};
    TRY(sum_find_lone(search->budget, sum, &lone));
    if (lone < sum.count && theory_comes_first(search, subject_of(position, lone))) {
        TRY(consult_outcome(search, subject_of(position, lone), &verdict->answer));
        if (tells_draws && verdict->answer.value == OUTCOME_D) {
            TRY(tell_win_from_draw(search, position, lone, &verdict->answer));
        }
        if (verdict->answer.known) {
            return STATUS_OK;
        }
    }
    if (lone == sum.count && !position.misere) {
        verdict->method = METHOD_VALUES;
        TRY(total_of_sum(search, sum, &verdict->total));
        TRY(total_outcome(search, sum, &verdict->total, &verdict->answer));
        if (verdict->answer.known || !sum_is_loopy(sum)) {
            return STATUS_OK;
        }
    }
    Question question = position.misere ? QUESTION_MISERE_OUTCOME : QUESTION_OUTCOME;
    Status status = solve_without_cycles(search, question, sum, lone, verdict);
    if (status != STATUS_LOOPY) {
        return status;
    }
    Node node = {0};
    TRY(solver_solve_graph(search->solver, position, GRAPH_OUTCOME, &node));
    bool is_undecided = (node.marks & MARK_UNDECIDED) != 0;
    verdict->answer = is_undecided ? ANSWER_UNKNOWN : ANSWER_ON(node.outcome, node.grounds);
    verdict->method = METHOD_GRAPH;
    return STATUS_OK;
}

Status plan_outcome(Search *search, Position position, Verdict *verdict) {
    return find_outcome(search, position, true, verdict);
}

Status plan_losing(Search *search, Position position, Verdict *verdict) {
    return find_outcome(search, position, false, verdict);
}

Status plan_grounds_of_part(Search *search, Position position, const Verdict *verdict, size_t index,
                            Grounds *grounds) {
    Sum part = sum_slice(position.sum, index, 1);
    *grounds = verdict->answer.grounds;
    if (verdict->method == METHOD_VALUES) {
        Total total = {0};
        TRY(total_of_sum(search, part, &total));
        *grounds = total.unvalued == 0 ? total.grounds : *grounds;
    } else if (verdict->method == METHOD_TAMENESS) {
        Answer tameness = ANSWER_UNKNOWN;
        TRY(misere_tameness(search, part, &tameness));
        *grounds = tameness.grounds;
    }
    return STATUS_OK;
}

// ---- Nim-values, remoteness and genus ----

static Status refuse_infinite(Budget *budget, Sum sum, bool is_undecided) {
    TRY(plan_require(budget, is_undecided ? ANSWER_UNKNOWN : ANSWER(0)));
    budget_explain(budget,
                   "the nim-value is not finite, because play can be drawn out forever; ask "
                   "for the outcome");
    blame_position(budget, sum);
    return STATUS_UNSOLVED;
}

static Status value_by_graph(Search *search, Position position, Answer *value) {
    Node node = {0};
    TRY(solver_solve_graph(search->solver, position, GRAPH_VALUE, &node));
    if (node.value == NODE_NO_VALUE) {
        return refuse_infinite(search->budget, position.sum, (node.marks & MARK_SEES_HORIZON) != 0);
    }
    *value = ANSWER_ON(node.value, node.grounds);
    return STATUS_OK;
}

static Status value_of_state(Search *search, Subject subject, Answer *value) {
    Question question = subject.misere ? QUESTION_MISERE_VALUE : QUESTION_VALUE;
    if (!game_is_loopy(subject.game)) {
        Status status = prospect_search(search, question, subject.game, subject.state, value);
        if (status != STATUS_LOOPY) {
            return status == STATUS_OK ? plan_require(search->budget, *value) : status;
        }
    }
    TRY(consult(search, subject, TOPIC_VALUE, value));
    Part part = {subject.game, 0, subject.state.length};
    Position position = {{&part, 1, subject.state.words}, subject.misere};
    return value->known ? STATUS_OK : value_by_graph(search, position, value);
}

// Answers only where a theorem on misère sums does, and refuses a position that is hopeless.
static Status try_misere_value(Search *search, Subject subject, Verdict *verdict) {
    Part part = {subject.game, 0, subject.state.length};
    Sum lone = {&part, 1, subject.state.words};
    *verdict = (Verdict){0};
    if (!subject.misere || game_is_loopy(subject.game)) {
        return STATUS_OK;
    }
    Status status = try_misere_theorems(search, QUESTION_MISERE_VALUE, lone, true, verdict);
    return status == STATUS_LOOPY ? STATUS_OK : status;
}

static Status value_of_lone(Search *search, Subject subject, Answer *value) {
    if (consult_find(search, subject.game, subject.misere, TOPIC_LOSING) != NULL) {
        TRY(consult_outcome(search, subject, value));
        if (value->known && value->value == OUTCOME_P) {
            return STATUS_OK;
        }
    }
    Verdict verdict = {0};
    TRY(try_misere_value(search, subject, &verdict));
    *value = verdict.answer;
    return value->known ? STATUS_OK : value_of_state(search, subject, value);
}

Status plan_value(Search *search, Position position, Answer *value) {
    Sum sum = position.sum;
    size_t lone = 0;
    for (size_t index = 0; index < sum.count; index++) {
        TRY(game_check_summable(search->budget, sum.parts[index].game));
    }
    TRY(sum_find_lone(search->budget, sum, &lone));
    if (lone < sum.count) {
        return value_of_lone(search, subject_of(position, lone), value);
    }
    if (!position.misere) {
        Total total = {0};
        TRY(total_of_sum(search, sum, &total));
        *value = ANSWER_ON(total.value, total.grounds);
        return total.unvalued == 0 ? STATUS_OK
                                   : refuse_infinite(search->budget, sum, total.is_undecided);
    }
    Verdict verdict = {0};
    Status status = solve_without_cycles(search, QUESTION_MISERE_VALUE, sum, lone, &verdict);
    if (status == STATUS_LOOPY) {
        return value_by_graph(search, position, value);
    }
    TRY(status);
    *value = verdict.answer;
    return plan_require(search->budget, *value);
}

static bool has_horizon(Sum sum) {
    for (size_t index = 0; index < sum.count; index++) {
        if (sum.parts[index].game->rules->horizon != NULL) {
            return true;
        }
    }
    return false;
}

// A sum has at least the followers of each component.
static Status refuse_if_too_large(const Search *search, Sum sum) {
    for (size_t index = 0; index < sum.count; index++) {
        Game *game = sum.parts[index].game;
        Theory *theory = consult_find(search, game, true, TOPIC_SUM_OUTCOME);
        if (theory != NULL && theory->refuse_search != NULL) {
            TRY(theory->refuse_search(search->budget, theory, game, sum_state(sum, index)));
        }
    }
    return STATUS_OK;
}

Status plan_remoteness(Search *search, Position position, Answer *code) {
    TRY(refuse_if_too_large(search, position.sum));
    // Only the graph can tell that a win is too quick for the horizon to matter.
    if (!has_horizon(position.sum)) {
        Question question = position.misere ? QUESTION_MISERE_REMOTENESS : QUESTION_REMOTENESS;
        Verdict verdict = {0};
        size_t lone = 0;
        TRY(sum_find_lone(search->budget, position.sum, &lone));
        Status status = solve_without_cycles(search, question, position.sum, lone, &verdict);
        if (status != STATUS_LOOPY) {
            *code = verdict.answer;
            return status == STATUS_OK ? plan_require(search->budget, *code) : status;
        }
    }
    Node node = {0};
    TRY(solver_solve_graph(search->solver, position, GRAPH_REMOTENESS, &node));
    uint64_t moves = node.outcome == OUTCOME_D ? 0 : node.distance - 1;
    *code = ANSWER_ON(remoteness_code((Outcome)node.outcome, moves), node.grounds);
    code->known = (node.marks & MARK_UNDECIDED) == 0;
    return plan_require(search->budget, *code);
}

static Status find_genus(Search *search, Sum sum, IntegerArray *genus, Answer *tameness) {
    TRY(misere_tameness(search, sum, tameness));
    TRY(plan_require(search->budget, *tameness));
    if (tameness->value != TAMENESS_WILD) {
        return genus_of_tame(search->budget, tameness->value, genus);
    }
    SumBuffer simplified = {0};
    Verdict verdict = {0};
    Status status = misere_simplify(search->budget, sum, &simplified);
    if (status == STATUS_OK) {
        status =
            try_quotient(search, QUESTION_GENUS, sum_buffer_view(&simplified), genus, &verdict);
    }
    sum_buffer_free(search->budget, &simplified);
    if (status != STATUS_OK || verdict.answer.known) {
        genus_shorten(genus);
        return status;
    }
    Answer number = ANSWER_UNKNOWN;
    TRY(search_joined(search, QUESTION_GENUS, sum, &number));
    TRY(plan_require(search->budget, number));
    const StateTable *genera = &search->solver->joint->genera;
    return state_table_read(search->budget, genera, (StateId)number.value, genus);
}

Status plan_genus(Search *search, Sum sum, IntegerArray *genus, Answer *tameness) {
    Status status = sum_is_loopy(sum) ? STATUS_LOOPY : find_genus(search, sum, genus, tameness);
    if (status == STATUS_LOOPY) {
        return BUDGET_FAIL(search->budget, STATUS_UNSOLVED,
                           "a position of a loopy game has no genus");
    }
    return status;
}

// ---- Moves ----

Theory *plan_reach(const Search *search, Position position, Method method, size_t index,
                   bool is_lone, uint64_t value) {
    bool adds_up = method == METHOD_VALUES || method == METHOD_TAMENESS;
    bool misere = position.misere && !adds_up;
    if (!adds_up && !is_lone && method != METHOD_QUOTIENT) {
        return NULL;
    }
    for (Theory *const *next = position.sum.parts[index].game->theories; *next != NULL; next++) {
        Theory *theory = *next;
        // A theory that knows only who loses can reach only the value 0.
        bool knows_value = value == 0 || theory->value != NULL || theory->losing == NULL;
        bool suits = (theory->sum_outcome != NULL) == (method == METHOD_QUOTIENT) && knows_value;
        if (theory->reach != NULL && suits && consult_admits(search, theory, misere) &&
            !consult_leaves_to_search(theory, sum_state(position.sum, index))) {
            return theory;
        }
    }
    return NULL;
}

// ---- Tables, periods and counts ----

// The module's own theories agree with each other. A user's may be wrong, and is trusted all the
// same, so what stands after it in the list cannot speak for the game as a whole.
static bool overrules(const Theory *theory, bool of_values) {
    bool answers = theory->value != NULL || (!of_values && theory->losing != NULL);
    return answers && grounds_standing(theory->grounds) > STANDING_PROVED;
}

static Theory *find_tabulator(const Search *search, const Game *game, bool misere, bool of_values) {
    for (Theory *const *theory = game->theories; *theory != NULL; theory++) {
        if (!consult_admits(search, *theory, misere)) {
            continue;
        }
        if ((*theory)->tabulate != NULL || overrules(*theory, of_values)) {
            return (*theory)->tabulate != NULL ? *theory : NULL;
        }
    }
    return NULL;
}

// Finds out from the largest heap down whether a quotient helps, so that a hopeless table is
// refused before any long search.
static Status probe_table(Search *search, Table table, bool *by_quotient) {
    *by_quotient = false;
    for (int64_t heap = (int64_t)(table.rows - 1); heap >= 0; heap--) {
        Verdict probe = {0};
        TRY(try_misere_value(search, (Subject){table.game, {&heap, 1}, table.misere}, &probe));
        if (!probe.answer.known || probe.method != METHOD_QUOTIENT) {
            break;
        }
        *by_quotient = true;
    }
    return STATUS_OK;
}

static Status blame_subject(Budget *budget, Subject subject, Status status) {
    Part part = {subject.game, 0, subject.state.length};
    return blame_question(budget, (Sum){&part, 1, subject.state.words}, status);
}

static Status value_for_table(Search *search, Subject subject, Answer *value) {
    return blame_subject(search->budget, subject, value_of_state(search, subject, value));
}

static Sweep sweep_of(Search *search, Game *game, Question question, Region region) {
    return (Sweep){{search, game, question},
                   region,
                   .state_count = region_volume(&region),
                   .is_dense = suits_table(search, game, question)};
}

Status plan_table(Search *search, Table table, Sequence **values, Grounds *grounds) {
    Budget *budget = search->budget;
    Game *game = table.game;
    TRY(game_check_summable(budget, game));
    TRY(plan_prepare(search, game, table.rows - 1));
    Theory *theory = find_tabulator(search, game, table.misere, true);
    if (theory != NULL) {
        size_t count = table.rows > SIZE_MAX ? SIZE_MAX : (size_t)table.rows;
        *grounds = theory->grounds;
        return theory->tabulate(budget, theory, (Extent){count, table.checkpoint}, values);
    }
    Region region = {2, 0, {table.rows, table.columns}};
    bool by_quotient = false;
    if (game->rules->shape == SHAPE_HEAP) {
        int64_t first = table.skips_empty_heap ? 1 : 0;
        region = (Region){1, first, {table.rows - (uint64_t)first}};
        bool fits = table.rows <= SIZE_MAX && budget_has_room(budget, (size_t)table.rows, 1);
        TRY(fits ? probe_table(search, table, &by_quotient) : STATUS_OK);
    }
    Sweep sweep =
        sweep_of(search, game, table.misere ? QUESTION_MISERE_VALUE : QUESTION_VALUE, region);
    sweep.solve = by_quotient ? value_of_lone : value_for_table;
    sweep.is_dense = sweep.is_dense && !by_quotient;
    Status status = sweep_values(&sweep, values);
    *grounds = sweep.grounds;
    return status;
}

static Status outcome_of_state(Search *search, Subject subject, Answer *outcome) {
    Part part = {subject.game, 0, subject.state.length};
    Verdict verdict = {0};
    TRY(plan_losing(search, (Position){{&part, 1, subject.state.words}, subject.misere}, &verdict));
    *outcome = verdict.answer;
    return blame_subject(search->budget, subject, plan_require(search->budget, *outcome));
}

Sweep plan_losing_states(Search *search, Game *game, bool misere, const Selection *selection,
                         double state_count) {
    Region region = {.length = selection->length, .low = INT64_MAX};
    for (size_t axis = 0; axis < region.length; axis++) {
        int64_t low = selection->axes[axis].low;
        region.low = low < region.low ? low : region.low;
    }
    for (size_t axis = 0; axis < region.length; axis++) {
        region.sides[axis] = (uint64_t)selection->axes[axis].high - (uint64_t)region.low + 1;
    }
    Sweep sweep =
        sweep_of(search, game, misere ? QUESTION_MISERE_OUTCOME : QUESTION_OUTCOME, region);
    sweep.selection = selection;
    sweep.state_count = state_count;
    sweep.solve = outcome_of_state;
    return sweep;
}

Theory *plan_period(const Search *search, const Game *game, bool misere, bool of_values) {
    for (Theory *const *next = game->theories; *next != NULL; next++) {
        Theory *theory = *next;
        if (!consult_admits(search, theory, misere)) {
            continue;
        }
        if (theory->period != NULL && !(of_values && theory->period_is_of_outcomes)) {
            return theory;
        }
        if (overrules(theory, of_values)) {
            return NULL;
        }
    }
    return NULL;
}

CountMethod plan_count(const Search *search, const Game *game, bool misere) {
    const Rules *rules = game->rules;
    if (misere || rules->shape != SHAPE_HEAP || !rules->summable || rules->horizon != NULL ||
        game_is_loopy(game)) {
        return COUNT_BY_POSITIONS;
    }
    return find_tabulator(search, game, false, false) != NULL ? COUNT_BY_TABLE : COUNT_BY_HEAPS;
}

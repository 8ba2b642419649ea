#include "solve/loopy/pass.h"

#include "solve/loopy/loopy_values.h"
#include "solve/loopy/retrograde.h"

typedef struct Pass {
    Inbound inbound;
    Retrograde retrograde;
    Valuer valuer;
} Pass;

static Status begin(Budget *budget, Graph *graph, size_t first) {
    if (graph->pass == NULL) {
        Pass *pass = budget_allocate(budget, 1, sizeof *pass);
        if (pass == NULL) {
            return STATUS_MEMORY;
        }
        *pass = (Pass){
            .inbound = {.first = first},
            .retrograde = {.budget = budget, .graph = graph, .inbound = &pass->inbound},
            .valuer = {.budget = budget, .graph = graph, .inbound = &pass->inbound},
        };
        graph->pass = pass;
    }
    return inbound_find(budget, graph, &graph->pass->inbound);
}

static Status end(Budget *budget, Graph *graph, size_t *done, Status status) {
    if (!status_may_go_on(status)) {
        pass_drop(budget, graph);
    }
    *done = status == STATUS_OK ? graph->nodes.count : *done;
    return status;
}

Status pass_find_outcomes(Budget *budget, Graph *graph) {
    Status status = begin(budget, graph, graph->solved);
    status = status == STATUS_OK ? retrograde_solve(&graph->pass->retrograde) : status;
    return end(budget, graph, &graph->solved, status);
}

Status pass_find_values(Budget *budget, Graph *graph) {
    Status status = begin(budget, graph, graph->valued);
    status = status == STATUS_OK ? loopy_values_solve(&graph->pass->valuer) : status;
    return end(budget, graph, &graph->valued, status);
}

void pass_drop(Budget *budget, Graph *graph) {
    Pass *pass = graph->pass;
    if (pass != NULL) {
        inbound_free(budget, &pass->inbound);
        retrograde_free(&pass->retrograde);
        loopy_values_free(&pass->valuer);
        budget_free(budget, pass, 1, sizeof *pass);
        graph->pass = NULL;
    }
}

#include "theory/quotient/monoid.h"

Status monoid_allocate(Budget *budget, Monoid *monoid, size_t order) {
    monoid->order = order;
    monoid->products = budget_allocate(budget, order * order, sizeof(Element));
    return monoid->products == NULL ? STATUS_MEMORY : STATUS_OK;
}

void monoid_free(Budget *budget, Monoid *monoid) {
    budget_free(budget, monoid->products, monoid->order * monoid->order, sizeof(Element));
    *monoid = (Monoid){0};
}

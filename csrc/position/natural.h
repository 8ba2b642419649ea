// Natural numbers of any size, with the few operations that exact counting needs.
#ifndef NIM_POSITION_NATURAL_H
#define NIM_POSITION_NATURAL_H

#include <stdbool.h>

#include "base/array.h"

// Limbs of 32 bits, least first, with no leading zeros. A zeroed Natural is 0.
typedef IndexArray Natural;

Status natural_set(Budget *budget, Natural *number, uint64_t value);
void natural_swap(Natural *left, Natural *right);
bool natural_equal(const Natural *left, const Natural *right);

// These two add a product to `sum`, which must be neither of the factors.
Status natural_add_product(Budget *budget, Natural *sum, const Natural *left, const Natural *right);
Status natural_add_multiple(Budget *budget, Natural *sum, const Natural *number, uint64_t factor);

// Rounds down.
void natural_divide(Natural *number, uint32_t divisor);

// (number >> shift) mod `modulus`, which is from 1 to 2^63.
uint64_t natural_shifted_remainder(const Natural *number, size_t shift, uint64_t modulus);

// Shortens the number to 128 bits, and keeps its remainder modulo `modulus` * 2^64.
void natural_reduce(Natural *number, uint64_t modulus);

#endif

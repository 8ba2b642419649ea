// Proves periods with a saltus in finite hexadecimal codes.
#ifndef NIM_THEORY_HEAP_PERIODS_SALTUS_PROOF_H
#define NIM_THEORY_HEAP_PERIODS_SALTUS_PROOF_H

#include "base/period.h"
#include "theory/heap/code/code.h"

// Leaves `proof` alone unless the first `count` values give one. The code must be finite, without
// suffixes, and leave at most three heaps, and sometimes three.
Status saltus_proof_find(Budget *budget, const Code *code, const Sequence *values, size_t count,
                         Proof *proof);

#endif

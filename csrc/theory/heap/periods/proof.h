// The theorems by which a period that holds on a window of heaps holds for ever.
#ifndef NIM_THEORY_HEAP_PERIODS_PROOF_H
#define NIM_THEORY_HEAP_PERIODS_PROOF_H

#include "base/period.h"
#include "theory/heap/code/code.h"

// Whether some theorem covers these rules, so that it is worth looking for a proof.
bool proof_is_possible(const Code *code, const CodeSummary *summary);

// Looks for a proof in the first `count` values. The rules must pass proof_is_possible.
Status proof_find(Budget *budget, const CodeSummary *summary, const Code *code,
                  const Sequence *values, size_t count, Proof *proof);

#endif

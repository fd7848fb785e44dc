// Runs a program with few processes and small arguments, to find a deadlock or
// a broken annotation. One schedule is enough for each: without wildcards, all
// schedules give each process the same messages and end in the same state.

#ifndef APB_LIB_PROVE_SEARCH_H
#define APB_LIB_PROVE_SEARCH_H

#include "Program.h"

namespace apb::prove {

/// Sets the report's refutation and its counts of runs.
void search(const Program &Whole, Report &Found);

} // namespace apb::prove

#endif

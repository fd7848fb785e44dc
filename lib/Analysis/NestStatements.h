// Divides a nest into the loops and statements of a StaticNest.

#ifndef APB_LIB_ANALYSIS_NESTSTATEMENTS_H
#define APB_LIB_ANALYSIS_NESTSTATEMENTS_H

#include "Accesses.h"
#include "apb/Analysis/StaticNest.h"

namespace apb {

/// Fills in \p Out, but does not keep different objects apart.
bool findStatements(Nest &Model, const Accesses &All, StaticNest &Out);

} // namespace apb

#endif

// An inspection as C.

#ifndef APB_LIB_PLAN_INSPECTIONCODE_H
#define APB_LIB_PLAN_INSPECTIONCODE_H

#include "apb/Plan/Plan.h"
#include "apb/Symbolic/Print.h"

namespace apb {

/// Adds a stage without tests to \p Out, and its variables. \p InParallel lets
/// threads share the work where they can.
void writeInspection(const Inspection &Next, Printer &Text,
                     const WideSpelling &Wide, bool InParallel, Directive &Out);

} // namespace apb

#endif

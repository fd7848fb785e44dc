// Recording a verdict on a warning of some results.

#ifndef APB_REPORT_DECIDE_H
#define APB_REPORT_DECIDE_H

#include "apb/Report/Results.h"
#include "apb/Report/Verdicts.h"

namespace apb::report {

/// Records \p What for the warning \p ID, or without it removes the verdict.
/// Without \p Note, an earlier note stays. Gives a line that says what was
/// done, and fails if there is no such warning.
llvm::Expected<std::string> decide(const Results &Found, Verdicts &Recorded,
                                   const std::string &ID,
                                   std::optional<Decision> What,
                                   const std::optional<std::string> &Note);

} // namespace apb::report

#endif

// Turns the facts of a parallel loop into its directive and guard.

#ifndef APB_LIB_PLAN_DIRECTIVES_H
#define APB_LIB_PLAN_DIRECTIVES_H

#include "apb/Plan/Plan.h"

namespace apb {

struct Choice {
  Directive::Kind Kind = Directive::Kind::Threads;
  /// Whether the dialect is OpenACC, which has fewer clauses.
  bool OpenACC = false;
  /// Whether to weigh the cost.
  bool OnlyIfWorthIt = true;
  /// How many inner loops to collapse.
  unsigned Collapsed = 0;
  /// Whether the loop is within one that runs on a device.
  bool OnDevice = false;
};

/// Sets either the plan's annotation or its reasons. \p Text is the loop's
/// file.
LoopPlan makeDirective(const LoopEntry &Loop, const LoopFacts &Facts,
                       const Choice &How, llvm::StringRef Text);

} // namespace apb

#endif

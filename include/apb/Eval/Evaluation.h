// Runs tools over a collection: one job for each tool and program.

#ifndef APB_EVAL_EVALUATION_H
#define APB_EVAL_EVALUATION_H

#include "apb/Eval/Settings.h"
#include "apb/Eval/Tool.h"
#include "apb/Report/Results.h"

namespace apb::eval {

struct Evaluation {
  /// The shard's finished jobs, in order of program and tool.
  report::Results Found;
  /// How many of them an earlier run had stored.
  unsigned Reused = 0;
  /// What kept steps from being checked through no fault of a tool, such as a
  /// missing compiler. Each is a sentence for users.
  Words Obstacles;
  bool WasInterrupted = false;
};

/// Fails on bad input, and when results cannot be stored. What a tool or a
/// program does is a result.
llvm::Expected<Evaluation> evaluate(const Collection &Programs,
                                    llvm::ArrayRef<Tool> Tools,
                                    const Settings &Wanted);

} // namespace apb::eval

#endif

// Runs a tool's command on a copy of a program.

#ifndef APB_LIB_EVAL_TOOLRUN_H
#define APB_LIB_EVAL_TOOLRUN_H

#include "CommandTemplate.h"
#include "Steps.h"
#include "apb/Eval/Settings.h"

namespace apb::eval {

struct ToolResult {
  Step Outcome;
  /// The output, if it passed.
  std::string Text;
};

/// Works in a folder under \p Scratch, which is gone afterwards.
ToolResult runTool(const CommandTemplate &Template, const Program &Subject,
                   const Settings &Wanted, llvm::StringRef Scratch);

} // namespace apb::eval

#endif

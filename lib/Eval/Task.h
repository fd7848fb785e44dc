// A job that is planned: one tool on one program.

#ifndef APB_LIB_EVAL_TASK_H
#define APB_LIB_EVAL_TASK_H

#include "CommandTemplate.h"
#include "Outputs.h"
#include "apb/Eval/Tool.h"

namespace apb::eval {

struct Task {
  const Program &Subject;
  const Tool &Maker;
  std::optional<Output> Reference;
  /// For ToolKind::Command.
  CommandTemplate Template;
  /// For ToolKind::Folder, if the folder has one.
  std::optional<Output> Given;
  /// A digest of all that the result depends on.
  std::string Key;
};

} // namespace apb::eval

#endif

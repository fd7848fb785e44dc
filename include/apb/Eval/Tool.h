// The parallelizers that an evaluation compares.

#ifndef APB_EVAL_TOOL_H
#define APB_EVAL_TOOL_H

#include "apb/Eval/Collection.h"

namespace apb::eval {

enum class ToolKind : uint8_t {
  /// A shell command that makes an annotated source.
  Command,
  /// A folder of outputs already made.
  Folder,
  // Compilers, which make a program and no source.
  Polly,
  GCC
};

struct Tool {
  std::string Name;
  ToolKind Kind = ToolKind::Command;
  /// The command's template, or the folder's absolute path.
  std::string Text;
  bool IsClassified = true;
};

/// From "NAME=COMMAND", or the name of a built-in tool.
llvm::Expected<Tool> parseTool(llvm::StringRef Text, const Collection &Programs,
                               llvm::StringRef APBPath);

/// From "NAME=FOLDER".
llvm::Expected<Tool> parseOutputs(llvm::StringRef Text);

} // namespace apb::eval

#endif

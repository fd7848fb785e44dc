// Turns a tool's command template into a shell script. A placeholder becomes a
// reference to a variable, so the shell never parses a file's name:
//
//     tool {input} -o "{output}"   =>   tool "${APB_INPUT}" -o "${APB_OUTPUT}"

#ifndef APB_LIB_EVAL_COMMANDTEMPLATE_H
#define APB_LIB_EVAL_COMMANDTEMPLATE_H

#include "apb/Eval/Collection.h"

namespace apb::eval {

struct CommandTemplate {
  /// Takes the flags as its arguments, and APB_INPUT, APB_OUTPUT, APB_TARGET
  /// and APB_START (the folder that relative paths start from) from its
  /// environment.
  std::string Script;
  /// If not, its standard output is the result.
  bool NamesOutput = false;
  /// The programs and other files that it names.
  Words Files;
};

llvm::Expected<CommandTemplate> parseTemplate(llvm::StringRef Text);

std::string quoteForShell(llvm::StringRef Word);

} // namespace apb::eval

#endif

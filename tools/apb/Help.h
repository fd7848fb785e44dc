// `--help`, and mistakes on the command line. The man page and the completion
// are made from this help, and it from the commands' own options.

#ifndef APB_TOOLS_APB_HELP_H
#define APB_TOOLS_APB_HELP_H

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

namespace apb {

/// Removes LLVM's own options, and those that a command has no use for.
void pruneOptions();

/// The command of that name; the top level for an empty one.
llvm::Expected<llvm::cl::SubCommand *> findCommand(llvm::StringRef Name);

void printHelp(llvm::cl::SubCommand &Command);

/// Sets the options from \p Words, the whole command line.
llvm::Error parseOptions(llvm::cl::SubCommand &Command,
                         llvm::ArrayRef<std::string> Words);

} // namespace apb

#endif

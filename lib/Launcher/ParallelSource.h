// Annotates one source of a command, if the compiler is sure to make of that
// text what the analysis did.

#ifndef APB_LIB_LAUNCHER_PARALLELSOURCE_H
#define APB_LIB_LAUNCHER_PARALLELSOURCE_H

#include "CompilerCommand.h"
#include "apb/Driver/Remarks.h"
#include "apb/Launcher/Launcher.h"

namespace apb::launcher {

struct ParallelSource {
  /// With the original's line numbers; empty if no loop is parallel.
  std::string Text;
  /// What turns its directives on, and nothing else in the program.
  Words Flags;
  bool IsForClang = false;
  /// Whether its object loads the runtime by itself.
  bool HasLoader = false;
  /// As in "2 of 5 loops parallel".
  std::string Summary;
  std::vector<Remark> Remarks;
};

/// An error says why the source must be compiled as it is.
llvm::Expected<ParallelSource>
parallelize(const CompilerCommand &Command,
            const CompilerCommand::Argument &Source, const Settings &Chosen);

/// The flag, without `-f`, that has compilers obey the directives for \p For.
llvm::StringRef featureOf(Target For);

} // namespace apb::launcher

#endif

// Gets a snapshot from any kind of file that the commands accept, and writes
// one.

#ifndef APB_TOOLS_APB_LOADSNAPSHOT_H
#define APB_TOOLS_APB_LOADSNAPSHOT_H

#include "Commands.h"
#include "apb/Snapshot/Snapshot.h"

namespace apb {

/// A `.json` file is a stored snapshot or AutoParBench's, an `.optrpt` file is
/// a report of Intel's compiler, and anything else is a source.
llvm::Expected<Snapshot> loadSnapshot(llvm::StringRef Path,
                                      const Sources &From);

/// As `-o` and `--format` say; by default as JSON.
llvm::Error writeSnapshot(const Snapshot &Subject);

} // namespace apb

#endif

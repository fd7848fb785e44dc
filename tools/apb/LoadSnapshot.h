// Gets a snapshot from any kind of file that `snapshot` and `compare` accept.

#ifndef APB_TOOLS_APB_LOADSNAPSHOT_H
#define APB_TOOLS_APB_LOADSNAPSHOT_H

#include "Commands.h"
#include "apb/Snapshot/Snapshot.h"

namespace apb {

/// A `.json` file is a stored snapshot or AutoParBench's, an `.optrpt` file is
/// a report of Intel's compiler, and anything else is a source.
llvm::Expected<Snapshot> loadSnapshot(llvm::StringRef Path,
                                      const Sources &From);

} // namespace apb

#endif

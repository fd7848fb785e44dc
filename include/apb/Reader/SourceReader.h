// Reads the snapshot of a C or C++ source from its text alone, whoever wrote
// the directives.

#ifndef APB_READER_SOURCEREADER_H
#define APB_READER_SOURCEREADER_H

#include "apb/Frontend/SourceInput.h"
#include "apb/Snapshot/Snapshot.h"

namespace apb {

/// The loops of \p Input's main file. OpenMP and OpenACC are both on, whatever
/// the input's flags say.
llvm::Expected<Snapshot> readSourceSnapshot(const SourceInput &Input);

} // namespace apb

#endif

// Puts together the snapshot's entries for the loops of one function.

#ifndef APB_LIB_READER_FUNCTIONLOOPS_H
#define APB_LIB_READER_FUNCTIONLOOPS_H

#include "DeviceData.h"
#include "apb/Snapshot/Snapshot.h"
#include "clang/Basic/SourceLocation.h"

namespace apb::reader {

bool isInMainFile(clang::SourceLocation Place,
                  const clang::SourceManager &Sources);

/// In source order, and still without the function's name.
std::vector<snapshot::Loop> readLoops(const Outline &Function, Program &Unit,
                                      DeviceData &Data);

} // namespace apb::reader

#endif

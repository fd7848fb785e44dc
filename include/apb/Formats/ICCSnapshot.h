// The snapshot of a report of Intel's compiler. docs/formats.md gives the
// rules.

#ifndef APB_FORMATS_ICCSNAPSHOT_H
#define APB_FORMATS_ICCSNAPSHOT_H

#include "apb/Formats/ICCReport.h"
#include "apb/Snapshot/Snapshot.h"

namespace apb::icc {

/// The loops that \p Subject mentions. \p Path is the report's.
Snapshot snapshotOf(const Report &Subject, llvm::StringRef Path);

/// The loops of \p Source, with the verdicts of \p Subject in the place of
/// their directives. Fails if the report is about some other text.
llvm::Expected<Snapshot> overlay(const Report &Subject, const Snapshot &Source);

} // namespace apb::icc

#endif

// Reads what ThreadSanitizer or AddressSanitizer printed.

#ifndef APB_LIB_EVAL_SANITIZERREPORT_H
#define APB_LIB_EVAL_SANITIZERREPORT_H

#include "apb/Report/Results.h"

namespace apb::eval {

/// The race or the crash that \p Printed reports, if any. Its lines are those
/// of the accesses in \p Source, or of the calls there that led to them.
std::optional<report::Step> readSanitizerReport(llvm::StringRef Printed,
                                                llvm::StringRef Source);

} // namespace apb::eval

#endif

// Compares what two programs print, allowing for rounding.

#ifndef APB_LIB_EVAL_PRINTOUT_H
#define APB_LIB_EVAL_PRINTOUT_H

#include "apb/Eval/Collection.h"

namespace apb::eval {

/// Says where \p Actual first departs from \p Wanted, if it does. Lines that
/// match one of \p Ignored do not count, nor does the width of a blank. Two
/// integers must be equal, and other numbers within the relative \p Tolerance.
std::optional<std::string> firstDifference(llvm::StringRef Wanted,
                                           llvm::StringRef Actual,
                                           const Words &Ignored,
                                           double Tolerance);

/// \p Text without its middle, if it is too long for a report.
std::string excerptOf(llvm::StringRef Text, size_t Limit = 2000);

} // namespace apb::eval

#endif

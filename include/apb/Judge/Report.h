// The reports of a comparison.

#ifndef APB_JUDGE_REPORT_H
#define APB_JUDGE_REPORT_H

#include "apb/Judge/Compare.h"
#include "llvm/ADT/ArrayRef.h"

namespace apb::judge {

/// The findings in the style of compiler diagnostics, the most urgent first,
/// then the totals.
std::string textReport(llvm::ArrayRef<Judgement> Loops, bool WithHarmless);

/// The totals, and every loop.
std::string jsonReport(llvm::ArrayRef<Judgement> Loops);

} // namespace apb::judge

#endif

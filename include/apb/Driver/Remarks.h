// Verdicts and reasons line by line, and as entries of an optimization record.

#ifndef APB_DRIVER_REMARKS_H
#define APB_DRIVER_REMARKS_H

#include "apb/Driver/Annotation.h"

namespace llvm::remarks {
struct RemarkSerializer;
} // namespace llvm::remarks

namespace apb {

/// One line of an explanation.
struct Remark {
  std::string Function;
  /// As in LoopVerdict.
  std::string Instance;
  Location Where;
  /// "parallel", "restructured", "tasks", or that of Why.
  std::string Name;
  std::string Text;
  std::optional<Reason> Why;
  /// Whether it is about code that stays sequential.
  bool IsMissed = false;
};

std::vector<Remark> remarksOf(const Annotation &File);

/// The pass is "apb".
void writeRemarks(llvm::ArrayRef<Remark> Remarks,
                  llvm::remarks::RemarkSerializer &Record);

} // namespace apb

#endif

// Verdicts and reasons as entries of an optimization record.

#ifndef APB_DRIVER_REMARKS_H
#define APB_DRIVER_REMARKS_H

#include "apb/Driver/Annotation.h"

namespace llvm::remarks {
struct RemarkSerializer;
} // namespace llvm::remarks

namespace apb {

/// The pass is "apb". A remark's name is "parallel", "restructured", or that of
/// a reason.
void writeRemarks(llvm::ArrayRef<LoopVerdict> Loops,
                  llvm::remarks::RemarkSerializer &Record);

} // namespace apb

#endif

// Turns plans into edits of the main file. Text is only added, in front of a
// loop; where the original must stay, the annotated loop is a copy:
//
//   if (n >= 20000 && ...) {
//     #pragma omp parallel for
//     for (i = 0; i < n; i++) ...
//   } else /* apb: skip */
//   for (i = 0; i < n; i++) ...

#ifndef APB_EMIT_EDITS_H
#define APB_EMIT_EDITS_H

#include "apb/Plan/Plan.h"
#include "clang/Tooling/Core/Replacement.h"

namespace apb {

clang::tooling::Replacements
makeEdits(llvm::StringRef Path, llvm::StringRef Text, const LoopTable &Table,
          llvm::ArrayRef<LoopPlan> Plans, Target For);

} // namespace apb

#endif

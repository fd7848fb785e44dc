// The forms of `x = x OP e` in unoptimized IR.

#ifndef APB_LIB_CHECK_UPDATEFORMS_H
#define APB_LIB_CHECK_UPDATEFORMS_H

#include "Runtime/Protocol.h"
#include "llvm/IR/Instructions.h"

namespace apb::check {

struct UpdateParts {
  Update Op = Update::None;
  /// Its loads and its store of x.
  llvm::SmallVector<llvm::Instruction *, 3> Accesses;
};

/// The store that the value of \p Load, and nothing else, goes back to.
std::pair<Update, llvm::StoreInst *> findUpdate(llvm::LoadInst &Load);
/// For the forms that choose: `?:`, `&&` and `||`.
UpdateParts findUpdate(llvm::StoreInst &Store);
Update updateBy(const llvm::AtomicRMWInst &I);

/// Turns `std::min` and `std::max` of numbers into choices.
void expandExtremes(llvm::Function &F);

} // namespace apb::check

#endif

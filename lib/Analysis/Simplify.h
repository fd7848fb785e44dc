// Changes to a working copy of a function that make its values and its control
// flow plain. None removes an access to memory outside the function.

#ifndef APB_LIB_ANALYSIS_SIMPLIFY_H
#define APB_LIB_ANALYSIS_SIMPLIFY_H

#include "llvm/IR/Instructions.h"
#include <memory>

namespace apb {

/// Owns a working copy of a function, which lives in the original's module.
struct FunctionEraser {
  void operator()(llvm::Function *F) const { F->eraseFromParent(); }
};
using ScratchFunction = std::unique_ptr<llvm::Function, FunctionEraser>;

/// Takes \p F as a working copy.
ScratchFunction makeScratch(llvm::Function *F);
bool isScratch(const llvm::Function &F);

/// Moves every alloca of \p F that can live in a register there, except those
/// for which \p Keep holds.
void promoteAllocas(
    llvm::Function &F,
    llvm::function_ref<bool(const llvm::AllocaInst &)> Keep = {});

/// Also splits local structs, such as iterators, into their members.
void promoteLocals(llvm::Function &F);

/// Turns a load from one of two addresses, as `std::max` has, into one of two
/// loads.
void loadBeforeChoices(llvm::Function &F);

/// If every way on from \p Block throws or ends the program: the function that
/// does it.
std::optional<std::string> stopAfter(const llvm::BasicBlock &Block);

/// Makes \p Branch always take the side other than \p Stop, after a
/// Marker::Check that it would have.
void replaceByCheck(llvm::BranchInst &Branch, unsigned Stop,
                    llvm::StringRef Callee);

} // namespace apb

#endif

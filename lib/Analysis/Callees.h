// What calls do: small functions are inlined, the math library is known, and
// everything else is an obstacle.

#ifndef APB_LIB_ANALYSIS_CALLEES_H
#define APB_LIB_ANALYSIS_CALLEES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Instructions.h"
#include <memory>

namespace apb {

/// Owns a working copy of a function, which lives in the original's module.
struct FunctionEraser {
  void operator()(llvm::Function *F) const { F->eraseFromParent(); }
};
using ScratchFunction = std::unique_ptr<llvm::Function, FunctionEraser>;

class Callees {
public:
  explicit Callees(const llvm::Module &M);

  /// Inlines what it can into \p F, which must have no invokes. Returns the
  /// name of the first function inlined, or nothing.
  std::string inlineInto(llvm::Function &F, unsigned Depth = 0);

  /// Whether the module may read errno.
  bool readsErrno() const { return ReadsErrno; }
  /// A function of <fenv.h> that the module uses, or nothing.
  llvm::StringRef floatEnvironmentUser() const { return FloatEnvironmentUser; }

private:
  llvm::Function *prepared(llvm::Function &Callee, unsigned Depth);

  /// Null for a function that is not inlined.
  llvm::DenseMap<llvm::Function *, ScratchFunction> Prepared;
  bool ReadsErrno = false;
  llvm::StringRef FloatEnvironmentUser;
};

/// Whether the result depends on the arguments alone, and errno is all that the
/// call can change.
bool isArithmeticCall(const llvm::CallBase &Call);
/// Whether the call is a note to the optimizer that does nothing.
bool isMarker(const llvm::CallBase &Call);
/// The name of a function or global variable, as the source has it.
std::string sourceName(const llvm::Value &Global);

/// Moves every alloca of \p F that can live in a register there, except those
/// for which \p Keep holds.
void promoteAllocas(
    llvm::Function &F,
    llvm::function_ref<bool(const llvm::AllocaInst &)> Keep = {});

} // namespace apb

#endif

// What calls do. A callee is inlined or, if it is large, its summary is: a
// short function that only says which memory the callee may read and write.

#ifndef APB_LIB_ANALYSIS_CALLEES_H
#define APB_LIB_ANALYSIS_CALLEES_H

#include "Simplify.h"
#include "apb/Analysis/Reason.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Function.h"
#include <map>

namespace apb {

class Exposure;

class Callees {
public:
  Callees(llvm::Module &M, Exposure &Addresses, bool StrictAliasing);
  ~Callees();

  /// Inlines what it can into \p F, which must have no invokes. With
  /// \p Thorough, only the very largest callees are summarized.
  void inlineInto(llvm::Function &F, bool Thorough);

  /// Why \p I, or a function that it calls, rules out running in parallel,
  /// whatever its addresses.
  std::optional<Reason> obstacle(const llvm::Instruction &I);

  /// Whether the module may read errno.
  bool readsErrno() const { return ReadsErrno; }
  /// A function of <fenv.h> that the module uses, or nothing.
  llvm::StringRef floatEnvironmentUser() const { return FloatEnvironmentUser; }
  Exposure &Addresses;
  const bool StrictAliasing;

private:
  /// A callee without its error paths, and with its variables in registers.
  struct Callee {
    ScratchFunction Body;
    std::optional<Reason> Obstacle;
    /// With its own callees inlined, plainly and thoroughly; null if too large.
    std::array<std::optional<ScratchFunction>, 2> Inlined;
    std::optional<ScratchFunction> Summary;
  };
  Callee &prepared(llvm::Function &F);
  llvm::Function *inlined(llvm::Function &F, bool Thorough);
  llvm::Function *summary(llvm::Function &F);
  std::optional<std::vector<llvm::Value *>>
  readsWithoutWriting(llvm::Function &F);

  llvm::Module &M;
  std::map<llvm::Function *, Callee> Prepared;
  unsigned Nesting = 0;
  bool ReadsErrno = false;
  llvm::StringRef FloatEnvironmentUser;
};

/// Whether the module's definition of \p F is the one that runs.
bool isFinal(const llvm::Function &F);

/// Makes checks of the paths in the working copy \p F that throw or end the
/// program.
void removeErrorPaths(llvm::Function &F);

/// The functions with a body that \p Blocks call, directly or not.
std::vector<const llvm::Function *>
calleesOf(llvm::ArrayRef<llvm::BasicBlock *> Blocks);

} // namespace apb

#endif

// A copy of one loop statement as a function of its own, in SSA form. All that
// it takes from outside is an input, and so has a source name or is known to
// have none.

#ifndef APB_LIB_ANALYSIS_ISOLATEDLOOP_H
#define APB_LIB_ANALYSIS_ISOLATEDLOOP_H

#include "Surroundings.h"
#include "apb/Analysis/Reason.h"
#include "llvm/Analysis/PostDominators.h"
#include <deque>

namespace apb {

/// A variable from outside the loop, or the loop's index.
struct Input {
  /// In the original function.
  llvm::Value *Storage = nullptr;
  /// Null if it cannot be named before the loop.
  const SourceVariable *Variable = nullptr;
  /// Stands for Storage in what is still a memory access.
  llvm::Value *Address = nullptr;
  /// The value on entry, if reads and writes by name have become registers.
  llvm::Value *Initial = nullptr;

  // These count accesses by name.
  bool Read = false;
  bool ReadInInitializer = false;
  unsigned Writes = 0;
  /// Whether the loop's own text uses the variable's address.
  bool AddressTaken = false;
  Location FirstRead, FirstWrite;

  /// For a variable that the loop writes: its value when an iteration starts,
  /// and when it ends.
  llvm::WeakTrackingVH Head, Next;

  std::string name() const;
};

class IsolatedLoop {
public:
  IsolatedLoop(Surroundings &Around, const SourceLoop &Source,
               const llvm::Loop &Original, Callees &Calls);

  /// The input with this Address or Initial value, or null.
  const Input *inputFor(const llvm::Value &V) const {
    return Owners.lookup(&V);
  }
  const Input *inputStoredIn(const llvm::Value &Storage) const {
    return ByStorage.lookup(&Storage);
  }
  /// Whether \p V is memory that each iteration has for itself.
  bool isLocal(const llvm::Value &V) const {
    return llvm::isa<llvm::AllocaInst>(V) && !inputFor(V);
  }

  ScratchFunction F;
  llvm::DominatorTree Dominators;
  llvm::PostDominatorTree PostDominators;
  llvm::LoopInfo Loops;
  /// Null if the copy turns out not to be a loop.
  llvm::Loop *Top = nullptr;
  /// In order of first use.
  std::deque<Input> Inputs;
  /// The first function that was inlined, or nothing.
  std::string InlinedCallee;
  /// A thread-local variable that the loop names, or null.
  const llvm::GlobalValue *ThreadLocal = nullptr;
  bool CallsAlloca = false;

private:
  class Builder;

  llvm::DenseMap<const llvm::Value *, Input *> Owners, ByStorage;
};

/// Whether \p V is computed without the values that \p L carries from one
/// iteration to the next. Memory and branches may still make it vary.
bool ignoresCarriedValues(const llvm::Value &V, const llvm::Loop &L);

/// Where \p I comes from; for inlined code, the call in the loop.
Location locationOf(const llvm::Instruction &I);

} // namespace apb

#endif

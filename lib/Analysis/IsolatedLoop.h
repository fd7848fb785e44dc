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

/// A variable from outside the loop, one that its header declares, or a place.
struct Input {
  /// In the original function; null for a place.
  llvm::Value *Storage = nullptr;
  /// Null if it cannot be named before the loop.
  const SourceVariable *Variable = nullptr;
  const SourcePlace *Place = nullptr;
  /// For the length of a variable-length array that no variable holds.
  std::string Formula;
  /// Stands for Storage where the loop's own text names it.
  llvm::Value *Address = nullptr;
  /// The value on entry, if reads and writes by name have become registers.
  llvm::Value *Initial = nullptr;

  // These count accesses by name, which include those of a callee that is
  // given the variable's address.
  bool Read = false;
  bool ReadInInitializer = false;
  bool WrittenInInitializer = false, WrittenInTest = false;
  bool WrittenByCallee = false;
  /// Whether each iteration writes it.
  bool AlwaysWritten = false;
  unsigned Writes = 0;
  /// Whether the address has any other use.
  bool AddressTaken = false;
  /// Whether a callee names the variable, and so would miss a private copy.
  bool NamedByCallee = false;
  Location FirstRead, FirstWrite;

  /// For a variable that the loop writes: its value when an iteration starts,
  /// when its body does, and when it ends; and each value that it is given.
  llvm::WeakTrackingVH Head, AtBody, Next;
  std::vector<llvm::WeakTrackingVH> Stored;
  llvm::SmallVector<const llvm::BasicBlock *, 2> StoredIn;

  std::string name() const;
};

/// The copy of a loop, before anything is inlined or promoted.
struct LoopBlocks {
  llvm::BasicBlock *Start, *Header, *Body, *Exit;
  /// An unsigned number about which nothing is known.
  llvm::Value *Unknown;
};

/// How a loop is copied.
struct Isolation {
  /// The places that become variables, by SourcePlace::Id.
  llvm::DenseSet<unsigned> Places;
  /// Whether large callees are inlined too.
  bool Thorough = false;
  /// Whether IsolatedLoop::copyOf() is to know loads and stores.
  bool TracksAccesses = false;
  /// May put another loop in its place.
  std::function<void(LoopBlocks &)> Reshape;
};

class IsolatedLoop {
public:
  IsolatedLoop(Surroundings &Around, const SourceLoop &Source,
               const llvm::Loop &Original, Callees &Calls,
               const Isolation &How);

  /// The input with this Address or Initial value, or null.
  const Input *inputFor(const llvm::Value &V) const {
    return Owners.lookup(&V);
  }
  const Input *inputStoredIn(const llvm::Value &Storage) const {
    return ByStorage.lookup(&Storage);
  }
  /// Null if the block \p Original has no copy any more.
  const llvm::BasicBlock *copyOf(const llvm::BasicBlock &Original) const {
    return llvm::cast_or_null<llvm::BasicBlock>(BlockCopies.lookup(&Original));
  }
  const llvm::Value *copyOf(const llvm::Instruction &Access) const {
    return AccessCopies.lookup(&Access);
  }
  /// Whether \p V is memory that each iteration has for itself.
  bool isLocal(const llvm::Value &V) const;
  /// Whether \p Pointer points into such memory, or is null.
  bool pointsToLocal(const llvm::Value &Pointer) const;
  /// Whether \p A runs before \p B when both do, within one iteration of the
  /// loops around both.
  bool precedes(const llvm::Instruction &A, const llvm::Instruction &B) const;
  /// Whether \p Block is in the body or the step, and not the test.
  bool isAfterTest(const llvm::BasicBlock &Block) const {
    return !Body || Dominators.dominates(Body, &Block);
  }
  bool isInBody(llvm::ArrayRef<const llvm::LoadInst *> Loads) const {
    return Body && llvm::all_of(Loads, [&](const llvm::LoadInst *Load) {
             return isAfterTest(*Load->getParent());
           });
  }

  ScratchFunction F;
  llvm::DominatorTree Dominators;
  llvm::PostDominatorTree PostDominators;
  llvm::LoopInfo Loops;
  /// Null if the copy turns out not to be a loop.
  llvm::Loop *Top = nullptr;
  /// In order of first use.
  std::deque<Input> Inputs;
  /// The blocks, each after those that dominate it.
  std::vector<llvm::BasicBlock *> Order;
  /// Where the original function goes on when the loop's test fails; or null.
  const llvm::BasicBlock *After = nullptr;
  /// A thread-local variable that the loop names, or null.
  const llvm::GlobalValue *ThreadLocal = nullptr;
  bool CallsAlloca = false;

private:
  class Builder;
  const llvm::BasicBlock *Body = nullptr;
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> Positions;
  llvm::DenseMap<const llvm::BasicBlock *, llvm::WeakVH> BlockCopies;
  llvm::DenseMap<const llvm::Instruction *, llvm::WeakVH> AccessCopies;

  llvm::DenseMap<const llvm::Value *, Input *> Owners, ByStorage;
};

/// Whether \p V is computed without the values that \p L carries from one
/// iteration to the next. Memory and branches may still make it vary.
bool ignoresCarriedValues(const llvm::Value &V, const llvm::Loop &L);

/// The SourcePlace::Id of a place's use, or of a store to it.
std::optional<unsigned> placeOf(const llvm::Instruction &I);
/// Removes the instructions that stand for uses of places.
void dropPlaces(llvm::Function &F);

/// Where \p I comes from; for inlined code, the call in the loop.
Location locationOf(const llvm::Instruction &I);

} // namespace apb

#endif

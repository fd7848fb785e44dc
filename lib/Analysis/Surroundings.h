// What the rest of a function says about a loop: which variables are read after
// it, what their values are on entry, and where its pointers come from.

#ifndef APB_LIB_ANALYSIS_SURROUNDINGS_H
#define APB_LIB_ANALYSIS_SURROUNDINGS_H

#include "Callees.h"
#include "Exposure.h"
#include "apb/Analysis/SourceModel.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/ValueHandle.h"
#include <deque>

namespace apb {

/// The objects that a pointer may point into; none if they are unknown.
using Origins = llvm::SmallVector<const llvm::Value *, 2>;

class Surroundings {
public:
  Surroundings(const SourceFunction &Source, Exposure &Addresses);

  const SourceFunction &Source;
  const bool ReturnsTwice;

  /// The natural loop of \p Loop, or null if its body never repeats.
  llvm::Loop *loopOf(const SourceLoop &Loop) const;
  /// Loops that follow each other, as the statements of one that runs once. Its
  /// Body is the last one's.
  const SourceLoop &join(llvm::ArrayRef<const SourceLoop *> Members);

  /// Whether anything but loads and stores by name may reach a variable.
  bool isExposed(const llvm::Value &Storage);
  bool isLiveAt(const llvm::Value &Storage, const llvm::BasicBlock &Block);
  bool mayBeUninitialized(const llvm::Value &Storage);
  bool dominates(const llvm::BasicBlock &A, const llvm::BasicBlock &B) const {
    return Dominators.dominates(&A, &B);
  }
  /// Whether a variable keeps the value that it is first given.
  bool isFixed(const llvm::Value &Storage);
  /// Whether \p Load reads a fixed variable after it has its value.
  bool readsFinalValue(const llvm::LoadInst &Load);

  // The rest speaks of a copy of the function with its variables in registers.

  /// The value of a visible variable where \p Loop starts; null if unknown.
  llvm::Value *entryValue(const SourceLoop &Loop,
                          const llvm::Value &Storage) const;
  llvm::BasicBlock *entryBlock(const SourceLoop &Loop) const;
  /// The nearest dominator of \p Block that only one side of a branch leads to,
  /// other than a loop's exit; or null.
  const llvm::BasicBlock *lastBranchTo(const llvm::BasicBlock &Block) const {
    return Branches.lookup(&Block);
  }
  const llvm::DominatorTree &dominators() const { return CopyDominators; }
  const llvm::LoopInfo &loops() const { return CopyLoops; }

  Origins originOfObject(const llvm::Value &Storage) const;
  static Origins originsOfPointer(const llvm::Value *EntryValue);
  /// Whether the two can never be the same object. `restrict` counts only
  /// with \p UseRestrict.
  bool areDistinct(const Origins &A, const Origins &B, bool UseRestrict);

private:
  struct Variable {
    bool Exposed = false;
    llvm::SmallVector<const llvm::StoreInst *, 2> Stores;
    llvm::DenseSet<const llvm::BasicBlock *> LiveIn;
  };

  const Variable &variable(const llvm::Value &Storage);
  bool excludes(const llvm::Value &Object, const llvm::Value *Other,
                bool UseRestrict);

  Exposure &Addresses;
  llvm::DominatorTree Dominators;
  llvm::LoopInfo Loops;
  llvm::DenseMap<const llvm::Value *, Variable> Variables;
  llvm::DenseMap<const llvm::Value *, bool> Escapes;
  std::deque<SourceLoop> Joined;

  ScratchFunction Copy;
  llvm::DominatorTree CopyDominators;
  llvm::LoopInfo CopyLoops;
  llvm::DenseMap<const llvm::BasicBlock *, const llvm::BasicBlock *> Branches;
  llvm::DenseMap<const llvm::Value *, llvm::WeakTrackingVH> Copied;
  llvm::DenseMap<std::pair<const SourceLoop *, const llvm::Value *>,
                 llvm::WeakTrackingVH>
      EntryValues;
};

/// The type of a variable that holds one number or pointer, or null.
llvm::Type *scalarTypeOf(const llvm::Value &Storage);

} // namespace apb

#endif

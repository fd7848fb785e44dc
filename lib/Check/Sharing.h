// Which accesses cannot show anything, and so need no check.

#ifndef APB_LIB_CHECK_SHARING_H
#define APB_LIB_CHECK_SHARING_H

#include "Hooks.h"

namespace apb::check {

class Sharing {
public:
  explicit Sharing(llvm::Module &M);

  /// Whether the memory behind \p Pointer may be shared and written, or is a
  /// variable with Label::Watched.
  bool isWatched(const llvm::Value &Pointer) const;
  /// Whether \p Access follows a store to the same watched variable, with
  /// nothing in between that could change the answer.
  bool isRepeat(const llvm::Instruction &Access) const {
    return Repeats.contains(&Access);
  }

private:
  void findRepeats(
      const llvm::AllocaInst &Storage,
      const llvm::DenseMap<const llvm::BasicBlock *,
                           std::vector<const llvm::Instruction *>> &Breaks);

  /// Variables, and the parameters by which regions only read them.
  llvm::DenseSet<const llvm::Value *> Quiet;
  llvm::DenseSet<const llvm::Instruction *> Repeats;
};

/// Whether \p Storage is one of Clang's own for talking to the runtime.
bool isBookkeeping(const llvm::Value &Storage);

} // namespace apb::check

#endif

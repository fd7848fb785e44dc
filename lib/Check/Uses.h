// The memory that an instruction reads and writes, calls of the C library
// included.

#ifndef APB_LIB_CHECK_USES_H
#define APB_LIB_CHECK_USES_H

#include "Hooks.h"

namespace apb::check {

struct MemoryUse {
  llvm::Instruction *By = nullptr;
  llvm::Value *Pointer = nullptr, *Size = nullptr;
  /// AtomicFlags; for a plain access, Reads or Writes.
  unsigned How = 0;
  bool IsAtomic = false;
  /// Where its hook goes.
  llvm::Instruction *Before = nullptr;
  uint32_t Site = 0;
};

/// Reads come first. It adds the code that computes their sizes.
llvm::SmallVector<MemoryUse, 2> usesOf(llvm::Instruction &I, Model &Known);

/// Whether usesOf() has all that the library function \p Name writes.
bool isKnownFunction(llvm::StringRef Name);

/// The address that a load, a store or an atomic operation has; else null.
llvm::Value *pointerOf(llvm::Instruction &I);

// In Drafts.cpp, for IR that is not yet simplified.

/// The variable that \p Pointer comes from, with members; or nothing.
std::string nameOf(const llvm::Value &Pointer, const Model &Known);
/// What \p Store adds to the number or pointer that it replaces; or null.
const llvm::Value *stepOf(const llvm::StoreInst &Store);

} // namespace apb::check

#endif

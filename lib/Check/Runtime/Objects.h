// The program's variables and allocations, by address. New memory has no
// history.

#ifndef APB_LIB_CHECK_RUNTIME_OBJECTS_H
#define APB_LIB_CHECK_RUNTIME_OBJECTS_H

#include "Log.h"

namespace apb::check {

struct Object {
  uintptr_t Begin = 0;
  size_t Size = 0;
  /// 0 for allocated memory, and for a compiler's temporary.
  uint32_t Variable = 0;
  /// The allocation; or for a private copy, its directive.
  uint32_t Site = 0;
  /// The Executor::Serial of the thread that made it.
  uint64_t Maker = 0;
  bool OnDevice = false, IsConstant = false;

  bool contains(uintptr_t Address) const { return Address - Begin < Size; }
};

/// While one exists, whatever is freed is the runtime's own.
struct OwnMemory {
  static inline unsigned Count = 0;
  OwnMemory() { ++Count; }
  ~OwnMemory() { --Count; }
  OwnMemory(const OwnMemory &) = delete;
  OwnMemory &operator=(const OwnMemory &) = delete;
};

/// Null for memory that a library has allocated.
const Object *objectAt(uintptr_t Address);

/// Registers memory from malloc, which the running thread has asked for.
void addBlock(const void *Block, size_t Size, uint32_t Site,
              uint32_t Variable = 0);
void addGlobal(const GlobalFacts &Global);

/// What \p Variable names where the running thread is, leaving out the copies
/// that the directive at \p Site has made; or null.
const Object *originalOf(uint32_t Variable, uint32_t Site);

/// The finding about the memory at \p Address in the running construct.
size_t findingAt(Fault Is, uintptr_t Address, Tag Access);

} // namespace apb::check

#endif

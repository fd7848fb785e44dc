// Private copies that are read before they have a value, and values that never
// reach the original.

#ifndef APB_LIB_CHECK_RUNTIME_COPIES_H
#define APB_LIB_CHECK_RUNTIME_COPIES_H

#include "Memory.h"

namespace apb::check {

void checkCopies(uintptr_t Address, size_t Size, Tag Access);

/// Whether a read of \p Size bytes has a use for the \p Bad ones among them,
/// which might otherwise be padding or members that it only carries along.
inline bool needsBytes(size_t Bad, size_t Size, Tag Access) {
  constexpr size_t LargestStruct = 64;
  return Bad > 0 && (factsOf(Access).Flags & SiteFacts::Preserves) == 0 &&
         (Bad == Size || (Size > LargestStruct && Bad > Size / 2));
}

} // namespace apb::check

#endif

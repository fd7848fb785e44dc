// A device with memory of its own. Target regions run in the host's memory, and
// each cell says which of its two copies would be current.

#ifndef APB_LIB_CHECK_RUNTIME_DEVICE_H
#define APB_LIB_CHECK_RUNTIME_DEVICE_H

#include "Memory.h"

namespace apb::check {

void checkDevice(uintptr_t Address, size_t Size, Tag Access);

/// The list items of a directive, as Clang passes them.
struct MapList {
  uint32_t Count;
  const uintptr_t *Bases, *Begins;
  const int64_t *Sizes, *Types;
  const char *const *Names;
  void *const *Mappers;
};

/// The only device, and the number that stands for the host.
inline constexpr int Device = 0, Host = 1;

void enterMaps(const MapList &Items);
void exitMaps(const MapList &Items);
/// For `declare target`.
void mapForGood(uintptr_t Address, size_t Size);

} // namespace apb::check

#endif

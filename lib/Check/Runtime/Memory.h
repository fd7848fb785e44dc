// What is known of each piece of memory: its latest accesses, for races, and
// its state as a private copy or as mapped data.

#ifndef APB_LIB_CHECK_RUNTIME_MEMORY_H
#define APB_LIB_CHECK_RUNTIME_MEMORY_H

#include "Shadow.h"
#include "Strands.h"

namespace apb::check {

struct Cell {
  enum Flag : uint16_t {
    // Of a private copy.
    Unset = 1,
    Strict = 2,
    /// Its first write is yet to be charged to the original.
    Unnoted = 4,
    WritesBack = 8,
    // Of an original.
    Lost = 16,
    /// The `lastprivate` write that comes next leaves it lost.
    StaysLost = 32,
    /// The last iteration of the loop in Cause has given it its value.
    Settled = 64,
    // For devices.
    Mapped = 128,
    DeviceOwned = 256,
    /// A pointer whose device copy points to device memory.
    Attached = 512,
    DeviceStale = 1024,
    HostStale = 2048,
    /// Cause is the finding.
    Raced = 4096,
    /// It is part of a private copy.
    Private = 8192
  };

  Record Write;
  /// Reads, and writes that a lock or `atomic` protected.
  std::array<Record, 2> Others;
  uint32_t Flags;
  /// The site that made it lost or stale.
  uint32_t Cause;

  void blame(uint32_t Set, uint32_t Why) {
    Flags = (Flags & ~(Raced | Settled)) | Set;
    Cause = Why;
  }
};

extern Shadow<Cell> Memory;

/// Checks an access of the running thread in every way.
void access(uintptr_t Address, size_t Size, Tag Access);
/// Only against those of other logical threads.
void checkRaces(uintptr_t Address, size_t Size, Tag Access);

/// While one exists, the runtime is at work and accesses do not race.
struct Unwatched {
  static inline unsigned Count = 0;
  Unwatched() { ++Count; }
  ~Unwatched() { --Count; }
  Unwatched(const Unwatched &) = delete;
  Unwatched &operator=(const Unwatched &) = delete;
};

} // namespace apb::check

#endif

// What the instrumented program and the runtime agree on, and the kinds in the
// runtime's log. Sites and variables are numbered from 1; 0 is none.

#ifndef APB_LIB_CHECK_RUNTIME_PROTOCOL_H
#define APB_LIB_CHECK_RUNTIME_PROTOCOL_H

#include <cstddef>
#include <cstdint>

namespace apb::check {

/// The operator of `x = x OP e`, where nothing else uses either value of x.
enum class Update : uint8_t { None, Sum, Product, And, Or, Xor, Min, Max };

/// A place in the program's code.
struct SiteFacts {
  enum Flag : uint16_t { /// The compiler made the access for a clause.
    InClause = 1,
    /// It reads the neighbours of a bit-field, only to write them back.
    Preserves = 2,
    /// It loads a pointer that is then followed.
    Followed = 4,
    StoresConstant = 8,
    /// It adds the same amount to a variable each time.
    Steps = 16,
    /// It stands for a library's own state, such as a stream.
    Hidden = 32,
    /// It copies or compares a range, padding and all.
    Copies = 64,
    /// It is a directive with IsStatic.
    StaticLoop = 128,
    /// Its update is of floating-point numbers.
    Rounds = 256,
    /// It steps the variable that its loop counts with.
    Counts = 512,
    /// A variable's life ends there.
    Ends = 1024
  };
  uint16_t Flags = 0;
  Update Op = Update::None;
  /// Equal for sites that name the same variable.
  uint32_t Name = 0;
  /// The annotated loop that it is directly in. For the oracle: the loop that
  /// it steps once in each iteration of.
  uint32_t Loop = 0;
};

/// A site with the kind of its access.
using Tag = uint32_t;
inline constexpr Tag WriteBit = 1, AtomicBit = 2;
inline constexpr unsigned TagBits = 26;
constexpr Tag tagOf(uint32_t Site, Tag Bits) { return (Site << 2) | Bits; }
constexpr uint32_t siteOf(Tag Access) { return Access >> 2; }

struct GlobalFacts {
  enum Flag : uint8_t { Constant = 1, DeclareTarget = 2 };
  uintptr_t Address;
  uint64_t Size;
  uint32_t Variable, Flags;
};

enum LoopFlag : uint8_t {
  HasLanes = 1,
  /// It has `schedule(static)`, which fixes each iteration's thread.
  IsStatic = 2,
  IsSections = 4,
  /// A thread must run the very iterations that it is given.
  KeepsBlocks = 8,
  /// Not even a lexically forward dependence is kept.
  IsConcurrent = 16
};

enum CopyFlag : uint8_t {
  StartsUnset = 1,
  /// No iteration may read what another has left in it.
  IsStrict = 2,
  /// What it is assigned is lost to the original.
  Loses = 4,
  /// That goes only for what worksharing loops assign.
  OnlyInLoops = 8,
  IsLast = 16
};

enum AtomicFlag : uint8_t {
  Reads = 1,
  Writes = 2,
  Acquires = 4,
  Releases = 8,
  /// The program looks at the value that it read.
  Observes = 16
};

enum TraceFlag : uint8_t {
  /// A compare-and-swap, and one that has failed.
  Exchanges = 1,
  WritesNothing = 2,
  /// It stores the value that a local variable had.
  KeepsValue = 4
};

enum ModeFlag : uint8_t {
  /// The run is traced, and compared with the sequential ones.
  TracesOrder = 1,
  SourceOrder = 2,
  HasFocus = 4,
  SharesMemory = 8
};

/// The program calls the runtime for a small access only if `__apb_filter` has
/// a byte set at its page's number, modulo FilterSize.
inline constexpr uintptr_t FilterPage = 4096, FilterSize = 1 << 16;

/// The number of arguments whose dependences a call passes on.
inline constexpr unsigned TracedArguments = 16;

/// What a logical thread is.
enum class Role : uint8_t {
  Program,
  Thread,
  Team,
  Iteration,
  Lane,
  Section,
  Single,
  Task,
  Target
};

enum class Fault : uint8_t {
  Race,
  UnsetCopy,
  CarriedCopy,
  LostValue,
  Unmapped,
  HostPointer,
  StaleDevice,
  StaleHost,
  PastBuffer,
  ExtendsMap,
  LostUpdate,
  Deadlock,
  Cycle,
  OutOfOrder,
  SkippedEffect,
  CarriedResult,
  OutsideSection
};

/// What the races on one variable in one construct had in common.
enum Trait : uint8_t {
  Flows = 1,
  Overwrites = 2,
  NotOnlyUpdates = 4,
  ReadAfterwards = 8,
  BetweenLanes = 16,
  BothLocked = 32
};

/// What one iteration of a sequential loop has to do with another.
enum class Carried : uint8_t {
  Flow,
  Anti,
  Reuse,
  Reduction,
  Step,
  PartialResult
};

enum class Stop : uint8_t {
  Exit,
  Signal,
  TimeLimit,
  MemoryLimit,
  Unsupported,
  Enough
};

} // namespace apb::check

#endif

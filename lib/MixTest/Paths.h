// The paths through one thread, with each value as a term over the path's
// reads.

#ifndef APB_LIB_MIXTEST_PATHS_H
#define APB_LIB_MIXTEST_PATHS_H

#include "Litmus.h"

namespace apb::mixtest {

/// A set of a path's accesses, or of an execution's events, is one word.
inline constexpr size_t MostEvents = 64;

struct Term {
  enum class Form : uint8_t { Constant, Read, Computed };
  Form Is = Form::Constant;
  Operator Op = Operator::Replace;
  /// Other terms; for a Read, Left is the access.
  unsigned Left = 0, Right = 0;
  /// The constant, or else the bits that may be set.
  Value Bits = 0;
};

enum class Direction : uint8_t { Read, Write, Fence };

struct Access {
  Direction Is = Direction::Fence;
  unsigned Tags = 0;
  uint64_t Address = 0;
  unsigned Size = 0, Granule = 0;
  /// The term that is written.
  unsigned Data = 0;
  /// The earlier accesses on which it depends, by syntax.
  uint64_t AddressFrom = 0, DataFrom = 0, ControlFrom = 0;
  /// For the write of a read-modify-write, the read.
  int Partner = -1;
  int Origin = -1;
};

struct Path {
  enum class Ending : uint8_t { Returns, LoopsOn, LeavesMemory };
  std::vector<Access> Accesses;
  /// Terms, and whether each must be other than 0.
  std::vector<std::pair<unsigned, bool>> Assumptions;
  /// The terms of the thread's observables, in their order.
  std::vector<unsigned> Results;
  Ending Ends = Ending::Returns;
};

struct ThreadPaths {
  std::vector<Term> Terms;
  std::vector<Path> Paths;
};

/// Follows each loop for two rounds. A round whose store-exclusive fails and
/// is tried again changes nothing, and is left out.
llvm::Expected<ThreadPaths> findPaths(const Test &Of, unsigned Thread,
                                      const Code &Body);

} // namespace apb::mixtest

#endif

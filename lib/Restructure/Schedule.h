// The new order of a nest, as a tree of loops. Tiles may be skewed, but the
// loops within them run over the user's own indices.

#ifndef APB_LIB_RESTRUCTURE_SCHEDULE_H
#define APB_LIB_RESTRUCTURE_SCHEDULE_H

#include "Shapes.h"
#include "apb/Restructure/Restructure.h"
#include "llvm/ADT/SetVector.h"

namespace apb {

/// The tiles `Size * c<Counter> <= index < Size * (c<Counter> + 1)`.
struct Tile {
  unsigned Counter = 0;
  int64_t Size = 1;
};

struct Node {
  enum class Kind : uint8_t { Loop, Storage, Statement, Kernel };

  Kind Is = Kind::Loop;
  std::vector<unsigned> Statements;
  /// For a Kernel: what runs in the tiles that it does not suit.
  std::vector<Node> Body;

  // For a loop over the parameter `c<Counter>`.
  unsigned Counter = 0;
  /// For each statement: how that, and perhaps Hidden, follow from its indices.
  std::vector<std::string> Ties;
  /// Counters that its limits must not name.
  std::vector<unsigned> Hidden;
  /// Set if the counter is that loop's index. Else Label names it.
  std::optional<unsigned> Loop;
  std::string Label;
  bool Falls = false, Threads = false, Uneven = false, Lanes = false;
  /// Whether it runs over the tiles of one wave.
  bool IsDiagonal = false;
  /// Whether its limits may let inner loops be empty.
  bool IsLoose = false;

  /// For Storage: a position in StaticNest::Temporaries.
  unsigned Variable = 0;
  /// For Storage, the tiles of the loops that it has an element for, with the
  /// one whose elements are neighbours last. For a Kernel, those of its shape's
  /// Outer, Summed and Inner.
  std::vector<std::pair<unsigned, Tile>> Tiles;
  /// For a Kernel, whose own statement is the first.
  Shape Form;
};

struct Schedule {
  std::vector<Node> Top;
  /// With the least number of iterations that they need.
  std::vector<std::pair<unsigned, int64_t>> LongLoops;
  Work Total;
  std::optional<Work> PerTeam;
  bool Gains = false, HasWavefront = false;
  llvm::SetVector<llvm::StringRef> Transformations;
};

std::optional<Schedule> findSchedule(const Relations &Nest,
                                     const Goals &Wanted);

} // namespace apb

#endif

// Gives the statements of a static nest an order with more locality and
// parallelism, and writes that as C. Statements that depend on each other keep
// their order, so the results keep their bits.

#ifndef APB_RESTRUCTURE_RESTRUCTURE_H
#define APB_RESTRUCTURE_RESTRUCTURE_H

#include "apb/Analysis/StaticNest.h"
#include "apb/Restructure/Caches.h"

namespace apb {

struct Goals {
  CacheSizes Caches;
  bool Threads = true;
  /// Whether a nest is to be left alone unless it gains.
  bool OnlyIfWorthIt = true;
};

struct Restructured {
  /// Each tab at the start of one is a level of indentation.
  std::vector<std::string> Lines;
  /// `int` constants that the lines name, and that must be declared first.
  std::vector<std::pair<std::string, Expr>> Constants;
  /// That no loop is empty, and that the limits of the new ones do not
  /// overflow.
  Cond Needs;
  /// Holds when the loops are long enough for their new order.
  Cond Suits;
  /// The work of the heaviest statement: in all, and each time that its threads
  /// start.
  Work Total;
  std::optional<Work> PerTeam;
  /// Whether threads start outside all sequential loops.
  bool ThreadsAtTop = false;
  bool HasWavefront = false;
  /// Such as "tiling".
  std::vector<std::string> Transformations;
};

/// \p Text is the nest's file. Fails if it finds nothing to gain.
std::optional<Restructured>
restructure(const StaticNest &Nest, llvm::StringRef Text, const Goals &Wanted);

} // namespace apb

#endif

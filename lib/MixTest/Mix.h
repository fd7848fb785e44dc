// Checks every mix of one test against what C allows it.

#ifndef APB_LIB_MIXTEST_MIX_H
#define APB_LIB_MIXTEST_MIX_H

#include "Execution.h"
#include "Pieces.h"
#include "Suite.h"

namespace apb::mixtest {

/// A piece for each of a test's operations.
using Mix = std::vector<const Piece *>;

struct MixedTest {
  const SuiteEntry *Entry = nullptr;
  std::set<Outcome> Allowed;
  /// The outcomes beyond those, in any mix.
  std::set<Outcome> Forbidden;
  /// The mixes that were checked: the first ones, in the order of mixNumbered.
  uint64_t Mixes = 0;
  std::vector<Bug> Bugs;
  /// For each bug, its mix and outcome.
  std::vector<std::pair<Mix, Outcome>> Witnesses;
  /// The cells of Report::Matrix that count it.
  std::set<std::pair<unsigned, unsigned>> Cells;
  std::set<std::string> Obstacles;
};

MixedTest checkMixes(const SuiteEntry &Entry, const PieceTable &Pieces,
                     llvm::ArrayRef<Profile> Profiles);

Mix mixNumbered(const Test &Of, const PieceTable &Pieces, uint64_t Number);

/// A bug with its test, outcome and instructions.
Bug describeBug(const SuiteEntry &Entry, const Mix &Chosen,
                const Outcome &State);
Graph drawExecution(const Test &Of, const Execution &X);

/// Executes the mixes on this machine, adds what it sees to the tests' bugs,
/// and returns how many it executed.
llvm::Expected<uint64_t> runMixes(llvm::MutableArrayRef<MixedTest> Tests,
                                  const PieceTable &Pieces,
                                  llvm::ArrayRef<Profile> Profiles,
                                  unsigned Iterations,
                                  const ScratchFolder &Scratch);

} // namespace apb::mixtest

#endif

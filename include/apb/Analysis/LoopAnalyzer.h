// The entry to the analysis. Each loop is copied out of its function, with its
// small callees inlined and its variables in registers, and is studied alone.
// The function itself is not changed.

#ifndef APB_ANALYSIS_LOOPANALYZER_H
#define APB_ANALYSIS_LOOPANALYZER_H

#include "apb/Analysis/LoopFacts.h"
#include "apb/Analysis/SourceModel.h"

namespace llvm {
class Loop;
class Module;
} // namespace llvm

namespace apb {

class Callees;
class CallCounts;
class Exposure;
class Provenance;
class Surroundings;
struct DataRegion;
struct Region;
struct StaticNest;
struct Team;

/// What to find out, besides whether the loop is parallel.
struct Request {
  bool FPReassociate = false;
  /// Sections, and all else that running on a device takes.
  bool Device = false;
  /// Whether the iterations are to be SIMD lanes.
  bool Lanes = false;
  bool Ranges = false;
  /// How many loops are perfectly nested directly within this one.
  unsigned NestedLoops = 0;
  /// Whether to look for more obstacles after the first.
  bool AllObstacles = false;
  /// The loops around this one that an inspection may outlast, innermost first.
  std::vector<const SourceLoop *> Enclosing;
  /// Other inspections in the nest have used the numbers below this.
  unsigned FirstNumber = 0;
};

class LoopAnalyzer {
public:
  /// Adds working copies of functions to \p M, and removes them again.
  explicit LoopAnalyzer(llvm::Module &M, WideSpelling Wide = {},
                        bool StrictAliasing = false);
  ~LoopAnalyzer();

  /// Fastest when the loops of one function are analyzed together.
  LoopFacts analyze(const SourceFunction &Function, const SourceLoop &Loop,
                    const Request &Wanted);

  /// Null unless the statements of \p Loop can be given another order.
  std::unique_ptr<StaticNest> describe(const SourceFunction &Function,
                                       const SourceLoop &Loop);

  /// Null unless the kernels' data can stay on a device throughout \p Code.
  std::unique_ptr<DataRegion> enclose(const Region &Code);

  /// Null unless one team of threads can run \p Code.
  std::unique_ptr<Team> share(const Region &Code);

private:
  void enter(const SourceFunction &Function);
  Frequency frequencyOf(const llvm::Loop &Original);
  LoopFacts study(const SourceLoop &Loop, const Request &Wanted);

  WideSpelling Wide;
  std::unique_ptr<Exposure> Addresses;
  std::unique_ptr<Callees> Calls;
  std::unique_ptr<Provenance> Pointers;
  std::unique_ptr<CallCounts> Counts;
  std::unique_ptr<Surroundings> Current;
};

} // namespace apb

#endif

// Code on the host that starts parallel loops, its kernels: one time loop, or
// several loops that follow each other. One guard and one directive can serve
// all the kernels.

#ifndef APB_ANALYSIS_REGION_H
#define APB_ANALYSIS_REGION_H

#include "apb/Analysis/LoopFacts.h"

namespace apb {

/// A loop whose variables need nothing but clauses.
struct RegionKernel {
  const SourceLoop *Loop = nullptr;
  /// How many inner loops are collapsed into it.
  unsigned Collapsed = 0;
  /// Whether it leaves a value in a shared variable.
  bool SetsVariables = false;
  /// For a kernel in a callee: that, and the facts with its own sections.
  const llvm::Function *Callee = nullptr;
  const LoopFacts *Own = nullptr;
};

struct Region {
  const SourceFunction *Function = nullptr;
  std::vector<const SourceLoop *> Loops;
  std::vector<RegionKernel> Kernels;
  /// The functions through which it reaches kernels.
  std::vector<const llvm::Function *> Callees;
};

/// How one team of threads runs a region. Under the assumptions, each kernel is
/// parallel whenever it is reached.
struct Team {
  LoopFacts Facts;
  /// For each kernel: the work of one run, and whether a barrier must follow.
  std::vector<Work> Loads;
  std::vector<bool> Waits;
  /// Neighbouring statements that one thread runs.
  struct Single {
    TextRange Text;
    bool NeedsBlock = false;
  };
  std::vector<Single> Singles;
};

} // namespace apb

#endif

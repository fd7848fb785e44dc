// Chooses the time loops and the neighbouring loops that get one data region,
// or one team of threads.

#ifndef APB_LIB_PLAN_REGIONS_H
#define APB_LIB_PLAN_REGIONS_H

#include "apb/Analysis/LoopAnalyzer.h"
#include "apb/Plan/Plan.h"

namespace apb {

/// The plans of all loops as a data region's kernels, where those of the given
/// loop and of all within it are sure to be made.
using KernelPlans = std::function<llvm::ArrayRef<LoopPlan>(unsigned)>;

/// Adds the outermost annotated loops from \p Number down to \p Kernels.
void findKernels(const LoopTable &Table, llvm::ArrayRef<LoopPlan> Plans,
                 unsigned Number, std::vector<unsigned> &Kernels);

/// Each method changes the plans only if it succeeds.
struct Regions {
  const LoopTable &Table;
  const Options &Wanted;
  LoopAnalyzer &Analyzer;
  Veto CannotWrite;
  std::vector<LoopPlan> &Plans;
  KernelPlans AsKernels;

  /// \p Numbers are one time loop, or loops that follow each other.
  bool keepOnDevice(llvm::ArrayRef<unsigned> Numbers);
  /// Likewise, for loops that have their plans.
  bool shareTeam(llvm::ArrayRef<unsigned> Numbers);
  /// Tries those among \p Siblings that follow each other.
  bool join(llvm::ArrayRef<unsigned> Siblings);

private:
  Region describe(llvm::ArrayRef<unsigned> Numbers) const;
  bool startsKernels(unsigned Number);
  void copyPlans(unsigned Number);
};

} // namespace apb

#endif

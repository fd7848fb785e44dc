// The callees in which a data region has kernels. Each gets a copy without
// guards, which only regions call.

#ifndef APB_LIB_PLAN_DEVICECALLS_H
#define APB_LIB_PLAN_DEVICECALLS_H

#include "Regions.h"
#include "llvm/ADT/MapVector.h"

namespace apb {

class DeviceCalls {
public:
  DeviceCalls(const LoopTable &Table, const KernelPlans &AsKernels)
      : Table(Table), AsKernels(AsKernels) {}

  /// Follows the calls from the start of \p First to \p End that are outside
  /// \p Kernels. Adds the callees' kernels to those, and the calls to
  /// \p Renamed.
  void follow(const LoopEntry &First, unsigned End,
              std::vector<unsigned> &Kernels,
              std::vector<Directive::Change> &Renamed);

  std::vector<const llvm::Function *> functions() const;
  /// Gives each callee its own of \p Loops, whose directives are \p Kernels.
  std::vector<Directive::Callee>
  copies(llvm::ArrayRef<unsigned> Loops,
         llvm::ArrayRef<Directive> Kernels) const;

private:
  void follow(const llvm::Function &Caller, TextRange Within,
              std::vector<unsigned> &Kernels,
              std::vector<Directive::Change> &Renamed);
  bool hasKernels(const llvm::Function &Callee, std::vector<unsigned> &Kernels);
  std::string newName(const DeviceFunction &Callee) const;

  const LoopTable &Table;
  const KernelPlans &AsKernels;
  llvm::MapVector<const llvm::Function *, Directive::Callee> Copies;
  llvm::DenseSet<const llvm::Function *> Seen;
  /// Those with a call that could not be given to a copy.
  llvm::DenseSet<const llvm::Function *> Missed;
};

} // namespace apb

#endif

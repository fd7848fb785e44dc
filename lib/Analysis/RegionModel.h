// The model of a region as one nest, divided into its kernels and the
// statements of the host.

#ifndef APB_LIB_ANALYSIS_REGIONMODEL_H
#define APB_LIB_ANALYSIS_REGIONMODEL_H

#include "Dependences.h"
#include "Swaps.h"
#include "apb/Analysis/Region.h"
#include "apb/Analysis/SourceBody.h"

namespace apb {

class RegionModel {
public:
  /// A kernel in a callee has one for each call.
  struct Kernel {
    const RegionKernel *Source = nullptr;
    const llvm::Loop *L = nullptr;
    /// Its Marker::Entry, in a callee.
    const llvm::Instruction *Entry = nullptr;
  };
  /// In the body of the last of Loops.
  struct HostStatement {
    const BodyStatement *Source = nullptr;
    std::vector<std::pair<const llvm::Loop *, const SourceBody *>> Loops;
    /// Without those of kernels.
    std::vector<const llvm::BasicBlock *> Blocks;
    bool StartsKernels = false;
  };

  RegionModel(const Region &Code, Surroundings &Around, Callees &Calls,
              LoopFacts &Facts);

  /// If it is, each kernel is parallel under the assumptions, as long as the
  /// objects that it uses are apart.
  bool isValid() const { return Valid; }
  /// Whether the analysis has ended with no obstacle and no inspection.
  bool needsOnlyGuard() const;

  Nest &model() const { return *Built->Model; }
  Accesses &accesses() const { return Built->All; }
  bool isSequence() const { return Code.Loops.size() > 1; }
  bool isOpenEnded() const {
    return !isSequence() && !isCounted(*Code.Loops.front());
  }
  bool isInKernel(const Access &A) const;
  /// Whether \p A is in the header of a sequential loop that starts kernels.
  bool isInHeader(const Access &A) const;

  const Region &Code;
  std::vector<Kernel> Kernels;
  std::vector<HostStatement> Host;

private:
  bool findKernels();
  bool divide(const SourceBody &Body, const llvm::Loop &L,
              HostStatement Around);
  bool callsLoops(const HostStatement &S) const;
  bool isAlwaysParallel(const Kernel &Next);
  bool check();

  ModelOptions Options;
  std::unique_ptr<IsolatedLoop> Copy;
  std::unique_ptr<ModelledNest> Built;
  bool Valid = false;

public:
  std::unique_ptr<Swaps> Buffers;
  std::unique_ptr<Dependences> Conflicts;
};

} // namespace apb

#endif

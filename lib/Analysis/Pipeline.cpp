// Apart from the pass, because PassBuilder.h is slow to compile.

#include "apb/Analysis/Restrictify.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace apb {

void addRestrictify(PassBuilder &Builder) {
  Builder.registerPipelineEarlySimplificationEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel Level,
         ThinOrFullLTOPhase Phase) {
        if (Level != OptimizationLevel::O0 &&
            Phase != ThinOrFullLTOPhase::ThinLTOPostLink)
          Passes.addPass(RestrictifyPass());
      });
}

} // namespace apb

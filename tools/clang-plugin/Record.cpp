#include "Record.h"
#include "apb/Driver/Remarks.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Remarks/RemarkStreamer.h"

using namespace llvm;

namespace apb {

namespace {
struct Recorder : PassInfoMixin<Recorder> {
  PreservedAnalyses run(Module &IR, ModuleAnalysisManager &) const {
    remarks::RemarkStreamer *Record = IR.getContext().getMainRemarkStreamer();
    if (Record && Record->matchesFilter("apb"))
      writeRemarks(std::exchange(*Loops, {}), Record->getSerializer());
    return PreservedAnalyses::all();
  }
  static bool isRequired() { return true; }

  std::shared_ptr<std::vector<LoopVerdict>> Loops;
};
} // namespace

void addRecorder(PassBuilder &Builder,
                 const std::shared_ptr<std::vector<LoopVerdict>> &Loops) {
  Builder.registerPipelineStartEPCallback(
      [Loops](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(Recorder{.Loops = Loops});
      });
}

} // namespace apb

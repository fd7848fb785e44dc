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
      writeRemarks(std::exchange(*Remarks, {}), Record->getSerializer());
    return PreservedAnalyses::all();
  }
  static bool isRequired() { return true; }

  std::shared_ptr<std::vector<Remark>> Remarks;
};
} // namespace

void addRecorder(PassBuilder &Builder,
                 const std::shared_ptr<std::vector<Remark>> &Remarks) {
  Builder.registerPipelineStartEPCallback(
      [Remarks](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(Recorder{.Remarks = Remarks});
      });
}

} // namespace apb

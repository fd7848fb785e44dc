// Registers APB's passes with `opt`.

#include "apb/Analysis/Printers.h"
#include "apb/Analysis/Restrictify.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;
using apb::LoopFactsPrinter;

static bool addPass(StringRef Name, FunctionPassManager &Passes,
                    ArrayRef<PassBuilder::PipelineElement>) {
  if (Name != "print<apb-ranges>" && Name != "print<apb-loops>")
    return false;
  Passes.addPass(LoopFactsPrinter(
      errs(), Name == "print<apb-ranges>" ? LoopFactsPrinter::Shows::Ranges
                                          : LoopFactsPrinter::Shows::Verdicts));
  return true;
}

static bool addModulePass(StringRef Name, ModulePassManager &Passes,
                          ArrayRef<PassBuilder::PipelineElement>) {
  if (Name != "apb-restrictify")
    return false;
  Passes.addPass(apb::RestrictifyPass());
  return true;
}

extern "C" [[gnu::visibility("default")]] PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "APB", APB_VERSION,
          [](PassBuilder &Builder) {
            Builder.registerPipelineParsingCallback(addPass);
            Builder.registerPipelineParsingCallback(addModulePass);
          }};
}

// The analysis as passes that print, for `opt`. They change nothing.

#ifndef APB_ANALYSIS_PRINTERS_H
#define APB_ANALYSIS_PRINTERS_H

#include "llvm/IR/PassManager.h"

namespace apb {

class LoopFactsPrinter : public llvm::PassInfoMixin<LoopFactsPrinter> {
public:
  enum class Shows : uint8_t {
    Ranges,  ///< `print<apb-ranges>`
    Verdicts ///< `print<apb-loops>`: with guards, scalar roles and maps.
  };

  LoopFactsPrinter(llvm::raw_ostream &Out, Shows What) : Out(Out), What(What) {}

  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &);
  static bool isRequired() { return true; }

private:
  llvm::raw_ostream &Out;
  Shows What;
};

} // namespace apb

#endif

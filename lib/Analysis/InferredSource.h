// A source model for IR that comes without an AST, at any optimization level.
// Names are those of the debug information, or else of the IR.

#ifndef APB_LIB_ANALYSIS_INFERREDSOURCE_H
#define APB_LIB_ANALYSIS_INFERREDSOURCE_H

#include "apb/Analysis/Reason.h"
#include "apb/Analysis/SourceModel.h"
#include "llvm/IR/Function.h"
#include <deque>

namespace llvm {
class DIType;
class Loop;
class LoopInfo;
} // namespace llvm

namespace apb {

class InferredSource {
public:
  /// Moves the values that cross a loop's boundary in \p F to memory.
  explicit InferredSource(llvm::Function &F);

  struct Place {
    std::string Header;
    unsigned Depth = 0;
    Location Where;
  };

  SourceFunction Source;
  /// One for each of Source.Loops.
  std::vector<Place> Places;

private:
  struct Variable {
    std::string Name;
    const llvm::DIType *Declared = nullptr;
  };

  void readNames();
  void demote(const llvm::LoopInfo &Loops);
  void addLoop(const llvm::Loop &L);
  const SourceType &typeOf(llvm::Value &Storage);
  const SourceType &describe(llvm::Type &Type);
  const SourceType &describe(const llvm::DIType *Type);

  llvm::DenseMap<const llvm::Value *, Variable> Variables;
  std::deque<SourceType> Types;
  llvm::DenseMap<const void *, const SourceType *> Described;
};

} // namespace apb

#endif

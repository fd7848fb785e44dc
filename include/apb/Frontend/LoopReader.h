// Parses a source, lists its loops, and generates the IR to analyze them in.
// The user's optimization level, sanitizers and debug options play no part.

#ifndef APB_FRONTEND_LOOPREADER_H
#define APB_FRONTEND_LOOPREADER_H

#include "apb/Analysis/LoopTable.h"
#include "apb/Frontend/Definitions.h"
#include "apb/Frontend/Program.h"
#include "apb/Frontend/SourceInput.h"

namespace apb {

struct ReadOptions {
  /// Whether to read the source as a compiler with OpenMP will preprocess it.
  bool DefineOpenMP = false;
  /// Whether to describe the functions that a device may have to run.
  bool Device = false;
  /// Whether to analyze loops that the source alone rules out.
  bool AllObstacles = false;
  /// Whether to describe the statements of all loops' bodies, or of those that
  /// have loops.
  bool Statements = false, TimeLoops = false;
  /// Tells by its real path whether a header may be edited; none may if unset.
  std::function<bool(llvm::StringRef)> IsEditable;
  /// Where to look for functions that the file only declares; may be null.
  Program *Others = nullptr;
  /// If set, it is called while the AST is still as it was written.
  std::function<void(clang::ASTContext &, const Definitions &,
                     const LoopTable &)>
      Inspect;
};

llvm::Expected<std::unique_ptr<LoopTable>> readLoops(const SourceInput &Input,
                                                     const ReadOptions &How);

llvm::Expected<ExportedFile> exportFunctions(const SourceInput &Input,
                                             bool DefineOpenMP);

} // namespace apb

#endif

// Generates IR for the analysis, and ties it to the loops and variables of the
// source. A label put around each loop and its body marks their blocks.

#ifndef APB_LIB_FRONTEND_PRIVATEIR_H
#define APB_LIB_FRONTEND_PRIVATEIR_H

#include "LoopFinder.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"

namespace apb {

/// Changes the AST. \p Replay hands the unit's declarations to a consumer. With
/// \p Always, there is IR even if no loop needs it.
void generateIR(clang::CompilerInstance &Compiler, const SourceMarks &Marks,
                const FoundLoops &Found, const ReadOptions &How, bool Always,
                llvm::function_ref<void(clang::ASTConsumer &)> Replay,
                LoopTable &Table);

} // namespace apb

#endif

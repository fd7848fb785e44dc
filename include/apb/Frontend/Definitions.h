// The functions of the main file, for work that goes beyond loops.

#ifndef APB_FRONTEND_DEFINITIONS_H
#define APB_FRONTEND_DEFINITIONS_H

#include "apb/Analysis/Reason.h"
#include "apb/Analysis/SourceModel.h"

namespace clang {
class ASTContext;
class FunctionDecl;
} // namespace clang

namespace apb {

struct Definition {
  const clang::FunctionDecl *Function = nullptr;
  /// What the source alone says against adding directives to it.
  std::optional<Reason> Obstacle;
  /// Set if a `static` copy of it under another name could follow it.
  std::optional<TextRange> Copyable;
};

struct Definitions {
  std::vector<Definition> All;
  /// In any file.
  llvm::DenseSet<const clang::FunctionDecl *> WithDirectives;
  /// Where the statements start that follow a pragma or an `apb: skip`.
  llvm::DenseSet<unsigned> Reserved;
};

} // namespace apb

#endif

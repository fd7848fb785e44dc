// Finds the numbers in memory that a loop assigns at a fixed address, such as
// `*sum`, and marks their uses so that the IR shows them.

#ifndef APB_LIB_FRONTEND_PLACES_H
#define APB_LIB_FRONTEND_PLACES_H

#include "SourceTypes.h"
#include "clang/AST/Stmt.h"
#include "llvm/ADT/FoldingSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Module.h"
#include <map>

namespace apb {

class Places {
public:
  Places(clang::ASTContext &Context, std::string Prefix)
      : Context(Context), Prefix(std::move(Prefix)) {}

  struct Found {
    /// Without its variable's type.
    SourcePlace Place;
    clang::QualType Type;
  };
  /// \p Inner are the variables that \p Loop declares.
  std::vector<Found> find(clang::Stmt &Loop,
                          const clang::FunctionDecl &Function,
                          const llvm::DenseSet<const clang::Decl *> &Inner);

  /// Changes the AST: passes each use that was found through a call.
  void mark();
  /// Replaces those calls by instructions with PlaceMetadata.
  static void unmark(llvm::Module &IR);

private:
  clang::ASTContext &Context;
  std::string Prefix;
  std::map<llvm::FoldingSetNodeID, unsigned> Ids;
  llvm::MapVector<clang::Stmt **, unsigned> Uses;
};

} // namespace apb

#endif

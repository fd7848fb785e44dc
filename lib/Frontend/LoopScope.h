// The variables that a loop uses, and how they are spelled just before it.

#ifndef APB_LIB_FRONTEND_LOOPSCOPE_H
#define APB_LIB_FRONTEND_LOOPSCOPE_H

#include "clang/AST/ASTContext.h"
#include "clang/AST/Stmt.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"

namespace apb {

struct LoopScope {
  struct Use {
    std::string Name;
    /// The declaration in scope, whose type may say less than a later one's.
    const clang::VarDecl *Seen = nullptr;
    bool FromInitializer = false;
    /// Whether each use takes only its value as a pointer, by its plain name.
    bool AsPointer = true;
    bool IsAssigned = false;
  };
  /// By canonical declaration, in order of first use.
  llvm::MapVector<const clang::VarDecl *, Use> Visible;
  llvm::DenseSet<const clang::Decl *> Inner;
  bool UsesThis = false;
  /// Whether it may reach a global in a way that a private copy would miss,
  /// though the IR shows a use by name.
  bool HidesGlobals = false;
  /// Whether it takes a member of a temporary.
  bool SelectsFromTemporary = false;
};

class ScopeReader {
public:
  explicit ScopeReader(const clang::FunctionDecl &Function);
  /// With \p WithInitializer, what that declares counts as visible too.
  LoopScope read(const clang::Stmt &Loop, bool WithInitializer) const;

  /// How often the function declares each name.
  const llvm::StringMap<unsigned> &declarations() const { return Declarations; }

private:
  const clang::ASTContext &Context;
  llvm::StringMap<unsigned> Declarations;
};

/// Where the statements of \p Loop that assign a \p Target start. Fails if one
/// is part of a larger expression, or comes from a macro.
std::optional<std::vector<unsigned>>
findAssignments(const clang::Stmt &Loop,
                llvm::function_ref<bool(const clang::Expr &)> Target,
                const clang::ASTContext &Context);

} // namespace apb

#endif

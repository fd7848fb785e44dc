// Builds the source model: ties the variables and loops of the AST to their IR.

#ifndef APB_LIB_FRONTEND_SOURCELINKS_H
#define APB_LIB_FRONTEND_SOURCELINKS_H

#include "BodyStatements.h"
#include "LoopFinder.h"
#include "LoopScope.h"
#include "Places.h"
#include "VariableUses.h"

namespace apb {

/// The labels of a loop's blocks start with these, and end in its number.
constexpr llvm::StringLiteral StartLabel = "apb.start.";
constexpr llvm::StringLiteral BodyLabel = "apb.body.";
/// That of a statement in its body goes on with the statement's position.
inline std::string statementLabel(unsigned Loop, size_t Position) {
  return "apb.statement." + std::to_string(Loop) + "." +
         std::to_string(Position);
}

class SourceLinks {
public:
  SourceLinks(clang::ASTContext &Context, const FoundLoops &Found,
              const VariableUses &Uses, LoopTable &Table);

  /// Reads what it needs of the loops \p Numbers, before the AST is changed.
  void read(const clang::FunctionDecl &Function,
            llvm::ArrayRef<unsigned> Numbers, Places &Marker);
  /// Likewise. Returns whether the statements of that loop need labels.
  bool readStatements(unsigned Number, const SourceMarks &Marks);

  // These need the table's IR.
  void linkGlobals(const SourceMarks &Marks);
  void link(const clang::FunctionDecl &Function, llvm::Function &IR);

private:
  /// What the syntax says of one loop. Its variables lack storage and types.
  struct Syntax {
    unsigned Number = 0;
    std::vector<std::pair<const clang::VarDecl *, SourceVariable>> Variables;
    llvm::DenseSet<const clang::Decl *> Inner;
    std::vector<Places::Found> Assigned;
    bool UsesThis = false;
    llvm::StringRef HostOnly;
  };
  struct FunctionSyntax {
    std::vector<Syntax> Loops;
    llvm::StringMap<unsigned> Names;
    std::vector<const clang::VarDecl *> Returned;
    /// The captures of its lambdas that their names give in all of it.
    llvm::DenseSet<std::pair<const clang::Decl *, const clang::Decl *>>
        Captures;
  };
  SourceVariable describe(const clang::VarDecl &Variable,
                          const LoopScope::Use &Use,
                          const FoundLoop &Loop) const;
  void addGlobals(const clang::DeclContext &Scope, unsigned &Position);
  const SourceType &typeOf(const clang::VarDecl &Variable,
                           const FunctionSyntax &In);
  llvm::Value *findLocals(const clang::FunctionDecl &Function,
                          SourceFunction &Source);
  llvm::Value *storageIn(const clang::Decl &Variable,
                         const SourceFunction &Source) const;
  void linkStatements(unsigned Number, SourceLoop &Loop, llvm::Function &IR);

  clang::ASTContext &Context;
  const FoundLoops &Found;
  const VariableUses &Uses;
  LoopTable &Table;
  StorageMap Storage;
  SourceTypes Types;
  llvm::DenseMap<const clang::FunctionDecl *, FunctionSyntax> Functions;
  llvm::DenseMap<unsigned, SourceBody> Bodies;
  /// Counts the declarations in namespaces, in order.
  llvm::DenseMap<const clang::Decl *, unsigned> Positions;
};

} // namespace apb

#endif

// What is known of a translation unit's functions before any is followed.

#ifndef APB_LIB_TASKS_UNIT_H
#define APB_LIB_TASKS_UNIT_H

#include "Effects.h"
#include "apb/Tasks/Tasks.h"

namespace apb::tasks {

class Unit {
public:
  Unit(clang::ASTContext &Context, const Definitions &Functions,
       const LoopTable &Table, const Options &Wanted);

  /// What a function does by name, with all that it calls.
  struct Outline {
    /// Why no task can call it.
    std::optional<Reason> Obstacle;
    /// Its local variables that live in memory.
    llvm::DenseSet<const VarDecl *> InMemory;
    llvm::DenseSet<const VarDecl *> Globals, WrittenGlobals;
    llvm::DenseSet<const clang::FunctionDecl *> Callees;
    std::vector<const clang::CallExpr *> OwnCalls;
    unsigned LoopDepth = 0;
    /// Its statements and expressions, with those of each call.
    uint64_t Size = 0;
  };
  /// \p Function is a definition.
  const Outline &outline(const clang::FunctionDecl &Function);
  /// The same for \p Part of it.
  Outline outline(const clang::FunctionDecl &Function, const Stmt *Part);
  /// Why \p Part of \p Function cannot run in a parallel region, if it cannot.
  std::optional<Reason> obstacleIn(const clang::FunctionDecl &Function,
                                   const Stmt &Part);
  /// Where the main file's functions name \p Function.
  std::vector<unsigned> usesOf(const clang::FunctionDecl &Function);
  /// Whether the recursive \p Function writes only memory of its own.
  bool writesNothing(const clang::FunctionDecl &Function);

  /// Not set unless all of it is written in the main file. A statement has its
  /// semicolon.
  std::optional<TextRange> rangeOf(const Stmt &S,
                                   bool AsStatement = false) const;
  std::string textOf(TextRange Range) const {
    return Text.slice(Range.Begin, Range.End).str();
  }
  unsigned offsetOf(clang::SourceLocation At) const;
  /// Whether \p Variable is declared within \p S.
  bool isDeclaredIn(const VarDecl &Variable, const Stmt &S) const;
  /// Whether the statement \p S is written out, and has no pragma or `apb:
  /// skip`.
  bool takesPragma(const Stmt &S) const;
  /// Declares a variable of \p Type in \p Function; not set unless it can be
  /// assigned later.
  std::optional<std::string> declare(clang::QualType Type, llvm::StringRef Name,
                                     const clang::FunctionDecl &Function) const;
  /// For `T x = value;`: where `x` starts and ends, if `T x; x = value;` does
  /// the same.
  std::optional<TextRange>
  nameToSplitAt(const clang::DeclStmt &Declaration) const;
  /// Whether a declaration may follow a statement.
  bool mixesDeclarations() const {
    return Context.getLangOpts().C99 || Context.getLangOpts().CPlusPlus;
  }
  /// A name of APB's own.
  std::string name(const llvm::Twine &Rest) const {
    return (Table.Wide.Prefix + Rest).str();
  }
  Reason reasonAt(Reason Why, const Stmt &S) const;

  clang::ASTContext &Context;
  const Definitions &Functions;
  const LoopTable &Table;
  const llvm::StringRef Text;
  const Options &Wanted;

private:
  std::optional<Reason> obstacleOf(const clang::CallExpr &Call,
                                   const clang::FunctionDecl &Caller,
                                   Outline &Result);

  std::map<const clang::FunctionDecl *, Outline> Outlines;
  llvm::DenseSet<const clang::FunctionDecl *> Open;
  std::map<const clang::FunctionDecl *, bool> Readers;
  llvm::DenseMap<const clang::Decl *, std::vector<unsigned>> Uses;
  bool ReadsErrno = false;
  llvm::StringRef FloatEnvironmentUser;
};

/// What a call of the C library does, where that is known.
enum class Builtin : uint8_t {
  None,
  Arithmetic,
  Copy,
  Fill,
  Compare,
  Length,
  Allocate,
  Free,
  Identity,
  Minimum,
  Maximum,
  Stop,
  VectorElement,
  VectorSize,
  VectorAppend
};
Builtin builtinOf(const clang::CallExpr &Call);
/// The type of the elements, if \p Type is a plain `std::vector`; else null.
clang::QualType vectorElementOf(clang::QualType Type);

/// Whether \p S points to a compound literal, which would end with a task
/// around it.
bool namesLiteral(const Stmt &S);
/// The definition that \p S calls, or null.
const clang::FunctionDecl *definitionCalledBy(const Stmt &S);
/// The variable that \p S itself names, or null.
const VarDecl *variableNamedBy(const Stmt &S);
/// Likewise, through parentheses and implicit casts. \p E may be null.
const VarDecl *variableOf(const Syntax *E);
/// The call that ends the program, if \p S is that or a block of calls up to
/// it.
const clang::CallExpr *finalCall(const Stmt &S);
inline bool isLoop(const Stmt &S) {
  return llvm::isa<clang::ForStmt, clang::WhileStmt, clang::DoStmt>(S);
}

} // namespace apb::tasks

#endif

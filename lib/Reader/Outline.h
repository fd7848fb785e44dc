// A function as a time line of the memory that it touches, with the branches,
// loops and directives as nested spans of that line. It comes from syntax
// alone, and shares nothing with the parallelizer's analysis.

#ifndef APB_LIB_READER_OUTLINE_H
#define APB_LIB_READER_OUTLINE_H

#include "Construct.h"
#include "Digest.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"
#include <deque>
#include <map>

namespace clang {
class CallExpr;
class Decl;
class ValueDecl;
} // namespace clang

namespace apb::reader {

/// An index into Outline::Uses. Each scope begins and ends with one of its own.
using Time = unsigned;

struct Scope {
  enum class Kind : uint8_t {
    Function,
    /// Code that may not run.
    Branch,
    /// The annotated branch of a versioned `if`, which is Code.
    Version,
    /// A loop, its header included.
    Loop,
    /// What a loop repeats, apart from its test.
    Body,
    Directive
  };

  Kind Is = Kind::Function;
  const clang::Stmt *Code = nullptr;
  const Scope *Parent = nullptr;
  Time Begin = 0;
  Time End = 0;
  std::optional<Construct> Directive;
  /// The condition of the `if` that a branch belongs to.
  const clang::Expr *Test = nullptr;
  /// Whether a `break`, `continue`, `return` or `goto` lies within.
  bool HasJump = false;
  /// It is the body of a lambda.
  bool IsLambda = false;
  /// It is a version that is the `else` of Code.
  bool TakesElse = false;

  bool contains(Time When) const { return Begin <= When && When <= End; }
  bool isLoop() const { return Is == Kind::Loop; }
};

struct Variable {
  std::string Name;
  /// Null for a member of a dependent class, and for a function.
  const clang::ValueDecl *Declaration = nullptr;
  /// Each call of the function has its own.
  bool IsAutomatic = false;
  /// Its address is taken.
  bool Escapes = false;
  /// 0 for what is not automatic, and for a parameter.
  Time DeclaredAt = 0;
  /// For a pointer that only ever points into one other memory, the use that
  /// gives it that address; else 0.
  Time SourceAt = 0;
  /// In order.
  std::vector<Time> Uses;
  std::vector<Time> Writes;
  /// For each of Uses, the earliest SetAt of the reads from there on.
  std::vector<Time> EarliestSetAfter;

  bool isPointer() const;
  bool isScalar() const;
  /// Whether it stands for the effects of calling a function.
  bool isFunction() const { return Name.ends_with("()"); }
};

struct Use {
  /// Null at the ends of a scope, and at a call.
  Variable *Root = nullptr;
  /// The way from Root to the first subscript: "f->now" for `f->now[i].x`.
  std::string Base;
  std::vector<const clang::Expr *> Subscripts;
  /// It touches what the pointer Base points at.
  bool IsPointee = false;
  /// It touches the pointer Base itself.
  bool IsPointer = false;
  /// It lies outside the storage of Root.
  bool IsIndirect = false;
  /// It may touch less or more than Base and Subscripts name.
  bool IsVague = false;

  bool Reads = false;
  bool Writes = false;
  /// Only the address is handed on, for reading or writing.
  bool Escapes = false;
  /// The call that gets the address, or whose callee has the use.
  const clang::CallExpr *Call = nullptr;
  bool InCallee = false;
  /// Set if a lock, an atomic type or a block of the callee protects it.
  std::optional<snapshot::BlockKind> Exclusion;
  /// The operator, if it is part of an update such as `x += e`.
  std::string Update;
  /// What a plain assignment or an initializer stores.
  const clang::Expr *Value = nullptr;

  const clang::Expr *Code = nullptr;
  const Scope *Place = nullptr;
  /// The last write of all of Root that every path to here passes; else 0.
  Time SetAt = 0;

  bool isWholeVariable() const {
    return Root && Base == Root->Name && Subscripts.empty() && !IsIndirect &&
           !IsVague;
  }
};

struct Outline {
  /// A function, or a variable whose initializer holds code.
  const clang::NamedDecl *Owner = nullptr;
  /// Outer and earlier ones first; the first is the function.
  std::deque<Scope> Scopes;
  std::vector<Use> Uses;
  std::deque<Variable> Variables;
  llvm::DenseMap<const clang::ValueDecl *, Variable *> ByDeclaration;
  llvm::StringMap<Variable *> ByName;
  /// The calls of functions that have outlines.
  llvm::MapVector<const clang::CallExpr *, std::pair<const Outline *, Time>>
      Calls;
  /// For each pointer that only ever copies one other, as in `u = grid->u`,
  /// that one. A name that is declared twice has no entry.
  llvm::StringMap<std::string> Aliases;
  /// The same, and also for those that add an offset, as in `row = a + i * n`.
  llvm::StringMap<std::string> Origins;
  /// Each `break`, `continue`, `return` and `goto`, by the time that follows.
  llvm::DenseMap<Time, const clang::Stmt *> Jumps;
  bool HasGoto = false;
  // These two hold for what it calls too.
  bool HasDirectives = false;
  /// Whether it has code for a device.
  bool Offloads = false;

  const Outline *calleeOf(const clang::CallExpr *Call) const {
    return Calls.lookup(Call).first;
  }

  llvm::ArrayRef<Use> usesIn(const Scope &Span) const {
    return llvm::ArrayRef(Uses).slice(Span.Begin, Span.End - Span.Begin);
  }
  Time timeOf(const Use &Each) const { return &Each - Uses.data(); }
  /// The scope that begins or ends at \p When, if one does.
  const Scope *scopeAt(Time When) const;
  /// Calls \p Visit for the scopes that begin inside \p Span.
  void forEachScopeIn(const Scope &Span,
                      llvm::function_ref<void(const Scope &)> Visit) const;
  /// The variable that \p Name is, if it is one that is used.
  Variable *find(const clang::Expr &Name) const;
};

/// The nearest of \p From and the scopes around it whose directive passes
/// \p Test.
const Scope *nearestDirective(const Scope *From,
                              llvm::function_ref<bool(const Construct &)> Test);

struct CallSite {
  const Outline *Caller;
  Time When;

  const Use &use() const { return Caller->Uses[When]; }
};

/// The outlines of a translation unit, each made when first asked for.
class Program {
public:
  explicit Program(const clang::ASTContext &Context);

  const Outline &outline(const clang::NamedDecl &Owner);
  /// From the outlines made so far.
  llvm::ArrayRef<CallSite> callsOf(const Outline &Callee) const;

  auto outlines() const { return llvm::make_second_range(Outlines); }

  const clang::ASTContext &Context;
  Digests Code;

private:
  std::map<const clang::NamedDecl *, Outline> Outlines;
  llvm::DenseMap<const Outline *, std::vector<CallSite>> Callers;
};

} // namespace apb::reader

#endif

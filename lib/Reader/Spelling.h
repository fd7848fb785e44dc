// The text that a snapshot holds for expressions, variables and functions.

#ifndef APB_LIB_READER_SPELLING_H
#define APB_LIB_READER_SPELLING_H

#include <string>

namespace clang {
class ASTContext;
class Expr;
class NamedDecl;
class Stmt;
class ValueDecl;
} // namespace clang

namespace apb::reader {

class Speller {
public:
  /// With \p InMacro, all text is printed from the AST: the clauses of a
  /// `_Pragma` have no place in a file.
  explicit Speller(const clang::ASTContext &Context, bool InMacro = false)
      : Context(Context), InMacro(InMacro) {}

  /// The tokens as written, with one space for each run of white space and
  /// comments. A part of a macro's expansion is printed from the AST.
  std::string text(const clang::Stmt &Code) const;

  /// A list item such as `f->now`, without qualifiers or `this->`.
  std::string item(const clang::Expr &Item) const;

  /// The name of a function, or of a variable whose initializer holds loops.
  std::string owner(const clang::NamedDecl &Owner) const;

private:
  const clang::ASTContext &Context;
  bool InMacro;
};

/// The name of the variable, or member of `this`, that \p Use is; else empty.
std::string variableName(const clang::Expr &Use);

/// The first declaration of that variable; null in a dependent class.
const clang::ValueDecl *declarationOf(const clang::Expr &Use);

/// Undoes Clang's hoisting of a clause's expression into a hidden variable.
const clang::Expr &asWritten(const clang::Expr &Value);

} // namespace apb::reader

#endif

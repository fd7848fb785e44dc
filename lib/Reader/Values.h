// Turns expressions into values that the judge can compare: C text over the
// integers, with macros and constants folded, pointers counted in bytes, and
// variables replaced by their definitions where those still hold.
//
//   last = n - 1;
//   #pragma omp target map(x[0 : last > 0 ? last : 0])
//
// The length's value is `n - 1 > 0 ? n - 1 : 0`. What is not integer arithmetic
// stands between backticks.

#ifndef APB_LIB_READER_VALUES_H
#define APB_LIB_READER_VALUES_H

#include "Outline.h"

namespace clang {
class BinaryOperator;
} // namespace clang

namespace apb::reader {

struct Value {
  /// Memory that the value depends on.
  struct Input {
    const Variable *Root;
    std::string Base;
    /// It reads elements of Base.
    bool IsIndexed = false;
    /// It lies in a subscript, or in what is not arithmetic.
    bool IsHidden = false;

    auto operator<=>(const Input &) const = default;
  };

  std::string Text;
  /// How tightly its outermost operator binds; higher is tighter.
  int Binding = 0;
  std::vector<Input> Inputs;
  /// Evaluating it twice may give two values.
  bool IsUnstable = false;

  /// The text as an operand of any operator.
  std::string operand() const;
};

class Values {
public:
  Values(const Outline &Function, const clang::ASTContext &Context)
      : Function(Function), Context(Context) {}

  Value of(const clang::Expr &Code, Time When);

  /// Whether \p Subject may be written from \p Begin to \p End.
  bool changes(const Value::Input &Subject, Time Begin, Time End) const;

  /// An expression of the directive or the versioned `if` \p Owner, for use at
  /// \p Until. A value that has changed by then equals no other.
  snapshot::Expression expression(const clang::Expr &Code, const Scope &Owner,
                                  Time Until);
  snapshot::Item item(const clang::Expr &Code, const Scope &Owner, Time Until);

private:
  Value binary(const clang::BinaryOperator &Code, Time When);
  Value call(const clang::CallExpr &Code, Time When);
  Value memory(const clang::Expr &Code, Time When);
  Value opaque(const clang::Expr &Code) const;
  std::optional<Value> definition(const Variable &Root,
                                  const clang::Expr *Subscript, Time When);

  const Outline &Function;
  const clang::ASTContext &Context;
  /// What the write at each time stores.
  llvm::DenseMap<Time, Value> Stored;
};

/// The declared sizes of the dimensions of \p Base, as in snapshot::Item.
std::vector<std::string> extentsOf(const clang::Expr &Base,
                                   const clang::ASTContext &Context);

} // namespace apb::reader

#endif

// isl's expressions as C, in `int` arithmetic. The printer keeps track of how
// large they get, so that a test of the parameters can rule out overflow.

#ifndef APB_LIB_RESTRUCTURE_EXPRESSIONS_H
#define APB_LIB_RESTRUCTURE_EXPRESSIONS_H

#include "Isl.h"
#include "apb/Analysis/StaticNest.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace apb {

/// Lines of C, with a tab for each level of indentation.
using Lines = std::vector<std::string>;

class Expressions {
public:
  struct Value {
    std::string Text;
    /// As in C: lower binds more tightly.
    int Precedence = 0;
    /// Its magnitude is at most `Slope * P + Offset`, if that of each
    /// parameter is at most P.
    double Slope = 0, Offset = 0;
  };

  Expressions(const StaticNest &Nest, const Isl &Math)
      : Nest(Nest), Math(Math) {}

  /// A name that nothing else in the nest has.
  std::string freshName(llvm::StringRef Base);
  /// Says what the identifier \p Name of isl stands for.
  void bind(const std::string &Name, Value Meaning) {
    Names[Name] = std::move(Meaning);
  }

  /// Adds to \p Before the constants that keep the text short.
  Value print(const IslExpression &E, Lines &Before, bool Negated = false);
  /// \p V, or if that is long, a new constant that is named after \p Name.
  Value shortened(Value V, Lines &Before, llvm::StringRef Name = "limit");

  /// The parameters that have been printed, and the declarations that some
  /// need.
  std::vector<Expr> Used;
  std::vector<std::pair<std::string, Expr>> Constants;
  /// The largest magnitude of parameters for which nothing overflows; 0 if
  /// something could not be printed.
  int64_t parameterLimit() const;

private:
  Value name(const std::string &Id);
  Value operation(const IslExpression &E, Lines &Before, bool Negated);
  Value extreme(llvm::ArrayRef<Value> Operands, bool IsMinimum, Lines &Before);

  const StaticNest &Nest;
  const Isl &Math;
  std::map<std::string, Value> Names;
  llvm::StringMap<unsigned> Taken;
  Value Largest;
  bool Failed = false;
};

} // namespace apb

#endif

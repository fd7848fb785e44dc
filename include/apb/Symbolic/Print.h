// Expressions and conditions as C. Arithmetic that might overflow an `int` is
// widened to 64 bits; Guard sees to it that those are enough.

#ifndef APB_SYMBOLIC_PRINT_H
#define APB_SYMBOLIC_PRINT_H

#include "apb/Symbolic/Solver.h"

namespace apb {

class Printer {
public:
  /// Prints for people: nothing is cast or widened.
  Printer() = default;
  /// Prints for a compiler. \p Given holds where the text is evaluated.
  Printer(Solver &Prover, Cond Given)
      : Prover(&Prover), Given(std::move(Given)) {}

  std::string print(const Expr &E);
  std::string print(const Cond &C);

private:
  enum class Arithmetic : uint8_t { AsIs, Wide, Floating };

  bool fitsInt(const Expr &E);
  bool isInt(const Symbol &S);
  std::string print(const Symbol &S);
  std::string printTerm(const Term &T, Arithmetic Mode, bool Convert);
  std::string printSum(const Expr &E, Arithmetic Mode);
  std::string printComparison(const Cond &C);

  Solver *Prover = nullptr;
  Cond Given;
};

/// False for a comparison of a value with a constant, or with another value of
/// the same signedness, which C gets right for any values.
bool needsArithmetic(const Cond &Comparison);

} // namespace apb

#endif

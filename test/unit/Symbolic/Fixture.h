// Symbols for tests, and evaluation by brute force.

#ifndef APB_TEST_UNIT_SYMBOLIC_FIXTURE_H
#define APB_TEST_UNIT_SYMBOLIC_FIXTURE_H

#include "apb/Symbolic/Print.h"
#include "llvm/ADT/STLExtras.h"
#include <gtest/gtest.h>
#include <map>
#include <random>

namespace apb {

using Point = std::map<const Symbol *, int64_t>;

inline int64_t evaluate(const Expr &E, const Point &At) {
  int64_t Sum = 0;
  for (const Term &T : E.terms()) {
    int64_t Product = T.Coefficient;
    for (const Symbol *S : T.Factors) {
      int64_t A = evaluate(S->Lhs, At);
      int64_t B = evaluate(S->Rhs, At);
      Product *= S->Op == Symbol::Kind::Value ? At.at(S)
                 : S->Op == Symbol::Kind::Min ? std::min(A, B)
                 : S->Op == Symbol::Kind::Max ? std::max(A, B)
                                              : A / B;
    }
    Sum += Product;
  }
  return Sum;
}

inline bool holds(const Cond &C, const Point &At) {
  auto Holds = [&](const Cond &Operand) { return holds(Operand, At); };
  switch (C.kind()) {
  case Cond::Kind::And:
    return llvm::all_of(C.operands(), Holds);
  case Cond::Kind::Or:
    return llvm::any_of(C.operands(), Holds);
  case Cond::Kind::Zero:
    return evaluate(C.expr(), At) == 0;
  case Cond::Kind::NonZero:
    return evaluate(C.expr(), At) != 0;
  default:
    return evaluate(C.expr(), At) >= 0;
  }
}

struct Symbols : testing::Test {
  SymbolTable Table;
  const Symbol &N = Table.parameter("n", {32, true});
  const Symbol &M = Table.parameter("m", {32, true});
  const Symbol &I = Table.variable("i");
  const Symbol &J = Table.variable("j");
  Solver Prover{{}, /*Budget=*/INT64_MAX};
  // NOLINTNEXTLINE(bugprone-random-generator-seed): failures must repeat.
  std::mt19937 Random{1};

  template <class T> static std::string text(const T &Value) {
    return Printer().print(Value);
  }

  int64_t between(int64_t Low, int64_t High) {
    return Low + static_cast<int64_t>(Random() % (High - Low + 1));
  }

  Expr randomLinear() {
    Expr Sum = between(-6, 6);
    for (const Symbol *S : {&N, &I, &J})
      Sum = Sum + Expr(*S) * between(-3, 3);
    return Sum;
  }

  /// A random condition on n, i and j, which keeps i and j within [-4, 4].
  Cond randomDomain() {
    Cond Result = ge(I, -4) & le(I, 4) & ge(J, -4) & le(J, 4);
    for (int64_t Count = between(1, 3); Count > 0; --Count) {
      int64_t Form = between(0, 5);
      Expr E = randomLinear();
      Result &= Form == 0   ? eq(E, 0)
                : Form == 1 ? ne(E, 0)
                : Form == 2 ? ge(E, 0) | ge(randomLinear(), 0)
                            : ge(E, 0);
    }
    return Result;
  }

  /// The values of i and j that satisfy \p Domain when n is \p Size.
  std::vector<Point> pointsOf(const Cond &Domain, int64_t Size) {
    std::vector<Point> Points;
    for (int64_t X = -4; X <= 4; ++X)
      for (int64_t Y = -4; Y <= 4; ++Y)
        if (Point At = {{&N, Size}, {&I, X}, {&J, Y}}; holds(Domain, At))
          Points.push_back(At);
    return Points;
  }
};

} // namespace apb

#endif

#include "apb/Symbolic/Guard.h"
#include "Fixture.h"
#include "llvm/ADT/StringExtras.h"

namespace apb {

static std::string textOf(const Guard &Tests) {
  return llvm::join(Tests.tests(), " && ");
}

TEST_F(Symbols, ArithmeticIsWidenedOnlyWhereItMayOverflow) {
  EXPECT_EQ(Printer(Prover, {}).print(N - Expr(1)), "(long long)n - 1");
  EXPECT_EQ(Printer(Prover, gt(N, 0)).print(N - Expr(1)), "n - 1");
  EXPECT_EQ(Printer(Prover, {}).print(8 * Expr(N) + M), "8LL * n + m");
  EXPECT_EQ(Printer(Prover, {}).print(lt(N, M)), "m > n");
}

TEST_F(Symbols, SignedAndUnsignedAreComparedAsNumbers) {
  const Symbol &U = Table.parameter("u", {32, false});
  EXPECT_EQ(Printer(Prover, {}).print(lt(N, U)), "(long long)u > (long long)n");
}

TEST_F(Symbols, LargeValuesAreLimitedBeforeTheyAreMultiplied) {
  const Symbol &Far = Table.parameter("far", {64, true});
  Guard Tests(Prover);
  Tests.require(ge(8 * Expr(Far), N));
  EXPECT_EQ(textOf(Tests),
            "far <= 1e15 && far >= -1e15 && 8LL * far >= (long long)n");
}

TEST_F(Symbols, RealOffsetsNeedNoLimit) {
  const Symbol &X = Table.parameter("x", {64, false, true});
  const Symbol &Y = Table.parameter("y", {64, false, true});
  Expr Bytes = 8 * Expr(N) * M;
  Cond Exists = gt(N, 0) & gt(M, 0);
  Guard Plain(Prover);
  Plain.require(le(X + Bytes, Y) & Exists);
  EXPECT_EQ(textOf(Plain), "n > 0 && m > 0 && (double)n * m <= 1e15 && "
                           "(long long)x + 8LL * n * m <= (long long)y");
  Guard Informed(Prover, {{Bytes, Exists}});
  Informed.require(le(X + Bytes, Y) & Exists);
  EXPECT_EQ(textOf(Informed),
            "n > 0 && m > 0 && (long long)x + 8LL * n * m <= (long long)y");
}

TEST_F(Symbols, MemoryAndDivisorsAreTestedFirst) {
  Symbol &Loaded = Table.parameter("p->size", {32, true});
  Loaded.Requires = gt(N, 0);
  Guard Tests(Prover);
  Tests.require(ge(quotientOf(Loaded, M), 7));
  EXPECT_EQ(textOf(Tests), "n > 0 && m > 0 && (p->size / m) >= 7");
}

TEST_F(Symbols, SomeGuardsCannotBeWritten) {
  const Symbol &Nameless = Table.parameter("", {32, true});
  Guard Unnamed(Prover);
  Unnamed.require(gt(Nameless, 0));
  EXPECT_FALSE(Unnamed.isUsable());
  EXPECT_EQ(Unnamed.culprit(), &Nameless);
  Guard Long(Prover);
  Long.require(gt(Table.parameter(std::string(2000, 'x')), 0));
  EXPECT_TRUE(!Long.isUsable() && Long.isTooLong());
  Guard Never(Prover);
  Never.require(gt(N, 3) & lt(N, 2));
  EXPECT_FALSE(Never.isUsable());
  EXPECT_EQ(Never.culprit(), nullptr);
}

} // namespace apb

#include "apb/Symbolic/Bounds.h"
#include "Fixture.h"

namespace apb {

TEST_F(Symbols, TrianglesHaveExactLimits) {
  Cond Triangle = ge(I, 0) & lt(I, N) & ge(J, 0) & lt(J, I);
  Expr Offset = 64 * Expr(J) + I;
  std::optional<Maximum> High = maximize(Offset, Triangle, Prover);
  ASSERT_TRUE(High);
  EXPECT_EQ(text(High->value()), "65 * n - 129");
  EXPECT_EQ(text(Prover.simplify(High->Bounds[0].AttainedIf)), "n >= 2");
  EXPECT_EQ(text(maximize(-Offset, Triangle, Prover)->negatedValue()), "1");
}

TEST_F(Symbols, StridesOfUnknownSignAreAssumed) {
  std::optional<Maximum> High =
      maximize(M * Expr(I), ge(I, 0) & lt(I, N), Prover);
  ASSERT_TRUE(High);
  EXPECT_EQ(text(High->value()), "n * m - m");
  EXPECT_EQ(text(High->Assumed), "m >= 0");
}

TEST_F(Symbols, OpenRangesHaveNoLimit) {
  EXPECT_FALSE(maximize(I, ge(I, 0), Prover));
  EXPECT_FALSE(maximize(I * Expr(I), ge(I, 0) & lt(I, N), Prover));
}

TEST_F(Symbols, MaximaCoverEveryPointAndAreAttainedAsClaimed) {
  unsigned Attained = 0;
  for (int Round = 0; Round < 1500; ++Round) {
    Cond Domain = randomDomain();
    Expr E = randomLinear();
    std::optional<Maximum> High = maximize(E, Domain, Prover);
    for (int64_t Size = -5; High && Size <= 5; ++Size) {
      Point Parameters = {{&N, Size}};
      std::vector<int64_t> Values;
      for (const Point &At : pointsOf(Domain, Size))
        Values.push_back(evaluate(E, At));
      for (int64_t Value : Values)
        ASSERT_LE(Value, evaluate(High->value(), Parameters))
            << text(E) << " in " << text(Domain);
      for (const Bound &B : High->Bounds)
        if (holds(B.AttainedIf, Parameters)) {
          ++Attained;
          ASSERT_TRUE(llvm::is_contained(Values, evaluate(B.Value, Parameters)))
              << text(E) << " in " << text(Domain) << " at n = " << Size;
        }
    }
  }
  EXPECT_GT(Attained, 1000U);
}

TEST_F(Symbols, ProjectionsCoverAndAreExactAsClaimed) {
  unsigned ExactOnes = 0;
  for (int Round = 0; Round < 1500; ++Round) {
    Cond Domain = randomDomain();
    bool Exact = false;
    Cond Shadow = projectOut(Domain, Prover, &Exact);
    ExactOnes += Exact;
    for (int64_t Size = -8; Size <= 8; ++Size)
      if (bool Exists = !pointsOf(Domain, Size).empty(); Exists || Exact)
        ASSERT_EQ(holds(Shadow, {{&N, Size}}), Exists) << text(Domain);
  }
  EXPECT_GT(ExactOnes, 300U);
}

} // namespace apb

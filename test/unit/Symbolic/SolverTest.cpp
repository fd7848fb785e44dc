#include "Fixture.h"

namespace apb {

TEST_F(Symbols, SolutionsAreExact) {
  unsigned Empty = 0;
  for (int Round = 0; Round < 1500; ++Round) {
    Cond Domain = randomDomain();
    Domain &= randomDomain();
    int64_t Size = between(-3, 3);
    bool Expected = !pointsOf(Domain, Size).empty();
    Empty += !Expected;
    ASSERT_EQ(Prover.hasSolution(Domain & eq(N, Size)), Expected)
        << text(Domain) << " at n = " << Size;
    ASSERT_TRUE(!Expected || Prover.mayHold(Domain)) << text(Domain);
  }
  EXPECT_GT(Empty, 300U);
}

TEST_F(Symbols, OnlyIslRulesOutFractions) {
  // Pugh's example: a region with real points and no integer ones.
  Expr A = 11 * Expr(I) + 13 * Expr(J);
  Expr B = 7 * Expr(I) - 9 * Expr(J);
  Cond Region = ge(A, 27) & le(A, 45) & ge(B, -10) & le(B, 4);
  EXPECT_TRUE(Prover.mayHold(Region));
  EXPECT_FALSE(Prover.hasSolution(Region));
}

TEST_F(Symbols, SimplifyingKeepsTheMeaning) {
  for (int Round = 0; Round < 300; ++Round) {
    Cond Given = randomDomain();
    Cond C = randomDomain();
    C |= randomDomain();
    Cond Simple = Prover.simplify(C, Given);
    for (const Point &At : pointsOf(Given, between(-3, 3)))
      ASSERT_EQ(holds(Simple, At), holds(C, At)) << text(C);
  }
  EXPECT_EQ(text(Prover.simplify(gt(N, 0) & gt(N, 5) & (lt(N, 3) | gt(M, 0)))),
            "n >= 6 && m > 0");
}

TEST_F(Symbols, ProofsUseTypesFactsAndOperations) {
  EXPECT_TRUE(Prover.proves(le(N, INT32_MAX)));
  EXPECT_TRUE(Prover.proves(le(minOf(N, M), maxOf(N, 0))));
  EXPECT_TRUE(Prover.proves(ge(N, 0), le(2 * quotientOf(N, 2), N)));
  EXPECT_FALSE(Prover.proves(le(2 * quotientOf(N, 2), N)));
  EXPECT_FALSE(Prover.proves(ge(N * Expr(M), N)));
  Prover.learn(gt(M, 0) & ge(N, 0));
  EXPECT_TRUE(Prover.proves(ge(N * Expr(M), N)));
}

TEST_F(Symbols, NothingIsProvedWithoutBudget) {
  Solver Poor({}, /*Budget=*/100);
  int Proofs = 0;
  while (Proofs < 100 && Poor.proves(gt(N, 1), gt(N, 0)))
    ++Proofs;
  EXPECT_GT(Proofs, 0);
  EXPECT_LT(Proofs, 100);
  EXPECT_TRUE(Poor.exhausted());
}

} // namespace apb

#include "Fixture.h"

namespace apb {

TEST_F(Symbols, PolynomialsHaveOneForm) {
  EXPECT_EQ((N + Expr(1)) * (N - Expr(1)), N * Expr(N) - 1);
  EXPECT_EQ(N * Expr(M), M * Expr(N));
  EXPECT_TRUE((N - Expr(N)).isZero());
  EXPECT_EQ(text(3 - N * Expr(I) + 2 * Expr(M)), "2 * m - n * i + 3");
}

TEST_F(Symbols, OverflowSpreads) {
  Expr Huge = Expr(int64_t(1) << 40) * (int64_t(1) << 40);
  EXPECT_FALSE(Huge.isValid());
  EXPECT_FALSE((Huge * 0 + N).isValid());
  EXPECT_FALSE(Huge == Huge + 0);
  EXPECT_FALSE(Prover.proves(ge(Huge, 0)));
  EXPECT_TRUE(Prover.mayHold(ge(Huge, 0)));
}

TEST_F(Symbols, DivisionRecoversRows) {
  Expr Stride = N + Expr(2);
  auto [Row, Column] = ((I + Expr(1)) * Stride + J).divide(Stride);
  EXPECT_EQ(text(Row), "i + 1");
  EXPECT_EQ(text(Column), "j");
}

TEST_F(Symbols, SubstitutionReachesProducts) {
  Expr E = I * Expr(I) + N * Expr(I);
  EXPECT_EQ(text(E.substitute(I, M + Expr(1))),
            "n * m + m * m + n + 2 * m + 1");
  EXPECT_FALSE(E.coefficientOf(I).isValid());
  EXPECT_EQ(text(E.coefficientOf(N)), "i");
}

TEST_F(Symbols, ExtremesShareWhatIsCommon) {
  EXPECT_EQ(text(minOf(N + Expr(1), N)), "n");
  EXPECT_EQ(text(maxOf(8 * Expr(N) + 16, 8 * Expr(M) + 16)),
            "8 * max(n, m) + 16");
  EXPECT_EQ(maxOf(N, M), maxOf(M, N));
  EXPECT_EQ(text(quotientOf(6 * Expr(N), -3)), "-2 * n");
}

TEST_F(Symbols, ComparisonsRoundToIntegers) {
  EXPECT_EQ(text(ge(2 * Expr(N), 3)), "n >= 2");
  EXPECT_TRUE(eq(2 * Expr(N), 3).isFalse());
  EXPECT_EQ(text(!(gt(N, 0) & ne(N, M))), "n <= 0 || n == m");
}

} // namespace apb

// Run-time tests that are safe to evaluate, and their text as C.
//
// A guard is a list of conditions, evaluated in order until one fails. Each is
// preceded by what makes it safe: that the memory it reads exists, that its
// divisors are positive, and that its arithmetic fits in 64 bits.

#ifndef APB_SYMBOLIC_GUARD_H
#define APB_SYMBOLIC_GUARD_H

#include "apb/Symbolic/Solver.h"

namespace apb {

/// An offset at which the program really accesses an object, if When holds.
struct RealOffset {
  Expr Bytes;
  Cond When;
};

class Guard {
public:
  /// \p Offsets spare tests of magnitude. They may rely on all the tests that
  /// have no address in them.
  explicit Guard(Solver &Prover, std::vector<RealOffset> Offsets = {})
      : Prover(Prover), Offsets(std::move(Offsets)) {}

  /// Tests \p C too: simplified, and with cheap tests first.
  void require(const Cond &C);
  /// Makes \p E safe to evaluate wherever the guard has passed.
  void protect(const Expr &E);
  void protect(const Cond &C);

  /// Whether every test can be written, and they can all pass.
  bool isUsable() const { return Usable; }
  /// If it is not: a value that cannot be named or read, if that is the cause.
  const Symbol *culprit() const { return Culprit; }
  /// Or whether the cause is a test too long to read.
  bool isTooLong() const { return TooLong; }

  const Cond &condition() const { return Passed; }
  /// The tests as C, to be joined by `&&`.
  const std::vector<std::string> &tests() const { return Tests; }

private:
  void append(const Cond &C);
  void protectSymbols(const Expr &E);
  void limitMagnitude(const Expr &E);
  void useRealOffsets();

  Solver &Prover;
  std::vector<RealOffset> Offsets;
  Cond Passed;
  std::vector<std::string> Tests;
  std::vector<const Symbol *> Protected;
  /// Products whose magnitude a test has limited, and to what.
  std::vector<std::pair<Monomial, double>> Limited;
  bool Usable = true;
  bool TooLong = false;
  bool NumbersTested = false;
  const Symbol *Culprit = nullptr;
};

} // namespace apb

#endif

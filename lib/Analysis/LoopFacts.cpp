#include "apb/Analysis/LoopFacts.h"
#include "llvm/Support/ErrorHandling.h"

namespace apb {

llvm::StringRef Assumption::name() const {
  switch (Why) {
  case Kind::Disjoint:
    return "disjoint";
  case Kind::RowLength:
    return "row-length";
  case Kind::Independent:
    return "independent";
  case Kind::NoWrap:
    return "no-wrap";
  case Kind::StrideSign:
    return "stride-sign";
  case Kind::TripCount:
    return "trip-count";
  case Kind::Truth:
    return "truth-value";
  case Kind::Exists:
    return "exists";
  }
  llvm_unreachable("all kinds are covered");
}

std::string Section::print(Printer &Text) const {
  if (Whole)
    return Name;
  std::string Count = Text.print(Length);
  if (!When.isTrue())
    Count = "(" + Text.print(When) + " ? " + Count + " : 0)";
  // A length that starts with `::` must not join the colon.
  return Name + "[" + Text.print(Lower) +
         (Count.starts_with(':') ? ": " : ":") + Count + "]";
}

Reason whyUnusable(const Guard &Tests) {
  const Symbol *Culprit = Tests.culprit();
  if (!Culprit)
    return {Tests.isTooLong() ? Reason::Kind::TooComplex
                              : Reason::Kind::Contradiction};
  return {Reason::Kind::Untestable, Culprit->Name.empty()
                                        ? "a value without a name"
                                        : "'" + Culprit->Name + "'"};
}

Guard LoopFacts::guard(const Cond &C, Solver &Prover) const {
  Guard Tests(Prover, RealOffsets);
  Tests.require(C);
  for (const Scalar &S : Scalars)
    Tests.protect(S.Step);
  for (const Section &S : Sections) {
    Tests.protect(S.When);
    for (const Expr *E : {&S.Pointer, &S.Lower, &S.Length})
      Tests.protect(*E);
  }
  return Tests;
}

bool LoopFacts::numbersIterations() const {
  return std::ranges::any_of(Scalars, [](const Scalar &S) {
    return S.Is == Scalar::Role::Linear ||
           (S.LiveOut && S.Is != Scalar::Role::Reduction);
  });
}

Cond LoopFacts::assumed() const {
  Cond All;
  for (const Assumption &A : Assumptions)
    All &= A.Holds;
  return All;
}

} // namespace apb

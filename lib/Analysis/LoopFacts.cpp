#include "apb/Analysis/LoopFacts.h"
#include "llvm/Support/ErrorHandling.h"
#include <climits>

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
  case Kind::NoStop:
    return "no-stop";
  case Kind::Scratch:
    return "scratch";
  case Kind::Size:
    return "size";
  case Kind::Inspected:
    return "inspected";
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
  if (!Culprit->Hidden.empty())
    return {Reason::Kind::PrivateMember, Culprit->Hidden};
  return {Reason::Kind::Untestable, Culprit->Name.empty()
                                        ? "a value without a name"
                                        : "'" + Culprit->Name + "'"};
}

/// The tests of \p C whose stage is at least \p From, and below \p To.
static Cond testsBetween(const Cond &C, unsigned From, unsigned To) {
  Cond Result;
  for (const Cond &Test : C.conjuncts()) {
    unsigned Stage = 0;
    Test.forEachSymbol(
        [&](const Symbol &S) { Stage = std::max(Stage, S.Stage); });
    if (Stage >= From && Stage < To)
      Result &= Test;
  }
  return Result;
}

Guard LoopFacts::guard(const Cond &C, Solver &Prover,
                       std::vector<size_t> *Breaks) const {
  Guard Tests(Prover, RealOffsets);
  unsigned Stage = 0;
  for (const Inspection &Next : Inspections) {
    Tests.require(testsBetween(C, Stage, Next.Stage));
    for (const Expr &E : Next.Inputs)
      Tests.protect(E);
    if (Breaks)
      Breaks->push_back(Tests.tests().size());
    Stage = Next.Stage;
  }
  Tests.require(testsBetween(C, Stage, UINT_MAX));
  for (const Scalar &S : Scalars)
    for (const Expr *E : {&S.Step, &S.Growth, &S.Lead})
      Tests.protect(*E);
  for (const ThreadCopy &Copy : Copies)
    Tests.protect(Copy.HeapBytes.value_or(0));
  for (const Section &S : Sections) {
    Tests.protect(S.When);
    for (const Expr *E : {&S.Pointer, &S.Lower, &S.Length})
      Tests.protect(*E);
  }
  return Tests;
}

bool LoopFacts::numbersIterations() const {
  return std::ranges::any_of(Scalars,
                             [](const Scalar &S) {
                               return S.Is == Scalar::Role::Linear ||
                                      (S.LiveOut &&
                                       S.Is != Scalar::Role::Reduction);
                             }) ||
         std::ranges::any_of(Copies, &ThreadCopy::KeepsLast);
}

bool LoopFacts::needsOnlyClauses() const {
  auto NeedsCode = [](const Scalar &S) {
    return S.Place || S.Is == Scalar::Role::Selected ||
           S.Is == Scalar::Role::Extreme || !S.Growth.isZero();
  };
  return Inspections.empty() && std::ranges::none_of(Scalars, NeedsCode) &&
         std::ranges::none_of(Copies, [](const ThreadCopy &Copy) {
           return Copy.HeapBytes.has_value();
         });
}

Cond LoopFacts::assumed() const {
  Cond All;
  for (const Assumption &A : Assumptions)
    All &= A.Holds;
  return All;
}

} // namespace apb

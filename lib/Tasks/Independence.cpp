#include "Independence.h"
#include "apb/Frontend/Statements.h"
#include "apb/Symbolic/Guard.h"

using namespace llvm;

namespace apb::tasks {

using Kind = Root::Kind;
using Why = Reason::Kind;

void Needs::separate(const Root &A, const Root &B) {
  if (!is_contained(Apart, std::pair(&A, &B)) &&
      !is_contained(Apart, std::pair(&B, &A)))
    Apart.emplace_back(&A, &B);
}

void Needs::add(const Needs &Other) {
  Numbers &= Other.Numbers;
  for (auto [A, B] : Other.Apart)
    separate(*A, *B);
}

bool mayOverlap(const Walker &Code, const Root &A, const Root &B) {
  auto IsOutside = [](const Root &Own) {
    return Own.Is == Kind::Pointer || Own.Is == Kind::Object;
  };
  if (&A == &B || !IsOutside(A) || !IsOutside(B) ||
      (A.Is == Kind::Object && B.Is == Kind::Object))
    return false;
  // Any other pointer may have been made from the restricted one.
  auto IsAsGiven = [&](const Root &Own) {
    return Own.Is == Kind::Object ||
           (isa<clang::ParmVarDecl>(Own.Variable) &&
            !isModifiedIn(*Code.Function.getBody(), *Own.Variable));
  };
  auto IsRestricted = [](const Root &Own) {
    return Own.Is == Kind::Pointer &&
           Own.Variable->getType().isRestrictQualified();
  };
  return !(IsRestricted(A) || IsRestricted(B)) || !IsAsGiven(A) ||
         !IsAsGiven(B);
}

static Cond meet(const Access &A, const Access &B) {
  Expr Shift = B.In->Address - A.In->Address;
  return lt(A.Begin, B.End + Shift) & lt(B.Begin + Shift, A.End) &
         lt(A.Begin, A.End) & lt(B.Begin, B.End);
}

/// Whether two accesses of one root are apart, if need be under a further test.
static bool areApart(Walker &Code, const Access &A, const Access &B,
                     Needs &Result) {
  if (!A.isBounded() || !B.isBounded() || Code.Proofs.exhausted())
    return false;
  Cond Both = A.When & B.When & Result.Numbers;
  Cond Meet = meet(A, B);
  if (Code.Proofs.proves(Both, !Meet))
    return true;

  // A test is worth having if it leaves these two their places.
  Solver Projector;
  Cond Test = Projector.simplify(!projectOut(Both & Meet, Projector),
                                 projectOut(Both, Projector));
  Code.Proofs.charge(Solver::DefaultBudget - Projector.budget());
  constexpr size_t TestLimit = 3;
  size_t Size = 0;
  Test.forEachComparison([&](const Cond &) { ++Size; });
  if (Projector.exhausted() || Size == 0 || Size > TestLimit ||
      !Code.Proofs.proves(Both & Test, !Meet) ||
      !Code.Proofs.mayHold(Both, Test))
    return false;
  Result.Numbers &= Test;
  return true;
}

const Access *findConflict(Walker &Code, ArrayRef<Access> Task,
                           ArrayRef<Access> Second, Needs &Result) {
  for (const Access &A : Task)
    for (const Access &B : Second) {
      Code.Proofs.charge(1);
      if (!A.Writes && !B.Writes)
        continue;
      if (A.In->Is == Kind::Register || B.In->Is == Kind::Register) {
        if (A.In == B.In && A.Writes)
          return &B;
      } else if (A.In->Is == Kind::Wild || B.In->Is == Kind::Wild) {
        const Access &Write = A.Writes ? A : B;
        if (Write.In->Is != Kind::Local || Code.localsEscape())
          return &Write;
      } else if (A.In == B.In) {
        if (!areApart(Code, A, B, Result))
          return &B;
      } else if (mayOverlap(Code, *A.In, *B.In)) {
        // The code may have compared them, as the two ends of one array.
        auto IsAddress = [](const Symbol &S) { return S.Type.IsAddress; };
        bool AreRelated =
            A.When.mentions(IsAddress) || B.When.mentions(IsAddress);
        if (!AreRelated || !Code.Proofs.proves(A.When & B.When, !meet(A, B)))
          Result.separate(*A.In, *B.In);
      }
    }
  return nullptr;
}

void addExtent(Prover &Proofs, const Cond &Given, const Extent &New,
               std::vector<Extent> &All) {
  auto Old = find_if(All, [&](const Extent &Own) {
    return Own.In == New.In && Own.Writes == New.Writes;
  });
  if (Old == All.end())
    return All.push_back(New);
  auto Larger = [&](const Expr &A, const Expr &B) {
    if (Proofs.proves(Given, le(B, A)))
      return A;
    if (Proofs.proves(Given, le(A, B)))
      return B;
    // Each level of maxima doubles the guard.
    return (A - B).mentions([](const Symbol &S) {
      return S.Op == Symbol::Kind::Min || S.Op == Symbol::Kind::Max;
    })
               ? Expr::invalid()
               : maxOf(A, B);
  };
  Old->Begin = -Larger(-Old->Begin, -New.Begin);
  Old->End = Larger(Old->End, New.End);
}

std::pair<Expr, Expr> bytesOf(const Extent &Own) {
  bool IsWhole =
      Own.In->Size > 0 && (!Own.Begin.isValid() || !Own.End.isValid() ||
                           Own.In->Size == Own.In->Element);
  return {Own.In->Address + (IsWhole ? 0 : Own.Begin),
          Own.In->Address + (IsWhole ? Own.In->Size : Own.End)};
}

std::optional<Reason> writeGuard(const Walker &Code, Needs Wanted,
                                 ArrayRef<Extent> Given,
                                 std::vector<std::string> &Tests) {
  // Reads near the written part need no test of their own.
  std::vector<Extent> Extents;
  copy_if(Given, std::back_inserter(Extents),
          [](const Extent &Own) { return Own.Writes; });
  for (const Extent &Own : make_filter_range(
           Given, [](const Extent &Own) { return !Own.Writes; })) {
    auto Near = find_if(Extents, [&](const Extent &Other) {
      return Other.In == Own.In && (Own.Begin - Other.Begin).asConstant() &&
             (Own.End - Other.End).asConstant();
    });
    if (Near == Extents.end())
      Extents.push_back(Own);
    else
      *Near = {Own.In, true, minOf(Own.Begin, Near->Begin),
               maxOf(Own.End, Near->End)};
  }
  for (const Root *Variable : Code.Steady) {
    if (none_of(Extents, [&](const Extent &Own) { return Own.In == Variable; }))
      Extents.push_back({Variable});
    for (const Extent &Other : Extents) {
      if (Other.Writes && Other.In == Variable)
        return Reason{Why::Overwritten, Variable->Variable->getNameAsString()};
      if (Other.Writes && mayOverlap(Code, *Variable, *Other.In))
        Wanted.separate(*Variable, *Other.In);
    }
  }
  Cond All = Wanted.Numbers;
  for (auto [First, Second] : Wanted.Apart)
    for (const Extent &A : Extents)
      for (const Extent &B : Extents) {
        if (A.In != First || B.In != Second || (!A.Writes && !B.Writes))
          continue;
        auto [Begin, End] = bytesOf(A);
        auto [OtherBegin, OtherEnd] = bytesOf(B);
        if ((Begin + End).isValid() && (OtherBegin + OtherEnd).isValid()) {
          All &= le(End, OtherBegin) | le(OtherEnd, Begin);
          continue;
        }
        if ((Begin + End).isValid())
          std::swap(First, Second);
        return Reason{Why::UnknownRange, First->Variable->getNameAsString(),
                      Second->Variable->getNameAsString()};
      }
  Solver Simplifier;
  Guard Result(Simplifier);
  Result.require(All);
  if (!Result.isUsable())
    return Result.culprit()
               ? Reason{Why::Untestable,
                        "a variable that is hidden or not yet declared"}
               : Reason{Result.isTooLong() ? Why::TooComplex
                                           : Why::Contradiction};
  Tests = Result.tests();
  return std::nullopt;
}

} // namespace apb::tasks

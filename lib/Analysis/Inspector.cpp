#include "Inspector.h"
#include "Iterations.h"
#include <cmath>
#include <numeric>

using namespace llvm;

namespace apb {

using Kind = Inspection::Kind;
using Why = Reason::Kind;

/// Ranges come first, in a stage for each depth of loads.
static constexpr unsigned FirstDistinctStage = 100;
static constexpr unsigned FootprintStage = 1000;
/// In the simple operations that Work counts, for each span.
static constexpr double RangeCost = 2;
static constexpr double DistinctCost = 8;
static constexpr double FootprintReadCost = 5;
static constexpr double FootprintWriteCost = 30;

/// Joins \p New to a trace that differs from it by a constant. Spans with a
/// gap between them are joined only if \p Loosely.
static void addTrace(std::vector<Trace> &All, const Trace &New, bool Loosely) {
  for (Trace &Old : All) {
    Span &A = Old.Reach;
    const Span &B = New.Reach;
    std::optional<int64_t> Before = (A.Begin - B.Begin).asConstant();
    std::optional<int64_t> After = (B.End - A.End).asConstant();
    if (Old.In != New.In || A.When != B.When || A.Writes != B.Writes ||
        A.Steers != B.Steers || !Before || !After ||
        (!Loosely && (*Before != 0 || *After != 0)))
      continue;
    A.Begin = *Before > 0 ? B.Begin : A.Begin;
    A.End = *After > 0 ? B.End : A.End;
    Old.Exact &= New.Exact;
    return;
  }
  if (New.Reach.Begin != New.Reach.End)
    All.push_back(New);
}

/// With a \p Base, the spans are addresses, and tell reads from writes.
std::optional<std::vector<Trace>> Inspector::traceAll(const Object &Within,
                                                      const Expr &Base) {
  std::vector<Trace> Traces;
  for (const Access &A : All.Objects.find(&Within)->second.Accesses) {
    std::optional<Trace> Found = Follower.trace(A, Base + A.Offset, A.Size);
    if (!Found)
      return std::nullopt;
    if (!Base.isZero()) {
      Found->Reach.Writes = A.Writes;
      Found->Reach.Steers =
          A.Promoted || any_of(Model.stableLoads(), [&](const StableLoad &L) {
            return is_contained(L.Sites, A.Site);
          });
    }
    addTrace(Traces, *Found, Base.isZero() || Within.isRow());
  }
  // What an iteration writes, it may also read.
  std::vector<Trace> Written = Traces;
  std::erase_if(Traces, [&](const Trace &T) {
    return !T.Reach.Writes && !T.Reach.Steers &&
           any_of(Written, [&](const Trace &W) {
             return W.Reach.Writes && W.In == T.In &&
                    W.Reach.When == T.Reach.When &&
                    W.Reach.Begin == T.Reach.Begin &&
                    W.Reach.End == T.Reach.End;
           });
  });
  return Traces;
}

Inspector::Pending &Inspector::stage(Kind Is, unsigned Stage) {
  auto [Entry, IsNew] = Stages.try_emplace(Stage);
  Pending &Found = Entry->second;
  if (IsNew)
    Found.Result.Number = Model.Facts.NextNumber++;
  Found.Result.Is = Is;
  Found.Result.Stage = Stage;
  return Found;
}

Inspection::Hull Inspector::newHull(unsigned Stage, int64_t Unit,
                                    bool IsSmall) {
  std::string Number = std::to_string(Model.Facts.NextNumber++);
  auto Limit = [&](const std::string &Name) {
    Symbol &S = Model.Facts.Symbols->parameter(
        Model.Facts.Symbols->Wide.Prefix + Name + Number, {.IsSize = IsSmall});
    S.Stage = Stage;
    return &S;
  };
  return {Limit("low"), Limit("high"),
          (int64_t(1) << ValueType::SizeBits) / Unit};
}

void Inspector::addVerdict(Inspection &To, StringRef Name) {
  Symbol &Verdict = Model.Facts.Symbols->parameter(
      Model.Facts.Symbols->Wide.Prefix + Name.str() + std::to_string(To.Number),
      {32, true});
  Verdict.Stage = To.Stage;
  To.Verdict = &Verdict;
  Model.assume(Assumption::Kind::Inspected, ne(Verdict, 0), {});
}

std::optional<AccessRange> Inspector::rangeOf(const Object &Within,
                                              int64_t Unit) {
  if (auto Known = Ranges.find(&Within); Known != Ranges.end())
    return Known->second;
  std::optional<std::vector<Trace>> Traces = traceAll(Within, 0);
  if (!Traces || Traces->empty())
    return std::nullopt;
  int64_t Common = 0;
  unsigned Stage = 0;
  bool Exact = true;
  bool IsSmall = true;
  for (const Trace &T : *Traces) {
    Common = std::gcd(Common,
                      std::gcd(T.Reach.Begin.content(), T.Reach.End.content()));
    Stage = std::max(Stage, Follower.depthOf(T));
    Exact &= T.Exact;
    IsSmall &= T.Exact || magnitude(T.Reach.Begin) + magnitude(T.Reach.End) <
                              std::ldexp(1, ValueType::SizeBits);
  }
  if (Unit != 0 && (!Exact || Common % Unit != 0))
    return std::nullopt;
  if (Unit == 0)
    Unit = std::gcd(Common, int64_t(8));
  Pending &Sweeping = stage(Kind::Ranges, Stage);
  for (Trace &T : *Traces) {
    T.Reach.Hull = Sweeping.Result.Hulls.size();
    T.Reach.Begin = T.Reach.Begin.floorCoefficients(Unit);
    T.Reach.End = (T.Reach.End + (Unit - 1)).floorCoefficients(Unit);
    Sweeping.Traces.push_back(std::move(T));
  }
  const Inspection::Hull &Hull =
      Sweeping.Result.Hulls.emplace_back(newHull(Stage, Unit, IsSmall));
  return Ranges[&Within] = {Within.label(),
                            All.Objects.find(&Within)->second.isWritten(),
                            *Hull.Low * Expr(Unit), *Hull.High * Expr(Unit)};
}

/// For a scatter, whose subscripts all come from one index array.
bool Inspector::requireDistinct(const Conflict &Found, Dependences &Conflicts) {
  const Symbol *Index = nullptr;
  forEachSymbol(Found.Write->Offset, [&](const Symbol &S) {
    Index = S.Varies && Model.loadOf(S) && !S.Type.IsAddress ? &S : Index;
  });
  if (!Index || !Conflicts.areApartIfDistinct(*Found.Within, *Index))
    return false;
  std::vector<Trace> Traces;
  for (const Access &A : All.Objects.find(Found.Within)->second.Accesses) {
    std::optional<Trace> One = Follower.trace(A, *Index, 1);
    if (!One)
      return false;
    addTrace(Traces, *One, /*Loosely=*/false);
  }
  if (Traces.size() != 1)
    return false;
  unsigned Stage = FirstDistinctStage;
  for (; Stages.contains(Stage); ++Stage)
    if (const Trace &Old = Stages[Stage].Traces.front();
        Old.In == Traces[0].In && Old.Reach.When == Traces[0].Reach.When &&
        Old.Reach.Begin == Traces[0].Reach.Begin)
      return true;
  Pending &Sweeping = stage(Kind::Distinct, Stage);
  Sweeping.Traces = std::move(Traces);
  Sweeping.Result.Hulls = {newHull(Stage, 1, /*IsSmall=*/true)};
  addVerdict(Sweeping.Result, "distinct");
  return true;
}

bool Inspector::settle(const Conflict &Found, Dependences &Conflicts) {
  if (!Found.IsIndirect)
    return false;
  if (requireDistinct(Found, Conflicts))
    return true;
  if (!traceAll(*Found.Within, *Found.Within->Base))
    return false;
  Irregular.insert(Found.Within);
  Members.insert(Found.Within);
  return true;
}

std::optional<Reason> Inspector::makeFootprint() {
  Pending &Sweeping = stage(Kind::Footprint, FootprintStage);
  for (const Object *Within : Members) {
    const ObjectUse &Use = All.Objects.find(Within)->second;
    AccessRange Known = isInFootprint(*Within)
                            ? AccessRange{"", false, Expr::invalid()}
                            : apb::rangeOf(*Within, Use, Model);
    if (!(Known.End - Known.Begin).isValid() && !isInFootprint(*Within))
      Known = rangeOf(*Within).value_or(Known);
    if ((Known.End - Known.Begin).isValid()) {
      Span &Whole = Sweeping.Result.Fixed.emplace_back(
          Span{.Begin = *Within->Base + Known.Begin,
               .End = *Within->Base + Known.End,
               .Writes = Use.isWritten(),
               .Steers = true});
      append_range(Sweeping.Result.Inputs, ArrayRef{Whole.Begin, Whole.End});
      continue;
    }
    std::optional<std::vector<Trace>> Traces =
        isInFootprint(*Within) ? traceAll(*Within, *Within->Base)
                               : std::nullopt;
    if (!Traces && !Within->Base->Hidden.empty())
      return Reason{Why::PrivateMember, Within->Base->Hidden};
    if (!Traces)
      return Reason{Why::UnknownPointer,
                    Use.isWritten() ? "writes" : "reads",
                    "",
                    {Use.Accesses.front().note()}};
    append_range(Sweeping.Traces, *Traces);
  }
  addVerdict(Sweeping.Result, "apart");
  return std::nullopt;
}

/// An inspection that followed a value which the nest overwrites first could
/// read memory that does not exist.
std::optional<Reason> Inspector::checkSteering(const Object &Read,
                                               bool IsPointer,
                                               unsigned Stage) const {
  const SourceUnit *Unit = Model.Around.Source.Unit;
  for (const auto &[Within, Use] : All.Objects) {
    auto Known = Apart.find({Within, &Read});
    if (Within == &Read || !Use.isWritten() ||
        (Known != Apart.end() && Known->second < Stage))
      continue;
    auto IsOtherType = [&](const Type &Held) {
      return Held.isFloatingPointTy() ||
             (IsPointer ? Held.isIntegerTy() && !Held.isIntegerTy(8)
                        : Held.isPointerTy());
    };
    bool Differs = Use.Named
                       ? IsOtherType(*Use.Named->Initial->getType())
                       : all_of(Use.Accesses, [&](const Access &A) {
                           return !A.Writes || A.isFloating() ||
                                  (isa<StoreInst>(A.Site) &&
                                   IsOtherType(*getLoadStoreType(A.Site)));
                         });
    if (!Differs || !Unit || !Unit->StrictAliasing)
      return Reason{Why::UnsafeInspection, Within->label(), Read.label()};
  }
  return std::nullopt;
}

std::optional<Reason> Inspector::complete(Pending &Next, InspectedData &Data) {
  Inspection &Result = Next.Result;
  std::optional<Reason> Found;
  auto Note = [&](const Symbol &S, bool Steers) {
    const StableLoad *Load = Model.loadOf(S);
    const Input *In = Model.inputOf(S);
    const Object *Read = Load ? Load->From.Within : nullptr;
    if (In)
      Data.Variables.insert(In);
    if (In && In->Storage && Model.Around.isExposed(*In->Storage))
      Read = &Model.objectOf(*In);
    if (Read)
      Data.Memory.insert(Read);
    if (Read && Steers && !Found)
      Found = checkSteering(*Read, S.Type.IsAddress, Result.Stage);
    if (!S.Varies && S.Stage == 0 && !is_contained(Result.Inputs, Expr(S)))
      Result.Inputs.emplace_back(S);
  };
  for (const Span &Whole : Result.Fixed)
    for (const Expr *E : {&Whole.Begin, &Whole.End})
      forEachSymbol(*E, [&](const Symbol &S) {
        if (S.Op == Symbol::Kind::Value)
          Note(S, false);
      });
  for (const Trace &T : Next.Traces) {
    Follower.forEachInput(T, Note);
    Work Count = totalIterations(*T.In, Model);
    double Cost = Result.Is == Kind::Ranges     ? RangeCost
                  : Result.Is == Kind::Distinct ? DistinctCost
                  : T.Reach.Writes              ? FootprintWriteCost
                                                : FootprintReadCost;
    Model.Facts.Overheads.push_back({Result.Is == Kind::Ranges
                                         ? Overhead::Kind::Ranges
                                         : Overhead::Kind::Conflicts,
                                     Cost * Count.Scale, Count.Size});
  }
  if (!Next.Traces.empty())
    Result.Loops = Follower.assemble(Next.Traces);
  return Found;
}

InspectedData Inspector::finish() {
  InspectedData Data;
  LoopFacts &Facts = Model.Facts;
  std::optional<Reason> Found =
      Members.empty() ? std::nullopt : makeFootprint();
  for (auto &[Stage, Next] : Stages)
    if (!Found) {
      Found = complete(Next, Data);
      Facts.Inspections.push_back(std::move(Next.Result));
    }
  if (Found)
    Facts.Obstacles.push_back(std::move(*Found));
  return Data;
}

} // namespace apb

#include "ICCVerdicts.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

using namespace llvm;
using namespace apb::snapshot;

namespace apb::icc {

using Copies = std::vector<LoopCopy>;
using Group = std::vector<const LoopCopy *>;

/// A copy lies in the versions and chunks of those around it.
static void inherit(Copies &All) {
  for (LoopCopy &Copy : All) {
    if (!Copy.Parent)
      continue;
    const LoopCopy &Outer = All[*Copy.Parent];
    append_range(Copy.Versions, Outer.Versions);
    Copy.Chunk.insert(0, Outer.Chunk);
  }
}

/// The remark "inner loop" stands in the sequential copy of a nest. It makes a
/// loop parallel if one around it has a threaded copy, whose clauses it takes.
static void resolveInnerLoops(Copies &All) {
  std::map<std::pair<bool, Place>, const LoopCopy *> Threaded;
  for (const LoopCopy &Copy : All)
    if (Copy.Threads == Outcome::Parallel)
      Threaded.emplace(std::pair(Copy.IsInMainFile, Copy.At), &Copy);
  for (LoopCopy &Copy : All) {
    if (Copy.Threads != Outcome::Inner)
      continue;
    for (auto Outer = Copy.Parent; Outer; Outer = All[*Outer].Parent) {
      auto Found = Threaded.find({All[*Outer].IsInMainFile, All[*Outer].At});
      if (Found == Threaded.end())
        continue;
      Copy.Threads = Outcome::Parallel;
      Copy.Shares = Found->second->Shares;
      append_range(Copy.Versions, Found->second->Versions);
      break;
    }
  }
}

/// The loop on \p Line that \p Head has taken in. The report need not list it.
static Place partnerOf(Place Head, unsigned Line,
                       const std::map<Place, Group> &Loops) {
  auto Found = Loops.upper_bound(Line == Head.Line ? Head : Place{Line, 0});
  if (Found != Loops.end() && Found->first.Line == Line)
    return Found->first;
  return {Line, Head.Column + (Line == Head.Line)};
}

/// A loop that was fused or collapsed into another runs in all the other's
/// copies, though only one of them says so. Returns the collapsed loops, each
/// with the one that took it in.
static std::map<Place, Place> shareCopies(std::map<Place, Group> &Loops) {
  std::map<Place, Place> Collapsed;
  for (const auto &[Head, Loop] : Loops) {
    std::set<Place> Partners;
    for (const LoopCopy *Copy : Loop) {
      if (Copy->At != Head)
        continue;
      for (unsigned Line : Copy->FusedLines)
        Partners.insert(partnerOf(Head, Line, Loops));
      for (unsigned Line : Copy->CollapsedLines) {
        Place Inner = partnerOf(Head, Line, Loops);
        Partners.insert(Inner);
        Collapsed.emplace(Inner, Head);
      }
    }
    Partners.erase(Head);
    for (Place Partner : Partners) {
      Group &Shared = Loops[Partner];
      append_range(Shared, Loop);
      sort(Shared);
      Shared.erase(unique(Shared), Shared.end());
    }
  }
  return Collapsed;
}

/// A loop is parallel if a copy is, unless the compiler refused another part of
/// it: a chunk, an instantiation or an inlined call.
static bool isParallel(const Group &Loop, Outcome LoopCopy::*Kind) {
  std::map<std::tuple<StringRef, StringRef, StringRef>, Outcome> Parts;
  for (const LoopCopy *Copy : Loop) {
    Outcome &Best = Parts[{Copy->Function, Copy->InlinedInto, Copy->Chunk}];
    Best = std::max(Best, Copy->*Kind);
  }
  auto Outcomes = make_second_range(Parts);
  return is_contained(Outcomes, Outcome::Parallel) &&
         !is_contained(Outcomes, Outcome::Refused);
}

static bool isGuarded(const Group &Loop, Outcome LoopCopy::*Kind) {
  std::set<StringRef> Versions;
  std::set<StringRef> Parallel;
  for (const LoopCopy *Copy : Loop) {
    Versions.insert(Copy->Versions.begin(), Copy->Versions.end());
    if (Copy->*Kind != Outcome::Parallel)
      continue;
    if (Copy->Versions.empty())
      return false;
    Parallel.insert(Copy->Versions.begin(), Copy->Versions.end());
  }
  // Low report levels leave out the version that stayed as it was.
  return Versions != Parallel || Versions.size() == 1;
}

static void addShares(const Sharing &From, Sharing &To) {
  append_range(To.Private, From.Private);
  append_range(To.FirstPrivate, From.FirstPrivate);
  append_range(To.LastPrivate, From.LastPrivate);
  append_range(To.Reductions, From.Reductions);
  append_range(To.Shared, From.Shared);
}

static Verdict verdictOf(Group Loop) {
  Verdict Result;
  // What holds at one call need not hold for the function.
  auto IsInlined = [](const LoopCopy *Copy) {
    return !Copy->InlinedInto.empty();
  };
  if (!all_of(Loop, IsInlined)) {
    erase_if(Loop, IsInlined);
    Result.Function = Loop.front()->Function;
  }
  Result.IsThreaded = isParallel(Loop, &LoopCopy::Threads);
  Result.IsVectorized = isParallel(Loop, &LoopCopy::Lanes);
  if (!Result.IsThreaded && !Result.IsVectorized)
    return Result;
  auto Kind = Result.IsThreaded ? &LoopCopy::Threads : &LoopCopy::Lanes;
  Result.IsGuarded = isGuarded(Loop, Kind);
  for (const LoopCopy *Copy : Loop)
    if (Result.IsThreaded && Copy->Threads == Outcome::Parallel)
      addShares(Copy->Shares, Result.Shares);
  return Result;
}

/// Of two nested copies, the one that starts first is outside in the source,
/// however the compiler has permuted them.
static void findParents(const Copies &All, std::map<Place, Verdict> &Verdicts) {
  for (const LoopCopy &Copy : All)
    for (auto Next = Copy.Parent; Next; Next = All[*Next].Parent) {
      const LoopCopy &Outer = All[*Next];
      if (!Copy.IsInMainFile || !Outer.IsInMainFile ||
          Outer.InlinedInto != Copy.InlinedInto)
        break;
      Place Around = Outer.At;
      for (unsigned Line : Outer.FusedLines)
        if (Around.Line < Line && Line <= Copy.At.Line)
          Around = Verdicts.lower_bound({Line, 0})->first;
      if (Around == Copy.At)
        continue;
      auto [First, Second] = std::minmax(Around, Copy.At);
      std::optional<Place> &Parent = Verdicts[Second].Parent;
      Parent = std::max(Parent.value_or(First), First);
    }
}

std::map<Place, Verdict> verdictsOf(const Report &Subject) {
  Copies All = Subject.Copies;
  inherit(All);
  resolveInnerLoops(All);
  std::map<Place, Group> Loops;
  for (const LoopCopy &Copy : All)
    if (Copy.IsInMainFile)
      Loops[Copy.At].push_back(&Copy);
  std::map<Place, Place> Collapsed = shareCopies(Loops);
  std::map<Place, Verdict> Verdicts;
  for (auto &[At, Loop] : Loops)
    Verdicts.emplace(At, verdictOf(std::move(Loop)));
  findParents(All, Verdicts);
  for (auto [Inner, Head] : Collapsed) {
    Verdict &Result = Verdicts[Inner];
    Result.IsCollapsed = Head < Inner;
    if (Result.IsCollapsed)
      Result.Parent = std::max(Result.Parent.value_or(Head), Head);
  }
  return Verdicts;
}

} // namespace apb::icc

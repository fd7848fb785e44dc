#include "apb/Formats/ICCSnapshot.h"
#include "Conventions.h"
#include "ICCVerdicts.h"
#include "apb/Support/Error.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace apb::snapshot;

namespace apb::icc {

/// Spells a function as the snapshot of a source does, as far as possible.
static std::string functionName(StringRef Reported, bool IsC) {
  auto [Scope, Bare, Parameters] = splitFunctionName(Reported);
  // "f..0" is a clone of f for some constant arguments.
  Bare = Bare.split("..").first;
  if (IsC || !Parameters.consume_front("("))
    return Bare.str();
  if (Parameters.starts_with("void)"))
    Parameters.consume_front("void");
  // The report lists `this` as a parameter.
  StringRef Rest = Parameters;
  Rest.consume_front("const ");
  if (!Scope.empty() && Rest.consume_front(Scope) && Rest.consume_front(" *")) {
    Rest.consume_front("const");
    Parameters = Rest.ltrim(", ");
  }
  return (Scope + (Scope.empty() ? "" : "::") + Bare + "(" + Parameters).str();
}

static void annotate(Loop &Subject, const Verdict &Given) {
  if (!Given.IsThreaded && !Given.IsVectorized)
    return;
  Subject.Annotation = {.Name = !Given.IsThreaded    ? "simd"
                                : Given.IsVectorized ? "parallel for simd"
                                                     : "parallel for"};
  Subject.Shares = Given.Shares;
  if (Given.IsGuarded)
    Subject.Guard.Text = UnknownGuard;
  canonicalize(Subject);
}

/// Gives each loop its verdict, where it has one.
static void annotateAll(std::vector<Loop> &Loops,
                        ArrayRef<const Verdict *> Verdicts) {
  struct Level {
    Loop *Head;
    unsigned Depth;
  };
  // The parallel loops so far, each with the loop that has its directive.
  std::map<LoopID, Level> Parallel;
  for (auto [Each, Given] : zip_equal(Loops, Verdicts)) {
    if (!Given || !(Given->IsThreaded || Given->IsVectorized))
      continue;
    auto Outer = Parallel.find({Each.ID.Function, Each.Parent.value_or(0)});
    if (!Given->IsCollapsed || Outer == Parallel.end()) {
      annotate(Each, *Given);
      Parallel[Each.ID] = {&Each, 1};
      continue;
    }
    auto [Head, Depth] = Outer->second;
    Each.CollapsedInto = Head->ID.Ordinal;
    Head->Annotation->Collapse =
        std::max(Head->Annotation->Collapse, Depth + 1);
    Parallel[Each.ID] = {Head, Depth + 1};
  }
}

Snapshot snapshotOf(const Report &Subject, StringRef Path) {
  Path.consume_back(".optrpt");
  Snapshot Result{.File =
                      Subject.MainFile.empty() ? Path.str() : Subject.MainFile,
                  .From = Origin::ICC};
  bool IsC = StringRef(Result.File).ends_with(".c");
  std::map<Place, Verdict> Verdicts = verdictsOf(Subject);
  std::map<std::string, unsigned> Counts;
  std::map<Place, LoopID> IDs;
  std::vector<const Verdict *> InOrder;
  for (const auto &[At, Given] : Verdicts) {
    StringRef Reported = Given.Function;
    auto After = Subject.FunctionStarts.upper_bound(At);
    if (Reported.empty() && After != Subject.FunctionStarts.begin())
      Reported = std::prev(After)->second;
    std::string Function =
        Reported.empty() ? "<unknown>" : functionName(Reported, IsC);
    Loop Next{.ID = {Function, ++Counts[Function]},
              .Line = At.Line,
              .Column = At.Column};
    if (Given.Parent && IDs[*Given.Parent].Function == Function)
      Next.Parent = IDs[*Given.Parent].Ordinal;
    IDs[At] = Next.ID;
    Result.Loops.push_back(std::move(Next));
    InOrder.push_back(&Given);
  }
  annotateAll(Result.Loops, InOrder);
  return Result;
}

/// The verdict of each of \p Loops, or null.
static std::vector<const Verdict *>
match(ArrayRef<Loop> Loops, const std::map<Place, Verdict> &Verdicts) {
  std::map<unsigned, std::vector<size_t>> Lines;
  for (auto [Position, Each] : enumerate(Loops))
    Lines[Each.Line].push_back(Position);
  std::vector<const Verdict *> Chosen(Loops.size());
  std::map<unsigned, const Verdict *> Strays;
  for (const auto &[At, Given] : Verdicts) {
    auto Line = Lines.find(At.Line);
    if (Line == Lines.end()) {
      Strays[At.Line] = &Given;
      continue;
    }
    auto Distance = [&, Column = At.Column](size_t Position) {
      return AbsoluteDifference(Loops[Position].Column, Column);
    };
    size_t Nearest = *min_element(Line->second, [&](size_t Left, size_t Right) {
      return Distance(Left) < Distance(Right);
    });
    if (!Chosen[Nearest] || Distance(Nearest) == 0)
      Chosen[Nearest] = &Given;
  }
  // The compiler places a `do` loop at the statement before it.
  constexpr unsigned MaxGap = 3;
  for (auto [Each, Given] : zip_equal(Loops, Chosen)) {
    auto After = Strays.lower_bound(Each.Line);
    if (!Given && Each.Kind == LoopKind::Do && After != Strays.begin() &&
        Each.Line - std::prev(After)->first <= MaxGap)
      Given = std::prev(After)->second;
  }
  return Chosen;
}

Expected<Snapshot> overlay(const Report &Subject, const Snapshot &Source) {
  Snapshot Result{.File = Source.File, .From = Origin::ICC};
  for (const Loop &Each : Source.Loops)
    Result.Loops.push_back({.ID = Each.ID,
                            .Line = Each.Line,
                            .Column = Each.Column,
                            .EndLine = Each.EndLine,
                            .Kind = Each.Kind,
                            .Index = Each.Index,
                            .Digest = Each.Digest,
                            .Parent = Each.Parent,
                            .Variables = Each.Variables});

  std::map<Place, Verdict> Verdicts = verdictsOf(Subject);
  std::vector<const Verdict *> Chosen = match(Result.Loops, Verdicts);
  // The compiler makes loops of initializers and of runs of like statements,
  // and it eliminates loops. Much of both at once means another text.
  size_t Matched = Chosen.size() - count(Chosen, nullptr);
  if (2 * Matched < Verdicts.size() && 2 * Matched < Chosen.size())
    return fileError(Source.File, "has only " + Twine(Matched) + " of the " +
                                      Twine(Verdicts.size()) +
                                      " loops of the report");
  annotateAll(Result.Loops, Chosen);
  return Result;
}

} // namespace apb::icc

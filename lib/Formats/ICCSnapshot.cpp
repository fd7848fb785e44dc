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

/// The positions in \p Loops of the loops that a report may place on each line.
static std::map<unsigned, std::vector<size_t>> byLine(ArrayRef<Loop> Loops) {
  std::map<unsigned, std::vector<size_t>> Lines;
  for (auto [Position, Each] : enumerate(Loops))
    Lines[Each.Line].push_back(Position);
  for (auto [Position, Each] : enumerate(Loops))
    if (Each.Kind == LoopKind::Do)
      Lines.emplace(Each.EndLine, std::vector{Position});
  return Lines;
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
  std::map<unsigned, std::vector<size_t>> Lines = byLine(Result.Loops);
  std::vector<const Verdict *> Chosen(Result.Loops.size());
  size_t Strays = 0;
  for (const auto &[At, Given] : Verdicts) {
    auto Line = Lines.find(At.Line);
    if (Line == Lines.end()) {
      ++Strays;
      continue;
    }
    auto Distance = [&, Column = At.Column](size_t Position) {
      return AbsoluteDifference(Result.Loops[Position].Column, Column);
    };
    size_t Nearest = *min_element(Line->second, [&](size_t Left, size_t Right) {
      return Distance(Left) < Distance(Right);
    });
    if (!Chosen[Nearest] || Distance(Nearest) == 0)
      Chosen[Nearest] = &Given;
  }
  // A few are expected: the compiler makes loops of initializers and `goto`s.
  // But then the source's own loops are not missing from the report as well.
  size_t Unmentioned = count(Chosen, nullptr);
  if (2 * Strays > Verdicts.size() && (Unmentioned > 0 || Chosen.empty()))
    return fileError(Source.File, "has no loop where the report has " +
                                      Twine(Strays) + " of its " +
                                      Twine(Verdicts.size()));
  annotateAll(Result.Loops, Chosen);
  return Result;
}

} // namespace apb::icc

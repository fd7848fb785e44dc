#include "apb/Analysis/Printers.h"
#include "InferredSource.h"
#include "Simplify.h"
#include "apb/Analysis/LoopAnalyzer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace apb {

/// \p Bytes in elements, if it is a whole number of them.
static std::optional<Expr> inElements(const Expr &Bytes, const Expr &Stride) {
  auto [Count, Rest] = Bytes.divide(Stride);
  return Rest.isZero() && Stride != Expr(1) ? std::optional(Count)
                                            : std::nullopt;
}

static void printRanges(const LoopFacts &Facts, raw_ostream &Out) {
  Printer Text;
  for (const AccessRange &Range : Facts.Ranges) {
    Out << "  " << (Range.Written ? "write " : "read ") << Range.Name << ": ";
    std::optional<Expr> Begin = inElements(Range.Begin, Range.Stride);
    std::optional<Expr> End = inElements(Range.End, Range.Stride);
    if (!(Range.End - Range.Begin).isValid())
      Out << "unknown\n";
    else
      Out << (Begin && End ? "elements [" : "bytes [")
          << Text.print(Begin && End ? *Begin : Range.Begin) << ", "
          << Text.print(Begin && End ? *End : Range.End) << ")\n";
  }
  if (Facts.Ranges.empty() && !Facts.Obstacles.empty())
    Out << "  unknown: " << Facts.Obstacles.front().sentence() << '\n';
}

/// Prints "LABEL: sequential" with the reasons, or "parallel" with the guard.
static bool printVerdict(StringRef Label, const LoopFacts &Facts,
                         raw_ostream &Out) {
  Solver Prover(Facts.Known);
  std::vector<Reason> Reasons = Facts.Obstacles;
  std::string Tests;
  if (Reasons.empty()) {
    Guard Whole = Facts.guard(
        Facts.assumed() & (Facts.MustNotBeEmpty ? Facts.NonEmpty : Cond()),
        Prover);
    Tests = join(Whole.tests(), " && ");
    if (!Whole.isUsable())
      Reasons.push_back(whyUnusable(Whole));
  }
  Out << "  " << Label << (Reasons.empty() ? ": parallel\n" : ": sequential\n");
  for (const Reason &Why : Reasons)
    Out << "    reason: " << Why.sentence() << " [" << Why.name() << "]\n";
  if (Reasons.empty() && !Tests.empty())
    Out << "    guard: " << Tests << '\n';
  return Reasons.empty();
}

static void printScalars(const LoopFacts &Facts, raw_ostream &Out) {
  static constexpr std::array Roles = {"index",       "private", "firstprivate",
                                       "lastprivate", "linear",  "reduction"};
  for (const Scalar &S : Facts.Scalars) {
    Out << "    " << Roles[static_cast<size_t>(S.Is)] << ": " << S.Name;
    if (S.Is == Scalar::Role::Linear)
      Out << " (" << Printer().print(S.Step) << ')';
    else if (S.Is == Scalar::Role::Reduction)
      Out << " (" << S.Operator << ')';
    Out << '\n';
  }
}

static void printSections(const LoopFacts &Facts, raw_ostream &Out) {
  static constexpr std::array Directions = {"to", "from", "tofrom"};
  Printer Text;
  for (const Section &S : Facts.Sections)
    Out << "    map(" << Directions[static_cast<size_t>(S.Copy)] << ": "
        << S.print(Text) << ")\n";
}

PreservedAnalyses LoopFactsPrinter::run(Function &F,
                                        FunctionAnalysisManager &) {
  ValueToValueMapTy Map;
  ScratchFunction Copy = makeScratch(CloneFunction(&F, Map));
  InferredSource Inferred(*Copy);
  LoopAnalyzer Analyzer(*F.getParent());
  for (auto [Loop, Place] : zip(Inferred.Source.Loops, Inferred.Places)) {
    Out << "Loop in '" << F.getName() << "'";
    if (Place.Where.Line != 0)
      Out << " at line " << Place.Where.Line;
    else if (!Place.Header.empty())
      Out << " at %" << Place.Header;
    Out << ", depth " << Place.Depth << ":\n";
    LoopFacts Facts = Analyzer.analyze(Inferred.Source, Loop,
                                       {.Ranges = What == Shows::Ranges});
    if (What == Shows::Ranges) {
      printRanges(Facts, Out);
    } else if (printVerdict("threads", Facts, Out)) {
      printScalars(Facts, Out);
      Facts = Analyzer.analyze(Inferred.Source, Loop, {.Device = true});
      if (printVerdict("device", Facts, Out))
        printSections(Facts, Out);
    }
  }
  return PreservedAnalyses::all();
}

} // namespace apb

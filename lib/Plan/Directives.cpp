#include "Directives.h"
#include "CostModel.h"
#include "InspectionCode.h"
#include "Rewriter.h"
#include "apb/Symbolic/Guard.h"
#include "apb/Symbolic/Print.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace apb {

using Kind = Directive::Kind;

using Why = Reason::Kind;

Code Directive::addedCode() const {
  Code All;
  for (const Code *Part : {&Precondition, &State, &Declarations, &Before,
                           &After, &ThreadStart, &ThreadEnd, &BodyStart})
    append_range(All, *Part);
  for (const Stage &Next : Stages) {
    append_range(All, Next.Inspect);
    append_range(All, Next.Tests);
  }
  for (const Change &Edit : Changes)
    All.push_back(Edit.New);
  for (std::string &Line : All)
    for (const std::string &Own : Moved)
      if (size_t At = Line.find(Own); At != std::string::npos)
        Line.replace(At, Own.size(), " ");
  return All;
}

namespace {
class Maker {
public:
  Maker(const LoopEntry &Loop, const LoopFacts &Facts, const Choice &How)
      : Loop(Loop), Facts(Facts), How(How), Prover(Facts.Known) {
    Result.Is = How.Kind;
    Result.Collapse = How.Collapsed + 1;
  }

  LoopPlan run(StringRef Source) {
    Rewriter Extra(Loop, Facts, How);
    if (std::optional<Reason> Found = Extra.obstacle())
      return LoopPlan::sequential({std::move(*Found)});
    std::vector<Expr> Inputs = Extra.inputs();
    Cond Needed = Facts.assumed();
    bool NeedsOriginal = (Facts.NeedsOriginal && !Facts.Assumptions.empty()) ||
                         any_of(Facts.Scalars, [](const Scalar &S) {
                           return S.Step.degree() > 0;
                         });
    // Collapsed loops' limits are read even if the outer loop is empty.
    Cond NonEmpty = Facts.MustNotBeEmpty || How.Collapsed > 0 ||
                            !Inputs.empty() || !Facts.Inspections.empty()
                        ? Facts.NonEmpty
                        : Cond();
    for (const CollapsedLoop &Inner :
         ArrayRef(Facts.Collapsible).take_front(How.Collapsed)) {
      Needed &= Inner.Needs;
      NeedsOriginal = true;
    }

    Cond Worth = How.OnlyIfWorthIt
                     ? worthRunning(Facts.Cost, How.Kind, Facts.Reached)
                     : Cond();
    if (!Prover.mayHold(Worth & Facts.NonEmpty))
      return LoopPlan::sequential({{Why::TooSmall}});
    if (How.OnlyIfWorthIt)
      Worth &= worthPreparing(Facts, How.Kind);
    if (!Prover.mayHold(Worth & Facts.NonEmpty))
      return LoopPlan::sequential({{Why::CostlySetup}});

    std::vector<size_t> Breaks;
    auto GuardOf = [&](const Cond &C) {
      Breaks.clear();
      Guard Tests = Facts.guard(C, Prover, &Breaks);
      for (const Expr &E : Inputs)
        Tests.protect(E);
      return Tests;
    };
    Guard Whole = GuardOf(NonEmpty & Needed & Worth);
    if (!Whole.isUsable()) {
      Guard Safety = GuardOf(NonEmpty & Needed);
      return LoopPlan::sequential(
          {Safety.isUsable() ? Reason{Why::TooSmall} : whyUnusable(Safety)});
    }

    // Even a region with one thread starts the runtime.
    NeedsOriginal |= !Prover.proves(Worth);
    Printer Text(Prover, Whole.condition());
    addTransfers(Text, Whole.condition());
    Extra.write(Text, Source, Result);
    if (Breaks.empty())
      placeGuard(Whole, NonEmpty, Needed & Worth, NeedsOriginal);
    else
      addStages(Whole, Breaks);
    Result.Callees = Facts.Callees;
    // Under a dynamic schedule, libomp loses last values, and GCC 12 skips a
    // loop whose unsigned index falls.
    if (How.OnlyIfWorthIt && How.Kind == Kind::Threads &&
        !Facts.numbersIterations() && !Facts.Cost.FallsUnsigned)
      Result.DynamicChunk = dynamicChunk(Facts.Cost);
    LoopPlan Plan{std::move(Result)};
    for (const Assumption &A : Facts.Assumptions)
      if (!is_contained(Plan.Assumes, A.name()))
        Plan.Assumes.push_back(A.name().str());
    return Plan;
  }

private:
  /// Whether leaving the loop out is right wherever \p Tests fail.
  bool failsOnlyIfEmpty(const Guard &Tests) {
    return !Loop.IsFollowedByElse &&
           none_of(Facts.Scalars,
                   [](const Scalar &S) {
                     return S.Is == Scalar::Role::Index && S.LiveOut;
                   }) &&
           Prover.proves(Facts.NonEmpty, Tests.condition());
  }

  /// An `if` clause or statement is enough, unless \p NeedsOriginal.
  void placeGuard(const Guard &Whole, const Cond &NonEmpty, const Cond &Rest,
                  bool NeedsOriginal) {
    bool AddsCode = !Result.addedCode().empty();
    NeedsOriginal |= AddsCode;
    Result.Precondition = Whole.tests();
    // Added code needs a block, whether or not there is anything to test.
    if (Whole.tests().empty() && AddsCode)
      Result.Precondition = {"1"};
    if (Result.Precondition.empty() ||
        (!NeedsOriginal && failsOnlyIfEmpty(Whole)))
      return;
    Result.KeepsOriginal = true;
    if (NeedsOriginal || How.Kind != Kind::Threads || How.OpenACC)
      return;
    Guard Staged(Prover, Facts.RealOffsets);
    Staged.require(NonEmpty);
    size_t Outside = Staged.tests().size();
    if (Outside > 0 && !failsOnlyIfEmpty(Staged))
      return;
    Staged.require(Rest);
    if (!Staged.isUsable())
      return;
    Result.KeepsOriginal = false;
    Result.Precondition = ArrayRef(Staged.tests()).take_front(Outside);
    Result.IfClause = ArrayRef(Staged.tests()).drop_front(Outside);
  }

  /// \p Breaks tell where in the tests of \p Whole the inspections come.
  void addStages(const Guard &Whole, ArrayRef<size_t> Breaks) {
    const WideSpelling &Wide = Facts.Symbols->Wide;
    ArrayRef<std::string> Tests = Whole.tests();
    Result.KeepsOriginal = true;
    Result.Flag = Wide.Prefix + "parallel";
    Result.Outlasts = Facts.InspectionsOutlast;
    Result.Precondition = Tests.take_front(Breaks.front());
    // Only some of the tests have passed where an inspection runs.
    Printer Text(Prover, {});
    for (auto [Number, Next] : enumerate(Facts.Inspections)) {
      writeInspection(Next, Text, Wide,
                      How.Kind == Kind::Threads && How.OnlyIfWorthIt, Result);
      Result.Stages.back().Tests =
          Tests
              .take_front(Number + 1 < Breaks.size() ? Breaks[Number + 1]
                                                     : Tests.size())
              .drop_front(Breaks[Number]);
    }
  }

  /// Clang 22 takes a section's lower bound to be non-negative, and maps the
  /// wrong memory if its optimizer can see that the bound is not.
  bool mayStartBelowZero(const Section &S, const Cond &Passed) {
    // It also rejects a negative constant in OpenACC.
    return (!How.OpenACC || S.Lower.asConstant()) &&
           !Prover.proves(Passed, ge(S.Lower, 0));
  }

  /// A volatile variable that holds \p Value.
  Expr hide(const Expr &Value, Printer &Text) {
    std::string Name = Facts.Symbols->Wide.Prefix + "first" +
                       std::to_string(Result.Declarations.size());
    Result.Declarations.push_back(
        "const volatile " + Facts.Symbols->Wide.Type + " " + Name +
        " __attribute__((unused)) = " + Text.print(Value) + ";");
    return Facts.Symbols->parameter(Name);
  }

  void addTransfers(Printer &Text, const Cond &Passed) {
    for (Section S : Facts.Sections) {
      S.When = Prover.simplify(S.When, Passed);
      if (mayStartBelowZero(S, Passed))
        S.Lower = hide(S.Lower, Text);
      Result.Transfers.push_back({S.Copy, S.print(Text), S.IsMember});
    }
  }

  const LoopEntry &Loop;
  const LoopFacts &Facts;
  const Choice &How;
  Solver Prover;
  Directive Result;
};
} // namespace

LoopPlan makeDirective(const LoopEntry &Loop, const LoopFacts &Facts,
                       const Choice &How, StringRef Text) {
  return Maker(Loop, Facts, How).run(Text);
}

} // namespace apb

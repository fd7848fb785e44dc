#include "Directives.h"
#include "CostModel.h"
#include "apb/Symbolic/Guard.h"
#include "apb/Symbolic/Print.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace apb {

using Kind = Directive::Kind;
using Role = Scalar::Role;
using Why = Reason::Kind;

static std::optional<Reason> missingClause(const LoopEntry &Loop,
                                           const LoopFacts &Facts,
                                           const Choice &How) {
  if (How.OpenACC && !Loop.SuitsOpenACC)
    return Reason{Why::LoopHeader,
                  "OpenACC takes no '!=', and no conversion in the step"};
  if (!How.OpenACC && How.Kind != Kind::Device)
    return std::nullopt;
  for (const Scalar &S : Facts.Scalars) {
    if (S.Is == Role::Linear)
      return Reason{Why::NoClause, S.Name, "the second counter"};
    if (S.LiveOut && S.Is != Role::Reduction && (How.OpenACC || S.IsPointer))
      return Reason{Why::NoClause, S.Name, "the last value of"};
    if (S.Is == Role::Index && S.IsPointer)
      return Reason{Why::NoClause, S.Name, "the pointer index"};
  }
  return std::nullopt;
}

namespace {
class Maker {
public:
  Maker(const LoopEntry &Loop, const LoopFacts &Facts, const Choice &How)
      : Loop(Loop), Facts(Facts), How(How), Prover(Facts.Known) {
    Result.Is = How.Kind;
    Result.Collapse = How.Collapsed + 1;
  }

  LoopPlan run() {
    Cond Needed = Facts.assumed();
    bool NeedsOriginal = (Facts.NeedsOriginal && !Facts.Assumptions.empty()) ||
                         any_of(Facts.Scalars, [](const Scalar &S) {
                           return S.Step.degree() > 0;
                         });
    // Collapsed loops' limits are read even if the outer loop is empty.
    Cond NonEmpty =
        Facts.MustNotBeEmpty || How.Collapsed > 0 ? Facts.NonEmpty : Cond();
    for (const CollapsedLoop &Inner :
         ArrayRef(Facts.Collapsible).take_front(How.Collapsed)) {
      Needed &= Inner.Needs;
      NeedsOriginal = true;
    }

    Cond Worth =
        How.OnlyIfWorthIt ? worthRunning(Facts.Cost, How.Kind) : Cond();
    if (!Prover.mayHold(Worth & Facts.NonEmpty))
      return LoopPlan::sequential({{Why::TooSmall}});
    Guard Whole = Facts.guard(NonEmpty & Needed & Worth, Prover);
    if (!Whole.isUsable()) {
      Guard Safety = Facts.guard(NonEmpty & Needed, Prover);
      return LoopPlan::sequential(
          {Safety.isUsable() ? Reason{Why::TooSmall} : whyUnusable(Safety)});
    }

    // A small loop must not pay even for a region with one thread.
    NeedsOriginal |= !Prover.proves(Worth) && !hidesRegionOverhead(Facts.Cost);
    Printer Text(Prover, Whole.condition());
    addVariables(Text);
    addTransfers(Text, Whole.condition());
    placeGuard(Whole, NonEmpty, Needed & Worth,
               NeedsOriginal || !Result.Declarations.empty());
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
                     return S.Is == Role::Index && S.LiveOut;
                   }) &&
           Prover.proves(Facts.NonEmpty, Tests.condition());
  }

  /// An `if` clause or statement is enough, unless \p NeedsOriginal.
  void placeGuard(const Guard &Whole, const Cond &NonEmpty, const Cond &Rest,
                  bool NeedsOriginal) {
    Result.Precondition = Whole.tests();
    // Declarations need a block, whether or not there is anything to test.
    if (Whole.tests().empty() && !Result.Declarations.empty())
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

  /// Clang 22 multiplies the step by the iteration's number in the step's type.
  std::string stepOf(const Scalar &S, Printer &Text) const {
    std::string Step = Text.print(S.Step);
    const WideSpelling &Wide = Facts.Symbols->Wide;
    if (!S.IsWide)
      return Step;
    if (S.Step.asConstant())
      return Step + Wide.Suffix;
    return "(" + Wide.Type + ")" +
           (S.Step.asSymbol() ? Step : "(" + Step + ")");
  }

  void addVariables(Printer &Text) {
    bool HasThreads = !How.OpenACC && (How.Kind == Kind::Threads ||
                                       How.Kind == Kind::ThreadsAndLanes);
    for (const Scalar &S : Facts.Scalars) {
      // `simd` keeps its index's last value, and devices copy scalars, anyway.
      if (S.Is == Role::Index ? !S.LiveOut || How.Kind == Kind::Lanes
                              : S.Is == Role::FirstPrivate && !HasThreads)
        continue;
      Result.Variables.push_back(
          {S.Is == Role::Index ? Role::LastPrivate : S.Is, S.Name,
           S.Is == Role::Linear ? stepOf(S, Text) : S.Operator});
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
    std::string Name = "apb_first" + std::to_string(Result.Declarations.size());
    while (any_of(Loop.Model->Visible,
                  [&](const SourceVariable &V) { return V.Name == Name; }))
      Name += '_';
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
    for (const Scalar &S : Facts.Scalars)
      if (How.Kind == Kind::Device && (S.LiveOut || S.Is == Role::Reduction))
        Result.Transfers.push_back({Section::Direction::ToFrom, S.Name});
  }

  const LoopEntry &Loop;
  const LoopFacts &Facts;
  const Choice &How;
  Solver Prover;
  Directive Result;
};
} // namespace

LoopPlan makeDirective(const LoopEntry &Loop, const LoopFacts &Facts,
                       const Choice &How) {
  if (std::optional<Reason> Missing = missingClause(Loop, Facts, How))
    return LoopPlan::sequential({std::move(*Missing)});
  return Maker(Loop, Facts, How).run();
}

} // namespace apb

#include "CutOff.h"
#include "Footprint.h"
#include <cmath>

using namespace llvm;

namespace apb::tasks {

/// A search whose loop has no constant length is taken to branch this much.
static constexpr double LikelyBranches = 3.5;

static double branchesOf(const Walker &Code, const Group &Own) {
  auto Calls = static_cast<double>(Own.Width);
  if (Own.Is != Group::Kind::Loop)
    return Calls;
  // A long loop is likely to skip most of its calls.
  int64_t Length =
      Code.Work.lookup(Own.Statements.front()).asConstant().value_or(0);
  return Length == 2 || Length == 3 ? Calls * static_cast<double>(Length)
                                    : std::max(LikelyBranches, Calls);
}

const Group &widest(const Walker &Code, ArrayRef<Group> Groups) {
  return *max_element(Groups, [&](const Group &A, const Group &B) {
    return branchesOf(Code, A) < branchesOf(Code, B);
  });
}

unsigned levelsOfTasks(const Walker &Code, ArrayRef<Group> Groups) {
  // Without a test of size, tasks may be tiny.
  double Tasks = Code.Code.Wanted.All ? 30 : 1000;
  unsigned LoopLevels = Code.Code.Wanted.All ? 2 : 3;
  const Group &Own = widest(Code, Groups);
  double Branches = branchesOf(Code, Own);
  return Own.Is == Group::Kind::Loop && Branches > 3
             ? LoopLevels
             : static_cast<unsigned>(
                   std::ceil(std::log(Tasks) / std::log(Branches)));
}

namespace {
class Measure {
public:
  Measure(Walker &Code, ArrayRef<Group> Groups)
      : Code(Code), Groups(Groups), Main(widest(Code, Groups)) {
    for (const Access *Next : madeTogether(Code, Main.Calls))
      Calls.push_back({Next->When, argumentsOf(Code, *Next)});
  }

  std::optional<Cond> run() {
    if (Calls.empty())
      return std::nullopt;
    // The distances from the base cases.
    Cond Entered;
    std::vector<Expr> Distances;
    const Cond &When = Calls.front().When;
    When.forEachComparison([&](const Cond &Part) {
      if (Part.expr().varies() || Part.kind() == Cond::Kind::Zero ||
          !changes(Part.expr()) || !Code.Proofs.proves(When, Part))
        return;
      if (Part.kind() == Cond::Kind::NonZero) {
        int Sign = likelySign(Part.expr());
        Distances.insert(Distances.end(),
                         {Part.expr() * Sign, Part.expr() * -Sign});
      } else {
        Distances.push_back(Part.expr());
        Entered &= Part;
      }
    });
    SmallVector<Expr, 0> Sizes;
    for (const Expr &Next : Distances)
      Sizes.push_back(Next - Next.constantTerm());
    for (auto [Position, A] : enumerate(Code.Function.parameters())) {
      Sizes.push_back(Code.input(*A).From ? Expr::invalid()
                                          : Code.input(*A).Number);
      for (const VarDecl *B : Code.Function.parameters().take_front(Position))
        if (Code.Code.Context.hasSameUnqualifiedType(A->getType(),
                                                     B->getType()))
          Sizes.push_back(Code.input(*A).address() - Code.input(*B).address());
    }
    for (const Expr &Size : Sizes)
      if (std::optional<Cond> Test = Size.degree() == 1 && changes(Size)
                                         ? dividing(Size)
                                         : std::nullopt)
        return *Test & Entered;
    return stepping(Distances);
  }

private:
  struct Call {
    Cond When;
    Bindings Arguments;
  };

  bool changes(const Expr &E) const {
    return any_of(Calls, [&](const Call &Next) {
      return instantiate(E, Next.Arguments) != E;
    });
  }

  /// A range has its end after its start.
  int likelySign(const Expr &Difference) const {
    for (const VarDecl *Parameter : reverse(Code.Function.parameters()))
      if (const Symbol *Own = Code.input(*Parameter).address().asSymbol();
          Own && Difference.mentions(*Own))
        return Difference.coefficientOf(*Own).constantTerm() < 0 ? -1 : 1;
    return 1;
  }

  /// What one element adds to \p Size.
  int64_t unitOf(const Expr &Size) const {
    for (const auto &[Variable, Own] : Code.Inputs)
      if (Own.From && Size.mentions(*Own.From->Address.asSymbol()))
        return Own.From->Element;
    return 1;
  }

  /// Whether each call has at most `Top / Bottom` of a large \p Size.
  bool shrinks(const Expr &Size, int64_t Top, int64_t Bottom) {
    int64_t Unit = unitOf(Size);
    return all_of(Calls, [&](const Call &Next) {
      Cond Given = Next.When & ge(Size, 64 * Unit);
      return Code.Proofs.mayHold({}, Given) &&
             Code.Proofs.proves(Given,
                                le(instantiate(Size, Next.Arguments) * Bottom,
                                   (Size + 8 * Unit) * Top));
    });
  }

  /// Whether two calls share \p Size between them, as in a quicksort.
  bool splits(const Expr &Size) {
    if (Calls.size() != 2)
      return false;
    int64_t Slack = 2 * unitOf(Size);
    Cond Given = Calls[0].When & Calls[1].When & ge(Size, 64 * unitOf(Size));
    Expr First = instantiate(Size, Calls[0].Arguments),
         Second = instantiate(Size, Calls[1].Arguments);
    return First.varies() && Second.varies() &&
           Code.Proofs.mayHold({}, Given) &&
           Code.Proofs.proves(Given, le(First + Second, Size + Slack) &
                                         ge(First, -Slack) &
                                         ge(Second, -Slack));
  }

  std::optional<Cond> dividing(const Expr &Size) {
    if (!shrinks(Size, 3, 4) && !splits(Size))
      return std::nullopt;
    double Branches = 0;
    for (const Group &Next : Groups)
      Branches += branchesOf(Code, Next);
    constexpr double HighestPower = 3;
    double Power = std::log(Branches) / std::log(shrinks(Size, 1, 4) ? 4 : 2);
    if (Main.Is == Group::Kind::Loop || !shrinks(Size, 1, 2))
      Power = 1;
    // The loops give a power of the size, times what stays the same.
    Expr Scale = Code.Work.lookup(Code.Function.getBody());
    unsigned Loops = 0;
    for (; !Scale.divide(Size).first.terms().empty(); ++Loops)
      Scale = Scale.divide(Size).first;
    Power = std::clamp<double>(std::max<double>(Power, Loops), 1, HighestPower);
    int64_t Unit = unitOf(Size);
    if (Scale.degree() == 0 || changes(Scale) || Unit > 1) {
      double Times = static_cast<double>(
          std::max<int64_t>(1, Scale.asConstant().value_or(1)));
      return ge(Size, std::max<int64_t>(2, std::llround(std::pow(
                                               LeastWork / Times, 1 / Power))) *
                          Unit);
    }
    for (int Times = 0; Times < static_cast<int>(Power); ++Times)
      Scale = Scale * Size;
    return ge(Size, 2) & roughlyAtLeast(Scale, LeastWork);
  }

  /// How much each call takes from \p Distance at least; not set if one may add
  /// to it.
  std::optional<std::vector<int64_t>> stepsOf(const Expr &Distance) {
    std::vector<int64_t> Steps;
    for (const Call &Next : Calls) {
      Expr Step = Distance - instantiate(Distance, Next.Arguments);
      Steps.push_back(Step.asConstant().value_or(
          Code.Proofs.proves(Next.When, gt(Step, 0)) ? 1 : -1));
      if (Steps.back() < 0)
        return std::nullopt;
      StepsVary |= !Step.asConstant();
    }
    return Steps;
  }

  /// How many steps make work enough.
  int64_t levelsFor(ArrayRef<int64_t> Steps) const {
    // The work grows by the factor at which the calls' shares add up to 1.
    double Repeats =
        StepsVary && Main.Is == Group::Kind::Loop
            ? 2
            : branchesOf(Code, Main) / static_cast<double>(Calls.size());
    double Growth = 1.01;
    auto Shares = [&] {
      return sum_of(map_range(Steps, [&](int64_t Step) {
        return Repeats * std::pow(Growth, -Step);
      }));
    };
    while (Shares() > 1)
      Growth += 0.01;
    return static_cast<int64_t>(
        std::ceil(std::log(LeastWork) / std::log(Growth)));
  }

  std::optional<Cond> stepping(ArrayRef<Expr> Distances) {
    std::vector<Expr> Partial;
    std::vector<int64_t> Largest(Calls.size());
    for (const Expr &Next : Distances) {
      std::optional<std::vector<int64_t>> Steps = stepsOf(Next);
      if (!Steps)
        continue;
      if (!is_contained(*Steps, 0))
        return ge(Next, levelsFor(*Steps));
      Partial.push_back(Next);
      for (auto [Most, Step] : zip(Largest, *Steps))
        Most = std::max(Most, Step);
    }
    if (is_contained(Largest, 0))
      return std::nullopt;
    // As on the paths through a grid, each call brings one of several down.
    Cond All;
    for (const Expr &Next : Partial)
      All &= gt(Next,
                levelsFor(Largest) / static_cast<int64_t>(Partial.size()) + 1);
    return All;
  }

  Walker &Code;
  ArrayRef<Group> Groups;
  const Group &Main;
  std::vector<Call> Calls;
  bool StepsVary = false;
};
} // namespace

std::optional<Cond> findCutOff(Walker &Code, ArrayRef<Group> Groups) {
  return Measure(Code, Groups).run();
}

} // namespace apb::tasks

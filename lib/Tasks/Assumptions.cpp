#include "Assumptions.h"
#include "Footprint.h"

using namespace llvm;

namespace apb::tasks {

using Facts = std::vector<Cond>;

static Cond allOf(const Facts &Given) {
  Cond All;
  for (const Cond &Next : Given)
    All &= Next;
  return All;
}

/// The least likely come last. \p Limit is 0 for none.
static Facts candidates(Walker &Code, int64_t Limit, bool WithOrders) {
  constexpr int64_t LargestNarrow = 1'000'000'000;
  Facts Signs, Limits, Orders;
  for (const VarDecl *Variable : Code.Read) {
    const Symbol *Own = Code.input(*Variable).Number.asSymbol();
    if (!Own || Own->Name.empty())
      continue;
    if (Own->Type.Signed)
      Signs.push_back(ge(*Own, 0));
    int64_t Most = Own->Type.Signed || Own->Type.Bits == 64
                       ? Limit
                       : std::min(Limit, LargestNarrow);
    if (Most > 0 && Own->Type.max().value_or(INT64_MAX) > Most)
      Limits.push_back(le(*Own, Most));
  }
  ArrayRef<clang::ParmVarDecl *> Parameters = Code.Function.parameters();
  for (auto [A, B] :
       zip(Parameters, Parameters.drop_front(!Parameters.empty())))
    if (Cond Order = le(Code.input(*A).address(), Code.input(*B).address());
        WithOrders && Order.isValid() &&
        Code.Code.Context.hasSameUnqualifiedType(A->getType(), B->getType()))
      Orders.push_back(Order);
  append_range(Signs, Limits);
  append_range(Signs, Orders);
  return Signs;
}

/// Runs the code under those of \p Given that its recursive calls keep.
static bool runInductively(Walker &Code, ArrayRef<const Stmt *> Statements,
                           Facts &Given) {
  auto IsBroken = [&](const Cond &Fact) {
    return any_of(Code.Accesses, [&](const Access &Call) {
      return Call.isCall() &&
             !Code.Proofs.proves(Call.When,
                                 instantiate(Fact, argumentsOf(Code, Call)));
    });
  };
  while (Code.run(Statements, allOf(Given)))
    if (std::erase_if(Given, IsBroken) == 0)
      return true;
  return false;
}

static bool isBetter(const Attempt &A, const Attempt &B) {
  return A.Tasks != B.Tasks ? A.Tasks > B.Tasks
                            : A.Plan.Guard.size() < B.Plan.Guard.size();
}

TaskPlan withFewestAssumptions(Walker &Code, ArrayRef<const Stmt *> Statements,
                               function_ref<Attempt(const Cond &)> Try) {
  auto Under = [&](Facts &Given) {
    if (!runInductively(Code, Statements, Given)) {
      Reason Why = Code.Obstacle.value_or(Reason());
      return failure(Why, Why.Why == Reason::Kind::StackSize ||
                              Why.Why == Reason::Kind::MayStop);
    }
    Attempt Result = Try(allOf(Given));

    return Code.Proofs.exhausted() ? failure({Reason::Kind::TooComplex})
                                   : Result;
  };
  Facts Given;
  Attempt Best = Under(Given);
  // Unknown signs make for long guards.
  if (!Best.MayImprove && !StringRef(Best.Plan.Guard).contains('?'))
    return Best.Plan;
  std::vector<Facts> Tried = {{}};
  for (int64_t Limit :
       std::initializer_list<int64_t>{0, LargestSize, 100'000'000, 10'000})
    for (bool WithOrders : {false, true}) {
      Given = candidates(Code, Code.WantsLimits ? Limit : 0,
                         WithOrders && Code.IsWhole);
      if (is_contained(Tried, Given))
        continue;
      Tried.push_back(Given);
      Attempt Next = Under(Given);

      if (Next.Tasks == 0 || Next.Tasks < Best.Tasks)
        continue;
      for (const Cond &Doubtful : to_vector_of<Cond, 0>(reverse(Given))) {
        Facts Fewer = Given;
        if (std::erase(Fewer, Doubtful) == 0)
          continue;
        if (Attempt Simpler = Under(Fewer); !isBetter(Next, Simpler)) {
          Next = std::move(Simpler);
          Given = std::move(Fewer);
        }
      }
      return isBetter(Next, Best) ? Next.Plan : Best.Plan;
    }
  return Best.Plan;
}

} // namespace apb::tasks

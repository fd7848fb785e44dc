#include "Nest.h"
#include "Accumulators.h"
#include "Assumptions.h"
#include "Grid.h"
#include "Paths.h"
#include "Sharing.h"
#include "Tiles.h"
#include "apb/Frontend/Statements.h"

using namespace clang;

namespace apb::tasks {

using Why = Reason::Kind;
using Kind = Root::Kind;

/// In iterations: of the heaviest call, and of the whole nest.
static constexpr int64_t LeastTask = 8'000, LeastNest = 200'000;

namespace {
class Nest {
public:
  Nest(Unit &Source, const FunctionDecl &Function, const Stmt &Loop)
      : Code(Source, Function, /*IsWhole=*/false), Loop(Loop) {
    Code.MakesTiles = Source.mixesDeclarations();
    std::vector<const VarDecl *> Declared;
    collect(Loop, Declared);
    forEachStatement(&Loop, [&](const Stmt &S) {
      Assigned.insert(variableOf(assignedBy(S)));
    });
  }

  /// Whether the arguments of some call change.
  bool mayHaveBlocks() const {
    return llvm::any_of(Calls, [&](const Node &Own) {
      return llvm::any_of(outerVariables(Code.Code, Own.Statement),
                          [&](const VarDecl *Used) {
                            return Assigned.contains(Used) ||
                                   Code.Code.isDeclaredIn(*Used, Loop);
                          });
    });
  }

  TaskPlan plan() {
    std::optional<Reason> Obstacle = Code.Code.obstacleIn(Code.Function, Loop);
    if (!Obstacle && hasJump(&Loop))
      Obstacle = {Why::EarlyExit};
    TaskPlan Plan =
        Obstacle ? TaskPlan{.Obstacle = Obstacle}
                 : withFewestAssumptions(Code, &Loop, [&](const Cond &Assumed) {
                     return attempt(Assumed);
                   });
    Plan.Calls.clear();
    for (const Node &Next : Calls)
      Plan.Calls.push_back(Code.Code.offsetOf(Next.Statement->getBeginLoc()));
    return Plan;
  }

private:
  void collect(const Stmt &S, std::vector<const VarDecl *> &Declared) {
    if (const CallExpr *Call =
            isa<DeclStmt>(S) ? nullptr : heavyCall(Code.Code, S)) {
      Calls.push_back({&S, Call});
      return Scopes.push_back(Declared);
    }
    if (const auto *List = dyn_cast<DeclStmt>(&S)) {
      for (const Decl *Next : List->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(Next))
          Declared.push_back(Variable);
      return;
    }
    size_t Outer = Declared.size();
    SmallVector<const Stmt *> Parts = statementsIn(S);
    for (const Stmt *Header : S.children())
      if (isa_and_nonnull<DeclStmt>(Header) &&
          !llvm::is_contained(Parts, Header))
        collect(*Header, Declared);
    for (const Stmt *Part : Parts)
      collect(*Part, Declared);
    if (isLoop(S))
      Loops.push_back(&S);
    Declared.resize(Outer);
  }

  /// Sets what \p Own touches and copies.
  std::optional<Reason> share(Node &Own) {
    Span Extent = Code.Spans.lookup(Own.Statement);
    for (const Access &Next : Code.accessesOf(Extent)) {
      if (Next.In->Is == Kind::Register && Next.Writes)
        return Reason{Why::CarriedScalar, Next.In->Variable->getNameAsString()};
      if (Next.In->Is == Kind::Local && Next.In->Birth < Extent.Begin)
        return Reason{Why::CallsOverlap, Next.In->name()};
      if (Next.In->Is != Kind::Register && Next.In->Is != Kind::Local)
        Own.Touches.push_back(Next);
    }
    for (const VarDecl *Used : outerVariables(Code.Code, Own.Statement))
      if (Code.Code.isDeclaredIn(*Used, Loop) && !Code.isRegister(*Used))
        return Reason{Why::CallsOverlap, "'" + Used->getNameAsString() + "'"};
      else if (Code.isRegister(*Used) && Assigned.contains(Used) &&
               !Code.Code.isDeclaredIn(*Used, Loop))
        Own.Copied.push_back(Used->getNameAsString());
    return std::nullopt;
  }

  /// Whether the tasks in some loop write other blocks in each iteration, and
  /// do not just wait for the one before.
  bool hasParallelism(std::vector<Node> Nodes) const {
    for (Node &Next : Nodes)
      for (Item &Own : Next.Items)
        if (Own.In->Table)
          Own = {Own.In->Table, Own.In->Slot, Own.Writes};
    return llvm::any_of(Loops, [&](const Stmt *Inner) {
      const Symbol *Count = Code.Counts.lookup(Inner);
      auto Within = llvm::make_filter_range(Nodes, [&](const Node &Next) {
        return contains(Inner, *Next.Statement);
      });
      auto IsChain = [&](const Item &Written) {
        bool IsFront = Written.Offset.mentions(
            [&](const Symbol &S) { return S.Varies && &S != Count; });
        return !Written.Offset.mentions(*Count) ||
               (!IsFront && llvm::any_of(Within, [&](const Node &Next) {
                 return llvm::any_of(Next.Items, [&](const Item &Other) {
                   return Other.In == Written.In &&
                          Other.Offset != Written.Offset &&
                          !(Other.Offset - Written.Offset).varies();
                 });
               }));
      };
      return Count && !Within.empty() &&
             llvm::all_of(Within, [&](const Node &Next) {
               auto Written = llvm::make_filter_range(
                   Next.Items, [](const Item &Own) { return Own.Writes; });
               return !Written.empty() && llvm::none_of(Written, IsChain);
             });
    });
  }

  std::optional<Cond> isLarge(ArrayRef<Node> Nodes, const Expr &Block) const {
    Expr Heaviest = Block;
    for (const Node &Next : Nodes)
      Heaviest = moreWork(Code.Work.lookup(Next.Statement), Heaviest);
    if (Heaviest == 1)
      return std::nullopt;
    const Expr &All = Code.Work.at(&Loop);
    return roughlyAtLeast(Heaviest, LeastTask) &
           (All.degree() > Heaviest.degree() ? roughlyAtLeast(All, LeastNest)
                                             : Cond());
  }

  Attempt attempt(const Cond &Assumed) {
    std::vector<Node> Nodes = Calls;
    llvm::SetVector<const Root *> Written, Tables;
    for (Node &Next : Nodes) {
      if (std::optional<Reason> Obstacle = share(Next))
        return failure(
            Code.Code.reasonAt(std::move(*Obstacle), *Next.Statement));
      for (const Access &Own : Next.Touches)
        if (Own.In->Table) {
          Next.add({Own.In, 0, Own.Writes});
          Tables.insert(Own.In->Table);
        } else if (Own.Writes) {
          Written.insert(Own.In);
        }
    }
    Needs Needed{Assumed};
    for (auto [Number, Own] : llvm::enumerate(Code.Accesses)) {
      bool InTask = llvm::any_of(Nodes, [&, Number = Number](const Node &Next) {
        Span Extent = Code.Spans.lookup(Next.Statement);
        return Extent.Begin <= Number && Number < Extent.End;
      });
      if (Own.In->Is == Kind::Register || Own.In->Is == Kind::Local)
        continue;
      if (Own.In->Is == Kind::Wild || (Own.Writes && Tables.contains(Own.In)) ||
          (!InTask &&
           (Own.Writes || Own.In->Table || Written.contains(Own.In))))
        return failure(
            Code.Code.reasonAt({Why::CallsOverlap, Own.In->name()}, *Own.Site));
      for (const Root *Other : Written)
        if (mayOverlap(Code, *Own.In, *Other))
          Needed.separate(*Other, *Own.In);
    }
    const Root *Uneven = nullptr;
    Expr Block = 1;
    for (const Root *In : Written)
      if (std::optional<Expr> Size = addItems(Code, *In, Nodes, Needed.Numbers))
        Block = moreWork(Block, *Size);
      else
        Uneven = In;
    if (!hasParallelism(Nodes))
      return Uneven ? failure({Why::UnevenBlocks, Uneven->name()},
                              /*MayImprove=*/true)
                    : failure({Why::CallsInOrder}, Code.WantsLimits);
    if (!Code.Code.Wanted.All) {
      std::optional<Cond> Test = isLarge(Nodes, Block);
      if (!Test || Test->isFalse())
        return failure({Test ? Why::TooSmall : Why::UnknownSize});
      Needed.Numbers &= *Test;
    }
    std::vector<std::string> Pragmas;
    for (auto [Next, Hidden] : llvm::zip(Nodes, Scopes)) {
      std::optional<std::string> Pragma = spellTask(Code, Next, Hidden);
      if (!Pragma)
        return failure(Code.Code.reasonAt(
            {Why::UnevenBlocks, Next.Items.front().In->name()},
            *Next.Statement));
      Pragmas.push_back(*Pragma);
    }
    Attempt Result{.Tasks = Nodes.size()};
    std::vector<Extent> Extents =
        extentsOf(Code, /*All=*/!Tables.empty(), Needed);
    Tiles Loaded(Code, Loop, Nodes);
    if (!Tables.empty())
      Result.Plan.Obstacle = Loaded.measure(Extents, Needed.Numbers);
    if (!Result.Plan.Obstacle)
      guardGraph(Code, Needed, Extents, Result.Plan);
    if (!Result.Plan.Obstacle)
      writeGraph(Code, &Loop, Nodes, Pragmas, Result.Plan,
                 Tables.empty() ? apb::Code()
                                : Loaded.inspection(Extents, Result.Plan));
    return Result.Plan.Obstacle
               ? failure(*Result.Plan.Obstacle, /*MayImprove=*/true)
               : Result;
  }

  Walker Code;
  const Stmt &Loop;
  std::vector<Node> Calls;
  /// For each of those: the variables that the nest has declared there.
  std::vector<std::vector<const VarDecl *>> Scopes;
  std::vector<const Stmt *> Loops;
  llvm::DenseSet<const VarDecl *> Assigned;
};
} // namespace

std::optional<TaskPlan> planNest(Unit &Code, const FunctionDecl &Function,
                                 const Stmt &Loop) {
  Nest Own(Code, Function, Loop);
  if (!Own.mayHaveBlocks() || !Code.outline(Function, &Loop).OwnCalls.empty() ||
      !Code.takesPragma(Loop))
    return std::nullopt;
  TaskPlan Plan = Own.plan();
  Plan.Is = TaskPlan::Kind::Nest;
  Plan.Text = Code.rangeOf(Loop, /*AsStatement=*/true).value_or(TextRange());
  return Plan;
}

} // namespace apb::tasks

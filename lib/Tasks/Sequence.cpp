#include "Sequence.h"
#include "Assumptions.h"
#include "Graph.h"
#include "Sharing.h"
#include "apb/Frontend/LoopSyntax.h"
#include "apb/Frontend/Statements.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace apb::tasks {

using Kind = Root::Kind;
using Statements = ArrayRef<const Stmt *>;

/// In iterations, for each of two calls that run side by side.
static constexpr int64_t LeastCall = 100'000;
/// Many a function has such calls.
static constexpr int64_t SequenceBudget = 2'000'000;
/// In calls.
static constexpr size_t LengthLimit = 8;

namespace {
/// One attempt for one run of calls.
class Sequence {
public:
  Sequence(Walker &Code, Statements Run, const Cond &Assumed)
      : Code(Code), Run(Run), Needed{Assumed} {
    for (const Stmt *Next : Run)
      Nodes.push_back({Next, heavyCall(Code.Code, *Next),
                       Code.accessesOf(Code.Spans.lookup(Next)).vec()});
  }

  Attempt attempt() {
    if (!dropLocals())
      return {};
    // Items that coincide may order calls that need no order.
    std::optional<Cond> Gains = addItems(/*All=*/true);
    if (!Gains)
      Gains = addItems(/*All=*/false);
    if (!Gains)
      return {.MayImprove = Code.WantsLimits};
    Needed.Numbers &= *Gains;
    std::vector<std::string> Pragmas;
    for (const Node &Next : Nodes) {
      std::optional<std::string> Pragma = spellTask(Code, Next, {});
      if (!Pragma)
        return {};
      Pragmas.push_back(*Pragma);
    }
    Attempt Result{.Tasks = Nodes.size()};
    std::vector<Extent> Extents = extentsOf(Code, /*All=*/false, Needed);
    guardGraph(Code, Needed, Extents, Result.Plan);
    if (!Result.Plan.Obstacle)
      writeGraph(Code, Run, Nodes, Pragmas, Result.Plan);
    return Result.Plan.Obstacle ? Attempt{.MayImprove = true} : Result;
  }

private:
  /// Fails if two calls use the same.
  bool dropLocals() {
    llvm::DenseMap<const Root *, const Node *> Owners;
    for (Node &Next : Nodes) {
      for (const Access &Own : Next.Touches)
        if (Own.In->Is == Kind::Local &&
            Owners.try_emplace(Own.In, &Next).first->second != &Next)
          return false;
      std::erase_if(Next.Touches, [](const Access &Own) {
        return Own.In->Is == Kind::Local;
      });
    }
    return true;
  }

  Cond isLarge(const Node &Own) const {
    return Code.Code.Wanted.All
               ? Cond()
               : roughlyAtLeast(Code.Work.lookup(Own.Statement), LeastCall);
  }

  /// The element at which \p First starts; or one nearby that an argument
  /// points to.
  Item itemOf(const Node &Own, const Access &First) const {
    Expr Start = First.isBounded() ? termsOf(First.Begin, isFixed) : 0;
    for (const Syntax *Given : Own.Call->arguments())
      if (Value Pointer = Code.Arguments.lookup(Given);
          Pointer.From == First.In &&
          std::abs((Start - Pointer.Number).asConstant().value_or(INT64_MAX)) <=
              2 * First.In->Element)
        return {First.In, Pointer.Number};
    return {First.In, Start};
  }

  /// Gives the two an item for each root that one writes and the other uses; or
  /// without \p All, for one. Returns whether there is any.
  bool order(Node &First, Node &Second, bool All, Needs &Apart) {
    bool Depends = false;
    for (auto [Writer, Other] :
         {std::pair(&First, &Second), std::pair(&Second, &First)}) {
      llvm::MapVector<const Root *, std::vector<Access>> Writes;
      for (const Access &Own : Writer->Touches)
        if (Own.Writes)
          Writes[Own.In].push_back(Own);
      for (const auto &[In, Own] : Writes) {
        bool Meets =
            (All || !Depends) && findConflict(Code, Own, Other->Touches, Apart);
        Item Shared = itemOf(*Writer, Own.front());
        if (Meets)
          Other->add(Shared);
        Shared.Writes = true;
        if (Meets || All)
          Writer->add(Shared);
        Depends |= Meets;
      }
    }
    return Depends;
  }

  static bool waitsFor(const Node &Second, const Node &First) {
    return llvm::any_of(Second.Items, [&](const Item &A) {
      return llvm::any_of(First.Items, [&](const Item &B) {
        return A.In == B.In && A.Offset == B.Offset && (A.Writes || B.Writes);
      });
    });
  }

  /// Returns the test that two calls that may then run side by side are large.
  std::optional<Cond> addItems(bool All) {
    for (Node &Next : Nodes)
      Next.Items.clear();
    Needs Tests = Needed;
    for (size_t Second = 0; Second < Nodes.size(); ++Second)
      for (size_t First = 0; First < Second; ++First) {
        Needs Apart{Needed.Numbers};
        if (!order(Nodes[First], Nodes[Second], All, Apart))
          Tests.add(Apart);
        else if (!All || !Apart.Apart.empty() ||
                 Apart.Numbers != Needed.Numbers)
          // The order then protects other memory too, and libomp ignores a null
          // item.
          for (const Item &Own : Nodes[Second].Items)
            if (Own.In->Is == Kind::Pointer &&
                llvm::any_of(Nodes[First].Items, [&](const Item &Other) {
                  return Other.In == Own.In;
                }))
              Tests.Numbers &= ne(Own.In->Address, 0);
      }
    std::optional<Cond> Gains;
    // For each call, a bit for each that it comes after.
    std::vector<unsigned> After(Nodes.size());
    for (size_t Second = 0; Second < Nodes.size(); ++Second)
      for (size_t First = Second; First-- > 0;) {
        if (waitsFor(Nodes[Second], Nodes[First]))
          After[Second] |= After[First] | 1U << First;
        if (After[Second] >> First & 1)
          continue;

        if (Cond Test = isLarge(Nodes[First]) & isLarge(Nodes[Second]);
            !Gains && !Test.isFalse())
          Gains = Test;
      }
    // A first call that runs alone is better left out.
    if (!Gains || llvm::all_of(llvm::drop_begin(After),
                               [](unsigned Own) { return Own & 1; }))
      return std::nullopt;
    Needed = Tests;
    return Gains;
  }

  Walker &Code;
  Statements Run;
  Needs Needed;
  std::vector<Node> Nodes;
};
} // namespace

/// A quick look at the names alone.
static bool mayBeIndependent(Unit &Code, const FunctionDecl &Function,
                             const Stmt &A, const Stmt &B) {
  Unit::Outline First = Code.outline(Function, &A),
                Second = Code.outline(Function, &B);
  auto Meets = [](const Unit::Outline &Writer, const Unit::Outline &Other) {
    return llvm::any_of(Writer.WrittenGlobals, [&](const VarDecl *Next) {
      return Other.Globals.contains(Next);
    });
  };
  return (!Meets(First, Second) && !Meets(Second, First)) ||
         definitionCalledBy(*heavyCall(Code, A)) ==
             definitionCalledBy(*heavyCall(Code, B));
}

/// Whether the declarations in \p Run can move to its start, and all of it can
/// be copied.
static bool canBeRewritten(const Unit &Code, Statements Run) {
  llvm::StringSet<> Used;
  for (const Stmt *Next : Run) {
    forEachStatement(Next, [&](const Stmt &S) {
      if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
        Used.insert(Name->getDecl()->getNameAsString());
    });
    if (const auto *Declaration = dyn_cast<DeclStmt>(Next);
        Declaration &&
        Used.contains(cast<VarDecl>(Declaration->getSingleDecl())->getName()))
      return false;
  }
  CharSourceRange All = statementRange(*Run.front(), Code.Context);
  All.setEnd(statementRange(*Run.back(), Code.Context).getEnd());
  return preprocessorLineIn(All, Code.Context).empty();
}

std::vector<TaskPlan> planSequences(Unit &Code, const FunctionDecl &Function,
                                    Statements Block) {
  std::vector<TaskPlan> Plans;
  auto IsCandidate = [&](const Stmt *S) {
    return heavyCall(Code, *S) && !Code.obstacleIn(Function, *S);
  };
  while (!(Block = Block.drop_until(IsCandidate)).empty()) {
    Statements All = Block.take_front(LengthLimit).take_while(IsCandidate);
    Block = Block.drop_front(All.size());
    // They share one budget.
    Prover Proofs(SequenceBudget);
    for (size_t Length = All.size(); Length > 1; --Length)
      for (size_t First = 0;
           First + Length <= All.size() && !Proofs.exhausted(); ++First) {
        Statements Run = All.slice(First, Length);
        if (!canBeRewritten(Code, Run) ||
            llvm::none_of(Run.drop_front(), [&](const Stmt *Other) {
              return mayBeIndependent(Code, Function, *Run.front(), *Other);
            }))
          continue;
        Walker Own(Code, Function, /*IsWhole=*/false);
        Own.Proofs = Proofs;
        TaskPlan Plan =
            withFewestAssumptions(Own, Run, [&](const Cond &Assumed) {
              return Sequence(Own, Run, Assumed).attempt();
            });
        Proofs = Own.Proofs;
        Plan.Is = TaskPlan::Kind::Sequence;
        if (!Plan.Edits.empty())
          Plans.push_back(std::move(Plan));
      }
  }
  return Plans;
}

} // namespace apb::tasks

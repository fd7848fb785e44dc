#include "Siblings.h"
#include "Sharing.h"
#include "apb/Frontend/LoopSyntax.h"
#include "apb/Frontend/Statements.h"

using namespace clang;

namespace apb::tasks {

using Why = Reason::Kind;
using Statements = ArrayRef<const Stmt *>;

namespace {
class Search {
public:
  Search(Walker &Code, const Footprint &Memory) : Code(Code), Memory(Memory) {}

  Siblings Result;

  void visit(const Stmt &S) {
    SmallVector<const Stmt *> Parts = statementsIn(S);
    if (isa<CompoundStmt>(S))
      return visit(Parts, /*InBlock=*/true);
    for (const Stmt *Part : Parts)
      visit(Part, /*InBlock=*/false);
  }

private:
  std::vector<const CallExpr *> callsIn(const Stmt *S) const {
    std::vector<const CallExpr *> Calls;
    forEachStatement(S, [&](const Stmt &Part) {
      if (definitionCalledBy(Part) == &Code.Function)
        Calls.push_back(cast<CallExpr>(&Part));
    });
    return Calls;
  }

  bool refuse(Reason Found, const Stmt &At) {
    // That one says least.
    if (!Result.Obstacle || Result.Obstacle->Why == Why::CallsInOrder)
      Result.Obstacle = Code.Code.reasonAt(std::move(Found), At);
    return false;
  }

  void visit(Statements Block, bool InBlock) {
    while (!Block.empty()) {
      std::optional<Group> Best;
      if (callsIn(Block.front()).empty()) {
        Block = Block.drop_front();
        continue;
      }
      if (isLoop(*Block.front())) {
        Best = inLoop(*Block.front());
      } else {
        Best = longest(Block, Group::Kind::InPlace);
        if (std::optional<Group> Other = longest(Block, Group::Kind::Hoisted);
            Other && (!Best || Other->Calls.size() > Best->Calls.size()))
          Best = std::move(Other);
      }
      if (!Best)
        visit(*Block.front());
      Block = Block.drop_front(Best ? Best->Statements.size() : 1);
      if (Best) {
        Best->InBlock = InBlock;
        Result.Groups.push_back(std::move(*Best));
      }
    }
  }

  /// Whether \p Own may run during \p Others.
  bool isApart(const Task &Own, ArrayRef<Access> Others, Needs &Needed) {
    const Access *Conflict = findConflict(Code, Own.Touches, Others, Needed);
    if (!Conflict)
      return true;
    if (Conflict->In->Is == Root::Kind::Register)
      return refuse({Why::CallsInOrder}, *Conflict->Site);
    Reason Found{Why::CallsOverlap, Conflict->In->name()};
    Found.Notes = {
        {locationOf(Own.Body.front()->getBeginLoc(), Code.Code.Context),
         "the call"},
        {locationOf(Conflict->Site->getBeginLoc(), Code.Code.Context),
         Conflict->Writes ? "written here" : "read here"}};
    return refuse(std::move(Found), *Conflict->Site);
  }

  std::vector<Access> between(size_t Begin, size_t End) const {
    return Memory.expand(Code.accessesOf({Begin, std::max(Begin, End)}));
  }
  Span spanOf(const Stmt *S) const { return Code.Spans.lookup(S); }

  bool addTask(Task New, const Stmt &Top, Group &Own) {
    for (const Stmt *Part : New.Body) {
      if (Own.Is != Group::Kind::Hoisted && !Code.Code.takesPragma(*Part))
        return refuse({Why::FromMacro}, *Part);
      if (namesLiteral(*Part))
        return refuse({Why::UnsupportedCode, "a pointer to a compound literal"},
                      *Part);
      llvm::append_range(Own.Calls, callsIn(Part));
    }
    if (std::optional<Reason> Obstacle = share(Code, Memory, Top, Own, New))
      return refuse(std::move(*Obstacle), Top);
    Own.Tasks.push_back(std::move(New));
    return true;
  }

  /// Makes tasks of the calls in \p S. With \p TakesRest, each takes in the
  /// rest of its block.
  bool addInPlace(const Stmt &S, const Stmt &Top, bool TakesRest, Group &Own) {
    size_t Calls = callsIn(&S).size();
    if (Calls == 0)
      return true;
    if (isa<Syntax, DeclStmt>(S) ||
        (TakesRest && isa<IfStmt>(S) &&
         !callsIn(cast<IfStmt>(S).getCond()).empty() && !hasJump(&S)))
      return (Calls == 1 || Own.Is == Group::Kind::Loop) &&
             (TakesRest || Own.Is != Group::Kind::Loop || isa<Syntax>(S)) &&
             addTask({{&S}}, Top, Own);
    if (!isa<CompoundStmt, IfStmt>(S) &&
        !(isLoop(S) && Own.Is == Group::Kind::Loop))
      return false;
    SmallVector<const Stmt *> Parts = statementsIn(S);
    for (Statements Rest = Parts; !Rest.empty(); Rest = Rest.drop_front()) {
      size_t InFirst = callsIn(Rest.front()).size();
      if (InFirst > 0 && TakesRest && isa<CompoundStmt>(S) &&
          isa<Syntax, DeclStmt>(Rest.front()))
        return llvm::none_of(Rest,
                             [](const Stmt *Part) { return hasJump(Part); }) &&
               addTask({Rest.vec()}, Top, Own);
      if (!addInPlace(*Rest.front(), Top, TakesRest, Own))
        return false;
      Calls -= InFirst;
    }
    return Calls == 0;
  }

  std::optional<Group> inLoop(const Stmt &Loop) {
    if (!Code.Code.takesPragma(Loop) || hasJump(&Loop)) {
      refuse({hasJump(&Loop) ? Why::EarlyExit : Why::FromMacro}, Loop);
      return std::nullopt;
    }
    for (bool TakesRest : {false, true}) {
      Group Own{Group::Kind::Loop, {&Loop}};
      if (addInPlace(Loop, Loop, TakesRest, Own) &&
          llvm::all_of(Own.Tasks, [&](const Task &Next) {
            return isApart(
                Next, between(spanOf(Next.Body.back()).End, spanOf(&Loop).End),
                Own.Needed);
          })) {
        Own.Width = madeTogether(Code, Own.Calls).size();
        return Own.Width > 0 ? std::optional(Own) : std::nullopt;
      }
    }
    return std::nullopt;
  }

  /// Adds \p Last, and the statements from \p Done accesses on.
  bool extendInPlace(const Stmt &Last, size_t Done, Group &Own) {
    if (!addInPlace(Last, Last, /*TakesRest=*/false, Own))
      return false;
    return llvm::all_of(Own.Tasks, [&](const Task &Next) {
      return isApart(Next,
                     between(std::max(Done, spanOf(Next.Body.back()).End),
                             spanOf(&Last).End),
                     Own.Needed);
    });
  }

  bool hoist(const CallExpr &Call, const Stmt &Top, Group &Own) {
    std::optional<std::vector<Condition>> Conditions =
        conditionsFor(Own.Statements, Call);
    bool IsStatement = &Call == &Top || anyStatement(&Top, [&](const Stmt &S) {
      return llvm::is_contained(statementsIn(S), &Call);
    });
    if (!Conditions || IsStatement || !Code.Spans.contains(&Call) ||
        callsIn(&Call).size() > 1 || !Code.Code.rangeOf(Call) ||
        !spell(Code.Code, *Conditions) ||
        !Code.Code.declare(Code.Function.getReturnType(), "x", Code.Function))
      return false;
    SmallVector<const Stmt *> Moved = {&Call};
    for (const Condition &Next : *Conditions)
      Moved.push_back(Next.Test);
    for (const VarDecl *Used : outerVariables(Code.Code, Moved))
      if (llvm::any_of(Own.Statements, [&](const Stmt *S) {
            return Code.Code.isDeclaredIn(*Used, *S);
          }))
        return false;
    if (!addTask({{&Call}, *Conditions}, Top, Own))
      return false;
    Task &New = Own.Tasks.back();
    // A test runs again after all the calls.
    for (const Condition &Next : *Conditions) {
      ArrayRef<Access> Uses = Code.accessesOf(spanOf(Next.Test));
      if (!Code.Spans.contains(Next.Test) ||
          llvm::any_of(Uses, [](const Access &Use) {
            return Use.isCall() || Use.Writes;
          }))
        return false;
      if (!isApart(New, Uses, Own.Needed))
        return false;
      llvm::append_range(New.Touches, Uses);
    }
    // What is in the same statement may come before it or after it.
    Span Self = spanOf(&Call);
    std::vector<Access> Passed =
        between(spanOf(Own.Statements.front()).Begin, Self.Begin);
    llvm::copy_if(between(Self.End, spanOf(&Top).End),
                  std::back_inserter(Passed), [&](const Access &Use) {
                    return Use.Site == &Call || !contains(Use.Site, Call);
                  });
    Needs Unused;
    std::vector<Access> Registers;
    llvm::copy_if(Passed, std::back_inserter(Registers), [](const Access &Use) {
      return Use.In->Is == Root::Kind::Register;
    });
    return isApart(New, Passed, Own.Needed) &&
           (!findConflict(Code, Registers, New.Touches, Unused) ||
            refuse({Why::CallsInOrder}, Call));
  }

  /// The group with the most calls that starts \p Block.
  std::optional<Group> longest(Statements Block, Group::Kind Is) {
    std::optional<Group> Best;
    Group Own{Is};
    size_t Done = 0;
    for (const Stmt *Next : Block) {
      if (Is == Group::Kind::InPlace
              ? hasJump(Next)
              : !Code.Code.mixesDeclarations() &&
                    (isa<DeclStmt>(Next) || namesLiteral(*Next)))
        break;
      Own.Statements.push_back(Next);
      std::vector<const CallExpr *> Calls = callsIn(Next);
      if (Calls.empty())
        continue;
      if (!Code.Code.takesPragma(*Next) ||
          !(Is == Group::Kind::InPlace
                ? extendInPlace(*Next, Done, Own)
                : llvm::all_of(Calls, [&](const CallExpr *Call) {
                    return hoist(*Call, *Next, Own);
                  })))
        break;
      Done = spanOf(Next).End;
      // The calls of one branch are better served within it.
      bool IsBranch = Own.Statements.size() == 1 &&
                      (isa<CompoundStmt>(Next) ||
                       (isa<IfStmt>(Next) &&
                        callsIn(cast<IfStmt>(Next)->getCond()).empty()));
      Own.Width = madeTogether(Code, Own.Calls).size();
      if (!IsBranch && Own.Width > 1)
        Best = Own;
    }
    return Best;
  }

  Walker &Code;
  const Footprint &Memory;
};
} // namespace

bool maySplit(Walker &Code, ArrayRef<const CallExpr *> Calls) {
  std::vector<Cond> Paths;
  for (const Access &Next : Code.Accesses)
    if (Next.isCall() && llvm::is_contained(Calls, Next.Site)) {
      if (llvm::any_of(Paths, [&](const Cond &Old) {
            return Code.Proofs.mayHold({}, Old & Next.When);
          }))
        return true;
      Paths.push_back(Next.When);
    }
  return false;
}

Siblings findSiblings(Walker &Code, const Footprint &Memory) {
  Search Finder(Code, Memory);
  Finder.visit(*Code.Function.getBody());
  return std::move(Finder.Result);
}

} // namespace apb::tasks

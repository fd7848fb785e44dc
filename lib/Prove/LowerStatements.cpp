#include "Lowering.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace llvm;

namespace apb::prove {

Block Lowering::lowerApart(const Stmt *One) {
  return collect([&] { lower(One); });
}

void Lowering::emitScope(const std::string &Label, Block Body) {
  if (!Body.empty() && Body.back().Is == Step::Leave &&
      Body.back().Label == Label)
    Body.pop_back();
  bool IsLeft = false;
  walk(Body, [&](const Statement &One) {
    IsLeft |= One.Is == Step::Leave && One.Label == Label;
  });
  if (IsLeft)
    emit({.Is = Step::Scope, .Label = Label, .Body = std::move(Body)});
  else
    std::ranges::move(Body, std::back_inserter(*Out));
}

void Lowering::emitIf(const Term &Condition, Block Then, Block Else) {
  if (Condition->Is == Form::Number) {
    append_range(*Out, Condition->Value ? Then : Else);
    return;
  }
  emit({.Is = Step::If,
        .Value = Condition,
        .Body = std::move(Then),
        .Otherwise = std::move(Else)});
}

/// Gives the clauses that are left for the loop.
std::vector<Clause> Lowering::lowerAssertions(SourceLocation At, bool IsLoop) {
  std::vector<Clause> Left;
  for (const Clause &Each : clausesAt(At)) {
    if (Each.Is == Keyword::Assert) {
      Term Condition = Reader.readPredicate(Each);
      emit({.Is = Step::Check,
            .Claims = {{Condition, Each.Where, "the assertion holds"}}});
    } else if (Each.Is > Keyword::Assert && IsLoop) {
      Left.push_back(Each);
    } else {
      Whole.Obstacles.push_back(
          {Each.Where, Each.Is > Keyword::Assert
                           ? "this annotation is not right before a loop"
                           : "a contract on a statement is not modelled"});
    }
  }
  return Left;
}

void Lowering::annotateLoop(Statement &Loop,
                            const std::vector<Clause> &Clauses) {
  for (const Clause &Each : Clauses) {
    if (Each.Is == Keyword::LoopInvariant) {
      Loop.Claims.push_back(
          {Reader.readPredicate(Each), Each.Where, "the loop invariant holds"});
    } else if (Each.Is == Keyword::LoopVariant) {
      if (Loop.Variant)
        Whole.Obstacles.push_back(
            {Each.Where, "a second variant of a loop is not modelled"});
      Loop.Variant = {Reader.readInteger(Each), Each.Where,
                      "the loop variant falls, and is not negative",
                      Property::Termination};
    } else {
      if (!Loop.Frame)
        Loop.Frame.emplace();
      append_range(*Loop.Frame, Reader.readLocations(Each));
    }
  }
}

void Lowering::lowerLoop(const Stmt &Source, const Expr *Test, const Stmt *Body,
                         const Expr *Next, const std::vector<Clause> &Clauses) {
  Frame &Call = Frames.back();
  Statement Loop = {.Is = Step::Loop, .Value = truth(true)};
  Loop.Label = mark("loop_start");
  SaveAndRestore Labels(Call.Labels);
  Call.Labels["LoopEntry"] = Loop.Label;
  annotateLoop(Loop, Clauses);
  size_t Outer = Whole.Memory.size();

  SaveAndRestore Break(Call.BreakLabel, Whole.uniqueName("loop_end"));
  SaveAndRestore Continue(Call.ContinueLabel, Whole.uniqueName("loop_next"));
  auto LeaveUnless = [&](const Term &Goes) {
    emitIf(negation(Goes), {{.Is = Step::Leave, .Label = Call.BreakLabel}});
  };
  bool TestsFirst = !isa<DoStmt>(Source);
  Loop.Body = collect([&] {
    // Of `i < n && a[i] > 0`, the plain start is the loop's own condition.
    std::vector<const Expr *> Tests;
    for (const Expr *Rest = TestsFirst ? Test : nullptr; Rest;) {
      const auto *Both = dyn_cast<BinaryOperator>(Rest->IgnoreParens());
      bool Splits = Both && Both->getOpcode() == BO_LAnd;
      Tests.push_back(Splits ? Both->getRHS() : Rest);
      Rest = Splits ? Both->getLHS() : nullptr;
    }
    for (const Expr *Part : reverse(Tests)) {
      Term Goes = condition(Part);
      if (Out->empty())
        Loop.Value = binary(Loop.Value, "&&", Goes);
      else
        LeaveUnless(Goes);
    }
    emitScope(Call.ContinueLabel, lowerApart(Body));
    if (Next)
      discard(Next);
    if (!TestsFirst)
      LeaveUnless(condition(Test));
  });
  // The user's frame cannot name what is declared inside, or is generated.
  if (Loop.Frame)
    for (const Variable *Var : writes(Loop.Body))
      if (is_contained(ArrayRef(Whole.Memory).drop_front(Outer), Var) &&
          none_of(make_second_range(Statics), [&](const Term &Place) {
            return Place && Place->Var == Var;
          }))
        Loop.Frame->push_back(address(Var));
  emitScope(Call.BreakLabel, collect([&] { emit(std::move(Loop)); }));
}

/// A statement runs if the value selects a case at or before it.
void Lowering::lowerSwitch(const SwitchStmt &Switch) {
  Term Selector = save(value(Switch.getCond()), "selector");
  auto Matches = [&](const CaseStmt &Case) {
    if (Case.caseStmtIsGNURange())
      unmodelled("a range of cases is not modelled");
    return binary(Selector, "==", convert(value(Case.getLHS()), Selector->Of));
  };
  Term MatchesAny = truth(false);
  for (const SwitchCase *Label = Switch.getSwitchCaseList(); Label;
       Label = Label->getNextSwitchCase())
    if (const auto *Case = dyn_cast<CaseStmt>(Label))
      MatchesAny = binary(MatchesAny, "||", Matches(*Case));
  Frame &Call = Frames.back();
  SaveAndRestore Break(Call.BreakLabel, Whole.uniqueName("switch_end"));
  SaveAndRestore Scope(Call.Visible);
  SaveAndRestore Labels(Call.Labels);
  emitScope(Call.BreakLabel, collect([&] {
              if (!isa<CompoundStmt>(Switch.getBody())) {
                unmodelled("a 'switch' without braces is not modelled");
                return;
              }
              Term Entered = truth(false);
              for (const Stmt *One : Switch.getBody()->children()) {
                for (; isa<SwitchCase>(One);
                     One = cast<SwitchCase>(One)->getSubStmt())
                  Entered =
                      binary(Entered, "||",
                             isa<CaseStmt>(One) ? Matches(*cast<CaseStmt>(One))
                                                : negation(MatchesAny));
                if (isa<DeclStmt, LabelStmt>(One))
                  unmodelled("a declaration or a label that a 'case' can skip "
                             "is not modelled");
                emitIf(Entered, lowerApart(One));
              }
            }));
}

void Lowering::lower(const Stmt *One) {
  if (!One)
    return;
  SaveAndRestore Place(Here, locate(One->getBeginLoc()));
  Frame &Call = Frames.back();
  std::vector<Clause> Clauses =
      lowerAssertions(One->getBeginLoc(), isa<ForStmt, WhileStmt, DoStmt>(One));
  if (const auto *Value = dyn_cast<Expr>(One)) {
    discard(Value);
  } else if (const auto *Group = dyn_cast<CompoundStmt>(One)) {
    SaveAndRestore Scope(Call.Visible);
    SaveAndRestore Labels(Call.Labels);
    for (const Stmt *Inner : Group->body())
      lower(Inner);
    lowerAssertions(Group->getRBracLoc(), false);
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(One)) {
    for (const Decl *Declared : Declarations->decls()) {
      const auto *Alias = dyn_cast<TypedefNameDecl>(Declared);
      if (const auto *Var = dyn_cast<VarDecl>(Declared))
        declare(*Var);
      else if (const auto *Values = dyn_cast<EnumDecl>(Declared))
        for (const EnumConstantDecl *Constant : Values->enumerators())
          Call.Visible.emplace_back(Constant->getName(), Constant);
      else if (Alias && Alias->getUnderlyingType()->isVariablyModifiedType())
        unmodelled("a name for an array type of variable length is not "
                   "modelled");
      else if (Alias)
        Call.Visible.emplace_back(Alias->getName(), Alias);
    }
  } else if (const auto *If = dyn_cast<IfStmt>(One)) {
    Term Test = condition(If->getCond());
    SaveAndRestore Labels(Call.Labels);
    Block Then = lowerApart(If->getThen());
    Call.Labels = Labels.get();
    emitIf(Test, std::move(Then), lowerApart(If->getElse()));
  } else if (const auto *For = dyn_cast<ForStmt>(One)) {
    SaveAndRestore Scope(Call.Visible);
    lower(For->getInit());
    lowerLoop(*For, For->getCond(), For->getBody(), For->getInc(), Clauses);
  } else if (const auto *While = dyn_cast<WhileStmt>(One)) {
    lowerLoop(*While, While->getCond(), While->getBody(), nullptr, Clauses);
  } else if (const auto *Do = dyn_cast<DoStmt>(One)) {
    const auto *Literal =
        dyn_cast<IntegerLiteral>(Do->getCond()->IgnoreParenImpCasts());
    if (!Literal || !Literal->getValue().isZero() || !Clauses.empty()) {
      lowerLoop(*Do, Do->getCond(), Do->getBody(), nullptr, Clauses);
      return;
    }
    SaveAndRestore Break(Call.BreakLabel, Whole.uniqueName("block_end"));
    SaveAndRestore Continue(Call.ContinueLabel, Call.BreakLabel);
    SaveAndRestore Labels(Call.Labels);
    emitScope(Call.BreakLabel, lowerApart(Do->getBody()));
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(One)) {
    lowerSwitch(*Switch);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(One)) {
    if (Return->getRetValue() && Call.Result)
      assign(address(Call.Result), value(Return->getRetValue()));
    else if (Return->getRetValue())
      discard(Return->getRetValue());
    emit({.Is = Step::Leave, .Label = Call.ReturnLabel});
  } else if (isa<BreakStmt, ContinueStmt>(One) &&
             !cast<LoopControlStmt>(One)->hasLabelTarget()) {
    emit({.Is = Step::Leave,
          .Label = isa<BreakStmt>(One) ? Call.BreakLabel : Call.ContinueLabel});
  } else if (const auto *Labelled = dyn_cast<LabelStmt>(One)) {
    Call.Labels[Labelled->getName()] = mark(Labelled->getName());
    lower(Labelled->getSubStmt());
  } else if (const auto *Attributed = dyn_cast<AttributedStmt>(One)) {
    lower(Attributed->getSubStmt());
  } else if (isa<SwitchCase>(One)) {
    Whole.CanRun = false;
    unmodelled("a 'case' inside another statement is not modelled");
  } else if (!isa<NullStmt>(One)) {
    unmodelled(isa<GotoStmt, IndirectGotoStmt>(One) ? "'goto' is not modelled"
               : isa<AsmStmt>(One) ? "'asm' is not modelled"
                                   : "this kind of statement is not modelled");
  }
}

} // namespace apb::prove

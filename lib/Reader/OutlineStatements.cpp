#include "OutlineBuilder.h"
#include "Updates.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace apb::reader {

using Kind = Scope::Kind;

void OutlineBuilder::within(Kind Is, const Stmt *Code,
                            llvm::function_ref<void()> Fill) {
  Scope *Outer = Current;
  Current = &Result.Scopes.emplace_back(
      Scope{Is, Code, Outer, static_cast<Time>(Result.Uses.size())});
  Result.Uses.push_back({.Place = Current});
  Fill();
  Current->End = Result.Uses.size();
  Result.Uses.push_back({.Place = Current});
  if (Outer)
    Outer->HasJump |= Current->HasJump;
  Current = Outer;
}

void OutlineBuilder::branch(const Stmt *Code) {
  if (Code)
    within(Kind::Branch, Code, [&] { statement(Code); });
}

/// Whether \p Code names no lock that each thread has one of its own of.
bool OutlineBuilder::isSharedLock(const Stmt &Code) const {
  if (const auto *Name = dyn_cast<Expr>(&Code))
    if (const Variable *Root = Result.find(*Name)) {
      const Scope *Team =
          nearestDirective(Current, std::mem_fn(&Construct::startsTeam));
      return !Team || !Root->IsAutomatic || Root->isScalar() ||
             Root->DeclaredAt < Team->Begin;
    }
  return llvm::all_of(Code.children(), [&](const Stmt *Child) {
    return !Child || isSharedLock(*Child);
  });
}

static bool holdsLock(const VarDecl &Declaration) {
  const CXXRecordDecl *Class = Declaration.getType()->getAsCXXRecordDecl();
  return Class && Class->isInStdNamespace() &&
         llvm::is_contained({"lock_guard", "scoped_lock", "unique_lock"},
                            Class->getName());
}

void OutlineBuilder::declare(const VarDecl &Declaration) {
  if (holdsLock(Declaration) && Declaration.hasInit()) {
    bool Excludes = isSharedLock(*Declaration.getInit());
    Locks += Excludes;
    ScopedLocks += Excludes;
    return;
  }
  Variable &Declared = variable(&Declaration, Declaration.getNameAsString());
  const Expr *Value = Declaration.getInit();
  if (Declaration.getType()->isScalarType() ||
      Declaration.getType()->isTemplateTypeParmType())
    Declaration.getType()->isPointerType() ? operand(Value) : value(Value);
  else
    operand(Value);
  if (!Declaration.hasLocalStorage())
    return;
  Declared.DeclaredAt = Result.Uses.size();
  add({.Root = &Declared, .Base = Declared.Name, .Value = Value},
      /*Reads=*/false, /*Writes=*/true);
  if (const auto *Parts = dyn_cast<DecompositionDecl>(&Declaration))
    for (const BindingDecl *Part : Parts->bindings())
      variable(Part, Part->getNameAsString()).DeclaredAt = Declared.DeclaredAt;
}

void OutlineBuilder::directive(const Stmt &Code) {
  within(Kind::Directive, &Code, [&] {
    Current->Directive = readConstruct(Code, Unit.Context);
    Result.HasDirectives = true;
    Result.Offloads |=
        Current->Directive->offloads() || !Current->Directive->Data.empty();
    statement(associatedStatement(Code));
  });
}

void OutlineBuilder::choice(const IfStmt &Code) {
  if (const Stmt *Annotated = Unit.Code.annotatedVersion(Code))
    return within(Kind::Version, &Code, [&] {
      Current->TakesElse = Annotated == Code.getElse();
      statement(Annotated);
    });
  statement(Code.getInit());
  statement(Code.getConditionVariableDeclStmt());
  value(Code.getCond());
  for (const Stmt *Side : {Code.getThen(), Code.getElse()})
    if (Side)
      within(Kind::Branch, Side, [&] {
        Current->Test = Code.getCond();
        statement(Side);
      });
}

void OutlineBuilder::loop(const Stmt &Code) {
  auto Repeat = [&](const Stmt *Body, const Stmt *Step) {
    within(Kind::Body, Body, [&] {
      statement(Body);
      statement(Step);
    });
  };
  if (const auto *For = dyn_cast<ForStmt>(&Code)) {
    statement(For->getInit());
    statement(For->getConditionVariableDeclStmt());
    value(For->getCond());
    Repeat(For->getBody(), For->getInc());
  } else if (const auto *While = dyn_cast<WhileStmt>(&Code)) {
    statement(While->getConditionVariableDeclStmt());
    value(While->getCond());
    Repeat(While->getBody(), nullptr);
  } else if (const auto *Do = dyn_cast<DoStmt>(&Code)) {
    Repeat(Do->getBody(), nullptr);
    value(Do->getCond());
  } else {
    const auto &Range = cast<CXXForRangeStmt>(Code);
    const VarDecl *Element = Range.getLoopVariable();
    QualType Type = Element->getType();
    statement(Range.getInit());
    Use Elements = object(*Range.getRangeInit());
    Elements.IsVague = true;
    add(Elements, /*Reads=*/true,
        Type->isReferenceType() && !Type->getPointeeType().isConstQualified());
    variable(Element, Element->getNameAsString()).DeclaredAt = Current->Begin;
    if (const auto *Parts = dyn_cast<DecompositionDecl>(Element))
      for (const BindingDecl *Part : Parts->bindings())
        variable(Part, Part->getNameAsString()).DeclaredAt = Current->Begin;
    Repeat(Range.getBody(), nullptr);
  }
}

void OutlineBuilder::markUpdate(const Stmt &Code, Time From) {
  std::optional<Update> Found = matchUpdate(Code, Unit.Code);
  if (!Found)
    return;
  SmallVector<Use *> Parts;
  for (Use &Each : MutableArrayRef(Result.Uses).drop_front(From))
    if (Each.Code && !Each.InCallee && !Each.IsPointer &&
        Unit.Code.areSame(*Each.Code, *Found->Target))
      Parts.push_back(&Each);
  // With more, the other operand depends on the target, as in `x += x * y`.
  if (Parts.size() <= Found->Mentions)
    for (Use *Part : Parts)
      Part->Update = Found->Operator;
}

void OutlineBuilder::statement(const Stmt *Code) {
  if (!Code)
    return;
  Time From = Result.Uses.size();
  if (const auto *Value = dyn_cast<Expr>(Code)) {
    value(Value);
    markUpdate(*Code, From);
  } else if (isLoop(*Code)) {
    within(Kind::Loop, Code, [&] { loop(*Code); });
  } else if (isDirective(*Code)) {
    directive(*Code);
  } else if (const auto *Choice = dyn_cast<IfStmt>(Code)) {
    choice(*Choice);
    markUpdate(*Code, From);
  } else if (const auto *List = dyn_cast<DeclStmt>(Code)) {
    for (const Decl *Each : List->decls())
      if (const auto *Declaration = dyn_cast<VarDecl>(Each))
        declare(*Declaration);
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(Code)) {
    statement(Switch->getInit());
    statement(Switch->getConditionVariableDeclStmt());
    value(Switch->getCond());
    if (const auto *Cases = dyn_cast<CompoundStmt>(Switch->getBody()))
      llvm::for_each(Cases->body(), [&](const Stmt *Each) { branch(Each); });
    else
      branch(Switch->getBody());
  } else if (const auto *Return = dyn_cast<ReturnStmt>(Code)) {
    operand(Return->getRetValue());
  } else {
    unsigned Before = ScopedLocks;
    for (const Stmt *Child : Code->children())
      isa<CXXTryStmt>(Code) ? branch(Child) : statement(Child);
    Locks -= std::exchange(ScopedLocks, Before) - Before;
  }
  Result.HasGoto |= isa<GotoStmt, IndirectGotoStmt>(Code);
  if (isa<BreakStmt, ContinueStmt, ReturnStmt, GotoStmt, IndirectGotoStmt>(
          Code)) {
    Current->HasJump = true;
    Result.Jumps.try_emplace(Result.Uses.size(), Code);
  }
}

void OutlineBuilder::findLastWrites() {
  for (Variable &Each : Result.Variables) {
    std::vector<Time> Passed;
    for (Time When : Each.Uses) {
      Use &Next = Result.Uses[When];
      while (!Passed.empty() &&
             !Result.Uses[Passed.back()].Place->contains(When))
        Passed.pop_back();
      if (!Passed.empty())
        Next.SetAt = Passed.back();
      if (!Result.HasGoto && Next.isWholeVariable() && Next.Writes &&
          !Next.Reads && !Next.InCallee)
        Passed.push_back(When);
    }
    Each.EarliestSetAfter.resize(Each.Uses.size());
    Time Earliest = std::numeric_limits<Time>::max();
    for (size_t Count = Each.Uses.size(); Count-- > 0;) {
      if (const Use &Next = Result.Uses[Each.Uses[Count]]; Next.Reads)
        Earliest = std::min(Earliest, Next.SetAt);
      Each.EarliestSetAfter[Count] = Earliest;
    }
  }
}

void OutlineBuilder::findAliases() {
  llvm::StringMap<unsigned> Declarations;
  for (const Variable &Each : Result.Variables)
    ++Declarations[Each.Name];
  auto CountAssignments = [&](const Variable &Root, StringRef Base) {
    return llvm::count_if(Root.Writes, [&](Time When) {
      return Result.Uses[When].Base == Base && !Result.Uses[When].IsPointee &&
             !Result.Uses[When].Escapes && When != Root.DeclaredAt;
    });
  };
  for (Variable &Each : Result.Variables) {
    if (!Each.IsAutomatic || !Each.isPointer() || Each.Escapes ||
        Each.DeclaredAt == 0 || CountAssignments(Each, Each.Name) > 0)
      continue;
    // The initializer's last use hands on the address.
    const Use &Source = Result.Uses[Each.DeclaredAt - 1];
    const Expr *Value = Result.Uses[Each.DeclaredAt].Value;
    if (!Value || !Source.Escapes || Source.Call || Source.Root == &Each ||
        CountAssignments(*Source.Root, Source.Base) > 0)
      continue;
    Each.SourceAt = Each.DeclaredAt - 1;
    if (Declarations[Each.Name] > 1)
      continue;
    Result.Origins[Each.Name] = Source.Base;
    if (Source.Code == Value->IgnoreParenImpCasts() &&
        Source.Subscripts.empty())
      Result.Aliases[Each.Name] = Source.Base;
  }
}

void OutlineBuilder::build(const NamedDecl &Owner) {
  Result.Owner = &Owner;
  within(Kind::Function, nullptr, [&] {
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Owner))
      for (const CXXCtorInitializer *Each : Constructor->inits())
        if (Each->isWritten())
          operand(Each->getInit());
    if (const auto *Function = dyn_cast<FunctionDecl>(&Owner))
      statement(Function->getBody());
    else if (const auto *Global = dyn_cast<VarDecl>(&Owner))
      operand(Global->getInit());
    else
      operand(cast<FieldDecl>(Owner).getInClassInitializer());
  });
  findLastWrites();
  findAliases();
}

} // namespace apb::reader

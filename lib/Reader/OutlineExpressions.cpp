#include "OutlineBuilder.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace apb::reader {

Variable &OutlineBuilder::variable(const ValueDecl *Declaration,
                                   std::string Name) {
  if (Declaration)
    Declaration = cast<ValueDecl>(Declaration->getCanonicalDecl());
  Variable *&Known =
      Declaration ? Result.ByDeclaration[Declaration] : Result.ByName[Name];
  if (!Known) {
    const auto *Plain = dyn_cast_or_null<VarDecl>(Declaration);
    Known = &Result.Variables.emplace_back(
        Variable{.Name = std::move(Name),
                 .Declaration = Declaration,
                 .IsAutomatic = Plain && Plain->hasLocalStorage() &&
                                !Plain->getType()->isReferenceType()});
  }
  return *Known;
}

static bool isAtomic(const Use &Each) {
  const FunctionDecl *Callee =
      Each.Call ? Each.Call->getDirectCallee() : nullptr;
  if (Each.Escapes && Callee && Callee->getIdentifier() &&
      Callee->getName().starts_with("__sync_"))
    return true;
  if (!Each.Code || Each.Code->getType().isNull())
    return false;
  const CXXRecordDecl *Class = Each.Code->getType()->getAsCXXRecordDecl();
  return Each.Code->getType()->isAtomicType() ||
         (Class && Class->isInStdNamespace() &&
          Class->getName().starts_with("atomic"));
}

void OutlineBuilder::add(Use Next, bool Reads, bool Writes) {
  if (!Next.Root)
    return;
  Next.Reads = Reads;
  Next.Writes = Writes;
  Next.Place = Current;
  if (isAtomic(Next))
    Next.Exclusion = snapshot::BlockKind::Atomic;
  else if (Locks > 0)
    Next.Exclusion = snapshot::BlockKind::Critical;
  Next.Root->Escapes |= Next.Escapes && !Next.IsIndirect;
  Next.Root->Uses.push_back(Result.Uses.size());
  if (Writes)
    Next.Root->Writes.push_back(Result.Uses.size());
  Result.Uses.push_back(std::move(Next));
}

/// Skips what changes neither the object nor its address.
static const Expr &sameObject(const Expr &Code) {
  const Expr *Bare = Code.IgnoreParens();
  if (const auto *Cast = dyn_cast<CastExpr>(Bare);
      Cast && Cast->isGLValue() && Cast->getSubExpr()->isGLValue())
    return sameObject(*Cast->getSubExpr());
  if (isa<DeclRefExpr>(Bare) && &asWritten(*Bare) != Bare)
    return sameObject(asWritten(*Bare));
  return *Bare;
}

static Use element(Use Array, const Expr *Subscript) {
  if (!Subscript)
    Array.IsVague = true;
  else if (!Array.IsVague)
    Array.Subscripts.push_back(Subscript);
  return Array;
}

Use OutlineBuilder::member(const Expr &Base, bool IsArrow,
                           const std::string &Name) {
  Use Found = IsArrow ? pointee(Base) : object(Base);
  if (!Found.Subscripts.empty() || Found.IsVague)
    return element(Found, nullptr);
  Found.Base += (IsArrow ? "->" : ".") + Name;
  Found.IsPointee = false;
  return Found;
}

static bool insertsElements(const Expr &Container) {
  const CXXRecordDecl *Class = Container.getType()->getAsCXXRecordDecl();
  return Class && Class->getIdentifier() && Class->getName().ends_with("map");
}

Use OutlineBuilder::object(const Expr &Whole) {
  const Expr &Code = sameObject(Whole);
  const auto *Unary = dyn_cast<UnaryOperator>(&Code);
  const auto *Overloaded = dyn_cast<CXXOperatorCallExpr>(&Code);
  Use Found;
  if (std::string Name = variableName(Code); !Name.empty()) {
    Found = {.Root = &variable(declarationOf(Code), Name), .Base = Name};
  } else if (const auto *Field = dyn_cast<MemberExpr>(&Code)) {
    Found = member(*Field->getBase(), Field->isArrow(),
                   Field->getMemberNameInfo().getAsString());
  } else if (const auto *Open = dyn_cast<CXXDependentScopeMemberExpr>(&Code)) {
    Found = member(*Open->getBase(), Open->isArrow(),
                   Open->getMember().getAsString());
  } else if (const auto *Indexed = dyn_cast<ArraySubscriptExpr>(&Code)) {
    // In a template, getBase() and getIdx() may be the wrong way round.
    const Expr *Array = Indexed->getLHS();
    const Expr *Subscript = Indexed->getRHS();
    if (Subscript->getType()->isPointerType())
      std::swap(Array, Subscript);
    value(Subscript);
    Found = element(pointee(*Array), Subscript);
  } else if (Unary && Unary->getOpcode() == UO_Deref) {
    Found = element(pointee(*Unary->getSubExpr()), nullptr);
  } else if (Overloaded && Overloaded->getOperator() == OO_Subscript &&
             Overloaded->getNumArgs() == 2 &&
             !insertsElements(*Overloaded->getArg(0))) {
    // A container's elements count as part of it.
    value(Overloaded->getArg(1));
    Found = element(object(*Overloaded->getArg(0)), Overloaded->getArg(1));
  } else {
    evaluate(Code);
  }
  Found.Code = &Code;
  Found.IsPointer = false;
  return Found;
}

Use OutlineBuilder::pointee(const Expr &Whole) {
  const Expr &Code = *Whole.IgnoreParens();
  if (const auto *Cast = dyn_cast<CastExpr>(&Code)) {
    if (Cast->getCastKind() == CK_BitCast)
      return element(pointee(*Cast->getSubExpr()), nullptr);
    if (Cast->getSubExpr()->getType()->isPointerType() ||
        Cast->getSubExpr()->getType()->isArrayType())
      return pointee(*Cast->getSubExpr());
  }
  if (const auto *Sum = dyn_cast<BinaryOperator>(&Code);
      Sum && Sum->isAdditiveOp()) {
    bool IsRight = Sum->getRHS()->getType()->isPointerType();
    value(IsRight ? Sum->getLHS() : Sum->getRHS());
    return element(pointee(IsRight ? *Sum->getRHS() : *Sum->getLHS()), nullptr);
  }
  const auto *Unary = dyn_cast<UnaryOperator>(&Code);
  if (Unary && Unary->getOpcode() == UO_AddrOf) {
    Use Found = object(*Unary->getSubExpr());
    if (Found.Subscripts.empty())
      return Found;
    Found.Subscripts.pop_back();
    return element(Found, nullptr);
  }
  bool Steps = Unary && Unary->isIncrementDecrementOp();
  Use Found = object(Steps ? *Unary->getSubExpr() : Code);
  QualType Type = Code.getType();
  // Of a dependent type, only a named one can be a container.
  if (Type->isArrayType() || (Type->isDependentType() && Found.Root &&
                              !Type->isPointerType() && !Found.IsIndirect))
    return Found;
  Found.IsPointer = true;
  add(Found, /*Reads=*/true, Steps);
  Found.IsPointer = false;
  Found.IsPointee = Found.IsIndirect = true;
  Found.IsVague |= Steps;
  return Found;
}

void OutlineBuilder::value(const Expr *Code) {
  if (!Code)
    return;
  // The arguments of a dependent constructor have no type.
  if (Code->getType().isNull())
    return evaluate(*Code);
  Use Found = object(*Code);
  Found.IsPointer = Code->getType()->isPointerType();
  if (!Code->getType()->isArrayType())
    add(Found, /*Reads=*/true, /*Writes=*/false);
}

void OutlineBuilder::operand(const Expr *Code, const CallExpr *Call) {
  if (!Code || Code->getType().isNull())
    return value(Code);
  QualType Type = Code->getType();
  // In a template, an operand is not yet converted to its value.
  bool IsValue = Call && Call->isTypeDependent() && Type->isArithmeticType();
  Use Found;
  if (Type->isPointerType() &&
      (!Code->isGLValue() || Type->isDependentType())) {
    Found = pointee(*Code);
    Type = Type->getPointeeType();
  } else if (Code->isGLValue() && !IsValue) {
    Found = object(*Code);
  } else {
    return value(Code);
  }
  Found.IsVague = Found.Escapes = true;
  Found.Call = Call;
  add(Found, /*Reads=*/true,
      !Unit.Context.getBaseElementType(Type).isConstQualified());
}

void OutlineBuilder::assign(const Expr &Target, const Expr *Value,
                            bool IsPlain) {
  if (IsPlain && Target.getType()->isPointerType())
    operand(Value);
  else
    value(Value);
  Use Found = object(Target);
  Found.IsPointer = Target.getType()->isPointerType();
  Found.Value = IsPlain ? Value : nullptr;
  add(Found, !IsPlain, /*Writes=*/true);
}

bool OutlineBuilder::evaluateOperator(const Expr &Code) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Code)) {
    if (Binary->isAssignmentOp()) {
      assign(*Binary->getLHS(), Binary->getRHS(),
             Binary->getOpcode() == BO_Assign);
      return true;
    }
    value(Binary->getLHS());
    Binary->isLogicalOp() ? branch(Binary->getRHS()) : value(Binary->getRHS());
    return true;
  }
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Code)) {
    if (Unary->isIncrementDecrementOp())
      assign(*Unary->getSubExpr(), nullptr, /*IsPlain=*/false);
    else if (Unary->getOpcode() == UO_AddrOf)
      operand(Unary->getSubExpr());
    else
      value(Unary->getSubExpr());
    return true;
  }
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&Code)) {
    value(Choice->getCond());
    for (const Expr *Side : {Choice->getTrueExpr(), Choice->getFalseExpr()})
      within(Scope::Kind::Branch, Side, [&] {
        Side->getType()->isPointerType() ? operand(Side) : value(Side);
      });
    return true;
  }
  const auto *Overloaded = dyn_cast<CXXOperatorCallExpr>(&Code);
  if (Overloaded && Overloaded->isAssignmentOp()) {
    assign(*Overloaded->getArg(0), Overloaded->getArg(1),
           Overloaded->getOperator() == OO_Equal);
    return true;
  }
  return false;
}

void OutlineBuilder::evaluate(const Expr &Code) {
  if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(Code) ||
      evaluateOperator(Code))
    return;
  if (const auto *Cast = dyn_cast<CastExpr>(&Code))
    return value(Cast->getSubExpr());
  if (const auto *Call = dyn_cast<CallExpr>(&Code))
    return call(*Call);
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&Code)) {
    for (auto [Capture, Value] :
         llvm::zip(Lambda->captures(), Lambda->capture_inits()))
      if (Lambda->isInitCapture(&Capture))
        declare(*cast<VarDecl>(Capture.getCapturedVar()));
      else if (Capture.getCaptureKind() == LCK_ByRef)
        variable(Capture.getCapturedVar(),
                 Capture.getCapturedVar()->getNameAsString())
            .Escapes = true;
    return within(Scope::Kind::Branch, Lambda->getBody(), [&] {
      Lambdas[Lambda->getCallOperator()] = Current;
      Current->IsLambda = true;
      for (const ParmVarDecl *Each : Lambda->getCallOperator()->parameters())
        variable(Each, Each->getNameAsString()).DeclaredAt = Current->Begin;
      statement(Lambda->getBody());
    });
  }
  for (const Stmt *Child : Code.children()) {
    if (const auto *Part = dyn_cast_or_null<Expr>(Child))
      isa<FullExpr>(Code) ? value(Part) : operand(Part);
    else
      statement(Child);
  }
}

} // namespace apb::reader

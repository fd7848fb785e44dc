// The C++ library's memory: `new`, and vectors of plain data.

#include "Walker.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace apb::tasks {

using Why = Reason::Kind;

void Walker::allocate(const Syntax *Count, const Stmt &Site) {
  // A negative count throws. Any other that does is a lack of memory.
  const Syntax *Given = Count->IgnoreParenImpCasts();
  if (Expr Number =
          evaluate(Given->getType()->isIntegerType() ? Given : Count).Number;
      !IsProbing && !Proofs.proves(Now.Path, ge(Number, 0)))
    fail({Why::MayStop, "operator new"}, Site);
}

/// Whether \p Operator is the library's own `new` or `delete`.
static bool isStandard(const FunctionDecl *Operator) {
  return Operator && Operator->isReplaceableGlobalAllocationFunction() &&
         !Operator->hasBody();
}

Value Walker::newObject(const CXXNewExpr &New) {
  if (!isStandard(New.getOperatorNew()) || New.getNumPlacementArgs() > 0 ||
      !New.getAllocatedType().isTrivialType(Code.Context))
    return unsupported(New);
  if (std::optional<const Syntax *> Count = New.getArraySize())
    allocate(*Count, New);
  escape(evaluate(New.getInitializer()));
  return newLocal(nullptr, 0, /*IsHeap=*/true);
}

Value Walker::deleteObject(const CXXDeleteExpr &Delete) {
  if (!isStandard(Delete.getOperatorDelete()) ||
      Delete.getDestroyedType().isDestructedType() != QualType::DK_none)
    return unsupported(Delete);
  release(evaluate(Delete.getArgument()), Delete);
  return {};
}

void Walker::release(const Value &Block, const Stmt &Site) {
  if (Now.isLive() && !IsProbing && (!Block.From || !Block.From->IsHeap))
    fail({Why::LibraryCall, isa<CallExpr>(Site) ? "free" : "delete"}, Site);
  touch(Block, Expr::invalid(), /*Writes=*/true, Site);
}

void Walker::declareVector(const VarDecl &Variable, const Stmt &Site) {
  const auto *Construct = dyn_cast_or_null<CXXConstructExpr>(
      Variable.hasInit() ? Variable.getInit()->IgnoreImplicit() : nullptr);
  if (!Construct ||
      !vectorElementOf(Variable.getType()).isTrivialType(Code.Context) ||
      Construct->isListInitialization())
    return static_cast<void>(unsupported(Site));
  // None, a count, or a count and a number.
  for (auto [Position, Next] : llvm::enumerate(Construct->arguments()))
    if (Position == 0 && Next->getType()->isIntegerType())
      allocate(Next, Site);
    else if (Position == 1 && Next->getType()->isArithmeticType())
      evaluate(Next);
    else if (!isa<CXXDefaultArgExpr>(Next))
      unsupported(Site);
  Value Own = Now.Variables[Variable.getCanonicalDecl()] =
      newLocal(Variable.getCanonicalDecl(), 0);
  touch(Own, Expr::invalid(), /*Writes=*/true, Site);
}

Value Walker::callVector(const CallExpr &Call, Builtin Kind) {
  const auto *Method = dyn_cast<CXXMemberCallExpr>(&Call);
  const Syntax *Object =
      Method ? Method->getImplicitObjectArgument() : Call.getArg(0);
  Value Start = Object->isGLValue() ? locate(Object).At : Value();
  if (!Start.From || !Start.From->Variable || Start.From->Table ||
      Start.Number != 0 ||
      vectorElementOf(Start.From->Variable->getType().getNonReferenceType())
          .isNull())
    return unsupported(Call);
  if (Kind == Builtin::VectorAppend) {
    Appends = &Call;
    escape(evaluate(Call.getArg(0)));
    touch(Start, Expr::invalid(), /*Writes=*/true, Call);
    return Start.From->Is == Root::Kind::Local ? Value() : unsupported(Call);
  }
  if (Kind == Builtin::VectorSize) {
    if (Start.From->Is == Root::Kind::Local)
      touch(Start, Expr::invalid(), /*Writes=*/false, Call);
    Expr Size = fresh({64, false});
    Now.Path &= le(Size, LargestSize);
    return {Size};
  }
  // An index that is negative before its conversion is out of bounds.
  const Syntax *Index = Method ? nullptr : Call.getArg(1)->IgnoreParens();
  if (const auto *Cast = dyn_cast_or_null<ImplicitCastExpr>(Index);
      Cast && Cast->getCastKind() == CK_IntegralCast &&
      Code.Context.getIntWidth(Cast->getSubExpr()->getType()) <= 64)
    Index = Cast->getSubExpr();
  Expr Offset = Index ? evaluate(Index).Number * sizeOf(Call.getType()) : 0;
  return {Offset.isValid() ? Offset : fresh(), Start.From};
}

} // namespace apb::tasks

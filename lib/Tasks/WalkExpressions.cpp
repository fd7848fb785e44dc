#include "Walker.h"
#include "clang/AST/ExprCXX.h"
#include <cmath>

using namespace clang;

namespace apb::tasks {

Value Walker::unknown(QualType Type) {
  if (Type->isPointerType() || Type->isReferenceType())
    return {fresh(), &Wild};
  return {Type->isIntegralOrEnumerationType() &&
                  Code.Context.getIntWidth(Type) <= 64
              ? fresh(typeOf(Type))
              : Expr::invalid()};
}

bool Walker::isAtMost(const Expr &Number, int64_t Limit) {
  if (Number.degree() < 2)
    return Proofs.proves(Now.Path, le(Number, Limit));
  // It is, if each factor is at most a root of the limit.
  double Weight = 0;
  Cond Small;
  for (const Term &T : Number.terms())
    Weight += std::abs(static_cast<double>(T.Coefficient));
  auto Root = static_cast<int64_t>(std::pow(static_cast<double>(Limit) / Weight,
                                            1.0 / Number.degree())) -
              1;
  for (const Term &T : Number.terms())
    for (const Symbol *Factor : T.Factors)
      Small &= le(*Factor, Root) & ge(*Factor, -Root);
  return Root > 0 && Proofs.proves(Now.Path, Small);
}

/// \p Number as a \p Type, which it may have wrapped around in.
Value Walker::fit(const Expr &Number, QualType Type) {
  if (!Number.isValid() || !Type->isIntegralOrEnumerationType() ||
      Code.Context.getIntWidth(Type) > 64)
    return unknown(Type);
  ValueType Own = typeOf(Type);
  // Sizes get nowhere near the limits of 64 bits, and a proof of that would
  // need numbers that the solver has not.
  constexpr int64_t Large = 1000 * LargestSize;
  if ((Own.Signed ? isAtMost(-Number, -Own.min().value_or(-Large))
                  : Proofs.proves(Now.Path, ge(Number, 0))) &&
      isAtMost(Number, Own.max().value_or(Large)))
    return {Number};
  WantsLimits = true;
  return unknown(Type);
}

Expr Walker::quotient(const Expr &Dividend, const Expr &Divisor,
                      bool RoundsDown) {
  if (Divisor.asConstant() > 0)
    if (auto [Whole, Rest] = Dividend.divide(Divisor); Rest.isZero())
      return Whole;
  if (!Proofs.proves(Now.Path, gt(Divisor, 0)))
    return fresh();
  // Guards can name this one. A recursive call would need it with other
  // operands.
  if (!IsWhole && !Dividend.mentions([](const Symbol &S) {
        return S.Varies || S.Op != Symbol::Kind::Value;
      }) &&
      Divisor.asConstant() && !RoundsDown)
    return quotientOf(Dividend, Divisor);
  bool IsPositive = Proofs.proves(Now.Path, ge(Dividend, 0));
  RoundsDown |= IsPositive;
  auto Known = llvm::find_if(Quotients, [&](const auto &Old) {
    return std::get<0>(Old) == Dividend && std::get<1>(Old) == Divisor &&
           std::get<2>(Old) == RoundsDown;
  });
  Expr Result = std::get<3>(
      Known != Quotients.end()
          ? *Known
          : Quotients.emplace_back(Dividend, Divisor, RoundsDown, fresh()));
  Expr Rest = Dividend - Result * Divisor;
  Cond Down = ge(Rest, 0) & lt(Rest, Divisor);
  if (!Rest.isValid())
    return fresh();
  Now.Path &= RoundsDown
                  ? Down
                  : (ge(Dividend, 0) & Down) |
                        (lt(Dividend, 0) & le(Rest, 0) & gt(Rest, -Divisor));
  if (IsPositive && !Divisor.asConstant())
    Now.Path &= ge(Result, 0) & le(Result, Dividend);
  return Result;
}

Value Walker::arithmetic(BinaryOperatorKind Op, const Value &A, const Value &B,
                         QualType Left, QualType Result) {
  if (A.From && B.From) {
    Expr Count = fresh(), Bytes = A.address() - B.address() -
                                  Count * sizeOf(Left->getPointeeType());
    if (Bytes.isValid() && A.From != &Wild && B.From != &Wild)
      Now.Path &= eq(Bytes, 0);
    return {Count};
  }
  if (A.From || B.From) {
    const Value &Pointer = A.From ? A : B;
    Expr Offset = Pointer.Number + (A.From ? B : A).Number *
                                       sizeOf(Result->getPointeeType()) *
                                       (Op == BO_Sub ? -1 : 1);
    return {Offset.isValid() ? Offset : fresh(), Pointer.From};
  }
  const Expr &X = A.Number, &Y = B.Number;
  if (!X.isValid() || !Y.isValid() || !Result->isIntegerType())
    return unknown(Result);
  constexpr int64_t ShiftLimit = 40;
  int64_t Shift = Y.asConstant().value_or(-1);
  Expr Power = Shift >= 0 && Shift < ShiftLimit ? Expr(int64_t{1} << Shift)
                                                : Expr::invalid();
  Expr Exact = Expr::invalid();
  switch (Op) {
  case BO_Add:
    Exact = X + Y;
    break;
  case BO_Sub:
    Exact = X - Y;
    break;
  case BO_Mul:
    Exact = X * Y;
    break;
  case BO_Shl:
    return fit(X * Power, Result);
  case BO_Shr:
    return Power.isValid() ? Value{quotient(X, Power, /*RoundsDown=*/true)}
                           : unknown(Result);
  case BO_Div:
    return {quotient(X, Y, /*RoundsDown=*/false)};
  case BO_Rem:
    Exact = X - quotient(X, Y, /*RoundsDown=*/false) * Y;
    return Exact.isValid() ? Value{Exact} : unknown(Result);
  default:
    Value Bits = unknown(Result);
    if (Op == BO_And && Shift >= 0)
      Now.Path &= ge(Bits.Number, 0) & le(Bits.Number, Y);
    return Bits;
  }
  bool MayWrap = Result->isUnsignedIntegerType() ||
                 Code.Context.getLangOpts().isSignedOverflowDefined();
  return MayWrap || !Exact.isValid() ? fit(Exact, Result) : Value{Exact};
}

Value Walker::convert(const CastExpr &Cast) {
  const Syntax *Operand = Cast.getSubExpr();
  QualType To = Cast.getType();
  if (isa<ExplicitCastExpr>(Cast) && To->isVariablyModifiedType())
    return unsupported(Cast);
  switch (Cast.getCastKind()) {
  case CK_LValueToRValue:
    return load(locate(Operand), Cast);
  case CK_ArrayToPointerDecay:
    return locate(Operand).At;
  case CK_NoOp:
  case CK_BitCast: {
    Value Same = evaluate(Operand);
    return Cast.getCastKind() == CK_NoOp || To->isPointerType() ? Same
                                                                : unknown(To);
  }
  case CK_IntegralCast: {
    Expr Number = evaluate(Operand).Number;
    ValueType Old = typeOf(Operand->getType()), New = typeOf(To);
    bool Widens = New.Bits <= 64 && (Old.Signed == New.Signed
                                         ? Old.Bits <= New.Bits
                                         : New.Signed && Old.Bits < New.Bits);
    if (Number.isValid() &&
        (Widens || (New.Bits == 64 && !New.Signed &&
                    Proofs.proves(Now.Path, ge(Number, 0)))))
      return {Number};
    return fit(Number, To);
  }
  case CK_ToVoid:
    argument(Operand);
    return {};
  case CK_UserDefinedConversion:
  case CK_ConstructorConversion:
  case CK_FunctionToPointerDecay:
  case CK_Dynamic:
  case CK_LValueToRValueBitCast:
    return unsupported(Cast);
  default:
    escape(evaluate(Operand));
    return unknown(To);
  }
}

Value Walker::unary(const UnaryOperator &E) {
  const Syntax *Operand = E.getSubExpr();
  if (E.getOpcode() == UO_AddrOf)
    return addressOf(Operand);
  if (E.isIncrementDecrementOp()) {
    Place Own = locate(Operand);
    Value Old = load(Own, E);
    Value New = arithmetic(E.isIncrementOp() ? BO_Add : BO_Sub, Old, {1},
                           Own.Type, Own.Type);
    if (Own.Type->isIntegerType() &&
        Code.Context.isPromotableIntegerType(Own.Type))
      New = fit(New.Number, Own.Type);
    store(Own, New, E);
    return E.isPostfix() ? Old : New;
  }
  Value Given = argument(Operand);
  if (E.getOpcode() == UO_Minus)
    return arithmetic(BO_Sub, {0}, Given, E.getType(), E.getType());
  if (E.getOpcode() == UO_Plus || E.getOpcode() == UO_Extension)
    return Given;
  if (Operand->isGLValue())
    touch(Given, Expr::invalid(), /*Writes=*/false, E);
  return unknown(E.getType());
}

Value Walker::binary(const BinaryOperator &E) {
  if (E.isLogicalOp() || E.isRelationalOp() || E.isEqualityOp()) {
    State Fails = branch(&E);
    return choose(std::move(Fails), {1}, {0});
  }
  if (E.isCommaOp()) {
    argument(E.getLHS());
    return evaluate(E.getRHS());
  }
  if (E.isPtrMemOp() || E.getOpcode() == BO_Cmp)
    return unsupported(E);
  if (!E.isAssignmentOp()) {
    Value Left = evaluate(E.getLHS());
    return arithmetic(E.getOpcode(), Left, evaluate(E.getRHS()),
                      E.getLHS()->getType(), E.getType());
  }
  Value New = evaluate(E.getRHS());
  Place Own = locate(E.getLHS());
  if (const auto *Update = dyn_cast<CompoundAssignOperator>(&E)) {
    QualType Wide = Update->getComputationResultType();
    bool Converts = !Own.Type->isPointerType() &&
                    !Code.Context.hasSameUnqualifiedType(Wide, Own.Type);
    Value Old = load(Own, E);
    New =
        arithmetic(BinaryOperator::getOpForCompoundAssignment(E.getOpcode()),
                   Converts ? fit(Old.Number, Wide) : Old, New, Own.Type, Wide);
    New = Converts ? fit(New.Number, Own.Type) : New;
  }
  store(Own, New, E);
  return E.getLHS()->refersToBitField() ? unknown(Own.Type) : New;
}

Value Walker::evaluateKind(const Syntax &E) {
  // C++ makes an assignment an lvalue, which is only followed by value here.
  if (const auto *Cast = dyn_cast<CastExpr>(&E);
      Cast && Cast->getCastKind() == CK_LValueToRValue) {
    const Syntax *Inner = Cast->getSubExpr()->IgnoreParens();
    const auto *Step = dyn_cast<UnaryOperator>(Inner);
    if (isa<BinaryOperator, ConditionalOperator>(Inner) ||
        (Step && Step->isIncrementDecrementOp()))
      return evaluate(Inner);
  }
  if (isa<IntegerLiteral, CharacterLiteral, CXXBoolLiteralExpr,
          UnaryExprOrTypeTraitExpr, OffsetOfExpr, ConstantExpr>(E) ||
      (isa<DeclRefExpr>(E) &&
       !isa<VarDecl, BindingDecl>(cast<DeclRefExpr>(E).getDecl()))) {
    Syntax::EvalResult Known;
    if (!E.EvaluateAsInt(Known, Code.Context))
      return isa<ConstantExpr>(E) ? evaluate(cast<ConstantExpr>(E).getSubExpr())
                                  : unsupported(E);
    std::optional<int64_t> Number = Known.Val.getInt().tryExtValue();
    return Number && Expr(*Number).isValid() ? Value{*Number}
                                             : unknown(E.getType());
  }
  if (isa<FloatingLiteral, ImaginaryLiteral, CXXNullPtrLiteralExpr, GNUNullExpr,
          ImplicitValueInitExpr, CXXScalarValueInitExpr>(E))
    return unknown(E.getType());
  if (const auto *Cast = dyn_cast<CastExpr>(&E);
      Cast && (E.isPRValue() || Cast->getCastKind() == CK_NoOp))
    return convert(*Cast);
  if (const auto *Unary = dyn_cast<UnaryOperator>(&E);
      Unary && Unary->getOpcode() != UO_Deref &&
      !(E.isGLValue() && !Unary->isIncrementDecrementOp()))
    return unary(*Unary);
  if (const auto *Binary = dyn_cast<BinaryOperator>(&E))
    return binary(*Binary);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&E)) {
    State Other = branch(Choice->getCond());
    Value Taken = evaluate(Choice->getTrueExpr());
    std::swap(Now, Other);
    Value Else = evaluate(Choice->getFalseExpr());
    return choose(std::move(Other), Else, Taken);
  }
  if (const auto *Call = dyn_cast<CallExpr>(&E);
      Call && (E.isPRValue() || builtinOf(*Call) == Builtin::Minimum ||
               builtinOf(*Call) == Builtin::Maximum))
    return call(*Call);
  if (const auto *New = dyn_cast<CXXNewExpr>(&E))
    return newObject(*New);
  if (const auto *Delete = dyn_cast<CXXDeleteExpr>(&E))
    return deleteObject(*Delete);
  if (const auto *Full = dyn_cast<ExprWithCleanups>(&E);
      Full && !Full->cleanupsHaveSideEffects())
    return evaluate(Full->getSubExpr());
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(&E))
    return evaluate(Temporary->getSubExpr());
  if (E.isGLValue())
    return load(locate(&E), E);
  const auto *Construct = dyn_cast<CXXConstructExpr>(&E);
  const auto *List = dyn_cast<InitListExpr>(&E);
  bool IsPlainList =
      List && (!List->hasArrayFiller() ||
               isa<ImplicitValueInitExpr>(List->getArrayFiller()));
  if (!IsPlainList && !isa<MemberExpr>(E) &&
      !(Construct && Construct->getConstructor()->isTrivial()))
    return unsupported(E);
  for (const Stmt *Part : E.children())
    escape(List && cast<Syntax>(Part)->isGLValue()
               ? argument(cast<Syntax>(Part))
               : evaluate(cast<Syntax>(Part)));
  return unknown(E.getType());
}

} // namespace apb::tasks

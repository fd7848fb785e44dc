#include "Walker.h"
#include "apb/Frontend/Statements.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace apb::tasks {

using Why = Reason::Kind;

Value Walker::addressOf(const Syntax *E) {
  Place Own = locate(E);
  // Only the value of `std::min` is followed, and not which operand it is.
  if (Own.Holds && isa<CallExpr>(E->IgnoreParenNoopCasts(Code.Context)) &&
      E->IgnoreParenNoopCasts(Code.Context)->isGLValue())
    return unsupported(*E);
  escape(Own.Holds.value_or(Value()));
  return Own.At;
}

/// The value of \p E; or if it is an lvalue, its address.
Value Walker::argument(const Syntax *E) {
  E = E->IgnoreParens();
  if (const auto *Full = dyn_cast<ExprWithCleanups>(E);
      Full && !Full->cleanupsHaveSideEffects())
    E = Full->getSubExpr()->IgnoreParens();
  if (!E->isGLValue())
    return evaluate(E);
  if (!assignedBy(*E) && !isa<BinaryOperator>(E)) {
    return addressOf(E);
  }
  evaluate(E);
  return {};
}

Value Walker::callBuiltin(const CallExpr &Call, Builtin Kind) {
  if (Kind == Builtin::VectorElement || Kind == Builtin::VectorSize ||
      Kind == Builtin::VectorAppend)
    return callVector(Call, Kind);
  std::vector<Value> Given;
  for (const Syntax *Next : Call.arguments())
    Given.push_back(Kind == Builtin::Identity && Call.isGLValue()
                        ? argument(Next)
                        : evaluate(Next));
  // C lets a program declare a library function without its parameters.
  if (Given.size() != Call.getDirectCallee()->getNumParams() ||
      !Call.getDirectCallee()->hasPrototype())
    return unsupported(Call);
  switch (Kind) {
  case Builtin::Copy:
  case Builtin::Compare:
    touch(Given[1], Given[2].Number, /*Writes=*/false, Call);
    [[fallthrough]];
  case Builtin::Fill:
    touch(Given[0], Given[2].Number, /*Writes=*/Kind != Builtin::Compare, Call);
    return Kind == Builtin::Compare ? unknown(Call.getType()) : Given[0];
  case Builtin::Length:
    for (const Value &Text : Given)
      touch(Text, Expr::invalid(), /*Writes=*/false, Call);
    break;
  case Builtin::Allocate:
    return newLocal(nullptr, 0, /*IsHeap=*/true);
  case Builtin::Free:
    release(Given[0], Call);
    break;
  case Builtin::Identity:
    return Given[0];
  case Builtin::Minimum:
  case Builtin::Maximum:
    if (Expr Gap = Given[0].Number - Given[1].Number; Gap.isValid()) {
      State Other = Now;
      Now.Path &= Kind == Builtin::Minimum ? le(Gap, 0) : ge(Gap, 0);
      Other.Path &= Kind == Builtin::Minimum ? gt(Gap, 0) : lt(Gap, 0);
      return choose(std::move(Other), Given[0], Given[1]);
    }
    break;
  case Builtin::Stop:
    stop(Call);
    break;
  default:
    break;
  }
  return unknown(Call.getType());
}

Value Walker::follow(const FunctionDecl &Callee, ArrayRef<Value> Given,
                     const Stmt &Site) {
  llvm::SaveAndRestore Inside(Frame, &Callee);
  Targets Own;
  llvm::SaveAndRestore Redirected(Jumps, &Own);
  auto Outer = Now.Variables;
  for (auto [Next, Parameter] : llvm::zip(Given, Callee.parameters()))
    bind(*Parameter, Next, Site);
  walk(Callee.getBody());
  leave(unknown(Callee.getReturnType()));
  Value Result = Own.Return.isLive() ? Own.Return.Variables.lookup(nullptr)
                                     : unknown(Callee.getReturnType());
  Now = {std::move(Own.Return.Path), std::move(Outer)};
  return Result;
}

Value Walker::call(const CallExpr &Call) {
  if (Builtin Kind = builtinOf(Call); Kind != Builtin::None)
    return callBuiltin(Call, Kind);
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
      Operator && Operator->getOperator() == OO_Equal &&
      Call.getDirectCallee()->isTrivial()) {
    evaluate(Call.getArg(1));
    Place Own = locate(Call.getArg(0));
    store(Own, {}, Call);
    return Own.At;
  }
  const FunctionDecl *Callee = definitionCalledBy(Call);
  if (!Callee || Callee->getNumParams() != Call.getNumArgs() ||
      (Callee == &Function && (!IsWhole || Frame != &Function)))
    return unsupported(Call);
  size_t Begin = Accesses.size();
  std::vector<Value> Given;
  for (auto [Next, Parameter] :
       llvm::zip(Call.arguments(), Callee->parameters())) {
    Given.push_back(argument(Next));
    if (Parameter->getType()->isVariablyModifiedType() ||
        !Code.Context.hasSameUnqualifiedType(
            Next->getType(), Parameter->getType().getNonReferenceType()))
      Given.back() = Next->getType()->isPointerType() &&
                             Parameter->getType()->isPointerType()
                         ? Given.back()
                         : unknown(Parameter->getType());
    if (isRecording())
      Arguments[Next] = Given.back();
  }
  Value Result = unknown(Callee->getReturnType());
  if (Callee == &Function) {
    if (Now.isLive() && !IsProbing)
      Accesses.push_back(
          {.When = tightened(Now.Path), .Arguments = Given, .Site = &Call});
    for (const Value &Next : Given) {
      PassesLocal |= Next.From && Next.From->Is == Root::Kind::Local;
      // It may return one of them.
      if (!Callee->getReturnType()->isArithmeticType() &&
          !Callee->getReturnType()->isVoidType())
        escape(Next);
    }
  } else if (const Unit::Outline &Inner = Code.outline(*Callee);
             !Inner.OwnCalls.empty()) {
    if (!Code.writesNothing(*Callee))
      fail({Why::ComplexCall, Callee->getNameAsString()}, Call);
    for (const Value &Next : Given)
      escape(Next);
    if (!Inner.Globals.empty() ||
        !llvm::all_of(Call.arguments(), [](const Syntax *E) {
          return E->isPRValue() && E->getType()->isArithmeticType();
        }))
      touch({}, Expr::invalid(), /*Writes=*/false, Call);
  } else if (!IsProbing) {
    Result = follow(*Callee, Given, Call);
  }
  if (isRecording())
    Spans[&Call] = {Begin, Accesses.size()};
  return Result;
}

} // namespace apb::tasks

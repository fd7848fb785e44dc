#include "Lowering.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace llvm;

namespace apb::prove {

static constexpr unsigned MostNesting = 400;

static Wide widen(const APSInt &Value) {
  return Value.isSigned() ? Wide{Value.getSExtValue()}
                          : Wide{Value.getZExtValue()};
}

Term Lowering::convertTo(const Term &Value, QualType To) {
  std::optional<Type> Target = scalarType(To);
  if (!Target || Value->Is == Form::Address)
    return unmodelled("the conversion to '" + To.getAsString() +
                      "' is not modelled");
  if (To->isBooleanType())
    return convert(convert(Value, BooleanType), *Target);
  if (Value->Of.isFloating() && !Target->isFloating())
    return unmodelled(
        "the conversion of a floating-point value to an integer is not "
        "modelled");
  return convert(Value, *Target);
}

Term Lowering::constant(const ValueDecl &Named) {
  const auto *Enumerator = dyn_cast<EnumConstantDecl>(&Named);
  if (!Enumerator)
    return unmodelled("a pointer to the function '" + Named.getName() +
                      "' is not modelled");
  std::optional<Type> Of = scalarType(Enumerator->getType());
  Wide Value = widen(Enumerator->getInitVal());
  StringRef Name = Enumerator->getName();
  if (!isFromHeader(*Enumerator)) {
    // Its value must not come from the model of mpi.h.
    const auto *Group = cast<EnumDecl>(Enumerator->getDeclContext());
    return Of && none_of(Group->enumerators(),
                         [&](const EnumConstantDecl *Each) {
                           return usesHeader(Each->getInitExpr());
                         })
               ? number(Value, *Of)
               : unmodelled("the enumerator '" + Name + "' is not modelled");
  }
  if (Name == "MPI_PROC_NULL")
    return read(Whole.NullRank);
  if (Name == "MPI_SUCCESS" || Name == "MPI_COMM_WORLD" || elementType(Value))
    return number(Value, IntType);
  return unmodelled(Name + " is not modelled");
}

bool Lowering::usesHeader(const Stmt *Part) const {
  if (!Part)
    return false;
  if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(Part))
    if (const auto *Alias = Size->getTypeOfArgument()->getAs<TypedefType>();
        Alias && isFromHeader(*Alias->getDecl()))
      return true;
  if (const auto *Name = dyn_cast<DeclRefExpr>(Part)) {
    const auto *Enumerator = dyn_cast<EnumConstantDecl>(Name->getDecl());
    return isFromHeader(*Name->getDecl()) ||
           (Enumerator && usesHeader(Enumerator->getInitExpr()));
  }
  return any_of(Part->children(),
                [&](const Stmt *Child) { return usesHeader(Child); });
}

Term Lowering::offset(const Term &Pointer, const Term &Distance) {
  Term Moved = Pointer->Is == Form::Address && Distance->Is != Form::Address
                   ? advance(Pointer, Distance, LongType)
                   : nullptr;
  return Moved ? Moved : unmodelled("this pointer arithmetic is not modelled");
}

Term Lowering::accessible(const Term &Object) {
  if (Object->Is != Form::Address || !pointsToScalar(Object)) {
    unmodelled("this access to memory is not modelled");
    return address(addMemory("unmodelled", IntType));
  }
  if (Term Fits = inBounds(Object, number(1)); !Fits->isNumber(1))
    emit({.Is = Step::Check,
          .Claims = {{Fits, Here,
                      "the index is within '" + Object->Var->Name + "'",
                      Property::Safety, true,
                      !Object->Var->Length && Fits->Is != Form::Number}}});
  return Object;
}

Term Lowering::load(const Term &Object) {
  Term Checked = accessible(Object);
  return read(Checked->Var, Checked->Operands);
}

/// The address of an lvalue.
Term Lowering::object(const Expr *Place) {
  Place = Place->IgnoreParens();
  if (const auto *Name = dyn_cast<DeclRefExpr>(Place)) {
    const auto *Var = dyn_cast<VarDecl>(Name->getDecl());
    if (!Var)
      return constant(*Name->getDecl());
    if (Var->getType()->isPointerType())
      return unmodelled("changing the pointer '" + Var->getName() +
                        "', or taking its address, is not modelled");
    Term Object = placeOf(*Var);
    return Object ? Object
                  : unmodelled("the variable '" + Var->getName() +
                               "' is not modelled");
  }
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Place)) {
    std::vector<Term> Parts =
        unsequenced({Element->getBase(), Element->getIdx()});
    return offset(Parts[0], Parts[1]);
  }
  if (const auto *Unary = dyn_cast<UnaryOperator>(Place);
      Unary && Unary->getOpcode() == UO_Deref)
    return value(Unary->getSubExpr());
  return unmodelled(isa<MemberExpr>(Place)
                        ? "a member of a structure is not modelled"
                    : isa<clang::StringLiteral>(Place)
                        ? "a string is modelled only as something to print"
                        : "this kind of object is not modelled");
}

/// Lowers expressions whose order C leaves open, which must then not matter.
/// An lvalue gives its address, and counts as read if \p IsUpdating. A null
/// part gives nothing.
std::vector<Term> Lowering::unsequenced(ArrayRef<const Expr *> Parts,
                                        bool IsUpdating) {
  std::vector<Term> Values;
  std::vector<VariableSet> Written;
  std::vector<VariableSet> Used;
  std::vector<Block> Effects;
  for (const Expr *Part : Parts) {
    Term Value;
    Effects.push_back(collect([&] {
      if (Part)
        Value = Part->isLValue() ? object(Part) : value(Part);
    }));
    Written.push_back(writes(Effects.back()));
    VariableSet &Reads = Used.emplace_back(Written.back());
    addReads(Value, Reads);

    if (Part && Part->isLValue() && Value->Var && IsUpdating)
      Reads.insert(Value->Var);
    walk(Effects.back(), [&](const Statement &One) {
      forEachTerm(One, [&](const Term &Each) { addReads(Each, Reads); });
      if (One.Is == Step::Post)
        Reads.insert(One.Target->Var);
    });
    if (communicates(Effects.back()))
      Written.back().insert(Phase);
    Values.push_back(Value);
  }
  for (size_t One = 0; One < Parts.size(); ++One)
    for (size_t Two = 0; Two < Parts.size(); ++Two)
      if (One != Two && any_of(Written[One], [&](const Variable *Var) {
            return Used[Two].contains(Var);
          }))
        unmodelled("the result may depend on an order of evaluation that C "
                   "leaves open");
  for (Block &Each : Effects)
    std::ranges::move(Each, std::back_inserter(*Out));
  return Values;
}

void Lowering::requireSet(const Variable &Array) {
  if (is_contained(UnsetArrays, &Array))
    require(binary(read(Array.Length), "!=", number(Unset)),
            "the pointer '" + Array.Name + "' has a value");
}

Term Lowering::isAllocated(const Term &Pointer) {
  if (Pointer->Is != Form::Address)
    return unmodelled("this test of a pointer is not modelled");
  requireSet(*Pointer->Var);
  const Variable *Length = Pointer->Var->Length;
  return Length ? binary(read(Length), "!=", number(Unallocated, LongType))
                : truth(true);
}

Term Lowering::condition(const Expr *Test) {
  Term Value = value(Test);
  return convert(Value->Is == Form::Address ? isAllocated(Value) : Value,
                 BooleanType);
}

Term Lowering::lowerChoice(const Term &Test, function_ref<Term()> Then,
                           function_ref<Term()> Else) {
  Term First;
  Term Second;
  Block Taken = collect([&] { First = Then(); });
  Block Other = collect([&] { Second = Else(); });
  if (First->Is == Form::Address || Second->Is == Form::Address)
    return unmodelled("a choice between pointers is not modelled");
  if (Taken.empty() && Other.empty()) {
    if (First->Of != BooleanType || Second->Of != BooleanType)
      return choice(Test, First, Second);
    return First->isNumber(1) ? binary(Test, "||", Second)
                              : binary(Test, "&&", First);
  }
  Term Result =
      address(addMemory("choice", First->Of.Bits == 0 ? IntType : First->Of));
  append_range(Taken, collect([&] { assign(Result, First); }));
  append_range(Other, collect([&] { assign(Result, Second); }));
  emitIf(Test, std::move(Taken), std::move(Other));
  return read(Result->Var);
}

Term Lowering::lowerCast(const CastExpr &Cast) {
  const Expr *Operand = Cast.getSubExpr();
  if (const auto *Written = dyn_cast<ExplicitCastExpr>(&Cast);
      Written && Written->getTypeAsWritten()->isVariablyModifiedType())
    return unmodelled("a cast to a type of variable length is not modelled");
  switch (Cast.getCastKind()) {
  case CK_LValueToRValue:
    if (const auto *Name = dyn_cast<DeclRefExpr>(Operand->IgnoreParens());
        Name && Cast.getType()->isPointerType()) {
      Term Pointer = placeOf(*cast<VarDecl>(Name->getDecl()));
      return Pointer
                 ? Pointer
                 : unmodelled("this use of the pointer '" +
                              Name->getDecl()->getName() + "' is not modelled");
    }
    return load(object(Operand));
  case CK_ArrayToPointerDecay:
  case CK_FunctionToPointerDecay: {
    Term Array = object(Operand);
    return Array->Is == Form::Address ? decay(Array) : Array;
  }
  case CK_NoOp:
    return value(Operand);
  case CK_ToVoid:
    discard(Operand);
    return number(0, IntType);
  case CK_PointerToBoolean:
    return convertTo(condition(Operand), Cast.getType());
  case CK_IntegralCast:
  case CK_IntegralToBoolean:
  case CK_IntegralToFloating:
  case CK_FloatingCast:
  case CK_FloatingToBoolean:
  case CK_FloatingToIntegral:
    return convertTo(value(Operand), Cast.getType());
  default:
    return unmodelled("the conversion from '" +
                      Operand->getType().getAsString() + "' to '" +
                      Cast.getType().getAsString() + "' is not modelled");
  }
}

Term Lowering::lowerUnary(const UnaryOperator &Unary, bool IsUsed) {
  const Expr *Operand = Unary.getSubExpr();
  if (Unary.isIncrementDecrementOp()) {
    Term Target = accessible(object(Operand));
    if (IsUsed)
      Target = savePointer(Target, "changed");
    Term Now = read(Target->Var, Target->Operands);
    Term Result = IsUsed && Unary.isPostfix() ? save(Now, "before") : Now;
    Type Wider = Now->Of.Bits < 32 ? IntType : Now->Of;
    assign(Target, convertTo(binary(convert(Now, Wider),
                                    Unary.isIncrementOp() ? "+" : "-",
                                    convert(number(1), Wider), Wider),
                             Unary.getType()));
    return Result;
  }
  switch (Unary.getOpcode()) {
  case UO_AddrOf:
    return object(Operand);
  case UO_LNot:
    return convert(negation(condition(Operand)), IntType);
  case UO_Plus:
    return value(Operand);
  case UO_Minus:
  case UO_Not: {
    Term Value = value(Operand);
    return unary(UnaryOperator::getOpcodeStr(Unary.getOpcode()), Value,
                 Value->Of);
  }
  default:
    return unmodelled("this operator is not modelled");
  }
}

Term Lowering::lowerAssignment(const BinaryOperator &Assignment) {
  const auto *Name = dyn_cast<DeclRefExpr>(Assignment.getLHS()->IgnoreParens());
  const auto *Compound = dyn_cast<CompoundAssignOperator>(&Assignment);
  if (Name && Name->getType()->isPointerType() && !Compound &&
      asAllocation(*Assignment.getRHS())) {
    const auto &Var = *cast<VarDecl>(Name->getDecl());
    Term Pointer = placeOf(Var);
    // A pointer that was given another's value has no array of its own.
    if (Pointer && Pointer->Var->Length && !isa<ParmVarDecl>(Var) &&
        (!Var.hasInit() || isNull(Var.getInit()) ||
         asAllocation(*Var.getInit()))) {
      allocate(*Pointer->Var, *Assignment.getRHS());
      return Pointer;
    }
  }
  std::vector<Term> Parts = unsequenced(
      {Assignment.getLHS(), Assignment.getRHS()},
      // `x = f()` may change x in f, but `x = x++` is undefined.
      Compound || !isa<CallExpr>(Assignment.getRHS()->IgnoreParenCasts()));
  Term Target = accessible(Parts[0]);
  if (any_of(Target->Operands,
             [&](const Term &Index) { return mentions(Index, Target->Var); }))
    Target = savePointer(Target, "changed");
  Term Stored = read(Target->Var, Target->Operands);
  Term Value = Parts[1];
  if (Compound) {
    Term Left = convertTo(Stored, Compound->getComputationLHSType());
    Value = convertTo(
        binary(Left, Compound->getOpcodeStr().drop_back(), Value, Left->Of),
        Compound->getType());
  }
  assign(Target, Value);
  return Stored;
}

Term Lowering::lowerBinary(const BinaryOperator &Binary) {
  const Expr *Left = Binary.getLHS();
  const Expr *Right = Binary.getRHS();
  if (Binary.isAssignmentOp())
    return lowerAssignment(Binary);
  if (Binary.isCommaOp()) {
    discard(Left);
    return value(Right);
  }
  if (Binary.isLogicalOp()) {
    auto Second = [&] { return condition(Right); };
    auto Known = [&] { return truth(Binary.getOpcode() == BO_LOr); };
    Term Test = condition(Left);
    return convert(Binary.getOpcode() == BO_LOr
                       ? lowerChoice(Test, Known, Second)
                       : lowerChoice(Test, Second, Known),
                   IntType);
  }
  bool HasPointer =
      Left->getType()->isPointerType() || Right->getType()->isPointerType();
  if (HasPointer && Binary.isEqualityOp() && isNull(Left) != isNull(Right)) {
    Term Exists = condition(withoutPointerCasts(isNull(Left) ? Right : Left));
    return convert(Binary.getOpcode() == BO_NE ? Exists : negation(Exists),
                   IntType);
  }
  std::vector<Term> Parts = unsequenced({Left, Right});
  if (HasPointer && !Binary.getType()->isPointerType())
    return unmodelled("comparing or subtracting pointers is not modelled");
  if (Right->getType()->isPointerType())
    return offset(Parts[1], Parts[0]);
  if (HasPointer)
    return offset(Parts[0],
                  Binary.getOpcode() == BO_Add
                      ? Parts[1]
                      : unary("-", convert(Parts[1], LongType), LongType));
  Term Result = binary(Parts[0], Binary.getOpcodeStr(), Parts[1], Parts[0]->Of);
  return Binary.isComparisonOp() ? convert(Result, IntType) : Result;
}

Term Lowering::value(const Expr *Value) {
  SaveAndRestore Depth(Nesting, Nesting + 1);
  if (Nesting > MostNesting)
    return unmodelled("the expression nests too deeply");
  Value = Value->IgnoreParens();
  std::optional<Type> Of = scalarType(Value->getType());
  if (const auto *Cast = dyn_cast<CastExpr>(Value))
    return lowerCast(*Cast);
  if (const auto *Call = dyn_cast<CallExpr>(Value))
    return lowerCall(*Call);
  if (Value->isLValue())
    return load(object(Value));
  if (const auto *Unary = dyn_cast<UnaryOperator>(Value))
    return lowerUnary(*Unary, true);
  if (const auto *Binary = dyn_cast<BinaryOperator>(Value))
    return lowerBinary(*Binary);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Value))
    return lowerChoice(
        condition(Choice->getCond()),
        [&] { return value(Choice->getTrueExpr()); },
        [&] { return value(Choice->getFalseExpr()); });
  if (const auto *Name = dyn_cast<DeclRefExpr>(Value))
    return constant(*Name->getDecl());
  if (const auto *Constant = dyn_cast<ConstantExpr>(Value))
    return value(Constant->getSubExpr());
  if (const auto *Literal = dyn_cast<FloatingLiteral>(Value);
      Literal && Of && Literal->getValue().isFinite())
    return floating(Literal->getValueAsApproximateDouble(), *Of);
  if (isa<UnaryExprOrTypeTraitExpr>(Value) && usesHeader(Value))
    return unmodelled("the size of a handle or a type of MPI is not modelled");
  Expr::EvalResult Known;
  if (Of &&
      isa<IntegerLiteral, CharacterLiteral, UnaryExprOrTypeTraitExpr,
          CXXBoolLiteralExpr>(Value) &&
      Value->EvaluateAsInt(Known, Context))
    return number(widen(Known.Val.getInt()), *Of);
  return unmodelled("this kind of expression is not modelled");
}

void Lowering::discard(const Expr *Value) {
  Value = Value->IgnoreParens();
  const auto *Binary = dyn_cast<BinaryOperator>(Value);
  const auto *Unary = dyn_cast<UnaryOperator>(Value);
  if (Binary && Binary->isCommaOp()) {
    discard(Binary->getLHS());
    discard(Binary->getRHS());
  } else if (Unary && Unary->isIncrementDecrementOp()) {
    lowerUnary(*Unary, false);
  } else if (const auto *Group = dyn_cast<StmtExpr>(Value)) {
    // <assert.h> uses one. No jump may leave it.
    Block Body = lowerApart(Group->getSubStmt());
    walk(Body, [&](const Statement &One) {
      if (One.Is == Step::Leave &&
          is_contained({Frames.back().ReturnLabel, Frames.back().BreakLabel,
                        Frames.back().ContinueLabel},
                       One.Label))
        unmodelled("a jump out of an expression is not modelled");
    });
    append_range(*Out, Body);
  } else if (!isa<DeclRefExpr>(Value->IgnoreImpCasts())) {
    // Even an unused result may overflow.
    Term Result = value(Value);
    if (Result->Is != Form::Read || !Result->Operands.empty())
      save(Result, "unused");
  }
}

Term Lowering::apply(StringRef Name, const std::vector<Term> &Values) {
  const auto *Function = dyn_cast_or_null<FunctionDecl>(lookUp(Name));
  return Function ? applyFunction(*Function, Values) : nullptr;
}

/// The value of a function whose body is one `return`, as one term.
Term Lowering::applyFunction(const FunctionDecl &Function,
                             const std::vector<Term> &Values) {
  if (Values.size() != Function.getNumParams() || ++Emitted >= MostStatements)
    return nullptr;
  std::vector<Term> Arguments;
  for (auto [Parameter, Value] : zip(Function.parameters(), Values)) {
    std::optional<Type> Of = scalarType(Parameter->getType());
    if (!Of || (Value->Of.isFloating() && !Of->isFloating()))
      return nullptr;
    // Beyond a signed type an `integer` stands for itself.
    Arguments.push_back(Of->Is == Type::Signed && Value->Of == IntegerType
                            ? Value
                            : convertTo(Value, Parameter->getType()));
  }
  const FunctionDecl *Defined = Function.getDefinition();
  if (!Defined)
    return mathematical(Function, Arguments);
  const auto *Body = dyn_cast<CompoundStmt>(Defined->getBody());
  const auto *Return = Body && Body->size() == 1
                           ? dyn_cast<ReturnStmt>(Body->body_front())
                           : nullptr;
  if (!Return || !Return->getRetValue() ||
      !scalarType(Defined->getReturnType()) ||
      (IsApplying && any_of(Frames, [&](const Frame &Open) {
         return Open.Function == Defined;
       })))
    return nullptr;
  SaveAndRestore Applying(IsApplying, true);
  Frame &Call = Frames.emplace_back();
  Call.Function = Defined;
  Substitution Actual;
  for (auto [Parameter, Argument] : zip(Defined->parameters(), Arguments)) {
    const Variable *Formal =
        Whole.addVariable("parameter", *scalarType(Parameter->getType()));
    Call.Places[Parameter] = address(Formal);
    Actual[Formal] = Argument;
  }
  Term Result;
  Block Effects = collect([&] { Result = value(Return->getRetValue()); });
  Frames.pop_back();
  if (Result->Size > MostStatements ||
      any_of(Effects,
             [](const Statement &One) { return One.Is != Step::Check; }))
    return nullptr;
  Result = substitute(Result, Actual);
  return Result->Size > MostStatements ? nullptr : Result;
}

} // namespace apb::prove

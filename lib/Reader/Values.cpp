#include "Values.h"
#include "Flow.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace apb::reader {

static constexpr int Choice = 1, Comparison = 4, Sum = 5, Product = 6,
                     Tightest = 7;
/// Definitions that use each other twice double in length at each step.
static constexpr size_t LongestValue = 2000;

static std::string within(const Value &Part, int Binding) {
  return Part.Binding < Binding ? "(" + Part.Text + ")" : Part.Text;
}

std::string Value::operand() const { return within(*this, Tightest); }

static Value compose(std::string Text, int Binding, ArrayRef<Value> Parts) {
  Value Result{std::move(Text), Binding};
  for (const Value &Part : Parts) {
    llvm::append_range(Result.Inputs, Part.Inputs);
    Result.IsUnstable |= Part.IsUnstable;
  }
  llvm::sort(Result.Inputs);
  Result.Inputs.erase(llvm::unique(Result.Inputs), Result.Inputs.end());
  return Result;
}

static Value hidden(Value Part) {
  for (Value::Input &Each : Part.Inputs)
    Each.IsHidden = true;
  return Part;
}

static Value infix(const Value &Left, StringRef Operator, const Value &Right,
                   int Binding) {
  return compose(within(Left, Binding) + " " + Operator.str() + " " +
                     within(Right, Binding + 1),
                 Binding, {Left, Right});
}

static Value number(int64_t Constant) {
  return {std::to_string(Constant), Constant < 0 ? Sum : Tightest};
}

static std::optional<int64_t> constantOf(const Expr *Code,
                                         const ASTContext &Context) {
  Expr::EvalResult Folded;
  if (!Code || Code->getType().isNull() || Code->isValueDependent() ||
      !Code->getType()->isIntegralOrEnumerationType() ||
      !Code->EvaluateAsInt(Folded, Context))
    return std::nullopt;
  return Folded.Val.getInt().tryExtValue();
}

static bool isIntegerLike(QualType Type) {
  return !Type.isNull() &&
         (Type->isIntegralOrEnumerationType() || Type->isPointerType() ||
          Type->isArrayType() || Type->isDependentType());
}

Value Values::opaque(const Expr &Code) const {
  Value Result{"`" + Speller(Context, /*InMacro=*/true).text(Code) + "`",
               Tightest,
               {},
               Code.HasSideEffects(Context)};
  for (SmallVector<const Stmt *> Pending = {&Code}; !Pending.empty();) {
    const auto *Next = dyn_cast_or_null<Expr>(Pending.pop_back_val());
    if (!Next)
      continue;
    if (const Variable *Root = Function.find(*Next))
      Result.Inputs.push_back({Root, "", true, true});
    llvm::append_range(Pending, Next->children());
  }
  return Result;
}

bool Values::changes(const Value::Input &Subject, Time Begin, Time End) const {
  return llvm::any_of(
      timesBetween(Subject.Root->Writes, Begin, End + 1), [&](Time When) {
        const Use &Write = Function.Uses[When];
        if (Subject.Base.empty())
          return true;
        if (Write.Base == Subject.Base)
          return !Write.IsPointee || Subject.IsIndexed;
        // A callee that gets a structure is taken to leave its sizes alone.
        return !Write.Escapes && snapshot::isPartOf(Subject.Base, Write.Base);
      });
}

std::optional<Value> Values::definition(const Variable &Root,
                                        const Expr *Subscript, Time When) {
  std::optional<int64_t> Element = constantOf(Subscript, Context);
  if (!Root.IsAutomatic || Root.Escapes || Function.HasGoto ||
      (Subscript ? !Element || Root.isPointer() : !Root.isScalar()))
    return std::nullopt;
  auto ElementOf = [&](const Use &Write) {
    return Write.Subscripts.size() == 1 && !Write.IsVague
               ? constantOf(Write.Subscripts.front(), Context)
               : std::nullopt;
  };
  auto MayWrite = [&](Time Other) {
    const Use &Write = Function.Uses[Other];
    return !Write.IsIndirect && ElementOf(Write).value_or(
                                    Element.value_or(0)) == Element.value_or(0);
  };
  auto Earlier = llvm::reverse(timesBetween(Root.Writes, 0, When));
  auto Last = llvm::find_if(Earlier, MayWrite);
  if (Last == Earlier.end())
    return std::nullopt;
  const Use &Write = Function.Uses[*Last];
  Time Horizon = horizon(Function, *Last, When);
  // What a loop's header sets, the loop changes.
  if (!Write.Value || Write.Place->isLoop() || !Write.Place->contains(When) ||
      ElementOf(Write) != Element ||
      llvm::any_of(timesBetween(Root.Writes, When, Horizon), MayWrite))
    return std::nullopt;
  if (!Stored.contains(*Last)) {
    Value Next = of(*Write.Value, *Last);
    Stored[*Last] = std::move(Next);
  }
  const Value &Result = Stored[*Last];
  if (Result.IsUnstable || Result.Text.size() > LongestValue ||
      StringRef(Result.Text).contains('`') ||
      llvm::any_of(Result.Inputs, [&](const Value::Input &Each) {
        return changes(Each, *Last, Horizon);
      }))
    return std::nullopt;
  return Result;
}

/// A variable, a member or an element.
Value Values::memory(const Expr &Whole, Time When) {
  const Expr &Code = *asWritten(Whole).IgnoreParenImpCasts();
  if (std::string Name = variableName(Code); !Name.empty()) {
    Value Result{Name, Tightest};
    if (const Variable *Root = Function.find(Code))
      Result.Inputs.push_back({Root, Name});
    return Result;
  }
  auto Extend = [&](const Expr &Outer, const std::string &Step,
                    bool IsIndexed) {
    Value Result = memory(Outer, When);
    for (Value::Input &Each : Result.Inputs) {
      if (Each.Base == Result.Text && !IsIndexed)
        Each.Base += Step;
      Each.IsIndexed |= IsIndexed;
    }
    Result.Text += Step;
    return Result;
  };
  if (const auto *Member = dyn_cast<MemberExpr>(&Code))
    return Extend(*Member->getBase(),
                  (Member->isArrow() ? "->" : ".") +
                      Member->getMemberNameInfo().getAsString(),
                  /*IsIndexed=*/false);
  if (const auto *Indexed = dyn_cast<ArraySubscriptExpr>(&Code)) {
    Value Subscript = hidden(of(*Indexed->getRHS(), When));
    Value Array = Extend(*Indexed->getLHS(), "[" + Subscript.Text + "]",
                         /*IsIndexed=*/true);
    return compose(Array.Text, Tightest, {Array, Subscript});
  }
  return opaque(Code);
}

Value Values::call(const CallExpr &Code, Time When) {
  const FunctionDecl *Callee = Code.getDirectCallee();
  if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
      Method && Method->isConst() && isa<CXXMemberCallExpr>(Code) &&
      Code.getNumArgs() == 0) {
    Value Result = memory(*Code.getCallee(), When);
    Result.Text += "()";
    // Any call that may change the object may change what it answers.
    for (Value::Input &Each : Result.Inputs)
      Each.Base = Each.Root->Name;
    return Result;
  }
  if (!Callee || !Callee->isInStdNamespace() || Code.getNumArgs() != 2 ||
      !llvm::is_contained({"min", "max"}, Callee->getNameAsString()))
    return opaque(Code);
  Value Left = of(*Code.getArg(0), When);
  Value Right = of(*Code.getArg(1), When);
  Value Test =
      infix(Left, Callee->getName() == "min" ? "<" : ">", Right, Comparison);
  return compose(Test.Text + " ? " + Left.Text + " : " + Right.Text, Choice,
                 Test);
}

Value Values::binary(const BinaryOperator &Code, Time When) {
  int Binding = 0;
  if (Code.isLogicalOp())
    Binding = Code.getOpcode() == BO_LOr ? 2 : 3;
  else if (Code.isComparisonOp())
    Binding = Comparison;
  else if (Code.isAdditiveOp())
    Binding = Sum;
  else if (Code.isMultiplicativeOp() || Code.isShiftOp())
    Binding = Product;
  if (!Binding ||
      (!Code.isLogicalOp() && !(isIntegerLike(Code.getLHS()->getType()) &&
                                isIntegerLike(Code.getRHS()->getType()))))
    return opaque(Code);
  Value Left = of(*Code.getLHS(), When);
  Value Right = of(*Code.getRHS(), When);
  if (Code.isShiftOp()) {
    std::optional<int64_t> Bits = constantOf(Code.getRHS(), Context);
    if (!Bits || *Bits < 0 || *Bits > 32)
      return opaque(Code);
    return infix(Left, Code.getOpcode() == BO_Shl ? "*" : "/",
                 number(int64_t(1) << *Bits), Product);
  }
  QualType Pointer = Code.getLHS()->getType();
  if (Code.isAdditiveOp() && Code.getRHS()->getType()->isPointerType())
    return opaque(Code);
  if (Code.isAdditiveOp() && Pointer->isPointerType()) {
    QualType Element = Pointer->getPointeeType();
    std::optional<CharUnits> Size =
        Element->isVoidType() ? CharUnits::One()
        : Element->isVariablyModifiedType()
            ? std::nullopt
            : Context.getTypeSizeInCharsIfKnown(Element);
    if (!Size)
      return opaque(Code);
    Right = infix(number(Size->getQuantity()), "*", Right, Product);
  }
  return infix(Left, Code.getOpcodeStr(), Right, Binding);
}

Value Values::of(const Expr &Whole, Time When) {
  if (std::optional<int64_t> Constant = constantOf(&Whole, Context))
    return number(*Constant);
  const Expr &Code = *asWritten(Whole).IgnoreParens();
  if (&Code != &Whole)
    return of(Code, When);
  if (!isIntegerLike(Code.getType()))
    return opaque(Code);
  if (const auto *Cast = dyn_cast<CastExpr>(&Code)) {
    // A narrower type than `int` is meant to cut the value.
    bool Narrows = Code.getType()->isIntegerType() &&
                   Context.getIntWidth(Code.getType()) < 32;
    return Narrows ? opaque(Code) : of(*Cast->getSubExpr(), When);
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Code))
    return binary(*Binary, When);
  if (const auto *Call = dyn_cast<CallExpr>(&Code))
    return call(*Call, When);
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Code)) {
    if (!llvm::is_contained({UO_Minus, UO_Plus, UO_LNot}, Unary->getOpcode()) ||
        !isIntegerLike(Unary->getSubExpr()->getType()))
      return opaque(Code);
    Value Inner = of(*Unary->getSubExpr(), When);
    return compose(UnaryOperator::getOpcodeStr(Unary->getOpcode()).str() +
                       Inner.operand(),
                   Product, Inner);
  }
  if (const auto *Either = dyn_cast<ConditionalOperator>(&Code)) {
    Value Test = of(*Either->getCond(), When);
    Value Then = of(*Either->getTrueExpr(), When);
    Value Else = of(*Either->getFalseExpr(), When);
    return compose(within(Test, Choice + 1) + " ? " + Then.Text + " : " +
                       Else.Text,
                   Choice, {Test, Then, Else});
  }
  const auto *Indexed = dyn_cast<ArraySubscriptExpr>(&Code);
  if (const Variable *Root = Function.find(
          Indexed ? *Indexed->getLHS()->IgnoreParenImpCasts() : Code))
    if (std::optional<Value> Defined =
            definition(*Root, Indexed ? Indexed->getRHS() : nullptr, When))
      return *Defined;
  return memory(Code, When);
}

snapshot::Expression Values::expression(const Expr &Code, const Scope &Owner,
                                        Time Until) {
  snapshot::Expression Result{
      Speller(Context, Owner.Directive && Owner.Directive->InMacro).text(Code)};
  Value Found = of(Code, Owner.Begin);
  if (Until > Owner.Begin &&
      llvm::any_of(Found.Inputs, [&](const Value::Input &Each) {
        return !Each.IsIndexed &&
               changes(Each, Owner.Begin,
                       horizon(Function, Owner.Begin, Until));
      })) {
    std::erase(Found.Text, '`');
    Found.Text = "`earlier " + Found.Text + "`";
  }
  auto IsVisible = [](char Character) { return Character != ' '; };
  if (!llvm::equal(llvm::make_filter_range(Result.Text, IsVisible),
                   llvm::make_filter_range(Found.Text, IsVisible)))
    Result.Value = std::move(Found.Text);
  return Result;
}

snapshot::Item Values::item(const Expr &Code, const Scope &Owner, Time Until) {
  auto Bound = [&](const Expr *Part, const char *Otherwise) {
    return Part ? expression(*Part, Owner, Until)
                : snapshot::Expression{Otherwise};
  };
  snapshot::Item Result;
  const Expr *Base = asWritten(Code).IgnoreParenImpCasts();
  while (true) {
    if (const auto *Part = dyn_cast<ArraySectionExpr>(Base)) {
      Result.Sections.push_back(
          {Bound(Part->getLowerBound(), "0"), Bound(Part->getLength(), "")});
      Base = Part->getBase()->IgnoreParenImpCasts();
    } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Base)) {
      Result.Sections.push_back({Bound(Element->getRHS(), ""), {"1"}});
      Base = Element->getLHS()->IgnoreParenImpCasts();
    } else {
      break;
    }
  }
  std::reverse(Result.Sections.begin(), Result.Sections.end());
  Result.Base = Speller(Context, Owner.Directive->InMacro).item(*Base);
  Result.Extents = extentsOf(*Base, Context);
  return Result;
}

std::vector<std::string> extentsOf(const Expr &Base,
                                   const ASTContext &Context) {
  std::vector<std::string> Extents;
  QualType Type = Base.getType();
  if (Type->isPointerType()) {
    Extents.emplace_back();
    Type = Type->getPointeeType();
  }
  while (const ArrayType *Array = Context.getAsArrayType(Type)) {
    std::string &Extent = Extents.emplace_back();
    if (const auto *Fixed = dyn_cast<ConstantArrayType>(Array))
      Extent = std::to_string(Fixed->getZExtSize());
    else if (const auto *Sized = dyn_cast<VariableArrayType>(Array);
             Sized && Sized->getSizeExpr())
      Extent = Speller(Context, /*InMacro=*/true).text(*Sized->getSizeExpr());
    Type = Array->getElementType();
  }
  if (Extents.size() == 1 && Extents.front().empty())
    Extents.clear();
  return Extents;
}

} // namespace apb::reader

#include "Term.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/ADT/Twine.h"
#include <cmath>

using namespace llvm;

namespace apb::prove {

std::string toString(Wide Value) {
  if (Value < 0)
    return "-" + toString(-Value);
  return (Value >= 10 ? toString(Value / 10) : "") + char('0' + Value % 10);
}

Wide Type::wrap(Wide Value) const {
  if (holds(Value))
    return Value;
  return ((Value - least()) & ((Wide{1} << Bits) - 1)) + least();
}

Term make(Node Parts) {
  Parts.Size = 1;
  for (const Term &Operand : Parts.Operands)
    Parts.Size = std::min(Parts.Size + Operand->Size, 1U << 30);
  return std::make_shared<const Node>(std::move(Parts));
}

Term number(Wide Value, Type Of) {
  return make({.Is = Form::Number, .Of = Of, .Value = Value});
}

Term truth(bool Value) { return number(Value, BooleanType); }

Term floating(double Value, Type Of) {
  return make({.Is = Form::FloatingNumber,
               .Of = Of,
               .Real = Of == FloatType ? float(Value) : Value});
}

Term read(const Variable *Var, std::vector<Term> Indices) {
  return make({Form::Read, Var->Of, std::move(Indices), "", Var});
}

Term address(const Variable *Var, std::vector<Term> Indices) {
  return make({Form::Address, Var->Of, std::move(Indices), "", Var});
}

Term operation(StringRef Name, Type Of, std::vector<Term> Operands) {
  // The last operand's type tells the overloads apart.
  Type From = Operands.back()->Of;
  StringRef Suffix = !From.isFloating()  ? "_integer"
                     : From == FloatType ? "_float"
                                         : "_double";
  return make({Form::Operation, Of, std::move(Operands),
               ("apb_" + Name + Suffix).str()});
}

Term call(StringRef Name, Type Of, std::vector<Term> Operands) {
  return make({Form::Call, Of, std::move(Operands), Name.str()});
}

Term forAll(const Variable *Bound, const Term &Body) {
  return make({Form::Quantifier, BooleanType, {Body}, "\\forall", Bound});
}

Term at(const Term &Operand, StringRef Label) {
  return make({Form::At, Operand->Of, {Operand}, Label.str()});
}

Term negation(const Term &Condition) {
  return unary("!", convert(Condition, BooleanType), BooleanType);
}

Term unary(StringRef Operator, const Term &Operand, Type Of) {
  if (Of.isFloating())
    return Operand->Is == Form::FloatingNumber && Operand->Real != 0
               ? floating(-Operand->Real, Of)
               : operation("negate", Of, {Operand});
  if (Operand->Is == Form::Number) {
    Wide Value = Operator == "!"   ? !Operand->Value
                 : Operator == "-" ? -Operand->Value
                                   : ~Operand->Value;
    if (Of.holds(Value))
      return number(Value, Of);
  }
  if (Operator == "!" && Operand->Is == Form::Unary && Operand->Name == "!")
    return Operand->Operands[0];
  return make({Form::Unary, Of, {Operand}, Operator.str()});
}

std::optional<Wide> compute(Wide Left, StringRef Operator, Wide Right) {
  constexpr Wide Limit = Wide{1} << 120;
  Wide Result = 0;
  bool Shifts = Operator == "<<" || Operator == ">>";
  if ((Shifts && (Right < 0 || Right > 63)) ||
      ((Operator == "/" || Operator == "%") && Right == 0))
    return std::nullopt;
  if (Operator == "*" || Operator == "<<") {
    if (__builtin_mul_overflow(Left, Shifts ? Wide{1} << Right : Right,
                               &Result))
      return std::nullopt;
  } else if (Operator == "/" || Operator == "%") {
    Result = Operator == "/" ? Left / Right : Left % Right;
  } else if (Shifts) {
    Result = Left >> Right;
  } else {
    Result = StringSwitch<Wide>(Operator)
                 .Case("+", Left + Right)
                 .Case("-", Left - Right)
                 .Case("<", Left < Right)
                 .Case("<=", Left <= Right)
                 .Case(">", Left > Right)
                 .Case(">=", Left >= Right)
                 .Case("==", Left == Right)
                 .Case("!=", Left != Right)
                 .Case("&", Left & Right)
                 .Case("|", Left | Right)
                 .Case("^", Left ^ Right)
                 .Case("&&", Left && Right)
                 .Case("||", Left || Right)
                 .Case("==>", !Left || Right)
                 .Case("<==>", !Left == !Right);
  }
  if (Result <= -Limit || Result >= Limit)
    return std::nullopt;
  return Result;
}

static Term floatingBinary(const Term &Left, StringRef Operator,
                           const Term &Right) {
  if (Operator == ">" || Operator == ">=")
    return floatingBinary(Right, Operator == ">" ? "<" : "<=", Left);
  StringRef Name = StringSwitch<StringRef>(Operator)
                       .Case("+", "add")
                       .Case("-", "subtract")
                       .Case("*", "multiply")
                       .Case("/", "divide")
                       .Case("<", "less")
                       .Case("<=", "at_most")
                       .Default("equal");
  if (Operator.find_first_of("+-*/") != StringRef::npos)
    return operation(Name, Left->Of, {Left, Right});
  return binary(operation(Name, IntType, {Left, Right}),
                Operator == "!=" ? "==" : "!=", number(0, IntType));
}

Term binary(const Term &Left, StringRef Operator, const Term &Right, Type Of) {
  if (Of.isFloating())
    return floatingBinary(Left, Operator, Right);
  if (is_contained<StringRef>(
          {"<", "<=", ">", ">=", "==", "!=", "&&", "||", "==>", "<==>"},
          Operator))
    Of = BooleanType;
  if (Left->Is == Form::Number && Right->Is == Form::Number)
    if (std::optional<Wide> Value =
            compute(Left->Value, Operator, Right->Value);
        Value && Of.holds(*Value) &&
        // C leaves these undefined for some operands.
        (Of == IntegerType ||
         (Operator != "<<" && Operator != ">>" && Operator != "%") ||
         (Left->Value >= 0 && Right->Value >= 0 &&
          (Operator == "%" || Right->Value < Of.Bits))))
      return number(*Value, Of);
  // No rule drops an operand that C would evaluate, and might fail on.
  if (Operator == "&&" || Operator == "||") {
    Wide Neutral = Operator == "&&";
    if (Left->Is == Form::Number)
      return Left->Value == Neutral ? Right : Left;
    if (Right->isNumber(Neutral))
      return Left;
  }
  if (Operator == "==>" && Left->isNumber(1))
    return Right;
  if (Of == IntegerType) {
    if (((Operator == "+" || Operator == "-") && Right->isNumber(0)) ||
        ((Operator == "*" || Operator == "/") && Right->isNumber(1)))
      return Left;
    if ((Operator == "+" && Left->isNumber(0)) ||
        (Operator == "*" && Left->isNumber(1)))
      return Right;
  }
  return make({Form::Binary, Of, {Left, Right}, Operator.str()});
}

Term choice(const Term &Condition, const Term &Then, const Term &Else) {
  if (Condition->Is == Form::Number)
    return Condition->Value ? Then : Else;
  return make({Form::Choice,
               Then->Of == Else->Of ? Then->Of : IntegerType,
               {Condition, Then, Else}});
}

Term allOf(const std::vector<Term> &Conditions) {
  Term All = truth(true);
  for (const Term &Condition : Conditions)
    All = binary(All, "&&", Condition);
  return All;
}

Term within(const Term &Low, const Term &Middle, const Term &High) {
  return allOf({binary(Low, "<=", Middle), binary(Middle, "<", High)});
}

Term convert(const Term &Value, Type To) {
  Type From = Value->Of;
  if (From == To)
    return Value;
  if (To == BooleanType) {
    if (Value->Is == Form::Choice && Value->Operands[1]->isNumber(1) &&
        Value->Operands[2]->isNumber(0))
      return Value->Operands[0];
    return From.isFloating() ? binary(Value, "!=", floating(0, From), From)
                             : binary(Value, "!=", number(0, From));
  }
  if (From == BooleanType)
    return choice(Value, convert(number(1), To), convert(number(0), To));
  if (To.isFloating()) {
    if (Value->Is == Form::FloatingNumber &&
        (To == DoubleType || std::abs(Value->Real) < 1e38))
      return floating(Value->Real, To);
    if (Value->Is == Form::Number)
      return floating(
          To == FloatType ? float(Value->Value) : double(Value->Value), To);
    return operation(To == FloatType ? "float_of" : "double_of", To, {Value});
  }
  if (To == IntegerType)
    return Value;
  if (Value->Is == Form::Number)
    return number(To.wrap(Value->Value), To);
  return make({Form::Cast, To, {Value}});
}

Term advance(const Term &Pointer, const Term &Distance, Type Of) {
  if (Distance->isNumber(0))
    return Pointer;
  if (Pointer->Operands.empty())
    return nullptr;
  std::vector<Term> Indices = Pointer->Operands;
  auto Add = [&](const Term &More) {
    return Indices.back()->isNumber(0) ? More
                                       : binary(convert(Indices.back(), Of),
                                                "+", convert(More, Of), Of);
  };
  Indices.back() =
      Distance->Is == Form::Range
          ? make({Form::Range,
                  IntegerType,
                  {Add(Distance->Operands[0]), Add(Distance->Operands[1])}})
          : Add(Distance);
  return address(Pointer->Var, std::move(Indices));
}

bool pointsToScalar(const Term &Pointer) {
  return Pointer->Operands.size() == Pointer->Var->Extents.size();
}

Term decay(const Term &Pointer) {
  if (pointsToScalar(Pointer))
    return Pointer;
  std::vector<Term> Indices = Pointer->Operands;
  Indices.push_back(number(0, IntType));
  return address(Pointer->Var, std::move(Indices));
}

Term inBounds(const Term &Pointer, const Term &Count) {
  const Variable &Array = *Pointer->Var;
  if (Pointer->Operands.empty())
    return binary(Count, "<=", number(1));
  std::vector<Term> Conditions;
  for (auto [Depth, Index] : enumerate(Pointer->Operands)) {
    Term Extent =
        Array.Length ? read(Array.Length) : number(Array.Extents[Depth]);
    Conditions.push_back(
        Depth + 1 < Pointer->Operands.size() || Count->isNumber(1)
            ? within(number(0), Index, Extent)
            : allOf({binary(number(0), "<=", Index),
                     binary(binary(Index, "+", Count), "<=", Extent)}));
  }
  return allOf(Conditions);
}

Term areApart(const Term &First, const Term &FirstCount, const Term &Second,
              const Term &SecondCount) {
  if (First->Var != Second->Var)
    return truth(true);
  Term Apart = binary(binary(FirstCount, "<=", number(0)), "||",
                      binary(SecondCount, "<=", number(0)));
  for (auto [Depth, One, Two] : enumerate(
           ArrayRef(First->Operands).take_front(Second->Operands.size()),
           ArrayRef(Second->Operands).take_front(First->Operands.size()))) {
    auto End = [&](const Term &Pointer, const Term &Count) {
      return binary(Pointer->Operands[Depth], "+",
                    Depth + 1 == Pointer->Operands.size() ? Count : number(1));
    };
    Apart = binary(Apart, "||",
                   binary(binary(End(First, FirstCount), "<=", Two), "||",
                          binary(End(Second, SecondCount), "<=", One)));
  }
  return Apart;
}

bool isSame(const Term &Left, const Term &Right) {
  return Left == Right ||
         (Left->Is == Right->Is && Left->Of == Right->Of &&
          Left->Name == Right->Name && Left->Var == Right->Var &&
          Left->Value == Right->Value && Left->Real == Right->Real &&
          llvm::equal(Left->Operands, Right->Operands, isSame));
}

void walk(const Term &Root, function_ref<void(const Node &)> Visit) {
  if (!Root)
    return;
  Visit(*Root);
  for (const Term &Operand : Root->Operands)
    walk(Operand, Visit);
}

void addReads(const Term &Root, VariableSet &Reads) {
  walk(Root, [&](const Node &Part) {
    if (Part.Is == Form::Read)
      Reads.insert(Part.Var);
  });
}

bool mentions(const Term &Root, const Variable *Var) {
  VariableSet Reads;
  addReads(Root, Reads);
  return Reads.contains(Var);
}

Term rewrite(const Term &Root, function_ref<Term(const Term &)> Replace) {
  if (Term Replacement = Replace(Root))
    return Replacement;
  Node Copy = *Root;
  for (Term &Operand : Copy.Operands)
    Operand = rewrite(Operand, Replace);
  const std::vector<Term> &New = Copy.Operands;
  if (New == Root->Operands)
    return Root;
  switch (Root->Is) {
  case Form::Unary:
    return unary(Root->Name, New[0], Root->Of);
  case Form::Binary:
    return binary(New[0], Root->Name, New[1], Root->Of);
  case Form::Choice:
    return choice(New[0], New[1], New[2]);
  case Form::Cast:
    return convert(New[0], Root->Of);
  default:
    return make(std::move(Copy));
  }
}

Term substitute(const Term &Root, const Substitution &Values) {
  return rewrite(Root, [&](const Term &Part) -> Term {
    auto Found = Values.find(Part->Var);
    return Part->Is == Form::Read && Found != Values.end() ? Found->second
                                                           : nullptr;
  });
}

Term uncast(const Term &Value) {
  return Value->Is == Form::Cast ? uncast(Value->Operands[0]) : Value;
}

void addConjuncts(const Term &Condition, std::vector<Term> &Conjuncts) {
  if (Condition->isBinary("&&"))
    for (const Term &Operand : Condition->Operands)
      addConjuncts(Operand, Conjuncts);
  else if (!Condition->isNumber(1))
    Conjuncts.push_back(Condition);
}

} // namespace apb::prove

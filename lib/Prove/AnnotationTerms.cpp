// The terms and predicates of annotations.

#include "Annotations.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace apb::prove {

static constexpr unsigned MostDepth = 200;
static constexpr unsigned MostNodes = 20'000;

/// The binary operators, loosest first. Comparisons have the empty level.
static const std::vector<std::vector<StringRef>> Levels = {
    {"<==>"}, {"==>"}, {"||"}, {"^^"},       {"&&"},     {"|"},
    {"^"},    {"&"},   {},     {"<<", ">>"}, {"+", "-"}, {"*", "/", "%"}};
static constexpr unsigned ComparisonLevel = 8;

static bool isMessage(const Term &Value) {
  return Value->Is == Form::Call && Value->Name == IntegerMessageName;
}

Term AnnotationReader::coerce(const Term &Value, Type To) {
  if (Value->Is == Form::Address || Value->Is == Form::Range)
    return refuse("an address or a range as a value is not modelled");
  if (To.isFloating() && isMessage(Value) && !Names.messageType())
    return call(FloatingMessageName, To, Value->Operands);
  if (Value->Of.isFloating() && !To.isFloating() && To != BooleanType)
    return refuse("a floating-point value as an integer is not modelled");
  return convert(Value, To);
}

Type AnnotationReader::unify(Term &Left, Term &Right) {
  Type Common = Left->Of == DoubleType || Right->Of == DoubleType ? DoubleType
                : Left->Of == FloatType || Right->Of == FloatType ? FloatType
                                                                  : IntegerType;
  Left = coerce(Left, Common);
  Right = coerce(Right, Common);
  return Common;
}

Term AnnotationReader::combine(Term Left, StringRef Operator, Term Right) {
  if (Left->Size + Right->Size > MostNodes)
    return fail("the term is too large");
  if (Left->Is == Form::Address && Right->Is != Form::Address &&
      (Operator == "+" || (Operator == "-" && Right->Is != Form::Range))) {
    if (Right->Is != Form::Range)
      Right = coerce(Right, IntegerType);
    Term Moved =
        advance(Left, Operator == "+" ? Right : unary("-", Right, IntegerType),
                IntegerType);
    return Moved ? Moved
                 : refuse("an index on what is no array is not modelled");
  }
  bool IsEquality = Operator == "==" || Operator == "!=";
  if (is_contained<StringRef>({"<==>", "==>", "||", "&&", "^^"}, Operator) ||
      (IsEquality && Left->Of == BooleanType && Right->Of == BooleanType)) {
    bool Differs = Operator == "^^" || Operator == "!=";
    Term Joined = binary(coerce(Left, BooleanType),
                         Differs || IsEquality ? "<==>" : Operator,
                         coerce(Right, BooleanType));
    return Differs ? negation(Joined) : Joined;
  }
  Type Common = unify(Left, Right);
  if (Common.isFloating() &&
      is_contained<StringRef>({"%", "&", "|", "^", "<<", ">>"}, Operator))
    return fail("'" + Operator + "' takes integers");
  // Equality says that two values are the same, even if they are NaN.
  return binary(Left, Operator, Right, IsEquality ? IntegerType : Common);
}

Term AnnotationReader::readTerm() {
  SaveAndRestore Nesting(Depth, Depth + 1);
  if (Depth > MostDepth)
    return fail("the term nests too deeply");
  Term Condition = readBinary(0);
  if (!accept("?"))
    return Condition;
  Condition = coerce(Condition, BooleanType);
  Term Then = readTerm();
  expect(":");
  Term Else = readTerm();
  if (Then->Of != BooleanType || Else->Of != BooleanType)
    unify(Then, Else);
  return choice(Condition, Then, Else);
}

Term AnnotationReader::readBinary(unsigned Level) {
  if (Level == Levels.size())
    return readUnary();
  if (Level == ComparisonLevel)
    return readComparisons();
  Term Left = readBinary(Level + 1);
  while (is_contained(Levels[Level], peek().Text)) {
    std::string Operator = Text[Next++].Text;
    SaveAndRestore Nesting(Depth, Depth + 1);
    Left = combine(Left, Operator,
                   readBinary(Operator == "==>" ? Level : Level + 1));
  }
  return Left;
}

/// `a < b <= c` says both.
Term AnnotationReader::readComparisons() {
  Term Left = readBinary(ComparisonLevel + 1);
  Term Chain;
  while (is_contained<StringRef>({"<", "<=", ">", ">=", "==", "!="},
                                 peek().Text)) {
    std::string Operator = Text[Next++].Text;
    Term Right = readBinary(ComparisonLevel + 1);
    Term Link = combine(Left, Operator, Right);
    Chain = Chain ? combine(Chain, "&&", Link) : Link;
    Left = Right;
  }
  return Chain ? Chain : Left;
}

std::optional<Type> AnnotationReader::readType() {
  accept("const");
  if (accept("integer"))
    return IntegerType;
  if (accept("boolean"))
    return BooleanType;
  if (accept("double"))
    return DoubleType;
  if (accept("float"))
    return FloatType;
  if (peek().Text == "real" && !Names.valueNamed("real")) {
    refuse("'real' is not modelled; use 'double', which rounds as C does");
    return DoubleType;
  }
  std::optional<Type> Found;
  while (is_contained<StringRef>(
      {"signed", "unsigned", "char", "short", "int", "long"}, peek().Text)) {
    Found = Found.value_or(IntType);
    const std::string &Word = Text[Next++].Text;
    if (Word == "unsigned")
      Found->Is = Type::Unsigned;
    else if (Word != "signed" && Word != "int")
      Found->Bits = Word == "char" ? 8 : Word == "short" ? 16 : 64;
  }
  if (!Found && peek().isName() &&
      !is_contained(make_first_range(Bindings), peek().Text)) {
    Found = Names.typeNamed(peek().Text);
    Next += Found.has_value();
  }
  return Found;
}

Term AnnotationReader::dereference(const Term &Pointer) {
  if (Pointer->Is != Form::Address)
    return fail("an index or '*' needs an array or a pointer");
  return pointsToScalar(Pointer) ? read(Pointer->Var, Pointer->Operands)
                                 : decay(Pointer);
}

Term AnnotationReader::readUnary() {
  SaveAndRestore Nesting(Depth, Depth + 1);
  if (Depth > MostDepth)
    return fail("the term nests too deeply");
  if (accept("!"))
    return negation(coerce(readUnary(), BooleanType));
  if (accept("+"))
    return readUnary();
  if (accept("~"))
    return unary("~", coerce(readUnary(), IntegerType), IntegerType);
  if (accept("-")) {
    Term Operand = readUnary();
    Type Of = Operand->Of.isFloating() ? Operand->Of : IntegerType;
    return unary("-", coerce(Operand, Of), Of);
  }
  if (accept("*"))
    return dereference(readUnary());
  if (accept("&")) {
    Term Place = readUnary();
    return Place->Is == Form::Read ? address(Place->Var, Place->Operands)
                                   : refuse("this address is not modelled");
  }
  if (accept("(")) {
    if (std::optional<Type> To = readType()) {
      expect(")");
      return coerce(readUnary(), *To);
    }
    --Next;
  }
  return readPostfix();
}

Term AnnotationReader::readRange() {
  Term Low = peek().Text == ".." ? nullptr : readTerm();
  if (!accept(".."))
    return Low;
  if (!Low || peek().Text == "]" || peek().Text == ")")
    return refuse("a range without both ends is not modelled");
  Low = coerce(Low, IntegerType);
  return make(
      {Form::Range, IntegerType, {Low, coerce(readTerm(), IntegerType)}});
}

Term AnnotationReader::readPostfix() {
  Term Value = readPrimary();
  while (accept("[")) {
    Term Index = readRange();
    expect("]");
    Value = dereference(Value->Is == Form::Address ? combine(Value, "+", Index)
                                                   : Value);
  }
  if (peek().Text == "." || peek().Text == "->")
    return refuse("a member of a structure is not modelled");
  return Value;
}

Term AnnotationReader::readNumber() {
  StringRef Digits = peek().Text;
  bool IsHex = Digits.starts_with_insensitive("0x");
  Term Value;
  if (Digits.find_first_of(IsHex ? ".pP" : ".eE") == StringRef::npos) {
    if (uint64_t Whole = 0; !Digits.rtrim("uUlL").getAsInteger(0, Whole))
      Value = number(Whole);
  } else {
    bool IsFloat = Digits.consume_back_insensitive("f");
    APFloat Real(IsFloat ? APFloat::IEEEsingle() : APFloat::IEEEdouble());
    if (!errorToBool(
            Real.convertFromString(Digits, APFloat::rmNearestTiesToEven)
                .takeError()) &&
        Real.isFinite())
      Value =
          floating(Real.convertToDouble(), IsFloat ? FloatType : DoubleType);
  }
  if (!Value)
    return fail("'" + peek().Text + "' is no number of C");
  ++Next;
  return Value;
}

Term AnnotationReader::readPrimary() {
  if (accept("(")) {
    Term Inner = readRange();
    expect(")");
    return Inner;
  }
  if (peek().isNumber())
    return readNumber();
  if (peek().isName())
    return readName();
  std::string Word = peek().Text;
  if (!Word.starts_with("\\"))
    return fail("expected a term before " +
                (Word.empty() ? "its end" : "'" + Word + "'"));
  ++Next;
  return readBuiltin(Word);
}

std::vector<Term> AnnotationReader::readArguments() {
  std::vector<Term> Values;
  expect("(");
  if (accept(")"))
    return Values;
  do
    Values.push_back(readTerm());
  while (accept(","));
  expect(")");
  return Values;
}

Term AnnotationReader::readName() {
  std::string Name = Text[Next++].Text;
  bool IsCall = peek().Text == "(";
  if (!IsCall) {
    for (const auto &[Bound, Value] : reverse(Bindings))
      if (Bound == Name)
        return Value;
    if (Term Value = Names.valueNamed(Name))
      return Value;
  }
  std::vector<Term> Values = IsCall ? readArguments() : std::vector<Term>();
  if (auto Found = Defined.find(Name); Found != Defined.end()) {
    const Definition &Callee = Whole.Definitions[Found->second];
    if (Values.size() != Callee.Parameters.size())
      return fail("'" + Name + "' takes " + Twine(Callee.Parameters.size()) +
                  " arguments");
    for (auto [Value, Parameter] : zip(Values, Callee.Parameters))
      Value = coerce(Value, Parameter->Of);
    return call(Callee.Name, Callee.Result, Values);
  }
  if (!IsCall) {
    --Next;
    return fail("'" + Name + "' is not known here");
  }
  for (Term &Value : Values)
    Value = finish(Value);
  Term Result = HasFailed ? nullptr : Names.apply(Name, Values);
  if (!Result || Result->Size > MostNodes)
    return fail("'" + Name +
                "' is neither a logic function defined above, nor a C function "
                "of such numbers whose body is one 'return'");
  return Result;
}

Term AnnotationReader::readBinder(const std::string &Word) {
  size_t Outer = Bindings.size();
  std::vector<const Variable *> Bound;
  if (Word == "\\let") {
    std::string Name = expectName();
    expect("=");
    Term Value = readTerm();
    Bindings.emplace_back(Name, Value);
  } else {
    std::optional<Type> Of;
    do {
      if (std::optional<Type> Written = readType())
        Of = Written;
      if (!Of)
        return fail("expected a type after '" + Word + "'");
      if (Of->isFloating())
        return refuse(
            "a quantifier over floating-point values is not modelled");
      Bound.push_back(bind(*Of));
    } while (accept(","));
  }
  expect(";");
  SaveAndRestore Lets(OpenLets, OpenLets + Bound.empty());
  Term Body = readTerm();
  Bindings.resize(Outer);
  for (const Variable *Var : reverse(Bound))
    Body = make({Form::Quantifier,
                 BooleanType,
                 {coerce(Body, BooleanType)},
                 Word,
                 Var});
  return Body;
}

Term AnnotationReader::readChannelTerm(const std::string &Word) {
  std::vector<Term> Values = readArguments();
  for (Term &Value : Values)
    Value = coerce(Value, IntegerType);
  if (Word == "\\message") {
    if (Values.size() == 4)
      Values.push_back(number(0));
    if (Values.size() != 5)
      return fail("'\\message' takes a sender, a receiver, a tag, the "
                  "message's number, and optionally an element's");
    Type Of = Names.messageType().value_or(IntegerType);
    return call(Of.isFloating() ? FloatingMessageName : IntegerMessageName, Of,
                Values);
  }
  bool IsLength = Word == "\\count";
  if (Values.size() != (IsLength ? 4 : 3))
    return fail("'" + Word + "' takes a sender, a receiver" +
                (IsLength ? ", a tag and the message's number" : " and a tag"));
  return call(IsLength           ? LengthName
              : Word == "\\sent" ? SentName
                                 : ReceivedName,
              IntegerType, Values);
}

Term AnnotationReader::readMemoryPredicate(const std::string &Word) {
  struct Span {
    Term First;
    Term Count;
  };
  std::vector<Span> Spans;
  for (const Term &Pointer : readArguments()) {
    if (Pointer->Is != Form::Address)
      return fail("'" + Word + "' takes pointers");
    Spans.push_back({Pointer, number(1)});
    std::vector<Term> Indices = Pointer->Operands;
    if (Indices.empty() || Indices.back()->Is != Form::Range)
      continue;
    Term Range = Indices.back();
    Indices.back() = Range->Operands[0];
    Spans.back() = {address(Pointer->Var, Indices),
                    binary(binary(Range->Operands[1], "-", Indices.back()), "+",
                           number(1))};
  }
  Term All = truth(true);
  for (auto [Index, One] : enumerate(Spans)) {
    if (Word != "\\separated") {
      All = binary(All, "&&",
                   binary(binary(One.Count, "<=", number(0)), "||",
                          inBounds(One.First, One.Count)));
      continue;
    }
    for (const Span &Two : ArrayRef(Spans).take_front(Index))
      All = binary(All, "&&",
                   areApart(One.First, One.Count, Two.First, Two.Count));
  }
  return All;
}

Term AnnotationReader::readBuiltin(const std::string &Word) {
  if (Word == "\\true" || Word == "\\false")
    return truth(Word == "\\true");
  if (Word == "\\forall" || Word == "\\exists" || Word == "\\let")
    return readBinder(Word);
  if (Word == "\\rank" || Word == "\\nprocs" || Word == "\\argc")
    return read(Word == "\\rank"     ? Whole.Rank
                : Word == "\\nprocs" ? Whole.Size
                                     : Whole.ArgumentCount);
  if (Word == "\\result") {
    Term Result = Names.valueNamed(Word);
    return Result ? Result : fail("there is no '\\result' here");
  }
  if (is_contained<StringRef>({"\\sent", "\\received", "\\count", "\\message"},
                              Word))
    return readChannelTerm(Word);
  if (Word == "\\valid" || Word == "\\valid_read" || Word == "\\separated")
    return readMemoryPredicate(Word);
  if (Word == "\\old" || Word == "\\at") {
    if (OpenLets > 0)
      return refuse("'" + Word + "' under '\\let' is not modelled");
    expect("(");
    Term Value = finish(readTerm());
    std::string Name = "Pre";
    if (Word == "\\at") {
      expect(",");
      Name = expectName();
    }
    expect(")");
    if (Name == "Here")
      return refuse("the label 'Here' is not modelled");
    std::optional<std::string> Label = Names.labelNamed(Name);
    return Label ? at(Value, *Label)
                 : refuse("the label '" + Name + "' is not modelled here");
  }
  if (Word == "\\argument") {
    std::vector<Term> Values = readArguments();
    if (Values.size() != 1 || Values[0]->Is != Form::Number ||
        Values[0]->Value < 1 || Values[0]->Value > MostArguments)
      return fail("'\\argument' takes a constant from 1 to " +
                  Twine(MostArguments));
    return read(Whole.argument(unsigned(Values[0]->Value), false));
  }
  if (Word != "\\min" && Word != "\\max" && Word != "\\abs")
    return refuse("'" + Word + "' is not modelled");
  std::vector<Term> Values = readArguments();
  for (Term &Value : Values)
    Value = coerce(Value, IntegerType);
  if (Values.size() != (Word == "\\abs" ? 1 : 2))
    return refuse("'" + Word + "' is modelled for integers only");
  if (Word == "\\abs")
    Values.push_back(unary("-", Values[0], IntegerType));
  return choice(combine(Values[0], Word == "\\min" ? "<" : ">", Values[1]),
                Values[0], Values[1]);
}

} // namespace apb::prove
